"""Opening, stepping, importing and searching, in a usual campaign and in a very large one."""

import json
from itertools import count, cycle

import pytest

from gmtracker.campaign.folder import scan
from gmtracker.controller import Controller
from gmtracker.encounter.actions import Heal, Hurt, Next
from tests.benchmarks.campaigns import SIZES, build


@pytest.fixture(scope="module", params=SIZES)
def path(request, tmp_path_factory):
    return build(tmp_path_factory.mktemp("campaign") / "bench.gmt", request.param)


@pytest.fixture
def controller(path):
    with Controller.open(path) as controller:
        yield controller


def test_open(benchmark, path):
    benchmark(lambda: Controller.open(path).close())


def test_step(benchmark, controller):
    who = controller.encounter.order[:1]
    actions = cycle([Hurt(who, 1), Heal(who, 1), Next()])
    benchmark(lambda: controller.do(next(actions)))


def test_undo_and_redo(benchmark, controller):
    controller.do(Hurt(controller.encounter.order[:1], 1))
    moves = cycle([controller.undo, controller.redo])
    benchmark(lambda: next(moves)())


def test_refresh(benchmark, controller):
    benchmark(controller.refresh)


def test_log_page(benchmark, controller):
    benchmark(controller.log, limit=200)


def test_log_search_that_finds_nothing(benchmark, controller):
    benchmark(controller.log, limit=200, search="dragon")


def test_earlier_state(benchmark, controller):
    benchmark(controller.encounter_at, controller.session.store.position.step - 5)


def test_first_library_search(benchmark, path):
    def search():
        with Controller.open(path) as controller:
            controller.library.search("orc")

    benchmark(search)


def gcs_character(number):
    """About the size of a monster in GCS's own library, 60 kB."""
    rows = [
        {"name": f"Row {row}", "reference": "B100", "notes": "Words. " * 40, "tags": ["Mental"]} for row in range(40)
    ]
    weapon = {"usage": "Swung", "damage": {"type": "cut", "st": "sw"}, "reach": "1", "parry": "0"}
    weapon["calc"] = {"level": 14, "damage": "2d cut", "parry": "10"}
    return {
        "version": 5,
        "profile": {"name": f"Monster {number}"},
        "attributes": [{"attr_id": name, "adj": 2, "calc": {"value": 12}} for name in ("st", "dx", "iq", "ht", "hp")],
        "traits": rows,
        "skills": [row | {"difficulty": "dx/a", "calc": {"level": 12}} for row in rows],
        "equipment": [
            row | {"description": row["name"], "equipped": True, "quantity": 1, "weapons": [weapon] * (at < 6)}
            for at, row in enumerate(rows)
        ],
        "calc": {"thrust": "1d-1", "swing": "1d+2", "basic_lift": "29 lb", "move": [6] * 5, "dodge": [9] * 5},
    }


def test_folder_of_650(benchmark, tmp_path):
    folder, numbers = tmp_path / "library", count()
    folder.mkdir()
    for number in range(650):
        (folder / f"{number}.gcs").write_text(json.dumps(gcs_character(number), indent="\t"))

    def take():
        with Controller.open(tmp_path / f"{next(numbers)}.gmt") as controller:
            return controller.library.take(scan([folder]))

    assert benchmark.pedantic(take, rounds=3).data["added"] == 650
