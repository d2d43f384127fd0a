"""Splitters drawn as a hairline, which Qt gives a wider grip by itself."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSplitter, QSplitterHandle, QWidget

from gmtracker.ui import theme


class _Hairline(QSplitterHandle):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.contentsRect(), theme.colours().line)


class Divided(QSplitter):
    """Each part comes with its share in any change of size."""

    def __init__(self, orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> None:
        super().__init__(orientation)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        for place, (part, stretch) in enumerate(parts):
            self.addWidget(part)
            self.setStretchFactor(place, stretch)

    def createHandle(self) -> QSplitterHandle:
        return _Hairline(self.orientation(), self)
