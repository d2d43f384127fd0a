"""Active defenses (B374-377), and the house rules on stun and the weight of blows."""

import pytest

from tests.encounter.table import BOW, PUNCH, RAPIER, SWORD, armed, play, weapon

KNIGHT = armed(SWORD, db=2, block=11)
AXE = weapon("Axe", 14, "2d cut", weight=4, unbalanced=True)


def against(script, bob=KNIGHT, ann=armed(SWORD), **others):
    __tracebackhide__ = True
    return play(script, Ann=ann, Bob=bob, **others)


@pytest.mark.parametrize(
    ("choice", "score"),
    [
        ("dodge", 10),
        ("parry", 12),
        ("block", 13),
        ("dodge retreat", 13),
        ("parry retreat", 13),
        ("block retreat", 14),
        ("parry feverish", 14),
        ("parry off-hand", 10),
        ("dodge +2 luck", 12),
    ],
)
def test_each_choice_of_defense(choice, score):
    against(f"attack Ann Bob / roll 10 / defend Bob {choice} => waits Bob defense {score}")


def test_a_retreat_covers_one_foe_until_the_next_turn():
    against(
        """
        next / attack Ann Bob / roll 10 / defend Bob parry retreat => waits Bob defense 14
        pass / odds Ann Bob vs dodge => defense 11
        attack Cyd Bob / roll 10 / defend Bob dodge retreat => refused once a turn
        skip / next / odds Ann Bob vs dodge => defense 8
        """,
        armed(RAPIER),
        Cyd=armed(SWORD),
    )


@pytest.mark.parametrize(
    "state", ["mark Bob stunned", "set Bob posture kneeling", "set Bob posture sitting", "set Bob maneuver sprint"]
)
def test_who_cannot_retreat_unless_the_gm_says_so(state):
    table = against(f"{state} / defend Bob dodge retreat => refused Retreat is not possible")
    assert "+3 Retreat" in table.play("defend Bob dodge retreat force / roll 10").log[-1].working


def test_dodge_and_drop_is_for_missiles_and_ends_prone():
    against(
        """
        attack Ann Bob / roll 10 / defend Bob dodge retreat => refused for melee
        defend Bob parry => refused cannot be parried
        defend Bob dodge-and-drop => waits Bob defense 13
        pass => Bob is lying
        """,
        ann=armed(BOW),
    )


@pytest.mark.parametrize(("total", "dodge"), [(12, 10), (13, 6)])
def test_an_acrobatic_dodge_rolls_first_and_cannot_be_taken_back(total, dodge):
    against(
        f"""
        attack Ann Bob / roll 10 / defend Bob dodge acrobatic => waits Bob check 12
        roll {total} => waits Bob defense {dodge}
        defend Bob parry => refused not with Acrobatic
        pass / defend Bob dodge acrobatic => refused once a turn
        """,
        armed(SWORD, skills={"Acrobatics": 12}),
    )


@pytest.mark.parametrize(
    ("traits", "arc", "dodge", "parry", "block"),
    [
        ([], "shield-side", 8, None, 11),
        ([], "weapon-side", 6, 8, None),
        ([], "runaround", 8, 10, 11),
        ([], "behind", None, None, None),
        (["Peripheral Vision"], "side", 10, 12, 13),
        (["Peripheral Vision"], "behind", 6, 6, None),
        (["360° Vision"], "behind", 8, 8, None),
    ],
)
def test_facing(traits, arc, dodge, parry, block):
    for defense, score in (("dodge", dodge), ("parry", parry), ("block", block)):
        expected = f"waits Bob defense {score}" if score else f"refused cannot {defense}"
        against(f"attack Ann Bob from {arc} hit vs {defense} => {expected}", KNIGHT | {"traits": traits})


@pytest.mark.parametrize(
    ("blade", "traits", "scores"),
    [
        (SWORD, [], (6, 2)),
        (SWORD, ["Trained by a Master"], (8, 6)),
        (RAPIER, [], (9, 7)),
        (RAPIER, ["Weapon Master"], (10, 9)),
    ],
)
def test_repeated_parries(blade, traits, scores):
    script = "\n".join(f"defend Bob parry / pass => Bob.parry {score}" for score in scores)
    against(script, armed(blade, traits=traits))


