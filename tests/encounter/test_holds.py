"""Grappling, slams and contests of strength (B370-371, B403-404)."""

import pytest

from tests.encounter.table import SWORD, armed, play


def wrestle(script, ann=None, bob=None, **others):
    __tracebackhide__ = True
    return play(script, Ann=ann or {"st": 14, "dx": 12, "speed": 6}, Bob=bob or armed(SWORD, st=12, ht=13), **others)


def grab(part="torso", who="Ann"):
    return f"attack {who} Bob grapple at {part} hit vs none"


def test_a_choke_is_by_the_neck_unless_he_has_the_torso_and_can_squeeze_it():
    wrestle(f"""
        rules basic / {grab()} / odds Ann Bob choke => skill 14
        set Ann sm 1 / odds Ann Bob choke => skill 9
        set Ann sm 0 / attack Ann Bob choke / roll 10 / roll 11 => Bob is held by Ann (neck); Bob.hp 9
    """)


@pytest.mark.parametrize(
    ("mine", "his", "words"),
    [
        (200, 1, "8,000 to 0.2, x40,000)"),
        (1, 200, "0.2 to 8,000, x0.000025)"),
        (3000, 2100, "1,800,000 to 882,000, x2.04)"),
    ],
)
def test_the_power_ratio_is_written_in_plain_numbers_at_any_size(mine, his, words):
    assert words in wrestle("status", {"st": mine}, {"st": his}).run("odds Ann Bob choke")["working"]["skill"]


def test_a_grapple_is_an_attack_that_leaves_a_hold_on_both_rows():
    wrestle("""
        odds Ann Bob grapple at neck => skill 9
        set Ann sm 2 / odds Ann Bob grapple hands 4 => skill 18
        attack Ann Bob grapple at neck vs dodge / pass
        fail => Ann is holds Bob (neck); Bob is held by Ann (neck); Bob.hp 12
        odds Bob Ann => skill 12; Bob.dodge 7; Bob.parry 8; Bob.move 0
        defend Bob dodge retreat => refused grappled
        set Bob st 28 => Bob.move 5
    """)


@pytest.mark.parametrize("end", ["mark Ann unconscious", "mark Ann dead", "remove Ann", "release Ann", "finish"])
def test_a_hold_ends_with_its_holder(end):
    wrestle(f"{grab()} / {end} => Bob is not grappled")


def test_one_can_be_held_by_several():
    wrestle(f"{grab()} / {grab('leg', 'Cyd')} / release Ann => Bob is held by Cyd (right leg); Bob.parry 8", Cyd={})


@pytest.mark.parametrize(
    ("move", "raw", "rescale", "power"),
    [
        ("choke", (14, 13), (12, 13), (14, 13)),
        ("choke hands 1", (9, 13), (7, 13), (9, 13)),
        ("choke hands 3", (16, 13), (14, 13), (16, 13)),
        ("neck-snap", (10, 13), (8, 13), (10, 13)),
        ("wrench", (10, 13), (8, 13), (10, 13)),
        ("arm-lock", (14, 13), (12, 13), (14, 13)),
        ("takedown", (14, 12), (12, 10), (14, 10)),
    ],
)
def test_both_sides_under_each_rule(move, raw, rescale, power):
    # ST 14 against 12 is a Basic Lift ratio of 1.36: PR 0.134 gives 1.47, so +1 on DX 13.
    for rule, (mine, his) in {"raw": raw, "rescale": rescale, "power-ratio": power}.items():
        script = f"rule strength-contest {rule} / odds Ann Bob {move} => skill {mine}; defense {his}"
        wrestle(script, {"st": 14, "dx": 13 if rule == "power-ratio" else 10})


def test_an_assumed_hold_is_rolled_at_the_odds_that_were_shown():
    wrestle("rules basic / attack Ann Bob takedown / roll 10 => waits Bob contest 14", bob={"dx": 14})


def test_wrestling_and_lifting_st_add_to_raw_strength():
    ann = {"traits": ["Lifting ST 3"], "skills": {"Wrestling": 13}}
    wrestle("rules basic / odds Ann Bob choke => skill 15", ann)


def test_choking_hurts_by_the_margin_and_suffocates_until_free():
    wrestle("""
        rules basic / next / attack Ann Bob choke / roll 10 / roll 12 => Bob.hp 8; Bob is suffocating
        next => Bob.fp 12
        attack Bob Ann break-free => waits Bob contest 12
        roll 5 => waits Ann contest 19
        roll 13 / next / next => Bob.fp 12; Bob is not grappled
    """)


