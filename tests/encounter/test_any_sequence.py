"""Whatever is typed, in whatever order, gives a result or a refusal, and a fight that can be shown and saved."""

from random import Random

import msgspec
import pytest

from gmtracker.encounter import preview, views
from gmtracker.encounter.actions import Add, Answer, EditSheet, Skip
from gmtracker.encounter.language.completion import complete
from gmtracker.encounter.language.exchange_verbs import ARCS
from gmtracker.encounter.language.table import VERBS
from gmtracker.encounter.state import Encounter
from gmtracker.encounter.step import Step
from gmtracker.rules.catalog import techniques
from gmtracker.rules.conditions import CONDITIONS, STATS
from gmtracker.rules.dice import DAMAGE_TYPES
from gmtracker.rules.house import SWITCHES
from gmtracker.rules.maneuvers import MANEUVERS, POSTURES
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.traits import EFFECTS
from gmtracker.rules.tuning import parts
from gmtracker.rules.value import Refusal
from tests.encounter.table import BOW, PUNCH, RAPIER, SWORD, Table, sheet, weapon

ROWS = list(techniques(Ruleset(swashbuckling="on")).values())
WEAPONS = [
    *(SWORD, RAPIER, PUNCH, BOW, RAPIER | {"hilt": "basket", "name": "Saber"}),
    weapon("Maul", 12, "sw+4 cr", weight=20, unbalanced=True, two_handed=True),
    weapon("Gun", 12, "2d(2) pi", range="10/50", rof=6, shots=6),
    weapon("Acid", 11, "2d cor ex [1d]", range="20"),
    weapon("Gaze", None, "Blinds"),
]
PLACES = ["skull", "eye", "neck", "arm", "left-hand", "leg", "vitals", "random", "torso"]
WORDS = {
    "N": ["0", "1", "2", "3", "5", "9", "30"],
    "TOTAL": ["3", "4", "6", "8", "9", "10", "11", "13", "17", "18"],
    "PLACE": PLACES,
    "ARC": ARCS,
    "TYPE": list(DAMAGE_TYPES),
    "STAT": STATS,
    "CONDITION": list(CONDITIONS),
    "MANEUVER": list(MANEUVERS),
    "POSTURE": list(POSTURES),
    "WEAPON": [attack["name"] for attack in WEAPONS],
    "ATTACK": [row.key for row in ROWS if row.use in ("attack", "contest")],
    "GUARD": [row.key for row in ROWS if row.use == "defense"],
    "ROW": [row.key for row in ROWS],
    "DEFENSE": ["dodge", "parry", "block", "best", "none"],
    "FORCE": ["", "force"],
    "RULE": [f"{key} {choice.value}" for key, switch in SWITCHES.items() for choice in switch.choices],
    "PART": [part.path for part in parts(ROWS[0])],
    "VALUE": [
        *("0", "1", "-3", "30", "yes", "no", "none", "lying", "bind", "feint", "leap", "1d cr", "margin", "weapon"),
        *("slam", "contest", "check", "attack", "defense", "st", "neck", "me", "retreat", "dropped", "thr", ""),
    ],
    "JUNK": [verb.name for verb in VERBS]
    + [*"\"'*,.+-(²٣", "1e999", "nan", "9" * 30, "2d+", "x6", "\0", "\ud800", "vs"],
}
LINES = """
    next|next|next|roll|roll|roll all|roll TOTAL|roll TOTAL|roll TOTAL|roll TOTAL|pass|fail|skip|status|show WHO
    attack WHO WHO|attack WHO WHO ATTACK FORCE|attack WHO WHO ATTACK FORCE|attack WHO WHO,WHO ATTACK ATTACK FORCE
    attack WHO WHO ATTACK roll TOTAL FORCE|attack WHO WHO with WEAPON at PLACE from ARC FORCE|odds WHO WHO ATTACK force
    attack WHO WHO maneuver MANEUVER range N shots N FORCE|attack WHO WHO ATTACK auto force vs DEFENSE GUARD
    attack WHO WHO with WEAPON auto|attack WHO WHO with WEAPON at PLACE auto vs retreat|attack WHO WHO auto vs GUARD
    attack WHO WHO hit FORCE vs DEFENSE GUARD|amend ATTACK FORCE|amend at PLACE deceptive N FORCE
    defend WHO DEFENSE GUARD FORCE|defend WHO GUARD GUARD FORCE|hit WHO N TYPE PLACE FORCE
    hurt WHO N|hurt WHO N fp|heal WHO 30|heal WHO N fp|mark WHO CONDITION for N|mark WHO hexed -3 STAT
    set WHO maneuver MANEUVER|set WHO posture POSTURE|set WHO st N|set WHO reserve|set WHO reserve off
    aim WHO WHO|evaluate WHO WHO|ready WHO|drop WHO|break WHO WEAPON|reload WHO|release WHO|remove WHO|place WHO first
    rule RULE|rule RULE|rule swashbuckling on|rule swashbuckling on|tune ROW PART VALUE|tune ROW PART VALUE
    surprise|surprise WHO total|check WHO dx|style WHO italian|finish aid 12 fatigue|select WHO|N TYPE PLACE TOTAL
    amend with WEAPON|hit WHO 2d cr ex [1d] blast N|clear WHO CONDITION|set WHO rolls auto|tune ROW reset
    JUNK JUNK JUNK|JUNK WHO JUNK JUNK|JUNK WHO WHO JUNK JUNK|attack WHO WHO range JUNK|hit WHO JUNK JUNK
"""
SHAPES = [line.split() for row in LINES.strip().splitlines() for line in row.split("|")]


