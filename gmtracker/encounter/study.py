"""Turns that are spent on getting ready: Aim, Evaluate, and what reloading shares with them."""

from collections.abc import Sequence

from gmtracker.encounter.actions import Study
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.points import exert
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.state import Bond
from gmtracker.encounter.step import Step
from gmtracker.encounter.ties import find_bond, tie
from gmtracker.rules.value import Forbidden, Refusal
from gmtracker.rules.weapon import Attack

MAX_STUDY = 3


def require_able(step: Step, who: int, weapons: Sequence[Attack]) -> None:
    """Before a turn is spent on one of these weapons, or with none given, on anything."""
    me = fighter(step, who)
    if cause := me.idle or me.suffering("helpless"):
        raise Forbidden(f"{step[who].name} cannot act ({cause}).")
    if weapons and all(map(me.has_lost, weapons)):
        raise Forbidden(f"{step[who].name}'s {me.unusable(weapons[0])}.")


def take_in_hand(step: Step, who: int, weapon: str) -> None:
    """An Aim, and turns of reloading, are for the weapon that he puts aside."""
    if step[who].stance.in_hand != weapon:
        step.restance(who, in_hand=weapon)
        step.update(who, reloading=0)
        step.unbond([bond for bond in step.bonds if bond.by == who and bond.kind == "aim"])


def spend_turn(step: Step, who: int, maneuver: str) -> None:
    """One who has attacked in this turn keeps that maneuver, and what it costs his defenses."""
    if not step[who].stance.attacked_with:
        step.restance(who, maneuver=maneuver)
    exert(step, who)


def study(step: Step, action: Study) -> None:
    who, target, kind = step[action.who].id, step[action.target].id, action.kind
    if who == target:
        raise Refusal(f"{step[who].name} cannot {kind} without a foe.")
    me, earlier = fighter(step, who), find_bond(step, kind, who, target)
    aimed = action.weapon or (earlier.weapon if earlier else "")
    missiles = [attack for attack in me.sheet.attacks if attack.range and kind == "aim" and aimed in ("", attack.name)]
    if action.weapon and not missiles:
        raise Refusal(f"{action.weapon} cannot be aimed.")
    if not action.forced:
        require_able(step, who, missiles)
    # Many a knife can be thrown, but it is the bow that he will have in hand.
    held = [attack for attack in missiles if not (attack.natural or me.unusable(attack))]
    if held:
        take_in_hand(step, who, min(held, key=lambda a: (a.name != me.stance.in_hand, a.flies_as == "thrown")).name)
    turns = earlier.amount + 1 if earlier and earlier.weapon in ("", aimed) else 1
    step.unbond([bond for bond in step.bonds if bond.by == who and bond.kind in ("aim", "evaluate")])
    tie(step, Bond(kind, who, target, min(MAX_STUDY, turns), weapon=aimed))
    spend_turn(step, who, kind)
    step.log("change", f"{WHO} {'aims at' if kind == 'aim' else 'evaluates'} {WHOM}", who, target, private=True)
