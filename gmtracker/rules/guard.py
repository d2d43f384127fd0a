"""The defenses against one particular attack (B374-377, B390)."""

from msgspec import Struct
from msgspec.structs import replace

from gmtracker.rules import fencing
from gmtracker.rules.attempt import Attempt, attempt
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import rows_of, techniques
from gmtracker.rules.defense import Option, barred, defenses, stunned
from gmtracker.rules.legality import Setting, technique_objection
from gmtracker.rules.levels import handed, in_off_hand, off_hand_loss, technique_level
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import Guard, Link
from gmtracker.rules.rolls import chance
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.score import Term
from gmtracker.rules.stance import after_defending, changed
from gmtracker.rules.technique import Technique
from gmtracker.rules.weapon import Attack
from gmtracker.rules.weight import strain

_NIMBLE = ("boxing", "judo", "karate", "main-gauche", "rapier", "saber", "sabre", "smallsword")


def _covering(attack: Attempt) -> tuple[str, ...]:
    """A retreat holds against all of that foe's attacks for the turn (B377)."""
    if not attack.matchup.links:
        return ()
    keys = (link.kind for link in attack.matchup.links if not link.mine and BONDS[link.kind].covers)
    kind = "melee" if attack.melee else "ranged"
    return tuple(row.key for row in rows_of(attack.matchup.rules, tuple(keys)) if kind in row.needs)


class Taken(Struct, frozen=True):
    """The techniques that a defender takes up now, and what they come to."""

    rows: tuple[Technique, ...] = ()
    first: tuple[str, ...] = ()  # the checks that are rolled before the defense
    once: tuple[str, ...] = ()  # those that this uses up for the turn
    per_extra_foe: int = 0


@remembered
def _taken(rules: Ruleset, keys: tuple[str, ...], covering: tuple[str, ...]) -> Taken:
    rows = tuple(row for row in rows_of(rules, keys) if row.key not in covering)
    first, once = tuple(row.first for row in rows if row.first), tuple(row.key for row in rows if row.once_a_turn)
    return Taken(rows, first, once, sum(row.per_extra_foe for row in rows))


def taken(attack: Attempt, guard: Guard) -> Taken:
    return _taken(attack.matchup.rules, guard.techniques, _covering(attack))


@remembered
def guard_objection(attack: Attempt, guard: Guard) -> str:
    rows = tuple([row for row in taken(attack, guard).rows if row.use == "defense"])
    if not rows:
        return ""
    for row in rows:
        if against := next((other for other in attack.rows if row.key in other.bars), None):
            return f"{row.name} is not possible against {against.name}"
    setting = Setting(attack.matchup.reversed(), attack.foe_weapon, attack)
    in_force = rows + rows_of(attack.matchup.rules, _covering(attack))
    return next(filter(None, (technique_objection(row, in_force, setting) for row in rows)), "")


def completed(attack: Attempt, guard: Guard) -> Guard:
    """The guard with each technique in the form that suits its defense, and with any that the defense implies."""
    rules = attack.matchup.rules
    if guard.defense in ("best", "none"):
        return guard
    keys = [
        row.otherwise if row.otherwise and row.only not in ("", guard.defense) else row.key
        for row in rows_of(rules, guard.techniques)
    ]
    guard = replace(guard, techniques=tuple(keys))
    if choose(attack, replace(guard, forced=False)):
        return guard
    trials = (replace(guard, techniques=(row.key, *keys)) for row in techniques(rules).values() if row.implied)
    return next((trial for trial in trials if not guard_objection(attack, trial) and choose(attack, trial)), guard)


def _attack_terms(attack: Attempt) -> list[Term]:
    """What the attack does to every defense."""
    matchup, plan = attack.matchup, attack.plan
    terms = [Term("Deceptive Attack", -plan.deceptive, "B369")]
    for row in attack.rows:
        amount = row.his_defense if plan.paired or not row.two_weapons else 0
        if row.use == "defense" and plan.answer is not None:
            edge = fencing.speed_edge(matchup.attacker, attack.weapon, matchup.target, attack.foe_weapon, matchup.rules)
            amount = min(0, amount - plan.answer - edge)
        terms.append(Term(row.name, amount, row.source))
    if attack.melee and not any(row.plain_criticals for row in attack.rows):
        terms.append(Term("Feint", -matchup.edge("feint"), "B365"))
    if (bind := matchup.link("bind")) and attack.weapon.thrust:
        terms.append(Term("Bind", bind.amount, fencing.SOURCE))
    if attack.melee:
        times = max((row.unfamiliar for row in attack.rows), default=1)
        terms += fencing.style_terms(matchup.attacker, matchup.target, matchup.rules, times)
    return terms


