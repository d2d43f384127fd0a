"""An open campaign. Every change is made here: worked out, committed, and only then told to the views."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gmtracker.campaign.draft import Draft
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.log import Entry
from gmtracker.encounter.state import Encounter
from gmtracker.rules.dice import Dice
from gmtracker.rules.value import Refusal
from gmtracker.store.log import LogRow
from gmtracker.store.store import Store

CHANGED_ELSEWHERE = "The campaign has just been changed in another window. Look at it, then try again."


class Change(NamedTuple):
    before: Encounter
    after: Encounter
    entries: tuple[Entry, ...]  # newly logged
    rewound: bool  # the log must be read again
    campaign: bool  # the library, party, groups or list of encounters changed
    step: int = 0
    undone: bool = False  # it is rewound only by losing what was logged after `step`


class Session:
    def __init__(self, store: Store, dice: Dice) -> None:
        self.store = store
        self.subscribers: list[Callable[[Change], object]] = []
        self.logged: tuple[LogRow, ...] = ()
        self.previous: Encounter | None = None  # the open one a step ago, if that step has just been made
        self._dice = dice

    @contextmanager
    def step(self, label: str = "") -> Iterator[Draft]:
        """With no label, the step takes that of its first action."""
        with self._changing() as told:
            draft = Draft(self.store, self._dice, label)
            yield draft
            draft.close()
            rows = self.store.add(draft, draft.encounter)
            told += [row for owner, row in rows if owner == draft.encounter.id]

    @contextmanager
    def _changing(self, *, rewinding: bool = False) -> Iterator[list[LogRow]]:
        store = self.store
        before, listings, revision = store.encounter, store.listings, store.database.revision
        step = store.position.step
        rows: list[LogRow] = []
        behind = False
        try:
            with store.writing() as behind:
                yield rows
        except BaseException:
            rows = []
            raise
        finally:
            # Another program's steps are shown even when ours is refused.
            if store.database.revision != revision:
                undone = not behind and store.position.step < step
                self._tell(before, listings, rows, rewound=rewinding or behind, undone=undone)

    def _tell(
        self, before: Encounter, listings: int, rows: list[LogRow], *, rewound: bool, undone: bool = False
    ) -> None:
        store = self.store
        self.logged = tuple(rows)
        entries = tuple(row.entry for row in rows)
        rewound = rewound or before.id != store.encounter.id
        self.previous = None if rewound else before
        listed = listings != store.listings
        change = Change(before, store.encounter, entries, rewound, listed, store.position.step, undone)
        for subscriber in tuple(self.subscribers):
            subscriber(change)

    def refresh(self) -> bool:
        before, listings = self.store.encounter, self.store.listings
        if moved := self.store.refresh():
            self._tell(before, listings, [], rewound=True)
        return moved

    def move_to(self, store: Store) -> None:
        left, self.store = self.store, store
        left.database.close()
        self._tell(left.encounter, -1, [], rewound=True)

    def undo(self) -> Reply:
        with self._travelling():
            label = self.store.position.undo_label
            if not label:
                raise Refusal("There is nothing to undo.")
            self.store.go_to(self.store.position.step - 1)
        return Reply(f"Undone: {label}", {"undone": label})

    def redo(self) -> Reply:
        with self._travelling():
            label = self.store.position.redo_label
            if not label:
                raise Refusal("There is nothing to redo.")
            self.store.go_to(self.store.position.step + 1)
        return Reply(f"Redone: {label}", {"redone": label})

    def undo_to(self, step: int) -> Reply:
        with self._travelling():
            count = self.store.position.step - step
            if count <= 0 or step < 1:
                raise Refusal("There is nothing after that to undo.")
            if self.store.others_played_since(step):
                raise Refusal("Another encounter has been played or prepared since, and would be undone too.")
            self.store.go_to(step)
        return Reply(f"Undone: {count:,} step{'s' * (count > 1)}", {"undone": count})

    @contextmanager
    def _travelling(self) -> Iterator[None]:
        seen = self.store.database.revision
        with self._changing(rewinding=True):
            if self.store.database.revision != seen:
                raise Refusal(CHANGED_ELSEWHERE)
            yield
