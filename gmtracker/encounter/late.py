"""Exchanges that still wait when their target's turn starts. They belong to the turn that he has just ended (B363)."""

from msgspec.structs import replace

from gmtracker.encounter.scene import LATE, attempt_of, defense_of
from gmtracker.encounter.state import Exchange
from gmtracker.encounter.step import Step
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.defense import Option
from gmtracker.rules.guard import options_against
from gmtracker.rules.plan import Guard, Link

# The label of the earned modifier that makes up for what the new turn has changed besides the maneuver.
_STOOD = "as things stood"
# By roll, each exchange that waits against someone, with the defense and the maneuver that he meets it with.
Faced = dict[int, tuple[Exchange, Option | None, str]]


def is_late(exchange: Exchange) -> bool:
    return any(link.kind == LATE for link in exchange.edges)


def _made_up(exchange: Exchange, amount: int) -> Exchange:
    modifiers = dict(exchange.earned.modifiers)
    modifiers[_STOOD] = modifiers.get(_STOOD, 0) + amount
    return replace(exchange, earned=replace(exchange.earned, modifiers=tuple(modifiers.items())))


def _afresh(exchange: Exchange) -> Exchange:
    return _made_up(exchange, -dict(exchange.earned.modifiers).get(_STOOD, 0))


def _defense(step: Step, exchange: Exchange) -> Option | None:
    return defense_of(attempt_of(step, exchange), exchange).option


def _kept(step: Step, exchange: Exchange, old: Option | None, maneuver: str) -> Exchange:
    if not is_late(exchange):
        exchange = replace(exchange, edges=(*exchange.edges, Link(LATE, False, part=maneuver)))
    if old == _defense(step, exchange):
        return exchange
    if not (old and old.score):
        return replace(exchange, guard=Guard("none"))
    guard = replace(exchange.guard, defense=old.defense, weapon=old.weapon.name if old.weapon else "")
    new = _defense(step, exchange := replace(exchange, guard=guard))
    return _made_up(exchange, old.score.value - new.score.value if new and new.score else 0)


def faced(step: Step, who: int) -> Faced:
    """Before his turn is renewed."""
    return {
        roll.id: (roll.exchange, _defense(step, roll.exchange), step[who].stance.maneuver)
        for roll in step.waiting
        if roll.exchange and roll.exchange.target == who != roll.exchange.attacker and roll.kind != "contest"
    }


def keep(step: Step, against: Faced) -> None:
    """Once it is renewed, give each of those attacks the defense that he had."""
    step.waiting = tuple(
        replace(roll, exchange=_kept(step, *against[roll.id])) if roll.id in against else roll for roll in step.waiting
    )


def chosen_again(step: Step, old: Exchange, new: Exchange) -> Exchange:
    """What was made up for one defense is not owed to another."""
    if not is_late(old):
        return new
    was, now = _defense(step, old), _defense(step, new)
    return new if (was and was.label) == (now and now.label) else _afresh(new)


def options_in(attack: Attempt, exchange: Exchange) -> tuple[Option, ...]:
    """Every defense against any exchange, late or not, at the score that choosing it would give."""
    stand = defense_of(attack, exchange)
    options = options_against(attack, stand.guard)
    if not (stand.option and is_late(exchange)):
        return options
    afresh = options_against(attack, defense_of(attack, _afresh(exchange)).guard)
    return tuple(kept if kept.label == stand.option.label else new for kept, new in zip(options, afresh, strict=True))


def catch_up(step: Step, who: int) -> None:
    """After a roll of a late exchange. Its shock hinders this turn, and the last one uses up no defense."""
    stance, wounds, before = step[who].stance, step[who].wounds, step.before.combatants[who]
    if who == step.turn and not stance.attacked_with:
        earlier = len(before.wounds)
        step.update(who, wounds=(*wounds[:earlier], *(replace(wound, fresh=False) for wound in wounds[earlier:])))
    if any(r.exchange and r.exchange.target == who and is_late(r.exchange) for r in step.waiting):
        return
    if who == step.turn:
        spent = {row.key for row in rows_of(step.rules, stance.used) if row.use == "defense"}
        step.restance(who, parries=(), blocks=0, used=tuple(key for key in stance.used if key not in spent))
        step.update(who, covers=())
    else:
        # Since his turn he may have met other attacks, and those still count.
        step.restance(who, parries=before.stance.parries, blocks=before.stance.blocks, used=before.stance.used)
        step.update(who, covers=before.covers)
