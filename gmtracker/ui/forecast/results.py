"""A forecast's figures, as they stand so far."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from gmtracker.forecast.caveats import caveats
from gmtracker.forecast.question import Question
from gmtracker.forecast.run import Forecast
from gmtracker.forecast.tally import Estimate, Tally, length_bands
from gmtracker.forecast.telling import findings, interval, length_words, start_words, tactics_words
from gmtracker.rules.rolls import percent
from gmtracker.ui import theme
from gmtracker.ui.forecast.charts import Bar, Bars, Columns, Group, Legend, Row

_OUTCOMES = (("Party wins", "win", "good"), ("Party loses", "loss", "danger"), ("Draw", "draw", "muted"))


def _paragraph(tone: theme.Tone = "text") -> QLabel:
    made = theme.label(tone=tone, wrap=True)
    # A long name with no spaces must not widen the page.
    made.setMinimumWidth(1)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def _bars(forecast: Forecast, tone: str, measure: Callable[[Tally], Estimate]) -> tuple[Bar, ...]:
    """One bar, or one for each ruleset."""
    if forecast.question.kind != "rules":
        return (Bar(measure(forecast.tally), tone),)
    series = enumerate(zip(forecast.question.scenarios, forecast.tallies, strict=True))
    return tuple(Bar(measure(tally), tone, scenario.label, at > 0) for at, (scenario, tally) in series)


def _fate(forecast: Forecast, who: int) -> Row:
    falls = _bars(forecast, "warning", lambda tally: tally.falls(who))
    dies = _bars(forecast, "danger", lambda tally: tally.dies(who))
    return Row(forecast.question.encounter.combatants[who].name, (falls, dies))


def _outcome(forecast: Forecast, label: str, verdict: str, tone: str) -> Row:
    return Row(label, (_bars(forecast, tone, lambda tally: tally.chance_of(verdict)),))


def _band(forecast: Forecast, label: str, rounds: range) -> Group:
    ends = "Over or stopped" if forecast.question.tactics.rounds in rounds else "Over"
    return Group(label, f"{ends} in round {label}", _bars(forecast, "accent", lambda tally: tally.ends_in(rounds)))


def _count(label: str, tally: Tally, actual: bool) -> Row:
    return Row(label, ((Bar(tally.chance_of("win"), "good"),), (Bar(tally.any_death, "danger"),)), actual)


def _counts(forecast: Forecast) -> list[Row]:
    pairs = zip(forecast.question.scenarios, forecast.tallies, strict=True)
    return [_count(scenario.label, tally, tally is forecast.tally) for scenario, tally in pairs]


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chance = theme.label(scale=2.2, bold=True)
        self.caption = _paragraph("muted")
        self.findings = _paragraph()
        self.legend = Legend()
        self.counts = Bars("The party's chances by the number of foes")
        self.outcomes = Bars("How the fight ends")
        self.fates = Bars("Each PC's chance of falling and of dying")
        self.length = _paragraph()
        self.lengths = Columns("The round in which the fight ends")
        self.tactics = _paragraph("muted")
        self.caveats = _paragraph()
        headline = QHBoxLayout()
        headline.setSpacing(2 * theme.GAP)
        headline.addWidget(self.chance)
        headline.addWidget(self.caption, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(theme.GAP // 2)
        column.addLayout(headline)
        for widget in (self.findings, self.legend, self.counts, self.outcomes):
            column.addWidget(widget)
        for title, widgets in (
            ("The party", (self.fates,)),
            ("Rounds", (self.length, self.lengths)),
            ("Not modelled", (self.caveats, self.tactics)),
        ):
            column.addSpacing(theme.GAP)
            for part in (theme.heading(title), *widgets):
                column.addWidget(part)
        self._question: Question | None = None

    def show_forecast(self, forecast: Forecast, final: bool) -> None:
        question, tally = forecast.question, forecast.tally
        if question is not self._question:
            self._question = question
            self.caveats.setText("\n".join(f"• {caveat}" for caveat in caveats(question.encounter, question.tactics)))
            self.tactics.setText(f"Tactics: {tactics_words(question.tactics)}. Seed {question.seed}.")
        wins = tally.chance_of("win")
        self.chance.setText(percent(wins.value))
        self.caption.setText(f"that the party wins, {start_words(question)}\n95% interval {interval(wins)}")
        # Findings come and go while the intervals are wide, and would make the charts jump.
        self.findings.setText("\n".join(findings(forecast)) if final else "")
        self.findings.setVisible(bool(self.findings.text()))
        self.legend.show_series(_bars(forecast, "muted", lambda each: each.any_death))
        counted = question.kind == "count"
        self.counts.show_rows(("Party wins", "A PC dies"), _counts(forecast) if counted else [])
        self.outcomes.show_rows(("",), [] if counted else [_outcome(forecast, *outcome) for outcome in _OUTCOMES])
        self.fates.show_rows(("Falls", "Dies"), [_fate(forecast, who) for who in question.watched])
        self.length.setText(f"{length_words(tally, question.tactics.rounds)}.")
        bands = length_bands(forecast.tallies if question.kind == "rules" else (tally,))
        self.lengths.show_groups([_band(forecast, *band) for band in bands])
