import pytest
from msgspec.structs import replace

from gmtracker.encounter.actions import EditSheet, Finish
from gmtracker.formats.read import read_file
from gmtracker.rules.value import Refusal
from tests.campaign.helpers import named, names, play, sheet_file


@pytest.fixture
def party(campaign):
    play(campaign, "add Ann.json pc", "add Bob.json pc")
    return campaign


def test_wounds_fatigue_and_crippling_go_to_the_next_encounter(party):
    play(party, "add orc", "next", "hit ann 9 cut left-arm", "set ann fp 4", "mark ann stunned", "encounter new")
    ann = named(party, "Ann")
    assert (ann.hp, ann.fp, [part.name for part in ann.stance.crippled]) == (5, 4, ["Left Arm"])
    assert (ann.stance.conditions, names(party)) == ((), ["Ann", "Bob"])


def test_an_encounter_prepared_earlier_gets_the_wounds_taken_since(party):
    play(party, "encounter new Crypt", "encounter new Gate", "hurt ann 4", "mark bob dead", "encounter open crypt")
    assert (named(party, "Ann").hp, named(party, "Bob").stance.has("dead")) == (8, True)
    assert party.log(who=named(party, "Ann").id)[-1].entry.hp == 8


def test_the_dead_stay_behind(party):
    play(party, "mark bob dead", "encounter new")
    assert names(party) == ["Ann"]


def test_rest_heals_the_party_in_the_open_encounter_too(party):
    play(party, "hit ann 9 cut left-arm", "set ann fp 4", "party rest")
    ann = named(party, "Ann")
    assert (ann.hp, ann.fp, ann.stance.crippled) == (12, 10, ())


def test_a_member_is_added_by_name_as_he_is(party):
    play(party, "hurt ann 4", "encounter new Alone empty", "add ann")
    assert [(one.name, one.side, one.hp) for one in party.encounter.in_order()] == [("Ann", "pc", 8)]
    party.run("party add")
    assert names(party) == ["Ann", "Bob"]
    with pytest.raises(Refusal, match="already"):
        party.run("party add")


def test_one_who_is_made_a_pc_joins_and_one_taken_out_stays_out(party):
    play(party, "add orc as Grub", "set grub side pc", "party remove bob", "hurt bob 1")
    assert [member.name for member in party.party.all()] == ["Ann", "Grub"]


@pytest.mark.parametrize("how", ["add Ann.json", "add Ann.json pc", "drop"])
def test_a_new_level_keeps_wounds_and_overrides_and_says_what_differs(party, tmp_path, how):
    ann = named(party, "Ann")
    party.do(EditSheet(ann.id, replace(ann.sheet, db=2)))
    party.run("hurt ann 5")
    path = sheet_file(tmp_path, "Ann", st=13, dx=12, skills={"Stealth": 14})
    reply = party.add(read_file(path)) if how == "drop" else party.run(how)
    ann = named(party, "Ann")
    assert (names(party), ann.sheet.hp, ann.hp, ann.sheet.db) == (["Ann", "Bob"], 13, 8, 2)
    assert reply.data["differences"] == [
        "Ann: ST 12 → 13",
        "Ann: HP 12 → 13",
        "Ann: Stealth level 12 → 14",
        "Ann: your override stands: DB 0 → 2",
    ]


@pytest.mark.parametrize("line", ["add Ann.json foe", "add Ann.json", "add Ann.json as Twin pc", "add Ann.json pc"])
def test_a_double_is_not_taken_for_the_member(party, line):
    play(party, "hurt ann 5", line)
    assert sorted(one.hp for one in party.encounter.in_order()) == [7, 10, 12]


def test_nothing_done_to_the_party_changes_a_finished_encounter(party, tmp_path):
    play(party, "next", "hurt ann 5")
    party.do(Finish())
    ended = party.encounter, party.log()
    party.add(read_file(sheet_file(tmp_path, "Ann", st=15)))
    play(party, "party rest", "encounter new", "rules basic", "hurt bob 2", "encounter open encounter1")
    assert (party.encounter, party.log()) == ended
    assert [member.hp for member in party.party.all()] == [15, 8]


def test_another_file_with_the_same_name_in_it_does_not_overwrite_a_renamed_member(campaign, tmp_path):
    for file, strength in (("first", 11), ("second", 15)):
        (tmp_path / f"{file}.json").write_text(f'{{"name": "Guard", "st": {strength}}}')
    play(campaign, f'add "{tmp_path}/first.json" as Ann pc', f'add "{tmp_path}/second.json" pc')
    assert (named(campaign, "Ann").sheet.st, named(campaign, "Guard").sheet.st) == (11, 15)


@pytest.mark.parametrize("how", ["typed", "dropped"])
def test_of_two_members_from_sheets_of_one_name_a_file_updates_its_own(campaign, tmp_path, how):
    sheet_file(tmp_path, "Guard", "first.json", st=11)
    sheet_file(tmp_path, "Guard", "second.json", st=15)
    play(campaign, "add first.json as Ann pc", "add second.json as Bob pc")
    path = sheet_file(tmp_path, "Guard", "second.json", st=16)
    campaign.run("add second.json pc") if how == "typed" else campaign.add(read_file(path), source=str(path.resolve()))
    assert [(member.name, member.sheet.st) for member in campaign.party.all()] == [("Ann", 11), ("Bob", 16)]


def test_a_sheet_goes_to_the_member_who_has_its_name_before_one_who_was_made_from_it(campaign, tmp_path):
    play(campaign, "add Ann.json as Twin pc", "add Ann.json as Ann pc")
    campaign.add(read_file(sheet_file(tmp_path, "Ann", st=16)))
    assert [(member.name, member.sheet.st) for member in campaign.party.all()] == [("Ann", 16), ("Twin", 12)]


