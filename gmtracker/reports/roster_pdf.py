"""The roster on paper, in the largest type that keeps it to one page."""

from itertools import accumulate

from gmtracker.reports.paper import CENTRE, Paper, Type, printed
from gmtracker.reports.roster import COLUMNS, Roster, RosterRow

_SIZES = (12, 11, 10, 9, 8, 7)  # below 7 px it cannot be read, and a second page is better
_MARGIN = 34
_PADDING = 0.2  # of the type's size, above and below a row
_MOST_SPARE = 30


def write_roster(roster: Roster) -> bytes:
    return printed(roster.title, _MARGIN, lambda paper: _fill(paper, roster))


def _fill(paper: Paper, roster: Roster) -> None:
    paper.cell(roster.title, Type(20, bold=True, serif=True), 0, 0, paper.width)
    paper.y = 28
    paper.paragraph(roster.subtitle, Type(10, "muted"))
    paper.paragraph(roster.key, Type(9, "muted"))
    paper.y += 6
    tables = [_Table(paper, roster.rows, size) for size in _SIZES]
    table = next((table for table in tables if table.fits), tables[-1])
    table.draw()


class _Table:
    def __init__(self, paper: Paper, rows: list[RosterRow], size: int) -> None:
        self._paper, self._rows = paper, rows
        self._body, self._strong = Type(size), Type(size, bold=True)
        self._small = Type(max(_SIZES[-1], size - 2), "muted")
        widths = [
            max(paper.measure(title, self._small), *(paper.measure(cell, self._strong) for cell in set(cells)))
            + size * 0.8
            for title, cells in zip(COLUMNS, zip(*(row.cells for row in rows), strict=True), strict=True)
        ]
        name = min(max(paper.measure(row.name, self._strong) for row in rows) + 22, paper.width * 0.26)
        self._edges = list(accumulate(widths, initial=max(name, 60)))
        self._pencil = paper.width - self._edges[-1]
        self._heights = [self._height(row) for row in rows]
        self._spare = paper.height - paper.y - self._small.leading - 4 - sum(self._heights)
        self.fits = self._spare >= 0 and self._pencil >= paper.width / 6

    def _notes(self, row: RosterRow) -> tuple[str, str]:
        """What goes beside his numbers, and what under them. A state is beside them if it leaves room to write."""
        if self._paper.measure(row.state, self._small) < self._pencil * 0.6:
            return row.state, row.details
        return "", " · ".join(filter(None, (row.state, row.details)))

    def _height(self, row: RosterRow) -> float:
        under = self._notes(row)[1]
        lines = self._paper.wrap(under, self._small, self._paper.width - 12).lineCount() if under else 0
        return self._body.leading + lines * self._small.leading + 2 * _PADDING * self._body.size

    def draw(self) -> None:
        paper = self._paper
        spare = min(_MOST_SPARE, max(0, self._spare - 1) / len(self._rows))
        self._head()
        for row, height in zip(self._rows, self._heights, strict=True):
            if paper.y + height > paper.height:
                paper.turn()
                self._head()
            self._row(row, height + spare, _PADDING * self._body.size + min(spare / 2, 4))

    def _head(self) -> None:
        paper = self._paper
        paper.cell("Name", self._small, 12, paper.y, self._edges[0])
        self._cells(COLUMNS, [self._small] * len(COLUMNS), paper.y)
        paper.cell("Wounds and conditions", self._small, self._edges[-1] + 8, paper.y, self._pencil - 8)
        paper.y += self._small.leading + 2
        paper.rule("text", 1)
        paper.y += 1

    def _cells(self, texts: tuple[str, ...], styles: list[Type], y: float) -> None:
        for text, style, left, right in zip(texts, styles, self._edges, self._edges[1:], strict=False):
            self._paper.cell(text, style, left, y, right - left, CENTRE)

    def _row(self, row: RosterRow, height: float, padding: float) -> None:
        paper, top = self._paper, self._paper.y
        y = top + padding
        beside, under = self._notes(row)
        if row.acting:
            paper.cell("▶", self._small._replace(ink="text"), 0, y + 1, 12)
        paper.cell(row.name, self._strong._replace(ink=row.side), 12, y, self._edges[0] - 16)
        often = ("Dodge", "Parry", "Block", "HP")
        self._cells(row.cells, [self._strong if title in often else self._body for title in COLUMNS], y)
        paper.box(self._edges[-1] + 2, y, 0.75, self._body.leading, "line")
        paper.cell(beside, self._small, self._edges[-1] + 8, y + (self._body.size - self._small.size) / 2, self._pencil)
        if under:
            paper.y = y + self._body.leading
            paper.paragraph(under, self._small._replace(ink="text"), 12)
        paper.y = top + height
        paper.rule()
