"""Making a campaign file: a new one, a copy, or one to carry on in."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from gmtracker.campaign.draft import Draft
from gmtracker.campaign.encounters import begin
from gmtracker.campaign.folder import haul_of
from gmtracker.campaign.samples import stage
from gmtracker.campaign.session import Session
from gmtracker.campaign.stocking import stock
from gmtracker.encounter.state import Encounter
from gmtracker.formats.shipped import bestiary
from gmtracker.rules.dice import Dice
from gmtracker.rules.value import Refusal
from gmtracker.store import files, rescue
from gmtracker.store.store import Store


def create(path: Path, *, sample: bool) -> None:
    """If another program makes the same file meanwhile, that one stands."""
    with files.building(path, replace=False) as file:
        _found(file, (lambda draft: stage(draft, "fight")) if sample else begin)


def _found(file: Path, first_encounter: Callable[[Draft], None]) -> None:
    store = Store(file, blank=True)
    # A fixed seed, so that the sample fight is the same for everyone.
    with closing(store.database), Session(store, Dice(0)).step() as draft:
        stock(draft, haul_of(bestiary(), "Bestiary"))
        first_encounter(draft)
        draft.label = ""  # which puts it beyond undo


def copy(store: Store, path: Path) -> bool:
    """Whether the copy is whole. If the file cannot be read and no backup fits, it holds only the open encounter."""
    with files.building(path) as file:
        if store.database.is_at(path):
            raise Refusal(f"{path.name} is the open campaign itself. Choose another name.")
        if rescue.is_readable(store.database):
            files.copy(store.database.driver, store.path, file)
        elif not rescue.rebuild(store.database, file):
            _found(file, lambda draft: _adopt(draft, store.encounter))
            return False
    return True


def _adopt(draft: Draft, encounter: Encounter) -> None:
    begin(draft)
    cast = {who: replace(one, member=0) for who, one in encounter.combatants.items()}
    draft.encounter = replace(encounter, id=draft.encounter.id, combatants=cast)
