"""Forecasts of four against six on every core, and advice with nothing remembered."""

import gc
import os
import time
from statistics import median

import pytest
from msgspec.structs import replace

from gmtracker.controller import Controller
from gmtracker.encounter.actions import Add
from gmtracker.forecast.question import ask
from gmtracker.forecast.run import Run
from gmtracker.rules.weapon import Attack
from tests.forecast.casts import advise

FOES = {
    "six orcs": ["orc x6"],
    "bandits": ["ditch x4", "gate x2"],
    "the dead": ["rattlebones x4", "bog x2"],
    "beasts": ["ash x3", "lantern x2", "millrace"],
}


@pytest.fixture
def controller(tmp_path):
    with Controller.open(tmp_path / "bench.gmt", seed=1, sample=True) as opened:
        yield opened


@pytest.mark.parametrize("foes", ["the sample", *FOES])
def test_two_thousand_fights(controller, foes):
    if foes in FOES:
        party = [one.sheet for one in controller.encounter.in_order() if one.side == "pc"]
        controller.encounters.new(party=False)
        for sheet in party:
            controller.do(Add(sheet, "pc"))
        for line in FOES[foes]:
            controller.run(f"add {line}")
    assert len(controller.encounter.order) == 10
    began, before = time.perf_counter(), os.times()
    run = Run(ask(controller.encounter, fights=2000, seed=1))
    while not run.forecast.tally.fights:
        assert not run.wait(0.002)
    first = time.perf_counter() - began
    run.wait()
    whole, tally = time.perf_counter() - began, run.forecast.tally
    work = sum(os.times()[2:4]) - sum(before[2:4])
    print(
        f"\n{foes}: {tally.rounds.value:.1f} rounds; first estimate {first:.2f} s; all {whole:.2f} s, "
        f"{2000 / whole:.0f} a second; {work:.1f} s of processor time in {len(run.processes)} workers"
    )
    assert tally.fights == 2000


def forget_everything():
    for thing in gc.get_objects():
        if hasattr(type(thing), "cache_clear") and thing.__module__.startswith(
            ("gmtracker.rules", "gmtracker.forecast")
        ):
            thing.cache_clear()


@pytest.mark.parametrize("attacks", [3, 14, 40])
def test_advice(controller, attacks):
    encounter, kinds = controller.encounter, ("cut", "imp", "cr", "pi", "burn")
    knight, orc = (next(c for c in encounter.in_order() if c.name == name) for name in ("Dame Oriel", "Orc 1"))
    rows = tuple(
        Attack(f"Weapon {n}", 13 + n % 7, f"{1 + n % 3}d+{n % 4} {kinds[n % 5]}", weight=3) for n in range(attacks)
    )
    armed = replace(knight, sheet=replace(knight.sheet, attacks=rows), stance=orc.stance)
    encounter = replace(encounter, combatants=encounter.combatants | {knight.id: armed})
    times = {"cold": [], "again": []}
    for _ in range(15):
        forget_everything()
        for taken in times.values():
            began = time.process_time()
            assert advise(encounter, knight.id, orc.id)
            taken.append(time.process_time() - began)
    print(f"\n{attacks} attacks:", ", ".join(f"{name} {1000 * median(taken):.1f} ms" for name, taken in times.items()))
