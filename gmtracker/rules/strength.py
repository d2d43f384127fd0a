"""What ST gives: Basic Lift (B15) and thrust and swing damage (B16)."""

import re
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


def at_strength(text: str, swing: bool, was: int, now: int) -> str:
    """Dice that were stated at one ST, moved by as much as the table moves. Any other text is left as it is."""
    if was == now or not (found := re.match(r"(\d{1,3})d([+-]\d{1,6})?(?![\dx×])", text)):
        return text
    old, new = strength_damage(was, swing), strength_damage(now, swing)
    dice, adds = int(found[1]) + new.dice - old.dice, int(found[2] or 0) + new.adds - old.adds
    lacking = max(0, 1 - dice)  # each is worth about 4 (B269)
    return Damage(dice + lacking, adds - 4 * lacking).roll_text + text[found.end() :]
