"""Starts the window. Qt is imported here and no sooner, so that a system which cannot run it is told why."""

import builtins
import gc
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

lazy from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
lazy from PySide6.QtWidgets import QApplication

from gmtracker.rules.value import Refusal
from gmtracker.ui.display import missing_library, why_no_window
lazy from gmtracker.ui.desk import Desk
lazy from gmtracker.ui.faults import Faults
lazy from gmtracker.ui.opening import open_at_start
lazy from gmtracker.ui.settings import Settings
lazy from gmtracker.ui.warming import warm_up
lazy from gmtracker.ui.window import MainWindow


def run(path: Path | None) -> int:
    gc.disable()  # nearly all that starting makes is kept, so searching it for garbage is wasted
    try:
        application = _application()
        controller, trouble = open_at_start(path)
    except Refusal as refusal:
        _complain(str(refusal))
        return 1

    desk = Desk(controller)
    Faults(desk).install()
    window = MainWindow(desk, Settings.load())
    window.show()
    if trouble:
        window.files.could_not_open(*trouble)
    warm_up(desk)
    for asked_to_end in (signal.SIGINT, signal.SIGTERM):
        signal.signal(asked_to_end, lambda *_: application.quit())
    gc.freeze()
    gc.set_threshold(5_000)  # or most steps would pay for a collection
    gc.enable()
    try:
        return application.exec()
    finally:
        desk.controller.close()


def _application() -> QApplication:
    plain_import = builtins.__import__
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise Refusal(missing_library(error)) from error
    # PySide's import hook reads the source of each later module, for `from __feature__ import`, which we do not use.
    builtins.__import__ = plain_import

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
