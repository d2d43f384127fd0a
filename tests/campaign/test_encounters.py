import json

import pytest

from gmtracker.controller import Controller
from gmtracker.encounter.actions import Finish
from gmtracker.rules.value import Refusal
from tests.campaign.helpers import everything, named, names, play


def statuses(campaign):
    return {summary.name: summary.status for summary in campaign.encounters.all()}


def test_leaving_a_fight_pauses_it_and_coming_back_resumes_it(campaign):
    play(campaign, "add orc x2", "next", "next")
    fight = campaign.encounter
    campaign.run("encounter new The Crypt")
    assert statuses(campaign) == {"Encounter 1": "paused", "The Crypt": "prepared"}
    campaign.run("encounter open enc")
    assert campaign.encounter == fight


@pytest.mark.parametrize(
    ("typed", "name"),
    [('The "Red" Gate', None), ("The “Red” Gate", None), ('"Red" or "Dead"', None), ('"Red Gate"', "Red Gate")],
)
def test_a_new_name_keeps_the_quotation_marks_within_it(campaign, typed, name):
    name = name or typed
    play(campaign, f"encounter new {typed}", "encounter open enc", f"encounter open {typed}")
    assert campaign.encounter.name == name
    play(campaign, "encounter rename Other", f"encounter rename {typed}", f"add orc as {typed}", "add orc")
    play(campaign, f"set orc alias {typed}", f"group save {typed} with orc", f"group add {typed}")
    assert campaign.encounter.name == campaign.groups.all()[0].name == named(campaign, name).name == name
    assert name in {one.alias for one in campaign.encounter.in_order()}


@pytest.mark.parametrize("name", ["Bob “Slim, Jim” Lee", 'Bob "Slim, Jim" Lee'])
def test_a_name_with_quotation_marks_can_be_typed_back(campaign, name):
    play(campaign, f"add orc as {name} pc", f"hurt {name} 2")
    assert named(campaign, name).hp == named(campaign, name).sheet.hp - 2
    play(campaign, f"party rest {name}", f"library save {name}", "encounter new empty", "add Slim")
    assert names(campaign) == [name]


def test_the_rules_are_the_campaigns(campaign):
    play(campaign, "encounter new Crypt", "rules basic", "encounter open enc")
    assert campaign.encounter.rules.name == "Basic Set"
    campaign.run("encounter new")
    assert campaign.encounter.rules.name == "Basic Set"


@pytest.mark.parametrize("line", ["hurt orc 1", "rules basic", "note Too late.", "add orc", "next"])
def test_a_finished_encounter_refuses_every_action(campaign, line):
    play(campaign, "add orc", "next")
    campaign.do(Finish())
    with pytest.raises(Refusal, match="finished"):
        campaign.run(line)
    assert "finished" in campaign.preview(line)


def test_a_duplicate_of_a_fight_is_ready_to_play_again(campaign):
    play(campaign, "add orc x2", "add ogre reserve", "next", "hurt orc1 5", "mark orc2 dead", "encounter duplicate")
    play(campaign, 'encounter open "Encounter 1 (copy)"', "add orc")
    assert (campaign.encounter.status, campaign.encounter.round) == ("prepared", 0)
    assert names(campaign) == ["Bridge Ogre", "Orc 1", "Orc 2", "Orc 3"]
    assert all(one.hp == one.sheet.hp and not one.stance.conditions for one in campaign.encounter.in_order())
    assert named(campaign, "Bridge Ogre").reserve
    assert [row.entry.kind for row in campaign.log()] == ["join"] * 4


@pytest.mark.parametrize("others", [[], ["encounter new Crypt", "encounter open enc"]])
def test_deleting_the_open_encounter_opens_another_and_can_be_undone(campaign, others):
    play(campaign, "add orc", "next", "note Remember this.", *others)
    held = everything(campaign)
    campaign.run("encounter delete")
    assert (len(campaign.encounters.all()), names(campaign), campaign.log()) == (1, [], [])
    campaign.undo()
    assert everything(campaign) == held


def test_any_encounter_can_be_renamed(campaign):
    campaign.run("encounter new")
    campaign.encounters.rename(1, "  The   Ford ")
    campaign.run("encounter rename <b>Gate</b>")
    assert list(statuses(campaign)) == ["The Ford", "<b>Gate</b>"]
    with pytest.raises(Refusal, match="needs a name"):
        campaign.encounters.rename(1, " ")