def _facing(option: Option, attack: Attempt) -> tuple[int, str]:
    """The modifier for the side that the attack comes from, and the reason if that rules the defense out."""
    arc, sheet = attack.plan.arc, attack.matchup.target.sheet
    all_round, wide = sheet.has("360° vision"), sheet.has("peripheral vision")
    if arc == "front":
        return 0, ""
    if arc == "behind":
        barred = not (all_round or wide) or option.defense == "block"
        return -2 * (not all_round) - 2 * (option.defense == "parry"), "attacked from behind" if barred else ""
    one_handed = option.weapon and not option.weapon.two_handed and not option.weapon.natural
    wrong_side = (arc == "weapon-side" and option.defense == "block") or (arc == "shield-side" and one_handed)
    return 0 if all_round or wide else -2, f"attacked from the {arc.replace('-', ' ')}" if wrong_side else ""


def _parrying(weapon: Attack, attack: Attempt) -> tuple[list[Term], str]:
    matchup, blow, terms, why = attack.matchup, attack.weapon, [], ""
    if blow.flies_as == "thrown":
        terms.append(Term("thrown weapon", -2 if blow.weight is not None and blow.weight <= 1 else -1, "B376"))
    elif blow.flies_as:
        why = "missiles cannot be parried"
    elif weapon.natural and not blow.natural and not blow.thrust and not weapon.uses("judo", "karate"):
        terms.append(Term("unarmed against a swung weapon", -3, "B377"))
    if blow.flail:
        light = fencing.flail_term(matchup.target, weapon, matchup.rules)
        terms.append(light or Term("flail", -4, "B405"))
        if not light and (weapon.fencing or weapon.uses("knife")):
            why = f"{weapon.name} cannot parry a flail"
    if attack.plan.close and not weapon.natural and "c" not in weapon.reach.lower():
        why = f"{weapon.name} is too long for close combat"
    if attack.rows and weapon.name == attack.foe_weapon.name:
        terms += [Term(row.name, row.his_engaged_parry, row.source) for row in attack.rows]
    if felt := matchup.link("sentiment", mine=False):
        terms.append(Term("Sentiment du Fer", felt.amount, fencing.SOURCE))
    if (load := strain(attack.matchup, attack.weapon, weapon)) and load.overwhelms and not load.weight.by_margins:
        beyond = "is too heavy to parry" if load.too_heavy else f"would break through {weapon.name}"
        why = why or f"{float(load.pounds):g} lb {beyond}"
    return terms, why


