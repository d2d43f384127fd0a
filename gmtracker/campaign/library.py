"""The campaign's creatures. A copy in a fight shares a sheet that never changes, so it cannot change its source."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from gmtracker.campaign.arrivals import join
from gmtracker.campaign.exports import write_sheets
from gmtracker.campaign.folder import Haul, creature_of, haul_of, legible
from gmtracker.campaign.groups import add_group
from gmtracker.campaign.search import Index
from gmtracker.campaign.session import Session
from gmtracker.campaign.shelf import Shelf, checked_name, listed
from gmtracker.campaign.stocking import library_of, stock
from gmtracker.encounter.actions import Add
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.state import Combatant, Side
from gmtracker.formats.reading import Reading
from gmtracker.rules.following import following
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.store.records import Creature, Group


class Library(Shelf[Creature]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, Creature)
        self._built = Index()

    def _take_in(self, gone: list[Creature], new: list[Creature]) -> None:
        super()._take_in(gone, new)
        self._built.update(self._sorted, gone, new)

    @property
    def _index(self) -> Index:
        self.all()  # takes in what has changed
        return self._built

    def loading(self) -> Iterator[None]:
        return self.session.store.loading(Creature)

    def indexing(self) -> Iterator[None]:
        """The work of the next search that can be done ahead, in slices."""
        return self._index.preparing()

    def search(self, query: str, folder: str = "", tag: str = "") -> list[Creature]:
        found = self._index.search(query)
        if folder:
            found = [creature for creature in found if f"{creature.folder}/".startswith(f"{folder}/")]
        return [creature for creature in found if tag in creature.tags] if tag else found

    def named(self, typed: str) -> list[Creature]:
        return self._index.named(typed)

    def starting(self, typed: str) -> list[Creature]:
        return self._index.starting(typed)

    def pick(self, typed: str) -> Creature:
        """A slip of the finger is never guessed at, since it would put the wrong monster on the table."""
        found = self.named(typed)
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"{typed!r} could be {listed(map(caption, found), 'or')}.")
        near = self._index.alike(typed)[:3]
        hint = f" Did you mean {listed(near, 'or')}?" if near else ""
        hint += " Copies are written like x3." * any(word.isdigit() for word in typed.split())
        raise Refusal(f"There is no {typed[:60]!r} in the library.{hint}")

    def folders(self) -> list[str]:
        """With those that hold only other folders."""
        paths = [folder.split("/") for folder in {creature.folder for creature in self.all()} if folder]
        return sorted({"/".join(path[: depth + 1]) for path in paths for depth in range(len(path))}, key=str.casefold)

    def tags(self) -> list[str]:
        return sorted({tag for creature in self.all() for tag in creature.tags}, key=str.casefold)

    def sheet(self, key: int) -> Sheet:
        store = self.session.store
        if key not in store.records(Creature):
            raise Refusal("That creature is no longer in the campaign.")
        return store.sheets[store.records(Creature)[key].digest]

    def add_to_fight(self, chosen: Sequence[Creature | Group], copies: int, side: Side, **flags: bool) -> Reply:
        """As one step. A group keeps its own sides and numbers; the `flags` are those of `Add`."""
        label = f"Add {listed((item.name for item in chosen), most=3)}" if len(chosen) > 1 else ""
        with self.session.step(label) as draft:
            for item in chosen:
                if isinstance(item, Group):
                    add_group(draft, item.id, **flags)
                else:
                    join(draft, replace(Add(self.sheet(item.id), side, copies), **flags))
        return draft.reply

    def add(self, add: Add) -> Reply:
        with self.session.step() as draft:
            join(draft, add)
        return draft.reply

    def take(self, haul: Haul) -> Reply:
        with self.session.step("Import to the library") as draft:
            stock(draft, haul)
        return draft.reply

    def save(self, sheets: Sequence[Sheet], folder: str = "", tags: tuple[str, ...] = ()) -> Reply:
        if not sheets:
            raise Refusal("Choose whom to save to the library.")
        with self.session.step(f"Save {listed(dict.fromkeys(s.name for s in sheets), most=3)} to the library") as draft:
            readings = (Reading(sheet.checked(), tags=tags) for sheet in dict.fromkeys(sheets))
            stock(draft, haul_of(readings, _tidy(folder)), "saved")
        return draft.reply

    def take_from(self, campaign: Path | str) -> Reply:
        haul, sheets = library_of(Path(campaign))
        with self.session.step(f"Take the library of {legible(Path(campaign).stem)}") as draft:
            for packed in sheets:
                draft.store.sheets.keep(packed)
            stock(draft, haul, "campaign")
        return draft.reply

    def edit(self, key: int, sheet: Sheet) -> Reply:
        with self.session.step(f"Edit {sheet.name} in the library") as draft:
            old = draft.need(Creature, key)
            sheet = following(self.sheet(key), sheet).checked()
            new = creature_of(sheet, draft.store.sheets.digest(sheet), old.folder, old.tags, old.source)
            draft.put(replace(new, id=key, imported=old.imported))
            draft.text = f"Edited {sheet.name} in the library."
        return draft.reply

    def move(self, ids: Iterable[int], folder: str) -> Reply:
        return self._rewrite(ids, "Move", "Moved", folder=_tidy(folder))

    def tag(self, ids: Iterable[int], tags: Iterable[str]) -> Reply:
        tidied = dict.fromkeys(checked_name(tag, "A tag") for tag in tags if tag.strip())
        return self._rewrite(ids, "Tag", "Tagged", tags=tuple(tidied))

    def _rewrite(self, ids: Iterable[int], verb: str, done: str, **values: object) -> Reply:
        with self.session.step() as draft:
            creatures = [draft.need(Creature, key) for key in ids]
            for creature in creatures:
                draft.put(replace(creature, **values))
            names = listed((creature.name for creature in creatures), most=3)
            draft.label, draft.text = f"{verb} {names}", f"{done} {names}."
        return draft.reply

    def remove(self, ids: Iterable[int]) -> Reply:
        with self.session.step() as draft:
            creatures = [draft.need(Creature, key) for key in ids]
            for creature in creatures:
                draft.drop(creature)
            names = listed((creature.name for creature in creatures), most=3)
            draft.label, draft.text = f"Remove {names} from the library", f"Removed {names} from the library."
        return draft.reply

    def export(self, path: Path | str, ids: Iterable[int] | None = None) -> Reply:
        self.session.store.sheets.load(creature.digest for creature in self.all() if ids is None)
        return write_sheets(path, [self.sheet(key) for key in ([c.id for c in self.all()] if ids is None else ids)])


def sheet_to_keep(one: Combatant) -> Sheet:
    """Under the name that he has in the fight, less a copy's number."""
    return replace(one.sheet, name=one.stem if one.number else one.name)


def caption(creature: Creature) -> str:
    return f"{creature.name} (#{creature.id}{f', {creature.folder}' if creature.folder else ''})"


def _tidy(folder: str) -> str:
    return "/".join(checked_name(part, "A folder") for part in folder.replace("\\", "/").split("/") if part.strip())
