"""The forecast panel: what to ask, the run in progress, and its results."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gmtracker.encounter.state import Encounter
from gmtracker.forecast.question import ask, kinds_of_foe, other_rules
from gmtracker.forecast.run import Forecast, Run
from gmtracker.forecast.telling import as_text
from gmtracker.rules.value import Refusal
from gmtracker.ui import icons, theme
from gmtracker.ui.boxes import ChoiceBox
from gmtracker.ui.desk import Desk
from gmtracker.ui.forecast.results import Results
from gmtracker.ui.forecast.settings import Settings

_QUESTIONS = {"fight": "This fight", "rules": "Beside other rules", "count": "How many of these?"}
_INVITATION = (
    "Forecast plays this fight thousands of times, by the rules in force and from where it now stands, to show how "
    "likely the party is to win and who may fall or die.\n\nNothing in the campaign changes."
)
_LOOK_EVERY = 100  # ms


def _choice(name: str) -> QComboBox:
    box = ChoiceBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    return box


class ForecastPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.run: Run | None = None
        self._asked: Encounter | None = None
        self._shown: Forecast | None = None
        self._subjects: dict[str, str] = {}
        self._timer = QTimer(self, interval=_LOOK_EVERY)
        self._timer.timeout.connect(self._look)

        self.question, self.subject = _choice("Question"), _choice("The other rules, or the foe to count")
        for kind, title in _QUESTIONS.items():
            self.question.addItem(title, kind)
        self.button, self.tactics, self.copy = QPushButton("Forecast"), QPushButton("Tactics"), QPushButton("Copy")
        icons.set_icon(self.button, "dice")
        self.button.setAutoDefault(True)
        self.tactics.setCheckable(True)
        self.copy.setToolTip("Copy the forecast as text")
        self.status, self.problem = theme.label(tone="muted"), theme.label(tone="danger", wrap=True)
        self.stale = theme.label("The fight has changed since this forecast.", "warning", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Fights played")
        self.progress.setFixedHeight(theme.GAP)
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self.settings, self.results = Settings(), Results()
        self.invitation = theme.label(_INVITATION, "muted", wrap=True)
        self._lay_out()
        for hidden in (self.subject, self.settings, self.problem, self.progress, self.stale, self.results):
            hidden.hide()
        self.copy.setEnabled(False)
        self.setAccessibleName("Forecast")
        self.setFocusProxy(self.button)

        self.question.currentIndexChanged.connect(self.refresh)
        self.button.clicked.connect(self._start_or_cancel)
        self.tactics.toggled.connect(self.settings.setVisible)
        self.copy.clicked.connect(self._copy)
        desk.changed.connect(self.refresh)
        desk.left.connect(self._forget)

    def _lay_out(self) -> None:
        asking, doing = QHBoxLayout(), QHBoxLayout()
        asking.addWidget(self.question, 2)
        asking.addWidget(self.subject, 3)
        doing.addWidget(self.button)
        doing.addWidget(self.status, 1)
        self.status.setMinimumWidth(1)
        doing.addWidget(self.tactics)
        doing.addWidget(self.copy)
        page = QWidget()
        body = QVBoxLayout(page)
        body.setContentsMargins(theme.MARGIN, 0, theme.MARGIN, theme.MARGIN)
        for widget in (self.stale, self.invitation, self.results):
            body.addWidget(widget)
        body.addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setAccessibleName("The forecast")
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(page)
        head = QVBoxLayout()
        head.setContentsMargins(theme.MARGIN, theme.MARGIN, theme.MARGIN, 0)
        head.addLayout(asking)
        head.addLayout(doing)
        for part in (self.settings, self.problem, self.progress):
            head.addWidget(part)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(theme.GAP)
        column.addLayout(head)
        column.addWidget(scroll, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        encounter, kind = self.desk.encounter, self.question.currentData()
        self.stale.setVisible(self._shown is not None and encounter != self._asked)
        self.problem.hide()
        subjects = other_rules(encounter.rules) if kind == "rules" else {}
        subjects |= {stem: stem for stem in kinds_of_foe(encounter)} if kind == "count" else {}
        if subjects != self._subjects:
            self._subjects, chosen = subjects, self.subject.currentData()
            self.subject.clear()
            for key, title in subjects.items():
                self.subject.addItem(title, key)
            self.subject.setCurrentIndex(max(0, self.subject.findData(chosen)))
            self.subject.view().setMinimumWidth(min(self.subject.view().sizeHintForColumn(0), theme.em(30)))
            self.subject.setVisible(bool(subjects))

    def start(self) -> None:
        self.cancel()
        self.refresh()
        kind, subject, settings = self.question.currentData(), self.subject.currentData() or "", self.settings
        try:
            question = ask(
                self.desk.encounter,
                settings.tactics,
                fights=settings.fights.value(),
                seed=settings.seed.value() or None,
                compare=[subject] if kind == "rules" else [],
                count=subject if kind == "count" else "",
            )
        except Refusal as refusal:
            self._complain(str(refusal))
            return
        self.run, self._asked = Run(question), self.desk.encounter
        self.progress.setRange(0, question.fights)
        self._timer.start()
        self._look()

    def cancel(self) -> None:
        """What has been counted so far stays on show."""
        if self.run:
            self.run.cancel()

    def finish_editing(self) -> None:
        """The window is closing, or leaving this fight."""
        if self.run:
            self.run.cancel()
            self.run.wait()

    def _start_or_cancel(self) -> None:
        self.cancel() if self._timer.isActive() else self.start()

    def _look(self) -> None:
        if not self.run:
            return
        # In this order, or the last fights could arrive between the two.
        running, forecast = self.run.running, self.run.forecast
        played, wanted = forecast.tally.fights, forecast.question.fights
        self.button.setText("Cancel" if running else "Forecast")
        self.progress.setValue(played)
        self.progress.setVisible(running)
        self.status.setText(f"{played:,} fights" if played == wanted else f"{played:,} of {wanted:,}")
        if played and (forecast is not self._shown or not running):
            self._present(forecast, final=not running)
        if not running:
            self._timer.stop()
            if self.run.problem:
                self._complain(self.run.problem)

    def _present(self, forecast: Forecast | None, final: bool = True) -> None:
        self._shown = forecast
        if forecast:
            self.results.show_forecast(forecast, final)
        self.results.setVisible(bool(forecast))
        self.invitation.setVisible(not forecast)
        self.copy.setEnabled(bool(forecast))
        self.stale.setVisible(bool(forecast) and self.desk.encounter != self._asked)

    def _forget(self) -> None:
        self.finish_editing()
        self._timer.stop()
        self.run = None
        self.button.setText("Forecast")
        self.status.clear()
        self.progress.hide()
        self._present(None)
        self.refresh()

    def _complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()

    def _copy(self) -> None:
        if self._shown:
            QApplication.clipboard().setText(as_text(self._shown))
            self.desk.say("The forecast is on the clipboard.")
