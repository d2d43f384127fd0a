"""Only what a step changes is painted again, much of it from a cache, so a slip would leave a stale number in view."""

from random import Random

import pytest
from PySide6.QtGui import QColor, QPainter, QPixmap

from gmtracker.ui import theme
from gmtracker.ui.initiative.painter import CellPainter
from gmtracker.ui.lettering import CENTRE, LEFT, RIGHT

KEYS = ("Space", "Space", "Up", "Down", "Down", "S", "A", "Shift+A", "Shift+A", "R", "R", "Ctrl+Z", "Ctrl+Y")
LINES = (
    *("hurt . 5", "heal . 3", "rules basic", "rules house", "set . sm 2", "mark . blind", "mark . dead", "drop ."),
    *("set . fp 1", "set . hidden on", "set . colour red", "set . reserve on", "set . posture lying"),
)


@pytest.mark.parametrize("seed", range(3))
def test_the_window_after_each_step_is_what_a_whole_repaint_gives(gm, seed):
    random, window = Random(seed), gm.window
    gm.enter("add orc x8")
    for _ in range(50):
        move = random.choice(KEYS if random.random() < 0.7 else LINES)
        gm.press(move) if move in KEYS else window.desk.run(move)
        gm.settle()
        gm.settle()
        shown = window.screen().grabWindow(window.winId()).toImage()
        kept, gm.list.cells = gm.list.cells, CellPainter(1)
        assert shown == window.grab().toImage().convertedTo(shown.format()), move
        gm.list.cells = kept


@pytest.mark.parametrize("align", [LEFT, CENTRE, RIGHT])
@pytest.mark.parametrize("text", ["Orc", "A very long name of an orc, number 12", "two\nlines\tand a tab " * 90])
def test_a_line_stays_in_its_box(dressed_app, text, align):
    page = QPixmap(200, 60)
    page.fill(QColor("white"))
    with QPainter(page) as painter:
        width = theme.letters().write(painter, (50, 20, 100, 20), text, QColor("black"), align)
    picture = page.toImage()
    inked = [(x, y) for x in range(200) for y in range(60) if picture.pixel(x, y) != QColor("white").rgb()]
    assert 0 < width <= 100
    assert inked
    assert all(49 <= x <= 150 and 20 <= y < 40 for x, y in inked)
