from itertools import product
from random import Random
from statistics import mean, stdev

import pytest
from msgspec.structs import replace

from gmtracker.encounter import preview
from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.engine import apply
from gmtracker.encounter.scene import facing
from gmtracker.forecast import advice
from gmtracker.forecast.advice import ALL_OUT, advising
from gmtracker.forecast.double import DOUBLE
from gmtracker.forecast.question import playable
from gmtracker.forecast.ranking import aims, openings
from gmtracker.rules.dice import Dice
from gmtracker.rules.odds import critical_hits
from gmtracker.rules.plan import Guard, Matchup, Plan
from tests.encounter.table import BOW, PUNCH, RAPIER, SWORD, armed, weapon
from tests.forecast.casts import FIGHTER, advise, best, cast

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


def test_the_advice_finds_the_arm_that_has_lost_its_shield():
    bob = armed(SWORD, weapon("Shield", 12, "1d cr"), db=2, block=11)
    encounter = cast({"Ann": armed(MAUL)}, {"Bob": bob}, "drop Bob shield")
    matchup = Matchup(*facing(encounter, 1, 2)[:2], encounter.rules, ())
    (opening,) = openings(matchup, (Plan(encounter.combatants[1].sheet.attacks[0]),), ("",))
    assert {aim.roll.skill for aim in aims(opening.offense, (None,)) if aim.place.kind == "arm"} == {17}


def single_blows(encounter, situation=Plan()):
    return [one for one in advise(encounter, 1, 2, situation) if one.action.maneuver != DOUBLE]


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
    ranked = single_blows(encounter, situation)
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
    likeliest = max((one.down for one in single_blows(encounter)), default=0)
    monkeypatch.setattr(advice, "MOST_INJURY", 10_000)
    assert max((one.down for one in single_blows(encounter)), default=0) == pytest.approx(likeliest)


@pytest.mark.parametrize(("attack", "hp"), [(RAPIER, 14), (SWORD | {"skill": 17}, 14), (GUN, 40), (RAPIER, -9)])
def test_down_is_how_often_real_exchanges_put_him_down(attack, hp):
    bob = {"hp": max(hp, 14), "ht": 12, "dr": 1, "traits": ["Unkillable 1"]}
    encounter = playable(cast({"Ann": armed(attack)}, {"Bob": bob}, f"set Bob hp {hp}"))
    one, dice, tries = max(single_blows(encounter), key=lambda one: one.down), Dice(1), 3000
    downs = 0
    for _ in range(tries):
        after = apply(encounter, one.action, dice, logged=False).encounter.combatants[2]
        lamed = any(part.kind in ("leg", "foot") and not part.turns for part in after.stance.crippled)
        downs += after.hp <= (0 if hp > 0 else -14) or lamed or after.stance.has("stunned") or after.stance.out
    assert downs / tries == pytest.approx(one.down, abs=0.025)


@pytest.mark.parametrize(("reach", "posture"), [("30", "standing"), ("30", "lying"), ("", "lying")])
def test_the_figures_of_a_grenade_count_its_fragments(reach, posture):
    grenade = weapon("Grenade", 16, "1d cr ex [2d]", range=reach)
    bob = {"hp": 30, "ht": 12, "dr": 1, "traits": ["Unkillable 1"]}
    encounter = playable(cast({"Ann": armed(grenade)}, {"Bob": bob}, f"set Bob posture {posture}"))
    one, dice, tries = single_blows(encounter)[0], Dice(1), 2000
    after = [apply(encounter, one.action, dice, logged=False).encounter.combatants[2] for _ in range(tries)]
    odds = preview.odds(encounter, one.action)
    assert one.injury == pytest.approx(odds.lands * odds.injury)
    assert one.injury == pytest.approx(mean(30 - bob.hp for bob in after), rel=0.06)
    assert one.down == pytest.approx(mean(map(is_down, after)), abs=0.03)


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


def doubles(encounter):
    return [one for one in advise(encounter, 1, 2) if one.action.maneuver == DOUBLE]


