import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from gmtracker.controller import Controller, FileProblem
from gmtracker.encounter.actions import EditSheet, Hurt
from gmtracker.rules.value import Refusal
from gmtracker.store import files
from tests.campaign.helpers import everything, named, names, play

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, file modes, or to delete an open file")
NOBODY = 65534


@pytest.fixture
def fight(campaign):
    play(campaign, "add Ann.json pc", "add orc x2", "next", "hurt ann 3", "note So far, so good.")
    return campaign


def carries_on_whole(controller, held, path):
    controller.carry_on(path)
    assert (controller.path, everything(controller)) == (path, held)
    play(controller, "hurt ann 1", "undo", "undo", "redo")
    with Controller.open(path) as again:
        assert everything(again) == held


@posix_only
def test_200_kills_lose_no_acknowledged_step(tmp_path):
    script = Path(__file__).with_name("kill_often.py")
    done = subprocess.run([sys.executable, script, tmp_path / "k.gmt", "200"], capture_output=True, text=True)
    assert done.stderr == ""
    results = json.loads(done.stdout)
    assert len(results) == 200
    for acknowledged, (number,), note, label, _ in results:
        assert number in (acknowledged, acknowledged + 1)
        assert f"step {number}" in note
        assert label == f"step {number}"
    assert any(in_mid_commit for *_, in_mid_commit in results)


def test_a_full_disk_changes_nothing_and_play_can_go_on(fight, changes, tmp_path):
    held = everything(fight)
    fight.session.store.database.driver.execute("PRAGMA max_page_count=1")  # no more pages than it has
    with pytest.raises(FileProblem, match=r"night\.gmt: the disk is full"):
        fight.run("note " + "long " * 1000)
    assert (everything(fight), changes) == (held, [])
    carries_on_whole(fight, held, tmp_path / "roomy.gmt")


