"""A list of things to prepare with, and the commands on them, each reachable by button, menu and key."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QToolTip,
)

from gmtracker.ui import icons, theme
from gmtracker.ui.frames import own_viewport
from gmtracker.ui.lettering import RIGHT
from gmtracker.ui.popup import add_item, flat_button, new_menu
from gmtracker.ui.selecting import whole_rows

_Index = QModelIndex | QPersistentModelIndex
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_LONGEST_TIP = 900
_NARROWEST = 3  # pixels to a letter: text that is longer by this measure is cut before it is laid out
ENTER = Qt.Key.Key_Return


class Listed(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...


class Line(NamedTuple):
    """What a row says besides its name. It is asked for only when the row is in view."""

    detail: str
    aside: str = ""
    tone: theme.Tone = "muted"  # of the aside
    strong: bool = False


class Command(NamedTuple):
    """It acts on the chosen rows, so it is offered only when there are some."""

    title: str
    act: Callable[[], object]
    key: Qt.Key | None = None
    icon: str = ""  # one with an icon has a button too


class Rows[T: Listed](QListView):
    def __init__(self, name: str, describe: Callable[[T], Line], empty: str, *, several: bool = True) -> None:
        super().__init__()
        own_viewport(self)
        self.items: Sequence[T] = ()
        self.describe = describe
        self.empty = empty
        self._commands: Sequence[Command] = ()
        self._buttons: list[QToolButton] = []
        self._listed: list[str] = []
        self._names = QStringListModel(self)  # a model written in Python is too slow to reset at 5,000 rows
        self.setModel(self._names)
        self.setItemDelegate(_Painter(self, self._words))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(theme.em(3))
        self.setAccessibleName(name)
        if several:
            self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.doubleClicked.connect(self._enter)
        self.selectionModel().selectionChanged.connect(self._enable)

    @property
    def chosen(self) -> list[T]:
        return [self.items[row] for row in sorted(index.row() for index in self.selectedIndexes())]

    def fill(self, items: Sequence[T], *, afresh: bool = False) -> None:
        """Whatever was chosen stays so, unless `afresh`; failing that, the row in its place is."""
        kept = set() if afresh else {(type(item), item.id) for item in self.chosen}
        ids = {key for _, key in kept}
        place, scrolled = (0, 0) if afresh else (self.currentIndex().row(), self.verticalScrollBar().value())
        self.items = items
        if (names := [item.name for item in items]) != self._listed:
            self._listed = names
            self._names.setStringList(names)
        self.viewport().update()
        rows = [
            row for row, item in enumerate(items if kept else ()) if item.id in ids and (type(item), item.id) in kept
        ]
        self._select(rows or [min(max(place, 0), len(items) - 1)] if items else [])
        self.verticalScrollBar().setValue(scrolled)

    def choose(self, wanted: Callable[[T], bool]) -> None:
        if rows := [row for row, item in enumerate(self.items) if wanted(item)]:
            self._select(rows)
            self.scrollTo(self.currentIndex())

    def offer(self, *commands: Command) -> QHBoxLayout:
        """Gives their row of buttons."""
        self._commands = commands
        row = QHBoxLayout()
        row.setSpacing(0)
        for command in commands:
            if command.icon:
                self._buttons.append(icon_button(command.title, command.icon, command.act))
                row.addWidget(self._buttons[-1])
        row.addStretch()
        self._enable()
        return row

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._bound(event):
            command.act()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._bound(event):
            event.accept()
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (row := self.indexAt(event.pos()).row()) >= 0:
            name, line = self._words(row)
            QToolTip.showText(event.globalPos(), theme.tip(f"{name}\n{line.detail[:_LONGEST_TIP]}".strip()), self)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chosen:
            menu = new_menu(self)
            for command in self._commands:
                add_item(menu, command.title, command.act)
            menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colours().muted)
                room = self.viewport().rect().adjusted(theme.em(1), 0, -theme.em(1), 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty)

    def _words(self, row: int) -> tuple[str, Line]:
        return self.items[row].name, self.describe(self.items[row])

    def _bound(self, event: QKeyEvent) -> Command | None:
        key = ENTER if event.key() == Qt.Key.Key_Enter else event.key()
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return next((command for command in self._commands if plain and command.key == key and self.chosen), None)

    def _enter(self) -> None:
        for command in self._commands:
            if command.key == ENTER:
                command.act()

    def _select(self, rows: Sequence[int]) -> None:
        flags = QItemSelectionModel.SelectionFlag
        if rows:
            self.selectionModel().setCurrentIndex(self._names.index(rows[0]), flags.NoUpdate)
            self.selectionModel().select(whole_rows(self._names, rows), flags.ClearAndSelect)
        self._enable()

    def _enable(self) -> None:
        for button in self._buttons:
            button.setEnabled(self.selectionModel().hasSelection())


class _Painter(QStyledItemDelegate):
    def __init__(self, view: QListView, words: Callable[[int], tuple[str, Line]]) -> None:
        super().__init__(view)
        self._words = words

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(theme.em(8), theme.em(2.4))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        colours, rect, state = theme.colours(), option.rect, option.state
        name, line = self._words(index.row())
        if state & _SELECTED or index.row() % 2:
            painter.fillRect(rect, colours.selection if state & _SELECTED else colours.stripe)
        if state & _FOCUSED:
            painter.fillRect(rect.x(), rect.y(), 3, rect.height(), colours.accent)
        left, width, tall = rect.x() + theme.MARGIN, rect.width() - 2 * theme.MARGIN, rect.height() // 2 - 1
        top, small = rect.y() + 2, theme.letters(0.85)
        aside = small.write(painter, (left, top, width, tall), line.aside, colours.tone(line.tone), RIGHT)
        theme.letters(1, line.strong).write(painter, (left, top, width - aside - theme.GAP, tall), name, colours.text)
        detail = line.detail[: width // _NARROWEST]
        small.write(painter, (left, top + tall - 1, width, tall), detail, colours.muted)


def icon_button(title: str, icon: str, act: Callable[[], object]) -> QToolButton:
    button = flat_button(title, act)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    icons.set_icon(button, icon)
    return button
