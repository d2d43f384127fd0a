"""How a blow that has landed may leave its target: stunned, fallen, reeling, disarmed or out.

Wounds are sorted into kinds that have the same consequences, and the engine plays out one of each kind.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.encounter.blows import injury_from, strike
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.state import Bond, Combatant, Encounter, Roll
from gmtracker.encounter.step import Step, Throw, trial_of
from gmtracker.encounter.waiting import KINDS
from gmtracker.forecast.victim import Taken
from gmtracker.rules.body import LEGS
from gmtracker.rules.fighter import is_reeling
from gmtracker.rules.harm import critical_blows, damage_rolls
from gmtracker.rules.injury import Blow, Injury
from gmtracker.rules.rolls import ways
from gmtracker.rules.stance import Stance

_Wounds = tuple[Injury, dict[int, float]]  # an example, and each injury with its chance


class Plight(NamedTuple):
    """All that a roll of his can change."""

    stance: Stance
    bonds: tuple[Bond, ...]
    felled: bool = False  # lamed, or knocked down by the wound


class Case(NamedTuple):
    """One way for him to be left, as his defenses go by it."""

    scene: Step
    shares: list[float]  # its chance is their sum
    upright: Taken  # the injuries with which it leaves him neither lamed nor knocked down


def _by_total(result: Callable[[int], Plight]) -> dict[Plight, float]:
    """The chance of each result of 3d. A higher total is never better, so those between two that agree agree too."""
    known = {3: result(3), 18: result(18)}

    def fill(low: int, high: int) -> None:
        if known[low] == known[high]:
            known.update(dict.fromkeys(range(low, high), known[low]))
        elif (middle := (low + high) // 2) > low:
            known[middle] = result(middle)
            fill(low, middle)
            fill(middle, high)

    fill(3, 18)
    found: dict[Plight, float] = defaultdict(float)
    for total, count in ways(3):
        found[known[total]] += count / 216
    return found


class Aftermath:
    def __init__(self, encounter: Encounter, who: int) -> None:
        self.encounter, self.who = encounter, who
        self.rolled: dict[Hashable, dict[Plight, float]] = {}
        self.known: dict[Hashable, list[Case]] = {}

    def scene(self, plight: Plight, him: Combatant | None = None) -> Step:
        step = trial_of(self.encounter)
        step.combatants[self.who] = replace(him or step[self.who], stance=plight.stance)
        step.bonds, step.by_us = plight.bonds, True
        return step

    def _kind(self, wound: Injury) -> Hashable:
        if wound.fatigue:
            return wound.injury
        sheet, hp = wound.sheet, self.encounter.combatants[self.who].hp - wound.injury
        depth = min(max(-hp // max(sheet.hp, 1), -1), 10)  # death goes by multiples of HP, and ends at ten (B419)
        critical = wound.blow.critical
        lasting = critical.drops, critical.shock and wound.penetrated, wound.crippled, wound.knockdown, wound.knockback
        return wound.injury > 0, is_reeling(sheet, hp, self.encounter.rules), depth, lasting

    def _wounds(self, blow: Blow, critical: bool, behind: bool) -> Generator[None, None, Iterable[_Wounds]]:
        """Of each kind. It pauses after each row of the critical table, since many dice give many totals."""
        sheet = self.encounter.combatants[self.who].sheet
        kinds: dict[Hashable, _Wounds] = {}
        for struck, share in critical_blows(sheet, blow, behind) if critical else ((blow, 1.0),):
            for rolled, often in damage_rolls(blow.damage):
                wound = injury_from(self.encounter, self.who, struck, rolled)
                _, injuries = kinds.setdefault(self._kind(wound), (wound, {}))
                injuries[wound.injury] = injuries.get(wound.injury, 0) + share * often
            yield
        return kinds.values()

    def _after_roll(self, him: Combatant, plight: Plight, roll: Roll) -> dict[Plight, float]:
        def result(total: int) -> Plight:
            step = self.scene(plight, him)
            KINDS[roll.kind].settle(step, roll, Throw(total))
            falls = roll.kind == "knockdown" and roll.key != "stun" and not step.rolled(roll, Throw(total)).success
            return Plight(step[self.who].stance, step.bonds, plight.felled or falls)

        if plight.stance.out:
            return {plight: 1}
        if (key := (plight, roll.kind, roll.key, roll.score and roll.score.value)) not in self.rolled:
            self.rolled[key] = _by_total(result)
        return self.rolled[key]

    def _plights(self, before: Plight, wound: Injury) -> tuple[Combatant, dict[Plight, float]]:
        """Him with the wound, and the chance of each way to be once he has made the rolls that it calls for."""
        step = self.scene(before)
        strike(step, self.who, wound.blow, Throw(wound.rolled))
        him = step[self.who]
        found = {Plight(him.stance, step.bonds, wound.crippled and wound.blow.location.kind in LEGS): 1.0}
        for roll in (roll for roll in step.rolls() if roll.who == self.who):
            earlier, found = found, defaultdict(float)
            for plight, share in earlier.items():
                for after, chance in self._after_roll(him, plight, roll).items():
                    found[after] += share * chance
        return him, found

    def cases(self, before: Plight, blow: Blow, critical: bool, behind: bool) -> Generator[None, None, list[Case]]:
        """It pauses after each kind of wound."""
        if (key := (before, blow, critical, behind)) in self.known:
            return self.known[key]
        found: dict[Hashable, Case] = {}
        for wound, injuries in (yield from self._wounds(blow, critical, behind)):
            him, plights = self._plights(before, wound)
            for plight, share in plights.items():
                scene = self.scene(plight, him)
                defender = None if plight.stance.out else fighter(scene, self.who, shocked=False).defending
                case = found.setdefault((defender, plight.bonds), Case(scene, [], {}))
                case.shares.append(share * sum(injuries.values()))
                for injury, often in () if plight.felled else injuries.items():
                    case.upright[injury] = case.upright.get(injury, 0) + share * often
            yield
        return self.known.setdefault(key, list(found.values()))
