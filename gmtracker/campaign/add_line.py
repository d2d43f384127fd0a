"""The words after `add`. A path may hold spaces, backslashes and even words such as "pc", with or without quotes."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.encounter.actions import Add
from gmtracker.encounter.language.words import as_title, unquoted
from gmtracker.encounter.state import MAX_COPIES, SIDES, Side
from gmtracker.rules.value import Refusal, within

_TOKEN = re.compile(r"""["“][^"”]*["”](?=\s|$)|'[^']*'(?=\s|$)|\S+""")
_COPIES = re.compile(r"[x×](-?\d{1,20})", re.IGNORECASE)
_FLAGS = {"colours": "colours", "colors": "colours", "reserve": "reserve", "hidden": "hidden"}
_MOST_WORDS = 100


class AddLine(NamedTuple):
    source: str
    copies: int | None = None
    name: str = ""
    side: Side | None = None
    flags: frozenset[str] = frozenset()

    def shape(self, add: Add) -> Add:
        """What was typed outranks what the file says."""
        values = dict.fromkeys(self.flags, True)
        return replace(add, copies=self.copies or add.copies, name=self.name, side=self.side or add.side, **values)


def read_add(text: str, exists: Callable[[str], bool] = lambda source: False) -> AddLine:
    """The source is the longest beginning that `exists`, or else the shortest that leaves only options after it."""
    tokens = list(_TOKEN.finditer(text))
    if not tokens:
        raise Refusal("Add whom? Name a file, or a creature of the library: add orc x3")
    within("The number of words", len(tokens), 1, _MOST_WORDS)
    words = [token[0] for token in tokens]
    splits = (_options(unquoted(text[: token.end()]), words[cut:]) for cut, token in enumerate(tokens, 1))
    possible = [line for line in splits if line]
    line = next((line for line in reversed(possible) if exists(line.source)), possible[0])
    if line.copies is not None:
        within("The number of copies", line.copies, 1, MAX_COPIES)
    return line


def _options(source: str, words: list[str]) -> AddLine | None:
    lower = [word.casefold() for word in words]
    name: list[str] = []
    if "as" in lower:
        start, end = lower.index("as"), len(words)
        while end > start + 2 and _is_option(lower[end - 1]):
            end -= 1
        name, lower = words[start + 1 : end], lower[:start] + lower[end:]
        if not name:
            return None
    copies = [int(found[1]) for word in lower if (found := _COPIES.fullmatch(word))]
    sides = [word for word in lower if word in SIDES]
    if not all(map(_is_option, lower)) or len(copies) > 1 or len(sides) > 1:
        return None
    flags = frozenset(_FLAGS[word] for word in lower if word in _FLAGS)
    return AddLine(source, copies[0] if copies else None, as_title(" ".join(name)), sides[0] if sides else None, flags)


def _is_option(word: str) -> bool:
    return word in SIDES or word in _FLAGS or bool(_COPIES.fullmatch(word))
