"""The critical tables (B556-557), with their effects applied."""

import pytest

from tests.encounter.table import BOW, PUNCH, SWORD, armed, play, weapon

TARGET = armed(SWORD, hp=100, dr=5)


@pytest.mark.parametrize(
    ("location", "total", "expected"),
    [
        ("torso", 3, "injury 24"),
        ("torso", 4, "injury 7"),
        ("torso", 5, "injury 13"),
        ("torso", 6, "injury 10"),
        ("torso", 7, "injury 3; major_wound true; waits Bob knockdown 10"),
        ("arm", 8, "injury 3; Bob is right arm numb"),
        ("torso", 10, "injury 3; waits nothing"),
        ("torso", 12, "Bob is Sword dropped"),
        ("skull", 3, "injury 48"),
        ("skull", 4, "injury 12; waits Bob knockdown 0"),
        ("face", 6, "injury 8; logs to the eye"),
        ("face", 8, "Bob is staggered; Bob.parry 10"),
        ("face", 12, "Bob is scarred"),
        ("face", 14, "Bob is Sword dropped"),
        ("face", 17, "injury 6"),
    ],
)
def test_critical_hits(location, total, expected):
    script = f"attack Ann Bob at {location} / roll 4 / roll {total} / roll 7 => {expected}"
    play(script, Ann=armed(SWORD), Bob=TARGET)


@pytest.mark.parametrize(
    ("blow", "totals", "expected"),
    [
        (SWORD, [3], "Ann is Sword broken"),
        (SWORD | {"quality": "fine"}, [3, 7], "Ann is Sword dropped"),
        (SWORD | {"quality": "fine"}, [3, 18], "Ann is Sword broken"),
        (SWORD | {"quality": "cheap"}, [10], "Ann is Sword broken"),
        (SWORD, [5], "Ann.hp 24"),
        (SWORD, [6], "Ann.hp 27"),
        (weapon("Spear", 14, "2d imp"), [5, 16], "Ann is lying; Ann.hp 30"),
        (SWORD, [7], "Ann.parry 8"),
        (SWORD, [8], "Ann is Sword unready; Ann.parry null"),
        (SWORD, [14], "Ann is Sword dropped"),
        (SWORD, [15], "Ann is right arm numb"),
        (BOW, [16], "Ann is off balance; Ann is not lying"),
        (PUNCH, [3], "Ann is unconscious"),
        (PUNCH, [4], "Ann.hp 29; Ann is right arm numb"),
        (PUNCH, [7], "Ann is back turned"),
        (PUNCH, [8], "Ann is lying"),
        (PUNCH | {"name": "Kick"}, [12], "waits Ann check 6"),
        (PUNCH, [15], "Ann.hp 29; Ann.dodge 7; Ann is torn muscle"),
    ],
)
def test_critical_misses(blow, totals, expected):
    rolls = " / ".join(f"roll {total}" for total in totals)
    play(f"dice 4 / attack Ann Bob / roll 18 / {rolls} => {expected}", Ann=armed(blow, hp=30), Bob={})


def test_a_torn_muscle_hinders_bare_blows_and_for_a_turn_all_others():
    play(
        """
        dice 3 / attack Ann Bob / roll 18 / roll 15 / odds Ann Bob with Sword => skill 13
        next / next / odds Ann Bob with Sword => skill 14
        odds Ann Bob => skill 9
        """,
        Ann=armed(PUNCH, SWORD),
        Bob={},
    )


def test_a_lowered_guard_doubles_evaluate():
    script = "next / next / evaluate Bob Ann / next / attack Ann Bob / roll 18 / roll 13 / next / odds Bob Ann"
    play(f"{script} => skill 16; defense 6", Ann=armed(PUNCH), Bob=armed(SWORD))


def test_a_fumbled_bite_hurts_the_face_and_lames_no_arm():
    script = """
        attack Ann Bob / roll 18 / roll 4 => Ann is moderate pain; Ann.hp 39; Ann is not right arm numb
        attack Ann Bob / roll 18 / dice 6 / roll 5 => logs face
    """
    play(script, Ann=armed(weapon("Bite", 12, "1d cut"), hp=40), Bob=TARGET)
