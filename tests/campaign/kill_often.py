"""Kill a playing tracker again and again. It forks, so that Python starts only once: kill_often.py CAMPAIGN KILLS"""

import gc
import json
import os
import random
import signal
import sys
import time
import traceback
from itertools import count
from pathlib import Path

from gmtracker.controller import Controller
from gmtracker.encounter.actions import Note, Set, Several


def play_until_killed(path, pipe):
    """Tell what the last kill left. Then acknowledge each step by its number, which is also in the HP and the log."""
    controller = Controller.open(path)
    left = sorted({-one.hp for one in controller.encounter.in_order()})
    note = controller.log(limit=1, kinds=["note"])[0].entry.text
    os.write(pipe, f"{json.dumps([left, note, controller.undo_label])}\n".encode())
    for number in count(left[0] + 1):
        step = Several((Set(controller.encounter.order, "hp", -number), Note(f"step {number}")), f"step {number}")
        controller.do(step)
        os.write(pipe, b"%d\n" % number)


def main(path, kills):
    with Controller.open(path) as controller:
        for line in ("add orc x3", "set orc1,orc2,orc3 hp 0", "note step 0"):
            controller.run(line)
    gc.freeze()
    chance = random.Random(0)
    found, killed = [], []
    for _ in range(kills + 1):
        heard, spoken = os.pipe()
        if not (child := os.fork()):
            try:
                play_until_killed(path, spoken)
            except Exception:
                traceback.print_exc()
            os._exit(1)
        os.close(spoken)
        with os.fdopen(heard) as answers:
            found.append(json.loads(answers.readline()))
            first = answers.readline()
            time.sleep(chance.uniform(0, 0.003))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            killed.append((int([first, *answers][-1]), Path(f"{path}-journal").exists()))
    results = zip(killed[:-1], found[1:], strict=True)
    print(json.dumps([[acknowledged, *state, in_mid_commit] for (acknowledged, in_mid_commit), state in results]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
