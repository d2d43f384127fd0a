from gmtracker.encounter.actions import EditSheet
from gmtracker.rules.body import Armor
from gmtracker.rules.sheet import Pool, Skill, Spell
from gmtracker.rules.traits import trait_effect


def test_traits_say_whether_the_rules_act_on_them(pen):
    assert "left to you" in pen.cell("Trait 1").tip
    assert trait_effect("Combat Reflexes") in pen.cell("Trait 2").tip


def test_traits_are_added_edited_and_removed_with_effect(pen):
    pen.add("Add a trait", "Enhanced Dodge 1, Injury Tolerance (Unliving, No Neck)", "Fit")
    assert pen.sheet.traits[2:] == ("Enhanced Dodge 1", "Injury Tolerance (Unliving, No Neck)", "Fit")
    pen.write("Trait 3", "Enhanced Dodge 2")
    pen.ask("Trait 2", "Remove Combat Reflexes")
    assert pen.read("Dodge") == "13"


def test_skills_spells_and_pools_are_typed_as_a_book_lists_them(pen):
    pen.add("Add a skill", "Fast-Draw (Knife)-13; Guns/TL8 (Pistol) 12")
    pen.add("Add a spell", "Fireball 15 cost 1-3")
    pen.add("Add a pool", "Power Item 6")
    assert pen.sheet.skills[2:] == (Skill("Fast-Draw (Knife)", 13), Skill("Guns/TL8 (Pistol)", 12))
    assert (pen.sheet.spells[1], pen.sheet.pools[1]) == (Spell("Fireball", 15, "1-3"), Pool("Power Item", 6))


def test_a_list_with_one_bad_item_adds_nothing(pen):
    pen.add("Add a skill", "Stealth 12, Climbing")
    assert "Stealth 12" in pen.complaint
    assert len(pen.sheet.skills) == 2


def test_a_spell_is_paid_from_the_chosen_pool(pen, gm, desk):
    pen.choose("Pay spells from", "Energy Reserve")
    gm.click_cell("Orc")
    gm.click_cell("Knight")
    pen.click("Cast Haste")
    desk.run("roll 10")
    assert pen.read("Pool 1 left", "Present FP") == ["6", "12"]


def test_a_spell_can_be_cast_at_another_cost(pen, gm, desk):
    pen.ask("Cast Haste", "Another modifier or cost…")
    gm.type("-1 cost 4")
    gm.press("Return")
    desk.run("roll 10")
    assert pen.read("Present FP") == "8"


def test_spells_go_back_to_fp_when_their_pool_is_removed(pen, desk):
    pen.choose("Pay spells from", "Energy Reserve")
    pen.ask("Pool 1", "Remove Energy Reserve")
    pen.click("Cast Haste")
    desk.run("roll 10")
    assert pen.read("Present FP") == "10"


def test_a_pool_is_spent_and_refilled(pen, gm):
    pen.write("Pool 1 left", "3")
    assert gm.who("Knight").spent == (("Energy Reserve", 5),)
    pen.ask("Pool 1 left", "Refill")
    assert pen.read("Pool 1 left") == "8"


def test_dr_is_set_everywhere_and_then_by_clicking_the_outline(pen, gm):
    pen.write("DR everywhere", "4/2*")
    pen.view.ensureWidgetVisible(pen.view.outline)
    gm.click(pen.view.outline, pen.view.outline.position_of("Skull").toPoint())
    gm.type("6, 9 vs burn")
    gm.press("Return")
    assert pen.sheet.body.find("skull").dr == Armor(6, (("burn", 9),))
    assert pen.sheet.body.find("left foot").dr == Armor(4, (("cr", 2),), flexible=True)


def test_another_body_plan_keeps_the_armor(pen):
    pen.write("DR of the Torso", "5")
    pen.write("DR of the Right Leg", "2")
    pen.choose("Body plan", "Quadruped")
    assert pen.read("DR of the Torso", "DR of the Right Foreleg", "DR of the Tail", "DR of the Eye") == list("5250")


def test_a_crippled_part_is_listed_and_can_be_mended(pen, gm, desk):
    desk.run("hit knight 9 cr right-leg")
    assert "crippled" in pen.cell("DR of the Right Leg").tip
    pen.click("right leg crippled")
    assert gm.who("Knight").stance.crippled == ()


def test_the_groins_rules_can_be_switched(pen):
    pen.ask("DR of the Groin", "The rules for males apply")
    assert not pen.sheet.male


def test_a_very_long_list_is_one_click_away(pen, gm, desk):
    spells = tuple(Spell(f"Spell {number}", 12) for number in range(100))
    desk.do(EditSheet(gm.who("Knight").id, pen.sheet.stating(spells=spells)))
    assert "Cast Spell 99" not in pen.names
    pen.click("Show all spells")
    pen.click("Cast Spell 99")
    assert desk.encounter.waiting[0].label == "Spell 99"


def test_adding_what_he_knows_already_gives_it_the_new_level(pen):
    pen.add("Add a skill", "broadsword 18")
    pen.add("Add a spell", "Haste 15")
    assert (pen.sheet.skills[0], len(pen.sheet.skills)) == (Skill("Broadsword", 18), 2)
    assert (pen.sheet.spells, pen.sheet.attacks[0].skill) == ((Spell("Haste", 15, "2"),), 18)
