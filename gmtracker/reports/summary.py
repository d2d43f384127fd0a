"""What an after-action report says of a whole fight."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gmtracker.encounter.log import Entry
from gmtracker.reports.story import Account, Figure
from gmtracker.reports.wording import MOMENTS, SIDE_TITLES
from gmtracker.rules.house import SWITCHES

MAX_TURNING_POINTS = 40


class Tally(NamedTuple):
    figure: Figure
    dealt: int
    taken: int


class Summary(NamedTuple):
    """`damage` has only those who dealt or took any, the most dealt first; `most` is the scale of its bars."""

    sides: list[tuple[str, list[Figure]]]
    damage: list[Tally]
    most: int
    turning_points: list[Entry]
    turning_note: str
    rules: dict[str, list[tuple[str, str]]]  # each rule's title and effect, under its credit


def tallies(account: Account) -> list[Tally]:
    """HP of injury, in the order of the cast. A wound that one gives oneself is taken but not dealt."""
    dealt: Counter[int] = Counter()
    taken: Counter[int] = Counter()
    for entry in account.entries:
        if entry.injury > 0:
            taken[entry.who] += entry.injury
            if entry.whom != entry.who:
                dealt[entry.whom] += entry.injury
    return [Tally(figure, dealt[who], taken[who]) for who, figure in account.cast.items()]


def summarise(account: Account) -> Summary:
    sides = [(title, [one for one in account.cast.values() if one.side == side]) for side, title in SIDE_TITLES.items()]
    damage = sorted(
        (row for row in tallies(account) if row.dealt or row.taken), key=lambda row: (-row.dealt, row.taken)
    )
    moments = _first_of_each(entry for entry in account.entries if entry.moment)
    gravity = list(MOMENTS)
    gravest = sorted(range(len(moments)), key=lambda index: gravity.index(moments[index].moment))[:MAX_TURNING_POINTS]
    cut = len(moments) > len(gravest)
    return Summary(
        sides=[(title, figures) for title, figures in sides if figures],
        damage=damage,
        most=max((max(row.dealt, row.taken) for row in damage), default=1),
        turning_points=[moments[index] for index in sorted(gravest)],
        turning_note=f"The gravest {len(gravest)} of {len(moments):,}. The story has them all." if cut else "",
        rules=_rules_in_force(account),
    )


def _first_of_each(moments: Iterable[Entry]) -> list[Entry]:
    """Someone who is down can be knocked down three times in a round, and that turns nothing."""
    first: dict[tuple[int, int, str], Entry] = {}
    for entry in moments:
        first.setdefault((entry.round, entry.who, entry.moment), entry)
    return list(first.values())


def _rules_in_force(account: Account) -> dict[str, list[tuple[str, str]]]:
    """Those that have an author, which leaves out preferences about who rolls, and modules that are off."""
    rules = account.rules
    found: dict[str, list[tuple[str, str]]] = {}
    for key, switch in SWITCHES.items():
        choice = next(choice for choice in switch.choices if choice.value == rules.value(key))
        if choice.credit and choice.value != "off":
            his, title = found.setdefault(choice.credit, []), switch.title
            if his and his[-1][1] == choice.summary:
                title = f"{his.pop()[0]}, and {title}"
            his.append((title, choice.summary))
    if rules.constriction != 1:
        found["The GM"] = [("Constriction", f"The constrictor's ST is multiplied by {rules.constriction:g}.")]
    return found
