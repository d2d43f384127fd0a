"""The cells that roll an attribute, a skill or a spell."""

import re
from functools import lru_cache

from gmtracker.encounter.actions import Check
from gmtracker.rules.value import Refusal
from gmtracker.ui.lettering import Box
from gmtracker.ui.sheet.cells import Cell, Field, Menu, Option
from gmtracker.ui.sheet.entries import whole
from gmtracker.ui.sheet.subject import Subject

_MODIFIERS = (5, 4, 3, 2, 1, -1, -2, -3, -4, -5, -6, -8, -10)
_TIP = "Type or right-click for a modifier"


def rolling(box: Box, name: str, *, spell: bool = False) -> Cell:
    return Cell(box, *_roller(name, spell)[1:])


@lru_cache(maxsize=1024)
def _roller(name: str, spell: bool) -> Cell:
    def roll(subject: Subject, modifier: int = 0, cost: int | None = None) -> None:
        subject.roll(lambda who: Check(who, name, modifier, cost, subject.pool))

    def typed(subject: Subject, text: str) -> None:
        found = re.fullmatch(r"(?!cost)(\S+)?\s*|(\S+\s+)?cost\s*(\d{1,6})", text, re.IGNORECASE)
        if not found or (found[3] and not spell):
            raise Refusal(f"Write a modifier such as -2{', or -2 cost 4' if spell else ''}.")
        modifier = whole(found[1] or found[2] or "0", "A modifier")
        roll(subject, modifier, int(found[3]) if found[3] else None)

    def at(modifier: int) -> Option:
        return Option(f"Roll at {modifier:+d}", lambda subject: roll(subject, modifier))

    field = Field("", typed, "A modifier and any other cost: -2 cost 4" if spell else "A modifier, such as -2")
    other = Option("Another modifier or cost…" if spell else "Another modifier…", field)
    menu = Menu(lambda _: [*map(at, _MODIFIERS), other])
    return Cell((0, 0, 0, 0), f"{'Cast' if spell else 'Roll'} {name}", "", roll, _TIP, None, menu, field)
