"""An attack that got through: where it lands, the critical table, and the damage roll."""

from msgspec.structs import replace

from gmtracker.encounter.blows import pick_location, strike, throw_damage, throw_fragments
from gmtracker.encounter.checks import owe_check
from gmtracker.encounter.effects import Use, effect_of, enact
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.marks import fall
from gmtracker.encounter.scene import Scene, attempt_of
from gmtracker.encounter.state import Exchange, Roll
from gmtracker.encounter.step import Step, Throw
from gmtracker.rules.attack import closing_speed, slam_damage
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.dice import Damage, parse_damage
from gmtracker.rules.injury import Blow, Injury, with_critical
from gmtracker.rules.odds import blow_of
from gmtracker.rules.plan import Plan
from gmtracker.rules.rolls import Result
from gmtracker.rules.technique import Technique

# In `Exchange.critical`: a critical hit whose table is still to be rolled.
TABLE_OWED = 1


def use_of(row: Technique, attack: Attempt, exchange: Exchange) -> Use:
    """The attacker's use of a technique."""
    place = attack.matchup.target.sheet.body.find_or_torso(exchange.location) if exchange.location else attack.location
    hands = attack.hold.hands if attack.hold else attack.plan.hands
    parties = (exchange.attacker, exchange.target)
    return Use(row, *parties, attack.weapon, attack.foe_weapon, place, hands, exchange.margin, exchange.by_us)


def land(step: Step, exchange: Exchange, attack: Attempt) -> None:
    if not exchange.attacker:
        return
    for row in attack.rows:
        if row.use == "attack":
            enact(step, effect_of(row, Result(True, 0, bool(exchange.critical))), use_of(row, attack, exchange))
    if not exchange.damage:
        if attack.deals or not attack.rows:
            cover = f"{WHO}'s {attack.weapon.name} takes effect on {WHOM}"
            template = f"{cover}: {attack.deals}" if attack.deals else cover
            step.log("damage", template, exchange.attacker, exchange.target, cover=cover, private=True)
        return
    _proceed(step, exchange, attack)
    for _ in range(exchange.hits - 1):
        _proceed(step, replace(exchange, critical=0, damage_total=None))


def _proceed(step: Step, exchange: Exchange, attack: Attempt | None = None) -> None:
    """With the `attack` at hand, damage that is ours to roll is dealt at once."""
    if not exchange.location:
        step.owe(exchange.attacker, "location", exchange, label="Hit location", on_table=True)
    elif exchange.critical == TABLE_OWED:
        step.owe(exchange.attacker, "critical", exchange, label="Critical hit table", on_table=True)
    else:
        damage = damage_of(exchange)
        total = exchange.damage_total if exchange.damage_total is not None or damage.dice else damage.total(0)
        given = None if total is None else Throw(total)
        if attack and not attack.rows and exchange.hits == 1 and step.rolls_now(exchange.attacker, exchange):
            _deal(step, exchange, attack, given or throw_damage(step, damage))
        else:
            step.owe(exchange.attacker, "damage", exchange, given=given)


def damage_of(exchange: Exchange) -> Damage:
    return parse_damage(exchange.damage) or Damage()


def blow_in(scene: Scene, exchange: Exchange) -> Blow:
    return _blow(attempt_of(scene, exchange), exchange)


def _blow(attack: Attempt, exchange: Exchange) -> Blow:
    sheet = attack.matchup.target.sheet
    blow = blow_of(attack, damage_of(exchange), sheet.body.find_or_torso(exchange.location))
    if exchange.critical > TABLE_OWED:
        return with_critical(sheet, blow, exchange.critical, exchange.plan.from_behind)
    return blow


def settle_location(step: Step, roll: Roll, throw: Throw) -> None:
    assert roll.exchange
    exchange = roll.exchange
    place = pick_location(step, exchange.target, throw.total or 0, exchange.plan.from_behind)
    step.log_roll("damage", f"{WHO} hits {WHOM}'s {place.name.lower()}", roll.who, exchange.target, throw, None)
    _proceed(step, replace(exchange, location=place.name))


def settle_critical(step: Step, roll: Roll, throw: Throw) -> None:
    assert roll.exchange
    exchange = replace(roll.exchange, critical=throw.total or 0)
    if step.logged:
        critical = blow_in(step, exchange).critical
        subject = f"{WHOM} " if critical.drops or critical.condition else ""
        template = f"{WHO}, critical hit table: {subject}{critical.text}"
        step.log_roll("damage", template, roll.who, exchange.target, throw, None)
    _proceed(step, exchange)


def _deal(step: Step, exchange: Exchange, attack: Attempt, throw: Throw) -> Injury:
    blow = _blow(attack, exchange)
    injury = strike(step, exchange.target, blow, throw, exchange.attacker)
    throw_fragments(step, exchange.target, blow, exchange.attacker)
    if step.logged:
        step.answer |= {"injury": injury.injury, "major_wound": injury.major, "crippled": injury.crippled}
    return injury


def settle_damage(step: Step, roll: Roll, throw: Throw) -> None:
    assert roll.exchange
    exchange, attack = roll.exchange, attempt_of(step, roll.exchange)
    injury = _deal(step, exchange, attack, throw)
    if roll.key == "slam":
        _collide(step, exchange.target, exchange.attacker, roll.amount, injury.basic)
    elif attack.striking.deals == "slam":
        # The target's mass strikes back (B371).
        damage = slam_damage(step[exchange.target].sheet.hp, closing_speed(attack))
        torso = step[exchange.attacker].sheet.body.torso.name
        back = Exchange(exchange.target, exchange.attacker, Plan(attack.weapon), by_us=exchange.by_us)
        back = replace(back, location=torso, damage=str(damage))
        step.owe(exchange.target, "damage", back, key="slam", amount=injury.basic)


def _collide(step: Step, slammer: int, target: int, dealt: int, taken: int) -> None:
    loser = target if dealt and dealt >= 2 * taken else slammer if taken and taken >= 2 * dealt else 0
    if loser:
        fall(step, loser)
        step.log("change", f"{WHO} is bowled over", loser, moment="knockdown")
    elif dealt >= taken and step[target].stance.posture != "lying":
        owe_check(step, target, "keep-feet")
