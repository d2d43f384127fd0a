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
    """A newcomer has a turn in this round once he stands behind the one who acts."""
    if step.turn is None:
        step.order, step.rest_of_round, step.latecomers = order, (), ()
        return
    behind, turnless = order[order.index(step.turn) + 1 :], {*step.latecomers, *newcomers} - {step.turn}
    owed = turnless.intersection(behind).union(to_come(step))
    rest = tuple([who for who in order if who in owed])
    step.order, step.rest_of_round = order, () if rest == behind else (step.turn, *rest)
    step.latecomers = tuple([who for who in order if who in turnless and who not in owed])
