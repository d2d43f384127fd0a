"""Exchanges that still wait when a turn ends or starts. They belong to the turn in which they began (B363)."""

from msgspec.structs import replace

from gmtracker.encounter.scene import fighter, links
from gmtracker.encounter.state import Bearing, Combatant, Exchange, Roll, Turn
from gmtracker.encounter.step import Step
from gmtracker.rules.bonds import BONDS


def _turn_of(step: Step, who: int, ended: int) -> Turn:
    stance = step[who].stance
    spent = (stance.parries, stance.blocks, stance.attacked_with, stance.used)
    return Turn(ended, stance.maneuver, *spent, step[who].covers)


def _take_up(step: Step, who: int, turn: Turn) -> None:
    step.update(who, stance=turn.on(step[who].stance), covers=turn.covers)
    step.covering.add(who)


def keep_attacks(step: Step, who: int, *, renewing: bool = False) -> None:
    """Before his turn ends, or is renewed: his waiting attacks keep its shock, maneuver and conditions."""
    for roll in step.waiting_for((who,)):
        if roll.who == who and roll.kind == "attack" and (exchange := roll.exchange):
            me = fighter(step, who)
            bearing = exchange.bearing or Bearing(me.stance, me.shock)
            bearing = replace(bearing, outlived=bearing.outlived or renewing)
            step.revise_rolls([replace(roll, exchange=replace(exchange, bearing=bearing))])


def keep_feints(step: Step, who: int) -> None:
    """Before his feints end: the attacks of his that still wait take them along."""
    for roll in step.waiting_for((who,)):
        if (exchange := roll.exchange) and exchange.attacker == who and roll.kind != "contest":
            feints = (link for link in links(step, who, exchange.target) if link.mine and BONDS[link.kind].takes_margin)
            edges = tuple(dict.fromkeys((*exchange.edges, *feints)))
            step.revise_rolls([replace(roll, exchange=replace(exchange, edges=edges))])


def spare_new_turn(step: Step, before: Combatant) -> None:
    """An attack of an earlier turn has been made. What that costs until his next turn is already over."""
    who, was = before.id, before.stance
    lasting = tuple(held for held in step[who].stance.conditions if not held.until_turn or held in was.conditions)
    step.restance(who, attacked_with=was.attacked_with, used=was.used, in_hand=was.in_hand, conditions=lasting)
    step.update(who, reloading=before.reloading)


def keep_defenses(step: Step, who: int) -> None:
    """Before his turn is renewed: the attacks that wait against him meet him as he was in the old one."""
    lapsing = tuple(held for held in step[who].stance.conditions if held.until_turn)
    ending = replace(_turn_of(step, who, step.round), lapsed=lapsing)
    step.revise_rolls(
        replace(roll, exchange=replace(exchange, late=ending))
        for roll in step.waiting_for((who,))
        if (exchange := roll.exchange) and exchange.target == who != exchange.attacker
        if roll.kind != "contest" and not exchange.late
    )


def go_back(step: Step, who: int, late: Turn) -> Turn:
    """Put him in that turn, so that a late defense uses up what it had left. Gives his present one for `come_back`."""
    present = _turn_of(step, who, 0)
    _take_up(step, who, late)
    return present


def come_back(step: Step, exchange: Exchange, present: Turn) -> Exchange:
    """What the late defense has used up is gone for the other attacks of its turn, and for the rest of this one."""
    assert exchange.late
    who, ended = exchange.target, exchange.late.ended
    then = replace(_turn_of(step, who, ended), lapsed=exchange.late.lapsed)
    _take_up(step, who, present)

    def told(roll: Roll) -> Roll:
        other = roll.exchange
        if other and other.late and (other.target, other.late.ended) == (who, ended):
            return replace(roll, exchange=replace(other, late=then))
        return roll

    step.revise_rolls(map(told, step.waiting_for((who,))))
    step.ours = [(told(roll), given) for roll, given in step.ours]
    return replace(exchange, late=then)


def catch_up(step: Step, who: int) -> None:
    """After a roll of a late exchange. Its shock hinders this turn, unless he has already struck."""
    if who == step.turn and not step[who].stance.attacked_with:
        wounds, earlier = step[who].wounds, len(step.before.combatants[who].wounds)
        step.update(who, wounds=(*wounds[:earlier], *(replace(wound, fresh=False) for wound in wounds[earlier:])))
