import json
from datetime import datetime

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from gmtracker.campaign import places
from gmtracker.controller import Controller
from gmtracker.store import backups
from tests.ui.hands import drop


def test_new_open_and_recent(gm, tmp_path):
    gm.press("N", "Ctrl+N")
    gm.choose_file(tmp_path / "Felltower")
    assert (gm.window.windowTitle(), gm.names) == ("Felltower – GM Tracker", [])
    gm.window.perform("recent")
    gm.pick("sample")
    assert "Dame Oriel" in gm.names
    gm.press("Ctrl+O")
    gm.choose_file(tmp_path / "Felltower.gmt")
    assert places.startup() == tmp_path / "Felltower.gmt"


def test_a_new_campaign_never_replaces_a_file(gm, tmp_path):
    (tmp_path / "mine.gmt").write_text("precious")
    gm.press("Ctrl+N")
    gm.choose_file(tmp_path / "mine")
    assert "is there already" in gm.notice
    assert (tmp_path / "mine.gmt").read_text() == "precious"


def test_a_file_that_is_no_campaign_is_refused_and_the_fight_goes_on(gm, tmp_path):
    (tmp_path / "notes.gmt").write_text("not a campaign")
    drop(gm.list, tmp_path / "notes.gmt")
    assert "notes.gmt" in gm.notice
    gm.enter("hurt orc1 1")
    assert gm.read("Orc 1", "hp") == "12/13"


def test_a_copy_is_saved_and_the_window_stays(gm, tmp_path):
    gm.press("Ctrl+Shift+S")
    gm.choose_file(tmp_path / "copy")
    with Controller.open(tmp_path / "copy.gmt", create=False) as copy:
        assert copy.encounter == gm.window.desk.encounter
    assert gm.window.windowTitle() == "sample – GM Tracker"


def test_a_deleted_campaign_is_noticed_once_and_carried_on_elsewhere(gm, tmp_path):
    gm.window.desk.controller.path.unlink()
    gm.window.files.poll()
    assert "deleted" in gm.notice
    gm.press("Esc")
    gm.window.files.poll()
    assert gm.notice == ""
    acting = gm.acting
    gm.press("N")
    assert gm.acting == acting
    gm.click_button("Carry on in another file…")
    gm.choose_file(tmp_path / "rescued")
    gm.press("N")
    assert gm.acting != acting
    assert gm.window.windowTitle() == "rescued – GM Tracker"
    assert places.startup() == tmp_path / "rescued.gmt"


def test_another_programs_step_appears_by_itself(gm, qtbot):
    with Controller.open(gm.window.desk.controller.path) as other:
        other.run("hurt orc1 5")
    qtbot.waitUntil(lambda: gm.read("Orc 1", "hp") == "8/13")


def test_a_backup_is_restored_beside_the_campaign(gm):
    path, taken = gm.window.desk.controller.path, datetime(2026, 5, 4, 20, 15)
    backups.take(path, taken)
    gm.enter("remove hrolf")
    gm.window.perform("restore")
    gm.pick(f"{taken:%a %d %b %Y, %H:%M}")
    assert "Hrolf" in gm.names
    assert gm.window.desk.controller.path != path


def test_dropped_files_join_the_fight_and_are_never_moved(gm, tmp_path):
    (tmp_path / "troll.json").write_text(json.dumps({"name": "Troll", "st": 20}))
    assert drop(gm.list, tmp_path / "troll.json") == Qt.DropAction.CopyAction
    assert gm.read("Troll", "hp") == "20/20"


def test_a_stat_block_is_pasted_on_the_list(gm):
    QApplication.clipboard().setText("Troll\nST 20; DX 12; IQ 8; HT 12.\nDodge 9")
    gm.press("Ctrl+V")
    assert "Troll" in gm.form.findChild(QPlainTextEdit).toPlainText()


@pytest.fixture
def exports(gm, tmp_path):
    (folder := tmp_path / "exports").mkdir()
    gm.window.settings.export_folder = str(folder)
    return folder


def test_an_export_takes_two_keys_and_replaces_nothing(gm, exports):
    gm.press("Ctrl+E", "Return", "Ctrl+E", "Return")
    files = sorted(exports.iterdir())
    assert [path.suffix for path in files] == [".html", ".html"]
    assert "Dame Oriel" in files[0].read_text(encoding="utf-8")
    assert gm.notice.startswith("Exported to")


