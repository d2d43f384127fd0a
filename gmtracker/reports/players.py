"""What the players may know of a fight. Their screen and their edition of every export show this and nothing else."""

import re
from collections import defaultdict
from collections.abc import Iterator, Reversible
from functools import cached_property
from itertools import count, islice
from typing import NamedTuple

from gmtracker.encounter import views
from gmtracker.encounter.log import Entry, tell
from gmtracker.encounter.order import coming
from gmtracker.encounter.state import Combatant, Encounter, Roll
from gmtracker.reports.retelling import Known, facing_the_unseen, retell
from gmtracker.reports.story import Account, Figure, cast_of, everyone, full_figure, row_of, telling_chips
from gmtracker.rules.memory import remembered
from gmtracker.rules.rolls import most_that_succeeds
from gmtracker.rules.ruleset import Ruleset

RECALLED_KINDS = ("turn", "attack", "defense", "injury")
_ROLLS_TO_HOLD_OUT = ("death", "consciousness", "collapse", "knockdown", "stun")  # the first three tell his HP or FP


class Owed(NamedTuple):
    """A roll that a player is to make. One for damage or on a table has no target."""

    name: str
    label: str
    dice: str
    target: int | None

    @property
    def call(self) -> str:
        """The score is given too where it is not the total to beat, since a margin counts from it."""
        if self.target is None:
            return f"Roll {self.dice}".strip()
        most = most_that_succeeds(self.target)
        return f"Roll {most} or less" + f" (score {self.target})" * (most != self.target)


def players_view(encounter: Encounter, entries: Reversible[Entry]) -> PlayersView:
    """`entries` is the log, oldest first. Only `account` reads more than the last few of `RECALLED_KINDS`."""
    return PlayersView(encounter, entries)


def in_sight(one: Combatant) -> bool:
    return not (one.hidden or one.reserve)


def public_names(encounter: Encounter) -> dict[int, str]:
    """What the players call those in sight. Namesakes are numbered in the order in which they were first seen."""
    cast = [(one, one.seen_since()) for one in everyone(encounter)]
    sightings: defaultdict[str, set[int]] = defaultdict(set)
    for _, since in cast:
        for stem, serial in since.items():
            sightings[stem].add(serial)
    first = {stem: min(serials) for stem, serials in sightings.items()}
    names: dict[tuple[str, int], str] = {}
    for stem, serials in sightings.items():
        numbered = (f"{stem} {number}" for number in count(1))
        for serial in sorted(serials):
            name = next(numbered) if len(serials) > 1 else stem
            while first.get(name, serial) < serial:  # it was someone's whole name by then
                name = next(numbered)
            names[stem, serial] = name
    return {one.id: names[stem, since[stem]] for one, since in cast if (stem := one.seen_as)}


def disclosed(encounter: Encounter) -> dict[int, tuple[str, bool]]:
    """Of each who is in sight, his public name and whether his numbers show."""
    names = public_names(encounter)
    return {one.id: (names[one.id], _open(one)) for one in everyone(encounter) if one.id in names}


def public_title(encounter: Encounter) -> str:
    """The GM's name for the fight, unless it names someone whom the players do not know by that name."""
    cast = everyone(encounter)
    stems = {(one.stem or one.name).casefold() for one in cast}
    stems -= {one.seen_as.casefold() for one in cast}
    telling = any(re.search(rf"(?<!\w){re.escape(stem)}", encounter.name.casefold()) for stem in stems)
    return "An encounter" if telling else encounter.name


def _open(one: Combatant) -> bool:
    return one.side == "pc" or one.revealed


def _figure(fight: Encounter, who: int, names: dict[int, str]) -> Figure:
    row = row_of(fight, who)
    one, shown = row.combatant, _open(row.combatant)
    labels = [(_chip(chip, shown, names), chip.tone) for chip in telling_chips(row)]
    conditions = tuple((label, tone) for label, tone in labels if label)
    figure = full_figure(fight, row)._replace(name=names[who], conditions=conditions)
    if shown:
        return figure
    # A face would give away what an alias conceals.
    portrait = b"" if one.alias else figure.portrait
    return Figure(figure.name, one.side, figure.health, row.out, conditions, portrait, one.colour, figure.absence)


