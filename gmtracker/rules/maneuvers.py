"""Maneuvers (B363) and postures (B551), as rows that add terms."""

from typing import Literal, NamedTuple


class Maneuver(NamedTuple):
    name: str
    summary: str
    source: str
    move: Literal["none", "step", "two steps", "half", "full"] = "step"
    attacks: bool = False
    melee: int = 0
    ranged: int = 0
    moving: bool = False  # skill is capped at 9 in melee, and Bulk counts at range
    strikes: int = 1
    damage: int = 0
    damage_per_die: int = 0
    dodge: int | None = 0  # None rules that defense out
    parry: int | None = 0
    block: int | None = 0
    retreats: bool = True
    second_defense: bool = False
    opens: str = ""  # the key of a contest that comes before its attack
    needs: tuple[str, ...] = ()  # of its attack, as for a technique


_MELEE = ("melee",)


def _all_out(kind: str, summary: str, *needs: str) -> Maneuver:
    name, summary = f"All-Out Attack ({kind})", f"{summary}; no defenses"
    return Maneuver(name, summary, "B365", "half", True, dodge=None, parry=None, block=None, needs=needs)


def _committed(kind: str, summary: str) -> Maneuver:
    name, summary = f"Committed Attack ({kind})", f"{summary}; defenses -2, none with what attacked"
    return Maneuver(
        name, summary, "MA99", "two steps", True, dodge=-2, parry=-2, block=-2, retreats=False, needs=_MELEE
    )


def _defensive(kind: str, summary: str) -> Maneuver:
    name = f"Defensive Attack ({kind})"
    return Maneuver(name, f"-2 damage; {summary}", "MA100", attacks=True, damage=-2, damage_per_die=-1, needs=_MELEE)


# A maneuver that nobody declared is taken as an Attack, but leaves Move as it is.
UNDECLARED = Maneuver("", "", "B365", "full", attacks=True)

MANEUVERS = {
    "attack": Maneuver("Attack", "One attack", "B365", attacks=True),
    "all-out-attack": _all_out("Determined", "+4 in melee, +1 at range")._replace(melee=4, ranged=1),
    "all-out-attack-strong": _all_out("Strong", "+2 damage, or +1 a die", "melee")._replace(damage=2, damage_per_die=1),
    "all-out-attack-double": _all_out("Double", "Two attacks", "melee")._replace(strikes=2),
    "all-out-attack-feint": _all_out("Feint", "A feint, then an attack", "melee")._replace(opens="feint"),
    "all-out-attack-suppression": _all_out("Suppression Fire", "Hoses an area at RoF 5 or more", "rapid-fire"),
    "all-out-attack-special": _all_out("Special", "A technique that takes the whole turn"),
    "move-and-attack": Maneuver(
        "Move and Attack", "-4, at most 9; no parry", "B365", "full", True, -4, -2, True, parry=None, retreats=False
    ),
    "committed-attack": _committed("Determined", "+2 to hit")._replace(melee=2),
    "committed-attack-strong": _committed("Strong", "+1 damage")._replace(damage=1),
    "defensive-attack": _defensive("Parry", "+1 Parry")._replace(parry=1),
    "defensive-attack-block": _defensive("Block", "+1 Block")._replace(block=1),
    "all-out-defense-dodge": Maneuver("All-Out Defense (Dodge)", "+2 Dodge", "B366", "half", dodge=2),
    "all-out-defense-parry": Maneuver("All-Out Defense (Parry)", "+2 Parry", "B366", parry=2),
    "all-out-defense-block": Maneuver("All-Out Defense (Block)", "+2 Block", "B366", block=2),
    "all-out-defense-double": Maneuver(
        "All-Out Defense (Double)", "A second defense if the first fails", "B366", second_defense=True
    ),
    "feint": Maneuver("Feint", "Lowers a foe's defenses next turn", "B365", attacks=True, needs=("contested",)),
    "aim": Maneuver("Aim", "Acc, then +1 for each of two more turns", "B364"),
    "evaluate": Maneuver("Evaluate", "+1 a turn to the next melee attack, up to +3", "B364"),
    "wait": Maneuver("Wait", "Acts when the trigger comes", "B366", "none", attacks=True),
    "ready": Maneuver("Ready", "Draws, picks up or reloads", "B366"),
    "concentrate": Maneuver("Concentrate", "Will-3 to keep it after a defense or a wound", "B366"),
    "change-posture": Maneuver("Change Posture", "Lying to standing takes two", "B364", "none"),
    "move": Maneuver("Move", "Full Move", "B364", "full"),
    "sprint": Maneuver("Move (sprinting)", "+20% from the second turn; no retreat", "B354", "full", retreats=False),
    "do-nothing": Maneuver("Do Nothing", "Stands still", "B364", "none"),
}
MANEUVER_ALIASES = {
    "all-out-attack-determined": "all-out-attack",
    "committed-attack-determined": "committed-attack",
    "defensive-attack-parry": "defensive-attack",
    "all-out-defense": "all-out-defense-dodge",
    "none": "",
}


class Posture(NamedTuple):
    attack: int
    defense: int
    target: int  # to ranged attacks on him
    move_thirds: int | None  # None is one yard
    retreats: bool = True
    down: bool = False


POSTURES = {
    "standing": Posture(0, 0, 0, 3),
    "crouching": Posture(-2, 0, -2, 2),
    "kneeling": Posture(-2, -2, -2, 1, retreats=False),
    "sitting": Posture(-2, -2, -2, 0, retreats=False, down=True),
    "crawling": Posture(-4, -3, -2, 1, down=True),
    "lying": Posture(-4, -3, -2, None, down=True),
}
POSTURE_ALIASES = {"prone": "lying", "lying-down": "lying", "down": "lying", "up": "standing"}
