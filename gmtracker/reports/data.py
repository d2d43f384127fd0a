"""The log for other programs: CSV and JSON."""

import csv
import io
from collections.abc import Sequence

import msgspec

from gmtracker.encounter.log import Entry
from gmtracker.reports.story import Account
from gmtracker.reports.summary import tallies
from gmtracker.rules.house import SWITCHES
from gmtracker.spreadsheet import guarded

JSON_VERSION = 1
COLUMNS = (
    *("encounter", "round", "kind", "who", "whom", "text", "dice", "total", "target"),
    *("injury", "hp", "fp", "moment", "working"),
)


def write_csv(accounts: Sequence[Account]) -> bytes:
    """The byte order mark is what tells Excel that the file is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for account in accounts:
        title = guarded(account.title)
        writer.writerows(
            (
                *(
                    title,
                    entry.round,
                    entry.kind,
                    guarded(entry.who_name),
                    guarded(entry.whom_name),
                    guarded(entry.text),
                ),
                *("+".join(map(str, entry.dice)), entry.total, entry.target),
                *(entry.injury or None, entry.hp, entry.fp, entry.moment, guarded(entry.working)),
            )
            for entry in account.entries
        )
    return file.getvalue().encode("utf-8-sig")


def write_json(accounts: Sequence[Account]) -> bytes:
    document = {
        "version": JSON_VERSION,
        "campaign": accounts[0].campaign,
        "edition": "players" if accounts[0].for_players else "gm",
        "encounters": [_encounter(account) for account in accounts],
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def _encounter(account: Account) -> dict[str, object]:
    rules = account.rules
    cast = [
        {
            "id": who,
            "name": figure.name,
            "side": figure.side,
            "health": figure.health,
            "hp": figure.hp,
            "max_hp": figure.max_hp,
            "conditions": [label for label, _ in figure.conditions],
            "absence": figure.absence or None,
            "dealt": dealt,
            "taken": taken,
        }
        for who, (figure, dealt, taken) in zip(account.cast, tallies(account), strict=True)
    ]
    return {
        "name": account.title,
        "rounds": account.rounds,
        "finished": account.finished,
        "rules": {"name": rules.name, **{key: rules.value(key) for key in (*SWITCHES, "constriction")}},
        "cast": cast,
        "entries": [_entry(entry) for entry in account.entries],
    }


def _entry(entry: Entry) -> dict[str, object]:
    return {
        "round": entry.round,
        "kind": entry.kind,
        "who": entry.who_name or None,
        "who_id": entry.who or None,
        "whom": entry.whom_name or None,
        "whom_id": entry.whom or None,
        "text": entry.text,
        "dice": entry.dice,
        "total": entry.total,
        "target": entry.target,
        "injury": entry.injury,
        "hp": entry.hp,
        "fp": entry.fp,
        "moment": entry.moment or None,
        "working": entry.working,
    }
