"""The odds that are shown, against an independent oracle and against exchanges that are really played."""

from math import sqrt

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtracker.encounter.actions import Skip
from gmtracker.encounter.engine import apply
from gmtracker.encounter.language.table import parse
from gmtracker.encounter.language.words import Words
from gmtracker.encounter.preview import odds_in
from gmtracker.rules.dice import Dice
from tests.encounter.table import BOW, PUNCH, RAPIER, SWORD, Table, armed, play, weapon

THREE_DICE = 3 @ icepool.d6
TRIALS = 1500


def succeeds(skill, total):
    return total <= 4 or (total <= skill and total < 17)


@given(st.integers(3, 25), st.integers(-2, 20))
def test_the_chance_to_land(skill, dodge):
    def lands(attack, defense):
        critical = attack <= 4 or (attack == 5 and skill >= 15) or (attack == 6 and skill >= 16)
        return critical or (succeeds(skill, attack) and not succeeds(dodge, defense))

    expected = icepool.map(lands, THREE_DICE, THREE_DICE).probability(True)
    table = Table(Ann=armed(weapon("Club", skill, "1d cr")), Bob={"dodge": dodge})
    assert table.run("odds Ann Bob")["lands"] == pytest.approx(float(expected))


@given(st.integers(1, 25), st.integers(1, 25))
def test_the_chance_to_win_a_quick_contest(mine, his):
    expected = (mine - THREE_DICE > his - THREE_DICE).probability(True)
    table = play("rules basic", Ann={"st": mine}, Bob={"st": his, "ht": 1})
    assert table.run("odds Ann Bob choke")["lands"] == pytest.approx(float(expected))


def played(table, line):
    """The fights that the line leads to, with every roll ours."""
    action, dice = parse(Words(f"attack {line} auto", table.encounter)), Dice(line)
    return [apply(table.encounter, action, dice, logged=False).encounter for _ in range(TRIALS)]


def is_near(seen, mean):
    """Within four standard errors."""
    average = sum(seen) / len(seen)
    return abs(average - mean) <= 4 * sqrt(sum((one - average) ** 2 for one in seen)) / len(seen)


@pytest.mark.parametrize(
    ("blow", "before", "options"),
    [
        (SWORD, "status", "at neck"),
        (SWORD, "status", "at random telegraphic"),
        (SWORD, "set Bob maneuver all-out-defense double", "deceptive 1 vs parry retreat"),
        (weapon("Gun", 13, "2d pi", range="50", rof=9, recoil=2), "status", "shots 9"),
        (PUNCH | {"damage": "2d cr"}, "rule strike-weight margins / set Ann st 90", "vs parry"),
        (RAPIER, "rule swashbuckling on / attack Ann Bob bind hit", "vs parry"),
        (SWORD, "status", "vs dodge acrobatic"),
        (SWORD, "rule swashbuckling on", "vs dodge esquive"),
        (SWORD, "rule swashbuckling on / set Bob maneuver all-out-defense double", "vs dodge esquive"),
        (RAPIER, "rule swashbuckling on", "flying-lunge vs dodge"),
        (SWORD | {"skill": 18}, "status", "all-out-attack feint vs dodge acrobatic"),
        (SWORD | {"skill": 18}, "next / attack Ann Bob feint roll 3 defense 16 / next / next", "all-out-attack feint"),
    ],
)
def test_seeded_exchanges_land_and_injure_as_the_odds_say(blow, before, options):
    table = play(before, Ann=armed(blow), Bob=armed(RAPIER, hp=5000, st=20, skills={"Acrobatics": 14}))
    odds, bob = table.run(f"odds Ann Bob {options}"), table.id("Bob")
    injuries = [5000 - after.combatants[bob].hp for after in played(table, f"Ann Bob {options}")]
    assert is_near([injury > 0 for injury in injuries], odds["lands"])
    assert is_near(injuries, odds["lands"] * odds["injury"])


