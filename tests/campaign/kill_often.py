"""Kill a playing tracker again and again. It forks, so that Python starts only once: kill_often.py CAMPAIGN KILLS"""

import gc
import json
import os
import random
import signal
import sys
import time
from itertools import count
from pathlib import Path

from gmtracker.controller import Controller
from gmtracker.encounter.actions import Note, Set, Several


def number_of(controller):
    return controller.encounter.in_order()[0].hp * -1


def play_until_killed(path, pipe):
    """Each step is acknowledged by its number, which it also leaves in the HP and in the log."""
    controller = Controller.open(path)
    for number in count(number_of(controller) + 1):
        step = Several((Set(controller.encounter.order, "hp", -number), Note(f"step {number}")), f"step {number}")
        controller.do(step)
        os.write(pipe, b"%d\n" % number)


def main(path, kills):
    with Controller.open(path) as controller:
        for line in ("add orc x3", "set orc1,orc2,orc3 hp 0", "note step 0"):
            controller.run(line)
    gc.freeze()
    chance = random.Random(0)
    results = []
    for _ in range(kills):
        heard, spoken = os.pipe()
        if not (child := os.fork()):
            try:
                play_until_killed(path, spoken)
            finally:
                os._exit(1)
        os.close(spoken)
        with os.fdopen(heard) as answers:
            first = answers.readline()
            time.sleep(chance.uniform(0, 0.003))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            acknowledged = int([first, *answers][-1])
        in_mid_commit = Path(f"{path}-journal").exists()
        with Controller.open(path) as controller:
            hp = {-one.hp for one in controller.encounter.in_order()}
            note = controller.log(limit=1, kinds=["note"])[0].entry.text
            results.append([acknowledged, sorted(hp), note, controller.undo_label, in_mid_commit])
    print(json.dumps(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
