"""What becomes of a waiting roll, a hold or a timer when the fight changes around it."""

import pytest

from gmtracker.encounter.actions import EditSheet, MakeAttack, SetWeapon
from gmtracker.encounter.preview import odds_in
from gmtracker.rules.plan import Plan
from tests.encounter.table import BOW, RAPIER, SWORD, Table, armed, play, sheet, weapon

HOLD = "attack Ann Bob grapple hit vs none"


def fight(script):
    __tracebackhide__ = True
    return play(script, Ann=armed(SWORD, RAPIER), Bob=armed(SWORD, skills={"Acrobatics": 12}), Cyd=armed(SWORD))


@pytest.mark.parametrize("contest", ["Ann Bob takedown", "Ann Bob takedown roll 8", "Bob Ann break-free"])
@pytest.mark.parametrize("ending", ["release Ann", "mark Ann unconscious", "mark Bob dead", "set Bob reserve"])
def test_a_contest_ends_with_the_hold_that_it_works_through(contest, ending):
    fight(f"{HOLD} / attack {contest} / {ending} => waits nothing; Bob is not grappled")


def test_a_contest_outlasts_the_end_of_another_hold():
    fight(
        f"{HOLD} / attack Cyd Bob grapple hit vs none / attack Ann Bob takedown / release Cyd => waits Ann contest 10"
    )
    fight(f"{HOLD} / attack Ann Bob feint / release Ann => waits Ann contest 14")


def test_freeing_a_blade_ends_with_the_bind():
    fight("rule swashbuckling on / attack Ann Bob bind hit / attack Bob Ann free-blade / drop Ann => waits nothing")


def test_the_dead_take_no_hold_and_are_not_held():
    fight("attack Ann Bob choke roll 8 / mark Ann dead => waits nothing; Bob is not grappled")
    fight("mark Bob dead / attack Ann Bob choke roll 8 => Bob is not grappled")
    fight("mark Bob fled / attack Ann Bob grapple hit force => Bob is not grappled")


@pytest.mark.parametrize("line", ["rule swashbuckling off", "set Bob st 0"])
def test_a_contest_that_can_no_longer_be_held_stops_waiting(line):
    move = "bind" if "rule" in line else "choke"
    fight(f"rule swashbuckling on / attack Ann Bob {move} / {line} => waits nothing")


def test_a_blow_lands_on_one_who_passes_out_before_his_acrobatics():
    fight("attack Ann Bob roll 10 vs dodge acrobatic / mark Bob unconscious => waits Ann damage 2d cut")


def test_one_who_passes_out_before_resisting_does_not_resist():
    fight("attack Ann Bob choke roll 8 / mark Bob unconscious => Bob.hp 7; Bob is suffocating; waits nothing")


@pytest.mark.parametrize("attack", ["", "roll 10", "roll 10 vs dodge acrobatic", "feint", "feint roll 10"])
def test_one_who_flees_is_not_left_to_take_the_blow_undefended(attack):
    fight(f"attack Ann Bob {attack} / mark Bob fled => waits nothing; Bob.hp 10")


def test_a_blow_that_got_through_follows_one_who_flees_and_his_own_still_falls():
    fight("attack Ann Bob hit vs none / mark Bob fled => waits Ann damage 2d cut")
    fight("attack Ann Bob hit / mark Ann fled => waits Bob defense 10")


def test_a_second_shot_needs_something_left_to_shoot():
    play("attack Ann Bob / attack Ann Cyd / fail => waits nothing", Ann=armed(BOW | {"shots": 1}), Bob={}, Cyd={})
    play("attack Ann Bob,Cyd / fail => waits Ann attack 14", Ann=armed(BOW | {"shots": 2}), Bob={}, Cyd={})


def test_an_aim_that_is_already_lost_needs_no_will_to_keep():
    fight("aim Ann Bob / attack Bob Ann hit vs dodge / fail / roll 2 => waits nothing")
    fight("aim Ann Bob / hurt Ann 1 / hurt Ann 1 / fail => waits nothing")
    fight("aim Ann Bob / hurt Ann 1 / mark Bob dead => waits nothing")


def test_concentration_is_lost_only_once():
    fight("set Ann maneuver concentrate / hurt Ann 1 / hurt Ann 1 / fail => waits nothing")


