"""One connection to a campaign file: its transactions, and whether the file is still the one that was opened."""

import os
import sqlite3
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec import msgpack
from sqlalchemy import Delete, Executable, Insert, Select, StaticPool, bindparam, create_engine, func, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from gmtracker.store import files
from gmtracker.store.problems import Damaged, Gone, explained, problem_with
from gmtracker.store.tables import APPLICATION_ID, FORMAT, metadata, revisions

type Rows = list[tuple[Any, ...]]

_CHECKED_ON_OPENING = 2_000_000  # bytes; a larger file is checked whole with each backup instead
_COMMITS_KEPT = 2_000
_MOST_COMPRESSED = 16_000  # bytes; a larger commit is rare, and would hold the window

_LATEST = select(revisions).where(
    revisions.c.number == select(func.max(revisions.c.number)).scalar_subquery().correlate(None)
)
_STAMP = select(revisions.c.stamp).where(revisions.c.number == bindparam("number"))
REVISE = revisions.insert()
_DIALECT = sqlite.dialect()


class Revision(NamedTuple):
    number: int = 0
    stamp: int = 0
    step: int = 0  # the last one that stands; later ones can be redone


class Commit(NamedTuple):
    follows: Revision
    revision: Revision
    statements: tuple[str, ...]
    rows: bytes  # of each statement, packed: as objects they take several times the memory

    @classmethod
    def of(cls, follows: Revision, sent: list[tuple[str, Rows]]) -> Self:
        statements, rows = zip(*sent, strict=True)
        packed = msgpack.encode(rows)
        level = zlib.Z_BEST_SPEED if len(packed) <= _MOST_COMPRESSED else zlib.Z_NO_COMPRESSION
        return cls(follows, Revision(*rows[-1][0]), statements, zlib.compress(packed, level))

    def sent(self) -> Iterator[tuple[str, Rows]]:
        return zip(self.statements, msgpack.decode(zlib.decompress(self.rows)), strict=True)


@cache
def compiled(statement: Delete | Insert | Select[Any]) -> tuple[str, Sequence[str]]:
    """Its SQL and the order of its values. Plain rows are quicker to send than dicts, and smaller to keep."""
    sql = statement.compile(dialect=_DIALECT)
    return str(sql), sql.positiontup or ()


class Database:
    def __init__(self, path: Path, *, blank: bool = False) -> None:
        """With `blank`, the file is empty and gets its tables."""
        self.path = path
        self.revision = Revision()
        # What has been written lately, to bring a backup up to date if the file itself is overwritten.
        self.recent: deque[Commit] = deque(maxlen=_COMMITS_KEPT)
        self._statements: list[tuple[str, Rows]] = []
        if not blank:
            files.check_header(path)
        with explained(path):
            self._opened = path.stat()
            self.driver = files.connect(path)
        self._engine = create_engine("sqlite://", creator=lambda: self.driver, poolclass=StaticPool)
        try:
            self._connection = self._engine.connect()
            self._lay_out() if blank else self._inspect()
        except BaseException:
            self.driver.close()
            raise

    def _lay_out(self) -> None:
        with self.writing():
            self.driver.execute(f"PRAGMA application_id={APPLICATION_ID}")
            self.driver.execute(f"PRAGMA user_version={FORMAT}")
            metadata.create_all(self._connection, checkfirst=False)

    def _inspect(self) -> None:
        with self.reading():
            if self._opened.st_size <= _CHECKED_ON_OPENING and not files.is_sound(self.driver):
                raise Damaged(self.path)
            self.revision = self.latest()

    def close(self) -> None:
        self._connection.close()
        self._engine.dispose()

    def read(self, query: Executable, **values: Any) -> Sequence[Any]:
        try:
            return self._connection.execute(query, values).all()
        except DBAPIError as error:
            raise self._explain(error) from error

    def look_up(self, query: Select[Any], **values: Any) -> Rows:
        """Plain rows, for the few fixed queries that a step makes inside its transaction."""
        sql, names = compiled(query)
        return self.driver.execute(sql, [values[name] for name in names]).fetchall()

    def write(self, statement: Delete | Insert, rows: Sequence[dict[str, Any]]) -> None:
        if rows:
            sql, names = compiled(statement)
            self._send(sql, list(zip(*(map(itemgetter(name), rows) for name in names), strict=True)))

    def _send(self, sql: str, rows: Rows) -> None:
        # SQLAlchemy has compiled it; its execution context would cost a step more than SQLite's own work.
        self.driver.executemany(sql, rows)
        self._statements.append((sql, rows))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Several queries that must see the same revision."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds the write lock from the start, so that no other program can slip a step in between."""
        self._check_place()
        self._statements = []
        with self._transaction("BEGIN IMMEDIATE"):
            yield
        if self._statements:
            commit = Commit.of(self.revision, self._statements)
            self.recent.append(commit)
            self.revision = commit.revision

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        try:
            # SQLite trusts its cache while a counter in the file is the same, as it may be in a copy put in its place.
            self.driver.execute("PRAGMA shrink_memory")
            self.driver.execute(begin)
            yield
            self.driver.commit()
        except BaseException as error:
            # After a full disk SQLite may have rolled back by itself; if it cannot now, its journal does so later.
            with suppress(sqlite3.Error):
                self.driver.rollback()
            if isinstance(error, DBAPIError | sqlite3.Error):
                raise self._explain(error) from error
            raise

    def stand_at(self, step: int) -> None:
        """The last write of every transaction."""
        stamp = int.from_bytes(os.urandom(7))
        self.write(REVISE, [Revision(self.revision.number + 1, stamp, step)._asdict()])

    def latest(self) -> Revision:
        """The file's own revision, once it is known to be ours or to follow from ours."""
        if not (rows := self.look_up(_LATEST)):
            raise Damaged(self.path)
        found, ours = Revision(*rows[0]), self.revision
        if found != ours and ours.number and self.read(_STAMP, number=ours.number) != [(ours.stamp,)]:
            raise Gone(self.path, "replaced")
        return found

    def has_moved_on(self) -> bool:
        self._check_place()
        with self.reading():
            return self.latest() != self.revision

    def is_at(self, path: Path) -> bool:
        try:
            return os.path.samestat(self._opened, path.stat())
        except OSError:
            return False

    def _check_place(self) -> None:
        if not self.is_at(self.path):
            raise Gone(self.path, "replaced" if os.path.lexists(self.path) else "deleted or moved")

    def _explain(self, error: DBAPIError | sqlite3.Error) -> Exception:
        cause = error.orig if isinstance(error, DBAPIError) else error
        return problem_with(self.path, cause) if isinstance(cause, sqlite3.Error) else error

    def forget(self, backed_up: int) -> None:
        """Let go of the commits up to this revision number."""
        while self.recent and self.recent[0].revision.number <= backed_up:
            self.recent.popleft()

    def replay(self, commits: Sequence[Commit]) -> None:
        """Make again those of another connection's commits that follow on from this file's revision."""
        with self.writing():
            revision = self.revision
            for commit in commits:
                if commit.follows == revision:
                    for sql, rows in commit.sent():
                        self._send(sql, rows)
                    revision = commit.revision
