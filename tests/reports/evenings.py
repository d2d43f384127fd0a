"""Random evenings at a table with secrets. Everything that the players must not learn contains one of `SECRETS`."""

import random

from gmtracker.encounter import actions as a
from gmtracker.reports.players import in_sight
from gmtracker.rules.plan import Plan
from gmtracker.rules.sheet import Skill
from tests.reports.fights import creature

SECRETS = ("Lurker", "Garrote", "Vampire", "gm-only", "sheet-only", "7919", "4241")
LURKER = creature("Lurker", 5.5, weapon="Garrote")
FIRST_STEPS = (
    a.Add(LURKER.stating(speed=9), hidden=True),
    a.Add(creature("Knight", 7, 30, notes="sheet-only"), "pc", copies=2),
    a.Add(creature("Vampire", 6, 7919, skill=4241, skills=(Skill("Stealth", 4241),), notes="sheet-only")),
    a.Set((4,), "alias", "Innkeeper"),
    a.Add(creature("Orc"), copies=3),
    a.Add(LURKER, reserve=True),
)
_TECHNIQUES = ((), (), (), ("grapple",), ("feint",), ("slam",))


class Evening:
    """Lurkers never come into sight, but orcs come and go."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def action(self, encounter):
        """The next action, and whether it concerns only what the players cannot see."""
        pick = self.random.choice
        everyone = encounter.in_order()
        one, other = (combatant.id for combatant in self.random.sample(everyone, 2))
        orcs = [combatant.id for combatant in everyone if combatant.stem == "Orc"]
        # One who is in a hold or an exchange cannot be touched without touching another.
        busy = {who for bond in encounter.bonds for who in (bond.by, bond.on)}
        unseen = [c.id for c in everyone if not in_sight(c) and c.id not in busy and c.id != encounter.turn]
        if self.random.random() < 0.3:
            secret = [a.Note("gm-only"), a.Add(pick([LURKER, creature("Orc")]), hidden=True, copies=pick([1, 2]))]
            if unseen:
                who = (pick(unseen),)
                secret += [a.Hurt(who, 9), a.Mark(who, "stunned"), a.Set(who, "alias", "Orc"), a.Check(who, "HT")]
                secret += [a.Remove(who)] * (len(everyone) > 6)
            return pick(secret), True
        choices = [
            *[a.Next()] * 6,
            *[a.MakeAttack(one, (other,), Plan(techniques=pick(_TECHNIQUES)), by_us=pick([True, False]))] * 5,
            *[a.Answer()] * 2,
            a.Hit((one,), "1d cut", attacker=other),
            a.Study(one, other, "evaluate"),
            a.Check((one,), "Stealth"),
            a.Heal((one,), 3),
            a.Mark((one,), pick(["nauseated", "blessed", "dead"]), turns=1),
            a.Place((one,), other),
        ]
        if orcs:
            orc = (pick(orcs),)
            choices += [a.Set(orc, pick(["hidden", "reserve", "revealed"]), pick([True, False]))] * 3
            choices += [a.Remove(orc)] * (len(everyone) > 6)
        return pick(choices), False


def leaks(text):
    return [secret for secret in SECRETS if secret in text]
