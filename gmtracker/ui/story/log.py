"""The log of the open encounter, with its search, its filters and the GM's notes."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QLineEdit, QPushButton, QWidget

from gmtracker.campaign.session import Change
from gmtracker.encounter.actions import Note
from gmtracker.encounter.log import Kind
from gmtracker.store.log import LogRow
from gmtracker.ui import theme
from gmtracker.ui.boxes import ChoiceBox, TextBox
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk
from gmtracker.ui.frames import Yielding
from gmtracker.ui.story.lines import PAGE, LogLines
lazy from gmtracker.ui.story.then import ThenCard

KINDS: dict[str, tuple[Kind, ...]] = {
    "All kinds": (),
    "Attacks": ("attack", "defense"),
    "Injury": ("damage", "injury"),
    "Other rolls": ("roll",),
    "Changes": ("change",),
    "Turns": ("turn",),
    "Joins, leaves": ("join", "leave"),
    "Rules": ("rules",),
    "Notes": ("note",),
}
_SEARCH_DELAY_MS = 120
_AHEAD_DELAY_MS = 50
ROWS_A_SLICE = 4_000


class _CombatantBox(ChoiceBox):
    """Lists the combatants only when it is reached for, so that no step has to."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.addItem("Everyone", 0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._list()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._list()
        self.view().setMinimumWidth(min(theme.em(24), self.view().sizeHintForColumn(0) + theme.em(2.5)))
        super().showPopup()

    def _list(self) -> None:
        fight, chosen = self._desk.encounter, self.currentData()
        self.clear()
        self.addItem("Everyone", 0)
        for one in (*fight.in_order(), *fight.departed.values()):
            self.addItem(one.name if one.id in fight.combatants else f"{one.name} (left)", one.id)
        self.setCurrentIndex(max(0, self.findData(chosen)))


