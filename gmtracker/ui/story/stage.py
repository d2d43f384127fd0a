"""Where each part of the players' board goes on a screen of any size, and how its heading is drawn."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QRegion

from gmtracker.reports.board import Board, Card
from gmtracker.reports.players import Owed
from gmtracker.reports.story import Figure
from gmtracker.reports.wording import round_title
from gmtracker.ui.lettering import RIGHT
from gmtracker.ui.story.cards import INK, draw_card, draw_face, draw_tile, slab, write

type Box = tuple[float, float, float, float]
_MOST_FULL_CARDS = 15
_HEADING = 0.21  # shares of the screen's height
_TALLEST_CARD = 0.3
_PARTY_ROW = 0.135


class Piece(NamedTuple):
    """Equal pieces look the same."""

    box: Box
    draw: Callable[[QPainter, QRectF, Any], None]
    content: object


def headlines(board: Board) -> tuple[str, str, str]:
    if board.finished:
        return round_title(board.round) if board.round else "", "The fight is over", ""
    if board.acting is None:
        first = f"{'Next' if board.round else 'First'}: {board.next}" if board.next else ""
        return round_title(board.round), "Get ready" if board.size else "Nobody in sight", first
    return round_title(board.round), board.acting.name, f"Next: {board.next}" if board.next else ""


def arrange(board: Board, width: float, height: float, *, hint: bool) -> list[Piece]:
    unit = min(height, width * 0.625)
    margin, tall = unit * 0.028, unit * _HEADING
    inner = width - 2 * margin
    owed = inner * 0.42 if board.owed else 0
    heading = (margin, margin, inner - owed - margin * bool(owed), tall)
    pieces = [Piece(heading, _draw_heading, (board.acting and _face_only(board.acting), headlines(board)))]
    if owed:
        pieces.append(Piece((width - margin - owed, margin, owed, tall), _draw_owed, board.owed))
    more = board.size - len(board.cards)
    notes = (f"and {more:,} more in the order" * bool(more), "Double-click or press F11 for full screen" * hint)
    pieces.append(Piece((margin, height - 1.4 * margin, inner, 1.3 * margin), _draw_footnote, notes))

    top, bottom, gap = tall + 2 * margin, height - 1.5 * margin, margin * 0.4
    if board.size <= _MOST_FULL_CARDS:
        cells = _grid(len(board.cards), (margin, top, inner, bottom - top), gap, 3.7, unit * _TALLEST_CARD)
        return [*pieces, *_pieces(cells, draw_card, board.cards)]
    if board.party:
        # Tiles have no room for numbers, so the party's go in a band of their own.
        band = unit * _PARTY_ROW * (1 if len(board.party) <= 4 else 1.7)
        cells = _grid(len(board.party), (margin, bottom - band, inner, band), gap, 3.2, band)
        pieces += _pieces(cells, draw_card, board.party)
        bottom -= band + margin * 0.7
    cells = _grid(len(board.cards), (margin, top, inner, bottom - top), gap * 0.6, 4.4, unit * 0.12)
    return [*pieces, *_pieces(cells, draw_tile, board.cards)]


def _face_only(figure: Figure) -> Figure:
    """So that a wound does not draw the heading again."""
    return Figure(figure.name, figure.side, "", False, (), figure.portrait, figure.colour)


def _pieces(cells: Iterator[Box], how: Callable[[QPainter, QRectF, Card], None], cards: Sequence[Card]) -> list[Piece]:
    return [Piece(cell, how, card) for cell, card in zip(cells, cards, strict=True)]


def _grid(count: int, box: Box, gap: float, aspect: float, tallest: float) -> Iterator[Box]:
    """The largest cells that are at least `aspect` times as wide as tall, in columns to be read downward."""
    left, top, width, height = box

    def cell(columns: int) -> tuple[float, float]:
        across = (width + gap) / columns - gap
        return min((height + gap) / math.ceil(count / columns) - gap, across / aspect, tallest), across

    if count:
        # Another column must be worth it, since one list is easier to read.
        columns = max(range(1, count + 1), key=lambda columns: cell(columns)[0] * 0.96**columns)
        (down, across), rows = cell(columns), math.ceil(count / columns)
        for index in range(count):
            yield left + index // rows * (across + gap), top + index % rows * (down + gap), across, down


def draw(painter: QPainter, pieces: Iterable[Piece], region: QRegion) -> None:
    painter.fillRect(region.boundingRect(), INK.window)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    for piece in pieces:
        box = QRectF(*piece.box)
        if region.intersects(box.toAlignedRect()):
            piece.draw(painter, box, piece.content)


def _band(box: QRectF, top: float, height: float) -> QRectF:
    return QRectF(box.left(), box.top() + box.height() * top, box.width(), box.height() * height)


def _draw_heading(painter: QPainter, box: QRectF, content: tuple[Figure | None, tuple[str, str, str]]) -> None:
    acting, (number, name, following) = content
    if acting:
        draw_face(painter, QRectF(box.left(), box.top(), box.height(), box.height()), acting)
        box = box.adjusted(box.height() * 1.14, 0, 0, 0)
    write(painter, _band(box, 0, 0.24), number.upper(), INK.accent, bold=True)
    write(painter, _band(box, 0.22, 0.52), name, INK.text, bold=True)
    write(painter, _band(box, 0.73, 0.27), following, INK.muted)


def _draw_owed(painter: QPainter, box: QRectF, owed: tuple[Owed, ...]) -> None:
    slab(painter, box, INK.wash("warning"), INK.warning)
    pad = box.height() * 0.1
    box = box.adjusted(1.4 * pad, 0.7 * pad, -1.4 * pad, -0.7 * pad)
    first, later = owed[0], ", ".join(f"{roll.name} ({roll.label})" for roll in owed[1:4])
    top = 0 if later else 0.1
    write(painter, _band(box, top, 0.3), f"{first.name}: {first.label}", INK.text, bold=True)
    write(painter, _band(box, top + 0.3, 0.48), first.call, INK.warning, bold=True)
    if later:
        write(painter, _band(box, 0.79, 0.21), f"Then {later}{', and more' * (len(owed) > 4)}", INK.muted)


def _draw_footnote(painter: QPainter, box: QRectF, notes: tuple[str, str]) -> None:
    write(painter, box, notes[0], INK.text)
    write(painter, _band(box, 0.1, 0.8), notes[1], INK.muted, align=RIGHT)
