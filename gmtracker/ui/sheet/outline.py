"""A body to point at: for choosing a hit location, and for showing the DR on each."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QToolTip, QWidget

from gmtracker.rules.body import HUMANOID, Body
from gmtracker.rules.value import Refusal
from gmtracker.ui import theme
from gmtracker.ui.sheet.figure import HEIGHT, WIDTH, Anatomy, Part, figure

_Labels = tuple[tuple[str, str], ...]
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}
_NEAR = 7  # a click this far outside a thin limb, in the figure's units, still means it


class _Look(NamedTuple):
    width: int
    height: int
    ratio: float
    dark: bool
    line: int


class BodyOutline(QWidget):
    picked = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.current = ""
        self._body = HUMANOID
        self._labels: _Labels = ()
        self._crippled: frozenset[str] = frozenset()
        self._pointed = ""  # under the mouse, or reached by the arrow keys
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, the single keys are still the list's
        self.setMinimumSize(60, 96)
        self.setAccessibleName("Hit location")

    def sizeHint(self) -> QSize:
        return QSize(theme.em(6), theme.em(10))

    def set_body(self, body: Body, labels: Mapping[str, str] | None = None, crippled: Iterable[str] = ()) -> None:
        """`labels` are short texts by location name, drawn where they fit."""
        shown = (body, tuple((labels or {}).items()), frozenset(filter(None, (_find(body, name) for name in crippled))))
        if shown != (self._body, self._labels, self._crippled):
            self._body, self._labels, self._crippled = shown
            self.current, self._pointed = _find(body, self.current), ""
            self.update()

    def set_current(self, name: str) -> None:
        if (name := _find(self._body, name)) != self.current:
            self.current = name
            self.setAccessibleDescription(self._describe(name))
            self.update()

    def position_of(self, name: str) -> QPointF:
        """A point of the widget that is on this location."""
        return self._placing().map(next(part.anchor for part in self._parts() if part.name == name))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        look = _Look(self.width(), self.height(), self.devicePixelRatioF(), theme.colours().dark, theme.em(1))
        painter.drawPixmap(0, 0, _picture(_anatomy(self._body), self._labels, self._crippled, self.current, look))
        if marked := self._pointed or (self.hasFocus() and (self.current or self._body.torso.name)):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colours().text, 1.5))
            for part in self._parts():
                if part.name == marked:
                    painter.drawPath(self._placing().map(part.path))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._at(event.position()))
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._pointed else Qt.CursorShape.ArrowCursor)

    def leaveEvent(self, event: QEvent) -> None:
        self._point("")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (name := self._at(event.position())):
            self._pick(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows go from head to foot, a letter goes to the next location that begins with it, and Enter picks."""
        heights = {part.name: (round(part.anchor.y()), part.anchor.x()) for part in reversed(self._parts())}
        names = sorted(heights, key=heights.__getitem__)
        here = self._pointed or self.current or self._body.torso.name
        at, letter = names.index(here), event.text().strip().casefold()
        onward = [name for name in names[at + 1 :] + names[: at + 1] if letter and name.casefold().startswith(letter)]
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(here)
        elif event.key() in _STEPS or onward:
            self._point(onward[0] if onward else names[(at + _STEPS[event.key()]) % len(names)])
            self.setAccessibleDescription(self._describe(self._pointed))
            self._explain(self._pointed)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self._explain(self._at(QPointF(event.pos())))
            return True
        if event.type() == QEvent.Type.FocusOut:
            self._point("")
        return super().event(event)

    def _pick(self, name: str) -> None:
        self.set_current(name)
        self.picked.emit(name)

    def _point(self, name: str) -> None:
        if name != self._pointed:
            self._pointed = name
            self.update()

    def _explain(self, name: str) -> None:
        if name:
            QToolTip.showText(self.mapToGlobal(self.position_of(name).toPoint()), theme.tip(self._describe(name)), self)
        else:
            QToolTip.hideText()

    def _describe(self, name: str) -> str:
        words = (name, dict(self._labels).get(name), "crippled" if name in self._crippled else "")
        return ", ".join(filter(None, words))

    def _parts(self) -> tuple[Part, ...]:
        return figure(_anatomy(self._body))

    def _placing(self) -> QTransform:
        return _fit(self.width(), self.height())

    def _at(self, position: QPointF) -> str:
        point = self._placing().inverted()[0].map(position)
        around = QPainterPath()
        around.addEllipse(point, _NEAR, _NEAR)
        front_first = self._parts()[::-1]
        under = next((part.name for part in front_first if part.path.contains(point)), "")
        return under or next((part.name for part in front_first if part.path.intersects(around)), "")


def _find(body: Body, name: str) -> str:
    """The name under which the body lists this location, or "" if it has none such."""
    names = [place.name for place in body.locations]
    if not name or name in names:
        return name
    try:
        found = body.find(name)
    except Refusal:
        return ""
    return found.name if found.name in names else body.find(found.kind).name


@lru_cache(maxsize=64)
def _anatomy(body: Body) -> Anatomy:
    return tuple((place.name, place.kind) for place in body.locations)


def _fit(width: int, height: int) -> QTransform:
    scale = min((width - 2) / WIDTH, (height - 2) / HEIGHT)
    return QTransform(scale, 0, 0, scale, (width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2)


@lru_cache(maxsize=32)
def _picture(anatomy: Anatomy, labels: _Labels, crippled: frozenset[str], current: str, look: _Look) -> QPixmap:
    picture, colours = _bare(anatomy, crippled, current, look).copy(), theme.colours()
    placing, texts = _fit(look.width, look.height), dict(labels)
    scale = 0.85 if placing.m11() > 1.1 else 0.7
    with QPainter(picture) as painter:
        painter.setFont(theme.font(scale))
        for part in figure(anatomy):
            if not (text := texts.get(part.name)):
                continue
            room, ink = placing.mapRect(part.path.boundingRect()), theme.metrics(scale).tightBoundingRect(text)
            if ink.width() <= room.width() - 2 and ink.height() <= room.height() - 1:
                painter.setPen(colours.base if part.name == current else colours.text)
                painter.drawText(placing.map(part.anchor) - QRectF(ink).center(), text)
    return picture


@lru_cache(maxsize=16)
def _bare(anatomy: Anatomy, crippled: frozenset[str], current: str, look: _Look) -> QPixmap:
    """Curves are slow to fill, and the same few figures come round turn after turn."""
    colours, placing = theme.colours(), _fit(look.width, look.height)
    picture = QPixmap(round(look.width * look.ratio), round(look.height * look.ratio))
    picture.setDevicePixelRatio(look.ratio)
    picture.fill(Qt.GlobalColor.transparent)
    flesh, edge, hatch = (
        theme.mix(colours.base, over, share)
        for over, share in ((colours.muted, 0.16), (colours.muted, 0.7), (colours.danger, 0.6))
    )
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for part in figure(anatomy):
            path, hurt, chosen = placing.map(part.path), part.name in crippled, part.name == current
            painter.setPen(QPen(colours.danger if hurt else colours.accent if chosen else edge, 1))
            painter.setBrush(colours.accent if chosen else colours.wash("danger") if hurt else flesh)
            painter.drawPath(path)
            if hurt:
                painter.fillPath(path, QBrush(hatch, Qt.BrushStyle.BDiagPattern))
    return picture
