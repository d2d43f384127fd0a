"""Everyone has one turn a round, however the order changes meanwhile."""

from collections import defaultdict
from random import Random

import pytest

from gmtracker.encounter.actions import Add, Mark, Next, Place, Remove, Set, Sort
from gmtracker.encounter.order import coming
from tests.encounter.table import LoadedDice, Table, play, sheet


def four(script):
    __tracebackhide__ = True
    return play(script, Ann={}, Bob={}, Cyd={}, Dee={})


def turns(table, count):
    for _ in range(count):
        table.do(Next())
    return " ".join(f"{entry.text[0]}{entry.round}" for entry in table.log[-count:])


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("place Bob after Dee", "C1 D1 A2 C2 D2 B2"),
        ("place Bob first", "C1 D1 B2 A2 C2 D2"),
        ("place Ann after Cyd", "C1 D1 B2 C2 A2 D2"),
        ("place Dee first", "D1 C1 D2 A2 B2 C2"),
        ("set Bob dx 5", "C1 D1 A2 C2 D2 B2"),
        ("set Cyd,Dee dx 15", "C1 D1 C2 D2 A2 B2"),
        ("place Dee first / sort", "C1 D1 A2 B2 C2 D2"),
        ("place Dee first / remove Bob", "C1 D2 A2 C2 D3 A3"),
        ("place Ann after Dee / mark Bob,Cyd,Dee dead", "A2 A3 A4 A5 A6 A7"),
    ],
)
def test_a_change_of_order_in_bobs_turn(change, expected):
    assert turns(four(f"next / next / {change}"), 6) == expected


def test_one_who_joins_after_his_place_has_passed_waits_unless_he_is_moved_behind():
    table = four("next / next")
    table.do(Add(sheet("Eve", speed=9)))
    table.do(Add(sheet("Fay", speed=8)))
    assert turns(table.play("place Eve after Bob"), 4) == "E1 C1 D1 F2"


def test_one_who_joins_among_those_yet_to_act_has_a_turn_though_the_acting_one_was_moved_behind():
    table = play("next / place Ann after Cyd", Ann={"speed": 8}, Bob={"speed": 7}, Cyd={})
    table.do(Add(sheet("Eve", speed=6)))
    assert turns(table, 4) == "B1 E1 C1 B2"


def test_only_copies_share_a_roll_for_ties_though_the_dice_repeat():
    table = Table()
    for name in ("Orc", "Wolf", "Orc"):
        table.dice = LoadedDice(1)
        table.do(Add(sheet(name)))
    orc, wolf, second_orc = (one.tiebreak for one in table.encounter.combatants.values())
    assert orc == second_orc != wolf


@pytest.mark.parametrize("lines", ["place Ann after Cyd / set Ann reserve off", "set Ann reserve off / set Ann dx 5"])
def test_so_does_one_who_comes_out_of_reserve(lines):
    assert "A1" in turns(four(f"set Ann reserve / next / {lines}"), 3)


@pytest.mark.parametrize("passed", ["next", "next / next"])
def test_one_who_has_had_his_turn_gets_no_second_by_way_of_the_reserve(passed):
    table = four(f"{passed} / set Ann reserve / set Ann reserve off / place Ann after Cyd")
    assert turns(table, 5) == "C1 D1 B2 C2 A2"


@pytest.mark.parametrize(("speed", "expected"), [(9, "C1 D1 A2"), (1, "C1 E1 D1")])
def test_a_member_who_comes_back_has_a_turn_only_if_he_left_without_one(speed, expected):
    table, eve = four(""), Add(sheet("Eve", speed=speed), member=1)
    table.do(eve)
    table.play("next / next / next" if speed == 9 else "next / next").play("remove Eve").do(eve)
    assert turns(table.play("place Eve after Cyd"), 3) == expected


def test_turns_that_pass_in_a_reordered_round_change_only_the_turn():
    table = four("next / place Dee first / next")
    before, after = table.encounter, table.play("next").encounter
    assert [field for field in before.__struct_fields__ if getattr(before, field) != getattr(after, field)] == ["turn"]


@pytest.mark.parametrize("seed", range(20))
def test_everyone_has_one_turn_a_round_whatever_is_reordered(seed):
    random, table = Random(seed), Table(**{name: {} for name in ("Ann", "Bob", "Cyd", "Dee", "Eve")})
    throughout = {}
    for _ in range(300):
        fight = table.encounter
        some = tuple(random.sample(fight.order, random.randint(1, 3)))
        changes = [Place(some, random.choice([None, *fight.order])), Set(some, "dx", random.randint(6, 14)), Sort(True)]
        if len(fight.order) > 5:
            comings = [Remove(some[:1]), Mark(some[:1], "unconscious", 1)]
        else:
            comings = [Add(sheet("Orc", dx=random.randint(6, 14)))]
        action = random.choice([Next()] * 5 + changes + comings)
        table.do(action)
        now = table.encounter
        able = {one.id for one in now.in_order() if not one.stance.out}
        throughout[now.round] = throughout.get(now.round, able) & able
        if action == Next() and not any(one.stance.out for one in fight.in_order()):
            assert now.turn == coming(fight)[0]
    taken = defaultdict(list)
    for entry in table.log:
        if entry.kind == "turn":
            taken[entry.round].append(entry.who)
    assert table.encounter.round > 10
    slept = {(entry.round, entry.who) for entry in table.log if "unconscious" in entry.text}
    for number in range(1, table.encounter.round):
        assert len(set(taken[number])) == len(taken[number])
        assert all(who in taken[number] or (number, who) in slept for who in throughout[number])
