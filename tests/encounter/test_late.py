"""Rolls that still wait when a turn has ended, or the next has begun."""

from gmtracker.encounter.actions import Amend
from gmtracker.rules.plan import Plan
from tests.encounter.table import SWORD, armed, play, weapon


def duel(script, ann=armed(SWORD), bob=armed(SWORD)):
    __tracebackhide__ = True
    return play(script, Ann=ann, Bob=bob)


def test_a_late_attack_keeps_its_shock_and_follows_size_and_switches():
    duel(
        """
        hurt Ann 2 / next / attack Ann Bob / next => waits Ann attack 12
        set Bob sm 7 => waits Ann attack 16
        rules basic => waits Ann attack 19
        """
    )


def test_an_attack_that_is_a_round_late_costs_the_new_turn_nothing():
    axe = weapon("Axe", 14, "2d cut", weight=4, unbalanced=True)
    duel(
        """
        rule swashbuckling on / next / attack Ann Bob all-out-attack lunge / next / next => waits Ann attack 16
        roll 17 => Ann.parry 10
        """,
        armed(axe),
    )


def test_a_late_defense_follows_the_stun_rule_and_counts_stun_once():
    duel(
        """
        next / mark Bob recovering / attack Ann Bob roll 10 / next => waits Bob defense 5
        mark Bob stunned => waits Bob defense 5
        clear Bob stunned / rule stun flat => waits Bob defense 6
        defend Bob dodge => waits Bob defense 4
        """
    )


FEINT = "next / attack Ann Bob all-out-attack feint / roll 8"


def test_the_feint_of_an_all_out_attack_ends_with_its_turn():
    duel(f"{FEINT} / roll 16 / roll 12 / odds Ann Bob => defense 6\nnext / odds Ann Bob => defense 10")


def test_that_feint_still_serves_a_late_defense_but_not_the_next_turn():
    duel(f"{FEINT} / next / roll 10 / roll 12 => waits Bob defense 6\nroll 5 / next / odds Ann Bob => defense 10")


def test_an_attack_that_is_a_round_late_neither_uses_nor_ends_a_new_evaluate():
    duel(
        """
        next / attack Ann Bob / next / next / evaluate Ann Bob => waits Ann attack 14
        roll 16 => Ann is evaluates Bob (+1)
        """
    )


def test_a_lunge_lowers_his_defenses_while_its_roll_waits():
    table = duel("rule swashbuckling on / attack Ann Bob lunge => Ann.parry 8")
    table.do(Amend(table.encounter.waiting[0].id, Plan()))
    table.play("status => Ann.parry 10\namend lunge => Ann.parry 8")


def test_that_feint_serves_a_defense_that_is_a_round_late():
    duel(f"{FEINT} / roll 10 / roll 12 / next / next => waits Bob defense 6")
