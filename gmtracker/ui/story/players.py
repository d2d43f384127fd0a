"""The second window, for a TV or a monitor that faces the players."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from gmtracker.campaign.recollection import moments
from gmtracker.campaign.session import Change
from gmtracker.reports.board import Audience, Board
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk
from gmtracker.ui.story import stage

# The GM's own window is drawn first, and a burst of steps is drawn here once.
_DELAY_MS = 40
_TAKING_OVER = (QEvent.Type.ActivationChange, QEvent.Type.WindowStateChange)


class PlayersScreen(QWidget):
    """It draws `board`, and has no other way to the fight."""

    took_over = Signal()  # it fills its monitor and has the keyboard

    def __init__(self, desk: Desk) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self._desk = desk
        self._audience = Audience()
        self._pieces: dict[stage.Box, stage.Piece] = {}
        self.board: Board | None = None
        self._looking, self._placing = Chore(self, desk), Chore(self, desk)
        self.setWindowTitle("Players' screen - GM Tracker")
        self.setAccessibleName("Players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.resize(960, 540)
        if others := [screen for screen in QGuiApplication.screens() if screen is not QGuiApplication.primaryScreen()]:
            self.move(others[0].availableGeometry().center() - self.rect().center())
        desk.changed.connect(self._follow)
        desk.reopened.connect(self._start_afresh)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self.setCursor(Qt.CursorShape.BlankCursor if self.isFullScreen() else Qt.CursorShape.ArrowCursor)
        self._arrange()

    def catch_up(self) -> None:
        self._looking.finish()
        self._placing.finish()

    def _look(self) -> Iterator[None]:
        yield from self._audience.look(moments(self._desk.controller, self._desk.encounter))
        if (board := self._audience.board) != self.board:
            self.board = board
            self.setAccessibleDescription(". ".join(filter(None, stage.headlines(board))))
            self._arrange()

    def _follow(self, change: Change) -> None:
        if change.rewound:
            self._audience.forget()
        if self.isVisible():
            self._looking.start(self._look(), _DELAY_MS)

    def _start_afresh(self) -> None:
        """It is blank until it has looked, since its last board may hold someone who has been hidden since."""
        self.board = None
        self._audience.forget()
        self._arrange()
        if self.isVisible():
            self._looking.start(self._look(), 1)

    def _arrange(self) -> None:
        hint = not self.isFullScreen()
        pieces = stage.arrange(self.board, self.width(), self.height(), hint=hint) if self.board else []
        self._placing.start(self._place(pieces))

    def _place(self, pieces: list[stage.Piece]) -> Iterator[None]:
        """Only the pieces that differ are drawn again, and one at a time, since large type is slow."""
        for box in self._pieces.keys() - {piece.box for piece in pieces}:
            self._redraw(self._pieces.pop(box))
        for piece in [piece for piece in pieces if self._pieces.get(piece.box) != piece]:
            yield  # before the first too, since a new size has the whole ground painted
            self._pieces[piece.box] = piece
            self._redraw(piece)

    def _redraw(self, piece: stage.Piece) -> None:
        self.update(QRectF(*piece.box).toAlignedRect().adjusted(-2, -2, 2, 2))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in _TAKING_OVER and self.isFullScreen() and self.isActiveWindow():
            self.took_over.emit()
        super().changeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._start_afresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._looking.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            stage.draw(painter, self._pieces.values(), event.region())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.toggle_full_screen()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()
