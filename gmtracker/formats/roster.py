"""A roster: a table with a creature in each row or each column, as a spreadsheet saves it."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict, replace

from gmtracker.formats.reading import Reading, check_count
from gmtracker.formats.roster_cells import Cells, column_keys, split_cell
from gmtracker.formats.roster_layout import Header, Table, check_width, has_numbers, is_remarks, read_tables
from gmtracker.formats.roster_row import read_row
from gmtracker.formats.sheet_json import to_json
from gmtracker.formats.sheet_text import armor_by_location
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack
from gmtracker.spreadsheet import guarded, unguarded

_SCORES = ("Name", "SM", "ST", "DX", "IQ", "HT", "HP", "FP", "Will", "Per", "Speed", "Move", "Encumbrance")
_DEFENSES = ("Dodge", "Parry", "Block", "DB", "DR")
_SUMS = ("total", "totals", "subtotal", "grand total", "sum", "average")
_ATTACK_COLUMNS = {"Attack": "name", "Skill": "skill", "Damage": "damage", "Parry": "parry"}


def read_roster(text: str, header: Header) -> list[Reading]:
    tables = read_tables(text, header)
    check_count(sum(len(lines) for _, lines in tables))
    readings: list[Reading] = []
    passed_over: list[str] = []
    for table in tables:
        readings += _read_table(table, header, passed_over)
    if not readings:
        raise Refusal("It has column names, but no creature under them.")
    readings[0] = replace(readings[0], assumptions=(*readings[0].assumptions, *passed_over[:20]))
    return readings


def _read_table(table: Table, header: Header, passed_over: list[str]) -> list[Reading]:
    titles, lines = [title.strip() for title in table[0]], table[1]
    keys = column_keys(titles)
    creatures: list[tuple[str, str, Cells]] = []
    for number, row in lines:
        place = f"{'Column' if header.turned else 'Row'} {number}"
        cells = [unguarded((cell.replace("**", "") if header.separator == "|" else cell).strip()) for cell in row]
        filled = [cell for cell in cells if cell]
        if header.turned and is_remarks(filled):
            passed_over.append(f"{place} ({filled[0][:40]!r}) is taken as remarks, not a creature.")
            continue
        if (len(filled) == 1 < sum(map(bool, keys))) or filled[0].lower().rstrip(":") in _SUMS:
            passed_over.append(f"{place} ({filled[0][:40]!r}) is taken as a heading or a total, not a creature.")
            continue
        check_width(number, cells, len(titles), header.separator)
        creature = Cells(titles, keys, cells)
        if creatures and creature.only_an_attack:
            creatures[-1][2].add_attack(creature)
        else:
            creatures.append((place, filled[0][:40], creature))
    return [_read_creature(*creature, header.turned) for creature in creatures]


def _read_creature(place: str, first_cell: str, cells: Cells, turned: bool) -> Reading:
    try:
        return read_row(cells, place)
    except Refusal as refusal:
        doubtful = turned and not has_numbers(cells.text.values())
        advice = " If this column is no creature, write Notes at its head." * doubtful
        raise Refusal(f"{place} ({first_cell}): {refusal}{advice}") from None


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