@remembered
def _figure_alone(one: Combatant, name: str, rules: Ruleset) -> Figure:
    """With no bond, nobody else bears on how he looks."""
    return _figure(Encounter(rules=rules, order=(one.id,), combatants={one.id: one}), one.id, {one.id: name})


def _chip(chip: views.Chip, shown: bool, names: dict[int, str]) -> str:
    if not chip.other:
        return chip.label if shown else chip.public
    return tell(chip.public, "", names[chip.other]) if chip.other in names else ""


class PlayersView:
    """Each part is worked out when it is asked for. The ids in `order`, `turn` and `next` are only for `figure`."""

    def __init__(self, encounter: Encounter, entries: Reversible[Entry]) -> None:
        self._encounter = encounter
        self._entries = entries
        self._names = public_names(encounter)
        self.order = [who for who in encounter.order if who in self._names]
        self.finished = encounter.status == "finished"
        self.round, self.turn = self._last_turn_seen()

    def _last_turn_seen(self) -> tuple[int, int | None]:
        """While someone unseen acts, the round and the turn stay where the players last saw them."""
        fight = self._encounter
        if fight.turn in self._names:
            return fight.round, fight.turn
        turns = (entry for entry in reversed(self._entries) if entry.kind == "turn" and self._sees(entry, entry.who))
        last = next(turns, None) if fight.round else None
        if last is None:
            return 0, None
        if fight.turn is None:
            return last.round, None
        return last.round, last.who if last.who in fight.combatants else next(self._coming(), None)

    def _sees(self, entry: Entry, who: int) -> bool:
        return who in self._names and who not in entry.unseen

    def _coming(self) -> Iterator[int]:
        fight = self._encounter
        return (one for one in coming(fight) if one in self._names and not fight.combatants[one].stance.out)

    @cached_property
    def next(self) -> int | None:
        if self.finished:
            return None
        # While someone unseen acts, the one who is shown as acting may be the first to come.
        first, second = (*islice(self._coming(), 2), None, None)[:2]
        return second or first if first == self.turn != self._encounter.turn else first

    def figure(self, who: int) -> Figure:
        fight, one = self._encounter, self._encounter.combatants.get(who)
        if one and not any(who in (bond.by, bond.on) for bond in (*fight.bonds, *one.covers)):
            return _figure_alone(one, self._names[who], fight.rules)
        return _figure(fight, who, self._names)

    @cached_property
    def owed(self) -> tuple[Owed, ...]:
        """Oldest first."""
        return tuple(self._owed(roll) for roll in self._encounter.waiting if self._is_theirs(roll))

    def _is_theirs(self, roll: Roll) -> bool:
        seen = all(who in self._names for who in roll.parties if who)
        one = self._encounter.combatants[roll.who]
        if not seen or one.side == "foe" or (roll.kind in _ROLLS_TO_HOLD_OUT and not _open(one)):
            return False
        follows_up = roll.exchange and roll.exchange.attacker == roll.exchange.target
        return not (follows_up and self._faces_the_unseen(roll.who))

    def _faces_the_unseen(self, who: int) -> bool:
        changes = (facing_the_unseen(entry, self._names) for entry in reversed(self._entries))
        return next((change[who] for change in changes if who in change), False)

    def _owed(self, roll: Roll) -> Owed:
        prompt, shown = views.prompt(self._encounter, roll), _open(self._encounter.combatants[roll.who])
        target = prompt.score.value if prompt.score and shown else None
        return Owed(self._names[roll.who], prompt.cover or prompt.label, prompt.dice if shown else "", target)

    def account(self, campaign: str) -> Account:
        """Ids are given afresh, since a gap in them would be a trace."""
        fight = self._encounter
        cast = [one for one in cast_of(fight, self._entries) if one.id in self._names]
        ids = {who: number for number, who in enumerate(sorted(one.id for one in cast), 1)}
        figures = {ids[one.id]: self.figure(one.id) for one in cast}
        known = {one.id: Known(ids[one.id], self._names[one.id], _open(one)) for one in cast}
        entries = list(retell(self._entries, known))
        rounds = max(self.round, entries[-1].round if entries else 0)  # the unseen may have struck first
        return Account(campaign, public_title(fight), fight.rules, rounds, self.finished, figures, entries, True)
