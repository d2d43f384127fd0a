"""The swashbuckling module: each row of its tables, with the shipped numbers."""

import pytest

from gmtracker.encounter import preview, views
from gmtracker.encounter.actions import MakeAttack
from tests.encounter.table import RAPIER, SWORD, armed, play, weapon

FENCER = armed(RAPIER, hp=20)
DAGGER = weapon("Main-Gauche", 14, "1d imp", weight=1.25, fencing=True, reach="C")
SMALLSWORD = weapon("Smallsword", 16, "1d imp", weight=1.5, fencing=True)
AXE = weapon("Axe", 16, "2d cut", weight=4, unbalanced=True, strength=11)
BROADSWORD = weapon("Broadsword", 16, "2d cut", weight=3)
MASTER = ["Weapon Master"]
ATTACKED = "attack Ann Bob / roll 10"


def fence(script, ann=FENCER, bob=FENCER, **others):
    __tracebackhide__ = True
    return play(f"rule swashbuckling on\n{script}", Ann=ann, Bob=bob, **others)


@pytest.mark.parametrize(
    ("technique", "skills", "traits", "level"),
    [
        ("lunge", {"Lunge (Rapier)": 15}, [], 15),
        ("lunge", {"Lunge": 19}, [], 16),
        ("lunge", {"Lunge (Saber)": 16}, [], 14),
        ("feint", {"Feint (Rapier)": 22}, [], 20),
        ("bind", {"Bind": 22}, [], 19),
        ("corps-à-corps", {"Corps-a-Corps": 22}, [], 18),
        ("off-hand-training", {}, [], 12),
        ("off-hand", {"Off-Hand Weapon Training (Rapier)": 16}, [], 16),
        ("flying-lunge", {"Flying Lunge": 15}, [], 12),
        ("flying-lunge", {"Flying Lunge": 15}, MASTER, 15),
        ("dual-weapon", {"Dual-Weapon Attack": 16}, [], 12),
        ("dual-weapon", {"Dual-Weapon Attack": 16}, MASTER, 16),
        ("hit-location", {"Hit Location": 19}, [], 16),
        ("hit-location at arm", {"Hit Location": 19}, [], 16),
        ("hit-location at face", {"Hit Location": 25}, [], 14),
        ("close-combat", {}, [], 10),
        ("close-combat", {"Close Combat (Rapier)": 16}, [], 13),
        ("close-combat with main", {}, [], 12),
        ("pommel", {}, [], 14),
    ],
)
def test_a_technique_starts_at_its_default_and_rises_to_its_cap(technique, skills, traits, level):
    fence(f"odds Ann Bob technique {technique} => skill {level}", armed(RAPIER, DAGGER, skills=skills, traits=traits))


@pytest.mark.parametrize(("level", "parry"), [(12, 9), (14, 10), (16, 11)])
def test_off_hand_training_buys_off_the_parry_too(level, parry):
    fence(f"defend Ann parry off-hand => waits Ann defense {parry}", armed(RAPIER, skills={"Off-Hand Training": level}))


def test_the_saddle_limits_skill_and_rules_out_footwork():
    fence(
        """
        mark Ann mounted / odds Ann Bob lunge => skill 11; Ann.parry 9
        odds Ann Bob pass => refused mounted
        odds Ann Bob attack-and-fly-out => refused mounted
        defend Ann esquive => refused mounted
        defend Ann slip => refused mounted
        rule swashbuckling off / odds Ann Bob => skill 16
        """,
        armed(RAPIER, skills={"Riding (Horse)": 12, "Lunge": 15}),
    )


def test_a_bonus_for_style_keeps_its_reason():
    fence('attack Ann Bob +2 "from the chandelier" / roll 10 => logs +2 from the chandelier')


def test_styles_and_familiarity():
    fence("""
        style Ann italian / odds Ann Bob => defense 10
        odds Ann Bob floor-lunge => defense 9
        style Bob italian familiar / odds Ann Bob floor-lunge => defense 11
        style Bob spanish / odds Bob Ann => defense 10
    """)