def test_parries_are_counted_by_weapon_and_there_is_one_block_a_turn():
    against(
        """
        defend Bob parry / pass => Bob.parry 9
        defend Bob block / pass => Bob.block null
        next / next => Bob.parry 10; Bob.block 11
        """,
        armed(SWORD, weapon("Knife", 12, "1d cut"), block=11),
    )


def test_an_unbalanced_weapon_cannot_parry_after_attacking():
    against(
        """
        next / next / attack Bob Ann / fail => Bob.parry null
        next / next / attack Bob Ann defensive-attack / fail => Bob.parry 10
        """,
        armed(AXE),
    )


def test_a_committed_attack_gives_up_the_weapon_that_made_it():
    against("attack Bob Ann committed-attack / fail => Bob.parry null; Bob.block 11; Bob.dodge 8")


def test_encumbrance_lowers_a_fencers_parry_but_not_a_swordsmans():
    play("status => Ann.parry 10; Bob.parry 9", Ann=armed(SWORD, encumbrance=2), Bob=armed(RAPIER, encumbrance=2))


@pytest.mark.parametrize(
    ("blow", "guard", "choice", "score"),
    [
        (SWORD, PUNCH, "parry", 6),
        (RAPIER, PUNCH, "parry", 9),
        (SWORD, PUNCH | {"skill_name": "Karate"}, "parry", 9),
        (weapon("Flail", 12, "2d cr", flail=True), SWORD, "parry", 6),
        (weapon("Flail", 12, "2d cr", flail=True), SWORD, "block", 9),
        (weapon("Flail", 12, "2d cr", flail=True), RAPIER, "parry", None),
        (weapon("Thrown Axe", 12, "2d cut", range="10", weight=4), SWORD, "parry", 9),
        (weapon("Knife", 12, "1d imp", range="10", weight=1, missile="thrown"), SWORD, "parry", 8),
        (BOW, SWORD, "block", 11),
        (weapon("Pistol", 12, "2d pi", range="100"), SWORD, "block", None),
    ],
)
def test_what_meets_what(blow, guard, choice, score):
    expected = f"waits Bob defense {score}" if score else f"refused cannot {choice}"
    against(f"attack Ann Bob hit vs {choice} => {expected}", armed(guard, block=11), armed(blow))


def test_a_shield_is_no_help_against_bullets_and_a_sword_none_in_close_combat():
    against(
        """
        odds Ann Bob => defense 8
        odds Ann Bob with Knife close => defense 10
        """,
        ann=armed(weapon("Pistol", 12, "2d pi", range="100"), weapon("Knife", 12, "1d imp", reach="C")),
    )


def test_double_defense_gives_a_second_and_different_defense():
    # Skill 14 hits 196 times in 216, 4 of them critically; Parry 10 fails 108 times and Dodge 8 160 times.
    against(
        f"""
        set Bob maneuver all-out-defense double / odds Ann Bob => lands {(4 + 192 * 108 / 216 * 160 / 216) / 216}
        attack Ann Bob / roll 10 / roll 12 => waits Bob defense 8
        roll 12 => waits Ann damage 2d cut
        """,
        armed(SWORD),
    )


def test_critical_defenses():
    against("""
        attack Ann Bob vs dodge / roll 10 / roll 4 => waits Ann fumble 3d
        skip / defend Bob parry / roll 18 => waits Bob fumble 3d
        skip / defend Bob block / roll 18 / next / next => Bob.block null
        ready Bob => Bob.block 13
        defend Bob dodge / roll 18 => Bob is lying
    """)


def test_a_defense_works_on_3_or_4_at_any_score():
    against("attack Ann Bob / roll 10 / defend Bob dodge -20 / roll 4 => logs dodges")


def test_concentration_is_tested_by_a_defense():
    against("set Bob maneuver concentrate / defend Bob dodge / pass => waits Bob focus 7")


