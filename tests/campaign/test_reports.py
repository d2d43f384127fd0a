"""What the exports say of a fight after the campaign has gone on around it."""

import json
from pathlib import Path

import pytest

from gmtracker.reports.board import MAX_CARDS
from gmtracker.reports.lanes import History, lanes
from gmtracker.reports.story import full_account
from gmtracker.reports.summary import summarise
from gmtracker.rules.value import Refusal
from tests.campaign.helpers import play, sheet_file


def exported(campaign, options=""):
    campaign.run(f"export log.json {options}")
    return json.loads(Path("log.json").read_text(encoding="utf-8"))["encounters"]


def present(encounter):
    return sorted(one["name"] for one in encounter["cast"] if not one["absence"])


def test_a_death_is_a_turning_point_only_of_the_fight_that_it_happened_in(campaign):
    play(campaign, "add Ann.json pc", "add orc", "next", "encounter new Crypt", "encounter new Gate", "next")
    play(campaign, "mark ann dead", "encounter open crypt", "encounter open encounter1")
    moments = [[entry["moment"] for entry in each["entries"] if entry["moment"]] for each in exported(campaign, "all")]
    assert moments == [[], [], ["death"]]


def test_the_players_are_not_given_a_campaigns_only_encounter_before_it_begins(campaign):
    campaign.run("add orc")
    with pytest.raises(Refusal, match="no encounter has been played"):
        campaign.run("export log.json players all")
    assert present(*exported(campaign, "players")) == ["Orc"]


@pytest.mark.parametrize(
    ("line", "title"), [("encounter rename The gate", "The gate"), ("add Bob.json as Traitor hidden", "An encounter")]
)
def test_the_players_title_is_the_present_one_while_someone_unseen_acts(campaign, tmp_path, line, title):
    sheet_file(tmp_path, "Lurker", speed=1)
    play(campaign, "encounter rename Traitor at the gate", "add Ann.json pc", "add Lurker.json hidden", "next", "next")
    campaign.run(line)
    assert exported(campaign, "players")[0]["name"] == title


def test_one_who_is_taken_out_and_added_again_gets_no_number_from_the_players(campaign):
    play(campaign, "add Ann.json pc", "add Bob.json", "remove bob", "add Bob.json", "next", "remove ann", "party add")
    assert present(*exported(campaign, "players")) == ["Ann", "Bob"]


def test_the_players_number_a_duplicates_copies_as_the_gm_does(campaign):
    play(campaign, "add Bob.json x3", "remove bob1", "encounter duplicate", "encounter open Encounter 1 (copy)")
    assert present(*exported(campaign, "players")) == present(*exported(campaign)) == ["Bob 2", "Bob 3"]


@pytest.mark.parametrize(("change", "others"), [("hidden on", []), ("alias Monk", ["Monk"])])
def test_a_duplicate_keeps_no_number_for_one_who_begins_it_concealed(campaign, change, others):
    play(campaign, "add Bob.json x3", "next", f"set bob2 {change}")
    assert present(*exported(campaign, "players")) == ["Bob 1", "Bob 3", *others]
    play(campaign, "encounter duplicate", "encounter open Encounter 1 (copy)")
    assert present(*exported(campaign, "players")) == ["Bob 1", "Bob 2", *others]


@pytest.mark.parametrize("line", ["set vampire alias Monk", "set vampire revealed off"])
def test_what_is_withheld_beyond_the_screens_page_is_withheld_while_someone_unseen_acts(campaign, tmp_path, line):
    for name, speed in (("Hero", 9), ("Lurker", 8), ("Vampire", 1)):
        sheet_file(tmp_path, name, speed=speed, hp=7919 if name == "Vampire" else 10)
    play(campaign, "add Hero.json pc", "add Lurker.json hidden", f"add Bob.json x{MAX_CARDS}", "add Vampire.json")
    play(campaign, "set vampire revealed on", "next", "next", line)
    assert ("Vampire" if "alias" in line else "7919") not in json.dumps(exported(campaign, "players"))


@pytest.mark.parametrize("edition", ["", "players"])
@pytest.mark.parametrize("line", ["party add", "add ann", "add Ann.json pc"])
def test_a_member_who_leaves_and_comes_back_is_one_of_the_cast(campaign, edition, line):
    play(campaign, "add Ann.json pc", "add Bob.json", "next", "hurt ann 2", "remove ann", line, "hurt ann 3")
    (encounter,) = exported(campaign, edition)
    assert [(one["name"], one["absence"]) for one in encounter["cast"]] == [("Ann", None), ("Bob", None)]
    assert [(row.figure.name, row.taken) for row in summarise(full_account(*campaign.stories())).damage] == [("Ann", 5)]


@pytest.mark.parametrize("lines", [("remove ann", "next"), ("next", "remove ann")])
def test_the_lane_of_a_member_who_comes_back_goes_on(campaign, lines):
    play(campaign, "add Ann.json pc", "add Bob.json", *lines, "next", "party add", "next", "hurt ann 3")
    (lane,) = [lane for lane in lanes(full_account(*campaign.stories())) if lane.figure.name == "Ann"]
    assert (lane.last_round, lane.hp_at(3)) == (3, 9)


def test_the_chart_ends_his_lane_again_when_his_return_is_undone(campaign):
    play(campaign, "add Ann.json pc", "add Bob.json", "next", "remove ann", "next", "party add")
    account, history = full_account(*campaign.stories()), History()
    history.add(account.entries)
    history.forget(2)
    assert {lane.figure.name: lane.last_round for lane in history.lanes(account.cast, 2)} == {"Ann": 1, "Bob": 2}


def test_a_member_comes_back_under_his_alias(campaign):
    play(campaign, "add Ann.json pc", "add Bob.json", "set ann alias Monk", "next", "remove ann", "party add")
    assert "Ann" not in json.dumps(exported(campaign, "players"))
