"""Carrying out what a technique's row says follows from it."""

from msgspec import Struct

from gmtracker.encounter.blows import strike, throw_damage
from gmtracker.encounter.checks import owe_check
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.marks import afflict
from gmtracker.encounter.points import pay
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.state import Bond, Exchange
from gmtracker.encounter.step import Step, Throw
from gmtracker.encounter.ties import can_tie, cover, find_bond, lose_grips, part, tie
from gmtracker.encounter.weapons import put_weapon
from gmtracker.rules.body import Location, on_shield_side
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.conditions import Condition
from gmtracker.rules.dice import Damage
from gmtracker.rules.injury import Blow
from gmtracker.rules.plan import Plan
from gmtracker.rules.rolls import Result
from gmtracker.rules.technique import NOTHING, Effect, Technique
from gmtracker.rules.weapon import Attack

MAX_FALLS = 20


class Use(Struct, frozen=True):
    """Who used a technique on whom, with what, and how well. `foe` is 0 for a defense rolled by itself."""

    row: Technique
    me: int
    foe: int
    weapon: Attack | None = None
    his_weapon: Attack | None = None
    place: Location | None = None
    hands: int = 2
    margin: int = 0
    by_us: bool = False
    yards: float = 0


def effect_of(row: Technique, result: Result) -> Effect:
    usual, critical = (row.success, row.triumph) if result.success else (row.failure, row.fumble)
    return critical if result.critical and critical != NOTHING else usual


