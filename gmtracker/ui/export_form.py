"""Exports with two keys, since the form opens with a good file name that replaces nothing."""

import os
import re
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QWidget

from gmtracker.reports.export import FORMATS, ROSTER_FORMATS
from gmtracker.reports.players import public_title
from gmtracker.rules.value import Refusal
from gmtracker.ui import theme
from gmtracker.ui.boxes import ChoiceBox, LineBox
from gmtracker.ui.desk import Desk, Offer
from gmtracker.ui.paths import ask_path, documents, show_file
from gmtracker.ui.popup import Form
from gmtracker.ui.settings import Settings

_SUBJECTS = {
    "log": "This encounter's log",
    "whole": "The whole campaign's log",
    "roster": "This encounter's roster, for the GM",
}
_ROSTERS = {**ROSTER_FORMATS, ".csv": "A creature a row, for a spreadsheet"}


def _suffix_of(name: str) -> str:
    """Its suffix, unless that is only the end of a name such as "St. Cuthbert" or "Session 3.5"."""
    found = re.search(r"\.[A-Za-z]{1,4}$", name)
    return found[0] if found else ""


class ExportForm(Form):
    def __init__(self, parent: QWidget, desk: Desk, settings: Settings) -> None:
        super().__init__(parent, "Export", "Export", self.export)
        self.desk, self.settings = desk, settings
        self._suggested = ""
        self._may_replace: Path | None = None
        self.subject, self.format, self.file = ChoiceBox(), ChoiceBox(), LineBox()
        for key, title in _SUBJECTS.items():
            self.subject.addItem(title, key)
        self.players = QCheckBox("&Players' edition: no hidden combatants, notes or foes' numbers")
        self.working = QCheckBox("Show the &working of each number")
        self.working.setChecked(True)
        self.file.setMinimumWidth(theme.em(24))
        browse = QPushButton("&Browse…")
        browse.setAutoDefault(False)
        place = QHBoxLayout()
        place.addWidget(self.file, 1)
        place.addWidget(browse)
        self.fields.addRow("W&hat", self.subject)
        self.fields.addRow("&Format", self.format)
        self.fields.addRow("File", place)
        self.fields.addRow("", self.players)
        self.fields.addRow("", self.working)
        for widget, name in ((self.subject, "What to export"), (self.format, "Format"), (self.file, "File")):
            widget.setAccessibleName(name)

        self._list_formats()
        self.subject.currentIndexChanged.connect(self._list_formats)
        self.format.activated.connect(self._name_file)
        self.players.toggled.connect(self._name_file)
        self.file.textEdited.connect(self._follow_suffix)
        browse.clicked.connect(self._browse)
        desk.left.connect(self.reject)  # or it would write another fight under this one's name
        self.go.setFocus()

    @property
    def _roster(self) -> bool:
        return bool(self.subject.currentData() == "roster")

    def export(self) -> bool:
        return self.desk.attempt(self._write, self.trouble.tell)

    def _write(self) -> None:
        if not (typed := self.file.text().strip()):
            raise Refusal("Give the file a name.")
        path = self._folder() / os.path.expanduser(typed)  # noqa: PTH111 (Path.expanduser raises on "~nobody")
        if path.name and not _suffix_of(path.name):
            path = path.with_name(path.name + self.format.currentData())
        if os.path.lexists(path) and path != self._may_replace:
            self._may_replace = path
            raise Refusal(f"{path.name} is there already. Export again to replace it, or change the name.")
        controller = self.desk.controller
        if self._roster:
            controller.export_roster(path)
        else:
            whole = self.subject.currentData() == "whole"
            controller.export(path, players=self.players.isChecked(), working=self.working.isChecked(), whole=whole)
            self.settings.export_suffix = path.suffix.lower()
        self.settings.export_folder = str(path.parent)
        self.desk.say(f"Exported to {path}.", "good", Offer("Open it", partial(show_file, path)))

    def _folder(self) -> Path:
        last = self.settings.export_folder
        return Path(last) if last and os.path.isdir(last) else documents()  # noqa: PTH112

    def _list_formats(self) -> None:
        self.format.clear()
        for suffix, title in (_ROSTERS if self._roster else FORMATS).items():
            self.format.addItem(f"{title} ({suffix})", suffix)
        self.format.setCurrentIndex(0 if self._roster else max(0, self.format.findData(self.settings.export_suffix)))
        for option in (self.players, self.working):
            self.fields.setRowVisible(option, not self._roster)
        self._name_file()

    def _name_file(self) -> None:
        """A name that the GM has typed keeps all but its suffix."""
        suffix, typed = self.format.currentData(), self.file.text()
        if typed and typed != self._suggested:
            self.file.setText(self._named(typed))
            return
        fight = self.desk.encounter
        name = public_title(fight) if self.players.isChecked() and not self._roster else fight.name
        name = self.desk.controller.name if self.subject.currentData() == "whole" else name
        name = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", name)[:60].strip(" .") or "Encounter"
        name += " roster" if self._roster else " for players" if self.players.isChecked() else ""
        paths = (self._folder() / f"{name}{f' {number}' if number > 1 else ''}{suffix}" for number in count(1))
        self._suggested = str(next(path for path in paths if not os.path.lexists(path)))
        self.file.setText(self._suggested)

    def _named(self, typed: str) -> str:
        return f"{typed.removesuffix(_suffix_of(typed))}{self.format.currentData()}"

    def _follow_suffix(self, typed: str) -> None:
        if (place := self.format.findData(Path(typed).suffix.lower())) >= 0:
            self.format.setCurrentIndex(place)

    def _browse(self) -> None:
        def chosen(path: Path) -> None:
            self._may_replace = path
            self.file.setText(str(path))
            self._follow_suffix(str(path))

        every = " ".join(f"*{suffix}" for suffix in (_ROSTERS if self._roster else FORMATS))
        kinds = f"{self.format.currentText().rpartition(' (')[0]} (*{self.format.currentData()});;Any format ({every})"
        ask_path(self, "Export to", self._folder() / self._named(self.file.text()), kinds, chosen, saving=True)
