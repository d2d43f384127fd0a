"""One action on a whole crowd does work in proportion to its size."""

import sys

import pytest

from gmtracker.encounter import defending
from gmtracker.encounter.actions import Add, Finish, Heal, Hit, Hurt, Mark, Next, Remove, Set, Several
from tests.encounter.table import SWORD, Table, armed, play, sheet

ACTIONS = {
    "stun": lambda ids: Mark(ids, "stunned"),
    "kill": lambda ids: Mark(ids, "dead"),
    "major wounds": lambda ids: Hurt(ids, 6),
    "death checks": lambda ids: Hurt(ids, 25),
    "killed outright": lambda ids: Hurt(ids, 70),
    "exhaustion": lambda ids: Hurt(ids, 20, "fp"),
    "agony": lambda ids: Mark(ids, "agony"),
    "crippled legs": lambda ids: Hit(ids, "6 cr", "right leg"),
    "passed over": lambda ids: Several((Hurt(ids[1:], 20), Mark(ids[1:], "unconscious"), Next()), "Next"),
    "finish": lambda ids: Several((Hurt(ids, 25), Finish()), "Finish"),
    "blows": lambda ids: Hit(ids, "9 cr"),
    "remove": Remove,
    "reserve": lambda ids: Set(ids, "reserve", "on"),
    "DX": lambda ids: Set(ids[1::2], "dx", 12),
    "heal": lambda ids: Heal(ids, 6),
    "Do Nothing": lambda ids: Set(ids, "maneuver", "do-nothing"),
}


def lines_run(size, side, action):
    """Unlike a time, this is the same on any machine."""
    table, count = Table(), 0
    table.do(Add(sheet("Orc", **armed(SWORD)), side, copies=size))
    ids = table.play("next").encounter.order
    if side == "pc":
        table.do(Hurt(ids, 6))

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        table.do(action(ids))
    finally:
        sys.settrace(earlier)
    return count


@pytest.mark.parametrize("name", ACTIONS)
def test_five_times_the_crowd_is_five_times_the_work(name):
    assert lines_run(250, "foe", ACTIONS[name]) < 6 * lines_run(50, "foe", ACTIONS[name])


@pytest.mark.parametrize("name", ACTIONS)
def test_even_with_a_roll_waiting_for_each(name):
    assert lines_run(250, "pc", ACTIONS[name]) < 6 * lines_run(50, "pc", ACTIONS[name])


def test_ending_the_fight_makes_no_more_death_checks_than_it_takes():
    table = play("hurt Ann,Bob 30 / dice 16 9 11 / finish => Ann is dead; Bob is mortally wounded", Ann={}, Bob={})
    assert [entry.who_name for entry in table.log if entry.kind == "roll"] == ["Ann", "Bob", "Bob"]


def test_the_waiting_defenses_are_not_looked_over_again_for_each_victim(monkeypatch):
    table, looks = play("attack Ann Bob hit", Ann=armed(SWORD), Bob={}), []
    table.do(Add(sheet("Orc"), copies=20))
    monkeypatch.setattr(defending, "is_defenseless", lambda _, roll: looks.append(roll))
    table.do(Hurt(tuple(one.id for one in table.encounter.in_order() if one.side == "foe"), 6))
    assert len(looks) == 1


def test_each_ones_rolls_follow_his_wound():
    table = play("set Ann,Bob rolls auto / dice 9 9 / hurt Ann,Bob 6", Ann={}, Bob={})
    told = [(entry.who_name, entry.kind) for entry in table.log[-4:]]
    assert told == [("Ann", "injury"), ("Ann", "roll"), ("Bob", "injury"), ("Bob", "roll")]
