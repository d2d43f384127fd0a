"""The second window, for a TV or a monitor that faces the players."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gmtracker.campaign.session import Change
from gmtracker.encounter.log import Entry
from gmtracker.reports.board import Audience, Board
from gmtracker.ui.desk import Desk
from gmtracker.ui.story import stage

# The GM's own window is drawn first, and a burst of steps is drawn here once.
_DELAY_MS = 40


class _Turns:
    """The turns in the open encounter's log, read only as far back as they are asked for."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def __iter__(self) -> Iterator[Entry]:
        return (row.entry for row in self._desk.controller.log(kinds=("turn",)))

    def __reversed__(self) -> Iterator[Entry]:
        before, limit = None, 8
        while rows := self._desk.controller.log(limit=limit, before=before, kinds=("turn",)):
            yield from (row.entry for row in reversed(rows))
            before, limit = rows[0].id, limit * 4


class PlayersScreen(QWidget):
    """It draws `board`, and has no other way to the fight."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self._desk = desk
        self._audience = Audience(desk.encounter, _Turns(desk))
        self._pieces: list[stage.Piece] = []
        self.board = Board()
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.catch_up)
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
        self._timer.stop()
        self._desk.attempt(self._look)

    def _look(self) -> None:
        board = self._audience.look()
        if board != self.board:
            self.board = board
            self.setAccessibleDescription(". ".join(filter(None, stage.headlines(board))))
            self._arrange()

    def _follow(self, change: Change) -> None:
        if not self.isVisible():
            return
        if change.after.id != change.before.id:
            self._start_afresh()
            return
        passed = not change.rewound and any(entry.kind == "turn" for entry in change.entries)
        self._audience.follow(change.after, passed)
        self._timer.start()

    def _start_afresh(self) -> None:
        self._audience = Audience(self._desk.encounter, _Turns(self._desk))
        if self.isVisible():
            self.catch_up()

    def _arrange(self) -> None:
        """Only the pieces that differ are drawn again."""
        pieces = stage.arrange(self.board, self.width(), self.height(), hint=not self.isFullScreen())
        for piece in set(pieces).symmetric_difference(self._pieces):
            self.update(QRectF(*piece.box).toAlignedRect().adjusted(-2, -2, 2, 2))
        self._pieces = pieces

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._start_afresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            stage.draw(painter, self._pieces, event.region())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.toggle_full_screen()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()
