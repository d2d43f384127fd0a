"""The players' characters, who take their wounds, fatigue and crippled limbs from one encounter to the next."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmtracker.campaign.draft import Draft
from gmtracker.campaign.merge import differences, merged
from gmtracker.campaign.session import Session
from gmtracker.campaign.shelf import Shelf, called, listed
from gmtracker.encounter.actions import Add, EditSheet, Set
from gmtracker.encounter.carrying import carry_names_over, carry_over
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.refitting import still_spent
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.store.records import Member


class Party(Shelf[Member]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, Member)

    def add_to_fight(self, ids: Iterable[int] | None = None, **flags: bool) -> Reply:
        """By default, all the living who are not in it yet. The `flags` are those of `Add`."""
        with self.session.step() as draft:
            members = [m for m in self.all() if not m.dead] if ids is None else self._chosen(draft, ids)
            absent = [member for member in members if not playing(draft.encounter, member)]
            if not absent:
                raise Refusal("They are in this encounter already." if members else "The party is empty: add a PC.")
            draft.label = f"Add {listed(member.name for member in absent)}"
            for member in absent:
                bring(draft, member, **flags)
        return draft.reply

    def remove(self, ids: Iterable[int]) -> Reply:
        """They stay in the encounters that they are in."""
        with self.session.step() as draft:
            members = self._chosen(draft, ids)
            for member in members:
                draft.drop(member)
            names = listed(member.name for member in members)
            draft.label, draft.text = f"Take {names} out of the party", f"Took {names} out of the party."
        return draft.reply

    def rest(self, ids: Iterable[int] | None = None) -> Reply:
        """Downtime long enough to heal all but death and lost limbs."""
        with self.session.step() as draft:
            members = [m for m in (self.all() if ids is None else self._chosen(draft, ids)) if not m.dead]
            if not members:
                raise Refusal("There is nobody living in the party to rest.")
            draft.label = f"Rest {listed(member.name for member in members)}"
            draft.text = f"Back to full HP and FP: {listed(member.name for member in members)}."
            for member in members:
                lost = tuple(part for part in member.crippled if part.destroyed)
                whole = replace(member, hp=member.sheet.hp, fp=member.sheet.fp, mortally_wounded=False)
                draft.put(replace(whole, crippled=lost, spent=()))
            catch_up(draft)
        return draft.reply

    def _chosen(self, draft: Draft, ids: Iterable[int]) -> list[Member]:
        return [draft.need(Member, key) for key in dict.fromkeys(ids)]


def playing(encounter: Encounter, member: Member) -> Combatant | None:
    return next((one for one in encounter.combatants.values() if one.member == member.id), None)


def bring(draft: Draft, member: Member, **flags: bool | str) -> None:
    add = Add(member.sheet, "pc", name=member.name, member=member.id, hp=member.hp, fp=member.fp, original=True)
    draft.apply(replace(add, **flags))
    if one := playing(draft.encounter, member):
        _become(draft, one.id, member)


def catch_up(draft: Draft) -> None:
    """Give the members in the open encounter what has happened to them outside it."""
    if draft.encounter.status == "finished":
        return
    renamed: dict[int, str] = {}
    for one in list(draft.encounter.combatants.values()):
        if one.member and (member := draft.get(Member, one.member) or _rejoined(draft, one)):
            _become(draft, one.id, member)
            if one.name.split() != member.name.split():
                renamed[one.id] = member.name
    draft.carry(lambda step: carry_names_over(step, renamed))


def _rejoined(draft: Draft, one: Combatant) -> Member | None:
    """A PC who left the party and came back has a new record, which a fight that is yet to begin takes up."""
    found = called(one.name, list(draft.store.records(Member).values()))
    if draft.encounter.round or one.side != "pc" or len(found) != 1 or playing(draft.encounter, found[0]):
        return None
    draft.write_combatant(replace(one, member=found[0].id))
    return draft.get(Member, found[0].id)


def _become(draft: Draft, who: int, member: Member) -> None:
    """Through the encounter's own actions where it has them, so that its log and chart tell of it."""
    if (sheet := draft.encounter.combatants[who].sheet) != member.sheet:
        # An edit would also rename him and move his skills with his attributes; this sheet is already as it should be.
        draft.apply(EditSheet(who, replace(member.sheet, name=sheet.name)))
        draft.write_combatant(replace(draft.encounter.combatants[who], sheet=member.sheet))
    one = draft.encounter.combatants[who]
    if one.hp != member.hp:
        draft.apply(Set((who,), "hp", member.hp))
    if member.fp is not None and one.fp != member.fp:
        draft.apply(Set((who,), "fp", member.fp))
    draft.carry(lambda step: carry_over(step, who, member.hp - one.hp, member.fate, member.crippled, member.spent))


def reimport(draft: Draft, member: Member, new: Sheet, source: str, **flags: bool) -> list[str]:
    """Take the player's new sheet, with the injury and fatigue that he has. Says what differs."""
    old, sheet = member.sheet, merged(member.imported, member.sheet, new).checked()
    hp = sheet.hp - (old.hp - member.hp)
    fp = None if sheet.fp is None else sheet.fp - ((old.fp or 0) - (member.fp or 0))
    name = sheet.name if member.name == old.name else member.name
    member = replace(member, name=name, sheet=sheet, imported=new, hp=hp, fp=fp, source=source or member.source)
    member = replace(member, spent=still_spent(member.spent, old, sheet))
    draft.put(member)
    if draft.encounter.status != "finished" and not playing(draft.encounter, member):
        bring(draft, member, **flags)
    catch_up(draft)
    changes = differences(old, sheet)
    changes += [f"your override stands: {change}" for change in differences(new, sheet)]
    return [f"{name}: {change}" for change in changes]
