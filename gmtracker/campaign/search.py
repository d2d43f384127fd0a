"""Finding creatures as the GM types: by name, with slips forgiven, and by trait, tag, folder and SM."""

import operator
import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress

from gmtracker.rules.value import compact
from gmtracker.store.records import Creature

_COPIES = re.compile(r"(?:^|\s)[x×](\d{1,9})(?=\s|$)", re.IGNORECASE)
_SIZE = re.compile(r"\bsm\s*(<=|>=|<|>|=|:)?\s*([+-]?\d{1,3})\b")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_WORD = re.compile(r"\w+")
_MOST_WORDS = 6
_MOST_SLIPS = 5
_LONGEST = 200
_ROWS_A_SLICE = 500

# How well one typed word fits; the lowest total comes first.
_WHOLE_WORD, _BEGINNING, _WITHIN, _ELSEWHERE, _SLIP, _SLIP_ELSEWHERE = 0, 1, 3, 6, 8, 12


def split_copies(query: str) -> tuple[str, int]:
    """ "orc x6" asks for six of whatever "orc" finds."""
    found = _COPIES.search(query)
    return " ".join(_COPIES.sub(" ", query).split()), int(found[1]) if found else 1


class _Texts:
    """One text for each creature. They are scanned, which is quicker than indexing their words would be."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._phrases: set[str] = set()

    def add(self, rows: Sequence[tuple[str, ...]]) -> None:
        self._texts += [" ".join(phrases).casefold() for phrases in rows]
        self._phrases.update(*rows)

    def holding(self, typed: str, fit: int, among: Collection[int] | None = None) -> list[int]:
        """The rows that have these letters as a whole word, as the beginning of one, or anywhere."""
        if fit == _WITHIN:
            return [row for row, text in enumerate(self._texts) if typed in text]
        # With the letters first, the pattern is sought as quickly as plain text.
        edges = re.compile(rf"{re.escape(typed)}(?<!\w.{{{len(typed)}}})" + r"(?!\w)" * (fit == _WHOLE_WORD))
        rows = range(len(self._texts)) if among is None else among
        return list(compress(rows, map(edges.search, map(self._texts.__getitem__, rows))))

    @cached_property
    def words(self) -> list[str]:
        return sorted(set(_WORD.findall(" ".join(self._phrases).casefold())))

    def near(self, typed: str) -> list[int]:
        """The rows with a word that is one slip of the finger away, or two if it is long."""
        if len(typed) < 3 or typed.isdigit():
            return []
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        found = extract(typed, self.words, scorer=OSA.distance, score_cutoff=1 + (len(typed) > 6), limit=_MOST_SLIPS)
        return [row for word, _, _ in found for row in self.holding(word, _WHOLE_WORD)]


class Index:
    def __init__(self, creatures: tuple[Creature, ...]) -> None:
        self.creatures = creatures
        self._others = _Texts()
        self._fits = lru_cache(_MOST_WORDS)(self._fits_afresh)
        self._building = self._build()

    @cached_property
    def _rows(self) -> list[Creature]:
        return sorted(self.creatures, key=lambda creature: len(creature.name))

    @cached_property
    def _names(self) -> _Texts:
        names = _Texts()
        names.add([(creature.name,) for creature in self._rows])
        return names

    def _build(self) -> Iterator[None]:
        for start in range(0, len(self._rows), _ROWS_A_SLICE):
            yield
            self._others.add([(*c.traits, *c.tags, c.folder) for c in self._rows[start : start + _ROWS_A_SLICE]])

    def preparing(self) -> Iterator[None]:
        """Pauses between slices, for a window to do ahead of time. A search does whatever it needs of the rest."""
        for _ in self._building:  # not `yield from`, which would close it if the window gave up
            yield
        for part in (lambda: self._names, lambda: self._keys, lambda: self._names.words, lambda: self._others.words):
            yield
            part()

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
        name, word = wanted.rpartition("/")[2], f" {typed.casefold()}"
        near = [(key, creature) for key, creature in self._keys if name in key]
        return (
            [creature for key, creature in near if key == wanted]
            or [c for key, c in near if wanted.endswith(key) and f"/{compact(c.folder)}/{key}".endswith(f"/{wanted}")]
            or [creature for key, creature in self._keys if key == singular]
            or [creature for key, creature in near if key.startswith(wanted)]
            or [creature for _, creature in near if word in creature.name.casefold()]
        )

    def alike(self, typed: str) -> list[str]:
        """Names that someone who typed this may have meant."""
        words = [word for word in _WORD.findall(typed[:_LONGEST].casefold())[:_MOST_WORDS] if not word.isdigit()]
        rows = [{*self._names.holding(word, _WHOLE_WORD), *self._names.near(word)} for word in words]
        return list(dict.fromkeys(self._rows[row].name for row in sorted(set.intersection(*rows)))) if rows else []

    def search(self, query: str) -> list[Creature]:
        """Those that every word fits, best first, and of equals the shortest name."""
        query = split_copies(query[:_LONGEST])[0].casefold().replace("−", "-")
        words = _WORD.findall(_SIZE.sub(" ", query))[:_MOST_WORDS]
        found = list(self.creatures)
        if words:
            deque(self._building, 0)
            costs = self._fits(words[0])
            for fits in map(self._fits, words[1:]):
                costs = {row: costs[row] + fits[row] for row in costs.keys() & fits.keys()}
            found = [self._rows[row] for row in sorted(sorted(costs), key=costs.__getitem__)]
        for sign, size in _SIZE.findall(query):
            compare, sm = _COMPARE.get(sign, operator.eq), int(size)
            found = [creature for creature in found if compare(creature.sm, sm)]
        return found

    def _fits_afresh(self, typed: str) -> dict[int, int]:
        names, others = self._names, self._others
        within = names.holding(typed, _WITHIN)
        beginning = names.holding(typed, _BEGINNING, within)
        tiers = [
            (_ELSEWHERE, others.holding(typed, _BEGINNING, set(range(len(self._rows))).difference(within))),
            (_WITHIN, within),
            (_BEGINNING, beginning),
            (_WHOLE_WORD, names.holding(typed, _WHOLE_WORD, beginning)),
        ]
        if not any(rows for _, rows in tiers):
            tiers = [(_SLIP_ELSEWHERE, others.near(typed)), (_SLIP, names.near(typed))]
        return {row: cost for cost, rows in tiers for row in rows}
