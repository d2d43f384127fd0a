"""An encounter on one sheet of paper: enough to run it with a pencil."""

from typing import NamedTuple

from gmtracker.encounter import views
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.state import SIDE_NAMES, Combatant, Encounter, Side
from gmtracker.reports.story import LIVE_NUMBERS, full_figure
from gmtracker.reports.wording import round_title
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.traits import trait_effect
from gmtracker.rules.weapon import Attack

COLUMNS = ("Speed", "SM", "ST", "DX", "IQ", "HT", *LIVE_NUMBERS, "DR", "FP", "HP")
MAX_ATTACKS = 6


class RosterRow(NamedTuple):
    """`cells` go under `COLUMNS`. `details` are his attacks and traits, given once for all copies of a sheet."""

    name: str
    side: Side
    acting: bool
    cells: tuple[str, ...]
    state: str
    details: str


class Roster(NamedTuple):
    title: str
    subtitle: str
    rows: list[RosterRow]
    key: str


def roster(campaign_name: str, encounter: Encounter) -> Roster:
    described: set[Sheet] = set()
    rows = []
    for one in encounter.in_order():
        rows.append(_row(encounter, one, "" if one.sheet in described else _details(one.sheet)))
        described.add(one.sheet)
    facts = (campaign_name, round_title(encounter.round), f"Rules: {encounter.rules.name}")
    key = "In turn order. Defenses include DB. 7/13 is 7 now and 13 as a rule. Copies share the first one's attacks."
    return Roster(encounter.name, " · ".join(filter(None, facts)), rows, key)


def _row(encounter: Encounter, one: Combatant, details: str) -> RosterRow:
    row, sheet = views.row(encounter, one.id), one.sheet
    figure = full_figure(encounter, row)
    size = row.sm.score.value if row.sm.score else sheet.sm
    cells = (
        f"{sheet.speed:g}",
        f"{size:+d}" if size else 0,
        _now_and_usual(fighter(encounter, one.id).st, sheet.st),
        sheet.dx,
        sheet.iq,
        sheet.ht,
        *(
            _now_and_usual(now, cell.usual)
            for now, cell in zip(figure.live, (row.move, row.dodge, row.parry, row.block), strict=True)
        ),
        str(sheet.body.torso.dr).partition(",")[0],
        _now_and_usual(one.fp, sheet.fp),
        _now_and_usual(one.hp, sheet.hp),
    )
    state = (
        *("" if one.side == "foe" else SIDE_NAMES[one.side], one.colour, "hidden" * one.hidden, figure.absence),
        *(label for label, _ in figure.conditions),
    )
    texts = tuple("–" if cell is None else str(cell) for cell in cells)
    return RosterRow(one.name, one.side, one.id == encounter.turn, texts, ", ".join(filter(None, state)), details)


def _now_and_usual(now: int | None, full: int | None) -> str | None:
    if now == full or full is None:
        return None if now is None else str(now)
    return f"{'–' if now is None else now}/{full}"


def _details(sheet: Sheet) -> str:
    """Of the traits, only those that the tracker would have applied, since the GM now has to."""
    listed = list(sheet.attacks[:MAX_ATTACKS])
    if (missile := next((attack for attack in sheet.attacks if attack.range), None)) and missile not in listed:
        listed[-1] = missile
    attacks = [_attack(sheet, attack) for attack in listed]
    if len(sheet.attacks) > MAX_ATTACKS:
        attacks.append(f"{len(sheet.attacks) - MAX_ATTACKS} more")
    traits = ", ".join(trait for trait in sheet.traits if trait_effect(trait))
    return " ".join(" · ".join(filter(None, (*attacks, traits))).split())


def _attack(sheet: Sheet, attack: Attack) -> str:
    name = attack.label if attack.skill is None else f"{attack.label}-{attack.skill}"
    reach = attack.ranged_statistics if attack.range else [attack.reach and f"Reach {attack.reach}"]
    facts = ", ".join(filter(None, (str(sheet.damage(attack.damage) or attack.damage), *reach)))
    return f"{name}: {facts}" if facts else name
