"""Maneuvers and attack options (B363-373)."""

import pytest

from tests.encounter.table import BOW, PUNCH, SWORD, armed, play, weapon

ANN, BOB = armed(SWORD, hp=20), armed(SWORD, hp=20)
RIFLE = weapon("Rifle", 12, "4d pi", range="50/500", acc=4, rof=10, shots=20, recoil=2, reload=2, bulk=-4)


def duel(script, ann=ANN, bob=BOB, **others):
    __tracebackhide__ = True
    return play(script, Ann=ann, Bob=bob, **others)


@pytest.mark.parametrize(
    ("maneuver", "skill", "move", "dodge", "parry"),
    [
        ("attack", 14, 1, 8, 10),
        ("all-out-attack", 18, 2, "null", "null"),
        ("all-out-attack strong", 14, 2, "null", "null"),
        ("move-and-attack", 9, 5, 8, "null"),
        ("committed-attack", 16, 2, 6, 8),
        ("defensive-attack", 14, 1, 8, 11),
        ("all-out-defense dodge", 14, 2, 10, 10),
        ("all-out-defense parry", 14, 1, 8, 12),
        ("move", 14, 5, 8, 10),
        ("sprint", 14, 6, 8, 10),
        ("wait", 14, 0, 8, 10),
        ("do-nothing", 14, 0, 8, 10),
    ],
)
def test_a_maneuver_counts_until_the_next_turn(maneuver, skill, move, dodge, parry):
    duel(f"""
        next / set Ann maneuver {maneuver} / odds Ann Bob => skill {skill}; Ann.move {move}
        next => Ann.dodge {dodge}; Ann.parry {parry}
        next => Ann.move 5; Ann.dodge 8; Ann.parry 10
    """)


@pytest.mark.parametrize(
    ("options", "skill", "defense"),
    [
        ("deceptive 2", 10, 8),
        ("telegraphic", 18, 12),
        ("rapid-strike", 8, 10),
        ("flurry", 11, 10),
        ("wild-swing", 9, 10),
        ("unseen", 14, 6),
        ("off-hand", 10, 10),
        ("at skull", 7, 10),
        ("at right arm", 12, 10),
        ("at face from behind", 7, "null"),
        ("at skull from runaround", 9, 8),
        ("-3 darkness", 11, 10),
    ],
)
def test_what_each_option_does_to_both_sides(options, skill, defense):
    duel(f"odds Ann Bob {options} => skill {skill}; defense {defense}")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("deceptive 3", "10 or more"),
        ("telegraphic deceptive 1", "Deceptive"),
        ("at vitals", "Only impaling"),
        ("move-and-attack rapid-strike", "needs Attack or All-Out Attack"),
        ("all-out-attack mighty-blows", "needs the Attack maneuver"),
        ("flurry mighty-blows", "does not combine"),
        ("all-out-attack-suppression", "RoF 5"),
        ("stop-thrust", "needs a thrust"),
        ("-12", "cannot roll against skill 2"),
    ],
)
def test_a_forbidden_option_is_refused_with_its_reason_until_forced(options, reason):
    table = duel(f"attack Ann Bob {options} => refused {reason}")
    assert table.play(f"attack Ann Bob {options} force").encounter.waiting


@pytest.mark.parametrize(
    ("damage", "options", "dealt"),
    [
        ("2d cut", "all-out-attack strong", "2d+2 cut"),
        ("4d cut", "all-out-attack strong", "4d+4 cut"),
        ("2d burn", "all-out-attack strong", "2d burn"),
        ("2d cut", "committed-attack strong", "2d+1 cut"),
        ("1d cut", "defensive-attack", "1d-2 cut"),
        ("3d cut", "defensive-attack", "3d-3 cut"),
        ("2d cut", "mighty-blows", "2d+2 cut"),
        ("1d imp", "maneuver wait stop-thrust range 5", "1d+2 imp"),
    ],
)
def test_options_that_change_damage(damage, options, dealt):
    duel(f"attack Ann Bob {options} / roll 10 / fail => waits Ann damage {dealt}", armed(weapon("Tool", 14, damage)))


