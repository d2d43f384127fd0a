"""What every panel is given: the campaign, the selection, and a way to act and to speak to the GM."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gmtracker.campaign.session import Change
from gmtracker.controller import Controller
from gmtracker.encounter.actions import Action, Defend, Several
from gmtracker.encounter.language.words import Shown
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.rules.value import Forbidden, Refusal
from gmtracker.store.problems import FileProblem
from gmtracker.ui.theme import Tone, elided

type Work = Callable[[], object]
type Complain = Callable[[str], object]


class Offer(NamedTuple):
    label: str
    take: Work


class Notice(NamedTuple):
    """A message for the GM, with a button for each thing that he can do about it."""

    text: str
    tone: Tone = "text"
    offers: tuple[Offer, ...] = ()


class Desk(QObject):
    changed = Signal(object)  # a Change, already saved
    selection_changed = Signal()
    reopened = Signal()  # `controller` is now another campaign's
    left = Signal()  # another encounter is now the open one, in this campaign or another
    noticed = Signal(object)  # a Notice
    unsaved = Signal(str)  # why the campaign's file did not take a change
    wanted = Signal(str)  # the name of a panel to bring forward

    def __init__(self, controller: Controller, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.controller = controller
        self.selected: tuple[int, ...] = ()
        self.shown: Callable[[], Shown] = Shown  # the exchange panel puts its own here
        controller.subscribe(self._relay)

    @property
    def encounter(self) -> Encounter:
        return self.controller.encounter

    @property
    def current(self) -> Combatant | None:
        """The one whose sheet is shown: the first selected, or else the one whose turn it is."""
        who = self.selected[0] if self.selected else self.encounter.turn
        return self.encounter.combatants.get(who or 0)

    @property
    def selection_name(self) -> str:
        count = len(self.selected)
        return elided(self.encounter.combatants[self.selected[0]].name, 16) if count == 1 else f"{count} combatants"

    def select(self, ids: Iterable[int]) -> None:
        present = self.encounter.combatants
        chosen = tuple(who for who in dict.fromkeys(ids) if who in present)
        if chosen != self.selected:
            self.selected = chosen
            self.selection_changed.emit()

    def do(self, action: Action, complain: Complain | None = None) -> bool:
        forced = _forced(action)
        force = None if forced is None else lambda: self.controller.do(forced)
        return self.attempt(lambda: self.controller.do(action), complain, force)

    def run(self, line: str, complain: Complain | None = None) -> bool:
        """Carry out a quick-entry line, in which `.` stands for the selected rows."""
        selected, shown = self.selected, self.shown()

        def carry_out(words: str) -> None:
            before = self.encounter
            reply = self.controller.run(words, selected, shown)
            # The list and the log show what a step did, but not an answer, nor what a reader or a rescue has to add.
            more = reply.data.get("assumptions") or reply.data.get("differences") or "whole" in reply.data
            if reply.text and (more or self.encounter is before):
                self.say(reply.text)

        return self.attempt(lambda: carry_out(line), complain, lambda: carry_out(f"{line} force"))

    def undo(self) -> None:
        """Those whom it brings back are selected again."""
        before = self.encounter
        if self.attempt(self.controller.undo) and self.encounter.id == before.id:
            self.select([who for who in self.encounter.order if who not in before.combatants] or self.selected)

    def attempt(self, work: Work, complain: Complain | None = None, force: Work | None = None) -> bool:
        """Whether `work` went through. A refusal goes to `complain`, to be shown beside its cause, or to the window."""
        try:
            work()
        except FileProblem as problem:
            if complain:
                complain(str(problem))
            self.unsaved.emit(str(problem))
            return False
        except Refusal as refusal:
            if force and isinstance(refusal, Forbidden):
                self.say(str(refusal), "warning", Offer("Do it anyway", lambda: self.attempt(force, complain)))
            elif complain:
                complain(str(refusal))
            else:
                self.say(str(refusal), "danger")
            return False
        return True

    def say(self, text: str, tone: Tone = "text", *offers: Offer) -> None:
        self.noticed.emit(Notice(text, tone, offers))

    def show(self, panel: str) -> None:
        """Bring a panel forward and give it the keyboard: a tab's name, or "list", "entry", "exchange" or "log"."""
        self.wanted.emit(panel)

    def switch(self, controller: Controller) -> None:
        """Close the campaign and carry on with another."""
        self.controller.close()
        self.controller = controller
        self.selected = ()
        controller.subscribe(self._relay)
        self.left.emit()
        self.reopened.emit()
        self.selection_changed.emit()

    def _relay(self, change: Change) -> None:
        # Whoever has left is unselected first, so that no panel looks him up.
        selected, after = self.selected, change.after
        same_fight = after.id == change.before.id
        kept = self.selected = tuple(who for who in selected if same_fight and who in after.combatants)
        if not same_fight:
            self.left.emit()
        self.changed.emit(change)
        if kept != selected:
            self.selection_changed.emit()


def _forced(action: Action) -> Action | None:
    if isinstance(action, Defend):
        return replace(action, guard=replace(action.guard, forced=True))
    if isinstance(action, Several):
        return replace(action, actions=tuple(_forced(part) or part for part in action.actions))
    return replace(action, forced=True) if hasattr(action, "forced") else None
