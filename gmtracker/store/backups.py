"""Automatic copies of a campaign, kept away from it and thinned by age."""

import re
from datetime import datetime, timedelta
from hashlib import blake2b
from itertools import count
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from gmtracker.store.database import Database
from gmtracker.store.files import SUFFIX, check_header, copy_file
from gmtracker.store.home import home
from gmtracker.store.problems import FileProblem, explained

INTERVAL = timedelta(minutes=10)
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
# The newest backup of each of the last so many periods is kept.
_KEPT = ((_STAMP, 6), ("%Y-%m-%d %H", 6), ("%Y-%m-%d", 7), ("%G-%V", 4), ("%Y-%m", 6))


class Backup(NamedTuple):
    path: Path
    taken: datetime
    size: int


def folder_of(campaign: Path) -> Path:
    """Goes by the campaign's path alone, so that it is found when the campaign cannot be read."""
    place = blake2b(bytes(campaign.resolve()), digest_size=4).hexdigest()
    return home() / "backups" / f"{campaign.stem[:40]}-{place}"


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder_of(campaign).glob(f"*{SUFFIX}"):
        try:
            found.append(Backup(path, datetime.strptime(path.stem, _STAMP), path.stat().st_size))
        except ValueError, OSError:
            continue  # not one of ours, or thinned just now
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def is_due(campaign: Path, now: datetime, interval: timedelta) -> bool:
    """Whether it has changed since a last backup that is old enough."""
    backups = backups_of(campaign)
    if not backups:
        return True
    newest = backups[0].taken
    with explained(campaign):
        return abs(now - newest) >= interval and datetime.fromtimestamp(campaign.stat().st_mtime) > newest


def take(campaign: Path, now: datetime) -> None:
    """Uses a connection of its own, so any thread will do. A damaged campaign never pushes out a sound backup."""
    folder = folder_of(campaign)
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        copy_file(campaign, folder / f"{now.strftime(_STAMP)}{SUFFIX}")
        for backup in surplus(backups_of(campaign)):
            backup.path.unlink(missing_ok=True)
        for unfinished in folder.glob(".*.part*"):  # left by a tracker that was killed
            if now - datetime.fromtimestamp(unfinished.stat().st_mtime) > timedelta(days=1):
                unfinished.unlink()


def surplus(backups: list[Backup]) -> list[Backup]:
    kept: set[Backup] = set()
    for period, number in _KEPT:
        newest: dict[str, Backup] = {}
        for backup in backups:
            newest.setdefault(backup.taken.strftime(period), backup)
        kept.update(list(newest.values())[:number])
    return [backup for backup in backups if backup not in kept]


def restore(backup: Backup, campaign: Path) -> Path:
    """As a new campaign beside the old one, which is left as it is."""
    check_header(backup.path)
    stem = f"{campaign.stem} (restored {backup.taken:%Y-%m-%d %H.%M})"
    names = (campaign.with_name(f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}") for n in count(1))
    path = next(name for name in names if not name.exists())
    copy_file(backup.path, path)
    return path


def original_of(campaign: Path) -> Path | None:
    """The campaign that this one was restored from, going by the name that `restore` gave it."""
    found = re.fullmatch(r"(.+) \(restored [-\d]+ [.\d]+\)( \d+)?", campaign.stem)
    return campaign.with_name(f"{found[1]}{SUFFIX}") if found else None


class Keeper:
    """Takes one campaign's backups, on a thread so that neither the start nor a step waits for them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread: Thread | None = None
        self._problem: FileProblem | None = None

    def start(self, interval: timedelta | None = None) -> None:
        """By default the first is taken at once: it is what this sitting's steps can be added to in a rescue."""
        if self._thread and self._thread.is_alive():
            return
        if interval is None:
            interval = INTERVAL if self._thread else timedelta()
        self._thread = Thread(target=self._run, args=(interval,))
        self._thread.start()

    def _run(self, interval: timedelta) -> None:
        try:
            campaign, revision = self._database.path, self._database.revision
            if is_due(campaign, datetime.now(), interval):
                take(campaign, datetime.now())
                self._database.forget(revision.number)
            self._problem = None
        except FileProblem as problem:
            self._problem = problem

    @property
    def problem(self) -> str:
        """Why the last one failed, or ""."""
        return str(self._problem or "")

    def wait(self) -> None:
        if self._thread:
            self._thread.join()
