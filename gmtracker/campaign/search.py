"""Finding creatures as the GM types: by name, with slips forgiven, and by trait, tag, folder and SM."""

import operator
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from gmtracker.campaign.slips import meant
from gmtracker.rules.value import NO_QUOTES, compact
from gmtracker.store.records import Creature

_COPIES = re.compile(r"(?:^|\s)[x×](\d{1,9})(?=\s|$)", re.IGNORECASE)
_SIZE = re.compile(r"\bsm\s*(<=|>=|<|>|=|:)?\s*([+-]?\d{1,3})\b")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_WORD = re.compile(r"\w+")
_MOST_WORDS = 6
_MOST_SLIPS = 5
_LONGEST = 200
_ROWS_A_SLICE = 250
_PHRASES_KEPT = 1000

# How well one typed word fits; the lowest total comes first.
_WHOLE_WORD, _BEGINNING, _WITHIN, _ELSEWHERE, _SLIP, _SLIP_ELSEWHERE = 0, 1, 3, 6, 8, 12


def split_copies(query: str, otherwise: int = 1) -> tuple[str, int]:
    """ "orc x6" asks for six of whatever "orc" finds."""
    found = _COPIES.search(query)
    return " ".join(_COPIES.sub(" ", query).split()), int(found[1]) if found else otherwise


class _Texts:
    """Each creature's words, with a space on both sides. Scanning them is quicker than indexing them would be."""

    def __init__(self, phrases_of: Callable[[Creature], tuple[str, ...]]) -> None:
        self._phrases_of = phrases_of
        self._texts: dict[int, str] = {}
        self._unread: dict[int, Creature] = {}
        self._words: set[str] = set()  # with any that only a creature who has gone had
        self._spaced = lru_cache(_PHRASES_KEPT)(self._take_words)

    def _take_words(self, phrase: str) -> str:
        words = _WORD.findall(phrase.casefold())
        self._words.update(words)
        return " ".join(words)

    def update(self, gone: Iterable[Creature], new: Iterable[Creature]) -> None:
        for creature in gone:
            self._texts.pop(creature.id, None)
            self._unread.pop(creature.id, None)
        self._unread.update({creature.id: creature for creature in new})

    def reading(self) -> Iterator[None]:
        while self._unread:
            for _ in range(min(len(self._unread), _ROWS_A_SLICE)):
                key, creature = self._unread.popitem()
                self._texts[key] = f" {' '.join(map(self._spaced, self._phrases_of(creature)))} "
            yield

    def holding(self, letters: str, among: Iterable[int] | None = None) -> list[int]:
        """Their ids. A space in the `letters` stands for the edge of a word."""
        deque(self.reading(), 0)
        texts = self._texts
        if among is None:
            return [key for key, text in texts.items() if letters in text]
        return [key for key in among if letters in texts[key]]

    def near(self, typed: str) -> list[int]:
        """Those with a word that may have been meant."""
        deque(self.reading(), 0)
        holders = filter(None, (self.holding(f" {word} ") for word in meant(typed, self._words)))
        return [key for keys in islice(holders, _MOST_SLIPS) for key in keys]


