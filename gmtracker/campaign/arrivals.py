"""Creatures that were read from a file or a paste, on their way into the open encounter."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmtracker.campaign.draft import Draft
from gmtracker.campaign.party import bring, playing, reimport
from gmtracker.campaign.shelf import listed
from gmtracker.encounter.actions import Add
from gmtracker.formats.reading import Reading
from gmtracker.rules.value import Refusal, compact
from gmtracker.store.records import Member


def as_read(reading: Reading) -> Add:
    return Add(reading.sheet, reading.side or "foe", reading.copies, hp=reading.hp, fp=reading.fp)


def assumptions_of(readings: Sequence[Reading]) -> list[str]:
    return [f"{reading.sheet.name}: {sentence}" for reading in readings for sentence in reading.assumptions]


def namesake(draft: Draft, add: Add, source: str = "") -> Member | None:
    """The member of the party whose sheet this seems to be. Of several, the file decides, and then the name."""
    name = compact(add.sheet.name)
    found = [
        member
        for member in (draft.store.records(Member).values() if add.copies == 1 else ())
        if name in (compact(member.imported.name), compact(member.name))
        if compact(add.name) in ("", compact(member.name))
    ]
    found.sort(key=lambda member: (not source or member.source != source, compact(member.name) != name))
    return draft.get(Member, found[0].id) if found else None


def _flags(add: Add) -> dict[str, bool]:
    return {"colours": add.colours, "reserve": add.reserve, "hidden": add.hidden}


def join(draft: Draft, add: Add) -> None:
    """From the library or a group, whose sheet of a member may be an old one: he comes as the party has him."""
    member = namesake(draft, add) if add.side == "pc" else None
    if member and not playing(draft.encounter, member):
        bring(draft, member, alias=add.alias, **_flags(add))
    else:
        draft.apply(add)


def arrive(draft: Draft, arrivals: Sequence[tuple[Add, Member | None]], assumptions: list[str], source: str) -> None:
    """One who comes with a member is that member's new sheet."""
    if not arrivals:
        raise Refusal("There is nobody to add.")
    found: list[str] = []
    told: list[str] = []
    for add, member in arrivals:
        if member:
            draft.label = draft.label or f"{'Update' if playing(draft.encounter, member) else 'Add'} {member.name}"
            changes = reimport(draft, draft.need(Member, member.id), add.sheet, source, **_flags(add))
            found += changes
            told += changes or [f"{member.name}: nothing differs"]
        elif add.side == "pc" and add.copies == 1:
            member = Member(draft.new_id(Member), "", add.sheet, add.sheet, 0, None, source=source)
            draft.put(member)  # the rest is filled in from the combatant
            draft.apply(replace(add, member=member.id))
        else:
            draft.apply(add)
    if len(arrivals) > 1:
        draft.label = f"Add {listed((add.sheet.name for add, _ in arrivals), most=3)}"
    draft.data |= {"assumptions": assumptions, "differences": found}
    draft.text = "\n".join([*(told or [draft.reply.text]), *assumptions])
