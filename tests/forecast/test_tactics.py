from random import Random

import pytest

from gmtracker.encounter.actions import Add, Answer, MakeAttack, Mark, Reload, Set, SetWeapon
from gmtracker.encounter.engine import apply
from gmtracker.encounter.step import Step
from gmtracker.forecast.tactics import Tactics
from gmtracker.rules.value import Refusal
from tests.encounter.table import BOW, PUNCH, SWORD, Table, armed, weapon
from tests.encounter.test_any_sequence import creature
from tests.forecast.casts import FIGHTER, Watched, best, cast, forecast_of, id_of

QUICK = FIGHTER | {"speed": 8}
# He can neither hurt anyone nor be felled.
POST = armed(weapon("Gaze", 10, "Blinds"), hp=5000, speed=1, body="Formless", dodge=9)


def words(turn):
    return [a.value if isinstance(a, Set) else type(a).__name__ for a in turn]


def attacks(fight):
    return [(before, action) for before, action in fight.steps if isinstance(action, MakeAttack)]


def test_fighters_take_the_advice_that_one_key_would():
    fight = Watched(cast({"Ann": FIGHTER, "Bea": armed(SWORD, PUNCH)}, {"Orc": FIGHTER | {"copies": 3}}), retreat=False)
    assert len(attacks(fight)) > 8
    for before, action in attacks(fight):
        assert action == best(before, action.attacker, action.targets[0]).action


def test_a_logged_fight_is_the_same_fight():
    class Logged(Watched):
        def perform(self, step, action):
            after = apply(step.result(), action, step.dice).encounter
            vars(step).update(vars(Step(after, step.dice, logged=False)), before=step.before)

    encounter = cast({"Ann": FIGHTER, "Bea": FIGHTER}, {"Orc": FIGHTER | {"copies": 3}})
    for seed in range(10):
        assert Logged(encounter, seed).ending == Watched(encounter, seed).ending


@pytest.mark.parametrize(("targeting", "targets"), [("spread", 3), ("focus", 1)])
def test_attacks_are_spread_or_focused(targeting, targets):
    encounter = cast({"Ann": QUICK | {"copies": 3}}, {"Post": POST | {"copies": 3}})
    assert len({action.targets for _, action in attacks(Watched(encounter, party=targeting, rounds=3))}) == targets


def test_he_passes_over_a_foe_whom_he_cannot_hurt():
    encounter = cast({"Ann": QUICK}, {"Wall": POST | {"dr": 500}, "Post": POST})
    for seed in range(4):
        assert {action.targets for _, action in attacks(Watched(encounter, seed, rounds=2))} == {(3,)}


def test_retreating_helps_whoever_defends():
    encounter = cast({"Ann": armed(weapon("Gaze", 10, "Blinds"))}, {"Bob": FIGHTER})
    with_it, without = (forecast_of(encounter, 150, Tactics(retreat=on)).tally.rounds for on in (True, False))
    assert with_it.low > without.high


def test_one_who_has_thrown_away_his_defenses_is_attacked_without_a_retreat():
    encounter = cast({"Ann": QUICK}, {"Post": POST}, "next / set Post maneuver all-out-attack")
    [[attack]] = Watched(encounter, rounds=1).turns_of("Ann")
    assert attack.guard.techniques == ()


def test_one_knocked_down_takes_up_his_weapon_kneels_and_rises_to_attack():
    fight = Watched(cast({"Ann": QUICK}, {"Post": POST}, "drop Ann / set Ann posture lying"), rounds=3)
    assert list(map(words, fight.turns_of("Ann"))) == [
        ["ready", "SetWeapon"],
        ["change-posture", "kneeling"],
        ["standing", "MakeAttack"],
    ]


def test_a_weapon_on_the_ground_takes_two_turns_unless_another_is_as_good():
    fight = Watched(cast({"Ann": QUICK}, {"Post": POST}, "drop Ann"), rounds=2)
    assert list(map(words, fight.turns_of("Ann"))) == [["change-posture", "kneeling"], ["ready", "SetWeapon"]]
    spare = armed(SWORD, SWORD | {"name": "Spare", "skill": 13}, speed=8)
    [[attack]] = Watched(cast({"Ann": spare}, {"Post": POST}, "drop Ann"), rounds=1).turns_of("Ann")
    assert attack.plan.weapon.name == "Spare"


def test_the_lamed_fight_from_the_ground():
    fight = Watched(cast({"Ann": QUICK}, {"Post": POST}, "hit Ann 9 cut leg / pass"), rounds=1)
    assert list(map(words, fight.turns_of("Ann"))) == [["MakeAttack"]]


def test_an_archer_reloads_but_a_swordsman_shoots_once():
    bow = BOW | {"shots": 1, "reload": 2, "damage": "3d imp", "skill": 14}
    archer = Watched(cast({"Ann": armed(bow, PUNCH, speed=8)}, {"Post": POST}), rounds=4).turns_of("Ann")
    assert [type(turn[-1]) for turn in archer] == [MakeAttack, Reload, Reload, MakeAttack]
    both = Watched(cast({"Ann": armed(bow, SWORD, speed=8)}, {"Post": POST}), rounds=3, retreat=False).turns_of("Ann")
    assert [turn[0].plan.weapon.name for turn in both] == ["Bow", "Sword", "Sword"]


def test_a_sheathed_weapon_is_drawn():
    encounter = cast({"Ann": armed(PUNCH, SWORD | {"ready": False}, speed=8)}, {"Post": POST})
    drawing, attacking = Watched(encounter, rounds=2).turns_of("Ann")
    assert (drawing[-1], attacking[0].plan.weapon.name) == (SetWeapon((1,), "ready", "Sword"), "Sword")


