"""One fight, played to its end through the engine."""

from typing import Literal, NamedTuple

from gmtracker.encounter.actions import Action, Answer, MakeAttack, Mark, Next, Place, Set, SetWeapon, Several, Sort
from gmtracker.encounter.engine import apply
from gmtracker.encounter.scene import facing, fighter
from gmtracker.encounter.state import Combatant, Encounter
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
        self.encounter = encounter
        self.tactics = tactics
        self.dice = dice
        self.targets: dict[int, int] = {}
        self.standing: tuple[list[int], list[int]] = ([], [])  # the party and the foes who can still take a turn
        self.extra_attacks = {c.id: more for c in encounter.in_order() if (more := c.sheet.level("extra attack"))}
        self.reserves = [c.id for c in encounter.in_order() if c.reserve and tactics.reserves and not c.stance.out]

    def do(self, action: Action) -> None:
        self.encounter = apply(self.encounter, action, self.dice, logged=False).encounter

    def play(self) -> Ending:
        acted, before = has_acted(self.encounter), max(self.encounter.round, 1) - 1
        if not self.encounter.round:
            self._break_ties()
        while self.encounter.waiting:
            self.do(Answer())
        self._muster()
        while True:
            rounds = self.encounter.round - before
            party, foes = self.standing
            if self.reserves and (rounds >= self.tactics.reserves or not (party and foes)):
                self.do(Set(tuple(self.reserves), "reserve", False))
                self.reserves = []
                self._muster()
            elif not party or not foes:
                return Ending("win" if party else "loss" if foes else "draw", max(rounds, 1), self.encounter)
            elif rounds > self.tactics.rounds:
                return Ending("draw", self.tactics.rounds, self.encounter)
            elif acted:
                self.do(_NEXT)
                acted = False
            else:
                self._take_turn()
                acted = True

    def _break_ties(self) -> None:
        """Those whom the GM has placed keep their places."""
        before = self.encounter
        self.do(Sort(reroll=True))
        successors = (*before.order[1:], None)
        for who, successor in reversed(list(zip(before.order, successors, strict=True))):
            if before.combatants[who].placed:
                self.do(Place((who,), successor))

    def _muster(self) -> None:
        present = [c for c in self.encounter.combatants.values() if takes_turns(c)]
        self.standing = ([c.id for c in present if c.side != "foe"], [c.id for c in present if c.side == "foe"])

    def _take_turn(self) -> None:
        if (who := self.encounter.turn) is None:
            self._muster()
            return
        actor = self.encounter.combatants[who]
        if actor.stance.out or who not in self.standing[actor.side == "foe"]:
            self._muster()  # he has just passed out, or woken
        if actor.stance.conditions and (actor.stance.out or fighter(self.encounter, who).idle):
            return
        if actions := self._instead_of_attacking(actor):
            self._do_all(actions)
        elif self._attack(actor) and who in self.extra_attacks:
            for _ in range(min(self.extra_attacks[who], MAX_EXTRA_ATTACKS)):
                self._attack(self.encounter.combatants[who], again=True)

    def _do_all(self, actions: tuple[Action, ...]) -> None:
        self.do(Several(actions))
        self._muster()

    def _instead_of_attacking(self, actor: Combatant) -> tuple[Action, ...]:
        who = actor.id
        for bond in self.encounter.bonds:
            if bond.kind == "grapple" and (move := wrestling(self.encounter, who, bond)):
                return (move,)
        if self.tactics.flee and actor.side == "foe" and self._routed(who):
            return (Mark((who,), "fled"),)
        if actor.stance.conditions and actor.stance.has("shield unready"):
            return Set((who,), "maneuver", "ready"), SetWeapon((who,), "ready", "shield")
        return ()

    def _routed(self, who: int) -> bool:
        foes = sum(c.side == "foe" and not c.reserve for c in self.encounter.combatants.values())
        broken = 100 * (foes - len(self.standing[1])) >= self.tactics.flee * foes
        return broken and not fighter(self.encounter, who).suffering("immobile")

    def _enemies(self, actor: Combatant) -> list[int]:
        """Those whom he might attack, with his first choice first."""
        foe = actor.side == "foe"
        enemies, kept = self.standing[not foe], self.targets.get(actor.id)
        focus = (self.tactics.foes if foe else self.tactics.party) == "focus"
        if kept in enemies and not focus:
            return [kept, *enemies]
        taken, combatants = [self.targets.get(who) for who in self.standing[foe]], self.encounter.combatants
        if focus:
            return sorted(enemies, key=lambda who: (-taken.count(who), combatants[who].hp, self.dice.fraction()))
        return sorted(enemies, key=lambda who: taken.count(who) + self.dice.fraction())

    def _attack(self, actor: Combatant, again: bool = False) -> bool:
        """Attack the first enemy that he can hurt, or spend the turn getting fit to. Whether he attacked."""
        who, encounter, enemies = actor.id, self.encounter, self._enemies(actor)
        for target in enemies:
            me, foe, between = facing(encounter, who, target)
            safe = bool(foe.stance.conditions) and all_stunned(encounter, enemies)
            plan = intent(me, foe, encounter.rules, between, actor.fired, safe, self.tactics)
            if plan.wanted and not again:
                self.do(Several(readying(encounter, who, plan)))
                return False
            if actor.stance.posture != "standing" and not again and can_stand(me):
                return self._rise(actor)
            if plan.seizes and not again and (grapple := grappling_move(encounter, who, target, "grapple")):
                self.targets[who] = target
                self._do_all((grapple,))
                return False
            if pick := plan.pick:
                self.targets[who] = target
                self.do(MakeAttack(who, (target,), pick.plan, plan.guard, pick.maneuver))
                after = self.encounter.combatants
                if after[target].stance.out or after[who].stance.out:
                    self._muster()
                return True
        return False

    def _rise(self, actor: Combatant) -> bool:
        """Lying to kneeling takes the turn; rising from one knee is the step that goes with an attack (B364)."""
        if POSTURES[actor.stance.posture].down:
            self.do(Several(changing_posture(actor.id)))
            return False
        self.do(Set((actor.id,), "posture", "standing"))
        return self._attack(self.encounter.combatants[actor.id])
