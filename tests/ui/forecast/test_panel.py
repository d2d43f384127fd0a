import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from gmtracker.controller import Controller
from gmtracker.forecast.question import MAX_FIGHTS
from gmtracker.forecast.telling import as_text
from gmtracker.rules.rolls import percent
from gmtracker.ui.forecast.panel import ForecastPanel
from tests.forecast.casts import forecast_of

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def open_panel(qtbot):
    panels = []

    def open_on(desk, fights=20):
        panels.append(panel := ForecastPanel(desk))
        qtbot.addWidget(panel)
        panel.resize(420, 620)
        panel.show()
        panel.settings.fights.setValue(fights)
        panel.settings.seed.setValue(1)
        return panel

    yield open_on
    for panel in panels:
        panel.finish_editing()


def finish(qtbot, panel):
    qtbot.waitUntil(lambda: panel.button.text() == "Forecast", timeout=30_000)
    panel.grab()


def test_by_keyboard_it_forecasts_the_sample_and_changes_nothing(gm, qtbot):
    desk = gm.window.desk
    before, saved = desk.encounter, desk.controller.path.read_bytes()
    gm.press("Ctrl+4")
    panel = gm.window.findChild(ForecastPanel)
    panel.settings.fights.setValue(20)
    panel.settings.seed.setValue(1)
    assert panel.invitation.isVisible()
    gm.press("Return")
    finish(qtbot, panel)
    expected = forecast_of(before, 20)
    assert (panel.status.text(), panel.invitation.isVisible()) == ("20 fights", False)
    assert panel.results.chance.text() == percent(expected.tally.chance_of("win").value)
    assert [row.label for row in panel.results.fates.rows] == ["Pip Tallow", "Dame Oriel", "Hrolf", "Isaude"]
    assert "No spells are cast: Isaude" in panel.results.caveats.text()
    assert (desk.encounter, desk.controller.path.read_bytes()) == (before, saved)
    QTest.mouseClick(panel.copy, LEFT)
    assert QApplication.clipboard().text() == as_text(expected)


def test_the_estimate_sharpens_until_it_is_cancelled(sample_desk, open_panel, qtbot):
    panel = open_panel(sample_desk, MAX_FIGHTS)
    QTest.mouseClick(panel.button, LEFT)
    qtbot.waitUntil(panel.results.isVisible, timeout=30_000)

    def width():
        _, low, high = panel.results.outcomes.rows[0].cells[0][0].estimate
        return high - low

    first = width()
    assert (panel.button.text(), panel.progress.isVisible(), panel.stale.isVisible()) == ("Cancel", True, False)
    assert sample_desk.run("next")
    qtbot.waitUntil(lambda: width() < 0.8 * first, timeout=30_000)
    QTest.mouseClick(panel.button, LEFT)
    finish(qtbot, panel)
    assert not any(process.is_alive() for process in panel.run.processes)
    assert panel.status.text().endswith(" of 1,000,000")
    assert panel.results.isVisible()
    assert panel.stale.isVisible()
    sample_desk.controller.undo()
    assert not panel.stale.isVisible()


def test_two_rulesets_stand_side_by_side(sample_desk, open_panel, qtbot):
    panel = open_panel(sample_desk, 10)
    QTest.keyClick(panel.question, Qt.Key.Key_Down)
    QTest.keyClicks(panel.subject, "Def")
    QTest.mouseClick(panel.button, LEFT)
    finish(qtbot, panel)
    assert panel.results.legend.accessibleDescription() == "House, then stun flat"
    assert "Dame Oriel\nFalls House: " in panel.results.fates.accessibleDescription()
    assert panel.results.findings.text().startswith("“stun flat” changes ")


def test_how_many_of_these_with_the_tactics_set(sample_desk, open_panel, qtbot):
    panel = open_panel(sample_desk, 4)
    QTest.keyClick(panel.question, Qt.Key.Key_End)
    QTest.keyClicks(panel.subject, "Orc")
    QTest.mouseClick(panel.tactics, LEFT)
    QTest.keyClick(panel.settings.flee, Qt.Key.Key_Up)
    QTest.keyClick(panel.settings.party, Qt.Key.Key_Down)
    QTest.mouseClick(panel.button, LEFT)
    finish(qtbot, panel)
    rows = panel.results.counts.rows
    assert [(row.label, row.marked) for row in rows] == [(f"{n} × Orc", n == 3) for n in range(1, 8)]
    assert "attacks are focused" in panel.results.tactics.text()
    assert "foes flee when 25% are down" in panel.results.tactics.text()


