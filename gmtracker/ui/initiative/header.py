"""The list's column titles, flat and lined up with their cells."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from gmtracker.ui import theme
from gmtracker.ui.initiative.model import InitiativeModel
from gmtracker.ui.lettering import CENTRE


class Header(QHeaderView):
    def __init__(self, table: InitiativeModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self.table = table
        self.setAccessibleName("Columns")
        self.setMinimumSectionSize(0)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.em(1.5))

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        column, colours = self.table.columns[logicalIndex], theme.colours()
        painter.fillRect(rect, colours.base)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours.line)
        if column.look != "posture":
            indent = 0 if column.centred else 4 + theme.em(column.look == "name")
            box = (rect.left() + indent, rect.top(), rect.width() - indent, rect.height())
            theme.letters(0.85, True).write(painter, box, column.title, colours.muted, CENTRE * column.centred)