@pytest.mark.parametrize(
    ("blade", "st", "edge", "second_parry", "flail"),
    [
        (SMALLSWORD, 10, 2, 9, -1),
        (RAPIER, 10, 1, 9, 3),
        (weapon("Shortsword", 16, "1d cut", weight=2), 10, 1, 9, 7),
        (BROADSWORD, 10, 0, 7, 7),
        (BROADSWORD | {"lightened": 1}, 10, 1, 9, 3),
        (AXE, 10, -1, 7, 7),
        (AXE, 17, 0, 7, 7),
    ],
)
def test_weight_classes(blade, st, edge, second_parry, flail):
    fence(
        f"""
        odds Bob Ann feint => skill {16 + max(edge, 0)}; defense {16 + max(-edge, 0)}
        odds Ann Bob with Flail vs parry => defense {flail}
        defend Bob parry / pass => Bob.parry {second_parry}
        """,
        armed(BROADSWORD, weapon("Flail", 12, "2d cr", flail=True)),
        armed(blade, st=st),
    )


def test_from_a_wait_the_longer_weapon_strikes_first_and_equals_contest():
    table = fence(
        """
        set Bob maneuver wait / odds Ann Bob strike-first => refused the longer is first
        odds Cyd Bob strike-first => skill 17; defense 16
        odds Ann Bob fast-draw => skill 13
        odds Bob Ann fast-draw => refused needs Fast-Draw
        """,
        armed(SMALLSWORD, skills={"Fast-Draw (Sword)": 12}),
        Cyd=armed(RAPIER | {"weight": 1.5}),
    )
    assert "Rapier is longer" in preview.odds(table.encounter, MakeAttack(table.id("Ann"), (table.id("Bob"),))).note


@pytest.mark.parametrize(
    ("blade", "skill", "parry", "damage"),
    [
        (RAPIER | {"excess_inches": 7}, 14, 9, "1d+1 imp"),
        (RAPIER | {"hilt": "gauntlet"}, 15, 10, "1d+1 imp"),
        (RAPIER | {"hilt": "unpractised"}, 14, 9, "1d+1 imp"),
        (RAPIER | {"lightened": 1}, 16, 11, "1d+1 imp"),
        (BROADSWORD | {"lightened": 2}, 16, 11, "2d-2 cut"),
        (AXE | {"lightened": 1}, 16, 11, "2d-2 cut"),
        (weapon("Boarding axe", 16, "2d cut", range="10"), 14, "null", "2d cut"),
    ],
)
def test_how_a_weapon_is_built(blade, skill, parry, damage):
    script = (
        f"odds Ann Bob => skill {skill}; Ann.parry {parry}\nattack Ann Bob hit vs none => waits Ann damage {damage}"
    )
    fence(script, armed(blade))


def test_a_basket_hilt_weighs_guards_and_punches():
    fence(
        """
        odds Ann Bob => weight 4.0; Ann.dodge 8
        defend Ann parry / pass => Ann.dodge 9
        attack Ann Bob hilt-punch hit vs none => waits Ann damage 1d-2 cr
        """,
        armed(BROADSWORD | {"hilt": "basket"}),
    )


def test_a_bayonet_is_clumsy_and_lost_on_a_six():
    fence(
        """
        dice 5 6 / next / attack Ann Bob => waits Ann attack 11
        fail => Ann.parry 8
        next / next / attack Ann Bob / fail => Ann.parry null
        """,
        armed(weapon("Musket with bayonet", 12, "1d imp")),
    )


def test_lunge():
    fence("""
        next / attack Ann Bob lunge / roll 10 / fail => waits Ann damage 1d+2 imp; Ann.parry 9
        next => Ann.dodge 6
        next => Ann.parry 11
    """)


def test_floor_lunge_costs_both_attacks_and_is_judged_as_he_stood():
    fence("""
        attack Ann Bob floor-lunge all-out-attack double => waits Ann attack 12
        roll 10 / amend at arm => waits Bob defense 11
        fail => waits Ann damage 1d+3 imp; Ann is kneeling
    """)


@pytest.mark.parametrize(("total", "expected"), [(10, "Ann.parry 11"), (11, "Ann.parry 9"), (18, "Ann is lying")])
def test_pass(total, expected):
    fence(f"""
        attack Ann Bob pass / roll 14 / fail => waits Ann damage 1d+2 imp
        skip / attack Ann Bob pass / roll 15 => waits Ann check 10
        roll {total} => {expected}
    """)


def test_flying_lunge():
    fence("""
        attack Ann Bob flying-lunge => waits Ann check 6
        pass => waits Ann attack 12
        fail => Ann.parry 7
        next / attack Ann Bob flying-lunge range 6 / fail => waits Ann check 2; Ann.parry 7
        dice 5 5 5 / fail => Ann is lying; Ann.hp 14; waits nothing
    """)