def test_the_players_edition_in_another_format(gm, exports):
    gm.enter("set crag hidden on")
    gm.press("Ctrl+E")
    gm.click(gm.form.players, QPoint(6, 8))
    gm.form.file.selectAll()
    gm.form.file.setFocus()
    gm.type("tale.md")
    gm.press("Return")
    text = (exports / "tale.md").read_text(encoding="utf-8")
    assert "Dame Oriel" in text
    assert "Giant" not in text


def test_the_players_file_is_not_named_after_a_hidden_foe(gm, exports):
    gm.enter("set crag hidden on")
    gm.window.desk.controller.encounters.rename(gm.window.desk.encounter.id, "Lair of the Crag Giant")
    gm.press("Ctrl+E")
    gm.click(gm.form.players, QPoint(6, 8))
    gm.press("Return")
    assert [path.name for path in exports.iterdir()] == ["An encounter for players.html"]


def test_a_typed_name_replaces_a_file_only_when_asked_twice(gm, exports):
    (exports / "log.txt").write_text("old")
    gm.press("Ctrl+E")
    gm.form.file.setText("log.txt")
    gm.press("Return")
    assert "is there already" in gm.form.trouble.text()
    assert (exports / "log.txt").read_text() == "old"
    gm.press("Return")
    assert "Dame Oriel" in (exports / "log.txt").read_text(encoding="utf-8")


def test_an_export_that_fails_says_why_in_the_form(gm, exports):
    gm.press("Ctrl+E")
    gm.form.file.setText("missing/log.txt")
    gm.press("Return")
    assert "log.txt" in gm.form.trouble.text()


def test_the_roster_is_exported(gm, exports):
    gm.press("Ctrl+E")
    gm.form.subject.setCurrentIndex(2)
    gm.press("Return")
    (roster,) = exports.iterdir()
    assert roster.name.endswith(" roster.pdf")
    assert roster.read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("name", ["St. Cuthbert", "Night v1.5", "Mr.Hyde"])
def test_a_campaigns_name_may_have_a_dot(gm, tmp_path, name):
    gm.press("Ctrl+N")
    gm.choose_file(tmp_path / name)
    assert gm.window.desk.controller.path == tmp_path / f"{name}.gmt"
    assert gm.window.windowTitle() == f"{name} – GM Tracker"


def test_a_copy_with_a_dot_in_its_name_replaces_nothing_unasked(gm, tmp_path):
    (tmp_path / "Dr. Moreau.gmt").write_text("precious")
    gm.press("Ctrl+Shift+S")
    gm.choose_file(tmp_path / "Dr. Moreau")
    assert (tmp_path / "Dr. Moreau.gmt").read_text() == "precious"
    assert gm.form.selectedFiles() == [str(tmp_path / "Dr. Moreau.gmt")]


@pytest.mark.parametrize("name", ["Session 3.5 ford", "Dr. Moreau", "Night 1.5"])
def test_an_exports_name_may_have_a_dot(gm, exports, name):
    gm.press("Ctrl+E")
    gm.form.file.setText(name)
    gm.press("Return", "Ctrl+E")
    gm.form.file.setText(name)
    gm.form.subject.setCurrentIndex(2)
    gm.press("Return")
    assert sorted(path.name for path in exports.iterdir()) == [f"{name}.html", f"{name}.pdf"]


def test_the_roster_does_not_seem_to_be_a_players_edition(gm):
    gm.press("Ctrl+E")
    gm.form.players.setChecked(True)
    gm.form.subject.setCurrentIndex(2)
    assert not gm.form.players.isVisible()
    gm.form.subject.setCurrentIndex(0)
    assert (gm.form.players.isVisible(), gm.form.players.isChecked()) == (True, True)


def test_after_a_restore_the_originals_other_backups_are_still_offered(gm):
    path, early, late = gm.window.desk.controller.path, datetime(2026, 5, 4, 20, 15), datetime(2026, 5, 4, 21, 15)
    backups.take(path, early)
    gm.enter("remove hrolf")
    backups.take(path, late)
    gm.window.perform("restore")
    gm.pick(f"{late:%a %d %b %Y, %H:%M}")
    assert "Hrolf" not in gm.names
    assert "File > Restore a backup" in gm.notice
    for _ in range(3):  # the copies after the first are numbered
        gm.window.perform("restore")
        gm.pick("Backups of sample", f"{early:%a %d %b %Y, %H:%M}")
    assert "Hrolf" in gm.names
    assert gm.window.desk.controller.name == "sample (restored 2026-05-04 20.15) 3"
