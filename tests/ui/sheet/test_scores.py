import pytest
from PySide6.QtCore import QPoint

from gmtracker.encounter import views


def test_derived_values_follow_an_attribute(pen, gm):
    pen.write("DX", "16")
    assert pen.read("Speed", "Basic Move", "Basic Dodge") == ["7", "7", "11"]
    assert pen.read("Dodge") == gm.read("Knight", "dodge") == "13"


def test_an_override_is_kept_as_an_adjustment_until_it_is_reset(pen, gm):
    assert pen.cell("Will").clear is None
    pen.write("Will", "13")
    pen.write("IQ", "12")
    assert pen.read("Will", "Per") == ["15", "12"]
    assert pen.cell("Will").tip == "Follows IQ, +3 on this sheet"
    pen.ask("Will", "Reset Will to follow IQ")
    assert pen.read("Will") == "12"


def test_emptying_a_derived_value_resets_it(pen):
    pen.write("Speed", "6,75")
    assert pen.sheet.speed == 6.75
    pen.write("Speed", "")
    assert pen.sheet.speed == 6


def test_wounds_are_kept_when_hp_grows(pen, gm):
    pen.write("Present HP", "9")
    pen.write("Maximum HP", "20")
    assert (gm.who("Knight").hp, pen.sheet.hp) == (15, 20)


def test_no_fp_and_no_block_can_be_stated_and_taken_back(pen):
    pen.write("Maximum FP", "no")
    pen.write("Basic Block", "no")
    assert (pen.sheet.fp, pen.sheet.block, pen.read("Block")) == (None, None, "–")
    pen.write("FP", "")
    pen.write("Basic Block", "12")
    assert (pen.sheet.fp, pen.read("Block")) == (12, "14")


def test_encumbrance_db_and_sm_change_the_live_numbers(pen, gm):
    pen.choose("Encumbrance", "Medium (2)")
    pen.write("DB", "3")
    pen.write("SM", "+1")
    assert (pen.read("Move", "Dodge"), pen.sheet.sm) == (["3", "11"], 1)


def test_thrust_and_swing_follow_st_even_if_stated(pen):
    pen.write("ST", "15")
    assert pen.read("Swing", "Attack 1 damage") == ["2d+1", "2d+2 cut"]
    pen.write("Swing", "3d")
    pen.write("ST", "10")
    assert pen.read("Thrust", "Swing", "Attack 1 damage") == ["1d-2", "2d-1", "2d cut"]


def test_live_defenses_show_the_rules_own_working(pen, gm, desk):
    gm.press("S")
    parry = views.row(desk.encounter, gm.who("Knight").id).parry.score
    assert (pen.read("Parry"), pen.cell("Parry").tip) == ("8", parry.working)
    pen.click("stunned")
    assert pen.read("Parry") == "14"


def test_the_sheets_maneuvers_have_the_same_letters_as_the_lists(pen, gm):
    pen.click("Maneuver")
    gm.press("F")
    assert gm.window.desk.current.stance.maneuver == "feint"


def test_posture_maneuver_side_and_conditions_are_set_from_the_sheet(pen, gm):
    pen.choose("Posture", "Kneeling")
    pen.choose("Maneuver", "All-Out Defense (Dodge)")
    pen.choose("Side", "Ally")
    pen.click("Add a condition")
    gm.type("drunk")
    gm.press("Return")
    him = gm.who("Knight")
    assert (him.stance.posture, him.stance.maneuver, him.side) == ("kneeling", "all-out-defense-dodge", "ally")
    assert "drunk" in pen.names


@pytest.mark.parametrize(
    ("cell", "text", "cause"),
    [
        ("ST", "strong", "whole number"),
        ("ST", "-1", "ST must be from 0"),
        ("SM", "51", "SM must be from -50 to 50"),
        ("Speed", "nan", "number such as 5.25"),
        ("Name", " ", "needs a name"),
        ("Swing", "lots", "needs dice"),
        ("Attack 1 damage", "2d+1 ctu", "cannot be rolled"),
        ("Attack 1 damage", "999d cut", "number of dice"),
        ("DR of the Torso", "thick", "is not a DR"),
    ],
)
def test_bad_input_is_refused_beside_its_cause_and_stays_to_be_mended(pen, desk, cell, text, cause):
    before = desk.encounter
    pen.write(cell, text)
    assert cause in pen.complaint
    assert pen.view.editor.text == text
    assert 0 < pen.view.editor.note.y() - pen.view.editor.box.geometry().bottom() < 5
    assert desk.encounter is before


@pytest.mark.parametrize(("cell", "target"), [("Roll DX", 12), ("Roll Shield", 14), ("Roll Dodge", 12)])
def test_a_click_raises_the_roll(pen, desk, cell, target):
    pen.click(cell)
    (roll,) = desk.encounter.waiting
    assert views.prompt(desk.encounter, roll).score.value == target


def test_a_roll_takes_a_modifier_from_its_menu_or_the_keys(pen, gm, desk):
    pen.ask("Roll Per", "Roll at -3")
    gm.press("Ctrl+1")
    gm.type("+2")
    gm.press("Return")
    assert [views.prompt(desk.encounter, roll).score.value for roll in desk.encounter.waiting] == [7, 12]


@pytest.mark.parametrize("how", ["mouse", "keys", "keys with a modifier"])
def test_the_total_typed_after_raising_a_roll_answers_it(pen, gm, desk, how):
    if how == "mouse":
        pen.click("Roll DX")
    else:
        gm.press("Ctrl+1")
        pen.view.page.move_to(pen.cell("Roll DX"))
        gm.type("" if how == "keys" else "-1")
        gm.press("Return")
    assert len(desk.encounter.waiting) == 1
    gm.type("11")
    gm.press("Return")
    assert desk.encounter.waiting == ()


def test_after_an_edit_by_mouse_the_single_keys_are_the_lists_again(pen, gm):
    pen.write("ST", "15")
    gm.press("S")
    assert (pen.sheet.st, gm.who("Knight").stance.has("stunned")) == (15, True)


def test_a_click_on_the_blank_page_saves_an_edit(pen, gm):
    pen.click("ST")
    gm.type("15")
    gm.click(pen.view.page, QPoint(200, 2))
    assert (pen.sheet.st, pen.view.editor) == (15, None)
