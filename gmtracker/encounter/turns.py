"""Passing the turn, and all that starts and ends with one (B363)."""

from collections.abc import Container

from msgspec.structs import replace

from gmtracker.encounter import late
from gmtracker.encounter.actions import Next
from gmtracker.encounter.log import WHO
from gmtracker.encounter.marks import afflict
from gmtracker.encounter.order import to_come
from gmtracker.encounter.points import lose_fp, owe_collapse, owe_consciousness, put_off
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.state import Combatant, Wound
from gmtracker.encounter.step import Step
from gmtracker.rules import health
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.conditions import CONDITIONS, STUNS, TOTAL_SURPRISE
from gmtracker.rules.stance import Stance
from gmtracker.rules.value import Refusal


def takes_turns(combatant: Combatant) -> bool:
    return not combatant.reserve and not combatant.stance.out


def next_turn(step: Step, action: Next) -> None:
    able = step.turn is not None and takes_turns(step.combatants[step.turn])
    if not able and not any(map(takes_turns, step.combatants.values())) and not _waking(step):
        raise Refusal("Nobody can take a turn." if step.combatants else "Add someone to the fight first.")
    step.status = "running"
    pass_turn(step)


def _waking(step: Step) -> bool:
    """Whether a timer is running on someone who is out."""
    return any(
        held.turns is not None for c in step.combatants.values() if not c.reserve for held in c.stance.conditions
    )


def pass_turn(step: Step, leaving: Container[int] = ()) -> None:
    """Those who are passed over still have their timers run. After a whole round of that, the turn is nobody's."""
    rest, last = to_come(step), step.turn
    if last is not None:
        _end_turn(step, last)
    step.turn = None
    if _offer_turn(step, rest, leaving):
        return
    others = step.order if step.rest_of_round else step.order[: len(step.order) - len(rest)]
    step.round += 1
    step.rest_of_round = step.latecomers = step.withdrawn = ()
    if not _offer_turn(step, others, leaving) and last is not None:
        step.round -= 1  # the next turn starts a round, whoever takes it


def _offer_turn(step: Step, ids: tuple[int, ...], leaving: Container[int]) -> bool:
    """To each, until one takes it. Whether one did."""
    for who in ids:
        combatant = step.combatants[who]
        stance = combatant.stance
        if (stance.out and _at_rest(step, combatant)) or combatant.reserve or who in leaving:
            continue
        if step.owed:
            late.keep_attacks(step, who, renewing=True)
            late.keep_defenses(step, who)
        if step.bonds:
            _end_opening(step, who)  # if it was rolled late
        if stance is not stance.renewed or combatant.covers:
            step.combatants[who] = replace(combatant, stance=stance.renewed, covers=())
        if not stance.renewed.out:
            step.turn = who
            _start_turn(step, who)
            return True
        _suffer(step, who)
        _end_turn(step, who)
    return False


def _at_rest(step: Step, combatant: Combatant) -> bool:
    """Whether nothing starts, ends or wears on with the turn of one who is out."""
    if combatant.wounds or step.owed or not combatant.stance.settled:
        return False
    return not step.bonds or all(combatant.id not in (bond.by, bond.on) for bond in step.bonds)


def _suffer(step: Step, who: int) -> None:
    if (cause := fighter(step, who).suffering("fp_a_turn", 1)) and not step[who].stance.has("dead"):
        lose_fp(step, who, 1, f"{WHO} loses 1 FP ({cause})")


def _start_turn(step: Step, who: int) -> None:
    if step.logged:
        step.log("turn", f"{WHO}'s turn", who)
    if step.bonds or step.combatants[who].stance.draining:
        _suffer(step, who)
    combatant = step.combatants[who]
    exhausted = combatant.fp is not None and combatant.fp <= 0 and combatant.sheet.fp
    if not (combatant.stance.conditions or combatant.hp <= 0 or exhausted) or combatant.stance.out:
        return
    me = fighter(step, who)
    # One that still waits from last turn is asked again, not twice.
    if step.owed:
        again = ("stun",) if me.idle else ("consciousness", "collapse", "stun")
        step.drop_rolls([roll for roll in step.waiting_for((who,)) if roll.who == who and roll.kind in again])
    # One who cannot act, as when stunned, must Do Nothing (B420).
    if combatant.hp <= 0 < combatant.sheet.hp:
        put_off(step, who, "consciousness") if me.idle else owe_consciousness(step, who)
    if exhausted:
        put_off(step, who, "collapse") if me.idle else owe_collapse(step, who)
    for held in combatant.stance.conditions:
        if held.name in STUNS:
            label = "Recover from surprise" if held.name == "surprised" else "Recover from stun"
            step.owe(who, "stun", score=health.stun_roll(me, held), label=label, key=held.name)


def _end_turn(step: Step, who: int) -> None:
    if step.owed:
        late.keep_attacks(step, who)
    combatant = step.combatants[who]
    if combatant.wounds:
        step.update(who, wounds=tuple([Wound(w.injury, w.doubled) for w in combatant.wounds if w.fresh]))
    if combatant.stance.timed:
        _expire(step, who, combatant.stance)
    if step.bonds:
        edges = [bond for bond in step.bonds if bond.by == who and BONDS[bond.kind].edge]
        step.unbond(edges)
        step.bonds += tuple([replace(bond, fresh=False) for bond in edges if bond.fresh])
        _end_opening(step, who)


def _end_opening(step: Step, who: int) -> None:
    """The feint of an All-Out Attack (Feint) serves that attack instead of the next turn's (B365)."""
    if step.combatants[who].stance.declared.opens:
        late.keep_feints(step, who)
        step.unbond([bond for bond in step.bonds if bond.by == who and BONDS[bond.kind].takes_margin])


def _expire(step: Step, who: int, stance: Stance) -> None:
    if ended := [held.name for held in stance.conditions if held.turns == 0]:
        step.restance(who, conditions=tuple(held for held in stance.conditions if held.turns != 0))
        for name in ended:
            step.log("change", f"{WHO}: no longer {name}", who, private=name not in CONDITIONS)
        if TOTAL_SURPRISE in ended and not step[who].stance.out:
            afflict(step, who, "mentally stunned")
    if any(part.turns for part in stance.crippled):
        numb = (replace(p, turns=p.turns - 1) if p.turns else p for p in stance.crippled if p.turns != 1)
        step.restance(who, crippled=tuple(numb))
