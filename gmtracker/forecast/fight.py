"""One fight, played to its end through the engine."""

from typing import Literal, NamedTuple

from gmtracker.encounter.actions import Action, Answer, MakeAttack, Mark, Next, Place, Set, SetWeapon, Sort
from gmtracker.encounter.engine import perform
from gmtracker.encounter.order import to_come
from gmtracker.encounter.scene import facing, fighter
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.encounter.step import Step
from gmtracker.encounter.turns import takes_turns
from gmtracker.forecast.advice import all_stunned
from gmtracker.forecast.tactics import Tactics, can_stand, changing_posture, grappling_move, intent, readying, wrestling
from gmtracker.rules.dice import Dice
from gmtracker.rules.maneuvers import POSTURES

Verdict = Literal["win", "loss", "draw"]
MAX_EXTRA_ATTACKS = 20
_NEXT = Next()


class Ending(NamedTuple):
    verdict: Verdict  # for the party
    rounds: int
    encounter: Encounter


def has_acted(encounter: Encounter) -> bool:
    """Whether the one whose turn it is has already used it."""
    if encounter.turn is None:
        return True
    stance = encounter.combatants[encounter.turn].stance
    begun = any(roll.exchange and roll.exchange.attacker == encounter.turn for roll in encounter.waiting)
    return bool(begun or stance.attacked_with or not stance.declared.attacks)


