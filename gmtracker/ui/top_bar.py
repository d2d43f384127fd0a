"""The bar across the top: the round, Next, Undo, the ruleset in force, and Export."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSizePolicy, QWidget

from gmtracker.encounter.actions import SetRules
from gmtracker.rules.ruleset import PRESETS, Ruleset
from gmtracker.ui import icons, theme
from gmtracker.ui.caption import Caption
from gmtracker.ui.commands import COMMANDS
from gmtracker.ui.desk import Desk
from gmtracker.ui.keys import Keys
from gmtracker.ui.lettering import Box
from gmtracker.ui.popup import add_item, make_exclusive


class BarButton(QPushButton):
    """Flat. With a `span` it keeps that width, so that a new text moves nothing and needs no layout."""

    def __init__(self, drawing: str, words: str = "", *, span: float = 0, least: float = 2) -> None:
        super().__init__()
        self.drawing, self.words, self.span, self.least = drawing, words, span, least
        self.primary = drawing == "next"
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_words(self, words: str) -> None:
        if words != self.words:
            self.words = words
            self.setAccessibleName(words)
            self.update(*self._room())
            if not self.span:
                self.updateGeometry()

    def _room(self) -> Box:
        """For the words, right of the drawing."""
        left = 2 * theme.em(1) - 1
        return left, 0, self.width() - left - 2, self.height()

    def sizeHint(self) -> QSize:
        text = theme.metrics().horizontalAdvance(self.words) + theme.em(0.6) if self.words else 0
        return QSize(theme.em(self.span) or min(theme.em(2) + text, theme.em(22)), theme.em(1.9))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(theme.em(self.least), theme.em(2)))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, em, enabled = theme.colours(), theme.em(1), self.isEnabled()
        if self.drawing == "redo" and not enabled:
            return  # it is seldom wanted, and hiding it would lay the bar out again
        pressure = 0.18 if self.isDown() else 0.08 if enabled and self.underMouse() else 0
        filled = self.primary and enabled
        ink = colours.base if filled else colours.text if enabled else colours.faded
        with QPainter(self) as painter:
            if filled or pressure or self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(colours.text if self.hasFocus() else Qt.GlobalColor.transparent)
                painter.setBrush(theme.mix(colours.accent if filled else colours.window, colours.text, pressure))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            room, letters = self._room(), theme.letters(1, self.primary)
            if event.rect().left() < room[0]:
                icons.draw(painter, self.drawing, QRectF(em // 2, (self.height() - em) // 2, em, em), ink)
            if len(letters.cut(self.words, room[2], False)[0]) > 2:
                letters.write(painter, room, self.words, ink)


class TopBar(QWidget):
    def __init__(self, desk: Desk, keys: Keys, perform: Callable[[str], object]) -> None:
        super().__init__()
        self.desk, self.keys = desk, keys
        self._rules: Ruleset | None = None
        self.round = Caption(scale=1.35, bold=True, span=7.6)
        self.title = Caption("muted", span=10, least=0)
        self.buttons = {
            "next": BarButton("next", span=5.2, least=5.2),
            "undo": BarButton("undo", span=19, least=5.5),
            "redo": BarButton("redo", "Redo"),
            "presets": BarButton("rules", least=10),
            "dice": BarButton("dice"),
            "commands": BarButton("search"),
            "players": BarButton("screen", "Players"),
            "export": BarButton("export", "Export"),
        }
        row = QHBoxLayout(self)
        row.setContentsMargins(theme.MARGIN + 2, 2, theme.MARGIN, 5)
        row.setSpacing(4)
        row.addWidget(self.round)
        for name, button in self.buttons.items():
            if name == "presets":
                row.addSpacing(theme.MARGIN)
                row.addWidget(self.title, 1)
            row.addWidget(button)
            button.setAccessibleName(COMMANDS[name].title)
            button.clicked.connect(lambda _=False, name=name: perform(name))
        desk.changed.connect(self.refresh)
        desk.reopened.connect(self.refresh)
        keys.changed.connect(self._name_keys)
        self._name_keys()
        self.refresh()

    def refresh(self) -> None:
        controller, encounter, buttons = self.desk.controller, self.desk.encounter, self.buttons
        finished, undo = encounter.status == "finished", controller.undo_label
        self.round.show_words("Finished" if finished else f"Round {encounter.round}" if encounter.round else "Ready")
        self.title.show_words(encounter.name)
        buttons["next"].show_words("Next" if encounter.round else "Start")
        buttons["next"].setEnabled(bool(encounter.order) and not finished)
        buttons["undo"].show_words(f"Undo: {undo}" if undo else "Undo")
        buttons["undo"].setEnabled(bool(undo))
        buttons["redo"].setEnabled(bool(controller.redo_label))
        if encounter.rules is not self._rules:
            self._rules = encounter.rules
            buttons["presets"].show_words(f"Rules: {encounter.rules.name}")
            buttons["presets"].setToolTip(theme.tip(encounter.rules.name))

    def presets(self, menu: QMenu) -> None:
        rules = self.desk.encounter.rules
        for preset, title in PRESETS.items():
            chosen = rules.with_preset(preset)
            add_item(menu, title, partial(self.desk.do, SetRules(chosen)), checked=chosen == rules)
        make_exclusive(menu)
        menu.addSeparator()
        add_item(menu, "Each rule, explained…", partial(self.desk.show, "rules"))

    def _name_keys(self) -> None:
        for name, button in self.buttons.items():
            if name != "presets":
                button.setToolTip(theme.tip(COMMANDS[name].title.rstrip("…") + self.keys.hint(name)))
