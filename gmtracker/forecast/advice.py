"""The attacks that one combatant could make on another, ranked by their exact odds."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.scene import Scene, facing, fighter
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.encounter.turns import takes_turns
from gmtracker.forecast.ranking import Aim, Offense, aimed, aims, ladder, openings, plans
from gmtracker.rules.defense import defenses
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.harm import withstood
from gmtracker.rules.health import knockdown_roll
from gmtracker.rules.injury import Blow
from gmtracker.rules.odds import landings
from gmtracker.rules.plan import Matchup, Plan
from gmtracker.rules.ruleset import Ruleset

ALL_OUT = {"all-out-attack": "All-Out (Determined)", "all-out-attack-strong": "All-Out (Strong)"}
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
        return self.action.maneuver in ALL_OUT


class _Choice(Struct, frozen=True, gc=False):
    aim: Aim
    offense: Offense
    plan: Plan

    @property
    def blow(self) -> Blow:
        return self.offense.blow._replace(location=self.aim.place)


class _Victim:
    """The chance that an attack puts him down: at 0 HP (or, from there, at a death check), lamed or knocked down."""

    def __init__(self, target: Combatant, me: Fighter) -> None:
        self.sheet, self.hp, self.fp = target.sheet, target.hp, target.fp
        self.known: dict[tuple[Blow, bool, int], float] = {}
        self.durable = self.sheet.has("supernatural durability")
        self.steadiness = None if self.durable else knockdown_roll(me, 0, "").value

    def _reserve(self, blow: Blow) -> int:
        """The injury that it takes."""
        now, full = (self.fp or 0, self.sheet.fp or 0) if blow.damage.type == "fat" else (self.hp, self.sheet.hp)
        return now if now > 0 else now % max(full, 1) or max(full, 1)

    def _stays_up(self, blow: Blow, critical: bool, hits: int, behind: bool) -> float:
        if (known := self.known.get(key := (blow, critical, hits))) is not None:
            return known
        if self.durable and self.hp > 0:
            blow = blow._replace(cripples=False)
        reserve, first = self._reserve(blow), withstood(self.sheet, blow, critical, behind, self.steadiness)
        taken = {injury: chance for injury, chance in first if injury < reserve}
        for _ in range(hits - 1):
            before, taken = taken, {}
            for more, often in withstood(self.sheet, blow, False, behind, self.steadiness):
                for injury, chance in before.items():
                    if injury + more < reserve:
                        taken[injury + more] = taken.get(injury + more, 0) + chance * often
        return self.known.setdefault(key, sum(taken.values()))

    def down(self, choice: _Choice) -> float:
        aim, total = choice.aim, 0.0
        for landing, chance in landings(aim.roll, aim.his):
            blow = choice.offense.blow if landing.graze else choice.blow
            total += chance * (1 - self._stays_up(blow, landing.critical, landing.hits, choice.offense.behind))
        return max(total, 0)

    def _ceiling(self, choice: _Choice) -> float:
        """As if every critical hit, graze or burst put him down."""
        hits = choice.aim.hits
        if choice.plan.shots > 1:
            return hits.lands
        return hits.lands - hits.ordinary * self._stays_up(choice.blow, False, 1, choice.offense.behind)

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
    return ", ".join([*words, ALL_OUT[maneuver]] if maneuver else words)


def maneuvers_open(me: Fighter) -> tuple[str, ...]:
    """The empty one stands for what he has declared, or else Attack."""
    return ("", *ALL_OUT) if me.stance.maneuver in ("", "attack") else ("",)


def advise(encounter: Encounter, attacker: int, target: int, plan: Plan = Plan()) -> tuple[Advice, ...]:
    """Best first by expected injury: for each maneuver, the few best by that and the few best by `down`."""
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
    found = []
    for maneuver in maneuvers_open(matchup.attacker):
        choices = [
            _Choice(aim, opening.offense, opening.plan)
            for opening in openings(matchup, in_reach, (maneuver,))
            for aim in aims(opening.offense, ladder(matchup, opening))
        ]
        shortlist = sorted(choices, key=attrgetter("aim.injury"), reverse=True)[:MOST_INJURY]
        for choice in dict.fromkeys(shortlist + victim.likeliest(choices)):
            aim = choice.aim
            final = aimed(choice.plan, aim.place, aim.deceptive, victim.sheet.body)
            action = MakeAttack(attacker, (target,), final, maneuver=maneuver)
            odds = (aim.roll.skill, aim.hits.lands, aim.injury, victim.down(choice))
            found.append(Advice(action, _label(final, maneuver), *odds))
    return tuple(sorted(found, key=lambda advice: -advice.injury))


def defenseless(me: Fighter, rules: Ruleset) -> bool:
    options = defenses(me, rules)
    return all(option.why or not option.score or option.score.value <= POOR_DEFENSE for option in options)


def all_stunned(scene: Scene, enemies: Iterable[int]) -> bool:
    """If they are, none of them can act before the attacker's next turn (B420)."""
    return all(scene.combatants[who].stance.stunned for who in enemies)


def best(encounter: Encounter, attacker: int, target: int, plan: Plan = Plan()) -> Advice | None:
    """The most expected injury that keeps his defenses, unless they are poor or no enemy can strike back."""
    me, able = encounter.combatants[attacker], filter(takes_turns, encounter.combatants.values())
    enemies = (other.id for other in able if me.opposes(other) or other.id == target)
    reckless = all_stunned(encounter, enemies) or defenseless(fighter(encounter, attacker), encounter.rules)
    return next((a for a in advise(encounter, attacker, target, plan) if reckless or not a.all_out), None)
