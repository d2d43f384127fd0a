"""Which sheet is shown, and what becomes of an edit when that changes."""

from random import Random

import pytest
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QMenu

from gmtracker.controller import Controller
from gmtracker.encounter.actions import Add, Remove
from gmtracker.rules.sheet import Sheet
from gmtracker.ui import theme
from gmtracker.ui.desk import Offer
from tests.ui.sheet.pen import right_click


def test_it_shows_the_selected_one_or_else_the_acting_one(pen, gm, desk):
    gm.click_cell("Orc")
    assert pen.read("Name", "ST") == ["Orc", "12"]
    desk.run("next")
    desk.select([])
    assert pen.read("Name") == "Knight"


def test_a_sheet_is_made_from_nothing_by_keyboard_alone(pen, gm):
    gm.press("Ctrl+Shift+N")
    for text in ("Troll", "20", "13", "8", "14"):
        gm.type(text)
        gm.press("Tab")
    gm.press("Escape")
    troll = gm.who("Troll")
    assert (troll.hp, troll.sheet.speed, troll.sheet.will) == (20, 6.75, 8)


def test_an_empty_encounter_offers_a_new_creature(gm, desk):
    desk.do(Remove(desk.encounter.order))
    gm.click_button("New creature")
    gm.type("Imp")
    gm.press("Return")
    assert gm.names == ["Imp"]


def test_the_arrow_keys_reach_every_cell(pen, gm, desk):
    desk.run("rule swashbuckling on")
    pen.click("Attack 3 details")
    gm.press("Ctrl+1", "Home")
    reached = {pen.view.page.cursor_cell().name}
    for _ in pen.names:
        pen.gm.press("Right")
        reached.add(pen.view.page.cursor_cell().name)
    assert reached == set(pen.names)
    assert len(pen.names) == len(reached)


def test_arrows_typing_and_delete_edit_without_the_mouse(pen, gm):
    gm.press("Ctrl+1", "Down", "Down", "Down", "Down")
    name = pen.view.page.cursor_cell().name
    gm.type("15")
    gm.press("Return")
    assert pen.read(name) == "15"
    pen.write("Will", "14")
    gm.press("Delete")
    assert (pen.read("Will"), gm.names) == ("10", ["Knight", "Orc"])


def test_escape_gives_an_edit_up(pen, gm):
    pen.click("ST")
    gm.type("3")
    gm.press("Escape")
    assert (pen.sheet.st, pen.view.editor) == (14, None)


def test_clicking_another_row_saves_the_edit_to_its_own_combatant(pen, gm):
    pen.click("ST")
    gm.type("17")
    gm.click_cell("Orc")
    gm.settle()
    assert (gm.who("Knight").sheet.st, gm.who("Orc").sheet.st, pen.read("Name")) == (17, 12, "Orc")


def test_an_edit_outlasts_the_turn_and_the_selection(pen, gm, desk):
    pen.click("ST")
    gm.type("1")
    desk.run("next")
    desk.run("next")
    desk.select([gm.who("Orc").id])
    desk.run("hurt knight 3")
    assert pen.read("Name", "Present HP") == ["Knight", "11"]
    gm.type("7")
    gm.press("Return")
    assert (gm.who("Knight").sheet.st, gm.who("Orc").sheet.st, pen.read("Name")) == (17, 12, "Orc")


def test_a_refused_edit_stays_with_its_combatant_when_another_is_clicked(pen, gm):
    pen.click("ST")
    gm.type("1x")
    gm.click_cell("Orc")
    gm.settle()
    assert (pen.read("Name"), pen.view.editor.text) == ("Knight", "1x")
    pen.click("DX")
    gm.press("Escape")
    assert pen.read("Name") == "Orc"


@pytest.mark.parametrize("how", ["undone", "another encounter", "another campaign"])
def test_an_edit_never_reaches_whoever_has_taken_over_the_id(pen, gm, desk, tmp_path, how):
    gm.click_cell("Orc")
    orc = gm.who("Orc").id
    pen.click("ST")
    gm.type("19")
    if how == "undone":
        desk.controller.undo()
    elif how == "another encounter":
        desk.controller.encounters.new()
    else:
        desk.switch(Controller.open(tmp_path / "other.gmt"))
    while orc not in desk.encounter.combatants:
        desk.do(Add(Sheet("Bystander")))
    pen.view.editor.box.setFocus()
    gm.press("Return")
    assert desk.encounter.combatants[orc].sheet.st == 10
    assert (pen.view.editor.text, pen.complaint[:6]) == ("19", "Orc is")