def test_the_first_start_has_a_sample_fight_that_undo_cannot_empty(tmp_path):
    with Controller.open(tmp_path / "first.gmt", sample=True) as controller:
        assert (controller.encounter.round, controller.undo_label) == (1, "")
        assert any(one.stance.has("stunned") for one in controller.encounter.in_order())
        assert controller.party.all() == ()


def test_the_sample_duel_is_one_step_and_brings_no_one_to_the_party(campaign):
    campaign.run("add Ann.json pc")
    held = everything(campaign)
    campaign.run("sample duel")
    assert (len(names(campaign)), campaign.encounter.rules.swashbuckling, len(campaign.party.all())) == (2, "on", 1)
    campaign.undo()
    assert everything(campaign) == held


def test_the_sample_duel_keeps_its_rules_to_itself(campaign):
    def rules_after(*lines):
        play(campaign, *lines)
        return campaign.encounter.rules.swashbuckling, campaign.encounter.rules.stun

    assert rules_after("encounter new Crypt", "sample duel") == ("on", "scaled")
    assert rules_after("encounter open Crypt") == ("off", "scaled")
    assert rules_after("rule stun flat", "encounter open A duel at dawn") == ("on", "scaled")
    assert rules_after("encounter duplicate", "encounter open A duel at dawn (copy)") == ("on", "scaled")
    assert rules_after("encounter delete", "encounter new") == ("off", "flat")
    assert rules_after("undo", "undo", "encounter new") == ("off", "flat")


def test_a_creature_missing_from_a_library_folder_is_not_taken_for_a_file(campaign):
    assert "no 'undead/zombie' in the library" in campaign.preview("add undead/zombie")
    assert "no file" in campaign.preview("add undead/zombie.gcs")


def test_the_whole_campaigns_log_is_exported(campaign, tmp_path):
    play(
        campaign, "note First night.", "encounter new", "note Second night.", "export my log.json all", "export one.md"
    )
    whole = json.dumps(json.loads((tmp_path / "my log.json").read_text(encoding="utf-8")))
    assert whole.index("First night") < whole.index("Second night")
    assert "First night" not in (tmp_path / "one.md").read_text(encoding="utf-8")


def test_undoing_back_to_a_log_line(campaign):
    play(campaign, "add orc", "hurt orc 1")
    then, step = campaign.encounter, campaign.log()[-1].step
    play(campaign, "hurt orc 2", "add ogre", "remove orc")
    assert campaign.encounter_at(step) == then
    campaign.undo_to(step)
    assert (campaign.encounter, bool(campaign.redo_label)) == (then, True)


def test_undoing_back_never_takes_another_encounter_with_it(campaign):
    play(campaign, "add orc", "encounter new Crypt", "add ogre", "encounter open enc")
    with pytest.raises(Refusal, match="Another encounter"):
        campaign.undo_to(campaign.log()[0].step)


def test_a_duplicate_of_a_prepared_encounter_keeps_its_holds_and_waiting_rolls(campaign):
    play(campaign, "add Ann.json pc", "add Bob.json pc", "attack ann bob grapple", "roll 8", "roll 17", "check bob ht")
    source = campaign.encounter
    copy = campaign.encounters.get(campaign.run("encounter duplicate").data["id"])
    assert (len(source.bonds), len(source.waiting)) == (1, 1)
    assert (copy.bonds, copy.waiting) == (source.bonds, source.waiting)


def test_no_two_encounters_get_names_that_a_typed_line_cannot_tell_apart(campaign):
    play(campaign, "encounter new Old Mill", "encounter new Oldmill")
    assert campaign.encounter.name == "Oldmill 2"
    with pytest.raises(Refusal, match="already"):
        campaign.run("encounter rename old mill")
    campaign.run("encounter rename OLDMILL 2")
    assert campaign.encounter.name == "OLDMILL 2"


def test_a_reinforcement_gets_a_colour_that_no_other_copy_has(campaign):
    play(campaign, "add orc x3 colours", "remove orc1", "add orc x2 colours")
    assert len({one.colour for one in campaign.encounter.in_order()}) == 4
