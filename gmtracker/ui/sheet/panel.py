"""The sheet of the selected combatant, or else of the one whose turn it is."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QPushButton, QStackedLayout, QVBoxLayout, QWidget

from gmtracker.encounter.actions import Add
from gmtracker.encounter.order import coming
from gmtracker.encounter.state import Combatant
from gmtracker.encounter.turns import takes_turns
from gmtracker.rules.sheet import Sheet
from gmtracker.ui import icons, theme
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk
from gmtracker.ui.sheet.identity import NAME
from gmtracker.ui.sheet.subject import InFight
from gmtracker.ui.sheet.view import PAUSE_MS, SheetView

_MOST_AHEAD = 20


class SheetPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.view = SheetView()
        self._desk = desk
        self._subjects: dict[int, InFight] = {}  # so that each keeps his open attack and the pool that he pays from
        self._empty: QWidget | None = None
        self._ahead = Chore(self, desk)
        self._prepared: set[Sheet] = set()
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.view)
        self.setAccessibleName("Sheet")
        self.setFocusProxy(self.view)
        self.view.turned.connect(self._turn_page)
        desk.reopened.connect(self._forget)
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self._follow)
        self._follow()
        self._turn_page()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(29), theme.em(46))

    def new_sheet(self) -> None:
        """Add a creature with the rules' defaults, and open its name."""
        before = self._desk.encounter.combatants
        if self.finish_editing() and self._desk.do(Add(Sheet("New creature"))):
            self._desk.select(who for who in self._desk.encounter.combatants if who not in before)
            self.rename()

    def rename(self) -> None:
        self._desk.show("sheet")
        self.view.edit(NAME)

    def finish_editing(self) -> bool:
        return self.view.finish_editing()

    def _follow(self) -> None:
        him = self._desk.current
        self.view.show_subject(self._subject(him) if him else None)
        self._ahead.start(self._looking_ahead(), 2 * PAUSE_MS)

    def _forget(self) -> None:
        self._subjects.clear()
        self._prepared.clear()

    def _subject(self, him: Combatant) -> InFight:
        if (subject := self._subjects.get(him.id)) is None or subject.combatant is not him:
            subject = self._subjects[him.id] = InFight(self._desk, him)
        return subject

    def _looking_ahead(self) -> Iterator[None]:
        """A sheet takes several times longer to lay out than to paint, so the next one is made ready in a pause.

        So is one of each kind among those who follow, since any of them may be picked as a target.
        """
        encounter = self._desk.encounter
        onward = (encounter.combatants[who] for who in dict.fromkeys(coming(encounter)))
        soon = list(islice(filter(takes_turns, onward), _MOST_AHEAD))
        self._prepared &= {him.sheet for him in soon}
        for him in soon:
            if him is soon[0] or him.sheet not in self._prepared:
                yield from self.view.preparing(self._subject(him))
                self._prepared.add(him.sheet)

    def _turn_page(self) -> None:
        shown = self.view if self.view.subject else self._empty or self._make_empty()
        if shown is not self._stack.currentWidget():
            self._stack.setCurrentWidget(shown)
            self.setFocusProxy(shown)

    def _make_empty(self) -> QWidget:
        self._empty = QWidget()
        words = theme.label(
            "Select a combatant to see and edit its sheet, or make one from nothing.", "muted", wrap=True
        )
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        button = QPushButton("New creature")
        icons.set_icon(button, "add")
        button.clicked.connect(self.new_sheet)
        column = QVBoxLayout(self._empty)
        column.addStretch(2)
        column.addWidget(words)
        column.addWidget(button, 0, Qt.AlignmentFlag.AlignCenter)
        column.addStretch(3)
        self._empty.setFocusProxy(button)
        self._stack.addWidget(self._empty)
        return self._empty
