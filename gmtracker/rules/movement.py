"""How far a fighter can move this turn."""

from gmtracker.rules.fighter import Fighter
from gmtracker.rules.score import Score

ENCUMBRANCE = ("no", "light", "medium", "heavy", "extra-heavy")


def weakened(score: Score, fighter: Fighter) -> Score:
    """Low HP and low FP each halve Move and Dodge, before encumbrance (B419, B426)."""
    if fighter.reeling:
        score = score.halved("reeling", "B419")
    return score.halved("tired", "B426") if fighter.tired else score


def move(fighter: Fighter) -> Score:
    level = fighter.sheet.encumbrance
    score = Score.of(fighter.sheet.move, "Basic Move", "B17").plus_all(fighter.terms("move"))
    score = weakened(score.at_least(0, "no less than"), fighter)
    if not score.value:
        return score
    score = score.becomes(max(1, score.value * (5 - level) // 5), f"{ENCUMBRANCE[level]} encumbrance", "B17")
    if cause := fighter.suffering("immobile"):
        return score.becomes(0, cause)
    full, thirds = score.value, fighter.posture.move_thirds
    step = -(-full // 10)
    allowed = {"none": 0, "step": step, "two steps": 2 * step, "half": max(step, full // 2), "full": full}
    if fighter.stance.maneuver == "sprint":
        score = score.plus(max(1, full // 5), "sprinting", "B354")
    else:
        score = score.at_most(allowed[fighter.maneuver.move], fighter.maneuver.name, fighter.maneuver.source)
    if fighter.stance.has("attack spent"):
        score = score.at_most(step, "attack spent")
    if thirds != 3:
        score = score.at_most(1 if thirds is None else full * thirds // 3, fighter.stance.posture, "B551")
    return score.at_most(1, "crippled leg", "B421") if fighter.lost("leg", "foot") else score
