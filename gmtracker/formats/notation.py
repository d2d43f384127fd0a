"""The books' shorthand for numbers, damage and weapon statistics, which every format borrows."""

import re
import unicodedata
from fractions import Fraction
from typing import Any

from gmtracker.rules.dice import DAMAGE_TYPES
from gmtracker.rules.weapon import Basis, Quality

ASCII_SIGNS = str.maketrans("‐‑‒–−×¥", "-----xx")

SHORT_TYPES = {long: short for short, long in DAMAGE_TYPES.items()} | {
    "crush": "cr",
    "impale": "imp",
    "pierce": "pi",
    "corrosive": "cor",
    "corr": "cor",
}
TYPE_WORDS = "|".join(re.escape(word) for word in sorted([*SHORT_TYPES, *DAMAGE_TYPES], key=len, reverse=True))
# The rules know fire only as burning, and acid as corrosion. With a capital, these words begin a name.
SHORT_TYPES |= {"fire": "burn", "heat": "burn", "acid": "cor"}
TYPE_WORDS += "|(?-i:fire|heat|acid)"

_DAMAGE = re.compile(
    r"(?:(?P<dice>\d+) ?(?:dice|die|d6?)(?![a-wyz])|(?P<base>thr(?:ust)?|sw(?:ing)?)\b|(?P<flat>\d+)(?![\d.]))"
    r"(?P<adds> ?[+-] ?\d+(?![\dd]))?(?: ?[x*] ?(?P<times>\d+))?(?: ?(?P<divisor>\((?:[\d.]+|inf|∞)\)))?"
    rf"(?: ?(?P<type>{TYPE_WORDS})(?![a-z])(?: damage)?)?",
    re.IGNORECASE,
)
LATE_DIVISOR = r"\s\((?:armou?r\sdivisor\s[\d.]{1,3}|[235]|0?\.5)\)"  # a bare (10) is more often a skill
_FRACTION = re.compile(r"(?:(?<=\d)[ \xa0]?|^)([¼-¾⅐-⅞])(?![Dd]\b)")  # but ½D is a weapon's half-damage range
# For Speed alone: elsewhere 3/4 is what is left of the most, or two values.
IN_QUARTERS = r"(?:(?P<whole>\d{1,3})[ -])?(?P<fraction>[13]/4|1/2)(?![\w/])"
_FOOTNOTE = re.compile(r"(?<=\d)[¹²³⁰⁴-⁹]+")
_POUNDS = {"oz": 1 / 16, "tn": 2000, "t": 2000, "ton": 2000, "kg": 2, "g": 1 / 500}


def plain_text(text: str) -> str:
    """In NFKC form. That alone would run a fraction or a footnote's mark into the number before it: 5¾ as 53⁄4."""
    if not text.isascii():
        text = _FRACTION.sub(_as_decimals, _FOOTNOTE.sub("", text))
    return unicodedata.normalize("NFKC", text)


def _as_decimals(fraction: re.Match[str]) -> str:
    decimals = f"{unicodedata.numeric(fraction[1]):.3g}"
    return decimals.removeprefix("0") if fraction.start() else decimals


def from_quarters(found: re.Match[str]) -> float:
    """What `IN_QUARTERS` has matched."""
    return int(found["whole"] or 0) + float(Fraction(found["fraction"]))


def tidy_damage(text: str) -> str:
    """In ASCII with the short type: "2d–1 (2) Crushing" is "2d-1(2) cr". Anything else is kept as it is."""
    text = " ".join(text.translate(ASCII_SIGNS).split())
    found = _DAMAGE.match(text)
    if not found or (found["flat"] and not found["type"]):
        return text
    roll = f"{found['dice']}d" if found["dice"] else found["base"] or found["flat"]
    roll += (found["adds"] or "").replace(" ", "") + (f"x{found['times']}" if found["times"] else "")
    kind = (found["type"] or "").lower()
    return f"{roll}{found['divisor'] or ''} {SHORT_TYPES.get(kind, kind)}".rstrip() + text[found.end() :]


