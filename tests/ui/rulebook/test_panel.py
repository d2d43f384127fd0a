import pytest
from PySide6.QtCore import Qt

from gmtracker.rules.catalog import techniques
from gmtracker.rules.examples import EXAMPLES
from gmtracker.rules.fencing import styles
from gmtracker.rules.house import SWITCHES
from gmtracker.rules.ruleset import Ruleset


@pytest.fixture
def panel(gm):
    panel = gm.window.tabs.rules()
    panel.showing.finish()
    gm.window.desk.changed.connect(panel.showing.finish)
    gm.settle()
    return panel


def page(gm, panel, title):
    gm.enter("rule swashbuckling on")
    panel.pages.setCurrentWidget(panel.editors[title])
    gm.settle()
    return panel.editors[title]


def retype(gm, table, title, text):
    (name,) = table.findItems(title, Qt.MatchFlag.MatchStartsWith)[:1]
    table.setCurrentCell(name.row(), 1)
    table.setFocus()
    gm.type(text)
    gm.press("Return")
    return table.item(name.row(), 0).text(), table.item(name.row(), 1).text()


def test_a_switch_changes_the_list_the_example_and_the_credit(gm, panel):
    card = panel.switches.cards["stun"]
    assert "parries at 10" in card.example.text()
    assert "Dell'Orto" in card.credit.text()
    card.box.setFocus()
    gm.press("Down")
    assert "parries at 13" in card.example.text()
    assert "Basic Set" in card.credit.text()
    assert gm.read("Dame Oriel", "parry") == "13"
    assert not panel.presets["house"].face.on
    gm.click(panel.presets["house"])
    assert gm.read("Dame Oriel", "parry") == "10"


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_tells_the_book_from_the_house_rule(key):
    first, *others = (EXAMPLES[key](Ruleset().with_switch(key, choice.value)) for choice in SWITCHES[key].choices)
    assert any(other != first for other in others)


def test_the_fencing_pages_come_and_go_with_the_switch(gm, panel):
    assert panel.pages.count() == 1
    gm.enter("rule swashbuckling on")
    assert panel.pages.count() == 4
    gm.press("Ctrl+Z")
    assert panel.pages.count() == 1


def test_rules_that_change_while_the_cards_are_being_made_are_the_ones_shown(gm, qtbot):
    panel = gm.window.tabs.rules()
    qtbot.waitUntil(lambda: bool(panel.switches.cards))
    gm.window.desk.run("rules basic")
    qtbot.waitUntil(lambda: not panel.showing.busy)
    shown = {key: card.box.currentText() for key, card in panel.switches.cards.items() if card.isVisible()}
    assert shown == {key: gm.window.desk.encounter.rules.value(key) for key in SWITCHES}


def test_a_number_that_the_gm_sets_is_no_longer_assumed(gm, panel):
    editor = page(gm, panel, "Techniques")
    assert editor.table.findItems("Damage †", Qt.MatchFlag.MatchExactly)
    assert retype(gm, editor.table, "Damage", "3") == ("Damage", "3")
    assert techniques(gm.window.desk.encounter.rules)["lunge"].damage == 3


def test_a_bad_value_is_refused_with_its_cause(gm, panel):
    editor = page(gm, panel, "Techniques")
    assert retype(gm, editor.table, "Damage", "lots") == ("Damage †", "1")
    assert "whole number" in editor.trouble.text()


def test_the_gm_adds_a_technique_and_a_style_without_code(gm, panel):
    editor = page(gm, panel, "Techniques")
    gm.click(editor.new_name)
    gm.type("Hamstring")
    gm.press("Return")
    retype(gm, editor.table, "Defaults", "skill-5")
    assert gm.window.desk.controller.run("odds pip orc1 technique hamstring").data["skill"] == 11

    editor = page(gm, panel, "Styles")
    for field, text in ((editor.name, "Alley"), (editor.moves, "hamstring")):
        gm.click(field)
        gm.press("Ctrl+A")
        gm.type(text)
    gm.press("Return")
    assert styles(gm.window.desk.encounter.rules)[-1].techniques == ("hamstring",)


def test_the_modules_other_numbers_can_be_changed(gm, panel):
    editor = page(gm, panel, "Numbers")
    assert retype(gm, editor.table, "Defenses against", "-3")[1] == "-3"
    assert "at 8" in panel.switches.cards["swashbuckling"].example.text()


def test_larger_text_does_not_cut_off_the_switches(gm, panel):
    gm.press("Ctrl+=", "Ctrl+=", "Ctrl+=")
    gm.settle()
    assert panel.switches.width() <= panel.switches.parentWidget().width()


def test_the_letter_that_opens_a_cell_is_not_also_a_command(gm, panel):
    gm.click_cell("Hrolf")
    retype(gm, page(gm, panel, "Techniques").table, "Defaults", "skill-3")
    assert "stunned" not in gm.read("Hrolf", "conditions")
    assert [row.key for row in gm.window.desk.encounter.rules.techniques] == ["lunge"]


def test_space_on_the_newly_opened_panel_changes_no_rule_and_is_not_offered(gm):
    gm.enter("rules basic")
    before = gm.window.desk.encounter
    gm.press("Ctrl+3", "Space")
    assert gm.window.desk.encounter is before
    assert gm.window.entry.preview.words.startswith("Esc back to the list")


def test_a_style_that_is_being_typed_outlasts_another_change_of_the_rules(gm, panel):
    styles = page(gm, panel, "Styles")
    styles.name.setFocus()
    styles.name.selectAll()
    gm.type("Tavern")
    gm.window.desk.run("rule stun flat")
    assert styles.name.text() == "Tavern"
