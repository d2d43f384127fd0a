"""The initiative order as a table. Rows are worked out only when they are looked at."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from gmtracker.encounter import views
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.ui import theme
from gmtracker.ui.initiative.columns import COLUMNS, Column, Line, face
from gmtracker.ui.initiative.working import explained, spoken

type Index = QModelIndex | QPersistentModelIndex

_DISPLAY = Qt.ItemDataRole.DisplayRole
_TOOLTIP = Qt.ItemDataRole.ToolTipRole
_SPOKEN = Qt.ItemDataRole.AccessibleTextRole
_DESCRIBED = Qt.ItemDataRole.AccessibleDescriptionRole
_ACROSS = Qt.Orientation.Horizontal


def _acting(encounter: Encounter) -> Combatant | None:
    return encounter.combatants.get(encounter.turn or 0)


def _line(encounter: Encounter, shown: views.Row, to_hit: views.ToHit | None) -> Line:
    who = shown.combatant.id
    return Line(shown, who == encounter.turn, any(roll.who == who for roll in encounter.waiting), to_hit)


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
            self._lines[row] = self.line_in(self.encounter, row)
        return self._lines[row]

    def line_in(self, encounter: Encounter, row: int) -> Line:
        who = encounter.order[row]
        return _line(encounter, views.row(encounter, who), self._to_hit(encounter, who))

    def _to_hit(self, encounter: Encounter, who: int) -> views.ToHit | None:
        return views.to_hit(encounter, encounter.turn, who) if encounter.turn and "to_hit" in self.places else None

    def show(self, encounter: Encounter, in_view: range) -> None:
        """Move on to a new state, announcing only the cells in view that it changes."""
        if encounter.order != self.encounter.order:
            self.beginResetModel()
            self.encounter, self._lines = encounter, {}
            self.endResetModel()
            return
        before, was = self._lines, self.encounter
        self.encounter, self._lines = encounter, {}
        # With no holds or aims about, a row depends only on the rules, its combatant and the one who acts.
        apart = encounter.rules is was.rules and not (encounter.bonds or was.bonds)
        same_attacker = _acting(encounter) is _acting(was)
        aims = []
        for row in in_view:
            old = before.get(row)
            if old and apart and old.who is encounter.combatants[old.who.id] and not old.who.covers:
                to_hit = old.to_hit if same_attacker else self._to_hit(encounter, old.who.id)
                self._lines[row] = _line(encounter, old.row, to_hit)
            new = self.line(row)
            if old is None or old.acting != new.acting:
                self._announce((row,), range(len(self.columns)))
            elif old[:-1] != new[:-1]:
                self._announce((row,), [at for at, one in enumerate(self.columns) if face(old, one) != face(new, one)])
            elif old.to_hit != new.to_hit:
                aims.append(row)
        if aims:
            self._announce(aims, (self.places["to_hit"],))

    def _announce(self, rows: Sequence[int], places: Sequence[int]) -> None:
        if places:
            self.dataChanged.emit(self.createIndex(rows[0], places[0]), self.createIndex(rows[-1], places[-1]))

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
