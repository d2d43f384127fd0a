"""A blow that has landed: its injury, crippling, knockdown and knockback (B377-381, B420-421)."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmtracker.encounter.actions import Hit
from gmtracker.encounter.checks import owe_check
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.marks import afflict, fall
from gmtracker.encounter.points import can_be_knocked_down, lose_fp, lose_hp, owe_knockdown
from gmtracker.encounter.scene import Scene, fighter
from gmtracker.encounter.step import Step, Throw
from gmtracker.encounter.ties import lose_grips
from gmtracker.encounter.weapons import drop_everything, put_weapon
from gmtracker.rules import health
from gmtracker.rules.body import EXTREMITIES, LEGS, LIMBS, Location, on_shield_side
from gmtracker.rules.criticals import ORDINARY
from gmtracker.rules.dice import Damage, parse_damage
from gmtracker.rules.fragments import fragment_of, fragments_score, fragments_that_hit
from gmtracker.rules.injury import Blow, Injury, corroded, random_locations, wound
from gmtracker.rules.legality import location_objection
from gmtracker.rules.plan import RANDOM
from gmtracker.rules.stance import Crippled
from gmtracker.rules.value import Forbidden, Refusal, slug, within

MAX_YARDS = 10_000_000


def injury_from(scene: Scene, who: int, blow: Blow, rolled: int) -> Injury:
    victim = scene.combatants[who]
    if victim.hp > 0 and victim.sheet.has("supernatural durability"):
        blow = blow._replace(cripples=False)
    if victim.stance.conditions:
        blow = blow._replace(st_bonus=fighter(scene, who).total("st"))
    return wound(victim.sheet, blow, rolled)


def throw_damage(step: Step, damage: Damage) -> Throw:
    dice = step.dice.roll(damage.dice)
    return Throw(damage.total(sum(dice)), dice)


def pick_location(step: Step, who: int, total: int, from_behind: bool = False) -> Location:
    places = random_locations(step[who].sheet, total, from_behind)
    return places[int(step.dice.fraction() * len(places))] if len(places) > 1 else places[0]


def strike(step: Step, who: int, blow: Blow, throw: Throw, by: int = 0, *, rolled: bool = True) -> Injury:
    injury, place = injury_from(step, who, blow, throw.total or 0), blow.location
    source = f" from {WHOM}" if by else ""
    total = throw.total if rolled else None
    entry = {"dice": throw.dice, "total": total, "working": injury.working} if step.logged else {}
    if injury.fatigue and step[who].fp is not None:
        lose_fp(step, who, injury.injury, f"{WHO} loses {injury.injury} FP{source}", by, **entry)
        return injury
    template = f"{WHO} takes {injury.injury or 'no'} injury to the {place.name.lower()}{source}"
    lose_hp(step, who, injury.injury, template + " (major wound)" * injury.major, by, injury.double_shock, **entry)
    if injury.crippled:
        cripple(step, who, Crippled(place.name, place.kind, injury.destroyed))
    if blow.damage.type == "cor" and (sheet := corroded(step[who].sheet, place, injury.basic)) != step[who].sheet:
        step.update(who, sheet=sheet)
        step.log("change", f"Corrosion eats the DR of {WHO}'s {place.name.lower()}", who, private=True)
    if injury.blinds and (eye := next((part for part in step[who].sheet.body.locations if part.kind == "eye"), None)):
        cripple(step, who, Crippled(eye.name, "eye"))
    if blow.critical is not ORDINARY:
        _critical_effects(step, who, blow, injury)
    if injury.knockdown is not None:
        owe_knockdown(step, who, injury.knockdown, place.name)
    if injury.knockback:
        push(step, who, injury.knockback)
    return injury


def push(step: Step, who: int, yards: int) -> None:
    step.log("change", f"{WHO} is knocked back {yards} yard{'s' * (yards > 1)}", who)
    if not step[who].stance.out and step[who].stance.posture != "lying":
        balance = 4 * step[who].sheet.has("perfect balance")
        owe_check(step, who, "knockback", modifiers=((f"for {yards} yards", 1 - yards), ("Perfect Balance", balance)))


def cripple(step: Step, who: int, part: Crippled) -> None:
    """A weapon is taken to be in the right hand, and a main-gauche beside it in the left (B421)."""
    earlier = step[who].stance.crippled
    if part.kind == "eye" and slug(part.name) in ("eye", "eyes") and any(old.name == part.name for old in earlier):
        part = replace(part, name="Other Eye")  # one location stands for the pair
    if any(old.name == part.name and old.turns is None and old.destroyed >= part.destroyed for old in earlier):
        return
    before = fighter(step, who)
    step.restance(who, crippled=(*(old for old in earlier if old.name != part.name), part))
    step.log("change", f"{WHO}'s {' is '.join(part.told)}", who, moment="" if part.turns else "crippled")
    if part.kind in LEGS:
        fall(step, who)
    elif part.kind in ("arm", "hand"):
        me, weapon = fighter(step, who), before.engaged_weapon
        if pair := before.paired_weapons:
            put_weapon(step, who, pair[on_shield_side(part.name)], "dropped")
        elif weapon and me.off_handed and not before.off_handed and me.holds_shield:
            drop_everything(step, who, weapon)  # the other hand has his shield, so no other weapon is drawn
        elif weapon and (weapon.two_handed or on_shield_side(part.name) == before.off_handed):
            put_weapon(step, who, weapon, "dropped")
        if not me.hands:
            lose_grips(step, (who,))


def _critical_effects(step: Step, who: int, blow: Blow, injury: Injury) -> None:
    critical, place = blow.critical, blow.location
    if critical.drops == "all":
        drop_everything(step, who)
    elif critical.drops and (weapon := fighter(step, who).engaged_weapon):
        put_weapon(step, who, weapon, "dropped")
    if critical.condition:
        afflict(step, who, critical.condition)
    if critical.scars and injury.penetrated:
        afflict(step, who, "deafened" if blow.damage.type == "cr" else "scarred")
    if critical.shock and injury.penetrated and place.kind in LIMBS | EXTREMITIES and not injury.crippled:
        cripple(step, who, Crippled(place.name, place.kind, turns=max(2, 16 - step[who].sheet.ht)))


def read_damage(text: str) -> Damage:
    if (damage := parse_damage(text)) is None:
        raise Refusal(f"{text[:40]!r} is not damage. Write it like 9 cut, 10(2) imp or 2d+1 cr.")
    return damage


def blow_for_hit(scene: Scene, action: Hit, who: int, place: Location, yards: float | None) -> Blow:
    damage = read_damage(action.damage)
    # With no type named it is crushing, but pushes nobody back.
    damage = damage if damage.type else damage._replace(type="cr", knockback=0)
    if not action.forced and (reason := location_objection(scene.combatants[who].sheet, place, damage)):
        raise Forbidden(f"{reason}.")
    me = fighter(scene, who)
    fragments = fragments_score(damage, me, yards)
    return Blow(damage, place, action.damage.lower(), me.total("dr"), blast=yards, fragments=fragments)


def hit(step: Step, action: Hit) -> Iterator[None]:
    """It pauses after each victim."""
    by = action.attacker and step[action.attacker].id
    for index, who in enumerate(step.each(action.who)):
        yards = action.distance(index)
        within("The distance", yards or 0, 0, MAX_YARDS)
        sheet = step[who].sheet
        if slug(action.location) == RANDOM:
            blow = blow_for_hit(
                step, replace(action, forced=True), who, pick_location(step, who, sum(step.dice.roll(3))), yards
            )
        else:
            blow = blow_for_hit(step, action, who, sheet.body.find(action.location), yards)
        me = fighter(step, who)
        injury = strike(step, who, blow, throw_damage(step, blow.damage), by)
        knockdown = None
        if injury.knockdown is not None and can_be_knocked_down(step[who]):
            knockdown = health.knockdown_roll(me, injury.knockdown, "").value - sheet.ht
        step.answer |= {"injury": injury.injury, "major_wound": injury.major, "crippled": injury.crippled}
        step.answer |= {"knockdown": knockdown, "knockback": injury.knockback, "working": injury.working}
        throw_fragments(step, who, blow, by)
        yield


def throw_fragments(step: Step, who: int, blow: Blow, by: int) -> None:
    if not blow.fragments:
        return
    throw = step.throw()
    count = fragments_that_hit(blow.fragments.value, throw.total or 0)
    template = f"{count or 'No'} fragment{' hits' if count == 1 else 's hit'} {WHO}"
    step.log_roll("attack", template, who, by, throw, blow.fragments)
    for _ in range(count):
        fragment = fragment_of(blow, pick_location(step, who, sum(step.dice.roll(3))))
        strike(step, who, fragment, throw_damage(step, fragment.damage), by)
