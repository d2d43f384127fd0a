"""Puts a condition on the selected rows or takes it off: the book's, or the GM's own with any modifiers."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QListWidget, QListWidgetItem, QSpinBox, QWidget

from gmtracker.encounter.actions import Clear, Mark
from gmtracker.rules.conditions import CONDITIONS, STATS, condition_name, rule_of
from gmtracker.ui import icons, theme
from gmtracker.ui.boxes import ChoiceBox, spin_box
from gmtracker.ui.desk import Desk
from gmtracker.ui.finder import Finder
from gmtracker.ui.popup import Popup, Trouble, flat_button

_NAME = Qt.ItemDataRole.UserRole
_STAT_TITLES = {"rolls": "All rolls", "defense": "All defenses", "attack": "To hit"}


class ConditionPicker(Popup):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Conditions")
        self.desk, self.who = desk, desk.selected
        stances = [desk.encounter.combatants[who].stance for who in self.who]
        # What any of them has can be ended; what all of them have is ended by default.
        held = [[c.name for c in stance.conditions] + [part.name for part in stance.crippled] for stance in stances]
        self.shared = set(held[0]).intersection(*held)
        self.crippled = {part.name for stance in stances for part in stance.crippled}
        offered = [name for name, rule in CONDITIONS.items() if not rule.by_rules]
        self.names = list(dict.fromkeys([*(name for names in held for name in names), *offered]))

        self.choices = QListWidget()
        self.choices.setAccessibleName("Conditions")
        self.choices.setWrapping(True)
        self.choices.setIconSize(QSize(theme.em(0.9), theme.em(0.9)))
        self.choices.setFixedSize(3 * theme.em(10.4) + 8, 12 * theme.em(1.25) + 6)
        self.choices.itemClicked.connect(self.choose)
        self.search = Finder(self.choices, "Find a condition, or name your own")
        self.search.textChanged.connect(self._fill)
        self.turns = spin_box("Turns that it lasts", 0, 999)
        self.turns.setSpecialValueText("until ended")
        self.turns.setSuffix(" turns")
        self.modifiers: list[tuple[QSpinBox, QComboBox]] = []
        self.grid = QGridLayout()
        for place in range(4):
            self.grid.setColumnStretch(place, 1 + place % 2)
        self.trouble = Trouble()

        options = QHBoxLayout()
        options.addWidget(theme.label("Lasts"))
        options.addWidget(self.turns)
        options.addStretch()
        options.addWidget(flat_button("Add a modifier", self.add_modifier))
        self.column.addWidget(theme.label(f"Conditions of {desk.selection_name}", bold=True))
        self.column.addWidget(self.search)
        self.column.addLayout(options)
        self.column.addLayout(self.grid)
        self.column.addWidget(self.choices)
        self.column.addWidget(self.trouble)
        self.search.setFocus()
        self._fill("")

    def add_modifier(self) -> None:
        amount, stat = spin_box("Modifier", -99, 99, 1), ChoiceBox()
        stat.setAccessibleName("What it modifies")
        for key in STATS:
            stat.addItem(_STAT_TITLES.get(key, key.upper() if len(key) == 2 else key.capitalize()), key)
        row, place = divmod(len(self.modifiers), 2)
        self.grid.addWidget(amount, row, 2 * place)
        self.grid.addWidget(stat, row, 2 * place + 1)
        self.modifiers.append((amount, stat))
        amount.show()
        amount.setFocus()
        amount.selectAll()

    def choose(self, item: QListWidgetItem) -> None:
        name, turns = item.data(_NAME), self.turns.value() or None
        modifiers = tuple((stat.currentData(), amount.value()) for amount, stat in self.modifiers if amount.value())
        ends = name in self.crippled or (name in self.shared and not turns and not modifiers)
        if self.desk.do(Clear(self.who, name) if ends else Mark(self.who, name, turns, modifiers), self.trouble.tell):
            self.close()

    def confirm(self) -> None:
        self.choose(self.choices.currentItem())

    def _fill(self, text: str) -> None:
        typed = condition_name(text)
        found = [name for name in self.names if typed in name.casefold()]
        found.sort(key=lambda name: (name != typed, not name.casefold().startswith(typed)))
        self.choices.clear()
        for name in found if typed in found or not typed else [*found, typed]:
            ends = name in self.shared or name in self.crippled
            title = f"Mend {name}" if name in self.crippled else f"End {name}" if ends else name
            item = QListWidgetItem(title if name in self.names else f"New: {name}", self.choices)
            item.setData(_NAME, name)
            item.setToolTip(theme.tip(rule_of(name).summary))
            item.setSizeHint(QSize(theme.em(10.4), theme.em(1.25)))
            if ends:
                item.setIcon(icons.icon("close", "danger"))
        self.choices.setCurrentRow(0)
