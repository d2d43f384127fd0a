"""What the window remembers between starts. None of it belongs to a campaign, and losing it loses no fight."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from gmtracker.campaign import places
from gmtracker.rules.value import Refusal
lazy from gmtracker.reports.files import write_whole

Scheme = Literal["system", "light", "dark"]


class Settings(msgspec.Struct, omit_defaults=True):
    scheme: Scheme = "system"
    zoom: int = 100
    columns: tuple[str, ...] | None = None
    keys: dict[str, tuple[str, ...]] = {}  # only those that the GM has changed
    history: list[str] = []
    layout: dict[str, bytes] = {}  # as Qt saves the window and its splitters
    tab: str = "sheet"
    export_folder: str = ""
    export_suffix: str = ".html"

    @staticmethod
    def load() -> Settings:
        try:
            return msgspec.json.decode(_path().read_bytes(), type=Settings)
        except OSError, ValueError, RecursionError:
            return Settings()

    def save(self) -> None:
        with suppress(OSError, Refusal):
            _path().parent.mkdir(parents=True, exist_ok=True)
            write_whole(_path(), msgspec.json.encode(self))


def _path() -> Path:
    return places.home() / "settings.json"
