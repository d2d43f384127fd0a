import pytest
from PySide6.QtCore import Qt

from gmtracker.encounter import actions as a
from gmtracker.reports.lanes import lanes
from gmtracker.reports.story import full_account
from gmtracker.ui.story import chart
from gmtracker.ui.story.chart import ChartPanel
from tests.reports.evenings import FIRST_STEPS, Evening
from tests.reports.fights import creature


def test_the_chart_follows_steps_undo_and_the_open_encounter(desk, qtbot):
    panel = ChartPanel(desk)
    qtbot.addWidget(panel)
    panel.show()
    empty = panel.grab().toImage()
    for action in (a.Add(creature("Knight", hp=15)), a.Next(), a.Hurt((1,), 2), a.Next(), a.Hurt((1,), 3)):
        desk.do(action)
    qtbot.waitUntil(lambda: [lane.hp for lane in panel.lanes] == [{0: 15, 1: 13, 2: 10}])
    assert panel.grab().toImage() != empty
    panel.hide()
    desk.controller.undo()
    desk.do(a.Heal((1,), 1))
    panel.show()
    panel.catch_up()
    assert [lane.hp for lane in panel.lanes] == [{0: 15, 1: 13, 2: 14}]
    desk.controller.encounters.new(party=False)
    desk.do(a.Add(creature("Ghoul", hp=9)))
    panel.catch_up()
    assert [(lane.figure.name, lane.hp) for lane in panel.lanes] == [("Ghoul", {0: 9})]


def test_the_chart_is_one_click_from_the_log(gm, qtbot):
    gm.click_button("HP chart")
    panel = gm.window.findChild(ChartPanel)
    assert panel.isVisible()
    qtbot.waitUntil(lambda: len(panel.lanes) == len(gm.window.desk.encounter.order))


@pytest.mark.parametrize("seed", range(4))
def test_read_in_slices_and_through_undos_it_is_the_reports_chart(desk, qtbot, monkeypatch, seed):
    monkeypatch.setattr(chart, "ROWS_A_SLICE", 3)
    desk.do(a.Several(FIRST_STEPS))
    panel, evening, controller = ChartPanel(desk), Evening(seed), desk.controller
    qtbot.addWidget(panel)
    panel.show()
    first = controller.session.store.position.step
    for _ in range(60):
        chance = evening.random.random()
        if chance < 0.25 and controller.session.store.position.step > first:
            controller.undo()
        elif chance < 0.4:
            desk.attempt(controller.redo)
        else:
            desk.do(a.Several((a.Next(),) * 4) if chance < 0.55 else evening.action(desk.encounter)[0])
        panel.catch_up()
        whole = lanes(full_account(controller.stories()[0]))
        assert [(lane.description, *lane[1:]) for lane in panel.lanes] == [(one.description, *one[1:]) for one in whole]


def test_what_is_scrolled_into_view_is_what_would_be_drawn_whole(desk, qtbot, qapp):
    desk.do(a.Several((a.Add(creature("Orc"), copies=70), a.Next(), a.Hurt(tuple(range(1, 70, 3)), 5))))
    panel = ChartPanel(desk)
    qtbot.addWidget(panel)
    panel.resize(400, 400)
    with qtbot.waitExposed(panel):
        panel.show()
    panel.catch_up()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_PageDown, Qt.Key.Key_PageDown, Qt.Key.Key_Up, Qt.Key.Key_Up):
        qapp.processEvents()
        qtbot.keyClick(panel, key)
    qapp.processEvents()
    glass = panel.screen().grabWindow(panel.winId()).toImage()
    assert panel.verticalScrollBar().value() > 600
    whole = panel.grab().toImage().convertedTo(glass.format())
    assert max(abs(one - other) for one, other in zip(glass.constBits(), whole.constBits(), strict=True)) < 4
