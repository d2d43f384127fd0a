"""An open campaign: its parts, its log, and what goes in and out as files."""

from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from gmtracker.campaign.exports import write_sheets, written
from gmtracker.campaign.session import Change, Session
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.state import Encounter, Side
from gmtracker.rules.dice import Dice
from gmtracker.rules.value import Refusal
from gmtracker.store.backups import Keeper
from gmtracker.store.log import LogRow, Sought
from gmtracker.store.store import Store
lazy from gmtracker.campaign.arrivals import arrive, as_read, assumptions_of, namesake
lazy from gmtracker.campaign.creation import copy
lazy from gmtracker.campaign.encounters import Encounters
lazy from gmtracker.campaign.groups import Groups
lazy from gmtracker.campaign.library import Library
lazy from gmtracker.campaign.party import Party
lazy from gmtracker.campaign.recollection import as_the_players_have_it
lazy from gmtracker.formats.reading import Reading
lazy from gmtracker.reports.export import export, export_roster
lazy from gmtracker.reports.story import Story


class Campaign:
    def __init__(self, store: Store, dice: Dice) -> None:
        self.session = Session(store, dice)
        self.folders = [Path()]  # where `add` looks for a file
        self.backups = Keeper(store.database)

    # The parts are imported when they are first used, since the first screen needs none of them.

    @cached_property
    def library(self) -> Library:
        return Library(self.session)

    @cached_property
    def party(self) -> Party:
        return Party(self.session)

    @cached_property
    def groups(self) -> Groups:
        return Groups(self.session)

    @cached_property
    def encounters(self) -> Encounters:
        return Encounters(self.session)

    @property
    def path(self) -> Path:
        return self.session.store.path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def encounter(self) -> Encounter:
        return self.session.store.encounter

    def subscribe(self, callback: Callable[[Change], object]) -> None:
        self.session.subscribers.append(callback)

    def refresh(self) -> bool:
        """Take in the steps that another program has made, if any. Cheap enough to poll."""
        return self.session.refresh()

    def add(self, readings: Sequence[Reading], side: Side | None = None, source: str = "") -> Reply:
        """Unless he is put on another side, one who is named like a member of the party is that member's new sheet."""
        with self.session.step() as draft:
            arrivals = []
            for reading in readings:
                add = replace(as_read(reading), side=side) if side else as_read(reading)
                as_pc = (side or reading.side or "pc") == "pc"
                arrivals.append((add, namesake(draft, add, source) if as_pc else None))
            arrive(draft, arrivals, assumptions_of(readings), source)
        return draft.reply

    # History

    @property
    def undo_label(self) -> str:
        return self.session.store.position.undo_label

    @property
    def redo_label(self) -> str:
        return self.session.store.position.redo_label

    def undo(self) -> Reply:
        return self.session.undo()

    def redo(self) -> Reply:
        return self.session.redo()

    def undo_to(self, step: int) -> Reply:
        return self.session.undo_to(step)

    def encounter_at(self, step: int, encounter: Encounter | None = None) -> Encounter:
        """This encounter, or else the open one, as that step left it."""
        store, now = self.session.store, encounter or self.encounter
        if step == store.position.step - 1 and now is self.encounter and self.session.previous:
            return self.session.previous
        found = now if step >= store.position.step else store.read_encounter(now.id, step)
        if found is None:
            raise Refusal(f"{now.name} did not exist yet.")
        return found

    @property
    def logged(self) -> tuple[LogRow, ...]:
        """The rows of the last change's entries."""
        return self.session.logged

    @property
    def last_entry(self) -> int:
        """The id of the newest row in any encounter's log."""
        return self.session.store.position.last_entry

    def log(
        self,
        limit: int | None = None,
        before: int | None = None,
        after: int | None = None,
        kinds: Collection[str] = (),
        who: int = 0,
        search: str = "",
        encounter: int | None = None,
    ) -> list[LogRow]:
        """The newest `limit` rows that match, with ids between `after` and `before`, oldest first."""
        sought = Sought(limit, before, after, kinds, who, search)
        return self.session.store.log(encounter or self.encounter.id, sought)

    # Files

    def stories(self, whole: bool = False) -> list[Story]:
        ids = [summary.id for summary in self.encounters.all()] if whole else [self.encounter.id]
        return [
            Story(self.name, self.encounters.get(key), [row.entry for row in self.log(encounter=key)]) for key in ids
        ]

    def export(self, path: Path | str, *, players: bool = False, working: bool = True, whole: bool = False) -> Reply:
        stories = [as_the_players_have_it(self, story) if players else story for story in self.stories(whole)]
        export(path, stories, players=players, working=working, whole=whole)
        return written(path)

    def export_roster(self, path: Path | str) -> Reply:
        """A page to print, or a spreadsheet that can be imported again."""
        if Path(path).suffix.lower() == ".csv":
            return write_sheets(path, [replace(one.sheet, name=one.name) for one in self.encounter.in_order()])
        export_roster(path, self.name, self.encounter)
        return written(path)

    def save_copy(self, path: Path | str) -> Reply:
        return self._copy(path, f"Saved a copy as {path}.")

    def carry_on(self, path: Path | str) -> Reply:
        """Copy the campaign to another file, and go on there."""
        reply = self._copy(path, f"The campaign now goes on in {path}.")
        store = Store(Path(path).absolute())
        self.backups = Keeper(store.database)
        self.session.move_to(store)
        return reply

    def _copy(self, path: Path | str, done: str) -> Reply:
        self.backups.wait()
        whole = copy(self.session.store, Path(path).absolute())
        loss = f" It holds this fight as it stands; the log and the rest of {self.path.name} could not be read."
        return Reply(done if whole else done + loss, {"path": str(path), "whole": whole})

    def back_up(self, interval: timedelta | None = None) -> None:
        """Returns at once. `backups.problem` then says if it failed."""
        self.backups.start(interval)

    def close(self) -> None:
        self.backups.wait()
        self.session.store.database.close()
