"""The blocks in stat_blocks.txt are invented, and their expected values are model-labelled."""

import json
import re
import textwrap
from pathlib import Path

import pytest

from gmtracker.formats.read import read_text
from gmtracker.formats.sheet_json import to_json
from gmtracker.formats.sheet_text import describe_attack
from gmtracker.rules.sheet import Sheet

CASES = {
    title: (text, json.loads(expected))
    for title, text, expected in re.findall(
        r"(?ms)^=== (.*?)\n(.*?)\n=> (.*?)$", Path(__file__).with_name("stat_blocks.txt").read_text(encoding="utf-8")
    )
}


def beast(lines):
    (reading,) = read_text(f"Beast\nST 10; DX 10; IQ 10; HT 10.\n{lines}")
    return reading.sheet


@pytest.mark.parametrize(
    ("written", "speed"), [("5¾", 5.75), ("5 ½", 5.5), ("5 3/4", 5.75), ("5-1/4", 5.25), ("¾", 0.75), ("6¹", 6)]
)
def test_a_fraction_or_a_footnote_does_not_run_into_its_number(written, speed):
    sheet = beast(f"HP 14²; Speed {written}; Move 5.\nBow (14): 1d imp. Acc 2 ½D 100, Max 200")
    assert (sheet.speed, sheet.hp, sheet.attacks[0].acc, sheet.attacks[0].range) == (speed, 14, 2, "100/200")


def summary(sheet, keys):
    written = to_json(sheet)
    written["attacks"] = [[attack.name, attack.skill, attack.damage] for attack in sheet.attacks]
    return {key: written[key] for key in keys}


@pytest.mark.parametrize("title", CASES)
def test_a_block_reads_as_written(title):
    text, expected = CASES[title]
    readings = read_text(text)
    assert len(readings) == len(expected)
    assert [summary(reading.sheet, keys) for reading, keys in zip(readings, expected, strict=True)] == expected


@pytest.mark.parametrize("title", CASES)
def test_every_word_is_in_a_span_and_what_was_not_understood_is_in_the_notes(title):
    for reading in read_text(CASES[title][0]):
        covered = {at for span in reading.spans for at in range(span.start, span.end)}
        assert all(at in covered for at, letter in enumerate(reading.text) if letter.isdigit())
        for span in reading.spans:
            words = re.findall(r"\w+", reading.text[span.start : span.end])
            assert span.understood or all(word in reading.sheet.notes for word in words)


@pytest.mark.parametrize("title", [title for title in CASES if title.startswith(("monster", "adventure", "full"))])
def test_narrow_columns_and_page_breaks_change_nothing(title):
    name, *lines = CASES[title][0].split("\n")
    keys = [key for key in to_json(Sheet("Any")) if key != "notes"]
    whole = summary(read_text(CASES[title][0])[0].sheet, keys)
    for width in (26, 35, 47):
        wrapped = [piece for line in lines for piece in textwrap.wrap(line, width, break_long_words=False)]
        wrapped.insert(len(wrapped) - 2, "THE DEEP ROADS 23")
        assert summary(read_text("\r\n".join([name, *wrapped]))[0].sheet, keys) == whole


@pytest.mark.parametrize(("line", "name"), [("Name\tOrc", "Orc"), ("Name: Orc", "Orc"), ("Name Eater", "Name Eater")])
def test_a_label_is_no_part_of_the_name(line, name):
    (reading,) = read_text(f"{line}\nST 12; DX 11; IQ 9; HT 11\n\nIt lives in caves.")
    assert reading.sheet.name == name


@pytest.mark.parametrize("name", ["Sammy Davis Jr.", "Sammy Davis, Sr.", "TOM HALE ESQ.", "Ann Roe, Ph.D.", "R.O.B."])
def test_a_title_may_end_in_an_abbreviation(name):
    block = f"{name}\nST 10; DX 12; IQ 11; HT 10\nPunch (12): 1d-3 cr.\n\n"
    assert [reading.sheet.name for reading in read_text(block * 2)] == [name, name]


