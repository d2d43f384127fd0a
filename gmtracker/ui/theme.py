"""The colours and type that every panel shares, and the helpers that keep users' text plain.

Widgets take their look from the application's palette and font. There is no application style sheet, since one
slows every repaint. Painters ask `colours()` and `letters()` as they paint; both are cached.
"""

from functools import cache
from html import escape
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from gmtracker.ui.lettering import Letters, shaping

Tone = Literal["text", "muted", "accent", "good", "warning", "danger", "info"]

GAP = 6
MARGIN = 8
RADIUS = 4
RESTYLED = (QEvent.Type.PaletteChange, QEvent.Type.FontChange)  # what `apply` sends to a widget


class Colours(NamedTuple):
    """Every `Tone` reads as text on `window`, on `base` and on its own `wash`."""

    dark: bool
    window: QColor
    base: QColor
    stripe: QColor
    button: QColor
    line: QColor
    edge: QColor  # of something to press or type in
    selection: QColor
    text: QColor
    muted: QColor
    accent: QColor
    good: QColor
    warning: QColor
    danger: QColor
    info: QColor
    pc: QColor
    ally: QColor
    foe: QColor

    def tone(self, name: str) -> QColor:
        """A `Tone` or a side."""
        colour: QColor = getattr(self, name)
        return colour

    @property
    def faded(self) -> QColor:
        """For the words of what cannot be used now."""
        return mix(self.window, self.muted, 0.6)

    def wash(self, name: str) -> QColor:
        """A tint to lay behind text of that tone."""
        return mix(self.base, self.tone(name), 0.2 if self.dark else 0.12)


_SCHEMES = {
    "window": ("#f1efea", "#1c1e23"),
    "base": ("#fffefc", "#24272d"),
    "stripe": ("#f8f6f2", "#282b32"),
    "button": ("#faf9f6", "#32363e"),
    "line": ("#d8d4cb", "#3c414b"),
    "edge": ("#bfbbb1", "#535965"),
    "selection": ("#d7e5f7", "#2d405c"),
    "text": ("#1e2126", "#e8e6e1"),
    "muted": ("#62666e", "#a9aeb7"),
    "accent": ("#1f5aa6", "#85b6f7"),
    "good": ("#1d6b3a", "#74cf94"),
    "warning": ("#875200", "#edb95e"),
    "danger": ("#b0251d", "#ff948a"),
    "info": ("#544a9e", "#b9b0f5"),
    "pc": ("#1f5aa6", "#85b6f7"),
    "ally": ("#116b68", "#62cdc6"),
    "foe": ("#9c3f1c", "#eda07c"),
}
LIGHT = Colours(False, **{name: QColor(pair[0]) for name, pair in _SCHEMES.items()})
DARK = Colours(True, **{name: QColor(pair[1]) for name, pair in _SCHEMES.items()})

# The tags match miniatures' bases, so they are the same in both schemes.
TAGS = {
    "red": QColor("#d93a32"),
    "orange": QColor("#f08a24"),
    "yellow": QColor("#f2d13c"),
    "green": QColor("#35994f"),
    "blue": QColor("#2f72d6"),
    "purple": QColor("#8a4fc7"),
    "white": QColor("#ffffff"),
    "black": QColor("#111111"),
}

_colours = LIGHT


def colours() -> Colours:
    return _colours


def mix(under: QColor, over: QColor, share: float) -> QColor:
    return QColor.fromRgbF(
        under.redF() + (over.redF() - under.redF()) * share,
        under.greenF() + (over.greenF() - under.greenF()) * share,
        under.blueF() + (over.blueF() - under.blueF()) * share,
    )


@cache
def font(scale: float = 1, bold: bool = False, joined: bool = False) -> QFont:
    """The application's font at the present zoom. It is shared, so copy it before changing it."""
    sized = QApplication.font()
    sized.setPointSizeF(sized.pointSizeF() * scale)
    sized.setBold(bold)
    sized.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)  # twice as quick; but see `lettering.joins_up`
    return shaping(sized) if joined else sized


@cache
def metrics(scale: float = 1, bold: bool = False) -> QFontMetrics:
    return QFontMetrics(font(scale, bold))


@cache
def letters(scale: float = 1, bold: bool = False) -> Letters:
    return Letters(font(scale, bold))


@cache
def em(count: float) -> int:
    """A length in lines of text (about 15 px each), so that it follows the zoom."""
    return round(metrics().height() * count)


def styled[W: QWidget](widget: W, tone: Tone = "text", *, scale: float = 1, bold: bool = False) -> W:
    """Give a widget's text a colour and size that follow the scheme and the zoom."""
    widget.setProperty("look", f"{tone} {scale} {bold:d}")
    widget.setFont(font(scale, bold, joined=True))
    palette = QPalette()
    for role in (QPalette.ColorRole.WindowText, QPalette.ColorRole.Text, QPalette.ColorRole.ButtonText):
        for group in (QPalette.ColorGroup.Active, QPalette.ColorGroup.Inactive):
            palette.setColor(group, role, _colours.tone(tone))
    widget.setPalette(palette)
    return widget


def label(text: str = "", tone: Tone = "text", *, scale: float = 1, bold: bool = False, wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setText(text)
    return made if (tone, scale, bold) == ("text", 1, False) else styled(made, tone, scale=scale, bold=bold)


def heading(text: str) -> QLabel:
    return label(text.upper(), "muted", scale=0.85, bold=True)


def tip(text: str) -> str:
    """Text for a tooltip, which would otherwise guess whether it is markup."""
    # Qt wraps rich text into a narrow block, so short lines are kept whole.
    spacing = "pre" if all(len(line) <= 120 for line in text.splitlines()) else "pre-wrap"
    return f'<p style="white-space: {spacing}">{escape(text)}</p>' if text else ""


def literal(text: str) -> str:
    """Text for a button, tab or menu, where & would mark a mnemonic and a tab character a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def elided(text: str, span: float) -> str:
    """Cut in the middle to fit so many `em`."""
    return letters().cut(text, em(span), True)[0]


def apply(scheme: Colours, base_font: QFont) -> None:
    """Dress the whole application, and the widgets that `styled` has dressed."""
    global _colours
    _colours = scheme
    for cached in (font, metrics, letters, em):
        cached.cache_clear()
    QApplication.setFont(base_font)
    QApplication.setPalette(_palette(scheme))
    for widget in QApplication.allWidgets():
        if look := widget.property("look"):
            tone, scale, bold = look.split()
            styled(widget, tone, scale=float(scale), bold=bold == "1")


def _palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(scheme.button, scheme.window)
    words = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for colour, roles in (
        (scheme.text, words),
        (scheme.base, (role.Base, role.ToolTipBase)),
        (scheme.stripe, (role.AlternateBase,)),
        (scheme.line, (role.Mid,)),
        (scheme.muted, (role.PlaceholderText,)),
        (scheme.accent, (role.Link, role.LinkVisited, role.Accent)),
        (mix(scheme.selection, scheme.accent, 0.15), (role.Highlight,)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (*words, role.PlaceholderText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, scheme.faded)
    palette.setColor(QPalette.ColorGroup.Disabled, role.Base, scheme.window)
    return palette
