"""Small pictures that are painted once and then copied. Laying out text is most of what a step costs to show."""

from collections.abc import Callable, Hashable
from math import ceil

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPainter, QPixmap


class Stamps:
    """Keeps those most recently used. A key must hold all that its picture depends on."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._kept: dict[Hashable, QPixmap] = {}

    def get(self, key: Hashable) -> QPixmap | None:
        if (stamp := self._kept.pop(key, None)) is not None:
            self._kept[key] = stamp
        return stamp

    def make(
        self, key: Hashable, size: QSize, ratio: float, ground: QColor, draw: Callable[[QPainter], None]
    ) -> QPixmap:
        # Rounded up, so that neighbours leave no seam on a screen that is scaled by a fraction.
        stamp = QPixmap(ceil(size.width() * ratio), ceil(size.height() * ratio))
        stamp.setDevicePixelRatio(ratio)
        stamp.fill(ground)
        with QPainter(stamp) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw(painter)
        while len(self._kept) >= self.most:
            del self._kept[next(iter(self._kept))]
        self._kept[key] = stamp
        return stamp
