"""The ways in for creatures from outside: files, folders and pasted text."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from gmtracker.campaign.folder import haul_of
from gmtracker.campaign.shelf import listed
from gmtracker.encounter.state import Side
from gmtracker.formats.read import SUFFIXES, read_file
from gmtracker.formats.reading import Reading
from gmtracker.rules.value import Refusal
from gmtracker.ui.desk import Desk
from gmtracker.ui.prepare.asking import window_of
from gmtracker.ui.prepare.report import UPDATED, ArrivalReport, Findings, LibraryImport, offer_as_pcs
lazy from gmtracker.ui.prepare.pasting import PasteWindow

MOST_FOR_A_FIGHT = 100  # files or different creatures; more than this at once is a collection, not an encounter


def import_files(desk: Desk, paths: Iterable[Path | str], side: Side | None = None) -> None:
    """Files join the open encounter as one step, and folders go to the library."""
    given = [Path(path) for path in paths]
    files = [path for path in given if not path.is_dir() and len(given) <= MOST_FOR_A_FIGHT]
    if others := [path for path in given if path not in files]:
        stock_library(desk, others)
    readings: list[Reading] = []
    failed = []
    for path in files:
        try:
            readings += read_file(path)
        except Refusal as refusal:
            failed.append(str(refusal))
    if len(readings) > MOST_FOR_A_FIGHT:
        stock_library(desk, files)
    elif readings:
        desk.attempt(lambda: _arrive(desk, readings, failed, side, str(files[0]) if len(files) == 1 else ""))
    elif len(failed) == 1:
        desk.say(failed[0], "danger")
    elif failed:
        ArrivalReport(desk, "Nothing was added.", Findings(failed), [], None).show()


def _arrive(desk: Desk, readings: list[Reading], failed: list[str], side: Side | None, source: str) -> None:
    before = desk.encounter.combatants
    reply = desk.controller.add(readings, side, source)
    joined = [one for who, one in desk.encounter.combatants.items() if who not in before]
    desk.select(one.id for one in joined[:1])
    findings = Findings(failed, reply.data["differences"], reply.data["assumptions"])
    singles = [one for one in joined if not one.number]
    headline = f"Added {listed(one.name for one in joined)}." if joined else UPDATED
    if any(findings):
        ArrivalReport(desk, headline, findings, singles, lambda: desk.controller.library.take(haul_of(readings))).show()
    desk.say(headline, "text", *offer_as_pcs(desk, singles))


def stock_library(desk: Desk, paths: Iterable[Path | str]) -> None:
    """Read files and folders into the library in the background."""
    LibraryImport(desk, [Path(path) for path in paths]).show()


def choose_files(desk: Desk, take: Callable[[Desk, list[str]], object] = import_files) -> None:
    kinds = f"Sheets, stat blocks and rosters ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
    if paths := QFileDialog.getOpenFileNames(window_of(desk), "Import creatures", "", kinds)[0]:
        take(desk, paths)


def choose_folder(desk: Desk) -> None:
    if folder := QFileDialog.getExistingDirectory(window_of(desk), "Import a folder into the library"):
        stock_library(desk, [folder])


def paste(desk: Desk, text: str) -> None:
    """Show the text beside what is understood of it, to be corrected and then added."""
    desk.attempt(lambda: PasteWindow(desk, text).show())