def creature(random, name):
    return sheet(
        name,
        st=random.choice([0, 1, 10, 10, 14, 14, 55]),
        hp=random.choice([0, 1, 10, 30, 60, 60]),
        fp=random.choice([None, 0, 10, 10]),
        block=random.choice([None, 10]),
        dr=random.choice([0, 2, "4/2*"]),
        body=random.choice(["Humanoid"] * 3 + ["Formless", "Vermiform", "Quadruped"]),
        traits=random.sample(list(EFFECTS), 3),
        skills={"Acrobatics": 12, "Boxing": 12},
        attacks=random.sample(WEAPONS, random.choice([0, 1, 3, 3])),
    )


def look_at(encounter, random):
    for who in encounter.order:
        views.row(encounter, who)
        views.to_hit(encounter, random.choice(encounter.order), who)
    for roll in encounter.waiting[-3:]:
        views.prompt(encounter, roll)
        preview.injury_if(encounter, roll, 5)
        if roll.kind in ("attack", "defense", "contest") and random.random() < 0.1:
            list(preview.attack_offers(encounter, roll.exchange))
            preview.defense_offers(encounter, roll.exchange)
            preview.odds_in(encounter, roll.exchange)


def random_line(random, encounter):
    words = WORDS | {"WHO": [one.name.replace(" ", "") for one in encounter.in_order()] or ["nobody"]}
    return " ".join(random.choice(words.get(word, [word])) for word in random.choice(SHAPES))


def play_at_random(seed, steps):
    random, table, done = Random(seed), Table(), 0
    for _ in range(steps):
        before = table.encounter
        saved = msgspec.json.encode(before)
        line = random_line(random, before)
        complete(line[: random.randrange(len(line) + 1)], VERBS, before)
        try:
            if sum(not one.stance.out for one in before.in_order()) < 3:
                table.do(Add(creature(random, "Duelist"), random.choice(["pc", "pc", "foe"])))
            elif random.random() < 0.03:
                one = random.choice(before.in_order())
                table.do(EditSheet(one.id, creature(random, one.sheet.name)))
            elif before.waiting and random.random() < 0.2:
                table.do(Answer(roll=random.choice(before.waiting).id))
            else:
                table.run(line)
            done += 1
        except Refusal as refusal:
            assert str(refusal)[-1] in ".?", line  # noqa: PT017
        after = table.encounter
        assert msgspec.json.encode(before) == saved, line
        assert msgspec.json.decode(msgspec.json.encode(after), type=Encounter) == after, line
        assert sorted(after.order) == sorted(after.combatants)
        assert after.turn in (None, *after.order)
        bonds = [*after.bonds, *(bond for one in after.in_order() for bond in one.covers)]
        assert all(bond.by in after.combatants and bond.on in after.combatants for bond in bonds), line
        look_at(after, random)
    while table.encounter.waiting:
        table.do(Skip())
    msgspec.json.encode(table.log)
    return done, table.log


@pytest.mark.parametrize("seed", range(10))
def test_any_sequence_of_lines(seed):
    assert play_at_random(seed, 200)[0] > 80


@pytest.mark.parametrize("seed", range(10, 14))
def test_a_roll_made_at_once_comes_out_as_if_it_had_been_owed(seed, monkeypatch):
    def told():
        return [(entry.text, entry.dice, entry.working, entry.hp) for entry in play_at_random(seed, 200)[1]]

    at_once = told()
    monkeypatch.setattr(Step, "rolls_now", lambda *_: False)
    assert told() == at_once
