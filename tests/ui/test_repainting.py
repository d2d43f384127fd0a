"""Only what a step changes is painted again, much of it from a cache, so a slip would leave a stale number in view."""

from random import Random

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QApplication

from gmtracker.ui import theme
from gmtracker.ui.initiative.columns import USUAL_COLUMNS
from gmtracker.ui.initiative.painter import CellPainter
from gmtracker.ui.lettering import CENTRE, LEFT, RIGHT
from gmtracker.ui.story import cards

KEYS = ("Space", "Space", "Up", "Down", "Down", "S", "A", "Shift+A", "Shift+A", "R", "R", "Ctrl+Z", "Ctrl+Y")
LINES = (
    *("hurt . 5", "heal . 3", "rules basic", "rules house", "set . sm 2", "mark . blind", "mark . dead", "drop ."),
    *("set . fp 1", "set . hidden on", "set . colour red", "set . reserve on", "set . posture lying"),
)


@pytest.mark.parametrize("seed", range(3))
def test_the_window_after_each_step_is_what_a_whole_repaint_gives(gm, seed):
    random, window = Random(seed), gm.window
    gm.enter("add orc x8")
    gm.list.table.set_columns((*USUAL_COLUMNS, "maneuver") if seed else USUAL_COLUMNS)
    for _ in range(50):
        move = random.choice(KEYS if random.random() < 0.7 else LINES)
        gm.press(move) if move in KEYS else window.desk.run(move)
        gm.settle()
        for _ in range(4):  # paints what a timer has just changed, and lets no other timer run
            QApplication.sendPostedEvents()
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


def test_the_ring_round_the_current_cell_keeps_off_its_edge(gm):
    """On a screen scaled by a fraction, the edge's pixels are shared with neighbours that are not painted again."""
    gm.click_cell("Orc 1")
    gm.press("Right")
    cell = gm.list.viewport().grab(gm.list.visualRect(gm.list.currentIndex())).toImage()
    right, bottom, colours = cell.width() - 1, cell.height() - 1, theme.colours()
    edges = ((right // 2, 0), (right // 2, bottom), (0, bottom // 2), (right, bottom // 2))
    assert {cell.pixel(x, y) for x, y in edges} == {colours.selection.rgb()}
    assert cell.pixel(right // 2, 1) == colours.accent.rgb()


def test_a_line_with_room_for_no_letter_is_left_out(dressed_app):
    letters = theme.letters()
    assert letters.cut("Ambush at the ford", letters.width("…") + 1)[0] == ""


def test_a_sentence_that_opens_with_an_arabic_name_still_runs_from_the_left(dressed_app):
    def opening(text):
        page = QPixmap(300, 20)
        page.fill(QColor("white"))
        with QPainter(page) as painter:
            theme.letters().write(painter, (0, 0, 300, 20), text, QColor("black"))
        return page.toImage().copy(0, 0, theme.em(1), 20)

    assert opening("غول attacks Orc 1") == opening("غول")


@pytest.mark.parametrize("height", [690, 700, 710])
def test_at_the_foot_of_a_long_list_a_row_is_painted_where_it_is_clicked(gm, height):
    gm.window.resize(1366, height)
    gm.enter("add orc x20")
    gm.press("End")
    last = gm.list.cell_box(len(gm.names) - 1, "conditions")
    picture, x = gm.list.viewport().grab().toImage(), last.right()
    lit = [y for y in range(picture.height()) if picture.pixel(x, y) == theme.colours().selection.rgb()]
    assert lit == list(range(last.top(), last.bottom() + 1))


def test_arabic_letters_are_joined(dressed_app):
    word, ink, page = "سسسسسس", QColor("black"), QPixmap(300, 20)
    with QPainter(page) as painter:
        for write in (
            lambda text: theme.letters().write(painter, (0, 0, 300, 20), text, ink),
            lambda text: cards.write(painter, QRectF(0, 0, 300, 20), text, ink),
        ):
            assert write(word) < 0.9 * len(word) * write(word[0])  # alone, the letter has a tail
