"""Taking creatures into the library, without doubling those that it has or writing over the GM's edits."""

from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from gmtracker.campaign.draft import Draft
from gmtracker.campaign.folder import Haul
from gmtracker.campaign.groups import save_group
from gmtracker.rules.value import Refusal, within
from gmtracker.store.problems import FileProblem
from gmtracker.store.records import Creature, Group
from gmtracker.store.sheets import Packed
from gmtracker.store.store import Store

MAX_CREATURES = 50_000


def library_of(campaign: Path) -> tuple[Haul, list[Packed]]:
    """Another campaign's creatures and groups, and every sheet that they need."""
    try:
        other = Store(campaign)
        with closing(other.database), other.database.reading():
            creatures = list(other.records(Creature).values())
            groups = {group.name: list(group.slots) for group in other.records(Group).values()}
            digests = {c.digest for c in creatures} | {slot.digest for slots in groups.values() for slot in slots}
            packed = {each.digest: each for each in other.sheets.packed(digests)}
    except FileProblem as problem:  # it is not the open campaign that is in trouble
        raise Refusal(str(problem)) from problem
    return Haul([(creature, packed[creature.digest]) for creature in creatures], groups, {}, [], []), [*packed.values()]


def stock(draft: Draft, haul: Haul, origin: Literal["import", "campaign", "saved"] = "import") -> None:
    """A creature is known by its content, since names repeat; and one whose file has changed, by file and name."""
    sheets = draft.store.sheets
    present = draft.store.records(Creature).values()
    known = {creature.digest for creature in present}
    if origin != "saved":  # only an import would bring back, unasked, what a creature was before the GM edited it
        known |= {creature.imported for creature in present}
    arriving = {creature.digest for creature, _ in haul.creatures}
    # What the GM has edited is never written over: the changed file becomes another creature.
    outdated = defaultdict(list)
    for each in present if origin == "import" else ():  # another campaign's copy of a file need not be the newer
        if each.source and each.imported == each.digest not in arriving:
            outdated[each.source, each.name].append(each)
    counts: Counter[str] = Counter()
    assumptions: list[str] = []
    for creature, packed in haul.creatures:
        if packed.digest in known:
            counts["known"] += 1
            continue
        known.add(sheets.keep(packed))
        assumptions += haul.assumptions.get(packed.digest, ())
        namesakes = outdated.get((creature.source, creature.name))
        if old := namesakes.pop(0) if namesakes else None:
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
