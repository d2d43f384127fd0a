"""What the library, the party and the groups have in common: named records, listed in order."""

from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from gmtracker.campaign.session import Session
from gmtracker.rules.sheet import MAX_NAME
from gmtracker.rules.value import Refusal, compact, within
from gmtracker.store.records import Creature, Group, Member


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)
T = TypeVar("T", Creature, Group, Member)


class Shelf(Generic[T]):
    def __init__(self, session: Session, kind: type[T]) -> None:
        self.session = session
        self._kind: type[T] = kind
        self._source: dict[int, T] | None = None
        self._sorted: tuple[T, ...] = ()

    def all(self) -> tuple[T, ...]:
        """By name. The same tuple until one of them changes."""
        records = self.session.store.records(self._kind)
        if records is not self._source:
            self._source = records
            self._sorted = tuple(sorted(records.values(), key=lambda record: record.name.casefold()))
        return self._sorted


def called(typed: str, things: Sequence[N]) -> list[N]:
    key = compact(typed)
    return [thing for thing in things if compact(thing.name) == key]


def starting(typed: str, things: Sequence[N]) -> list[N]:
    key = compact(typed)
    return [thing for thing in things if compact(thing.name).startswith(key)]


def pick(typed: str, things: Sequence[N], what: str) -> N:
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
