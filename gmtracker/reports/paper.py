"""Pages of a PDF, filled from the top down. Lengths are CSS pixels, 96 to the inch, as in the web page."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QApplication

from gmtracker.reports.inks import INKS
from gmtracker.reports.wording import NOTICE

LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_LINE_SPACING = 1.35
_WRAP = QTextOption()
_WRAP.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
_WRAP.setUseDesignMetrics(True)


class Type(NamedTuple):
    size: int
    ink: str = "text"
    bold: bool = False
    serif: bool = False

    @property
    def leading(self) -> float:
        return self.size * _LINE_SPACING


FOOTER = Type(9, "muted")


@cache
def ink(name: str) -> QColor:
    return QColor(INKS[name])


@cache
def font(style: Type) -> QFont:
    made = QFont(["Georgia", "DejaVu Serif"] if style.serif else ["Segoe UI", "Helvetica Neue", "DejaVu Sans"])
    made.setStyleHint(QFont.StyleHint.Serif if style.serif else QFont.StyleHint.SansSerif)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setPixelSize(style.size)
    made.setBold(style.bold)
    made.setFeature(QFont.Tag("liga"), 0)  # or a search for "fight" would miss it
    return made


def printed(title: str, margin: float, fill: Callable[[Paper], None]) -> bytes:
    if QApplication.instance() is None:
        # Fonts need an application. Only X11 and Wayland need a display for one.
        QApplication(["gmtracker", *(() if sys.platform in ("win32", "darwin") else ("-platform", "offscreen"))])
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96)
    writer.setTitle(title)
    writer.setCreator("GM Tracker")
    with QPainter(writer) as painter:
        fill(Paper(writer, painter, margin))
    return bytes(file.data().data())


class Paper:
    """`y` is how far the present page is filled. The origin is inside the margins."""

    def __init__(self, writer: QPdfWriter, painter: QPainter, margin: float) -> None:
        self._writer = writer
        self._page = 1
        self.painter = painter
        self.width = writer.width() - 2 * margin
        self.height = writer.height() - 2 * margin - FOOTER.leading
        self.y = 0.0
        painter.translate(margin, margin)
        self._footer()

    def turn(self) -> None:
        self._writer.newPage()
        self._page += 1
        self.y = 0
        self._footer()

    def need(self, height: float) -> None:
        if self.y and self.y + height > self.height:
            self.turn()

    def _footer(self) -> None:
        self.cell(NOTICE, FOOTER, 0, self.height + 12, self.width - 40)
        self.cell(str(self._page), FOOTER, 0, self.height + 12, self.width, RIGHT)

    def measure(self, text: str, style: Type) -> float:
        return QFontMetricsF(font(style), self._writer).horizontalAdvance(text)

    def cell(self, text: str, style: Type, x: float, y: float, width: float, align: Qt.AlignmentFlag = LEFT) -> None:
        """One line, cut in the middle if it is too long."""
        self.painter.setFont(font(style))
        self.painter.setPen(ink(style.ink))
        metrics = QFontMetricsF(font(style), self._writer)
        fitted = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, width + 1)
        flags = align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine
        self.painter.drawText(QRectF(x, y, width, style.leading), flags, fitted)

    def wrap(self, text: str, style: Type, width: float, aside: str = "") -> QTextLayout:
        """Lines of the text, with `aside` after it in a quieter ink."""
        text = "\u2028".join(text.splitlines())
        layout = QTextLayout(f"{text}  {aside}" if aside else text, font(style), self._writer)
        layout.setTextOption(_WRAP)
        layout.setCacheEnabled(True)
        if aside:
            layout.setFormats(_quiet(len(text.encode("utf-16-le")) // 2, len(aside) + 2))
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
        layout.endLayout()
        return layout

    def paragraph(self, text: str, style: Type, indent: float = 0, aside: str = "") -> None:
        """It runs on to as many pages as it needs."""
        layout = self.wrap(text, style, self.width - indent, aside)
        self.painter.setPen(ink(style.ink))
        for index in range(layout.lineCount()):
            if self.y + style.leading > self.height:
                self.turn()
                self.painter.setPen(ink(style.ink))
            line = layout.lineAt(index)
            line.draw(self.painter, QPointF(indent, self.y + style.size - line.ascent()))
            self.y += style.leading

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.painter.fillRect(QRectF(x, y, width, height), ink(colour))

    def rule(self, colour: str = "line", thickness: float = 0.75) -> None:
        self.box(0, self.y, self.width, thickness, colour)


def _quiet(start: int, length: int) -> Sequence[QTextLayout.FormatRange]:
    span = QTextLayout.FormatRange()
    span.start, span.length = start, length
    quiet = QTextCharFormat()
    quiet.setForeground(ink("muted"))
    span.format = quiet
    return [span]
