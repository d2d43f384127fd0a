"""The attacks that one combatant could make on another, ranked by their exact odds."""

from collections.abc import Generator, Iterable, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.feints import after_feint
from gmtracker.encounter.preview import staged
from gmtracker.encounter.scene import Scene, attempt_of, facing, fighter
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.encounter.turns import takes_turns
from gmtracker.forecast import double
from gmtracker.forecast.double import DOUBLE, Outcome
from gmtracker.forecast.ranking import Aim, Offense, aimed, aims, best_defense_roll, ladder, openings, plans
from gmtracker.rules.defense import defenses
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.harm import mean_injury, withstood
from gmtracker.rules.health import knockdown_roll
from gmtracker.rules.injury import Blow
from gmtracker.rules.odds import Landing, landings
from gmtracker.rules.plan import Matchup, Plan
from gmtracker.rules.ruleset import Ruleset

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


class _Choice(Struct, frozen=True, gc=False):
    aim: Aim
    offense: Offense
    plan: Plan

    @property
    def blow(self) -> Blow:
        return self.offense.blow._replace(location=self.aim.place)

    def hits_in(self, landed: tuple[Landing, ...]) -> tuple[tuple[Blow, bool], ...]:
        """The blow of each hit, and whether it is critical, as only the first of a burst can be."""
        blows = [(self.offense.blow if way.graze else self.blow, way) for way in landed]
        return tuple([(blow, way.critical and not later) for blow, way in blows for later in range(way.hits)])


class _Victim:
    """The chance that an attack puts him down: at 0 HP (or, from there, at a death check), lamed or knocked down."""

    def __init__(self, target: Combatant, me: Fighter) -> None:
        self.sheet, self.hp, self.fp = target.sheet, target.hp, target.fp
        self.known: dict[tuple[tuple[Blow, bool], ...], float] = {}
        self.durable = self.sheet.has("supernatural durability")
        self.steadiness = None if self.durable else knockdown_roll(me, 0, "").value

    def _reserve(self, blow: Blow) -> int:
        """The injury that it takes."""
        now, full = (self.fp or 0, self.sheet.fp or 0) if blow.damage.type == "fat" else (self.hp, self.sheet.hp)
        return now if now > 0 else now % max(full, 1) or max(full, 1)

    def _stays_up(self, hits: tuple[tuple[Blow, bool], ...], behind: bool) -> float:
        """After these blows, each of which is a critical hit or not."""
        if (known := self.known.get(hits)) is not None:
            return known
        reserve, taken = self._reserve(hits[0][0]), {0: 1.0}
        for blow, critical in hits:
            felt = blow._replace(cripples=False) if self.durable and self.hp > 0 else blow
            before, taken = taken, {}
            for more, often in withstood(self.sheet, felt, critical, behind, self.steadiness):
                for injury, chance in before.items():
                    if injury + more < reserve:
                        taken[injury + more] = taken.get(injury + more, 0) + chance * often
        return self.known.setdefault(hits, sum(taken.values()))

    def down_after(self, choice: _Choice, outcomes: Iterable[Outcome]) -> float:
        total = 0.0
        for landed, chance in outcomes:
            total += chance * (1 - self._stays_up(choice.hits_in(landed), choice.offense.behind))
        return max(total, 0)

    def down(self, choice: _Choice) -> float:
        ways = landings(choice.aim.roll, choice.aim.his)
        return self.down_after(choice, (Outcome((way,), chance) for way, chance in ways))

    def _ceiling(self, choice: _Choice) -> float:
        """As if every critical hit, graze or burst put him down."""
        hits = choice.aim.hits
        if choice.plan.shots > 1:
            return hits.lands
        return hits.lands - hits.ordinary * self._stays_up(((choice.blow, False),), choice.offense.behind)

    def likeliest(self, choices: list[_Choice]) -> list[_Choice]:
        """Only those whose ceiling leaves them a hope are counted in full."""
        best: list[tuple[float, _Choice]] = []
        for choice in sorted(choices, key=attrgetter("aim.hits.lands"), reverse=True):
            least = best[-1][0] if len(best) == MOST_DOWN else 0
            if choice.aim.hits.lands <= least:
                break
            if self._ceiling(choice) > least and (down := self.down(choice)) > least + 1e-12:
                best = sorted([*best, (down, choice)], key=lambda pair: -pair[0])[:MOST_DOWN]
        return [choice for _, choice in best]


