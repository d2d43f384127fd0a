"""Reading the words of one line: names, numbers and quoted text."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from math import isfinite
from typing import NamedTuple

from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.state import MAX_COMBATANTS, Combatant, Encounter
from gmtracker.rules.dice import MINUS_SIGNS
from gmtracker.rules.value import NO_QUOTES, Refusal, compact, within

MAX_LINE = 12_000

_WORD = re.compile(r"""'[^']*'(?!\S)|(?:"[^"]*"|“[^”]*”|\S)+""")
_LISTED = re.compile(r"""(?:"[^"]*"|“[^”]*”|[^,])+""")
_ENCLOSED = re.compile(r"""["“”][^"“”]*["“”]|'.*'""")
_GROUPS = {"all": ("pc", "ally", "foe"), "pcs": ("pc",), "allies": ("ally",), "foes": ("foe",), "party": ("pc", "ally")}


def unquoted(word: str) -> str:
    return word[1:-1] if len(word) > 1 and word[0] == word[-1] == "'" else word.translate(NO_QUOTES)


def commas_apart(text: str) -> list[str]:
    """A comma within quotation marks is part of a name."""
    return _LISTED.findall(text)


def as_title(text: str) -> str:
    """A name that is being given keeps its quotation marks, unless they only enclose it."""
    return unquoted(text) if _ENCLOSED.fullmatch(text) or not compact(text) else text


@lru_cache(maxsize=2 * MAX_COMBATANTS)
def _key(name: str) -> str:
    return compact(unquoted(name))


def _hints_at(key: str, name: str) -> bool:
    """The beginning of any word of the name, then perhaps its number: "spi2" is Giant Spider 2."""
    stem = key.rstrip("0123456789")
    if not stem or stem not in _key(name):
        return False
    words = [_key(word) for word in name.split()]
    numbered = key == stem or key[len(stem) :] == words[-1]
    return numbered and any(word.startswith(stem) for word in words)


def is_number(word: str) -> bool:
    return re.fullmatch(r"[+-]?[0-9]{1,12}", word.translate(MINUS_SIGNS)) is not None


class Shown(NamedTuple):
    """What the window has in front of the GM, and so what a line means if it does not say."""

    roll: int | None = None  # by default, the oldest
    attack: MakeAttack | None = None


