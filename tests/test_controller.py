import sqlite3
from contextlib import closing, suppress
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtracker.controller import Controller
from gmtracker.encounter.actions import Hurt
from gmtracker.rules.value import Refusal
from tests.campaign.helpers import everything, named, names, play, sheet_file

FIGHTING = (
    "next",
    "attack {a} {b}",
    "attack {a} {b} at random",
    "attack {a} {b} grapple",
    "attack {a} {b} feint",
    "defend {b} dodge retreat",
    "roll",
    "roll {n}",
    "pass",
    "hit {a} {n} cut right-arm",
    "hurt {a},{b} {n}",
    "mark {a} nauseated for 2",
    "aim {a} {b}",
    "set {a} st {n}",
)
PREPARING = (
    "add orc x2",
    "add wolf pc",
    "remove {a}",
    "place {a} first",
    "set {a} name Number{n}",
    "rules basic",
    "rule swashbuckling on",
    "encounter new",
    "encounter open ambush",
    "encounter duplicate",
    "encounter delete",
    "sample duel",
    "finish fatigue",
    "party rest",
    "group save Band",
    "group add band",
    "library save {a} to Kept",
    "library remove crow",
)


@pytest.fixture
def controller(tmp_path):
    with Controller.open(tmp_path / "night.gmt", seed=1) as controller:
        yield controller


def any_line(chance, controller):
    present = [f'"{name}"' for name in names(controller)]
    if controller.encounter.status == "finished":
        return "encounter open ambush" if chance.random() < 0.5 else "encounter new"
    if len(present) < 2:
        return "add ogre x2 pc"
    a, b = chance.sample(present, 2)
    line = chance.choice(chance.choice([FIGHTING, FIGHTING, PREPARING]))
    return line.format(a=a, b=b, n=chance.randint(3, 18))


@pytest.mark.parametrize("seed", range(5))
def test_undo_restores_the_exact_state_and_a_reopened_campaign_equals_the_one_closed(tmp_path, seed):
    chance, path = Random(seed), tmp_path / "random.gmt"
    controller = Controller.open(path, seed=seed, sample=True)
    states, at = [everything(controller)], 0
    for _ in range(70):
        step = controller.session.store.position.step
        match chance.randrange(12):
            case 0:
                controller.close()
                controller = Controller.open(path, seed=seed)
            case 1 | 2 if at:
                controller.undo()
                at -= 1
            case 3 if states[at + 1 :]:
                controller.redo()
                at += 1
            case _:
                with suppress(Refusal):
                    controller.run(any_line(chance, controller))
                if controller.session.store.position.step > step:
                    at += 1
                    states[at:] = [everything(controller)]
        assert everything(controller) == states[at]
    controller.close()
    assert at > 10
    with Controller.open(path) as controller:
        for state in reversed(states[:at]):
            controller.undo()
            assert everything(controller) == state


def test_views_are_told_only_what_is_already_in_the_file(controller):
    controller.run("add orc")
    seen = []

    def look(change):
        with closing(sqlite3.connect(controller.path)) as connection:
            seen.append((change, connection.execute("select max(step) from log").fetchone()[0]))

    controller.subscribe(look)
    before = controller.encounter
    controller.do(Hurt(before.order, 2))
    ((change, saved),) = seen
    assert (change.before, change.after, change.step) == (before, controller.encounter, saved)
    assert (change.rewound, change.campaign) == (False, False)
    assert list(controller.logged) == controller.log(limit=len(change.entries))


def test_a_change_says_what_must_be_read_again(controller):
    seen = []
    controller.subscribe(seen.append)
    library = controller.library.all()
    play(controller, "add orc", "undo", "encounter new")
    assert controller.library.all() is library
    controller.run("library remove orc")
    assert [(change.rewound, change.campaign) for change in seen] == [(0, 1), (1, 1), (1, 1), (0, 1)]


def test_questions_and_refused_lines_are_not_steps(controller):
    play(controller, "add orc", "status", "show orc", "library find orc", "party", "group", "encounter")
    with pytest.raises(Refusal):
        controller.run("hurt orc,nobody 1")
    assert controller.undo_label.startswith("Add")
    controller.undo()
    with pytest.raises(Refusal, match="nothing to undo"):
        controller.undo()


@pytest.mark.parametrize("folder", ["My Sheets", "tough as nails pc", r"back\slash", "Þórð's x2"])
def test_a_file_is_added_by_any_path(controller, tmp_path, folder):
    path = sheet_file(tmp_path / folder, "Ann", "new  sheet.json")
    play(controller, f"add {path} x2 ally", f'add "{path}" as Dee pc')
    assert (names(controller), named(controller, "Ann 2").side) == (["Ann 1", "Ann 2", "Dee"], "ally")


def test_a_preview_changes_nothing_and_tells_no_dice(controller, tmp_path):
    play(controller, "add orc", "add ogre", "next")
    held = everything(controller)
    assert "3" in controller.preview("hurt . 3", selected=[named(controller, "Orc").id])
    assert controller.preview("add orc x6") == "Add Orc ×6: a foe"
    assert "nobody called" in controller.preview("hurt troll 3")
    for line in ("attack orc ogre", "hit orc 2d cut", "roll 3d"):
        assert not {"hits", "misses", "takes", "success", "failure"} & {*controller.preview(line).split()}
    for line in ("undo", "encounter delete", f"export {tmp_path / 'log.md'}", f"library import {tmp_path}"):
        assert controller.preview(line)
    assert (everything(controller), [path.name for path in tmp_path.iterdir()]) == (held, ["night.gmt"])


@pytest.mark.parametrize(
    ("line", "completion"),
    [
        ("libr", "library"),
        ("add rattle", "add Rattlebones"),
        ("add crag", 'add "Crag Giant"'),
        ("encounter du", "encounter duplicate"),
        ("encounter open the c", "encounter open The Crypt"),
        ("library remove giant", "library remove Crag Giant"),
    ],
)
def test_completion_knows_the_campaigns_names(controller, line, completion):
    controller.run("encounter new The Crypt")
    assert controller.complete(line) == [completion]


@pytest.mark.parametrize(
    "line",
    ["add orc x1000000", "add orc x" + "9" * 5000, "note " + "x" * 10_000_000, "add " + "a " * 5000, "note \udcff"],
    ids=count(),
)
def test_past_a_limit_a_line_is_refused(controller, line):
    with pytest.raises(Refusal):
        controller.run(line)
    assert controller.undo_label == ""


ORDERS = "add library party group encounter sample export undo"
WORDS = "find save move tag remove rest new open rename delete duplicate list to with as pc x2 orc wolf #1 empty all ."
WORD = st.sampled_from([*WORDS.split(), '"', '""', ",", "\0", "~x", "x" * 300]) | st.text(
    st.characters(exclude_characters="/\\~"), max_size=4
)


def test_any_line_gives_a_reply_or_a_refusal(controller, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    play(controller, "add orc", "add wolf pc")

    @settings(max_examples=200)
    @given(st.sampled_from(ORDERS.split()), st.lists(WORD, max_size=4))
    def check(verb, words):
        line = " ".join([verb, *words])
        assert isinstance(controller.preview(line), str)
        assert all(isinstance(whole, str) for whole in controller.complete(line))
        with suppress(Refusal):
            assert controller.run(line).text

    check()


def test_undo_after_a_line_that_changed_nothing_takes_back_nothing_else(controller):
    for line in ("add orc as Grub", "set grub hp 3", "clear grub stunned", "undo"):
        controller.run(line)
    assert controller.run("show grub").data["hp"] == 3
