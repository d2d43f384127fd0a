"""Whole commands, with Python's own start and exit."""

import subprocess
import sys

import pytest

from gmtracker.controller import Controller
from gmtracker.encounter.actions import MakeAttack, Next, Set, Several


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    (folder / "script.txt").write_text("next\nstatus\n")
    (folder / "orc.json").write_text('{"name": "Orc"}')
    with Controller.open(folder / "long.gmt", seed=1) as controller:
        controller.run("add orc x20")
        ids = controller.encounter.order
        blows = [MakeAttack(ids[at - 1], (who,), hit=True, damage_total=5, forced=True) for at, who in enumerate(ids)]
        while len(controller.log()) < 10_000:
            controller.do(Several((*(Set(ids, "hp", 13), *blows, Next()) * 5,)))
    return folder


@pytest.mark.parametrize(
    "command",
    ["sheet orc.json", "play long.gmt script.txt", *(f"export long.gmt -o log.{end}" for end in ("md", "html", "pdf"))],
)
def test_command(benchmark, folder, command):
    def run():
        return subprocess.run([sys.executable, "-m", "gmtracker", *command.split()], cwd=folder, capture_output=True)

    assert benchmark.pedantic(run, rounds=7).returncode == 0
