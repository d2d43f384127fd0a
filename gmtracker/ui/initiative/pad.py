"""A pad of numbers that changes HP, FP or SM from the row: with a second click, or by typing."""

import re
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from gmtracker.encounter.actions import Action, Heal, Hurt, Set
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk
from gmtracker.ui.popup import Popup, Trouble, flat_button

_ACROSS = 10


class NumberPad(Popup):
    def __init__(self, parent: QWidget, desk: Desk, field: str, begun: str = "") -> None:
        super().__init__(parent, f"Change {field.upper()}")
        self.desk, self.field, self.who = desk, field, desk.selected
        self.typed = QLineEdit(begun)
        self.typed.setAccessibleName(field.upper())
        self.hint = "Type the new SM" if field == "sm" else "Type -5 to lose, +3 to regain, or 12 to set"
        self.typed.setPlaceholderText(self.hint)
        self.typed.returnPressed.connect(lambda: self.enter(self.typed.text()))
        self.trouble = Trouble()
        self.column.addWidget(theme.label(f"{field.upper()} of {desk.selection_name}", bold=True))
        self.column.addWidget(self.typed)
        self.column.addWidget(self.trouble)
        self.column.addLayout(self._keys())
        self.typed.setFocus()

    def _keys(self) -> QGridLayout:
        sizes = self.field == "sm"
        numbers = [*range(-10, 10)] if sizes else [*range(-1, -21, -1), *range(1, 11)]
        grid = QGridLayout()
        grid.setSpacing(0)
        for place, number in enumerate(numbers):
            text = f"{number:+d}" if number else "0"
            key = flat_button(text, partial(self.enter, text))
            key.setMinimumSize(theme.em(2.3), theme.em(1.8))
            tone: theme.Tone = "text" if sizes else "danger" if number < 0 else "good"
            grid.addWidget(theme.styled(key, tone), *divmod(place, _ACROSS))
        return grid

    def enter(self, text: str) -> None:
        found = re.fullmatch(r"(=?)([+-]?)(\d{1,9})", "".join(text.replace("−", "-").split()))
        if not found:
            self.trouble.tell(f"{self.hint}.")
            return
        exactly, sign, digits = found.groups()
        action: Action
        if exactly or not sign or self.field == "sm":
            action = Set(self.who, self.field, int(sign + digits))
        else:
            action = (Hurt if sign == "-" else Heal)(self.who, int(digits), self.field)
        if self.desk.do(action, self.trouble.tell):
            self.close()
