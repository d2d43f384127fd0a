"""The two sides of a contest: feints, blade contact, and contests of strength under each house rule."""

from math import floor, log10

from gmtracker.rules import fencing
from gmtracker.rules.attack import technique_terms
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.levels import best, default_level, technique_level, training
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import Guard, Matchup
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.score import Score, Term
from gmtracker.rules.technique import Default, Technique
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack


def _nearest(number: float) -> int:
    return floor(number + 0.5)


def power_ratio(mine: float, his: float) -> int:
    """Douglas Cole's modifier for my ST against his. Basic Lift goes as the square of ST."""
    ratio = 2 * log10(max(mine, his) / min(mine, his))
    modifier = _nearest(ratio * (9.5 + 10.8 * ratio))
    return modifier if mine >= his else -modifier


def rescaled(st: float, other: float) -> int:
    return _nearest(10 * st / min(st, other))


def holding_strength(fighter: Fighter, rules: Ruleset) -> int:
    """Low FP halves ST but leaves Basic Lift alone (B426), so it does not move the power ratio."""
    st = fighter.st + fighter.sheet.level("lifting st")
    return -(-st // 2) if fighter.tired and rules.strength_contest != "power-ratio" else st


def _level(fighter: Fighter, default: Default, weapon: Attack, rules: Ruleset, label: str) -> Score | None:
    score = default_level(fighter, default, weapon, rules, label)
    return score and fighter.hindered(score, default.base if default.base in ("st", "ht") else "dx")


def _strength_side(
    fighter: Fighter, defaults: tuple[Default, ...], st: float, other: float, attack: Attempt, leads: bool
) -> Score:
    """One side of a contest that the book rolls on ST. Only the side that `leads` gets the power ratio."""
    rules, weapon, row = attack.matchup.rules, attack.weapon, attack.contest
    assert row
    own = next((default for default in defaults if default.base == "st"), Default("st"))
    others = [default for default in defaults if default.base != "st"]
    offset = own.offset + (training(fighter, row, weapon, own, rules) if leads else 0)
    if rules.strength_contest == "power-ratio":
        if not leads and Default("ht") in others:
            return fighter.hindered(Score.of(fighter.sheet.ht, "HT"), "ht")
        bases = (Default("dx"), Default("grappling"), *others)
        score = best(default_level(fighter, base, weapon, rules, row.name) for base in bases) or Score.of(0, "DX")
        # This roll stands in for ST, which being held does not lower.
        hindrances = [term for term in fighter.terms("dx", "rolls") if term.label != "grappled"]
        score = score.plus(fighter.shock, "shock", "B419").plus_all(hindrances).plus(offset, row.name, row.source)
        if not leads:
            return score
        label = f"power ratio (Basic Lift {st * st / 5:,g} to {other * other / 5:,g}, x{(st / other) ** 2:,.3g})"
        ratio = Term(label, power_ratio(st, other), "Douglas Cole")
        return Score(score.value + ratio.amount, (*score.terms, ratio))
    score = Score.of(_nearest(st), "ST")
    if rules.strength_contest == "rescale":
        score = score.becomes(rescaled(st, other), f"rescaled against ST {other:g}", "Douglas Cole")
    wrestling = min(2, max(0, (fighter.sheet.skill("wrestling") or 0) - fighter.sheet.dx))
    score = score.plus(wrestling, "Wrestling", "B228").plus(offset, row.name, row.source)
    score = score.plus_all(fighter.terms("rolls"))
    return best([score, *(_level(fighter, default, weapon, rules, row.name) for default in others)]) or score


def _strengths(attack: Attempt, row: Technique) -> tuple[Score, Score]:
    me, foe, rules = attack.matchup.attacker, attack.matchup.target, attack.matchup.rules
    mine = holding_strength(me, rules) * (rules.constriction if "constrictor" in row.needs else 1)
    his = holding_strength(foe, rules)
    for fighter, st in ((me, mine), (foe, his)):
        if st <= 0:
            raise Refusal(f"{fighter.sheet.name} has ST 0, and cannot take part in a contest of strength.")
    return (
        _strength_side(me, row.defaults, mine, his, attack, leads=True),
        _strength_side(foe, row.resisted_by, his, mine, attack, leads=False),
    )


def _free_hands(pair: Matchup) -> int:
    armed = pair.attacker.main_weapon is not None
    return pair.attacker.hands - armed - (pair.attacker.sheet.db > 0)


def _advantages(pair: Matchup, row: Technique, weapon: Attack, his_weapon: Attack) -> list[Term]:
    """What either side of a contest can have over the other."""
    me, foe = pair.attacker, pair.target
    terms = [
        Term("larger", row.per_sm * max(0, me.sm - foe.sm), "B402"),
        Term("more free hands", row.more_hands * (_free_hands(pair) > _free_hands(pair.reversed())), row.source),
    ]
    if row.speed:
        edge = fencing.speed_edge(me, weapon, foe, his_weapon, pair.rules)
        terms.append(Term("lighter weapon", max(edge, 0), fencing.SOURCE))
    return terms


def _my_terms(attack: Attempt, row: Technique) -> list[Term]:
    matchup, me = attack.matchup, attack.matchup.attacker
    terms = [term for other in attack.rows for term in technique_terms(attack, other)]
    terms += _advantages(matchup, row, attack.weapon, attack.foe_weapon)
    terms.append(Term(me.stance.posture, me.posture.attack * row.postured, "B551"))
    hands = attack.hold.hands if attack.hold else me.hands
    terms.append(Term("one hand", row.one_hand * (hands == 1), row.source))
    terms.append(Term(f"{hands} arms", row.per_hand * max(0, hands - 2), "B53"))
    if attack.hold and attack.location is matchup.target.sheet.body.torso:
        terms.append(Term("by the torso", row.torso, row.source))
    if row.must_succeed:
        terms.append(Term("Evaluate", matchup.edge("evaluate"), "B364"))
    return terms + [Term(label, amount) for label, amount in attack.plan.modifiers]


def _his_terms(attack: Attempt, row: Technique, guard: Guard) -> list[Term]:
    matchup, foe = attack.matchup, attack.matchup.target
    terms = _advantages(matchup.reversed(), row, attack.foe_weapon, attack.weapon)
    terms += [Term(other.name, other.his_defense, other.source) for other in attack.rows if attack.plan.paired]
    if row.escapes:
        grip = matchup.link("grapple", mine=False)
        hands = grip.hands if grip else 2
        terms += [
            Term(link.kind, BONDS[link.kind].escape[hands > 1], "B371") for link in matchup.links if not link.mine
        ]
        terms.append(Term(f"{hands} arms", row.per_hand * max(0, hands - 2), "B53"))
        terms.append(Term("stunned", -4 * bool(foe.suffering("stunned")), "B371"))
    if row.must_succeed:
        terms += foe.terms("feint")
        terms += [
            Term(other.name, other.resist_feint, other.source) for other in rows_of(matchup.rules, guard.techniques)
        ]
        if felt := matchup.link("sentiment", mine=False):
            terms.append(Term("Sentiment du Fer", felt.amount, fencing.SOURCE))
    return terms + [Term(label, amount) for label, amount in guard.modifiers]


@remembered
def contest_scores(attack: Attempt, guard: Guard) -> tuple[Score, Score]:
    me, foe, rules, row = attack.matchup.attacker, attack.matchup.target, attack.matchup.rules, attack.contest
    assert row
    if row.strength:
        mine, his = _strengths(attack, row)
    else:
        mine = me.hindered(technique_level(me, row, attack.weapon, rules), "dx")
        resisting = (_level(foe, default, attack.foe_weapon, rules, row.name) for default in row.resisted_by)
        his = best(resisting) or foe.hindered(Score.of(foe.sheet.dx, "DX"), "dx")
    return mine.plus_all(_my_terms(attack, row)), his.plus_all(_his_terms(attack, row, guard))
