"""The head of the page: portrait and name, and in a fight his side, posture, maneuver and conditions."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from gmtracker.encounter.actions import Clear, Set
from gmtracker.encounter.state import SIDE_NAMES, Side
from gmtracker.encounter.views import Chip
from gmtracker.rules.maneuvers import MANEUVERS, POSTURES
from gmtracker.ui import theme
from gmtracker.ui.drops import PICTURES
from gmtracker.ui.lettering import CENTRE, LEFT, Box
from gmtracker.ui.popup import Popup
from gmtracker.ui.sheet import portrait
from gmtracker.ui.sheet.block import KEPT, LINK, SMALL, Block, Frame, Type
from gmtracker.ui.sheet.cells import Cell, Field, Menu, Option, Picker, choices
from gmtracker.ui.sheet.entries import words
from gmtracker.ui.sheet.subject import Subject
lazy from gmtracker.campaign.library import sheet_to_keep
lazy from gmtracker.ui.initiative.conditions import ConditionPicker

NAME = "Name"


@lru_cache(maxsize=KEPT)
def identity(frame: Frame, name: str, picture: bytes, standing: tuple[Side, str, str] | None) -> Block:
    """`standing` is his side, posture and maneuver, if he is in the fight."""
    block = Block(frame)
    top, side = theme.MARGIN, round(frame.line * 3.4)
    block.height = top + side
    _portrait(block, (theme.MARGIN, top, side, side), picture)
    left, right, tall = theme.MARGIN + side + theme.GAP, frame.right, side - frame.row
    named = len(block.cells)
    if standing:
        right = block.link(right, top + 4, "To library", "Save to the library", _keep, "Keep a copy for other fights")
    rename = Field(name, lambda subject, text: subject.state(name=words(text, "a name")))
    block.put(Cell((left, top, right - left, tall), NAME, name, rename, name), Type("text", 1.45, True))
    block.cells.insert(named, block.cells.pop())
    if standing:
        _standing(block, left, top + tall, *standing)
    return block


def _keep(subject: Subject) -> None:
    sheet = sheet_to_keep(him) if (him := subject.combatant) else subject.sheet
    subject.desk.say(subject.desk.controller.library.save([sheet]).text)


def _portrait(block: Block, box: Box, picture: bytes) -> None:
    if thumbnail := portrait.thumbnail(picture, box[2], block.frame.ratio):
        block.picture(box[0], box[1], thumbnail)
    else:
        block.fill(box, theme.colours().window)
        block.icon(box, "add", share=1.1)
    remove = Option("Remove the portrait", lambda subject: subject.state(portrait=b"")) if picture else None
    tip = "Choose a portrait, or drop a picture on the sheet"
    block.cells.append(Cell(box, "Portrait", "", _choose_portrait, tip, remove))


def _choose_portrait(subject: Subject) -> None:
    kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in PICTURES)})"
    path, _ = QFileDialog.getOpenFileName(QApplication.activeWindow(), f"A portrait of {subject.name}", "", kinds)
    if path:
        subject.state(portrait=portrait.read_portrait(Path(path)))


def _standing(block: Block, x: int, y: int, side: Side, posture: str, maneuver: str) -> None:
    maneuvers = {"": "No maneuver", **{key: row.name for key, row in MANEUVERS.items()}}
    summary = MANEUVERS[maneuver].summary if maneuver in MANEUVERS else ""
    rows: list[tuple[str, str, dict[str, str], Type, str]] = [
        ("side", side, SIDE_NAMES, Type(side, bold=True), ""),
        ("posture", posture, {key: key.title() for key in POSTURES}, Type(_tone(posture != "standing")), ""),
        ("maneuver", maneuver, maneuvers, Type("text" if maneuver else "muted"), summary),
    ]
    for field, value, labels, look, tip in rows:
        text = f"{labels.get(value, value)} ▾"
        width = min(block.measure(text, look) + 8, block.frame.right - x)
        menu = _setter(field, value, ((label, key) for key, label in labels.items()))
        block.put(
            Cell((x, y, width, block.frame.row), field.title(), labels.get(value, value), menu, tip), look, LEFT, text
        )
        x += width + theme.GAP


def _tone(unusual: bool) -> str:
    return "warning" if unusual else "muted"


def _setter(field: str, current: str, values: Iterable[tuple[str, str]]) -> Menu:
    return choices(values, current, lambda subject, value: subject.do(lambda who: Set(who, field, value)))


@lru_cache(maxsize=KEPT)
def conditions(frame: Frame, chips: tuple[Chip, ...]) -> Block:
    block = Block(frame)
    block.height = 4
    texts = [f"{chip.label} ×" if chip.condition else chip.label for chip in chips]
    widths = [block.measure(text, Type("text", 0.85, True)) + 12 for text in texts]
    *boxes, last = block.flow([*widths, block.measure("+ condition", SMALL) + 8])
    for chip, text, box in zip(chips, texts, boxes, strict=True):
        block.fill(box, theme.colours().wash(chip.tone))
        clear = _clearing(chip.condition) if chip.condition else None
        cell = Cell(box, chip.label, "", clear.use if clear else None, chip.summary, clear)
        block.put(cell, Type(chip.tone, 0.85, True), CENTRE, text)
    add = Cell(last, "Add a condition", "", Picker(_picker))
    block.put(add, LINK, CENTRE, "+ condition")
    return block


def _clearing(condition: str) -> Option:
    return Option(f"Clear {condition}", lambda subject: subject.do(lambda who: Clear(who, condition)))


def _picker(parent: QWidget, subject: Subject) -> Popup:
    """The list's own picker, which acts on the selection."""
    subject.desk.select([him.id] if (him := subject.combatant) else [])
    return ConditionPicker(parent, subject.desk)
