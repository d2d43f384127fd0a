"""The exact odds of an exchange, by counting every roll."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from gmtracker.rules.attack import at_half_range, attack_damage, attack_skill, grazes, hits, judge_attack
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.body import Location
from gmtracker.rules.defense import Option
from gmtracker.rules.dice import Damage
from gmtracker.rules.injury import Blow, random_locations, with_critical, wound
from gmtracker.rules.rolls import Result, judge, ways
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.weight import blow_weight, breaks_on, too_heavy


class Landing(NamedTuple):
    """One way for an attack to get through."""

    hits: int
    critical: bool = False
    graze: bool = False  # missed the part by 1, and hit the torso


class Breakage(NamedTuple):
    """The chances, given a hit and a parry roll that succeeds. `breaks` is None where a weight is not known."""

    breaks: float | None
    overwhelmed: float


def judge_defense(option: Option, total: int, attack_margin: int) -> Result:
    assert option.score
    result = judge(option.score.value, total)
    if option.lead is None:
        return result
    lead, fumbled = option.score.value - total - max(attack_margin, 0), result.critical and not result.success
    return Result(lead >= option.lead and not fumbled, lead, fumbled)


def stopped(option: Option, result: Result, incoming: int) -> int:
    """How many hits a defense roll avoids (B375)."""
    if not result.success:
        return 0
    return incoming if result.critical else min(incoming, 1 + result.margin * (option.defense == "dodge"))


def overwhelms(attack: Attempt, option: Option, attack_margin: int, parry_margin: int) -> bool:
    """Whether the blow's weight defeats a parry that the roll made good."""
    if not option.weapon or not (weight := blow_weight(attack)):
        return False
    pounds = weight.rolled(attack_margin, parry_margin)
    if too_heavy(pounds, attack.matchup.target, option.weapon):
        return True
    return (breaks_on(pounds, option.weapon, attack.matchup.rules) or 0) > 6


def _past(attack: Attempt, option: Option | None, incoming: int, margin: int) -> Counter[int]:
    """In how many of 216 defense rolls each number of hits gets through."""
    if not option or not option.score:
        return Counter({incoming: 216})
    weighed = option.weapon and (weight := blow_weight(attack)) and (weight.by_margins or option.why)
    through: Counter[int] = Counter()
    for total, count in ways(3):
        result = judge_defense(option, total, margin)
        beaten = weighed and overwhelms(attack, option, margin, result.margin)
        through[incoming - (0 if beaten else stopped(option, result, incoming))] += count
    return through


@lru_cache(maxsize=16384)
def landings(attack: Attempt, option: Option | None, then: Option | None = None) -> tuple[tuple[Landing, float], ...]:
    """Each way to land against this defense, and against a second if there is one, with its chance."""
    skill = attack_skill(attack).value
    if skill < 3:
        return ()
    counts: Counter[Landing] = Counter()
    for total, count in ways(3):
        result = judge_attack(attack, skill, total)
        graze = grazes(attack.location, skill, total)
        if result.success and result.critical:
            counts[Landing(hits(attack, result.margin), critical=True)] += count * 216**2
        elif result.success or graze:
            for left, first in _past(attack, option, hits(attack, result.margin), result.margin).items():
                for through, second in _past(attack, then, left, result.margin).items() if left else ():
                    counts[Landing(through, graze=graze)] += count * first * second
    return tuple((landing, count / 216**3) for landing, count in counts.items() if landing.hits)


def chance_to_land(attack: Attempt, option: Option | None, then: Option | None = None) -> float:
    return sum(chance for _, chance in landings(attack, option, then))


def breakage(attack: Attempt, option: Option) -> Breakage:
    weight = blow_weight(attack)
    if not option.weapon or not option.score:
        return Breakage(0, 0)
    if not weight:
        return Breakage(0 if option.weapon.natural else None, 0)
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
    return Blow(
        damage,
        place,
        source=f"{attack.weapon.name} {attack.weapon.damage}".lower(),
        dr_bonus=attack.matchup.target.total("dr"),
        half_dr=attack.aiming == "chinks",
        rigid_only=any(row.rigid_dr_only for row in attack.rows),
        half_damage=at_half_range(attack),
    )


@lru_cache(maxsize=4096)
def rolled_damage(damage: Damage) -> tuple[tuple[int, float], ...]:
    """Each basic damage, with its chance."""
    counts: Counter[int] = Counter()
    for pips, count in ways(damage.dice):
        counts[damage.total(pips)] += count
    return tuple((total, count / 6**damage.dice) for total, count in counts.items())


@lru_cache(maxsize=4096)
def blow_variants(
    sheet: Sheet, blow: Blow, random: bool, critical: bool, behind: bool
) -> tuple[tuple[Blow, float], ...]:
    """What the tables of locations and of critical hits can make of a blow, with the chance of each."""
    placed: dict[Blow, float] = {blow: 1}
    if random:
        placed = {}
        for total, count in ways(3):
            places = random_locations(sheet, total, behind)
            for there in (blow._replace(location=place) for place in places):
                placed[there] = placed.get(there, 0) + count / 216 / len(places)
    if not critical:
        return tuple(placed.items())
    twisted: dict[Blow, float] = {}
    for there, chance in placed.items():
        for total, count in ways(3):
            variant = with_critical(sheet, there, total, behind)
            twisted[variant] = twisted.get(variant, 0) + chance * count / 216
    return tuple(twisted.items())


@lru_cache(maxsize=16384)
def mean_injury(sheet: Sheet, blow: Blow, random: bool = False, critical: bool = False, behind: bool = False) -> float:
    return sum(
        chance * odds * wound(sheet, variant, rolled).injury
        for variant, chance in blow_variants(sheet, blow, random, critical, behind)
        for rolled, odds in rolled_damage(blow.damage)
    )


def expected_injury(attack: Attempt, option: Option | None, then: Option | None = None) -> float | None:
    """The mean over misses, defenses, critical hits and extra hits. None if the damage is only words."""
    if (damage := attack_damage(attack)) is None:
        return None
    sheet, behind = attack.matchup.target.sheet, attack.plan.from_behind
    mean = 0.0
    for landing, chance in landings(attack, option, then):
        blow = blow_of(attack, damage, sheet.body.torso if landing.graze else attack.location or sheet.body.torso)
        random = attack.location is None
        first = mean_injury(sheet, blow, random, landing.critical, behind)
        mean += chance * (first + (landing.hits - 1) * mean_injury(sheet, blow, random, False, behind))
    return mean