def test_damage_follows_st_up_to_three_times_the_weapons_minimum():
    duel(
        """
        attack Ann Bob hit vs none => waits Ann damage 1d-2 cut
        skip / mark Ann might +4 st / attack Ann Bob hit vs none => waits Ann damage 2d-2 cut
        skip / set Ann st 40 / attack Ann Bob hit vs none => waits Ann damage 3d-2 cut
        """,
        armed(weapon("Knife", 12, "sw-2 cut", strength=6)),
    )


def test_several_attacks_in_a_turn():
    duel(
        """
        next / attack Ann Bob,Cyd all-out-attack double => waits Ann attack 14, Ann attack 14
        roll 10 / roll 10 => waits Bob defense 10, Cyd defense 10
        pass / pass / attack Ann Bob rapid-strike => waits Ann attack 8, Ann attack 8, Ann attack 14
        fail / fail / fail / attack Ann Bob rapid-strike => refused once a turn
        select Bob / 4 => waits Bob defense 8
        """,
        Cyd=BOB,
    )


def test_masters_halve_rapid_strike_and_extra_effort_is_paid_first():
    duel(
        """
        odds Ann Bob rapid-strike => skill 11
        attack Ann Bob flurry => waits Ann attack 13, Ann attack 13
        roll 14 => Ann.fp 9; Ann.hp 10
        roll 18 => Ann.fp 8; Ann.hp 9
        """,
        armed(SWORD, traits=["Weapon Master"]),
    )


@pytest.mark.parametrize(("traits", "second"), [([], 7), (["Ambidexterity"], 11)])
def test_dual_weapon_attack_uses_the_other_weapon_in_the_off_hand(traits, second):
    duel(
        f"""
        attack Ann Bob dual-weapon => waits Ann attack 10, Ann attack {second}
        pass / pass => waits Bob defense 9, Bob defense 9; logs with Axe
        """,
        armed(SWORD, weapon("Axe", 15, "2d cut"), traits=traits),
    )


def test_a_telegraphed_attack_finds_criticals_without_its_bonus():
    duel("attack Ann Bob telegraphic / roll 6 => waits Bob defense 12")
    duel("attack Ann Bob telegraphic / roll 17 => waits nothing")  # MA113 takes it from critical hits only


@pytest.mark.parametrize(("kind", "rolled", "injury"), [("imp", 1, 2), ("imp", 5, 4), ("pi", 1, 1), ("cr", 1, 0)])
def test_half_damage_at_range_keeps_the_least_basic_damage(kind, rolled, injury):
    dart = weapon("Dart", 14, f"1d-1 {kind}", range="10/20")
    duel(f"attack Ann Bob range 10 hit vs none / roll {rolled} => injury {injury}", armed(dart))


@pytest.mark.parametrize(("mine", "his", "parry"), [(9, 16, 5), (9, 12, 7), (12, 9, 10), (15, 18, 10)])
def test_a_feint_lowers_defenses_through_the_next_turn(mine, his, parry):
    duel(
        f"""
        next / attack Ann Bob feint => waits Ann contest 14
        roll {mine} => waits Bob contest 14
        roll {his} / next / odds Cyd Bob => defense 10
        next / next / odds Ann Bob => defense {parry}
        odds Ann Bob telegraphic => defense 12
        next / odds Ann Bob => defense 10
        """,
        Cyd=ANN,
    )


def test_all_out_attack_feint_is_a_feint_and_then_the_attack():
    duel("""
        next / attack Ann Bob all-out-attack feint at neck => waits Ann contest 14, Ann attack 9
        roll 10 / roll 9 / roll 15 => waits Bob defense 6
    """)


def test_evaluate_builds_to_three_and_lapses_unused():
    duel("""
        next / evaluate Ann Bob / next / next / odds Ann Bob => skill 15
        evaluate Ann Bob / next / next / evaluate Ann Bob / next / next / evaluate Ann Bob / next / next
        odds Ann Bob => skill 17
        odds Ann Bob feint => skill 17
        odds Ann Bob telegraphic => skill 18
        next / next / odds Ann Bob => skill 14
    """)


