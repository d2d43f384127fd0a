"""The odds of two like blows in one turn: All-Out Attack (Double), B365.

The second meets the target as the first has left him. A fumble is taken to cost the attacker the second blow; what the
target's own fumble or broken weapon costs him is not counted.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.declaring import prepare
from gmtracker.encounter.scene import attempt_of
from gmtracker.encounter.state import Encounter
from gmtracker.encounter.step import Step, trial_of
from gmtracker.encounter.ties import spend_bonds
from gmtracker.forecast.aftermath import Aftermath, Case, Plight
from gmtracker.forecast.ranking import best_defense_roll
from gmtracker.forecast.victim import Choice, Taken, Victim
from gmtracker.rules.attack import AttackRoll, attack_roll, attack_skill
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.guard import choose, second_defense
from gmtracker.rules.harm import mean_injury
from gmtracker.rules.legality import plan_objection
from gmtracker.rules.memory import remembered
from gmtracker.rules.odds import Landing, defense_roll, landings, summed
from gmtracker.rules.plan import BEST
from gmtracker.rules.rolls import judge, ways
from gmtracker.rules.stance import after_defending

DOUBLE = "all-out-attack-double"
type Landings = dict[Landing, float]


class Figures(NamedTuple):
    lands: float
    injury: float
    down: float


def _criticals(skill: int, success: bool) -> float:
    results = ((judge(skill, total), count) for total, count in ways(3))
    return sum(count for result, count in results if result.critical and result.success == success) / 216


def _roll(attack: Attempt) -> AttackRoll:
    return attack_roll(attack.striking, attack_skill(attack).value)


@remembered
def _landings(attack: Attempt) -> Landings:
    return summed(landings(_roll(attack), None if attack.matchup.target.stance.out else best_defense_roll(attack)))


def _first_blows(step: Step, who: int, attack: Attempt) -> Iterator[tuple[Landing | None, Plight, float]]:
    """Each way for it to go short of a fumble (B381), with what he has spent on defending, and its chance."""
    roll, fresh = _roll(attack), Plight(step[who].stance, step.bonds)
    first = choose(attack, BEST)
    options = [option for option in (first, second_defense(attack, BEST, first)) if option]
    through, spent = landings(roll, None), fresh
    yield None, fresh, 1 - _criticals(roll.skill, False) - sum(chance for _, chance in through)
    for count, option in enumerate(options, 1):
        assert option.score
        coming, through = through, landings(roll, defense_roll(attack, *options[:count]))
        thwarted = _criticals(option.score.value, True) * sum(chance for way, chance in coming if not way.critical)
        spend_bonds(step, who, option.defense)
        spent = Plight(after_defending(spent.stance, option.defense, option.weapon, ()), step.bonds)
        yield None, spent, sum(chance for _, chance in coming) - sum(chance for _, chance in through) - thwarted
    for way, chance in summed(through).items():
        yield way, fresh if way.critical else spent, chance


def _alone(step: Step, attacker: int, target: int) -> Encounter:
    """The two and whoever is tied to them, so that each trial has no crowd to copy."""
    bonds = tuple(bond for bond in step.bonds if {bond.by, bond.on} & {attacker, target})
    present = {attacker, target, *(who for bond in bonds for who in (bond.by, bond.on))}
    return replace(step.result(), combatants={who: step[who] for who in present}, bonds=bonds, waiting=())


class Double:
    """Of one attacker on one target, whose wounds are played out once for all the attacks that are tried."""

    def __init__(self, encounter: Encounter, attacker: int, target: int, victim: Victim) -> None:
        step = trial_of(encounter)
        spend_bonds(step, attacker, "attack")
        self.encounter, self.victim = encounter, victim
        self.aftermath = Aftermath(_alone(step, attacker, target), target)

    def figures(self, action: MakeAttack, choice: Choice) -> Generator[None, None, Figures | None]:
        """Against the target's best defenses. There are none if either blow is not allowed. It pauses as it goes."""
        step, aftermath, victim, behind = trial_of(self.encounter), self.aftermath, self.victim, choice.offense.behind
        first, second = prepare(step, action)
        if any(plan_objection(attempt_of(step, exchange)) for exchange in (first, second)):
            return None
        landed: Landings = defaultdict(float)  # the mean number of blows that land in each way
        upright: dict[Landing, Taken] = defaultdict(lambda: defaultdict(float))  # as the second lands in each way
        lands = down = 0.0
        reserve = victim.reserve(choice.blow)
        for way, spent, chance in _first_blows(trial_of(aftermath.encounter), first.target, attempt_of(step, first)):
            if way:
                landed[way] += chance
                cases = yield from aftermath.cases(spent, *choice.hits_in(way)[0], behind)
            else:
                cases = [Case(aftermath.scene(spent), [1], {0: 1})]
            for case in cases:
                seconds, whole = _landings(attempt_of(case.scene, second)), chance * sum(case.shares)
                taken = {injury: chance * share for injury, share in case.upright.items() if injury < reserve}
                lands += whole if way else whole * sum(seconds.values())
                down += whole - sum(taken.values())
                for later, often in seconds.items():
                    landed[later] += whole * often
                    for injury, share in taken.items():
                        upright[later][injury] += share * often
            yield
        for way, taken in upright.items():
            down += sum(taken.values()) - victim.bears(taken, choice.hits_in(way), behind)
            yield
        mean = sum(
            chance * mean_injury(victim.sheet, blow, False, critical, behind)
            for way, chance in landed.items()
            for blow, critical in choice.hits_in(way)
        )
        return Figures(lands, mean, max(down, 0))
