"""The exchange that the panel is about: one that waits for a roll, or else the one being thought of."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from gmtracker.encounter.actions import Amend, Defend, MakeAttack
from gmtracker.encounter.attacking import amendable
from gmtracker.encounter.defending import check_guard
from gmtracker.encounter.language.words import Shown
from gmtracker.encounter.preview import staged
from gmtracker.encounter.scene import Scene, attempt_of, fighter
from gmtracker.encounter.state import Exchange, Roll
from gmtracker.rules.catalog import rows_of, techniques
from gmtracker.rules.plan import RANDOM, Guard, Plan
from gmtracker.rules.value import Refusal
from gmtracker.ui.desk import Desk


def _range_of(plan: Plan) -> float:
    """In melee the yards are those closed, which belong to one attack."""
    return plan.yards if plan.weapon and plan.weapon.range else 0


def _is_of_an_attack(roll: Roll) -> bool:
    return bool(roll.exchange) and roll.kind in ("attack", "defense", "contest", "damage")


class Draft:
    """A change to a waiting exchange is a step of the fight. Until then, choices are only kept here."""

    def __init__(self, desk: Desk, changed: Callable[[], None]) -> None:
        self.desk, self._changed = desk, changed
        self.reset()

    def reset(self) -> None:
        self._plans: dict[int, Plan] = {}
        self._guard = Guard()
        self._out_of_turn: int | None = None
        self._roll_id: int | None = None
        self._set_aside: int | None = None  # the roll from which the GM has turned to another attacker

    def new_turn(self) -> None:
        """Each keeps his weapon and his range from turn to turn, but not his tricks."""
        if self._plans:
            self._plans = {who: Plan(plan.weapon, yards=_range_of(plan)) for who, plan in self._plans.items()}
        self._guard, self._out_of_turn, self._set_aside = Guard(), None, None

    def new_target(self) -> None:
        """A move that needs a hold was chosen for the one who is held, and would take a hold on the next for free."""
        self._guard, self._set_aside = Guard(), None
        for who, plan in self._plans.items():
            rows = rows_of(self.desk.encounter.rules, plan.techniques)
            self._plans[who] = replace(plan, techniques=tuple(row.key for row in rows if not row.hold))

    @property
    def roll(self) -> Roll | None:
        """The waiting roll that the panel answers: the one picked, or else the oldest."""
        waiting = self.desk.encounter.waiting
        return next((roll for roll in waiting if roll.id == self._roll_id), waiting[0] if waiting else None)

    @property
    def roll_id(self) -> int | None:
        return roll.id if (roll := self.roll) else None

    def shown(self) -> Shown:
        try:
            return Shown(self.roll_id, self.action())
        except Refusal:
            return Shown(self.roll_id)

    def pick_roll(self, roll: Roll) -> None:
        self._roll_id, self._set_aside = roll.id, None
        self._changed()

    @property
    def waiting(self) -> Roll | None:
        """That roll, unless the GM has turned to someone else; or failing that, one of the attack on the selected."""
        roll, selected = self.roll, self.desk.selected
        if roll and _is_of_an_attack(roll) and roll.id != self._set_aside and roll.parties.issuperset(selected):
            return roll
        return next(
            (other for other in (roll, *self.desk.encounter.waiting) if other and self._is_in_hand(other)), None
        )

    def _is_in_hand(self, roll: Roll) -> bool:
        """Of this turn's attack on one of the selected. With several selected, only once it has hit."""
        exchange, selected = roll.exchange, self.desk.selected
        if not (exchange and _is_of_an_attack(roll)) or exchange.bearing or exchange.late:
            return False
        rolled = roll.kind in ("defense", "damage")
        return exchange.attacker == self.attacker and exchange.target in selected and (rolled or len(selected) == 1)

    @property
    def has_hit(self) -> bool:
        """Whether the attack roll is already made, so that its chance no longer counts."""
        return (roll := self.waiting) is not None and roll.kind in ("defense", "damage")

    @property
    def attacker(self) -> int | None:
        return self._out_of_turn if self._out_of_turn in self.desk.encounter.combatants else self.desk.encounter.turn

    def pick_attacker(self, who: int) -> None:
        roll = self.roll
        self._out_of_turn = who
        self._set_aside = roll.id if roll and roll.exchange and roll.exchange.attacker != who else None
        self._changed()

    @property
    def targets(self) -> tuple[int, ...]:
        attacker = self.attacker
        return tuple(who for who in self.desk.selected if who != attacker)

    def action(self) -> MakeAttack:
        """The attack as it is chosen so far, without whatever no longer fits the two sheets or the rules."""
        encounter, attacker, targets = self.desk.encounter, self.attacker, self.targets
        if encounter.status == "finished":
            raise Refusal("This fight is over.")
        if attacker is None:
            raise Refusal("Start the fight with Space, or choose who attacks.")
        if not targets:
            raise Refusal(f"Select whom {encounter.combatants[attacker].name} attacks.")
        plan, me = self._plans.get(attacker, Plan()), fighter(encounter, attacker)
        label = plan.weapon and plan.weapon.label
        weapon = next((attack for attack in me.sheet.attacks if attack.label == label), me.usual_attack)
        location = plan.location
        if location not in ("", RANDOM):
            location = encounter.combatants[targets[0]].sheet.body.find_or_torso(location).name
        rows = rows_of(encounter.rules, plan.techniques)
        known = tuple(row.key for row in rows)
        if me.stance.maneuver == "feint" and not any(row.use == "contest" for row in rows):
            known += ("feint",)
        return MakeAttack(
            attacker, targets, replace(plan, weapon=weapon, location=location, techniques=known), self._guard
        )

    def made(self, attacker: int) -> None:
        plan = self._plans.get(attacker, Plan())
        if (kept := Plan(plan.weapon, plan.location, yards=_range_of(plan))) != plan or self._guard != Guard():
            self._plans[attacker], self._guard = kept, Guard()
            self._changed()

    def subject(self) -> tuple[Scene, Exchange]:
        if (roll := self.waiting) and roll.exchange:
            return self.desk.encounter, roll.exchange
        return staged(self.desk.encounter, self.action())

    def change_plan(self, **fields: Any) -> None:
        _, exchange = self.subject()
        if roll := self.waiting:
            if amendable(roll):
                self.desk.do(Amend(roll.id, replace(exchange.plan, **fields)))
            else:
                self.desk.say("That can no longer be changed: undo it instead.")
            return
        plan = replace(self.action().plan, **fields)
        if self.desk.encounter.combatants[exchange.attacker].stance.maneuver == "feint":  # it goes with the maneuver
            plan = replace(plan, techniques=tuple(key for key in plan.techniques if key != "feint"))
        self._plans[exchange.attacker] = plan
        self._changed()

    def toggle_technique(self, key: str) -> None:
        """A move of the body, or another contest, takes the place of what it cannot go with."""
        scene, exchange = self.subject()
        row, chosen = techniques(scene.rules)[key], rows_of(scene.rules, exchange.plan.techniques)
        yards = 0 if row.bare and _range_of(exchange.plan) else exchange.plan.yards  # a bow's range is no run-up
        if row in chosen:
            self.change_plan(techniques=tuple(other.key for other in chosen if other != row), yards=yards)
            return
        kept = (o.key for o in chosen if not (row.bare or o.bare or row.use == o.use == "contest"))
        self.change_plan(techniques=(*kept, key), location="" if row.hold else exchange.plan.location, yards=yards)

    def change_guard(self, **fields: Any) -> None:
        scene, exchange = self.subject()
        guard, roll = replace(exchange.guard, forced=False, **fields), self.waiting

        def take(guard: Guard) -> None:
            if roll:
                self.desk.controller.do(Defend(exchange.target, guard, roll.id))
                return
            check_guard(scene.combatants[exchange.target].name, attempt_of(scene, exchange), guard)
            self._guard = guard
            self._changed()

        self.desk.attempt(lambda: take(guard), force=lambda: take(replace(guard, forced=True)))

    def toggle_defense_option(self, key: str) -> None:
        scene, exchange = self.subject()
        chosen, only = exchange.guard.techniques, techniques(scene.rules)[key].only
        if key in chosen:
            self.change_guard(techniques=tuple(other for other in chosen if other != key))
        else:
            self.change_guard(techniques=(*chosen, key), defense=only or exchange.guard.defense)
