"""Dice to roll, and the damage notation that asks for them (B9, B269)."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from gmtracker.rules.value import Refusal, within

MAX_DICE = 200
MAX_POINTS = 1_000_000

DAMAGE_TYPES = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi-": "small piercing",
    "pi": "piercing",
    "pi+": "large piercing",
    "pi++": "huge piercing",
    "burn": "burning",
    "tbb": "tight-beam burning",
    "cor": "corrosion",
    "tox": "toxic",
    "fat": "fatigue",
}
PIERCING = frozenset({"pi-", "pi", "pi+", "pi++"})
IGNORES_DR = Fraction(MAX_POINTS)

_THREE_DICE = tuple(product(range(1, 7), repeat=3))


class Dice:
    """The source of every random result, so that a seed repeats a whole fight."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.fraction = Random(seed).random

    def roll(self, count: int) -> tuple[int, ...]:
        fraction = self.fraction
        if count == 3:
            return _THREE_DICE[int(fraction() * 216)]
        return tuple([int(fraction() * 6) + 1 for _ in range(count)])


class Damage(NamedTuple):
    """Dice and adds, with what the notation says about them. No dice means a flat amount; no type, pure injury."""

    dice: int = 0
    adds: int = 0
    multiplier: int = 1
    divisor: Fraction | int = 1
    type: str = ""
    explosive: bool = False
    fragments: int = 0
    knockback: int = 1
    wounding: bool = True

    def total(self, pips: int) -> int:
        """Basic damage from the sum of the dice: at least 0 if crushing and 1 otherwise (B378)."""
        return max((pips + self.adds) * self.multiplier, self.least)

    def roll(self, dice: Dice) -> int:
        return self.total(sum(dice.roll(self.dice)))

    @property
    def least(self) -> int:
        return 1 if self.dice and self.type not in ("cr", "") else 0

    @property
    def roll_text(self) -> str:
        if not self.dice:
            return str(self.adds * self.multiplier)
        adds = f"{self.adds:+d}" if self.adds else ""
        return f"{self.dice}d{adds}" + (f"x{self.multiplier}" if self.multiplier != 1 else "")

    def __str__(self) -> str:
        digits = f"{float(self.divisor):.9f}".rstrip("0").rstrip(".")
        divisor = {1: "", IGNORES_DR: "(inf)"}.get(self.divisor, f"({digits})")
        words = [
            self.roll_text + divisor,
            self.type,
            "ex" if self.explosive else "",
            {0: "nkb", 2: "dkb"}.get(self.knockback, ""),
            "" if self.wounding else "nw",
            f"[{self.fragments}d]" if self.fragments else "",
        ]
        return " ".join(word for word in words if word)


_TYPE_WORDS = {short: short for short in DAMAGE_TYPES} | {long: short for short, long in DAMAGE_TYPES.items()}
_TYPES = "|".join(re.escape(word) for word in sorted(_TYPE_WORDS, key=len, reverse=True))
_NOTATION = re.compile(
    r"(?:(?P<dice>\d+)\s*d6?(?![a-wyz])(?:\s*(?P<adds>[+-]\s*\d+)(?![\dd]))?|(?P<flat>\d+)(?![\d.]))"
    r"(?:\s*[x*×]\s*(?P<multiplier>\d+))?"
    r"(?:\s*\((?P<divisor>\d*\.?\d+|inf|∞)\))?"
    r"(?:\s*\[(?P<early>\d+)d[^]]*\])?"
    rf"(?:\s*(?P<type>{_TYPES})(?![a-z]))?(?P<rest>.*)",
    re.DOTALL,
)
MINUS_SIGNS = str.maketrans("–−‑", "---")


@lru_cache(maxsize=4096)
def parse_damage(text: str) -> Damage | None:
    """Read "2d+1(2) cut". None for damage that is only words ("Blinds"), or that depends on energy spent."""
    found = _NOTATION.fullmatch(text.strip().lower().translate(MINUS_SIGNS))
    if not found or re.search(r"/\s*\d*\s*point", found["rest"]) or (found["rest"] and not found["type"]):
        return None
    if re.search(r"\d{10}", text):
        raise Refusal(f"The numbers in {text[:40]!r} are too large to roll.")
    rest = found["rest"].split()
    fragments = re.match(r"[^+]*\[(\d+)d", found["rest"])
    if "ex" not in rest and re.search(r"\[[^]]* (?:burn|cor|fat|tox)", found["rest"]):
        fragments = None  # a bite's "[1d burn]" is how some sheets write a follow-up
    divisor = found["divisor"] or "1"
    damage = Damage(
        dice=int(found["dice"] or 0),
        adds=int("".join((found["adds"] or found["flat"] or "0").split())),
        multiplier=int(found["multiplier"] or 1),
        divisor=IGNORES_DR if divisor in ("inf", "∞") else int(divisor) if divisor.isdigit() else Fraction(divisor),
        type=_TYPE_WORDS.get(found["type"], ""),
        explosive="ex" in rest,
        fragments=int(found["early"] or (fragments[1] if fragments else 0)),
        knockback=2 if "dkb" in rest else 0 if "nkb" in rest else 1,
        wounding="nw" not in rest,
    )
    within("The number of dice", max(damage.dice, damage.fragments), 0, MAX_DICE)
    within("Damage", (6 * damage.dice + abs(damage.adds)) * damage.multiplier, 0, MAX_POINTS)
    if not damage.divisor:
        raise Refusal("An armor divisor cannot be 0.")
    return damage
