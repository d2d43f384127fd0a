"""DR by hit location, beside the body that wears it."""

from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from gmtracker.rules.body import SKULL_DR, Body, Kind, Location, parse_armor
from gmtracker.rules.stance import Crippled
from gmtracker.ui import theme
from gmtracker.ui.lettering import RIGHT, Box
from gmtracker.ui.sheet.block import KEPT, MUTED, STRONG, Block, Figure, Frame, Type
from gmtracker.ui.sheet.cells import Cell, Field, Menu, Option
from gmtracker.ui.sheet.entries import position
from gmtracker.ui.sheet.subject import Subject
lazy from gmtracker.rules.body_plans import PLANS

_HINT = "Such as 4, or 4/2* (2 against crushing; * is flexible), or 3, 23 vs burn."


def dr_title(location: str) -> str:
    return f"DR of the {location}"


@lru_cache(maxsize=KEPT)
def armor(frame: Frame, body: Body, male: bool, crippled: tuple[Crippled, ...]) -> Block:
    block = Block(frame)
    y = block.heading("Armor")
    everywhere = Field("", _wear_everywhere, _HINT)
    right = block.link(frame.right, y, f"{body.name} ▾", "Body plan", Menu(_plans))
    block.link(right, y, "DR everywhere", "DR everywhere", everywhere, "Give every location the same DR")
    block.cells.reverse()
    top, wide, tall = block.height, frame.line * 7, round(frame.line * 11.2)
    labels = {place.name: str(place.dr.general) for place in body.locations if place.dr.general}
    block.figure = Figure((theme.MARGIN, top, wide, tall), body, labels, tuple(part.name for part in crippled))
    left = theme.MARGIN + wide + theme.GAP
    figures = 4 + max(block.measure(str(dr), STRONG) for dr in {place.dr for place in body.locations})
    widest = figures + theme.GAP + 4 + max(block.measure(place.name, MUTED) for place in body.locations)
    columns = 2 if 2 * widest <= frame.right - left else 1
    width, rows = (frame.right - left) // columns, -(-len(body.locations) // columns)
    step, hurt = frame.row if rows <= 8 else frame.line + 2, {part.name for part in crippled}
    head_first = sorted(enumerate(body.locations), key=lambda pair: get_args(Kind).index(pair[1].kind))
    for rank, (at, place) in enumerate(head_first):
        column, row = divmod(rank, rows)
        _location(
            block,
            (left + column * width, top + row * step, width - 4, step),
            at,
            place,
            figures,
            male,
            place.name in hurt,
        )
    block.height = top + max(tall, rows * step)
    return block


def _location(block: Block, box: Box, at: int, place: Location, figures: int, male: bool, crippled: bool) -> None:
    def save(subject: Subject, text: str) -> None:
        body = subject.sheet.body
        now = position(body.locations, at, place)
        worn = replace(place, dr=parse_armor(text or "0"))
        subject.state(body=replace(body, locations=(*body.locations[:now], worn, *body.locations[now + 1 :])))

    def more(_: Subject) -> list[Option]:
        spread = Option("This DR everywhere", lambda subject: _wear_everywhere(subject, str(place.dr)))
        groin = Option("The rules for males apply", lambda subject: subject.state(male=not male), male)
        return [spread, groin] if place.kind == "groin" else [spread]

    x, y, width, height = box
    text = str(place.dr)
    tip = f"DR {text}, {place.penalty:+d} to hit" if place.penalty else f"DR {text}"
    if place.kind == "skull":
        tip += f". The skull's own DR {SKULL_DR} is added to this."
    tip += "\nIt is crippled." * crippled
    clear = Option("No DR here", lambda subject: save(subject, "")) if text != "0" else None
    figures = min(figures, width // 2)
    block.text((x, y, figures, height), text, MUTED if text == "0" else STRONG, RIGHT)
    named = (x + figures + theme.GAP, y, width - figures - theme.GAP, height)
    block.text(named, place.name, Type("danger") if crippled else MUTED)
    block.cells.append(Cell(box, dr_title(place.name), text, Field(text, save, _HINT), tip, clear, Menu(more)))


def _wear_everywhere(subject: Subject, text: str) -> None:
    subject.state(body=subject.sheet.body.wearing(parse_armor(text)))


def _plans(subject: Subject) -> list[Option]:
    def option(plan: Body) -> Option:
        current = plan.name == subject.sheet.body.name
        return Option(plan.name, lambda subject: subject.state(body=subject.sheet.body.reshaped(plan)), current)

    return [option(plan) for plan in PLANS.values()]
