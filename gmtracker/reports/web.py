"""Web pages that need no other file and run no script."""

import math
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

from gmtracker.reports import chart, wording
from gmtracker.reports.inks import INKS
from gmtracker.reports.lanes import lanes
from gmtracker.reports.roster import COLUMNS, Roster
from gmtracker.reports.story import Account
from gmtracker.reports.summary import summarise
lazy from gmtracker.reports.portraits import jpeg

CHART_WIDTH = 760
PORTRAIT_SIDE = 144
_PAGE_HEIGHT = 985  # inside the margins of Letter, which is shorter than A4


def write_html(accounts: Sequence[Account]) -> bytes:
    pictures = dict.fromkeys(one.portrait for account in accounts for one in account.cast.values() if one.portrait)
    faces = {picture: (number, face) for number, picture in enumerate(pictures) if (face := _embedded(picture))}
    reports = [(account, summarise(account), chart.lay_out(lanes(account), CHART_WIDTH)) for account in accounts]
    return _render("report.html", title=wording.document_title(accounts), reports=reports, faces=faces)


def write_roster(roster: Roster) -> bytes:
    size, spare = _print_sizes(roster)
    return _render("roster.html", title=roster.title, roster=roster, columns=COLUMNS, print_size=size, spare=spare)


def _print_sizes(roster: Roster) -> tuple[int, int]:
    """In pixels: the largest type at which the roster should fit one sheet, and the room that leaves under a row."""

    def height(size: int) -> float:
        def lines(text: str, width: float) -> int:
            return math.ceil(chart.text_width(text, size * 0.87) / width)

        rows = (max(1, lines(row.name, 115), lines(row.state, 165)) + lines(row.details, 710) for row in roster.rows)
        return size * (10 + sum(1.25 * count + 0.5 for count in rows))

    size = next((size for size in range(11, 7, -1) if height(size) < _PAGE_HEIGHT), 7)
    return size, min(30, max(1, int((_PAGE_HEIGHT - height(size)) / len(roster.rows))))


def _embedded(picture: bytes) -> str:
    return b64encode(jpeg(picture, PORTRAIT_SIDE)).decode()


def _render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


@cache
def _environment() -> Environment:
    folder = files("gmtracker.resources") / "templates"
    environment = Environment(
        loader=FunctionLoader(lambda name: (folder / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(words=wording, inks=INKS)
    environment.filters["points"] = lambda points: " ".join(f"{x:g},{y:g}" for x, y in points)
    return environment
