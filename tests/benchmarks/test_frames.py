"""The longest time for which each gesture of play holds the window: `pytest tests/benchmarks/test_frames.py -s`.

Each scene is played in the real program, in a process of its own, so that what is first imported then is counted. The
figures are the window's own processor time, without the wait for the disk.
"""

import json
import os
import subprocess
import sys
from compileall import compile_dir
from pathlib import Path
from shutil import copy
from statistics import median

import pytest

import gmtracker
from tests.benchmarks import frames_probe
from tests.benchmarks.campaigns import SIZES, build

FRAME_MS = 16
RUNS = 3  # each gesture's time is the median of these


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    compile_dir(gmtracker.__path__[0], quiet=1)  # as installing does
    return {size: build(tmp_path_factory.mktemp("frames") / f"{size}.gmt", size) for size in SIZES}


def play(scene, campaign, folder):
    folder.mkdir()
    screen = {"name": "laptop", "width": 1366, "height": 768, "logicalDpi": 96}
    Path(folder, "screen.json").write_text(json.dumps({"screens": [screen]}))
    own = {"GMTRACKER_HOME": str(folder), "QT_QPA_PLATFORM": f"offscreen:configfile={folder / 'screen.json'}"}
    command = [sys.executable, frames_probe.__file__, copy(campaign, folder), scene]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=300, env=os.environ | own)
    assert ran.returncode == 0, ran.stderr
    assert "Traceback" not in ran.stderr
    return json.loads(ran.stdout)


@pytest.mark.parametrize("scene", frames_probe.SCENES)
def test_longest_hold(campaigns, tmp_path, scene):
    runs = {
        size: [play(scene, campaign, tmp_path / f"{size} {run}") for run in range(RUNS)]
        for size, campaign in campaigns.items()
    }
    print(f"\n{scene + ': median and worst, ms':46}", *(f"{size:>10}" for size in SIZES))
    for title in runs["usual"][0]:
        times = [[median(each) for each in zip(*(run[title] for run in runs[size]), strict=True)] for size in SIZES]
        late = "  longer than a frame" * any(max(each) > FRAME_MS for each in times)
        print(f"  {title:44}", *(f"{median(each):5.0f}{max(each):5.0f}" for each in times), late)
