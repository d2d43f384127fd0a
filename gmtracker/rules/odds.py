"""The exact odds of an exchange, by counting every roll."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from gmtracker.rules.attack import AttackRoll, at_half_range, attack_damage, attack_roll, attack_skill, judge_attack
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.body import Location
from gmtracker.rules.defense import Option
from gmtracker.rules.dice import Damage
from gmtracker.rules.fragments import fragments_score
from gmtracker.rules.harm import mean_injury
from gmtracker.rules.injury import Blow
from gmtracker.rules.legality import LEAST_SKILL
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import Defense
from gmtracker.rules.rolls import Result, judge, ways
from gmtracker.rules.value import Value
from gmtracker.rules.weight import blow_weight, breaks_on, strain


class Landing(NamedTuple):
    """One way for an attack to get through."""

    hits: int
    critical: bool = False
    graze: bool = False  # missed the part by 1, and hit the torso


class DefenseRoll(NamedTuple):
    """All that the dice of a defense are judged against."""

    score: int
    defense: Defense
    lead: int | None = None
    weighed: tuple[Attempt, Option] | None = None  # for a parry that the blow's weight may defeat
    then: DefenseRoll | None = None  # the second of All-Out Defense (Double)

    @property
    def by_margin(self) -> bool:
        """Whether the attack's margin makes a difference to it."""
        return self.lead is not None or self.weighed is not None or bool(self.then and self.then.by_margin)


class Unsettled(Value, frozen=True):
    """A defense that an earlier roll has yet to decide: each that it may be, with its chance."""

    cases: tuple[tuple[float, DefenseRoll], ...]


type Opposition = DefenseRoll | Unsettled | None


class Hits(Struct, frozen=True, gc=False):
    """The chance that an attack lands, and the mean number of its hits of each kind."""

    lands: float
    ordinary: float
    critical: float
    grazing: float


class Breakage(NamedTuple):
    """The chances, given a hit and a parry roll that succeeds. `breaks` is None where a weight is not known."""

    breaks: float | None
    overwhelmed: float


def judge_defense(score: int, lead: int | None, total: int, attack_margin: int) -> Result:
    """With a `lead` it is a contest, and must beat the attack's margin by that much."""
    result = judge(score, total)
    if lead is None:
        return result
    margin, fumbled = score - total - max(attack_margin, 0), result.critical and not result.success
    return Result(margin >= lead and not fumbled, margin, fumbled)


def stopped(defense: Defense, result: Result, incoming: int) -> int:
    """How many hits a defense roll avoids (B375)."""
    if not result.success:
        return 0
    return incoming if result.critical else min(incoming, 1 + result.margin * (defense == "dodge"))


def overwhelms(attack: Attempt, option: Option, attack_margin: int, parry_margin: int) -> bool:
    """Whether the blow's weight defeats a parry that the roll made good."""
    load = strain(attack.matchup, attack.weapon, option.weapon, attack_margin, parry_margin) if option.weapon else None
    return load is not None and load.overwhelms


def defense_roll(attack: Attempt, option: Option | None, then: Option | None = None) -> DefenseRoll | None:
    if not option or not option.score:
        return None
    load = strain(attack.matchup, attack.weapon, option.weapon) if option.weapon else None
    weighed = (attack.incoming, option) if load and (load.weight.by_margins or option.why) else None
    return DefenseRoll(option.score.value, option.defense, option.lead, weighed, defense_roll(attack, then))


@remembered
def _strikes(roll: AttackRoll, by_margin: bool) -> tuple[tuple[Landing, int, int], ...]:
    """Each way to hit, with its margin where that matters, and the number of rolls that give it."""
    counts: dict[tuple[Landing, int], int] = {}
    for total, count in ways(3) if roll.skill >= LEAST_SKILL else ():
        result, graze, hits = judge_attack(roll, total)
        if result.success or graze:
            way = Landing(hits, result.critical and not graze, graze), result.margin * by_margin
            counts[way] = counts.get(way, 0) + count
    return tuple((*way, count) for way, count in counts.items())


@remembered
def _through(his: DefenseRoll, incoming: int, margin: int) -> tuple[tuple[int, float], ...]:
    """Each number of hits that get past the defense, with the number of its 216 rolls that let them."""
    counts: dict[int, float] = {}
    # The blow weighs most against a parry that is only just made.
    weighed = his.weighed if his.weighed and overwhelms(*his.weighed, margin, 1) else None
    for total, count in ways(3):
        result = judge_defense(his.score, his.lead, total, margin)
        beaten = weighed and result.success and overwhelms(*weighed, margin, result.margin)
        if left := incoming - (0 if beaten else stopped(his.defense, result, incoming)):
            for through, second in _through(his.then, left, margin) if his.then else ((left, 216),):
                counts[through] = counts.get(through, 0) + count * second / 216
    return tuple(counts.items())


