from gmtracker.encounter import actions as a
from gmtracker.ui.story.chart import ChartPanel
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
    assert [lane.hp for lane in panel.lanes] == [{0: 15, 1: 13, 2: 14}]
    desk.controller.encounters.new(party=False)
    desk.do(a.Add(creature("Ghoul", hp=9)))
    panel.catch_up()
    assert [(lane.figure.name, lane.hp) for lane in panel.lanes] == [("Ghoul", {0: 9})]


def test_the_chart_is_one_click_from_the_log(gm):
    gm.click_button("HP chart")
    chart = gm.window.findChild(ChartPanel)
    assert chart.isVisible()
    assert len(chart.lanes) == len(gm.window.desk.encounter.order)