@pytest.mark.parametrize("line", ["He serves Davis Jr.", "Reach C.", "Very Dangerous.", "Posted By Davis Jr."])
def test_a_sentence_is_no_title_whatever_it_ends_in(line):
    (reading,) = read_text(f"{line}\nST 10; DX 12; IQ 11; HT 10")
    assert reading.sheet.name == "Unnamed"


def test_a_publisher_does_not_displace_the_title():
    (reading,) = read_text("Acme Games Inc.\nOrc\nST 10; DX 12; IQ 11; HT 10")
    assert reading.sheet.name == "Orc"


def test_attacks_that_follow_from_skills_are_a_stated_assumption():
    (reading,) = read_text(CASES["adventure NPC with armor as a trait"][0])
    spear = reading.sheet.attacks[0]
    assert (spear.name, spear.skill, spear.damage, spear.weight) == ("Spear", 15, "thr+2 imp", None)
    assert "assumed from its ST, skills and traits: Spear, Large Knife, Crossbow, Punch" in reading.assumptions[0]


def test_dr_by_location_goes_where_it_says():
    body = read_text(CASES["blog with bulleted scores and DR by location"][0])[0].sheet.body
    assert [body.find(part).dr.general for part in ("vitals", "left leg", "skull")] == [5, 2, 4]


@pytest.mark.parametrize("after", [", ", "; ", ". ", " ", "\n", " | "])
@pytest.mark.parametrize(("written", "speed"), [("5.75", 5.75), ("6.5", 6.5), ("5,25", 5.25), ("7", 7)])
def test_a_fraction_of_speed_survives_any_separator(written, speed, after):
    sheet = beast(f"Speed {written}{after}Move 4")
    assert (sheet.speed, sheet.move) == (speed, 4)


@pytest.mark.parametrize(
    ("written", "scores"),
    [
        ("HP/FP: 16/12\nDodge/Parry/Block: 7/11/10", {"hp": 16, "fp": 12, "dodge": 7, "parry": 11, "block": 10}),
        ("Dodge-9, Parry-10, DR-4, SM-1, Will -2", {"dodge": 9, "parry": 10, "dr": 4, "sm": -1, "will": -2}),
        ("Dodge 9; Water Move 8.", {"move": 8}),
        ("Air Move 12; Move 2.", {"move": 2}),
        ("Traits: DR 2 (Partial, Neck, -50%).", {"dr": 0, "armor": {"Neck": 2}}),
        ("Parry (sword) 14 (other) 13 Block 12", {"parry": 14, "block": 12}),
        ("Dodge 7 Parry 9+DB 2 Block 9", {"parry": 9, "block": 9, "db": 2}),
        ("Dodge 9.\nPups have ST 5, HP 3, Move 2.", {"hp": 10, "move": 5}),
        ("Dodge 9.\nNotes: Its door has DR/HP: 5/20.", {"hp": 10, "dr": 0}),
        ("DR: Head 1, Torso 12/5*", {"dr": "12/5*", "armor": {"Skull": 1, "Face": 1}}),
        ("Traits: DR 10 (Fire only); DR 3.", {"dr": "3, 13 vs burn"}),
        ("Traits: DR 10 (Limited, Fire).", {"dr": "0, 10 vs burn"}),
        ("Equipment: Pot helm (DR 4); mail (DR 4/2*, 16 lbs.).", {"dr": "4/2*"}),
        ("DR 1\nEquipment: Mail (DR 4/2*).", {"dr": 1}),
        ("Adv: Hard to Kill (2), Bad Temper (9)", {"traits": ["Hard to Kill 2", "Bad Temper (9)"]}),
    ],
)
def test_scores_are_found_as_people_write_them(written, scores):
    assert summary(beast(written), scores) == scores


def test_scores_can_stand_in_brackets_after_the_attribute_that_they_follow_from():
    (reading,) = read_text("Imp\nST 9 (HP 11), DX 12, IQ 9 (Will 10, Per 13), HT 11\nFP 4/14")
    assert (reading.sheet.hp, reading.sheet.will, reading.sheet.per) == (11, 10, 13)
    assert (reading.fp, reading.sheet.fp) == (4, 14)


