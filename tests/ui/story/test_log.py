import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from gmtracker.controller import Controller
from gmtracker.encounter import actions as a
from gmtracker.ui.story import log
from gmtracker.ui.story.lines import PAGE
from gmtracker.ui.story.log import LogPanel
from tests.reports.fights import creature

Key = Qt.Key


@pytest.fixture
def panel(desk, qtbot):
    """Under room for its card, as in the main window. The knight is 1 and the orc 2."""
    desk.do(a.Several((a.Add(creature("Knight", 6, 15), "pc"), a.Add(creature("<b>Orc", 5, 20)), a.Next())))
    top, made = QWidget(), LogPanel(desk)
    column = QVBoxLayout(top)
    column.addStretch(1)
    column.addWidget(made)
    top.resize(760, 600)
    qtbot.addWidget(top)
    with qtbot.waitActive(top):
        top.show()
    yield made
    top.close()


def texts(panel):
    return [row.entry.text for row in panel.lines.rows]


def in_view(panel):
    lines = panel.lines
    return [
        row.entry.text for at, row in enumerate(lines.rows) if lines.viewport().rect().contains(lines.line_rect(at))
    ]


def click(qtbot, panel, text):
    where = panel.lines.line_rect(texts(panel).index(text)).center()
    qtbot.mouseClick(panel.lines.viewport(), Qt.MouseButton.LeftButton, pos=where)


def then(panel):
    return [(row[0][0], row[1][0]) for row in panel.then.table.rows]


def write_notes(desk, count):
    desk.do(a.Several(tuple(a.Note(f"note {number}") for number in range(count))))


def test_a_step_enters_the_log_and_leaves_it_when_undone(desk, panel):
    desk.do(a.Hurt((2,), 3))
    assert in_view(panel)[-1] == "<b>Orc takes 3 injury"
    desk.controller.undo()
    assert in_view(panel)[-1] == "Knight's turn"
    desk.controller.redo()
    assert in_view(panel)[-1] == "<b>Orc takes 3 injury"


def test_a_long_log_is_read_a_page_at_a_time_back_to_its_start(desk, panel, qtbot):
    write_notes(desk, 3 * PAGE)
    assert (len(texts(panel)), in_view(panel)[-1]) == (PAGE, f"note {3 * PAGE - 1}")
    viewport, at = panel.lines.viewport(), QPoint(20, 20)
    for _ in range(2 * PAGE):
        held = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(viewport, QWheelEvent(at, at, QPoint(), QPoint(0, 120), *held))
    assert in_view(panel)[0] == "Knight joins the fight"
    assert texts(panel) == [row.entry.text for row in desk.controller.log()]
    desk.do(a.Next())
    assert (len(texts(panel)), in_view(panel)[-1]) == (PAGE, "<b>Orc's turn")


def test_the_arrow_key_walks_past_a_page_without_skipping_a_line(desk, panel, qtbot):
    write_notes(desk, 2 * PAGE)
    for _ in range(PAGE + 5):
        qtbot.keyClick(panel.lines, Key.Key_Up)
    assert panel.lines.current.entry.text == f"note {PAGE - 5}"
    assert panel.lines.current.entry.text in in_view(panel)


def test_search_and_filters_narrow_the_log_and_keep_narrowing_new_entries(desk, panel, qtbot):
    desk.do(a.Hurt((1, 2), 3))
    qtbot.keyClicks(panel.search, "INJURY")
    qtbot.waitUntil(lambda: len(texts(panel)) == 2)
    panel.who.setFocus()
    qtbot.keyClicks(panel.who, "Kn")
    desk.do(a.Hurt((1, 2), 1))
    desk.do(a.Next())
    assert texts(panel) == ["Knight takes 3 injury", "Knight takes 1 injury"]
    qtbot.keyClicks(panel.kind, "Tu")
    assert (texts(panel), panel.lines.placeholder) == ([], "No entry matches the search and filters.")
    panel.search.clear()
    qtbot.keyClick(panel.search, Key.Key_Return)
    assert texts(panel) == ["Knight's turn"]


def test_a_search_that_goes_on_in_slices_misses_no_line(desk, panel, qtbot, monkeypatch):
    monkeypatch.setattr(log, "ROWS_A_SLICE", 7)
    write_notes(desk, 6 * PAGE)
    qtbot.keyClicks(panel.search, "note 1")
    qtbot.keyClick(panel.search, Key.Key_Return)
    desk.do(a.Note("note 1, made meanwhile"))
    matches = [row.entry.text for row in desk.controller.log(search="note 1")]
    assert len(matches) > 2 * PAGE
    qtbot.waitUntil(lambda: texts(panel) == matches[-PAGE:])
    for pause in (100, 0):
        qtbot.wait(pause)
        qtbot.keyClick(panel.lines, Key.Key_Home)
    assert texts(panel) == matches


