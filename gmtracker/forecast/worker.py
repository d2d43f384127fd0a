"""What each worker process does. It imports the game and nothing of the window or the campaign file."""

import gc
import signal
from collections.abc import Iterable, Iterator
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import Synchronized
from time import monotonic
from typing import NamedTuple

from gmtracker.encounter.state import Encounter
from gmtracker.forecast.fight import Fight
from gmtracker.forecast.tactics import Tactics
from gmtracker.forecast.tally import Tally
from gmtracker.rules import memory
from gmtracker.rules.dice import Dice

REPORT_EVERY = 0.05  # seconds
REMEMBERED = 20_000  # answers for each function: about 80 MiB in all for a fight of ten


class Job(NamedTuple):
    encounters: tuple[Encounter, ...]
    watched: tuple[int, ...]
    tactics: Tactics
    fights: int
    seed: int


def play(job: Job, numbers: Iterable[int]) -> Iterator[list[Tally]]:
    """Tallies of what is new since the last, one for each encounter. A fight's dice follow from its number alone."""
    tallies, due = [Tally.empty() for _ in job.encounters], 0.0
    for number in numbers:
        for tally, encounter in zip(tallies, job.encounters, strict=True):
            tally.record(Fight(encounter, job.tactics, Dice(f"{job.seed}/{number}")).play(), job.watched)
        if monotonic() >= due:
            yield tallies
            tallies, due = [Tally.empty() for _ in job.encounters], monotonic() + REPORT_EVERY
    yield tallies


def _claim(taken: Synchronized[int], fights: int) -> Iterator[int]:
    while True:
        with taken.get_lock():
            number = taken.value
            taken.value += 1
        if number >= fights:
            return
        yield number


def work(parent: Connection, taken: Synchronized[int]) -> None:
    # Ctrl+C reaches the whole process group, and it is for the parent to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The game's values hold next to no cycles, and the collector would only walk the caches again and again.
    gc.set_threshold(1_000_000)
    memory.allow(REMEMBERED)
    try:
        job: Job = parent.recv()
        for tallies in play(job, _claim(taken, job.fights)):
            parent.send(tallies)
    except ConnectionError, EOFError:
        pass  # the program has gone
    except Exception as fault:
        parent.send(f"{type(fault).__name__}: {fault}")
        raise
