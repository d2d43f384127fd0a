import pytest

from gmtracker.campaign.add_line import AddLine, read_add
from gmtracker.rules.value import Refusal


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("orc", AddLine("orc")),
        ("Orc Warlord X3 ALLY", AddLine("Orc Warlord", 3, side="ally")),
        (r"C:\My Sheets\new  orc.gcs x2", AddLine(r"C:\My Sheets\new  orc.gcs", 2)),
        (r'"C:\a pc\orc x2.gcs" as "Foe Hammer" pc', AddLine(r"C:\a pc\orc x2.gcs", None, "Foe Hammer", "pc")),
        ("Sam's orc.gcs as Sam's Friend foe x2", AddLine("Sam's orc.gcs", 2, "Sam's Friend", "foe")),
        ("orc pc as Ally", AddLine("orc", None, "Ally", "pc")),
        ("orc x6 colors reserve", AddLine("orc", 6, flags=frozenset({"colours", "reserve"}))),
        ("pc", AddLine("pc")),
    ],
)
def test_source_and_options_are_told_apart(text, line):
    assert read_add(text) == line


def test_a_file_that_exists_keeps_words_that_look_like_options():
    name = "tough as nails.gcs"
    assert read_add(f"{name} pc", exists=name.__eq__) == AddLine(name, side="pc")


@pytest.mark.parametrize("text", ["", "orc x0", "orc x-1", "orc x1000000", "orc " * 500])
def test_nonsense_is_refused(text):
    with pytest.raises(Refusal):
        read_add(text)