@pytest.mark.parametrize(
    ("total", "then"),
    [
        (9, "defend Ann parry retreat => waits Ann defense 14"),
        (10, "defend Ann parry retreat => refused no retreat"),
        (10, "status => Ann.parry 10"),
        (18, "status => Ann is lying"),
    ],
)
def test_attack_and_fly_out(total, then):
    script = f"attack Ann Bob fly-out / fail => waits Ann check 9\nroll {total} / {then}"
    fence(script.replace("fly-out", "attack-and-fly-out"), armed(RAPIER, skills={"Acrobatics": 12}))


def test_glide_hinders_only_the_engaged_weapon():
    fence(
        """
        odds Ann Bob glide vs with Rapier => skill 12; defense 9
        odds Ann Bob glide vs with main => defense 10
        odds Ann Bob glide vs dodge => defense 8
        odds Ann Bob glide with Sword => refused thrust
        """,
        armed(RAPIER, SWORD),
        armed(RAPIER, DAGGER),
    )


def test_a_feint_looks_like_an_attack_and_catches_a_counterattacker():
    table = fence(
        "attack Ann Bob feint / roll 10 / defend Bob counterattack => waits Bob contest 13", armed(RAPIER, DAGGER)
    )
    assert "attacks" in table.log[-1].cover
    assert views.prompt(table.encounter, table.encounter.waiting[0]).cover == "Against an attack"
    table.play("roll 11 / odds Ann Bob with main => defense 7")


def test_of_two_feints_the_better_stands():
    fence("""
        attack Ann Bob feint dual-weapon => waits Ann contest 12, Ann contest 8
        roll 7 / roll 7 => waits Bob contest 15, Bob contest 15
        roll 16 / roll 16 / odds Ann Bob => defense 6
    """)


def test_sweep():
    fence(
        """
        odds Ann Bob sweep => skill 13; defense 12
        attack Ann Bob sweep / roll 8 / roll 12 => waits Bob check 9
        fail => Bob is lying
        """,
        bob={"st": 12, "skills": {"Acrobatics": 14}},
    )


def test_whirlwind_attack():
    fence(
        """
        attack Bob Ann whirlwind => refused Broadsword
        attack Ann Bob whirlwind lunge => refused does not combine
        attack Ann Bob,Cyd,Dee whirlwind => waits Ann attack 11, Ann attack 11, Ann attack 11; Ann.dodge null
        roll 10 / roll 18 => waits Bob defense 11, Ann fumble 3d, Ann fumble 3d
        fail / skip / skip => waits Ann location 3d
        """,
        armed(BROADSWORD),
        Cyd={},
        Dee={},
    )


def test_initial_carving():
    fence("""
        attack Ann Bob initial-carving => waits Ann attack 16, Ann attack 12, Ann attack 12
        pass / fail / fail / fail => Bob.hp 19
    """)


@pytest.mark.parametrize(("blade", "total", "parry"), [(RAPIER, 8, 8), (SMALLSWORD, 8, 7), (AXE, 10, 11)])
def test_riposte_carries_its_margin_and_the_weights_but_is_never_a_bonus(blade, total, parry):
    fence(
        f"""
        next / {ATTACKED} / defend Bob parry riposte / roll {total} => waits Bob attack 12
        roll 10 => waits Ann defense {parry}
        pass / next => Bob.move 1
        attack Bob Ann => refused has spent
        next / next / attack Bob Ann => waits Bob attack 16
        """,
        bob=armed(blade),
    )


def test_a_riposte_needs_its_parry_and_may_be_a_feint():
    fence(f"""
        {ATTACKED} / defend Bob dodge riposte => refused not with Riposte
        defend Bob parry riposte / roll 11 => waits Ann damage 1d+1 imp; Bob is not attack spent
        skip / {ATTACKED} / defend Bob riposte / roll 8 / amend feint => waits Bob contest 12
    """)


def test_no_riposte_from_a_retreat_already_made():
    fence(f"{ATTACKED} / defend Bob dodge retreat / pass / {ATTACKED} / defend Bob riposte => refused Retreat")


@pytest.mark.parametrize(("choice", "score"), [("dodge", 7), ("with Rapier", 10), ("with main", 10), ("block", 9)])
def test_counterattack_goes_ahead_even_if_the_defense_fails(choice, score):
    fence(
        f"""
        {ATTACKED} / defend Bob {choice} counterattack => waits Bob defense {score}
        fail => waits Bob attack 12, Ann damage 1d+1 imp
        roll 10 / skip => waits Ann defense 10
        """,
        bob=armed(RAPIER, DAGGER, block=9),
    )


