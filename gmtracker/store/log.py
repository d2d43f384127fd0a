"""The log's rows. Those of undone steps lie past the last standing entry, until a new step removes them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, func, or_, select

from gmtracker.encounter.log import Entry
from gmtracker.store.database import Database
from gmtracker.store.encoding import decoder, encode_all
from gmtracker.store.tables import log

APPEND = log.insert()
_PAGE = (
    select(log.c.id, log.c.step, log.c.entry)
    .where(log.c.encounter == bindparam("encounter"), log.c.id > bindparam("after"), log.c.id <= bindparam("last"))
    .order_by(log.c.id.desc())
    .limit(bindparam("limit"))  # to SQLite, a negative limit is none
)
_MAX_WORDS = 20


class LogRow(NamedTuple):
    id: int
    step: int
    entry: Entry


class Sought(NamedTuple):
    limit: int | None = None
    before: int | None = None  # ids
    after: int | None = None
    kinds: Collection[str] = ()
    who: int = 0
    search: str = ""


def append(database: Database, rows: Sequence[tuple[int, LogRow]]) -> None:
    """Each row comes with the id of its encounter."""
    texts = encode_all([row.entry for _, row in rows], Entry)
    values = [
        {
            "id": number,
            "encounter": encounter,
            "step": step,
            "kind": entry.kind,
            "who": entry.who,
            "whom": entry.whom,
            "entry": text,
            # SQLite folds the case of ASCII only.
            "words": f"{entry.text}\n{entry.working}".casefold(),
        }
        for (encounter, (number, step, entry)), text in zip(rows, texts, strict=True)
    ]
    database.write(APPEND, values)


def read(database: Database, encounter: int, last_entry: int, sought: Sought) -> list[LogRow]:
    """The newest `limit` matches, oldest first."""
    limit, before, after, kinds, who, search = sought
    last = last_entry if before is None else min(before - 1, last_entry)
    query = _PAGE
    if kinds:
        query = query.where(log.c.kind.in_(list(kinds)))
    if who:
        query = query.where(or_(log.c.who == who, log.c.whom == who))
    for word in search.encode(errors="replace").decode().casefold().split()[:_MAX_WORDS]:
        query = query.where(func.instr(log.c.words, word) > 0)
    decode = decoder(Entry)
    rows = database.read(query, encounter=encounter, after=after or 0, last=last, limit=-1 if limit is None else limit)
    return [LogRow(number, step, decode(text)) for number, step, text in reversed(rows)]
