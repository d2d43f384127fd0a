"""Success rolls (B343) and their exact odds, counted in whole numbers out of 216."""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple


class Result(NamedTuple):
    """`margin` is never negative on a success, and never above -1 on a failure."""

    success: bool
    margin: int
    critical: bool = False


@lru_cache(maxsize=4096)
def judge(skill: int, total: int) -> Result:
    if total <= most_that_succeeds(skill):
        return Result(True, max(skill - total, 0), total <= max(4, min(skill - 10, 6)))
    critical = total == 18 or (total == 17 and skill <= 15) or total >= skill + 10
    return Result(False, min(skill - total, -1), critical)


def most_that_succeeds(skill: int) -> int:
    """A roll of 3 or 4 always does, and 17 or 18 never (B348)."""
    return max(4, min(skill, 16))


@cache
def ways(dice: int) -> tuple[tuple[int, int], ...]:
    """Each total of that many dice, with the number of ways to roll it."""
    counts = [1]
    for _ in range(dice):
        counts = [sum(counts[max(0, at - 5) : at + 1]) for at in range(len(counts) + 5)]
    return tuple(enumerate(counts, start=dice))


@lru_cache(maxsize=512)
def chance(skill: int) -> float:
    return sum(count for total, count in ways(3) if judge(skill, total).success) / 216


def contest_margin(mine: int, my_total: int, his: int, his_total: int, *, must_succeed: bool = False) -> int:
    """My margin of victory in a Quick Contest (B348): 0 is a tie. A Feint has to succeed as well (B365)."""
    if not must_succeed:
        return (mine - my_total) - (his - his_total)
    feint = judge(mine, my_total)
    return feint.margin - max(judge(his, his_total).margin, 0) if feint.success else -1


@lru_cache(maxsize=1024)
def contest_chance(mine: int, his: int, *, regular: bool = False, must_succeed: bool = False) -> float:
    """My chance to win. A Regular Contest goes on until exactly one side succeeds (B349)."""
    if regular:
        win, lose = chance(mine) * (1 - chance(his)), chance(his) * (1 - chance(mine))
        return win / (win + lose)
    return sum(share for _, share in winning_margins(mine, his, must_succeed))


@lru_cache(maxsize=256)
def winning_margins(
    mine: int, his: int, must_succeed: bool, rolled: int | None = None
) -> tuple[tuple[int, float], ...]:
    """Each margin by which I can win a Quick Contest, least first, with its chance. `rolled` is my total, if known."""
    counts: Counter[int] = Counter()
    for my_total, my_count in ways(3) if rolled is None else ((rolled, 216),):
        for his_total, his_count in ways(3):
            counts[contest_margin(mine, my_total, his, his_total, must_succeed=must_succeed)] += my_count * his_count
    return tuple((margin, count / 216**2) for margin, count in sorted(counts.items()) if margin > 0)


def percent(share: float) -> str:
    """Never rounded to a certainty that it is not."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
