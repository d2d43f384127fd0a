"""The initiative order as a table. Rows are worked out only when they are looked at."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from gmtracker.encounter import views
from gmtracker.encounter.state import Encounter
from gmtracker.ui import theme
from gmtracker.ui.initiative.columns import COLUMNS, Column, Line
from gmtracker.ui.initiative.working import explained, spoken

Index = QModelIndex | QPersistentModelIndex

_DISPLAY = Qt.ItemDataRole.DisplayRole
_TOOLTIP = Qt.ItemDataRole.ToolTipRole
_SPOKEN = Qt.ItemDataRole.AccessibleTextRole
_DESCRIBED = Qt.ItemDataRole.AccessibleDescriptionRole
_ACROSS = Qt.Orientation.Horizontal


class InitiativeModel(QAbstractTableModel):
    def __init__(self, encounter: Encounter, columns: tuple[str, ...], parent: QObject) -> None:
        super().__init__(parent)
        self.encounter = encounter
        self.columns: tuple[Column, ...] = ()
        self._lines: dict[int, Line] = {}
        self.set_columns(columns)

    def set_columns(self, keys: tuple[str, ...]) -> None:
        """The name is always shown."""
        self.beginResetModel()
        self.columns = tuple(column for column in COLUMNS if column.key in ("name", *keys))
        self.places = {column.key: place for place, column in enumerate(self.columns)}
        self._lines = {}
        self.endResetModel()

    def line(self, row: int) -> Line:
        if row not in self._lines:
            encounter = self.encounter
            who, turn = encounter.order[row], encounter.turn
            aimed = turn is not None and turn != who and "to_hit" in self.places
            self._lines[row] = Line(
                views.row(encounter, who),
                who == turn,
                any(roll.who == who for roll in encounter.waiting),
                views.to_hit(encounter, turn, who) if turn and aimed else None,
            )
        return self._lines[row]

    def show(self, encounter: Encounter, in_view: range) -> None:
        """Move on to a new state, announcing only the cells in view that it changes."""
        if encounter.order != self.encounter.order:
            self.beginResetModel()
            self.encounter, self._lines = encounter, {}
            self.endResetModel()
            return
        before = self._lines
        self.encounter, self._lines = encounter, {}
        aims = []
        for row in in_view:
            old, new = before.get(row), self.line(row)
            if old is None or old[:-1] != new[:-1]:
                self.dataChanged.emit(self.createIndex(row, 0), self.createIndex(row, len(self.columns) - 1))
            elif old.to_hit != new.to_hit:
                aims.append(row)
        if aims:
            place = self.places["to_hit"]
            self.dataChanged.emit(self.createIndex(aims[0], place), self.createIndex(aims[-1], place))

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.encounter.order)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if not index.isValid() or role not in (_DISPLAY, _SPOKEN, _DESCRIBED, _TOOLTIP):
            return None
        line, column = self.line(index.row()), self.columns[index.column()]
        if role == _DISPLAY:
            return column.text(line)
        if role == _SPOKEN:
            return spoken(line, column)
        working = explained(line, column, self.encounter)
        return theme.tip(working) if role == _TOOLTIP else working

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != _ACROSS or not 0 <= section < len(self.columns):
            return None
        if role in (_DISPLAY, _SPOKEN):
            return self.columns[section].title
        return theme.tip(self.columns[section].help) if role == _TOOLTIP else None
