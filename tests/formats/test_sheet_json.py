import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtracker.formats.read import read_text
from gmtracker.formats.roster import write_roster
from gmtracker.formats.sheet_json import from_json, to_json
from gmtracker.rules.body import Armor, Body, Location
from gmtracker.rules.body_plans import PLANS
from gmtracker.rules.sheet import Pool, Sheet, Skill, Spell
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack

WORDS = st.sampled_from(
    ["Orc", "=1+1", "<b>", "'@x", "-", "Teeth, Sharp", "a; b (c", 'Þórð "Ó"', "Combat Reflexes", "7"]
)
SMALL, SIGNED, FLAG = st.integers(0, 20), st.integers(0, 6).map(lambda n: n - 3), st.booleans()
ARMOR = st.builds(Armor, SMALL, st.sampled_from([(), (("cr", 2),), (("cr", 1), ("burn", 23), ("cold iron", 0))]), FLAG)


def rows(strategy):
    return st.lists(strategy, max_size=3).map(tuple)


def dressed(body, armor):
    return replace(body, locations=tuple(replace(p, dr=armor[at % len(armor)]) for at, p in enumerate(body.locations)))


ATTACK_FIELDS = {
    **dict.fromkeys(("name", "usage", "skill_name"), WORDS),
    **dict.fromkeys(("strength", "load_included", "acc", "rof", "shots", "reload", "recoil", "excess_inches"), SMALL),
    **dict.fromkeys(
        ("unarmed", "fencing", "unbalanced", "two_handed", "flail", "ready", "reload_each", "ignores_dr"), FLAG
    ),
    "pellets": st.integers(1, 12),
    "based_on": st.sampled_from(["", "thrust", "swing"]),
    "lightened": st.integers(0, 2),
    "skill": st.none() | SMALL,
    "damage": st.sampled_from(["", "2d+1(2) cut", "sw+1 cut", "thr imp", "Blinds"]),
    "parry_adjust": st.none() | SIGNED,
    "reach": st.sampled_from(["", "C,1"]),
    "weight": st.sampled_from([None, 0.25, 3.0]),
    "quality": st.sampled_from(["cheap", "good", "very fine"]),
    "range": st.sampled_from(["", "x10/x15"]),
    "missile": st.sampled_from(["", "thrown"]),
    "bulk": SIGNED,
    "hilt": st.sampled_from(["", "basket"]),
}
OWN_BODY = Body(
    "Lump", (Location("Core", "torso", 0, (3, 4)), Location("Fin", "extremity", -4), Location("Fin", "limb"))
)
SHEET_FIELDS = {
    **dict.fromkeys(("st", "dx", "iq", "ht", "hp_adjust", "move_adjust", "db"), SMALL),
    **dict.fromkeys(("sm", "will_adjust", "per_adjust", "dodge_adjust"), SIGNED),
    **dict.fromkeys(("traits", "styles", "familiar"), rows(WORDS)),
    "name": WORDS.filter(lambda name: name != "-"),
    "fp_adjust": st.none() | SMALL,
    "block_adjust": st.none() | SIGNED,
    "speed_adjust": st.sampled_from([0, 0.25, 1.5]),
    "encumbrance": st.integers(0, 4),
    "body": st.builds(dressed, st.sampled_from([OWN_BODY, *PLANS.values()]), st.lists(ARMOR, min_size=1, max_size=3)),
    "male": FLAG,
    "thrust": st.sampled_from(["", "2d"]),
    "swing": st.sampled_from(["", "3d-1"]),
    "skills": rows(st.builds(Skill, WORDS, SMALL)),
    "spells": rows(st.builds(Spell, WORDS, SMALL, st.sampled_from(["", "1-3", "2; 1 to keep"]))),
    "pools": rows(st.builds(Pool, WORDS, SMALL)),
    "attacks": rows(st.builds(Attack, **ATTACK_FIELDS)),
    "notes": st.sampled_from(["", '+1, and\n\n"more"']),
    "portrait": st.binary(max_size=5),
}
SHEETS = st.builds(Sheet, **SHEET_FIELDS)


