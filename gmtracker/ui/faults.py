"""An unexpected exception is shown and written down. The fight goes on, since a step is saved whole or not at all."""

import faulthandler
import os
import sys
import threading
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from time import monotonic
from types import TracebackType
lazy import traceback

from PySide6.QtCore import QTimer

from gmtracker.campaign import places
from gmtracker.ui.desk import Desk, Offer
lazy from gmtracker.ui.paths import show_file

MAX_LOG = 1_000_000
QUIET_SECONDS = 2


def log_path() -> Path:
    return places.home() / "errors.log"


class Faults:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._quiet_until: dict[str, float] = {}

    def install(self) -> None:
        sys.excepthook = self.report
        with suppress(OSError):  # a crash inside Qt can only be written down
            log_path().parent.mkdir(parents=True, exist_ok=True)
            faulthandler.enable(os.open(log_path(), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600))
        threading.excepthook = lambda caught: self.report(caught.exc_type, caught.exc_value, caught.exc_traceback)

    def report(self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting comes back with every repaint, and showing it repaints.
        if self._quiet_until.get(details, 0) > monotonic():
            return
        self._quiet_until[details] = monotonic() + QUIET_SECONDS
        message = (
            f"GM Tracker met a fault of its own ({kind.__name__}: {error}). The fight is saved, and you can go on."
        )
        try:
            _write(details)
        except OSError as failure:
            self._tell(f"{message} It could not be logged: {failure.strerror}.\n{details}")
        else:
            self._tell(message, Offer("Open the error log", partial(show_file, log_path())))

    def _tell(self, message: str, *offers: Offer) -> None:
        """Later and on the window's thread, since a fault may come in the middle of a repaint or a step."""
        QTimer.singleShot(0, self.desk, partial(self.desk.say, message, "danger", *offers))


def _write(details: str) -> None:
    path = log_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
        if log.tell() > MAX_LOG:
            log.truncate(0)
        log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} Python {sys.version.split()[0]} on {sys.platform}\n{details}\n")
