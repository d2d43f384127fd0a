from datetime import datetime, timedelta
from pathlib import Path

import pytest

from gmtracker.controller import Controller
from gmtracker.store.backups import INTERVAL, Backup, backups_of, is_due, restore, surplus, take
from tests.campaign.helpers import everything


@pytest.fixture
def controller(tmp_path):
    with Controller.open(tmp_path / "night.gmt", sample=True) as controller:
        yield controller


def back_up(controller):
    controller.back_up()
    controller.backups.wait()


def test_opening_takes_none_and_they_are_not_taken_too_often(controller):
    assert backups_of(controller.path) == []
    back_up(controller)
    controller.run("next")
    back_up(controller)
    assert len(backups_of(controller.path)) == 1


def test_one_is_due_only_after_a_change(controller):
    now = datetime.now()
    take(controller.path, now - 2 * INTERVAL)
    assert is_due(controller.path, now, INTERVAL)
    take(controller.path, now + INTERVAL)
    assert not is_due(controller.path, now + 9 * INTERVAL, INTERVAL)


def test_a_backup_is_restored_beside_a_campaign_that_will_not_open(controller):
    controller.run("next")
    back_up(controller)
    held = everything(controller)
    controller.path.write_text("ruined")
    (backup,) = backups_of(controller.path)
    first, second = restore(backup, controller.path), restore(backup, controller.path)
    assert (first != second, controller.path.read_text()) == (True, "ruined")
    with Controller.open(first) as restored:
        assert everything(restored) == held


def test_a_damaged_campaign_is_reported_and_not_kept(controller):
    with controller.path.open("r+b") as file:
        file.seek(4096 * 5)
        file.write(b"\xff" * 8192)
    back_up(controller)
    assert "night.gmt is damaged" in controller.backups.problem
    assert backups_of(controller.path) == []


def test_thinning_keeps_the_recent_ones_and_a_few_of_every_age():
    start, kept = datetime(2026, 1, 2, 19), []
    for week in range(26):
        for number in range(12):
            now = start + timedelta(weeks=week) + number * INTERVAL
            kept.insert(0, Backup(Path(str(now)), now, 0))
            dropped = surplus(kept)
            kept = [backup for backup in kept if backup not in dropped]
    ages = [now - backup.taken for backup in kept]
    assert ages[:6] == [number * INTERVAL for number in range(6)]
    assert timedelta(weeks=1) in ages
    assert len(ages) < 29
    assert ages[-1] > timedelta(weeks=16)
