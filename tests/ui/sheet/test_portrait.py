import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QFileDialog

from gmtracker.rules.sheet import MAX_PORTRAIT
from gmtracker.rules.value import Refusal
from gmtracker.ui.sheet import portrait
from tests.ui.hands import drop


@pytest.fixture
def photograph(tmp_path):
    image = QImage(1600, 1200, QImage.Format.Format_RGB32)
    image.fill(QColor("#00c000"))
    image.save(str(tmp_path / "face.jpg"))
    return tmp_path / "face.jpg"


def test_a_dropped_picture_is_shrunk_shown_and_removable(pen, photograph):
    drop(pen.view.viewport(), photograph)
    assert QImage.fromData(pen.sheet.portrait).size() == QSize(682, 512)
    x, y, *_ = pen.cell("Portrait").box
    shown = pen.view.page.grab().toImage().pixelColor(x + 20, y + 20)
    assert (shown.red() < 10, shown.green() > 180) == (True, True)
    pen.ask("Portrait", "Remove the portrait")
    assert pen.sheet.portrait == b""


def test_a_chosen_file_that_is_no_picture_is_refused_by_name(pen, tmp_path, monkeypatch):
    (tmp_path / "map.png").write_text("not a picture")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "map.png"), ""))
    pen.click("Portrait")
    assert pen.complaint.startswith("map.png is not a picture")
    assert pen.sheet.portrait == b""


def test_a_sheet_dropped_on_the_page_still_joins_the_fight(pen, gm, tmp_path):
    (tmp_path / "imp.json").write_text('{"name": "Imp"}')
    drop(pen.view.viewport(), tmp_path / "imp.json")
    assert "Imp" in gm.names


def test_files_and_pictures_past_the_limits_are_refused(dressed_app, tmp_path):
    (tmp_path / "heavy.png").write_bytes(bytes(MAX_PORTRAIT + 1))
    with pytest.raises(Refusal, match="10 MB at most"):
        portrait.read_portrait(tmp_path / "heavy.png")
    vast = QImage(8000, 8000, QImage.Format.Format_Mono)
    vast.fill(0)
    vast.save(str(tmp_path / "vast.png"))
    with pytest.raises(Refusal, match="50 megapixels"):
        portrait.read_portrait(tmp_path / "vast.png")
    assert portrait.thumbnail((tmp_path / "vast.png").read_bytes(), 50, 1) is None