def test_the_card_scrolls_to_the_lines_subject_and_marks_what_has_changed_since(desk, panel, qtbot):
    for action in (a.Add(creature("Rat", 1), copies=100), a.Hurt((60,), 1), a.Hurt((60,), 2)):
        desk.do(action)
    click(qtbot, panel, "Rat 58 takes 1 injury")
    assert [cell for row in panel.then.table.rows for cell in row[:2] if cell[1]] == [("11/12", True)]
    assert "Name Rat 58, HP 11/12" in panel.then.table.accessibleDescription()
    panel.then.table.verticalScrollBar().setValue(1_000)
    assert then(panel)[-1] == ("Rat 100", "12/12")


def test_a_note_is_typed_beside_the_log(desk, panel, qtbot):
    panel.start_note()
    qtbot.keyClicks(QApplication.focusWidget(), "He has the key")
    qtbot.keyClick(panel.note, Key.Key_Return)
    assert (panel.lines.rows[-1].entry.kind, texts(panel)[-1], panel.note.text()) == ("note", "He has the key", "")


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_a_line_shows_the_fight_as_it_stood_and_undoes_back_to_it(desk, panel, qtbot, by):
    desk.do(a.Hurt((2,), 3))
    stood = desk.encounter
    for action in (a.Hurt((2,), 4), a.Remove((1,))):
        desk.do(action)
    click(qtbot, panel, "<b>Orc takes 3 injury")
    assert panel.then.isVisible()
    assert then(panel) == [("▶ Knight", "15/15"), ("<b>Orc", "17/20")]
    assert desk.encounter.combatants[2].hp == 13
    if by == "mouse":
        where = panel.then.undo.mapTo(panel.window(), panel.then.undo.rect().center())
        qtbot.mouseClick(panel.window().windowHandle(), Qt.MouseButton.LeftButton, pos=where)
    else:
        qtbot.keyClick(panel.lines, Key.Key_Return)
    assert (desk.encounter, texts(panel)[-1], panel.then.isVisible()) == (stood, "<b>Orc takes 3 injury", False)


def test_the_card_goes_on_escape_on_a_step_and_when_the_gm_turns_elsewhere(desk, panel, qtbot):
    for dismiss in (
        lambda: qtbot.keyClick(panel.lines, Key.Key_Escape),
        lambda: desk.do(a.Note("x")),
        panel.start_note,
    ):
        panel.setFocus()
        qtbot.keyClick(panel.lines, Key.Key_End)
        assert (panel.then.isVisible(), panel.then.undo.isEnabled()) == (True, False)
        dismiss()
        assert not panel.then.isVisible()


def test_a_hidden_log_catches_up_and_another_campaign_starts_it_afresh(desk, panel, qtbot, tmp_path):
    panel.hide()
    desk.do(a.Note("while hidden"))
    panel.show()
    assert texts(panel)[-1] == "while hidden"
    qtbot.keyClicks(panel.search, "hidden")
    desk.switch(Controller.open(tmp_path / "other.gmt"))
    assert (texts(panel), panel.search.text()) == ([], "")
    assert panel.lines.placeholder.startswith("Nothing has happened yet")


def test_lines_that_are_moved_up_look_as_they_would_if_drawn_afresh(desk, panel, qapp):
    top = panel.window()
    for count in (1, 2, 1, 3, PAGE, 1, 3, 2, 1, 7, 1):
        write_notes(desk, count)
        desk.do(a.Next())
        qapp.processEvents()
        glass = top.screen().grabWindow(top.winId()).toImage()
        assert glass == top.grab().toImage().convertedTo(glass.format())


def test_in_the_window_a_line_is_found_and_undone_back_to_by_keys_alone(gm):
    gm.enter("note the horn sounds")
    stood = gm.window.desk.encounter
    gm.press("Space", "Space", "Ctrl+F")
    gm.type("horn")
    gm.press("Return", "Up")
    assert gm.window.log.then.isVisible()
    gm.press("Return")
    assert gm.window.desk.encounter == stood
    gm.press("Esc")
    assert gm.list.hasFocus()


def test_a_double_click_keeps_the_half_hidden_line_that_its_first_click_scrolled_up(desk, panel, qtbot):
    write_notes(desk, PAGE)
    lines = panel.lines
    lines.verticalScrollBar().setValue(0)
    at = QPoint(100, lines.viewport().height() - 1)
    seen = next(row for index, row in enumerate(lines.rows) if lines.line_rect(index).contains(at))
    top = lines.window()
    qtbot.mouseDClick(top.windowHandle(), Qt.MouseButton.LeftButton, pos=lines.viewport().mapTo(top, at))
    assert (lines.verticalScrollBar().value(), lines.current) == (1, seen)
