"""format-1.gmt was written by the first version. Every later one must open it whole, so it is never remade."""

import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from gmtracker.controller import Controller
from gmtracker.rules.value import Refusal
from tests.campaign.helpers import everything, named, names, play

FIXTURE = Path(__file__).with_name("format-1.gmt")


@pytest.fixture
def old(tmp_path):
    with Controller.open(shutil.copy(FIXTURE, tmp_path)) as controller:
        yield controller


def test_the_fight_is_as_it_was_left(old):
    fight, hero, orc = old.encounter, named(old, "Þórð"), named(old, "Orc")
    assert (fight.name, fight.round, fight.turn, fight.rules.name) == ("The crypt", 1, hero.id, "House + stun flat")
    assert (hero.hp, hero.sheet.db, hero.sheet.parry, hero.sheet.portrait[1:4]) == (6, 2, 12, b"PNG")
    assert [part.name for part in hero.stance.crippled] == ["Left Arm"]
    assert [(held.name, held.modifiers) for held in orc.stance.conditions] == [("blessed", (("dodge", 1),))]
    assert (named(old, "Ash Wolf").hidden, named(old, "Sentry").reserve) == (True, True)
    assert [(bond.kind, bond.by, bond.on) for bond in fight.bonds] == [("grapple", hero.id, orc.id)]
    assert [(roll.kind, roll.exchange.plan.location) for roll in fight.waiting] == [("attack", "neck")]
    assert "Ash Wolf" in old.run("roll 10").text


def test_the_rest_of_the_campaign_is_there(old):
    assert [summary.status for summary in old.encounters.all()] == ["finished", "running", "prepared"]
    assert [(one.name, one.colour) for one in old.encounters.get(1).departed.values()] == [("Orc 2", "orange")]
    assert [row.entry.text for row in old.log(encounter=1, kinds=["note"])] == ["The first night."]
    assert [(c.name, c.tags, old.library.sheet(c.id).hp) for c in old.library.search("raider")] == [
        ("Orc", ("raider",), 13)
    ]
    assert [(member.name, member.hp, member.imported.db) for member in old.party.all()] == [("Þórð", 6, 0)]
    play(old, "encounter new", "group add patrol")
    assert names(old) == ["Orc 1", "Orc 2", "Þórð"]


def test_its_history_can_be_walked_from_end_to_end(old):
    old.redo()
    assert named(old, "Orc").hp == 9
    last = everything(old)
    while old.undo_label:
        old.undo()
    assert (old.encounter.name, names(old), old.party.all()) == ("Encounter 1", [], ())
    while old.redo_label:
        old.redo()
    assert everything(old) == last


def use_damaged(path, seed):
    chance, content = Random(seed), bytearray(FIXTURE.read_bytes())
    for _ in range(chance.choice([1, 3, 30])):
        content[chance.randrange(len(content))] = chance.randrange(256)
    path.write_bytes(content)
    try:
        controller = Controller.open(path)
    except Refusal:
        assert path.read_bytes() == content
        return False
    with controller:
        for use in (everything, lambda c: play(c, "redo", "undo", "undo", "add orc", "encounter open theford")):
            with suppress(Refusal):
                use(controller)
    return True


def test_random_damage_gives_a_refusal_or_a_working_campaign(tmp_path):
    assert {use_damaged(tmp_path / f"{seed}.gmt", seed) for seed in range(40)} == {True, False}
