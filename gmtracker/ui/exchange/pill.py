"""A button whose words may change on every step without the window being laid out again."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QMenu, QSizePolicy, QWidget

from gmtracker.ui import theme
from gmtracker.ui.flat import close_up_columns
from gmtracker.ui.lettering import CENTRE, LEFT, RIGHT
from gmtracker.ui.popup import new_menu

_RIM = 2
_SMALL = 0.85


class Face(NamedTuple):
    words: str = ""
    note: str = ""  # a second, smaller line
    on: bool = False  # chosen, or changed from the usual
    tone: theme.Tone = "text"
    tip: str = ""


class Pill(QAbstractButton):
    def __init__(
        self,
        name: str,
        press: Callable[[], object] | None = None,
        *,
        menu: Callable[[QMenu], object] | None = None,
        lines: float = 1,
        primary: bool = False,
    ) -> None:
        super().__init__()
        self.name, self.face, self.lines, self.primary, self._fill = name, Face(name), lines, primary, menu
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: press() if press else self._drop_down())

    def wear(self, face: Face) -> None:
        if face != self.face:
            if face.tip != self.face.tip:
                self.setToolTip(theme.tip(face.tip))
            self.update(self._inside() if face.on == self.face.on else self.rect())
            self.face = face
            self.setAccessibleDescription(", ".join(filter(None, (face.words, face.note, "chosen" * face.on))))

    def sizeHint(self) -> QSize:
        return QSize(theme.em(3), theme.em(self.lines) + 8)

    def _drop_down(self) -> None:
        if self._fill:
            menu = new_menu(self)
            self._fill(menu)
            close_up_columns(menu)
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, face, live = theme.colours(), self.face, self.isEnabled()
        solid, bold = self.primary and live, face.on or self.primary
        fill = colours.accent if solid else colours.selection if face.on and live else colours.button
        if live and (self.isDown() or self.underMouse()):
            fill = theme.mix(fill, colours.text, 0.16 if self.isDown() else 0.06)
        with QPainter(self) as painter:
            if self._inside().contains(event.rect()):
                painter.fillRect(event.rect(), fill)
            else:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(colours.text if self.hasFocus() else colours.accent if live and bold else colours.line)
                painter.setBrush(fill)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme.RADIUS, theme.RADIUS)
            self._write(painter, colours.base if solid else colours.tone(face.tone) if live else colours.faded, bold)

    def _inside(self) -> QRect:
        """Where the words go, clear of the rim."""
        return self.rect().adjusted(_RIM, _RIM, -_RIM, -_RIM)

    def _write(self, painter: QPainter, ink: QColor, bold: bool) -> None:
        face, letters, width, height = self.face, theme.letters(1, bold), self.width(), self.height()
        left = max(_RIM, min(6, (width - letters.width(face.words)) // 4))
        width -= 2 * left
        painter.setClipRect(self._inside())
        if face.note:
            small = theme.em(_SMALL)
            theme.letters(_SMALL).write(painter, (left, height - small - 3, width, small), face.note, ink, CENTRE)
            height -= small
        if self._fill:
            letters.write(painter, (left, 0, width, height), "▾", ink, RIGHT)
            width -= theme.em(0.7)
        letters.write(painter, (left, 0, width, height), face.words, ink, LEFT if self._fill else CENTRE)


class WordPill(Pill):
    """It keeps room for one short word, which would mean nothing if it were cut."""

    def __init__(self, name: str, press: Callable[[], object], word: str, *, lines: float) -> None:
        super().__init__(name, press, lines=lines)
        self._word = word
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.letters(1, True).width(self._word) + 4 * _RIM, super().sizeHint().height())


def line_of(*parts: tuple[QWidget, int]) -> QHBoxLayout:
    """Widgets side by side, each with its share of the width."""
    line = QHBoxLayout()
    line.setContentsMargins(0, 0, 0, 0)
    line.setSpacing(4)
    for widget, share in parts:
        line.addWidget(widget, share)
    return line