@pytest.mark.parametrize("flag", ["hidden", "reserve"])
@pytest.mark.parametrize("line", ["add ann", "add Ann.json pc", "group add scouts", "add scouts"])
def test_a_member_can_come_unseen(party, line, flag):
    play(party, "group save Scouts with ann", "hurt ann 4", "encounter new Alone empty", f"{line} {flag}")
    (ann,) = party.encounter.in_order()
    assert (ann.hp, getattr(ann, flag), party.log()[0].entry.unseen) == (8, True, (ann.id,))


def test_a_member_comes_back_under_his_own_name_after_a_double_has_been(party):
    play(party, "add Ann.json foe", "remove ann", "party add")
    assert names(party) == ["Ann", "Ann 2", "Bob"]


def test_names_that_changed_hands_reach_an_encounter_prepared_earlier(party):
    play(party, "encounter new", "set bob name Cy", "set ann name Bob", "encounter open encounter1")
    assert {one.name: one.hp for one in party.encounter.in_order()} == {"Bob": 12, "Cy": 10}


def test_one_who_left_the_party_and_joined_again_is_himself_in_an_encounter_prepared_earlier(party):
    play(party, "encounter new", "party remove ann", "remove ann", "add Ann.json pc", "hurt ann 4")
    play(party, "encounter open encounter1", "hurt ann 1")
    assert [(member.name, member.hp) for member in party.party.all()] == [("Ann", 7), ("Bob", 10)]


def test_swapped_names_reach_an_encounter_prepared_earlier(party):
    play(party, "encounter new", "set bob name Cy", "set ann name Bob", "set cy name Ann", "encounter open encounter1")
    assert {one.name: one.hp for one in party.encounter.in_order()} == {"Bob": 12, "Ann": 10}
    assert {member.name: member.hp for member in party.party.all()} == {"Bob": 12, "Ann": 10}
    assert [row.entry.text for row in party.log()[-2:]] == ["Bob: renamed from Ann", "Ann: renamed from Bob"]


def test_nobody_takes_a_name_that_its_holder_cannot_give_up(party):
    play(party, "add orc as Cy", "encounter new", "set bob name Cy", "set ann name Bob", "encounter open encounter1")
    assert (names(party), named(party, "Ann").hp) == (["Ann", "Bob", "Cy"], 12)


def waiting(campaign):
    return [(campaign.encounter.combatants[roll.who].name, roll.kind) for roll in campaign.encounter.waiting]


@pytest.mark.parametrize(
    "lines", [["party rest ann"], ["encounter new", "party rest ann", "encounter open encounter1"]]
)
def test_rest_ends_the_rolls_and_the_shock_of_the_wounds_that_it_heals(party, lines):
    play(party, "next", "set ann maneuver concentrate", "hurt ann 25", "hurt bob 6", "defend ann dodge", *lines)
    assert waiting(party) == [("Bob", "knockdown"), ("Ann", "defense")]
    assert party.run("show ann").data["shock"] == 0


def test_rest_ends_the_rolls_of_one_who_was_healed_already(party):
    play(party, "next", "hurt ann 25", "heal ann 25", "party rest")
    assert waiting(party) == []


@pytest.mark.parametrize(("healed", "checks"), [(0, [1, 2]), (1, [1, 2]), (3, [1]), (15, [])])
def test_healing_elsewhere_leaves_the_death_checks_that_his_hp_still_calls_for(party, healed, checks):
    play(party, "next", "hurt ann 38", "encounter new", f"heal ann {healed}", "encounter open encounter1")
    labels = [roll.label for roll in party.encounter.waiting if roll.kind == "death"]
    assert labels == [f"Death check at -{multiple} x HP" for multiple in checks]
    assert ("Ann", "knockdown") in waiting(party)


def test_a_mortal_wound_lasts_until_it_is_cleared_or_the_party_rests(party):
    play(party, "mark ann mortally-wounded", "mark bob mortally-wounded", "encounter new")
    assert [named(party, name).stance.has("mortally wounded") for name in ("Ann", "Bob")] == [True, True]
    play(party, "clear ann mortally-wounded", "encounter open Encounter 1")
    assert [named(party, name).stance.has("mortally wounded") for name in ("Ann", "Bob")] == [False, True]
    play(party, "party rest")
    assert not named(party, "Bob").stance.out


def test_points_spent_from_a_pool_stay_spent_when_the_players_new_sheet_renames_it(campaign, tmp_path):
    sheet_file(tmp_path, "Cy", pools=[{"name": "Mana", "maximum": 10}])
    play(campaign, "add Cy.json pc", "hurt cy 3 mana")
    sheet_file(tmp_path, "Cy", pools=[{"name": "Power", "maximum": 10}])
    campaign.run("add Cy.json pc")
    assert named(campaign, "Cy").spent == (("Power", 3),)


def test_a_member_who_comes_with_a_group_has_the_alias_that_it_saved(party):
    play(party, "set ann alias Stranger", "group save Spies with ann", "encounter new empty", "group add spies")
    assert (named(party, "Ann").alias, len(party.party.all())) == ("Stranger", 2)


def test_a_new_sheet_finds_its_member_whatever_the_spacing_of_the_name(campaign, tmp_path):
    sheet_file(tmp_path, "Mac Duff", "old.json")
    sheet_file(tmp_path, "MacDuff", "new.json", st=13)
    play(campaign, "add old.json pc", "add new.json pc")
    assert [(member.name, member.hp) for member in campaign.party.all()] == [("MacDuff", 13)]
