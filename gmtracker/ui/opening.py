"""Which campaign the window starts in."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
lazy from tempfile import mkdtemp

from gmtracker.campaign import places
from gmtracker.controller import Controller
from gmtracker.rules.value import Refusal


def open_at_start(named: Path | None) -> tuple[Controller, tuple[Path, str] | None]:
    """The campaign, or another to stand in for it along with what is wrong, so that a backup is one click away."""
    path = named or places.startup()
    try:
        controller = Controller.open(path, sample=named is None)
    except Refusal as refusal:
        # A command that names its file fails as commands do. The bundle is started by a double click, unheard.
        if named and not getattr(sys, "frozen", False):
            raise
        for spare in _spares():
            with suppress(Refusal):
                return Controller.open(spare, sample=True), (path, f"{refusal} Meanwhile you are in {spare}.")
        raise
    places.remember(path)
    return controller, None


def _spares() -> Iterator[Path]:
    name = f"Spare campaign{places.SUFFIX}"
    with suppress(OSError):
        places.home().mkdir(parents=True, exist_ok=True)
        yield places.home() / name
    with suppress(OSError):
        yield Path(mkdtemp(prefix="gmtracker-")) / name
