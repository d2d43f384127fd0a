"""Paints the cells of the list. One is made for each scheme and zoom, with its pens and measures ready."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPixmap, QPolygonF

from gmtracker.encounter.views import Chip
from gmtracker.rules.rolls import percent
from gmtracker.ui import icons, theme
from gmtracker.ui.initiative.columns import NONE, Column, Line, face, live_cell, tone_of
from gmtracker.ui.lettering import CENTRE, LEFT, RIGHT, Letters
from gmtracker.ui.stamps import Stamps

ADD = Chip("+", "info", "Add a condition")
SMALL = 0.88

# The bar gives this share of its length to HP below zero, down to certain death at five times HP (B419).
_BELOW_ZERO = 0.3
_MULTIPLES = 5
_MOST_TILES = 320

_NO_PEN = Qt.PenStyle.NoPen


class CellPainter:
    def __init__(self, ratio: float) -> None:
        self.ratio = ratio  # of the screen's pixels to Qt's
        self._tiles = Stamps(_MOST_TILES)
        self.colours = colours = theme.colours()
        self.em = theme.em(1)
        self.row_height = theme.em(1.6)
        self.plain, self.bold = theme.letters(), theme.letters(1, True)
        self.small, self.small_bold = theme.letters(SMALL), theme.letters(SMALL, True)
        struck = QFont(theme.font())
        struck.setStrikeOut(True)
        self.struck = Letters(struck)
        self.washes = {tone: colours.wash(tone) for tone in ("good", "warning", "danger", "info", "muted")}
        self.acting = theme.mix(colours.base, theme.TAGS["yellow"], 0.11 if colours.dark else 0.2)
        self.track = theme.mix(colours.base, colours.muted, 0.22)
        self.faint = theme.mix(colours.base, colours.muted, 0.6)
        self.bars = {tone: theme.mix(colours.base, colours.tone(tone), 0.8) for tone in ("good", "warning", "danger")}
        self.looks: dict[str, Callable[[QPainter, QRect, Line, Column], None]] = {
            "name": self._name,
            "side": self._side,
            "live": self._live,
            "hp": self._hp,
            "fp": self._fp,
            "posture": self._posture,
            "to_hit": self._to_hit,
            "chips": self._chips,
            "number": self._number,
            "words": self._words,
        }

    def background(self, line: Line, row: int, selected: bool) -> QColor:
        if selected:
            return self.colours.selection
        return self.acting if line.acting else self.colours.stripe if row % 2 else self.colours.base

    def tile(self, line: Line, column: Column, width: int, background: QColor) -> QPixmap:
        """The cell, painted. Most cells recur from row to row and from round to round."""
        key = (column.key, width, id(background), face(line, column))
        if (tile := self._tiles.get(key)) is None:
            box, look = QRect(0, 0, width, self.row_height), self.looks[column.look]
            tile = self._tiles.make(key, box.size(), self.ratio, background, lambda pen: look(pen, box, line, column))
        return tile

    def chip_boxes(self, box: QRect, line: Line) -> list[tuple[Chip, QRect]]:
        """Where each chip goes. Those that do not fit are counted on the last chip, which also adds one."""
        measure = self.small.width
        height, gap = self.row_height - 6, 3
        x, right = box.left() + gap, box.right() - height - 2 * gap
        placed = []
        chips = line.row.chips
        for count, chip in enumerate(chips, 1):
            room = right - x - (self.em if count < len(chips) else 0)
            width = min(measure(chip.label) + self.em * 2 // 3, room)
            if width == room and room < 3 * self.em:
                break
            placed.append((chip, QRect(x, box.top() + 3, width, height)))
            x += width + gap
        more = len(chips) - len(placed)
        last = ADD._replace(label=f"+{more}") if more else ADD
        return [*placed, (last, QRect(x, box.top() + 3, max(height, measure(last.label) + 6), height))]

    def _ink(self, line: Line) -> QColor:
        return self.colours.muted if line.row.out or line.who.reserve else self.colours.text

    def _write(self, painter: QPainter, box: QRect, align: int, text: str, ink: QColor, letters: Letters) -> None:
        letters.write(
            painter, (box.x(), box.y(), box.width(), box.height()), text, ink, align, keep_end=not text.isalpha()
        )

    def _pill(self, painter: QPainter, box: QRect, tone: str) -> None:
        painter.setPen(_NO_PEN)
        painter.setBrush(self.washes[tone])
        painter.drawRoundedRect(box, theme.RADIUS, theme.RADIUS)

    def _arrow(
        self, painter: QPainter, x: float, y: float, way: Literal["up", "down", "right"], colour: QColor
    ) -> None:
        size = self.em * (0.3 if way == "right" else 0.2)
        corners = {
            "up": ((-1, 0.8), (1, 0.8), (0, -0.9)),
            "down": ((-1, -0.8), (1, -0.8), (0, 0.9)),
            "right": ((-0.7, -1), (-0.7, 1), (0.9, 0)),
        }[way]
        painter.setPen(_NO_PEN)
        painter.setBrush(colour)
        painter.drawPolygon(QPolygonF([QPointF(x + dx * size, y + dy * size) for dx, dy in corners]))

    def _name(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        who, em, colours = line.who, self.em, self.colours
        middle = box.top() + box.height() / 2
        if line.acting:
            painter.fillRect(box.left(), box.top(), 3, box.height(), colours.warning)
            self._arrow(painter, box.left() + em * 0.7, middle, "right", colours.warning)
        left, right = box.left() + em + 4, box.right() - 2
        if who.colour:
            self._tag(painter, QRect(left, int(middle - em / 2), em, em), who.colour)
            left += em + 4
        marks = (("dice", line.owes_roll), ("hidden", who.hidden), ("shown", who.revealed), ("reserve", who.reserve))
        for name, shown in marks:
            if shown:
                right -= em + 2
                colour = colours.accent if name == "dice" else colours.muted
                icons.draw(painter, name, QRectF(right + 2, middle - em / 2, em, em), colour)
        font = self.bold if line.acting else self.struck if line.row.out else self.plain
        self._write(painter, QRect(left, box.top(), right - left, box.height()), LEFT, who.name, self._ink(line), font)

    def _tag(self, painter: QPainter, box: QRect, colour: str) -> None:
        fill = theme.TAGS[colour]
        painter.setPen(self.faint)
        painter.setBrush(fill)
        painter.drawEllipse(box)
        ink = theme.TAGS["black" if colour in ("orange", "yellow", "white") else "white"]
        letter = "K" if colour == "black" else colour[0].upper()
        self._write(painter, box, CENTRE, letter, ink, theme.letters(0.75, True))

    def _side(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        side = line.who.side
        font = self.small_bold if side == "pc" else self.small
        self._write(painter, box, CENTRE, column.text(line), self.colours.tone(side), font)

    def _live(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        cell, text = live_cell(line, column.key), column.text(line)
        value = cell.score.value if cell.score else None
        if value == cell.usual or line.row.out:
            self._write(painter, box, CENTRE, text, self.faint if value is None else self._ink(line), self.plain)
            return
        higher = value is not None and (cell.usual is None or value > cell.usual)
        tone = "info" if column.key == "sm" else "good" if higher else "danger"
        colour = self.colours.tone(tone)
        self._pill(painter, box.adjusted(2, 3, -2, -3), tone)
        if value is None:
            self._write(painter, box, CENTRE, "none", colour, self.small)
            return
        half = self.bold.width(text) / 2
        nudge = max(0, round(half + self.em * 0.75 - box.width() / 2))
        x = box.left() + box.width() / 2 + half + self.em * 0.3 - nudge
        self._arrow(painter, x, box.top() + box.height() / 2, "up" if higher else "down", colour)
        self._write(painter, box.translated(-nudge, 0), CENTRE, text, colour, self.bold)

    def _hp(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        hp, full, em = line.who.hp, max(1, line.who.sheet.hp), self.em
        tone = tone_of(line, column)
        figures = round(em * 3.7)
        self._fraction(painter, QRect(box.left(), box.top(), figures, box.height()), line, hp, line.who.sheet.hp, tone)
        left, length, height = box.left() + figures + 2, box.width() - figures - 8, round(em * 0.55)
        top = box.top() + (box.height() - height) // 2
        if length < 2 * em:
            return
        below = round(length * _BELOW_ZERO)
        zero, above = left + below, length - below
        fill = self.faint if line.row.out else self.bars[tone]
        painter.fillRect(left, top + 2, below, height - 4, self.track)
        painter.fillRect(zero, top, above, height, self.track)
        if hp > 0:
            painter.fillRect(zero, top, max(2, round(above * min(1, hp / full))), height, fill)
        elif hp < 0:
            sunk = max(2, round(below * min(1, -hp / (full * _MULTIPLES))))
            painter.fillRect(zero - sunk, top, sunk, height, fill)
        for x in (zero + above // 3, *(zero - below * step // _MULTIPLES for step in range(1, _MULTIPLES))):
            painter.fillRect(x, top, 1, height, self.colours.base)
        painter.fillRect(zero, top - 2, 1, height + 4, self.colours.muted)

    def _fp(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        fp, full = line.who.fp, line.who.sheet.fp
        if fp is None or full is None:
            self._write(painter, box, CENTRE, NONE, self.faint, self.plain)
        else:
            self._fraction(painter, box, line, fp, full, tone_of(line, column))

    def _fraction(self, painter: QPainter, box: QRect, line: Line, now: int, full: int, tone: str) -> None:
        """Such as 7/15, lined up on the stroke. The maximum gives way to a long number."""
        colour = self._ink(line) if tone == "good" or line.row.out else self.colours.tone(tone)
        font, of = self.plain if now == full else self.bold, f"/{full}"
        tail = max(self.em * 3 // 2, self.small.width(of))
        if font.width(str(now)) + tail > box.width():
            self._write(painter, box, CENTRE, str(now), colour, font)
            return
        self._write(painter, box.adjusted(0, 0, -tail, 0), RIGHT, str(now), colour, font)
        self._write(painter, box.adjusted(box.width() - tail, 1, 0, 0), LEFT, of, self.colours.muted, self.small)

    def _posture(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        posture, size = line.who.stance.posture, self.em + 2
        colour = self.faint if posture == "standing" or line.row.out else self.colours.warning
        corner = QPointF(box.left() + (box.width() - size) // 2, box.top() + (box.height() - size) // 2)
        icons.draw(painter, posture, QRectF(corner.x(), corner.y(), size, size), colour)

    def _to_hit(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        if line.to_hit and not line.row.out:
            split = box.width() * 2 // 5
            skill, lands = str(line.to_hit.score.value), percent(line.to_hit.lands)
            self._write(
                painter, box.adjusted(0, 0, split - box.width(), 0), RIGHT, skill, self.colours.accent, self.bold
            )
            self._write(painter, box.adjusted(split, 1, -4, 0), RIGHT, lands, self.colours.muted, self.small)

    def _chips(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        *chips, (last, last_box) = self.chip_boxes(box, line)
        for chip, place in chips:
            self._pill(painter, place, chip.tone)
            self._write(
                painter, place.adjusted(2, 0, -2, 0), CENTRE, chip.label, self.colours.tone(chip.tone), self.small
            )
        if last == ADD:
            self._write(painter, last_box, CENTRE, last.label, self.faint, self.plain)
        else:
            self._pill(painter, last_box, "muted")
            self._write(painter, last_box, CENTRE, last.label, self.colours.text, self.small)

    def _number(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        self._write(painter, box, CENTRE, column.text(line), self.colours.muted, self.plain)

    def _words(self, painter: QPainter, box: QRect, line: Line, column: Column) -> None:
        self._write(painter, box.adjusted(4, 0, -2, 0), LEFT, column.text(line), self._ink(line), self.small)
