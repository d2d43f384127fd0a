"""Fencing styles and period weapons. The page imports this only when the swashbuckling rules are on."""

from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from gmtracker.rules import fencing
from gmtracker.rules.technique import Style
from gmtracker.rules.weapon import Attack
from gmtracker.ui import theme
from gmtracker.ui.lettering import CENTRE
from gmtracker.ui.sheet.block import KEPT, LINK, SMALL, Block, Frame
from gmtracker.ui.sheet.cells import Cell, Field, Menu, Option
from gmtracker.ui.sheet.entries import add_rows, several, skill_for, swap_row, words
from gmtracker.ui.sheet.subject import Subject

_ROWS = {
    "styles": ("Knows", "Those who are not familiar with it defend against him at a penalty."),
    "familiar": ("Familiar with", "No penalty to defend against it."),
}


@lru_cache(maxsize=KEPT)
def styles(frame: Frame, known: tuple[str, ...], familiar: tuple[str, ...]) -> Block:
    block = Block(frame)
    y = block.heading("Fencing")
    right = block.link(frame.right, y, "+ period weapon", "Add a period weapon", Menu(_weapons))
    block.link(right, y, "Apply a style ▾", "Apply a style", Menu(_applying), "Adds its skills and techniques too")
    named = round(frame.line * 5.6)
    for (field, (title, tip)), names in zip(_ROWS.items(), (known, familiar), strict=True):
        widths = [*(block.measure(f"{name} ×") + 12 for name in names), block.measure("+ style", LINK) + 8]
        block.text((theme.MARGIN + 3, block.height, named, frame.row), title, SMALL)
        *boxes, last = block.flow(widths, theme.MARGIN + named)
        for at, (name, box) in enumerate(zip(names, boxes, strict=True)):
            block.fill(box, theme.colours().window)
            remove = _removal(field, at, name)
            block.put(Cell(box, f"{title} {name}", name, remove.use, tip, remove), align=CENTRE, text=f"{name} ×")
        block.put(Cell(last, f"{title}: add a style", "", _adding(field)), LINK, CENTRE, "+ style")
    return block


def _removal(field: str, at: int, name: str) -> Option:
    return Option(f"Remove {name}", lambda subject: swap_row(subject, field, at, name))


def _adding(field: str) -> Menu:
    def add(subject: Subject, text: str) -> None:
        add_rows(subject, field, *(words(name, "a style") for name in several(text)))

    def option(name: str) -> Option:
        return Option(name, lambda subject: add_rows(subject, field, name))

    def options(subject: Subject) -> list[Option]:
        had = {name.casefold() for name in (*subject.sheet.styles, *getattr(subject.sheet, field))}
        names = [style.name for style in fencing.styles(subject.desk.encounter.rules)]
        listed = [option(name) for name in names if name.casefold() not in had]
        return [*listed, Option("Another…", Field("", add, "The name of any style."))]

    return Menu(options)


def _applying(subject: Subject) -> list[Option]:
    rules = subject.desk.encounter.rules

    def option(style: Style) -> Option:
        return Option(style.name, lambda subject: subject.save(fencing.apply_style(subject.sheet, style, rules)))

    return [option(style) for style in fencing.styles(rules)]


def _weapons(_: Subject) -> list[Option]:
    def option(name: str, usages: list[Attack]) -> Option:
        def add(subject: Subject) -> None:
            sheet = subject.sheet
            add_rows(subject, "attacks", *(replace(a, skill=skill_for(sheet, a.skill_name or name)) for a in usages))

        return Option(name, add)

    return [option(name, list(usages)) for name, usages in groupby(fencing.period_weapons(), lambda a: a.name)]
