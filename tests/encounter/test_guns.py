"""Bursts, shot and reloading (B373, B409)."""

import pytest

from tests.encounter.table import armed, play, weapon

SMG = weapon("SMG", 12, "2d pi", range="160/1700", rof=10, shots=30, recoil=2)
SHOTGUN = weapon("Shotgun", 12, "1d+1 pi", range="50/125", rof=2, pellets=9, shots=5, reload=2, reload_each=True)


def shoot(script, gun):
    __tracebackhide__ = True
    return play(script, Ann=armed(gun), Bob={"hp": 100, "dr": 2})


def test_a_burst_tells_its_hits_and_how_many_were_dodged():
    shoot(
        """
        attack Ann Bob shots 10 / pass => refused the margin counts
        roll 10 => logs hit with 3 of 10; waits Bob defense 8
        pass => refused Dodge against 3 hits needs a total
        roll 7 => logs stopping 2 of 3 hits; waits Ann damage 2d pi
        """,
        SMG,
    )


def test_a_burst_may_simply_fail_and_a_single_shot_simply_pass():
    shoot("attack Ann Bob shots 10 / fail => waits nothing\nattack Ann Bob / pass / pass => waits nothing", SMG)


def test_pellets_count_as_shots_and_only_shells_are_used_up():
    shoot(
        """
        attack Ann Bob range 10 shots 2 => waits Ann attack 12
        roll 7 => logs hit with 6 of 18; Ann is Shotgun 3/5
        """,
        SHOTGUN,
    )


@pytest.mark.parametrize(("yards", "skill", "damage"), [(4, 10, "4d+4"), (5, 12, "1d+1")])
def test_within_a_tenth_of_half_range_the_pellets_strike_as_one(yards, skill, damage):
    script = f"attack Ann Bob range {yards} vs none => waits Ann attack {skill}"
    shoot(f"{script}\nroll {skill} => waits Ann damage {damage} pi", SHOTGUN)


def test_armor_is_multiplied_with_them():
    shoot("attack Ann Bob range 2 vs none / roll 10 / roll 18 => injury 10; logs DR 2 counts as 8", SHOTGUN)


def test_shells_are_loaded_one_at_a_time():
    shoot(
        """
        attack Ann Bob shots 2 roll 16 / reload Ann => Ann is Shotgun 3/5
        reload Ann => Ann is Shotgun 4/5
        reload Ann / reload Ann => logs has reloaded
        """,
        SHOTGUN,
    )


def test_a_laser_is_a_tight_beam_and_a_flamer_is_not():
    laser, flamer = (weapon(name, 12, "3d burn", range="100") for name in ("Laser Rifle", "Flamer"))
    shoot("attack Ann Bob at vitals hit damage 10 vs none => injury 16", laser)
    shoot("attack Ann Bob at vitals => refused Only impaling", flamer | {"skill_name": "Innate Attack (Beam)"})


def test_an_attack_that_ignores_dr():
    shoot("attack Ann Bob hit damage 2 vs none => injury 2", weapon("Ray", 12, "1d tox", range="9", ignores_dr=True))


def test_a_follow_up_in_square_brackets_is_no_fragment():
    shoot("attack Ann Bob hit damage 4 vs none => Bob.hp 97; waits nothing", weapon("Bite", 12, "1d cut [1d burn]"))


def test_a_burst_that_is_partly_dodged_can_no_longer_be_changed():
    shoot("attack Ann Bob shots 10 roll 10 defense 7 / amend speed 3 => refused undo that", SMG)
    shoot("attack Ann Bob roll 5 defense 16 / amend at arm => logs at the right arm", SHOTGUN)


def test_a_rolled_attack_cannot_become_a_shot_that_is_never_fired():
    sword = weapon("Sword", 14, "2d cut")
    play("attack Ann Bob roll 10 / amend with smg => refused undo it", Ann=armed(sword, SMG), Bob={})


def test_one_shot_does_not_serve_two_targets():
    breath = weapon("Breath", 12, "2d burn", range="10", shots=1)
    play("attack Ann Bob,Cyd => refused too few shots", Ann=armed(breath), Bob={}, Cyd={})
    play("attack Ann Bob dual-weapon => waits Ann attack 8, Ann attack 4", Ann=armed(SMG | {"shots": 1}), Bob={})
