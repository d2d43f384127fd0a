"""The fragments of an explosion, which attack by themselves (B414)."""

from functools import cache

from gmtracker.rules.body import Location
from gmtracker.rules.dice import Damage
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.injury import Blow
from gmtracker.rules.rolls import judge, ways
from gmtracker.rules.score import Score
from gmtracker.rules.size import range_penalty

_YARDS_A_DIE = 5


def fragments_score(damage: Damage, target: Fighter, yards: float | None) -> Score | None:
    """None if none can reach him. A direct hit is at 0 yards, and a blow that is no explosion at None."""
    if yards is None or not damage.fragments or yards > _YARDS_A_DIE * damage.fragments:
        return None
    score = Score.of(15, "fragments", "B414").plus(range_penalty(yards), f"range {yards:g} yd")
    return score.plus(target.sm, "size").plus(target.posture.target, target.stance.posture, "B551")


def fragments_that_hit(score: int, total: int) -> int:
    result = judge(score, total)
    return 1 + result.margin // 3 if result.success else 0


@cache
def fragment_chances(score: int) -> tuple[float, ...]:
    """That none hits, that one does, and so on."""
    counts = [(fragments_that_hit(score, total), count) for total, count in ways(3)]
    most = max(hits for hits, _ in counts)
    return tuple(sum(count for hits, count in counts if hits == number) / 216 for number in range(most + 1))


def fragment_of(blow: Blow, place: Location) -> Blow:
    return Blow(Damage(blow.damage.fragments, type="cut"), place, dr_bonus=blow.dr_bonus, cripples=blow.cripples)
