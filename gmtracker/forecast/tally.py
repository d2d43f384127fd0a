"""Counting how fights ended, and what the counts say with 95% confidence."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from gmtracker.forecast.fight import Ending

Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def differs_from(self, other: Estimate) -> bool:
        """Whether the gap between two chances is more than their intervals explain (Newcombe, 1998)."""
        lower, upper = sorted((self, other))
        return upper.value - lower.value > sqrt((upper.value - upper.low) ** 2 + (lower.high - lower.value) ** 2)


def wilson(count: int, trials: int) -> Estimate:
    """Unlike the plain interval, Wilson's stays honest when something has never happened."""
    if not trials:
        return Estimate(0, 0, 1)
    share, room = count / trials, Z * Z / trials
    middle = (share + room / 2) / (1 + room)
    half = sqrt(room * share * (1 - share) + room * room / 4) / (1 + room)
    return Estimate(share, middle - half if count else 0, middle + half if count < trials else 1)


class Tally(NamedTuple):
    """Only whole numbers, so that the sum is the same whichever worker played which fight."""

    verdicts: Counter[str]
    lengths: Counter[int]  # in rounds
    fallen: Counter[int]  # by combatant
    dead: Counter[int]
    tolls: Counter[int]  # by the number of the party who died

    @staticmethod
    def empty() -> Tally:
        return Tally(Counter(), Counter(), Counter(), Counter(), Counter())

    def record(self, ending: Ending, watched: tuple[int, ...]) -> None:
        stances = {who: ending.encounter.combatants[who].stance for who in watched}
        dead = [who for who, stance in stances.items() if stance.has("dead") or stance.has("mortally wounded")]
        self.verdicts[ending.verdict] += 1
        self.lengths[ending.rounds] += 1
        self.fallen.update([who for who, stance in stances.items() if stance.out])
        self.dead.update(dead)
        self.tolls[len(dead)] += 1

    def plus(self, other: Tally) -> Tally:
        return Tally(*(mine + his for mine, his in zip(self, other, strict=True)))  # type: ignore[operator]

    @property
    def fights(self) -> int:
        return self.verdicts.total()

    def chance_of(self, verdict: str) -> Estimate:
        return wilson(self.verdicts[verdict], self.fights)

    def falls(self, who: int) -> Estimate:
        return wilson(self.fallen[who], self.fights)

    def dies(self, who: int) -> Estimate:
        return wilson(self.dead[who], self.fights)

    @property
    def any_death(self) -> Estimate:
        return wilson(self.fights - self.tolls[0], self.fights)

    @property
    def rounds(self) -> Estimate:
        """The mean length."""
        fights = max(self.fights, 1)
        total = sum(length * count for length, count in self.lengths.items())
        squares = sum(length * length * count for length, count in self.lengths.items())
        half = Z * sqrt((fights * squares - total * total) / max(fights - 1, 1)) / fights
        return Estimate(total / fights, max(0, total / fights - half), total / fights + half)

    def ends_in(self, rounds: range) -> Estimate:
        return wilson(sum(count for length, count in self.lengths.items() if length in rounds), self.fights)

    def rounds_within(self, share: float) -> int:
        """The number of rounds by which this share of the fights was over."""
        over = 0
        for length in sorted(self.lengths):
            over += self.lengths[length]
            if over >= share * self.fights:
                return length
        return 0


def length_bands(tallies: Sequence[Tally], most: int = 24) -> list[tuple[str, range]]:
    """Labelled spans of rounds to chart. The last takes in the few longest fights, lest they set the scale."""
    usual = max(tally.rounds_within(0.98) for tally in tallies)
    longest = max(max(tally.lengths, default=0) for tally in tallies)
    width = max(1, -(-usual // most))
    spans = [range(first, first + width) for first in range(1, usual + 1, width)]
    bands = [(f"{span[0]}–{span[-1]}" if width > 1 else str(span[0]), span) for span in spans]
    if spans and longest >= (rest := spans[-1].stop):
        bands.append((f"{rest}+", range(rest, longest + 1)))
    return bands
