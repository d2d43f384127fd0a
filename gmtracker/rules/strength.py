"""What ST gives: Basic Lift (B15) and thrust and swing damage (B16)."""

from fractions import Fraction
from functools import lru_cache

from gmtracker.rules.dice import Damage, parse_damage

# Each row holds from its ST up to the next row's.
_DAMAGE_TABLE = """
    0 1d-6 1d-5   3 1d-5 1d-4   5 1d-4 1d-3   7 1d-3 1d-2   9 1d-2 1d-1  10 1d-2 1d    11 1d-1 1d+1  12 1d-1 1d+2
   13 1d   2d-1  14 1d   2d    15 1d+1 2d+1  16 1d+1 2d+2  17 1d+2 3d-1  18 1d+2 3d    19 2d-1 3d+1  20 2d-1 3d+2
   21 2d   4d-1  22 2d   4d    23 2d+1 4d+1  24 2d+1 4d+2  25 2d+2 5d-1  26 2d+2 5d    27 3d-1 5d+1  29 3d   5d+2
   31 3d+1 6d-1  33 3d+2 6d    35 4d-1 6d+1  37 4d   6d+2  39 4d+1 7d-1  45 5d   7d+1  50 5d+2 8d-1  55 6d   8d+1
   60 7d-1 9d    65 7d+1 9d+2  70 8d   10d   75 8d+2 10d+2 80 9d   11d   85 9d+2 11d+2 90 10d  12d   95 10d+2 12d+2
  100 11d  13d
"""


@lru_cache(maxsize=256)
def basic_lift(st: int) -> Fraction:
    lift = Fraction(st * st, 5)
    return lift if lift < 10 else Fraction(round(lift))


@lru_cache(maxsize=256)
def strength_damage(st: int, swing: bool) -> Damage:
    cells = _DAMAGE_TABLE.split()
    row = max(at for at in range(0, len(cells), 3) if int(cells[at]) <= max(st, 0))
    damage = parse_damage(cells[row + 1 + swing]) or Damage()
    return damage._replace(dice=damage.dice + max(st - 100, 0) // 10)
