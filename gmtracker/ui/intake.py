"""Takes in what is dropped, pasted or chosen. The readers are imported only then."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from gmtracker.campaign import places
from gmtracker.ui.desk import Desk
lazy from gmtracker.ui.prepare.imports import choose_files, choose_folder, import_files, paste


class Intake:
    def __init__(self, desk: Desk, open_campaign: Callable[[Path], object]) -> None:
        self.desk, self.open_campaign = desk, open_campaign

    def files(self) -> None:
        choose_files(self.desk)

    def folder(self) -> None:
        choose_folder(self.desk)

    def text(self, text: str) -> None:
        paste(self.desk, text)

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData() or QMimeData())

    def take(self, offered: QMimeData) -> None:
        paths = [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]
        if len(paths) == 1 and paths[0].suffix.lower() == places.SUFFIX:
            self.open_campaign(paths[0])
        elif paths:
            import_files(self.desk, paths)
        elif offered.text().strip():
            self.text(offered.text())
        else:
            self.desk.say("There is no text or file to read. Copy a stat block first.")
