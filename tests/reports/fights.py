"""Fights played through the engine, for the reports to tell."""

import contextlib
import random
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QColor, QImage

from gmtracker.encounter import actions as a
from gmtracker.encounter.engine import apply
from gmtracker.encounter.state import Encounter
from gmtracker.reports.board import Moment
from gmtracker.reports.export import export
from gmtracker.reports.story import Story
from gmtracker.rules.dice import Dice
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack


def creature(name, speed=5, hp=12, weapon="Sword", skill=13, **more):
    sheet = Sheet(name, attacks=(Attack(weapon, skill, "1d+2 cut", weight=3),), **more)
    return sheet.stating(speed=speed, hp=hp)


class Fight:
    def __init__(self, name="At the ford", seed=1):
        self.encounter = Encounter(name=name)
        self.entries = []
        self.dice = Dice(seed)
        self.moments = []

    def do(self, *actions):
        for action in actions:
            outcome = apply(self.encounter, action, self.dice)
            self.encounter = outcome.encounter
            self.entries += outcome.entries
            self.moments.append((self.encounter, len(self.entries)))
        return outcome

    def add(self, sheet, side="foe", **options):
        """The id of the newcomer, or the ids of his copies."""
        before = set(self.encounter.combatants)
        self.do(a.Add(sheet, side, **options))
        ids = sorted(set(self.encounter.combatants) - before)
        return ids if "copies" in options else ids[0]

    def set(self, who, field, value=True):
        self.do(a.Set((who,), field, value))

    def play(self, turns, seed=1):
        """Each in turn attacks someone of the other side, until a side is down."""
        choose = random.Random(seed).choice
        for _ in range(turns):
            self.do(a.Next())
            me = self.encounter.combatants.get(self.encounter.turn)
            standing = [one for one in self.encounter.in_order() if not one.stance.out and not one.reserve]
            foes = [one.id for one in standing if me and (one.side == "foe") != (me.side == "foe")]
            if not foes:
                break
            with contextlib.suppress(Refusal):
                self.do(a.SetWeapon((me.id,), "ready"))
            with contextlib.suppress(Refusal):
                self.do(a.MakeAttack(me.id, (choose(foes),), by_us=True))
            while self.encounter.waiting:
                self.do(a.Answer(rest_by_us=True))
        return self

    def shown_to(self, audience):
        list(audience.look(Moment(fight, self.entries[:logged]) for fight, logged in reversed(self.moments)))
        return audience.board

    @property
    def story(self):
        return Story("Felling Marches", self.encounter, self.entries)


def skirmish(party=2, foes=3, turns=30, hp=12):
    fight = Fight()
    fight.add(creature("Knight", 6, hp + 3), "pc", copies=party)
    fight.add(creature("Orc", 5, hp), copies=foes)
    return fight.play(turns)


def exported(folder, stories, suffix, **options):
    """The file's text. A PDF's is read back by poppler."""
    path = folder / f"log{suffix}"
    export(path, stories if isinstance(stories, list) else [stories], **options)
    return read_back(path)


def read_back(path):
    if path.suffix != ".pdf":
        return path.read_bytes().decode("utf-8-sig")
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext (poppler-utils) is not installed")
    return subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True).stdout.decode()


def picture(colour="red", size=(30, 40)):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    image.setText("Title", "METADATA")
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(file, "PNG")
    return bytes(file.data().data())


class Page(HTMLParser):
    """What a browser would make of a page: its elements, and the text that it would show."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.lasttag != "style":
            self.texts.append(data)

    @property
    def text(self):
        return "".join(self.texts)
