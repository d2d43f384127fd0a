"""The rest of an attack's circumstances: range, shots, hands, close combat and the GM's own modifiers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFormLayout, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from gmtracker.encounter.scene import attempt_of
from gmtracker.ui import theme
from gmtracker.ui.boxes import spin_box
from gmtracker.ui.exchange.draft import Draft
from gmtracker.ui.popup import Popup, flat_button

type Modifiers = tuple[tuple[str, int], ...]


class Situation(Popup):
    """The odds behind it follow each change."""

    def __init__(self, parent: QWidget, draft: Draft) -> None:
        super().__init__(parent, "Situation")
        self.draft = draft
        scene, exchange = draft.subject()
        plan, attack = exchange.plan, attempt_of(scene, exchange)
        self.form = QFormLayout()
        self.column.addLayout(self.form)
        self.yards = self._number("Yards closed" if attack.melee else "Range, yards", "yards", 0, 100_000, plan.yards)
        self._number("Target's speed", "speed", 0, 100_000, plan.speed)
        if attack.melee:
            self._number("Hands in a hold", "hands", 1, 20, plan.hands)
        else:
            self._number("Shots", "shots", 1, max(attack.weapon.rof, 1), plan.shots)
        close = QCheckBox("Already in close combat")
        close.setChecked(plan.close)
        close.toggled.connect(lambda on: self._change(close=on))
        self.form.addRow(close)

        self.amount, self.reason = spin_box("Modifier", -30, 30, -1), QLineEdit()
        self.reason.setAccessibleName("Reason")
        self.reason.setPlaceholderText("darkness, bad footing, style")
        self.reason.setMaxLength(60)
        line = QHBoxLayout()
        line.addWidget(self.amount)
        line.addWidget(self.reason, 1)
        line.addWidget(flat_button("To the attack", partial(self.add, defense=False)))
        line.addWidget(flat_button("To the defense", partial(self.add, defense=True)))
        self.column.addWidget(theme.heading("Your own modifier"))
        self.column.addLayout(line)
        self._list("attack", plan.modifiers, draft.change_plan)
        self._list("defense", exchange.guard.modifiers, draft.change_guard)
        first = self.amount if attack.melee else self.yards
        first.setFocus()
        first.selectAll()

    def _number(self, title: str, field: str, low: int, high: int, value: float) -> QSpinBox:
        spin = spin_box(title, low, high, int(value))
        # A waiting exchange takes a step for each change, so it is not told of every digit.
        spin.setKeyboardTracking(self.draft.waiting is None)
        spin.valueChanged.connect(lambda number: self._change(**{field: number}))
        self.form.addRow(title, spin)
        return spin

    def _change(self, **fields: object) -> None:
        self.draft.desk.attempt(lambda: self.draft.change_plan(**fields))

    def _list(self, roll: str, modifiers: Modifiers, change: Callable[..., None]) -> None:
        def remove(at: int) -> None:
            self.close()
            change(modifiers=modifiers[:at] + modifiers[at + 1 :])

        for at, (label, amount) in enumerate(modifiers):
            self.column.addWidget(flat_button(f"Remove {amount:+d} {label} from the {roll}", partial(remove, at)))

    def confirm(self) -> None:
        if self.focusWidget() in (self.amount, self.reason):
            self.add(defense=False)
        else:
            self.close()

    def add(self, *, defense: bool) -> None:
        _, exchange = self.draft.subject()
        modifier = (self.reason.text().strip() or "modifier", self.amount.value())
        self.close()
        if defense:
            self.draft.change_guard(modifiers=(*exchange.guard.modifiers, modifier))
        else:
            self.draft.change_plan(modifiers=(*exchange.plan.modifiers, modifier))