class Words:
    """A line's words, taken from the left. The first is the verb."""

    def __init__(self, line: str, encounter: Encounter, selected: tuple[int, ...] = (), shown: Shown = Shown()) -> None:
        within("The length of a line", len(line), 0, MAX_LINE)
        self.line = line
        self.encounter = encounter
        self.shown = shown
        self.selected = tuple(who for who in selected if who in encounter.combatants)
        self._words = list(_WORD.finditer(line))

    def __bool__(self) -> bool:
        return bool(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def peek(self) -> str:
        """The next word in lower case, or ""."""
        return self._words[0][0].casefold().translate(MINUS_SIGNS) if self._words else ""

    def word(self, what: str, read: Callable[[str], str] = unquoted) -> str:
        if not self._words:
            raise Refusal(f"Say {what}.")
        return read(self._words.pop(0)[0])

    def take(self, *keywords: str) -> str:
        """The next word if it is one of these, or ""."""
        return self.word("").casefold() if self.peek() in keywords else ""

    def flag(self, keyword: str) -> bool:
        """Take this word from wherever it stands, except in a name such as Force Sword."""
        typed = [word[0].casefold() for word in self._words]
        found = {at for at, word in enumerate(typed) if word == keyword and not self._in_a_name(typed, at)}
        self._words = [word for at, word in enumerate(self._words) if at not in found]
        return bool(found)

    def _in_a_name(self, typed: list[str], at: int) -> bool:
        before, word, after = ("", *typed, "")[at : at + 3]
        if before in ("with", "second"):
            return True
        everyone = self.encounter.combatants.values()
        names = {one.name for one in everyone} | {attack.name for one in everyone for attack in one.sheet.attacks}
        pairs = (f" {before} {word} ", f" {word} {after} ")
        return any(pair in f" {name.casefold()} " for name in names for pair in pairs)

    def number(self, what: str) -> int:
        word = self.word(what)
        if not is_number(word):
            raise Refusal(f"Say {what} as a whole number, not {word[:40]!r}.")
        return int(word.translate(MINUS_SIGNS))

    def optional_number(self) -> int | None:
        return self.number("") if is_number(self.peek()) else None

    def decimal(self, what: str) -> float:
        word = self.word(what)
        try:
            number = float(word.translate(MINUS_SIGNS))
        except ValueError:
            number = float("nan")
        if not isfinite(number):
            raise Refusal(f"Say {what} as a number, not {word[:40]!r}.")
        return number

    def longest[T](self, what: str, read: Callable[[str], T]) -> T:
        """Read as many of the next few words as make sense together, so that "right arm" needs no quotes."""
        for count in range(min(len(self._words), 4), 1, -1):
            try:
                found = read(" ".join(unquoted(word[0]) for word in self._words[:count]))
            except Refusal:
                continue
            del self._words[:count]
            return found
        return read(self.word(what))

    def rest(self) -> str:
        """All that is left, as it was typed."""
        text = self.line[self._words[0].start() : self._words[-1].end()] if self._words else ""
        self._words = []
        return text

    def done(self) -> None:
        if self._words:
            raise Refusal(f"{self.rest()[:60]!r} is not understood here.")

    def one(self, what: str = "who") -> int:
        who = self.who(what)
        if len(who) > 1:
            raise Refusal(f"Name only one here, not {len(who)}.")
        return who[0]

    def who(self, what: str = "who", *, then_amount: bool = False) -> tuple[int, ...]:
        """Names joined by commas; `.` for the selected rows; `orc*`; or all, pcs, allies, foes or party."""
        if not self._words:
            raise Refusal(f"Say {what}.")
        typed = self._words.pop(0)[0]
        while self._words and (typed.endswith(",") or self._goes_on(typed, then_amount)):
            typed += " " + self._words.pop(0)[0]
        whole = [combatant.id for combatant in self._starting(typed) if _key(combatant.name) == _key(typed)]
        ids = whole or [who for name in commas_apart(typed) for who in self._named(name.strip())]
        if not ids:
            raise Refusal(f"There is nobody called {typed[:40]!r}.")
        return tuple(dict.fromkeys(ids))

    def _goes_on(self, typed: str, then_amount: bool) -> bool:
        """Whether the next word belongs to the name. In "hurt Orc 2" it is the amount, if "Orc" is enough."""
        last, following = ["", *commas_apart(typed)][-1], _LISTED.match(self.peek())
        matches = self._starting(last)
        longer = unquoted(f"{last} {following[0] if following else ''}").casefold().split()
        if not any(unquoted(match.name).casefold().split()[: len(longer)] == longer for match in matches):
            return False
        exact = any(_key(match.name) == _key(last) for match in matches)
        if exact and _ENCLOSED.fullmatch(last.strip()):
            return False
        another = len(self._words) > 1 and re.match(r"[+-]?\d", self._words[1][0]) is not None
        spare = not then_amount or another or "," in self.peek()
        return not is_number(longer[-1]) or spare or (len(matches) > 1 and not exact)

    def _starting(self, typed: str) -> list[Combatant]:
        key = _key(typed)
        return [combatant for name, combatant in self._keyed if name.startswith(key)] if key else []

    @cached_property
    def _keyed(self) -> list[tuple[str, Combatant]]:
        return [(_key(combatant.name), combatant) for combatant in self.encounter.in_order()]

    def _named(self, typed: str) -> list[int]:
        key, everyone = _key(typed), self.encounter.in_order()
        matches = self._starting(typed)
        if exact := [match.id for match in matches if _key(match.name) == key]:
            return exact[:1]
        if key == ".":
            if not self.selected:
                raise Refusal("Select someone first.")
            return list(self.selected)
        if key in _GROUPS and not matches:
            return [combatant.id for combatant in everyone if combatant.side in _GROUPS[key]]
        if key.endswith("*") and (several := self._starting(key[:-1])):
            return [match.id for match in several]
        matches = matches or [combatant for combatant in everyone if _hints_at(key, combatant.name)]
        if not matches:
            raise Refusal(f"There is nobody called {unquoted(typed)[:40]!r}.")
        if len(matches) > 1:
            names = ", ".join(match.name for match in matches[:8]) + ", ..." * (len(matches) > 8)
            raise Refusal(f"{unquoted(typed)!r} could be {names}.")
        return [matches[0].id]
