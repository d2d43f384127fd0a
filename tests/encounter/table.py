"""A fight driven by quick-entry lines, for tests that read like a GM's evening.

A script has a line a row. After `=>` come expectations, separated by semicolons:

    skill 14                   a key of the line's answer, and its value as JSON
    Bob.parry 7                a key of Bob's row
    Bob is stunned             a condition or label of Bob's; or `Bob is not stunned`
    waits Bob defense 11, ...  every waiting roll: who, kind, and its target or dice; or `waits nothing`
    logs TEXT                  in the text or working of an entry that the line logged
    refused TEXT               the line is refused, with this in the reason
"""

import json

import pytest

from gmtracker.encounter.actions import Add
from gmtracker.encounter.engine import apply
from gmtracker.encounter.language.table import parse
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.language.words import Words
from gmtracker.encounter.state import Encounter
from gmtracker.formats.sheet_json import from_json
from gmtracker.rules.dice import Dice
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.value import Refusal


def weapon(name, skill, damage, **more):
    return {"name": name, "skill": skill, "damage": damage, **more}


def armed(*attacks, **scores):
    return {"attacks": list(attacks), **scores}


def sheet(name="Target", **scores):
    return from_json({"name": name, **scores}).sheet


SWORD = weapon("Sword", 14, "2d cut", weight=3)
RAPIER = weapon("Rapier", 16, "1d+1 imp", weight=2.75, fencing=True)
PUNCH = weapon("Punch", 12, "1d-1 cr", unarmed=True)
BOW = weapon("Bow", 14, "1d+1 imp", range="100/200", acc=3, bulk=-6)


class LoadedDice(Dice):
    """The totals that a test has asked for, then seeded dice."""

    def __init__(self, seed):
        super().__init__(seed)
        self.totals = []

    def roll(self, count):
        if not self.totals or not count:
            return super().roll(count)
        total = self.totals.pop(0)
        return tuple((total + at) // count for at in range(count))


class Table:
    """Everyone is a PC, in the order given, and the tables are asked for: each roll waits for the script's total."""

    def __init__(self, **cast):
        self.encounter, self.dice = Encounter(rules=Ruleset(tables="asked")), LoadedDice(1)
        self.log, self.selected = [], ()
        for at, (name, scores) in enumerate(cast.items()):
            self.dice.fraction = lambda at=at: at / 100
            self.do(Add(sheet(name, **scores), "pc"))
        self.dice = LoadedDice(1)

    def id(self, name):
        return Words(name, self.encounter).one()

    def do(self, action):
        outcome = apply(self.encounter, action, self.dice)
        self.encounter = outcome.encounter
        self.log += outcome.entries
        return outcome.answer

    def run(self, line):
        """`dice 3 10` loads the totals of our own next rolls, and `select NAME` picks a row."""
        verb, *rest = line.split() or [""]
        if verb == "dice":
            self.dice.totals += map(int, rest)
            return {}
        if verb == "select":
            self.selected = (self.id(rest[0]),)
            return {}
        meant = parse(Words(line, self.encounter, self.selected))
        return meant.data if isinstance(meant, Reply) else self.do(meant)

    def play(self, script):
        __tracebackhide__ = True
        for row in filter(None, map(str.strip, script.splitlines())):
            lines, _, expected = (part.strip() for part in row.partition("=>"))
            *earlier, line = lines.split(" / ")
            logged = len(self.log)
            for step in earlier:
                self.run(step)
            if expected.startswith("refused"):
                with pytest.raises(Refusal) as refusal:
                    self.run(line)
                assert expected[8:] in str(refusal.value), row
                continue
            answer = self.run(line)
            for wanted in filter(None, map(str.strip, expected.split(";"))):
                got, value = self._compared(wanted, answer, self.log[logged:])
                assert got == value, f"{row}\n  {wanted!r}, but {got!r}"
        return self

    def _compared(self, wanted, answer, entries):
        key, _, value = wanted.partition(" ")
        if key == "waits":
            rolls = self.run("status")["waiting"]
            told = [f"{r['who']} {r['kind']} {r['dice'] if r['target'] is None else r['target']}" for r in rolls]
            return ", ".join(told) or "nothing", value
        if key == "logs":
            told = " | ".join(f"{entry.text} [{entry.working}]" for entry in entries)
            return value if value in told else told, value
        if value.startswith("is "):
            row, label = self.run(f"show {key}"), value.removeprefix("is ").removeprefix("not ")
            labels = row["conditions"] + row["labels"]
            return value if (label in labels) != value.startswith("is not ") else labels, value
        if "." in key:
            name, key = key.split(".")
            answer = self.run(f"show {name}")
        value = json.loads(value)
        return answer[key], pytest.approx(value, abs=1e-6) if isinstance(value, float) else value


def play(script, **cast):
    __tracebackhide__ = True
    return Table(**cast).play(script)
