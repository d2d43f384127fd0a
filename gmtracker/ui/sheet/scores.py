"""The numbers at the top of the page: attributes and their followers, HP and FP, Move and the defenses."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from gmtracker.encounter import views
from gmtracker.encounter.actions import Defend, Set
from gmtracker.rules.dice import parse_damage
from gmtracker.rules.plan import Guard
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.strength import basic_lift, strength_damage
from gmtracker.rules.value import Refusal
from gmtracker.ui import theme
from gmtracker.ui.lettering import CENTRE, LEFT, RIGHT, Box
from gmtracker.ui.sheet.block import KEPT, MUTED, SMALL, Block, Frame, Type
from gmtracker.ui.sheet.cells import Cell, Field, Option, choices
from gmtracker.ui.sheet.entries import decimal, means_none, whole
from gmtracker.ui.sheet.rolls import rolling
from gmtracker.ui.sheet.subject import Subject

_BIG = 1.15
_LONGEST_WORKING = 400
_LOADS = ("None", "Light", "Medium", "Heavy", "X-Heavy")
_FOLLOWS = {
    "HP": "ST",
    "FP": "HT",
    "Will": "IQ",
    "Per": "IQ",
    "Speed": "DX and HT",
    "Move": "Speed",
    "Dodge": "Speed",
    "Block": "shield skill",
}
_OPTIONAL = {"FP": "“no” never tires", "Block": "“no” cannot block"}


def _tiles(block: Block, labels: dict[str, float], rolled: tuple[str, ...] = ()) -> Iterator[tuple[str, Box]]:
    """A row of labelled tiles with these shares of the width. Gives the box for each one's value."""
    frame, colour = block.frame, theme.colours().window
    top, upper, lower = block.height + 3, frame.line + 2, frame.row
    block.height = top + upper + lower
    unit, used = (frame.inner + 3) / sum(labels.values()), 0.0
    for label, share in labels.items():
        x = theme.MARGIN + round(used * unit)
        used += share
        width = theme.MARGIN + round(used * unit) - x - 3
        block.fill((x, top, width, upper + lower), colour)
        die = frame.line if label in rolled and block.measure(label, SMALL) + frame.line <= width else 0
        written = block.text((x, top + 1, width - die, upper), label, SMALL, CENTRE)
        if die:
            block.die((x + (width - die + written) // 2 + 1, top + 1, die, upper))
        if label in rolled:
            block.cells.append(rolling((x, top, width, upper), label))
        yield label, (x, top + upper, width, lower)


def _plain(box: Box, label: str, value: int, tip: str = "", signed: bool = False) -> Cell:
    text = f"{value:+d}" if signed and value else str(value)
    field = Field(text, lambda subject, typed: subject.state(**{label.lower(): whole(typed, label)}))
    return Cell(box, label, text, field, tip)


def _derived(block: Block, box: Box, label: str, sheet: Sheet, look: Type, align: int, form: str = "{}") -> None:
    """A score that follows others. One that the sheet states otherwise is coloured and dotted, and can be reset."""
    name = label.lower()
    value, adjust = getattr(sheet, name), getattr(sheet, f"{name}_adjust")

    def reset(subject: Subject) -> None:
        subject.state(**{f"{name}_adjust": 0})

    def save(subject: Subject, text: str) -> None:
        if not text:
            reset(subject)
        elif label in _OPTIONAL and means_none(text):
            subject.state(**{name: None})
        else:
            subject.state(**{name: decimal(text, label) if label == "Speed" else whole(text, label)})

    text, follows = "no" if value is None else f"{value:g}", f"Follows {_FOLLOWS[label]}"
    tip = f"{follows}, {adjust:+g} on this sheet" if adjust else follows
    hint = f"{tip}. Leave it empty to reset it" + (f"; {_OPTIONAL[label]}." if label in _OPTIONAL else ".")
    clear = Option(f"Reset {label} to follow {_FOLLOWS[label]}", reset) if adjust != 0 else None
    title = label if form == "{}" else f"{'Maximum' if label in ('HP', 'FP') else 'Basic'} {label}"
    cell = Cell(box, title, text, Field(text, save, hint), tip, clear)
    put_stated(block, cell, look, align, bool(adjust), form.format(text if value is not None or form == "{}" else "–"))


def put_stated(block: Block, cell: Cell, look: Type, align: int, stated: bool, text: str | None = None) -> None:
    """A value that is not the derived one is coloured, and has a mark in its corner for those who see no colour."""
    block.put(cell, look._replace(tone="info") if stated else look, align, text)
    if stated:
        x, y, width, _ = cell.box
        block.fill((x + width - (2 if align == RIGHT else 6), y + 3, 3, 3), theme.colours().info)


@lru_cache(maxsize=KEPT)
def attributes(frame: Frame, sheet: Sheet, live: bool) -> Block:
    block, look = Block(frame), Type("text", _BIG, True)
    labels = ("ST", "DX", "IQ", "HT", "Will", "Per", "Speed")
    for label, box in _tiles(block, dict.fromkeys(labels, 1), labels[:-1] if live else ()):
        if label in _FOLLOWS:
            _derived(block, box, label, sheet, look, CENTRE)
        else:
            tip = f"Basic Lift {float(basic_lift(sheet.st)):,g} lb" if label == "ST" else ""
            block.put(_plain(box, label, getattr(sheet, label.lower()), tip), look, CENTRE)
    return block


@lru_cache(maxsize=KEPT)
def build(frame: Frame, sheet: Sheet, now: tuple[int, int | None] | None) -> Block:
    """`now` is his present HP and FP, if he is in the fight."""
    block, look = Block(frame), Type("text", _BIG, True)
    shares = {"HP": 1.0, "FP": 1.0, "SM": 0.8, "DB": 0.7, "Load": 1.3, "Thrust": 1, "Swing": 1}
    for label, left in zip(("HP", "FP"), now or (), strict=False):
        shares[label] = max(1.4, 0.27 * len(f"{left}/{getattr(sheet, label.lower())}"))
    tiles = dict(_tiles(block, shares))
    for at, label in enumerate(("HP", "FP")):
        x, y, width, height = tiles[label]
        if now is None or (left := now[at]) is None:
            _derived(block, tiles[label], label, sheet, look, CENTRE)
            continue
        digits = max(len(str(left)), 2)
        half = width * digits // (digits + max(len(str(getattr(sheet, label.lower()))), 2))
        tone = "text" if left >= getattr(sheet, label.lower()) else "warning" if left > 0 else "danger"
        block.put(_present((x, y, half, height), label, left), look._replace(tone=tone), RIGHT)
        _derived(block, (x + half, y, width - half, height), label, sheet, MUTED, LEFT, "/{}")
    block.put(_plain(tiles["SM"], "SM", sheet.sm, "Size Modifier", signed=True), look, CENTRE)
    block.put(_plain(tiles["DB"], "DB", sheet.db, "Defense Bonus, as from a shield"), look, CENTRE)
    loads = ((f"{name} ({level})", level) for level, name in enumerate(_LOADS))
    menu = choices(loads, sheet.encumbrance, lambda subject, level: subject.state(encumbrance=level))
    typed = Field("", lambda subject, text: subject.state(encumbrance=whole(text, "Encumbrance")), "From 0 to 4.")
    block.put(Cell(tiles["Load"], "Encumbrance", _LOADS[sheet.encumbrance], menu, typed=typed), Type(), CENTRE)
    for label in ("Thrust", "Swing"):
        _basic_damage(block, tiles[label], label, sheet)
    return block


def _present(box: Box, label: str, value: int) -> Cell:
    def save(subject: Subject, text: str) -> None:
        subject.do(lambda who: Set(who, label.lower(), whole(text, label)))

    return Cell(box, f"Present {label}", str(value), Field(str(value), save, "Writes the value, and raises no roll."))


def _basic_damage(block: Block, box: Box, label: str, sheet: Sheet) -> None:
    name, swing = label.lower(), label == "Swing"

    def save(subject: Subject, text: str) -> None:
        damage = parse_damage(text)
        if text and not (damage and damage.dice):
            raise Refusal(f"{label} needs dice such as 2d-1, not {text[:40]!r}.")
        stated = damage and damage.roll_text != strength_damage(subject.sheet.st, swing).roll_text
        subject.state(**{name: damage.roll_text if damage and stated else ""})

    text, stated = sheet.basic_damage(swing).roll_text, bool(getattr(sheet, name))
    clear = Option(f"Reset {name} to the table's", lambda subject: save(subject, "")) if stated else None
    tip = "Stated on this sheet, and moves with ST" if stated else "Follows ST"
    cell = Cell(box, label, text, Field(text, save, f"{tip}. Leave it empty to reset it."), tip, clear)
    put_stated(block, cell, Type(), CENTRE, stated)


@lru_cache(maxsize=KEPT)
def defenses(frame: Frame, sheet: Sheet, cells: tuple[views.Cell, ...], live: bool) -> Block:
    block = Block(frame)
    block.height = theme.GAP
    named, number, basic = (round(frame.line * lines) for lines in (4.1, 2.2, 3.7))
    x = theme.MARGIN + named + number + theme.GAP
    for label, (score, usual, why) in zip(("Move", "Dodge", "Parry", "Block"), cells, strict=True):
        y = block.next_row()
        block.text((theme.MARGIN + 3, y, named, frame.row), label)
        if live and score and label != "Move":
            block.die((theme.MARGIN + named - frame.line, y, frame.line, frame.row))
            block.cells.append(_defending((theme.MARGIN, y, named, frame.row), label))
        value, working = (str(score.value), score.working) if score else ("–", why)
        changed = live and usual is not None and (score is None or score.value != usual)
        better = score is not None and usual is not None and score.value > usual
        look = Type("good" if changed and better else "danger" if changed else "text", _BIG, True)
        block.put(Cell((theme.MARGIN + named, y, number, frame.row), label, value, None, working), look, RIGHT)
        inset = (frame.row - theme.metrics(SMALL.scale).height()) // 2
        steps = working.removesuffix(f" = {value}")[:_LONGEST_WORKING]
        tall = block.paragraph(x, y + inset, frame.right - x - (basic if label != "Parry" else 0), steps, SMALL)
        block.height = max(block.height, y + inset + tall + 2)
        if label != "Parry":
            _derived(block, (frame.right - basic, y, basic, frame.row), label, sheet, SMALL, RIGHT, "basic {}")
    return block


def _defending(box: Box, label: str) -> Cell:
    defenses: dict[str, Literal["dodge", "parry", "block"]] = {"Dodge": "dodge", "Parry": "parry", "Block": "block"}
    guard = Guard(defenses[label])
    return Cell(box, f"Roll {label}", "", lambda subject: subject.roll(lambda who: Defend(who[0], guard)))
