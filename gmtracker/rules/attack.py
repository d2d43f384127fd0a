"""Effective skill for an attack (B369, B372), and the damage that it deals."""

from typing import NamedTuple

from msgspec import Struct

from gmtracker.rules import fencing
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.body import Location, on_shield_side
from gmtracker.rules.dice import MAX_DICE, Damage
from gmtracker.rules.levels import handed, technique_level, weapon_skill
from gmtracker.rules.memory import remembered
from gmtracker.rules.movement import move
from gmtracker.rules.rolls import Result, judge
from gmtracker.rules.score import Score, Term
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.size import range_penalty, rapid_fire_bonus, size_term
from gmtracker.rules.technique import Technique

# Missing one of these by 1 hits the torso (B552).
NEAR_MISSES = frozenset({"eye", "skull", "face", "groin", "neck", "vitals"})
# To skill, for each -1 to the defense (B369).
DECEPTIVE_COST = 2
# Striking harder adds nothing to these (B365).
_NOT_MUSCLE = frozenset({"burn", "tbb", "cor", "tox", "fat"})


def technique_terms(attack: Attempt, row: Technique) -> list[Term]:
    """What one technique does to the roll: the gap between its level and the weapon's, and its flat modifier."""
    me, rules, plan = attack.matchup.attacker, attack.matchup.rules, attack.plan
    if (row.first_at_skill and not plan.stroke) or (row.off_hand and me.sheet.has("ambidexterity")):
        return []
    amount = row.master_to_hit if row.master_to_hit is not None and me.master_of(attack.weapon) else row.to_hit
    if row.defaults and row not in (attack.bare, attack.contest):
        gap = technique_level(me, row, attack.weapon, rules).value - weapon_skill(me, attack.weapon, rules).value
        amount += min(gap, -_location_term(attack).amount) if row.location == "offset" else gap
    return [Term(row.name, amount, row.source)]


def location_term(sheet: Sheet, place: Location | None, behind: bool, shielded: bool, aiming: str = "") -> Term:
    if place is None:
        return Term("random location", 0)
    penalty = place.penalty
    if aiming == "chinks":
        return Term(f"chinks at the {place.name.lower()}", -8 if place is sheet.body.torso else -10, "B400")
    if behind:
        penalty += {"skull": 2, "face": -2}.get(place.kind, 0)
    if aiming == "halved":
        penalty //= 2
    elif shielded and place.kind in ("arm", "hand") and on_shield_side(place.name):
        return Term(f"shield {place.kind}", 2 * penalty, "B552")
    return Term(place.name.lower(), penalty, "B552")


def _location_term(attack: Attempt) -> Term:
    target = attack.matchup.target
    return location_term(target.sheet, attack.location, attack.plan.from_behind, target.shielded, attack.aiming)


def _melee_terms(attack: Attempt) -> list[Term]:
    matchup, plan = attack.matchup, attack.plan
    me, maneuver = matchup.attacker, matchup.attacker.maneuver
    terms = [
        Term(maneuver.name, 0 if maneuver.moving and attack.deals == "slam" else maneuver.melee, maneuver.source),
        Term(me.stance.posture, me.posture.attack, "B551"),
        size_term(matchup.rules.sm_melee, me.sm, matchup.target.sm),
        Term("Deceptive Attack", -DECEPTIVE_COST * plan.deceptive, "B369"),
    ]
    if not any(row.plain_criticals for row in attack.rows):
        terms.append(Term("Evaluate", matchup.edge("evaluate"), "B364"))
    if attack.weapon.natural:
        terms += me.terms("unarmed")
    if row := attack.bare:
        terms.append(Term("larger", row.per_sm * max(0, me.sm - matchup.target.sm), "B402"))
        terms.append(Term(f"{plan.hands} arms", row.per_hand * max(0, plan.hands - 2), "B53"))
    return terms


def _ranged_terms(attack: Attempt) -> list[Term]:
    matchup, plan, weapon, fired = attack.matchup, attack.plan, attack.weapon, attack.projectiles
    me, target, maneuver = matchup.attacker, matchup.target, matchup.attacker.maneuver
    terms = [
        Term(maneuver.name, min(maneuver.ranged, weapon.bulk) if maneuver.moving else maneuver.ranged, maneuver.source),
        size_term(matchup.rules.sm_ranged, me.sm, target.sm, True),
        Term(f"target {target.stance.posture}", target.posture.target, "B551"),
        Term(f"for {fired} {'shots' if fired == plan.shots else 'pellets'}", rapid_fire_bonus(fired), "B373"),
    ]
    if plan.close:
        terms.append(Term("Bulk in close combat", weapon.bulk, "B391"))
    else:
        measure = plan.yards + plan.speed
        terms.append(Term(f"{'speed and ' if plan.speed else ''}range {measure:g} yd", range_penalty(measure), "B550"))
    if (aim := matchup.link("aim")) and aim.weapon in ("", weapon.name) and not maneuver.moving:
        terms.append(Term(f"Aim (Acc {weapon.acc})", weapon.acc + min(aim.amount, 3) - 1, "B364"))
    return terms