def test_scaled_stunning_halves_before_everything_situational():
    against(
        """
        mark Bob stunned => Bob.parry 10; Bob.move 5
        set Bob maneuver all-out-defense parry / odds Ann Bob from side deceptive 1 => defense 9
        """,
        armed(weapon("Sword", 18, "2d cut"), db=3, traits=["Combat Reflexes", "Enhanced Parry 1"]),
    )


@pytest.mark.parametrize(
    ("pounds", "quality", "sixths"),
    [
        (8.9, "good", 0),
        (9, "good", 2),
        (12, "good", 3),
        (9, "cheap", 4),
        (9, "fine", 1),
        (9, "very fine", 0),
        (24, "good", 6),
    ],
)
def test_the_risk_of_parrying_a_heavy_weapon(pounds, quality, sixths):
    bob, ann = armed(SWORD | {"quality": quality}, st=14), armed(weapon("Maul", 14, "2d cr", weight=pounds))
    against(f"odds Ann Bob => weight {pounds}; breaks {sixths / 6}", bob, ann)


def test_a_weapon_that_breaks_still_parries_and_stays_broken():
    against(
        """
        attack Ann Bob / roll 10 => waits Bob defense 10
        roll 9 => waits Bob breakage 1d
        roll 2 => Bob is Sword broken; Bob.hp 14; waits nothing
        next / next / ready Bob => refused nothing to ready
        show Bob => parry 8
        """,
        armed(SWORD, weapon("Knife", 10, "1d cut"), st=14),
        armed(weapon("Maul", 14, "2d cr", weight=9)),
    )


def test_a_blow_over_basic_lift_is_not_parried():
    against(
        """
        attack Ann Bob / roll 10 => waits Bob defense 8
        defend Bob parry => refused too heavy
        defend Bob parry force / roll 9 => Bob is Club dropped; waits Ann damage 2d cr
        """,
        armed(weapon("Club", 16, "1d cr", weight=8)),
        armed(weapon("Tree", 14, "2d cr", weight=21)),
    )


def test_the_preselected_defense_minds_the_risk():
    bob = armed(weapon("Sword", 12, "1d cut", weight=3), st=14)
    against("attack Ann Bob / roll 10 => waits Bob defense 8", bob, armed(weapon("Maul", 14, "2d cr", weight=18)))


@pytest.mark.parametrize(
    ("rule", "punch", "slam", "sword"), [("strength", 5.5, 55, 3), ("basic-lift", 30.25, 60.5, 30.25)]
)
def test_what_a_giants_blows_weigh(rule, punch, slam, sword):
    against(
        f"""
        rule strike-weight {rule} / odds Ann Bob => weight {punch}
        odds Ann Bob slam => weight {slam}
        odds Ann Bob with Sword => weight {sword}
        odds Ann Bob with Club => weight null; breaks null
        """,
        ann=armed(PUNCH, SWORD, weapon("Club", 12, "2d cr"), st=55),
    )


def test_under_margins_the_two_rolls_weigh_the_blow():
    against(
        """
        rule strike-weight margins
        attack Ann Bob / roll 8 / defend Bob parry / roll 12 => waits Bob breakage 1d, Bob check 14; logs 12 lb
        roll 4 => logs holds
        """,
        armed(SWORD, st=14, db=2),
        armed(PUNCH, st=30),
    )


@pytest.mark.parametrize(("shield", "second", "third"), [({}, 10, 6), ({"db": 2, "block": 11}, 8, 4)])
def test_an_armory_gives_only_as_many_fresh_parries_as_there_are_hands(shield, second, third):
    against(
        f"""
        defend Bob parry / pass => Bob.parry {second}
        defend Bob parry / pass => Bob.parry {third}
        """,
        armed(SWORD, weapon("Mace", 14, "2d cr"), weapon("Club", 14, "1d cr"), **shield),
    )


