"""The one path for a change to a fight."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from gmtracker.encounter import actions as a
from gmtracker.encounter import (
    blows,
    bookends,
    checks,
    declaring,
    defending,
    edits,
    marks,
    points,
    roster,
    study,
    ties,
    turns,
    waiting,
    weapons,
)
from gmtracker.encounter.labels import describe
from gmtracker.encounter.log import Entry, unmarked
from gmtracker.encounter.state import Encounter
from gmtracker.encounter.step import Step
from gmtracker.rules.dice import Dice
from gmtracker.rules.house import SWITCHES
from gmtracker.rules.value import Refusal, within

MAX_NOTE = 10_000


class Outcome(NamedTuple):
    encounter: Encounter
    entries: tuple[Entry, ...]
    label: str
    answer: dict[str, Any]


def _several(step: Step, action: a.Several) -> None:
    for part in action.actions:
        perform(step, part)


def _one_by_one(harm: Callable[[Step, Any], Iterator[None]], step: Step, action: a.Action) -> None:
    """Each one's rolls are made before the next is harmed, so that a fall or a death has no crowd's rolls to search."""
    for _ in harm(step, action):
        waiting.make_queued_rolls(step)


def _set_rules(step: Step, action: a.SetRules) -> None:
    old, new = step.rules, action.rules
    step.rules = new
    if old.swashbuckling != new.swashbuckling:
        ties.end_fencing(step)
    changes = [f"{key} {new.value(key)}" for key in (*SWITCHES, "constriction") if new.value(key) != old.value(key)]
    if old != new:
        step.log("rules", f"Rules: {new.name}", working=", ".join(changes) or "fencing numbers or techniques changed")


def _note(step: Step, action: a.Note) -> None:
    within("The length of a note", len(action.text.strip()), 1, MAX_NOTE)
    step.log("note", action.text.strip(), secret=True)


HANDLERS: dict[type[a.Action], Callable[[Step, Any], None]] = {
    a.Several: _several,
    a.Add: roster.add,
    a.Remove: roster.remove,
    a.Place: roster.place,
    a.Sort: roster.sort,
    a.EditSheet: edits.edit_sheet,
    a.Set: edits.set_field,
    a.Next: turns.next_turn,
    a.SetRules: _set_rules,
    a.Note: _note,
    a.Surprise: bookends.surprise,
    a.Finish: bookends.finish,
    a.Mark: marks.mark,
    a.Clear: marks.clear,
    a.Hurt: partial(_one_by_one, points.hurt),
    a.Heal: points.heal,
    a.SetWeapon: weapons.set_weapon,
    a.Reload: weapons.reload,
    a.Study: study.study,
    a.Release: ties.release,
    a.MakeAttack: declaring.make_attack,
    a.Amend: declaring.amend,
    a.Defend: defending.defend,
    a.Hit: partial(_one_by_one, blows.hit),
    a.Check: checks.check,
    a.Answer: waiting.answer,
    a.Skip: waiting.skip,
    a.RollDice: checks.roll_dice,
}


def perform(step: Step, action: a.Action) -> None:
    """A simulated fight, which shows and saves nothing between its actions, plays them all on one step."""
    HANDLERS[type(action)](step, action)
    if step.ours or step.owed:
        waiting.make_our_rolls(step)


def next_turn_ahead(encounter: Encounter) -> Encounter | None:
    """One way that Next could leave the fight, for views that get ready for it. None if it would be refused."""
    try:
        return apply(encounter, a.Next(), Dice(0), logged=False).encounter
    except Refusal:
        return None


def apply(encounter: Encounter, action: a.Action, dice: Dice, *, logged: bool = True) -> Outcome:
    """The fight after the action and every roll that needs nobody at the table. Raises `Refusal` instead of half."""
    step = Step(encounter, dice, logged)
    action = unmarked(action) if logged else action
    perform(step, action)
    return Outcome(step.result(), tuple(step.entries), describe(encounter, action, step) if logged else "", step.answer)
