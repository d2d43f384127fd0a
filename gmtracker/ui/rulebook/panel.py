"""The rules panel: the presets, the switches and, when it is on, the fencing module."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QVBoxLayout, QWidget

from gmtracker.encounter.actions import SetRules
from gmtracker.rules.ruleset import PRESETS, Ruleset
from gmtracker.ui import theme
from gmtracker.ui.boxes import SteadyTabs
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk
from gmtracker.ui.exchange.pill import Face, Pill, line_of
from gmtracker.ui.rulebook.switches import SwitchList
lazy from gmtracker.ui.rulebook.fencing import Editor, NumberEditor, StyleEditor, TechniqueEditor


class RulesPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._shown: Ruleset | None = None
        self.showing = Chore(self, desk)
        self.presets = {preset: Pill(title, partial(self._take, preset)) for preset, title in PRESETS.items()}
        self.in_force = theme.label(tone="muted", wrap=True)
        self.switches = SwitchList(desk)
        self.editors: dict[str, Editor] = {}
        scroll = QScrollArea()
        scroll.setWidgetResizable(True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(self.switches)
        self.pages = QTabWidget()
        self.pages.setTabBar(SteadyTabs())
        self.pages.setAccessibleName("Parts of the rules")
        self.pages.setDocumentMode(True)
        self.pages.setTabBarAutoHide(True)
        self.pages.addTab(scroll, "Switches")
        head = QVBoxLayout()
        head.setContentsMargins(theme.MARGIN, theme.MARGIN, theme.MARGIN, 0)
        head.addLayout(line_of(*((pill, 1) for pill in self.presets.values())))
        head.addWidget(self.in_force)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(head)
        column.addWidget(self.pages, 1)
        self.setAccessibleName("Rules")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # itself, and not a preset that Space would then take
        desk.changed.connect(self.refresh)
        desk.reopened.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        rules = self.desk.encounter.rules
        if rules == self._shown or not self.isVisible():
            return
        self._shown = rules
        self.in_force.setText(f"In force: {rules.name}")
        for preset, pill in self.presets.items():
            pill.wear(Face(PRESETS[preset], on=rules.with_preset(preset) == rules))
        self.showing.start(chain(self.switches.show_rules(rules), self._show_fencing(rules)), 1)

    def _show_fencing(self, rules: Ruleset) -> Iterator[None]:
        if rules.swashbuckling == "off":
            while self.pages.count() > 1:
                self.pages.removeTab(1)
            return
        for title, make in (("Techniques", TechniqueEditor), ("Numbers", NumberEditor), ("Styles", StyleEditor)):
            yield
            editor = self.editors[title] = self.editors.get(title) or make(self.desk)
            if self.pages.indexOf(editor) < 0:
                self.pages.addTab(editor, title)
            yield
            editor.show_rules(rules)

    def _take(self, preset: str) -> None:
        self.desk.do(SetRules(self.desk.encounter.rules.with_preset(preset)))
