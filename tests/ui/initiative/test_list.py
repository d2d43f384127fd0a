import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.ui.hands import LEFT, PLAIN, Hands

CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
TOOLTIP = Qt.ItemDataRole.ToolTipRole
DEFENSES = ("dodge", "parry", "block")


def test_the_model_keeps_qts_contract_through_every_kind_of_change(window, qtmodeltester):
    table = window.initiative.table
    for line in ("next", "add orc x2", "remove orc1", "undo", "mark hrolf dead"):
        assert window.desk.run(line)
        qtmodeltester.check(table)


def test_an_empty_list_takes_keys_and_clicks(desk, open_window):
    gm = Hands(open_window(desk))
    gm.click(gm.list.viewport())
    gm.press("Down", "Return", "S")
    assert gm.notice.startswith("Select a combatant first")
    assert not gm.window.bar.buttons["next"].isEnabled()


def test_twelve_rows_fit_a_laptop_with_everything_else_showing(gm):
    window = gm.window
    assert (window.width(), window.height()) == (1366, 700)
    assert gm.list.viewport().height() // gm.list.cells.row_height >= 12
    assert not gm.list.horizontalScrollBar().isVisible()
    assert all(part.isVisible() for part in (window.exchange, window.log, window.entry, window.tabs.built["sheet"]))
    assert window.log.height() >= 80


def test_a_changed_number_says_so_and_shows_its_working(gm):
    assert gm.hear("Dame Oriel", "parry") == "Parry 10, usually 17"
    assert gm.hear("Hrolf", "block") == "Block none"
    assert "halved (stunned) 7, +3" in gm.read("Dame Oriel", "parry", role=TOOLTIP)
    gm.click_cell("Dame Oriel")
    gm.press("W")
    assert "halved (stunned) 7, +3" in gm.popup.column.itemAt(0).widget().text()
    gm.press("W")
    assert gm.popup is None


def test_to_hit_follows_the_one_who_acts(gm):
    gm.enter("add orc as Guard")
    for _ in gm.names:
        if gm.acting != "Guard":
            gm.press("N")
    assert gm.read("Guard", "to_hit") == ""
    assert gm.read("Isaude", "to_hit").startswith("13 (")
    assert gm.read("Crag Giant", "to_hit").startswith("16 (")
    assert gm.read("Pip Tallow", "to_hit").startswith("11 (")


def test_a_name_stays_text_in_tooltips_and_the_working(gm):
    gm.enter('add orc as "<b>R&D"')
    assert "&lt;b&gt;R&amp;D" in gm.read("<b>R&D", "name", role=TOOLTIP)
    gm.click_cell("<b>R&D")
    gm.press("W")
    assert "&lt;b&gt;R&amp;D" in gm.popup.column.itemAt(0).widget().text()


def test_marks_are_spoken_as_well_as_drawn(gm):
    for line in ("set orc1 hidden on", "set orc1 colour red", "set orc1 reserve on", "set orc2 alias Monk"):
        gm.enter(line)
    assert gm.hear("Orc 1", "name") == "Orc 1, red tag, hidden from the players, in reserve"
    assert "The players see: Monk" in gm.read("Orc 2", "name", role=TOOLTIP)


def test_several_are_selected_and_changed_as_one_step(gm):
    gm.click_cell("Orc 1")
    gm.click_cell("Orc 3", modifiers=SHIFT)
    gm.click_cell("Hrolf", modifiers=CTRL)
    assert sorted(gm.selected) == ["Hrolf", "Orc 1", "Orc 2", "Orc 3"]
    gm.click_cell("Orc 3", "hp")
    gm.click_button("-1")
    assert [gm.who(f"Orc {n}").hp for n in (1, 2, 3)] == [12, 3, 12]
    gm.press("Ctrl+Z")
    assert [gm.who(f"Orc {n}").hp for n in (1, 2, 3)] == [13, 4, 13]
    gm.click_cell("Orc 3")
    assert gm.selected == ["Orc 3"]


