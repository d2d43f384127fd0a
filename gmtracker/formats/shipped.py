"""The creatures and sample fights that come with the tracker."""

from importlib.resources import files
from pathlib import Path

from gmtracker.formats.read import read_text
from gmtracker.formats.reading import Reading

_RESOURCES = Path(str(files("gmtracker.resources")))
SAMPLES = _RESOURCES / "samples"


def read_shipped(path: Path) -> list[Reading]:
    """Our own files are UTF-8, which spares the first start the library that `read_file` decodes with."""
    return read_text(path.read_text(encoding="utf-8"), path.name)


def bestiary() -> list[Reading]:
    return [reading for path in sorted((_RESOURCES / "bestiary").glob("*.json")) for reading in read_shipped(path)]
