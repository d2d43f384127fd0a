"""What the critical tables do (B556-557), by the total of 3d."""

from typing import Literal, NamedTuple

from gmtracker.rules.weapon import Attack


class CriticalHit(NamedTuple):
    text: str
    times: int = 1
    maximum: bool = False
    dr: Literal["", "half", "half-up", "none"] = ""
    major: bool = False  # these three need some damage to get through
    shock: bool = False
    scars: bool = False
    eye: bool = False
    drops: Literal["", "one", "all"] = ""
    condition: str = ""


class Fumble(NamedTuple):
    text: str
    weapon: Literal["", "unready", "dropped", "broken"] = ""
    condition: str = ""
    tears: bool = False  # a muscle, which hinders bare blows until it heals
    falls: bool = False
    roll: str = ""  # the key of a check
    hurts: Literal["", "own", "half", "1", "1d-3"] = ""  # his own limb: with his own damage, half of it, or this
    lames: bool = False  # the limb is useless for the rest of the fight


ORDINARY = CriticalHit("normal damage")


def _table[Row](*rows: tuple[tuple[int, ...], Row]) -> dict[int, Row]:
    return {total: row for totals, row in rows for total in totals}


BODY_BLOWS = _table(
    ((3, 18), CriticalHit("triple damage", times=3)),
    ((4, 17), CriticalHit("half DR", dr="half")),
    ((5, 16), CriticalHit("double damage", times=2)),
    ((6, 15), CriticalHit("maximum damage", maximum=True)),
    ((7, 13, 14), CriticalHit("any wound is major", major=True)),
    ((8,), CriticalHit("double shock; a limb goes numb", shock=True)),
    ((9, 10, 11), ORDINARY),
    ((12,), CriticalHit("drops everything", drops="all")),
)
HEAD_BLOWS = _table(
    ((3,), CriticalHit("maximum damage, no DR", maximum=True, dr="none")),
    ((4, 5), CriticalHit("half DR; any wound is major", dr="half-up", major=True)),
    ((6, 7), CriticalHit("in the eye", eye=True)),
    ((8,), CriticalHit("loses the next turn", condition="staggered")),
    ((9, 10, 11), ORDINARY),
    ((12, 13), CriticalHit("deafens or scars", scars=True)),
    ((14,), CriticalHit("drops a weapon", drops="one")),
    ((15,), CriticalHit("maximum damage", maximum=True)),
    ((16,), CriticalHit("double damage", times=2)),
    ((17,), CriticalHit("half DR", dr="half-up")),
    ((18,), CriticalHit("triple damage", times=3)),
)

OFF_BALANCE = Fumble("off balance", condition="off balance")
DROPS = Fumble("drops the weapon", weapon="dropped")
BREAKS = Fumble("the weapon breaks", weapon="broken")
FALLS = Fumble("falls", falls=True)
MISSES = _table(
    ((3, 4, 17, 18), BREAKS),
    ((5,), Fumble("hits their own limb", hurts="own")),
    ((6,), Fumble("hits their own limb, for half", hurts="half")),
    ((7, 13), OFF_BALANCE),
    ((8, 12), Fumble("the weapon turns, and is unready", weapon="unready")),
    ((9, 10, 11), DROPS),
    ((14,), Fumble("the weapon flies 1d yards if swung, or just drops", weapon="dropped")),
    ((15,), Fumble("the weapon arm is useless for 30 minutes", lames=True)),
    ((16,), FALLS),
)
STUMBLES = Fumble("stumbles past, back turned", condition="back turned")
UNARMED_MISSES = _table(
    ((3, 18), Fumble("knocked out", condition="unconscious")),
    ((4, 17), Fumble("strains the limb: useless for 30 minutes", hurts="1", lames=True)),
    ((5, 16), Fumble("hits something solid", hurts="own")),
    ((6,), Fumble("hits something solid, for half", hurts="half")),
    ((7, 14), STUMBLES),
    ((8,), FALLS),
    ((9, 10, 11), OFF_BALANCE),
    ((12,), Fumble("trips", roll="keep-feet")),
    ((13,), Fumble("guard down", condition="guard down")),
    ((15,), Fumble("tears a muscle", hurts="1d-3", condition="wincing", tears=True)),
)


def _resists_breaking(weapon: Attack) -> bool:
    return weapon.quality in ("fine", "very fine") or weapon.flies_as == "bullet" or "cr" in weapon.damage.split()


def is_rerolled(weapon: Attack, total: int) -> bool:
    """Stout weapons get a second roll against breaking, and points and missiles against hitting their user."""
    if weapon.natural:
        return False
    pointed = bool(weapon.range) or "imp" in weapon.damage or "pi" in weapon.damage
    return _resists_breaking(weapon) if MISSES[total] is BREAKS else bool(MISSES[total].hurts) and pointed


def fumble(weapon: Attack, total: int, first: int, parrying: bool) -> Fumble:
    """`first` is the earlier total where this is a second roll, or 0."""
    if weapon.natural:
        result = UNARMED_MISSES[total]
        if result.lames and weapon.by_head:
            return Fumble("strains the neck: moderate pain", hurts="1", condition="moderate pain")
        return FALLS if parrying and result is STUMBLES else result
    result = MISSES[total]
    if first and MISSES[first] is BREAKS and result is not BREAKS:
        return DROPS
    if result is DROPS and weapon.quality == "cheap":
        return BREAKS
    return OFF_BALANCE if result is FALLS and weapon.range else result
