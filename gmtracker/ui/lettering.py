"""Single lines of text, written in a box and cut short if they do not fit."""

import re
from functools import cached_property, lru_cache
from unicodedata import bidirectional

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

type Box = tuple[int, int, int, int]  # left, top, width, height
LEFT, CENTRE, RIGHT = 0, 1, 2  # halves of the spare room that come before the line

_KEPT = 200
_LONGEST = 600  # characters; no box has room for more
_AT_THE_END, _IN_THE_MIDDLE = Qt.TextElideMode.ElideRight, Qt.TextElideMode.ElideMiddle
_ARABIC = re.compile("[\u0600-\u06ff]")


def joins_up(text: str) -> bool:
    """Whether it needs a font that shapes. Asked not to, Qt still shapes the Indic scripts, but not Arabic."""
    return not text.isascii() and bool(_ARABIC.search(text))


def shaping(font: QFont) -> QFont:
    shaped = QFont(font)
    shaped.setStyleStrategy(QFont.StyleStrategy.PreferDefault)
    return shaped


class Letters:
    """One font. Qt's own text in a rectangle is laid out as a paragraph, which takes half as long again."""

    def __init__(self, font: QFont) -> None:
        self._font, self._metrics = font, QFontMetrics(font)
        self._ascent, self._height = self._metrics.ascent(), self._metrics.height()
        self.width = lru_cache(_KEPT)(self._width)
        self.cut = lru_cache(_KEPT)(self._cut)

    def write(
        self, painter: QPainter, box: Box, text: str, ink: QColor, align: int = LEFT, *, keep_end: bool = False
    ) -> int:
        """Gives the width that it takes. `keep_end` is for names, since copies differ only in their last number."""
        left, top, room, height = box
        text, width, font = self.cut(text[:_LONGEST], room, keep_end)
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(left + (room - width) * align // 2, top + (height - self._height) // 2 + self._ascent, text)
        return width

    def _width(self, text: str) -> int:
        """Wrapping Qt's own method would ask for its docstring, for which PySide loads all its signatures: 20 ms."""
        return self._metrics.horizontalAdvance(text)

    def _cut(self, text: str, room: int, keep_end: bool = False) -> tuple[str, int, QFont]:
        """As much as fits, its width, and the font for it."""
        if not text.isprintable():
            text = " ".join(text.split())
        letters = self._joined if joins_up(text) else self
        if letters.width(text) > room:
            text = letters._metrics.elidedText(text, _IN_THE_MIDDLE if keep_end else _AT_THE_END, room)
            if text == "…":
                text = ""
        if text and bidirectional(text[0]) in ("R", "AL"):
            text = f"\N{LEFT-TO-RIGHT MARK}{text}"  # or an Arabic or Hebrew name turns the whole sentence round
        return text, letters.width(text), letters._font

    @cached_property
    def _joined(self) -> Letters:
        return Letters(shaping(self._font))
