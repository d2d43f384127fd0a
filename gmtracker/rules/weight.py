"""What a blow weighs, and what that does to the weapon that parries it (B376)."""

import re
from fractions import Fraction
from typing import NamedTuple

from gmtracker.rules import fencing
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.house import STRIKE_WEIGHT, BlowKind, Weight
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import Matchup
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.strength import basic_lift
from gmtracker.rules.weapon import Attack

_QUALITY = {"cheap": 2, "good": 0, "fine": -1, "very fine": -2}


@remembered
def _exactly(pounds: float) -> Fraction:
    """As it is written, so that 0.3 lb is three times 0.1."""
    return Fraction(str(pounds))


def _kind(blow: Attack) -> BlowKind:
    label = blow.label.lower()
    if not blow.natural:
        return "slam" if blow.shield and "rush" in label else "armed"
    if re.search("slam|tackle|pounce", label):
        return "slam"
    return "stomp" if re.search("stomp|trample", label) else "bare"


def blow_weight(matchup: Matchup, blow: Attack) -> Weight | None:
    """None where it turns on a weapon whose weight is not known."""
    unknown = _kind(blow) == "armed" and fencing.weight(blow, matchup.rules) is None
    return None if unknown else _least_weight(blow, matchup.attacker.st, matchup.rules)


@remembered
def _least_weight(blow: Attack, st: int, rules: Ruleset) -> Weight | None:
    """What is known of it: under some rules, ST alone makes a blow too heavy, whatever the weapon weighs."""
    weights = []
    if (blow.range or not blow.natural) and (pounds := fencing.weight(blow, rules)) is not None:
        weights.append(Weight(_exactly(pounds), blow.name))
    if not blow.range and (by_strength := STRIKE_WEIGHT.rule(rules.strike_weight)(st, _kind(blow))):
        weights.append(by_strength)
    return max(weights, key=lambda weight: weight.pounds, default=None)


def too_heavy(pounds: Fraction, st: int, weapon: Attack) -> bool:
    return pounds > basic_lift(st) * (2 if weapon.two_handed else 1)


def breaks_on(pounds: Fraction, weapon: Attack, rules: Ruleset) -> int | None:
    """The weapon breaks if 1d is this or less; above 6 the parry fails too. None where its weight is not known."""
    if weapon.natural:
        return 0
    if not (own := fencing.weight(weapon, rules)):
        return None
    ratio = pounds // _exactly(own)
    return max(0, ratio - 1 + _QUALITY[weapon.quality]) if ratio >= 3 else 0


class Strain(NamedTuple):
    """What a blow's weight does to the weapon that parries it. `risk` is `breaks_on`, with 0 for not known."""

    weight: Weight
    pounds: Fraction
    risk: int
    too_heavy: bool

    @property
    def overwhelms(self) -> bool:
        return self.too_heavy or self.risk > 6


def strain(
    matchup: Matchup, blow: Attack, weapon: Attack, attack_margin: int = 1, parry_margin: int = 1
) -> Strain | None:
    """None where nothing is known of the blow's weight."""
    sides = (blow, matchup.attacker.st, weapon, matchup.target.st, matchup.rules)
    load = _strain(*sides, 1, 1)
    return _strain(*sides, attack_margin, parry_margin) if load and load.weight.by_margins else load


def may_strain(attacker: Fighter, blow: Attack, target: Fighter, rules: Ruleset) -> bool:
    """Whether the blow's weight could make a difference to any parry that the target has."""
    loads = (strain(Matchup(attacker, target, rules), blow, weapon) for weapon, _ in target.sheet.parry_scores)
    return any(load and (load.risk or load.too_heavy or load.weight.by_margins) for load in loads)


@remembered
def _strain(blow: Attack, his_st: int, weapon: Attack, st: int, rules: Ruleset, *margins: int) -> Strain | None:
    if not (weight := _least_weight(blow, his_st, rules)):
        return None
    pounds = weight.rolled(*margins)
    return Strain(weight, pounds, breaks_on(pounds, weapon, rules) or 0, too_heavy(pounds, st, weapon))
