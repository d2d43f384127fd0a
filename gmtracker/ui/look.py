"""Chooses the scheme and the size of text, and follows the system when it changes its own."""

from functools import cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QFont, QFontInfo
from PySide6.QtWidgets import QApplication

from gmtracker.ui import icons, theme
from gmtracker.ui.flat import FlatStyle
from gmtracker.ui.settings import Scheme, Settings

ZOOMS = (70, 80, 90, 100, 110, 125, 150, 175, 200, 250)


@cache
def _as_found() -> tuple[QFont, bool]:
    """The system's font and whether its palette is dark, before ours replace them."""
    font = QApplication.font()
    font.setPointSizeF(QFontInfo(font).pointSizeF())
    dark = QApplication.palette().window().color().lightness() < 128
    QApplication.setStyle(FlatStyle())
    return font, dark


class Look(QObject):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.apply()
        QApplication.styleHints().colorSchemeChanged.connect(self.apply)

    def set_scheme(self, scheme: Scheme) -> None:
        self.settings.scheme = scheme
        self.settings.save()
        self.apply()

    def zoom(self, steps: int) -> None:
        """By so many steps, or with 0 back to the system's size."""
        place = min(max(ZOOMS.index(self._zoom) + steps, 0), len(ZOOMS) - 1)
        self.settings.zoom = ZOOMS[place] if steps else 100
        self.settings.save()
        self.apply()

    @property
    def _zoom(self) -> int:
        return self.settings.zoom if self.settings.zoom in ZOOMS else 100

    def apply(self) -> None:
        system_font, dark_palette = _as_found()
        system = QApplication.styleHints().colorScheme()
        follows = dark_palette if system == Qt.ColorScheme.Unknown else system == Qt.ColorScheme.Dark
        dark = follows if self.settings.scheme == "system" else self.settings.scheme == "dark"
        font = QFont(system_font)
        font.setPointSizeF(system_font.pointSizeF() * self._zoom / 100)
        theme.apply(theme.DARK if dark else theme.LIGHT, font)
        icons.recolour()