def divisor_first(damage: str) -> str:
    """Tidy damage such as "2d cut (2)" becomes "2d(2) cut"."""
    found = re.match(rf"(?i)([^ (]+)( \S+)({LATE_DIVISOR})", damage)
    return f"{found[1]}({found[3].split()[-1].strip('()')}){found[2]}{damage[found.end() :]}" if found else damage


def split_list(text: str, separators: str) -> list[tuple[int, int]]:
    """Where each item starts and ends. A separator inside brackets belongs to its item."""
    items, start, depth = [], 0, 0
    for found in re.finditer(rf"[][(){re.escape(separators)}]", text):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth:
            items.append((start, found.start()))
            start = found.end()
    return [(start, end) for start, end in [*items, (start, len(text))] if text[start:end].strip()]


def leading_int(text: object) -> int | None:
    """The whole number that begins a score such as "9U", "+2" or "6(3i)"."""
    found = re.match(r"\s*([+-]?\d{1,12})", str(text).translate(ASCII_SIGNS))
    return int(found[1]) if found else None


def pounds(text: object) -> float | None:
    """A weight such as "1,280 lb". The books count a kilogram as 2 lb."""
    found = re.match(r"\s*(\d{0,12}\.?\d{1,12})\s*([a-z]*)", str(text).lower().replace(",", ""))
    return float(found[1]) * _POUNDS.get(found[2], 1) if found else None


def ranged_fields(acc: str, rof: str, shots: str, bulk: str, recoil: str) -> dict[str, Any]:
    """An `Attack`'s fields from a row of a ranged weapon table (B270)."""
    held = re.match(r"\s*(\d{1,5})(?:\+(\d{1,3}))?", shots.replace(",", ""))
    capacity = int(held[1]) + int(held[2] or 0) if held else 0
    reload = re.search(r"\((\d{1,5}) ?(i?)\)", shots)
    pellets = re.match(r"\s*\d+\s?[xX×*]\s?([1-9]\d{0,2})\b", rof)
    fields: dict[str, Any] = {
        "acc": max(leading_int(acc) or 0, 0),
        "rof": max(leading_int(rof) or 1, 1),
        "pellets": int(pellets[1]) if pellets else 1,
        "shots": capacity,
        "reload": int(reload[1]) if reload and capacity else 0,
        "reload_each": bool(reload and capacity and reload[2]),
        "bulk": -abs(leading_int(bulk) or 0),
        "recoil": max(leading_int(recoil) or 1, 1),
    }
    if shots.strip().upper().startswith("T"):
        fields["missile"] = "thrown"
    return fields


def skill_fields(skill: str) -> dict[str, Any]:
    """What the skill that a melee weapon is used with says about the weapon (B208)."""
    base = skill.lower().partition(" (")[0]
    return {
        "fencing": base in ("rapier", "saber", "smallsword", "main-gauche"),
        "flail": base in ("flail", "two-handed flail", "kusari"),
        "two_handed": base.startswith("two-handed") or base in ("polearm", "staff"),
    }


def strength_fields(strength: str) -> dict[str, Any]:
    """From a weapon table's ST column, where a dagger means two hands (B270)."""
    two_handed = {"two_handed": True} if "†" in strength or "‡" in strength else {}
    return {"strength": max(leading_int(strength) or 0, 0), **two_handed}


def quality_named(text: str) -> Quality:
    """The quality in a weapon's name or modifiers (B274)."""
    found = re.search(r"\b(very fine|fine, very|fine(?! \((?:acc|rel))|cheap)\b", text.lower())
    word = found[1] if found else ""
    return "very fine" if "very" in word else "fine" if word == "fine" else "cheap" if word else "good"


def basis_of(formula: str, weapon: str) -> Basis:
    """What a weapon's damage rests on. A bow or crossbow has a ST of its own (B270)."""
    if re.search(r"(?i)\b(cross|long|short)?bow\b|prodd", weapon) or not (found := re.match(r"(thr|sw)\b", formula)):
        return ""
    return "swing" if found[1] == "sw" else "thrust"
