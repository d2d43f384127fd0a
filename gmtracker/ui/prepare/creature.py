"""A creature of the library, open in the sheet editor."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.store.records import Creature
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk
from gmtracker.ui.prepare.rows import icon_button
from gmtracker.ui.sheet.identity import NAME
from gmtracker.ui.sheet.subject import Subject
from gmtracker.ui.sheet.view import SheetView


class InLibrary(Subject):
    def __init__(self, desk: Desk, creature: Creature) -> None:
        super().__init__(desk)
        self._library, self._key = desk.controller.library, creature.id
        self._seen = self._library.sheet(creature.id)
        self._gone = False  # for good, since its id may be given to another

    def present(self) -> bool:
        self._gone = self._gone or self.desk.controller.library is not self._library
        try:
            self._seen = self._seen if self._gone else self._library.sheet(self._key)
        except Refusal:
            self._gone = True
        return not self._gone

    @property
    def sheet(self) -> Sheet:
        self.present()
        return self._seen

    def _store(self, sheet: Sheet) -> None:
        if not self.present():
            raise Refusal(f"{self.name} is no longer in the library.")
        self._library.edit(self._key, sheet)


class CreatureEditor(QWidget):
    left = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.view = SheetView()
        self._desk = desk
        self._subject: InLibrary | None = None
        bar = QHBoxLayout()
        bar.setContentsMargins(theme.GAP, 2, theme.MARGIN, 2)
        bar.addWidget(icon_button("Back to the list", "undo", self.left.emit))
        bar.addStretch()
        bar.addWidget(theme.label("Copies in encounters stay as they are", "muted", scale=0.85))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(bar)
        column.addWidget(self.view, 1)

    def open(self, creature: Creature) -> None:
        self._subject = InLibrary(self._desk, creature)
        self.view.show_subject(self._subject)
        self.view.setFocus()

    def rename(self) -> None:
        self.view.edit(NAME)

    def refresh(self) -> None:
        self.view.refresh()
        if self._subject and not self._subject.present() and not self.view.editor:
            self._subject = None
            self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)
