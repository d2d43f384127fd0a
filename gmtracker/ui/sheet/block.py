"""One section of the page, laid out once into marks that are quick to paint and cells that can be used."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QStaticText, QTextOption, QTransform

from gmtracker.rules.body import Body
from gmtracker.ui import icons, theme
from gmtracker.ui.lettering import CENTRE, LEFT, Box, joins_up
from gmtracker.ui.sheet.cells import Cell, Use

KEPT = 32  # laid-out blocks of each kind: a round of unlike creatures, and few enough not to slow the collector
_LONGEST_LINE = 300
_DIE = "die"
_SHRINKING = (1.15, 1, 0.85, 0.7)
_PLAIN_TEXT, _UNMOVED = Qt.TextFormat.PlainText, QTransform()


class Frame(NamedTuple):
    """All that a block depends on besides what it shows."""

    width: int
    line: int
    points: float
    ratio: float
    dark: bool

    @property
    def row(self) -> int:
        return self.line + self.line * 2 // 5

    @property
    def inner(self) -> int:
        return self.width - 2 * theme.MARGIN

    @property
    def right(self) -> int:
        return self.width - theme.MARGIN


class Type(NamedTuple):
    tone: str = "text"
    scale: float = 1
    bold: bool = False


PLAIN, STRONG, MUTED = Type(), Type(bold=True), Type("muted")
SMALL, HEADING, LINK = Type("muted", 0.85), Type("muted", 0.85, True), Type("accent", 0.85)


class Figure(NamedTuple):
    """Where the page is to put its body outline."""

    box: Box
    body: Body
    labels: dict[str, str]
    crippled: tuple[str, ...]


class Block:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.height = 0
        self.cells: list[Cell] = []
        self.figure: Figure | None = None
        self._fills: list[tuple[QRect, QColor]] = []
        self._pictures: list[tuple[int, int, QPixmap]] = []
        self._texts: dict[tuple[Type, bool], list[tuple[int, int, QStaticText]]] = {}

    def paint_ground(self, painter: QPainter) -> None:
        for rect, colour in self._fills:
            painter.fillRect(rect, colour)

    def paint(self, painter: QPainter) -> None:
        for x, y, picture in self._pictures:
            painter.drawPixmap(x, y, picture)
        colours, draw = theme.colours(), painter.drawStaticText
        for ((tone, scale, bold), joined), texts in self._texts.items():
            painter.setFont(theme.font(scale, bold, joined))
            painter.setPen(colours.tone(tone))
            for x, y, text in texts:
                draw(x, y, text)

    def next_row(self) -> int:
        """The top of a new row at the bottom."""
        self.height += self.frame.row
        return self.height - self.frame.row

    def fill(self, box: Box, colour: QColor) -> None:
        self._fills.append((QRect(*box), colour))

    def picture(self, x: int, y: int, picture: QPixmap) -> None:
        self._pictures.append((x, y, picture))

    def icon(self, box: Box, name: str, tone: str = "muted", share: float = 0.85) -> None:
        x, y, width, height = box
        side = round(self.frame.line * share)
        self.picture(x + (width - side) // 2, y + (height - side) // 2, _icon(name, tone, side, self.frame))

    def die(self, box: Box) -> None:
        self.icon(box, _DIE, "accent", 0.74)

    def measure(self, text: str, look: Type = PLAIN) -> int:
        return _whole_line(text, look.scale, look.bold, self.frame)[1]

    def text(self, box: Box, text: str, look: Type = PLAIN, align: int = LEFT) -> int:
        """One line, cut short if need be. Gives its width."""
        x, y, room, height = box
        shaped, width, tall = _line(text, look.scale, look.bold, room, self.frame)
        place = (x + (room - width) * align // 2, y + (height - tall) // 2)
        self._texts.setdefault((look, joins_up(text)), []).append((*place, shaped))
        return width

    def paragraph(self, x: int, y: int, width: int, text: str, look: Type = PLAIN) -> int:
        """Wrapped text. Gives its height."""
        shaped, height = _paragraph(text, look.scale, look.bold, width, self.frame)
        self._texts.setdefault((look, joins_up(text)), []).append((x, y, shaped))
        return height

    def put(self, cell: Cell, look: Type = PLAIN, align: int = LEFT, text: str | None = None) -> None:
        """A cell that shows its value, or `text`. Numbers, dice and bold names shrink before they are cut short."""
        x, y, width, height = cell.box
        text = cell.value if text is None else text
        least = look.scale * 0.6 if look.scale < 1.2 else 1
        for scale in _SHRINKING if look.bold or text.lstrip("/")[:1].isdigit() else ():
            if least <= scale < look.scale and self.measure(text, look) > width - 6:
                look = look._replace(scale=scale)
        self.cells.append(cell)
        self.text((x + 3, y, width - 6, height), text, look, align)

    def heading(self, title: str) -> int:
        """Begin a section, under a rule. Gives the top of the heading's row."""
        self.height += theme.GAP
        self.fill((theme.MARGIN, self.height, self.frame.inner, 1), theme.colours().line)
        self.height += 2
        y = self.next_row()
        self.text((theme.MARGIN + 3, y, self.frame.inner, self.frame.row), title.upper(), HEADING)
        return y

    def link(self, right: int, y: int, text: str, name: str, use: Use, tip: str = "") -> int:
        """A small button that ends at `right`. Gives where the next one to its left should end."""
        width = min(self.measure(text, LINK), self.frame.inner // 2) + 8
        self.put(Cell((right - width, y, width, self.frame.row), name, "", use, tip), LINK, CENTRE, text)
        return right - width - theme.GAP

    def flow(self, widths: list[int], left: int = theme.MARGIN) -> list[Box]:
        """Boxes of these widths in new rows, wrapped as words are."""
        boxes, x, y = [], self.frame.right, 0
        for width in widths:
            width = min(width, self.frame.right - left)
            if x + width > self.frame.right:
                x, y = left, self.next_row()
            boxes.append((x, y + 1, width, self.frame.row - 2))
            x += width + 3
        return boxes


def _shaped(text: str, scale: float, bold: bool, wrap: int = -1) -> QStaticText:
    shaped = QStaticText(text)
    shaped.setTextFormat(_PLAIN_TEXT)
    if wrap > 0:
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        shaped.setTextOption(option)
        shaped.setTextWidth(wrap)
    shaped.prepare(_UNMOVED, theme.font(scale, bold, joins_up(text)))
    return shaped


@lru_cache(maxsize=1024)
def _line(text: str, scale: float, bold: bool, room: int, frame: Frame) -> tuple[QStaticText, int, int]:
    shaped, width, height = _whole_line(text, scale, bold, frame)
    if width <= room:
        return shaped, width, height
    short = theme.metrics(scale, bold).elidedText(shaped.text(), Qt.TextElideMode.ElideRight, room)
    return _whole_line(short, scale, bold, frame)


@lru_cache(maxsize=2048)
def _whole_line(text: str, scale: float, bold: bool, frame: Frame) -> tuple[QStaticText, int, int]:
    shaped = _shaped(" ".join(text[:_LONGEST_LINE].split()), scale, bold)
    return shaped, ceil(shaped.size().width()), theme.metrics(scale, bold).height()


@lru_cache(maxsize=512)
def _paragraph(text: str, scale: float, bold: bool, width: int, frame: Frame) -> tuple[QStaticText, int]:
    shaped = _shaped(text.replace("\n", "\u2028"), scale, bold, width)
    return shaped, round(shaped.size().height())


@lru_cache(maxsize=64)
def _icon(name: str, tone: str, side: int, frame: Frame) -> QPixmap:
    picture = QPixmap(round(side * frame.ratio), round(side * frame.ratio))
    picture.setDevicePixelRatio(frame.ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        if name == _DIE:
            _draw_die(painter, side, theme.colours().tone(tone))
        else:
            icons.draw(painter, name, QRectF(0, 0, side, side), theme.colours().tone(tone))
    return picture


def _draw_die(painter: QPainter, side: int, colour: QColor) -> None:
    """Solid, since a die drawn in lines at this size looks like a ticked box."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.mix(theme.colours().base, colour, 0.8))
    painter.drawRoundedRect(QRectF(0, 0, side, side), side / 4, side / 4)
    painter.setBrush(theme.colours().base)
    for x, y in ((2.5, 2.5), (8.5, 2.5), (5.5, 5.5), (2.5, 8.5), (8.5, 8.5)):
        painter.drawEllipse(QPointF(x, y) * (side / 11), side / 10, side / 10)