def test_the_round_trips_cover_every_field():
    assert (set(SHEET_FIELDS), set(ATTACK_FIELDS)) == (set(Sheet.__struct_fields__), set(Attack.__struct_fields__))


@given(SHEETS)
def test_json_reads_back_to_the_same_sheet(sheet):
    (reading,) = read_text(json.dumps(to_json(sheet)))
    assert (reading.sheet, reading.assumptions) == (sheet, ())


@settings(phases=[Phase.generate])
@given(st.lists(SHEETS, min_size=1, max_size=2))
def test_a_roster_reads_back_to_the_same_sheets_less_portraits(sheets):
    readings = read_text(write_roster(sheets), "roster.csv")
    assert [reading.sheet for reading in readings] == [replace(sheet, portrait=b"") for sheet in sheets]


def test_only_a_name_is_needed_and_output_fills_the_rest_in():
    written = to_json(from_json({"name": "Man", "dx": 14, "traits": ["Combat Reflexes"]}).sheet)
    assert [written[key] for key in ("hp", "fp", "speed", "move", "dodge", "parry", "block", "dr")] == [
        10,
        10,
        6,
        6,
        10,
        None,
        None,
        0,
    ]


def test_the_sheets_parry_serves_attacks_that_state_none():
    attacks = [{"name": "Axe", "skill": 12}, {"name": "Club", "parry": None}, {"name": "Staff", "parry": 13}]
    written = to_json(from_json({"name": "Man", "parry": 11, "attacks": attacks}).sheet)
    assert (written["parry"], [attack["parry"] for attack in written["attacks"]]) == (13, [11, None, 13])


def test_damage_is_shortened_and_thrust_and_swing_are_kept():
    attacks = [{"name": "A", "damage": "2d–1 (2) Large Piercing"}, {"name": "B", "damage": "sw+1 cut"}]
    assert [a.damage for a in from_json({"name": "M", "attacks": attacks}).sheet.attacks] == ["2d-1(2) pi+", "sw+1 cut"]


def test_armor_can_be_given_for_a_kind_of_location():
    body = from_json({"name": "Man", "dr": 1, "armor": {"arms": "4/2*", "Skull": 6}}).sheet.body
    assert [str(body.find(part).dr) for part in ("left arm", "right arm", "skull", "leg")] == ["4/2*", "4/2*", "6", "1"]


@pytest.mark.parametrize("text", ['{"name": "A"}\n{"Name": "B"}\n', '[{"name": "A"},\n {"name": "B", "speed": null}]'])
def test_lines_and_arrays_hold_several(text):
    assert [reading.sheet.name for reading in read_text(f"```json\n{text}\n```")] == ["A", "B"]


def test_a_misspelt_key_is_reported():
    assert "'hpp'" in from_json({"name": "Man", "st": 9, "hpp": 12}).assumptions[0]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"st": "strong"}, "Expected `int`, got `str` in `st`"),
        ({"speed": "nan"}, "Speed must be from"),
        ({"dr": "thick"}, "'thick' is not a DR"),
        ({"body": "blob"}, "no body plan called 'blob'"),
        ({"attacks": [{"name": "Axe", "skill": []}]}, "The attack 'Axe' .*`skill`"),
        ({"attacks": [{"name": "Axe", "damage": "999999999d cut"}]}, "The number of dice"),
    ],
)
def test_a_wrong_value_is_refused_by_name(fields, cause):
    with pytest.raises(Refusal, match=f"man.json: .*{cause}"):
        read_text(json.dumps({"name": "Man"} | fields), "man.json")


def test_what_one_attack_says_of_its_weapon_serves_the_others_of_that_name():
    attacks = [
        {"name": "Axe", "usage": "Thrust"},
        {"name": "Axe", "usage": "Swing", "weight": 4, "unbalanced": True},
        {"name": "Axe", "usage": "Pommel", "unbalanced": False},
        {"name": "Knife"},
    ]
    read = from_json({"name": "Ann", "attacks": attacks}).sheet.attacks
    assert [(attack.weight, attack.unbalanced) for attack in read] == [(4, True), (4, True), (4, False), (None, False)]
