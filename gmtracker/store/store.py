"""A campaign in its file: what stands now, and the one transaction that each step, undo or redo makes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import bindparam, func, select

from gmtracker.encounter.log import Entry
from gmtracker.encounter.state import Encounter
from gmtracker.store import history, log
from gmtracker.store.database import Database
from gmtracker.store.facts import ENCOUNTER, Facts, decode_all, encounter_facts, patched, record_facts, updated
from gmtracker.store.history import Position
from gmtracker.store.log import LogRow, Sought
from gmtracker.store.problems import Damaged
from gmtracker.store.records import Record, Settings, Summary
from gmtracker.store.sheets import Sheets
from gmtracker.store.tables import facts

_RECORDS_A_SLICE = 400
_SUMMARY = ("name", "status", "round", "order")
_OF_KIND = (
    select(facts.c.value).where(facts.c.kind == bindparam("kind"), facts.c.value.is_not(None)).order_by(facts.c.owner)
)


class Step:
    """All that one step changes. None stands for what does not exist, before or after."""

    def __init__(self) -> None:
        self.label = ""
        self.counts = False  # it is a step to undo even if it changes nothing
        self.encounters: dict[int, tuple[Encounter | None, Encounter | None]] = {}
        self.records: dict[tuple[type[Record], int], Record | None] = {}
        self.entries: list[tuple[int, Entry]] = []  # each with the id of its encounter


class _Pending(NamedTuple):
    position: Position
    facts: Facts
    encounter: Encounter | None  # the open one, where the step itself has it


class Store:
    """Nothing here changes until its transaction has been committed."""

    def __init__(self, path: Path, *, blank: bool = False) -> None:
        self.path = path
        self.database = Database(path, blank=blank)
        self.sheets = Sheets(self.database)
        self.position = Position()
        self.encounter = Encounter(id=0)
        self.listings = 0  # rises whenever a record or the list of encounters changes
        self._records: dict[type[Record], dict[int, Any]] = {}
        self._summaries: tuple[Summary, ...] | None = None
        self._pending: _Pending | None = None
        try:
            if not blank:
                with self.database.reading():
                    self._load()
        except BaseException:
            self.database.close()
            raise

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, TypeError, ValueError) as error:
            raise Damaged(self.path) from error

    def _load(self) -> None:
        revision = self.database.latest()
        self._records, self._summaries = {}, None
        self.listings += 1
        encounter = self.read_encounter(self.settings.current)
        if encounter is None:
            raise Damaged(self.path)
        self.position, self.encounter = history.position(self.database, revision.step), encounter
        self.database.revision = revision

    def refresh(self) -> bool:
        """Take in what another program has written, if any has."""
        if moved := self.database.has_moved_on():
            with self.database.reading():
                self._load()
        return moved

    # Reading

    @property
    def settings(self) -> Settings:
        return self.records(Settings).get(1, Settings(1))

    def records[R: Record](self, kind: type[R]) -> dict[int, R]:
        """By id. The same dict until one of them changes."""
        if kind not in self._records:
            texts = [text for (text,) in self.database.read(_OF_KIND, kind=kind.__name__)]
            with self._decoding():
                self._records[kind] = {record.id: record for record in decode_all(kind, texts, self.sheets)}
        return self._records[kind]

    def loading[R: Record](self, kind: type[R]) -> Iterator[None]:
        """Has `records` ready, pausing between slices. After a step it starts again."""
        found: dict[int, R] = {}
        revision = self.database.revision
        while kind not in self._records:
            if revision != self.database.revision:
                found, revision = {}, self.database.revision
            query = _OF_KIND.where(facts.c.owner > next(reversed(found), 0)).limit(_RECORDS_A_SLICE)
            texts = [text for (text,) in self.database.read(query, kind=kind.__name__)]
            with self._decoding():
                found |= {record.id: record for record in decode_all(kind, texts, self.sheets)}
            if len(texts) < _RECORDS_A_SLICE:
                self._records[kind] = found
            yield

    def last_id(self, kind: type) -> int:
        """Deleted ones count."""
        return self.database.read(select(func.max(facts.c.owner)).where(facts.c.kind == kind.__name__))[0][0] or 0

    def summaries(self) -> tuple[Summary, ...]:
        if self._summaries is None:
            query = select(facts).where(
                facts.c.kind == ENCOUNTER, facts.c.part.in_(_SUMMARY), facts.c.value.is_not(None)
            )
            found: dict[int, Facts] = {}
            for kind, owner, part, value in self.database.read(query):
                found.setdefault(owner, {})[kind, owner, part] = value
            with self._decoding():
                heads = [patched(Encounter(id=owner), found[owner], self.sheets) for owner in sorted(found)]
            self._summaries = tuple(Summary(e.id, e.name, e.status, e.round, len(e.order)) for e in heads)
        return self._summaries

    def read_encounter(self, owner: int, step: int | None = None) -> Encounter | None:
        found = history.encounter_facts_at(self.database, owner, step)
        if not found:
            return None
        with self._decoding():
            encounter = patched(Encounter(id=owner), found, self.sheets)
        if set(encounter.order) != encounter.combatants.keys():
            raise Damaged(self.path)
        return encounter

    def log(self, encounter: int, sought: Sought) -> list[LogRow]:
        with self._decoding():
            return log.read(self.database, encounter, self.position.last_entry, sought)

    def others_played_since(self, step: int) -> bool:
        ids = range(history.position(self.database, step).last_entry + 1, self.position.last_entry + 1)
        return history.others_played(self.database, self.encounter.id, ids)

    # Writing

    @contextmanager
    def writing(self) -> Iterator[bool]:
        """Around one `add` or `go_to`. Gives whether another program's steps had to be taken in first."""
        self._pending = None
        try:
            with self.database.writing():
                behind = self.position.step > 0 and self.database.latest() != self.database.revision
                if behind:
                    self._load()
                yield behind
        except BaseException:
            self._pending = None
            raise
        finally:
            self.sheets.settle(saved=self._pending is not None)
        if self._pending:
            with self._decoding():
                self._take_on(*self._pending)

    def add(self, step: Step, encounter: Encounter) -> list[tuple[int, LogRow]]:
        """Write a step that leaves `encounter` open. One that changes nothing is no step, unless it `counts`."""
        changed = record_facts(step.records, self.sheets)
        for owner, (before, after) in step.encounters.items():
            changed |= encounter_facts(owner, before, after, self.sheets)
        if not (changed or step.entries or step.counts):
            return []
        now = history.add_step(self.database, self.position, step.label, changed, len(step.entries))
        numbered = enumerate(step.entries, self.position.last_entry + 1)
        rows = [(owner, LogRow(number, now.step, entry)) for number, (owner, entry) in numbered]
        log.append(self.database, rows)
        self.sheets.write()
        self.database.stand_at(now.step)
        self._pending = _Pending(now, changed, encounter)
        return rows

    def go_to(self, step: int) -> None:
        restored = history.travel(self.database, self.position.step, step)
        self._pending = _Pending(history.position(self.database, step), restored, None)
        self.database.stand_at(step)

    def _take_on(self, position: Position, changed: Facts, encounter: Encounter | None) -> None:
        self.position = position
        if any(kind == ENCOUNTER and part in _SUMMARY for kind, _, part in changed):
            self._summaries = None
            self.listings += 1
        self.listings += any(not part for _, _, part in changed)
        for kind, known in self._records.items():
            if texts := {owner: text for (name, owner, _), text in changed.items() if name == kind.__name__}:
                self._records[kind] = updated(known, kind, texts, self.sheets)
        if encounter is None and self.settings.current == self.encounter.id:
            encounter = patched(self.encounter, changed, self.sheets)
        self.encounter = encounter or self.read_encounter(self.settings.current) or self.encounter
