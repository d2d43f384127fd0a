"""Exchanges that still wait when their target's turn starts. They belong to the turn that he has just ended (B363)."""

from msgspec.structs import replace

from gmtracker.encounter.scene import attempt_of, defense_of
from gmtracker.encounter.state import Exchange, Roll, Turn
from gmtracker.encounter.step import Step
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.defense import Option
from gmtracker.rules.guard import options_against
from gmtracker.rules.plan import Guard

# The label of the earned modifier that makes up for the conditions that the new turn has ended.
_STOOD = "as things stood"
# By roll, each exchange that waits against someone, with the defense that he meets it with.
type Faced = dict[int, tuple[Exchange, Option | None]]


def _turn_of(step: Step, who: int, ended: int) -> Turn:
    stance = step[who].stance
    spent = (stance.parries, stance.blocks, stance.attacked_with, stance.used)
    return Turn(ended, stance.maneuver, *spent, step[who].covers)


def _take_up(step: Step, who: int, turn: Turn) -> None:
    step.update(who, stance=turn.on(step[who].stance), covers=turn.covers)
    step.covering.add(who)


def _made_up(exchange: Exchange, amount: int) -> Exchange:
    modifiers = dict(exchange.earned.modifiers)
    modifiers[_STOOD] = modifiers.get(_STOOD, 0) + amount
    return replace(exchange, earned=replace(exchange.earned, modifiers=tuple(modifiers.items())))


def _afresh(exchange: Exchange) -> Exchange:
    return _made_up(exchange, -dict(exchange.earned.modifiers).get(_STOOD, 0))


def _defense(step: Step, exchange: Exchange) -> Option | None:
    return defense_of(attempt_of(step, exchange), exchange).option


def _kept(step: Step, exchange: Exchange, old: Option | None) -> Exchange:
    if old == _defense(step, exchange):
        return exchange
    if not (old and old.score):
        return replace(exchange, guard=Guard("none"))
    guard = replace(exchange.guard, defense=old.defense, weapon=old.weapon.name if old.weapon else "")
    new = _defense(step, exchange := replace(exchange, guard=guard))
    return _made_up(exchange, old.score.value - new.score.value if new and new.score else 0)


def faced(step: Step, who: int) -> Faced:
    """Before his turn is renewed."""
    ending = _turn_of(step, who, step.round)
    return {
        roll.id: (replace(roll.exchange, late=roll.exchange.late or ending), _defense(step, roll.exchange))
        for roll in step.waiting_for((who,))
        if roll.exchange and roll.exchange.target == who != roll.exchange.attacker and roll.kind != "contest"
    }


def keep(step: Step, against: Faced) -> None:
    """Once it is renewed, give each of those attacks the defense that he had."""
    step.revise_rolls(replace(step.owed[roll_id], exchange=_kept(step, *met)) for roll_id, met in against.items())


def chosen_again(step: Step, old: Exchange, new: Exchange) -> Exchange:
    """What was made up for one defense is not owed to another."""
    if not old.late:
        return new
    was, now = _defense(step, old), _defense(step, new)
    return new if (was and was.label) == (now and now.label) else _afresh(new)


def options_in(attack: Attempt, exchange: Exchange) -> tuple[Option, ...]:
    """Every defense against any exchange, late or not, at the score that choosing it would give."""
    stand = defense_of(attack, exchange)
    options = options_against(attack, stand.guard)
    if not (stand.option and exchange.late):
        return options
    afresh = options_against(attack, defense_of(attack, _afresh(exchange)).guard)
    return tuple(kept if kept.label == stand.option.label else new for kept, new in zip(options, afresh, strict=True))


def go_back(step: Step, who: int, late: Turn) -> Turn:
    """Put him in that turn, so that a late defense uses up what it had left. Gives his present one for `come_back`."""
    present = _turn_of(step, who, 0)
    _take_up(step, who, late)
    return present


def come_back(step: Step, exchange: Exchange, present: Turn) -> Exchange:
    """What the late defense has used up is gone for the other attacks of its turn, and for the rest of this one."""
    assert exchange.late
    who, ended = exchange.target, exchange.late.ended
    then = _turn_of(step, who, ended)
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
