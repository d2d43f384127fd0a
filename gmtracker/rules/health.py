"""The rolls that keep a fighter standing, awake and alive (B419-426)."""

from collections.abc import Iterable

from gmtracker.rules.conditions import Condition
from gmtracker.rules.dice import Damage
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.memory import remembered
from gmtracker.rules.score import Score
from gmtracker.rules.sheet import Sheet

_FITNESS = {"very fit": 2, "fit": 1, "very unfit": -2, "unfit": -1}
_FIRST_AID = {0: -4, 2: -3, 4: -2, 6: -1, 8: 0, 9: 1}


@remembered
def health_roll(fighter: Fighter) -> Score:
    score = Score.of(fighter.sheet.ht, "HT")
    if trait := next(filter(fighter.sheet.has, _FITNESS), None):
        score = score.plus(_FITNESS[trait], trait.title(), "B55")
    return fighter.hindered(score, "ht")


@remembered
def knockdown_roll(fighter: Fighter, modifier: int, location: str) -> Score:
    score = health_roll(fighter).plus(modifier, location.lower(), "B420")
    score = score.plus(3 * fighter.sheet.has("high pain threshold"), "High Pain Threshold", "B59")
    return score.plus(-4 * fighter.sheet.has("low pain threshold"), "Low Pain Threshold", "B142")


@remembered
def consciousness_roll(fighter: Fighter, hp: int) -> Score:
    depth = -hp // max(fighter.sheet.hp, 1)
    score = health_roll(fighter).plus(-depth, f"at -{depth} x HP", "B419")
    return score.plus(fighter.sheet.level("hard to subdue"), "Hard to Subdue", "B59")


@remembered
def death_roll(fighter: Fighter) -> Score:
    score = health_roll(fighter).plus(fighter.sheet.level("hard to kill"), "Hard to Kill", "B58")
    return score.plus(-fighter.sheet.level("easy to kill"), "Easy to Kill", "B134")


@remembered
def stun_roll(fighter: Fighter, stun: Condition) -> Score:
    if stun.name == "stunned":
        return health_roll(fighter)
    score = Score.of(fighter.sheet.iq, "IQ").plus(6 * fighter.sheet.has("combat reflexes"), "Combat Reflexes", "B43")
    return fighter.hindered(score.plus(stun.tries, "earlier tries", "B393"), "iq")


def will_roll(fighter: Fighter) -> Score:
    return Score.of(fighter.sheet.will, "Will").plus_all(fighter.terms("rolls"))


def death_thresholds(sheet: Sheet, before: int, after: int) -> range:
    """The multiples of -HP, up to four, that an injury has reached."""
    full = max(sheet.hp, 1)
    return range(max(1, -before // full + 1), min(4, -after // full) + 1)


def shock_unit(sheet: Sheet) -> int:
    return max(1, sheet.hp // 10)


def shock(sheet: Sheet, wounds: Iterable[tuple[int, bool]]) -> int:
    """The penalty from these injuries, each with whether its shock is doubled (B419)."""
    if sheet.has("high pain threshold"):
        return 0
    whole = doubled = 0
    for injury, twice in wounds:
        whole += injury
        doubled += injury * twice
    unit = shock_unit(sheet)
    penalty = min(4, whole // unit) + min(4, doubled // unit)
    return -min(8, 2 * penalty if sheet.has("low pain threshold") else penalty)


def initiative_bonus(side: list[Sheet], other: list[Sheet]) -> Score:
    """To a side's 1d against partial surprise (B393). Its cleverest is taken to lead it."""
    leader = max(side, key=lambda sheet: (sheet.iq, sheet.has("combat reflexes")))
    reflexes = 2 if leader.has("combat reflexes") else any(sheet.has("combat reflexes") for sheet in side)
    score = (
        Score.of(0, "1d plus")
        .plus(int(reflexes), "Combat Reflexes")
        .plus(int(bool(leader.skill("tactics"))), "Tactics")
    )
    return score.plus(int(leader.iq > max(sheet.iq for sheet in other)), "the cleverer leader")


def battle_fatigue(sheet: Sheet) -> int:
    """B426. The very fit lose half (B55), and the unfit double (B160)."""
    cost = 1 + sheet.encumbrance
    return cost // 2 if sheet.has("very fit") else cost * (2 if sheet.has("unfit") or sheet.has("very unfit") else 1)


def rested(sheet: Sheet, minutes: int) -> int:
    """The FP regained (B427): twice as fast for the fit (B55), and half as fast for the very unfit (B160)."""
    return minutes // (5 if sheet.has("fit") or sheet.has("very fit") else 20 if sheet.has("very unfit") else 10)


def first_aid_dice(tech_level: int) -> Damage:
    """B424."""
    return Damage(1, _FIRST_AID[max(level for level in _FIRST_AID if level <= max(tech_level, 0))])


def health_word(sheet: Sheet, hp: int) -> str:
    if hp >= sheet.hp:
        return "unhurt"
    return (
        "hurt" if 3 * hp > 2 * sheet.hp else "wounded" if 3 * hp > sheet.hp else "badly hurt" if hp > 0 else "failing"
    )
