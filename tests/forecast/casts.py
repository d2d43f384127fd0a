"""Encounters for the forecast's tests, and forecasts played in the test's own process."""

from functools import reduce
from unittest.mock import patch

from msgspec.structs import replace

from gmtracker.encounter.actions import Add
from gmtracker.encounter.engine import perform
from gmtracker.encounter.state import Encounter
from gmtracker.forecast.advice import advising, best_among
from gmtracker.forecast.fight import Fight
from gmtracker.forecast.question import ask, playable
from gmtracker.forecast.run import Forecast, job_of
from gmtracker.forecast.tactics import Tactics
from gmtracker.forecast.tally import Tally
from gmtracker.forecast.worker import play
from gmtracker.rules.dice import Dice
from tests.encounter.table import SWORD, Table, armed, sheet

FIGHTER = armed(SWORD, ht=11, hp=12, dr=2)


def advise(*situation, **named):
    work = advising(*situation, **named)
    try:
        while True:
            next(work)
    except StopIteration as finished:
        return finished.value


def best(encounter, attacker, target):
    return best_among(encounter, advise(encounter, attacker, target))


def cast(party, foes, lines=""):
    """Names with their scores, then quick-entry lines separated by slashes."""
    table = Table()
    table.encounter = Encounter()
    for side, members in (("pc", party), ("foe", foes)):
        for name, scores in members.items():
            scores = dict(scores)
            copies = scores.pop("copies", 1)
            table.do(Add(sheet(name, **scores), side, copies))
    for line in filter(None, lines.split(" / ")):
        table.run(line)
    return table.encounter


def id_of(encounter, name):
    return next(one.id for one in encounter.in_order() if one.name == name)


def forecast_of(encounter, fights, tactics=Tactics(), **more):
    question = ask(encounter, tactics, fights=fights, seed=1, **more)
    batches = play(job_of(question), range(fights))
    return Forecast(question, tuple(reduce(Tally.plus, parts) for parts in zip(*batches, strict=True)))


class Watched(Fight):
    """A fight that keeps each action with the encounter as it stood just before."""

    def __init__(self, encounter, seed=1, **tactics):
        super().__init__(playable(encounter), Tactics(**tactics), Dice(seed))
        self.steps = []
        with patch("gmtracker.forecast.fight.perform", self.perform):
            self.ending = self.play()

    def perform(self, step, action):
        self.steps.append((replace(step.result(), combatants=step.combatants.copy()), action))
        perform(step, action)

    def turns_of(self, name):
        """What he did in each of his turns, as a list of actions."""
        turns = {}
        for before, action in self.steps:
            if before.turn == id_of(before, name) and type(action).__name__ != "Next":
                turns.setdefault(before.round, []).append(action)
        return list(turns.values())
