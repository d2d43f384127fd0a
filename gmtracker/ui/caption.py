"""One line of plain text that may change on every step."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from gmtracker.ui import theme


class Caption(QLabel):
    """A label's `setText` has the whole window laid out again. This keeps its size, and cuts what does not fit."""

    def __init__(
        self,
        tone: theme.Tone = "text",
        *,
        scale: float = 1,
        bold: bool = False,
        span: float = 0,
        least: float | None = None,
    ) -> None:
        super().__init__()
        self.words, self.tone, self.scale, self.bold, self.span = "", tone, scale, bold, span
        self.least = span if least is None else least
        self.kept = ""  # the end of the words, which is the last to be cut

    def show_words(self, words: str, tone: theme.Tone | None = None) -> None:
        if words != self.words or tone not in (None, self.tone):
            self.words, self.tone = words, tone or self.tone
            self.setAccessibleName(words)
            self.update()

    def show_with_tip(self, words: str, tone: theme.Tone | None = None) -> None:
        """For words that may be cut short."""
        if words != self.words:
            self.setToolTip(theme.tip(words))
        self.show_words(words, tone)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(self.span), theme.em(self.scale))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(self.least), theme.em(self.scale))

    def paintEvent(self, event: QPaintEvent) -> None:
        box, ink = (0, 0, self.width(), self.height()), theme.colours().tone(self.tone)
        letters, start = theme.letters(self.scale, self.bold), self.words.removesuffix(self.kept)
        if self.kept:
            start = letters.cut(start, box[2] - letters.width(self.kept) - 1, True)[0]
        with QPainter(self) as painter:
            letters.write(painter, box, start + self.kept, ink)