def attack_skill(attack: Attempt) -> Score:
    return _skill(attack.striking)


@remembered
def _skill(attack: Attempt) -> Score:
    me, rules = attack.matchup.attacker, attack.matchup.rules
    if attack.bare:
        score = technique_level(me, attack.bare, attack.weapon, rules)
    else:
        score = weapon_skill(me, attack.weapon, rules)
    score = me.hindered(score, "dx").plus_all(
        [
            *me.terms("attack"),
            *(term for row in attack.rows for term in technique_terms(attack, row)),
            *(_melee_terms(attack) if attack.melee else _ranged_terms(attack)),
            _location_term(attack),
            *(Term(label, amount) for label, amount in attack.plan.modifiers),
        ]
    )
    if not any(row.off_hand for row in attack.rows):
        score = handed(score, me, attack.weapon, rules)
    if (eyes := me.lost("eye")) and not me.stance.has("blind"):
        score = score.plus(-1 if attack.melee else -3, f"blinded {eyes[0].name.lower()}", "B147")
    if me.maneuver.moving and attack.melee and attack.deals != "slam":
        score = score.at_most(9, f"{me.maneuver.name}, at most", "B365")
    for row in attack.rows:
        if row.skill_cap is not None:
            score = score.at_most(row.skill_cap, f"{row.name}, at most", row.source)
    return score


class AttackRoll(Struct, frozen=True, gc=False):
    """All that the dice of an attack are judged against."""

    skill: int
    melee: bool
    near_miss: bool  # it is aimed at one of NEAR_MISSES
    telegraphed: int  # the part of the skill that does not count toward a critical hit
    shots: int
    recoil: int


class Strike(NamedTuple):
    result: Result
    graze: bool = False  # missed the part by 1, and hit the torso
    hits: int = 1


@remembered
def judge_attack(roll: AttackRoll, total: int) -> Strike:
    result = judge(roll.skill, total)
    if not result.success:
        # Failing by 10 is no critical miss at range (B382).
        result = result if roll.melee or total >= 17 else Result(False, result.margin)
        return Strike(result, roll.near_miss and total == roll.skill + 1 and 4 < total < 17)
    if result.critical and roll.telegraphed:
        result = Result(True, result.margin, judge(roll.skill - roll.telegraphed, total).critical)
    return Strike(result, False, min(roll.shots, 1 + result.margin // roll.recoil))  # B373


@remembered
def attack_roll(attack: Attempt, skill: int) -> AttackRoll:
    near_miss = attack.location is not None and attack.location.kind in NEAR_MISSES
    telegraphed = sum(row.to_hit for row in attack.rows if row.plain_criticals) if attack.rows else 0
    return AttackRoll(skill, attack.melee, near_miss, telegraphed, attack.projectiles, max(attack.weapon.recoil, 1))


@remembered
def damage_text(attack: Attempt) -> str:
    return str(attack_damage(attack) or "")


def slam_damage(hp: int, speed: float) -> Damage:
    """B371."""
    dice = hp * speed / 100
    if dice >= 1:
        return Damage(min(int(dice + 0.5), MAX_DICE), type="cr")
    return Damage(1, -3 if dice <= 0.25 else -2 if dice <= 0.5 else -1, type="cr")


def closing_speed(attack: Attempt) -> float:
    """What was given, or else all of the slammer's Move."""
    return (attack.plan.yards or move(attack.matchup.attacker).value) + attack.plan.speed


def attack_damage(attack: Attempt) -> Damage | None:
    """None where it is only words, or nothing."""
    return _damage(attack.striking)


@remembered
def _damage(attack: Attempt) -> Damage | None:
    me, plan = attack.matchup.attacker, attack.plan
    if attack.deals == "slam":
        damage: Damage | None = slam_damage(me.sheet.hp, closing_speed(attack))
    else:
        damage = me.damage(attack.deals, attack.weapon, melee=attack.melee)
    if damage is None or not damage.dice:
        return damage
    if attack.bunched:
        damage = damage._replace(dice=min(damage.dice * attack.bunching, MAX_DICE), adds=damage.adds * attack.bunching)
    adds = me.total("damage")
    if attack.melee:
        adds += fencing.damage_change(me, attack.weapon, attack.matchup.rules)
    if damage.type in _NOT_MUSCLE:
        return damage._replace(adds=damage.adds + adds)
    if attack.melee:
        adds += _bonus(me.maneuver.damage, me.maneuver.damage_per_die * damage.dice)
    for row in attack.rows:
        adds += _bonus(row.damage, row.damage_per_die * damage.dice) + row.damage_per_two_yards * int(plan.yards // 2)
    return damage._replace(adds=damage.adds + adds)


def _bonus(flat: int, per_die: int) -> int:
    """A bonus by the die counts if it is the better, and a penalty if it is the worse."""
    return max(flat, per_die, key=abs)


def at_half_range(attack: Attempt) -> bool:
    if not attack.plan.yards:
        return False
    half, _ = attack.weapon.ranges(attack.matchup.attacker.st)
    return bool(half) and attack.plan.yards >= (half or 0)
