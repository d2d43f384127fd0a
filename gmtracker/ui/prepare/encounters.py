"""The campaign's encounters, its party, and the open encounter's reinforcements."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from gmtracker.campaign import places
from gmtracker.controller import Change
from gmtracker.encounter.actions import Ids, Set
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.state import SIDE_NAMES, Combatant
from gmtracker.store.records import Member, Summary
from gmtracker.ui import theme
from gmtracker.ui.desk import Complain, Desk
from gmtracker.ui.drops import PICTURES, DropTarget, Taking, local_files, lone_file
from gmtracker.ui.popup import Trouble
from gmtracker.ui.prepare.asking import ask
from gmtracker.ui.prepare.rows import ENTER, Command, Line, Rows, icon_button
lazy from gmtracker.ui.prepare import imports

_TONES: dict[str, theme.Tone] = {"prepared": "accent", "running": "good", "paused": "warning", "finished": "muted"}


class _PartyRows(DropTarget, Rows[Member]):
    """Sheets that are dropped here are PCs."""

    def __init__(self, desk: Desk, describe: Callable[[Member], Line]) -> None:
        empty = "Drop the players' sheets here. Whoever you make a PC takes his wounds from fight to fight."
        super().__init__("Party", describe, empty)
        self._desk = desk
        self.setAcceptDrops(True)

    def taking(self, event: QDropEvent) -> Taking:
        paths = [] if lone_file(event.mimeData(), places.SUFFIX, *PICTURES) else local_files(event.mimeData())
        return partial(imports.import_files, self._desk, paths, side="pc") if paths else None


class EncountersPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._open = 0
        self._present: set[int] = set()  # the members who are in the open encounter
        self.encounters: Rows[Summary] = Rows("Encounters", self._describe_encounter, "", several=False)
        self.party = _PartyRows(desk, self._describe_member)
        self.reserves: Rows[Combatant] = Rows(
            "Reinforcements", _describe_reserve, "Those held in reserve take no turns until you bring them in."
        )
        self.troubles: dict[QWidget, Trouble] = {
            rows: Trouble() for rows in (self.encounters, self.party, self.reserves)
        }
        column = QVBoxLayout(self)
        column.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP)
        column.setSpacing(2)
        for rows, stretch, button, commands in (
            (
                self.encounters,
                4,
                icon_button("New", "add", self.new_encounter),
                self.encounters.offer(
                    Command("Open", self._switch, ENTER, "next"),
                    Command("Rename", self._rename, Qt.Key.Key_F2, "edit"),
                    Command("Duplicate", self._duplicate, icon="copy"),
                    Command("Delete", self._delete, Qt.Key.Key_Delete, "remove"),
                ),
            ),
            (
                self.party,
                4,
                icon_button("Import or update PCs…", "import", self.import_party),
                self.party.offer(
                    Command("Add to the fight", self._bring_members, ENTER, "add"),
                    Command("Heal", lambda: self._rest(self._members()), icon="check"),
                    Command("Heal all", lambda: self._rest(None), icon="shield"),
                    Command("Remove", self._dismiss, Qt.Key.Key_Delete, "remove"),
                ),
            ),
            (
                self.reserves,
                2,
                icon_button("Hold the selected back", "flag", self.hold_selected),
                self.reserves.offer(
                    Command("Bring in", lambda: self._bring_in(self.reserves.chosen), ENTER, "next"),
                    Command("Bring in all", lambda: self._bring_in(list(self.reserves.items)), icon="sword"),
                ),
            ),
        ):
            head = QHBoxLayout()
            head.addWidget(theme.heading(rows.accessibleName()), 1)
            head.addWidget(button)
            column.addLayout(head)
            column.addWidget(rows, stretch)
            column.addLayout(commands)
            column.addWidget(self.troubles[rows])
            column.addSpacing(theme.GAP)
        self.setFocusProxy(self.encounters)
        self.setAccessibleName("Encounters and party")
        desk.changed.connect(self._changed)
        desk.reopened.connect(self._refresh)

    def new_encounter(self) -> None:
        """With the party in it."""
        self._attempt(self.encounters, self._desk.controller.encounters.new)

    def import_party(self) -> None:
        imports.choose_files(self._desk, lambda desk, paths: imports.import_files(desk, paths, side="pc"))

    def hold_selected(self) -> None:
        if chosen := self._desk.selected:
            self._set_reserve(chosen, True)
        else:
            self.troubles[self.reserves].tell("Select combatants in the initiative list first.")

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _changed(self, change: Change) -> None:
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        controller, encounter = self._desk.controller, self._desk.encounter
        if (summaries := controller.encounters.all()) != self.encounters.items or encounter.id != self._open:
            self.encounters.fill(summaries)
        if encounter.id != self._open:
            self._open = encounter.id
            self.encounters.choose(lambda summary: summary.id == encounter.id)
        if (members := controller.party.all()) != self.party.items:
            self.party.fill(members)
        present = {one.member for one in encounter.combatants.values()}
        if present != self._present:
            self._present = present
            self.party.viewport().update()
        if (held := tuple(one for one in encounter.combatants.values() if one.reserve)) != self.reserves.items:
            self.reserves.fill(held)

    def _describe_encounter(self, summary: Summary) -> Line:
        open_ = summary.id == self._desk.encounter.id
        parts = (
            "open now" if open_ else "",
            f"{summary.size} combatant{'s' * (summary.size != 1)}",
            f"round {summary.round}" if summary.round else "",
        )
        return Line("  ·  ".join(filter(None, parts)), summary.status, _TONES[summary.status], open_)

    def _describe_member(self, member: Member) -> Line:
        sheet = member.sheet
        parts = [
            "" if member.dead else member.fate,
            "" if member.fp is None else f"FP {member.fp}/{sheet.fp}",
            *(f"{part.name} {'lost' if part.destroyed else 'crippled'}" for part in member.crippled),
            *(f"{spent} {pool} spent" for pool, spent in member.spent if spent),
            "" if member.id in self._present else "not in this encounter",
        ]
        tone: theme.Tone = "danger" if member.fate or member.hp <= 0 else "warning" if member.hp < sheet.hp else "muted"
        return Line("  ·  ".join(filter(None, parts)), "dead" if member.dead else f"HP {member.hp}/{sheet.hp}", tone)

    def _complaining(self, beside: QWidget) -> Complain | None:
        """Where the next refusal is to go. Earlier ones are wiped."""
        for trouble in self.troubles.values():
            trouble.tell("")
        return self.troubles[beside].tell if self.isVisible() else None

    def _attempt(self, beside: QWidget, work: Callable[[], Reply]) -> bool:
        return self._desk.attempt(lambda: self._desk.say(work().text), self._complaining(beside))

    def _switch(self) -> None:
        desk, key = self._desk, self.encounters.chosen[0].id
        if key == desk.encounter.id or self._attempt(self.encounters, lambda: desk.controller.encounters.open(key)):
            desk.show("list")  # so that Space starts it

    def _rename(self) -> None:
        summary, encounters = self.encounters.chosen[0], self._desk.controller.encounters
        ask(self, self._desk, "Name of the encounter", summary.name, lambda name: encounters.rename(summary.id, name))

    def _duplicate(self) -> None:
        self._attempt(self.encounters, lambda: self._desk.controller.encounters.duplicate(self.encounters.chosen[0].id))

    def _delete(self) -> None:
        self._attempt(self.encounters, lambda: self._desk.controller.encounters.delete(self.encounters.chosen[0].id))

    def _members(self) -> list[int]:
        return [member.id for member in self.party.chosen]

    def _bring_members(self) -> None:
        self._attempt(self.party, lambda: self._desk.controller.party.add_to_fight(self._members()))

    def _rest(self, members: list[int] | None) -> None:
        self._attempt(self.party, lambda: self._desk.controller.party.rest(members))

    def _dismiss(self) -> None:
        self._attempt(self.party, lambda: self._desk.controller.party.remove(self._members()))

    def _bring_in(self, held: list[Combatant]) -> None:
        self._set_reserve(tuple(one.id for one in held), False)

    def _set_reserve(self, who: Ids, held: bool) -> None:
        """Both lists and the log show it, so there is no message."""
        self._desk.do(Set(who, "reserve", held), self._complaining(self.reserves))


def _describe_reserve(one: Combatant) -> Line:
    detail = "  ·  ".join(filter(None, (SIDE_NAMES[one.side], "hidden from the players" if one.hidden else "")))
    return Line(detail, f"HP {one.hp}/{one.sheet.hp}")
