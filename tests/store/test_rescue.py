"""Rebuilding a campaign from a backup and the commits that were kept since."""

import sqlite3
from contextlib import closing
from random import Random

from gmtracker.controller import Controller
from gmtracker.encounter.actions import Add
from gmtracker.rules.sheet import Sheet
from gmtracker.store.rescue import rebuild


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def test_small_and_large_commits_are_made_again_exactly(tmp_path):
    with Controller.open(tmp_path / "night.gmt", seed=1, sample=True) as controller:
        controller.back_up()
        controller.backups.wait()
        controller.do(Add(Sheet("Åsa 龍", portrait=Random(1).randbytes(50_000))))
        for line in ("add orc x200", "next", "hurt foes 1", "undo", "note 100% ‘quoted’", "remove orc3"):
            controller.run(line)
        assert rebuild(controller.session.store.database, tmp_path / "again.gmt")
    assert dump(tmp_path / "again.gmt") == dump(tmp_path / "night.gmt")
