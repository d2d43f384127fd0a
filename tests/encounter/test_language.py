"""Reading and completing quick-entry lines."""

import pytest

from gmtracker.encounter.actions import Add
from gmtracker.encounter.engine import apply
from gmtracker.encounter.language.completion import complete
from gmtracker.encounter.language.table import VERBS, parse
from gmtracker.encounter.language.words import Words
from tests.encounter.table import Table, armed, play, sheet, weapon


@pytest.fixture
def table():
    modes = (weapon("Broadsword", 14, "2d cut", usage="Swing"), weapon("Broadsword", 14, "1d imp", usage="Thrust"))
    table = Table(**{"Ann": armed(*modes), "Anna": {}, "Sir Kay": {}, "Þórð": {}})
    table.do(Add(sheet("Orc"), copies=12))
    table.do(Add(sheet("Giant Spider"), copies=2))
    return table


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("ANN", ["Ann"]),
        ("sir kay", ["Sir Kay"]),
        ("kay", ["Sir Kay"]),
        ("þó", ["Þórð"]),
        ("orc1", ["Orc 1"]),
        ("spider2", ["Giant Spider 2"]),
        ("giant1", ["Giant Spider 1"]),
        ("orc 12", ["Orc 12"]),
        ('"Orc 1","Sir Kay"', ["Orc 1", "Sir Kay"]),
        ("orc2, orc3", ["Orc 2", "Orc 3"]),
        ("an*", ["Ann", "Anna"]),
        ("pcs", ["Ann", "Anna", "Sir Kay", "Þórð"]),
    ],
)
def test_names(table, typed, names):
    assert [table.encounter.combatants[who].name for who in Words(typed, table.encounter).who()] == names


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("hurt an 1", "could be Ann, Anna"),
        ("hurt Nobody 1", "nobody called"),
        ("hurt Ann", "how many points"),
        ("hurt Ann -1", "from 0"),
        ("hit Ann lots", "is not damage"),
        ("hit Ann 999999999d cr", "number of dice"),
        ("hit Ann 3 cr tail", "no 'tail'"),
        ("attack Ann Ann", "both the attacker"),
        ("attack Ann Anna with Bow", "no attack 'Bow'"),
        ("roll 10", "No roll is waiting"),
        ("attack Ann Anna / roll 19", "3 to 18"),
        ("attack Ann Anna hit vs none / pass", "needs a total"),
        ("mark Ann reeling", "follows from HP"),
        ("mark Ann blessed +1 luck", "cannot change 'luck'"),
        ("next please", "not understood"),
        ("re Ann", "could be"),
        ("9 neck", "Select the one"),
    ],
)
def test_a_bad_line_names_its_cause(table, line, reason):
    table.play(f"{line} => refused {reason}")


def test_a_weapons_mode_is_picked_by_usage_or_by_the_damage_typed(table):
    table.play("""
        attack Ann Anna with broadsword thrust hit vs none => waits Ann damage 1d imp
        skip / attack Ann Anna with thrust hit vs none => waits Ann damage 1d imp
        skip / place Ann first / next / select Anna / 2 imp 15 => injury 4; logs (Thrust)
    """)


@pytest.mark.parametrize(
    ("line", "whole"),
    [
        ("att", "attack"),
        ("hurt si", 'hurt "Sir Kay"'),
        ("hurt Ann,þ", "hurt Ann,Þórð"),
        ("mark Ann stu", "mark Ann stunned"),
        ("set Ann posture kn", "set Ann posture kneeling"),
        ("rule stun f", "rule stun flat"),
        ("attack Ann Anna at ne", "attack Ann Anna at neck"),
        ("attack Ann Anna with b", "attack Ann Anna with Broadsword"),
        ("defend Ann dodge ret", "defend Ann dodge retreat"),
    ],
)
def test_completion(table, line, whole):
    assert complete(line, VERBS, table.encounter) == [whole]


def test_force_and_auto_can_be_part_of_a_weapons_name():
    script = """
        odds Ann Bob with Force Sword => skill 16
        attack Ann Bob with force sword deceptive 6 => refused Deceptive
        attack Ann Bob with Heavy Auto Pistol => waits Ann attack 12
        skip / attack Ann Bob with force sword deceptive 6 force => waits Ann attack 4
    """
    arms = (weapon("Sword", 10, "1d cut"), weapon("Force Sword", 16, "8d burn"))
    play(script, Ann=armed(*arms, weapon("Heavy Auto Pistol", 12, "2d pi", range="100")), Bob={})


def test_a_number_after_a_name_is_part_of_it_unless_it_is_the_only_amount():
    script = """
        mark Orc 2 stunned => orc2 is stunned; orc is not 2 stunned
        hurt Orc 2 5 => orc2.hp 5; orc.hp 10
        hurt Orc 2 => orc2.hp 5; orc.hp 8
        hit Orc 2 cr => orc.hp 6
        hit Orc 2 1 cr => orc2.hp 4
        hurt Orc 2,Orc 1 => orc2.hp 3; orc.hp 5
    """
    play(script, Orc={}, **{"Orc 2": {}})


@pytest.mark.parametrize(
    ("line", "label", "logged"),
    [
        ("set Ann,Bob,Cyd side pc", "Set side of 3 combatants to PC", "Ann: side is now PC"),
        ("set Ann side al", "Set side of Ann to Ally", "Ann: side is now Ally"),
        ("set Ann hp 5", "Set HP of Ann to 5", "Ann's HP is set"),
        ("set Ann color gr", "Set colour of Ann to green", "Ann: colour is now green"),
        ("set Ann posture prone", "Set posture of Ann to lying", "Ann is lying"),
        ("set Ann maneuver all-out-defense parry", "Set maneuver of Ann to All-Out Defense (Parry)", "Ann: All-Out"),
        ("set Ann hidden", "Ann: hidden from the players", "Ann: hidden from the players"),
        ("set Ann revealed no", "Ann: numbers kept from the players", "Ann: numbers kept from the players"),
        ("set Ann reserve on", "Ann: in reserve", "Ann: in reserve"),
        ("set Ann rolls auto", "Ann: rolls are made by the tracker", "Ann: rolls are made by the tracker"),
        ("check Ann iq", "Roll IQ for Ann", ""),
        ("check Ann acro", "Roll Acrobatics for Ann", ""),
        ("defend Ann dodge dodge-and-drop", "Ann: Dodge, Dodge and drop", ""),
        ("mark Ann ko", "Mark Ann unconscious", "Ann: unconscious"),
        ("hit Ann 2 cut right-arm", "Ann hit for 2 cut right arm", "Ann takes 3"),
    ],
)
def test_a_step_is_told_in_the_words_of_the_window_however_it_was_typed(line, label, logged):
    table = Table(Ann={"skills": {"Acrobatics": 12}}, Bob={}, Cyd={})
    outcome = apply(table.encounter, parse(Words(line, table.encounter)), table.dice)
    assert outcome.label == label
    assert " ".join(entry.text for entry in outcome.entries).startswith(logged)


def test_quotation_marks_end_a_name_that_is_whole():
    cast = {"Giant": {}, "Spider": {}, "Giant Spider": {}, '"Lefty" Jones': {}}
    table = play('hurt "Lefty" Jones 1 / attack "Giant" "Spider" roll 10 => waits Spider defense 8', **cast)
    assert table.run("show lefty")["hp"] == 9
