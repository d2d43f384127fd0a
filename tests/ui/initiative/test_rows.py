import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QAbstractButton

RIGHT = Qt.MouseButton.RightButton


@pytest.mark.parametrize(
    ("column", "key", "shown"), [("hp", "-7", "6/13"), ("fp", "-8", "3/11"), ("sm", "+2", "+2"), ("sm", "-3", "-3")]
)
def test_a_number_changes_in_two_clicks(gm, column, key, shown):
    gm.click_cell("Orc 1", column)
    gm.click_button(key)
    assert (gm.read("Orc 1", column), gm.gestures, gm.popup) == (shown, 2, None)


@pytest.mark.parametrize(("key", "typed", "hp"), [("-", "3", 1), ("+", "5", 9), ("H", "12", 12), ("H", "=-4", -4)])
def test_hp_is_typed_at_the_row(gm, key, typed, hp):
    gm.click_cell("Orc 2")
    gm.press(key)
    gm.type(typed)
    gm.press("Return")
    assert gm.who("Orc 2").hp == hp


@pytest.mark.parametrize(("typed", "cause"), [("lots", "Type its own SM"), ("900", "SM must be from")])
def test_a_bad_number_is_refused_beside_it(gm, typed, cause):
    gm.click_cell("Orc 1", "sm")
    gm.type(typed)
    gm.press("Return")
    assert cause in gm.popup.trouble.text()
    assert gm.read("Orc 1", "sm") == "0"


def test_posture_changes_in_two_clicks_or_two_keys(gm):
    dodge = int(gm.read("Orc 1", "dodge"))
    gm.click_cell("Orc 1", "posture")
    gm.pick("Lying")
    assert int(gm.read("Orc 1", "dodge")) == dodge - 3
    gm.press("O", "K")
    assert int(gm.read("Orc 1", "dodge")) == dodge - 2
    gm.click_chip("Orc 1", "kneeling")
    gm.pick("Standing")
    assert gm.read("Orc 1", "conditions") == ""


@pytest.mark.parametrize(("key", "maneuver"), [("F", "feint"), ("I", "aim"), ("M", "move"), ("O", "all-out-attack")])
def test_each_common_maneuver_has_a_letter_of_its_own(gm, key, maneuver):
    gm.click_cell("Orc 1")
    gm.press("M")
    letters = [item.text().partition("&")[2][:1].lower() for item in gm.popup.actions() if "&" in item.text()]
    assert len(set(letters)) == len(letters) > 20
    gm.press(key)
    assert gm.who("Orc 1").stance.maneuver == maneuver


def test_a_maneuver_is_picked_at_the_row(gm):
    gm.click_cell("Orc 1")
    gm.press("M")
    gm.pick("All-Out Attack (Strong)")
    assert gm.hear("Orc 1", "dodge") == "Dodge none, usually 9"
    gm.click_chip("Orc 1", "All-Out Attack (Strong)")
    gm.pick("None declared")
    assert gm.read("Orc 1", "dodge") == "9"


def test_a_condition_goes_on_and_off_in_two_clicks_each(gm):
    gm.click_chip("Orc 1", "+")
    choices = gm.popup.choices
    gm.click(
        choices.viewport(), choices.visualItemRect(choices.findItems("blind", Qt.MatchFlag.MatchExactly)[0]).center()
    )
    assert gm.read("Orc 1", "conditions", "dodge") == ["blind", "5"]
    gm.click_chip("Orc 1", "blind")
    gm.pick("End blind")
    assert (gm.read("Orc 1", "conditions"), gm.gestures) == ("", 4)


def test_every_condition_of_the_book_shows_without_scrolling(gm):
    gm.click_chip("Orc 1", "+")
    assert gm.popup.choices.horizontalScrollBar().maximum() == 0


def test_the_gms_own_condition_takes_a_timer_and_modifiers(gm):
    gm.click_cell("Orc 1")
    gm.press("C")
    gm.type("Enlarged")
    gm.press("Tab", "Up", "Up", "Up")
    gm.click_button("Add a modifier")
    gm.type("2")
    gm.press("Return")
    assert gm.read("Orc 1", "conditions", "sm") == ["enlarged (3)", "+2"]
    gm.press("C", "Return")
    assert gm.read("Orc 1", "conditions", "sm") == ["", "0"]


@pytest.mark.parametrize(
    ("path", "holds"),
    [
        (("Side", "Ally"), lambda orc: orc.side == "ally"),
        (("Colour tag", "Green"), lambda orc: orc.colour == "green"),
        (("In reserve",), lambda orc: orc.reserve),
        (("Players", "Hidden from the players"), lambda orc: orc.hidden),
        (("Players", "Numbers shown to the players"), lambda orc: orc.revealed),
        (("Players", "Rolls at the table"), lambda orc: orc.at_table),
        (("Weapons", "Notched Axe is dropped"), lambda orc: ("Notched Axe", "dropped") in orc.stance.weapons),
        (("Dead",), lambda orc: orc.stance.has("dead")),
        (("Aim, holds and surprise", "Totally surprised"), lambda orc: orc.stance.has("totally surprised")),
    ],
)
def test_the_context_menu_reaches_the_rest(gm, path, holds):
    assert not holds(gm.who("Orc 1"))
    gm.click_cell("Orc 1", button=RIGHT)
    gm.pick(*path)
    assert holds(gm.who("Orc 1"))


def test_a_dropped_weapon_is_taken_up_from_its_chip(gm):
    gm.enter("drop orc1")
    gm.click_chip("Orc 1", "Notched Axe dropped")
    gm.pick("Notched Axe is ready")
    assert gm.read("Orc 1", "conditions", "parry") == ["", "10"]


def test_an_alias_is_typed_at_the_row(gm):
    gm.click_cell("Crag Giant", button=RIGHT)
    gm.pick("Players", "Alias…")
    gm.type("A hill")
    gm.press("Return")
    assert gm.who("Crag Giant").alias == "A hill"


def test_a_duplicate_is_unhurt_and_takes_the_next_number(gm):
    gm.click_cell("Orc 2")
    gm.press("Ins")
    assert gm.read("Orc 4", "hp") == "13/13"


def test_a_duplicate_keeps_the_alias_that_hides_his_name(gm):
    gm.window.desk.run("set orc2 alias Stranger")
    gm.click_cell("Orc 2")
    gm.press("Ins")
    assert gm.who("Orc 4").alias == "Stranger"


def test_ending_a_fight_offers_first_aid_and_blocks_nothing(gm):
    gm.window.perform("finish")
    gm.settle()
    assert not gm.form.isModal()
    gm.click_button("Give first aid (B424)")
    gm.press("Return")
    assert gm.form is None
    assert gm.window.bar.round.words == "Finished"
    assert gm.who("Dame Oriel").hp > 11
    gm.press("Ctrl+Z")
    assert gm.window.bar.round.words == "Round 1"


def test_the_second_half_of_a_double_click_chooses_nothing_in_a_popup_that_opened_under_it(gm, monkeypatch):
    gm.click_cell("Orc 1")
    gm.press("H")
    key = next(key for key in gm.popup.findChildren(QAbstractButton) if key.text() == "-5")
    place, hp = key.mapToGlobal(key.rect().center()), gm.who("Orc 1").hp
    gm.press("Escape")
    monkeypatch.setattr(QCursor, "pos", lambda: place)
    gm.press("H")
    gm.click_button("-5")
    assert gm.who("Orc 1").hp == hp
    gm.click_button("-3")
    assert gm.who("Orc 1").hp == hp - 3
