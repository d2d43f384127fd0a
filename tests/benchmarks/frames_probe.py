"""Runs the real program through one scene of play, and prints as JSON how long each gesture held the window."""

import builtins
import json
import os
import sys
import time
from collections import defaultdict

plain_import = builtins.__import__
from PySide6.QtCore import Qt  # noqa: E402
from PySide6.QtGui import QKeySequence  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402

builtins.__import__ = plain_import  # as the program does when it is the first to import Qt

QUIET = 0.2  # seconds without work, after which a gesture is taken to be over
IDLE = 0.0005


class Player:
    def __init__(self, window):
        self.window, self.desk = window, window.desk
        self.held = defaultdict(list)
        self._down = ()

    def time(self, title, gesture):
        """Notes the longest pass of the event loop, from the gesture with its repaint until all is quiet again."""
        passes, quiet_from = [], time.monotonic()
        while not passes or time.monotonic() < quiet_from + QUIET:
            started = time.thread_time()
            if not passes:
                gesture()
            if passes or not self._down:  # pressing a key makes a pass by itself
                QApplication.processEvents()
            passes.append(time.thread_time() - started)
            if passes[-1] > IDLE:
                quiet_from = time.monotonic()
            else:
                time.sleep(0.002)
        self.held[title].append(1000 * max(passes))
        if self._down:
            QTest.keyRelease(self.window.windowHandle(), *self._down)
            self._down = ()
        if not QApplication.activePopupWidget():
            self.window.activateWindow()
            QApplication.processEvents()

    def press(self, title, *keys):
        for chord in (QKeySequence(key)[0] for key in keys):
            self.time(title, lambda chord=chord: self.strike(Qt.Key(chord.key()), chord.keyboardModifiers()))

    def type(self, title, text):
        for letter in text:
            self.time(title, lambda letter=letter: self.strike(letter))

    def strike(self, *key):
        QTest.keyPress(self.window.windowHandle(), *key)
        self._down = key

    def step(self, title):
        """Passes turns, stuns someone and takes both back."""
        self.desk.show("list")
        self.time("", lambda: self.desk.select(self.desk.encounter.order[-1:]))
        self.press(title, "Space", "Space", "S", "Shift+A", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Space")


def library(gm):
    gm.press("open the library, first", "Ctrl+L")
    gm.type("a letter in the library", "ga")
    gm.type("a misspelt word, first", "i")
    for query in ("gaint", "kamo sm>0", "orc x6"):
        gm.press("", "Ctrl+A")
        gm.type("a letter in the library", query)
    gm.press("add six orcs from it, first", "Return")
    gm.press("open the library again", "Ctrl+L")
    gm.type("a letter in the library", "orc x6")
    gm.press("add six orcs from it", "Return")
    gm.press("", "Ctrl+L")
    gm.time("a change to the library", lambda: gm.desk.run("library tag #1 with beast"))


def log(gm):
    gm.press("", "Ctrl+F")
    gm.type("search the log in vain", "dra")
    gm.step("a step, with that search on")
    gm.press("", "Ctrl+F", "Backspace", "Return")
    gm.press("", "Ctrl+F", "Tab")
    gm.press("filter the log by combatant", "Tab", "Down", "Up")
    gm.press("", "Ctrl+F", "Return")
    gm.press("look back at a line, first", "Up")
    gm.press("look back at a line", "Up", "Up", "PgUp", "Home", "Home")


def chart(gm):
    gm.press("open the chart, first", "Ctrl+5")
    gm.press("scroll the chart", "Down", "PgDown", "PgDown", "PgUp")
    gm.step("a step, with the chart")
    gm.press("", "Ctrl+1")
    gm.press("open the chart again", "Ctrl+5")


def players(gm):
    gm.step("a step, with only the sheet")
    gm.press("open the players' screen, first", "Ctrl+P")
    gm.time("enlarge it to 1920 x 1080", lambda: gm.window.players.resize(1920, 1080))
    gm.step("a step, with that screen")
    gm.time("", lambda: gm.desk.run("set foes hidden on"))
    gm.step("the same, with the foes hidden")


def entry(gm):
    gm.press("", "Ctrl+K")
    gm.type("a letter in quick entry, first", "h")
    gm.type("a letter in quick entry", "it ogre2 9 cut neck")
    for title, line in (("an attack", "attack dame orc 2"), ("all foes", "hurt foes 1")):
        gm.window.entry.clear()
        gm.type(f"a letter of a line on {title}", line)
    for title in ("a letter of a line on a creature, first", "a letter of a line on a creature"):
        gm.window.entry.clear()
        gm.type(title, "add orck")
    gm.window.entry.setText("add orc x6")
    gm.press("add six orcs by a line", "Return")


def popups(gm):
    gm.press("", "Down")
    for title, key, text in (("conditions", "C", "na"), ("number pad", "H", "-1"), ("command search", "F1", "sor")):
        for opening in (f"open the {title}, first", f"open the {title} again"):
            gm.press(opening, key)
            gm.type(f"a letter in the {title}", text)
            gm.press("", "Return")


def exchange(gm):
    panel = gm.window.exchange
    choices = panel.choices
    pills = (panel.target, panel.weapon, choices.location, choices.deceptive, choices.options, panel.defenses.options)
    gm.time("", lambda: gm.desk.run("clear pcs stunned"))
    gm.press("pick a target", "End", "Up", "Up", "Up", "Up")
    point = panel.mapTo(gm.window, panel.rect().center())
    gm.time("move the mouse to the exchange", lambda: QTest.mouseMove(gm.window.windowHandle(), point))
    for pill in (*pills, panel.advice):
        gm.time(f"open the menu of {pill.name.lower()}", pill.click)
        gm.time("", QApplication.activePopupWidget().close)
    gm.time("aim at random", lambda: panel.draft.change_plan(location="random"))
    gm.desk.show("list")
    for _ in range(3):
        gm.time("", lambda: time.sleep(0.3))  # the GM looks at whose turn it is
        gm.press("take the advice", "B")
        gm.press("roll a waiting roll", "R")
        gm.press("", "Space")


def armory(gm):
    """A sheet with ten times the usual attacks and a hundred times the skills, under the fencing rules."""
    from msgspec.structs import replace

    from gmtracker.encounter.actions import Add
    from gmtracker.rules.sheet import Skill
    from gmtracker.rules.weapon import Attack

    kinds, panel = ("cut", "imp", "cr", "pi", "burn"), gm.window.exchange
    attacks = tuple(Attack(f"Weapon {n}", 13 + n % 7, f"{1 + n % 3}d+{n % 4} {kinds[n % 5]}") for n in range(40))
    skills = tuple(Skill(f"Skill {n}", 12) for n in range(500))
    sheet = replace(gm.desk.current.sheet, name="Armorer", attacks=attacks, skills=skills)
    gm.time("", lambda: (gm.desk.run("rule swashbuckling on"), gm.desk.do(Add(sheet))))
    armorer = max(gm.desk.encounter.combatants)
    gm.time("turn to a sheet of 40 attacks and 500 skills", lambda: gm.desk.select([armorer]))
    gm.time("", lambda: panel.draft.pick_attacker(armorer))
    for target, maneuver in enumerate(("attack", "all-out-attack-feint"), 1):
        gm.time("", lambda line=f"set armorer maneuver {maneuver}": gm.desk.run(line))
        gm.time("pick a target for it", lambda target=target: gm.desk.select([gm.desk.encounter.order[-target]]))
        gm.time("", lambda: time.sleep(0.3))  # the hand goes to the mouse
        for pill in (panel.weapon, panel.choices.location, panel.choices.options, panel.advice):
            gm.time(f"open its menu of {pill.name.lower()}", pill.click)
            if pill is panel.weapon:
                gm.press("open the first part of that menu", "Down", "Right", "Left")
            gm.time("", QApplication.activePopupWidget().close)
        gm.desk.show("list")
        gm.press("take its advice", "B")
        gm.press("", "Ctrl+Z")


def tabs(gm):
    gm.press("open the rules, first", "Ctrl+3")
    gm.step("a step, with the rules")
    for line in ("rules basic", "rules house"):
        gm.time("change the rules", lambda line=line: gm.desk.run(line))
    gm.time("switch fencing on, first", lambda: gm.desk.run("rule swashbuckling on"))
    gm.press("open the encounters, first", "Ctrl+2")
    gm.step("a step, with the encounters")
    gm.time("a new encounter", gm.window.tabs.encounters().new_encounter)
    for key in ("Up", "Down", "Up"):
        gm.press("", "Ctrl+2", key)
        gm.press("switch encounter", "Return")


def everyone(gm):
    gm.press("select everyone", "Ctrl+A")
    gm.press("stun everyone, or undo it", "S", "Ctrl+Z")
    gm.press("", "H")
    gm.type("", "-1")
    gm.press("injure everyone", "Return")
    gm.press("pass the turn, with everyone selected", "Space", "Space")
    gm.press("", "Ctrl+2")
    gm.time("hold everyone back", gm.window.tabs.encounters().hold_selected)
    gm.press("", "Ctrl+Z", "Esc", "Ctrl+A")
    gm.press("remove everyone, or undo it", "Del", "Ctrl+Z")


SCENES = {
    scene.__name__: scene for scene in (exchange, armory, library, log, chart, players, entry, popups, tabs, everyone)
}


def play(*_):
    """Takes the place of the event loop."""
    gm = Player(next(widget for widget in QApplication.topLevelWidgets() if hasattr(widget, "desk")))
    gm.time("", lambda: QTest.qWait(400))
    gm.press("the first step", "Space")
    SCENES[sys.argv[2]](gm)
    print(json.dumps({title: times for title, times in gm.held.items() if title}), flush=True)
    os._exit(0)


if __name__ == "__main__":
    from gmtracker.cli import main

    QApplication.exec = play
    main([sys.argv[1]])
