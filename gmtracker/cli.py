"""The command line. Each command imports only what it needs, so that none but the window wants a display."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
lazy import json
lazy from importlib.metadata import version
lazy from multiprocessing import freeze_support

lazy from msgspec.structs import replace

from gmtracker.rules.value import Refusal
lazy from gmtracker.controller import Controller
lazy from gmtracker.encounter.language import questions
lazy from gmtracker.encounter.language.words import MAX_LINE, Words
lazy from gmtracker.encounter.state import Encounter
lazy from gmtracker.forecast.command import add_options, run_command
lazy from gmtracker.formats.read import read_file, text_of
lazy from gmtracker.formats.sheet_json import to_json
lazy from gmtracker.formats.sheet_text import describe
lazy from gmtracker.store.backups import INTERVAL, backups_of, restore
lazy from gmtracker.ui import app

_COMMANDS = ("sheet", "play", "export", "forecast", "backups")
# JSON lets these stand in a string, but some readers of lines would break there.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def main(arguments: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        freeze_support()  # in a bundle, the forecast's workers start through this same program
    words = list(sys.argv[1:] if arguments is None else arguments)
    if len(words) <= 1 and not (words and (words[0] in _COMMANDS or words[0].startswith("-"))):
        return app.run(Path(words[0]) if words else None)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A command keeps nearly all that it makes, so the usual thresholds would only search it again and again.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    options = _options(words)
    try:
        return int(options.run(options))
    except Refusal as refusal:
        _complain(str(refusal))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> Any:
        self.exit(1, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _options(words: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="gmtracker",
        usage="gmtracker [CAMPAIGN]\n       gmtracker COMMAND ...",
        description="A combat tracker for GURPS. With no command it opens the window, on CAMPAIGN or the last one.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.set_defaults(run=_version)
    commands = parser.add_subparsers(metavar="COMMAND", prog="gmtracker")

    def command(name: str, run: Any, summary: str) -> argparse.ArgumentParser:
        one = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        one.set_defaults(run=run)
        if run is not _sheet:
            one.add_argument("campaign", metavar="CAMPAIGN", type=Path)
        return one

    sheet = command("sheet", _sheet, "print each creature in the files as the tracker reads it")
    sheet.add_argument("files", metavar="FILE", nargs="+", type=Path)
    sheet.add_argument("--json", action="store_true", help="one sheet a line")

    play = command("play", _play, "run quick-entry lines on the current encounter; a missing campaign is created")
    play.add_argument("script", metavar="SCRIPT", nargs="?", help="by default, standard input")
    play.add_argument("--json", action="store_true", help="answer each line with one JSON object")
    play.add_argument("--seed", metavar="N", type=int, help="roll the same dice each time")

    export = command("export", _export, "write the current encounter's log")
    export.add_argument("-o", "--output", metavar="FILE", required=True, help=".md .txt .html .pdf .csv or .json")
    export.add_argument("--players", action="store_true", help="only what the players may know")
    export.add_argument("--all", action="store_true", help="every encounter of the campaign")
    export.add_argument("--no-working", action="store_true", help="leave out how each number was reached")
    export.add_argument("--roster", action="store_true", help="the combatants, not the log: .pdf .html or .csv")

    add_options(command("forecast", _forecast, "play the current encounter many times, and give the party's chances"))

    backups = command("backups", _backups, "list a campaign's backups, or restore one")
    backups.add_argument("--restore", metavar="N", type=int, help="as a new campaign beside the old; 1 is the newest")

    options, unread = parser.parse_known_args(words)
    if unread and words[0] in _COMMANDS:
        # The usual way leaves a file unread if an option parts it from the one before.
        return commands.choices[words[0]].parse_intermixed_args(words[1:])
    return parser.parse_args(words) if unread else options


def _complain(message: str) -> None:
    print("gmtracker:", " ".join(message.splitlines()), file=sys.stderr, flush=True)


def _say(*lines: str) -> None:
    try:
        print(*lines, sep="\n", flush=True)
    except OSError as error:
        # Or Python would try to write the rest again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise Refusal(f"standard output: {error.strerror}.") from None


def _print_json(value: Any) -> None:
    _say(json.dumps(value, ensure_ascii=False).translate(_LINE_BREAKS))


def _version(options: argparse.Namespace) -> int:
    _say(f"GM Tracker {version('gmtracker')}")
    return 0


def _sheet(options: argparse.Namespace) -> int:
    status = 0
    for path in options.files:
        try:
            readings = read_file(path)
        except Refusal as refusal:
            _complain(str(refusal))
            status = 1
            continue
        for reading in readings:
            if options.json:
                _print_json(to_json(reading.sheet))
            else:
                _say(describe(reading.sheet).rstrip(), *(f"Assumed: {a}" for a in reading.assumptions), "")
    return status


def _play(options: argparse.Namespace) -> int:
    from_file = options.script not in (None, "-")
    lines = _script(Path(options.script)) if from_file else _typed()
    status = 0
    existed = os.path.lexists(options.campaign)
    with Controller.open(options.campaign, seed=options.seed) as controller:
        if existed:
            controller.back_up(INTERVAL)
        controller.folders += [Path(options.script).parent] if from_file else []
        for number, line in enumerate(lines, 1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            before = controller.encounter
            try:
                reply = controller.run(line)
            except Refusal as refusal:
                status = 1
                if options.json:
                    _print_json({"error": str(refusal)})
                else:
                    _complain(f"{options.script}, line {number}: {refusal}" if from_file else str(refusal))
            else:
                if options.json:
                    _print_json({"text": reply.text} | reply.data)
                else:
                    _say(reply.text, *_awaited(before, controller.encounter))
    if controller.backups.problem:
        _complain(f"No backup could be taken. {controller.backups.problem}")
    return status


def _awaited(before: Encounter, after: Encounter) -> list[str]:
    """The roll that `roll` would answer, after each line that changes the fight."""
    if after is before or not after.waiting:
        return []
    oldest = questions.status(Words("", replace(after, waiting=after.waiting[:1]))).text.splitlines()[-1]
    return [oldest + f" (and {len(after.waiting) - 1} more)" * (len(after.waiting) > 1)]


def _script(path: Path) -> list[str]:
    try:
        return io.StringIO(text_of(path).text.lstrip("\ufeff"), newline=None).readlines()
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def _typed() -> Iterator[str]:
    """Lines as they come. Of an endless one, only enough is kept to refuse it."""
    if sys.stdin is None:
        raise Refusal("standard input: It is closed.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    try:
        while line := sys.stdin.readline(MAX_LINE + 2):
            yield line
            while line and not line.endswith("\n"):
                line = sys.stdin.readline(1 << 20)
    except OSError as error:
        raise Refusal(f"standard input: {error.strerror}.") from None


def _export(options: argparse.Namespace) -> int:
    if options.roster and (options.players or options.all):
        raise Refusal(f"Cannot write {options.output}: a roster is the GM's own, and of one encounter.")
    with Controller.open(options.campaign, create=False) as controller:
        if options.roster:
            controller.export_roster(options.output)
        else:
            controller.export(
                options.output, players=options.players, working=not options.no_working, whole=options.all
            )
    return 0


def _forecast(options: argparse.Namespace) -> int:
    with Controller.open(options.campaign, create=False) as controller:
        encounter = controller.encounter
    try:
        with redirect_stdout(io.StringIO()) as told:
            run_command(encounter, options)
    except Refusal as refusal:
        raise Refusal(f"{options.campaign}: {refusal}") from refusal
    _say(told.getvalue().removesuffix("\n"))
    return 0


def _backups(options: argparse.Namespace) -> int:
    backups = backups_of(options.campaign)
    if not backups:
        raise Refusal(f"{options.campaign} has no backups.")
    if options.restore is None:
        for number, backup in enumerate(backups, 1):
            _say(f"{number:3}  {backup.taken:%Y-%m-%d %H:%M}  {backup.size / 1e6:6.1f} MB  {backup.path}")
    elif 1 <= options.restore <= len(backups):
        _say(str(restore(backups[options.restore - 1], options.campaign)))
    else:
        raise Refusal(f"{options.campaign} has backups 1 to {len(backups)}, and no backup {options.restore}.")
    return 0