def _technique_amount(row: Technique, option: Option, attack: Attempt) -> int:
    amount: int = getattr(row, option.defense)
    if row.only and row.cap is not None and not row.defaults and option.score:
        # A technique that defaults to the defense itself, as Slip does, is raised on the sheet as that score.
        sheet = attack.matchup.target.sheet
        level = sheet.skill((row.known_as or row.name).casefold())
        own = sheet.parry_score(option.weapon) if option.weapon else sheet.dodge_score
        return max(amount, min(level - own.value, row.cap)) if level and own else amount
    if weapon := option.weapon:
        if row.off_hand:
            me, rules = attack.matchup.target, attack.matchup.rules
            return 0 if in_off_hand(me, weapon) else max(amount, off_hand_loss(me, weapon, rules, parry=True) // 2)
        if row.nimble_parry is not None and (weapon.fencing or weapon.uses(*_NIMBLE)):
            return row.nimble_parry
        if row.second_weapon_parry is not None and weapon.name != attack.foe_weapon.name:
            return row.second_weapon_parry
    return amount


def _contesting(row: Technique, option: Option, attack: Attempt) -> Option:
    """A defense by contest is rolled on the technique's level, and is the one use of a bound weapon."""
    if not option.weapon:
        return option._replace(why=f"{row.name} is a parry")
    target, rules = attack.matchup.target, attack.matchup.rules
    if target.weapon_state(option.weapon) == "bound":
        why = barred("parry", target)
    else:
        why = "it is not the bound weapon" if "bound" in row.needs else option.why
    level = handed(technique_level(target, row, option.weapon, rules), target, option.weapon, rules)
    score = target.hindered(stunned(level, target, rules), "dx")
    score = score.plus(target.posture.defense, target.stance.posture, "B551")
    return option._replace(score=score, why=why, lead=int(row.tie_fails))


def options_against(attack: Attempt, guard: Guard) -> tuple[Option, ...]:
    """Every defense that the target has, whether allowed or not, with the guard's techniques and modifiers."""
    return _options(attack.incoming, guard)


@remembered
def _options(attack: Attempt, guard: Guard) -> tuple[Option, ...]:
    matchup, blow = attack.matchup, attack.weapon
    shielded = attack.plan.arc not in ("behind", "weapon-side") and blow.flies_as != "bullet"
    rows = rows_of(matchup.rules, (*_covering(attack), *guard.techniques))
    contested = next((row for row in rows if row.contested), None)
    shared = [] if contested else _attack_terms(attack)
    shared += [Term(label, amount) for label, amount in guard.modifiers]
    options = []
    for option in defenses(matchup.target, matchup.rules, shielded, attack.melee):
        if option.score and contested:
            option = _contesting(contested, option, attack)
        if not option.score:
            options.append(option)
            continue
        side, why = _facing(option, attack)
        terms = [*shared, Term(f"from the {'rear' if attack.plan.arc == 'behind' else 'side'}", side, "B390")]
        if option.weapon:
            more, reason = _parrying(option.weapon, attack)
            terms, why = terms + more, why or reason
        elif option.defense == "block":
            terms.append(Term("flail", -2 * blow.flail, "B405"))
            why = why or ("bullets and beams cannot be blocked" if blow.flies_as == "bullet" else "")
            why = why or ("no Block in close combat" if attack.plan.close else "")
        for row in rows:
            if row.only in ("", option.defense):
                terms.append(Term(row.name, _technique_amount(row, option, attack), row.source))
            elif row.key in guard.techniques:
                why = why or f"not with {row.name}"
        options.append(
            Option(option.defense, option.score.plus_all(terms), option.why or why, option.weapon, option.lead)
        )
    return tuple(options)


def breaking_risk(option: Option, attack: Attempt) -> int:
    """In sixths."""
    load = strain(attack.matchup, attack.weapon, option.weapon) if option.weapon else None
    return min(load.risk, 6) if load else 0


def worth(score: int, risk: int) -> float:
    """Of a defense to its user. A broken weapon is counted as half as bad as being hit."""
    return chance(score) * (1 - risk / 12) + score / 1e6


def _worth(option: Option, attack: Attempt) -> float:
    return worth(option.score.value, breaking_risk(option, attack)) if option.score else 0


def choose(attack: Attempt, guard: Guard, tried: tuple[str, ...] = ()) -> Option | None:
    """The defense that the guard names, or else the best. Of equals it takes Dodge, which uses nothing up."""
    return _chosen(attack.incoming, guard, tried)


@remembered
def _chosen(attack: Attempt, guard: Guard, tried: tuple[str, ...]) -> Option | None:
    allowed = [
        option
        for option in options_against(attack, guard)
        if option.score
        and (not option.why or (guard.forced and guard.defense != "best"))
        and guard.defense in ("best", option.defense)
        and (not guard.weapon or not option.weapon or option.weapon.name == guard.weapon)
        and not (tried and option.label in tried)
    ]
    return max(allowed, key=lambda option: (not option.why, _worth(option, attack)), default=None)


def second_defense(attack: Attempt, guard: Guard, first: Option | None) -> Option | None:
    """What All-Out Defense (Double) falls back on, as the first leaves him: still retreating, or on the ground."""
    if not first or not attack.matchup.target.maneuver.second_defense:
        return None
    matchup, effects = attack.matchup, [row.declared for row in taken(attack, guard).rows]
    stance = after_defending(matchup.target.stance, first.defense, first.weapon, ())
    stance = changed(stance, posture=next((one.my_posture for one in effects if one.my_posture), stance.posture))
    covers = tuple(Link(one.bond, False) for one in effects if one.bond and BONDS[one.bond].covers)
    matchup = replace(matchup, target=replace(matchup.target, stance=stance), links=matchup.links + covers)
    return choose(attempt(matchup, attack.plan), Guard(), (first.label,))
