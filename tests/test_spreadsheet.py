import pytest

from gmtracker.spreadsheet import guarded, unguarded


@pytest.mark.parametrize("text", ["=1+1", "\t@x", " -2", "\uff1d1", "'=1", "''+1"])
def test_a_formula_is_guarded_and_comes_back_as_it_was(text):
    assert guarded(text) == f"'{text}"
    assert unguarded(guarded(text)) == text


@pytest.mark.parametrize("text", ["", "Orc", "'Arry", "1d-1"])
def test_other_text_is_left_alone(text):
    assert guarded(text) == unguarded(text) == text