@posix_only
def test_a_write_that_the_system_cuts_short_is_rolled_back(fight, tmp_path):
    import resource

    held = everything(fight)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (fight.path.stat().st_size, limits[1]))
    try:
        with pytest.raises(FileProblem, match="full"):
            fight.run("note " + "long " * 1000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert everything(fight) == held
    fight.run("note There is room again.")
    with Controller.open(fight.path) as again:
        assert everything(again) == everything(fight)


@contextmanager
def without_privilege():
    """Root may write to anything."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@posix_only
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_campaign_can_be_read_and_carried_on(fight, tmp_path, file_mode, folder_mode):
    held = everything(fight)
    with tempfile.TemporaryDirectory() as name:  # tmp_path is closed to other users
        path = Path(name, "locked.gmt")
        fight.save_copy(path)
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        with without_privilege():
            controller = Controller.open(path)
            with pytest.raises(FileProblem, match=r"locked\.gmt: the file or its folder is .*read-only"):
                controller.run("hurt ann 1")
        with controller:
            carries_on_whole(controller, held, tmp_path / "free.gmt")


@posix_only
def test_a_campaign_deleted_while_open_carries_on_whole(fight):
    held = everything(fight)
    fight.path.unlink()
    for notice in (fight.refresh, fight.undo, lambda: fight.run("hurt ann 1")):
        with pytest.raises(FileProblem, match=r"night\.gmt was deleted"):
            notice()
    assert not fight.path.exists()
    carries_on_whole(fight, held, fight.path)


@posix_only
@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
@pytest.mark.parametrize("other", ["another campaign", "an earlier copy", "a copy that went its own way", "text"])
def test_a_campaign_replaced_while_open_carries_on_whole_and_spares_the_other(fight, tmp_path, put, other):
    stranger = tmp_path / "stranger.gmt"
    fight.back_up()
    if "copy" in other:
        fight.save_copy(stranger)
    if other == "text":
        stranger.write_text("Shopping list\n" * 1000)
    elif other != "an earlier copy":
        with Controller.open(stranger) as controller:
            play(controller, "add Bob.json", "note One.", "note Two.")
    fight.backups.wait()
    play(fight, "hurt orc1 2", "library save ann", "undo")
    held, content = everything(fight), stranger.read_bytes()

    put(stranger, fight.path)
    with pytest.raises(FileProblem, match=r"night\.gmt"):
        fight.run("hurt ann 1")
    carries_on_whole(fight, held, tmp_path / "rescued.gmt")
    assert (tmp_path / "night.gmt").read_bytes() == content


def test_with_the_file_written_over_and_no_backup_the_fight_itself_is_kept(fight, tmp_path):
    fight.path.write_bytes(b"")
    reply = fight.carry_on(tmp_path / "rescued.gmt")
    assert "holds this fight" in reply.text
    assert (named(fight, "Ann").hp, fight.encounter.round, fight.party.all()[0].hp) == (9, 1, 9)


def test_opened_twice_each_builds_on_the_others_steps(fight, changes):
    with Controller.open(fight.path) as other:
        other.run("hurt ann 1")
        fight.do(Hurt((named(fight, "Ann").id,), 2))
        other.run("add Bob.json")
        assert (fight.refresh(), fight.refresh()) == (True, False)
        assert everything(fight) == everything(other)
    assert (named(fight, "Ann").hp, "Bob" in names(fight)) == (6, True)
    assert [change.rewound for change in changes] == [True, True]


def test_opened_twice_nothing_unseen_is_undone_or_written_over(fight):
    ann = named(fight, "Ann")
    with Controller.open(fight.path) as other:
        other.do(EditSheet(ann.id, replace(ann.sheet, iq=15)))
        with pytest.raises(Refusal, match="another window"):
            fight.do(EditSheet(ann.id, replace(ann.sheet, ht=15)))
        other.run("hurt ann 1")
        with pytest.raises(Refusal, match="another window"):
            fight.run("undo")
        assert (named(fight, "Ann").sheet.iq, named(fight, "Ann").hp) == (15, 8)
        other.run("encounter new")
        with pytest.raises(Refusal, match="another window"):
            fight.do(Hurt((ann.id,), 1))


def test_two_programs_racing_lose_no_step(fight, tmp_path):
    players = []
    for name in "ab":
        (tmp_path / name).write_text("".join(f"note {name}{number}.\n" for number in range(60)))
        command = [sys.executable, "-m", "gmtracker", "play", fight.path, tmp_path / name]
        players.append(subprocess.Popen(command, stdout=subprocess.DEVNULL))
    assert [player.wait() for player in players] == [0, 0]
    fight.refresh()
    assert len({row.entry.text for row in fight.log(kinds=["note"])}) == 121


def test_a_campaign_held_by_another_program_says_so(fight, monkeypatch):
    monkeypatch.setattr(files, "PATIENCE", 0.01)
    with Controller.open(fight.path) as controller, closing(sqlite3.connect(fight.path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(FileProblem, match="another program is holding it"):
            controller.run("hurt ann 1")


def sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(statement)

    return spoil


def overwrite(start, content):
    def spoil(path):
        with path.open("r+b") as file:
            file.seek(start)
            file.write(content)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Dear diary"), "is not a GM Tracker campaign"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (sql("PRAGMA application_id=7; PRAGMA journal_mode=WAL"), "is not a GM Tracker campaign"),
        (sql("PRAGMA user_version=2"), "newer"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (overwrite(4096 * 5, b"\xff" * 8192), "damaged"),
        (overwrite(16, b"\x03\x03"), "damaged"),
        (sql("DROP TABLE steps"), "damaged"),
        (sql("UPDATE log SET entry = substr(entry, 5) WHERE id = 1"), "damaged"),
        (sql("DELETE FROM sheets"), "damaged"),
        (sql("UPDATE sheets SET body = replace(body, 'Ann', 'Amy')"), "damaged"),
        (sql("UPDATE facts SET value = '{' WHERE kind = 'combatants'"), "damaged"),
        (sql("DELETE FROM facts WHERE kind = 'combatants'"), "damaged"),
    ],
)
def test_what_is_not_a_sound_campaign_is_refused_untouched(fight, tmp_path, spoil, cause):
    path = tmp_path / "apart" / "odd.gmt"
    path.parent.mkdir()
    fight.save_copy(path)
    spoil(path)
    content = path.read_bytes()
    with pytest.raises(FileProblem, match=rf"odd\.gmt .*{cause}"):
        Controller.open(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def test_a_copy_or_an_export_never_replaces_the_campaign(fight, tmp_path):
    held = everything(fight)
    os.link(fight.path, tmp_path / "log.csv")
    for write in (fight.save_copy, fight.export, fight.export_roster, fight.library.export):
        with pytest.raises(Refusal, match="campaign"):
            write(tmp_path / "log.csv")
    with Controller.open(fight.path) as again:
        assert everything(again) == held
