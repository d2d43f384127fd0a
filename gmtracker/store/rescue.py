"""Moving a campaign to another file when its own can no longer be written, or no longer holds it."""

from contextlib import closing, suppress
from pathlib import Path

from gmtracker.store import files
from gmtracker.store.backups import backups_of
from gmtracker.store.database import Database
from gmtracker.store.problems import FileProblem


def is_readable(database: Database) -> bool:
    """An open file can still be read after it has been deleted, or another has been renamed to its name."""
    with suppress(FileProblem), database.reading():
        database.latest()
        return files.is_sound(database.driver)
    return False


def rebuild(database: Database, into: Path) -> bool:
    """Whether a backup and the commits made since give the very campaign that was open. If not, `into` is empty."""
    for backup in backups_of(database.path):
        with suppress(FileProblem):
            files.copy_file(backup.path, into)
            with closing(Database(into)) as copy:
                copy.replay(database.recent)
                if copy.revision == database.revision:
                    return True
    into.write_bytes(b"")
    return False