def test_a_wound_threatens_an_aim_until_the_shot():
    script = """
        next / aim Ann Bob / next / next / hurt Ann 1 => waits Ann focus 10
        attack Ann Bob => waits Ann focus 10, Ann attack 16
        fail => waits Ann attack 13
    """
    play(script, Ann=armed(BOW, speed=6), Bob={})


def test_a_stun_that_runs_out_is_not_rolled_against():
    fight("mark Ann stunned for 1 / next / next => waits nothing")


@pytest.mark.parametrize("state", ["dead", "unconscious", "fled"])
def test_surprise_does_not_stun_those_who_are_out(state):
    fight(f"dice 1 / surprise Bob total / mark Bob {state} / next / next => Bob is not mentally stunned")


def test_a_timer_does_not_wake_one_who_has_since_been_knocked_out():
    fight("mark Bob unconscious for 1 / hurt Bob 20 fp / next / next => Bob is unconscious")


def test_rest_does_not_wake_one_who_has_since_collapsed_from_wounds():
    script = "hurt Ann 20 fp / hurt Ann 10 / roll 11 / heal Ann 20 fp => Ann is unconscious"
    play(script, Ann={"traits": ["Hard to Kill 2"]})


def test_after_the_fight_those_who_fled_stand_and_the_lamed_do_not():
    fight('mark Ann fled / hit Bob 6 cut leg / pass / finish => Ann.posture "standing"; Bob.posture "lying"')


def edited(table, name, **scores):
    table.do(EditSheet(table.id(name), sheet(name, **scores)))
    return table


def test_a_waiting_attack_follows_a_correction_to_its_weapon():
    table = edited(fight("attack Ann Bob"), "Ann", **armed(SWORD | {"skill": 16, "damage": "3d cut"}, RAPIER))
    table.play("status => waits Ann attack 16\n defend Bob none / pass => waits Ann damage 3d cut")


def test_raising_hp_or_fp_on_the_sheet_ends_what_their_lack_called_for():
    edited(play("set Ann hp 0 / next", Ann={}), "Ann", hp=12).play("status => waits nothing")
    edited(play("set Ann fp 0 / next / fail", Ann={}), "Ann", fp=12).play("status => Ann is not collapsed")


@pytest.mark.parametrize(
    ("before", "defense"),
    [
        ("set Bob maneuver all-out-defense parry", 12),
        ("set Bob maneuver move-and-attack", 8),
        ("defend Bob parry / pass", 8),
        ("attack Ann Bob hit vs dodge retreat / pass", 11),
        ("mark Bob recovering", 5),
    ],
)
def test_a_defense_keeps_its_score_when_the_defenders_turn_starts(before, defense):
    fight(f"next / {before} / attack Ann Bob hit => waits Bob defense {defense}\n next => waits Bob defense {defense}")
    fight(f"next / {before} / attack Ann Bob / next / pass => waits Bob defense {defense}")


def test_an_all_out_attacker_gains_no_defense_from_a_late_roll():
    fight("next / set Bob maneuver all-out-attack / attack Ann Bob / next / pass => waits Ann damage 2d cut")


def test_a_late_defense_can_be_chosen_again_and_still_follows_the_fight():
    fight("""
        next / set Bob maneuver all-out-defense parry / attack Ann Bob hit / next
        defend Bob parry retreat => waits Bob defense 13
        set Bob posture lying => waits Bob defense 10
        defend Bob dodge => waits Bob defense 5
    """)


def test_a_late_defense_uses_up_nothing_of_the_new_turn():
    fight("""
        next / attack Ann Bob rapid-strike vs parry retreat / next
        pass / defend Bob parry retreat / pass => waits Bob defense 11, Bob defense 11
        pass => waits Bob defense 7
        pass => Bob.parry 10
        attack Ann Bob hit vs dodge => waits Bob defense 8
        defend Bob dodge retreat => waits Bob defense 11
    """)


def test_the_shock_of_a_late_blow_hinders_one_turn():
    fight("next / attack Ann Bob hit vs none / next / roll 2 => Bob.shock -3\n next => Bob.shock 0")
    fight("next / attack Ann Bob hit vs none / next / attack Bob Cyd roll 16 / roll 2 / next => Bob.shock -3")


