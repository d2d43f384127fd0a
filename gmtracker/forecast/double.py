"""The odds of two like blows in one turn: All-Out Attack (Double), B365.

The second meets the defenses that the first has left unspent. A fumble is taken to cost the second; a stun or a
fall from the first is not counted.
"""

from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.encounter.declaring import carries
from gmtracker.forecast.ranking import best_defense_roll
from gmtracker.rules.attack import attack_roll, attack_skill
from gmtracker.rules.attempt import Attempt, attempt
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.fighter import after_defending, changed
from gmtracker.rules.guard import choose
from gmtracker.rules.legality import plan_objection
from gmtracker.rules.odds import Landing, landings
from gmtracker.rules.plan import BEST, Matchup, Plan
from gmtracker.rules.rolls import judge, ways

DOUBLE = "all-out-attack-double"


class Outcome(NamedTuple):
    landed: tuple[Landing, ...]
    chance: float


def _criticals(skill: int, success: bool) -> float:
    results = ((judge(skill, total), count) for total, count in ways(3))
    return sum(count for result, count in results if result.critical and result.success == success) / 216


def _ways(attack: Attempt) -> tuple[list[tuple[Outcome, bool]], float]:
    """Each way that one blow can go, and whether a defense is rolled against it; apart from those, a fumble (B381)."""
    roll, his = attack_roll(attack, attack_skill(attack).value), best_defense_roll(attack)
    landed, struck = landings(roll, his), landings(roll, None)
    defended = sum(chance for way, chance in struck if not way.critical)
    thwarted, botched = defended * _criticals(his.score, True) if his else 0, _criticals(roll.skill, False)
    stopped = defended - thwarted - sum(chance for way, chance in landed if not way.critical)
    missed = 1 - botched - sum(chance for _, chance in struck)
    through = [(Outcome((way,), chance), not way.critical) for way, chance in landed]
    return [*through, (Outcome((), stopped), True), (Outcome((), missed), False)], thwarted + botched


def outcomes(matchup: Matchup, plan: Plan) -> list[Outcome]:
    """Each way that anything lands, against the target's best defenses. There is none if either blow is not allowed."""
    me, foe = matchup.attacker, matchup.target
    matchup = replace(matchup, attacker=replace(me, stance=changed(me.stance, maneuver=DOUBLE)))
    lasting = (link for link in matchup.links if not (link.mine and BONDS[link.kind].edge) or carries(link.kind, 1))
    first, later = attempt(matchup, plan), replace(matchup, links=tuple(lasting))
    if plan_objection(first) or plan_objection(attempt(later, plan)):
        return []
    option = choose(first, BEST)
    stance = after_defending(foe.stance, option.defense, option.weapon, ()) if option else foe.stance
    firsts, _ = _ways(first)
    seconds = [_ways(attempt(replace(later, target=target), plan)) for target in (foe, replace(foe, stance=stance))]
    found = []
    for one, defended in firsts:
        twos, fumbled = seconds[defended]
        found += [Outcome(one.landed + two.landed, one.chance * two.chance) for two, _ in twos]
        found.append(Outcome(one.landed, one.chance * fumbled))
    return [outcome for outcome in found if outcome.landed]
