"""A campaign of the usual size, one of ten times that, and one with an army and years of history."""

from itertools import cycle, product
from random import Random

from msgspec.structs import replace

from gmtracker.campaign.folder import haul_of
from gmtracker.controller import Controller
from gmtracker.encounter.actions import Heal, Hurt, Next, Several
from gmtracker.formats.reading import Reading
from gmtracker.formats.shipped import bestiary

# Combatants, log entries and library sheets.
SIZES = {"usual": (20, 400, 500), "tenfold": (200, 4_000, 5_000), "huge": (500, 50_000, 5_000)}


def invented(number):
    """Creatures with names and traits as varied as a real library's."""
    chance = Random(0)
    words = ["".join(map("".join, parts)).title() for parts in product(product("kmz", "aoui"), repeat=3)]
    traits = [" ".join(chance.sample(words, 2)) for _ in range(4_000)]
    sheets = cycle(reading.sheet for reading in bestiary())
    for _, sheet in zip(range(number), sheets, strict=False):
        name = f"{' '.join(chance.sample(words, 2))} {sheet.name}"
        yield Reading(replace(sheet, name=name, traits=(*sheet.traits, *chance.sample(traits, 15))))


def build(path, size):
    """The sample fight with more foes, in which everyone's HP changes in every round."""
    combatants, entries, sheets = SIZES[size]
    with Controller.open(path, seed=1, sample=True) as controller:
        each = (combatants - len(controller.encounter.order)) // 5
        for creature in ("orc", "ditch bandit", "orc slinger", "bridge ogre", "rattlebones"):
            controller.run(f'add "{creature}" x{each}')
        controller.library.take(haul_of(invented(sheets)))
        everyone = controller.encounter.order
        for number in range(entries // (2 * combatants)):
            controller.do(Several(((Heal if number % 2 else Hurt)(everyone, 1), *[Next()] * combatants)))
    return path
