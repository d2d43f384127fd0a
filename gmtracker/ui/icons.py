"""Line icons, drawn in the scheme's colours. Drawing them costs less at launch than loading Qt's SVG reader."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication

from gmtracker.ui import theme

GRID = 16
_PIXELS = 64

# Strokes on a 16 x 16 grid, set apart by semicolons: a run of points, "o x y radius", or "c" and a cubic curve.
_STROKES = {
    "next": "3.5 3 10 8 3.5 13 3.5 3; 13 3 13 13",
    "undo": "6 2.5 2.5 6 6 9.5; 2.5 6 9 6; c 9 6 15 6 15 13.5 9 13.5; 9 13.5 6.5 13.5",
    "redo": "10 2.5 13.5 6 10 9.5; 13.5 6 7 6; c 7 6 1 6 1 13.5 7 13.5; 7 13.5 9.5 13.5",
    "add": "8 3 8 13; 3 8 13 8",
    "minus": "3 8 13 8",
    "close": "4 4 12 12; 12 4 4 12",
    "check": "3 8.5 6.5 12 13 4.5",
    "export": "8 10 8 2; 5 5 8 2 11 5; 2.5 9.5 2.5 13.5 13.5 13.5 13.5 9.5",
    "import": "8 2 8 10; 5 7 8 10 11 7; 2.5 9.5 2.5 13.5 13.5 13.5 13.5 9.5",
    "rules": "8 4 2 2.8 2 12 8 13.5 14 12 14 2.8 8 4 8 13.5",
    "screen": "1.5 3 14.5 3 14.5 11 1.5 11 1.5 3; 8 11 8 13.8; 5 13.8 11 13.8",
    "dice": "2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5 2.5 2.5; o 5.5 5.5 0.4; o 8 8 0.4; o 10.5 10.5 0.4",
    "search": "o 7 7 4.5; 10.4 10.4 14 14",
    "sword": "13.5 2.5 13.2 5.5 7.5 11; 13.5 2.5 10.5 2.8 5 8.5; 3.5 7.5 8.5 12.5; 6 10 2.5 13.5",
    "shield": "3 8 3 3.5 8 2 13 3.5 13 8; c 13 8 13 11 10.5 13 8 14; c 3 8 3 11 5.5 13 8 14",
    "hidden": "c 1.5 8 5 2.5 11 2.5 14.5 8; c 1.5 8 5 13.5 11 13.5 14.5 8; o 8 8 1.5; 3 14 13 2",
    "shown": "c 1.5 8 5 2.5 11 2.5 14.5 8; c 1.5 8 5 13.5 11 13.5 14.5 8; o 8 8 1.5",
    "copy": "5.5 5.5 13.5 5.5 13.5 13.5 5.5 13.5 5.5 5.5; 2.5 10.5 2.5 2.5 10.5 2.5",
    "remove": "2.5 4.5 13.5 4.5; 6 4.5 6 2.5 10 2.5 10 4.5; 4 4.5 4.7 13.5 11.3 13.5 12 4.5",
    "edit": "2.5 13.5 3.2 10.3 11 2.5 13.5 5 5.7 12.8 2.5 13.5",
    "folder": "2 3.5 6.5 3.5 8 5.5 14 5.5 14 12.5 2 12.5 2 3.5",
    "flag": "3.5 14 3.5 2.5 13 2.5 10.5 5.8 13 9 3.5 9",
    "warning": "8 2 14.5 13.5 1.5 13.5 8 2; 8 6.5 8 9; o 8 11.3 0.1",
    "prompt": "5.5 3.5 10.5 8 5.5 12.5",
    "back": "10.5 3.5 5.5 8 10.5 12.5",
    "up": "3.5 10.5 8 5.5 12.5 10.5",
    "reserve": "4 2 12 2; 4 14 12 14; 5 2 5 4.5 11 11.5 11 14; 11 2 11 4.5 5 11.5 5 14",
    "standing": "o 8 2.8 1.2; 8 5.5 8 9.5; 6 14.5 8 9.5 10 14.5; 5 9 8 5.5 11 9",
    "crouching": "o 10 4.8 1.2; 8.5 7 5.5 10.5 9 11.5 6.5 14.5; 8.5 7 10 9.5 12.5 9.5",
    "kneeling": "o 8 4.3 1.2; 8 7 7.5 11 6.5 14.5 3 14.5; 7.5 11 11.5 11 11.5 14.5; 8 7.5 11 9",
    "sitting": "o 5 6.3 1.2; 5 9 5 14.5 9.5 11.5 13 14.5; 5 9.5 8.5 10.5",
    "crawling": "o 13 8 1.2; 11 14.5 10.5 10 5.5 10.5 5.5 14.5 2 14.5",
    "lying": "o 2.8 12.5 1.2; 5.5 13 10 13 12 11 14.5 13.5",
}


@cache
def _path(name: str) -> QPainterPath:
    path = QPainterPath()
    for stroke in _STROKES[name].split("; "):
        numbers = [float(word) for word in stroke.lstrip("oc").split()]
        first, *rest = (QPointF(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False))
        if stroke[0] == "o":
            path.addEllipse(first, numbers[2], numbers[2])
            continue
        path.moveTo(first)
        if stroke[0] == "c":
            path.cubicTo(rest[0], rest[1], rest[2])
        else:
            for point in rest:
                path.lineTo(point)
    return path


def draw(painter: QPainter, name: str, box: QRectF, colour: QColor) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.topLeft())
    painter.scale(box.width() / GRID, box.height() / GRID)
    pen = QPen(colour, 1.4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(_path(name), pen)
    painter.restore()


def icon(name: str, tone: theme.Tone = "text") -> QIcon:
    """In the present scheme, for what is made afresh each time that it is shown, such as a menu."""
    return _icon(name, theme.colours().tone(tone).rgb())


@cache
def _icon(name: str, rgb: int) -> QIcon:
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw(painter, name, QRectF(pixmap.rect()), QColor(rgb))
    return QIcon(pixmap)


def set_icon(button: QAbstractButton, name: str, tone: theme.Tone = "text") -> None:
    """Give a button an icon that follows the scheme."""
    button.setProperty("drawn", f"{name} {tone}")
    button.setIcon(icon(name, tone))


def recolour() -> None:
    for widget in QApplication.allWidgets():
        if isinstance(widget, QAbstractButton) and (drawn := widget.property("drawn")):
            widget.setIcon(icon(*drawn.split()))
