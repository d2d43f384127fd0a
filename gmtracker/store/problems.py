"""What can go wrong with a campaign file, in words that say what to do next."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmtracker.rules.value import Refusal


class FileProblem(Refusal):
    """The file is at fault, not the request: the same step would go through in another file."""


class Damaged(FileProblem):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} is damaged, and has been left as it is. Restore one of its backups.")


class Gone(FileProblem):
    def __init__(self, path: Path, how: str) -> None:
        super().__init__(f"{path.name} was {how} while it was open. Carry on in another file to keep the fight.")


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space, or carry on in another file",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only. Carry on in another file",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only. Carry on in another file",
    sqlite3.SQLITE_IOERR: "the disk failed, is full or was taken out. Carry on in another file",
    sqlite3.SQLITE_BUSY: "another program is holding it. Try again, or carry on in another file",
}


def problem_with(path: Path, error: sqlite3.Error | OSError) -> FileProblem:
    if isinstance(error, FileNotFoundError) and not path.parent.is_dir():
        return FileProblem(f"{path.name}: There is no folder {path.parent}.")
    if isinstance(error, OSError):
        return FileProblem(f"{path.name}: {error.strerror or error}.")
    # The low byte of an extended result code is its primary code. Python's own errors have none.
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR) or "UTF-8" in str(error):
        return Damaged(path)
    return FileProblem(f"Nothing was saved to {path.name}: {_CAUSES.get(code, error)}.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise problem_with(path, error) from error
