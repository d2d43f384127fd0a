"""Where campaigns are: the one made at the first start, and those opened lately."""

import os
from contextlib import suppress
from pathlib import Path

from gmtracker.store.files import SUFFIX
from gmtracker.store.home import home

__all__ = ["SUFFIX", "default_campaign", "home", "recent", "remember", "startup"]

_REMEMBERED = 10


def default_campaign() -> Path:
    return home() / f"My campaign{SUFFIX}"


def _listed() -> list[Path]:
    try:
        return [Path(line) for line in (home() / "recent.txt").read_text(encoding="utf-8").splitlines()]
    except OSError, UnicodeError:
        return []


def recent() -> list[Path]:
    """Newest first. One on a memory stick that is not plugged in is left out, but not forgotten."""
    return [path for path in _listed() if os.path.isfile(path)]  # noqa: PTH113 (Path.is_file raises on a closed folder)


def remember(path: Path) -> None:
    """A list that cannot be written is not worth a message."""
    listed = _listed()
    paths = list(dict.fromkeys([path.absolute(), *listed]))[:_REMEMBERED]
    if paths != listed:
        with suppress(OSError, UnicodeError):
            home().mkdir(parents=True, exist_ok=True)
            (home() / "recent.txt").write_text("".join(f"{path}\n" for path in paths), encoding="utf-8")


def startup() -> Path:
    """The campaign to open when none is named."""
    if paths := recent():
        return paths[0]
    with suppress(OSError):  # opening the campaign then says why
        home().mkdir(parents=True, exist_ok=True)
    return default_campaign()
