import contextlib
import errno
import os
import sqlite3

import pytest

from gmtracker.reports.files import write_whole
from gmtracker.rules.value import Refusal

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")


def campaign(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("create table fight (name)")
    return path


@pytest.mark.parametrize("way", ["name", pytest.param("symlink", marks=posix), "hard link"])
def test_a_campaign_is_never_written_over(tmp_path, way):
    target = tmp_path / "log.md"
    file = campaign(target if way == "name" else tmp_path / "other.gmt")
    if way != "name":
        (target.symlink_to if way == "symlink" else target.hardlink_to)(file)
    before = file.read_bytes()
    with pytest.raises(Refusal, match=r"log\.md: it is a campaign"):
        write_whole(target, b"text")
    assert file.read_bytes() == target.read_bytes() == before


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    target = tmp_path / "log.md"
    target.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match=r"log\.md: No space left"):
        write_whole(target, b"new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("log.md", "old")]


@posix
def test_a_link_and_a_files_mode_are_kept(tmp_path):
    file, link = tmp_path / "real.md", tmp_path / "link.md"
    file.write_text("old")
    file.chmod(0o640)
    link.symlink_to(file)
    write_whole(link, b"new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o640)


@posix
@pytest.mark.parametrize(
    ("name", "cause"),
    [("folder.md", "a folder"), ("pipe.md", "not an ordinary"), ("none/log.md", "No such"), ("x" * 300, "too long")],
)
def test_what_cannot_be_a_file_is_refused_with_the_cause(tmp_path, name, cause):
    (tmp_path / "folder.md").mkdir()
    os.mkfifo(tmp_path / "pipe.md")
    with pytest.raises(Refusal, match=cause):
        write_whole(tmp_path / name, b"text")
    assert len(list(tmp_path.iterdir())) == 2
