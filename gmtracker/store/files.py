"""Campaign files as wholes: recognising, opening and copying them."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from gmtracker.store.problems import Damaged, FileProblem, explained
from gmtracker.store.tables import APPLICATION_ID, AS_RECORDED, FORMAT, JSON_COLUMNS

SUFFIX = ".gmt"
PATIENCE = 5  # seconds to wait for another program's transaction
_PAGES_AT_ONCE = 256  # a copy lets go of the file between these, so that play goes on


def check_header(path: Path) -> None:
    """Refuse what is not ours before SQLite sees it, since merely opening a database can write to it."""
    with explained(path):
        if path.exists() and not path.is_file():
            raise FileProblem(f"{path.name or path} is not a GM Tracker campaign.")
        with path.open("rb") as file:
            header = file.read(100)
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise FileProblem(f"{path.name} is {'not' if header else 'empty, not'} a GM Tracker campaign.")
    if int.from_bytes(header[60:64]) > FORMAT:
        raise FileProblem(f"{path.name} was saved by a newer GM Tracker. Update the tracker to open it.")


def connect(path: Path) -> sqlite3.Connection:
    """Never creates the file. Transactions are begun by hand, since the driver would begin them too late."""
    # `Path.as_uri` would import an HTTP client and OpenSSL, and give a Windows share as a host, which SQLite refuses.
    uri = f"file:{quote(bytes(path.absolute()), safe='')}?mode=rw"
    connection = sqlite3.connect(uri, timeout=PATIENCE, isolation_level=None, uri=True)
    try:
        # With the default rollback journal, only EXTRA makes a commit outlast a power cut right after it.
        connection.execute("PRAGMA synchronous=EXTRA")
        connection.execute("PRAGMA temp_store=MEMORY")  # or a large step would need room in another folder as well
    except UnicodeError as error:  # SQLite's message quotes a garbled table definition
        connection.close()
        raise Damaged(path) from error
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def is_sound(connection: sqlite3.Connection) -> bool:
    """Reads the whole file. SQLite checks its own structure, but not the text that it holds."""
    try:
        if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            return False
        garbled = [f"SELECT 1 FROM {c.table.name} WHERE NOT json_valid(ifnull({c.name}, 0))" for c in JSON_COLUMNS]
        garbled.append(f"SELECT 1 FROM facts WHERE NOT {AS_RECORDED}")
        return not any(connection.execute(f"{query} LIMIT 1").fetchall() for query in garbled)
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
            raise
        return False


@contextmanager
def building(path: Path, *, replace: bool = True) -> Iterator[Path]:
    """An empty file beside `path`, which takes its place only once it is complete."""
    with explained(path):
        target = path.resolve()
        draft = target.with_name(f".{os.urandom(6).hex()}.part")
        draft.touch()
        try:
            yield draft
            if replace or not target.exists():
                # SQLite would play a journal that an earlier file of this name left behind into the new one.
                target.with_name(f"{target.name}-journal").unlink(missing_ok=True)
                draft.replace(target)
        except FileProblem as problem:
            raise FileProblem(str(problem).replace(draft.name, path.name)) from problem
        finally:
            draft.unlink(missing_ok=True)


def copy(source: sqlite3.Connection, name: Path, into: Path) -> None:
    """Fill the file `into` with a consistent, checked copy of the campaign called `name`."""
    with closing(connect(into)) as target:
        source.backup(target, pages=_PAGES_AT_ONCE, sleep=0.01)
        if not is_sound(target):
            raise Damaged(name)


def copy_file(source: Path, path: Path) -> None:
    with building(path) as draft, closing(connect(source)) as connection:
        copy(connection, source, draft)
