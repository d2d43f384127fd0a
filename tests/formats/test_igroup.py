import pytest

from gmtracker.formats.read import read_text
from gmtracker.rules.sheet import Skill
from gmtracker.rules.value import Refusal


def test_actors_keep_their_groups_sides_and_wounds(igroup):
    found = [(each.sheet.name, each.group, each.side, each.hp) for each in read_text(igroup)]
    assert found == [('Grub "the Loud" & Co', "Hills/Raiders", "foe", 11), ("Biscuit", "Friends", "ally", None)]


def test_short_forms_become_the_books_traits(igroup):
    sheet = read_text(igroup)[0].sheet
    assert sheet.traits[:4] == ("Combat Reflexes", "Hard to Kill 2", "No Brain", "Damage Reduction 3")
    assert sheet.traits[4:] == ("Vulnerability (crushing) x2", "Hardened 1")
    assert (sheet.skills, str(sheet.body.torso.dr), sheet.dodge) == ((Skill("Fast Talk", 12),), "5/3*", 8)
    assert sheet.notes.startswith("first <line>\nsecond line")


def test_the_default_attack_comes_first_and_untyped_damage_cuts(igroup):
    sheet = read_text(igroup)[0].sheet
    assert [(a.name, a.damage, a.unbalanced) for a in sheet.attacks] == [
        ("Axe", "sw+2 cut", True),
        ("Scimitar", "1d+3 cut", False),
    ]


def test_the_db_that_everyone_gets_is_pointed_out(igroup):
    raider, dog = read_text(igroup)
    assert (raider.sheet.db, dog.sheet.db, dog.assumptions) == (2, 0, ())
    assert "DB 2" in raider.assumptions[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('Ver="5"', 'Ver="4"', "Version 1.7"),
        ("</Notes>", "", "never closed"),
        ("</GURPSActorGroupList>", "", "cut short"),
    ],
)
def test_old_and_damaged_libraries_are_refused(igroup, old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read_text(igroup.replace(old, new))
