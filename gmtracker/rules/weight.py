"""What a blow weighs, and what that does to the weapon that parries it (B376)."""

import re
from fractions import Fraction
from typing import NamedTuple

from gmtracker.rules import fencing
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import Matchup
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.strength import basic_lift
from gmtracker.rules.weapon import Attack

_QUALITY = {"cheap": 2, "good": 0, "fine": -1, "very fine": -2}


class Weight(NamedTuple):
    """`by_margins` means that it is still to be scaled by the two rolls."""

    pounds: Fraction
    working: str
    by_margins: bool = False

    def rolled(self, attack_margin: int, parry_margin: int) -> Fraction:
        return self.pounds * max(attack_margin, 1) / max(parry_margin, 1) if self.by_margins else self.pounds


def bare_weight(st: int, rule: str, whole_body: bool) -> Weight:
    if rule == "basic-lift":
        share = 10 if whole_body else 20
        return Weight(basic_lift(st) / share, f"Basic Lift {float(basic_lift(st)):g} / {share}")
    if whole_body:
        return Weight(Fraction(st), f"ST {st}", rule == "margins")
    return Weight(Fraction(st, 10), f"ST {st} / 10", rule == "margins")


def blow_weight(matchup: Matchup, blow: Attack) -> Weight | None:
    """None where the weapon's weight is not known."""
    return _weight(blow, matchup.attacker.st, matchup.rules)


@remembered
def _weight(weapon: Attack, st: int, rules: Ruleset) -> Weight | None:
    if weapon.natural and not weapon.range:
        heavy = "slam|tackle|pounce" + ("|stomp|trample" if rules.strike_weight == "basic-lift" else "")
        return bare_weight(st, rules.strike_weight, bool(re.search(heavy, weapon.label, re.IGNORECASE)))
    if (pounds := fencing.weight(weapon, rules)) is None:
        return None
    own = Weight(Fraction(str(pounds)), weapon.name)
    if rules.strike_weight == "basic-lift" and not weapon.range:
        return max(own, bare_weight(st, "basic-lift", False), key=lambda weight: weight.pounds)
    return own


def too_heavy(pounds: Fraction, st: int, weapon: Attack) -> bool:
    return pounds > basic_lift(st) * (2 if weapon.two_handed else 1)


def breaks_on(pounds: Fraction, weapon: Attack, rules: Ruleset) -> int | None:
    """The weapon breaks if 1d is this or less; above 6 the parry fails too. None where its weight is not known."""
    if weapon.natural:
        return 0
    if not (own := fencing.weight(weapon, rules)):
        return None
    ratio = pounds // Fraction(str(own))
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
    """None where the blow's weight is not known."""
    if matchup.rules.strike_weight != "margins":
        attack_margin = parry_margin = 1
    sides = (blow, matchup.attacker.st, weapon, matchup.target.st)
    return _strain(*sides, matchup.rules, attack_margin, parry_margin)


def may_strain(attacker: Fighter, blow: Attack, target: Fighter, rules: Ruleset) -> bool:
    """Whether the blow's weight could make a difference to any parry that the target has."""
    loads = (strain(Matchup(attacker, target, rules), blow, weapon) for weapon, _ in target.sheet.parry_scores)
    return any(load and (load.risk or load.too_heavy or load.weight.by_margins) for load in loads)


@remembered
def _strain(blow: Attack, his_st: int, weapon: Attack, st: int, rules: Ruleset, *margins: int) -> Strain | None:
    if not (weight := _weight(blow, his_st, rules)):
        return None
    pounds = weight.rolled(*margins)
    return Strain(weight, pounds, breaks_on(pounds, weapon, rules) or 0, too_heavy(pounds, st, weapon))
