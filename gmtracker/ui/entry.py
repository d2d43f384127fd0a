"""The quick-entry bar: a line to type, its completions, and what it will do."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from gmtracker.encounter.waiting import needs_total
from gmtracker.ui import theme
from gmtracker.ui.boxes import TextBox
from gmtracker.ui.caption import Caption
from gmtracker.ui.desk import Desk
from gmtracker.ui.keys import Keys
lazy from gmtracker.ui.completions import CompletionStrip

MAX_HISTORY = 200
MAX_SUGGESTIONS = 30
PROMPT = "Quick entry:  hit orc2 9 cut neck"


class QuickEntry(TextBox):
    def __init__(self, desk: Desk, keys: Keys, history: list[str]) -> None:
        super().__init__()
        self.desk, self.keys, self.history = desk, keys, history
        self.preview = Caption("muted")
        self.completions: list[str] = []
        self._strip: CompletionStrip | None = None
        self._recalled = len(history)
        self._draft = self._refused = ""
        self._on_loan = False  # the keyboard goes back to the list after this line
        self.setAccessibleName("Quick entry")
        self.setPlaceholderText(PROMPT)
        self.setTextMargins(4, 2, 4, 2)
        self.textEdited.connect(self._suggest)
        self.textChanged.connect(self._foresee)
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self._foresee)
        desk.reopened.connect(self._foresee)
        keys.changed.connect(self._foresee)
        self._foresee()

    def with_preview(self) -> QWidget:
        bar = QWidget()
        row = QHBoxLayout(bar)
        row.setContentsMargins(theme.GAP, 4, theme.GAP, 5)
        row.setSpacing(theme.MARGIN)
        row.addWidget(self, 2)
        row.addWidget(self.preview, 3)
        return bar

    def begin(self, text: str) -> None:
        self.setFocus()
        self._on_loan = True
        self.setText(text)
        self._suggest()

    def submit(self) -> None:
        line = self.text().strip()
        self._offer([])
        if line:
            self.history[:] = [*(old for old in self.history if old != line), line][-MAX_HISTORY:]
            self._recalled = len(self.history)
            # Emptied first, so that the step does not pay for a preview of the line that made it.
            self.clear()
            if not self.desk.run(line):
                self._refused = line
                self.setText(line)
                self.preview.show_words("")
                return
        if self._on_loan or not line:
            self.desk.show("list")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            tab = event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
            # Even with nothing to complete, or the rest of the line would run as single keys elsewhere.
            if event.type() == QEvent.Type.KeyPress and tab and self.text().strip():
                self._complete(-1 if event.key() == Qt.Key.Key_Backtab else 1)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.key():
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.submit()
            case Qt.Key.Key_Up:
                self._recall(-1)
            case Qt.Key.Key_Down:
                self._recall(1)
            case Qt.Key.Key_Escape:
                self.clear()
                event.ignore()
            case _ if event.text() != "/" or self.text():  # by itself it is the key that leads here
                super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.rehint()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._on_loan = False
        self._offer([])
        super().focusOutEvent(event)
        self.rehint()

    def rehint(self) -> None:
        if not self.text():
            self._foresee()

    def _recall(self, step: int) -> None:
        if self._recalled == len(self.history):
            self._draft = self.text()
        self._recalled = min(max(self._recalled + step, 0), len(self.history))
        self.setText([*self.history, self._draft][self._recalled])
        self._offer([])

    def _follow(self) -> None:
        """A refused line has had its day once it is forced, or the fight moves on. It is still in the history."""
        if self._refused and self.text() == self._refused:
            self.clear()
        self._refused = ""
        self._foresee()

    def _foresee(self) -> None:
        line = self.text().strip()
        words = self.desk.controller.preview(line, self.desk.selected, self.desk.shown()) if line else self._hint()
        self.preview.show_words(words.replace("\n", "; "))
        self.preview.setToolTip(theme.tip(words) if line else "")

    def _hint(self) -> str:
        """The keys that matter now."""
        if self.hasFocus():
            typed, named = "Type a line; Tab completes it", {"list": "back to the list"}
        elif self.window().focusWidget() not in (self.keys.rows, None):
            typed, named = "", {"list": "back to the list"}
        elif self.desk.encounter.status == "finished":
            typed, named = "This fight is over", {"export": "export", "encounters": "encounters"}
        elif waiting := self.desk.encounter.waiting:
            shown = self.desk.shown().roll
            roll = next((roll for roll in waiting if roll.id == shown), waiting[0])
            verdicts = {"pass": True, "fail": False}.items()
            named = {key: key for key, passed in verdicts if not needs_total(self.desk.encounter, roll, passed)}
            typed, named = "Type the total rolled", named | {"roll": "roll it", "skip": "skip"}
        elif self.desk.selected:
            typed, named = "Type a hit: 9 neck", {"attack": "attack", "stunned": "stun", "next": "next turn"}
        elif self.desk.encounter.order:
            typed, named = "Select a target", {"next": "next turn", "library": "add creatures"}
        else:
            typed, named = "Type: add orc x3", {"library": "library", "add": "add from files"}
        keys = {self.keys.shown(name, 1): does for name, does in (named | {"commands": "all commands"}).items()}
        return "   ·   ".join(filter(None, [typed, *(f"{key} {does}" for key, does in keys.items() if key)]))

    def _suggest(self) -> None:
        self._recalled = len(self.history)
        line = self.text()
        found = self.desk.controller.complete(line) if line.strip() else []
        self._offer([whole for whole in found if whole.strip() != line.strip()][:MAX_SUGGESTIONS])

    def _offer(self, lines: list[str]) -> None:
        self.completions = lines
        if lines and not self._strip:
            self._strip = CompletionStrip(self)
            self._strip.clicked.connect(lambda index: self._accept(self.completions[index.row()]))
        if self._strip and lines:
            self._strip.offer(lines, self.width() + self.preview.width())
        elif self._strip:
            self._strip.hide()

    def _complete(self, step: int) -> None:
        if len(self.completions) == 1:
            self._accept(self.completions[0])
        elif self.completions and self._strip:
            self.setText(self.completions[self._strip.step(step)].rstrip())

    def _accept(self, line: str) -> None:
        self.setText(line if line.endswith(("/", " ")) else f"{line} ")
        self._suggest()