class Index:
    """A creature is read once, when a search first needs it, and again only if it changes."""

    def __init__(self, creatures: tuple[Creature, ...] = ()) -> None:
        self._names = _Texts(lambda creature: (creature.name,))
        self._others = _Texts(lambda creature: (*creature.traits, *creature.tags, creature.folder))
        self._compacted: dict[int, str] = {}
        self._fits = lru_cache(_MOST_WORDS)(self._fits_afresh)
        self.update(creatures, (), creatures)

    def update(self, creatures: tuple[Creature, ...], gone: Collection[Creature], new: Collection[Creature]) -> None:
        """`creatures` are all that there are now. One that has changed is both `gone` and `new`."""
        self.creatures = creatures
        self._pairs: list[tuple[str, Creature]] | None = None
        self._by_length: dict[int, Creature] = {}
        self._names.update(gone, new)
        self._others.update(gone, new)
        for creature in gone:
            del self._compacted[creature.id]
        self._compacted.update({creature.id: compact(creature.name) for creature in new})
        self._fits.cache_clear()

    def preparing(self) -> Iterator[None]:
        """Pauses between slices, for a window to do ahead of time. A search does whatever it needs of the rest."""
        yield from self._names.reading()
        yield from self._others.reading()
        self._shortest_first()

    def _keyed(self, part: str) -> list[tuple[str, Creature]]:
        """Those that have this in their names, each with its name as `compact` gives it."""
        if self._pairs is None:
            self._pairs = [(self._compacted[creature.id], creature) for creature in self.creatures]
        return [pair for pair in self._pairs if part in pair[0]]

    def _shortest_first(self) -> dict[int, Creature]:
        if not self._by_length:
            self._by_length = {one.id: one for one in sorted(self.creatures, key=lambda one: len(one.name))}
        return self._by_length

    def starting(self, typed: str) -> list[Creature]:
        wanted = compact(typed)
        return [creature for key, creature in self._keyed(wanted) if key.startswith(wanted)]

    def named(self, typed: str) -> list[Creature]:
        """By number ("#12"), by whole name with or without its folder, or else by the beginning of a word of it."""
        wanted = compact(typed)
        if not wanted or re.fullmatch("#[0-9]+", wanted):
            number = int(wanted[1:_LONGEST] or 0)
            return [creature for creature in self.creatures if creature.id == number]
        singular = wanted.removesuffix("s")  # or "orcs" would be the beginning of Orc Slinger
        name, word = wanted.rpartition("/")[2], f" {typed.casefold()}"
        near = self._keyed(name)
        return (
            [creature for key, creature in near if key == wanted]
            or [c for key, c in near if wanted.endswith(key) and f"/{compact(c.folder)}/{key}".endswith(f"/{wanted}")]
            or [creature for key, creature in self._keyed(singular) if key == singular]
            or [creature for key, creature in near if key.startswith(wanted)]
            or [creature for _, creature in near if word in creature.name.casefold().translate(NO_QUOTES)]
        )

    def alike(self, typed: str) -> list[str]:
        """Names that someone who typed this may have meant."""
        words = [word for word in _WORD.findall(typed[:_LONGEST].casefold())[:_MOST_WORDS] if not word.isdigit()]
        ids: set[int] = set()
        for number, word in enumerate(words):
            fits = {*self._names.holding(f" {word} "), *self._names.near(word)}
            if not (ids := ids & fits if number else fits):
                break
        return list(dict.fromkeys(creature.name for key, creature in self._shortest_first().items() if key in ids))

    def search(self, query: str) -> list[Creature]:
        """Those that every word fits, best first, and of equals the shortest name."""
        query = split_copies(query[:_LONGEST])[0].casefold().replace("−", "-")
        words = _WORD.findall(_SIZE.sub(" ", query))[:_MOST_WORDS]
        found = list(self.creatures)
        if words:
            costs = self._fits(words[0])
            for word in words[1:]:
                fits = self._fits(word) if costs else {}
                costs = {key: costs[key] + fits[key] for key in costs.keys() & fits.keys()}
            creatures = self._shortest_first()
            found = [creatures[key] for key in sorted(filter(costs.__contains__, creatures), key=costs.__getitem__)]
        for sign, size in _SIZE.findall(query):
            compare, sm = _COMPARE.get(sign, operator.eq), int(size)
            found = [creature for creature in found if compare(creature.sm, sm)]
        return found

    def _fits_afresh(self, typed: str) -> dict[int, int]:
        names, others = self._names, self._others
        within = names.holding(typed)
        beginning = names.holding(f" {typed}", within)
        tiers = [
            (_ELSEWHERE, others.holding(f" {typed}")),
            (_WITHIN, within),
            (_BEGINNING, beginning),
            (_WHOLE_WORD, names.holding(f" {typed} ", beginning)),
        ]
        if not any(ids for _, ids in tiers):
            tiers = [(_SLIP_ELSEWHERE, others.near(typed)), (_SLIP, names.near(typed))]
        return {key: cost for cost, ids in tiers for key in ids}
