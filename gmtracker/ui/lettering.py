"""Single lines of text, written in a box and cut short if they do not fit."""

from functools import lru_cache
from unicodedata import bidirectional

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

Box = tuple[int, int, int, int]  # left, top, width, height
LEFT, CENTRE, RIGHT = 0, 1, 2  # halves of the spare room that come before the line

_KEPT = 200
_LONGEST = 600  # characters; no box has room for more
_AT_THE_END, _IN_THE_MIDDLE = Qt.TextElideMode.ElideRight, Qt.TextElideMode.ElideMiddle


class Letters:
    """One font. Qt's own text in a rectangle is laid out as a paragraph, which takes half as long again."""

    def __init__(self, font: QFont) -> None:
        self._font, self._metrics = font, QFontMetrics(font)
        self._ascent, self._height = self._metrics.ascent(), self._metrics.height()
        self.width = lru_cache(_KEPT)(self._metrics.horizontalAdvance)
        self.cut = lru_cache(_KEPT)(self._cut)

    def write(
        self, painter: QPainter, box: Box, text: str, ink: QColor, align: int = LEFT, *, keep_end: bool = False
    ) -> int:
        """Gives the width that it takes. `keep_end` is for names, since copies differ only in their last number."""
        left, top, room, height = box
        text, width = self.cut(text[:_LONGEST], room, keep_end)
        painter.setFont(self._font)
        painter.setPen(ink)
        painter.drawText(left + (room - width) * align // 2, top + (height - self._height) // 2 + self._ascent, text)
        return width

    def _cut(self, text: str, room: int, keep_end: bool = False) -> tuple[str, int]:
        """As much as fits, and its width."""
        if not text.isprintable():
            text = " ".join(text.split())
        if self.width(text) > room:
            text = self._metrics.elidedText(text, _IN_THE_MIDDLE if keep_end else _AT_THE_END, room)
            if text == "…":
                return "", 0
        if text and bidirectional(text[0]) in ("R", "AL"):
            text = f"\N{LEFT-TO-RIGHT MARK}{text}"  # or an Arabic or Hebrew name turns the whole sentence round
        return text, self.width(text)