@pytest.mark.parametrize("before", ["status", "evaluate Ann Bob", "set Bob posture kneeling"])
def test_the_second_blow_of_a_double_meets_the_defenses_that_the_first_leaves(before):
    def after(line):
        script = f"{before} / set Ann maneuver attack / {line}"
        return cast({"Ann": armed(SWORD)}, {"Bob": armed(SWORD | {"skill": 16}, hp=500)}, script)

    fights = after("status"), after("attack Ann Bob roll 9 defense 7"), after("attack Ann Bob roll 16")
    (one,) = doubles(fights[0])
    first, parried, missed = (preview.odds(fight, one.action) for fight in fights)
    undefended = preview.odds(fights[0], replace(one.action, guard=Guard("none")))
    defended = undefended.lands - critical_hits(first.attack, one.skill).lands
    fumbled, thwarted = 4 / 216, defended * 4 / 216  # on 17 or 18, and by a defense of 3 or 4
    later = (defended - thwarted) * parried.lands * parried.injury
    later += (1 - defended - fumbled) * missed.lands * missed.injury
    assert parried.chosen.score.value < missed.chosen.score.value
    assert one.injury == pytest.approx(first.lands * first.injury + later, rel=0.002)


def test_a_double_lands_and_puts_down_as_real_ones_do():
    bob = armed(SWORD, hp=100, traits=["Supernatural Durability"])
    encounter = playable(cast({"Ann": armed(SWORD | {"skill": 16})}, {"Bob": bob}, "set Bob hp 40"))
    one, dice, tries = doubles(encounter)[0], Dice(1), 3000
    left = [apply(encounter, one.action, dice, logged=False).encounter.combatants[2].hp for _ in range(tries)]
    assert sum(hp < 40 for hp in left) / tries == pytest.approx(one.lands, abs=0.03)
    assert sum(hp <= 0 for hp in left) / tries == pytest.approx(one.down, abs=0.03)
    assert 40 - sum(left) / tries == pytest.approx(one.injury, rel=0.1)


def is_down(one):
    lamed = any(part.kind in ("leg", "foot") and not part.turns for part in one.stance.crippled)
    return one.hp <= 0 or lamed or one.stance.has("stunned") or one.stance.out


NIMBLE = {"dodge": 12, "body": "Humanoid"}
AFTERMATHS = {
    "stunned": ("3d cut", NIMBLE | {"hp": 16, "ht": 9}, ""),
    "stunned by the book": ("3d cut", NIMBLE | {"hp": 16, "ht": 9}, "rule stun flat / rule knockdown separate"),
    "reeling": ("1d+2 cut", NIMBLE | {"hp": 40, "dodge": 13}, "set Bob hp 14"),
    "knocked over": ("3d+8 cr", NIMBLE | {"hp": 400, "st": 6, "dx": 8}, ""),
    "passed out": ("1d+2 cut", NIMBLE | {"hp": 40, "dodge": 24, "ht": 7}, "rule consciousness at-once / set Bob hp 2"),
    "killed": ("6d+20 cut", NIMBLE | {"hp": 8, "ht": 20, "traits": ["High Pain Threshold"]}, ""),
    "on guard": ("3d cut", armed(SWORD, hp=16, ht=9, dodge=9), "set Bob maneuver all-out-defense double"),
}


@pytest.mark.parametrize(("damage", "bob", "lines"), AFTERMATHS.values(), ids=AFTERMATHS)
def test_a_double_counts_what_the_first_blow_does_to_the_defense_against_the_second(damage, bob, lines):
    encounter = playable(cast({"Ann": armed(weapon("Blade", 14, damage))}, {"Bob": bob}, lines))
    one, dice, tries, before = doubles(encounter)[0], Dice(1), 6000, encounter.combatants[2]
    left = [apply(encounter, one.action, dice, logged=False).encounter.combatants[2] for _ in range(tries)]
    injuries = [before.hp - after.hp for after in left]
    assert mean(injuries) == pytest.approx(one.injury, abs=3 * stdev(injuries) / tries**0.5)
    assert mean(map(bool, injuries)) == pytest.approx(one.lands, abs=0.02)
    if "separate" not in lines:
        assert mean(map(is_down, left)) == pytest.approx(one.down, abs=0.02)


