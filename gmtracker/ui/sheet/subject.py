"""Whose sheet a page shows, and so where its edits go."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from gmtracker.encounter.actions import Action, EditSheet, Ids
from gmtracker.encounter.state import Combatant
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.ui.desk import Desk


class Subject(ABC):
    """A sheet and its home. It also holds what the GM has opened or chosen on the page, which is no undo step."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.opened = -1  # the attack whose every field is shown
        self.unfolded = False  # long lists are shown whole
        self._pool = "fp"
        self._controller = desk.controller

    @property
    @abstractmethod
    def sheet(self) -> Sheet:
        """As it stands now, or as it last stood if it is gone."""

    @abstractmethod
    def _store(self, sheet: Sheet) -> None: ...

    @property
    def combatant(self) -> Combatant | None:
        """Only a sheet in the open encounter has live numbers and can roll."""
        return None

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def pool(self) -> str:
        """The one that spells are paid from."""
        return self._pool if self._pool in ("hp", *(pool.name for pool in self.sheet.pools)) else "fp"

    def pay_from(self, pool: str) -> None:
        self._pool = pool

    def save(self, sheet: Sheet) -> None:
        if sheet != self.sheet:
            self._require_home()
            self._store(sheet.checked())

    def state(self, **values: Any) -> None:
        self.save(self.sheet.stating(**values))

    def do(self, action: Callable[[Ids], Action]) -> None:
        self._require_home()
        if self.combatant is None:
            raise Refusal(f"{self.name} is not in the open encounter.")
        self._controller.do(action((self.combatant.id,)))

    def roll(self, action: Callable[[Ids], Action]) -> None:
        """If the roll waits for the table, the total that is typed next belongs to the list, not to the sheet."""
        waiting = len(self.desk.encounter.waiting)
        self.do(action)
        if len(self.desk.encounter.waiting) > waiting:
            self.desk.show("list")

    def _require_home(self) -> None:
        if self.desk.controller is not self._controller:
            raise Refusal(f"{self.name} is in a campaign that is now closed.")


class InFight(Subject):
    """One combatant of one encounter. Ids start afresh in each encounter, and an undone one is given out again."""

    def __init__(self, desk: Desk, combatant: Combatant) -> None:
        super().__init__(desk)
        self._encounter = desk.encounter.id
        self._seen = combatant
        self._left = False

    @property
    def combatant(self) -> Combatant | None:
        encounter = self.desk.encounter
        here = self.desk.controller is self._controller and encounter.id == self._encounter
        found = encounter.combatants.get(self._seen.id) if here else None
        self._left = found is None or (self._left and (found.name, found.sheet) != (self._seen.name, self._seen.sheet))
        if found is None or self._left:
            return None
        self._seen = found
        return found

    @property
    def sheet(self) -> Sheet:
        return (self.combatant or self._seen).sheet

    @property
    def name(self) -> str:
        return (self.combatant or self._seen).name

    def _store(self, sheet: Sheet) -> None:
        self.do(lambda who: EditSheet(who[0], sheet))
