"""Bands of creatures that are saved together and added whole."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from gmtracker.campaign.arrivals import join
from gmtracker.campaign.draft import Draft
from gmtracker.campaign.session import Session
from gmtracker.campaign.shelf import Shelf, called, checked_name, listed
from gmtracker.encounter.actions import Add
from gmtracker.encounter.language.verb import Reply
from gmtracker.rules.value import Refusal
from gmtracker.store.records import Group, Slot


def add_group(draft: Draft, key: int, **flags: bool) -> None:
    group = draft.need(Group, key)
    draft.label = draft.label or f"Add {group.name}"
    for slot in group.slots:
        add = replace(Add(draft.store.sheets[slot.digest], slot.side, slot.copies, slot.name), **flags)
        join(draft, replace(add, alias=slot.alias, hidden=add.hidden or slot.hidden))


class Groups(Shelf[Group]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, Group)

    def save(self, name: str, combatants: Iterable[int]) -> Reply:
        name = checked_name(name, "A group")
        with self.session.step(f"Save the group {name}") as draft:
            chosen = set(combatants)
            ones = [one for who, one in draft.encounter.combatants.items() if who in chosen]
            if not ones:
                raise Refusal("Choose the combatants who make up the group.")
            digest = draft.store.sheets.digest
            slots = [
                Slot(one.stem if one.number else one.name, digest(one.sheet), 1, one.side, one.alias, one.hidden)
                for one in ones
            ]
            save_group(draft, name, slots, replacing=True)
            draft.text = f"Saved {listed(one.name for one in ones)} as the group {name}."
        return draft.reply

    def add_to_fight(self, key: int, reserve: bool = False, hidden: bool = False, colours: bool = False) -> Reply:
        with self.session.step() as draft:
            add_group(draft, key, colours=colours, reserve=reserve, hidden=hidden)
        return draft.reply

    def rename(self, key: int, name: str) -> Reply:
        name = checked_name(name, "A group")
        with self.session.step(f"Rename a group to {name}") as draft:
            if any(other.id != key for other in called(name, self.all())):
                raise Refusal(f"There is a group called {name} already.")
            draft.put(replace(draft.need(Group, key), name=name))
            draft.text = f"Renamed the group to {name}."
        return draft.reply

    def remove(self, key: int) -> Reply:
        with self.session.step() as draft:
            group = draft.need(Group, key)
            draft.drop(group)
            draft.label, draft.text = f"Remove the group {group.name}", f"Removed the group {group.name}."
        return draft.reply


def save_group(draft: Draft, name: str, slots: Iterable[Slot], *, replacing: bool) -> None:
    """Without `replacing`, another group of that name is left alone and this one gets a number."""
    copies: Counter[Slot] = Counter()
    for slot in slots:
        copies[replace(slot, copies=1)] += slot.copies
    merged = tuple(replace(slot, copies=count) for slot, count in copies.items())
    groups = list(draft.store.records(Group).values())
    title, number = name, 1
    while (same := called(title, groups)) and not replacing and same[0].slots != merged:
        number += 1
        title = f"{name} {number}"
    draft.put(Group(same[0].id if same else draft.new_id(Group), title, merged))
