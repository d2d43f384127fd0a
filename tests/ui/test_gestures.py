"""What the commonest tasks cost, each performed. A gesture is a key, a chord, a click, a drag or a typed word."""

import pytest

from gmtracker.rules.dice import Dice

MOST_IN_ALL = 25


def turn_of(gm, name):
    while gm.acting != name:
        assert gm.window.desk.run("next")
        while gm.window.desk.encounter.waiting:
            assert gm.window.desk.run("skip")
    gm.settle()


def load_dice(gm, *totals):
    """Our rolls of 3d come to these, in turn. Any other die shows 6."""
    faces = [(total - 2 * (total // 3), total // 3, total // 3) for total in totals]
    gm.patch.setattr(Dice, "roll", lambda dice, count: faces.pop(0) if count == 3 and faces else (6,) * count)


def rolls(gm):
    return [(row.entry.kind, row.entry.who_name) for row in gm.window.desk.controller.log(after=gm.logged)]


def six_orcs(gm):
    gm.press("Ctrl+L")
    gm.type("orc x6")
    gm.press("Return")
    assert [name for name in gm.names if name.startswith("Orc")] == [f"Orc {number}" for number in range(1, 10)]
    assert gm.list.hasFocus()
    assert gm.window.tabs.built["sheet"].isVisible()


def next_turn(gm):
    gm.press("Space")
    assert gm.acting == "Dame Oriel"


def hit_to_the_neck(gm, typed="9 neck", ours=(15, 15)):
    turn_of(gm, "Hrolf")
    load_dice(gm, *ours)
    gm.click_cell("Orc 1")
    gm.type(typed)
    gm.press("Return")
    assert ("defense", "Orc 1") in rolls(gm)
    assert gm.read("Orc 1", "hp", "posture") == ["-1/13", "lying"]  # 9 cutting, less DR 2, doubled
    assert gm.list.hasFocus()


def hit_with_the_parry_rolled_at_the_table(gm):
    hit_to_the_neck(gm, "9 neck 12", ours=(15,))


def attack_rolled_by_us(gm):
    turn_of(gm, "Orc 1")
    load_dice(gm, 9, 15, 9)
    gm.click_cell("Isaude")
    gm.press("Shift+A")
    assert ("injury", "Isaude") in rolls(gm)
    assert gm.who("Isaude").hp < 10
    assert ("defense", "Isaude") in rolls(gm)


def attack_with_the_players_own_defense(gm):
    turn_of(gm, "Orc 1")
    load_dice(gm, 9)
    gm.click_cell("Isaude")
    gm.press("A")
    assert (gm.who("Isaude").hp, gm.hear("Isaude", "name")) == (10, "Isaude, owes a roll")
    gm.press("F")
    assert gm.who("Isaude").hp < 10


def mark_stunned(gm):
    gm.click_cell("Orc 1")
    gm.press("S")
    assert gm.read("Orc 1", "conditions") == "stunned"


def recover_from_stun(gm):
    assert gm.window.desk.run("next")
    gm.press("P")
    assert gm.read("Dame Oriel", "conditions") == "recovering"


def undo(gm):
    assert gm.window.desk.run("hurt orc1 5")
    gm.press("Ctrl+Z")
    assert gm.read("Orc 1", "hp") == "13/13"


def get_the_log_out(gm):
    folder = gm.window.desk.controller.path.parent
    gm.window.settings.export_folder = str(folder)
    gm.press("Ctrl+E", "Return")
    assert "Dame Oriel" in (folder / "Ambush at the ford.html").read_text(encoding="utf-8")


GESTURES = {
    six_orcs: 4,
    next_turn: 1,
    hit_to_the_neck: 4,
    hit_with_the_parry_rolled_at_the_table: 5,
    attack_rolled_by_us: 2,
    attack_with_the_players_own_defense: 3,
    mark_stunned: 2,
    recover_from_stun: 1,
    undo: 1,
    get_the_log_out: 2,
}


@pytest.mark.parametrize("task", GESTURES, ids=lambda task: task.__name__)
def test_a_task_takes_its_gestures_with_the_players_screen_open(gm, monkeypatch, task):
    gm.press("Ctrl+P")
    assert gm.window.players.isVisible()
    gm.gestures, gm.patch, gm.logged = 0, monkeypatch, gm.window.desk.controller.log(1)[0].id
    task(gm)
    assert gm.gestures == GESTURES[task]


def test_they_come_to_few_enough():
    assert sum(GESTURES.values()) <= MOST_IN_ALL
