"""Steps, each with the earlier and later value of every fact that it changed. Undo and redo write one or the other."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import bindparam, select, text, true

from gmtracker.store.database import REVISE, Database, compiled
from gmtracker.store.facts import ENCOUNTER_KINDS, Facts
from gmtracker.store.log import APPEND
from gmtracker.store.problems import Damaged
from gmtracker.store.tables import AS_RECORDED, VALUE_AT, changes, facts, log, steps

_KEY = ("kind", "owner", "part")
_PRESENT = select(facts.c.value).where(*(facts.c[name] == bindparam(f"its_{name}") for name in _KEY))
_RECORD = (
    changes.insert()
    .values(step=bindparam("step"), later=bindparam("later"))
    .values(earlier=_PRESENT.scalar_subquery(), **{name: bindparam(f"its_{name}") for name in _KEY})
    .inline()
)
_FORGET = [key.table.delete().where(key > bindparam("last")) for key in (steps.c.id, changes.c.step, log.c.id)]
_BEGIN = steps.insert()
_AROUND = (
    select(steps.c.id, steps.c.last_entry, steps.c.label)
    .where(steps.c.id.between(bindparam("step"), bindparam("following")))
    .order_by(steps.c.id)
)
_CHANGED = select(*(changes.c[name] for name in _KEY)).where(
    changes.c.step > bindparam("low"), changes.c.step <= bindparam("high")
)
# The values that those steps give, going forward or back. Of several for one fact, the last stands.
_LATER = _CHANGED.add_columns(changes.c.later).order_by(changes.c.step)
_EARLIER = _CHANGED.add_columns(changes.c.earlier).order_by(changes.c.step.desc())
_STATE = {
    values: facts.insert().prefix_with("OR REPLACE").from_select([*_KEY, "value"], values)
    for values in (_LATER, _EARLIER)
}
# An encounter's facts, each with its value and whether that is sound.
_OF_ENCOUNTER = select(facts.c.kind, facts.c.part).where(
    facts.c.kind.in_(ENCOUNTER_KINDS), facts.c.owner == bindparam("owner")
)
_NOW = _OF_ENCOUNTER.add_columns(facts.c.value, text(AS_RECORDED))
_THEN = _OF_ENCOUNTER.add_columns(text(VALUE_AT.format(step=":step")), true())


class Position(NamedTuple):
    """Where the campaign stands in its history. A step with no label cannot be undone."""

    step: int = 0
    last_entry: int = 0
    undo_label: str = ""
    redo_label: str = ""


def compile_ahead() -> Iterator[None]:
    """What the first step, undo and redo would otherwise wait for."""
    for statement in (_BEGIN, _RECORD, *_STATE.values(), APPEND, REVISE, _LATER, _EARLIER, *_FORGET):
        compiled(statement)
        yield


def position(database: Database, step: int) -> Position:
    rows = database.look_up(_AROUND, step=step, following=step + 1)
    if not rows or rows[0][0] != step:
        raise Damaged(database.path)
    redo_label = next((label for _, _, label in rows[1:]), "")
    return Position._make((*rows[0], redo_label))


def add_step(database: Database, at: Position, label: str, changed: Facts, entries: int) -> Position:
    if at.redo_label:
        for forget, last in zip(_FORGET, (at.step, at.step, at.last_entry), strict=True):
            database.write(forget, [{"last": last}])
    now = Position(at.step + 1, at.last_entry + entries, label)
    database.write(_BEGIN, [{"id": now.step, "label": label, "last_entry": now.last_entry}])
    rows = [
        {"step": now.step, "its_kind": kind, "its_owner": owner, "its_part": part, "later": value}
        for (kind, owner, part), value in changed.items()
    ]
    database.write(_RECORD, rows)
    database.write(_STATE[_LATER], [{"low": at.step, "high": now.step}])
    return now


def travel(database: Database, start: int, end: int) -> Facts:
    """Give every fact the value that it had after the step `end`, and return those that this changes."""
    values, between = _EARLIER if end < start else _LATER, {"low": min(start, end), "high": max(start, end)}
    database.write(_STATE[values], [between])
    return {(kind, owner, part): value for kind, owner, part, value in database.look_up(values, **between)}


def encounter_facts_at(database: Database, owner: int, step: int | None = None) -> Facts:
    """All of an encounter's facts: now, or as the last change up to that step left them."""
    rows = database.read(_NOW if step is None else _THEN, owner=owner, step=step)
    if not all(sound for _, _, _, sound in rows):
        raise Damaged(database.path)
    return {(kind, owner, part): value for kind, part, value, _ in rows if value}


def others_played(database: Database, encounter: int, ids: range) -> bool:
    """Whether any of these log entries belongs to another encounter."""
    query = select(log.c.id).where(log.c.id >= ids.start, log.c.id < ids.stop, log.c.encounter != encounter)
    return bool(database.read(query.limit(1)))
