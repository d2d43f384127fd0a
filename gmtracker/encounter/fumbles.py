"""The critical miss tables (B556-557)."""

from gmtracker.encounter.blows import cripple, strike, throw_damage
from gmtracker.encounter.checks import owe_check
from gmtracker.encounter.log import WHO
from gmtracker.encounter.marks import afflict, fall, take_out
from gmtracker.encounter.points import pay
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.state import Exchange, Roll
from gmtracker.encounter.step import Step, Throw
from gmtracker.encounter.weapons import put_weapon
from gmtracker.rules.conditions import Condition
from gmtracker.rules.criticals import Fumble, fumble, is_rerolled
from gmtracker.rules.dice import parse_damage
from gmtracker.rules.injury import Blow
from gmtracker.rules.plan import Plan
from gmtracker.rules.stance import Crippled
from gmtracker.rules.weapon import Attack


def owe_fumble(step: Step, who: int, weapon: Attack, by_us: bool, *, parrying: bool = False, first: int = 0) -> None:
    if not step[who].stance.out:
        exchange = Exchange(who, who, Plan(weapon), by_us=by_us)
        key = "parry" if parrying else "attack"
        step.owe(who, "fumble", exchange, label="Critical miss table", key=key, amount=first, on_table=True)


def settle_fumble(step: Step, roll: Roll, throw: Throw) -> None:
    """The roll's amount is the first total, if this is the second roll."""
    who, total = roll.who, throw.total or 0
    assert roll.exchange
    assert roll.exchange.plan.weapon
    weapon, parrying = roll.exchange.plan.weapon, roll.key == "parry"
    if not roll.amount and is_rerolled(weapon, total):
        step.log_roll("roll", f"{WHO}, critical miss table: roll again", who, 0, throw, None)
        owe_fumble(step, who, weapon, roll.exchange.by_us, parrying=parrying, first=total)
        return
    result = fumble(weapon, total, roll.amount, parrying)
    template = f"{WHO}, critical miss table: {result.text}"
    step.log_roll("roll", template, who, 0, throw, None, cover=template, private=True)
    if result.weapon:
        put_weapon(step, who, weapon, result.weapon, logged=False)
    if result.condition == "unconscious":
        take_out(step, who, "unconscious", f"{WHO} is knocked out")
    elif result.condition:
        afflict(step, who, result.condition)
    if result.tears:
        penalty = -1 if step[who].sheet.has("high pain threshold") else -3
        afflict(step, who, Condition("torn muscle", modifiers=(("unarmed", penalty),)))
    if result.falls:
        fall(step, who)
    if result.roll:
        owe_check(step, who, result.roll, modifiers=(("kick", -4 * weapon.kick),))
    if result.hurts or result.lames:
        _hurt_limb(step, who, weapon, result)


def _hurt_limb(step: Step, who: int, weapon: Attack, result: Fumble) -> None:
    me, sheet = fighter(step, who), step[who].sheet
    by_leg = weapon.kick if weapon.natural or result.lames else step.dice.fraction() < 0.5
    arm = "left arm" if weapon.shield or me.off_handed else "arm"
    place = sheet.body.find_or_torso("face" if weapon.by_head else "leg" if by_leg else arm)
    if result.hurts in ("own", "half"):
        if damage := me.damage("thr cr" if weapon.natural else weapon.damage, weapon):
            blow = Blow(
                damage._replace(knockback=0), place, dr_bonus=me.total("dr"), half_damage=result.hurts == "half"
            )
            strike(step, who, blow, throw_damage(step, damage))
    elif damage := parse_damage(result.hurts):
        pay(step, who, throw_damage(step, damage).total or 0, "hp")
    if result.lames and place is not sheet.body.torso:
        cripple(step, who, Crippled(place.name, place.kind, turns=30 * 60))