def _label(plan: Plan, maneuver: str) -> str:
    assert plan.weapon
    words = [plan.weapon.label + (f" at the {plan.location.lower()}" if plan.location else "")]
    words += [f"Deceptive {plan.deceptive}"] * bool(plan.deceptive) + [f"{plan.shots} shots"] * (plan.shots > 1)
    return ", ".join([*words, _NAMES[maneuver]] if maneuver else words)


def maneuvers_open(me: Fighter) -> tuple[str, ...]:
    """The empty one stands for what he has declared, or else Attack."""
    return ("", *ALL_OUT) if me.stance.maneuver in _UNCOMMITTED else ("",)


def _advice(parties: tuple[int, int], victim: _Victim, choice: _Choice, maneuver: str) -> Advice:
    aim, (attacker, target) = choice.aim, parties
    plan = aimed(choice.plan, aim.place, aim.deceptive, victim.sheet.body)
    action = MakeAttack(attacker, (target,), plan, maneuver=maneuver)
    return Advice(action, _label(plan, maneuver), aim.roll.skill, aim.hits.lands, aim.injury, victim.down(choice))


def _over(found: list[Outcome], victim: _Victim, choice: _Choice, single: Advice) -> Advice:
    """With the figures of these outcomes."""
    lands, injury = 0.0, 0.0
    for landed, chance in found:
        lands += chance
        for blow, critical in choice.hits_in(landed):
            injury += chance * mean_injury(victim.sheet, blow, False, critical, choice.offense.behind)
    return single._replace(lands=lands, injury=injury, down=victim.down_after(choice, found))


def _doubled(matchup: Matchup, victim: _Victim, choice: _Choice, single: Advice) -> Advice | None:
    """The figures for making that attack twice."""
    plan, maneuver = single.action.plan, "" if matchup.attacker.stance.maneuver == DOUBLE else DOUBLE
    twice = single._replace(action=replace(single.action, maneuver=maneuver), label=_label(plan, maneuver))
    return _over(found, victim, choice, twice) if (found := double.outcomes(matchup, plan)) else None


def _feinted(encounter: Encounter, victim: _Victim, choice: _Choice, single: Advice) -> Advice:
    """The figures for that attack after the feint of an All-Out Attack (Feint), however that goes."""
    scene, exchange = staged(encounter, single.action)
    found = []
    for share, after in after_feint(scene, exchange):
        his = best_defense_roll(attempt_of(after, exchange))
        found += [Outcome((way,), share * chance) for way, chance in landings(choice.aim.roll, his)]
    return _over(found, victim, choice, single)


def advising(
    encounter: Encounter, attacker: int, target: int, plan: Plan = Plan()
) -> Generator[None, None, tuple[Advice, ...]]:
    """Best first by expected injury: for each maneuver, the few best by that and the few best by `down`.

    It pauses every few milliseconds.
    """
    if attacker == target:
        return ()
    me, foe, between = facing(encounter, attacker, target)
    matchup = Matchup(me.attacking, foe, encounter.rules, between)
    victim = _Victim(encounter.combatants[target], matchup.target)
    in_reach = tuple(
        own
        for own in plans(matchup.attacker, encounter.combatants[attacker].fired, plan)
        if own.weapon and (own.weapon.range or plan.yards <= max(own.weapon.longest_reach, 1))
    )
    found: list[Advice] = []
    for maneuver in maneuvers_open(matchup.attacker):
        choices: list[_Choice] = []
        for at in range(0, len(in_reach), _WEAPONS_A_SLICE):
            for opening in openings(matchup, in_reach[at : at + _WEAPONS_A_SLICE], (maneuver,)):
                ranked = aims(opening.offense, ladder(matchup, opening))
                choices += [_Choice(aim, opening.offense, opening.plan) for aim in ranked]
            yield
        choices_by_injury = sorted(choices, key=attrgetter("aim.injury"), reverse=True)
        listed = dict.fromkeys(choices_by_injury[:MOST_INJURY] + victim.likeliest(choices))
        for choice in () if me.stance.maneuver == DOUBLE else listed:
            single = _advice((attacker, target), victim, choice, maneuver)
            found.append(_feinted(encounter, victim, choice, single) if me.maneuver.opens else single)
            yield
        if not maneuver and me.stance.maneuver in (*_UNCOMMITTED, DOUBLE):
            in_melee = list(islice((choice for choice in choices_by_injury if choice.aim.roll.melee), 1))
            for choice in listed if me.stance.maneuver == DOUBLE else in_melee:
                single = _advice((attacker, target), victim, choice, maneuver)
                found += filter(None, [_doubled(matchup, victim, choice, single)])
            yield
    return tuple(sorted(found, key=lambda advice: -advice.injury))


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
