"""Exports of 10,000 entries. Run with -s."""

import time

import pytest

from gmtracker.reports.export import FORMATS, export
from tests.reports.fights import skirmish

ENTRIES = 10_000


def milliseconds(work, *arguments, **options):
    start = time.process_time()
    work(*arguments, **options)
    return 1000 * (time.process_time() - start)


@pytest.fixture(scope="module")
def long_story():
    fight = skirmish(6, 14, turns=0, hp=20_000)
    while len(fight.entries) < ENTRIES:
        fight.play(100, len(fight.entries))
    return fight.story._replace(entries=fight.entries[:ENTRIES])


@pytest.mark.parametrize("suffix", FORMATS)
def test_export(qapp, tmp_path, long_story, suffix):
    path = tmp_path / f"log{suffix}"
    gm, players = (milliseconds(export, path, [long_story], players=edition) for edition in (False, True))
    print(f"\n{suffix:6} {len(long_story.entries):,} entries: {gm:.0f} ms of CPU, players' edition {players:.0f} ms")
    assert len(long_story.entries) == ENTRIES
