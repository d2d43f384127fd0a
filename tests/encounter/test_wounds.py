"""Injury, and every roll that follows from it (B377-381, B419-426)."""

import pytest

from tests.encounter.table import SWORD, armed, play


def victim(script, **scores):
    __tracebackhide__ = True
    return play(script, Bob=scores, Ann={})


TYPES = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "tbb", "cor", "tox")


@pytest.mark.parametrize(
    ("location", "trait", "injuries"),
    [
        ("torso", "", (30, 45, 60, 15, 30, 45, 60, 30, 30, 30, 30)),
        ("skull", "", (112, 112, 112, 112, 112, 112, 112, 112, 112, 112, 30)),
        ("face", "", (30, 45, 60, 15, 30, 45, 60, 30, 30, 45, 30)),
        ("neck", "", (45, 60, 60, 15, 30, 45, 60, 30, 30, 45, 30)),
        ("vitals", "", (30, 45, 90, 90, 90, 90, 90, 30, 60, 30, 30)),
        ("leg", "", (30, 45, 30, 15, 30, 30, 30, 30, 30, 30, 30)),
        ("torso", "Unliving", (30, 45, 30, 6, 10, 15, 30, 30, 30, 30, 30)),
        ("neck", "Homogenous", (30, 45, 15, 3, 6, 10, 15, 30, 30, 30, 30)),
        ("skull", "Diffuse", (2, 2, 1, 1, 1, 1, 1, 2, 2, 2, 2)),
        ("skull", "No Brain", (30, 45, 60, 15, 30, 45, 60, 30, 30, 45, 30)),
    ],
)
def test_wounding_multipliers(location, trait, injuries):
    lines = (f"hit Bob 30 {kind} {location} force => injury {n}" for kind, n in zip(TYPES, injuries, strict=True))
    victim("\n".join(lines), hp=5000, traits=[trait] * bool(trait))


@pytest.mark.parametrize(
    ("scores", "blow", "expected"),
    [
        ({"dr": 3}, "9(0.5) cr", "injury 3"),
        ({"dr": 3}, "5(2) cr skull", "injury 12"),
        ({"dr": 6, "traits": ["Hardened 2"]}, "8(5) cr", "injury 5"),
        ({"dr": 200, "traits": ["Hardened 1"]}, "5(inf) cr", "injury 3"),
        ({"dr": "4/2*"}, "5 cr", "injury 3"),
        ({"dr": "20*"}, "19 cut", "injury 1; knockback 2"),
        ({"dr": "20*"}, "19 burn", "injury 0"),
        ({"dr": "1, 9 vs burn"}, "9 burn", "injury 0"),
        ({"traits": ["Vulnerability (Fire) x3"]}, "2 burn", "injury 6"),
        ({"traits": ["Vulnerability (Silver) x2"]}, "2 cut", "injury 3"),
        ({"traits": ["Vulnerability (Silver) x2"]}, "2 cut with silver", "injury 6"),
        ({"traits": ["Damage Reduction 4"]}, "5 cr", "injury 2"),
        ({"traits": ["No Brain"]}, "6 cr skull", "knockdown 0"),
        ({"traits": ["No Brain"]}, "2 cr face", "knockdown null"),
        ({"traits": ["No Brain"]}, "1 imp eye", "injury 2; crippled true"),
        ({"traits": ["No Vitals"]}, "6 cr vitals", "injury 6; knockdown 0"),
        ({"traits": ["Diffuse"]}, "9 cut hand", "injury 2; crippled false"),
        ({"traits": ["Very Fit", "Low Pain Threshold"]}, "6 cr face", "knockdown -7"),
        ({"male": False}, "6 cr groin", "knockdown 0; Bob.shock -4"),
        ({}, "2 cr groin", "knockdown null; Bob.shock -4"),
        ({}, "4 fat skull", "Bob.fp 6; Bob.hp 10; Bob.shock 0"),
        ({"fp": None}, "4 fat", "injury 0; Bob.hp 10"),
        ({}, "12 cr arm", "injury 6; Bob is right arm destroyed"),
        ({}, "11 cr arm", "injury 6; Bob is right arm crippled"),
        ({}, "4 cor face", "injury 6; Bob is eye crippled"),
        ({"st": 0, "hp": 6}, "4 cr", "knockback 1"),
        ({"dr": 2}, "16 cut", "knockback 0"),
    ],
)
def test_one_blow(scores, blow, expected):
    victim(f"hit Bob {blow} => {expected}", **scores)


def test_corrosion_eats_dr():
    victim("hit Bob 10 cor / hit Bob 9 cr => injury 1", dr=10, hp=20)


def test_shock_adds_up_before_dividing_and_outlasts_the_turn_it_came_in():
    victim(
        """
        next / hurt Bob 3 / hurt Bob 3 => Bob.shock -3
        next / next => Bob.shock -3
        next => Bob.shock 0
        """,
        hp=20,
    )


