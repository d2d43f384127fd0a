"""Pasted stat blocks beside what was understood of them. The GM corrects either side, and then adds them."""

from collections.abc import Callable, Container, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QKeySequence, QShortcut, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QTextEdit,
    QToolTip,
    QVBoxLayout,
)

from gmtracker.campaign.folder import haul_of
from gmtracker.campaign.merge import merged
from gmtracker.campaign.shelf import listed
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.state import MAX_COPIES
from gmtracker.formats.read import read_text
from gmtracker.formats.reading import Reading
from gmtracker.rules.following import following
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.ui import theme
from gmtracker.ui.boxes import PageBox, SteadyTabs, spin_box
from gmtracker.ui.desk import Desk, Offer
from gmtracker.ui.popup import Trouble
from gmtracker.ui.prepare.asking import side_box, window_of
from gmtracker.ui.prepare.marking import Mark, marks
from gmtracker.ui.prepare.report import UPDATED, ArrivalReport, Findings
from gmtracker.ui.sheet.subject import Subject
from gmtracker.ui.sheet.view import SheetView

MAX_TEXT = 200_000
MAX_BLOCKS = 200
_PAUSE_MS = 200
_PROMPT = (
    "Paste or type stat blocks here, such as\n\nGoblin\nST 9; DX 11; IQ 9; HT 10\nDodge 8; DR 1\nSpear (12): 1d imp"
)


class Pasted(Subject):
    """A creature that is nowhere yet. The GM's corrections to its sheet outlast corrections to its text."""

    def __init__(self, desk: Desk, reading: Reading) -> None:
        super().__init__(desk)
        self.reading = reading
        self.side, self.copies = reading.side, reading.copies
        self.seen: set[str] = set()  # the assumptions that have been in view
        self._sheet = reading.sheet

    @property
    def sheet(self) -> Sheet:
        return self._sheet

    @property
    def corrected(self) -> Reading:
        untold = tuple(sentence for sentence in self.reading.assumptions if sentence not in self.seen)
        return replace(self.reading, sheet=self._sheet, side=self.side, copies=self.copies, assumptions=untold)

    def renamed_to(self, reading: Reading) -> bool:
        return replace(self.reading.sheet, name=reading.sheet.name, notes=reading.sheet.notes) == reading.sheet

    def read_again(self, reading: Reading) -> None:
        untouched = self._sheet == self.reading.sheet
        self._sheet = reading.sheet if untouched else merged(self.reading.sheet, self._sheet, reading.sheet)
        self.side = reading.side if self.side == self.reading.side else self.side
        self.copies = reading.copies if self.copies == self.reading.copies else self.copies
        self.reading = reading

    def _store(self, sheet: Sheet) -> None:
        self._sheet = following(self._sheet, sheet).checked()

    def _require_home(self) -> None:
        """It can go to whichever campaign is open."""


