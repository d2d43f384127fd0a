from msgspec.structs import replace

from gmtracker.campaign.merge import differences, merged
from gmtracker.rules.body import HUMANOID, Armor
from gmtracker.rules.sheet import Sheet, Skill
from gmtracker.rules.weapon import Attack

SWORD = Attack("Sword", 14, "1d cut")
OLD = Sheet("Ann", st=11, traits=("Fit", "Lame"), skills=(Skill("Stealth", 12),), attacks=(SWORD,))


def test_the_players_changes_and_the_gms_both_stand():
    edited = replace(OLD, db=2, traits=("Fit", "Cursed"), attacks=(replace(SWORD, damage="1d+1 cut"),))
    new = replace(OLD, st=12, traits=("Fit", "Lame", "Luck"), attacks=(replace(SWORD, skill=15), Attack("Bow", 12)))
    assert merged(OLD, edited, new) == replace(
        OLD, st=12, db=2, traits=("Fit", "Luck", "Cursed"), attacks=(Attack("Sword", 15, "1d+1 cut"), Attack("Bow", 12))
    )


def test_where_both_changed_a_value_the_gms_stands():
    assert merged(OLD, replace(OLD, st=20), replace(OLD, st=12)).st == 20


def test_an_adjustment_follows_the_new_score():
    assert merged(OLD, OLD.stating(dodge=10), replace(OLD, dx=14)).dodge == 11


def test_differences_are_in_the_rulebooks_words():
    helmet = replace(HUMANOID, locations=(replace(HUMANOID.locations[0], dr=Armor(2)), *HUMANOID.locations[1:]))
    new = replace(OLD, st=12, traits=("Fit", "Luck"), skills=(Skill("Stealth", 13),), body=helmet, notes="Rich")
    assert differences(OLD, new) == [
        "ST 11 → 12",
        "HP 11 → 12",
        "Eye DR 0 → 2",
        "loses Lame",
        "gains Luck",
        "Stealth level 12 → 13",
        "new notes",
    ]
    assert differences(OLD, OLD) == []