@pytest.mark.parametrize(
    ("missile", "defense"),
    [
        (weapon("Reflex Bow", 14, "1d(2) pi", range="100", skill_name="Bow"), 13),
        (weapon("Arbalest", 14, "1d(2) pi", range="100", skill_name="Crossbow"), 13),
        (weapon("Phaser", 14, "3d burn", range="100", skill_name="Beam Weapons (Rifle)"), 8),
        (weapon("Laser Rifle", 14, "3d burn", range="100"), 8),
        (weapon("Gunslinger's Colt", 14, "2d pi+", range="100"), 8),
    ],
)
def test_a_shield_stops_a_bodkin_arrow_but_no_beam(missile, defense):
    against(f"odds Ann Bob => defense {defense}", ann=armed(missile))


def test_strength_alone_can_make_a_weapon_of_unknown_weight_too_heavy_to_parry():
    script = """
        odds Ann Bob => defense 8; weight null
        attack Ann Bob vs parry => refused 64 lb is too heavy to parry
        rules basic / odds Ann Bob => defense 10; weight null; breaks null
    """
    against(script, ann=armed(weapon("Tree", 12, "9d cr"), st=80), bob=armed(SWORD))


def test_a_shield_rush_weighs_as_a_slam():
    rush = weapon("Shield Rush", 12, "1d cr", weight=8)
    against("odds Ann Bob => weight 8\nrules basic / odds Ann Bob => weight 18", ann=armed(rush, st=18))


def test_a_retreat_rolled_by_itself_covers_the_rest_of_the_turn():
    against("""
        next / defend Bob dodge retreat / roll 10 / defend Bob dodge => waits Bob defense 13
        roll 10 / next / next / defend Bob dodge => waits Bob defense 10
    """)


@pytest.mark.parametrize("change", ["mark Bob unconscious", "set Bob maneuver all-out-attack"])
def test_the_blow_lands_when_a_waiting_defense_becomes_impossible(change):
    against(f"""
        attack Ann Bob / roll 10 / {change} => waits Ann damage 2d cut
        roll 2 => Bob.hp 7
    """)


def test_crippled_arms_neither_punch_nor_parry():
    script = """
        hit Bob 11 cr right-arm / pass => Bob.parry 9
        hit Bob 11 cr left-arm / pass => Bob.parry null
        attack Bob Ann with punch => refused too few sound hands for Punch
        odds Bob Ann => skill 6
    """
    against(script, bob=armed(PUNCH, weapon("Kick", 10, "1d cr", skill_name="Karate", parry=None), hp=20, ht=20))


SHIELD = {"db": 2, "block": 11}
KARATE = weapon("Karate", 12, "1d cr", unarmed=True)


@pytest.mark.parametrize(
    ("bob", "first", "second"),
    [
        (armed(SWORD, PUNCH), 10, 9),
        (armed(SWORD, PUNCH, **SHIELD), 12, 8),
        (armed(SWORD | {"two_handed": True}, PUNCH), 10, 6),
        (armed(PUNCH, KARATE), 9, 9),
        (armed(PUNCH, KARATE, **SHIELD), 11, 7),
    ],
)
def test_a_bare_handed_parry_takes_a_hand_too(bob, first, second):
    against(f"show Bob => parry {first}\ndefend Bob parry / pass => Bob.parry {second}", bob)


def test_a_weapon_and_a_shield_leave_no_hand_to_parry_with():
    against(
        """
        attack Bob Ann / fail / attack Ann Bob / roll 10
        defend Bob parry with punch => refused no hand is free for Punch
        skip / drop Bob => Bob.parry 11
        """,
        armed(AXE, PUNCH, **SHIELD),
    )


def test_enhanced_parry_for_bare_hands_covers_any_bare_parry_and_no_weapon():
    traits = ["Enhanced Parry (Bare Hands) 1"]
    play("status => Ann.parry 10; Bob.parry 10", Ann=armed(PUNCH, traits=traits), Bob=armed(SWORD, traits=traits))


def test_the_second_defense_cannot_be_the_first_again():
    script = "set Bob maneuver all-out-defense double / attack Ann Bob roll 10 / roll 15 / defend Bob parry"
    play(f"{script} => refused must be another", Ann=armed(SWORD), Bob=armed(SWORD))
