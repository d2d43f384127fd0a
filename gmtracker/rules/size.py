"""Size Modifier to hit, and the Size and Speed/Range Table (B550)."""

from collections.abc import Callable
from itertools import count

from gmtracker.rules.memory import remembered
from gmtracker.rules.score import Term

SIZE_CAP = 4


def _felltower(attacker: int, target: int) -> int:
    return min(target if target >= 0 else target - min(attacker, 0), SIZE_CAP)


def _relative(attacker: int, target: int) -> int:
    return min(target - attacker, SIZE_CAP)


SIZE_RULES: dict[str, tuple[Callable[[int, int], int], str]] = {
    "felltower": (_felltower, "Dell'Orto"),
    "target": (lambda attacker, target: target, "B19"),
    "relative": (_relative, "FAQ 3.4.2.23"),
    "ignore-one": (lambda attacker, target: _relative(attacker, target) * (abs(target - attacker) > 1), "house rule"),
}


@remembered
def size_term(rule: str, attacker: int, target: int) -> Term:
    modifier, source = SIZE_RULES[rule]
    return Term(f"size (SM {attacker:+d} at SM {target:+d}, {rule})", modifier(attacker, target), source)


@remembered
def range_penalty(yards: float) -> int:
    return -next(n for n in count() if (2, 3, 5, 7, 10, 15)[n % 6] * 10 ** (n // 6) >= yards)


def rapid_fire_bonus(shots: int) -> int:
    """B373."""
    if shots >= 100:
        return 6 + (shots // 100).bit_length()
    return sum(shots >= least for least in (5, 9, 13, 17, 25, 50))
