"""What each edition says of a fight is true, is said of the right person, and holds no number that is withheld."""

import pytest

from gmtracker.reports.lanes import lanes
from gmtracker.reports.players import players_view
from gmtracker.reports.story import Story, full_account
from gmtracker.reports.summary import summarise
from gmtracker.reports.wording import MOMENTS, conditions_text, whole_text
from tests.encounter.table import RAPIER, SWORD, Table, armed, weapon

CLUB = weapon("Club", 15, "3d cr", weight=11)
KARATE = weapon("Karate", 15, "1d cr", unarmed=True)
BREATH = weapon("Breath", 15, "HT-3 aff", range="5/10")


def fought(script, knight=SWORD, **more):
    """Ogre is a foe whose rolls are made at the table, so that the script gives them."""
    table = Table(Knight=armed(knight, hp=20, **more), Ogre=armed(CLUB, KARATE, BREATH, hp=30, st=23))
    return table.play(f"set ogre side foe / set ogre rolls table / next / {script}")


def gms(table):
    return full_account(Story("", table.encounter, table.log))


def players(table):
    return players_view(table.encounter, table.log).account("")


def lines(account):
    return [whole_text(entry).replace("\n", " | ") for entry in account.entries]


def text(account):
    return "\n".join(lines(account))


@pytest.mark.parametrize(
    ("script", "secret"),
    [
        ("attack ogre knight with club / roll 10 / defend knight parry / roll 8 / roll 6", "11 lb"),
        ("attack ogre knight with karate / roll 10 / defend knight parry / roll 8 / roll 15", "Judo or Karate"),
        ("rule swashbuckling on / attack ogre knight / roll 10 / defend knight dodge esquive / roll 9", "of weapons"),
        ("attack ogre knight with breath / roll 10 / fail", "HT-3"),
        ("check ogre will cost 2 from hp / roll 9", "Will"),
        ("hurt ogre 12 fp", "exhaustion"),
        ("mark ogre blind for 3", "3 turns"),
    ],
)
def test_what_is_on_a_foes_sheet_is_told_only_once_he_is_revealed(script, secret):
    table = fought(script, RAPIER if "esquive" in script else SWORD)
    assert secret in text(gms(table))
    assert secret not in text(players(table))
    assert secret in text(players(table.play("set ogre revealed on")))


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("attack ogre knight with club / roll 18 / roll 10", "Ogre, critical miss table: drops the weapon"),
        (
            "attack ogre knight / roll 10 / defend knight parry / roll 8 / roll 1 / set knight side ally",
            "Knight's Sword breaks",
        ),
    ],
)
def test_what_befalls_the_weapon_of_one_whose_numbers_are_withheld_is_told_without_dice(script, line):
    assert line in lines(players(fought(script)))


@pytest.mark.parametrize(
    "script", ["rule swashbuckling on / attack knight ogre flying-lunge / roll 8", "dice 3 3 / surprise"]
)
def test_a_roll_against_someone_unseen_leaves_no_trace(script):
    table = fought("set ogre hidden on / rule swashbuckling on", RAPIER)
    before, logged = lines(players(table)), len(table.log)
    table.play(script)
    assert len(table.log) > logged
    assert lines(players(table)) == before


@pytest.mark.parametrize(
    ("script", "line"),
    [("check knight will / roll 9", "Knight rolls Will"), ("finish aid 12", "First aid for Knight")],
)
def test_an_unseen_foes_miss_does_not_hide_a_pcs_own_rolls(script, line):
    table = fought(f"set ogre hidden on / hurt knight 2 / attack ogre knight / roll 16 / {script}")
    assert line in text(players(table))


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("hit knight 2 fat by ogre", "Knight's FP changes | HP 20, FP 8"),
        ("set knight st 12", "Knight's HP changes | HP 22"),
    ],
)
def test_a_pcs_points_stay_right_where_the_cause_is_not_told(script, line):
    assert lines(players(fought(f"set ogre hidden on / {script}")))[-1] == line


def test_an_allys_death_check_is_on_the_screen_only_if_his_numbers_are():
    table = fought("set ogre side ally / set ogre rolls table / hurt ogre 60")
    assert players_view(table.encounter, table.log).owed == ()
    table.play("set ogre revealed on")
    assert "Death check at -1 x HP" in [owed.label for owed in players_view(table.encounter, table.log).owed]


def test_points_that_one_step_takes_and_gives_back_end_right():
    table = fought("set knight fp 0 / dice 16 / finish fatigue aid 12 rest 10")
    assert lines(gms(table))[-3:-1] == [
        "Knight regains 1 HP from bandaging | HP 20",
        "Knight regains 1 FP from rest | FP 0",
    ]
    assert lanes(gms(table))[0].hp_at(1) == 20


def test_a_collapse_is_not_told_as_a_knockout():
    table = fought("set ogre fp 0 / next / fail")
    (point,) = summarise(gms(table)).turning_points
    assert (MOMENTS[point.moment], point.text) == ("Collapse", "Ogre collapses, exhausted")


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("attack knight ogre / roll 3 / roll 12", "Knight, critical hit table: Ogre drops everything | rolled 12"),
        (
            "attack knight ogre at face / roll 3 / roll 8",
            "Knight, critical hit table: Ogre loses the next turn | rolled 8",
        ),
        ("attack knight ogre / roll 3 / roll 5", "Knight, critical hit table: double damage | rolled 5"),
        ("hurt knight 2 mana / heal knight 5 mana", "Knight regains 2 Mana | 6 left"),
        ("heal knight 5 mana", "Knight regains 0 Mana | 6 left"),
        ("hit ogre 20 cr left-arm / clear ogre crippled", "Ogre: left arm mended"),
        ("rule swashbuckling on / attack knight ogre floor-lunge / roll 15", "Knight ends up kneeling"),
    ],
)
def test_a_line_says_what_happened_and_to_whom(script, line):
    assert line in lines(gms(fought(script, RAPIER, pools=[{"name": "Mana", "maximum": 6}])))


def test_the_margin_of_a_choke_is_not_told_as_a_roll():
    table = fought("attack ogre knight choke / roll 14 / roll 10")
    wound = next(entry for entry in table.log if entry.injury)
    assert (wound.total, wound.working.split()[0]) == (None, "9")


def test_conditions_that_do_not_fit_are_counted_and_none_is_cut():
    figure = gms(fought("mark knight stunned / mark knight nauseated / set knight posture kneeling")).cast[1]
    assert conditions_text(figure, lambda text: len(text) <= 26) == "stunned, nauseated, 1 more"
    assert conditions_text(figure, lambda text: False) == "stunned, 2 more"
