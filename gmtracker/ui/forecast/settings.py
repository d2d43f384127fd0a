"""The tactics that the GM can set, and how many fights to play."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSpinBox, QWidget

from gmtracker.forecast.question import FIGHTS, MAX_FIGHTS
from gmtracker.forecast.tactics import MAX_RANGE, MAX_ROUNDS, Tactics
from gmtracker.ui import theme
from gmtracker.ui.boxes import ChoiceBox, NumberBox

_MAX_SEED = 999_999_999


def _targeting() -> QComboBox:
    box = ChoiceBox()
    box.addItem("Spread", "spread")
    box.addItem("Focus", "focus")
    box.setToolTip("Spread: each keeps to a foe of his own. Focus: all attack one foe until he is down.")
    return box


def _number(value: int, least: int, most: int, step: int = 1, *, words: str = "{}", nothing: str = "") -> QSpinBox:
    """`words` is the text around the number, and `nothing` what its least value reads as."""
    box = NumberBox()
    box.setRange(least, most)
    box.setSingleStep(step)
    box.setValue(value)
    box.setPrefix(words.partition("{}")[0])
    box.setSuffix(words.partition("{}")[2])
    box.setSpecialValueText(nothing)
    box.setMinimumWidth(theme.em(5))
    return box


class Settings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        usual = Tactics()
        self.party, self.foes = _targeting(), _targeting()
        self.flee = _number(usual.flee, 0, 100, 25, words="{}% down", nothing="Never")
        self.reserves = _number(usual.reserves, 0, MAX_ROUNDS, words="Round {}", nothing="Never")
        self.yards = _number(usual.yards, 0, MAX_RANGE, words="{} yd")
        self.rounds = _number(usual.rounds, 1, MAX_ROUNDS, 10, words="{} rounds")
        self.fights = _number(FIGHTS, 1, MAX_FIGHTS, 1000)
        self.seed = _number(0, 0, _MAX_SEED, nothing="Random")
        self.retreat = QCheckBox("Defenders retreat")
        self.retreat.setChecked(usual.retreat)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(theme.GAP)
        fields = {
            "Party attacks": self.party,
            "Foes attack": self.foes,
            "Foes flee at": self.flee,
            "Reserves join": self.reserves,
            "Missile range": self.yards,
            "Draw after": self.rounds,
            "Fights": self.fights,
            "Seed": self.seed,
        }
        for at, (name, field) in enumerate(fields.items()):
            field.setAccessibleName(name)
            grid.addWidget(theme.label(name, "muted"), at // 2, at % 2 * 2)
            grid.addWidget(field, at // 2, at % 2 * 2 + 1)
            grid.setColumnStretch(at % 2 * 2 + 1, 1)
        grid.addWidget(self.retreat, len(fields) // 2, 0, 1, 4)

    @property
    def tactics(self) -> Tactics:
        return Tactics(
            party=self.party.currentData(),
            foes=self.foes.currentData(),
            retreat=self.retreat.isChecked(),
            flee=self.flee.value(),
            yards=self.yards.value(),
            reserves=self.reserves.value(),
            rounds=self.rounds.value(),
        )
