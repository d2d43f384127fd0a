"""A button whose words may change on every step without the window being laid out again."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QMenu, QSizePolicy, QWidget

from gmtracker.ui import theme
from gmtracker.ui.caption import LEFT
from gmtracker.ui.popup import new_menu

_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
_ELIDE = Qt.TextElideMode.ElideRight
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
            self.face = face
            self.setAccessibleDescription(", ".join(filter(None, (face.words, face.note, "chosen" * face.on))))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(3), theme.em(self.lines) + 8)

    def _drop_down(self) -> None:
        if self._fill:
            menu = new_menu(self)
            self._fill(menu)
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw(painter)

    def _draw(self, painter: QPainter) -> None:
        colours, face, live = theme.colours(), self.face, self.isEnabled()
        solid = self.primary and live
        fill = colours.accent if solid else colours.selection if face.on and live else colours.button
        if live and (self.isDown() or self.underMouse()):
            fill = theme.mix(fill, colours.text, 0.16 if self.isDown() else 0.06)
        ink = (
            colours.base
            if solid
            else colours.tone(face.tone)
            if live
            else theme.mix(colours.window, colours.muted, 0.6)
        )
        bold = face.on or self.primary
        padding = max(2, min(6, (self.width() - theme.metrics(bold=bold).horizontalAdvance(face.words)) // 4))
        box = self.rect().adjusted(padding, 0, -padding, 0)
        painter.setPen(colours.text if self.hasFocus() else colours.accent if live and bold else colours.line)
        painter.setBrush(fill)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme.RADIUS, theme.RADIUS)
        painter.setPen(ink)
        if face.note:
            lower = QRect(box.left(), box.bottom() - theme.em(_SMALL) - 2, box.width(), theme.em(_SMALL))
            painter.setFont(theme.font(_SMALL))
            painter.drawText(lower, _CENTRE, theme.metrics(_SMALL).elidedText(face.note, _ELIDE, lower.width()))
            box.setBottom(lower.top() + 2)
        painter.setFont(theme.font(bold=bold))
        if self._fill:
            painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, "▾")
            box.setRight(box.right() - theme.em(0.7))
        words = theme.metrics(bold=bold).elidedText(face.words, _ELIDE, box.width())
        painter.drawText(box, LEFT if self._fill else _CENTRE, words)


def line_of(*parts: tuple[QWidget, int]) -> QHBoxLayout:
    """Widgets side by side, each with its share of the width."""
    line = QHBoxLayout()
    line.setContentsMargins(0, 0, 0, 0)
    line.setSpacing(4)
    for widget, share in parts:
        line.addWidget(widget, share)
    return line
