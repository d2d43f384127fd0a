"""One combatant on the players' screen. Every length is a share of the box, so that it suits any screen."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from gmtracker.reports.board import Card
from gmtracker.reports.portraits import square
from gmtracker.reports.story import LIVE_NUMBERS, Figure
from gmtracker.reports.wording import conditions_text, health_text, initials
from gmtracker.ui import theme
from gmtracker.ui.lettering import CENTRE, LEFT, joins_up

INK = theme.DARK  # a bright TV would light up the room, whatever the GM's own scheme
_TYPE = 0.76  # of a line's height
_SMALLEST = 0.65  # how far type shrinks before words are cut
_LEGIBLE = 0.9  # and before the lesser conditions are left out


@lru_cache(maxsize=32)
def _type(size: int, bold: bool, joined: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(theme.font(1, bold, joined))
    font.setPixelSize(max(1, size))
    return font, QFontMetricsF(font)


@lru_cache(maxsize=512)
def _fit(text: str, width: int, height: int, bold: bool) -> tuple[QFont, str, float, float]:
    """The font, the text that fits, its width, and how far its baseline is below its middle."""
    text, size, joined = " ".join(text.split()), round(height * _TYPE), joins_up(text)
    font, metrics = _type(size, bold, joined)
    if (needed := metrics.horizontalAdvance(text)) > width:
        font, metrics = _type(int(size * max(_SMALLEST, 0.98 * width / needed)), bold, joined)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width + 1)
        needed = metrics.horizontalAdvance(text)
    return font, text, needed, (metrics.ascent() - metrics.descent()) / 2


def write(painter: QPainter, box: QRectF, text: str, ink: QColor, *, bold: bool = False, align: int = LEFT) -> float:
    """One line that fills the box's height, or less if it is long. Returns its width."""
    room, tall = box.width(), box.height()
    font, fitted, width, drop = _fit(text, int(room), int(tall), bold)
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(QPointF(box.left() + (room - width) * align / 2, box.top() + tall / 2 + drop), fitted)
    return width


def slab(painter: QPainter, box: QRectF, fill: QColor, edge: QColor | None = None, dashed: bool = False) -> None:
    thickness = min(5, max(2, box.height() * 0.025))
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, thickness, style))
    painter.setBrush(fill)
    radius, inset = min(14, box.height() * 0.09), 0 if edge is None else thickness / 2
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)


def draw_face(painter: QPainter, box: QRectF, figure: Figure) -> None:
    side, tall = INK.tone(figure.side), box.height()
    pixels = round(tall * painter.device().devicePixelRatioF())
    painter.setOpacity(0.35 if figure.out else 1)
    painter.fillRect(box, INK.wash(figure.side))
    if figure.portrait and (face := square(figure.portrait, pixels)) is not None:
        painter.drawImage(box, face)
    else:
        letters = box.adjusted(tall * 0.08, tall * 0.24, -tall * 0.08, -tall * 0.26)
        write(painter, letters, initials(figure.name), side, bold=True, align=CENTRE)
    painter.fillRect(box.adjusted(0, tall * 0.955, 0, 0), side)
    painter.setOpacity(1)
    if tag := theme.TAGS.get(figure.colour):
        painter.setPen(QPen(INK.text, max(1, tall * 0.015)))
        painter.setBrush(tag)
        painter.drawEllipse(QPointF(box.right() - tall * 0.13, box.top() + tall * 0.13), tall * 0.1, tall * 0.1)


def _frame(painter: QPainter, box: QRectF, card: Card) -> QRectF:
    """Draws the card and the face, and gives the room that is left."""
    edge = INK.accent if card.acting else INK.muted if card.next else None
    slab(painter, box, INK.selection if card.acting else INK.stripe, edge, dashed=not card.acting)
    pad = box.height() * 0.09
    inside = box.adjusted(pad, pad, -1.4 * pad, -pad)
    draw_face(painter, QRectF(inside.left(), inside.top(), inside.height(), inside.height()), card.figure)
    return inside.adjusted(inside.height() + 1.3 * pad, 0, 0, 0)


