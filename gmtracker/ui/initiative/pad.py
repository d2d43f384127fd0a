"""A pad of numbers that changes HP, FP or SM from the row: with a second click, or by typing."""

import re
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from gmtracker.encounter.actions import Action, Heal, Hurt, Set
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk
from gmtracker.ui.popup import Popup, Trouble, flat_button

_Rows = tuple[tuple[theme.Tone, range], ...]
_SIZES: _Rows = (("text", range(-10, 0)), ("text", range(10)))
_POINTS: _Rows = (("danger", range(-1, -11, -1)), ("danger", range(-11, -21, -1)), ("good", range(1, 11)))


class NumberPad(Popup):
    def __init__(self, parent: QWidget, desk: Desk, field: str, begun: str = "") -> None:
        super().__init__(parent, f"Change {field.upper()}")
        self.desk, self.field, self.who = desk, field, desk.selected
        self.typed = QLineEdit(begun)
        self.typed.setAccessibleName(field.upper())
        self.hint = (
            "Type its own SM, to which any condition adds"
            if field == "sm"
            else "Type -5 to lose, +3 to regain, or 12 to set"
        )
        self.typed.setPlaceholderText(self.hint)
        self.typed.returnPressed.connect(lambda: self.enter(self.typed.text()))
        self.trouble = Trouble()
        self.column.addWidget(theme.label(f"{field.upper()} of {desk.selection_name}", bold=True))
        self.column.addWidget(self.typed)
        self.column.addWidget(self.trouble)
        self.column.addLayout(self._keys())
        self.typed.setFocus()

    def _keys(self) -> QVBoxLayout:
        rows = QVBoxLayout()
        rows.setSpacing(0)
        for tone, numbers in _SIZES if self.field == "sm" else _POINTS:
            row = theme.styled(QWidget(), tone)
            keys = QHBoxLayout(row)
            keys.setContentsMargins(0, 0, 0, 0)
            keys.setSpacing(0)
            for number in numbers:
                text = f"{number:+d}" if number else "0"
                key = flat_button(text, partial(self.enter, text))
                key.setFixedSize(theme.em(2.6), theme.em(1.8))
                keys.addWidget(key)
            rows.addWidget(row)
        return rows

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
