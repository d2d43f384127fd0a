"""The switches of the ruleset, each with what it does, a live example and its author."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from gmtracker.encounter.actions import SetRules
from gmtracker.rules.examples import EXAMPLES, power_ratio_table
from gmtracker.rules.house import SWITCHES, Switch
from gmtracker.rules.ruleset import MAX_CONSTRICTION, Ruleset
from gmtracker.ui import theme
from gmtracker.ui.boxes import ChoiceBox, FractionBox
from gmtracker.ui.desk import Desk


class SwitchCard(QWidget):
    def __init__(self, switch: Switch[Any]) -> None:
        super().__init__()
        self.switch = switch
        self.box = ChoiceBox()
        self.box.setAccessibleName(switch.title)
        for at, choice in enumerate(switch.choices):
            self.box.addItem(choice.value)
            self.box.setItemData(at, theme.tip(choice.summary), Qt.ItemDataRole.ToolTipRole)
        self.summary = theme.label(wrap=True)
        self.example = theme.label(tone="accent", wrap=True)
        self.credit = theme.label(tone="muted", scale=0.85, wrap=True)
        top = QHBoxLayout()
        top.addWidget(theme.label(switch.title, bold=True, wrap=True), 1)
        top.addWidget(self.box)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, theme.MARGIN)
        self.column.setSpacing(2)
        self.column.addLayout(top)
        for label in (self.summary, self.example, self.credit):
            self.column.addWidget(label)

    def show_rules(self, rules: Ruleset) -> None:
        key = self.switch.key
        choice = next(choice for choice in self.switch.choices if choice.value == rules.value(key))
        self.box.setCurrentText(choice.value)
        example = EXAMPLES[key](rules) if key in EXAMPLES else ""
        for label, text in ((self.summary, choice.summary), (self.example, example), (self.credit, choice.credit)):
            label.setText(text)
            label.setVisible(bool(text))


def _ratio_table() -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(2)
    rows = [(str(st), f"{ratio:.3g}", f"{modifier:+d}") for st, ratio, modifier in power_ratio_table()]
    for row, texts in enumerate([("ST against 10", "Lift ratio", "Power ratio"), *rows]):
        for column, text in enumerate(texts):
            cell = theme.label(text, "text" if row else "muted", scale=0.85, bold=bool(row) and column == 2)
            grid.addWidget(cell, row, column, Qt.AlignmentFlag.AlignHCenter)
    return grid


class SwitchList(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.cards: dict[str, SwitchCard] = {}
        self.constriction = FractionBox()
        self.constriction.setAccessibleName("Constriction multiplier")
        self.constriction.setRange(0.25, MAX_CONSTRICTION)
        self.constriction.setSingleStep(0.25)
        self.constriction.setKeyboardTracking(False)
        self.constriction.valueChanged.connect(lambda value: self._set("constriction", str(value)))
        self._column = QVBoxLayout(self)
        self._column.addStretch()

    def show_rules(self, rules: Ruleset) -> Iterator[None]:
        """Pauses after each card, which it makes if this is the first time."""
        self.constriction.blockSignals(True)
        self.constriction.setValue(rules.constriction)
        self.constriction.blockSignals(False)
        for key, switch in SWITCHES.items():
            card = self.cards.get(key) or self._card(switch)
            card.show_rules(rules)
            if key not in self.cards:
                self._column.insertWidget(len(self.cards), card)
                self.cards[key] = card
            yield

    def _card(self, switch: Switch[Any]) -> SwitchCard:
        card = SwitchCard(switch)
        card.box.textActivated.connect(partial(self._set, switch.key))
        if switch.key == "strength-contest":
            line = QHBoxLayout()
            line.addWidget(theme.label("Constriction Attack multiplies ST by", wrap=True), 1)
            line.addWidget(self.constriction)
            card.column.addSpacing(4)
            card.column.addLayout(_ratio_table())
            card.column.addLayout(line)
        return card

    def _set(self, key: str, value: str) -> None:
        rules = self.desk.encounter.rules
        if not self.desk.attempt(lambda: self.desk.controller.do(SetRules(rules.with_switch(key, value)))):
            list(self.show_rules(rules))
