"""Boxes to type or choose in, which leave the wheel to the page, and Undo to the fight unless they need it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QDoubleSpinBox, QLineEdit, QPlainTextEdit, QSpinBox, QTabBar

from gmtracker.ui.drops import AnyWidget, TextOnly

if TYPE_CHECKING:
    _AnySpin = QAbstractSpinBox
else:
    _AnySpin = object

_CTRL_AND_ALT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def is_undo_or_redo(event: QKeyEvent) -> bool:
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class LineBox(TextOnly, QLineEdit):
    pass


class PageBox(TextOnly, QPlainTextEdit):
    pass


class TextBox(LineBox):
    """With nothing typed, every chord but Paste is the window's. Qt's Undo would bring back text already acted on."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Windows reports AltGr, which types letters, as Ctrl with Alt.
        chord = event.modifiers() & _CTRL_AND_ALT == Qt.KeyboardModifier.ControlModifier
        if not self.text() and (is_undo_or_redo(event) or chord) and not event.matches(QKeySequence.StandardKey.Paste):
            event.ignore()
        else:
            super().keyPressEvent(event)


class Steady(AnyWidget):
    """Scrolling past it neither changes it nor gives it the keyboard, whose next key would."""

    def __init__(self) -> None:
        super().__init__()
        if self.focusPolicy() == Qt.FocusPolicy.WheelFocus:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ChoiceBox(Steady, QComboBox):
    pass


class SteadyTabs(Steady, QTabBar):
    pass


class _Numeric(_AnySpin):
    """It is never empty. So typing replaces what it shows, and Undo is the fight's unless a number is half typed."""

    def __init__(self) -> None:
        super().__init__()
        self.editingFinished.connect(self._settle)

    def _settle(self) -> None:
        self.lineEdit().setModified(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # once the click has placed the cursor

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.lineEdit().isModified() and is_undo_or_redo(event):
            event.ignore()
        else:
            super().keyPressEvent(event)


class NumberBox(Steady, _Numeric, QSpinBox):
    pass


class FractionBox(Steady, _Numeric, QDoubleSpinBox):
    pass


def spin_box(name: str, low: int, high: int, value: int = 0) -> QSpinBox:
    spin = NumberBox()
    spin.setAccessibleName(name)
    spin.setRange(low, high)
    spin.setValue(value)
    return spin
