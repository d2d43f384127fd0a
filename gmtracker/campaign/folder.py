"""Reading many files for the library. No campaign is touched, so it can run on any thread."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gmtracker.formats.read import SUFFIXES, read_file
from gmtracker.formats.reading import NotACreature, Reading
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.store.records import Creature, Slot
from gmtracker.store.sheets import Packed, pack

MAX_FILES = 20_000


class Haul(NamedTuple):
    """Creatures that are ready to be stored. They get their ids from the library that takes them."""

    creatures: list[tuple[Creature, Packed]]
    groups: dict[str, list[Slot]]
    assumptions: dict[str, list[str]]  # by digest
    skipped: list[str]  # files that hold no creature
    failed: list[str]  # each names a file and the cause


def creature_of(sheet: Sheet, digest: str, folder: str = "", tags: tuple[str, ...] = (), source: str = "") -> Creature:
    return Creature(0, sheet.name, digest, sheet.sm, sheet.hp, sheet.traits, folder, tags, source, digest)


def legible(path: Path | str) -> str:
    """A file's name need not be valid text, but all that is stored must be."""
    return str(path).encode(errors="replace").decode()


def haul_of(readings: Iterable[Reading], folder: str = "") -> Haul:
    haul = Haul([], {}, {}, [], [])
    _gather(haul, list(readings), folder, "")
    return haul


def _gather(haul: Haul, readings: Sequence[Reading], folder: str, source: str) -> None:
    # Packed first, so that a file is taken whole or not at all.
    for reading, packed in [(reading, pack(reading.sheet)) for reading in readings]:
        sheet, place = reading.sheet, "/".join(filter(None, (folder, reading.group)))
        haul.creatures.append((creature_of(sheet, packed.digest, place, reading.tags, source), packed))
        haul.assumptions[packed.digest] = [f"{sheet.name}: {sentence}" for sentence in reading.assumptions]
        if reading.group:
            slot = Slot(sheet.name, packed.digest, reading.copies, reading.side or "foe")
            haul.groups.setdefault(reading.group, []).append(slot)


def scan(
    paths: Iterable[Path | str],
    progress: Callable[[int, int], object] = lambda done, total: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Haul | None:
    """Files, and all that is under folders. Gives None if it is cancelled."""
    haul = Haul([], {}, {}, [], [])
    found = []
    for file in _files(paths, haul, cancelled):
        found.append(file)
        if len(found) > MAX_FILES:
            raise Refusal(f"There are more than {MAX_FILES:,} files to read there. Choose a smaller folder.")
    for done, (path, folder) in enumerate(found):
        if cancelled():
            break
        progress(done, len(found))
        try:
            _gather(haul, read_file(path), legible(folder), legible(path))
        except NotACreature:
            haul.skipped.append(path.name)
        except Refusal as refusal:
            message = str(refusal) if path.name in str(refusal) else f"{path.name}: {refusal}"
            haul.failed.append(f"{folder}/{message}" if folder else message)
    if cancelled():
        return None
    progress(len(found), len(found))
    return haul


def _files(paths: Iterable[Path | str], haul: Haul, cancelled: Callable[[], bool]) -> Iterator[tuple[Path, str]]:
    """Each with its folder in the library. Links to folders are not followed, since they can go round in a circle."""
    for top in (Path(os.path.abspath(path)) for path in paths):  # noqa: PTH100 (drops "..", but keeps links' names)
        if not top.is_dir():
            yield top, ""
            continue
        for folder, folders, names in os.walk(
            top, onerror=lambda e: haul.failed.append(f"{e.filename}: {e.strerror}.")
        ):
            if cancelled():
                return
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
                if path.suffix.lower() in SUFFIXES:
                    yield path, path.parent.relative_to(top.parent).as_posix()
                else:
                    haul.skipped.append(path.name)
