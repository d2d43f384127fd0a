"""The after-action report on paper."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gmtracker.reports import chart, wording
from gmtracker.reports.drawing import draw_chart
from gmtracker.reports.lanes import lanes
from gmtracker.reports.paper import CENTRE, RIGHT, Paper, Type, font, ink, printed
from gmtracker.reports.portraits import square
from gmtracker.reports.story import Account, Figure
from gmtracker.reports.summary import Summary, summarise

TITLE = Type(28, bold=True, serif=True)
HEADING = Type(17, "accent", bold=True, serif=True)
SUBHEADING = Type(13, bold=True, serif=True)
BODY = Type(11)
STRONG = Type(11, bold=True)
SMALL = Type(10, "muted")
FOOTNOTE = Type(9, "muted")
_MARGIN = 54
_FACE = 44
_CAST_COLUMNS = 3
_CHART_WIDTH = 760


def write_pdf(accounts: Sequence[Account]) -> bytes:
    def fill(paper: Paper) -> None:
        if len(accounts) > 1:
            _contents(paper, accounts)
        for account in accounts:
            if paper.y:
                paper.turn()
            _report(paper, account)

    return printed(wording.document_title(accounts), _MARGIN, fill)


def _masthead(paper: Paper, title: str, subtitle: str) -> None:
    paper.paragraph(title, TITLE)
    paper.paragraph(subtitle, Type(12, "muted"))
    paper.y += 8
    paper.rule("accent", 2)


def _heading(paper: Paper, text: str, room: float = 60) -> None:
    """`room` is what must fit under it on the same page."""
    paper.y += 20
    paper.need(HEADING.leading + 4 + room)
    paper.paragraph(text, HEADING)
    paper.y += 4


def _contents(paper: Paper, accounts: Sequence[Account]) -> None:
    _masthead(paper, accounts[0].campaign, f"{len(accounts)} encounters")
    paper.y += 20
    for number, account in enumerate(accounts, 1):
        paper.paragraph(f"{number}. {account.title}", Type(14, serif=True), aside=wording.progress_text(account))
        paper.y += 6


def _report(paper: Paper, account: Account) -> None:
    summary = summarise(account)
    _masthead(paper, account.title, wording.subtitle(account))
    if summary.sides:
        _cast(paper, summary)
    _rules(paper, account, summary)
    _chart(paper, account)
    if summary.damage:
        _damage(paper, summary)
    if summary.turning_points:
        _turning_points(paper, summary)
    _story(paper, account)


def _cast(paper: Paper, summary: Summary) -> None:
    _heading(paper, "The cast")
    width = paper.width / _CAST_COLUMNS
    for title, figures in summary.sides:
        paper.need(_FACE + 30)
        paper.paragraph(title, SUBHEADING)
        paper.y += 4
        for index, figure in enumerate(figures):
            paper.need(_FACE)
            _card(paper, figure, index % _CAST_COLUMNS * width, width - 10)
            if index % _CAST_COLUMNS == _CAST_COLUMNS - 1 or index == len(figures) - 1:
                paper.y += _FACE + 8


def _card(paper: Paper, figure: Figure, x: float, width: float) -> None:
    y = paper.y
    if (face := square(figure.portrait, _FACE * 4)) is not None:
        paper.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        paper.painter.drawImage(QRectF(x, y, _FACE, _FACE), face)
    else:
        letters = Type(15, figure.side, bold=True, serif=True)
        paper.box(x, y, _FACE, _FACE, "stripe")
        paper.cell(wording.initials(figure.name), letters, x, y + (_FACE - letters.leading) / 2, _FACE, CENTRE)
    paper.box(x, y + _FACE - 2, _FACE, 2, figure.side)
    x, width = x + _FACE + 8, width - _FACE - 8
    paper.cell(figure.name, STRONG, x, y, width)
    paper.cell(wording.health_text(figure), SMALL._replace(ink="danger" if figure.out else "text"), x, y + 15, width)
    conditions = wording.conditions_text(figure, lambda text: paper.measure(text, SMALL) <= width)
    paper.cell(conditions, SMALL, x, y + 29, width)


def _rules(paper: Paper, account: Account, summary: Summary) -> None:
    _heading(paper, f"The rules: {account.rules.name}")
    for credit, rules in summary.rules.items():
        text = " ".join(f"{title}: {effect}" for title, effect in rules)
        paper.paragraph(text, SMALL._replace(ink="text"), aside=f"— {credit}")
        paper.y += 3


def _chart(paper: Paper, account: Account) -> None:
    scale = paper.width / _CHART_WIDTH
    room = (paper.height - paper.y - 50) / scale
    for index, block in enumerate(chart.lay_out(lanes(account), _CHART_WIDTH, room)):
        if index == 0:
            _heading(paper, "HP by round", block.height * scale)
        paper.need(block.height * scale)
        paper.painter.save()
        paper.painter.translate(0, paper.y)
        paper.painter.scale(scale, scale)
        draw_chart(paper.painter, block, ink, font(BODY))
        paper.painter.restore()
        paper.y += block.height * scale


def _damage(paper: Paper, summary: Summary) -> None:
    _heading(paper, "Damage dealt and taken")
    names = paper.width * 0.28
    column = (paper.width - names) / 2
    for index, (figure, dealt, taken) in enumerate(summary.damage):
        paper.need(2 * BODY.leading)
        if index == 0 or not paper.y:
            paper.cell("Injury dealt", SMALL, names + 44, paper.y, column)
            paper.cell("Injury taken", SMALL, names + column + 44, paper.y, column)
            paper.y += BODY.leading
        paper.cell(figure.name, BODY, 0, paper.y, names - 8)
        for x, amount, colour in ((names, dealt, figure.side), (names + column, taken, "muted")):
            paper.cell(str(amount), BODY, x, paper.y, max(38, paper.measure(str(amount), BODY)), RIGHT)
            paper.box(x + 44, paper.y + 4, (column - 52) * amount / summary.most, 8, colour)
        paper.y += BODY.leading + 2


def _turning_points(paper: Paper, summary: Summary) -> None:
    _heading(paper, "Turning points")
    for entry in summary.turning_points:
        paper.need(2 * BODY.leading)
        paper.cell(wording.round_title(entry.round), SMALL, 0, paper.y, 88)
        moment = STRONG._replace(ink="danger" if entry.moment == "death" else "text")
        paper.cell(wording.MOMENTS[entry.moment], moment, 92, paper.y, 90)
        paper.paragraph(entry.text, BODY, 184)
        paper.y += 3
    if summary.turning_note:
        paper.paragraph(summary.turning_note, SMALL)


def _story(paper: Paper, account: Account) -> None:
    _heading(paper, "The story", 90)
    if not account.entries:
        paper.paragraph(wording.EMPTY_LOG, SMALL)
    for title, entries in wording.by_round(account.entries):
        paper.y += 8
        paper.need(70)
        paper.paragraph(title, SUBHEADING)
        paper.rule()
        paper.y += 4
        for entry in entries:
            if entry.kind == "turn":
                paper.y += 3
                paper.need(2 * BODY.leading)
                paper.paragraph(entry.text, STRONG)
                continue
            style = BODY._replace(ink="accent") if entry.moment or entry.kind == "note" else BODY
            paper.paragraph(wording.sentence(entry), style, 14, wording.numbers_text(entry))
            if entry.working:
                paper.paragraph(entry.working, FOOTNOTE, 28)
