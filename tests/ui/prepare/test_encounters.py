import pytest

from gmtracker.encounter.actions import Add
from gmtracker.rules.sheet import Sheet


@pytest.fixture
def panel(gm, desk):
    desk.do(Add(Sheet("Knight", st=14), "pc"))
    desk.do(Add(Sheet("Orc"), copies=2))
    gm.press("Ctrl+2")
    return gm.window.tabs.encounters()


def lines(rows):
    return [(item.name, rows.describe(item).aside) for item in rows.items]


def test_the_party_takes_its_wounds_to_a_new_encounter_and_the_old_one_is_paused(gm, desk, panel):
    desk.run("next")
    desk.run("hurt knight 5")
    gm.click_button("New")
    assert [status for _, status in lines(panel.encounters)] == ["paused", "prepared"]
    assert (gm.names, lines(panel.party)) == (["Knight"], [("Knight", "HP 9/14")])
    gm.click_button("Heal all")
    assert gm.who("Knight").hp == 14
    gm.press("Up", "Return")
    assert (len(gm.names), desk.encounter.status) == (3, "running")
    acting = gm.acting
    gm.press("Space")
    assert gm.acting != acting


def test_an_encounter_is_renamed_duplicated_deleted_and_brought_back(gm, panel):
    gm.press("F2")
    gm.type("<i>Ford</i>")
    gm.press("Return")
    gm.click_button("Duplicate")
    both = lines(panel.encounters)
    assert [name[:11] for name, _ in both] == ["<i>Ford</i>"] * 2
    gm.press("Delete")
    assert len(panel.encounters.items) == 1
    gm.press("Ctrl+Z")
    assert lines(panel.encounters) == both


def test_a_blank_name_is_refused_in_the_form(gm, panel):
    gm.press("F2", "Backspace", "Return")
    assert "needs a name" in gm.form.trouble.text()


def test_reinforcements_are_held_back_and_brought_in(gm, desk, panel):
    desk.select(gm.who(name).id for name in ("Orc 1", "Orc 2"))
    gm.click_button("Hold the selected back")
    assert [name for name, _ in lines(panel.reserves)] == ["Orc 1", "Orc 2"]
    gm.click_button("Bring in")
    assert [one.name for one in desk.encounter.combatants.values() if one.reserve] == ["Orc 2"]
    gm.click_button("Bring in all")
    assert lines(panel.reserves) == []


def test_an_absent_member_is_added_and_a_present_one_refused_beside_the_party(gm, desk, panel):
    gm.click_button("Add to the fight")
    assert "already" in panel.troubles[panel.party].text()
    desk.run("remove knight")
    assert "not in this encounter" in panel.party.describe(panel.party.items[0]).detail
    gm.click_button("Add to the fight")
    assert "Knight" in gm.names
