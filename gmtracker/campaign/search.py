"""Finding creatures as the GM types: by name, with slips forgiven, and by trait, tag, folder and SM."""

import operator
import re
from functools import cached_property

from gmtracker.rules.value import compact
from gmtracker.store.records import Creature

_COPIES = re.compile(r"(?:^|\s)[x×](\d{1,9})(?=\s|$)", re.IGNORECASE)
_SIZE = re.compile(r"\bsm\s*(<=|>=|<|>|=|:)?\s*([+-]?\d{1,3})\b")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_WORD = re.compile(r"\w+")
_MARK = re.compile(r"[^\w ]")
_MOST_WORDS = 6
_MOST_SLIPS = 5
_LONGEST = 200

# How well one typed word fits; the lowest total comes first.
_WHOLE_WORD, _BEGINNING, _WITHIN, _ELSEWHERE, _SLIP, _SLIP_ELSEWHERE = 0, 1, 3, 6, 8, 12


def split_copies(query: str) -> tuple[str, int]:
    """ "orc x6" asks for six of whatever "orc" finds."""
    found = _COPIES.search(query)
    return " ".join(_COPIES.sub(" ", query).split()), int(found[1]) if found else 1


class _Phrases:
    """Each creature's phrases. They are scanned, since indexing their words would hold up the first search."""

    def __init__(self, rows: list[tuple[str, ...]]) -> None:
        self._rows = rows
        self._spaced = {phrase: f" {_MARK.sub(' ', phrase.casefold())} " for phrase in set[str]().union(*rows)}

    def holding(self, text: str) -> set[int]:
        """The rows that have this text, in which a space stands for the edge of a word."""
        found = {phrase for phrase, spaced in self._spaced.items() if text in spaced}
        return {row for row, phrases in enumerate(self._rows) if not found.isdisjoint(phrases)} if found else set()

    @cached_property
    def _words(self) -> list[str]:
        return sorted(set("".join(self._spaced.values()).split()))

    def near(self, typed: str) -> set[int]:
        """The rows with a word that is one slip of the finger away, or two if it is long."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        if len(typed) < 3 or typed.isdigit():
            return set()
        found = extract(typed, self._words, scorer=OSA.distance, score_cutoff=1 + (len(typed) > 6), limit=_MOST_SLIPS)
        return set[int]().union(*(self.holding(f" {word} ") for word, _, _ in found))


class Index:
    def __init__(self, creatures: tuple[Creature, ...]) -> None:
        self.creatures = creatures

    @cached_property
    def _names(self) -> _Phrases:
        return _Phrases([(creature.name,) for creature in self.creatures])

    @cached_property
    def _others(self) -> _Phrases:
        return _Phrases([(*creature.traits, *creature.tags, creature.folder) for creature in self.creatures])

    @cached_property
    def _lengths(self) -> list[int]:
        return [len(creature.name) for creature in self.creatures]

    @cached_property
    def _keys(self) -> list[tuple[str, Creature]]:
        return [(compact(creature.name), creature) for creature in self.creatures]

    def starting(self, typed: str) -> list[Creature]:
        wanted = compact(typed)
        return [creature for key, creature in self._keys if key.startswith(wanted)]

    def named(self, typed: str) -> list[Creature]:
        """By number ("#12"), by whole name with or without its folder, or else by the beginning of a word of it."""
        wanted = compact(typed)
        if not wanted or re.fullmatch("#[0-9]+", wanted):
            return [creature for creature in self.creatures if f"#{creature.id}" == wanted]
        singular = wanted.removesuffix("s")  # or "orcs" would be the beginning of Orc Slinger
        near = [(key, creature) for key, creature in self._keys if wanted.rpartition("/")[2] in key]
        return (
            [creature for key, creature in near if key == wanted]
            or [creature for key, creature in near if f"/{compact(creature.folder)}/{key}".endswith(f"/{wanted}")]
            or [creature for key, creature in self._keys if key == singular]
            or [creature for key, creature in near if key.startswith(wanted)]
            or [creature for _, creature in near if f" {typed.casefold()}" in creature.name.casefold()]
        )

    def alike(self, typed: str) -> list[str]:
        """Names that someone who typed this may have meant."""
        words = _WORD.findall(typed[:_LONGEST].casefold())[:_MOST_WORDS]
        rows = [self._names.holding(f" {word} ") | self._names.near(word) for word in words if not word.isdigit()]
        return sorted({self.creatures[row].name for row in set.intersection(*rows)} if rows else (), key=len)

    def search(self, query: str) -> list[Creature]:
        """Those that every word fits, best first, and of equals the shortest name."""
        query = split_copies(query[:_LONGEST])[0].casefold().replace("−", "-")
        words = _WORD.findall(_SIZE.sub(" ", query))[:_MOST_WORDS]
        found = list(self.creatures)
        if words:
            costs = self._fits(words[0])
            for fits in map(self._fits, words[1:]):
                costs = {row: costs[row] + fits[row] for row in costs.keys() & fits.keys()}
            rows = sorted(sorted(sorted(costs), key=self._lengths.__getitem__), key=costs.__getitem__)
            found = [found[row] for row in rows]
        for sign, size in _SIZE.findall(query):
            compare, sm = _COMPARE.get(sign, operator.eq), int(size)
            found = [creature for creature in found if compare(creature.sm, sm)]
        return found

    def _fits(self, typed: str) -> dict[int, int]:
        names, others = self._names, self._others
        tiers = [
            (_ELSEWHERE, others.holding(f" {typed}")),
            (_WITHIN, names.holding(typed)),
            (_BEGINNING, names.holding(f" {typed}")),
            (_WHOLE_WORD, names.holding(f" {typed} ")),
        ]
        if not any(rows for _, rows in tiers):
            tiers = [(_SLIP_ELSEWHERE, others.near(typed)), (_SLIP, names.near(typed))]
        costs: dict[int, int] = {}
        for cost, rows in tiers:
            costs |= dict.fromkeys(rows, cost)
        return costs