def test_an_edit_follows_its_row_when_the_list_changes_under_it(pen, gm, desk):
    pen.ask("Skill 1", "Remove Broadsword")
    pen.click("Skill 1 level")
    gm.type("15")
    desk.controller.undo()
    gm.press("Return")
    assert [(skill.name, skill.level) for skill in pen.sheet.skills] == [("Broadsword", 16), ("Shield", 15)]


@pytest.mark.parametrize("leave", ["Escape", "Ctrl+Return", "Ctrl+L"])
def test_notes_are_saved_however_they_are_left(pen, gm, leave):
    pen.click("Notes")
    gm.type("<b>Owes</b>")
    gm.press("Return")
    gm.type("money")
    gm.press(leave)
    gm.settle()
    assert gm.who("Knight").sheet.notes == "<b>Owes</b>\nmoney"


def test_closing_the_window_saves_what_is_being_typed(pen, gm, desk):
    pen.click("ST")
    gm.type("18")
    gm.window.close()
    with Controller.open(desk.controller.path) as reopened:
        assert reopened.encounter.in_order()[0].sheet.st == 18


def test_one_undo_takes_back_one_edit(pen, gm):
    pen.write("ST", "18")
    gm.press("Ctrl+Z")
    assert pen.read("ST", "Present HP") == ["14", "14"]


def test_a_choice_of_one_has_radio_marks(pen, gm):
    pen.click("Posture")
    assert all(item.actionGroup().isExclusive() for item in gm.popup.actions())


def test_a_messages_offer_can_be_taken_while_a_box_is_open(pen, gm, desk):
    pen.click("ST")
    desk.say("Rest?", "text", Offer("Lie down", lambda: desk.run("set knight posture lying")))
    gm.press("Ctrl+Return")
    assert gm.who("Knight").stance.posture == "lying"


def test_a_refused_click_is_explained_beside_it(pen, desk):
    desk.run("next")
    desk.run("finish")
    pen.click("Roll DX")
    assert "finished" in pen.complaint


def test_the_page_follows_the_scheme_and_the_zoom(pen, gm, dressed_app):
    tall = pen.cell("ST").box[3]
    theme.apply(theme.DARK, QFont(dressed_app.font().family(), 14))
    gm.settle()
    assert pen.cell("ST").box[3] > tall
    assert pen.view.page.grab().toImage().pixelColor(1, 1) == theme.DARK.base


def test_a_restless_hand_breaks_nothing_and_undo_restores_the_sheets(pen, gm, desk):
    chance, before = Random(3), {one.name: one.sheet for one in desk.encounter.in_order()}
    texts = ["", "7", "-2", "no", "Axe 12", "<b>x", "2d+1 cut", "1,5", "999999999999", "4/2*"]
    keys = ["Return", "Return", "Tab", "Shift+Backtab", "Escape"]
    first = desk.controller.undo_label
    for _ in range(60):
        if gm.popup:
            gm.press("Down", "Return" if isinstance(gm.popup, QMenu) else "Escape")
        elif pen.view.editor:
            pen.view.editor.box.setFocus()
            gm.type(chance.choice(texts))
            gm.press(*chance.sample(keys, 2))
        elif chance.random() < 0.15:
            desk.select([chance.choice(desk.encounter.order)])
        elif (name := chance.choice(pen.names)) != "Portrait":
            pen.click(name)
    assert {one.name: one.sheet for one in desk.encounter.in_order()} != before
    while desk.controller.undo_label != first:
        desk.controller.undo()
    assert {one.name: one.sheet for one in desk.encounter.in_order()} == before


def test_a_right_click_that_ends_an_edit_offers_nothing_on_the_next_ones_sheet(pen, gm, desk):
    pen.click("ST")
    gm.type("15")
    desk.select([gm.who("Orc").id])
    right_click(pen.view.page, pen.reach("DX"))
    assert (gm.who("Knight").sheet.st, pen.read("Name"), gm.popup) == (15, "Orc", None)


def test_escape_on_the_list_gives_up_a_refused_edit(gm, pen):
    pen.write("IQ", "1o")
    gm.click_cell("Orc")
    assert pen.sheet.name == "Knight"
    gm.press("Esc")
    assert (pen.sheet.name, pen.view.editor, gm.who("Knight").sheet.iq) == ("Orc", None, 10)
