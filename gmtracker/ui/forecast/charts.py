"""Chances as bars with their intervals, and the lengths of fights as columns."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gmtracker.forecast.tally import Estimate
from gmtracker.forecast.telling import interval
from gmtracker.rules.rolls import percent
from gmtracker.ui import theme

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SMALL = 0.85


class Bar(NamedTuple):
    estimate: Estimate
    tone: str
    series: str = ""
    hollow: bool = False  # the second of two series, which must not differ by colour alone


class Row(NamedTuple):
    label: str
    cells: tuple[tuple[Bar, ...], ...]  # for each column, a bar for each series
    marked: bool = False


class Group(NamedTuple):
    label: str
    title: str  # over its figures
    bars: tuple[Bar, ...]


def draw_bar(painter: QPainter, box: QRectF, bar: Bar) -> None:
    colours = theme.colours()
    tone = colours.tone(bar.tone)
    painter.setPen(QPen(tone, 1) if bar.hollow else Qt.PenStyle.NoPen)
    painter.setBrush(colours.wash(bar.tone) if bar.hollow else theme.mix(colours.base, tone, 0.7))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5) if bar.hollow else box, 2, 2)


def _draw_interval(painter: QPainter, low: QPointF, high: QPointF, cap: QPointF) -> None:
    painter.setPen(QPen(theme.colours().text, 1))
    painter.drawLine(low, high)
    for end in (low, high):
        painter.drawLine(end - cap, end + cap)


def _words(bar: Bar) -> str:
    return f"{bar.series}{': ' * bool(bar.series)}{bar.estimate.value:.1%} ({interval(bar.estimate)})"


class _Chart(QWidget):
    """Pointing at a part of it gives the figures."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.spots: list[tuple[QRectF, str]] = []

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            text = next((text for box, text in self.spots if box.contains(event.pos())), "")
            QToolTip.showText(event.globalPos(), theme.tip(text), self)
            return True
        return super().event(event)

    def painter(self) -> QPainter:
        self.spots = []
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return painter


