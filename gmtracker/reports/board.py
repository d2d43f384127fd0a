"""What stands on the players' screen, and when it may change."""

from collections.abc import Iterator, Reversible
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


def _standing(board: Board) -> tuple[int, int, str]:
    return board.size, board.round, board.acting.name if board.acting else ""


class Moment(NamedTuple):
    """A fight as one step left it, with its log as far as that step."""

    encounter: Encounter
    log: Reversible[Entry]
    logged: int | None = None  # the id of the last entry by then; None for all


class Audience:
    """Says which board the players are to have. That follows from the fight's history alone, however it was reached.

    When the turn passes to someone unseen, timers run out and shock wears off, which would tell the players that it
    had passed. So they keep the board that they had, until something befalls someone in sight or the turn comes back.
    """

    def __init__(self) -> None:
        self.board = Board()
        self.moment: Moment | None = None  # the one that `board` shows
        self._looked: tuple[Encounter, Board] | None = None  # the fight that `board` is for, and its true board

    def look(self, history: Iterator[Moment]) -> Iterator[None]:
        """Sets `board`, going back from the newest moment no further than it must. It pauses as it goes."""
        moment = next(history)
        fight, board = moment.encounter, board_of(moment.encounter, moment.log)
        looked = fight, board
        while (acting := fight.combatants.get(fight.turn or 0)) and not in_sight(acting):
            yield
            if (earlier := next(history, None)) is None:
                break
            known = self._looked if self._looked and self._looked[0] == earlier.encounter else None
            yield
            before = known[1] if known else board_of(earlier.encounter, earlier.log)
            passed = (fight.round, fight.turn) != (earlier.encounter.round, earlier.encounter.turn)
            if board != before and not (passed and _standing(board) == _standing(before)):
                break
            if known:
                board, moment = self.board, self.moment or moment
                break
            moment, fight, board = earlier, earlier.encounter, before
        self.board, self.moment, self._looked = board, moment, looked

    def forget(self) -> None:
        """The history that the last look went by may no longer stand."""
        self._looked = None
