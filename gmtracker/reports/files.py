"""Writing a file whole or not at all, and never over a campaign."""

import os
from contextlib import suppress
from pathlib import Path

from gmtracker.rules.value import Refusal

_SQLITE_HEADER = b"SQLite format 3\0"


def write_whole(path: Path | str, data: bytes) -> None:
    """A link is followed, so that the file behind it is the one that is checked and replaced."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists():
            _check_replaceable(path, target)
        _replace(target, data)
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.") from error


def _check_replaceable(path: Path | str, target: Path) -> None:
    if not target.is_file():
        raise Refusal(f"Cannot write {path}: it is {'a folder' if target.is_dir() else 'not an ordinary file'}.")
    # Going by content catches every campaign and backup, under any name or link. Opening it
    # for update also makes a read-only file refuse, which renaming over it would not.
    with target.open("r+b") as existing:
        if existing.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
            raise Refusal(f"Cannot write {path}: it is a campaign or another database. Choose another name.")


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".gmtracker-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                with suppress(OSError):  # a memory stick may have no modes to keep
                    draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
