"""A step in the making. Nothing that it holds is saved or shown until all of it is."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from gmtracker.encounter import step as fight
from gmtracker.encounter.actions import Action, Add, EditSheet
from gmtracker.encounter.engine import apply
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.encounter.waiting import make_our_rolls
from gmtracker.rules.dice import Dice
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.value import Refusal
from gmtracker.store.facts import changed_combatants
from gmtracker.store.records import Member, OwnRules, Record
from gmtracker.store.store import Step, Store

_SPOKEN = 8  # entries in a reply


def check_open(encounter: Encounter) -> None:
    if encounter.status == "finished":
        raise Refusal(f"{encounter.name} is finished, and stays as it ended. Start a new encounter, or duplicate it.")


class Draft(Step):
    def __init__(self, store: Store, dice: Dice, label: str) -> None:
        super().__init__()
        self.store = store
        self.label = label
        self.text = ""  # the reply; without one, it tells what was logged
        self.data: dict[str, Any] = {}
        self.encounter = store.encounter
        self._followed = store.encounter  # the open encounter, as the party last followed it
        self.dice = dice
        self._read: dict[int, Encounter | None] = {}
        self._ids: dict[type, int] = {}

    @property
    def reply(self) -> Reply:
        told = [entry.text for _, entry in self.entries[:_SPOKEN]]
        if len(self.entries) > _SPOKEN:
            told.append(f"... and {len(self.entries) - _SPOKEN:,} more in the log.")
        return Reply(self.text or "\n".join(told) or self.label, self.data)

    def new_id(self, kind: type) -> int:
        self._ids[kind] = (self._ids.get(kind) or self.store.last_id(kind)) + 1
        return self._ids[kind]

    # Records

    def get[R: Record](self, kind: type[R], key: int) -> R | None:
        found = self.records[kind, key] if (kind, key) in self.records else self.store.records(kind).get(key)
        return found if isinstance(found, kind) else None

    def need[R: Record](self, kind: type[R], key: int) -> R:
        if found := self.get(kind, key):
            return found
        raise Refusal(f"That {kind.__name__.lower()} is no longer in the campaign.")

    def put(self, record: Record) -> None:
        if record != self.get(type(record), record.id):
            self.records[type(record), record.id] = record

    def drop(self, record: Record) -> None:
        self.records[type(record), record.id] = None

    # Encounters

    def apply(self, action: Action) -> None:
        check_open(self.encounter)
        if isinstance(action, Add | EditSheet):
            action = replace(action, sheet=self.store.sheets.shared(action.sheet.checked()))
        outcome = apply(self.encounter, action, self.dice)
        self.encounter = outcome.encounter
        self.entries += [(self.encounter.id, entry) for entry in outcome.entries]
        self.label = self.label or outcome.label
        self.data |= outcome.answer

    def carry(self, change: Callable[[fight.Step], None]) -> None:
        """Into the open encounter, what happened outside it and so is none of its actions."""
        step = fight.Step(self.encounter, self.dice, logged=True)
        change(step)
        make_our_rolls(step)
        self.encounter = step.result()
        self.entries += [(self.encounter.id, entry) for entry in step.entries]

    def write_combatant(self, combatant: Combatant) -> None:
        self.encounter = replace(self.encounter, combatants=self.encounter.combatants | {combatant.id: combatant})

    def _stored(self, key: int) -> Encounter | None:
        if key not in self._read:
            self._read[key] = self.store.encounter if key == self.store.encounter.id else self.store.read_encounter(key)
        return self._read[key]

    def find(self, key: int) -> Encounter:
        if key == self.encounter.id:
            return self.encounter
        found = self.encounters[key][1] if key in self.encounters else self._stored(key)
        if found is None:
            raise Refusal("That encounter is no longer in the campaign.")
        return found

    def write_encounter(self, key: int, after: Encounter | None) -> None:
        before = self.encounters[key][0] if key in self.encounters else self._stored(key)
        self.encounters[key] = (before, after)
        if after and key == self.encounter.id:
            self.encounter = after

    def switch_to(self, encounter: Encounter) -> None:
        """Leave the open encounter, paused if it was running."""
        if self.encounter.id:
            left = self.encounter
            self.write_encounter(left.id, replace(left, status="paused") if left.status == "running" else left)
        self.encounter = self._followed = encounter

    def rules_for(self, encounter: Encounter) -> Ruleset:
        """Those that it is to be played under."""
        return encounter.rules if self.get(OwnRules, encounter.id) else self.store.settings.rules

    def keep_out_of_party(self) -> None:
        """The player characters added so far are guests."""
        self._followed = self.encounter

    def close(self) -> None:
        """The campaign's rules and party follow the open encounter."""
        for combatant in changed_combatants(self._followed.combatants, self.encounter.combatants):
            self._follow(combatant)
        self.write_encounter(self.encounter.id, self.encounter)
        settings = self.store.settings
        apart = self.encounter.status == "finished" or self.get(OwnRules, self.encounter.id)
        rules = settings.rules if apart else self.encounter.rules
        self.put(replace(settings, current=self.encounter.id, rules=rules))

    def _follow(self, one: Combatant) -> None:
        member = self.get(Member, one.member) if one.member else None
        earlier = self._followed.combatants.get(one.id)
        if not member and one.side == "pc" and not (earlier and earlier.side == "pc"):
            member = Member(self.new_id(Member), one.name, one.sheet, one.sheet, one.hp, one.fp)
            self.write_combatant(replace(one, member=member.id))
        if member:
            # A limb that is only numbed for some turns recovers between fights.
            crippled = tuple(part for part in one.stance.crippled if part.turns is None)
            state = {"hp": one.hp, "fp": one.fp, "crippled": crippled, "spent": one.spent}
            name = one.name if earlier and earlier.name != one.name else member.name or one.name
            state |= {"dead": one.stance.has("dead"), "mortally_wounded": one.stance.has("mortally wounded")}
            self.put(replace(member, name=name, sheet=one.sheet, **state))