def test_knockback_asks_for_a_roll_only_of_one_still_standing():
    victim(
        """
        hit Bob 16 cr => waits Bob check 17
        fail => Bob is lying
        set Bob posture standing / hit Bob 40 cr => waits Bob knockdown 10, Bob check 10
        roll 11 => waits nothing
        """,
        dr=20,
        hp=30,
        skills={"Judo": 14},
        traits=["Perfect Balance"],
    )


def test_crippling_is_remembered_and_has_effects():
    victim(
        """
        hit Bob 9 cut left-arm / pass => Bob.block null; Bob.parry 11
        hit Bob 9 cut right-hand / pass => Bob is Sword dropped; Bob.parry null
        hit Bob 9 cut leg / pass => Bob is lying
        clear Bob left arm => Bob.block 10
        """,
        **armed(SWORD, db=2, block=11),
    )


@pytest.mark.parametrize(
    ("total", "expected"),
    [
        (10, "Bob is not stunned; Bob.parry 10"),
        (14, "Bob is stunned; Bob is lying; Bob is Sword dropped"),
        (15, "Bob is unconscious; Bob is not stunned"),
    ],
)
def test_knockdown(total, expected):
    victim(f"hit Bob 6 cr / roll {total} => {expected}", **armed(SWORD))


@pytest.mark.parametrize(
    ("fall", "stun", "expected"),
    [
        (16, 10, "Bob is lying; Bob is not stunned; Bob is not unconscious"),
        (10, 14, "Bob is not lying; Bob is stunned"),
        (10, 15, "Bob is unconscious"),
    ],
)
def test_separate_knockdown(fall, stun, expected):
    victim(f"""
        rule knockdown separate / hit Bob 6 cr => waits Bob knockdown 10, Bob knockdown 10
        roll {fall} / roll {stun} => {expected}
    """)


def test_mental_stun_rolls_iq_and_combat_reflexes():
    victim("mark Bob mentally stunned / next => waits Bob stun 15", iq=9, traits=["Combat Reflexes"])


@pytest.mark.parametrize(("hp", "target"), [(0, 13), (-9, 13), (-10, 12), (-29, 11)])
def test_consciousness_is_rolled_each_turn_by_depth(hp, target):
    victim(f"set Bob hp {hp} / next => waits Bob consciousness {target}", traits=["Hard to Subdue 2", "Fit"])


def test_consciousness_can_be_rolled_at_once_too():
    victim("set Bob hp 1 / rule consciousness at-once / hurt Bob 1 => waits Bob consciousness 10")


def test_doing_nothing_spares_the_roll_until_a_defense():
    victim("""
        set Bob hp 0 / set Bob fp 0 / next => waits Bob consciousness 10, Bob collapse 10
        set Bob maneuver do-nothing => waits nothing
        defend Bob dodge / pass => waits Bob consciousness 10
    """)


def test_doing_nothing_at_0_fp_spares_the_will_roll_until_he_takes_another_maneuver():
    victim("""
        set Bob fp 0 / next / set Bob maneuver do-nothing / defend Bob dodge / pass => waits nothing
        set Bob maneuver move => waits Bob collapse 10
        pass / set Bob maneuver attack => waits nothing
    """)


@pytest.mark.parametrize(
    ("traits", "total", "expected"),
    [
        ([], 10, "Bob is not unconscious"),
        ([], 12, "Bob is mortally wounded"),
        ([], 13, "Bob is dead"),
        (["Hard to Kill 2"], 12, "Bob is unconscious; logs seemingly dead"),
        (["Easy to Kill 2"], 11, "Bob is dead"),
    ],
)
def test_death_checks(traits, total, expected):
    victim(f"set Bob hp -9 / hurt Bob 1 / roll {total} => {expected}", traits=traits)


def test_one_death_check_for_each_threshold_and_a_second_failure_kills():
    victim("""
        hurt Bob 30 => waits Bob death 10, Bob death 10, Bob knockdown 10
        roll 11 => waits Bob death 10
        roll 11 => Bob is dead
    """)


@pytest.mark.parametrize(
    ("trait", "injury", "expected"),
    [
        ("Fit", 60, "Bob is dead; waits nothing"),
        ("Fragile (Unnatural)", 20, "Bob is dead"),
        ("Unkillable 1", 109, "Bob is not dead; waits Bob knockdown 10"),
        ("Unkillable 1", 110, "Bob is dead"),
        ("Supernatural Durability", 60, "Bob is not dead; Bob.shock 0; waits nothing"),
    ],
)
def test_traits_that_decide_death(trait, injury, expected):
    victim(f"hurt Bob {injury} => {expected}", traits=[trait])


def test_fatigue_below_zero_costs_hp_and_ends_in_a_faint_that_rest_ends():
    victim("""
        hurt Bob 12 fp => Bob.fp -2; Bob.hp 8
        next => waits Bob collapse 10
        fail => Bob is collapsed
        heal Bob 3 fp => Bob is not collapsed
        hurt Bob 13 fp => Bob.fp -10; Bob.hp -4; Bob is unconscious
        heal Bob 10 fp => Bob is unconscious
        heal Bob 1 fp => Bob is not unconscious
    """)


