import pytest
from msgspec.structs import replace

from gmtracker.rules.conditions import Condition
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.following import following
from gmtracker.rules.sheet import Sheet, Skill
from gmtracker.rules.stance import Stance
from gmtracker.rules.weapon import Attack

TWICE = Sheet(
    "Fencer",
    skills=(Skill("Rapier", 15), Skill("Feint (Rapier)", 17), Skill("Rapier", 16)),
    attacks=(Attack("Rapier", 16, "1d imp"), Attack("Rapier", 12, "1d cut")),
)


def test_a_name_that_is_listed_twice_moves_nothing_when_something_else_is_edited():
    edited = replace(TWICE, iq=14)
    assert following(TWICE, edited) == edited


def test_attacks_and_techniques_move_by_as_much_as_the_row_that_was_edited():
    followed = following(TWICE, replace(TWICE, skills=(*TWICE.skills[:2], Skill("Rapier", 18))))
    assert [attack.skill for attack in followed.attacks] == [18, 14]
    assert [skill.level for skill in followed.skills] == [15, 19, 18]


@pytest.mark.parametrize(
    ("attack", "st", "damage"),
    [
        (Attack("Sword", 12, "2d+1 cut", based_on="swing"), 14, "2d+2 cut"),
        (Attack("Sword", 12, "2d+1(2) cut + 1 burn", based_on="swing"), 20, "3d+4(2) cut + 1 burn"),
        (Attack("Spear", 12, "1d+2 imp", based_on="thrust"), 19, "2d+1 imp"),
        (Attack("Knife", 12, "2d-4 cut", strength=5, based_on="swing"), 30, "2d-2 cut"),
        (Attack("Knife", 12, "1d+3 cut", based_on="swing"), 10, "1d cut"),
        (Attack("Bow", 12, "1d+2 imp"), 20, "1d+2 imp"),
        (Attack("Axe", 12, "sw+2 cut", based_on="swing"), 20, "sw+2 cut"),
    ],
)
def test_dice_that_rest_on_st_move_with_it_on_the_sheet_and_in_play(attack, st, damage):
    sheet = Sheet("Ann", st=13, attacks=(attack,))
    edited = following(sheet, replace(sheet, st=st))
    assert edited.attacks[0].damage == damage
    might = Stance(conditions=(Condition("might", modifiers=(("st", st - 13),)),))
    assert Fighter(sheet, might).damage(attack.damage, attack) == edited.damage(damage)


def test_a_stated_swing_rises_with_st_and_falls_back():
    sheet = Sheet("Ann", st=13, swing="3d-1", attacks=(Attack("Sword", 12, "3d cut", based_on="swing"),))
    stronger = following(sheet, replace(sheet, st=14))
    assert (str(sheet.damage("sw+1 cut", 14)), str(stronger.damage("sw+1 cut"))) == ("3d+1 cut", "3d+1 cut")
    assert following(stronger, replace(stronger, st=13)) == sheet


def levels(sheet):
    return [attack.skill for attack in sheet.attacks], [skill.level for skill in sheet.skills]


def nudged(sheet, rows, at, by):
    field, changed = "level" if rows == "skills" else "skill", list(getattr(sheet, rows))
    changed[at] = replace(changed[at], **{field: getattr(changed[at], field) + by})
    return following(sheet, replace(sheet, **{rows: tuple(changed)}))


SPEARMAN = Sheet(
    "Spearman",
    skills=(
        Skill("Spear", 13),
        Skill("Sweep (Spear)", 12),
        Skill("Thrown Weapon (Spear)", 14),
        Skill("Fast-Draw (Spear)", 11),
    ),
    attacks=(
        Attack("Spear", 13, "1d imp", "One hand"),
        Attack("Spear", 13, "1d+1 imp", "Two hands"),
        Attack("Sweep", 12, skill_name="Sweep (Spear)"),
    ),
)


def test_a_skill_takes_its_techniques_and_their_attacks_along_but_no_skill_that_only_names_the_weapon():
    assert levels(nudged(SPEARMAN, "skills", 0, 2)) == ([15, 15, 14], [15, 14, 14, 11])


def test_raising_each_line_of_a_weapon_raises_its_techniques_once():
    assert levels(nudged(nudged(SPEARMAN, "attacks", 0, 1), "attacks", 1, 1)) == ([14, 14, 13], [13, 13, 14, 11])


@pytest.mark.parametrize("sheet", [TWICE, SPEARMAN, replace(TWICE, attacks=TWICE.attacks[:1] * 2)])
@pytest.mark.parametrize("by", [1, -1])
def test_an_edit_is_taken_back_by_its_opposite_even_by_way_of_a_twin(sheet, by):
    for rows in ("skills", "attacks"):
        for at in range(len(getattr(sheet, rows))):
            assert nudged(nudged(nudged(sheet, rows, at, by), rows, at, by), rows, at, -2 * by) == sheet
