"""How long the readers take, on a usual input and on ten times as much."""

import json
import re
from pathlib import Path

import pytest

from gmtracker.formats.read import read_text
from gmtracker.formats.roster import write_roster
from gmtracker.formats.sheet_json import to_json
from gmtracker.formats.shipped import bestiary

SHEETS = [reading.sheet for reading in bestiary()]
CASES = (Path(__file__).parents[1] / "formats" / "stat_blocks.txt").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?ms)^=== monster.*?\n(.*?)\n=>", CASES)
WRITERS = {
    "stat blocks": lambda count: "\n\n".join((BLOCKS * count)[:count]),
    "roster": lambda count: write_roster((SHEETS * count)[:count]),
    "sheet JSON": lambda count: json.dumps([to_json(sheet) for sheet in (SHEETS * count)[:count]]),
}


@pytest.mark.parametrize("count", [50, 500])
@pytest.mark.parametrize("kind", WRITERS)
def test_reading(benchmark, kind, count):
    assert len(benchmark.pedantic(read_text, (WRITERS[kind](count),), rounds=3)) == count
