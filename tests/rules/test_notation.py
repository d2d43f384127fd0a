"""Reading damage, DR and traits as they are written."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtracker.rules.body import parse_armor
from gmtracker.rules.dice import Damage, parse_damage
from gmtracker.rules.traits import recognise
from gmtracker.rules.value import Refusal

PIECES = [*"0123456789d+-x()[]./*, ", "cut", "pi++", "ex", "inf", "vs", "99999", "0.0000001", "٣", "²", "−", "\n", "nw"]
SCRAPS = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("2d+1 cut", Damage(2, 1, type="cut")),
        ("1d−2 Crushing", Damage(1, -2, type="cr")),
        ("6d×3(2) pi++", Damage(6, 0, 3, 2, "pi++")),
        ("10(0.5) imp", Damage(0, 10, 1, Fraction(1, 2), "imp")),
        ("4d [2d] cr ex", Damage(4, type="cr", explosive=True, fragments=2)),
        ("Blinds", None),
        ("1d burn/point", None),
    ],
)
def test_damage(text, damage):
    assert parse_damage(text) == damage


@pytest.mark.parametrize("text", ["999999999d", "201d cr", "2d(0) cut", "100dx99999", "9" * 5000])
def test_damage_past_the_limits_is_refused(text):
    with pytest.raises(Refusal):
        parse_damage(text)


@pytest.mark.parametrize("divisor", ["0.0000001", "0.333333333", "1234567", "inf"])
def test_any_divisor_is_written_as_it_was_read(divisor):
    damage = parse_damage(f"2d({divisor}) cut")
    assert parse_damage(str(damage)) == damage


def test_the_least_damage_is_0_for_crushing_and_1_otherwise():
    assert [parse_damage(f"1d-4 {kind}").total(1) for kind in ("cr", "cut")] == [0, 1]


@settings(max_examples=300)
@given(st.sampled_from(["", "2d", "2d(", "4/"]), SCRAPS, st.sampled_from(["", " cut", ") cr"]))
def test_any_text_is_refused_or_read_to_what_it_writes(start, middle, end):
    for read in (parse_damage, parse_armor):
        try:
            value = read(start + middle + end)
        except Refusal:
            continue
        assert value is None or str(read(str(value))) == str(value)


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Hard to Kill 2", [("hard to kill", 2)]),
        ("Combat\u00a0Reflexes", [("combat reflexes", 1)]),
        ("Injury Tolerance (Unliving, No Neck)", [("unliving", 1), ("no neck", 1)]),
        ("Vulnerability (Silver x3)", [("vulnerability", 3)]),
        ("360° Vision", [("360° vision", 1)]),
        ("Fragile (Combustible)", []),
    ],
)
def test_traits(text, traits):
    assert [trait[:2] for trait in recognise(text)] == traits
