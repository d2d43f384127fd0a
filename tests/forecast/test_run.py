import argparse
import io
import json
import subprocess
import sys

import pytest

from gmtracker.forecast.command import add_options, run_command
from gmtracker.forecast.question import MAX_FIGHTS, ask
from gmtracker.forecast.run import Run
from gmtracker.rules.value import Refusal
from tests.forecast.casts import FIGHTER, cast, forecast_of

SKIRMISH = cast({"Ann": FIGHTER, "Bea": FIGHTER}, {"Orc": FIGHTER | {"copies": 2}})


def under_way(workers):
    run = Run(ask(SKIRMISH, fights=MAX_FIGHTS), workers)
    while not run.forecast.tally.fights:
        assert not run.wait(0.01)
    return run


def command(line):
    parser = argparse.ArgumentParser()
    add_options(parser)
    run_command(SKIRMISH, parser.parse_args(line.split()))


@pytest.mark.parametrize("workers", [1, 3])
def test_a_seed_gives_the_same_result_on_any_number_of_cores(workers):
    run = Run(ask(SKIRMISH, fights=150, seed=1, compare=["basic"]), workers)
    assert run.wait(60)
    assert (run.problem, run.forecast.tallies) == ("", forecast_of(SKIRMISH, 150, compare=["basic"]).tallies)


def test_cancelling_ends_the_workers_and_keeps_the_count():
    run = under_way(2)
    run.cancel()
    assert run.wait(10)
    assert not any(process.is_alive() for process in run.processes)
    assert 0 < run.forecast.tally.fights < MAX_FIGHTS
    assert not run.problem


def test_a_worker_that_is_ended_from_outside_is_reported():
    run = under_way(1)
    run.processes[0].kill()
    assert run.wait(10)
    assert "not whole" in run.problem


def test_workers_end_when_the_program_is_killed():
    script = "import os, tests.forecast.test_run as t; t.under_way(1); print('going', flush=True); os._exit(0)"
    # The worker shares this pipe, which therefore closes only once it has gone too.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=30).stdout.strip() == b"going"


def test_workers_and_advice_load_neither_qt_nor_sql():
    script = "import sys, gmtracker.forecast.worker, gmtracker.cli; print({'PySide6', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_command_takes_tactics_and_a_seed(capsys):
    command("--fights 30 --seed 2 --json --foes focus --no-retreat --flee 50 --rounds 9 --count orc --up-to 3")
    printed = capsys.readouterr()
    answer = json.loads(printed.out)
    assert (answer["fights"], answer["seed"], len(answer["scenarios"]), printed.err) == (30, 2, 3, "")
    assert answer["tactics"] | {"foes": "focus", "retreat": False, "flee": 50, "rounds": 9} == answer["tactics"]
    with pytest.raises(Refusal, match="--up-to goes with --count"):
        command("--up-to 3")


def test_a_terminal_gets_a_progress_bar_that_is_wiped_at_the_end(capsys, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    command("--fights 400 --workers 1")
    *bars, wiped, rest = terminal.getvalue().split("\r")
    assert "of 400" in bars[-1]
    assert (wiped.strip(), rest) == ("", "")
    assert "400 fights, seed" in capsys.readouterr().out
