"""What a simulated fighter does with his turn. Each choice is an ordinary action, which the engine carries out."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gmtracker.encounter.actions import Action, MakeAttack, Reload, Set, SetWeapon
from gmtracker.encounter.attacking import unable
from gmtracker.encounter.preview import odds
from gmtracker.encounter.scene import Links, attempt_of, fighter
from gmtracker.encounter.state import Bond, Exchange
from gmtracker.encounter.step import Step
from gmtracker.forecast.advice import defenseless, maneuvers_open
from gmtracker.forecast.ranking import Pick, plans, strongest
from gmtracker.rules.attempt import plain_incoming
from gmtracker.rules.body import LEGS
from gmtracker.rules.contest import contest_scores
from gmtracker.rules.fighter import Fighter, shared_fighter
from gmtracker.rules.guard import choose, guard_objection
from gmtracker.rules.legality import plan_objection
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import BEST, Guard, Matchup, Plan
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.stance import changed
from gmtracker.rules.value import Refusal, Value, within
from gmtracker.rules.weapon import Attack

Targeting = Literal["spread", "focus"]
MAX_ROUNDS = 500
MAX_RANGE = 1000
# The number of attacks over which the turns spent on getting a better weapon must pay for themselves.
HORIZON = 3
# A held fighter tries to break free at these odds or better, and otherwise fights on.
WORTH_STRUGGLING = 1 / 3

_RETREAT = Guard(techniques=("retreat",))
type Fired = tuple[tuple[str, int], ...]


class Tactics(Value, frozen=True):
    party: Targeting = "spread"
    foes: Targeting = "spread"
    retreat: bool = True
    flee: int = 0  # the percentage of the foes who must be down for the rest to run; 0 is never
    yards: int = 5  # the range of every missile
    reserves: int = 0  # the round of the forecast in which they join; 0 is never
    rounds: int = 50  # after which it is a draw

    def checked(self) -> Tactics:
        within("The loss at which foes flee", self.flee, 0, 100)
        within("The range of missiles", self.yards, 0, MAX_RANGE)
        within("The number of rounds", self.rounds, 1, MAX_ROUNDS)
        within("The round in which reserves join", self.reserves, 0, self.rounds)
        return self


class Intent(Struct, frozen=True):
    """The attack to make, or else the weapon to get ready, and whether that means reloading it."""

    pick: Pick | None = None
    guard: Guard = Guard()
    wanted: Attack | None = None
    reload: bool = False
    seizes: bool = False  # he would rather grapple


@remembered
def _out_of_hand(me: Fighter, fired: Fired, situation: Plan) -> tuple[Fighter, tuple[Plan, ...]]:
    """Him with every weapon ready and loaded that is neither broken nor trapped, and the attacks that he would gain."""
    states = ((weapon.name, me.weapon_state(weapon)) for weapon in me.sheet.attacks)
    weapons = {name: "ready" if state in ("dropped", "unready") else state for name, state in states}
    equipped = replace(me, stance=changed(me.stance, weapons=tuple(weapons.items())))
    to_hand = {plan.weapon for plan in plans(me, fired, situation)}
    return equipped, tuple(plan for plan in plans(equipped, (), situation) if plan.weapon not in to_hand)


def _better_weapon(matchup: Matchup, fired: Fired, situation: Plan, guard: Guard, now: float) -> Intent | None:
    me = matchup.attacker
    equipped, others = _out_of_hand(me, fired, situation)
    pick = strongest(replace(matchup, attacker=equipped), others, ("",), guard) if others else None
    if not pick or not (weapon := pick.plan.weapon):
        return None
    state, empty = me.weapon_state(weapon), weapon.shots_left(fired) == 0
    delay = {"dropped": 1 + (me.stance.posture == "standing"), "unready": 1}.get(state, 0)
    delay += max(weapon.reload, 1) if empty else 0
    attacks = 1 if empty and weapon.reload_each else min(HORIZON, -(-weapon.shots // pick.plan.shots) or HORIZON)
    return Intent(wanted=weapon, reload=state == "ready") if pick.injury * attacks > now * (attacks + delay) else None


@remembered
def intent(
    me: Fighter, foe: Fighter, rules: Ruleset, links: Links, fired: Fired, safe: bool, tactics: Tactics
) -> Intent:
    """`safe` is whether no enemy can strike back."""
    reckless = safe or defenseless(shared_fighter(me.sheet, me.stance, me.reeling, me.tired, 0).defending, rules)
    return _intent(Matchup(me.striking, foe.defending, rules, links), fired, reckless, tactics)


@remembered
def _intent(matchup: Matchup, fired: Fired, reckless: bool, tactics: Tactics) -> Intent:
    me, situation, guard = matchup.attacker, Plan(yards=tactics.yards), _RETREAT if tactics.retreat else BEST
    pick = strongest(matchup, plans(me, fired, situation), maneuvers_open(me) if reckless else ("",), guard)
    if better := _better_weapon(matchup, fired, situation, guard, pick.injury if pick else 0):
        return better
    seizes = me.sheet.has("constriction attack") and me.sm >= matchup.target.sm and not matchup.link("grapple")
    if not pick or not pick.injury:
        return Intent(seizes=seizes)
    incoming = plain_incoming(matchup, replace(pick.plan, deceptive=0))
    barred = guard_objection(incoming, guard) or not choose(incoming, guard)
    return Intent(pick, BEST if barred else guard, seizes=seizes)


def readying(step: Step, who: int, plan: Intent) -> tuple[Action, ...]:
    """A turn toward having the weapon ready. One on the ground cannot be reached from standing (B383)."""
    assert plan.wanted
    me = fighter(step, who)
    if me.weapon_state(plan.wanted) == "dropped" and me.stance.posture == "standing":
        return changing_posture(who)
    ready = Reload((who,), plan.wanted.name) if plan.reload else SetWeapon((who,), "ready", plan.wanted.name)
    return Set((who,), "maneuver", "ready"), ready


def changing_posture(who: int) -> tuple[Action, ...]:
    return Set((who,), "maneuver", "change-posture"), Set((who,), "posture", "kneeling")


def can_stand(me: Fighter) -> bool:
    return not me.lost(*LEGS) and not me.suffering("immobile")


def grappling_move(step: Step, who: int, other: int, key: str) -> MakeAttack | None:
    """That grappling move, if the rules allow it now."""
    exchange = Exchange(who, other, Plan(techniques=(key,)))
    attack = attempt_of(step, exchange)
    needs_new_hold = attack.hold and attack.hold != attack.matchup.link("grapple")
    if needs_new_hold or plan_objection(attack) or unable(step, exchange, attack):
        return None
    try:
        if attack.contest:
            contest_scores(attack, BEST)
    except Refusal:
        return None  # one of them has ST 0
    return MakeAttack(who, (other,), exchange.plan)


def wrestling(step: Step, who: int, hold: Bond) -> MakeAttack | None:
    """What he does about a hold: squeeze or choke with his own, or struggle out of another's."""
    if hold.by == who and not step.combatants[hold.on].stance.out:
        keys = ("constrict", "choke") if hold.part.casefold() == "neck" else ("constrict",)
        return next(filter(None, (grappling_move(step, who, hold.on, key) for key in keys)), None)
    if hold.on != who or not (move := grappling_move(step, who, hold.by, "break-free")):
        return None
    helpless = fighter(step, who).suffering("helpless")
    return move if helpless or odds(step.result(), move).lands >= WORTH_STRUGGLING else None
