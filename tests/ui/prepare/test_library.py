import pytest
from PySide6.QtCore import QPoint

from gmtracker.controller import Controller
from gmtracker.formats.read import read_file
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.weapon import Attack
from tests.ui.sheet.pen import Pen, right_click


@pytest.fixture
def library(gm, qtbot):
    gm.press("Ctrl+L")
    qtbot.waitUntil(lambda: bool(gm.window.tabs.library().rows.items))
    return gm.window.tabs.library()


def listed(library):
    return [item.name for item in library.rows.items]


def find(gm, library, text):
    library.search.clear()
    library.focus_search()
    gm.type(text)


def command(gm, library, title):
    row = library.rows.visualRect(library.rows.currentIndex())
    right_click(library.rows.viewport(), row.center())
    gm.pick(title)


def test_six_orcs_take_four_gestures_and_the_keyboard_returns_to_the_list(gm):
    gm.press("Ctrl+L")
    gm.type("orc x6")
    gm.press("Return")
    assert gm.names == [f"Orc {number}" for number in range(1, 7)]
    assert gm.gestures == 4
    assert gm.list.hasFocus()
    assert gm.notice == ""


def test_several_rows_are_added_as_one_step(gm, library, desk):
    find(gm, library, "orc")
    library.rows.setFocus()
    gm.press("Shift+Down", "Return")
    assert len(gm.names) == 2
    gm.press("Ctrl+Z")
    assert gm.names == []


def test_the_options_apply_to_those_added_by_mouse(gm, library, desk):
    find(gm, library, "wolf")
    library.side.setCurrentText("Ally")
    library.copies.setValue(2)
    for box in (library.colours, library.reserve, library.hidden):
        box.click()
    gm.click(library.go)
    first, second = desk.encounter.combatants.values()
    assert (first.side, first.reserve, first.hidden) == ("ally", True, True)
    assert "" != first.colour != second.colour


def test_search_forgives_a_slip_and_the_arrows_choose(gm, library):
    find(gm, library, "ocr")
    second = listed(library)[1]
    gm.press("Down", "Return")
    assert gm.names == [second]
    assert second.startswith("Orc ")


@pytest.mark.parametrize(
    ("typed", "cause"), [("zzzz", "Nothing in the library"), ("orc x1000000", "500"), ("orc x0", "1")]
)
def test_what_cannot_be_added_is_explained_under_the_search_box(gm, library, typed, cause):
    gm.type(typed)
    gm.press("Return")
    assert cause in library.trouble.text()
    assert (gm.names, library.search.text()) == ([], typed)


def test_editing_either_a_copy_or_its_source_leaves_the_other(gm, library, desk):
    find(gm, library, "orc")
    gm.click(library.go)
    st = gm.who("Orc").sheet.st
    gm.click_button("Edit")
    pen = Pen(gm, library.editor.view)
    assert "Roll ST" not in pen.names
    pen.write("ST", "19")
    gm.press("Escape")
    assert (desk.controller.library.sheet(library.rows.chosen[0].id).st, gm.who("Orc").sheet.st) == (19, st)
    assert library.rows.hasFocus()


def test_new_creatures_open_ready_to_be_named(gm, library):
    for name in ("", "Mimic"):
        gm.click_button("New")
        gm.type(name)
        gm.press("Return")
        gm.click_button("Back to the list")
    assert {"New creature", "Mimic"} <= set(listed(library))


def test_ctrl_l_goes_from_the_editor_back_to_the_search(gm, library):
    gm.click_button("Edit")
    gm.press("Ctrl+L")
    gm.type("orc x2")
    gm.press("Return")
    assert gm.names == ["Orc 1", "Orc 2"]


def test_undoing_a_creature_closes_its_editor(gm, library):
    gm.click_button("New")
    gm.press("Escape", "Ctrl+Z")
    assert library.rows.isVisible()


def test_deleting_is_undone(gm, library):
    before = listed(library)
    library.rows.setFocus()
    gm.press("Down", "Shift+Down", "Delete")
    assert listed(library) == before[:1] + before[3:]
    gm.press("Ctrl+Z")
    assert listed(library) == before


def test_those_who_were_chosen_stay_so_when_the_library_changes(gm, library, desk):
    wanted = [library.rows.items[row] for row in (1, 2, 3, 7, 9, 10)]
    library.rows.choose(wanted.__contains__)
    desk.controller.library.save([Sheet("Aardvark")])
    assert library.rows.chosen == wanted


def test_folders_and_tags_narrow_the_list(gm, library):
    for title, text, shelf in (("Move to a folder…", "Hills/Caves", "Hills"), ("Tags…", "act two", "#act two")):
        find(gm, library, "ogre")
        command(gm, library, title)
        gm.type(text)
        gm.press("Return")
        library.search.clear()
        library.shelf.setCurrentText(shelf)
        assert listed(library) == ["Bridge Ogre"]


def test_a_group_is_saved_from_the_selection_and_added_whole(gm, library, desk):
    desk.run("add orc x2")
    desk.run("add ash wolf")
    desk.select(desk.encounter.order)
    library.save_group()
    gm.settle()
    gm.type("Raiders")
    gm.press("Return")
    desk.controller.encounters.new()
    find(gm, library, "raiders")
    gm.press("Return")
    assert sorted(gm.names) == ["Ash Wolf", "Orc 1", "Orc 2"]