@pytest.mark.parametrize(
    ("total", "expected"),
    [(13, "waits Bob defense 14"), (14, "waits Bob defense 11"), (3, "waits nothing"), (18, "waits Bob defense 8")],
)
def test_esquive_is_once_a_turn(total, expected):
    fence(
        f"""
        {ATTACKED} / defend Bob parry esquive => waits Bob check 13
        roll {total} => {expected}
        {"pass / " * (total != 3)}{ATTACKED} / defend Bob parry esquive => refused once a turn
        """,
        armed(BROADSWORD),
    )


def test_an_esquive_stands_in_for_a_retreat_against_that_foe_and_allows_a_riposte():
    fence(f"""
        {ATTACKED} / defend Bob parry esquive / pass / defend Bob parry retreat => refused does not combine
        defend Bob parry riposte => waits Bob defense 13
        fail / skip / odds Ann Bob vs dodge => defense 11
    """)


def test_slip():
    fence(
        f"""
        attack Ann Bob at leg hit vs parry slip => refused above the waist
        {ATTACKED} / defend Bob parry slip retreat => refused does not combine
        defend Bob parry slip => waits Bob defense 8
        defend Bob dodge slip => waits Bob defense 5
        pass / defend Bob dodge slip => refused once a turn
        """,
        bob=armed(RAPIER, skills={"Boxing": 12}),
    )


def test_sweeping_counter_parry_is_one_roll_against_all():
    fence(
        """
        defend Bob sweeping => refused All-Out Defense
        set Bob maneuver all-out-defense parry
        attack Ann Bob roll 14 / attack Cyd Bob roll 13 / attack Dee Bob roll 12 / defend Bob sweeping
        roll 9 => Ann is Rapier unready; Cyd is not Rapier unready; waits Dee damage 1d+1 imp
        skip / attack Cyd Bob roll 13 / defend Bob sweeping / roll 18 => Bob is Rapier dropped
        """,
        Cyd=FENCER,
        Dee=FENCER,
    )


def test_retain_weapon_resists_a_disarm():
    fence(
        """
        odds Ann Bob disarm => skill 16; defense 20
        attack Ann Bob disarm hit => Bob is Rapier dropped
        """,
        bob=armed(RAPIER, skills={"Retain Weapon (Rapier)": 25}),
    )


BOUND = "attack Ann Bob bind / roll 9 / roll 10"


def test_bind():
    fence(
        f"""
        odds Ann Bob bind second-weapon => skill 18; defense 16
        odds Ann Bob feint second-weapon => refused for a Bind
        {BOUND} => Ann is binds Bob; Bob is bound by Ann
        attack Bob Ann with Rapier => refused bound
        odds Ann Bob => defense 8
        attack Bob Ann free-blade => waits Bob contest 16
        roll 18 / roll 3 / attack Bob Ann free-blade => refused once a turn
        drop Bob main => Bob is bound by Ann
        release Ann => Bob.parry 11
        """,
        armed(RAPIER, DAGGER),
        armed(RAPIER, DAGGER),
    )


@pytest.mark.parametrize(
    ("total", "expected"),
    [(9, "Bob is not bound by Ann; waits Bob attack 12"), (10, "Bob is bound by Ann; waits Ann damage 1d+1 imp")],
)
def test_the_bound_blade_contests_the_thrust_and_may_riposte(total, expected):
    fence(f"""
        {BOUND} / attack Ann Bob / roll 12 / defend Bob parry => waits Bob defense 15
        defend Bob parry riposte => waits Bob defense 14
        roll {total} => {expected}
    """)


def test_corps_a_corps():
    fence(
        """
        attack Ann Bob corps-a-corps hit => Ann is corps-à-corps with Bob; Bob is corps-à-corps with Ann
        odds Bob Cyd => skill 14; Ann.dodge 6; Bob.parry 9
        attack Bob Ann escape-lock hit => Ann.dodge 8
        attack Ann Bob corps-a-corps hit / drop Bob => Bob.dodge 8; waits Ann check 16
        pass => Bob is weapon out of reach
        ready Bob => Bob is not weapon out of reach
        """,
        Cyd={},
    )


def test_sentiment_du_fer_lasts_until_a_dodge_or_a_lost_contest():
    fence("""
        next / odds Bob Ann sentiment => skill 12; defense 16
        attack Bob Ann sentiment hit / odds Ann Bob => defense 12
        odds Ann Bob feint => defense 17
        defend Bob dodge / pass / odds Ann Bob => defense 11
        attack Bob Ann sentiment hit / attack Bob Ann sentiment roll 18 defense 3 / odds Ann Bob => defense 11
    """)