def test_the_selection_stays_with_its_combatants_as_rows_come_and_go(gm):
    last = gm.names[-1]
    gm.click_cell(last)
    gm.enter("add ash-wolf x3")
    assert gm.selected == [last]
    assert gm.list.currentIndex().row() == gm.row_of(last)
    gm.press("Del")
    assert gm.selected == []
    assert last not in gm.names
    gm.press("Ctrl+Z")
    assert gm.selected == [last]


def test_arrows_start_from_the_one_who_acts(gm):
    gm.press("N", "N", "Down")
    assert gm.selected == [gm.acting]
    gm.press("Shift+Down")
    assert len(gm.selected) == 2
    gm.press("Esc")
    assert gm.selected == []
    gm.press("End", "Esc", "End")
    assert gm.selected == gm.names[-1:]
    gm.press("Home")
    assert gm.selected == gm.names[:1]


def test_a_dragged_row_lands_under_the_pointer_however_the_list_has_scrolled(gm, qtbot):
    gm.window.desk.run("add orc x40")
    bar, handle, first = gm.list.verticalScrollBar(), gm.window.windowHandle(), gm.names[0]
    bar.setValue(0)
    top, height = gm.list.viewport().mapTo(gm.window, QPoint(60, 0)), gm.list.cells.row_height
    QTest.mousePress(handle, LEFT, PLAIN, top + QPoint(0, height // 2))
    QTest.mouseMove(handle, top + QPoint(0, gm.list.viewport().height() + 20))
    qtbot.waitUntil(lambda: bar.value() >= 3)
    QTest.mouseMove(handle, end := top + QPoint(0, 4 * height))
    bar.setValue(20)  # as the wheel does
    QTest.mouseRelease(handle, LEFT, PLAIN, end)
    assert gm.row_of(first) == 23


def test_a_popup_ends_a_drag(gm, qtbot):
    gm.window.desk.run("add orc x40")
    bar, handle = gm.list.verticalScrollBar(), gm.window.windowHandle()
    top = gm.list.viewport().mapTo(gm.window, QPoint(60, 5))
    QTest.mousePress(handle, LEFT, PLAIN, top)
    QTest.mouseMove(handle, below := top + QPoint(0, gm.list.viewport().height() + 20))
    gm.press("H")
    QTest.mouseRelease(handle, LEFT, PLAIN, below)
    bar.setValue(0)
    qtbot.wait(200)
    assert bar.value() == 0


def test_rows_are_reordered_by_dragging_and_by_keys_without_moving_the_turn(gm):
    names, acting = gm.names, gm.acting
    gm.drag(names[5], ahead_of=names[1])
    assert gm.names == [names[0], names[5], *names[1:5], *names[6:]]
    gm.press("Alt+Up", "Alt+Up")
    assert gm.names[0] == names[5]
    gm.press("Alt+Down")
    assert gm.names[1] == names[5]
    assert gm.acting == acting
    gm.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert gm.names == names


def test_the_acting_row_and_the_next_are_kept_in_view(gm):
    gm.enter("add orc x25")
    bottom = gm.list.viewport().height()
    for _ in range(len(gm.names) + 1):
        gm.press("Space")
        row = gm.window.desk.encounter.order.index(gm.window.desk.encounter.turn)
        assert gm.list.cell_box(row, "name").top() >= 0
        assert gm.list.cell_box(min(row + 1, 34), "name").bottom() < bottom


@pytest.mark.parametrize("column", ["Speed", "Maneuver"])
def test_columns_are_chosen_and_remembered(gm, open_window, column):
    gm.window.perform("columns")
    gm.pick(column)
    gm.window.perform("columns")
    gm.pick("To hit")
    gm.press("N")
    gm.window.close()
    places = open_window(gm.window.desk).initiative.table.places
    assert column.lower() in places
    assert "to_hit" not in places
