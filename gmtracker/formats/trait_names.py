"""Traits as other programs and forums write them, turned into the names that the rules recognise."""

import re
from collections.abc import Sequence

from gmtracker.rules.dice import DAMAGE_TYPES
from gmtracker.rules.traits import recognise

ABBREVIATIONS = {
    "cr": "Combat Reflexes",
    "ets": "Enhanced Time Sense",
    "hpt": "High Pain Threshold",
    "lpt": "Low Pain Threshold",
    "htk": "Hard to Kill",
    "hts": "Hard to Subdue",
    "sd": "Supernatural Durability",
    "it": "Injury Tolerance",
    "tbam": "Trained by a Master",
    "vuln": "Vulnerability",
    "wm": "Weapon Master",
}

_COSTS = {"enhanced block": 5, "enhanced dodge": 15, "enhanced parry": 10, "extra arms": 10, "extra attack": 25}
_TIMES = {"double": 2, "triple": 3, "quadruple": 4}
_TOLERANCE = re.compile(
    r"unliving|homogene?ous|diffuse|no (?:blood|brain|eyes|head|neck|vitals)|damage reduction\W{0,4}(\d{1,3})?",
    re.IGNORECASE,
)
_MULTIPLIER = re.compile(r"(?:wounding|damage)? ?(?<![a-z])[x×*] ?(\d{1,2})\b(?: (?:damage|injury))?", re.IGNORECASE)
_SHORT_WORD = re.compile(r"([A-Za-z]{2,4})(?:[: ]+|$)")
_HARDENED = re.compile(r"\bhardened\b[ ,(]{0,2}(\d(?!\d))?", re.IGNORECASE)


def book_traits(name: str, details: Sequence[str] = (), level: float | None = None) -> list[str]:
    """One trait, as "Name (details) level". Each kind of Injury Tolerance, and Hardened, gets a line of its own."""
    head, _, rest = name.partition("(")
    inner, _, after = rest.rpartition(")") if ")" in rest else (rest, "", "")
    head = " ".join(head.split())
    short = _SHORT_WORD.match(head)
    # "IT Unliving" and "HtK 2" are shorthand, but "It Came from Below" is a name.
    if short and short[1].lower() in ABBREVIATIONS and (not short[1].istitle() or short[1] == "Vuln"):
        head = f"{ABBREVIATIONS[short[1].lower()]} {head[short.end() :]}".strip()
    # Dungeon Fantasy has its own names for two traits.
    if head.lower().startswith("injury reduction"):
        head = f"Damage{head[len('injury') :]}"
    elif head.lower() == "unnatural":
        head, inner = "Fragile", "Unnatural"
    # "Hard to Kill (2)" is a level. No trait that the rules act on has a self-control number.
    if (
        level is None
        and inner
        and re.fullmatch(r"\+?\d{1,2}", inner)
        and recognise(head)
        and not head.lower().startswith("vuln")
    ):
        inner, level = "", None if head[-1:].isdigit() else _level_of(head, int(inner))
    parts = [part for detail in (inner, *details) if (part := " ".join(detail.split()))]
    if head.lower().startswith("injury tolerance"):
        return _tolerances([head[len("injury tolerance") :].strip(" :,"), *parts], after.strip() or level)
    if head.lower().startswith("vulnerability"):
        each = [source for part in parts for source in re.split("[,;]", part)]
        if len(each) > 1 and all(map(_MULTIPLIER.search, each)):
            return [_vulnerability([source]) for source in each]
        return [_vulnerability([head[len("vulnerability") :], *parts, after])]
    line = f"{head} ({'; '.join(parts)}){after}" if parts else head + after
    lines = [line if level is None else f"{line} {level:g}"]
    if (hardened := _HARDENED.search(line)) and re.search(r"damage resistance|^dr\b", head, re.IGNORECASE):
        lines.append(f"Hardened {hardened[1] or 1}")
    return lines


def _level_of(name: str, number: int) -> int:
    """The level that a number in round brackets means, where it can only be the cost of one or more."""
    return -(-number // _COSTS[name.lower()]) if name.lower() in _COSTS and (number == 5 or number >= 10) else number


def with_lifting_st(lines: Sequence[str], bonus: int) -> tuple[str, ...]:
    """The lines less repeats. A builder's saved `bonus` covers every trait that gives one, whatever it is called."""
    if bonus > 0:
        lines = [*(line for line in lines if not line.lower().startswith("lifting st")), f"Lifting ST {bonus}"]
    return tuple(dict.fromkeys(lines))


def _tolerances(parts: list[str], level: str | float | None) -> list[str]:
    lines = []
    for part in re.split(r"[,;](?! ?/?\d)", ";".join(parts)):
        # In "No Blood, Brain, Eyes" the one "No" serves them all.
        kinds = list(
            _TOLERANCE.finditer(re.sub(r"(?i)^ ?(?:or |and )?(?=(?:blood|brain|eyes|head|neck|vitals)$)", "no ", part))
        )
        for kind in kinds:
            if kind[0].lower().startswith("damage reduction"):
                stated = re.match(r"\d{1,3}", kind[1] or str(level))
                lines.append(f"Damage Reduction {max(int(stated[0]), 2) if stated else 2}")
            else:
                lines.append(kind[0].title().replace("Homogeneous", "Homogenous"))
        if not kinds and part.strip():
            lines.append(f"Injury Tolerance ({part.strip()})")
    return lines or ["Injury Tolerance"]


def _vulnerability(parts: list[str]) -> str:
    for said, times in (*_TIMES.items(), (r"(\d)[x×]", r"\1")):
        parts = [re.sub(rf"(?i)\b{said}(?: damage)?(?: from)?(?!\w)", f"x{times}", part) for part in parts]
    stated = _MULTIPLIER.search("; ".join(parts))
    sources = [source for part in parts if (source := _MULTIPLIER.sub("", part).strip(" ,;:@").removeprefix("to "))]
    source = "; ".join(DAMAGE_TYPES.get(source.lower(), source) for source in sources)
    return f"Vulnerability{f' ({source})' if source else ''} x{stated[1] if stated else 2}"
