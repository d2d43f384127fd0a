"""Ends a fight, offering what usually follows one."""

from PySide6.QtWidgets import QCheckBox, QWidget

from gmtracker.encounter.actions import Finish
from gmtracker.ui import theme
from gmtracker.ui.boxes import spin_box
from gmtracker.ui.desk import Desk
from gmtracker.ui.popup import Form


class FinishForm(Form):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "End the fight", "End the fight", self.finish)
        self.desk = desk
        desk.left.connect(self.reject)  # or it would end another fight
        self.fatigue = QCheckBox("Take &fatigue for the battle (B426)")
        self.first_aid = QCheckBox("Give first &aid (B424)")
        self.skill = spin_box("First Aid skill", 3, 40, 12)
        self.tech_level = spin_box("Tech level", 0, 12, Finish().tech_level)
        self.rest = spin_box("Minutes of rest", 0, 24 * 60)
        self.rest.setSingleStep(10)
        self.rest.setSuffix(" minutes")
        self.rest.setSpecialValueText("none")
        self.fields.addRow(self.fatigue)
        self.fields.addRow(self.first_aid)
        self.fields.addRow("Medic's &skill", self.skill)
        self.fields.addRow("&Tech level", self.tech_level)
        self.fields.addRow("&Rest", self.rest)
        after = "PCs carry what is left into their next encounter. Undo opens the fight again."
        self.fields.addRow(theme.label(after, "muted", wrap=True))
        for spin in (self.skill, self.tech_level):
            spin.setEnabled(False)
            self.first_aid.toggled.connect(spin.setEnabled)

    def finish(self) -> bool:
        medic = self.skill.value() if self.first_aid.isChecked() else None
        action = Finish(self.fatigue.isChecked(), medic, self.tech_level.value(), self.rest.value())
        return self.desk.do(action, self.trouble.tell)
