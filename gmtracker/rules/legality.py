"""When an attack or a technique is allowed. Each answer is the reason why not, or ""."""

from collections.abc import Callable
from typing import NamedTuple

from gmtracker.rules import fencing
from gmtracker.rules.attack import attack_damage, attack_skill
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.body import Location
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.dice import PIERCING, Damage
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.injury import lacks
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import Matchup
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.technique import Technique
from gmtracker.rules.weapon import Attack

POINTED = frozenset({"imp", "tbb", *PIERCING})
LEAST_SKILL = 3  # B345
LEAST_DECEPTIVE = 10  # the skill that a Deceptive Attack must leave (B369)


class Setting(NamedTuple):
    """A technique's user and foe (as `pair`'s attacker and target), the user's weapon, and the attack at hand."""

    pair: Matchup
    weapon: Attack
    attack: Attempt

    @property
    def me(self) -> Fighter:
        return self.pair.attacker

    @property
    def foe(self) -> Fighter:
        return self.pair.target


def _can_retreat(s: Setting) -> str:
    me = s.me
    cause = (
        me.suffering("stunned")
        or me.suffering("retreats", False)
        or ("" if me.posture.retreats else me.stance.posture)
        or ("" if me.maneuver.retreats else me.maneuver.name)
    )
    return cause and f"is not possible ({cause})"


def _when(test: Callable[[Setting], object], otherwise: str) -> Callable[[Setting], str]:
    return lambda setting: "" if test(setting) else otherwise


def _pointed(damage: Damage | None) -> bool:
    return damage is not None and damage.type in POINTED


def _by_torso(s: Setting) -> bool:
    return s.attack.location is s.foe.sheet.body.torso


def _bladed(weapon: Attack | None) -> bool:
    return weapon is not None and not weapon.natural and not weapon.range


def foe_armed(attack: Attempt) -> bool:
    return _bladed(attack.foe_weapon) and not attack.matchup.target.has_lost(attack.foe_weapon)


def _locks_blades(s: Setting) -> bool:
    bond = s.attack.contest and BONDS.get(s.attack.contest.success.bond)
    return bool(bond and (bond.traps_weapon or bond.hinders_both))


def _on_guard(s: Setting) -> bool:
    point = s.pair.link("point", mine=False)
    ready = point and any(a.name == point.weapon and not s.foe.unusable(a) for a in s.foe.sheet.attacks)
    return bool(ready) and s.foe.stance.posture == "standing" and not s.foe.suffering("stunned")


