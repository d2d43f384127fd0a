"""Reading and writing a sheet page as a GM does: by clicks on its cells, and by keys."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtracker.ui.sheet.view import PAUSE_MS


class Pen:
    def __init__(self, gm, view):
        self.gm, self.view = gm, view

    @property
    def sheet(self):
        return self.view.subject.sheet

    @property
    def names(self):
        return [cell.name for cell in self.view.page.cells()]

    @property
    def complaint(self):
        note = self.view.editor.note if self.view.editor else self.view.complaint
        return note.text() if note and note.isVisible() else ""

    def cell(self, name):
        if not self.view.page.find_cell(name):
            QTest.qWait(2 * PAUSE_MS)
        found = self.view.page.find_cell(name)
        assert found, f"{name!r} is not among {self.names}"
        return found

    def read(self, *names):
        values = [self.cell(name).value for name in names]
        return values[0] if len(values) == 1 else values

    def reach(self, name):
        middle = QRect(*self.cell(name).box).center()
        self.view.ensureVisible(middle.x(), middle.y())
        return middle

    def click(self, name):
        self.gm.click(self.view.page, self.reach(name))

    def write(self, name, text):
        self.click(name)
        self.gm.press("Ctrl+A", "Backspace")
        self.gm.type(text)
        self.gm.press("Return")

    def add(self, name, *lines):
        self.click(name)
        for line in lines:
            self.view.editor.box.setText(line)
            self.gm.press("Return")
        self.gm.press("Return")

    def choose(self, name, item):
        self.click(name)
        self.gm.pick(item)

    def ask(self, name, item):
        right_click(self.view.page, self.reach(name))
        self.gm.pick(item)


def right_click(widget, point):
    """The offscreen platform loses track of the mouse once a menu has closed, so the event is sent straight."""
    QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point)))
