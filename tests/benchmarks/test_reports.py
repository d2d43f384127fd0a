"""Exports of 10,000 entries, and what the log and the players' screen add to a step. Run with -s."""

import time
from statistics import median

import pytest
from PySide6.QtGui import QFont

from gmtracker.controller import Controller
from gmtracker.encounter import actions as a
from gmtracker.reports.export import FORMATS, export
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk
from gmtracker.ui.story.chart import ChartPanel
from gmtracker.ui.story.log import LogPanel
from gmtracker.ui.story.players import PlayersScreen
from tests.reports.fights import creature, skirmish

ENTRIES = 10_000


def milliseconds(work, *arguments, **options):
    start = time.process_time()
    work(*arguments, **options)
    return 1000 * (time.process_time() - start)


@pytest.fixture(scope="module")
def long_story():
    fight = skirmish(6, 14, turns=0, hp=20_000)
    while len(fight.entries) < ENTRIES:
        fight.play(100, len(fight.entries))
    return fight.story._replace(entries=fight.entries[:ENTRIES])


@pytest.mark.parametrize("suffix", FORMATS)
def test_export(qapp, tmp_path, long_story, suffix):
    path = tmp_path / f"log{suffix}"
    gm, players = (milliseconds(export, path, [long_story], players=edition) for edition in (False, True))
    print(f"\n{suffix:6} {len(long_story.entries):,} entries: {gm:.0f} ms of CPU, players' edition {players:.0f} ms")
    assert len(long_story.entries) == ENTRIES


@pytest.mark.parametrize(("size", "entries"), [(20, 200), (500, 50_000)])
def test_panels(qapp, qtbot, tmp_path, size, entries):
    theme.apply(theme.LIGHT, QFont(qapp.font().family(), 9))
    with Controller.open(tmp_path / "campaign.gmt", seed=1) as controller:
        controller.do(a.Add(creature("Knight", 6, 5000), "pc", copies=4))
        controller.do(a.Add(creature("Orc", 5, 5000), copies=size - 4))
        for _ in range(entries // size):
            controller.do(a.Several((a.Next(), a.Hurt(controller.encounter.order, 1))))
        changes = []
        controller.subscribe(changes.append)
        for panel_type, shape in ((LogPanel, (930, 110)), (PlayersScreen, (1920, 1080)), (ChartPanel, (430, 690))):
            desk = Desk(controller)
            desk.blockSignals(True)
            panel = panel_type(desk)
            qtbot.addWidget(panel)
            panel.resize(*shape)
            opening = milliseconds(panel.show) + milliseconds(qapp.processEvents)
            during, after = [], []
            for step in range(60):
                order = controller.encounter.order
                controller.do(a.MakeAttack(order[0], order[-1:], by_us=True, forced=True) if step % 2 else a.Next())
                desk.blockSignals(False)
                during.append(milliseconds(desk.changed.emit, changes[-1]) + milliseconds(qapp.processEvents))
                desk.blockSignals(True)
                if panel_type is not LogPanel:
                    after.append(milliseconds(panel.catch_up) + milliseconds(qapp.processEvents))
            later = f", {median(after):.1f} ms once it is on screen" if after else ""
            print(f"\n{panel_type.__name__}, {size} and {entries:,}: opens in {opening:.0f} ms;", end=" ")
            print(f"{median(during):.2f} ms in a step{later}", end="")
            assert panel.isVisible()
            panel.hide()
