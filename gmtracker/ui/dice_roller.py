"""Plain dice. Each roll goes to the log."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from gmtracker.encounter.actions import RollDice
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk
from gmtracker.ui.popup import Popup, Trouble, flat_button


class DiceRoller(Popup):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Dice")
        self.desk = desk
        self.typed = QLineEdit("3d")
        self.typed.setAccessibleName("Dice to roll")
        self.typed.returnPressed.connect(lambda: self.roll(self.typed.text()))
        self.total = theme.label("–", "accent", scale=2.2, bold=True)
        self.faces = theme.label("Enter rolls. Try 2d+1 or 6dx2.", "muted", wrap=True)
        self.trouble = Trouble()
        quick, result = QHBoxLayout(), QHBoxLayout()
        for dice in ("1d", "2d", "3d", "4d", "5d", "6d"):
            quick.addWidget(flat_button(dice, partial(self.roll, dice)))
        self.total.setMinimumWidth(theme.em(3.5))
        result.addWidget(self.total)
        result.addWidget(self.faces, 1)
        self.column.addWidget(self.typed)
        self.column.addLayout(quick)
        self.column.addLayout(result)
        self.column.addWidget(self.trouble)
        self.typed.selectAll()
        self.typed.setFocus()

    def roll(self, dice: str) -> None:
        self.trouble.tell("")
        self.typed.setText(dice)
        self.typed.selectAll()
        if self.desk.do(RollDice(dice), self.trouble.tell):
            entry = self.desk.controller.logged[-1].entry
            self.total.setText(str(entry.total))
            self.faces.setText(theme.elided(" ".join(map(str, entry.dice)), 24))