def test_a_double_that_is_declared_has_the_same_figures_and_a_bow_has_none():
    pair = ({"Ann": FIGHTER}, {"Bob": FIGHTER})
    offered = doubles(cast(*pair))[0]
    declared = advise(cast(*pair, "set Ann maneuver all-out-attack double"), 1, 2)
    assert offered.all_out
    assert offered[2:] in [one[2:] for one in declared]
    assert not doubles(cast({"Ann": armed(BOW)}, {"Bob": FIGHTER}))


def test_no_slice_of_advice_ranks_more_than_a_few_weapons(monkeypatch):
    arsenal = armed(*(weapon(f"Weapon {n}", 12, f"1d+{n} cut") for n in range(20)))
    encounter, ranked, real = cast({"Ann": arsenal}, {"Bob": FIGHTER}), [0], advice.aims

    def counted(*arguments):
        ranked[-1] += 1
        return real(*arguments)

    monkeypatch.setattr(advice, "aims", counted)
    for _ in advising(encounter, 1, 2):
        ranked.append(0)
    assert (sum(ranked), max(ranked)) == (60, 2)


FEINTING = "set Ann maneuver all-out-attack-feint"


@pytest.mark.parametrize(
    "lines",
    [
        *("", "set Bob maneuver all-out-defense double", "mark Bob guard-down", "mark Bob unconscious"),
        *("evaluate Ann Bob", "rule strike-weight margins", "rule swashbuckling on"),
        f"{FEINTING} / attack Ann Bob technique feint",
    ],
)
def test_advice_under_a_declared_feint_is_the_best_with_the_feint_and_has_the_panels_odds(lines):
    ann, bob = armed(SWORD | {"skill": 18}, MAUL | {"skill": 13}), armed(SWORD, dr=2, dodge=11, body="Humanoid")
    encounter = cast({"Ann": ann}, {"Bob": bob}, f"{lines} / {FEINTING}")
    ranked = advise(encounter, 1, 2)
    assert ranked[0].injury == pytest.approx(max(every_option(encounter, Plan())))
    for way in ranked:
        seen = preview.odds(encounter, way.action)
        assert (way.lands, way.injury) == pytest.approx((seen.lands, seen.lands * seen.injury))


def test_the_likeliest_to_put_him_down_after_a_feint_is_listed_and_does_so_as_often_as_it_says(monkeypatch):
    bob = armed(SWORD, dr=2, hp=14, dodge=11, body="Humanoid")
    encounter = playable(cast({"Ann": armed(SWORD | {"skill": 18})}, {"Bob": bob}, FEINTING))
    one, dice = max(advise(encounter, 1, 2), key=lambda one: one.down), Dice(1)
    left = [apply(encounter, one.action, dice, logged=False).encounter.combatants[2] for _ in range(3000)]
    assert mean(map(is_down, left)) == pytest.approx(one.down, abs=0.025)
    monkeypatch.setattr(advice, "MOST_INJURY", 10_000)
    assert max(other.down for other in advise(encounter, 1, 2)) == pytest.approx(one.down)


@pytest.mark.parametrize(
    ("plan", "guard"), [(Plan(techniques=("unseen",)), Guard()), (Plan(), Guard("none")), (Plan(), Guard("dodge"))]
)
def test_the_advice_keeps_the_defense_that_is_chosen(plan, guard):
    encounter = cast({"Ann": armed(RAPIER | {"skill": 18})}, {"Bob": armed(SWORD)})
    ranked = advise(encounter, 1, 2, plan, guard)
    assert ranked[0].injury > single_blows(encounter)[0].injury
    for one in ranked:
        odds = preview.odds(encounter, one.action)
        assert (one.lands, one.injury) == pytest.approx((odds.lands, odds.lands * odds.injury))


def test_a_retreat_is_kept_only_against_the_weapons_that_allow_it():
    encounter = cast({"Ann": armed(SWORD, BOW)}, {"Bob": armed(SWORD)})
    for one in advise(encounter, 1, 2, Plan(), Guard(techniques=("retreat",))):
        assert bool(one.action.guard.techniques) != bool(one.action.plan.weapon.range)
        assert one.lands == pytest.approx(preview.odds(encounter, one.action).lands)
