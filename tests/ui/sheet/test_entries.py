import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.ui.sheet import entries


@pytest.mark.parametrize(("text", "number"), [("5.25", 5.25), ("5,25", 5.25), ("1,200", 1200), ("0,125", 0.125)])
def test_a_comma_is_read_as_people_mean_it(text, number):
    assert entries.decimal(text, "Weight") == number


@given(st.text(alphabet="0123456789+-−.,;()dx/ swcut²٣e", max_size=14) | st.text(max_size=20))
def test_any_text_gives_a_value_or_a_refusal(text):
    for read, kind in (
        (lambda: entries.whole(text, "ST"), int),
        (lambda: entries.decimal(text, "Speed"), float),
        (lambda: entries.levelled(text, "Stealth 12"), tuple),
        (lambda: entries.damage_text(text, Sheet("Orc")), str),
    ):
        try:
            result = read()
        except Refusal as refusal:
            result, kind = str(refusal)[-1], str
        assert isinstance(result, kind)
