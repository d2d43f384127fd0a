"""Turning the sheet to another combatant, with its repaint."""

from itertools import cycle

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QFont

from gmtracker.controller import Controller
from gmtracker.encounter.actions import Add
from gmtracker.formats.shipped import bestiary
from gmtracker.rules.sheet import Skill
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk
from gmtracker.ui.sheet.panel import SheetPanel


@pytest.fixture
def desk(qapp, tmp_path):
    qapp.setStyle("Fusion")
    theme.apply(theme.LIGHT, QFont(qapp.font().family(), 9))
    with Controller.open(tmp_path / "bench.gmt") as controller:
        yield Desk(controller)


@pytest.fixture
def shown(qtbot):
    def show(panel):
        qtbot.addWidget(panel)
        panel.resize(430, 690)
        with qtbot.waitExposed(panel):
            panel.show()
        qtbot.wait(200)
        panel.focusWidget().clearFocus()
        return panel

    return show


@pytest.mark.parametrize("skills", [5, 500])
@pytest.mark.parametrize("unlike", [20, 200], ids=["seen before", "new"])
def test_turning_to_another_sheet(benchmark, desk, shown, qapp, unlike, skills):
    for number, reading in zip(range(unlike), cycle(bestiary())):
        known = tuple(Skill(f"Skill {number} {at}", 12) for at in range(skills))
        desk.do(Add(replace(reading.sheet, name=f"Creature {number}", hp_adjust=number, skills=known)))
    panel = shown(SheetPanel(desk))
    order = cycle(desk.encounter.order)

    def turn():
        desk.select([next(order)])
        qapp.processEvents()

    benchmark.pedantic(turn, rounds=200, warmup_rounds=20)
    assert panel.view.subject.combatant is desk.current
