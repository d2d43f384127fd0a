"""What an import has to tell the GM, said once in a window that blocks nothing."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from html import escape
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QGridLayout, QProgressBar, QTextBrowser, QVBoxLayout

from gmtracker.campaign.folder import Haul, scan
from gmtracker.encounter.actions import Set
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.state import Combatant
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk, Offer
from gmtracker.ui.popup import Trouble
from gmtracker.ui.prepare.asking import window_of
from gmtracker.ui.sheet.subject import InFight

UPDATED = "The party is up to date. Wounds and your overrides are kept."
_MOST_LINES = 2_000
_MOST_BOXES = 12
_POLL_MS = 30


class Findings(NamedTuple):
    failed: Sequence[str] = ()
    differences: Sequence[str] = ()
    assumptions: Sequence[str] = ()


def _html(findings: Findings) -> str:
    headings = (("Could not be read", "danger"), ("What differs", "accent"), ("What had to be assumed", "warning"))
    parts = []
    for (title, tone), lines in zip(headings, findings, strict=True):
        if lines:
            parts.append(f'<p style="color: {theme.colours().tone(tone).name()}"><b>{title} ({len(lines):,})</b></p>')
            more = [f"… and {len(lines) - _MOST_LINES:,} more."] * (len(lines) > _MOST_LINES)
            parts += [f'<p style="margin: 3px 0 3px 10px">{escape(line)}</p>' for line in (*lines[:_MOST_LINES], *more)]
    return "".join(parts)


class Report(QDialog):
    def __init__(self, desk: Desk, title: str, headline: str) -> None:
        super().__init__(window_of(desk))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(theme.em(34))
        self.desk = desk
        self.headline = theme.label(headline, bold=True, wrap=True)
        self.lines = QTextBrowser()
        self.lines.setAccessibleName("What the import found")
        self.lines.hide()
        self.trouble = Trouble()
        self.buttons = QDialogButtonBox()
        self.leave = self.buttons.addButton("Close", QDialogButtonBox.ButtonRole.RejectRole)
        self.buttons.rejected.connect(self.reject)
        self.column = QVBoxLayout(self)
        for widget in (self.headline, self.lines, self.trouble, self.buttons):
            self.column.addWidget(widget)
        self.leave.setDefault(True)
        self.leave.setFocus()
        desk.reopened.connect(self.reject)

    def tell(self, findings: Findings) -> None:
        self.lines.setHtml(_html(findings))
        self.lines.show()
        self.resize(theme.em(40), theme.em(min(11 + 2 * sum(map(len, findings)), 30)))


def _change_side(subjects: Sequence[InFight], side: str) -> None:
    """The subjects know whether they are still in the open encounter; an id alone could by now be another's."""
    who = tuple(him.id for subject in subjects if (him := subject.combatant))
    subjects[0].do(lambda _: Set(who, "side", side))


def offer_as_pcs(desk: Desk, joined: Sequence[Combatant]) -> list[Offer]:
    others = [InFight(desk, one) for one in joined if one.side != "pc"]
    label = "Make it a PC" if len(others) == 1 else "Make them PCs"
    return [Offer(label, lambda: desk.attempt(lambda: _change_side(others, "pc")))] if others else []


class ArrivalReport(Report):
    """For files that joined the encounter. `keep` saves them to the library as well."""

    def __init__(
        self,
        desk: Desk,
        headline: str,
        findings: Findings,
        joined: Sequence[Combatant],
        keep: Callable[[], Reply] | None,
    ) -> None:
        super().__init__(desk, "Imported", headline)
        self.boxes: dict[QCheckBox, InFight] = {}
        if 0 < len(joined) <= _MOST_BOXES:
            grid = QGridLayout()
            grid.addWidget(theme.label("Tick the players' characters: they join the party.", "muted"), 0, 0, 1, 3)
            for at, one in enumerate(joined):
                name = theme.metrics().elidedText(one.name, Qt.TextElideMode.ElideRight, theme.em(11))
                box = QCheckBox(theme.literal(name))
                self.boxes[box] = InFight(desk, one)
                box.clicked.connect(partial(self._tick, box, "foe" if one.side == "pc" else one.side))
                grid.addWidget(box, 1 + at // 3, at % 3)
            self.column.insertLayout(1, grid)
            desk.changed.connect(self._follow)
            self._follow()
        if keep:
            button = self.buttons.addButton("Keep in the library too", QDialogButtonBox.ButtonRole.ActionRole)
            button.setAutoDefault(False)
            button.clicked.connect(lambda: desk.attempt(lambda: self.headline.setText(keep().text), self.trouble.tell))
        self.tell(findings)

    def _tick(self, box: QCheckBox, otherwise: str) -> None:
        side = "pc" if box.isChecked() else otherwise
        self.desk.attempt(lambda: _change_side([self.boxes[box]], side), self.trouble.tell)
        self._follow()

    def _follow(self) -> None:
        for box, subject in self.boxes.items():
            him = subject.combatant
            box.setEnabled(him is not None)
            box.setChecked(him is not None and him.side == "pc")


class LibraryImport(Report):
    """Files are read on another thread, which touches neither Qt nor the campaign, and stored here as one step."""

    def __init__(self, desk: Desk, paths: Sequence[Path]) -> None:
        source = paths[0].name if len(paths) == 1 else f"{len(paths):,} files"
        super().__init__(desk, "Import to the library", f"Reading {source}…")
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Files read")
        self.bar.setRange(0, 0)
        self.bar.setFormat("%v of %m files")
        self.column.insertWidget(1, self.bar)
        self.leave.setText("Cancel")
        self._progress = [0, 0]
        self._haul: Future[Haul | None] = Future()
        cancelled = Event()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        self.rejected.connect(self._timer.stop)
        self.rejected.connect(lambda: cancelled.set())
        Thread(target=_read, args=(paths, self._progress, cancelled, self._haul), daemon=True).start()

    def _poll(self) -> None:
        done, total = self._progress
        self.bar.setMaximum(total)
        self.bar.setValue(done)
        if self._haul.done():
            self._timer.stop()
            self.bar.hide()
            self.leave.setText("Close")
            self.headline.setText("Nothing was imported.")
            self.desk.attempt(self._store, self.trouble.tell)

    def _store(self) -> None:
        if haul := self._haul.result():
            reply = self.desk.controller.library.take(haul)
            findings = Findings(reply.data["failed"], (), reply.data["assumptions"])
            self.headline.setText(reply.text.partition("\n")[0])
            self.desk.say(self.headline.text(), "warning" if findings.failed else "text")
            if any(findings):
                self.tell(findings)
            else:
                self.accept()


def _read(paths: Sequence[Path], progress: list[int], cancelled: Event, haul: Future[Haul | None]) -> None:
    def count(done: int, total: int) -> None:
        progress[:] = done, total

    try:
        haul.set_result(scan(paths, count, cancelled.is_set))
    except Exception as error:  # raised again on the window's thread, where it can be shown
        haul.set_exception(error)
