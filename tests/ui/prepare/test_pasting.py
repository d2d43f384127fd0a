import pytest
from PySide6.QtWidgets import QApplication

from gmtracker.formats.read import read_text
from gmtracker.ui.prepare.marking import marks
from tests.ui.sheet.pen import Pen

TWO = """Mire Troll 🐸
ST 18; DX 11; IQ 7; HT 13.
Will 10; Per 11; Speed 6; Dodge 9; Move 6.
Claw (13): 1d+2 cutting.
Smells of ﬂoodwater and sulks.

Reed Imp
ST 5; DX 14; IQ 9; HT 10.
Bite (14): 1d–4 cutting.
"""


@pytest.fixture
def paste(gm):
    def paste(text):
        QApplication.clipboard().setText(text)
        gm.press("Ctrl+V")
        return gm.form

    return paste


def marked(text):
    units = text.encode("utf-16-le")
    return {units[2 * m.start : 2 * m.end].decode("utf-16-le"): m for m in marks(text, read_text(text))}


def test_marks_fall_on_the_text_as_it_was_pasted():
    found = marked(TWO.replace("\n", "  \n"))
    assert (found["ST 18"].label, found["ST 18"].reading, found["ST 5"].reading) == ("ST", 0, 1)
    assert found["Bite (14): 1d–4 cutting"].label == "attack"
    assert [text for text, mark in found.items() if not mark.label] == ["Smells of ﬂoodwater and sulks"]


def test_several_blocks_are_added_as_one_step_with_nothing_dropped(gm, paste):
    window = paste(TWO)
    assert (window.tabs.count(), gm.names) == (2, [])
    assert "not understood" in window.legend.text()
    gm.press("Return")
    assert gm.names == ["Reed Imp", "Mire Troll 🐸"]
    # Only the second one's assumptions are still to be told, since its tab was never opened.
    told = gm.form.lines.toPlainText()
    assert ("Reed Imp" in told, "Mire Troll" in told) == (True, False)
    gm.press("Escape")
    assert "sulks" in gm.who("Mire Troll 🐸").sheet.notes
    gm.press("Ctrl+Z")
    assert gm.names == []


def test_corrections_to_both_sides_are_kept(gm, paste):
    window = paste(TWO)
    window.text.find("DX 14")
    assert window.tabs.currentIndex() == 1
    Pen(gm, window.view).write("HT", "12")
    window.side.setCurrentText("Ally")
    window.copies.setValue(2)
    window.text.setFocus()
    gm.type("DX 15")
    gm.press("Ctrl+Return")
    imp = gm.who("Reed Imp 2")
    assert (imp.sheet.dx, imp.sheet.ht, imp.side, gm.who("Mire Troll 🐸").side) == (15, 12, "ally", "foe")


def test_text_with_no_creature_says_so_until_it_is_mended(gm, paste, qtbot, desk):
    window = paste("Gnome\n")
    assert "No creature was found" in window.trouble.text()
    assert not window.go.isEnabled()
    gm.press("Ctrl+End")
    gm.type("ST 8; DX 12; IQ 11; HT 10")
    qtbot.waitUntil(window.keep.isEnabled)
    gm.click(window.keep)
    assert ("Gnome" in [creature.name for creature in desk.controller.library.all()], gm.names) == (True, [])


def test_corrections_can_be_had_back_after_escape(gm, paste):
    Pen(gm, paste(TWO).view).write("ST", "20")
    gm.press("Escape")
    gm.click_button("Open it again")
    assert Pen(gm, gm.form.view).read("ST") == "20"


def test_a_whole_book_is_refused(gm, paste):
    assert paste(TWO * 2000) is None
    assert "200,000 characters" in gm.notice


def test_corrections_follow_a_renamed_creature_but_never_pass_to_another(gm, paste, qtbot):
    window = paste(TWO)
    pen = Pen(gm, window.view)
    pen.write("ST", "20")
    for text, name, st in (
        ("Gnome\nST 8; DX 12; IQ 11; HT 10", "Gnome", "8"),
        (TWO.replace("Mire Troll 🐸", "Fen Troll"), "Fen Troll", "20"),
    ):
        window.text.setPlainText(text)
        qtbot.waitUntil(lambda name=name: window.drafts[0].name == name)
        assert pen.read("ST") == st


def test_everyone_who_was_pasted_is_announced(gm, paste):
    paste(f"{TWO}\nGnome\nST 8; DX 12; IQ 11; HT 10")
    gm.press("Return")
    assert gm.notice == "Added Mire Troll 🐸, Reed Imp and Gnome."


def test_the_button_counts_copies(paste):
    window = paste(TWO)
    window.copies.setValue(3)
    assert window.go.text() == "Add 4 creatures to the encounter"
