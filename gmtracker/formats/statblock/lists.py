"""Lists of traits and skills: where one ends, where its items are, and the level that ends a skill."""

import re
from itertools import pairwise

from gmtracker.formats.notation import split_list

COST = r"(?:\s?\[[+.-]?\d{1,4}\*?\])"

_DIFFICULTY = re.compile(
    r"(?: ?\((?:\w{2,4}/)?(?:E|A|H|VH)\)| (?:DX|IQ|HT|Will|Per)/(?:E|A|H|VH)\b)"
    r"(?: ?[A-Za-z]{2,7}(?: ?[+-] ?\d{1,2}(?= ?[-\[=]| \d))?)?"
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_NEXT_SKILL = re.compile(r"[- ]\d{1,2}\*?[ _]*,? (?=[A-Za-z])")  # with brackets blanked out as underscores
_AFTER_THE_LEVEL = re.compile(r"(?<=\d)\*? ?\((?!\d+\))[^()]*\)$")
_COST_AFTER_THE_LEVEL = re.compile(r"((?<!TL)(?:[-–:] ?| )\d\d\*?) ?\(\d{1,3}\)$")
_LEVELLED = re.compile(r"(.*?\S)(?: ?[-–−‑:=.\ufffd] ?| |(?P<bracket> \())(\d{1,4})(?(bracket)\))[*†‡]*")


def name_and_level(item: str) -> tuple[str, int] | None:
    """Each of "Rapier-15", "Rapier 15" and "Rapier (A) DX+2 [8]-15" is Rapier at 15."""
    if len(item) > 300:
        return None
    found = _LEVELLED.fullmatch(_COST_AFTER_THE_LEVEL.sub(r"\1", re.sub(COST, "", _DIFFICULTY.sub("", item))))
    return (found[1], int(found[3])) if found else None


def levels_in(item: str) -> tuple[list[tuple[str, int]], bool]:
    """The skills in one item of a list, and whether they are all that it says.

    An item can be a choice ("one of Axe-13 or Spear-12", "Axe, Knife, or Spear-13") or lack separators.
    """
    blanked = _BRACKETS.sub(lambda found: "_" * len(found[0]), item)
    levels, complete = [], True
    for start, end in pairwise([0, *(found.end() for found in _NEXT_SKILL.finditer(blanked)), len(item)]):
        piece = re.sub(rf"^(?:(?:and|or|(?:any )?one of|either) )+|{COST}$", "", item[start:end].strip(" ,"))
        plain = _AFTER_THE_LEVEL.sub("", piece)
        found = name_and_level(plain)
        complete &= bool(found) and plain == piece and (start == 0 or " or " not in item)
        if found:
            names = [found[0]] if "(" in found[0] or " or " not in found[0] else re.split(",? or |, ", found[0])
            levels += [(name, found[1]) for name in names]
    return levels, complete


def is_prose(text: str) -> bool:
    """Traits and skills have capitals, so several small words outside brackets are a sentence."""
    return len(re.findall(r"(?<![\w'’-])[a-z]{2,}", re.sub(r"\([^()]*\)?", "", text))) > 2


def list_length(text: str) -> int:
    """A list stops at its full stop, or where a line of prose follows a list that has none."""
    for first, last in split_list(text, "\n."):
        piece = text[first:last]
        fresh_line = text[first - 1 : first] == "\n" and text[max(first - 80, 0) : first].rstrip()[-1:] not in (
            ",",
            ";",
        )
        if fresh_line and piece[0].isupper() and ";" not in piece and is_prose(piece):
            return first - 1
        abbreviation = re.search(r"\b(?:vs|lbs?|p|St|Mr|Dr)$", piece[-4:])
        if not abbreviation and re.match(r"\.(?:\s[^a-z\d]|\s*$)", text[last : last + 3]):
            return last + 1
    return len(text)


def list_items(text: str) -> list[tuple[int, int]]:
    """Between semicolons, or failing those commas, or failing those and a full stop, one to a line."""
    for separators in (";", ",", "•"):
        if len(split_list(text, separators)) > 1:
            return split_list(text, separators + "•")
    return split_list(text, ";" if text.rstrip().endswith((".", ";")) else "\n")
