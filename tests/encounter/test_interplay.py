"""What becomes of a waiting roll, a hold or a timer when the fight changes around it."""

import pytest

from tests.encounter.table import RAPIER, SWORD, armed, play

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
    fight("mark Bob fled / attack Ann Bob grapple hit => Bob is not grappled")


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
