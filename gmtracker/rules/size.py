"""Size Modifier to hit, and the Size and Speed/Range Table (B550)."""

from itertools import count

from gmtracker.rules.house import SM_MELEE, SM_RANGED
from gmtracker.rules.memory import remembered
from gmtracker.rules.score import Term


@remembered
def size_term(rule: str, attacker: int, target: int, ranged: bool = False) -> Term:
    modifier, source = (SM_RANGED if ranged else SM_MELEE).rule(rule)(attacker, target)
    return Term(f"size (SM {attacker:+d} at SM {target:+d}, {rule})", modifier, source)


@remembered
def range_penalty(yards: float) -> int:
    return -next(n for n in count() if (2, 3, 5, 7, 10, 15)[n % 6] * 10 ** (n // 6) >= yards)


def rapid_fire_bonus(shots: int) -> int:
    """B373."""
    if shots >= 100:
        return 6 + (shots // 100).bit_length()
    return sum(shots >= least for least in (5, 9, 13, 17, 25, 50))
