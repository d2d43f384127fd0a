from gmtracker.encounter import actions as a
from gmtracker.reports.story import full_account
from gmtracker.reports.summary import MAX_TURNING_POINTS, summarise
from tests.reports.fights import Fight, creature


def summary_of(fight):
    return summarise(full_account(fight.story))


def test_one_who_left_keeps_his_place_and_one_never_played_has_none():
    fight = Fight()
    knight, (first, second, spare) = fight.add(creature("Knight"), "pc"), fight.add(creature("Orc", hp=20), copies=3)
    fight.do(a.Remove((spare,)), a.Next(), a.Hit((first,), "4 cut", attacker=knight))
    fight.do(a.Hit((knight,), "2 cr", attacker=first), a.Heal((knight,), 2), a.Remove((first,)), a.Hurt((second,), 1))
    summary = summary_of(fight)
    assert [(one.name, one.hp, one.absence) for one in dict(summary.sides)["Foes"]] == [
        ("Orc 2", 19, ""),
        ("Orc 1", 14, "left the fight"),
    ]
    assert [(row.figure.name, row.dealt, row.taken) for row in summary.damage] == [
        ("Knight", 6, 2),
        ("Orc 1", 2, 6),
        ("Orc 2", 0, 1),
    ]


def test_a_long_fight_keeps_its_gravest_turning_points_in_their_order():
    fight = Fight()
    orcs = fight.add(creature("Orc"), copies=MAX_TURNING_POINTS + 5)
    fight.do(a.Mark(tuple(orcs), "unconscious"), a.Mark((orcs[-1],), "dead"))
    summary = summary_of(fight)
    assert [entry.moment for entry in summary.turning_points] == ["unconscious"] * (MAX_TURNING_POINTS - 1) + ["death"]
    assert f"of {MAX_TURNING_POINTS + 6}" in summary.turning_note


def test_only_the_rules_in_force_are_credited():
    fight = Fight()
    assert "Douglas Cole" in " ".join(summary_of(fight).rules)
    fight.do(a.SetRules(fight.encounter.rules.with_preset("basic")))
    assert all(credit.startswith("Basic Set") for credit in summary_of(fight).rules)
