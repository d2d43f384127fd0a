"""What is remembered, and what is left out of its keys, never changes an answer."""

from random import Random

import pytest
from msgspec.structs import replace

from gmtracker.encounter.scene import fighter, links
from gmtracker.rules import memory
from gmtracker.rules.attack import attack_damage, attack_skill
from gmtracker.rules.attempt import attempt
from gmtracker.rules.conditions import CONDITIONS, STATS
from gmtracker.rules.guard import options_against
from gmtracker.rules.legality import attacker_objection, plan_objection
from gmtracker.rules.maneuvers import MANEUVERS, POSTURES
from gmtracker.rules.odds import expected_injury, hits_of
from gmtracker.rules.plan import Guard, Matchup, Plan
from gmtracker.rules.value import Refusal
from tests.encounter.table import BOW, PUNCH, RAPIER, SWORD, Table, armed, weapon

MAUL = weapon("Maul", 14, "sw+4 cr", weight=12, unbalanced=True, two_handed=True)
FLAIL = weapon("Flail", 13, "sw+2 cr", weight=2, flail=True, ready=False)
BASH, KICK = weapon("Shield", 12, "1d cr"), weapon("Kick", 10, "1d cr")
AXE = weapon("Throwing axe", 12, "sw cut", weight=1, range="10/20")


def test_a_full_memory_starts_afresh(monkeypatch):
    monkeypatch.setattr(memory, "_limit", 3)
    asked = []
    double = memory.remembered(lambda number: asked.append(number) or 2 * number)
    assert [double(number) for number in (1, 2, 3, 1, 4, 4, 1)] == [2, 4, 6, 2, 8, 8, 2]
    assert asked == [1, 2, 3, 4, 1]


def whole(attack):
    """The same attempt, made to stand for both of its own halves."""
    made = replace(attack)
    made.__dict__.update(striking=made, incoming=made)
    return made


def numbers(attack, guard):
    options = options_against(attack, guard)
    objections = plan_objection(attack), attacker_objection(attack)
    injury = expected_injury(attack, hits_of(attack, attack_skill(attack).value, options[0]))
    return attack_skill(attack), attack_damage(attack), objections, options, injury


@pytest.mark.parametrize("seed", range(20))
def test_an_attack_cut_into_halves_has_the_numbers_of_the_whole(seed):
    random = Random(seed)
    one = armed(
        SWORD, RAPIER, PUNCH, BOW, MAUL, FLAIL, AXE, BASH, KICK, hp=30, block=10, db=2, skills={"Acrobatics": 12}
    )
    table = Table(Ann=one, Bob=one | {"sm": 1, "st": 20})
    for _ in range(60):
        me, foe = random.sample(["Ann", "Bob"], 2)
        lines = [
            f"mark {me} {random.choice([name for name, rule in CONDITIONS.items() if not rule.out])} for 1",
            f"mark {me} hexed +2 {random.choice(STATS)}",
            f"set {me} posture {random.choice(list(POSTURES))}",
            f"set {me} maneuver {random.choice(list(MANEUVERS))}",
            f"hit {me} 16 cr {random.choice(['right-arm', 'left-arm', 'leg', 'face'])} / skip / heal {me} 9",
            f"attack {me} {foe} {random.choice(['', 'feint', 'grapple', 'bind'])} auto force vs best retreat",
            *(f"{verb} {me} {foe}" for verb in ("aim", "evaluate")),
            *(f"drop {me}", f"ready {me}", f"set {me} fp 2", f"heal {me} 99", "next", f"break {me}"),
            random.choice(["rule swashbuckling on", "rule swashbuckling off", "rule strike-weight margins"]),
            f"attack {me} {foe} arm-lock at {random.choice(['right-arm', 'left-arm'])} auto force",
            f"{random.choice(['drop', 'ready'])} {me} shield",
            f"attack {me} {foe} with {random.choice(['maul', 'rapier', 'punch'])} auto force",
        ]
        try:
            for line in random.choice(lines).split(" / "):
                table.run(line)
        except Refusal:
            continue
        scene, a, b = table.encounter, table.id(me), table.id(foe)
        used = random.choice([None, *scene.combatants[a].sheet.attacks])
        plan = Plan(used, random.choice(["", "neck", "left-hand"]), deceptive=seed % 2, yards=seed % 3)
        attack = attempt(Matchup(fighter(scene, a), fighter(scene, b), scene.rules, links(scene, a, b)), plan)
        guard = Guard(techniques=random.choice([(), ("retreat",)]))
        assert numbers(attack, guard) == numbers(whole(attack), guard)