def landings(roll: AttackRoll, his: Opposition) -> list[tuple[Landing, float]]:
    """Each way to land against this defense, with its chance."""
    if isinstance(his, Unsettled):
        return [(way, share * chance) for share, one in his.cases for way, chance in landings(roll, one)]
    found = []
    for way, margin, count in _strikes(roll, bool(his and his.by_margin)):
        if not his or way.critical:
            found.append((way, count / 216))
            continue
        for through, his_count in _through(his, way.hits, margin):
            landing = way if through == way.hits else way._replace(hits=through)
            found.append((landing, count * his_count / 216**2))
    return found


def summed(found: Iterable[tuple[Landing, float]]) -> dict[Landing, float]:
    """The same, with each way only once."""
    chances: dict[Landing, float] = {}
    for way, chance in found:
        chances[way] = chances.get(way, 0) + chance
    return chances


@remembered
def mean_hits(roll: AttackRoll, his: Opposition) -> Hits:
    if isinstance(his, Unsettled):
        return mixed([(share, mean_hits(roll, one)) for share, one in his.cases])
    lands = ordinary = critical = grazing = 0.0
    for landing, chance in landings(roll, his):
        lands += chance
        if landing.graze:
            grazing += chance * landing.hits
        else:
            critical += chance * landing.critical
            ordinary += chance * (landing.hits - landing.critical)
    return Hits(lands, ordinary, critical, grazing)


@remembered
def hits_of(attack: Attempt, skill: int, option: Option | None, then: Option | None = None) -> Hits:
    return mean_hits(attack_roll(attack, skill), defense_roll(attack, option, then))


def critical_hits(attack: Attempt, skill: int) -> Hits:
    """All that lands on one who is sure to evade."""
    found = landings(attack_roll(attack, skill), None)
    return mixed((chance, Hits(1, way.hits - 1, 1, 0)) for way, chance in found if way.critical)


def mixed(cases: Iterable[tuple[float, Hits]]) -> Hits:
    """Over cases that exclude each other, each with its chance. In any that is left out, nothing lands."""
    lands = ordinary = critical = grazing = 0.0
    for chance, hits in cases:
        lands += chance * hits.lands
        ordinary += chance * hits.ordinary
        critical += chance * hits.critical
        grazing += chance * hits.grazing
    return Hits(lands, ordinary, critical, grazing)


def chance_to_land(attack: Attempt, option: Option | None, then: Option | None = None) -> float:
    return hits_of(attack, attack_skill(attack).value, option, then).lands


@remembered
def breakage(attack: Attempt, option: Option) -> Breakage:
    weight = blow_weight(attack.matchup, attack.weapon)
    if not option.weapon or not option.score:
        return Breakage(0, 0)
    if not weight:
        return Breakage(0 if option.weapon.natural else None, overwhelms(attack, option, 1, 1))
    margins = [(1, 1, 1)]
    if weight.by_margins:
        skill = attack_skill(attack).value
        margins = [
            (mine.margin, his.margin, count * his_count)
            for total, count in ways(3)
            for his_total, his_count in ways(3)
            if (mine := judge(skill, total)).success
            and not mine.critical
            and (his := judge(option.score.value, his_total)).success
        ] or margins
    cases = sum(count for _, _, count in margins)
    overwhelmed = sum(count for mine, his, count in margins if overwhelms(attack, option, mine, his)) / cases
    if breaks_on(weight.pounds, option.weapon, attack.matchup.rules) is None:
        return Breakage(None, overwhelmed)
    sixths = sum(
        count * min(6, breaks_on(weight.rolled(mine, his), option.weapon, attack.matchup.rules) or 0)
        for mine, his, count in margins
    )
    return Breakage(sixths / 6 / cases, overwhelmed)


def blow_of(attack: Attempt, damage: Damage, place: Location) -> Blow:
    return _blow(attack.striking, damage, place)


@remembered
def _blow(attack: Attempt, damage: Damage, place: Location) -> Blow:
    return Blow(
        damage,
        place,
        source=f"{attack.weapon.name} {attack.weapon.damage}".lower(),
        dr_bonus=attack.matchup.target.total("dr"),
        dr_times=attack.bunching,
        half_dr=attack.aiming == "chinks",
        rigid_only=any(row.rigid_dr_only for row in attack.rows),
        half_damage=at_half_range(attack),
        fragments=fragments_score(damage, attack.matchup.target, 0),
    )


def expected_injury(attack: Attempt, hits: Hits) -> float | None:
    """The mean over misses, defenses, critical hits and extra hits. None if the damage is only words."""
    if (damage := attack_damage(attack)) is None:
        return None
    sheet, behind, random = attack.matchup.target.sheet, attack.plan.from_behind, attack.location is None
    blow = blow_of(attack, damage, attack.location or sheet.body.torso)
    return (
        hits.ordinary * mean_injury(sheet, blow, random, False, behind)
        + hits.critical * mean_injury(sheet, blow, random, True, behind)
        + hits.grazing * mean_injury(sheet, blow._replace(location=sheet.body.torso))
    )
