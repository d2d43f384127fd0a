import base64
import json

import pytest

from gmtracker.formats.read import read_text
from gmtracker.formats.reading import NotACreature
from gmtracker.rules.body import Armor
from gmtracker.rules.sheet import Pool, Skill, Spell
from gmtracker.rules.value import Refusal

REMARK = {"type": "conditional_modifier", "situation": "to Dodge, Parry & Block from the front", "amount": 2}


def read(character):
    (reading,) = read_text(json.dumps(character), "watchman.gcs")
    return reading


def bonuses(amount, *attributes, **fields):
    return [{"type": "attribute_bonus", "attribute": name, "amount": amount, **fields} for name in attributes]


def shield(gcs, block, features):
    bash = gcs.weapon(usage="Bash", level=12, damage="1d-2 cr", skill="Shield", calc={"block": str(block)})
    return gcs.item("Shield", features=features, weapons=[bash])


def sword(gcs, parry, **fields):
    return gcs.item("Sword", 3, weapons=[gcs.weapon(calc={"parry": parry})], **fields)


def test_db_that_is_inside_the_saved_defenses_is_taken_out(gcs):
    items = [sword(gcs, "12"), shield(gcs, 11, bonuses(2, "dodge", "parry", "block"))]
    sheet = read(gcs.character(equipment=items, calc={"dodge": [10], "dodge_bonus": 2})).sheet
    assert (sheet.dodge, sheet.parry, sheet.block, sheet.db) == (8, 10, 9, 2)


def test_db_that_is_only_remarked_on_leaves_the_defenses_alone(gcs):
    sheet = read(gcs.character(equipment=[sword(gcs, "10"), shield(gcs, 9, [REMARK])])).sheet
    assert (sheet.dodge, sheet.parry, sheet.block, sheet.db) == (8, 10, 9, 2)


def test_one_shield_in_two_kits_counts_once(gcs):
    kit = gcs.item("Kit", children=[shield(gcs, 9, [REMARK])])
    reading = read(gcs.character(equipment=[kit, kit]))
    assert reading.sheet.db == 2
    assert "listed twice" in reading.assumptions[0]


def test_combat_reflexes_is_not_a_shield(gcs):
    trait = {"name": "Combat Reflexes", "features": bonuses(1, "dodge", "parry", "block")}
    sheet = read(gcs.character(traits=[trait], calc={"dodge": [9], "dodge_bonus": 1})).sheet
    assert (sheet.dodge, sheet.dodge_adjust, sheet.db) == (9, 0, 0)


@pytest.mark.parametrize(("version", "db"), [(4, 2), (5, 0)])
def test_a_container_that_is_put_away_takes_its_contents_from_version_5(gcs, version, db):
    pack = gcs.item("Pack", equipped=False, children=[shield(gcs, 9, [REMARK])])
    assert read(gcs.character(version=version, equipment=[pack])).sheet.db == db


def test_a_wounded_sheet_has_its_dodge_and_move_rebuilt(gcs):
    reading = read(gcs.character({"hp": {"value": 10, "current": 2}}, {"dodge": [5], "move": [3]}))
    assert (reading.sheet.dodge, reading.sheet.move, reading.sheet.hp, reading.hp) == (8, 5, 10, 2)


def test_no_fp_means_tireless_and_restores_basic_lift(gcs):
    saved = {"dodge": [5], "move": [3], "basic_lift": "5 lb"}
    sheet = read(gcs.character({"fp": {"value": 0}}, saved, equipment=[gcs.item("Maul", 12)])).sheet
    assert (sheet.fp, sheet.dodge, sheet.encumbrance) == (None, 8, 0)


def test_a_fencers_parry_is_kept_without_his_encumbrance(gcs):
    sheet = read(gcs.character(equipment=[sword(gcs, "8F"), gcs.item("Sack", 40)])).sheet
    assert (sheet.encumbrance, sheet.parry, sheet.attacks[0].fencing) == (2, 10, True)


def test_an_early_version_2_sheet_is_added_up_from_its_features(gcs):
    item = {"type": "equipment", "description": "Anvil", "quantity": 2, "weight": "15 lb", "equipped": True}
    dodgy = {
        "type": "advantage",
        "name": "Enhanced Dodge",
        "levels": "2",
        "features": bonuses(1, "dodge", per_level=True),
    }
    character = gcs.character(version=2, type="character", advantages=[dodgy], equipment=[item])
    del character["calc"]
    sheet = read(character).sheet
    assert (sheet.dodge, sheet.encumbrance, sheet.traits) == (10, 1, ("Enhanced Dodge 2",))


