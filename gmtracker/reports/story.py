"""What an export is made from: a fight as it is stored, and one edition's account of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.encounter import views
from gmtracker.encounter.log import Entry
from gmtracker.encounter.state import Combatant, Encounter, Side
from gmtracker.rules.conditions import rule_of
from gmtracker.rules.ruleset import Ruleset

LIVE_NUMBERS = ("Move", "Dodge", "Parry", "Block")
IN_RESERVE = "in reserve"


class Story(NamedTuple):
    """`entries` is the encounter's whole log, oldest first."""

    campaign_name: str
    encounter: Encounter
    entries: Sequence[Entry]


class Figure(NamedTuple):
    """A combatant as a reader may see him. The numbers are missing where they are withheld."""

    name: str
    side: Side
    health: str
    out: bool
    conditions: tuple[tuple[str, str], ...]  # label and tone
    portrait: bytes
    colour: str
    absence: str = ""
    hp: int | None = None
    max_hp: int | None = None
    fp: int | None = None
    max_fp: int | None = None
    live: tuple[int | None, ...] = ()  # `LIVE_NUMBERS`


class Account(NamedTuple):
    """All that a writer is given, so that it cannot tell what its edition leaves out."""

    campaign: str
    title: str
    rules: Ruleset
    rounds: int
    finished: bool
    cast: dict[int, Figure]
    entries: Sequence[Entry]
    for_players: bool = False


def everyone(encounter: Encounter) -> list[Combatant]:
    """Those in the order, and then those who have left the fight."""
    return [*encounter.in_order(), *encounter.departed.values()]


def cast_of(encounter: Encounter, entries: Iterable[Entry]) -> list[Combatant]:
    """Everyone but those who were taken out again while the fight was being prepared."""
    left = {entry.who for entry in entries if entry.kind == "leave" and entry.round}
    return [one for one in everyone(encounter) if one.id in encounter.combatants or one.id in left]


def row_of(encounter: Encounter, who: int) -> views.Row:
    """His row, or the last that he had if he has left."""
    if who not in encounter.combatants:
        alone = {who: encounter.departed[who]}
        encounter = replace(encounter, combatants=alone, order=(who,), turn=None, bonds=(), waiting=())
    return views.row(encounter, who)


def telling_chips(row: views.Row) -> list[views.Chip]:
    """That a corpse is reeling and has dropped its sword is no news."""
    return [chip for chip in row.chips if chip.tone == "danger" or not row.out]


def bare_figure(encounter: Encounter, one: Combatant) -> Figure:
    """Only what takes no rule to work out."""
    absence = "left the fight" if one.id not in encounter.combatants else IN_RESERVE if one.reserve else ""
    pools = (one.hp, one.sheet.hp, one.fp, one.sheet.fp)
    return Figure(one.name, one.side, "", False, (), one.sheet.portrait, one.colour, absence, *pools)


def full_figure(encounter: Encounter, row: views.Row) -> Figure:
    one = row.combatant
    fate = next((held.name for held in reversed(one.stance.conditions) if rule_of(held.name).out), "")
    return bare_figure(encounter, one)._replace(
        health=fate or row.health,
        out=row.out,
        conditions=tuple((chip.label, chip.tone) for chip in telling_chips(row)),
        live=tuple(cell.score.value if cell.score else None for cell in (row.move, row.dodge, row.parry, row.block)),
    )


def full_account(story: Story) -> Account:
    """The GM's edition."""
    fight = story.encounter
    cast = {one.id: full_figure(fight, row_of(fight, one.id)) for one in cast_of(fight, story.entries)}
    finished = fight.status == "finished"
    return Account(story.campaign_name, fight.name, fight.rules, fight.round, finished, cast, story.entries)
