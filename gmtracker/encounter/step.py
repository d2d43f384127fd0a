"""The working copy on which one action and all that it sets off are played out."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gmtracker.encounter.log import WHO, Entry, Kind
from gmtracker.encounter.state import Bond, Combatant, Encounter, Exchange, Roll
from gmtracker.rules.dice import Dice
from gmtracker.rules.rolls import Result, judge
from gmtracker.rules.score import Score
from gmtracker.rules.stance import Stance, changed
from gmtracker.rules.value import Refusal


class Throw(Struct, frozen=True, gc=False):
    """The answer to a roll: our dice and their total, the table's total, or only pass or fail."""

    total: int | None = None
    dice: tuple[int, ...] = ()
    passed: bool = False

    def against(self, skill: int) -> Result:
        return Result(self.passed, 0 if self.passed else -1) if self.total is None else judge(skill, self.total)


_THROWS = {dice: Throw(sum(dice), dice) for count in (1, 3) for dice in product(range(1, 7), repeat=count)}


def outcome_words(result: Result) -> str:
    return ("critical " if result.critical else "") + ("success" if result.success else "failure")


class Step:
    def __init__(self, encounter: Encounter, dice: Dice, logged: bool) -> None:
        self.before = encounter
        self.dice = dice
        self.logged = logged
        self.status = encounter.status
        self.rules = encounter.rules
        self.round = encounter.round
        self.turn = encounter.turn
        self.order = encounter.order
        self.combatants = encounter.combatants.copy()
        self.departed = encounter.departed
        self.bonds = encounter.bonds
        # The rolls that wait for the table, by id, and so oldest first.
        self.owed = {roll.id: roll for roll in encounter.waiting}
        self.numbers = encounter.numbers
        self.serial = encounter.serial
        self.rest_of_round = encounter.rest_of_round
        self.latecomers = encounter.latecomers
        self.withdrawn = encounter.withdrawn
        self.entries: list[Entry] = []
        self._pointed: dict[int, Combatant] = {}  # each as he was when this step last logged his HP and FP
        self.answer: dict[str, Any] = {}
        self.by_us = False
        # Rolls that need nobody at the table, each with its answer if that was given ahead.
        self.ours: list[tuple[Roll, Throw | None]] = []

    @cached_property
    def covering(self) -> set[int]:
        """All who may have `covers`. Whatever gives someone one adds him."""
        return {combatant.id for combatant in self.combatants.values() if combatant.covers}

    @property
    def waiting(self) -> tuple[Roll, ...]:
        """A copy, which takes time: ask `owed` whether there are any."""
        return tuple(self.owed.values())

    @cached_property
    def _owed_by_party(self) -> dict[int, list[int]]:
        """So that one victim of a crowd has only his own rolls to search. The ids of dropped rolls stay."""
        ids = defaultdict(list)
        for roll in self.before.waiting:
            for who in roll.parties:
                ids[who].append(roll.id)
        return ids

    def result(self) -> Encounter:
        return Encounter(
            self.before.id,
            self.before.name,
            self.status,
            self.rules,
            self.round,
            self.turn,
            self.order,
            self.combatants,
            self.departed,
            self.bonds,
            self.waiting,
            self.numbers,
            self.serial,
            self.rest_of_round,
            self.latecomers,
            self.withdrawn,
        )

    def __getitem__(self, who: int) -> Combatant:
        try:
            return self.combatants[who]
        except KeyError:
            raise Refusal("That combatant is no longer in the fight.") from None

    def each(self, ids: tuple[int, ...]) -> list[int]:
        if len(ids) == 1:
            return [self[ids[0]].id]
        if not ids:
            raise Refusal("Select someone first.")
        return [self[who].id for who in dict.fromkeys(ids)]

    def new_id(self) -> int:
        self.serial += 1
        return self.serial

    def update(self, who: int, **fields: Any) -> None:
        self.combatants[who] = replace(self.combatants[who], **fields)

    def restance(self, who: int, **fields: Any) -> None:
        combatant = self.combatants[who]
        self.combatants[who] = replace(combatant, stance=changed(combatant.stance, **fields))

    def take_stance(self, who: int, stance: Stance) -> None:
        self.combatants[who] = replace(self.combatants[who], stance=stance)

    def unbond(self, ended: list[Bond]) -> None:
        if ended:
            self.bonds = tuple([bond for bond in self.bonds if bond not in ended])

    def rolls_now(self, who: int, exchange: Exchange) -> bool:
        """Whether his roll in the exchange need not be owed, since it is ours to make and none is ahead of it."""
        return not self.ours and (not self.combatants[who].at_table or self.by_us or exchange.by_us)

    def owe(
        self,
        who: int,
        kind: str,
        exchange: Exchange | None = None,
        *,
        score: Score | None = None,
        label: str = "",
        key: str = "",
        amount: int = 0,
        given: Throw | None = None,
        on_table: bool = False,
    ) -> None:
        """Raise a roll. It waits if its roller has dice at the table; one `on_table` only if the GM wants that too."""
        self.serial += 1
        roll = Roll(self.serial, who, kind, label, score, exchange, key, amount)
        asked = self.combatants[who].at_table and not (on_table and self.rules.tables == "rolled")
        if asked and not (given or self.by_us or (exchange and exchange.by_us)):
            self.owed[roll.id] = roll
            for party in roll.parties:
                self._owed_by_party[party].append(roll.id)
        else:
            self.ours.append((roll, given))

    def revise_rolls(self, revised: Iterable[Roll]) -> None:
        """Each takes the place of the waiting roll with its id, and must be between the same parties."""
        self.owed.update({roll.id: roll for roll in revised})

    def drop_rolls(self, dropped: list[Roll]) -> None:
        if not dropped:
            return
        ids = {roll.id for roll in dropped}
        for roll_id in ids:
            self.owed.pop(roll_id, None)
        self.ours = [(roll, given) for roll, given in self.ours if roll.id not in ids]

    def waiting_for(self, ids: Collection[int]) -> list[Roll]:
        """The waiting rolls that any of these makes, or is a party to, oldest first."""
        if not self.owed:
            return []
        found = {roll_id for who in ids for roll_id in self._owed_by_party[who] if roll_id in self.owed}
        return [self.owed[roll_id] for roll_id in sorted(found)]

    def rolls(self, ids: Collection[int] | None = None) -> list[Roll]:
        """Every roll that is still to be made. With `ids`, the waiting ones that concern others are left out."""
        waiting = list(self.owed.values()) if ids is None else self.waiting_for(ids)
        return waiting + [roll for roll, _ in self.ours] if self.ours else waiting

    def throw(self, count: int = 3) -> Throw:
        """Of one die or three."""
        return _THROWS[self.dice.roll(count)]

    def log(self, kind: Kind, template: str, who: int = 0, whom: int = 0, **fields: Any) -> None:
        if not self.logged:
            return
        first, second = self.combatants.get(who), self.combatants.get(whom)
        unseen = tuple(party.id for party in (first, second) if party and (party.hidden or party.reserve))
        names = (first.name if first else "", second.name if second else "")
        self.entries.append(Entry(self.round, kind, template, who, whom, *names, unseen=unseen, **fields))

    def log_roll(
        self, kind: Kind, template: str, who: int, whom: int, throw: Throw, score: Score | None, **fields: Any
    ) -> None:
        if self.logged:
            numbers = {"target": score.value, "working": score.working} if score else {}
            self.log(kind, template, who, whom, dice=throw.dice, total=throw.total, **(numbers | fields))

    def log_points(self, kind: Kind, template: str, who: int, whom: int = 0, **fields: Any) -> None:
        """An entry that gives his HP and FP: both on joining, and otherwise those that have changed."""
        if not self.logged:
            return
        old = None if kind == "join" else self._pointed.get(who) or self.before.combatants.get(who)
        now = self._pointed[who] = self.combatants[who]
        hp = None if old and old.hp == now.hp and kind != "injury" else now.hp
        self.log(kind, template, who, whom, hp=hp, fp=None if old and old.fp == now.fp else now.fp, **fields)

    def rolled(self, roll: Roll, throw: Throw) -> Result:
        """Judge and log a roll whose target was fixed when it was raised."""
        score = roll.score or Score.of(10, roll.label)
        result = throw.against(score.value)
        if self.logged:
            working = score.working + ("" if throw.total is None else f"; by {abs(result.margin)}")
            template = f"{WHO} rolls {roll.label}" if roll.kind == "skill" else f"{WHO}, {_lowered(roll.label)}"
            template += f": {outcome_words(result)}"
            foe = roll.foe
            # One of these two kinds that names no foe may still follow from an exchange with one.
            private = bool(foe) or roll.kind not in ("check", "focus")
            self.log_roll("roll", template, roll.who, foe, throw, score, working=working, private=private)
        return result


def _lowered(label: str) -> str:
    """A phrase runs on in lower case, but a name of one word keeps its capital."""
    return label[:1].lower() + label[1:] if " " in label and not label.startswith("Will") else label


_UNUSED_DICE = Dice(0)


def trial_of(encounter: Encounter) -> Step:
    """A step that is only looked at: it rolls nothing and logs nothing."""
    return Step(encounter, _UNUSED_DICE, logged=False)
