"""What stands on the players' screen, and when it may change."""

from collections.abc import Reversible
from typing import NamedTuple

from gmtracker.encounter.log import Entry
from gmtracker.encounter.state import Encounter
from gmtracker.reports.players import Owed, in_sight, players_view
from gmtracker.reports.story import Figure

MAX_CARDS = 60  # more could not be read across a room
MAX_PARTY = 8


class Card(NamedTuple):
    figure: Figure
    acting: bool
    next: bool


class Board(NamedTuple):
    """`size` counts all in sight; past `MAX_CARDS`, `cards` is the page of the order that holds the turn."""

    round: int = 0
    finished: bool = False
    acting: Figure | None = None
    next: str = ""
    cards: tuple[Card, ...] = ()
    party: tuple[Card, ...] = ()
    size: int = 0
    owed: tuple[Owed, ...] = ()


def board_of(encounter: Encounter, log: Reversible[Entry]) -> Board:
    view = players_view(encounter, log)
    turn = None if view.finished else view.turn
    start = view.order.index(turn) // MAX_CARDS * MAX_CARDS if turn else 0
    page = view.order[start : start + MAX_CARDS]
    party = [who for who in view.order if encounter.combatants[who].side == "pc"][:MAX_PARTY]
    wanted = {*page, *party, *filter(None, [view.next])}
    cards = {who: Card(view.figure(who), who == turn, who == view.next) for who in wanted}
    return Board(
        round=view.round,
        finished=view.finished,
        acting=cards[turn].figure if turn else None,
        next=cards[view.next].figure.name if view.next else "",
        cards=tuple(cards[who] for who in page),
        party=tuple(cards[who] for who in party),
        size=len(view.order),
        owed=view.owed,
    )


class Audience:
    """Follows a fight step by step, and does its work only when `look` is called.

    When the turn passes to someone unseen, timers run out and shock wears off, which would tell the players that it
    had passed. So they keep the board that they had, until something befalls someone in sight or the turn comes back.
    """

    def __init__(self, encounter: Encounter, log: Reversible[Entry]) -> None:
        self._log = log
        self._shown = Board()
        self._true: Board | None = None
        self._steps = [(encounter, False)]

    def follow(self, encounter: Encounter, turn_passed: bool) -> None:
        acting = encounter.combatants.get(encounter.turn or 0)
        unseen = acting is not None and not in_sight(acting)
        if not unseen:
            self._steps.clear()
            self._true = None
        self._steps.append((encounter, unseen and turn_passed))

    def look(self) -> Board:
        for encounter, passed_unseen in self._steps:
            before, self._true = self._true, board_of(encounter, self._log)
            held = before is not None and passed_unseen and self._true.size == before.size
            if self._true != before and not held:
                self._shown = self._true
        self._steps.clear()
        return self._shown
