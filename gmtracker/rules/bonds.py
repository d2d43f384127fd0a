"""What one fighter can have on another: holds, blade contact, and the edge from an Aim or a Feint."""

from typing import NamedTuple


class BondKind(NamedTuple):
    """The two labels name the other fighter as {other}, and may use {part} and {amount}."""

    holder: str
    held: str = ""
    edge: bool = False  # it helps the holder's attack, and lasts only through his next turn
    confers: tuple[str, ...] = ()  # conditions of the one held
    contact: bool = False  # ended by letting go or getting free
    escape: tuple[int, int] = (0, 0)  # to the holder against an escape, with one hand and with two
    retry: int = 0  # turns between tries to escape
    hinders_both: bool = False  # its amount goes on all their other rolls
    traps_weapon: str = ""  # the state that it gives the weapon of the one held
    covers: bool = False  # until his next turn, the defense option of this key holds against all that foe's attacks
    takes_margin: bool = False
    blade: bool = False  # it is between weapons, and ends when one of them is dropped
    told: str = ""  # how the log says that it begins, where `holder` is no verb
    on_drop: str = ""  # the check that the other may then make
    spent_by: tuple[str, ...] = ()  # the holder's rolls that end it


BONDS = {
    "grapple": BondKind(
        "holds {other} ({part})", "held by {other} ({part})", confers=("grappled",), contact=True, escape=(0, 5)
    ),
    "pin": BondKind("pins {other}", "pinned by {other}", confers=("pinned",), contact=True, escape=(5, 5), retry=10),
    "choke": BondKind("chokes {other}", "choked by {other}", confers=("suffocating",), contact=True),
    "arm-lock": BondKind(
        "locks {other}'s arm", "arm locked by {other}", contact=True, escape=(4, 4), traps_weapon="locked"
    ),
    "bind": BondKind("binds {other}", "bound by {other}", contact=True, blade=True, traps_weapon="bound"),
    "corps-a-corps": BondKind(
        "corps-à-corps with {other}",
        "corps-à-corps with {other}",
        contact=True,
        blade=True,
        hinders_both=True,
        told="locks blades with {other}",
        on_drop="flick",
    ),
    "sentiment": BondKind(
        "feels {other}'s blade", "blade felt by {other}", edge=True, contact=True, blade=True, spent_by=("dodge",)
    ),
    "aim": BondKind("aims at {other} ({amount})", edge=True, spent_by=("attack", "dodge", "parry", "block")),
    "evaluate": BondKind("evaluates {other} (+{amount})", edge=True, spent_by=("attack",)),
    "feint": BondKind("feinted {other} (-{amount})", edge=True, takes_margin=True),
    "retreat": BondKind("retreated from {other}", covers=True),
    "dodge-and-drop": BondKind("dropped from {other}", covers=True),
    "esquive-bonus": BondKind("evades {other}", covers=True),
    # The last foe whom his weapon attacked or parried, and who must now get past its point.
    "point": BondKind("", blade=True),
}
