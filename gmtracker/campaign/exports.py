"""Sheets on their way out of the campaign."""

from collections.abc import Iterable
from pathlib import Path

from gmtracker.encounter.language.verb import Reply
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
lazy from gmtracker.formats.roster import write_roster
lazy from gmtracker.reports.files import write_whole


def write_sheets(path: Path | str, sheets: Iterable[Sheet]) -> Reply:
    if Path(path).suffix.lower() != ".csv":
        raise Refusal(f"Cannot write {path}: the name must end in .csv")
    # Excel takes a file for UTF-8 only if it begins with the mark.
    write_whole(path, write_roster(list(sheets)).encode("utf-8-sig"))
    return written(path)


def written(path: Path | str) -> Reply:
    return Reply(f"Written: {path}", {"path": str(path)})