def test_aim_adds_acc_and_is_lost_by_defending_or_to_pain():
    duel(
        """
        next / aim Ann Bob / next / next / odds Ann Bob => skill 17
        aim Ann Bob / next / next / odds Ann Bob braced => skill 19
        aim Ann Bob / next / next / aim Ann Bob / next / next / odds Ann Bob => skill 19
        odds Ann Bob move-and-attack => skill 8
        defend Ann dodge / pass / odds Ann Bob => skill 14
        aim Ann Bob / hurt Ann 1 => waits Ann focus 10
        fail / next / next / odds Ann Bob => skill 13
        """,
        armed(BOW),
    )


@pytest.mark.parametrize(
    ("options", "skill"),
    [
        ("range 2", 12),
        ("range 3", 11),
        ("range 100", 2),
        ("range 8 speed 10", 6),
        ("shots 4", 12),
        ("shots 5", 13),
        ("shots 9", 14),
        ("all-out-attack", 13),
        ("move-and-attack", 8),
        ("close range 20", 8),
        ("pop-up", 10),
    ],
)
def test_ranged_modifiers(options, skill):
    duel(f"odds Ann Bob {options} => skill {skill}; defense 8", armed(RIFLE))


def test_ranged_limits():
    duel(
        """
        odds Ann Bob range 501 => refused 500 yards
        odds Ann Bob shots 11 => refused RoF 10
        odds Ann Bob deceptive 1 => refused for melee
        odds Ann Bob all-out-attack double => refused for melee
        set Bob posture crouching / set Ann posture lying / odds Ann Bob => skill 10
        attack Ann Bob range 20 / roll 15 => waits nothing
        """,
        armed(RIFLE),
    )


def test_rapid_fire_recoil_dodging_and_reloading():
    duel(
        """
        attack Ann Bob shots 10 / roll 8 / roll 7 => waits Ann damage 4d pi, Ann damage 4d pi; Ann is Rifle 10/20
        skip / skip / attack Ann Bob shots 10 / roll 8 / roll 4 => waits nothing
        attack Ann Bob => refused no shots left
        reload Ann / attack Ann Bob => refused no shots left
        reload Ann / attack Ann Bob range 50 / pass / fail / roll 9 => injury 4
        """,
        armed(RIFLE),
    )


@pytest.mark.parametrize(
    ("posture", "skill", "parry", "move"),
    [
        ("crouching", 12, 10, 4),
        ("kneeling", 12, 8, 2),
        ("sitting", 12, 8, 0),
        ("crawling", 10, 7, 2),
        ("lying", 10, 7, 1),
    ],
)
def test_postures(posture, skill, parry, move):
    script = f"set Ann posture {posture} / odds Ann Bob => skill {skill}; Ann.parry {parry}; Ann.move {move}"
    duel(script, armed(SWORD, move=6))


def test_missing_a_small_target_by_one_hits_the_torso():
    duel("""
        attack Ann Bob at neck / roll 10 / fail / roll 4 => injury 6; logs to the torso
        attack Ann Bob at leg / roll 13 => waits nothing
    """)


def test_a_shield_guards_its_own_arm_and_chinks_halve_dr():
    duel(
        """
        odds Ann Bob at left arm => skill 14
        odds Ann Bob at left hand => skill 10
        odds Ann Bob chinks at arm => skill 8
        attack Ann Bob chinks => waits Ann attack 10
        pass / fail / roll 5 => injury 4
        """,
        armed(weapon("Spear", 18, "1d imp")),
        {"db": 2, "dr": 7},
    )


def test_a_random_location_is_rolled_after_the_defense():
    duel("""
        attack Ann Bob at random / pass / fail => waits Ann location 3d
        roll 17 / roll 3 => injury 6; logs to the neck
        attack Ann Bob at random from behind / pass / roll 5 / roll 3 => injury 4; logs to the skull
    """)


def test_changing_an_option_keeps_the_dice():
    duel("""
        attack Ann Bob / amend deceptive 1 => waits Ann attack 12
        roll 11 => waits Bob defense 9
        amend deceptive 0 at arm => waits Bob defense 10
        amend at skull => waits nothing; logs miss
    """)


def test_an_attack_rolled_late_keeps_its_own_turns_numbers():
    duel("hurt Ann 4 / next / attack Ann Bob all-out-attack / next / next => waits Ann attack 16")


