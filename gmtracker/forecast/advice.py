"""The attacks that one combatant could make on another, ranked by their exact odds."""

from collections.abc import Generator, Iterable, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.feints import after_feint
from gmtracker.encounter.preview import staged
from gmtracker.encounter.scene import Scene, attempt_of, facing, fighter
from gmtracker.encounter.state import Encounter
from gmtracker.encounter.turns import takes_turns
from gmtracker.forecast.double import DOUBLE, Double
from gmtracker.forecast.ranking import Drops, Ladder, Opening, aimed, aims, ladder, openings, plans
from gmtracker.forecast.victim import Choice, Victim
from gmtracker.rules.attempt import plain_incoming
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.defense import defenses
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.guard import choose, guard_objection
from gmtracker.rules.plan import BEST, Guard, Matchup, Plan
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.technique import Technique

ALL_OUT = {"all-out-attack": "All-Out (Determined)", "all-out-attack-strong": "All-Out (Strong)"}
_NAMES = ALL_OUT | {DOUBLE: "All-Out (Double)"}
_UNCOMMITTED = ("", "attack")
_WEAPONS_A_SLICE = 2
POOR_DEFENSE = 6  # works less than one time in ten
MOST_INJURY = 3
MOST_DOWN = 2


class Advice(NamedTuple):
    action: MakeAttack
    label: str
    skill: int
    lands: float
    injury: float  # the mean, misses included
    down: float

    @property
    def all_out(self) -> bool:
        return self.action.maneuver in _NAMES


def _label(plan: Plan, maneuver: str) -> str:
    assert plan.weapon
    words = [plan.weapon.label + (f" at the {plan.location.lower()}" if plan.location else "")]
    words += [f"Deceptive {plan.deceptive}"] * bool(plan.deceptive) + [f"{plan.shots} shots"] * (plan.shots > 1)
    return ", ".join([*words, _NAMES[maneuver]] if maneuver else words)


def maneuvers_open(me: Fighter) -> tuple[str, ...]:
    """The empty one stands for what he has declared, or else Attack."""
    return ("", *ALL_OUT) if me.stance.maneuver in _UNCOMMITTED else ("",)


def _advice(parties: tuple[int, int], victim: Victim, choice: Choice, maneuver: str) -> Advice:
    aim, (attacker, target) = choice.aim, parties
    plan = aimed(choice.plan, aim.place, aim.deceptive, victim.sheet.body)
    action = MakeAttack(attacker, (target,), plan, maneuver=maneuver)
    return Advice(action, _label(plan, maneuver), aim.roll.skill, aim.hits.lands, aim.injury, victim.down(choice))


def _doubled(double: Double, declared: bool, choice: Choice, single: Advice) -> Generator[None, None, list[Advice]]:
    """That attack made twice, if it may be."""
    maneuver = "" if declared else DOUBLE
    action = replace(single.action, maneuver=maneuver)
    figures = yield from double.figures(action, choice)
    return [Advice(action, _label(action.plan, maneuver), single.skill, *figures)] if figures else []


def _feint_drops(encounter: Encounter, action: MakeAttack) -> Drops:
    """What the feint of an All-Out Attack (Feint) may add to any that he has already."""
    scene, exchange = staged(encounter, action)
    before = attempt_of(scene, exchange).matchup.edge("feint")
    cases = after_feint(scene, exchange)
    return tuple([(share, attempt_of(after, exchange).matchup.edge("feint") - before) for share, after in cases])


class _Given(NamedTuple):
    """What the GM has settled about the defense. Being unseen is part of the situation, and no choice of attack."""

    matchup: Matchup
    guard: Guard
    unseen: tuple[Technique, ...]

    def guard_against(self, plan: Plan) -> Guard:
        """One that is not allowed against this weapon, such as a retreat from an arrow, gives way to the best."""
        guard = self.guard
        if guard == BEST or guard.defense == "none":
            return guard
        incoming = plain_incoming(self.matchup, plan)
        allowed = choose(incoming, guard) and not guard_objection(incoming, guard)
        return guard if allowed else Guard(modifiers=guard.modifiers)

    def ladder(self, opening: Opening, drops: Drops) -> Ladder:
        guard, unseen = self.guard_against(opening.plan), ((row.name, row.his_defense) for row in self.unseen)
        return ladder(self.matchup, opening, replace(guard, modifiers=(*guard.modifiers, *unseen)), drops)

    def kept_in(self, advice: Advice) -> Advice:
        action = advice.action
        plan = replace(action.plan, techniques=tuple(row.key for row in self.unseen))
        return advice._replace(action=replace(action, plan=plan, guard=self.guard_against(action.plan)))


