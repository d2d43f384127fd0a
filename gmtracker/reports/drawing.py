"""The chart's shapes on a Qt painter, for the PDF and the window."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from gmtracker.reports.chart import Area, Block, Point

_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_MOST_JOINED = 12  # joining a line's segments costs several times what drawing them does


def draw_chart(painter: QPainter, block: Block, ink: Callable[[str], QColor], font: QFont) -> None:
    """One unit of the block is one of the painter's."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _fill(painter, block.areas, ink)
    for line in block.lines:
        pen = QPen(ink(line.ink), line.width, Qt.PenStyle.DashLine if line.dashed else Qt.PenStyle.SolidLine)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        if len(line.points) > _MOST_JOINED:
            painter.drawLines([QLineF(*start, *end) for start, end in pairwise(line.points)])
        else:
            painter.drawPolyline(_polygon(line.points))
    _fill(painter, block.markers, ink)
    sized = QFont(font)
    for label in block.labels:
        sized.setPixelSize(max(1, round(label.size)))
        painter.setFont(sized)
        painter.setPen(ink(label.ink))
        width = QFontMetricsF(sized, painter.device()).horizontalAdvance(label.text)
        painter.drawText(QPointF(label.x - width * _SHARE_BEFORE_ANCHOR[label.anchor], label.y), label.text)
    painter.restore()


def _fill(painter: QPainter, areas: Sequence[Area], ink: Callable[[str], QColor]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for area in areas:
        colour = QColor(ink(area.ink))
        colour.setAlphaF(area.opacity)
        painter.setBrush(colour)
        painter.drawPolygon(_polygon(area.points))


def _polygon(points: Sequence[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])
