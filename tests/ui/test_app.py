import os
import subprocess
import sys
from datetime import datetime

import pytest

from gmtracker.campaign import places
from gmtracker.rules.value import Refusal
from gmtracker.store import backups
from gmtracker.ui import display, faults
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk
from gmtracker.ui.opening import open_at_start
from gmtracker.ui.warming import warm_up
from tests.ui.hands import Hands

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="X11")

# The real program, with a fault planted in painting and another in a command.
FAULTY = """
import sys
from gmtracker import controller
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication
from gmtracker.ui import app, window
from gmtracker.ui.initiative.painter import CellPainter
from gmtracker.ui.initiative.rows import Rows

def press(main, key):
    QApplication.postEvent(main.initiative, QKeyEvent(QKeyEvent.KeyPress, ord(key), Qt.NoModifier, key.lower()))

def play(main):
    main.desk.select(main.desk.encounter.order[:1])
    press(main, "S")
    QTimer.singleShot(100, lambda: go_on(main))

def go_on(main):
    QTimer.singleShot(100, lambda: (print(main.desk.controller.undo_label), main.close()))
    print(main.windowTitle(), main.notices.notice.text, sep="\\n")
    press(main, "N")

show = window.MainWindow.show
window.MainWindow.show = lambda main: (show(main), QTimer.singleShot(50, lambda: play(main)))
CellPainter._side = lambda *_: {}["in painting"]
Rows.toggle_condition = lambda *_: 1 / 0
sys.exit(app.run(None))
"""


def start(*arguments, **changes):
    environment = {name: value for name, value in (os.environ | changes).items() if value is not None}
    environment["PYTHONUTF8"] = "1"
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, encoding="utf-8", timeout=60
    )


def test_a_fault_is_shown_and_logged_and_the_fight_goes_on():
    ran = start("-c", FAULTY)
    title, notice, last_step = ran.stdout.splitlines()
    assert (ran.returncode, title) == (0, "My campaign – GM Tracker")
    assert "The fight is saved" in notice
    assert "turn" in last_step.lower()
    logged = faults.log_path().read_text(encoding="utf-8")
    assert "ZeroDivisionError" in logged
    assert 1 <= logged.count("KeyError: 'in painting'") < 10


@linux_only
def test_with_no_display_it_says_so_in_a_line():
    ran = start("-m", "gmtracker", QT_QPA_PLATFORM=None, DISPLAY=None, WAYLAND_DISPLAY=None, XDG_SESSION_TYPE=None)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert "needs a display" in ran.stderr


@linux_only
def test_a_library_that_will_not_load_is_named_with_the_packages_to_install(tmp_path, monkeypatch):
    (tmp_path / "platforms").mkdir()
    (tmp_path / "platforms" / "libqxcb.so").write_bytes(b"")
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.setenv("DISPLAY", ":0")
    why = display.why_no_window(tmp_path, "")
    assert "libqxcb.so" in why
    assert "apt install" in why


def test_the_first_start_is_the_sample_and_the_next_is_where_it_was_left():
    controller, trouble = open_at_start(None)
    with controller:
        controller.run("next")
        left = controller.encounter
    with open_at_start(None)[0] as again:
        assert (trouble, again.encounter, len(left.order)) == (None, left, 10)


def test_a_named_file_that_is_no_campaign_is_refused_untouched(tmp_path):
    (path := tmp_path / "notes.txt").write_text("notes")
    with pytest.raises(Refusal, match=r"notes\.txt"):
        open_at_start(path)
    assert path.read_text() == "notes"


def test_a_damaged_last_campaign_gives_a_window_that_offers_its_backup(open_window):
    with open_at_start(None)[0] as controller:
        controller.run("hurt orc1 5")
        path = controller.path
    backups.take(path, taken := datetime(2026, 5, 4, 20, 15))
    path.write_bytes(damaged := path.read_bytes()[:3000])

    controller, trouble = open_at_start(None)
    gm = Hands(open_window(desk := Desk(controller)))
    gm.window.files.could_not_open(*trouble)
    gm.settle()
    assert path.name in gm.notice
    assert places.startup() == path
    gm.click_button(f"Restore the backup of {taken:%a %d %b %Y, %H:%M}")
    assert gm.read("Orc 1", "hp") == "8/13"
    assert path.read_bytes() == damaged
    desk.controller.close()


def test_the_pause_after_the_first_screen_loads_the_library_and_changes_nothing(desk, qtbot):
    step, said = desk.controller.undo_label, []
    desk.noticed.connect(said.append)
    warm_up(desk)
    qtbot.waitUntil(lambda: not desk.findChild(Chore).busy)
    assert (desk.controller.undo_label, said) == (step, [])
    assert desk.controller.library.search("orc")


@linux_only
def test_the_window_starts_without_openssl_or_what_its_first_screen_does_not_need():
    script = """
import sys
from gmtracker import cli, store  # ahead of PySide's import hook, which the program takes off
from PySide6.QtWidgets import QApplication
QApplication.exec = lambda _: print(*sys.modules)
cli.main([])
"""
    open_at_start(None)[0].close()  # making the sample reads its creatures
    loaded = set(start("-c", script).stdout.split())
    assert "gmtracker.ui.window" in loaded
    assert not loaded & {"_hashlib", "asyncio", "jinja2", "gmtracker.formats.read", "gmtracker.ui.prepare.library"}
