"""`add`: from a file, the party, the library or the groups, looked for in that order."""

import os
from pathlib import Path

from gmtracker.campaign.add_line import AddLine, read_add
from gmtracker.campaign.arrivals import arrive, as_read, assumptions_of, namesake
from gmtracker.campaign.campaign import Campaign
from gmtracker.campaign.draft import Draft, check_open
from gmtracker.campaign.errand import Errand, path_of
from gmtracker.campaign.folder import legible
from gmtracker.campaign.party import playing
from gmtracker.campaign.shelf import called, starting
from gmtracker.encounter.actions import Add
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.language.words import Words
from gmtracker.formats.read import read_file
from gmtracker.rules.value import compact
from gmtracker.store.records import Member


def add(campaign: Campaign, words: Words) -> Errand:
    line = read_add(words.rest(), lambda source: bool(_file(campaign, source)))
    copies = f" ×{line.copies}" if line.copies else ""
    how = "".join([copies, f" as {line.name}" * bool(line.name), *(f", {word}" for word in sorted(line.flags))])
    if path := _file(campaign, line.source):
        return Errand(f"Add from {path.name}{how}", lambda: _add_file(campaign, path, line))
    library = campaign.library
    creatures = library.named(line.source)
    if not creatures and _is_meant_as_a_file(line.source):
        missing = path_of(line.source)  # reading it says what is wrong with it
        return Errand(f"There is no file {missing}", lambda: _add_file(campaign, missing, line))
    check_open(campaign.encounter)

    exact = called(line.source, creatures)
    members = called(line.source, campaign.party.all()) or (
        [] if creatures else starting(line.source, campaign.party.all())
    )
    as_saved = line.copies is None and not line.name
    as_himself = as_saved and line.side in (None, "pc")
    flags = dict.fromkeys(line.flags, True)
    if len(members) == 1 and as_himself and not (exact and playing(campaign.encounter, members[0])):
        return Errand(
            f"Add {members[0].name} from the party{how}", lambda: campaign.party.add_to_fight([members[0].id], **flags)
        )
    groups = called(line.source, campaign.groups.all()) if as_saved and not (exact or line.side) else []
    if groups:
        return Errand(
            f"Add the group {groups[0].name}{how}", lambda: campaign.groups.add_to_fight(groups[0].id, **flags)
        )
    creature = library.pick(line.source)
    side = {"pc": "a PC", "ally": "an ally"}.get(line.side or "", "a foe")
    return Errand(f"Add {creature.name}{how}: {side}", lambda: library.add(line.shape(Add(library.sheet(creature.id)))))


def _is_meant_as_a_file(source: str) -> bool:
    """A slash alone does not say so, since "undead/zombie" is a creature in a folder of the library."""
    return bool(Path(source).suffix) or "\\" in source or ("/" in source and os.path.lexists(path_of(source).parent))


def _file(campaign: Campaign, source: str) -> Path | None:
    paths = (folder / path_of(source) for folder in campaign.folders)
    return next(filter(os.path.isfile, paths), None)


def _add_file(campaign: Campaign, path: Path, line: AddLine) -> Reply:
    readings, source = read_file(path), legible(path.resolve())
    with campaign.session.step() as draft:
        adds = [line.shape(as_read(reading)) for reading in readings]
        arrive(draft, [(add, _member(draft, add, line, source)) for add in adds], assumptions_of(readings), source)
    return draft.reply


def _member(draft: Draft, add: Add, line: AddLine, source: str) -> Member | None:
    """A typed `add` means a foe unless it says pc, or names a member's own file after that has changed."""
    member = namesake(draft, add, source)
    # One who goes by another name than his sheet's is known only by that name, or by his file if it is on record.
    name = compact(add.name or add.sheet.name)
    if member is None or (compact(member.name) != name and member.source not in ("", source)):
        return None
    changed = add.sheet != member.imported
    if add.side == "pc":
        return member if changed or not playing(draft.encounter, member) else None
    return member if changed and not line.side and source == member.source else None
