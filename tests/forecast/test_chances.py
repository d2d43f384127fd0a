"""The forecast against fights whose answer is known."""

from fractions import Fraction
from random import Random

import pytest

from gmtracker.forecast.tactics import Tactics
from gmtracker.forecast.tally import Estimate, Tally, length_bands, wilson
from tests.encounter.table import armed, weapon
from tests.forecast.casts import FIGHTER, cast, forecast_of

POINT_BLANK = Tactics(yards=2)
# Of 216 rolls against skill 16: 6 or less is a critical hit, 17 a miss and 18 a critical miss.
CRITICAL, ORDINARY, FUMBLE = Fraction(20, 216), Fraction(192, 216), Fraction(1, 216)
DODGES = {8: Fraction(56, 216), 12: Fraction(160, 216)}


def gunman(speed, dodge, damage="100 pi"):
    """He has one hit location, and any hit kills him."""
    return armed(weapon("Gun", 16, damage, range="100"), speed=speed, dodge=dodge, body="Formless")


def kills(dodge):
    return CRITICAL + ORDINARY * (1 - DODGES[dodge])


def test_one_shot_wins_as_often_as_it_lands():
    encounter = cast({"Ann": gunman(7, 8)}, {"Bob": gunman(5, 12, "Blinds")})
    tally = forecast_of(encounter, 3000, Tactics(yards=2, rounds=1)).tally
    assert tally.chance_of("win").low < kills(12) < tally.chance_of("win").high


def test_a_duel_to_the_first_hit_agrees_with_its_exact_solution():
    """Only a critical miss is not followed through: it is taken as a loss for one bound, and a win for the other."""
    tally = forecast_of(cast({"Ann": gunman(7, 8)}, {"Bob": gunman(5, 12)}), 4000, POINT_BLANK).tally
    ann, bob = kills(12), kills(8)
    again = (1 - ann - FUMBLE) * (1 - bob - FUMBLE)
    least = ann / (1 - again)
    most = least + (FUMBLE + (1 - ann - FUMBLE) * FUMBLE) / (1 - again)
    wins = tally.chance_of("win")
    assert most - least < 0.01
    assert wins.low < least < most < wins.high
    assert tally.rounds.low < 1 / (1 - (1 - ann) * (1 - bob)) < tally.rounds.high
    assert tally.dies(1) == tally.falls(1) == tally.any_death
    assert tally.dies(1).value == pytest.approx(1 - wins.value, abs=0.002)


@pytest.mark.parametrize("one", [gunman(6, 8), FIGHTER])
def test_equal_sides_in_random_order_come_out_even(one):
    tally = forecast_of(cast({"Ann": one, "Bea": one}, {"Cyd": one, "Dee": one}), 800, POINT_BLANK).tally
    decided = wilson(tally.verdicts["win"], tally.verdicts["win"] + tally.verdicts["loss"])
    assert decided.low < 0.5 < decided.high


@pytest.mark.parametrize("lines", ["place Bob first", "place Bob first / next", "place Ann last"])
def test_an_order_that_is_settled_is_kept(lines):
    encounter = cast({"Ann": gunman(6, 8)}, {"Bob": gunman(6, 8)}, lines)
    assert forecast_of(encounter, 300, POINT_BLANK).tally.chance_of("win").high < 0.3


def test_a_fight_that_cannot_end_is_a_draw():
    statue = armed(weapon("Gaze", 14, "Blinds"))
    tally = forecast_of(cast({"Ann": statue}, {"Bob": statue}), 5, Tactics(rounds=7)).tally
    assert (tally.verdicts, tally.lengths) == ({"draw": 5}, {7: 5})


def test_wilsons_interval():
    assert wilson(81, 263) == pytest.approx((81 / 263, 0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert wilson(29, 29) == pytest.approx((1, 0.8830, 1), abs=1e-4)
    assert wilson(0, 0) == Estimate(0, 0, 1)


def test_the_interval_holds_the_truth_19_times_in_20():
    random = Random(1)
    intervals = [wilson(sum(random.random() < 0.1 for _ in range(200)), 200) for _ in range(1000)]
    assert sum(low <= 0.1 <= high for _, low, high in intervals) == pytest.approx(950, abs=20)


def test_a_difference_must_be_more_than_chance():
    assert wilson(560, 1000).differs_from(wilson(500, 1000))
    assert not wilson(530, 1000).differs_from(wilson(500, 1000))
    assert not wilson(0, 10).differs_from(wilson(0, 10))


def test_the_bands_of_a_chart_hold_every_fight_once():
    tally = Tally.empty()
    tally.lengths.update({2: 50, 9: 30, 40: 19, 400: 1})
    tally.verdicts["win"] = 100
    bands = length_bands([tally])
    assert (bands[0][0], bands[-1][0]) == ("1–2", "41+")
    assert sum(tally.ends_in(rounds).value for _, rounds in bands) == pytest.approx(1)
