"""A search box that steers the list under it, so that typing and choosing need no change of focus."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication

from gmtracker.ui.boxes import TextBox

_STEERING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Finder(TextBox):
    def __init__(self, choices: QAbstractItemView, prompt: str, *keys: Qt.Key) -> None:
        """The list gets these `keys` too."""
        super().__init__()
        self.choices, self._steering = choices, (*_STEERING, *keys)
        self.setPlaceholderText(prompt)
        self.setAccessibleName(prompt)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in self._steering:
            QApplication.sendEvent(self.choices, event)
        else:
            super().keyPressEvent(event)
