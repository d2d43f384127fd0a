"""Turn order, timers, surprise and the end of a fight (B363, B393, B424)."""

import pytest

from gmtracker.encounter.actions import Add, EditSheet
from gmtracker.encounter.log import WHO, WHOM
from tests.encounter.table import SWORD, Table, armed, play, sheet, weapon


def test_speed_then_dx_and_enhanced_time_sense_first():
    cast = {"Ann": {"speed": 6}, "Bob": {"speed": 6, "dx": 11}, "Cyd": {"speed": 6.25}}
    play('status => order ["Dee", "Cyd", "Bob", "Ann"]', **cast, Dee={"traits": ["Enhanced Time Sense"]})


def test_the_gm_can_place_anyone_and_sort_again():
    play(
        """
        next / place Cyd first / status => order ["Cyd", "Ann", "Bob"]; turn "Ann"
        set Cyd dx 2 / place Ann after Bob / status => order ["Cyd", "Bob", "Ann"]
        sort / status => order ["Ann", "Bob", "Cyd"]
        """,
        Ann={},
        Bob={},
        Cyd={},
    )


def test_reserves_take_no_turns_until_they_are_brought_in():
    play(
        """
        set Bob reserve / next / next / status => round 2; turn "Ann"; order ["Ann"]
        set Bob reserve off => logs Bob joins the fight
        next / status => turn "Bob"
        """,
        Ann={},
        Bob={},
    )


@pytest.mark.parametrize("line", ["set Ann,Bob reserve", "remove Ann,Bob"])
def test_the_turn_skips_those_who_go_with_the_one_who_acts(line):
    table = Table(Ann={"speed": 7}, Bob={"speed": 6}, Cyd={})
    table.play("mark Bob stunned / mark Bob blessed for 1 / next")
    bob = table.encounter.combatants[table.id("Bob")]
    table.play(f'{line} / status => round 1; turn "Cyd"')
    assert (table.encounter.combatants | table.encounter.departed)[bob.id].stance == bob.stance


def test_a_timer_set_on_ones_own_turn_counts_from_the_next_and_runs_for_the_unconscious():
    play(
        """
        next / mark Ann shield +2 db +1 sm for 1 / mark Bob unconscious for 1 => Ann.dodge 10; Ann.sm 1
        next => Ann is shield; Bob is not unconscious
        next / status => Ann is not shield; turn "Bob"
        """,
        Ann={},
        Bob={},
    )


def test_copies_are_numbered_and_an_npcs_rolls_cost_nothing():
    table = Table(Ann=armed(SWORD))
    table.do(Add(sheet("Orc", hp=10), copies=3))
    table.play("dice 14 15 / attack Ann orc2 / roll 10 / roll 4 => orc2 is unconscious; waits nothing")


def test_partial_surprise_is_rolled_by_side_and_recovered_from_by_iq():
    play(
        """
        set Bob side foe / set Bob rolls table / dice 3 3 / surprise => Bob is surprised; Ann is not surprised
        next / next => waits Bob stun 10
        fail / next / next => waits Bob stun 11
        pass => Bob is recovering
        dice 1 3 / surprise => logs Neither
        """,
        Ann={"traits": ["Combat Reflexes"]},
        Bob={},
    )


def test_total_surprise_freezes_all_but_those_with_combat_reflexes():
    play(
        """
        dice 2 / surprise Ann,Bob total / next => waits Ann stun 16; Bob is totally surprised; Bob.dodge 4
        pass / next / next / next => waits nothing
        next / next => waits Bob stun 10
        """,
        Ann={"traits": ["Combat Reflexes"]},
        Bob={},
    )


@pytest.mark.parametrize(
    ("hp", "dice", "options", "regained"),
    [
        (10, "10 5", "", 2),
        (10, "10 1", "", 1),
        (10, "15", "", 1),
        (10, "3", "", 3),
        (10, "18", "", -2),
        (10, "10 3", "tl 8", 3),
        (20, "10 5", "", 4),
    ],
)
def test_first_aid(hp, dice, options, regained):
    script = f"set Ann hp 4 / dice {dice} / finish aid 12 {options} => Ann.hp {4 + regained}; Ann.shock 0"
    play(script, Ann={"hp": hp})


def test_the_end_of_a_fight_tires_rests_and_judges_crippling():
    play(
        """
        hit Ann 5 cut arm / fail / dice 12 / finish fatigue rest 25 => Ann.fp 9; logs 1d months; waits nothing
        status => Ann is right arm crippled; Ann is not stunned; Ann is not lying
        """,
        Ann={"encumbrance": 2},
    )


def test_ending_a_fight_rolls_the_death_checks_still_owed():
    play("hurt Ann 20 / dice 16 / finish => Ann is dead; waits nothing", Ann={})


def test_editing_a_sheet_keeps_the_wounds_and_moves_what_rests_on_a_skill():
    scores = armed(weapon("Rapier", 14, "1d imp"), skills={"Rapier": 14, "Lunge (Rapier)": 13})
    table = play("rule swashbuckling on / hurt Ann 3 / clear Ann shock", Ann=scores, Bob={})
    table.do(
        EditSheet(table.id("Ann"), sheet("Ann", **scores | {"hp": 14, "skills": scores["skills"] | {"Rapier": 16}}))
    )
    table.play("odds Ann Bob lunge => skill 15; Ann.hp 11; Ann.parry 11")


@pytest.mark.parametrize("text", ["\ue000\ue001", "{other}", "<b>"])
def test_any_text_stays_text(text):
    table = play(f"note {text} / mark Ann {text} / attack Ann Bob / fail", Ann=armed(weapon(text, 9, "1d")), Bob={})
    assert all(text in entry.text for entry in table.log[-3:])


def test_text_cannot_pass_for_a_name_in_the_log():
    blade = weapon(f"{WHOM}'s bane", 9, "1d")
    table = play(f"note {WHO} / mark Ann {WHO} / attack Ann Bob / fail", Ann=armed(blade), Bob={})
    assert [entry.text for entry in table.log[-3:]] == [
        "\ufffd",
        "Ann: \ufffd",
        "Ann attacks Bob with \ufffd's bane: miss",
    ]


def test_the_log_marks_what_onlookers_cannot_see():
    table = play("mark Ann cursed / mark Ann stunned / hurt Ann 1 fp / hurt Ann 1", Ann={})
    told = [(entry.private, entry.hp, entry.fp) for entry in table.log[1:]]
    assert told == [(True, None, None), (False, None, None), (True, 10, 9), (False, 9, None)]


def test_no_round_passes_while_nobody_can_take_a_turn():
    script = """
        set Bob reserve / next / remove Ann / status => round 1; turn null
        set Bob reserve off / next / status => round 2; turn "Bob"
    """
    play(script, Ann={}, Bob={})


def test_shock_hinders_the_roll_against_mental_stun():
    play("hurt Ann 3 / mark Ann mentally stunned / next => waits Ann stun 7", Ann={})


def test_a_synonym_of_a_condition_shows_as_typed_and_acts_as_the_books():
    script = """
        mark Ann paralyzed => Ann is paralyzed; Ann.dodge null
        clear Ann paralysis => Ann is not paralyzed; Ann.dodge 8
    """
    play(script, Ann={})


def test_frozen_is_a_word_like_any_other():
    play("mark Bob frozen for 1 / next / next / next => Bob is not frozen; Bob is not mentally stunned", Ann={}, Bob={})