def test_a_choke_that_armor_stops_does_not_suffocate():
    wrestle("attack Ann Bob choke / roll 10 / roll 10 => Bob is grappled; Bob is not suffocating", bob={"dr": 9})


def test_who_cannot_be_choked_or_constricted():
    wrestle(
        """
        odds Ann Bob choke => refused no neck
        odds Ann Bob choke at torso => refused higher SM
        odds Ann Bob constrict => refused Constriction Attack
        set Ann sm 1 / rules basic / odds Ann Bob choke at torso => skill 9
        """,
        bob={"traits": ["No Neck"]},
    )


def test_the_constriction_multiplier():
    wrestle("rule constriction 2 / odds Ann Bob constrict => skill 20", {"traits": ["Constriction Attack"]}, {"st": 10})


def test_the_loser_of_a_takedown_falls():
    wrestle(f"""
        {grab()} / attack Ann Bob takedown / roll 18 / roll 3 => Ann is lying; Bob is not grappled
        set Ann posture standing / {grab()} / attack Ann Bob takedown hit => Bob is lying; Bob is grappled
    """)


def test_a_pin_is_a_regular_contest_and_hard_to_escape():
    wrestle(f"""
        rules basic / {grab()} / odds Ann Bob pin => refused on the ground
        set Bob posture lying / set Ann sm 1 / attack Ann Bob pin => waits Ann contest 20
        roll 10 / roll 10 => waits Ann contest 20
        roll 10 / roll 13 => Bob is pinned; Bob.dodge null
        mark Ann stunned / odds Bob Ann break-free => skill 12; defense 20
        attack Bob Ann break-free roll 18 defense 3 / attack Bob Ann break-free => refused once in 10 seconds
    """)


def test_a_neck_snap_does_swing_damage_past_flexible_armor():
    wrestle(
        """
        attack Ann Bob neck-snap hit => waits Ann damage 2d cr nkb
        roll 4 => injury 6
        """,
        bob={"dr": "4*", "hp": 20},
    )


def test_an_arm_lock_is_harder_to_escape():
    wrestle("""
        rules basic / attack Ann Bob arm-lock / roll 10 / roll 11 => Bob.hp 10
        odds Bob Ann break-free => defense 23
    """)


@pytest.mark.parametrize("rule", ["raw", "rescale", "power-ratio"])
def test_st_0_1_and_1000(rule):
    table = wrestle(f"rule strength-contest {rule}", {"st": 1000}, {"st": 1}, Cyd={"st": 0, "hp": 5})
    table.play("""
        odds Ann Bob choke => lands 1.0
        odds Bob Ann takedown => lands 0.0
        attack Ann Cyd choke => refused ST 0
        attack Cyd Ann choke => refused ST 0
        attack Ann Bob neck-snap auto => Bob is dead
    """)


@pytest.mark.parametrize(
    ("dealt", "taken", "expected"),
    [
        (4, 2, "Bob is lying; Ann is not lying"),
        (2, 4, "Ann is lying; Bob is not lying"),
        (3, 3, "waits Bob check 7"),
        (3, 4, "waits nothing; Ann.hp 16; Bob.hp 7"),
    ],
)
def test_a_slam_hurts_both(dealt, taken, expected):
    wrestle(
        f"""
        attack Ann Bob slam move-and-attack range 5 => waits Ann attack 12
        pass / fail => waits Ann damage 1d cr
        roll {dealt} => waits Bob damage 1d-2 cr
        roll {taken} => {expected}
        """,
        {"hp": 20, "skills": {"Brawling": 12}},
        {"hp": 10},
    )


def test_a_hold_has_only_the_hands_that_are_sound():
    wrestle(f"""
        rules basic / {grab("neck")} / odds Ann Bob choke => skill 14
        hit Ann 8 cr right-arm / pass / odds Ann Bob choke => skill 9
        odds Bob Ann break-free => defense 14
        attack Ann Bob neck-snap => refused two-handed hold
        release Ann / heal Ann 8 / hit Ann 8 cr left-arm / pass / attack Ann Bob grapple => refused no sound hand
    """)


@pytest.mark.parametrize("verdict", ["pass", "fail"])
@pytest.mark.parametrize("rolled", ["", "/ roll 9"])
def test_either_side_of_a_contest_needs_its_total(rolled, verdict):
    play(f"attack Ann Bob choke {rolled} / {verdict} => refused the margin counts", Ann={}, Bob={})
