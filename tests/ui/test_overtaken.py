"""What is open or on show when the fight moves on under it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gmtracker.controller import Controller


@pytest.mark.parametrize("command", ["End the fight", "Export…"])
def test_a_form_about_the_encounter_closes_when_another_is_opened(gm, command):
    gm.enter("encounter new Bridge")
    gm.press("F1")
    gm.type(command.rstrip("…"))
    gm.press("Return")
    assert gm.form
    QTest.mouseClick(gm.window.bar.buttons["undo"], Qt.MouseButton.LeftButton)
    assert gm.window.desk.encounter.name == "Ambush at the ford"
    assert gm.form is None


@pytest.mark.parametrize("line", ["sample duel", "remove hrolf"])
@pytest.mark.parametrize("key", ["H", "C", "O"])
def test_a_popup_closes_when_another_program_takes_its_combatant_away(gm, key, line):
    gm.click_cell("Hrolf")
    gm.press(key)
    with Controller.open(gm.window.desk.controller.path) as other:
        other.run("hurt orc1 1")
        gm.window.files.poll()
        assert gm.popup
        other.run(line)
    gm.window.files.poll()
    assert gm.popup is None


def test_a_finished_fight_offers_nothing_that_it_would_refuse(gm):
    gm.click_cell("Orc 1")
    gm.enter("finish")
    assert gm.window.exchange.headline.words == "This fight is over."
    assert "Ctrl+E export" in gm.window.entry.preview.words
    assert "next turn" not in gm.window.entry.preview.words


def test_a_menu_of_the_attackers_closes_when_another_program_passes_the_turn(gm):
    gm.click_cell("Orc 1")
    gm.click(gm.window.exchange.choices.maneuver)
    assert gm.popup
    with Controller.open(gm.window.desk.controller.path) as other:
        other.run("next")
    gm.window.files.poll()
    assert gm.popup is None


def test_a_menu_of_a_waiting_attack_closes_when_another_program_answers_its_roll(gm):
    gm.click_cell("Orc 1")
    gm.press("A", "A")
    gm.click(gm.window.exchange.weapon)
    assert gm.popup
    with Controller.open(gm.window.desk.controller.path) as other:
        other.run("fail")
    gm.window.files.poll()
    assert gm.popup is None
