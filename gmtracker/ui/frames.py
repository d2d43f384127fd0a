"""What holds the panels: splitters, stacks and scrolling areas."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractScrollArea, QScrollArea, QSplitter, QSplitterHandle, QVBoxLayout, QWidget

from gmtracker.ui import theme


class _Hairline(QSplitterHandle):
    """Qt gives so thin a handle a wider grip by itself."""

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


class Yielding(QScrollArea):
    """On a very small screen the panel scrolls, where it would push the window off the bottom."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self._panel = panel
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidgetResizable(True)
        self.setWidget(panel)
        panel.setMinimumWidth(1)  # so that it makes room for the scroll bar

    def sizeHint(self) -> QSize:
        return self._panel.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._panel.minimumSizeHint().width(), theme.em(2))

    def reach(self, part: QWidget) -> None:
        part.setFocus()
        self.ensureWidgetVisible(part, 0, 0)


def stacked(*parts: QWidget, growing: QWidget) -> QWidget:
    stack = QWidget()
    column = QVBoxLayout(stack)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for part in parts:
        column.addWidget(part, part is growing)
    return stack


def own_viewport(area: QAbstractScrollArea) -> None:
    """For the first screen. Handed a plain QWidget that Qt made, PySide builds every widget class: 15 ms."""
    viewport = QWidget()
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    viewport.setAutoFillBackground(True)
    area.setViewport(viewport)
