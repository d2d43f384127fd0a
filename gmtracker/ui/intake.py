"""Takes in what is dropped, pasted or chosen. The readers are imported only then."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from gmtracker.campaign import places
from gmtracker.encounter.state import Combatant
from gmtracker.ui.desk import Desk
from gmtracker.ui.drops import is_picture, local_files, lone_file
lazy from gmtracker.ui.prepare.imports import choose_files, choose_folder, import_files, paste
lazy from gmtracker.ui.sheet.portrait import dropped_portrait
lazy from gmtracker.ui.sheet.subject import InFight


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

    def take(self, offered: QMimeData, on: Combatant | None = None) -> None:
        """`on` is the one whose row it was dropped on."""
        if campaign := lone_file(offered, places.SUFFIX):
            self.open_campaign(campaign)
        elif is_picture(offered) and on:
            self.desk.select([on.id])
            self.desk.attempt(lambda: InFight(self.desk, on).state(portrait=dropped_portrait(offered)))
        elif is_picture(offered):
            self.desk.say("That is a picture. To make it a portrait, drop it on a combatant's row or sheet.")
        elif paths := local_files(offered):
            import_files(self.desk, paths)
        elif offered.text().strip():
            self.text(offered.text())
        else:
            self.desk.say("There is no text or file to read. Copy a stat block first.")