class LogPanel(QWidget):
    """The controls stand beside the lines, since the panel has width to spare and no height."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._stale = True
        self._filter: tuple[tuple[Kind, ...], int, str] = ((), 0, "")
        self._ready: dict[int | None, list[LogRow]] = {}
        self._loading, self._reading_ahead = Chore(self, desk), Chore(self, desk)
        self.then: ThenCard | None = None
        self.lines = LogLines(self._read)
        self.search = _box("Search the log", "Search the log")
        self.kind = ChoiceBox()
        self.kind.addItems(list(KINDS))
        self.who = _CombatantBox(desk)
        self.note = _box("Add a note", "Add a note, which the players never see")
        self.chart = QPushButton("HP chart")
        self._typing = QTimer(self, singleShot=True, interval=_SEARCH_DELAY_MS)
        self._lay_out()
        self.setFocusProxy(self.lines)

        self.lines.picked.connect(self._look_back)
        self.lines.activated.connect(self._undo_back)
        self.search.textChanged.connect(self._typed)
        self.search.returnPressed.connect(self._go_to_matches)
        self._typing.timeout.connect(self._refilter)
        self.kind.activated.connect(self._refilter)
        self.who.activated.connect(self._refilter)
        self.note.returnPressed.connect(self._add_note)
        self.chart.clicked.connect(self.show_chart)
        desk.changed.connect(self._follow)
        desk.reopened.connect(self._start_afresh)

    def _lay_out(self) -> None:
        for box, name in ((self.kind, "Show one kind of entry"), (self.who, "Show one combatant's entries")):
            box.setAccessibleName(name)
            box.setToolTip(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(7)
        controls = QWidget()
        grid = QGridLayout(controls)
        grid.setContentsMargins(4, 0, 4, 0)
        grid.setSpacing(4)
        grid.addWidget(self.search, 0, 0, 1, 2)
        grid.addWidget(self.kind, 1, 0)
        grid.addWidget(self.who, 1, 1)
        grid.addWidget(self.note, 2, 0)
        grid.addWidget(self.chart, 2, 1)
        grid.setRowStretch(3, 1)
        self._controls = Yielding(controls)
        self.lines.setMinimumHeight(theme.em(2))
        across = QHBoxLayout(self)
        across.setContentsMargins(0, 0, 0, 0)
        across.setSpacing(0)
        across.addWidget(self.lines, 1)
        across.addWidget(self._controls)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(60), theme.em(7.4))

    def focus_search(self) -> None:
        self._controls.reach(self.search)
        self.search.selectAll()

    def start_note(self) -> None:
        self._controls.reach(self.note)

    def show_chart(self) -> None:
        self._desk.show("chart")

    def _matches(self, before: int | None, after: int | None = None) -> list[LogRow]:
        kinds, who, search = self._filter
        return self._desk.controller.log(limit=PAGE, before=before, after=after, kinds=kinds, who=who, search=search)

    def _seek(self, before: int | None) -> Iterator[None]:
        """Has the page before an id ready for `_read`. A filter may have to go through the whole log for it."""
        found: list[LogRow] = []
        end = before or self._desk.controller.last_entry + 1
        while True:
            after = max(0, end - ROWS_A_SLICE) if any(self._filter) else 0
            found[:0], end = self._matches(end, after), after + 1
            if len(found) >= PAGE or not after:
                break
            yield
        self._ready = {before: found[-PAGE:]}

    def _read(self, before: int | None) -> list[LogRow]:
        rows = self._ready.pop(before) if before in self._ready else self._matches(before)
        if len(rows) == PAGE and any(self._filter):
            self._reading_ahead.start(self._seek(rows[0].id), _AHEAD_DELAY_MS)
        return rows

    def _load(self) -> Iterator[None]:
        yield from self._seek(None)
        nothing = "Nothing has happened yet. Add combatants, then press Start."
        self.lines.placeholder = "No entry matches the search and filters." if any(self._filter) else nothing
        self.lines.reload()

    def _reload(self) -> None:
        self._ready = {}
        self._reading_ahead.stop()
        self._stale = not self.isVisible()
        self._loading.stop() if self._stale else self._loading.start(self._load())

    def _follow(self, change: Change) -> None:
        if change.after.id != change.before.id:
            self._start_afresh()
        elif self._stale or self._loading.busy or not self.isVisible():
            self._reload()
        elif change.rewound:
            if any(self._filter) or not (change.undone and self.lines.take_back(change.step)):
                self._reload()
        else:
            rows = self._desk.controller.logged if change.entries else ()
            self.lines.append(self._matches(None, rows[0].id - 1) if rows and any(self._filter) else rows)

    def _start_afresh(self) -> None:
        self.kind.setCurrentIndex(0)
        self.who.setCurrentIndex(0)
        self.search.clear()
        self._refilter()

    def _typed(self) -> None:
        self._typing.start()

    def _refilter(self) -> None:
        self._typing.stop()
        self._filter = (KINDS[self.kind.currentText()], self.who.currentData(), self.search.text().strip())
        self._reload()

    def _go_to_matches(self) -> None:
        self._refilter()
        self.lines.setFocus()

    def _add_note(self) -> None:
        if self.note.text().strip() and self._desk.do(Note(self.note.text().strip())):
            self.note.clear()
            self._desk.show("list")

    def _look_back(self) -> None:
        row = self.lines.current
        if row is None:
            if self.then:
                self.then.hide()
            return
        if self.then is None:
            self.then = ThenCard(self._desk, self)
            self.then.undo.clicked.connect(self._undo_back)
            self.then.dismiss.clicked.connect(self._stop_looking)
            self.lines.installEventFilter(self)
        then = self.then
        self._desk.attempt(lambda: then.present(row))

    def _stop_looking(self) -> None:
        self.lines.pick(None)

    def _undo_back(self) -> None:
        row, then = self.lines.current, self.then
        if row and then and then.undo.isEnabled():
            self._desk.attempt(lambda: self._desk.controller.undo_to(row.step), then.complain)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The card covers other panels, so it goes when the GM turns to one of them."""
        if isinstance(event, QFocusEvent) and event.lostFocus() and self.window().focusWidget() is not watched:
            self._stop_looking()
        return False

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._reload()

    def hideEvent(self, event: QHideEvent) -> None:
        self._reading_ahead.stop()
        self._stop_looking()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._stop_looking()


def _box(placeholder: str, name: str) -> QLineEdit:
    box = TextBox(placeholderText=placeholder, clearButtonEnabled=True)
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setSizePolicy(box.sizePolicy().Policy.Ignored, box.sizePolicy().verticalPolicy())
    return box
