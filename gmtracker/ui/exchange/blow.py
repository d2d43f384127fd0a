"""Any blow on the selected combatants, an explosion included, with each one's injury shown before it is applied."""

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLineEdit, QWidget

from gmtracker.encounter.actions import Hit
from gmtracker.encounter.blows import blow_for_hit, injury_from, read_damage
from gmtracker.encounter.preview import injury_words
from gmtracker.rules.dice import Dice
from gmtracker.rules.harm import mean_injury
from gmtracker.rules.value import Refusal
from gmtracker.ui import theme
from gmtracker.ui.boxes import ChoiceBox, spin_box
from gmtracker.ui.caption import Caption
from gmtracker.ui.desk import Desk
from gmtracker.ui.exchange.pill import Pill, line_of
from gmtracker.ui.popup import Popup, Trouble

MAX_LISTED = 12
_AREA, _BLAST = "Area or cone", "Explosion"


class BlowForm(Popup):
    def __init__(self, parent: QWidget, desk: Desk, who: tuple[int, ...], attacker: int, damage: str) -> None:
        super().__init__(parent, "A blow that landed")
        self.desk, self.who, self.attacker = desk, who, attacker
        combatants = desk.encounter.combatants
        body = combatants[who[0]].sheet.body
        self.damage = QLineEdit(damage)
        self.damage.setAccessibleName("Damage")
        self.damage.setPlaceholderText("9 cut, 10(2) imp, 6d cr ex [2d]")
        self.where = ChoiceBox()
        self.where.setAccessibleName("Where")
        self.where.addItems(
            [*dict.fromkeys([body.torso.name, _AREA, _BLAST, *(place.name for place in body.locations)])]
        )
        self._usual = _AREA if len(who) > 1 else body.torso.name
        self._chosen = False
        self._guess_where(damage)
        form = QFormLayout()
        form.addRow("Damage", self.damage)
        form.addRow("Where", self.where)

        # Those past the last line share its distance.
        grid = QGridLayout()
        self.distances = [spin_box(f"Yards to {combatants[one].name}", 0, 1000) for one in who[:MAX_LISTED]]
        self.results = [Caption("muted", span=28) for _ in self.distances]
        for at, (yards, result) in enumerate(zip(self.distances, self.results, strict=True)):
            more = len(who) - MAX_LISTED if at == MAX_LISTED - 1 else 0
            name = theme.elided(combatants[who[at]].name, 10) + f" and {more} more" * (more > 0)
            yards.setSuffix(" yd")
            yards.valueChanged.connect(self._foresee)
            for column, widget in enumerate((theme.label(name, bold=True), yards, result)):
                grid.addWidget(widget, at, column)
        self.trouble = Trouble()
        self.roll, self.apply = Pill("Roll the dice", self._roll), Pill("Apply", self.confirm, primary=True)
        self.column.addLayout(form)
        self.column.addLayout(grid)
        self.column.addWidget(self.trouble)
        self.column.addLayout(line_of((self.roll, 1), (self.apply, 1)))
        self.damage.textChanged.connect(self._guess_where)
        self.damage.textChanged.connect(self._foresee)
        self.where.activated.connect(self._keep_where)
        self.where.currentTextChanged.connect(self._foresee)
        self.damage.setFocus()
        self.damage.selectAll()
        self._foresee()

    def _guess_where(self, damage: str) -> None:
        if not self._chosen:
            self.where.setCurrentText(_BLAST if " ex" in damage else self._usual)

    def _keep_where(self) -> None:
        self._chosen = True

    def _action(self) -> Hit:
        action, where = Hit(self.who, self.damage.text(), attacker=self.attacker), self.where.currentText()
        if where == _BLAST:
            return replace(action, blast=tuple(yards.value() for yards in self.distances))
        return replace(action, blast=(0,)) if where == _AREA else replace(action, location=where)

    def _foresee(self) -> None:
        action, encounter = self._action(), self.desk.encounter
        for at, (who, yards, result) in enumerate(zip(self.who, self.distances, self.results, strict=False)):
            yards.setVisible(self.where.currentText() == _BLAST)
            sheet = encounter.combatants[who].sheet
            try:
                blow = blow_for_hit(encounter, action, who, sheet.body.find(action.location), action.distance(at))
                if blow.damage.dice:
                    words = f"about {mean_injury(sheet, blow):.0f} injury" + " with fragments" * bool(blow.fragments)
                else:
                    words = injury_words(injury_from(encounter, who, blow, blow.damage.total(0)))
                    words += ", and fragments" * bool(blow.fragments)
                result.show_with_tip(words)
            except Refusal as refusal:
                result.show_with_tip(str(refusal) if action.damage.strip() else "")

    def _roll(self) -> None:
        """The total takes the dice's place, so that it stands whatever else is changed."""

        def roll() -> None:
            damage = read_damage(self.damage.text())
            total = damage.roll(Dice())
            self.damage.setText(str(damage._replace(dice=0, adds=total, multiplier=1)))

        self.desk.attempt(roll, self.trouble.tell)

    def confirm(self) -> None:
        if self.desk.do(self._action(), self.trouble.tell):
            self.close()