def _require_short(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise Refusal(f"That is more than {MAX_TEXT:,} characters. Save it as a text file, and import that.")


class PasteWindow(QDialog):
    def __init__(self, desk: Desk, text: str, drafts: Sequence[Pasted] = ()) -> None:
        _require_short(text)
        super().__init__(window_of(desk))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Paste stat blocks")
        self._desk = desk
        self.drafts = list(drafts)
        self._spare: list[Pasted] = []  # corrected ones that the text, half retyped, no longer yields
        self.marks: list[Mark] = []
        self._readable = False
        self.text = PageBox(text)
        self.text.setAccessibleName("Stat blocks")
        self.text.setPlaceholderText(_PROMPT)
        self.text.setTabChangesFocus(True)
        self.tabs = SteadyTabs()
        self.tabs.setAccessibleName("Creatures")
        self.tabs.setExpanding(False)
        self.tabs.setDrawBase(False)
        self.view = SheetView()
        self.legend = theme.label("", "muted", wrap=True)
        self.assumed = theme.label("", "warning", wrap=True)
        self.trouble = Trouble()
        self.side = side_box()
        self.copies = spin_box("Copies", 1, MAX_COPIES, 1)
        self.copies.setPrefix("× ")
        self.keep, self.go = QPushButton("Save to the library"), QPushButton("Add to the encounter")
        self.go.setToolTip("Ctrl+Enter")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._arrange()
        self._pause.timeout.connect(self._read)
        self.text.textChanged.connect(self._pause.start)
        self.text.cursorPositionChanged.connect(self._follow_cursor)
        self.text.viewport().installEventFilter(self)
        self.tabs.currentChanged.connect(self._turn)
        self.side.currentIndexChanged.connect(self._place)
        self.copies.valueChanged.connect(self._place)
        self.view.turned.connect(self._label_tabs)
        self.keep.clicked.connect(self._keep)
        self.go.clicked.connect(self._add)
        QShortcut(QKeySequence("Ctrl+Return"), self, self._add)
        self._read()
        (self.go if self._readable else self.text).setFocus()

    def _arrange(self) -> None:
        cancel = QPushButton("Cancel")
        cancel.clicked.connect(self.reject)
        left, right, buttons = QVBoxLayout(), QVBoxLayout(), QHBoxLayout()
        left.addWidget(self.text, 1)
        for note in (self.trouble, self.legend, self.assumed):
            left.addWidget(note)
        head = QHBoxLayout()
        head.addWidget(self.tabs, 1)
        head.addStretch()
        head.addWidget(self.side)
        head.addWidget(self.copies)
        right.addLayout(head)
        right.addWidget(self.view, 1)
        self.view.setFrameShape(SheetView.Shape.StyledPanel)
        buttons.addStretch()
        for widget in (self.go, self.keep, cancel):
            buttons.addWidget(widget)
        self.go.setDefault(True)
        grid = QGridLayout(self)
        grid.addWidget(theme.heading("The text"), 0, 0)
        grid.addWidget(theme.heading("What was understood: click anything to correct it"), 0, 1)
        grid.addLayout(left, 1, 0)
        grid.addLayout(right, 1, 1)
        grid.addLayout(buttons, 2, 0, 1, 2)
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(1, theme.em(30))
        self.resize(min(theme.em(66), self.screen().availableSize().width()), min(theme.em(43), 680))

    def reject(self) -> None:
        """Escape is easily pressed, so work that was done here can be had back."""
        desk, text, drafts = self._desk, self.text.toPlainText(), self.drafts
        self.view.finish_editing()
        if self.text.document().isModified() or any(draft.sheet != draft.reading.sheet for draft in drafts):
            again = Offer("Open it again", lambda: desk.attempt(lambda: PasteWindow(desk, text, drafts).show()))
            desk.say("The stat block was not added.", "text", again)
        super().reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (mark := self._mark_at(self.text.cursorForPosition(event.pos()))):
            said = f"Read as: {mark.label}" if mark.label else "Not understood. It is kept in the notes."
            QToolTip.showText(event.globalPos(), theme.tip(said), self.text)
            return True
        return False

    def _read(self) -> None:
        self._pause.stop()
        self.trouble.tell("")
        self.marks = []
        self._readable = bool(self.text.toPlainText().strip()) and self._desk.attempt(self._parse, self.trouble.tell)
        self.text.setExtraSelections([self._highlight(mark) for mark in self.marks])
        missed = sum(not mark.label for mark in self.marks)
        passages = "The underlined passage was" if missed == 1 else f"The {missed} underlined passages were"
        legend = f"{passages} not understood, and will be kept in the notes." if missed else "All of it was understood."
        self.legend.setText(legend if self.marks else "")
        for widget in (self.side, self.copies, self.go, self.keep):
            widget.setEnabled(self._readable)
        self._label_tabs()
        self._turn()

    def _parse(self) -> None:
        text = self.text.toPlainText()
        _require_short(text)
        readings = read_text(text)
        if len(readings) > MAX_BLOCKS:
            raise Refusal(f"That is more than {MAX_BLOCKS} creatures. Save it as a file, and import that.")
        self._spare, self.drafts = [*self.drafts, *self._spare], []
        for reading in readings:
            draft = next((draft for draft in self._spare if draft.reading.sheet.name == reading.sheet.name), None)
            if draft := draft or next((draft for draft in self._spare if draft.renamed_to(reading)), None):
                self._spare.remove(draft)
                draft.read_again(reading)
            self.drafts.append(draft or Pasted(self._desk, reading))
        self._spare = [draft for draft in self._spare if draft.sheet != draft.reading.sheet]
        self.marks = marks(text, readings)

    def _highlight(self, mark: Mark) -> QTextEdit.ExtraSelection:
        cursor, look = QTextCursor(self.text.document()), QTextCharFormat()
        cursor.setPosition(mark.start)
        cursor.setPosition(mark.end, QTextCursor.MoveMode.KeepAnchor)
        look.setBackground(theme.colours().wash("good" if mark.label else "warning"))
        if not mark.label:
            look.setForeground(theme.colours().warning)
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = cursor, look
        return selection

    def _label_tabs(self) -> None:
        names = [draft.name for draft in self.drafts] if self._readable else []
        self.tabs.blockSignals(True)
        while self.tabs.count() > len(names):
            self.tabs.removeTab(self.tabs.count() - 1)
        for at, name in enumerate(names):
            if at == self.tabs.count():
                self.tabs.addTab("")
            self.tabs.setTabText(at, theme.literal(name[:30]))
        self.tabs.blockSignals(False)
        self.tabs.setVisible(len(names) > 1)
        self._label_go()

    def _label_go(self) -> None:
        count = sum(draft.copies for draft in self.drafts) if self._readable else 0
        self.go.setText(f"Add {count} creatures to the encounter" if count > 1 else "Add to the encounter")

    def _shown(self) -> Pasted | None:
        return self.drafts[self.tabs.currentIndex()] if self._readable else None

    def _turn(self) -> None:
        draft = self._shown()
        self.view.show_subject(draft)
        assumptions = draft.reading.assumptions if draft else ()
        self.assumed.setText("\n".join(f"Assumed: {sentence}" for sentence in assumptions))
        self.assumed.setVisible(bool(assumptions))
        if draft:
            draft.seen.update(assumptions)
            with QSignalBlocker(self.side), QSignalBlocker(self.copies):
                self.side.setCurrentIndex(self.side.findData(draft.side or "foe"))
                self.copies.setValue(draft.copies)

    def _place(self) -> None:
        if draft := self._shown():
            draft.side, draft.copies = self.side.currentData(), self.copies.value()
            self._label_go()

    def _mark_at(self, cursor: QTextCursor) -> Mark | None:
        return next((mark for mark in self.marks if mark.start <= cursor.position() <= mark.end), None)

    def _follow_cursor(self) -> None:
        if not self._pause.isActive() and (mark := self._mark_at(self.text.textCursor())):
            self.tabs.setCurrentIndex(mark.reading)

    def _finish(self, work: Callable[[list[Reading]], Reply]) -> None:
        if self._pause.isActive():
            self._read()
        if self.view.finish_editing() and self._readable:
            readings = [draft.corrected for draft in self.drafts]
            before = self._desk.encounter.combatants
            if self._desk.attempt(lambda: self._tell(work(readings), before), self.trouble.tell):
                self.accept()

    def _tell(self, reply: Reply, before: Container[int]) -> None:
        findings = Findings((), reply.data.get("differences", ()), reply.data["assumptions"])
        if joined := [one.name for who, one in self._desk.encounter.combatants.items() if who not in before]:
            headline = f"Added {listed(joined)}."
        else:
            headline = UPDATED if findings.differences else reply.text.partition("\n")[0]
        self._desk.say(headline)
        if any(findings):
            ArrivalReport(self._desk, headline, findings, [], None).show()

    def _add(self) -> None:
        self._finish(self._desk.controller.add)

    def _keep(self) -> None:
        self._finish(lambda readings: self._desk.controller.library.take(haul_of(readings)))