def advising(
    encounter: Encounter, attacker: int, target: int, plan: Plan = Plan(), guard: Guard = BEST
) -> Generator[None, None, tuple[Advice, ...]]:
    """Best first by expected injury: for each maneuver, the few best by that and the few best by `down`.

    It pauses every few milliseconds.
    """
    if attacker == target:
        return ()
    me, foe, between = facing(encounter, attacker, target)
    matchup = Matchup(me.attacking, foe, encounter.rules, between)
    victim = Victim(encounter.combatants[target], matchup.target)
    in_reach = tuple(
        own
        for own in plans(matchup.attacker, encounter.combatants[attacker].fired, plan)
        if own.weapon and (own.weapon.range or plan.yards <= max(own.weapon.longest_reach, 1))
    )
    found: list[Advice] = []
    unseen = tuple(row for row in rows_of(encounter.rules, plan.techniques) if row.key == "unseen")
    given = _Given(matchup, guard, unseen)
    plain = guard == BEST and not unseen  # a Double is counted against the best defenses only
    for maneuver in maneuvers_open(matchup.attacker):
        choices: list[Choice] = []
        for at in range(0, len(in_reach), _WEAPONS_A_SLICE):
            for opening in openings(matchup, in_reach[at : at + _WEAPONS_A_SLICE], (maneuver,)):
                action = MakeAttack(attacker, (target,), opening.plan)
                drops = _feint_drops(encounter, action) if me.maneuver.opens else ()
                ranked = aims(opening.offense, given.ladder(opening, drops))
                choices += [Choice(aim, opening.offense, opening.plan) for aim in ranked]
            yield
        choices_by_injury = sorted(choices, key=attrgetter("aim.injury"), reverse=True)
        listed = dict.fromkeys(choices_by_injury[:MOST_INJURY] + victim.likeliest(choices, MOST_DOWN))
        for choice in () if me.stance.maneuver == DOUBLE and plain else listed:
            found.append(_advice((attacker, target), victim, choice, maneuver))
            yield
        if not maneuver and me.stance.maneuver in (*_UNCOMMITTED, DOUBLE) and plain:
            in_melee = list(islice((choice for choice in choices_by_injury if choice.aim.roll.melee), 1))
            double, declared = Double(encounter, attacker, target, victim), me.stance.maneuver == DOUBLE
            for choice in listed if declared else in_melee:
                single = _advice((attacker, target), victim, choice, maneuver)
                found += yield from _doubled(double, declared, choice, single)
    return tuple(sorted(map(given.kept_in, found), key=lambda advice: -advice.injury))


def defenseless(me: Fighter, rules: Ruleset) -> bool:
    options = defenses(me, rules)
    return all(option.why or not option.score or option.score.value <= POOR_DEFENSE for option in options)


def all_stunned(scene: Scene, enemies: Iterable[int]) -> bool:
    """If they are, none of them can act before the attacker's next turn (B420)."""
    return all(scene.combatants[who].stance.stunned for who in enemies)


def best_among(encounter: Encounter, ranked: Sequence[Advice]) -> Advice | None:
    """The most expected injury that keeps his defenses, unless they are poor or no enemy can strike back."""
    if not ranked:
        return None
    attacker, targets = ranked[0].action.attacker, ranked[0].action.targets
    me, able = encounter.combatants[attacker], filter(takes_turns, encounter.combatants.values())
    enemies = (other.id for other in able if me.opposes(other) or other.id in targets)
    reckless = all_stunned(encounter, enemies) or defenseless(fighter(encounter, attacker), encounter.rules)
    return next((advice for advice in ranked if reckless or not advice.all_out), None)
