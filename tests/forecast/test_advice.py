from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from gmtracker.encounter import preview
from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.engine import apply
from gmtracker.forecast import advice
from gmtracker.forecast.advice import ALL_OUT, advise, best
from gmtracker.forecast.question import playable
from gmtracker.rules.dice import Dice
from gmtracker.rules.plan import Plan
from tests.encounter.table import BOW, PUNCH, RAPIER, SWORD, armed, weapon
from tests.forecast.casts import FIGHTER, cast

GUN = weapon("Gun", 13, "2d(2) pi", range="10/50", rof=6, shots=6, recoil=2)
MAUL = weapon("Maul", 19, "sw+4 cr", weight=12, unbalanced=True)
SITUATIONS = [
    *("", "mark Bob stunned", "set Bob posture lying", "hurt Ann 3", "set Bob hp 2", "rule strike-weight margins"),
    *("set Ann maneuver move-and-attack", "set Bob maneuver all-out-defense double", "evaluate Ann Bob"),
    *("set Bob maneuver all-out-attack", "drop Ann", "rule swashbuckling on", "mark Bob big +2 sm +1 dr"),
]


def duel(random):
    ann = armed(*random.sample([SWORD, RAPIER, PUNCH, BOW, GUN, MAUL], 2), st=random.choice([10, 16]))
    bob = armed(
        *random.sample([SWORD, RAPIER, PUNCH], random.randrange(3)),
        dr=random.choice([0, 3, "6/2*"]),
        db=random.choice([0, 2]),
        block=random.choice([None, 11]),
        body=random.choice(["Humanoid", "Humanoid", "Quadruped"]),
        traits=random.sample(["Unliving", "No Vitals", "High Pain Threshold", "Diffuse", "Damage Reduction 2"], 1),
    )
    return cast({"Ann": ann}, {"Bob": bob}, " / ".join(random.sample(SITUATIONS, 2)))


def every_option(encounter, situation):
    """By brute force, through the preview that the exchange panel shows."""
    ann, bob = encounter.combatants[1], encounter.combatants[2]
    maneuvers = [""] if ann.stance.maneuver else ["", *ALL_OUT]
    for maneuver, attack, place in product(maneuvers, ann.sheet.attacks, bob.sheet.body.locations):
        for level in range(8):
            plan = replace(situation, weapon=attack, location=place.name, deceptive=level, shots=attack.rof)
            odds = preview.odds(encounter, MakeAttack(1, (2,), plan, maneuver=maneuver))
            if odds.objection or odds.inability:
                break
            yield odds.lands * odds.injury


@pytest.mark.parametrize("seed", range(24))
def test_the_first_is_the_best_of_every_legal_option_and_each_figure_is_the_previews(seed):
    random = Random(seed)
    encounter = duel(random)
    situation = Plan(arc=random.choice(["front", "front", "side", "behind"]), modifiers=(("dark", -(seed % 3)),))
    ranked = advise(encounter, 1, 2, situation)
    assert max(every_option(encounter, situation), default=None) == (
        pytest.approx(ranked[0].injury) if ranked else None
    )
    assert [one.injury for one in ranked] == sorted((one.injury for one in ranked), reverse=True)
    for one in ranked:
        odds = preview.odds(encounter, one.action)
        assert (odds.objection, odds.inability, odds.skill.value) == ("", "", one.skill)
        assert (one.lands, one.injury) == pytest.approx((odds.lands, odds.lands * odds.injury))
        assert 0 <= one.down <= one.lands + 1e-12


@pytest.mark.parametrize("seed", range(8))
def test_the_shortlist_holds_the_likeliest_to_put_him_down(seed, monkeypatch):
    encounter = duel(Random(seed))
    likeliest = max((one.down for one in advise(encounter, 1, 2)), default=0)
    monkeypatch.setattr(advice, "MOST_INJURY", 10_000)
    assert max((one.down for one in advise(encounter, 1, 2)), default=0) == pytest.approx(likeliest)


@pytest.mark.parametrize(("attack", "hp"), [(RAPIER, 14), (SWORD | {"skill": 17}, 14), (GUN, 40), (RAPIER, -9)])
def test_down_is_how_often_real_exchanges_put_him_down(attack, hp):
    bob = {"hp": max(hp, 14), "ht": 12, "dr": 1, "traits": ["Unkillable 1"]}
    encounter = playable(cast({"Ann": armed(attack)}, {"Bob": bob}, f"set Bob hp {hp}"))
    one, dice, tries = max(advise(encounter, 1, 2), key=lambda one: one.down), Dice(1), 3000
    downs = 0
    for _ in range(tries):
        after = apply(encounter, one.action, dice, logged=False).encounter.combatants[2]
        lamed = any(part.kind in ("leg", "foot") and not part.turns for part in after.stance.crippled)
        downs += after.hp <= (0 if hp > 0 else -14) or lamed or after.stance.has("stunned") or after.stance.out
    assert downs / tries == pytest.approx(one.down, abs=0.025)


def test_best_keeps_his_defenses_while_anyone_can_strike_back():
    foes = {"Bob": FIGHTER, "Cyd": FIGHTER}
    encounter = cast({"Ann": FIGHTER}, foes, "mark Bob stunned")
    assert advise(encounter, 1, 2)[0].all_out
    assert best(encounter, 1, 2) == next(one for one in advise(encounter, 1, 2) if not one.all_out)
    assert best(cast({"Ann": FIGHTER}, foes, "mark Bob,Cyd stunned"), 1, 2).all_out


def test_best_goes_all_out_with_no_defense_to_lose():
    zombie = armed(PUNCH | {"parry": None}, dodge=6)
    assert best(cast({"Ann": zombie}, {"Bob": FIGHTER}), 1, 2).all_out


def test_only_weapons_that_reach_and_are_loaded_are_advised():
    archer = armed(SWORD, BOW | {"shots": 1})
    encounter = cast({"Ann": archer}, {"Bob": FIGHTER})
    assert {one.action.plan.weapon.name for one in advise(encounter, 1, 2, Plan(yards=10))} == {"Bow"}
    empty = cast({"Ann": archer}, {"Bob": FIGHTER}, "attack Ann Bob with bow roll 16")
    assert advise(empty, 1, 2, Plan(yards=10)) == ()


def test_there_is_no_advice_without_an_attack_to_make():
    gorgon = armed(weapon("Gaze", 14, "Petrifies"))
    assert best(cast({"Ann": gorgon}, {"Bob": FIGHTER}), 1, 2) is None
    assert best(cast({"Ann": FIGHTER}, {"Bob": FIGHTER}, "mark Ann stunned"), 1, 2) is None
    assert best(cast({"Ann": FIGHTER}, {"Bob": FIGHTER}), 1, 1) is None


def test_the_label_names_every_choice():
    encounter = cast({"Ann": armed(RAPIER | {"skill": 18})}, {"Bob": armed(SWORD, body="Humanoid", dr=1)})
    assert "Rapier at the vitals, Deceptive 3, All-Out (Determined)" in [one.label for one in advise(encounter, 1, 2)]