@pytest.mark.parametrize("line", ["drop Bob", "drop Bob,Ann", "hurt Bob 6 / fail", "hit Bob 6 cr right-arm"])
def test_a_bound_weapon_is_the_one_that_falls(line):
    fight(f"rule swashbuckling on / attack Ann Bob bind hit / {line} => logs Bob drops Sword; Bob is not bound by Ann")


def test_a_change_of_speed_that_passes_nobody_leaves_the_gms_placing_alone():
    fight("""
        set Ann dx 14 / place Cyd after Ann / set Ann dx 15 / status => order ["Ann", "Cyd", "Bob"]
        set Ann dx 5 / status => order ["Cyd", "Bob", "Ann"]
    """)


@pytest.mark.parametrize("who", ["Ann,Bob", "Bob,Ann"])
def test_nobody_flicks_a_blade_away_when_both_drop_theirs(who):
    script = f"rule swashbuckling on / attack Ann Bob corps-a-corps hit / drop {who} => waits nothing"
    play(script, Ann=armed(SWORD), Bob=armed(SWORD))


@pytest.mark.parametrize("move", ["bind", "bind roll 8", "corps-a-corps"])
@pytest.mark.parametrize("who", ["Ann", "Bob"])
def test_blades_do_not_meet_once_one_is_dropped(move, who):
    fight(f"rule swashbuckling on / attack Ann Bob {move} / drop {who} => waits nothing")


def test_a_forced_bind_traps_no_fist():
    script = "rule swashbuckling on / attack Ann Bob bind hit force / attack Bob Ann => waits Bob attack 10"
    play(script, Ann=armed(SWORD), Bob={})


def test_a_weapon_on_the_ground_cannot_be_bound_or_knocked_away():
    fight("drop Bob / attack Ann Bob disarm => refused needs an armed foe")


def test_the_other_defenses_against_a_late_attack_are_listed_as_they_would_be_rolled():
    encounter = fight("next / set Bob maneuver all-out-defense parry / attack Ann Bob hit / next").encounter
    listed = [each.option for each in odds_in(encounter, encounter.waiting[0].exchange).defenses]
    assert {option.defense: option.score.value for option in listed if option.score} == {"dodge": 8, "parry": 12}


def test_a_late_all_out_defense_keeps_its_second_defense():
    fight("""
        next / set Bob maneuver all-out-defense double / attack Ann Bob hit / next => waits Bob defense 10
        fail => waits Bob defense 8
        pass => waits nothing; Bob.parry 10
    """)


@pytest.mark.parametrize("maneuver", ["all-out-attack", "move-and-attack", "all-out-defense parry"])
def test_the_new_turns_maneuver_does_nothing_to_a_late_defense(maneuver):
    fight(f"next / attack Ann Bob hit / next / set Bob maneuver {maneuver} => waits Bob defense 10")


def test_the_new_turns_maneuver_gives_a_late_attack_no_second_defense():
    fight(
        "next / attack Ann Bob hit / next / set Bob maneuver all-out-defense double / fail => waits Ann damage 2d cut"
    )


def test_an_unbalanced_weapon_still_makes_the_parry_that_came_before_its_attack():
    script = "next / attack Ann Bob hit / next / attack Bob Ann roll 16 => waits Bob defense 10"
    play(script, Ann=armed(SWORD, speed=6), Bob=armed(SWORD | {"unbalanced": True}))


def test_a_defense_that_is_later_still_uses_up_nothing_and_gives_nothing_back():
    fight("next / attack Ann Bob hit / next / next / pass => Bob.parry 10")
    fight("next / attack Ann Bob hit / next / next / attack Cyd Bob hit defense 9 / pass => Bob.parry 6")


def test_one_who_has_fled_is_attacked_only_by_force():
    fight("""
        mark Bob fled / attack Ann Bob => refused Bob has fled
        attack Ann Bob with sword auto => refused Bob has fled
        attack Ann Cyd,Bob => refused Bob has fled
        attack Ann Bob force => waits Ann attack 14
    """)
    fight("rule swashbuckling on / attack Ann Bob hit vs parry riposte / mark Ann fled / roll 8 => waits nothing")


