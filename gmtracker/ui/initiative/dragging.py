"""Rows on their way to another place in the list."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QTableView

_SCROLL_MS = 80


class RowDrag(QObject):
    """From the press to the release. The list may scroll under a pointer that is at rest."""

    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self._view = view
        self._pressed_at: int | None = None
        self._held_at: int | None = None
        self._scrolling = QTimer(self, interval=_SCROLL_MS)
        self._scrolling.timeout.connect(self._scroll)

    @property
    def pressed(self) -> bool:
        return self._pressed_at is not None

    @property
    def gap(self) -> int | None:
        """The row that the dragged ones would go ahead of; None until the pointer has left the press."""
        if self._held_at is None:
            return None
        view, rows = self._view, self._view.verticalHeader()
        y = rows.offset() + min(max(self._held_at, 0), view.viewport().height())
        return min(round(y / rows.defaultSectionSize()), rows.count())

    def press(self, y: int) -> None:
        self._pressed_at = y

    def move(self, y: int) -> None:
        if self._pressed_at is None:
            return
        if self._held_at is None:
            if abs(y - self._pressed_at) < QApplication.startDragDistance():
                return
            self._view.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._scrolling.start()
        self._held_at = y
        self._view.viewport().update()

    def release(self) -> None:
        if self._held_at is not None:
            self._scrolling.stop()
            self._view.viewport().unsetCursor()
            self._view.viewport().update()
        self._pressed_at = self._held_at = None

    def _scroll(self) -> None:
        bar, y = self._view.verticalScrollBar(), self._held_at or 0
        bar.setValue(bar.value() + (y > self._view.viewport().height()) - (y < 0))
        self._view.viewport().update()  # the wheel too moves the line away with the rows