def test_a_combatant_is_saved_to_the_library_from_his_sheet(gm, qtbot):
    gm.press("Ctrl+Shift+N")
    gm.type("Ferryman")
    gm.press("Return")
    Pen(gm, gm.window.tabs.sheet().view).click("Save to the library")
    gm.press("Ctrl+L")
    qtbot.waitUntil(lambda: "Ferryman" in listed(gm.window.tabs.library()))


def test_another_campaigns_library_is_taken_and_a_roster_exported(gm, library, tmp_path):
    with Controller.open(tmp_path / "old.gmt") as old:
        old.library.save([Sheet("Tide Hag", st=17)])
    gm.click_button("More")
    gm.pick("Take the library of another campaign…")
    gm.choose_file(tmp_path / "old.gmt")
    find(gm, library, "tide hag")
    gm.click_button("More")
    gm.pick("Export this list as a CSV roster…")
    gm.choose_file(tmp_path / "hags")
    assert [(r.sheet.name, r.sheet.st) for r in read_file(tmp_path / "hags.csv")] == [("Tide Hag", 17)]


def test_saving_a_group_says_who_is_in_it(gm):
    gm.enter("add orc x3")
    gm.click_cell("Orc 2")
    gm.enter("group save Guard")
    assert gm.notice == "Saved Orc 2 as the group Guard."


def test_f2_edits_what_the_search_has_found(gm, library):
    find(gm, library, "ogre")
    gm.press("F2")
    assert library.editor.view.subject.name == "Bridge Ogre"


def test_a_click_on_an_option_leaves_the_keyboard_in_the_search(gm, library, desk):
    gm.click(library.reserve, QPoint(6, 8))
    gm.type("wolf")
    gm.click(library.go)
    assert library.search.hasFocus()
    assert [one.reserve for one in desk.encounter.in_order()] == [True]


def test_a_name_that_misses_the_search_box_runs_no_command(gm, library, desk):
    desk.run("add orc")
    desk.select(desk.encounter.order)
    before = desk.encounter
    library.reserve.setFocus()
    gm.type("undead")
    assert desk.encounter is before


def test_a_duplicate_keeps_its_tags(gm, library, desk):
    find(gm, library, "wolf")
    desk.controller.library.tag([library.rows.chosen[0].id], ["pack"])
    command(gm, library, "Duplicate")
    assert len(desk.controller.library.search("", tag="pack")) == 2


def test_a_click_on_a_number_box_lets_typing_replace_what_it_shows(gm, library):
    gm.click(library.copies.lineEdit(), library.copies.lineEdit().rect().center() + QPoint(10, 0))
    gm.type("6")
    assert library.copies.value() == 6


def test_the_copies_box_keeps_its_number_unless_one_is_typed(gm, library):
    gm.click(library.copies.lineEdit())
    gm.type("3")
    for typed, total in (("orc", 3), ("wolf x1", 4), ("ogre x2", 6), ("orc", 9)):
        gm.press("Ctrl+L")
        gm.type(typed)
        gm.press("Return")
        assert len(gm.names) == total


def test_ctrl_l_looks_beyond_a_folder_that_was_left_chosen(gm, library, desk):
    desk.controller.library.save([Sheet("Yeti")], "Hills/Peaks")
    library.shelf.setCurrentText("Hills")
    gm.type("orc x2")
    gm.press("Return")
    assert library.trouble.text() == "Nothing in “Hills” matches “orc”."
    gm.press("Esc", "Ctrl+L")
    gm.type("orc x2")
    gm.press("Return")
    assert gm.names == ["Orc 1", "Orc 2"]


def test_a_delete_tells_of_all_that_went(gm, library, desk):
    desk.run("add bridge ogre")
    desk.run("group save Bridge Ogres")
    gm.type("bridge ogre")
    library.rows.setFocus()
    gm.press("Shift+Down", "Delete")
    assert gm.notice == "Removed the group Bridge Ogres. Removed Bridge Ogre from the library."


@pytest.mark.parametrize("way", ["typed", "sheet", "command"])
def test_a_combatant_is_saved_under_his_own_name_and_a_copy_under_its_creatures(gm, desk, way):
    gm.enter("add orc x2")
    gm.enter("set orc2 name Grishnak")
    for name, said in (("Grishnak", "Library: 1 added."), ("Orc 1", "Library: 0 added, 1 already there.")):
        gm.click_cell(name)
        if way == "typed":
            gm.enter("library save .")
        elif way == "sheet":
            Pen(gm, gm.window.tabs.sheet().view).click("Save to the library")
        else:
            gm.press("F1")
            gm.type("save to the library")
            gm.press("Return")
        assert gm.notice == said
    assert desk.controller.library.pick("grishnak").name == "Grishnak"


def test_a_library_creatures_dice_follow_its_st(gm, library, desk):
    desk.controller.library.save([Sheet("Yeti", st=10, attacks=(Attack("Club", 12, "1d cr", based_on="swing"),))])
    find(gm, library, "yeti")
    gm.press("F2")
    Pen(gm, library.editor.view).write("ST", "14")
    assert library.editor.view.subject.sheet.attacks[0].damage == "2d cr"
