"""The initiative list: its painting, its selection, and what the mouse and keys do on it."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from gmtracker.campaign.session import Change
from gmtracker.encounter.actions import Place
from gmtracker.encounter.engine import next_turn_ahead
from gmtracker.encounter.state import Combatant
from gmtracker.encounter.views import Chip
from gmtracker.ui import theme
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk
from gmtracker.ui.frames import own_viewport
from gmtracker.ui.initiative.dragging import RowDrag
from gmtracker.ui.initiative.header import Header
from gmtracker.ui.initiative.model import Index, InitiativeModel
from gmtracker.ui.initiative.painter import CellPainter
from gmtracker.ui.selecting import whole_rows

EMPTY = (
    "Nobody is in this fight yet.\n\nDrop GCS, GCA or roster files here, paste a stat block,\n"
    "or add creatures from the Library tab."
)

_LOOK_AHEAD_MS = 50
_LAST_TO_SHRINK = {"hp": 1, "name": 2}
_SELECT = QItemSelectionModel.SelectionFlag
_CHORDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
_EXTENDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_MOVING = {Qt.Key[f"Key_{name}"] for name in ("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown")}
_SIDEWAYS = {QTableView.CursorAction.MoveLeft: -1, QTableView.CursorAction.MoveRight: 1}


class InitiativeList(QTableView):
    """Cells are painted straight from the model's lines: a delegate would cost a dozen calls into Python for each."""

    typed = Signal(str)  # a digit, which begins a quick-entry line
    opened = Signal(str)  # the key of the column whose cell was chosen
    chip_opened = Signal(object)  # a Chip
    keyboard_moved = Signal()  # to the list or away from it

    def __init__(self, desk: Desk, columns: tuple[str, ...]) -> None:
        super().__init__()
        self.desk = desk
        self.table = InitiativeModel(desk.encounter, columns, self)
        self.cells = CellPainter(self.devicePixelRatioF())
        self._syncing = False
        self._drag = RowDrag(self)
        self._pressed_chip: Chip | None = None
        self._ahead = Chore(self, desk)

        own_viewport(self)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Initiative")
        self.setHorizontalHeader(Header(self.table, self))
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setModel(self.table)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        # Or every column would move as the list outgrows the view. With nothing to scroll, the bar is blank.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setTabKeyNavigation(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMouseTracking(True)
        self._measure()

        self.table.modelReset.connect(self._refit)
        desk.changed.connect(self._follow)
        desk.reopened.connect(self._reload)
        desk.selection_changed.connect(self._show_selection)

    def rows_in_view(self) -> range:
        """By Qt's offset, as clicks are. At the foot of the list it is not a whole number of rows."""
        top, height = self.verticalOffset(), self.cells.row_height
        end = -(-(top + self.viewport().height()) // height)
        return range(top // height, min(end, len(self.table.encounter.order)))

    def height_for(self, rows: int) -> int:
        return self.horizontalHeader().sizeHint().height() + rows * self.cells.row_height

    def cell_box(self, row: int, key: str) -> QRect:
        """In the viewport. The name stands in for a column that is not shown."""
        return self.visualRect(self.table.index(row, self.table.places.get(key, 0)))

    def combatant_at(self, point: QPoint) -> Combatant | None:
        row = self.rowAt(point.y()) if self.viewport().rect().contains(point) else -1
        return self.table.line(row).who if row >= 0 else None

    def anchor(self, key: str) -> QPoint:
        """Where on the screen a popup about this column of the selected rows belongs."""
        return self.viewport().mapToGlobal(self.cell_box(self.show_selected(), key).bottomLeft())

    def show_selected(self) -> int:
        row = self.table.encounter.order.index(self.desk.selected[0])
        self.scrollTo(self.table.index(row, max(0, self.currentIndex().column())))
        return row

    def show_acting(self) -> None:
        encounter = self.table.encounter
        if encounter.turn:
            self._bring_into_view(encounter.order.index(encounter.turn))

    def _whole_rows(self) -> int:
        return max(2, self.viewport().height() // self.cells.row_height)

    def _first_with(self, row: int) -> int:
        """The top row that shows this one and the next, since the GM wants to see who that is."""
        return min(row, max(self.verticalScrollBar().value(), row + 2 - self._whole_rows()))

    def _bring_into_view(self, row: int) -> None:
        if self.verticalScrollBar().maximum() != max(0, len(self.table.encounter.order) - self._whole_rows()):
            self.executeDelayedItemsLayout()
            self.updateGeometries()
        self.verticalScrollBar().setValue(self._first_with(row))

    def _follow(self, change: Change) -> None:
        before, after = self.table.encounter, change.after
        self.table.show(after, self.rows_in_view())
        if (after.id, after.round, after.turn) != (before.id, before.round, before.turn):
            self.show_acting()
        self.look_ahead()

    def look_ahead(self) -> None:
        """Next is the likeliest key, and changes every row's chance to be hit, so that is worked out in a pause."""
        self._ahead.start(self._rows_ahead(), _LOOK_AHEAD_MS)

    def _rows_ahead(self) -> Iterator[None]:
        ahead = next_turn_ahead(self.table.encounter)
        if not ahead or not ahead.turn:
            return
        acting = ahead.order.index(ahead.turn)
        first = self._first_with(acting)
        for row in range(first, min(first + len(self.rows_in_view()) + 1, len(ahead.order))):
            line = self.table.line_in(ahead, row)
            background = self.cells.background(line, row, line.who.id in self.desk.selected)
            for place, column in enumerate(self.table.columns):
                if width := self.columnWidth(place):
                    self.cells.tile(line, column, width, background)
            yield

    def _reload(self) -> None:
        self.table.show(self.desk.encounter, self.rows_in_view())
        self.show_acting()

    def _measure(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.cells.row_height)
        self.setMinimumHeight(self.height_for(3))
        self._fit_columns()

    def _refit(self) -> None:
        self._fit_columns()
        self.executeDelayedItemsLayout()  # or it would follow the next painting, and cause another
        self._show_selection()

    def _fit_columns(self) -> None:
        columns = self.table.columns
        widths = [theme.em(column.width) for column in columns]
        for place, column in sorted(enumerate(columns), key=lambda pair: _LAST_TO_SHRINK.get(pair[1].key, 0)):
            lacking = max(0, sum(widths) - self.viewport().width())
            widths[place] = max(widths[place] - lacking, theme.em(column.least or column.width))
        for key in ("posture", "side"):  # the chips and the sheet still say these
            if key in self.table.places and sum(widths) > self.viewport().width():
                widths[self.table.places[key]] = 0
        spare = max(0, self.viewport().width() - sum(widths))
        shares = sum(column.grow for column in columns)
        for place, column in enumerate(columns):
            extra = spare * column.grow // shares if column.grow else 0
            spare, shares = spare - extra, shares - column.grow
            self.setColumnWidth(place, widths[place] + extra)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in theme.RESTYLED:
            self.cells = CellPainter(self.devicePixelRatioF())
            self._measure()
            QTimer.singleShot(0, self, self.show_acting)  # once the window has been laid out at the new size
        super().changeEvent(event)

    # The desk holds the selection, and Qt's selection model mirrors it.

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._syncing:
            order, current = self.table.encounter.order, self.currentIndex().row()
            spans = self.selectionModel().selection()
            rows = {row for at in range(spans.count()) for row in range(spans.at(at).top(), spans.at(at).bottom() + 1)}
            self._syncing = True
            try:
                self.desk.select(order[row] for row in sorted(rows, key=lambda row: (row != current, row)))
            finally:
                self._syncing = False

    def _show_selection(self) -> None:
        if self._syncing:
            return
        places = {who: row for row, who in enumerate(self.table.encounter.order)}
        rows = [places[who] for who in self.desk.selected if who in places]
        self._syncing = True
        self.selectionModel().select(whole_rows(self.table, rows, len(self.table.columns) - 1), _SELECT.ClearAndSelect)
        if rows:
            column = max(0, self.currentIndex().column())
            self.selectionModel().setCurrentIndex(self.table.index(rows[0], column), _SELECT.NoUpdate)
        self._syncing = False

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.cells.ratio != self.devicePixelRatioF():  # moved to another screen
            self.cells = CellPainter(self.devicePixelRatioF())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect().adjusted(0, self._rows_height(), 0, 0), self.cells.colours.base)
            if not self.table.encounter.order:
                painter.setPen(self.cells.colours.muted)
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, EMPTY)
                return
            self._paint_rows(painter, event)
            self._paint_pointers(painter, event.region())

    def _rows_height(self) -> int:
        return min(self.verticalHeader().length() - self.verticalOffset(), self.viewport().height())

    def _paint_rows(self, painter: QPainter, event: QPaintEvent) -> None:
        cells, region, height = self.cells, event.region(), self.cells.row_height
        width, offset, selected = self.viewport().width(), self.verticalOffset(), self.desk.selected
        columns = [
            (column, self.columnViewportPosition(place), self.columnWidth(place))
            for place, column in enumerate(self.table.columns)
        ]
        edge = max(left + span for _, left, span in columns)
        for row in self.rows_in_view():
            top = row * height - offset
            dirty = region.intersected(QRect(0, top, width, height)).boundingRect()
            if dirty.isEmpty():
                continue
            line, start, end = self.table.line(row), dirty.left(), dirty.right()
            background = cells.background(line, row, line.who.id in selected)
            if end >= edge:
                painter.fillRect(edge, top, width - edge, height, background)
            for column, left, span in columns:
                if span and left <= end and left + span > start:
                    painter.drawPixmap(left, top, cells.tile(line, column, span, background))

    def _paint_pointers(self, painter: QPainter, region: QRegion) -> None:
        accent, current = self.cells.colours.accent, self.currentIndex()
        if (gap := self._drag.gap) is not None:
            y = min(gap * self.cells.row_height - self.verticalOffset(), self.viewport().height() - 1)
            painter.fillRect(0, max(0, y - 1), self.viewport().width(), 2, accent)
        elif self.desk.selected and self.hasFocus() and region.intersects(cell := self.visualRect(current)):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(accent)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            # Off the edge, whose pixels a screen scaled by a fraction shares with the next cell.
            painter.drawRoundedRect(cell.toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 3, 3)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.keyboard_moved.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._drag.release()  # a popup takes the mouse too, so the button's release would never come
        self.keyboard_moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moving = event.key() in _MOVING and not event.modifiers() & Qt.KeyboardModifier.AltModifier
        if event.text().isdecimal() and not event.modifiers() & _CHORDS:
            self.typed.emit(event.text())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.desk.selected:
            self.opened.emit(self.table.columns[self.currentIndex().column()].key)
        elif moving and not self.desk.selected and event.key() not in (Qt.Key.Key_Home, Qt.Key.Key_End):
            encounter = self.table.encounter
            self.desk.select([encounter.turn] if encounter.turn else encounter.order[:1])
        elif moving or event.matches(QKeySequence.StandardKey.SelectAll):
            if not self.desk.selected:
                self.selectionModel().clearCurrentIndex()  # or Qt would find nowhere to move to, and select nothing
            super().keyPressEvent(event)
        else:
            event.ignore()  # the window runs its command

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Home and End go up and down, as in a list. Left and Right pass over a column that has given way."""
        if action in (QTableView.CursorAction.MoveHome, QTableView.CursorAction.MoveEnd):
            row = 0 if action == QTableView.CursorAction.MoveHome else self.table.rowCount() - 1
            return self.table.index(row, max(0, self.currentIndex().column()))
        index = super().moveCursor(action, modifiers)
        while action in _SIDEWAYS and index.isValid() and not self.columnWidth(index.column()):
            index = index.siblingAtColumn(index.column() + _SIDEWAYS[action])
        return index

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.modifiers() & _EXTENDING or not index.isValid():
            super().mousePressEvent(event)
            return
        # A press on one of several selected rows keeps them all, for a drag or a change to them together.
        who = self.table.encounter.order[index.row()]
        self._pressed_chip = self._chip_at(index, event.position().toPoint())  # before a half-hidden row scrolls
        self.selectionModel().setCurrentIndex(index, _SELECT.NoUpdate)
        self.desk.select((who, *self.desk.selected) if who in self.desk.selected else (who,))
        self._drag.release()
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag.press(event.position().toPoint().y())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not self._drag.pressed:
            index = self.indexAt(point)
            opens = index.isValid() and (self.table.columns[index.column()].editable or self._chip_at(index, point))
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if opens else Qt.CursorShape.ArrowCursor)
        self._drag.move(point.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, gap = self._drag.pressed, self._drag.gap
        self._drag.release()
        if not pressed:
            super().mouseReleaseEvent(event)
        elif gap is not None:
            self.move_selected(gap)
        elif self.desk.selected:
            column = self.table.columns[self.currentIndex().column()]
            if self._pressed_chip:
                self.chip_opened.emit(self._pressed_chip)
            elif column.editable:
                self.opened.emit(column.key)
            else:
                self.desk.select(self.desk.selected[:1])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton and self.desk.selected:
            self.opened.emit(self.table.columns[index.column()].key)

    def move_selected(self, gap: int) -> None:
        """Put the selected rows ahead of the one that is now in row `gap`, or last."""
        order, chosen = self.table.encounter.order, set(self.desk.selected)
        moving = tuple(who for who in order if who in chosen)
        ahead = tuple(who for who in order[:gap] if who not in chosen)
        behind = tuple(who for who in order[gap:] if who not in chosen)
        if (*ahead, *moving, *behind) != order:
            self.desk.do(Place(moving, behind[0] if behind else None))

    def _chip_at(self, index: Index, point: QPoint) -> Chip | None:
        if self.table.columns[index.column()].look != "chips":
            return None
        boxes = self.cells.chip_boxes(self.visualRect(index), self.table.line(index.row()))
        return next((chip for chip, box in boxes if box.adjusted(-1, -3, 2, 3).contains(point)), None)
