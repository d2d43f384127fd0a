import json
from threading import Event

import pytest
from PySide6.QtCore import Qt

from gmtracker.campaign import folder
from gmtracker.ui.prepare import imports
from tests.ui.hands import drop


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    return write


def test_dropped_files_join_as_one_step_and_one_click_makes_them_pcs(gm, desk, write):
    drop(gm.list.viewport(), write("a.json", {"name": "Ayla"}), write("b.json", {"name": "Bram"}))
    assert gm.form is None
    gm.click_button("Make them PCs")
    assert [member.name for member in desk.controller.party.all()] == ["Ayla", "Bram"]
    assert gm.who("Ayla").at_table
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.names == []


def test_assumptions_and_bad_files_are_told_in_a_window_that_blocks_nothing(gm, desk, write):
    imports.import_files(desk, [write("imp.txt", "<b>Imp\nST 6; DX 13; HT 10"), write("torn.gcs", '{"version": 5,')])
    report, (name,) = gm.form, gm.names
    assert report.windowModality() == Qt.WindowModality.NonModal
    assert "torn.gcs" in report.lines.toPlainText()
    assert f"{name}: " in report.lines.toPlainText()
    (box,) = report.boxes
    box.click()
    assert gm.who(name).side == "pc"
    gm.click_button("Keep in the library too")
    assert name in [creature.name for creature in desk.controller.library.all()]


def test_one_unreadable_file_is_named_and_changes_nothing(gm, desk, tmp_path):
    before = desk.encounter
    imports.import_files(desk, [tmp_path / "missing.gcs"])
    assert gm.notice.startswith("missing.gcs: ")
    assert desk.encounter is before


def test_importing_a_pc_again_shows_what_differs_and_keeps_the_wounds(gm, desk, write):
    imports.import_files(desk, [write("ayla.json", {"name": "Ayla", "st": 12})], side="pc")
    desk.run("hurt ayla 4")
    imports.import_files(desk, [write("ayla.json", {"name": "Ayla", "st": 13})])
    assert "Ayla: ST 12 → 13" in gm.form.lines.toPlainText()
    assert (gm.names, gm.who("Ayla").hp) == (["Ayla"], 9)


def test_a_folder_goes_to_the_library_with_its_bad_files_listed_and_makes_no_duplicates(gm, desk, write, qtbot):
    write("Lair/Deep/newt.json", {"name": "Newt"})
    top = write("Lair/torn.json", "{").parent
    for told in ("1 added", "1 already there"):
        imports.import_files(desk, [top])
        qtbot.waitUntil(gm.form.lines.isVisible)
        assert told in gm.form.headline.text()
        assert "torn.json" in gm.form.lines.toPlainText()
        gm.click_button("Close")
    assert [c.folder for c in desk.controller.library.all() if c.name == "Newt"] == ["Lair/Deep"]
    assert gm.names == []


def test_files_dropped_on_the_library_go_there(gm, desk, write, qtbot):
    gm.press("Ctrl+L")
    library = gm.window.tabs.library()
    drop(library.rows.viewport(), write("newt.json", {"name": "Newt"}))
    qtbot.waitUntil(lambda: "Newt" in [item.name for item in library.rows.items])
    assert gm.names == []


def test_the_fight_goes_on_during_an_import_and_cancel_leaves_the_library_alone(gm, desk, write, qtbot, monkeypatch):
    release, read, real = Event(), [], folder.read_file

    def slow_disk(path):
        read.append(path)
        release.wait(5)
        return real(path)

    monkeypatch.setattr(folder, "read_file", slow_disk)
    files = [write(f"Lair/{number}.json", {"name": f"Newt {number}"}) for number in range(3)]
    before = desk.controller.library.all()
    imports.import_files(desk, [files[0].parent])
    qtbot.waitUntil(lambda: gm.form.bar.maximum() == 3)
    assert desk.run("add orc")
    gm.click_button("Cancel")
    release.set()
    qtbot.wait(100)
    assert (desk.controller.library.all(), read) == (before, files[:1])


def test_a_whole_collection_goes_to_the_library_not_the_fight(gm, desk, write, qtbot):
    before = len(desk.controller.library.all())
    imports.import_files(desk, [write("zoo.json", [{"name": f"Beast {number}"} for number in range(101)])])
    qtbot.waitUntil(lambda: len(desk.controller.library.all()) == before + 101)
    assert gm.names == []


def test_a_dropped_pc_who_was_renamed_takes_his_new_sheet_from_a_typed_add(gm, desk, write):
    drop(gm.list.viewport(), write("a.json", {"name": "Ayla", "st": 11}))
    gm.press("Ctrl+Return")
    gm.enter("set ayla name Red")
    gm.enter(f"add {write('a.json', {'name': 'Ayla', 'st': 12})} pc")
    assert (gm.names, gm.who("Red").sheet.st) == (["Red"], 12)
