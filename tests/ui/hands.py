"""A GM's hands and eyes: real key presses and clicks, counted, and the list as it reads."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
COPY, MOVE = Qt.DropAction.CopyAction, Qt.DropAction.MoveAction


def drop(widget, *paths, **how):
    offered = QMimeData()
    offered.setUrls([QUrl.fromLocalFile(path) for path in paths])
    return drop_data(widget, offered, **how)


def drop_data(widget, offered, actions=COPY | MOVE, keys=PLAIN, at=None):
    """Through the window, which finds the widget that takes it. Returns whether it was taken as a copy or a move."""
    top = widget.window()
    how = (QPointF(widget.mapTo(top, at or widget.rect().center())), actions, offered, LEFT, keys)
    for event in (QDragEnterEvent(*how), dropped := QDropEvent(*how)):
        QApplication.sendEvent(top.windowHandle(), event)
    QApplication.processEvents()
    return dropped.dropAction()


class Hands:
    """A gesture is a key, a chord, a click, a drag, or one typed word."""

    def __init__(self, window):
        self.window = window
        self.list = window.initiative
        self.gestures = 0

    @property
    def popup(self):
        return QApplication.activePopupWidget()

    @property
    def form(self):
        return next((form for form in reversed(self.window.findChildren(QDialog)) if form.isVisible()), None)

    @property
    def notice(self):
        return self.window.notices.text.text() if self.window.notices.isVisible() else ""

    def settle(self):
        QApplication.processEvents()
        # No window manager is here to hand the keyboard back when a popup or form closes.
        front = self.form or self.window
        if not self.popup and QApplication.activeWindow() is not front:
            front.activateWindow()
            QApplication.processEvents()

    def _strike(self, *key):
        """Qt passes keys on to an open popup. A form may be gone by the time that the key comes up."""
        QTest.keyPress((self.form or self.window).windowHandle(), *key)
        QTest.keyRelease(self.window.windowHandle(), *key)
        self.settle()

    def press(self, *keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            self._strike(chord.key(), chord.keyboardModifiers())
        self.gestures += len(keys)

    def type(self, text):
        for letter in text:
            self._strike(letter)
        self.gestures += len(text.split())

    def enter(self, line):
        """From the list, through quick entry, and back."""
        self.press("Ctrl+K")
        self.type(line)
        self.press("Return")
        self.list.setFocus()

    def click(self, widget, point=None, modifiers=PLAIN, button=LEFT):
        top = widget.window()
        QTest.mouseClick(top.windowHandle(), button, modifiers, widget.mapTo(top, point or widget.rect().center()))
        self.gestures += 1
        self.settle()

    def click_cell(self, name, column="name", modifiers=PLAIN, button=LEFT):
        self.click(self.list.viewport(), self.list.cell_box(self.row_of(name), column).center(), modifiers, button)

    def click_chip(self, name, label):
        row = self.row_of(name)
        boxes = self.list.cells.chip_boxes(self.list.cell_box(row, "conditions"), self.list.table.line(row))
        self.click(self.list.viewport(), next(box for chip, box in boxes if chip.label == label).center())

    def click_button(self, text):
        buttons = (self.popup or self.form or self.window).findChildren(QAbstractButton)
        self.click(next(b for b in buttons if b.isVisible() and b.text().replace("&", "") == text))

    def pick(self, *titles):
        """An item of the open menu, through its submenus."""
        for title in titles:
            menu = self.popup
            item = next(item for item in menu.actions() if item.text().replace("&", "").split("\t")[0] == title)
            middle = menu.actionGeometry(item).center()
            for offset in range(8, 0, -1):  # a menu ignores a mouse that has not travelled
                QTest.mouseMove(menu.windowHandle(), middle + QPoint(offset, 0))
            self.click(menu, middle)

    def choose_file(self, path):
        self.settle()
        assert isinstance(self.form, QFileDialog)
        self.form.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.form.accept()
        self.settle()

    def drag(self, name, ahead_of):
        start, end = (
            self.list.viewport().mapTo(self.window, self.list.cell_box(self.row_of(who), "name").center())
            for who in (name, ahead_of)
        )
        end -= QPoint(0, self.list.cells.row_height // 2 - 2)
        handle = self.window.windowHandle()
        QTest.mousePress(handle, LEFT, PLAIN, start)
        QTest.mouseMove(handle, end)
        QTest.mouseRelease(handle, LEFT, PLAIN, end)
        self.gestures += 1
        self.settle()

    @property
    def names(self):
        return [self.list.table.index(row, 0).data() for row in range(self.list.table.rowCount())]

    def row_of(self, name):
        return self.names.index(name)

    def read(self, name, *columns, role=Qt.ItemDataRole.DisplayRole):
        table = self.list.table
        texts = [table.index(self.row_of(name), table.places[column]).data(role) for column in columns]
        return texts[0] if len(texts) == 1 else texts

    def hear(self, name, *columns):
        return self.read(name, *columns, role=Qt.ItemDataRole.AccessibleTextRole)

    def who(self, name):
        return self.window.desk.encounter.in_order()[self.row_of(name)]

    @property
    def selected(self):
        return [self.window.desk.encounter.combatants[who].name for who in self.window.desk.selected]

    @property
    def acting(self):
        return next((name for name in self.names if "acting now" in self.hear(name, "name")), None)