def test_an_explosion_falls_off_with_distance_against_large_area_dr():
    play(
        """
        hit Ann,Bob,Cyd 30(2) burn ex blast 0,2,2 => Ann.hp 70; Bob.hp 98; Cyd.hp 95
        dice 12 / hit Ann 2d burn ex blast 5 => injury 0
        """,
        Ann={"hp": 100},
        Bob={"hp": 100, "dr": 5, "armor": {"Face": 0}},
        Cyd={"hp": 100, "traits": ["Diffuse"]},
    )


def test_fragments_attack_at_15_with_a_hit_more_for_each_3():
    victim("dice 6 9 10 2 10 2 / hit Bob 1d cr ex [1d] blast 5 => logs 2 fragments hit; Bob.hp 4")


@pytest.mark.parametrize(
    ("condition", "traits", "skill", "dodge"),
    [
        ("severe pain", [], 10, 8),
        ("severe pain", ["High Pain Threshold"], 12, 8),
        ("severe pain", ["Low Pain Threshold"], 6, 8),
        ("nauseated", [], 12, 7),
        ("coughing", [], 11, 8),
        ("drunk", [], 12, 8),
        ("retching", [], 9, 4),
        ("agony", ["High Pain Threshold"], 7, 1),
        ("blessed +1 attack +2 db", [], 15, 10),
    ],
)
def test_conditions(condition, traits, skill, dodge):
    victim(f"mark Bob {condition} / odds Bob Ann => skill {skill}; Bob.dodge {dodge}", **armed(SWORD, traits=traits))


def test_agony_does_not_touch_ht_and_a_blow_ends_a_daze():
    victim("mark Bob agony / mark Bob dazed / hit Bob 6 cr => knockdown 0; Bob is not daze")


def test_skills_and_spells_count_shock_and_cost_points():
    victim(
        """
        hurt Bob 2 / check Bob fireb => waits Bob skill 12
        roll 10 => Bob.fp 7
        check Bob fireball / roll 13 => Bob.fp 6
        check Bob fireball / roll 3 => Bob.fp 6
        check Bob fireball from ER / pass / check Bob fireball from ER => refused only 2 left
        check Bob fireball -10 => refused cannot roll against skill 2
        check Bob ht -10 => waits Bob skill 0
        """,
        spells=[{"name": "Fireball", "level": 14, "cost": "3"}],
        pools=[{"name": "Energy Reserve", "maximum": 5}],
    )


@pytest.mark.parametrize("condition", ["stunned", "mentally stunned"])
def test_one_who_is_stunned_does_nothing_and_rolls_to_stay_conscious_only_if_he_defends(condition):
    victim(f"""
        set Bob hp 0 / mark Bob {condition} / next => waits Bob stun 10
        pass / defend Bob dodge / pass => waits Bob consciousness 10
        pass / defend Bob dodge / pass => waits nothing
        next / next => waits Bob consciousness 10
    """)


def test_a_stun_does_not_spare_a_roll_to_stay_conscious_that_was_already_owed():
    victim("set Bob hp 0 / next / mark Bob stunned / next / next => waits Bob consciousness 10, Bob stun 10")


@pytest.mark.parametrize(
    "idling", ["next / set Bob maneuver do-nothing", "mark Bob stunned / next / clear Bob stunned"]
)
@pytest.mark.parametrize("act", ["set Bob maneuver move", "evaluate Bob Ann"])
def test_one_who_was_to_do_nothing_and_acts_after_all_rolls_to_stay_conscious(idling, act):
    play(f"set Bob hp 0 / {idling} => waits nothing\n {act} => waits Bob consciousness 10", Bob={}, Ann={})


@pytest.mark.parametrize("line", ["hit Bob 60 cr", "mark Bob unconscious / hit Bob 6 cr"])
def test_no_knockdown_roll_is_reported_for_one_who_is_out(line):
    victim(f"{line} => knockdown null")


def test_knockback_goes_by_st_as_a_spell_has_changed_it():
    victim("hit Bob 18 cr => knockback 2\nmark Bob might +10 st / hit Bob 18 cr => knockback 1", hp=100)


def test_a_bare_skull_brings_its_own_dr_to_a_large_area():
    victim("hit Bob 10 burn area => injury 6", dr=6, armor={"skull": 0}, hp=30)


@pytest.mark.parametrize(
    ("trait", "lost", "regained"),
    [("", 2, 2), ("Fit", 2, 4), ("Very Fit", 1, 4), ("Unfit", 4, 2), ("Very Unfit", 4, 1)],
)
def test_fitness_sets_the_fatigue_of_a_battle_and_the_rate_of_rest(trait, lost, regained):
    script = f"set Bob fp 5 / finish fatigue rest 20 => logs loses {lost} FP; Bob.fp {5 - lost + regained}"
    victim(script, traits=[trait] * bool(trait), encumbrance=1)


def test_a_vulnerability_to_a_short_word():
    victim("hit Bob 2 cr => injury 2\nhit Bob 2 cr with ice => injury 4", traits=["Vulnerability (Ice) x2"])