def enact(step: Step, effect: Effect, use: Use) -> None:
    if effect is NOTHING:
        return
    me, foe = use.me, use.foe
    if effect.fp:
        pay(step, me, effect.fp, "fp", f" for {use.row.name}")
    if effect.my_defense or effect.my_posture or effect.my_condition:
        _change(step, me, use.row, effect.my_defense, effect.my_posture, effect.my_condition)
    if effect.my_weapon:
        _disarm(step, me, use.weapon, effect.my_weapon)
    if effect.my_injury:
        yards = use.yards or fighter(step, me).sheet.move
        for _ in range(max(1, min(int(yards // 2), MAX_FALLS)) if effect.per_two_yards else 1):
            _wound_self(step, effect.my_injury, use)
    if effect.i_roll:
        owe_check(
            step, me, effect.i_roll, Exchange(me, foe, Plan(use.weapon, yards=use.yards), by_us=use.by_us), use.weapon
        )
    if not foe:
        return
    if effect.his_defense or effect.his_posture or effect.his_condition:
        _change(step, foe, use.row, effect.his_defense, effect.his_posture, effect.his_condition)
    if effect.his_weapon:
        _disarm(step, foe, use.his_weapon, effect.his_weapon)
    if effect.frees:
        holder, held = (foe, me) if effect.frees == "me" else (me, foe)
        _free(step, holder, held, blades=not use.row.bare)
        if use.row.hold:  # the loser of a takedown, whoever else he holds (B370)
            lose_grips(step, (holder,))
    if effect.unbinds and (ended := find_bond(step, effect.unbinds, me, foe)):
        step.unbond([ended])
    got_through = _wound_foe(step, effect.his_injury, use) if effect.his_injury else True
    if effect.bond and got_through and can_tie(step, me, foe):
        _bond(step, effect, use)
    if effect.he_rolls:
        owe_check(step, foe, effect.he_rolls, Exchange(foe, me, Plan(use.his_weapon), by_us=use.by_us), use.his_weapon)
    if effect.i_answer:
        _answer(step, me, foe, Plan(use.weapon, techniques=(use.row.key,), answer=max(use.margin, 0)), use.by_us)
    if effect.he_answers:
        name = use.his_weapon.name if use.his_weapon else ""
        thrust = next((a for a in step[foe].sheet.attacks if a.name == name and a.thrust), use.his_weapon)
        _answer(step, foe, me, Plan(thrust, techniques=(effect.grants,) if effect.grants else (), answer=0), use.by_us)


def _change(step: Step, who: int, row: Technique, defense: int, posture: str, condition: str) -> None:
    if defense:
        afflict(step, who, Condition(row.name.lower(), modifiers=(("defense", defense),), until_turn=True))
    if condition:
        afflict(step, who, condition)
    if posture and posture != step[who].stance.posture:
        step.restance(who, posture=posture)
        step.log("change", f"{WHO} {'falls' if posture == 'lying' else f'ends up {posture}'}", who)


def _disarm(step: Step, who: int, weapon: Attack | None, state: str) -> None:
    if weapon and not weapon.natural:
        put_weapon(step, who, weapon, state)
        if state == "unready" and not weapon.shield:
            step.restance(who, in_hand=weapon.name)


def _free(step: Step, holder: int, held: int, blades: bool) -> None:
    before = step.bonds
    part(step, holder, held, blades=blades)
    if step.bonds != before:
        step.log("change", f"{WHO} is free of {WHOM}", held, holder)


def _wound_self(step: Step, text: str, use: Use) -> None:
    """Damage with no type is injury, past armor."""
    sheet = step[use.me].sheet
    if not (damage := sheet.damage(text)):
        return
    throw = throw_damage(step, damage)
    if damage.type:
        strike(step, use.me, Blow(damage._replace(knockback=0), sheet.body.torso), throw)
    else:
        pay(step, use.me, throw.total or 0, "hp", f" from {use.row.name}")


def _wound_foe(step: Step, text: str, use: Use) -> bool:
    """Whether any of it got through. Dice are a roll of the user's, and so count as not yet."""
    body = step[use.foe].sheet.body
    if text == "margin":
        blow = Blow(Damage(adds=use.margin, type="cr", knockback=0), use.place or body.torso)
        blow = blow._replace(dr_bonus=fighter(step, use.foe).total("dr"), rigid_only=use.row.rigid_dr_only)
        return strike(step, use.foe, blow, Throw(use.margin), use.me, rolled=False).penetrated
    place = use.place or body.torso
    if text == "weapon":
        kicked = use.his_weapon and use.his_weapon.kick
        bit = use.his_weapon and "bite" in use.his_weapon.label.lower()
        text, place = (
            use.weapon.damage if use.weapon else "",
            body.find_or_torso("leg" if kicked else "face" if bit else "arm"),
        )
    if damage := fighter(step, use.me).damage(text, use.weapon):
        plan = Plan(use.weapon, place.name, (use.row.key,))
        exchange = Exchange(use.me, use.foe, plan, by_us=use.by_us, location=place.name, damage=str(damage))
        step.owe(use.me, "damage", exchange)
    return False


def _bond(step: Step, effect: Effect, use: Use) -> None:
    if (kind := BONDS[effect.bond]).covers:
        cover(step, effect.bond, use.me, use.foe)
        return
    old = find_bond(step, effect.bond, use.me, use.foe)
    amount = max(use.margin, 0) if kind.takes_margin else effect.bond_amount
    if kind.blade and use.weapon and not (use.weapon.natural or use.weapon.shield):
        step.restance(use.me, in_hand=use.weapon.name)
    held = (use.place or step[use.foe].sheet.body.torso).name if kind.contact and not kind.blade else ""
    his = use.his_weapon if kind.traps_weapon and not on_shield_side(held) else None
    trapped = old.weapon if old and old.part == held else his.name if his and not his.natural else ""
    tie(step, Bond(effect.bond, use.me, use.foe, amount, held, use.hands, trapped))
    if kind.contact and not old:
        step.log(
            "change",
            f"{WHO} {(kind.told or kind.holder).format(other=WHOM, part=held.lower(), amount=amount)}",
            use.me,
            use.foe,
        )
    if effect.bond == "pin":
        lose_grips(step, (use.foe,))


def _answer(step: Step, who: int, foe: int, plan: Plan, by_us: bool) -> None:
    if can_tie(step, who, foe):
        step.owe(who, "attack", Exchange(who, foe, plan, by_us=by_us))
