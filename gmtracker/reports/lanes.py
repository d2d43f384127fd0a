"""Each combatant's HP and turning points by round. Round 0 is the start of the fight."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gmtracker.encounter.log import Entry
from gmtracker.encounter.state import SIDES
from gmtracker.reports.story import IN_RESERVE, Account, Figure
from gmtracker.reports.wording import MOMENTS

_GRAVITY = list(MOMENTS).index


class Lane(NamedTuple):
    """`hp` holds his HP on arrival and at the end of each round that changed it, in order."""

    figure: Figure
    hp: dict[int, int]
    moments: dict[int, str]
    last_round: int

    @property
    def description(self) -> str:
        """For a reader who cannot see the chart."""
        return f"{self.figure.name} from {next(iter(self.hp.values()))} to {self.figure.hp} HP"

    def hp_at(self, number: int) -> int:
        return self.hp[max(known for known in self.hp if known <= number)]


class History:
    """It takes entries as they come, so that the window's chart need not go through the log again at each step."""

    def __init__(self) -> None:
        self._hp: dict[int, dict[int, int]] = {}
        self._moments: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self._joined: dict[int, int] = {}
        self._away: defaultdict[int, dict[int, bool]] = defaultdict(dict)  # by each round of coming or going

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            who, number = entry.who, entry.round
            if entry.hp is not None:
                if who not in self._joined:
                    self._joined[who] = number
                    self._hp[who] = {number - 1: entry.hp + entry.injury} if number else {}
                self._hp[who][number] = entry.hp
            if entry.moment:
                moments = self._moments[who]
                moments[number] = min(moments.get(number, entry.moment), entry.moment, key=_GRAVITY)
            if entry.kind in ("join", "leave"):
                self._away[who][number] = entry.kind == "leave"

    def forget(self, number: int) -> None:
        """As if no entry of this round or a later one had been added."""
        self._joined = {who: joined for who, joined in self._joined.items() if joined < number}
        self._hp = {who: self._hp[who] for who in self._joined}
        records: list[dict[int, Any]] = [*self._hp.values(), *self._moments.values(), *self._away.values()]
        for by_round in records:
            while by_round and next(reversed(by_round)) >= number:
                by_round.popitem()

    def lanes(self, cast: Mapping[int, Figure], rounds: int) -> list[Lane]:
        """Of those whose HP the cast gives and who have taken part, side by side."""
        left = {who: max(away) for who, away in self._away.items() if away and away[max(away)]}
        found = [
            Lane(figure, hp.copy(), self._moments[who].copy(), left.get(who, rounds))
            for who, figure in cast.items()
            if figure.hp is not None and left.get(who) != 0 and (hp := self._hp.get(who))
            if figure.absence != IN_RESERVE or max(hp)
        ]
        return sorted(found, key=lambda lane: SIDES.index(lane.figure.side))


def lanes(account: Account) -> list[Lane]:
    history = History()
    history.add(account.entries)
    return history.lanes(account.cast, account.rounds)