def test_extra_attack_gives_more_blows():
    encounter = cast({"Ann": QUICK | {"traits": ["Extra Attack 2"]}}, {"Post": POST})
    assert list(map(words, Watched(encounter, rounds=1).turns_of("Ann"))) == [["MakeAttack"] * 3]


def test_foes_flee_at_the_chosen_loss():
    encounter = cast({"Post": POST}, {"Orc": QUICK | {"copies": 4}}, "mark orc1 dead")
    assert Watched(encounter, flee=50, rounds=2).ending.verdict == "draw"
    fight = Watched(encounter, flee=25)
    assert (fight.ending.verdict, fight.turns_of("Orc 2")) == ("win", [[Mark((3,), "fled")]])


def test_reserves_stay_out_or_join_in_their_round():
    encounter = cast({"Post": POST}, {"Wall": POST, "Bob": QUICK}, "set Bob reserve")
    assert not attacks(Watched(encounter, rounds=5))
    assert attacks(Watched(encounter, rounds=5, reserves=3))[0][0].round in (3, 4)


def test_a_side_is_not_beaten_while_its_reserves_are_to_come():
    encounter = cast({"Ann": QUICK}, {"Rat": {"hp": 1}, "Post": POST}, "set Post reserve")
    assert Watched(encounter, rounds=20).ending.verdict == "win"
    assert Watched(encounter, rounds=20, reserves=20).ending.verdict == "draw"


def test_a_constrictor_grapples_and_then_squeezes():
    snake = armed(PUNCH, st=20, dx=16, traits=["Constriction Attack"])
    turns = Watched(cast({"Post": POST | {"dodge": 3}}, {"Snake": snake}), rounds=3).turns_of("Snake")
    assert [turn[0].plan.techniques for turn in turns] == [("grapple",), ("constrict",), ("constrict",)]


@pytest.mark.parametrize(("st", "techniques"), [(25, ("break-free",)), (6, ())])
def test_one_who_is_held_struggles_only_if_he_has_a_hope(st, techniques):
    lines = "attack Post Ann grapple hit vs none / next"
    [[action]] = Watched(cast({"Ann": QUICK | {"st": st}}, {"Post": POST}, lines), rounds=1).turns_of("Ann")
    assert action.plan.techniques == techniques


def test_waiting_rolls_are_made_first_and_a_turn_is_not_taken_twice():
    fight = Watched(cast({"Ann": QUICK}, {"Post": POST}, "next / attack Ann Post"), rounds=1)
    assert fight.turns_of("Ann") == [[Answer()]]
    fresh = Watched(cast({"Ann": QUICK}, {"Post": POST}, "next"), rounds=1)
    assert list(map(words, fresh.turns_of("Ann"))) == [["MakeAttack"]]


def test_present_wounds_and_a_waiting_death_check_count():
    encounter = cast({"Ann": QUICK | {"ht": 10}, "Bea": POST}, {"Post": POST}, "hurt Ann 24")
    dies = forecast_of(encounter, 300, Tactics(rounds=1)).tally.dies(id_of(encounter, "Ann"))
    assert dies.low < 0.5 < dies.high


def test_nothing_that_starts_the_round_after_the_limit_counts():
    script = "sort / next / mark Bob daze / set Ann maneuver do-nothing / set Ann hp -9"
    encounter = cast({"Ann": armed(ht=3, speed=9)}, {"Bob": armed()}, script)
    for seed in range(10):
        verdict, rounds, after = Watched(encounter, seed, rounds=1).ending
        assert (verdict, rounds, after.round, after.combatants[1].stance.out) == ("draw", 1, 1, False)


@pytest.mark.parametrize("seed", range(40))
def test_any_fight_between_any_creatures_comes_to_an_end(seed):
    random, table = Random(seed), Table()
    for at in range(5):
        table.do(Add(creature(random, "ABCDE"[at]), "pc" if at % 2 else "foe"))
    lines = ["next", "attack A B grapple", "roll", "attack B A choke force", "mark C unconscious for 2", "drop D"]
    lines += ["rule swashbuckling on", "surprise", "set E reserve", "attack D C", "rule strike-weight margins", "next"]
    for line in random.sample(lines, 6):
        try:
            table.run(line)
        except Refusal:
            continue
    tactics = {"flee": random.choice([0, 50]), "reserves": random.choice([0, 2]), "foes": "focus", "rounds": 12}
    verdict, rounds, after = Watched(table.encounter, seed, **tactics).ending
    able = {one.side for one in after.in_order() if not one.stance.out and not one.reserve}
    assert able == {"win": {"pc"}, "loss": {"foe"}, "draw": {"pc", "foe"} if able else set()}[verdict]
    assert 1 <= rounds <= 12
    assert not after.waiting


def test_a_pinned_archer_neither_reloads_nor_draws():
    bow = BOW | {"shots": 1, "reload": 2, "damage": "3d imp"}
    for ann in (armed(bow, speed=8), armed(bow, SWORD | {"ready": False}, speed=8)):
        held = "attack Ann Ox roll 16 / attack Ox Ann grapple hit vs none / set Ann posture lying"
        encounter = cast({"Ann": ann}, {"Ox": POST | {"st": 30}}, f"{held} / dice 5 / attack Ox Ann pin / roll 16")
        assert encounter.bonds[-1].kind == "pin"
        fight = Watched(encounter, rounds=4)
        assert not [action for _, action in fight.steps if isinstance(action, Reload | SetWeapon)]
