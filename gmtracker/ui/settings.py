"""What the window remembers between starts. None of it belongs to a campaign, and losing it loses no fight."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import asdict, replace

from gmtracker.campaign import places
from gmtracker.rules.value import Refusal
lazy from gmtracker.reports.files import write_whole

Scheme = Literal["system", "light", "dark"]
Bindings = dict[str, tuple[str, ...]]


class Settings(msgspec.Struct, omit_defaults=True, dict=True):
    scheme: Scheme = "system"
    zoom: int = 100
    columns: tuple[str, ...] | None = None
    keys: Bindings = {}  # only those that the GM has changed
    history: list[str] = []
    layout: dict[str, bytes] = {}  # as Qt saves the window and its splitters
    tab: str = "sheet"
    export_folder: str = ""
    export_suffix: str = ".html"

    _last = b"{}"  # no field: this copy as it was loaded or last saved

    @staticmethod
    def load() -> Settings:
        settings = _stored() or Settings()
        settings._last = msgspec.json.encode(settings)
        return settings

    def save(self) -> None:
        """Only what has changed in this copy, since another window may have saved meanwhile."""
        was = msgspec.json.decode(self._last, type=Settings)
        stored = _stored() or was
        changes = {name: now for name, now in asdict(self).items() if now != getattr(was, name)}
        changes["keys"] = _merged_keys(was.keys, self.keys, stored.keys)
        if "history" in changes:
            known = {*was.history, *self.history}
            changes["history"] = self.history + [line for line in stored.history if line not in known]
        with suppress(OSError, Refusal):
            _path().parent.mkdir(parents=True, exist_ok=True)
            write_whole(_path(), msgspec.json.encode(replace(stored, **changes)))
            self._last = msgspec.json.encode(self)


def _merged_keys(was: Bindings, now: Bindings, stored: Bindings) -> Bindings:
    """A key that two commands held would run neither, so the one that has just been given it takes it."""
    given = {name: keys for name, keys in now.items() if keys != was.get(name)}
    taken, reset = {key for keys in given.values() for key in keys}, was.keys() - now.keys()
    kept = {name: tuple(key for key in keys if key not in taken) for name, keys in stored.items() if name not in reset}
    return kept | given


def _stored() -> Settings | None:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Settings)
    except OSError, ValueError, RecursionError:
        return None


def _path() -> Path:
    return places.home() / "settings.json"