class Fight:
    """Nobody in the encounter may have dice at the table, or his rolls would wait for ever."""

    def __init__(self, encounter: Encounter, tactics: Tactics, dice: Dice) -> None:
        self.step = Step(encounter, dice, logged=False)
        self.tactics = tactics
        self.targets: dict[int, int] = {}
        self.standing: tuple[list[int], list[int]] = ([], [])  # the party and the foes who can still take a turn
        self.extra_attacks = {c.id: more for c in encounter.in_order() if (more := c.sheet.level("extra attack"))}
        self.reserves = [c.id for c in encounter.in_order() if c.reserve and tactics.reserves and not c.stance.out]

    def play(self) -> Ending:
        step, tactics = self.step, self.tactics
        acted, before = has_acted(step.before), max(step.round, 1) - 1
        if not step.round:
            self._break_ties()
        while step.waiting:
            perform(step, Answer())
        self._muster()
        self._reinforce(step.round - before)
        while self.standing[0] and self.standing[1]:
            if acted:
                if step.round - before >= tactics.rounds and self._round_is_over():
                    break
                perform(step, _NEXT)
            acted = True
            if self.reserves:
                self._reinforce(step.round - before)
            self._take_turn()
            if self.reserves:
                self._reinforce(step.round - before)
        party, foes = map(bool, self.standing)
        rounds = max(step.round - before, 1)
        return Ending("draw" if party == foes else "win" if party else "loss", rounds, step.result())

    def _round_is_over(self) -> bool:
        return not any(takes_turns(self.step.combatants[who]) for who in to_come(self.step))

    def _reinforce(self, rounds: int) -> None:
        if self.reserves and (rounds >= self.tactics.reserves or not all(self.standing)):
            self._do_all(Set(tuple(self.reserves), "reserve", False))
            self.reserves = []

    def _break_ties(self) -> None:
        """Those whom the GM has placed keep their places."""
        before = self.step.before
        perform(self.step, Sort(reroll=True))
        successors = (*before.order[1:], None)
        for who, successor in reversed(list(zip(before.order, successors, strict=True))):
            if before.combatants[who].placed:
                perform(self.step, Place((who,), successor))

    def _muster(self) -> None:
        self.standing = ([], [])
        for one in self.step.combatants.values():
            if takes_turns(one):
                self.standing[one.side == "foe"].append(one.id)

    def _do(self, *actions: Action) -> None:
        for action in actions:
            perform(self.step, action)

    def _do_all(self, *actions: Action) -> None:
        """For actions that may change who is standing."""
        self._do(*actions)
        self._muster()

    def _take_turn(self) -> None:
        step = self.step
        if (who := step.turn) is None:
            self._muster()
            return
        actor = step.combatants[who]
        if (troubled := actor.stance.conditions) and actor.stance.out:
            self._muster()  # he has just passed out
            return
        if who not in self.standing[actor.side == "foe"]:
            self._muster()  # or woken
        if troubled and fighter(step, who).idle:
            return
        if (troubled or step.bonds or self.tactics.flee) and (actions := self._instead_of_attacking(actor)):
            self._do_all(*actions)
        elif self._attack(actor) and who in self.extra_attacks:
            for _ in range(min(self.extra_attacks[who], MAX_EXTRA_ATTACKS)):
                self._attack(step.combatants[who], again=True)

    def _instead_of_attacking(self, actor: Combatant) -> tuple[Action, ...]:
        who = actor.id
        for bond in self.step.bonds:
            if bond.kind == "grapple" and (move := wrestling(self.step, who, bond)):
                return (move,)
        if self.tactics.flee and actor.side == "foe" and self._routed(who):
            return (Mark((who,), "fled"),)
        if actor.stance.has("shield unready"):
            return Set((who,), "maneuver", "ready"), SetWeapon((who,), "ready", "shield")
        return ()

    def _routed(self, who: int) -> bool:
        foes = sum(c.side == "foe" and not c.reserve for c in self.step.combatants.values())
        broken = 100 * (foes - len(self.standing[1])) >= self.tactics.flee * foes
        return broken and not fighter(self.step, who).suffering("immobile")

    def _enemies(self, actor: Combatant) -> list[int]:
        """Those whom he might attack, with his first choice first."""
        foe = actor.side == "foe"
        enemies, kept = self.standing[not foe], self.targets.get(actor.id)
        focus = (self.tactics.foes if foe else self.tactics.party) == "focus"
        return [kept, *enemies] if kept in enemies and not focus else self._shared_out(foe, focus)

    def _shared_out(self, foe: bool, focus: bool) -> list[int]:
        enemies, combatants, chance = self.standing[not foe], self.step.combatants, self.step.dice.fraction
        attackers = list(map(self.targets.get, self.standing[foe])).count
        if focus:
            return sorted(enemies, key=lambda who: (-attackers(who), combatants[who].hp, chance()))
        return sorted(enemies, key=lambda who: attackers(who) + chance())

    def _attack(self, actor: Combatant, again: bool = False) -> bool:
        """Attack the first enemy that he can hurt, or spend the turn getting fit to. Whether he attacked."""
        who, step, enemies = actor.id, self.step, self._enemies(actor)
        for target in enemies:
            me, foe, between = facing(step, who, target)
            safe = foe.stance.stunned and all_stunned(step, enemies)
            plan = intent(me, foe, step.rules, between, actor.fired, safe, self.tactics)
            if plan.wanted and not again:
                self._do(*readying(step, who, plan))
                return False
            if actor.stance.posture != "standing" and not again and can_stand(me):
                return self._rise(actor)
            if plan.seizes and not again and (grapple := grappling_move(step, who, target, "grapple")):
                self.targets[who] = target
                self._do_all(grapple)
                return False
            if pick := plan.pick:
                self.targets[who] = target
                perform(step, MakeAttack(who, (target,), pick.plan, plan.guard, pick.maneuver))
                if step.combatants[target].stance.out or step.combatants[who].stance.out:
                    self._muster()
                return True
        return False

    def _rise(self, actor: Combatant) -> bool:
        """Lying to kneeling takes the turn; rising from one knee is the step that goes with an attack (B364)."""
        if POSTURES[actor.stance.posture].down:
            self._do(*changing_posture(actor.id))
            return False
        self._do(Set((actor.id,), "posture", "standing"))
        return self._attack(self.step.combatants[actor.id])