NEEDS: dict[str, Callable[[Setting], str]] = {
    "granted": lambda s: "comes only from another technique",
    "contested": _when(lambda s: s.attack.contest, "is a contest, and allows no attack"),
    "melee": _when(lambda s: s.attack.melee, "is for melee"),
    "ranged": _when(lambda s: not s.attack.melee, "is for ranged attacks"),
    "rapid-fire": _when(lambda s: s.weapon.range and s.weapon.rof * s.weapon.pellets >= 5, "needs RoF 5 or more"),
    "armed": _when(lambda s: _bladed(s.weapon), "needs a melee weapon"),
    "foe-armed": _when(lambda s: foe_armed(s.attack), "needs an armed foe"),
    "thrust": _when(lambda s: s.weapon.thrust, "needs a thrust"),
    "swing": _when(lambda s: not s.weapon.thrust, "needs a swing"),
    "cutting": _when(lambda s: "cut" in s.weapon.damage, "needs a cutting attack"),
    "pointed": _when(lambda s: _pointed(attack_damage(s.attack)), "needs impaling, piercing or a tight beam"),
    "short": _when(lambda s: "c" in s.weapon.reach.lower(), "needs a weapon of reach C"),
    "long": _when(lambda s: "c" not in s.weapon.reach.lower(), "is for weapons longer than reach C"),
    "hilt": _when(lambda s: s.weapon.hilt, "needs a basket hilt"),
    "has-attack": _when(
        lambda s: not s.me.idle and not s.me.stance.has("attack spent"),
        "needs next turn's attack, which is not to be had",
    ),
    "unstunned": _when(lambda s: not s.me.suffering("stunned"), "is not possible while stunned"),
    "whirling": _when(
        lambda s: s.weapon.uses("broadsword", "katana", "staff", "two-handed sword", "greatsword", "bastard sword"),
        "needs Broadsword, Katana, Staff or Two-Handed Sword",
    ),
    "two-hands": _when(lambda s: s.me.free_hands > 1 and not s.weapon.two_handed, "needs a weapon in each hand"),
    "second-weapon": _when(
        lambda s: any(_bladed(a) and a.name != s.weapon.name and not s.me.unusable(a) for a in s.me.sheet.attacks),
        "needs a second weapon",
    ),
    "in-contest": _when(_locks_blades, "is for a Bind or a Corps-à-Corps"),
    "not-deceptive": _when(lambda s: not s.attack.plan.deceptive, "does not combine with a Deceptive Attack"),
    "plain-attack": _when(lambda s: s.me.stance.maneuver in ("", "attack", "wait"), "needs the Attack maneuver"),
    "full-attack": _when(
        lambda s: s.me.stance.maneuver in ("", "attack", "wait") or s.me.stance.maneuver.startswith("all-out-attack"),
        "needs Attack or All-Out Attack",
    ),
    "all-out-defense": _when(lambda s: s.me.stance.maneuver.startswith("all-out-defense"), "needs All-Out Defense"),
    "waiting": _when(lambda s: s.me.stance.maneuver == "wait", "needs a Wait"),
    "foe-waiting": _when(
        lambda s: "wait" in (s.me.stance.maneuver, s.foe.stance.maneuver), "needs one of them to Wait"
    ),
    "equal-length": _when(
        lambda s: fencing.length(s.weapon) == fencing.length(s.attack.foe_weapon), "is needless: the longer is first"
    ),
    "foe-on-guard": _when(_on_guard, "needs a standing, unstunned foe whose ready weapon last met this one"),
    "aiming": _when(lambda s: s.pair.link("aim"), "needs an Aim"),
    "has-fp": _when(lambda s: s.me.sheet.fp is not None, "needs FP"),
    "can-retreat": _can_retreat,
    "acrobat": _when(lambda s: s.me.sheet.skill("acrobatics"), "needs Acrobatics"),
    "fast-draw": _when(lambda s: s.me.sheet.skill("fast-draw"), "needs Fast-Draw"),
    "boxer": _when(lambda s: s.me.sheet.skill("boxing"), "needs Boxing"),
    "upright": _when(lambda s: not s.me.posture.down, "is not possible from the ground"),
    "on-foot": _when(lambda s: not s.me.stance.has("mounted"), "is not possible when mounted"),
    "high-frontal": _when(
        lambda s: (
            s.attack.plan.arc == "front"
            and not (s.attack.location and s.attack.location.kind in ("leg", "foot", "groin"))
        ),
        "is against frontal attacks above the waist",
    ),
    "foe-upright": _when(lambda s: not s.foe.posture.down, "needs a foe who is not yet down"),
    "foe-down": _when(lambda s: s.foe.posture.down, "needs the foe on the ground"),
    "held": _when(lambda s: s.pair.link("grapple", mine=False), "needs a hold to break"),
    "rested": _when(lambda s: not s.me.stance.has("straining"), "can be tried once in 10 seconds against a pin"),
    "two-handed-hold": _when(lambda s: s.attack.hold and s.attack.hold.hands > 1, "needs a two-handed hold"),
    "constrictor": _when(lambda s: s.me.sheet.has("constriction attack"), "needs Constriction Attack"),
    "not-smaller": _when(lambda s: s.me.sm >= s.foe.sm, "needs an SM no smaller than the foe's"),
    "larger-for-torso": _when(lambda s: not _by_torso(s) or s.me.sm > s.foe.sm, "by the torso needs the higher SM"),
    "bound": _when(lambda s: s.pair.link("bind", mine=False), "needs a bound weapon"),
    "locked": _when(
        lambda s: s.pair.link("corps-a-corps") or s.pair.link("corps-a-corps", mine=False), "needs a corps-à-corps"
    ),
}


def unmet(needs: tuple[str, ...], setting: Setting) -> str:
    for need in needs:
        if reason := NEEDS[need](setting):
            return reason
    return ""