def test_the_gm_can_enter_at_any_step():
    duel("""
        next / select Bob / 4 neck 12 => injury 8; waits nothing
        4 neck 8 => Bob.hp 12
        attack Ann Bob roll 10 defense 14 damage 2 => Bob.hp 9
        attack Ann Bob auto => waits nothing
    """)


def test_damage_that_is_only_words_still_rolls_to_hit():
    duel("attack Ann Bob / roll 10 / fail => logs Blinds; waits nothing", armed(weapon("Dust", 12, "Blinds")))


def test_a_weapon_that_parries_flesh_may_wound_it():
    duel(
        """
        attack Ann Bob / roll 10 / roll 9 => waits Bob check 14
        pass / roll 2 => Ann.hp 7; logs right arm
        """,
        armed(PUNCH),
    )


def test_a_fumble_loses_the_turns_other_attack():
    duel("""
        rule tables rolled / dice 10 / attack Ann Bob rapid-strike / roll 18 => Ann is Sword dropped; waits nothing
        ready Ann / set Ann rolls auto / dice 18 10 5 / attack Ann Bob all-out-attack double => waits nothing
    """)


def test_a_thrown_weapon_leaves_the_hand():
    axe = weapon("Axe", 14, "2d cut", usage="Swing"), weapon("Axe", 12, "2d cut", usage="Thrown", range="10", shots=1)
    duel(
        """
        attack Ann Bob with thrown / fail => Ann.parry null
        ready Ann / attack Ann Bob with thrown => waits Ann attack 12
        """,
        armed(*axe),
    )


@pytest.mark.parametrize(
    ("mishap", "why"),
    [("mark Ann stunned", "cannot act"), ("mark Ann dead", "cannot act"), ("drop Ann", "Rifle is dropped")],
)
@pytest.mark.parametrize("line", ["reload Ann", "aim Ann Bob"])
def test_a_turn_of_reloading_or_aim_takes_a_weapon_and_someone_to_use_it(mishap, why, line):
    duel(
        f"""
        attack Ann Bob / fail / {mishap}
        {line} => refused {why}
        {line} force => logs Ann
        """,
        armed(RIFLE),
    )


def test_the_gm_can_always_fill_a_weapon_at_once():
    duel("attack Ann Bob / fail / drop Ann / mark Ann stunned / reload Ann now => logs has reloaded", armed(RIFLE))


def test_a_skill_that_is_listed_twice_is_rolled_at_its_best():
    skills = [{"name": "Climbing", "level": level} for level in (11, 14)]
    duel("check Ann climbing => waits Ann skill 14\nskip / check Ann climb => waits Ann skill 14", {"skills": skills})


@pytest.mark.parametrize(
    ("trait", "name", "skill"),
    [
        ("Weapon Master (Sword)", "sword", 11),
        ("Weapon Master (Bow)", "sword", 8),
        ("Weapon Master (Knightly weapons)", "sword", 11),
        ("Weapon Master (All)", "sword", 11),
        ("Weapon Master", "punch", 6),
        ("Trained by a Master", "punch", 9),
    ],
)
def test_weapon_master_is_for_his_weapons(trait, name, skill):
    ann = armed(SWORD, BOW, PUNCH, weapon("Small Shield", 12, "1d cr"), traits=[trait])
    play(f"odds Ann Bob with {name} rapid-strike => skill {skill}", Ann=ann, Bob={})


@pytest.mark.parametrize("words", ["mace imp", "mace impaling"])
def test_a_weapons_mode_is_picked_by_its_damage_type(words):
    ann = armed(weapon("Mace", 14, "2d cr"), weapon("Mace", 12, "1d imp"))
    play(f"odds Ann Bob with {words} at vitals => skill 9", Ann=ann, Bob={})


@pytest.mark.parametrize("technique", ["rapid-strike", "dual-weapon-attack"])
def test_a_waiting_attack_cannot_pay_for_a_second_blow_that_it_would_not_get(technique):
    play(f"attack Ann Bob / amend {technique} => refused the number of blows", Ann=armed(SWORD), Bob={})
