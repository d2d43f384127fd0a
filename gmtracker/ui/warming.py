"""What is kept off the way to the first screen is loaded in the pause after it, before play can ask for it."""

from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtGui

from gmtracker.rules.catalog import swashbuckling
from gmtracker.store.history import compile_ahead
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk

_AFTER_MS = 250
# Each comes after what it imports, so that none takes long.
_MODULES = (
    *("encounter.language.table", "encounter.language.completion", "ui.completions", "campaign.arrivals"),
    *("campaign.folder", "campaign.library", "campaign.verbs", "ui.initiative.conditions", "ui.initiative.pad"),
    *("ui.sheet.editor", "ui.exchange.situation", "ui.exchange.blow", "forecast.advice", "ui.command_search"),
    *("ui.story.then", "ui.prepare.library", "ui.prepare.encounters", "ui.rulebook.panel"),
    "campaign.encounters",
)
_QT_CLASSES = ("QAccessible", "QAccessibleEvent")  # PySide builds a class when it is first named


def warm_up(desk: Desk) -> None:
    chore = Chore(desk, desk)
    desk.reopened.connect(chore.stop)
    chore.start(_loading(desk), _AFTER_MS)


def _loading(desk: Desk) -> Iterator[None]:
    yield from compile_ahead()
    for name in _MODULES:
        import_module(f"gmtracker.{name}")
        yield
    for name in _QT_CLASSES:
        getattr(QtGui, name)
        yield
    for work in (swashbuckling, desk.controller.encounters.all, desk.controller.party.all):
        work()
        yield
    yield from desk.controller.library.loading()
    yield from desk.controller.library.indexing()