@pytest.mark.parametrize("verb", ["aim", "evaluate"])
@pytest.mark.parametrize("state", ["dead", "unconscious", "stunned"])
def test_one_who_cannot_act_studies_a_foe_only_by_force(verb, state):
    fight(f"mark Ann {state} / {verb} Ann Bob => refused Ann cannot act ({state})\n {verb} Ann Bob force => logs Bob")


FEEL = "rule swashbuckling on / attack Ann Bob sentiment"


def test_a_blade_is_felt_only_with_a_weapon_in_hand():
    fight("rule swashbuckling on / drop Ann / attack Ann Bob sentiment with sword => refused Sword is dropped")
    fight(f"{FEEL} / drop Ann => waits nothing")


@pytest.mark.parametrize("loss", ["drop Ann rapier", "drop Ann", "break Bob"])
def test_the_feel_of_a_blade_ends_with_either_weapon(loss):
    assert not fight(f"{FEEL} with rapier hit / {loss}").encounter.bonds


def test_the_feel_of_a_blade_ends_when_an_unready_weapon_falls():
    table = fight(f"{FEEL} hit")
    table.do(SetWeapon((table.id("Bob"),), "unready"))
    assert not table.play("drop Bob sword").encounter.bonds


def test_a_corrected_sheet_leaves_a_throw_a_throw_though_a_thrust_shares_its_name():
    thrust, throw = weapon("Spear", 14, "1d+2 imp", reach="1"), weapon("Spear", 11, "1d+3 imp", range="10/15")
    table = Table(Ann=armed(thrust, throw), Bob={})
    ann = table.encounter.combatants[table.id("Ann")]
    table.do(MakeAttack(ann.id, (table.id("Bob"),), Plan(ann.sheet.attacks[1])))
    edited(table, "Ann", **armed(thrust, throw | {"skill": 12})).play("status => waits Ann attack 12")


@pytest.mark.parametrize("defense", ["dodge", "parry retreat", "none"])
def test_the_injury_foreseen_after_a_plain_hit_counts_no_critical(defense):
    club = weapon("Club", 16, "2d cr", reach="1")
    table = play(f"attack Ann Bob roll 10 vs {defense}", Ann=armed(club), Bob=armed(SWORD))
    assert odds_in(table.encounter, table.encounter.waiting[0].exchange).injury == pytest.approx(7)


def test_the_log_links_a_new_name_to_the_old():
    fight("set Bob name Grub => logs Grub: renamed from Bob")
    table = fight("next")
    table.do(EditSheet(table.id("Bob"), sheet("Rob")))
    assert table.log[-1].text == "Rob: renamed from Bob"


def test_several_late_parries_count_against_each_other_and_never_against_a_later_turn():
    fight("""
        next / attack Ann Bob hit vs parry / attack Ann Bob hit vs parry / attack Ann Bob hit vs parry / next / next
        pass => waits Bob defense 6, Bob defense 6; Bob.parry 10
        pass => waits Bob defense 2; Bob.parry 10
        pass => Bob.parry 10
    """)


def test_the_new_turns_defenses_and_a_late_one_leave_each_other_alone():
    fight("""
        next / attack Ann Bob hit vs parry / next / attack Ann Bob hit defense 9 vs parry retreat
        status => waits Bob defense 10; Bob.parry 6
        defend Bob parry retreat => waits Bob defense 11
        pass => Bob.parry 6
        attack Ann Bob hit vs dodge => waits Bob defense 11
    """)


def test_a_late_defense_that_is_chosen_again_goes_by_what_the_old_turn_had_used_up():
    fight("""
        next / attack Cyd Bob hit defense 9 vs parry retreat / attack Ann Bob hit / next => waits Bob defense 8
        defend Bob parry => waits Bob defense 6
        defend Bob dodge retreat => refused Retreat
    """)


def test_late_attacks_of_different_turns_do_not_count_against_each_other():
    fight("""
        next / attack Ann Bob hit / next / next / next / attack Ann Bob hit / next
        pass => waits Bob defense 10
    """)


def test_a_late_retreat_covers_the_second_defense_of_the_old_turn():
    fight("""
        next / set Bob maneuver all-out-defense double / attack Ann Bob hit vs parry retreat / next
        fail => waits Bob defense 11
    """)


def test_a_late_defense_does_not_disturb_the_new_turns_concentration():
    fight("next / attack Ann Bob hit / next / set Bob maneuver concentrate / pass => waits nothing")
