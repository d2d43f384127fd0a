"""Raising rolls that one combatant makes alone: attributes, skills, spells, and what techniques call for."""

import re

from gmtracker.encounter.actions import Check, RollDice
from gmtracker.encounter.points import pay, pool_that_pays
from gmtracker.encounter.scene import Scene, fighter
from gmtracker.encounter.state import Exchange, Roll
from gmtracker.encounter.step import Step, Throw
from gmtracker.encounter.study import require_able
from gmtracker.rules import fencing
from gmtracker.rules.catalog import techniques
from gmtracker.rules.dice import MAX_POINTS, parse_damage
from gmtracker.rules.levels import ATTRIBUTES, named_roll, technique_level
from gmtracker.rules.score import Score, Term
from gmtracker.rules.technique import Technique
from gmtracker.rules.value import Forbidden, Refusal, within
from gmtracker.rules.weapon import Attack


def own_roll(scene: Scene, who: int, row: Technique, exchange: Exchange | None, weapon: Attack | None = None) -> Score:
    me = fighter(scene, who)
    weapon = weapon or me.blade or me.default_attack
    score = me.hindered(technique_level(me, row, weapon, scene.rules), "dx").plus(row.to_hit, row.name)
    if not (row.speed and exchange and exchange.attacker):
        return score
    foe = fighter(scene, exchange.attacker if who == exchange.target else exchange.target)
    his = (exchange.plan.weapon if who == exchange.target else foe.blade) or foe.default_attack
    return score.plus(fencing.speed_edge(me, weapon, foe, his, scene.rules), "weight of weapons", fencing.SOURCE)


def owe_check(
    step: Step,
    who: int,
    key: str,
    exchange: Exchange | None = None,
    weapon: Attack | None = None,
    modifiers: tuple[tuple[str, int], ...] = (),
) -> None:
    """The roll of a technique whose use is "check". The exchange says who the foe is."""
    row = techniques(step.rules).get(key)
    if row is None or step[who].stance.out:
        return
    score = own_roll(step, who, row, exchange, weapon).plus_all(Term(label, amount) for label, amount in modifiers)
    step.owe(who, "check", exchange, score=score, label=row.name, key=key)


def check(step: Step, action: Check) -> None:
    within("The modifier", action.modifier, -1000, 1000)
    within("The cost", action.cost or 0, 0, MAX_POINTS)
    for who in step.each(action.who):
        sheet = step[who].sheet
        label, score = named_roll(fighter(step, who), action.name)
        cost, spell = action.cost, next((spell for spell in sheet.spells if spell.name == label), None)
        if spell and not action.forced:
            require_able(step, who, ())
        if cost is None:
            cost = int(found[0]) if spell and (found := re.match(r"\d{1,4}", spell.cost)) else 0
        if cost and action.pool.lower() not in ("hp", "fp"):
            pool_that_pays(step[who], action.pool, cost)
        score = score.plus(action.modifier, "modifier")
        # An attribute is mostly rolled to resist something, and that may be tried at any score.
        if score.value < 3 and label not in ATTRIBUTES.values() and not action.forced:
            raise Forbidden(f"{step[who].name} cannot roll against skill {score.value} (B345).")
        step.owe(who, "skill", score=score, label=label, key=action.pool, amount=cost)


def settle_skill(step: Step, roll: Roll, throw: Throw) -> None:
    """A spell costs nothing on a critical success, 1 on an ordinary failure, and otherwise its full cost (B235)."""
    result = step.rolled(roll, throw)
    cost = roll.amount if result.success != result.critical else 0 if result.success else min(roll.amount, 1)
    if cost:
        pay(step, roll.who, cost, roll.key, f" for {roll.label}")


def roll_dice(step: Step, action: RollDice) -> None:
    text = action.dice.strip().lower()
    damage = parse_damage("1" + text if text.startswith("d") else text)
    if not damage or not damage.dice:
        raise Refusal(f"{action.dice[:40]!r} is not a roll of six-sided dice. Write it like 3d or 2d+1.")
    dice = step.dice.roll(damage.dice)
    total = (sum(dice) + damage.adds) * damage.multiplier
    step.answer |= {"total": total, "dice": list(dice)}
    step.log("roll", f"Rolled {damage.roll_text}: {total}", dice=dice, total=total, secret=True)
