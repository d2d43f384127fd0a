"""Each combatant's HP and turning points by round. Round 0 is the start of the fight."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from gmtracker.encounter.log import Entry
from gmtracker.encounter.state import SIDES
from gmtracker.reports.story import IN_RESERVE, Account, Figure
from gmtracker.reports.wording import MOMENTS

_GRAVITY = list(MOMENTS).index


class Lane(NamedTuple):
    """`hp` holds his HP on arrival and at the end of each round that changed it."""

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


def is_charted(entry: Entry) -> bool:
    return entry.hp is not None or bool(entry.moment) or entry.kind == "leave"


class History:
    """It takes entries as they come, so that the window's chart need not go through the log again at each step."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._hp: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._moments: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self.leavings: list[Entry] = []
        self.add(entries)

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if entry.hp is not None:
                hp = self._hp[entry.who]
                if entry.round and not hp:
                    hp[entry.round - 1] = entry.hp + entry.injury
                hp[entry.round] = entry.hp
            if entry.moment:
                moments = self._moments[entry.who]
                moments[entry.round] = min(moments.get(entry.round, entry.moment), entry.moment, key=_GRAVITY)
            if entry.kind == "leave":
                self.leavings.append(entry)

    def lanes(self, account: Account) -> list[Lane]:
        """Of those whose HP the account gives and who have taken part, side by side."""
        left = {entry.who: entry.round for entry in self.leavings}
        found = [
            Lane(figure, hp, self._moments[who], left.get(who, account.rounds))
            for who, figure in account.cast.items()
            if figure.hp is not None and (hp := self._hp[who]) and (figure.absence != IN_RESERVE or max(hp))
        ]
        return sorted(found, key=lambda lane: SIDES.index(lane.figure.side))


def lanes(account: Account) -> list[Lane]:
    return History(account.entries).lanes(account)