def _lines(box: QRectF, *shares: float) -> list[QRectF]:
    """Lines of these shares of the box's height, together in its middle."""
    tall = box.height()
    top = box.top() + tall * (1 - sum(shares)) / 2
    return [
        QRectF(box.left(), top + tall * sum(shares[:at]), box.width(), tall * share) for at, share in enumerate(shares)
    ]


def _name(painter: QPainter, line: QRectF, figure: Figure) -> None:
    width = write(painter, line, figure.name, INK.muted if figure.out else INK.text, bold=True)
    if figure.out:
        painter.fillRect(QRectF(line.left(), line.center().y(), width, max(1, line.height() * 0.06)), INK.muted)


def _conditions_ink(figure: Figure) -> QColor:
    tones = {tone for _, tone in figure.conditions}
    return INK.muted if figure.out else INK.danger if "danger" in tones else INK.warning


def draw_tile(painter: QPainter, box: QRectF, card: Card) -> None:
    """It has room for the gravest condition only."""
    figure = card.figure
    name, state = _lines(_frame(painter, box, card), 0.56, 0.44)
    _name(painter, name, figure)
    if figure.conditions and not figure.out:
        more = "…" * (len(figure.conditions) > 1)
        write(painter, state, f"{figure.health}, {figure.conditions[0][0]}{more}", _conditions_ink(figure))
    else:
        write(painter, state, figure.health, INK.muted)


def draw_card(painter: QPainter, box: QRectF, card: Card) -> None:
    figure, conditions = card.figure, conditions_text(card.figure)
    room = _frame(painter, box, card)
    if figure.hp is None or figure.out:
        name, health, *rest = _lines(room, 0.36, 0.27, *([0.27] if conditions else []))
        write(painter, health, health_text(figure), INK.muted if figure.out else INK.text)
    else:
        name, health, numbers, *rest = _lines(room, 0.29, 0.21, 0.33, *([0.21] if conditions else []))
        _pools(painter, health, figure)
        _live_numbers(painter, numbers, figure)
    _name(painter, name, figure)
    if conditions:
        metrics = _type(int(rest[0].height() * _TYPE * _LEGIBLE), True, joins_up(conditions))[1]
        conditions = conditions_text(figure, lambda text: metrics.horizontalAdvance(text) <= rest[0].width())
        write(painter, rest[0], conditions, _conditions_ink(figure), bold=True)


def _pools(painter: QPainter, line: QRectF, figure: Figure) -> None:
    fatigue = "" if figure.fp is None else f" · FP {figure.fp}/{figure.max_fp}"
    used = write(painter, line, f"HP {figure.hp}/{figure.max_hp}{fatigue}", INK.text)
    bar = line.adjusted(used + line.height() * 0.6, line.height() * 0.32, 0, -line.height() * 0.3)
    if bar.width() > line.height() and figure.max_hp:
        painter.fillRect(bar, INK.line)
        bar.setWidth(bar.width() * min(1, max(0, (figure.hp or 0) / figure.max_hp)))
        painter.fillRect(bar, INK.tone(figure.side))


def _live_numbers(painter: QPainter, line: QRectF, figure: Figure) -> None:
    width, tall = min(line.width() / len(LIVE_NUMBERS), line.height() * 3.4), line.height()
    for index, (label, value) in enumerate(zip(LIVE_NUMBERS, figure.live, strict=True)):
        cell = QRectF(line.left() + index * width, line.top(), width, tall)
        small = min(tall * 0.66, width * 0.21)
        caption = QRectF(cell.left(), cell.center().y() - small * 0.42, width * 0.56, small)
        used = write(painter, caption, label, INK.muted) + tall * 0.12
        write(
            painter, cell.adjusted(used, 0, -tall * 0.1, 0), "–" if value is None else str(value), INK.text, bold=True
        )
