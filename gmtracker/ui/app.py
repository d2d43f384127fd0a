"""Starts the window. Qt is imported here and no sooner, so that a system which cannot run it is told why."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gmtracker.campaign import places
from gmtracker.controller import Controller
from gmtracker.rules.value import Refusal
from gmtracker.ui.display import missing_library, why_no_window

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def run(path: Path | None) -> int:
    gc.disable()  # nearly all that starting makes is kept, so searching it for garbage is wasted
    try:
        application = _application()
        controller, trouble = open_at_start(path)
    except Refusal as refusal:
        _complain(str(refusal))
        return 1

    from gmtracker.ui.desk import Desk
    from gmtracker.ui.faults import Faults
    from gmtracker.ui.settings import Settings
    from gmtracker.ui.window import MainWindow

    desk = Desk(controller)
    Faults(desk).install()
    window = MainWindow(desk, Settings.load())
    window.show()
    if trouble:
        window.files.could_not_open(*trouble)
    signal.signal(signal.SIGINT, lambda *_: application.quit())
    gc.freeze()
    gc.enable()
    try:
        return application.exec()
    finally:
        desk.controller.close()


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
    from tempfile import mkdtemp

    name = f"Spare campaign{places.SUFFIX}"
    with suppress(OSError):
        places.home().mkdir(parents=True, exist_ok=True)
        yield places.home() / name
    with suppress(OSError):
        yield Path(mkdtemp(prefix="gmtracker-")) / name


def _application() -> "QApplication":
    try:
        from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise Refusal(missing_library(error)) from error

    def heard(kind: QtMsgType, context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            _complain(why_no_window(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)), message))
            os._exit(1)  # Qt would abort on return

    qInstallMessageHandler(heard)
    application = QApplication(["gmtracker"])
    qInstallMessageHandler(None)
    application.setDesktopFileName("gmtracker")
    return application


def _complain(message: str) -> None:
    print("gmtracker:", message, file=sys.stderr, flush=True)
