"""The two sides of a contest: feints, blade contact, and contests of strength."""

from gmtracker.rules import fencing
from gmtracker.rules.attack import technique_terms
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.house import STRENGTH_CONTEST, Wrestler
from gmtracker.rules.levels import best, default_level, handed, strength_roll, technique_level, training
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import Guard, Matchup
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.score import Score, Term
from gmtracker.rules.technique import Default, Technique
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack


def _level(fighter: Fighter, default: Default, weapon: Attack, rules: Ruleset, label: str) -> Score | None:
    if default.base == "st":
        return strength_roll(fighter).plus(default.offset, label)
    score = default_level(fighter, default, weapon, rules, label)
    if score and default.base == "skill":
        score = handed(score, fighter, weapon, rules)
    return score and fighter.hindered(score, "ht" if default.base == "ht" else "dx")


def _wrestler(fighter: Fighter, defaults: tuple[Default, ...], attack: Attempt, leads: bool) -> Wrestler:
    rules, weapon, row = attack.matchup.rules, attack.weapon, attack.contest
    assert row
    st = fighter.st + fighter.sheet.level("lifting st")
    if st <= 0:
        raise Refusal(f"{fighter.sheet.name} has ST 0, and cannot take part in a contest of strength.")
    times = rules.constriction if leads and "constrictor" in row.needs else 1
    own = next((default for default in defaults if default.base == "st"), Default("st"))
    others = [default for default in defaults if default.base != "st"]
    move = Term(row.name, own.offset + (training(fighter, row, weapon, own, rules) if leads else 0), row.source)

    def on_strength(score: Score) -> Score:
        wrestling = min(2, max(0, (fighter.sheet.skill("wrestling") or 0) - fighter.sheet.dx))
        score = score.plus(wrestling, "Wrestling", "B228").plus_all([move, *fighter.terms("rolls")])
        return best([score, *(_level(fighter, default, weapon, rules, row.name) for default in others)]) or score

    if not leads and Default("ht") in others:
        on_skill = fighter.hindered(Score.of(fighter.sheet.ht, "HT"), "ht")
    else:
        bases = (Default("dx"), Default("grappling"), *others)
        skill = best(default_level(fighter, base, weapon, rules, row.name) for base in bases) or Score.of(0, "DX")
        # This roll stands in for ST, which being held does not lower.
        hindrances = [term for term in fighter.terms("dx", "rolls") if term.label != "grappled"]
        on_skill = skill.plus(fighter.shock, "shock", "B419").plus_all([*hindrances, move])
    return Wrestler(leads, times * (-(-st // 2) if fighter.tired else st), times * st, on_strength, on_skill)


def _strengths(attack: Attempt, row: Technique) -> tuple[Score, Score]:
    me = _wrestler(attack.matchup.attacker, row.defaults, attack, leads=True)
    foe = _wrestler(attack.matchup.target, row.resisted_by, attack, leads=False)
    rule = STRENGTH_CONTEST.rule(attack.matchup.rules.strength_contest)
    return rule(me, foe), rule(foe, me)


def _free_hands(pair: Matchup) -> int:
    armed = pair.attacker.main_weapon is not None
    return pair.attacker.hands - armed - pair.attacker.shielded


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
        hands = foe.grip(grip.hands if grip else 2)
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
        mine = me.hindered(technique_level(me, row, attack.weapon, rules), "dx").plus_all(me.terms("attack"))
        if not any(other.off_hand for other in attack.rows):
            mine = handed(mine, me, attack.weapon, rules)
        resisting = (_level(foe, default, attack.foe_weapon, rules, row.name) for default in row.resisted_by)
        his = best(resisting) or foe.hindered(Score.of(foe.sheet.dx, "DX"), "dx")
    return mine.plus_all(_my_terms(attack, row)), his.plus_all(_his_terms(attack, row, guard))
