"""What lies behind each cell of the list: for a tooltip, for a key, and for a screen reader."""

from html import escape

from gmtracker.encounter.state import Encounter
from gmtracker.rules.maneuvers import MANEUVERS
from gmtracker.rules.rolls import percent
from gmtracker.rules.score import Score
from gmtracker.ui.initiative.columns import COLUMNS, NONE, Column, Line, live_cell
lazy from gmtracker.reports.players import public_names


def spoken(line: Line, column: Column) -> str:
    """The cell in words, with all that its colours and marks say."""
    text = column.text(line)
    if column.look == "name":
        return ", ".join([text, *_marks(line)])
    text = "none" if text in (NONE, "") else text
    if column.look == "live":
        cell = live_cell(line, column.key)
        if cell.usual is not None and (cell.score is None or cell.score.value != cell.usual):
            text += f", usually {cell.usual}"
    return f"{column.title} {text}"


def explained(line: Line, column: Column, encounter: Encounter) -> str:
    who = line.who
    match column.look:
        case "name":
            order = "Placed here by you" if who.placed else f"Speed {who.sheet.speed:g}, DX {who.sheet.dx}"
            return "\n".join([", ".join([who.name, *_marks(line)]), order, *_known_as(line, encounter)])
        case "side":
            return f"{column.text(line)}. " + ("Rolls wait for the table." if who.at_table else "The tracker rolls.")
        case "live":
            cell = live_cell(line, column.key)
            return _with_sources(cell.score) if cell.score else f"No {column.title}: {cell.why}"
        case "hp":
            return f"{who.hp} of {who.sheet.hp} HP: {line.row.health}"
        case "fp":
            return "Never tires" if who.fp is None else f"{who.fp} of {who.sheet.fp} FP"
        case "to_hit" if line.to_hit and encounter.turn:
            attack = f"{encounter.combatants[encounter.turn].name} with {line.to_hit.weapon}"
            lands = f"Hits and is not stopped: {percent(line.to_hit.lands)}"
            return f"{attack}\n{_with_sources(line.to_hit.score)}\n{lands}"
        case "posture":
            return who.stance.posture.capitalize()
        case "words" if maneuver := MANEUVERS.get(who.stance.maneuver):
            return f"{maneuver.name}: {maneuver.summary} ({maneuver.source})"
        case "chips":
            return "\n".join(f"{chip.label}: {chip.summary}" if chip.summary else chip.label for chip in line.row.chips)
    return ""


def whole_working(line: Line, encounter: Encounter) -> str:
    """Every live number of a row, as a rich-text table."""
    rows = [
        f'<tr><th align="left">{column.title}</th><td style="white-space: pre-wrap">{escape(text)}</td></tr>'
        for column in COLUMNS
        if column.look in ("live", "hp", "to_hit", "chips") and (text := explained(line, column, encounter))
    ]
    return f'<h3>{escape(line.who.name)}</h3><table cellpadding="3">{"".join(rows)}</table>'


def _with_sources(score: Score) -> str:
    sources = ", ".join(dict.fromkeys(term.source for term in score.terms if term.source))
    return f"{score.working}\n({sources})" if sources else score.working


def _marks(line: Line) -> list[str]:
    who = line.who
    marks = (
        (line.acting, "acting now"),
        (line.owes_roll, "owes a roll"),
        (who.colour, f"{who.colour} tag"),
        (who.hidden, "hidden from the players"),
        (who.revealed, "numbers shown to the players"),
        (who.reserve, "in reserve"),
        (line.row.out, "out of the fight"),
    )
    return [words for holds, words in marks if holds]


def _known_as(line: Line, encounter: Encounter) -> list[str]:
    name = public_names(encounter).get(line.who.id, line.who.name)
    return [] if name == line.who.name else [f"The players see: {name}"]