def technique_objection(row: Technique, others: tuple[Technique, ...], setting: Setting) -> str:
    if reason := unmet(row.needs, setting):
        return f"{row.name} {reason}"
    later_stroke = row.use != "defense" and setting.attack.plan.stroke
    if row.once_a_turn and row.key in setting.me.stance.used and not later_stroke:
        return f"{row.name} can be used once a turn"
    for other in others:
        if other is row:
            continue
        barred = {other.key, "*"}.intersection(row.excludes) or {row.key, "*"}.intersection(other.excludes)
        both_contests = row.use == other.use == "contest"
        if barred or both_contests or (other.bare and "armed" in row.needs):
            return f"{row.name} does not combine with {other.name}"
    return ""


def location_objection(sheet: Sheet, place: Location, damage: Damage | None, behind: bool = False) -> str:
    if missing := lacks(sheet, place):
        return f"{sheet.name} has {missing}"
    if (
        place.kind in ("eye", "vitals")
        and damage
        and damage.type
        and place is not sheet.body.torso
        and not (place.kind == "vitals" and sheet.has("no vitals"))
        and not _pointed(damage)
    ):
        return f"Only impaling, piercing or a tight beam can target the {place.kind}"
    return "The eyes cannot be hit from behind" if behind and place.kind == "eye" else ""


def plan_objection(attack: Attempt) -> str:
    """What is wrong with the choices themselves."""
    return _plan_objection(attack.striking)


@remembered
def _plan_objection(attack: Attempt) -> str:
    plan, weapon, matchup = attack.plan, attack.weapon, attack.matchup
    setting = Setting(matchup, weapon, attack)
    # A defense that is in the plan is there because this attack answers it.
    rows = tuple(row for row in attack.rows if row.key in plan.techniques and row.use != "defense")
    if plan.answer is not None:
        rows = tuple(row for row in rows if "granted" not in row.needs)
    elif reason := unmet(matchup.attacker.maneuver.needs, setting):
        return f"{matchup.attacker.maneuver.name} {reason}"
    if reason := next(filter(None, (technique_objection(row, rows, setting) for row in rows)), ""):
        return reason
    if place := attack.location:
        damage = None if attack.contest else attack_damage(attack)
        if reason := location_objection(matchup.target.sheet, place, damage, plan.from_behind):
            return reason
        if attack.contest and attack.hold and not attack.holds_enough(place.name):
            return f"{attack.contest.name} needs a hold on the {attack.contest.hold}"
    if attack.contest:
        return ""
    if plan.deceptive and not attack.melee:
        return "A Deceptive Attack is for melee"
    if plan.deceptive and attack_skill(attack).value < LEAST_DECEPTIVE:
        return f"A Deceptive Attack must leave skill at {LEAST_DECEPTIVE} or more, not {attack_skill(attack).value}"
    if plan.shots > (1 if attack.melee else weapon.rof):
        return f"{weapon.name} has RoF {weapon.rof}"
    if plan.yards and (limit := weapon.ranges(matchup.attacker.st)[1]) and plan.yards > limit:
        return f"{weapon.name} carries {limit:g} yards at most"
    return ""


def attacker_objection(attack: Attempt) -> str:
    """Why he cannot attack just now, however good the plan. It reads on from his name."""
    return _attacker_objection(attack.striking)


@remembered
def _attacker_objection(attack: Attempt) -> str:
    me, weapon = attack.matchup.attacker, attack.weapon
    escaping = attack.contest is not None and attack.contest.success.frees == "me" and not attack.contest.hold
    if cause := me.idle or ("" if escaping else me.suffering("helpless")):
        return f"cannot act ({cause})"
    if attack.plan.answer is None and not (attack.contest and attack.contest.free):
        if not me.maneuver.attacks:
            return f"cannot attack during {me.maneuver.name}"
        if me.stance.has("attack spent"):
            return "has spent this turn's attack"
    # A contest that is no attack can be held with a weapon that is unready or bound, but not with one that is lost.
    excused = attack.contest and attack.contest.free and not ("armed" in attack.contest.needs and me.has_lost(weapon))
    if not escaping and not excused and (reason := me.unusable(weapon)):
        return f"cannot attack: {reason}"
    if not attack.plan.hands and any(row.hold or row.success.bond == "grapple" for row in attack.rows):
        return "has no sound hand to hold with"
    if not attack.contest and (skill := attack_skill(attack).value) < LEAST_SKILL:
        return f"cannot roll against skill {skill} (B345)"
    return ""
