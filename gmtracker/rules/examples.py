"""A worked example for each switch, computed by the rules themselves under the ruleset in force."""

from collections.abc import Callable

from msgspec.structs import replace

from gmtracker.rules.attack import attack_skill
from gmtracker.rules.attempt import attempt
from gmtracker.rules.conditions import Condition
from gmtracker.rules.contest import contest_scores
from gmtracker.rules.defense import best_of, defenses
from gmtracker.rules.fighter import Fighter, is_reeling
from gmtracker.rules.guard import choose
from gmtracker.rules.house import power_ratio
from gmtracker.rules.plan import Guard, Matchup, Plan
from gmtracker.rules.rolls import chance, contest_chance
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.stance import Stance
from gmtracker.rules.weapon import Attack
from gmtracker.rules.weight import blow_weight, breaks_on

_SWORD = Attack("Greatsword", 18, "2d cut", weight=7)
_KNIGHT = Sheet("a knight", st=14, db=3, traits=("Combat Reflexes", "Enhanced Parry 1"), attacks=(_SWORD,))
_GIANT = Sheet("a giant", sm=3, st=55, attacks=(Attack("Punch", 14, "thr cr", unarmed=True),))
_HALFLING = Sheet("a halfling", sm=-2)
_SNAKE = Sheet("a snake", st=2, traits=("Constriction Attack",))
_PIXIE = Sheet("a pixie", st=1)


def _pair(attacker: Sheet, target: Sheet, rules: Ruleset) -> Matchup:
    return Matchup(Fighter(attacker), Fighter(target), rules)


def _size(rules: Ruleset, weapon: Attack) -> str:
    rolls = [
        attack_skill(attempt(_pair(attacker, target, rules), Plan(weapon))).value
        for attacker, target in ((_GIANT, _HALFLING), (_HALFLING, _GIANT), (_HALFLING, _HALFLING))
    ]
    return (
        f"At skill {weapon.skill}, a giant (SM +3) hits a halfling (SM -2) on {rolls[0]}. "
        f"The halfling hits the giant on {rolls[1]}, and another halfling on {rolls[2]}."
    )


def _stun(rules: Ruleset) -> str:
    stunned = Fighter(_KNIGHT, Stance(conditions=(Condition("stunned"),)))
    usual, now = (best_of(defenses(fighter, rules), "parry").score for fighter in (Fighter(_KNIGHT), stunned))
    assert usual
    assert now
    return f"A knight with Parry {usual.value}, {_KNIGHT.db} of it from a shield, parries at {now.value} when stunned."


def _reeling(rules: Ruleset) -> str:
    sheet = Sheet("", st=12)
    return f"With HP 12, reeling starts at {max(hp for hp in range(12) if is_reeling(sheet, hp, rules))} HP."


def _contest(rules: Ruleset) -> str:
    mine, his = contest_scores(attempt(_pair(_SNAKE, _PIXIE, rules), Plan(techniques=("constrict",))), Guard())
    return (
        f"A ST 2 snake squeezes a ST 1, HT 10 pixie at {mine.value} against {his.value}, "
        f"and wins {contest_chance(mine.value, his.value):.0%} of the time."
    )


def _weight(rules: Ruleset) -> str:
    weight = blow_weight(_pair(_GIANT, _KNIGHT, rules), _GIANT.attacks[0])
    assert weight
    pounds = weight.rolled(5, 1)
    margins = ", made by 5 and parried by 1," if weight.by_margins else ""
    risk = min(breaks_on(pounds, _SWORD, rules) or 0, 6)
    result = f"breaks {risk} times in 6" if risk else "is in no danger"
    return f"A ST 55 giant's punch{margins} weighs {float(pounds):g} lb. A 7 lb greatsword that parries it {result}."


def _knockdown(rules: Ruleset) -> str:
    holds = chance(10) ** (2 if rules.knockdown == "separate" else 1)
    return f"After a major wound, someone with HT 10 is neither floored nor stunned {holds:.0%} of the time."


def _swashbuckling(rules: Ruleset) -> str:
    fencer = Sheet("", attacks=(Attack("Rapier", 16, "thr+1 imp", fencing=True),))
    option = choose(attempt(_pair(replace(fencer, styles=("Spanish rapier",)), fencer, rules), Plan()), Guard("parry"))
    assert option
    assert option.score
    return f"A fencer with Parry {fencer.parry} meets an unfamiliar style at {option.score.value}."


EXAMPLES: dict[str, Callable[[Ruleset], str]] = {
    "sm-melee": lambda rules: _size(rules, Attack("Club", 15)),
    "sm-ranged": lambda rules: _size(rules, Attack("Bow", 15, range="100")),
    "stun": _stun,
    "reeling": _reeling,
    "strength-contest": _contest,
    "strike-weight": _weight,
    "knockdown": _knockdown,
    "swashbuckling": _swashbuckling,
}


def power_ratio_table() -> list[tuple[int, float, int]]:
    """Against ST 10: a ST, the ratio of the two Basic Lifts, and the modifier."""
    return [(st, (st / 10) ** 2, power_ratio(st, 10)) for st in (5, 7, 9, 11, 12, 15, 20, 30, 50)]
