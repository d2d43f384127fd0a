"""The campaign's creatures. A copy in a fight shares a sheet that never changes, so it cannot change its source."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from gmtracker.campaign.arrivals import join
from gmtracker.campaign.draft import Draft
from gmtracker.campaign.exports import write_sheets
from gmtracker.campaign.folder import Haul, creature_of, haul_of, legible
from gmtracker.campaign.groups import save_group
from gmtracker.campaign.search import Index
from gmtracker.campaign.session import Session
from gmtracker.campaign.shelf import Shelf, checked_name, listed
from gmtracker.encounter.actions import Add
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.state import Side
from gmtracker.formats.reading import Reading
from gmtracker.rules.following import following
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal, within
from gmtracker.store.problems import FileProblem
from gmtracker.store.records import Creature, Group, Slot
from gmtracker.store.sheets import Packed
from gmtracker.store.store import Store

MAX_CREATURES = 50_000


class Library(Shelf[Creature]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, Creature)
        self._built = Index(())

    @property
    def _index(self) -> Index:
        if self._built.creatures is not self.all():
            self._built = Index(self.all())
        return self._built

    def indexing(self) -> Iterator[None]:
        """The work of the next search that can be done ahead, in slices."""
        return self._index.building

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

    def add_to_fight(
        self,
        key: int,
        copies: int = 1,
        side: Side = "foe",
        colours: bool = False,
        reserve: bool = False,
        hidden: bool = False,
    ) -> Reply:
        return self.add(Add(self.sheet(key), side, copies, colours=colours, reserve=reserve, hidden=hidden))

    def add(self, add: Add) -> Reply:
        with self.session.step() as draft:
            join(draft, add)
        return draft.reply

    def take(self, haul: Haul) -> Reply:
        with self.session.step("Import to the library") as draft:
            stock(draft, haul)
        return draft.reply

    def save(self, sheets: Sequence[Sheet], folder: str = "") -> Reply:
        if not sheets:
            raise Refusal("Choose whom to save to the library.")
        with self.session.step(f"Save {listed(dict.fromkeys(s.name for s in sheets), most=3)} to the library") as draft:
            stock(draft, haul_of((Reading(sheet.checked()) for sheet in dict.fromkeys(sheets)), _tidy(folder)))
        return draft.reply

    def take_from(self, campaign: Path | str) -> Reply:
        """Another campaign's creatures and groups."""
        try:
            creatures, groups, packed = _library_of(Path(campaign))
        except FileProblem as problem:  # it is not the open campaign that is in trouble
            raise Refusal(str(problem)) from problem
        with self.session.step(f"Take the library of {legible(Path(campaign).stem)}") as draft:
            for each in packed.values():
                draft.store.sheets.keep(each)
            stock(draft, Haul([(creature, packed[creature.digest]) for creature in creatures], groups, {}, [], []))
        return draft.reply

    def edit(self, key: int, sheet: Sheet) -> Reply:
        with self.session.step(f"Edit {sheet.name} in the library") as draft:
            old = draft.need(Creature, key)
            sheet = following(self.sheet(key), sheet).checked()
            new = creature_of(sheet, draft.store.sheets.digest(sheet), old.folder, old.tags, old.source)
            draft.put(replace(new, id=key, imported=old.imported))
        return draft.reply

    def move(self, ids: Iterable[int], folder: str) -> Reply:
        return self._rewrite(ids, "Move", folder=_tidy(folder))

    def tag(self, ids: Iterable[int], tags: Iterable[str]) -> Reply:
        tidied = dict.fromkeys(checked_name(tag, "A tag") for tag in tags if tag.strip())
        return self._rewrite(ids, "Tag", tags=tuple(tidied))

    def _rewrite(self, ids: Iterable[int], verb: str, **values: object) -> Reply:
        with self.session.step() as draft:
            creatures = [draft.need(Creature, key) for key in ids]
            for creature in creatures:
                draft.put(replace(creature, **values))
            draft.label = f"{verb} {listed((creature.name for creature in creatures), most=3)}"
        return draft.reply

    def remove(self, ids: Iterable[int]) -> Reply:
        with self.session.step() as draft:
            creatures = [draft.need(Creature, key) for key in ids]
            for creature in creatures:
                draft.drop(creature)
            draft.label = f"Remove {listed((creature.name for creature in creatures), most=3)} from the library"
        return draft.reply

    def export(self, path: Path | str, ids: Iterable[int] | None = None) -> Reply:
        self.session.store.sheets.load(creature.digest for creature in self.all() if ids is None)
        return write_sheets(path, [self.sheet(key) for key in ([c.id for c in self.all()] if ids is None else ids)])


def _library_of(path: Path) -> tuple[list[Creature], dict[str, list[Slot]], dict[str, Packed]]:
    other = Store(path)
    with closing(other.database), other.database.reading():
        creatures = list(other.records(Creature).values())
        groups = {group.name: list(group.slots) for group in other.records(Group).values()}
        digests = {c.digest for c in creatures} | {slot.digest for slots in groups.values() for slot in slots}
        return creatures, groups, {each.digest: each for each in other.sheets.packed(digests)}


def caption(creature: Creature) -> str:
    return f"{creature.name} (#{creature.id}{f', {creature.folder}' if creature.folder else ''})"


def _tidy(folder: str) -> str:
    return "/".join(checked_name(part, "A folder") for part in folder.replace("\\", "/").split("/") if part.strip())


def stock(draft: Draft, haul: Haul) -> None:
    """A creature is known by its content, since names repeat; and one whose file has changed, by file and name."""
    sheets = draft.store.sheets
    present = draft.store.records(Creature).values()
    known = {digest for creature in present for digest in (creature.digest, creature.imported)}
    arriving = {creature.digest for creature, _ in haul.creatures}
    # What the GM has edited is never written over: the changed file becomes another creature.
    outdated = {(c.source, c.name): c for c in present if c.source and c.imported == c.digest not in arriving}
    counts: Counter[str] = Counter()
    assumptions: list[str] = []
    for creature, packed in haul.creatures:
        if packed.digest in known:
            counts["known"] += 1
            continue
        known.add(sheets.keep(packed))
        assumptions += haul.assumptions.get(packed.digest, ())
        if old := outdated.pop((creature.source, creature.name), None):
            draft.put(replace(creature, id=old.id, folder=old.folder, tags=old.tags))
        else:
            draft.put(replace(creature, id=draft.new_id(Creature)))
        counts["updated" if old else "added"] += 1
    within("The number of creatures in the library", len(present) + counts["added"], 0, MAX_CREATURES)
    for name, slots in haul.groups.items():
        save_group(draft, name, slots, replacing=False)

    counts["skipped"] = len(haul.skipped)
    phrases = {"added": "added", "updated": "updated", "known": "already there", "skipped": "skipped (not creatures)"}
    draft.data |= {key: counts[key] for key in phrases} | {"failed": haul.failed, "assumptions": assumptions}
    parts = [f"{counts[key]:,} {phrase}" for key, phrase in phrases.items() if counts[key] or key == "added"]
    parts += [f"{len(haul.failed):,} unreadable"] * bool(haul.failed)
    draft.text = "\n".join([f"Library: {', '.join(parts)}.", *haul.failed])