@pytest.mark.parametrize(("move", "bond"), [("feint", "feint"), ("pin", "pin"), ("choke", "choke")])
def test_seeded_contests_are_won_as_the_odds_say(move, bond):
    table = play("set Bob posture lying", Ann=armed(SWORD, st=12), Bob=armed(SWORD, hp=100))
    won = [any(tie.kind == bond for tie in after.bonds) for after in played(table, f"Ann Bob {move}")]
    assert is_near(won, table.run(f"odds Ann Bob {move}")["lands"])


def share(skill):
    return float(THREE_DICE.map(lambda total: succeeds(skill, total)).probability(True))


def test_the_odds_count_the_acrobatics_roll_until_it_is_made():
    table = Table(Ann=armed(SWORD), Bob={"skills": {"Acrobatics": 12}})
    better, worse = (table.run(f"odds Ann Bob vs dodge {bonus} luck")["lands"] for bonus in ("+2", "-2"))
    table.play(f"odds Ann Bob vs dodge acrobatic => defense 8; lands {share(12) * better + (1 - share(12)) * worse}")
    encounter = table.play("attack Ann Bob hit vs dodge acrobatic / pass").encounter
    assert odds_in(encounter, encounter.waiting[0].exchange).lands == pytest.approx(better)


def test_the_odds_count_a_second_defense_that_is_made_from_the_ground():
    table = play("set Bob maneuver all-out-defense double", Ann=armed(BOW), Bob={"block": 13})
    lands = 4 / 216 + (share(14) - 4 / 216) * (1 - share(11)) * (1 - share(10))
    table.play(f"""
        odds Ann Bob vs dodge dodge-and-drop => lands {lands}
        attack Ann Bob hit vs dodge dodge-and-drop / fail => waits Bob defense 10
    """)


def test_a_contest_with_one_who_is_out_is_certain():
    play("mark Bob unconscious / odds Ann Bob choke => lands 1.0", Ann={}, Bob={})


def test_the_odds_of_an_attack_that_is_rolled_late_go_by_the_skill_that_it_keeps():
    table = play("hurt Ann 3 / next / attack Ann Bob", Ann=armed(SWORD, speed=6), Bob={})
    early, late = (odds_in(now, now.waiting[0].exchange) for now in (table.encounter, table.play("next").encounter))
    assert (late.skill.value, late.lands, late.defenses[0].lands) == (11, early.lands, early.defenses[0].lands)


def lands_after_a_feint(skill, resistance, defense, feint_roll=THREE_DICE):
    def margin(mine, his):
        his_margin = max(resistance - his, 0) if succeeds(resistance, his) else 0
        return max(max(skill - mine, 0) - his_margin, 0) if succeeds(skill, mine) else 0

    def lands(penalty, attack, parry):
        critical = attack <= 4 or (attack == 5 and skill >= 15) or (attack == 6 and skill >= 16)
        return critical or (succeeds(skill, attack) and not succeeds(defense - penalty, parry))

    penalty = icepool.map(margin, feint_roll, THREE_DICE)
    return pytest.approx(float(icepool.map(lands, penalty, THREE_DICE, THREE_DICE).probability(True)))


@pytest.mark.parametrize(("skill", "resistance"), [(14, 14), (9, 16), (18, 10), (25, 30)])
def test_the_odds_of_all_out_attack_feint_count_every_outcome_of_the_feint(skill, resistance):
    table = Table(Ann=armed(SWORD | {"skill": skill}), Bob=armed(SWORD | {"skill": resistance}))
    parry, line = 3 + resistance // 2, "Ann Bob all-out-attack feint vs parry"

    def waiting_odds():
        return odds_in(
            table.encounter, next(roll.exchange for roll in table.encounter.waiting if roll.kind == "attack")
        )

    assert table.run(f"odds {line}")["lands"] == lands_after_a_feint(skill, resistance, parry)
    table.run(f"attack {line}")
    assert waiting_odds().lands == lands_after_a_feint(skill, resistance, parry)
    assert waiting_odds().defenses[0].lands == lands_after_a_feint(skill, resistance, 8)
    table.run("roll 8")
    assert waiting_odds().lands == lands_after_a_feint(skill, resistance, parry, icepool.Die([8]))
    table.do(Skip(table.encounter.waiting[-1].id))
    assert waiting_odds().lands == lands_after_a_feint(skill, resistance, parry, icepool.Die([18]))