@pytest.mark.parametrize(
    ("written", "skills"),
    [
        ("Stealth-12 (14 if still); Broadsword-15 (DX+2) [8]", {"Stealth": 12, "Broadsword": 15}),
        ("Bow-9; one of Axe/Mace-13, Knife-13, or Flail-12", {"Bow": 9, "Axe/Mace": 13, "Knife": 13, "Flail": 12}),
        ("Bow-9; Knife, Staff, or Spear-14", {"Bow": 9, "Knife": 14, "Staff": 14, "Spear": 14}),
        ("Shortsword 18 spear 16 First Aid/TL3 (Elf) 9", {"Shortsword": 18, "spear": 16, "First Aid/TL3 (Elf)": 9}),
        ("Area Knowledge (Deck 12 Aft)-11; Stealth DX/A - 12 [1]", {"Area Knowledge (Deck 12 Aft)": 11, "Stealth": 12}),
    ],
)
def test_every_skill_in_a_list_gets_its_own_level(written, skills):
    assert to_json(beast(f"Skills: {written}."))["skills"] == skills


def test_a_one_liners_traits_need_no_separators():
    sheet = read_text("Ghast (ST 10 DX 10 IQ 10 HT 10 HPT IT(Unliving) Combat Reflexes Stealth-15)")[0].sheet
    assert sheet.traits == ("High Pain Threshold", "Unliving", "Combat Reflexes")
    assert sheet.levels == [("Stealth", 15)]


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("Axe: skill 13, damage 2d+1 cut, reach 1", [("Axe", 13, "2d+1 cut", "", 9)]),
        ("Club [12]: 1d cr\nMaul @ 10: 2d cr", [("Club", 12, "1d cr", "", 9), ("Maul", 10, "2d cr", "", 8)]),
        ("Horn (12): 1d imp\n2 Claws (14): 1d cut", [("Horn", 12, "1d imp", "", 9), ("2 Claws", 14, "1d cut", "", 10)]),
        (
            "Bite (12): 2d pi+ Spit Bile (11): 1d acid, Range 5/10",
            [("Bite", 12, "2d pi+", "", None), ("Spit Bile", 11, "1d cor", "5/10", None)],
        ),
        ("Short Bow (12): 1d imp, 110/165", [("Short Bow", 12, "1d imp", "110/165", None)]),
        (
            "Melee: Mace (12) 1d cr\nRanged: Dart (11) 1d imp. Ranged: Acc 1, Range 10",
            [("Mace", 12, "1d cr", "", 9), ("Dart", 11, "1d imp", "10", None)],
        ),
        ("Spit (Innate Attack-14): 1d cor", [("Spit", 14, "1d cor", "", None)]),
        ("Bite (12; 14 from behind): 1d cr", [("Bite", 12, "1d cr", "", None)]),
        ("Bite (ST 18): 2d cr", [("Bite (ST 18)", 10, "2d cr", "", None)]),
        ("Roar (Will-2 to resist): Stuns.", [("Roar", None, "Stuns", "", None)]),
        ("Longbow (14): 1d+2 imp", [("Longbow", 14, "1d+2 imp", "unstated", None)]),
        ("AK-47 (12): 5d+1 pi", [("AK-47", 12, "5d+1 pi", "unstated", None)]),
        ("Rifle Butt (12): 1d cr", [("Rifle Butt", 12, "1d cr", "", 9)]),
        ("Lance (13): 2d imp, Reach 4. No parry.", [("Lance", 13, "2d imp", "", None)]),
        ("Maul (12): 2d cr; Reach 1; Parry 0U", [("Maul", 12, "2d cr", "", 9)]),
        ("Gaze (14): 1d (ignores DR) toxic.", [("Gaze", 14, "1d(inf) tox", "", None)]),
    ],
)
def test_an_attack_has_its_skill_damage_range_and_parry(line, attacks):
    read = to_json(beast(line))["attacks"]
    assert [tuple(attack[key] for key in ("name", "skill", "damage", "range", "parry")) for attack in read] == attacks


