"""Changing the turn order in mid-round without giving anyone a second turn in it, or costing him his one (B363)."""

from collections.abc import Iterable

from gmtracker.encounter.state import Encounter
from gmtracker.encounter.step import Step


def to_come(fight: Encounter | Step) -> tuple[int, ...]:
    """Those whose place in this round has yet to come."""
    if fight.turn is None:
        return ()
    sequence = fight.rest_of_round or fight.order
    return sequence[sequence.index(fight.turn) + 1 :]


def coming(fight: Encounter) -> tuple[int, ...]:
    """The rest of this round and then all of the next, including those who will be passed over."""
    return to_come(fight) + fight.order


def reorder(step: Step, order: tuple[int, ...], newcomers: Iterable[int] = ()) -> None:
    """A newcomer has a turn in this round once he stands behind the one who acts, or one who has yet to."""
    if step.turn is None:
        step.order, step.rest_of_round, step.latecomers = order, (), ()
        return
    owed, turnless = {step.turn, *to_come(step)}, {*step.latecomers, *newcomers}.difference(step.withdrawn)
    first = next(at for at, who in enumerate(order) if who in owed)
    rest = tuple([who for who in order[first:] if (who in owed or who in turnless) and who != step.turn])
    behind = order[order.index(step.turn) + 1 :]
    step.order, step.rest_of_round = order, () if rest == behind else (step.turn, *rest)
    step.latecomers = tuple([who for who in order[:first] if who in turnless])


def step_out(step: Step, ids: Iterable[int]) -> None:
    """Those who have had their turn will be no newcomers if they come back in this round."""
    if step.turn is not None:
        turnless = {*to_come(step), *step.latecomers}
        step.withdrawn += tuple([who for who in ids if who not in turnless])
