"""Whatever state the rules can reach, every panel and menu can show. A fault in a slot fails the test by itself."""

from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from gmtracker.encounter.actions import Add
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import techniques
from gmtracker.rules.ruleset import Ruleset
from gmtracker.ui.chore import Chore
from gmtracker.ui.exchange.pill import Pill
from tests.encounter.test_any_sequence import creature, random_line
from tests.ui.hands import Hands

KEYS = ("Space", "A", "Shift+A", "R", "R", "B", "E", "Ctrl+Z", "Ctrl+Y")
# Chance alone seldom wins one of these.
TYING = [
    row.key
    for row in techniques(Ruleset(swashbuckling="on")).values()
    if row.use == "contest" and BONDS.keys() & {row.success.bond, row.declared.bond}
]


def choose_from_menus(gm, random):
    while (menu := gm.popup) and menu.inherits("QMenu"):
        items = [item for item in menu.actions() if item.isEnabled() and not item.isSeparator()]
        if not items:
            break
        menu.setActiveAction(random.choice(items))
        gm.press("Return")
    while opened := gm.popup or gm.form:
        opened.close()
    gm.list.setFocus()


def play_at_random(gm, seed, steps):
    """Gives how many steps were saved."""
    random, window, desk, saved = Random(seed), gm.window, gm.window.desk, []
    desk.changed.connect(saved.append)
    desk.run("rule swashbuckling on")
    window.perform("players")
    for _ in range(steps):
        if desk.encounter.status == "finished":
            desk.undo()
        while sum(not one.stance.out for one in desk.encounter.in_order()) < 3:
            desk.controller.do(Add(creature(random, "Duelist"), random.choice(["pc", "pc", "foe"])))
        one, other = (desk.encounter.combatants[who] for who in random.sample(desk.encounter.order, 2))
        if (luck := random.random()) < 0.6:
            desk.run(random_line(random, desk.encounter))
        elif luck < 0.7:
            for line in (f'attack "{other.name}" "{one.name}" {random.choice(TYING)} force', "pass"):
                desk.run(line)
        elif luck < 0.85:
            gm.press(random.choice(KEYS))
        elif pills := [pill for pill in window.findChildren(Pill) if pill.isVisible()]:
            gm.click(random.choice(pills))
        choose_from_menus(gm, random)
        desk.select([one.id])
        desk.show(random.choice(["sheet", "sheet", "sheet", "sheet", "chart", "encounters"]))
        window.tabs.sheet().view.refresh()
        for chore in window.findChildren(Chore):
            chore.finish()
        QApplication.processEvents()
    return len(saved)


@pytest.mark.parametrize("seed", range(3))
def test_the_window_shows_any_fight(desk, open_window, seed):
    assert play_at_random(Hands(open_window(desk)), seed, 100) > 30
