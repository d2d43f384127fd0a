"""Makes the pictures in docs/images/ from the sample fight: `python packaging/screenshots.py`. Needs no display."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gmtracker.controller import Controller
from gmtracker.ui.desk import Desk
from gmtracker.ui.settings import Settings
from gmtracker.ui.window import MainWindow

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
TAGS = ("set orc1 colour red", "set orc2 colour yellow", "set orc3 colour blue")
OPENING = (*TAGS, "attack pip goblin", "roll 10", "next", "fail", "next", "attack hrolf crag at right-leg")
FIGHTING = ("roll 8 all", "hit orc1 9 cut neck by hrolf", "next", "next", "hit isaude 7 cut by ash", *["next"] * 4)


def settle(desk: Desk) -> None:
    while desk.encounter.waiting:
        desk.controller.run("roll")


def play(desk: Desk, lines: tuple[str, ...]) -> None:
    for line in lines:
        if line == "next":
            settle(desk)
        desk.controller.run(line)


def select(desk: Desk, name: str) -> None:
    desk.select(one.id for one in desk.encounter.in_order() if one.name == name)


def save(widget: QWidget, name: str) -> None:
    QTest.qWait(300)
    widget.grab().save(str(IMAGES / f"{name}.png"), quality=0)


def main(folder: str) -> None:
    os.environ["GMTRACKER_HOME"] = folder
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    IMAGES.mkdir(exist_ok=True)
    application = QApplication([])
    with Controller.open(Path(folder) / "My campaign.gmt", seed=3, sample=True) as controller:
        window = MainWindow(desk := Desk(controller), Settings(scheme="light"))
        window.resize(1366, 740)
        window.usual_layout()
        window.show()
        play(desk, OPENING)
        select(desk, "Crag Giant")
        save(window, "window")

        play(desk, FIGHTING)
        select(desk, "Dame Oriel")
        window.look.set_scheme("dark")
        save(window, "window-dark")

        window.toggle_players()
        assert window.players
        window.players.resize(1280, 720)
        save(window.players, "players")
        window.close()
    application.quit()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(scratch)
