import pytest

from gmtracker.formats.read import read_text
from gmtracker.rules.body import Armor
from gmtracker.rules.sheet import Skill, Spell
from gmtracker.rules.value import Refusal


def test_scores_are_read_with_the_shields_db_out_of_block(gca):
    sheet = read_text(gca)[0].sheet
    assert (sheet.name, sheet.hp, sheet.speed, sheet.sm, sheet.encumbrance) == ("Éowa", 14, 6.25, -1, 1)
    assert (sheet.dodge, sheet.parry, sheet.block, sheet.db, sheet.thrust, sheet.swing) == (10, 9, 9, 2, "1d", "2d")


def test_traits_skills_and_rich_text_notes(gca):
    sheet = read_text(gca)[0].sheet
    assert sheet.traits == ("Very Fit", "Hard to Kill 1", "No Neck", "Lifting ST 3")
    assert (sheet.skills, sheet.spells) == ((Skill("Guns (Pistol)", 13),), (Spell("Light", 12, "1"),))
    assert sheet.notes.startswith("Café owner\nOwes {much}\n")


def test_dr_is_the_current_loadouts_and_the_gm_is_told(gca):
    (reading,) = read_text(gca)
    body = reading.sheet.body
    assert body.torso.dr == Armor(4, (("cr", 2),), flexible=True)
    assert (body.find("skull").dr, body.find("left arm").dr) == (Armor(3), Armor(3))
    assert any("'War'" in sentence for sentence in reading.assumptions)


def test_a_gun_comes_before_a_punch_and_weighs_what_one_of_them_does(gca):
    pistol, punch, _ = read_text(gca)[0].sheet.attacks
    assert (pistol.damage, pistol.range, pistol.weight, pistol.reload) == ("2d(2) pi", "100/900", 2.5, 3)
    assert pistol.reload_each
    assert punch.unarmed


def test_an_unknown_body_is_built_from_its_hit_table(gca):
    line = "<hitlocationline><roll>{}</roll><location>{}</location><penalty>{}</penalty></hitlocationline>"
    table = f"<hitlocationtable>{line.format('3-16', 'Body', 0)}{line.format('17-18', 'Tail', -3)}</hitlocationtable>"
    body = read_text(gca.replace("Humanoid</bodytype>", f"Newt</bodytype>{table}"))[0].sheet.body
    assert [(place.kind, place.rolls[-1]) for place in body.locations] == [("torso", 16), ("extremity", 18)]


def test_an_entity_bomb_is_refused_unexpanded():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(30))
    with pytest.raises(Refusal, match=r"bomb\.gca5: It declares XML entities"):
        read_text(f'<!DOCTYPE gca5 [<!ENTITY e0 "x">{entities}]><gca5>&e30;</gca5>', "bomb.gca5")


def test_a_punch_rests_on_thrust_and_a_gun_on_nothing(gca):
    punching = gca.replace("<name>Punch</name><chardamage>", "<name>Punch</name><damage>thr-1</damage><chardamage>")
    bases = {attack.name: attack.based_on for attack in read_text(punching)[0].sheet.attacks}
    assert (bases["Punch"], bases["Pistol"]) == ("thrust", "")
