"""A forecast in progress, on every core."""

import multiprocessing
import os
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Event, Thread
from typing import NamedTuple

from gmtracker.forecast.question import Question, playable
from gmtracker.forecast.tally import Tally
from gmtracker.forecast.worker import Job, work
from gmtracker.rules.value import within

MAX_WORKERS = 60  # Windows can wait on no more
# A worker's start and its empty caches cost about as much as this many fights.
FIGHTS_A_WORKER = 100
_LOOK_EVERY = 0.05  # seconds, for a cancellation


class Forecast(NamedTuple):
    question: Question
    tallies: tuple[Tally, ...]  # one for each scenario

    @property
    def tally(self) -> Tally:
        """Of the fight as it stands."""
        return self.tallies[self.question.actual]


def job_of(question: Question) -> Job:
    encounters = tuple(playable(scenario.encounter) for scenario in question.scenarios)
    return Job(encounters, question.watched, question.tactics, question.fights, question.seed)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run:
    """Starts at once, and never blocks its caller. `forecast` is replaced whole as results come in."""

    def __init__(self, question: Question, workers: int | None = None) -> None:
        if workers is None:
            workers = min(cores(), MAX_WORKERS, -(-question.fights * len(question.scenarios) // FIGHTS_A_WORKER))
        within("The number of workers", workers, 1, MAX_WORKERS)
        self.forecast = Forecast(question, tuple(Tally.empty() for _ in question.scenarios))
        self.problem = ""  # why it stopped short, unless it was cancelled
        self.processes: list[BaseProcess] = []
        self._cancelled = Event()
        self._thread = Thread(target=self._supervise, args=(workers,), name="forecast", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it is over, and its workers gone."""
        self._thread.join(seconds)
        return not self.running

    def cancel(self) -> None:
        """What has been counted so far stays."""
        self._cancelled.set()

    def _supervise(self, workers: int) -> None:
        # A fork would copy Qt's threads and the open campaign file into each worker.
        context = multiprocessing.get_context("spawn")
        lines: list[Connection] = []
        try:
            taken = context.Value("q", 0)
            for _ in range(workers):
                ours, theirs = context.Pipe()
                lines.append(ours)
                with theirs:
                    process = context.Process(target=work, args=(theirs, taken), daemon=True)
                    process.start()
                self.processes.append(process)
            job = job_of(self.forecast.question)
            for line in lines:
                line.send(job)
            self._collect(lines.copy())
        except OSError as error:
            self.problem = f"The forecast's workers could not run: {error.strerror or error}."
        finally:
            for started in self.processes:
                started.terminate()
            for started in self.processes:
                started.join()
            for line in lines:
                line.close()

    def _collect(self, lines: list[Connection]) -> None:
        question = self.forecast.question
        while self.forecast.tally.fights < question.fights and not self._cancelled.is_set() and not self.problem:
            if not lines:
                self.problem = "A worker was ended from outside, so the forecast is not whole."
                return
            ready = wait(lines, _LOOK_EVERY)
            for line in [line for line in lines if line in ready]:
                try:
                    news = line.recv()
                except EOFError, ConnectionError:
                    lines.remove(line)
                    continue
                if isinstance(news, str):
                    self.problem = f"The forecast met a fault and stopped ({news})."
                else:
                    self.forecast = Forecast(question, tuple(map(Tally.plus, self.forecast.tallies, news, strict=True)))
