"""Where the keyboard is after each thing that the GM does, and that the window's keys work from there."""

import pytest
from PySide6.QtWidgets import QApplication

from gmtracker.ui.popup import add_item, new_menu


def test_undo_from_an_emptied_total_takes_back_the_roll(gm):
    rolls = gm.window.exchange.rolls
    gm.click_cell("Hrolf")
    gm.press("K", "D", "K", "D")
    gm.click(rolls.total)
    gm.type("9")
    gm.press("Return", "Ctrl+Z")
    assert (rolls.total.text(), len(gm.window.desk.encounter.waiting)) == ("", 2)
    gm.press("Ctrl+Shift+Z")
    assert len(gm.window.desk.encounter.waiting) == 1


@pytest.mark.parametrize("key", ["Ctrl+J", "Ctrl+F", "Ctrl+L"])
def test_undo_in_a_box_takes_back_its_typing_and_then_the_last_step(gm, key):
    gm.press("N", key)
    acting = gm.acting
    gm.type("orc")
    gm.press("Ctrl+Z")
    assert (gm.window.focusWidget().text(), gm.acting) == ("", acting)
    gm.press("Ctrl+Z")
    assert gm.acting == "Pip Tallow"


@pytest.mark.parametrize("key", ["Ctrl+J", "Ctrl+F", "Ctrl+L", "Ctrl+K"])
def test_an_empty_box_leaves_chords_to_the_window(gm, key):
    gm.press(key, "Ctrl+D")
    assert gm.popup.accessibleName() == "Dice"


def test_undo_after_tabbing_on_through_the_sheet_takes_back_the_edit(gm):
    view = gm.window.tabs.sheet().view
    view.edit("ST")
    gm.type("19")
    gm.press("Tab")
    assert gm.who("Pip Tallow").sheet.st == 19
    gm.press("Ctrl+Z")
    assert (gm.who("Pip Tallow").sheet.st, view.editor) == (8, None)


def test_undo_from_a_rules_number_takes_back_the_change(gm):
    panel, usual = gm.window.tabs.rules(), gm.window.desk.encounter.rules
    panel.showing.finish()
    panel.switches.constriction.setFocus()
    gm.press("Up")
    assert gm.window.desk.encounter.rules != usual
    gm.press("Ctrl+Z")
    assert gm.window.desk.encounter.rules == usual


@pytest.mark.parametrize("button", ["roll", "passed", "skip"])
def test_answering_the_last_roll_with_a_click_returns_the_keyboard_to_the_list(gm, button):
    rolls = gm.window.exchange.rolls
    gm.click_cell("Hrolf")
    gm.press("K", "D")
    gm.click(rolls.total)
    gm.type("9")
    gm.click(getattr(rolls, button))
    gm.press("Space")
    assert gm.acting == "Dame Oriel"


def test_the_librarys_key_leaves_an_open_creature_for_the_search(gm, qtbot):
    gm.press("Ctrl+L")
    library = gm.window.tabs.library()
    qtbot.waitUntil(lambda: bool(library.rows.items))
    gm.click_button("Edit")
    gm.press("Ctrl+L")
    gm.type("ogre")
    assert (library.search.isVisible(), library.search.text()) == (True, "ogre")


@pytest.mark.parametrize("own_monitor", [True, False])
def test_the_players_screen_on_its_own_monitor_gives_the_keyboard_back(gm, monkeypatch, own_monitor):
    gm.press("Ctrl+P", "F11")
    if own_monitor:
        monkeypatch.setattr(gm.window.players, "screen", object)
    gm.window.players.activateWindow()  # as a window manager does
    for _ in range(3):
        QApplication.processEvents()
    assert gm.window.isActiveWindow() == own_monitor


def test_f11_fills_the_players_screen_from_the_gms_window(gm):
    gm.press("F11", "Ctrl+P", "F11")
    assert gm.window.players.isFullScreen()
    gm.press("F11")
    assert not gm.window.players.isFullScreen()


@pytest.mark.parametrize("tab", ["library", "forecast"])
def test_undo_in_a_number_box_takes_back_its_typing_and_then_the_last_step(gm, tab):
    gm.press("N", "Ctrl+L" if tab == "library" else "Ctrl+4")
    if tab == "forecast":
        gm.click_button("Tactics")
    box = gm.window.tabs.library().copies if tab == "library" else gm.window.tabs.forecast().settings.yards
    usual = box.value()
    box.setFocus()
    box.selectAll()
    gm.type("7")
    gm.press("Ctrl+Z")
    assert (box.value(), gm.acting) == (usual, "Dame Oriel")
    gm.press("Ctrl+Z")
    assert gm.acting == "Pip Tallow"


def test_undo_after_entering_a_rules_number_takes_back_the_change(gm):
    panel, usual = gm.window.tabs.rules(), gm.window.desk.encounter.rules
    panel.showing.finish()
    panel.switches.constriction.setFocus()
    panel.switches.constriction.selectAll()
    gm.type("2.50")
    gm.press("Return", "Ctrl+Z")
    assert gm.window.desk.encounter.rules == usual


def test_a_signed_number_in_a_menu_is_never_its_letter(gm):
    menu = new_menu(gm.window)
    titles = [add_item(menu, f"at {modifier:+d}", lambda: None).text() for modifier in (1, 2, 3, -2)]
    assert titles == ["&at +1", "a&t +2", "at +3", "at -2"]
