from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
)

from gmtracker.ui import manual, menus
from gmtracker.ui.commands import COMMANDS, GROUPS, MENUS
from gmtracker.ui.popup import new_menu
from gmtracker.ui.settings import Settings
from tests.ui.hands import Hands


def test_the_reference_page_is_current(desk):
    written = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert written == manual.page(desk.controller.verbs), "run: python -m gmtracker.ui.manual > docs/commands.md"


def test_names_and_keys_are_unique_and_written_as_qt_writes_them():
    commands = [command for group in GROUPS for command in group.commands]
    keys = [key for command in commands for key in command.keys]
    assert len(commands) == len(COMMANDS)
    assert [key for key, count in Counter(keys).items() if count > 1] == []
    assert [QKeySequence(key).toString() for key in keys] == keys


def test_every_command_is_in_a_menu(gm):
    def titles(menu):
        for item in menu.actions():
            yield item.text().replace("&", "").split("\t")[0].split(":")[0]
            yield from titles(item.menu()) if item.menu() else ()

    found = set()
    for title in MENUS:
        menus.fill(gm.window, menu := new_menu(gm.window), title)
        found.update(titles(menu))
    assert {command.title for command in COMMANDS.values()} <= found


def test_every_command_runs_and_what_it_opens_is_named_for_a_screen_reader(gm, monkeypatch):
    window = gm.window
    for asking in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, asking, lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    for name in sorted(COMMANDS.keys() - {"quit"}, key=lambda name: name in ("fight", "duel", "encounter")):
        window.desk.select(window.desk.encounter.order[-1:])
        window.perform(name)
        gm.settle()
        if (opened := gm.popup or gm.form) and not opened.inherits("QFileDialog"):
            assert unnamed(opened) == [], name
        while opened := gm.popup or gm.form:
            opened.close()
    assert unnamed(window) == []


def unnamed(parent):
    kinds = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)
    widgets = [widget for kind in kinds for widget in parent.findChildren(kind) if widget.isVisible()]
    inner = [widget for widget in widgets if not widget.parent().inherits("QAbstractItemView")]
    inner = [w for w in inner if not isinstance(w.parent(), kinds) and not w.parent().inherits("QTabBar")]
    return [w for w in inner if not w.accessibleName() and not (isinstance(w, QAbstractButton) and w.text())]


def test_a_command_is_found_by_its_words_and_run(gm):
    gm.click_cell("Orc 1")
    gm.press("F1")
    gm.type("reserve")
    gm.press("Return")
    assert gm.who("Orc 1").reserve
    assert gm.popup is None


def test_a_verb_that_is_found_starts_its_line(gm):
    gm.press("F1")
    gm.type("odds quick")
    gm.press("Return")
    assert gm.window.entry.text() == "odds "


def rebind(gm, words, key):
    gm.press("F1")
    gm.type(words)
    gm.press("F2", key)
    said = gm.popup.status.text()
    gm.press("Esc")
    return said


def test_a_key_is_rebound_taken_from_its_owner_and_remembered(gm, open_window):
    assert rebind(gm, "next turn", "S") == "Changed, and taken from “Stunned”."
    gm.window.close()
    gm = Hands(open_window(gm.window.desk))
    first = gm.acting
    gm.click_cell("Orc 1")
    gm.press("N")
    assert gm.acting == first
    gm.press("S")
    assert gm.acting != first
    assert gm.read("Orc 1", "conditions") == ""


@pytest.mark.parametrize("how", ["Usual key", "another key"])
def test_a_key_goes_back_to_its_owner_once_it_is_free(gm, how):
    rebind(gm, "next turn", "S")
    if how == "another key":
        rebind(gm, "next turn", "J")
    else:
        gm.press("F1")
        gm.type("next turn")
        gm.click_button(how)
        gm.press("Esc")
    gm.click_cell("Orc 1")
    gm.press("S")
    assert "stunned" in gm.read("Orc 1", "conditions").lower()


def test_tooltips_name_the_keys_as_they_now_are(gm):
    gm.click_cell("Orc 1")
    for command, key, button in (("attack", "J", "go"), ("attack-rolled", "Shift+J", "go_by_us")):
        gm.window.keys.rebind(command, (key,))
        assert f"({key})" in getattr(gm.window.exchange, button).toolTip()