def test_will_and_perception_below_zero_are_kept(gcs):
    sheet = read(gcs.character({"iq": 0, "will": -2, "per": -1})).sheet
    assert (sheet.will, sheet.per) == (-2, -1)


def test_sm_adds_live_features_only(gcs):
    traits = [
        {"name": "Big", "levels": 2, "features": bonuses(1, "sm", per_level=True)},
        {"name": "Form", "disabled": True, "children": [{"name": "Huge", "features": bonuses(5, "sm")}]},
        {"name": "Growth", "features": bonuses(3, "sm", switchable=True)},
        {"name": "Odd", "modifiers": [{"name": "Tiny", "disabled": True, "features": bonuses(-4, "sm")}]},
    ]
    assert read(gcs.character(profile={"SM": -1}, traits=traits)).sheet.sm == 1


def test_custom_dodge_and_move_replace_the_usual_bases(gcs):
    sheet = read(gcs.character({"dodge": 11, "move": 9}, {"dodge": [11], "move": [9]})).sheet
    assert (sheet.dodge, sheet.move) == (11, 9)


@pytest.mark.parametrize(
    ("trait", "lines"),
    [
        (
            {"name": "Injury Tolerance", "modifiers": [{"name": "Unliving"}, {"name": "Diffuse", "disabled": True}]},
            ["Unliving"],
        ),
        ({"name": "Injury Tolerance (Homogeneous, No Blood)"}, ["Homogenous", "No Blood"]),
        ({"name": "Injury Tolerance", "local_notes": "No Neck"}, ["No Neck"]),
        ({"name": "Injury Tolerance (Damage Reduction)", "levels": 2}, ["Damage Reduction 2"]),
        ({"name": "Injury Reduction", "levels": 4}, ["Damage Reduction 4"]),
        ({"name": "Unnatural"}, ["Fragile (Unnatural)"]),
        ({"name": "Vulnerability (Wind, Damage x3)"}, ["Vulnerability (Wind) x3"]),
        ({"name": "Vulnerability", "modifiers": [{"name": "Wounding x2"}]}, ["Vulnerability (unnamed source) x2"]),
        (
            {
                "name": "Vulnerability",
                "replacements": {"It": "Fire"},
                "modifiers": [{"name": "@It@"}, {"name": "Wounding x3"}],
            },
            ["Vulnerability (Fire) x3"],
        ),
        (
            {"name": "Damage Resistance", "levels": 5, "modifiers": [{"name": "Hardened", "levels": 2}]},
            ["Damage Resistance (Hardened 2) 5", "Hardened 2"],
        ),
        ({"name": "Bad Temper", "cr": 9}, ["Bad Temper (9)"]),
    ],
)
def test_traits_get_the_books_names(gcs, trait, lines):
    assert list(read(gcs.character(traits=[trait])).sheet.traits) == lines


def test_dr_is_kept_by_location_and_type_without_the_skulls_own(gcs):
    locations = [
        {
            "id": "skull",
            "table_name": "Skull",
            "slots": 2,
            "hit_penalty": -7,
            "dr_bonus": 2,
            "calc": {"dr": {"all": 5}},
        },
        {"id": "chest", "table_name": "Chest", "slots": 4, "calc": {"dr": {"all": 4, "fire": 20, "crushing": -2}}},
        {"id": "wing", "table_name": "Wing", "slots": 1, "hit_penalty": -2, "calc": {"dr": 1}},
    ]
    mail = gcs.item(
        "Mail", local_notes="Flexible", features=[{"type": "dr_bonus", "locations": ["chest"], "amount": 4}]
    )
    reading = read(gcs.character(locations=locations, equipment=[mail]))
    skull, chest, wing = reading.sheet.body.locations
    assert (skull.dr, wing.dr, wing.kind) == (Armor(3), Armor(1), "limb")
    assert chest.dr == Armor(4, (("cr", 2), ("burn", 24)), flexible=True)
    assert chest.rolls == (5, 6, 7, 8, *range(10, 19))
    assert "leaves 9 of the 16 rolls out" in reading.assumptions[0]


@pytest.mark.parametrize("part", ["Swarm", "Surface", "Spawn"])
def test_a_location_is_not_a_limb_for_having_one_inside_its_name(gcs, part):
    body = read(gcs.character(locations=[{"id": part.lower(), "table_name": part, "slots": 16}])).sheet.body
    assert body.torso.kind == "torso"