def tip_at(chart, x, y):
    QToolTip.showText(QPoint(), "nothing", chart)
    QApplication.sendEvent(chart, QHelpEvent(QEvent.Type.ToolTip, QPoint(x, y), chart.mapToGlobal(QPoint(x, y))))
    return QToolTip.text()


def test_a_round_and_a_series_can_be_pointed_at_by_label_or_swatch(sample_desk, open_panel, qtbot):
    panel = open_panel(sample_desk, 4)
    QTest.keyClick(panel.question, Qt.Key.Key_Down)
    QTest.mouseClick(panel.button, LEFT)
    finish(qtbot, panel)
    columns, legend = panel.results.lengths, panel.results.legend
    tips = {tip_at(columns, 200, y) for y in (1, columns.height() // 2, columns.height() - 2)}
    assert ["Over in round" in tip for tip in tips] == [True]
    assert "House" in tip_at(legend, 4, legend.height() // 2)


def test_fights_that_are_stopped_as_draws_are_not_said_to_be_over(sample_desk, open_panel, qtbot):
    panel = open_panel(sample_desk, 4)
    panel.settings.rounds.setValue(2)
    QTest.mouseClick(panel.button, LEFT)
    finish(qtbot, panel)
    assert panel.results.outcomes.rows[-1].cells[0][0].estimate.value == 1
    assert panel.results.length.text().endswith("; fights are stopped after round 2.")
    assert "Over in round 1\n0.0%" in panel.results.lengths.accessibleDescription()
    assert "Over or stopped in round 2\n100.0%" in panel.results.lengths.accessibleDescription()
    QTest.mouseClick(panel.copy, LEFT)
    assert panel.results.length.text() in QApplication.clipboard().text()


def test_an_empty_fight_says_what_it_needs(desk, open_panel):
    panel = open_panel(desk)
    QTest.mouseClick(panel.button, LEFT)
    assert (panel.problem.isVisible(), panel.problem.text()) == (
        True,
        "A forecast needs a PC or an ally who can fight.",
    )
    desk.run("add orc pc")
    assert not panel.problem.isVisible()


def test_names_stay_text_and_do_not_widen_the_panel(sample_desk, open_panel, qtbot):
    assert sample_desk.run(f"set Isaude name <b>{'W' * 150}")
    panel = open_panel(sample_desk, 2)
    panel.start()
    finish(qtbot, panel)
    assert {label.textFormat() for label in panel.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    assert panel.results.width() < panel.width() == 420


def test_another_campaign_ends_the_run_and_clears_the_results(sample_desk, open_panel, qtbot, tmp_path):
    panel = open_panel(sample_desk, MAX_FIGHTS)
    panel.start()
    run = panel.run
    qtbot.waitUntil(panel.results.isVisible, timeout=30_000)
    sample_desk.switch(Controller.open(tmp_path / "other.gmt"))
    assert run.wait(10)
    assert (panel.results.isVisible(), panel.invitation.isVisible(), panel.button.text()) == (False, True, "Forecast")


def test_closing_the_window_ends_the_workers(gm, qtbot):
    gm.press("Ctrl+4")
    panel = gm.window.findChild(ForecastPanel)
    panel.settings.fights.setValue(MAX_FIGHTS)
    gm.press("Space")
    qtbot.waitUntil(lambda: bool(panel.run.processes))
    gm.window.close()
    assert not any(process.is_alive() for process in panel.run.processes)


def test_another_encounter_ends_the_run_and_clears_the_results(gm, qtbot):
    gm.press("Ctrl+4")
    panel = gm.window.findChild(ForecastPanel)
    panel.settings.fights.setValue(MAX_FIGHTS)
    gm.press("Return")
    run = panel.run
    qtbot.waitUntil(panel.results.isVisible, timeout=30_000)
    gm.enter("sample duel")
    assert (panel.results.isVisible(), panel.button.text()) == (False, "Forecast")
    assert run.wait(10)
