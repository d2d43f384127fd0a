"""However a block writes its shield, this guard has Dodge 9, Parry 10 and Block 10 without it."""

import pytest

from gmtracker.formats.read import read_text
from gmtracker.formats.sheet_text import describe

BARE, SHIELDED = "Dodge 9; Parry 10; Block 10", "Dodge 11; Parry 12; Block 12"


def guard(defenses, notes="", *, move=6, skills="Broadsword (14): 1d+3 cut. Reach 1.\nSkills: Shield-14."):
    text = f"Guard\nST 12; DX 12; IQ 10; HT 12.\nSpeed 6; Move {move}; {defenses}.\n{skills}\nNotes: {notes}"
    return read_text(text)[0].sheet


def scores(sheet):
    return sheet.dodge, sheet.parry, sheet.block, sheet.db


@pytest.mark.parametrize(
    ("defenses", "notes"),
    [
        (BARE, "Carries a shield (DB 2, not included above)."),
        (BARE, "Its defenses don’t include DB 2."),
        (BARE, "A shield gives DB 2, to be added to each defense."),
        (BARE, "Has a shield (DB\n2), and leather (DR 2, included above)."),
        (BARE, "Has a shield (DB 2). Squires have a buckler (DB 1, included)."),
        (BARE, "Its gear includes a shield (DB 2)."),
        ("Dodge 9+DB; Parry 10+DB; Block 10+DB", "DB2"),
        ("Dodge 9 (11 with shield); Parry 10 (12); Block 10/12; DB 2", ""),
        ("Dodge 11 (9 without shield); Parry 12 (10); Block 12 (with shield)", "DB 2"),
        ("Dodge 11 (incl. DB 2); Parry 12; Block 12", ""),
        (SHIELDED, "Carries a shield (DB 2, included above)."),
        (SHIELDED, "Its shield’s +2 DB is already counted."),
        (SHIELDED, "Includes +2 for its shield."),
        (SHIELDED, "Defenses include a medium shield."),
    ],
)
def test_what_the_text_says_of_db_is_enough(defenses, notes):
    assert scores(guard(defenses, notes, skills="")) == (9, 10, 10, 2)


@pytest.mark.parametrize("defenses", [BARE, SHIELDED, "Dodge 9; Parry 10; Block 12", "Dodge 9; Parry 10"])
@pytest.mark.parametrize("notes", ["Has a shield (DB 2).", "Has a medium shield."])
def test_where_the_text_does_not_say_the_skills_do(defenses, notes):
    assert scores(guard(defenses, notes)) == (9, 10, 10, 2)


def test_a_load_that_shows_only_in_move_does_not_hide_the_db_in_dodge():
    assert scores(guard("Dodge 9; Parry 12; Block 12", "DB 2.", move=3)) == (7, 10, 10, 2)


def test_one_high_defense_does_not_lower_the_others():
    assert scores(guard("Dodge 9; Parry 11; Block 10", "DB 1.")) == (9, 11, 10, 1)


def test_db_also_comes_out_of_a_weapons_own_parry():
    sheet = guard(SHIELDED, "DB 2, included.", skills="Sword (14): 2d cut, Parry 12\nKnife (12): 1d imp, Parry 10")
    assert [sheet.parry_score(attack).value for attack in sheet.attacks] == [10, 8]


def test_a_sheet_that_is_pasted_back_in_does_not_lose_its_db_again():
    sheet = guard(f"{SHIELDED}; Encumbrance 1", "Carries a shield (DB 2, included above).")
    assert scores(read_text(describe(sheet))[0].sheet) == scores(sheet) == (9, 10, 10, 2)