def test_the_weapon_in_hand_comes_first_and_the_stowed_one_last(gcs):
    bite = gcs.weapon(usage="Bite", level=16, damage="1d-3 cr", parry="0")
    hidden = gcs.weapon(usage="Kick", hide=True)
    shot = gcs.weapon("W", "", 13, "1d imp", "Bow", {"range": "150/200"}, range="x15/x20", shots="1(2)", strength="10†")
    items = [gcs.item("Bow", 2, equipped=False, weapons=[shot]), sword(gcs, "10U", modifiers=[{"name": "Fine"}])]
    character = gcs.character(traits=[{"name": "Natural Attacks", "weapons": [bite, bite, hidden]}], equipment=items)
    sheet = read(character).sheet
    blade, teeth, bow = sheet.attacks
    assert (blade.weight, blade.quality, blade.unbalanced, blade.skill_name) == (3, "fine", True, "Broadsword")
    assert (teeth.unarmed, sheet.parry_score(teeth)) == (True, None)
    assert (bow.ready, bow.range, bow.shots, bow.reload, bow.two_handed) == (False, "150/200", 1, 2, True)


def test_skills_spells_pools_notes_and_portrait_come_along(gcs):
    picture = b"\x89PNG not much of one"
    character = gcs.character(
        {"er": {"value": 6, "current": 6}},
        profile={"portrait": base64.b64encode(picture).decode(), "gender": "Female"},
        skills=[{"name": "Feint", "default": {"name": "Rapier"}, "calc": {"level": 17}}],
        spells=[{"name": "College", "children": [{"name": "Daze", "casting_cost": "3", "calc": {"level": 14}}]}],
        notes=[{"markdown": "Asleep by midnight."}],
    )
    character["settings"]["attributes"] = [{"id": "er", "type": "pool", "name": "ER", "full_name": "Energy Reserve"}]
    sheet = read(character).sheet
    assert (sheet.skills, sheet.spells) == ((Skill("Feint (Rapier)", 17),), (Spell("Daze", 14, "3"),))
    assert (sheet.name, sheet.pools, sheet.male) == ("watchman", (Pool("Energy Reserve", 6),), False)
    assert (sheet.notes, sheet.portrait) == ("Asleep by midnight.", picture)


@pytest.mark.parametrize(
    "other",
    [
        {"version": 5, "traits": []},
        {"version": 4, "type": "template"},
        {"version": 5, "rows": []},
        {"version": 5, "name": "Elf"},
    ],
)
def test_templates_and_lists_are_not_creatures(other):
    with pytest.raises(NotACreature, match=r"watchman\.gcs"):
        read(other)


@pytest.mark.parametrize("text", ['{"type": "character", "version": 1, "ST": 10}', '<?xml version="1.0"?><character/>'])
def test_the_oldest_formats_are_refused_with_the_way_out(text):
    with pytest.raises(Refusal, match=r"old\.gcs: .*GCS 4\.37") as refusal:
        read_text(text, "old.gcs")
    assert not isinstance(refusal.value, NotACreature)


@pytest.mark.parametrize(
    ("name", "st", "basis"),
    [("Sword", "sw", "swing"), ("Elbow Blade", "thr", "thrust"), ("Longbow", "thr", ""), ("Wand", "", "")],
)
def test_a_weapon_knows_whether_its_dice_rest_on_st(gcs, name, st, basis):
    item = gcs.item(name, 3, weapons=[gcs.weapon() | {"damage": {"st": st}}])
    attack = read(gcs.character(equipment=[item])).sheet.attacks[0]
    assert (attack.damage, attack.based_on) == ("1d+2 cut", basis)


@pytest.mark.parametrize(
    ("modifiers", "features", "doubt"),
    [
        ([{"name": "Limited", "notes": "Fire"}], [{"type": "dr_bonus", "amount": 5}], "as plain DR"),
        ([{"name": "Ablative"}], [], "leaves out"),
        ([{"name": "Limited", "notes": "Fire"}], [{"type": "dr_bonus", "amount": 5, "specialization": "burning"}], ""),
        ([], [{"type": "dr_bonus", "amount": 5}], ""),
    ],
)
def test_saved_dr_that_its_trait_contradicts_is_reported(gcs, modifiers, features, doubt):
    trait = {"name": "Damage Resistance", "levels": 5, "modifiers": modifiers, "features": features}
    torso = {"id": "torso", "table_name": "Torso", "slots": 16, "calc": {"dr": {"all": 5}}}
    told = " ".join(read(gcs.character(traits=[trait], locations=[torso])).assumptions)
    assert doubt in told if doubt else "Damage Resistance" not in told


def test_an_irresistible_attack_ignores_dr(gcs):
    modifiers = [{"name": "Cosmic", "notes": "Irresistible attack"}]
    trait = {"name": "Chill", "modifiers": modifiers, "weapons": [gcs.weapon(damage="2 burn")]}
    assert read(gcs.character(traits=[trait])).sheet.attacks[0].ignores_dr