def test_keys_that_the_list_needs_are_refused(gm):
    assert "is needed" in rebind(gm, "next turn", "7")
    assert gm.window.keys.of("next") == COMMANDS["next"].keys


def test_a_letter_that_no_panel_wants_still_works(gm):
    first = gm.acting
    gm.window.bar.buttons["export"].setFocus()
    gm.press("N")
    assert gm.acting != first


def test_plain_dice_are_shown_and_logged(gm):
    gm.press("Ctrl+D")
    gm.type("2d+100")
    gm.press("Return")
    entry = gm.window.desk.controller.log(1)[0].entry
    assert gm.popup.total.text() == str(sum(entry.dice) + 100)
    gm.type("999999999d")
    gm.press("Return")
    assert "dice" in gm.popup.trouble.text()


def test_the_about_box_carries_the_trademark_notice(gm):
    gm.window.perform("about")
    text = " ".join(label.text() for label in gm.window.findChild(QDialog).findChildren(QLabel))
    for words in ("trademark of Steve Jackson Games", "copyright", "unofficial", "not for resale", "Online Policy"):
        assert words in text


def test_a_key_held_down_acts_once(gm):
    for held in (False, True, True):
        QApplication.sendEvent(gm.list, QKeyEvent(QKeyEvent.KeyPress, Qt.Key_Space, Qt.NoModifier, " ", held))
    assert gm.acting == "Dame Oriel"


def test_tab_reaches_every_part_and_comes_round(gm):
    window, reached = gm.window, []
    while not reached or reached[-1] is not gm.list:
        gm.press("Tab")
        reached.append(QApplication.focusWidget())
        assert len(reached) < 80
    parts = (window.exchange, window.log, window.entry, window.tabs, window.bar)
    firsts = [next(at for at, widget in enumerate(reached) if part.isAncestorOf(widget)) for part in parts]
    assert firsts == sorted(firsts)


def test_two_windows_keep_each_others_settings(gm, desk, open_window):
    other = Hands(open_window(desk))
    other.press("Ctrl+=")
    rebind(other, "write a note", "Ctrl+T")
    other.enter("note first")
    other.window.close()
    gm.settle()
    rebind(gm, "roll dice", "Ctrl+R")
    gm.enter("note second")
    gm.window.close()
    saved = Settings.load()
    assert (saved.zoom, saved.keys) == (110, {"note": ("Ctrl+T",), "dice": ("Ctrl+R",)})
    assert sorted(saved.history) == ["note first", "note second"]


def test_of_two_windows_that_give_out_one_key_the_later_has_its_way(gm, desk, open_window):
    other = Hands(open_window(desk))
    rebind(other, "write a note", "Ctrl+R")
    gm.settle()
    rebind(gm, "roll dice", "Ctrl+R")
    other.window.close()
    assert Settings.load().keys == {"note": (), "dice": ("Ctrl+R",)}
    rebind(gm, "roll dice", "Ctrl+D")
    assert Settings.load().keys == {"note": ()}


def test_a_menus_own_key_is_refused(gm):
    for menu in gm.window.menuBar().actions():
        letter = menu.text().partition("&")[2][0]
        assert "is needed" in rebind(gm, "next turn", f"Alt+{letter}")
    assert gm.window.keys.of("next") == COMMANDS["next"].keys
    assert rebind(gm, "next turn", "Alt+N") == "Changed."


@pytest.mark.parametrize(
    ("words", "keys", "button"),
    [
        ("next turn", (), "Usual key"),
        ("next turn", ("F2",), "Usual key"),
        ("odds quick", (), "Change key"),
        ("zzzz", (), "Run"),
        ("next turn", (), None),
        ("next turn", ("F2",), None),
    ],
)
def test_after_a_click_typing_finds_another_command(gm, words, keys, button):
    gm.press("F1")
    gm.type(words)
    gm.press(*keys)
    if button:
        gm.click_button(button)
    else:
        found = gm.popup.found
        gm.click(found.viewport(), found.visualItemRect(found.currentItem()).center())
    assert not gm.popup.capture.isVisible()
    gm.type("roll dice")
    gm.press("F2", "Ctrl+R")
    assert gm.window.settings.keys == {"dice": ("Ctrl+R",)}
