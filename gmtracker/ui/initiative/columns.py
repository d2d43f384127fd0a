"""The columns that the list can show, and what each says of a row in words."""

from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

from gmtracker.encounter.state import SIDE_NAMES, Combatant
from gmtracker.encounter.views import Cell, Row, ToHit
from gmtracker.rules.maneuvers import MANEUVERS
from gmtracker.rules.rolls import percent

NONE = "–"


class Line(NamedTuple):
    """All that one row shows. The row is painted again only when this changes."""

    row: Row
    acting: bool
    owes_roll: bool
    to_hit: ToHit | None

    @property
    def who(self) -> Combatant:
        return self.row.combatant


class Column(NamedTuple):
    """`width` is in lines of text; columns that `grow` share what is left over in that proportion."""

    key: str
    title: str
    help: str
    width: float
    look: Literal["name", "side", "live", "hp", "fp", "posture", "to_hit", "chips", "number", "words"]
    text: Callable[[Line], str]
    grow: int = 0
    editable: bool = False
    least: float = 0  # the width that it shrinks to in a narrow window

    @property
    def centred(self) -> bool:
        return self.look not in ("name", "chips", "words")


def live_cell(line: Line, key: str) -> Cell:
    cell: Cell = getattr(line.row, key)
    return cell


def face(line: Line, column: Column) -> Hashable:
    """All that the painting of a cell depends on, besides the ground of its row."""
    who, out = line.row.combatant, line.row.out
    match column.look:
        case "live":
            cell = live_cell(line, column.key)
            return cell.score and cell.score.value, cell.usual, out, who.reserve
        case "name":
            return who.name, who.colour, who.hidden, who.revealed, line.acting, line.owes_roll, out, who.reserve
        case "hp" | "fp":
            return column.text(line), tone_of(line, column), out, who.reserve
        case "words":
            return column.text(line), out, who.reserve
        case "posture" | "to_hit":
            return column.text(line), out
        case "chips":
            return line.row.chips
    return column.text(line)


def tone_of(line: Line, column: Column) -> str:
    points, low = (line.who.hp, "reeling") if column.key == "hp" else (line.who.fp, "tired")
    return "danger" if (points or 0) <= 0 else "warning" if low in line.row.conditions else "good"


def _live(key: str, title: str, help: str, width: float) -> Column:
    def text(line: Line) -> str:
        score = live_cell(line, key).score
        if score is None:
            return NONE
        return f"{score.value:+d}" if key == "sm" and score.value else str(score.value)

    return Column(key, title, help, width, "live", text, editable=key == "sm")


def _stated(key: str, title: str, help: str, width: float = 2.4) -> Column:
    return Column(key, title, help, width, "number", lambda line: f"{getattr(line.who.sheet, key):g}")


def _name(line: Line) -> str:
    return line.who.name


def _hp(line: Line) -> str:
    return f"{line.who.hp}/{line.who.sheet.hp}"


def _fp(line: Line) -> str:
    return NONE if line.who.fp is None else f"{line.who.fp}/{line.who.sheet.fp}"


def _posture(line: Line) -> str:
    return line.who.stance.posture


def _maneuver(line: Line) -> str:
    maneuver = MANEUVERS.get(line.who.stance.maneuver)
    return maneuver.name if maneuver else NONE


def _side(line: Line) -> str:
    return SIDE_NAMES[line.who.side]


def _to_hit(line: Line) -> str:
    return f"{line.to_hit.score.value} ({percent(line.to_hit.lands)})" if line.to_hit else ""


def _conditions(line: Line) -> str:
    return ", ".join(chip.label for chip in line.row.chips)


_TO_HIT = "What the acting combatant must roll to hit this one, and the chance that the blow gets past the defense"

COLUMNS = (
    Column("name", "Name", "In the order of their turns. Drag a row to move it.", 10, "name", _name, 1, least=7.5),
    Column("side", "Side", "PC, ally or foe", 2.6, "side", _side),
    _stated("speed", "Speed", "Basic Speed, which sets the order", 3.2),
    _stated("st", "ST", "Strength on the sheet"),
    _stated("dx", "DX", "Dexterity on the sheet"),
    _stated("iq", "IQ", "Intelligence on the sheet"),
    _stated("ht", "HT", "Health on the sheet"),
    _stated("will", "Will", "Will on the sheet"),
    _stated("per", "Per", "Perception on the sheet"),
    _live("sm", "SM", "Size Modifier", 2.7),
    Column(
        "hp", "HP", "Marked at a third, at zero and at each multiple below", 8.8, "hp", _hp, editable=True, least=3.9
    ),
    Column("fp", "FP", "Fatigue Points", 3.4, "fp", _fp, editable=True),
    _live("move", "Move", "Yards this turn", 3),
    _live("dodge", "Dodge", "From the front, with DB and no retreat", 3.3),
    _live("parry", "Parry", "The best one, from the front, with DB and no retreat", 3),
    _live("block", "Block", "From the front, with DB and no retreat", 3),
    Column("to_hit", "To hit", _TO_HIT, 4.8, "to_hit", _to_hit),
    Column("maneuver", "Maneuver", "In force until the next turn", 9, "words", _maneuver, editable=True),
    Column("posture", "Posture", "Posture", 1.8, "posture", _posture, editable=True),
    Column("conditions", "Conditions", "Click + to add one, or a chip to end it", 9, "chips", _conditions, 3, least=6),
)
USUAL_COLUMNS = ("side", "sm", "hp", "fp", "move", "dodge", "parry", "block", "to_hit", "posture", "conditions")
