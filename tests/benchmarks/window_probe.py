"""Runs the real program, or the bare window that it is measured against, and prints its timings as JSON."""

import os
import sys
import time

ACTIONS = 1000
PAUSED = 360  # the first keys, each after a pause; the rest come in a burst
PAUSE_MS = 150  # as quick as a GM gets, and long enough for the processor to idle


def report(**figures):
    import json

    with open("/proc/self/status") as status:  # noqa: PTH123 (the floor must not pay for pathlib)
        sizes = {line.split(":")[0]: int(line.split()[1]) / 1024 for line in status if line.endswith("kB\n")}
    print(json.dumps(figures | {"memory": sizes["VmRSS"], "private": sizes["RssAnon"]}), flush=True)
    os._exit(0)


def when_painted(then):
    """Takes the place of the event loop. A window is exposed, and so painted, as its first events are handled."""
    from PySide6.QtWidgets import QApplication, QMainWindow

    def loop(*_):
        window = next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow))
        # Asking makes PySide build more types, which would flatter us by raising the floor.
        while QApplication.platformName() != "offscreen" and not window.windowHandle().isExposed():
            QApplication.processEvents()
        for _ in range(3):
            QApplication.processEvents()
        then(window)

    QApplication.exec = loop


def launched(window):
    assert window.width() == 1366
    report(painted=time.monotonic(), cpu=time.process_time())


def press_keys(window, showing):
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QKeySequence
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    desk, handle = window.desk, window.windowHandle()
    if showing == "players":
        window.perform("players")
    window.activateWindow()
    QTest.qWait(400)
    keys = ["Space"] if showing == "list" else ["Space", "S", "Ctrl+Z", "Space", "Shift+A", "Ctrl+Z"]
    times = {"after a pause": [], "in a burst": []}
    for count in range(ACTIONS):
        key = keys[count % len(keys)]
        while key == "Space" and desk.encounter.waiting:
            desk.run("roll")
        if showing != "list" and key in ("S", "Shift+A"):
            order = desk.encounter.order
            desk.select([order[order.index(desk.encounter.turn) - 1]])
        QTest.qWait(PAUSE_MS if count < PAUSED else 1)
        chord, before = QKeySequence(key)[0], desk.encounter
        started = time.perf_counter()
        QTest.keyClick(handle, Qt.Key(chord.key()), chord.keyboardModifiers())
        QApplication.processEvents()
        times["after a pause" if count < PAUSED else "in a burst"].append(1000 * (time.perf_counter() - started))
        assert desk.encounter is not before, (key, window.notices.notice)
    report(times=times)


if sys.argv[1] == "floor":
    import sqlalchemy  # noqa: F401
    from PySide6.QtWidgets import QApplication, QMainWindow

    when_painted(launched)
    application, bare = QApplication([]), QMainWindow()
    bare.resize(1366, 768)
    bare.show()
    application.exec()
else:
    from gmtracker.cli import main

    class Watcher:
        """Steps in only once the program has imported Qt in its own way."""

        def find_spec(self, name, *_):
            if name == "gmtracker.ui.window":
                when_painted(launched if sys.argv[1] == "launch" else lambda window: press_keys(window, sys.argv[3]))

    sys.meta_path.insert(0, Watcher())
    main([sys.argv[2]])
