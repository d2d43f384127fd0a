"""A painted page of blocks, with a cursor over their cells. It knows nothing of what the blocks say."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from gmtracker.ui import theme
from gmtracker.ui.sheet.block import Block
from gmtracker.ui.sheet.cells import Cell, Field

_KEY = Qt.Key
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class Page(QWidget):
    """Each signal carries a `Cell` whose box is in the page's own coordinates."""

    used = Signal(object)
    missed = Signal()  # a click on no cell
    typed = Signal(object, str)
    cleared = Signal(object)
    asked = Signal(object)  # for its menu
    reached = Signal(object)  # by the keyboard

    def __init__(self) -> None:
        super().__init__()
        self._placed: list[tuple[int, Block]] = []
        self._cursor: Cell | None = None
        self._pointed: Cell | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, the single keys are still the list's
        self.setMouseTracking(True)

    def lay(self, blocks: Sequence[Block]) -> int:
        """Show these from the top down, repainting only those that are new in their place. Gives their height."""
        placed, top = [], 0
        for block in blocks:
            placed.append((top, block))
            top += block.height
        if placed != self._placed:
            for y, block in set(placed).symmetric_difference(self._placed):
                self.update(0, y, self.width(), block.height)
            self._placed = placed
            self._point(None)
            if self._cursor and self.hasFocus():
                self.move_to(self.cursor_cell())
        return top

    def cells(self) -> Iterator[Cell]:
        for top, block in self._placed:
            for cell in block.cells:
                yield _lowered(cell, top)

    def find_cell(self, name: str) -> Cell | None:
        found = ((top, cell) for top, block in self._placed for cell in block.cells if cell.name == name)
        return next((_lowered(cell, top) for top, cell in found), None)

    def cursor_cell(self) -> Cell | None:
        """The cell that the cursor was on, or the nearest to where that was."""
        if not (last := self._cursor):
            return next((cell for cell in self.cells() if isinstance(cell.use, Field)), None)
        return min(self.cells(), key=lambda cell: (cell.name != last.name, _apart(cell, last)), default=None)

    def field_after(self, step: int) -> Cell | None:
        """The next cell after the cursor, or before it, that takes text."""
        cells, here = list(self.cells())[::step], self.cursor_cell()
        onward = cells[cells.index(here) + 1 :] if here else cells
        return next((cell for cell in onward if isinstance(cell.use, Field)), None)

    def move_to(self, cell: Cell | None) -> None:
        self._touch(self._cursor)
        self._cursor = cell
        self._touch(cell)
        if cell:
            self.setAccessibleDescription(", ".join(filter(None, (cell.name, cell.value, cell.tip))))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, region = theme.colours(), event.region()
        painter = QPainter(self)
        painter.fillRect(event.rect(), colours.base)
        width, bottom = self.width(), event.rect().bottom()
        marked = self._cursor if self.hasFocus() else None
        for top, block in self._placed:
            if top > bottom:
                break
            if region.intersects(QRect(0, top, width, block.height)):
                painter.translate(0, top)
                block.paint_ground(painter)
                if (cell := self._pointed) and top <= cell.box[1] < top + block.height:
                    painter.fillRect(QRect(*cell.box).translated(0, -top), colours.selection)
                block.paint(painter)
                painter.translate(0, -top)
        if marked:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours.accent, 2))
            painter.drawRoundedRect(QRect(*marked.box).adjusted(1, 1, -1, -1), 3, 3)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self._at(event.position().toPoint())
        self._point(cell if cell and cell.use else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (cell := self._at(event.position().toPoint())):
            self.missed.emit()
        elif event.button() == Qt.MouseButton.LeftButton:
            self.used.emit(cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has already rolled or removed, and a second would do it to whatever lies there now."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if cell := self._at(event.pos()) if by_mouse else self.cursor_cell():
            self.asked.emit(cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, here = event.key(), self.cursor_cell()
        if here is None:
            event.ignore()
        elif there := self._toward(key, here):
            self.move_to(there)
            self.reached.emit(there)
        elif key in (_KEY.Key_Return, _KEY.Key_Enter, _KEY.Key_Space):
            self.used.emit(here)
        elif key in (_KEY.Key_Delete, _KEY.Key_Backspace):
            self.cleared.emit(here)
        elif event.text().strip() and event.text().isprintable() and not event.modifiers() & _COMMAND:
            self.typed.emit(here, event.text())
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == _TOOL_TIP and isinstance(event, QHelpEvent):
            cell = self._at(event.pos())
            text = explanation(cell) if cell else ""
            QToolTip.showText(event.globalPos(), theme.tip(text), self, QRect(*cell.box) if cell else QRect())
            return True
        if kind == _LEAVE:
            self._point(None)
        elif kind == _FOCUS_IN:
            self.move_to(self.cursor_cell())
        return super().event(event)

    def _toward(self, key: int, here: Cell) -> Cell | None:
        if key not in _MOVES:
            return None
        cells, (_, y, _, height) = list(self.cells()), here.box
        if key in (_KEY.Key_Home, _KEY.Key_End):
            return cells[0 if key == _KEY.Key_Home else -1]
        if key in (_KEY.Key_Left, _KEY.Key_Right):
            cells.sort(key=lambda cell: (cell.box[1] // 4, cell.box[0]))
            return cells[min(max(cells.index(here) + _MOVES[key], 0), len(cells) - 1)]
        if _MOVES[key] > 0:
            onward = [cell for cell in cells if cell.box[1] >= y + height - 2]
        else:
            onward = [cell for cell in cells if cell.box[1] + cell.box[3] <= y + 2]
        leap = _MOVES[key] * theme.em(20) if key in (_KEY.Key_PageUp, _KEY.Key_PageDown) else 0
        return min(onward, key=lambda cell: _apart(cell, _lowered(here, leap)), default=here)

    def _at(self, point: QPoint) -> Cell | None:
        x, y = point.x(), point.y()
        for top, block in self._placed:
            for cell in block.cells if top <= y < top + block.height else ():
                left, upper, width, height = cell.box
                if left <= x < left + width and upper <= y - top < upper + height:
                    return _lowered(cell, top)
        return None

    def _point(self, cell: Cell | None) -> None:
        if cell != self._pointed:
            self._touch(self._pointed)
            self._pointed = cell
            self._touch(cell)
            shapes = Qt.CursorShape
            typing = cell and isinstance(cell.use, Field) and not cell.use.again
            self.setCursor(shapes.IBeamCursor if typing else shapes.PointingHandCursor if cell else shapes.ArrowCursor)

    def _touch(self, cell: Cell | None) -> None:
        if cell:
            self.update(*cell.box)


_TOOL_TIP, _LEAVE, _FOCUS_IN = QEvent.Type.ToolTip, QEvent.Type.Leave, QEvent.Type.FocusIn
_MOVES: dict[int, int] = {
    **dict.fromkeys((_KEY.Key_Up, _KEY.Key_Left, _KEY.Key_PageUp, _KEY.Key_Home), -1),
    **dict.fromkeys((_KEY.Key_Down, _KEY.Key_Right, _KEY.Key_PageDown, _KEY.Key_End), 1),
}


def explanation(cell: Cell) -> str:
    """A cell with no value is a button, whose name says what it does."""
    return "\n".join(filter(None, ("" if cell.value else cell.name, cell.tip)))


def _lowered(cell: Cell, by: int) -> Cell:
    x, y, width, height = cell.box
    return cell._replace(box=(x, y + by, width, height))


def _apart(one: Cell, other: Cell) -> float:
    """Distance for the arrow keys, by which the next row always beats a far one in the same column."""
    (x, y, width, _), (other_x, other_y, other_width, _) = one.box, other.box
    gap = max(x - other_x - other_width, other_x - x - width, 0)
    return abs(y - other_y) * 40 + gap + abs(x + width / 2 - other_x - other_width / 2) / 10
