"""The chance that an attack puts its target down: at 0 HP (or, from there, at a death check), lamed or knocked down."""

from collections import defaultdict
from operator import attrgetter

from msgspec import Struct

from gmtracker.encounter.state import Combatant
from gmtracker.forecast.ranking import Aim, Offense
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.fragments import fragment_chances, fragment_of
from gmtracker.rules.harm import Chances, withstood
from gmtracker.rules.health import knockdown_roll
from gmtracker.rules.injury import Blow
from gmtracker.rules.odds import Landing, landings, summed
from gmtracker.rules.plan import Plan

type Struck = tuple[tuple[Blow, bool], ...]  # the blow of each hit, and whether it is critical
type Taken = dict[int, float]  # each injury so far, with the chance that he has taken just that and is still up


class Choice(Struct, frozen=True, gc=False):
    aim: Aim
    offense: Offense
    plan: Plan

    @property
    def blow(self) -> Blow:
        return self.offense.blow._replace(location=self.aim.place)

    def hits_in(self, way: Landing) -> Struck:
        """Only the first of a burst can be critical."""
        blow = self.offense.blow if way.graze else self.blow
        return tuple([(blow, way.critical and not later) for later in range(way.hits)])


def _wounded(before: Taken, wounds: Chances, reserve: int) -> Taken:
    taken: Taken = {}
    for more, often in wounds:
        for injury, chance in before.items():
            if injury + more < reserve:
                taken[injury + more] = taken.get(injury + more, 0) + chance * often
    return taken


class Victim:
    def __init__(self, target: Combatant, me: Fighter) -> None:
        self.sheet, self.hp, self.fp = target.sheet, target.hp, target.fp
        self.known: dict[Struck, float] = {}
        self.durable = self.sheet.has("supernatural durability")
        self.steadiness = None if self.durable else knockdown_roll(me, 0, "").value

    def reserve(self, blow: Blow) -> int:
        """The injury that it takes to put him down."""
        now, full = (self.fp or 0, self.sheet.fp or 0) if blow.damage.type == "fat" else (self.hp, self.sheet.hp)
        return now if now > 0 else now % max(full, 1) or max(full, 1)

    def bears(self, taken: Taken, hits: Struck, behind: bool) -> float:
        """The chance that he is up after these hits as well."""
        for blow, critical in hits:
            felt = blow._replace(cripples=False) if self.durable and self.hp > 0 else blow
            reserve, wounds = self.reserve(blow), withstood(self.sheet, felt, False, critical, behind, self.steadiness)
            taken = _wounded(taken, wounds, reserve)
            if blow.fragments:
                taken = self._showered(taken, fragment_of(felt, self.sheet.body.torso), blow.fragments.value, reserve)
        return sum(taken.values())

    def _showered(self, taken: Taken, fragment: Blow, score: int, reserve: int) -> Taken:
        wounds = withstood(self.sheet, fragment, True, False, False, self.steadiness)
        found: Taken = defaultdict(float)
        for often in fragment_chances(score):
            for injury, chance in taken.items():
                found[injury] += chance * often
            taken = _wounded(taken, wounds, reserve)
        return found

    def _stays_up(self, hits: Struck, behind: bool) -> float:
        if (known := self.known.get(hits)) is None:
            known = self.known[hits] = self.bears({0: 1.0}, hits, behind)
        return known

    def down(self, choice: Choice) -> float:
        ways, behind = summed(landings(choice.aim.roll, choice.aim.his)), choice.offense.behind
        return max(0, sum(chance * (1 - self._stays_up(choice.hits_in(way), behind)) for way, chance in ways.items()))

    def _ceiling(self, choice: Choice) -> float:
        """As if every critical hit, graze or burst put him down."""
        hits = choice.aim.hits
        if choice.aim.roll.shots > 1:
            return hits.lands
        return hits.lands - hits.ordinary * self._stays_up(((choice.blow, False),), choice.offense.behind)

    def likeliest(self, choices: list[Choice], count: int) -> list[Choice]:
        """Only those whose ceiling leaves them a hope are counted in full."""
        best: list[tuple[float, Choice]] = []
        for choice in sorted(choices, key=attrgetter("aim.hits.lands"), reverse=True):
            least = best[-1][0] if len(best) == count else 0
            if choice.aim.hits.lands <= least:
                break
            if self._ceiling(choice) > least and (down := self.down(choice)) > least + 1e-12:
                best = sorted([*best, (down, choice)], key=lambda pair: -pair[0])[:count]
        return [choice for _, choice in best]
