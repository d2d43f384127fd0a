from msgspec.structs import replace

from gmtracker.rules.following import following
from gmtracker.rules.sheet import Sheet, Skill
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
