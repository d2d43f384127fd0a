"""The rolls that wait: one to answer, and the others in a list."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIntValidator, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QVBoxLayout, QWidget

from gmtracker.encounter.actions import Answer, Skip
from gmtracker.encounter.landing import damage_of
from gmtracker.encounter.preview import injury_if, injury_words
from gmtracker.encounter.state import Roll
from gmtracker.encounter.views import Prompt, prompt
from gmtracker.encounter.waiting import needs_total
from gmtracker.rules.dice import MAX_POINTS, Dice
from gmtracker.rules.rolls import percent
from gmtracker.ui import theme
from gmtracker.ui.boxes import TextBox
from gmtracker.ui.caption import Caption
from gmtracker.ui.exchange.draft import Draft
from gmtracker.ui.exchange.pill import Face, Pill, line_of
from gmtracker.ui.keys import Keys
from gmtracker.ui.popup import add_item


def total_field(name: str, placeholder: str) -> QLineEdit:
    field = TextBox()
    field.setAccessibleName(name)
    field.setPlaceholderText(placeholder)
    field.setValidator(QIntValidator(0, MAX_POINTS, field))
    field.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return field


def typed_total(field: QLineEdit) -> int | None:
    return int(field.text()) if field.text().isdecimal() else None


def _needs(seen: Prompt) -> str:
    return f"vs {seen.score.value}" if seen.score else seen.dice


class WaitingRolls(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft, self.desk = draft, draft.desk
        self._roll_tip = ""
        self._about: tuple[int, str, int] | None = None
        self.heading = Caption("muted", scale=0.85, bold=True)
        self.who = Caption(scale=1.15, bold=True)
        self.what = Caption("muted")
        self.working = Caption("muted", scale=0.85)
        self.total = total_field("The table's total", "total")
        self.roll = Pill("Roll", self._roll, primary=True)
        self.passed = Pill("Pass", partial(self.answer, passed=True))
        self.failed = Pill("Fail", partial(self.answer, passed=False))
        self.rest = Pill("Roll all", partial(self.answer, rest_by_us=True))
        self.skip = Pill("Skip", self.drop)
        self.others = Pill("Other waiting rolls", menu=self._list_others)
        column = QVBoxLayout(self)
        column.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.GAP)
        column.setSpacing(3)
        for caption in (self.heading, self.who, self.what, self.working):
            column.addWidget(caption)
        column.addLayout(line_of((self.total, 1), (self.roll, 1)))
        column.addLayout(line_of((self.passed, 2), (self.failed, 2), (self.skip, 2), (self.rest, 3)))
        column.addWidget(self.others)
        column.addStretch()
        self.total.setSizePolicy(self.roll.sizePolicy())
        self.total.textChanged.connect(self.refresh)
        self.total.returnPressed.connect(self._enter)
        self.rest.setToolTip("The tracker makes this roll and all that follow from it")
        self.setAccessibleName("Waiting rolls")

    def name_keys(self, keys: Keys) -> None:
        self._roll_tip = f"The tracker rolls it{keys.hint('roll')}. A number typed on the list is the table's total."

    def refresh(self) -> None:
        roll, encounter = self.draft.roll, self.desk.encounter
        count = len(encounter.waiting)
        heading = f"{count} ROLLS WAIT" if count > 1 else "A ROLL WAITS" if count else "NO ROLL WAITS"
        self.heading.show_words(
            heading + (self._against(roll, "  ·  ") if roll else ""), "warning" if count else "muted"
        )
        # A total that is typed stays through a change of location, but not into another roll.
        about = (roll.who, roll.kind, roll.exchange.group if roll.exchange else roll.id) if roll else None
        if about != self._about:
            if (about is None) != (self._about is None):
                self.update()
            self._about = about
            self.total.clear()
        for control in (self.total, self.roll, self.rest, self.skip):
            control.setEnabled(roll is not None)
        for control, passed in ((self.passed, True), (self.failed, False)):
            control.setEnabled(roll is not None and not needs_total(encounter, roll, passed))
        self.others.setEnabled(count > 1)
        following = next((other for other in encounter.waiting if other is not roll), None)
        self.others.wear(Face(f"Then {self._title(following)}" if following else "Nothing follows"))
        total = typed_total(self.total)
        self.roll.wear(Face("Roll" if total is None else "Apply", tip=self._roll_tip))
        if roll is None:
            who, needs, what, chance, working = "", "", "Players' rolls will wait here.", "", ""
        else:
            seen = prompt(encounter, roll)
            injury = None if total is None else injury_if(encounter, roll, total)
            chance = "" if seen.chance is None else f"  ({percent(seen.chance)})"
            working = injury_words(injury) if injury else seen.score.working if seen.score else ""
            who, needs, what = encounter.combatants[roll.who].name, f"  {_needs(seen)}", seen.label
        self.who.kept, self.what.kept = needs, chance
        self.who.show_with_tip(who + needs)
        self.what.show_with_tip(what + chance, "text" if roll else "muted")
        self.working.show_with_tip(working)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setPen(colours.warning if self._about else colours.line)
            painter.setBrush(colours.wash("warning") if self._about else colours.window)
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _title(self, roll: Roll) -> str:
        seen = prompt(self.desk.encounter, roll)
        return f"{self.desk.encounter.combatants[roll.who].name}: {seen.label} {_needs(seen)}{self._against(roll)}"

    def _against(self, roll: Roll, after: str = ", ") -> str:
        """The panel beside it may have turned to another pair."""
        foe = self.desk.encounter.combatants.get(roll.foe)
        return f"{after}against {foe.name}" if foe else ""

    def _list_others(self, menu: QMenu) -> None:
        for roll in self.desk.encounter.waiting:
            add_item(menu, self._title(roll), partial(self.draft.pick_roll, roll), roll is self.draft.roll)

    def answer(self, total: int | None = None, passed: bool | None = None, rest_by_us: bool = False) -> None:
        if self.desk.do(Answer(total, passed, self.draft.roll_id, rest_by_us)):
            self.total.clear()

    def _roll(self) -> None:
        """Damage that we roll goes into the field first, so that its injury is seen before it is applied."""
        roll, total = self.draft.roll, typed_total(self.total)
        if roll and roll.exchange and roll.kind == "damage" and total is None:
            damage = damage_of(roll.exchange)
            self.total.setText(str(damage.roll(Dice())))
        else:
            self.answer(total)

    def _enter(self) -> None:
        self._roll()
        if not self.desk.encounter.waiting:
            self.desk.show("list")

    def drop(self) -> None:
        self.desk.do(Skip(self.draft.roll_id))