@pytest.mark.parametrize(
    ("written", "torso_arm_skull", "assumed"),
    [
        ("2 (Tough Skin, -40%)", ["2*", "2*", "2*"], False),
        ("3 (skull only)", ["0", "0", "3"], False),
        ("6 on torso, 1 elsewhere", ["6", "1", "1"], False),
        ("3, 10 vs. fire", ["3, 10 vs burn"] * 3, False),
        ("4,0,2", ["4", "4", "4"], True),
        ("9 (not on the head)", ["9", "9", "9"], True),
        ("2 Tail-12 1d cr", ["2", "2", "2"], False),
        ("5 (skull), 2 (torso)", ["2", "2", "5"], False),
    ],
)
def test_dr_is_read_as_far_as_it_is_plain(written, torso_arm_skull, assumed):
    (reading,) = read_text(f"Beast (ST 10 DX 10 IQ 10 HT 10 DR {written})")
    assert [str(reading.sheet.body.find(part).dr) for part in ("torso", "arm", "skull")] == torso_arm_skull
    assert any("DR is written" in sentence for sentence in reading.assumptions) == assumed


@pytest.mark.parametrize("label", ["Weapon", "Melee Weapon", "Weapons", "Attack"])
def test_a_weapon_is_found_after_its_label(label):
    (reading,) = read_text(f"Orc\nST 12 DX 11 IQ 9 HT 12\n{label}: Axe (13) 2d+1 cut")
    assert [(a.name, a.skill, a.damage) for a in reading.sheet.attacks] == [("Axe", 13, "2d+1 cut")]


@pytest.mark.parametrize("name", ["Sgt. Rock", "Mrs. Grundy", "Capt. Blood", "Dr. Moreau", "Prof. Challenger"])
def test_a_rank_is_part_of_a_one_line_title(name):
    (reading,) = read_text(f"We met Bob. {name} (ST 12, DX 11, IQ 10, HT 12)")
    assert reading.sheet.name == name


def test_a_shotgun_keeps_its_pellets_and_its_single_loading():
    statistics = "Range 50/125, Acc 3, RoF 2x9, Rcl 1, Shots 5(2i), Bulk -6"
    (gun,) = beast(f"HP 14; Speed 6; Move 5.\nShotgun (12): 1d+1 pi. {statistics}").attacks
    assert (gun.rof, gun.pellets, gun.shots, gun.reload, gun.reload_each) == (2, 9, 5, 2, True)
    assert ", ".join(gun.ranged_statistics) == statistics


@pytest.mark.parametrize(
    ("written", "torso", "skull", "arm"),
    [
        ("Traits: DR 2; DR 15 (Limited, Fire); DR 4 (Skull only).", "2, 17 vs burn", "6, 21 vs burn", "2, 17 vs burn"),
        ("DR 4 (head 6, limbs 2)", "4", "6", "2"),
        ("Traits: DR 10 (Limited, Cold); DR 2 (Tough Skin).", *["2*"] * 3),
        ("Advantages: Fur 1.\nEquipment: Plate (DR 6).", *["6"] * 3),
        ("DR: 12 vs. piercing and cutting, 5 vs. others", *["5, 12 vs cut, 12 vs pi"] * 3),
        ("DR 5 (against all but crushing)", *["5"] * 3),
        ("DR 4 (6 head, 2 limbs)", "4", "6", "2"),
        ("DR 10 vs. fire", *["0, 10 vs burn"] * 3),
        ("DR 2 (+15 vs. fire)", *["2, 17 vs burn"] * 3),
        ("DR 2 (12 vs. cutting and piercing)", *["2, 12 vs cut, 12 vs pi"] * 3),
        ("Traits: Tough Skin 2.", *["2*"] * 3),
        ("Traits: Scales (DR 2); Fit.", *["2"] * 3),
    ],
)
def test_every_layer_of_dr_counts_where_and_against_what_it_says(written, torso, skull, arm):
    body = beast(written).body
    assert [str(body.find(part).dr) for part in ("torso", "skull", "arm")] == [torso, skull, arm]