def test_a_point_keeps_at_bay_the_foe_that_it_last_met():
    fence(
        """
        attack Ann Bob close-in => refused last met
        attack Bob Ann / fail / attack Cyd Bob close-in => refused last met
        attack Ann Bob close-in / roll 8 / roll 14 => waits nothing
        attack Ann Bob close-in / roll 9 / roll 14 => waits Bob attack 16
        roll 10 / defend Ann parry retreat => refused Keeping at bay
        pass / defend Ann dodge retreat => waits Ann defense 11; Bob is not attack spent
        """,
        Cyd=FENCER,
    )


def test_the_gm_changes_and_adds_techniques_without_code():
    fence("""
        tune lunge damage 3 / attack Ann Bob lunge hit vs none => waits Ann damage 1d+4 imp
        skip / tune hamstring like lunge / tune hamstring success.his_posture kneeling
        tune hamstring defaults skill-5 / attack Ann Bob hamstring => waits Ann attack 11
        pass / fail / skip => Bob is kneeling
        tune lunge reset / attack Ann Bob lunge hit vs none => waits Ann damage 1d+2 imp
        tune unfamiliar-style -3 / style Bob spanish / next / odds Bob Ann => defense 8
        tune lunge damage lots => refused whole number
        tune lunge damage 99 => refused -30 to 30
        tune lunge cap -9 => refused above its cap
        tune lunge success.his_posture flying => refused his_posture can be
    """)


def test_nothing_of_it_shows_with_the_switch_off():
    table = play("attack Ann Bob lunge => refused swashbuckling\nattack Ann Bob / fail", Ann=FENCER, Bob=FENCER)
    offers = preview.attack_offers(*preview.staged(table.encounter, MakeAttack(table.id("Ann"), (table.id("Bob"),))))
    assert "lunge" not in [offer.row.key for offer in offers]
    assert not table.encounter.bonds


def test_a_bound_parry_is_barred_and_lowered_like_any_defense():
    fence("""
        attack Ann Bob bind / roll 8 / roll 12 / attack Ann Bob hit vs parry => waits Bob defense 15
        mark Bob stunned / set Bob posture lying => waits Bob defense 5
        skip / clear Bob stunned / set Bob maneuver all-out-attack / odds Ann Bob => defense null
    """)


def test_blade_contact_ends_with_the_switch():
    fence("""
        attack Ann Bob bind / roll 8 / roll 12 => Bob is bound by Ann; Bob.parry null
        rules house => Bob is not bound by Ann; Bob.parry 11
    """)


PISTOL = weapon("Pistol", 11, "1d+1 pi+", range="75/450", shots=1)


@pytest.mark.parametrize("attacks", [(RAPIER, PISTOL), (PISTOL, RAPIER)])
def test_one_who_has_fired_a_pistol_still_fences_with_his_blade(attacks):
    fence(
        f"""
        attack Bob Ann with pistol roll 15 / odds Ann Bob bind => skill 16; defense 16
        {ATTACKED} / defend Bob parry counterattack => waits Bob defense 10
        roll 8 => waits Bob attack 12
        """,
        bob=armed(*attacks, hp=20),
    )


@pytest.mark.parametrize(("dropped", "binds"), [("pistol", "is"), ("rapier", "is not")])
def test_a_bind_ends_with_the_blade_and_not_with_the_pistol(dropped, binds):
    bind = "attack Ann Bob bind / roll 5 / roll 16 / ready Ann pistol"
    fence(f"{bind} / drop Ann {dropped} => Ann {binds} binds Bob", armed(RAPIER, PISTOL))


def test_he_is_kept_at_bay_by_the_weapon_that_parried_him():
    parried = f"attack Bob Ann roll 17 / {ATTACKED} / defend Bob parry with main-gauche / roll 8"
    fence(f"{parried} / odds Ann Bob close-in => defense 14", bob=armed(RAPIER, DAGGER))


def test_fatigue_halves_the_strength_that_resists_a_sweep():
    fence("odds Ann Bob sweep => defense 14\nset Bob fp 1 / odds Ann Bob sweep => defense 10", bob={"st": 14})


def test_riding_limits_a_shot_too():
    fence("mark Ann mounted / odds Ann Bob => skill 9", armed(PISTOL, skills={"Riding": 9}))


def test_the_feint_maneuver_allows_no_attack():
    fence("set Ann maneuver feint / attack Ann Bob => refused allows no attack")


def test_a_copied_technique_does_not_stack_with_its_original():
    fence("tune dart like lunge / attack Ann Bob lunge dart => refused does not combine")
