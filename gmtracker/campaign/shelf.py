"""What the library, the party and the groups have in common: named records, listed in order."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from typing import Protocol

from gmtracker.campaign.session import Session
from gmtracker.rules.sheet import MAX_NAME
from gmtracker.rules.value import Refusal, compact, within
from gmtracker.store.records import Creature, Group, Member

_FEW = 100  # changes; past that, sorting afresh is quicker


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Shelf[T: (Creature, Group, Member)]:
    def __init__(self, session: Session, kind: type[T]) -> None:
        self.session = session
        self._kind: type[T] = kind
        self._source: dict[int, T] = {}
        self._sorted: tuple[T, ...] = ()

    def all(self) -> tuple[T, ...]:
        """By name. The same tuple until one of them changes."""
        records = self.session.store.records(self._kind)
        if records is not self._source:
            known, self._source = self._source, records
            gone = [record for key, record in known.items() if records.get(key) is not record]
            self._take_in(gone, [record for key, record in records.items() if known.get(key) is not record])
        return self._sorted

    def _take_in(self, gone: list[T], new: list[T]) -> None:
        if len(gone) + len(new) > _FEW:
            self._sorted = tuple(sorted(self._source.values(), key=_place))
            return
        shelved = list(self._sorted)
        for record in gone:
            del shelved[bisect_left(shelved, _place(record), key=_place)]
        for record in new:
            insort(shelved, record, key=_place)
        self._sorted = tuple(shelved)


def _place(record: Creature | Group | Member) -> tuple[str, int]:
    return record.name.casefold(), record.id


def called[N: Named](typed: str, things: Sequence[N]) -> list[N]:
    key = compact(typed)
    return [thing for thing in things if compact(thing.name) == key]


def starting[N: Named](typed: str, things: Sequence[N]) -> list[N]:
    key = compact(typed)
    return [thing for thing in things if compact(thing.name).startswith(key)]


def pick[N: Named](typed: str, things: Sequence[N], what: str) -> N:
    """As combatants are named: case and spaces aside, the whole name or a beginning that only one has."""
    if not typed.strip():
        raise Refusal(f"Say which {what}.")
    found = called(typed, things) or starting(typed, things)
    if not found:
        raise Refusal(f"There is no {what} called {typed!r}.")
    if len(found) > 1:
        raise Refusal(f"{typed!r} could be {listed([thing.name for thing in found], 'or')}.")
    return found[0]


def listed(names: Iterable[str], conjunction: str = "and", most: int = 6) -> str:
    every = list(names)
    if len(every) > most:
        every[most - 1 :] = [f"{len(every) - most + 1:,} others"]
    return f" {conjunction} ".join(filter(None, (", ".join(every[:-1]), "".join(every[-1:]))))


def checked_name(name: str, what: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refusal(f"{what} needs a name.")
    within("The length of a name", len(name), 1, MAX_NAME)
    return name