@pytest.mark.parametrize(
    ("written", "attacks"),
    [
        (
            "Sword (14): 2d cutting or 1d+2 impaling.",
            ["(14): 2d cut, Swing, Parry 10", "(14): 1d+2 imp, Thrust, Parry 10"],
        ),
        ("Sword (14): 2d+1/1d+2 cut/imp.", ["(14): 2d+1 cut, Swing, Parry 10", "(14): 1d+2 imp, Thrust, Parry 10"]),
        ("Axe: 2d cut.\nSkills: Axe/Mace-15 (8).", ["(15): 2d cut, Parry 10"]),
        ("Axe (12): 2d+1+2 cut (2).", ["(12): 2d+3(2) cut, Parry 9"]),
        ("Saw (12): 2d, cutting (armor divisor 2).", ["(12): 2d(2) cut, Parry 9"]),
        ("Bite (14): 1d cut + follow-up 2d toxic (ignores DR).", ["(14): 1d cut, Parry No"]),
        ("Spit (12): 1d toxic. Reach C. Ignores all DR.", ["(12): 1d tox, ignores DR, Reach C, Parry No"]),
        ("Spit (12): 1d toxic. On a critical hit, ignores DR.", ["(12): 1d tox, Parry No"]),
        ("Bite (14): 2d/1d cut/burn.", ["(14): 2d cut, Parry No", "(14): 1d burn, Parry No"]),
        ("Spit (12): 1d toxic (ignores DR).", ["(12): 1d tox, ignores DR, Parry No"]),
        ("Gun (12): 2d pi +. Acc +3, RoF 3 x 9.", ["(12): 2d pi+, Range unstated, Acc 3, RoF 3x9, Rcl 1"]),
        ("Parry 10F; Encumbrance 1\nRapier (16): 1d imp.", ["(16): 1d imp, Parry 11F"]),
        (
            "Parry 9 (Knife), 12 (Staff)\nKnife (14): 1d imp.\nStaff (14): 1d+2 cr.",
            ["(14): 1d imp, Parry 9", "(14): 1d+2 cr, Parry 12"],
        ),
    ],
)
def test_an_attack_keeps_all_that_its_line_says(written, attacks):
    sheet = beast(written)
    assert [describe_attack(sheet, attack).partition(" ")[2] for attack in sheet.attacks] == attacks


@pytest.mark.parametrize(
    ("written", "traits"),
    [
        ("Enhanced Dodge (15); Hard to Kill 2 (4)", "Enhanced Dodge 1; Hard to Kill 2"),
        ("Vulnerability (Fire x2, Silver x4)", "Vulnerability (Fire) x2; Vulnerability (Silver) x4"),
        ("Extra Arms (6); Extra Attack (38)", "Extra Arms 6; Extra Attack 2"),
        ("Vulnerability (Acid 4x)", "Vulnerability (Acid) x4"),
        ("Vulnerability (Triple damage from iron)", "Vulnerability (iron) x3"),
        ("Injury Tolerance (No Blood, Brain, Eyes)", "No Blood; No Brain; No Eyes"),
    ],
)
def test_a_trait_is_read_at_the_level_that_is_meant(written, traits):
    assert "; ".join(beast(f"Traits: {written}.").traits) == traits


def test_striking_st_quality_size_in_hexes_and_hp_below_zero():
    scores = "ST 10; DX 10; IQ 10; HT 10; HP -3/13; Size: 3 hexes."
    (reading,) = read_text(f"Ogre\n{scores}\nFine Axe (12): sw cut.\nTraits: Striking ST 5.")
    sheet = reading.sheet
    assert (reading.hp, sheet.hp, sheet.sm, sheet.swing, sheet.attacks[0].quality) == (-3, 13, 0, "2d+1", "fine")


def test_thrust_and_swing_may_be_labelled_after_their_dice():
    assert beast("Damage: 2d/3d thr/sw").swing == "3d"
