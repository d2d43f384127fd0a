"""Files and pictures that are dragged in, wherever they are let go."""

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QImage

from gmtracker.controller import Controller
from tests.campaign.helpers import sheet_file
from tests.reports.fights import picture
from tests.ui.hands import COPY, MOVE, drop, drop_data
from tests.ui.sheet.pen import Pen


@pytest.fixture
def face(tmp_path):
    (tmp_path / "face.png").write_bytes(picture())
    return tmp_path / "face.png"


@pytest.fixture
def pen(gm):
    gm.click_cell("Hrolf")
    return Pen(gm, gm.window.tabs.sheet().view)


@pytest.mark.parametrize(("offered", "taken"), [(COPY | MOVE, COPY), (MOVE, Qt.DropAction.IgnoreAction)])
def test_no_drop_is_a_move_which_would_delete_the_original(gm, pen, face, tmp_path, qtbot, offered, taken):
    how = {"actions": offered, "keys": Qt.KeyboardModifier.ShiftModifier}
    assert drop(pen.view.viewport(), face, **how) == taken
    assert drop(gm.list.viewport(), sheet_file(tmp_path, "Imp"), **how) == taken
    gm.press("Ctrl+L")
    library = gm.window.tabs.library()
    assert drop(library.rows.viewport(), sheet_file(tmp_path, "Newt"), **how) == taken
    qtbot.waitUntil(lambda: "Newt" in [item.name for item in library.rows.items])
    assert gm.who("Hrolf").sheet.portrait
    assert "Imp" in gm.names


def test_a_text_box_passes_a_file_on_and_keeps_dropped_text(gm, pen, face, tmp_path):
    pen.click("Name")
    drop(pen.view.editor.box, face)
    gm.press("Return")
    assert gm.who("Hrolf").sheet.portrait
    drop(gm.window.entry, sheet_file(tmp_path, "Imp"))
    assert ("Imp" in gm.names, gm.window.entry.text()) == (True, "")
    words = QMimeData()
    words.setText("next")
    assert drop_data(gm.window.entry, words, keys=Qt.KeyboardModifier.ShiftModifier) == COPY
    assert gm.window.entry.text() == "next"


def test_a_picture_from_a_browser_becomes_a_small_portrait(gm, pen):
    image, offered = QImage(2000, 1000, QImage.Format.Format_RGB32), QMimeData()
    image.fill(Qt.GlobalColor.red)
    offered.setImageData(image)
    offered.setUrls([QUrl("https://example.com/face.png")])
    drop_data(pen.view.viewport(), offered)
    assert QImage.fromData(gm.who("Hrolf").sheet.portrait).size().toTuple() == (1024, 512)
    assert gm.form is None


def test_a_picture_goes_to_the_row_that_it_is_dropped_on(gm, pen, face):
    before = gm.window.desk.encounter
    drop(gm.window.log, face)
    assert (gm.window.desk.encounter, gm.notice[:18]) == (before, "That is a picture.")
    drop(gm.list.viewport(), face, at=gm.list.cell_box(gm.row_of("Orc 2"), "hp").center())
    assert [name for name in gm.names if gm.who(name).sheet.portrait] == gm.selected == ["Orc 2"]


def test_a_campaign_dropped_on_the_library_gives_its_creatures(gm, tmp_path):
    with Controller.open(tmp_path / "other.gmt") as other:
        other.run(f"library import {sheet_file(tmp_path, 'Newt')}")
    gm.press("Ctrl+L")
    library, names = gm.window.tabs.library(), gm.names
    drop(library.rows.viewport(), tmp_path / "other.gmt")
    assert ("Newt" in [item.name for item in library.rows.items], gm.names) == (True, names)


def test_a_sheet_dropped_on_the_party_is_a_pc_and_an_unchanged_one_needs_no_report(gm, tmp_path):
    gm.window.desk.show("encounters")
    gm.settle()
    for _ in range(2):
        drop(gm.window.tabs.encounters().party.viewport(), sheet_file(tmp_path, "Ayla"))
    assert (gm.who("Ayla").side, gm.form) == ("pc", None)
    assert gm.notice.startswith("The party is up to date")
    gm.enter("remove ayla")
    assert gm.window.desk.controller.run(f"add {tmp_path / 'Ayla.json'} pc").text == "Ayla: nothing differs"
