"""The campaign's encounters. One is open at a time, and only that one is played."""

from itertools import count

from msgspec.structs import replace

from gmtracker.campaign.draft import Draft
from gmtracker.campaign.party import bring, catch_up
from gmtracker.campaign.session import Session
from gmtracker.campaign.shelf import called, checked_name
from gmtracker.encounter.actions import SetRules
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.log import Entry
from gmtracker.encounter.roster import announce
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.encounter.step import Step
from gmtracker.rules.sheet import MAX_NAME
from gmtracker.rules.stance import Stance
from gmtracker.rules.value import Refusal, compact
from gmtracker.store.records import Member, OwnRules, Summary
lazy from gmtracker.campaign.samples import stage


class Encounters:
    def __init__(self, session: Session) -> None:
        self._session = session

    def all(self) -> tuple[Summary, ...]:
        """Oldest first. The same tuple until one of them changes."""
        return self._session.store.summaries()

    def get(self, key: int) -> Encounter:
        store = self._session.store
        found = store.encounter if key == store.encounter.id else store.read_encounter(key)
        if found is None:
            raise Refusal("That encounter is no longer in the campaign.")
        return found

    def new(self, name: str = "", party: bool = True) -> Reply:
        with self._session.step() as draft:
            begin(draft, name, party=party)
            draft.label = draft.text = f"New encounter: {draft.encounter.name}"
        return draft.reply

    def open(self, key: int) -> Reply:
        with self._session.step() as draft:
            _enter(draft, key)
            draft.label, draft.text = f"Open {draft.encounter.name}", f"Opened {draft.encounter.name}."
        return draft.reply

    def sample(self, name: str = "fight") -> Reply:
        with self._session.step() as draft:
            stage(draft, name)
            draft.label = f"Open the sample {name}"
            own = f" It has rules of its own: {draft.encounter.rules.name}."
            draft.text = f"Opened {draft.encounter.name}.{own if draft.get(OwnRules, draft.encounter.id) else ''}"
        return draft.reply

    def duplicate(self, key: int) -> Reply:
        """A copy that is ready to play. One of a fight that has begun has everyone as he was before it."""
        with self._session.step() as draft:
            source = draft.find(key)
            cast = {who: _rested(one) if source.round else one for who, one in source.combatants.items()}
            name = unused_name(draft, f"{source.name[: MAX_NAME - 12]} (copy)")
            copy = Encounter(draft.new_id(Encounter), name, rules=draft.rules_for(source), order=source.order)
            # The players' numbers for the copies go by those who have left, too.
            copy = replace(
                copy, combatants=cast, departed=source.departed, numbers=source.numbers, serial=source.serial
            )
            if not source.round:
                copy = replace(copy, bonds=source.bonds, waiting=source.waiting)
            draft.write_encounter(copy.id, copy)
            if draft.get(OwnRules, key):
                draft.put(OwnRules(copy.id))
            draft.entries += [(copy.id, entry) for entry in _roll_call(draft, copy)]
            draft.label, draft.text = f"Duplicate {source.name}", f"Prepared: {name}"
            draft.data["id"] = copy.id
        return draft.reply

    def rename(self, key: int, name: str) -> Reply:
        name = checked_name(name, "An encounter")
        with self._session.step() as draft:
            encounter = draft.find(key)
            if any(other.id != key for other in called(name, self.all())):
                raise Refusal(f"There is an encounter called {name} already.")
            draft.write_encounter(key, replace(encounter, name=name))
            draft.label = f"Rename {encounter.name} to {name}"
            draft.text = f"Renamed {encounter.name} to {name}."
        return draft.reply

    def delete(self, key: int) -> Reply:
        with self._session.step() as draft:
            name = draft.find(key).name
            draft.label, draft.text = f"Delete {name}", f"Deleted {name}."
            if key == draft.encounter.id:
                others = [summary.id for summary in self.all() if summary.id != key]
                _enter(draft, others[-1]) if others else begin(draft)
            draft.write_encounter(key, None)
            if mark := draft.get(OwnRules, key):
                draft.drop(mark)
        return draft.reply


def unused_name(draft: Draft, name: str = "") -> str:
    taken = {compact(summary.name) for summary in draft.store.summaries()}
    if name:
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
    else:
        names = (f"Encounter {number}" for number in count(len(taken) + 1))
    return next(name for name in names if compact(name) not in taken)


def begin(draft: Draft, name: str = "", *, party: bool = True) -> None:
    name = unused_name(draft, checked_name(name, "An encounter") if name.strip() else "")
    draft.switch_to(Encounter(draft.new_id(Encounter), name, rules=draft.store.settings.rules))
    draft.data["id"] = draft.encounter.id
    for member in draft.store.records(Member).values() if party else ():
        if not member.dead:
            bring(draft, member)


def _enter(draft: Draft, key: int) -> None:
    if key == draft.encounter.id:
        return
    encounter = draft.find(key)
    draft.switch_to(replace(encounter, status="running") if encounter.status == "paused" else encounter)
    if encounter.status != "finished":
        if encounter.rules != (rules := draft.rules_for(encounter)):
            draft.apply(SetRules(rules))
        catch_up(draft)


def _rested(one: Combatant) -> Combatant:
    one = replace(one, hp=one.sheet.hp, fp=one.sheet.fp, stance=Stance())
    # A number kept for one who begins the fight unseen or disguised would betray him.
    sightings = one.sightings if one.seen_as and not one.alias else ()
    return replace(one, wounds=(), spent=(), fired=(), reloading=0, covers=(), sightings=sightings)


def _roll_call(draft: Draft, encounter: Encounter) -> list[Entry]:
    step = Step(encounter, draft.dice, logged=True)
    for one in encounter.in_order():
        announce(step, one.id)
    return step.entries
