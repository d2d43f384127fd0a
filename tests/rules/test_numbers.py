"""The tables and formulas, against the books' and the house rules' own values."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtracker.rules.attack import slam_damage
from gmtracker.rules.fighter import is_reeling
from gmtracker.rules.house import power_ratio, rescaled
from gmtracker.rules.rolls import judge, ways
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.size import range_penalty, rapid_fire_bonus, size_term
from gmtracker.rules.strength import basic_lift, strength_damage

STRENGTH = st.integers(1, 1000)


@pytest.mark.parametrize(
    ("skill", "triumphs", "last_success", "first_fumble"),
    [(3, 4, 4, 13), (6, 4, 6, 16), (14, 4, 14, 17), (15, 5, 15, 17), (16, 6, 16, 18), (25, 6, 16, 18)],
)
def test_success_and_criticals(skill, triumphs, last_success, first_fumble):
    for total in range(3, 19):
        result = judge(skill, total)
        assert (result.success, result.critical) == (total <= last_success, not triumphs < total < first_fumble)


@pytest.mark.parametrize("count", [1, 3, 11])
def test_the_ways_to_roll_each_total(count):
    assert dict(ways(count)) == dict((count @ icepool.d6).items())


@pytest.mark.parametrize(
    ("attacker", "target", "modifiers"),
    [
        (3, 0, (0, 0, -3, -3)),
        (3, -2, (-2, -2, -5, -5)),
        (4, 4, (4, 4, 0, 0)),
        (0, 6, (4, 6, 4, 4)),
        (-1, -1, (0, -1, 0, 0)),
        (-1, -2, (-1, -2, -1, 0)),
        (-2, 0, (0, 0, 2, 2)),
        (-2, -1, (1, -1, 1, 0)),
        (-10, -2, (4, -2, 4, 4)),
    ],
)
def test_the_four_size_rules(attacker, target, modifiers):
    rules = ("felltower", "target", "relative", "ignore-one")
    assert tuple(size_term(rule, attacker, target).amount for rule in rules) == modifiers


def test_the_range_table():
    steps = [2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]
    assert [range_penalty(yards) for yards in steps] == list(range(0, -17, -1))
    assert [range_penalty(yards + 0.5) for yards in steps] == list(range(-1, -18, -1))


def test_the_rapid_fire_table():
    firsts = [5, 9, 13, 17, 25, 50, 100, 200, 400]
    assert [rapid_fire_bonus(shots) for shots in firsts] == list(range(1, 10))
    assert [rapid_fire_bonus(shots - 1) for shots in firsts] == list(range(9))


@pytest.mark.parametrize(
    ("strength", "thrust", "swing", "lift"),
    [
        (1, "1d-6", "1d-5", Fraction(1, 5)),
        (7, "1d-3", "1d-2", Fraction(49, 5)),
        (8, "1d-3", "1d-2", 13),
        (13, "1d", "2d-1", 34),
        (28, "3d-1", "5d+1", 157),
        (43, "4d+1", "7d-1", 370),
        (55, "6d", "8d+1", 605),
        (119, "12d", "14d", 2832),
        (1000, "101d", "103d", 200_000),
    ],
)
def test_what_st_gives(strength, thrust, swing, lift):
    assert [str(strength_damage(strength, swung)) for swung in (False, True)] == [thrust, swing]
    assert basic_lift(strength) == lift


def test_slam_damage():
    dice = [slam_damage(hp, 5).roll_text for hp in (5, 6, 10, 11, 20, 29, 30)]
    assert dice == ["1d-3", "1d-2", "1d-2", "1d-1", "1d", "1d", "2d"]


@pytest.mark.parametrize(("full", "at_third", "below_third"), [(9, 3, 2), (10, 3, 3), (12, 4, 3), (13, 4, 4)])
def test_where_reeling_starts(full, at_third, below_third):
    for rule, first in (("at-third", at_third), ("below-third", below_third)):
        reels = [is_reeling(Sheet("Ann", st=full), hp, Ruleset(reeling=rule)) for hp in (first + 1, first)]
        assert reels == [False, True]


def test_the_power_ratio_is_a_point_a_point_among_people():
    assert [power_ratio(strength, 10) for strength in range(10, 21)] == list(range(11))


@given(STRENGTH, STRENGTH, st.integers(2, 100))
def test_contests_of_strength_depend_only_on_the_ratio(mine, his, scale):
    assert power_ratio(mine * scale, his * scale) == power_ratio(mine, his)
    assert rescaled(mine * scale, his * scale) == rescaled(mine, his)


@given(STRENGTH, STRENGTH)
def test_the_power_ratio_changes_sign_with_the_sides_and_never_punishes_strength(mine, his):
    assert power_ratio(mine, his) == -power_ratio(his, mine)
    assert power_ratio(mine + 1, his) >= power_ratio(mine, his)
