"""A roster: a table with a creature in each row, as a spreadsheet saves it."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from gmtracker.formats.reading import MAX_CREATURES, Reading, check_count
from gmtracker.formats.roster_cells import Cells, column_key, column_keys, split_cell
from gmtracker.formats.roster_row import read_row
from gmtracker.formats.sheet_json import to_json
from gmtracker.formats.sheet_text import armor_by_location
from gmtracker.rules.sheet import MAX_NOTES, Sheet
from gmtracker.rules.value import Refusal, within
from gmtracker.rules.weapon import Attack
from gmtracker.spreadsheet import guarded, unguarded

MAX_COLUMNS = 2_000

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30
_END = "end"  # a last row of our own, which an unclosed quotation mark would swallow with the rest
_SCORES = ("Name", "SM", "ST", "DX", "IQ", "HT", "HP", "FP", "Will", "Per", "Speed", "Move", "Encumbrance")
_DEFENSES = ("Dodge", "Parry", "Block", "DB", "DR")
_ATTACK_COLUMNS = {"Attack": "name", "Skill": "skill", "Damage": "damage", "Parry": "parry"}


class Header(NamedTuple):
    separator: str
    row: int
    titles: list[str]


def find_header(text: str, sure: bool) -> Header | None:
    """The first row that names columns. It takes more of them when the file's name does not make us `sure`."""
    best: tuple[int, Header | None] = (0, None)
    for separator in _SEPARATORS:
        try:
            rows = list(islice(_rows(text[:100_000], separator), _TITLE_ROWS))
        except csv.Error:
            continue
        for number, titles in enumerate(rows):
            keys = {key for title in titles[:MAX_COLUMNS] if (key := column_key(title))}
            named = "name" in keys
            if sure and not named and len(keys) > 2:
                named, titles = True, titles if column_key(titles[0]) else ["Name", *titles[1:]]
            numbers = any(re.fullmatch(r"[+-]?[\d.,]+", title.strip()) for title in titles)
            if named and not numbers and len(keys) >= (1 if sure else 2) and len(keys) > best[0]:
                best = len(keys), Header(separator, number, titles)
    return best[1]


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_NOTES))
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def read_roster(text: str, header: Header) -> list[Reading]:
    within("The number of columns", len(header.titles), 1, MAX_COLUMNS)
    try:
        table = list(islice(_rows(f"{text}\n{_END}", header.separator), 20 * MAX_CREATURES))
    except csv.Error as error:
        raise Refusal(f"It cannot be read as a table: {error}.") from None
    rows = [(number, row) for number, row in enumerate(table[:-1], 1) if re.search(r"[^-\s:=_*]", "".join(row))]
    check_count(len(rows) - header.row - 1 if len(table) < 20 * MAX_CREATURES else len(table))
    if table[-1] != [_END]:
        raise Refusal(f"Row {len(table)} opens a quotation mark that is never closed.")
    titles = [title.strip() for title in header.titles]
    keys = column_keys(titles)
    creatures: list[tuple[int, str, Cells]] = []
    passed_over = []
    for number, row in rows:
        if number <= header.row + 1 or row == table[header.row]:
            continue
        cells = [unguarded((cell.replace("**", "") if header.separator == "|" else cell).strip()) for cell in row]
        filled = [cell for cell in cells if cell]
        if (len(filled) == 1 < sum(map(bool, keys))) or filled[0].lower().rstrip(":") in ("total", "totals", "sum"):
            passed_over.append(f"Row {number} ({filled[0][:40]!r}) is taken as a heading or a total, not a creature.")
            continue
        if any(cells[len(titles) :]):
            raise Refusal(
                f"Row {number} ({filled[0][:40]}): It has more cells than there are columns. "
                f"Put quotes round text with {header.separator!r}."
            )
        creature = Cells(titles, keys, cells)
        if creatures and creature.only_an_attack:
            creatures[-1][2].add_attack(creature)
        else:
            creatures.append((number, filled[0][:40], creature))
    readings = [_read_creature(*creature) for creature in creatures]
    if not readings:
        raise Refusal("It has column names, but no creature under them.")
    readings[0] = replace(readings[0], assumptions=(*readings[0].assumptions, *passed_over[:20]))
    return readings


def _read_creature(number: int, first_cell: str, cells: Cells) -> Reading:
    try:
        return read_row(cells, f"Row {number}")
    except Refusal as refusal:
        raise Refusal(f"Row {number} ({first_cell}): {refusal}") from None


def write_roster(sheets: Iterable[Sheet]) -> str:
    """All but the portraits, which no cell could hold. What has no column of its own goes under Details, as JSON."""
    rows = [_row(sheet) for sheet in sheets]
    longest = max(rows, key=len, default=dict.fromkeys(_SCORES))
    out = io.StringIO()
    writer = csv.DictWriter(out, list(longest))
    writer.writeheader()
    for row in rows:
        writer.writerow({title: guarded(value) if isinstance(value, str) else value for title, value in row.items()})
    return out.getvalue()


def _row(sheet: Sheet) -> dict[str, Any]:
    written = to_json(replace(sheet, portrait=b""))
    row = {
        title: "N/A" if written[title.lower()] is None else written[title.lower()] for title in (*_SCORES, *_DEFENSES)
    }
    own_body = not isinstance(written["body"], str)
    row |= {
        "Body": sheet.body.name,
        "DR by location": "" if own_body else _listed(armor_by_location(sheet)),
        "Traits": _listed(sheet.traits),
        "Skills": _listed(f"{skill.name}-{skill.level}" for skill in sheet.skills),
        "Spells": _listed(f"{s.name}-{s.level}" + (f" [{s.cost}]" if s.cost else "") for s in sheet.spells),
        "Notes": sheet.notes,
    }
    usual = to_json(Sheet(sheet.name))
    details = {
        k: written[k] for k in ("male", "thrust", "swing", "pools", "styles", "familiar") if written[k] != usual[k]
    }
    row["Details"] = _json(details | ({"body": written["body"]} if own_body else {}))
    plain = asdict(Attack(""))
    for number, fields in enumerate(written["attacks"], 1):
        for title, key in _ATTACK_COLUMNS.items():
            value = fields.pop(key)
            row[f"{title} {number}"] = "N/A" if value is None else value
        row[f"Details {number}"] = _json({key: value for key, value in fields.items() if value != plain[key]})
    return row


def _listed(items: Iterable[str]) -> str:
    """One to a line if any would be taken apart at a semicolon."""
    listed = list(items)
    text = "; ".join(listed)
    return text if split_cell(text) == listed else "\n".join([*listed, ";"])


def _json(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False) if fields else ""