class Bars(_Chart):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.headers: tuple[str, ...] = ()
        self.rows: list[Row] = []

    def show_rows(self, headers: tuple[str, ...], rows: list[Row]) -> None:
        self.headers, self.rows = headers, rows
        self.setAccessibleDescription("\n".join(map(self._describe, rows)))
        self.setVisible(bool(rows))
        self.updateGeometry()
        self.update()

    def _describe(self, row: Row) -> str:
        cells = zip(self.headers, row.cells, strict=True)
        return "\n".join([row.label, *(f"{header} {_words(bar)}".strip() for header, bars in cells for bar in bars)])

    def _row_height(self, row: Row) -> int:
        return theme.em(1.05) * len(row.cells[0]) + theme.em(0.35)

    def _header_height(self) -> int:
        return theme.em(1.1) if any(self.headers) else 0

    def sizeHint(self) -> QSize:
        return QSize(theme.em(18), self._header_height() + sum(map(self._row_height, self.rows)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with self.painter() as painter:
            names = min(theme.em(7.5), self.width() * 0.32)
            column, top = (self.width() - names) / max(len(self.headers), 1), self._header_height()
            painter.setFont(theme.font(_SMALL))
            painter.setPen(theme.colours().muted)
            for at, header in enumerate(self.headers):
                painter.drawText(QRectF(names + at * column + theme.em(2.9), 0, column, top), _LEFT, header)
            for row in self.rows:
                box = QRectF(0, top, self.width(), self._row_height(row))
                self.spots.append((box, self._describe(row)))
                self._paint_row(painter, box, row, names, column)
                top += self._row_height(row)

    def _paint_row(self, painter: QPainter, box: QRectF, row: Row, names: float, column: float) -> None:
        painter.setFont(theme.font(bold=row.marked, joined=True))
        painter.setPen(theme.colours().text)
        label = theme.metrics(bold=row.marked).elidedText(row.label, Qt.TextElideMode.ElideRight, int(names))
        painter.drawText(QRectF(0, box.top(), names, box.height()), _LEFT, label)
        for at, bars in enumerate(row.cells):
            for line, bar in enumerate(bars):
                top = box.top() + theme.em(0.35) / 2 + line * theme.em(1.05)
                self._paint_cell(painter, QRectF(names + at * column, top, column, theme.em(1.05)), bar)

    def _paint_cell(self, painter: QPainter, cell: QRectF, bar: Bar) -> None:
        colours, (value, low, high) = theme.colours(), bar.estimate
        painter.setPen(colours.text)
        painter.drawText(QRectF(cell.left(), cell.top(), theme.em(2.6), cell.height()), _RIGHT, percent(value))
        track = cell.adjusted(theme.em(2.9), 2, -1, -2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.mix(colours.window, colours.line, 0.55))
        painter.drawRoundedRect(track, 2, 2)
        if (length := track.width() * value) >= 1:
            draw_bar(painter, QRectF(track.left(), track.top(), length, track.height()), bar)
        ends = (QPointF(track.left() + track.width() * share, track.center().y()) for share in (low, high))
        _draw_interval(painter, next(ends), next(ends), QPointF(0, track.height() / 4))


class Columns(_Chart):
    """A group of columns for each label, on a scale that fits the tallest."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.groups: list[Group] = []

    def show_groups(self, groups: list[Group]) -> None:
        self.groups = groups
        self.setAccessibleDescription("\n".join(map(self._describe, groups)))
        self.update()

    def _describe(self, group: Group) -> str:
        return "\n".join([group.title, *map(_words, group.bars)])

    def sizeHint(self) -> QSize:
        return QSize(theme.em(18), theme.em(5))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.groups:
            return
        with self.painter() as painter:
            colours, tallest = theme.colours(), max(bar.estimate.high for group in self.groups for bar in group.bars)
            plot = QRectF(theme.em(2.2), theme.em(0.45), 0, self.height() - theme.em(1.5))
            plot.setRight(self.width() - 1)
            painter.setFont(theme.font(_SMALL))
            for share, y in ((tallest, plot.top()), (0, plot.bottom())):
                painter.setPen(colours.line)
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                painter.setPen(colours.muted)
                painter.drawText(QRectF(0, y - theme.em(0.5), theme.em(1.9), theme.em(1)), _RIGHT, f"{share:.0%}")
            slot = plot.width() / len(self.groups)
            widest = max(theme.metrics(_SMALL).horizontalAdvance(group.label) for group in self.groups)
            every, last = int((widest + theme.GAP) // slot) + 1, len(self.groups) - 1
            for at, group in enumerate(self.groups):
                box = QRectF(plot.left() + at * slot, plot.top(), slot, plot.height())
                self.spots.append((QRectF(box.left(), 0, slot, self.height()), self._describe(group)))
                self._paint_group(painter, box, group.bars, tallest)
                if (last - at) % every == 0:
                    painter.setPen(colours.muted)
                    left = min(box.center().x() - widest / 2, self.width() - widest)
                    painter.drawText(
                        QRectF(left, box.bottom(), widest, theme.em(1)), Qt.AlignmentFlag.AlignCenter, group.label
                    )

    def _paint_group(self, painter: QPainter, box: QRectF, bars: tuple[Bar, ...], tallest: float) -> None:
        width = min(box.width() - 2, theme.em(2.5)) / len(bars)
        for at, bar in enumerate(bars):
            left = box.center().x() + (at - len(bars) / 2) * width
            value, low, high = (box.bottom() - box.height() * share / tallest for share in bar.estimate)
            if bar.estimate.value:
                draw_bar(painter, QRectF(left, value, width, box.bottom() - value), bar)
                middle = left + width / 2
                _draw_interval(painter, QPointF(middle, low), QPointF(middle, high), QPointF(min(2, width / 4), 0))


class Legend(_Chart):
    def __init__(self) -> None:
        super().__init__("The two rulesets")
        self.bars: tuple[Bar, ...] = ()

    def show_series(self, bars: tuple[Bar, ...]) -> None:
        self.bars = bars
        self.setAccessibleDescription(", then ".join(bar.series for bar in bars))
        self.setVisible(len(bars) > 1)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(18), theme.em(1.2))

    def paintEvent(self, event: QPaintEvent) -> None:
        with self.painter() as painter:
            half = self.width() / 2
            for at, bar in enumerate(self.bars):
                draw_bar(painter, QRectF(at * half, theme.em(0.25), theme.em(1.2), theme.em(0.7)), bar)
                box = QRectF(at * half + theme.em(1.5), 0, half - theme.em(1.8), self.height())
                painter.setPen(theme.colours().text)
                painter.drawText(
                    box, _LEFT, theme.metrics().elidedText(bar.series, Qt.TextElideMode.ElideRight, int(box.width()))
                )
                self.spots.append((QRectF(at * half, 0, half, self.height()), bar.series))
