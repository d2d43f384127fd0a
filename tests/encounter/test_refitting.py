"""What a fight has done to a weapon or a pool stays with it when the sheet is edited."""

import pytest
from msgspec.structs import replace

from gmtracker.encounter.actions import EditSheet, SetWeapon
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.state import Bond
from gmtracker.encounter.weapons import find_attack
from gmtracker.rules.sheet import Pool, Sheet, Spell
from gmtracker.rules.weapon import Attack
from tests.encounter.table import SWORD, Table, armed

SWING, THRUST = (Attack("Sword", 14, "2d cut", usage, weight=3) for usage in ("Swing", "Thrust"))
PISTOL = Attack("Pistol", 12, "2d pi", range="100/1000", shots=6)
MANA = Pool("Mana", 10)


def ann(table):
    return table.encounter.combatants[table.id("ann")]


def edit(table, **fields):
    table.do(EditSheet(table.id("ann"), replace(ann(table).sheet, **fields)))
    return table


def fight(**fields):
    return edit(Table(Ann={}, Bob=armed(SWORD)), **fields)


def states(table):
    me = fighter(table.encounter, table.id("ann"))
    return [me.weapon_state(attack) for attack in me.sheet.attacks]


def test_a_broken_weapon_stays_broken_while_its_lines_are_renamed_one_by_one():
    table = fight(attacks=(SWING, THRUST))
    table.do(SetWeapon((table.id("ann"),), "broken", "Sword"))
    swing, thrust = (replace(line, name="Biter") for line in (SWING, THRUST))
    assert states(edit(table, attacks=(swing, THRUST))) == ["broken", "broken"]
    assert ann(edit(table, attacks=(swing, thrust))).stance.weapons == (("Biter", "broken"),)


def test_a_renamed_gun_is_not_reloaded_and_a_removed_one_is_forgotten():
    table = fight(attacks=(SWING, PISTOL)).play("attack ann bob with pistol / roll 15")
    table.do(SetWeapon((table.id("ann"),), "dropped", "Pistol"))
    renamed = ann(edit(table, attacks=(SWING, replace(PISTOL, name="Colt"))))
    assert (renamed.fired, renamed.stance.in_hand) == ((("Colt", 1),), "Colt")
    removed = ann(edit(table, attacks=(SWING,)))
    assert (removed.fired, removed.stance.weapons) == ((), ())


def test_a_renamed_weapon_has_still_parried_and_is_still_bound():
    table = fight(attacks=(SWING,)).play("attack bob ann / roll 10 / defend ann parry / roll 8")
    assert ann(table).stance.parries == ("Sword",)
    bind = Bond("bind", table.id("bob"), table.id("ann"), weapon="Sword")
    table.encounter = replace(table.encounter, bonds=(bind,))
    edit(table, attacks=(replace(SWING, name="Biter"),))
    assert (ann(table).stance.parries, states(table)) == (("Biter",), ["bound"])


def test_an_attack_that_waits_keeps_to_its_own_line_of_two_with_one_name():
    first, second = Attack("Claw", 10, "1d cr"), Attack("Claw", 14, "2d cut")
    table = fight(attacks=(second, first)).play("attack ann bob => waits Ann attack 14")
    edit(edit(table, attacks=(first, second)), attacks=(first, replace(second, skill=15)))
    table.play("status => waits Ann attack 15")


def test_a_weapon_that_is_renamed_in_mid_attack_is_the_one_that_is_fumbled():
    table = fight(attacks=(SWING,)).play("attack ann bob / roll 18")
    edit(table, attacks=(replace(SWING, name="Biter"),)).play("roll 10")
    assert states(table) == ["dropped"]


def test_a_renamed_pool_is_not_refilled_and_pays_for_the_spell_that_waits():
    table = fight(pools=(MANA,), spells=(Spell("Haste", 14, "2"),)).play("hurt ann 3 mana / check ann haste from mana")
    edit(table, pools=(replace(MANA, name="Power"),)).play("roll 10")
    assert ann(table).spent == (("Power", 5),)
    assert ann(edit(table, pools=())).spent == ()


def test_a_pool_cut_to_less_than_is_spent_can_still_be_refilled():
    table = edit(fight(pools=(MANA,)).play("hurt ann 8 mana"), pools=(replace(MANA, maximum=3),))
    assert ann(table.play("heal ann 1 mana")).spent == (("Mana", 7),)


def test_a_pool_is_found_by_its_whole_name_before_one_that_begins_so():
    assert ann(fight(pools=(Pool("Mana Stone", 5), MANA)).play("hurt ann 3 mana")).spent == (("Mana", 3),)


@pytest.mark.parametrize(
    ("other", "meant", "typed"),
    [
        (Attack("Cloak", usage="Thrown"), Attack("Cloak"), "cloak"),
        (Attack("Musket", usage="Bayonet"), Attack("Bayonet", usage="Thrust"), "Bayonet"),
        (Attack("Long knife"), Attack("Long Knife"), "Long Knife"),
    ],
)
def test_an_attack_is_found_by_its_own_name_before_one_that_also_answers_to_it(other, meant, typed):
    assert find_attack(Sheet("Ann", attacks=(other, meant)), typed) == meant
