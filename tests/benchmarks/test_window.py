"""The window's speed and size: `pytest tests/benchmarks/test_window.py -s`.

Each figure comes from the real program in a process of its own. Qt paints offscreen unless QT_QPA_PLATFORM says
otherwise: `QT_QPA_PLATFORM=xcb xvfb-run -a -s "-screen 0 1366x768x24" pytest ...` goes through an X server.
"""

import json
import os
import subprocess
import sys
from compileall import compile_dir
from pathlib import Path
from shutil import copy
from statistics import median
from time import monotonic

import pytest

import gmtracker
from gmtracker.controller import Controller
from gmtracker.encounter.actions import Note, Several

PROBE = str(Path(__file__).with_name("window_probe.py"))
LAUNCHES = 15


@pytest.fixture(autouse=True)
def laptop(tmp_path, monkeypatch):
    """Qt's own offscreen display is too small for the side panel."""
    if os.environ["QT_QPA_PLATFORM"] == "offscreen":
        screen = {"name": "laptop", "width": 1366, "height": 768, "logicalDpi": 96}
        (tmp_path / "screen.json").write_text(json.dumps({"screens": [screen]}))
        monkeypatch.setenv("QT_QPA_PLATFORM", f"offscreen:configfile={tmp_path / 'screen.json'}")


def probe(*arguments):
    started = monotonic()
    ran = subprocess.run([sys.executable, PROBE, *map(str, arguments)], capture_output=True, text=True, timeout=600)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout) | {"started": started}


def memory(figures):
    """The rest is the libraries' files, of which the kernel maps more or less as its cache holds them."""
    return f"{figures['memory']:.0f} MiB, {figures['private']:.0f} of them private"


def fight(path, combatants, entries=0):
    with Controller.open(path, seed=1, sample=True) as controller:
        each = (combatants - len(controller.encounter.order)) // 5
        for creature in ("orc", "ditch bandit", "orc slinger", "bridge ogre", "rattlebones"):
            controller.run(f'add "{creature}" x{each}')
        for _ in range(entries // 1000):
            controller.do(Several(tuple(Note(f"Note {number}") for number in range(1000))))
        assert len(controller.encounter.order) == combatants
    return path


@pytest.fixture(scope="module")
def fights(tmp_path_factory):
    compile_dir(gmtracker.__path__[0], quiet=1)  # as installing does
    folder = tmp_path_factory.mktemp("fights")
    return {20: fight(folder / "usual.gmt", 20), 500: fight(folder / "huge.gmt", 500, entries=50_000)}


def test_launch(fights):
    """From starting Python to the first screen, painted whole. The floor is a bare window with SQLAlchemy imported."""
    kinds = {"floor": ("floor",)} | {f"{size} combatants": ("launch", path) for size, path in fights.items()}
    runs = [{kind: probe(*arguments) for kind, arguments in kinds.items()} for _ in range(LAUNCHES)]
    clock = {kind: median(run[kind]["painted"] - run[kind]["started"] for run in runs) for kind in kinds}
    cpu = {kind: median(run[kind]["cpu"] for run in runs) for kind in kinds}
    print()
    for kind in kinds:
        print(f"launch, {kind}: {clock[kind]:.3f} s, {clock[kind] / clock['floor']:.2f} x floor", end="")
        print(f" (CPU {cpu[kind]:.3f} s, {cpu[kind] / cpu['floor']:.2f} x); {memory(runs[-1][kind])}")


@pytest.mark.parametrize("showing", ["list", "odds", "players"])
def test_key_press(fights, tmp_path, showing):
    """To saved and repainted. With "odds" a target is selected; with "players" the second window is open as well."""
    print()
    for size, path in fights.items():
        figures = probe("keys", copy(path, tmp_path), showing)
        for pace, times in figures["times"].items():
            slow = sorted(times)[len(times) * 95 // 100]
            print(f"{showing}, {size} combatants, {pace}: median {median(times):.1f} ms, 95% within {slow:.1f} ms")
        print(f"{showing}, {size} combatants, after 1,000 actions: {memory(figures)}")
