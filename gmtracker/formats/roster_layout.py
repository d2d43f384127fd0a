"""How a roster is laid out: what parts its cells, where its titles are, and which way its creatures run."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from gmtracker.formats.reading import MAX_CREATURES, check_count
from gmtracker.formats.roster_cells import column_key
from gmtracker.rules.sheet import MAX_NOTES
from gmtracker.rules.value import Refusal, within

MAX_COLUMNS = 2_000

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30
_END = "end"  # a last row of our own, which an unclosed quotation mark would swallow with the rest
_NO_NAMES = {"st", "dx", "iq", "ht", "hp", "fp"}  # titles that a creature is least likely to be called

type Line = tuple[int, list[str]]  # a row or a column, with its number from 1
type Table = tuple[list[str], list[Line]]  # the titles, and the cells of each creature in their order


class Header(NamedTuple):
    """`row` is where the table begins. The titles of a `turned` one run down its `column` from there."""

    separator: str
    row: int
    titles: list[str]
    turned: bool = False
    column: int = 0


def find_header(text: str, sure: bool) -> Header | None:
    """It takes more titles when the file's name does not make us `sure`."""
    found: list[Header] = []
    for separator in _SEPARATORS:
        try:
            rows = list(islice(_rows(text[:100_000], separator), _TITLE_ROWS))
        except csv.Error:
            continue
        found += [*_across(rows, separator, sure), *_down(rows, separator, sure)]
    across, down = (max((h for h in found if h.turned == way), key=_known, default=None) for way in (False, True))
    if not (across and down):
        return across or down
    if _known(down) <= _known(across):
        return across
    if not _is_plain(across):
        return down
    if not (_is_plain(down) and _keys(down.titles) & _NO_NAMES):
        return across
    if _keys(across.titles) & _NO_NAMES:
        raise Refusal(
            "Its first row and its first column both name scores, so the creatures could be in rows or in columns. "
            "Rename the creature that is called like a score."
        )
    return down


def _keys(titles: Iterable[str]) -> set[str]:
    return {key for title in islice(titles, MAX_COLUMNS) if (key := column_key(title))}


def _known(header: Header) -> int:
    return len(_keys(header.titles))


def _is_plain(header: Header) -> bool:
    """Whether most of its titles are known. A creature or two may happen to be called Will or Per."""
    keys = [key for title in header.titles if title.strip() and (key := column_key(title)) != "name"]
    return 2 * sum(map(bool, keys)) > len(keys)


def has_numbers(cells: Iterable[str]) -> bool:
    return any(re.fullmatch(r"[+-]?[\d.,]+", cell.strip()) for cell in cells)


def is_remarks(column: list[str]) -> bool:
    """Under "Notes" or "GM's comments". A creature's name may end in such a word too, but he has numbers."""
    title = column[0]
    return column_key(title) == "notes" or (column_key(title.split()[-1]) == "notes" and not has_numbers(column))


def _across(rows: list[list[str]], separator: str, sure: bool) -> Iterator[Header]:
    for number, titles in enumerate(rows):
        keys = _keys(titles)
        named = "name" in keys
        if sure and not named and len(keys) > 2:
            named, titles = True, titles if column_key(titles[0]) else ["Name", *titles[1:]]
        if named and not has_numbers(titles) and len(keys) >= (1 if sure else 2):
            yield Header(separator, number, titles)


def _down(rows: list[list[str]], separator: str, sure: bool) -> Iterator[Header]:
    lines = [(number, row) for number, row in enumerate(rows) if sum(map(_says_something, row)) > 1]
    columns = list(zip_longest(*(row[:MAX_COLUMNS] for _, row in lines), fillvalue=""))
    first = next((at for at, cells in enumerate(columns) if _says_something(cells)), 0)
    # A stat block in a grid has its labels down a column too, but has more of them among its values.
    if sum(len(_keys(cells) & {"st", "dx", "hp", "fp", "speed", "move"}) > 1 for cells in columns) > 1:
        return
    # So is a single creature's column with prose under it.
    alone = sum(map(_says_something, columns)) == 2
    if alone and not sure and any(map(_says_something, rows[lines[-1][0] + 1 :])):
        return
    for column, cells in enumerate(columns):
        titles, keys = list(cells), [column_key(title) for title in cells]
        start = next((at for at, key in enumerate(keys) if key), 0)
        if "name" not in keys:
            if not (sure and start and column == first) or has_numbers(lines[start - 1][1]):
                continue
            start -= 1  # the row of names, whatever stands in its corner
            titles[start] = "Name"
        header = Header(separator, lines[start][0], titles[start:], turned=True, column=column)
        if _known(header) >= (2 if sure else 3) and (sure or _is_plain(header)):
            yield header


def _says_something(cells: Iterable[str]) -> bool:
    return bool(re.search(r"[^-\s:=_*]", "".join(cells)))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_NOTES))
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def read_tables(text: str, header: Header) -> list[Table]:
    try:
        table = list(islice(_rows(f"{text}\n{_END}", header.separator), 20 * MAX_CREATURES))
    except csv.Error as error:
        raise Refusal(f"It cannot be read as a table: {error}.") from None
    rows = [(number, row) for number, row in enumerate(table[:-1], 1) if _says_something(row)]
    check_count(sum(number > header.row for number, _ in rows) - 1 if len(table) < 20 * MAX_CREATURES else len(table))
    if table[-1] != [_END]:
        raise Refusal(f"Row {len(table)} opens a quotation mark that is never closed.")
    if header.turned:
        return [_turn(part, header) for part in _stacked([row for row in rows if row[0] > header.row], header.column)]
    # The header is only the row with the most titles. Other tables may stand above it as well as below.
    tables: list[Table] = []
    for number, row in rows:
        if row == table[header.row]:
            tables.append((header.titles, []))
        elif not has_numbers(row) and "name" in (keys := _keys(row)) and keys & _NO_NAMES:
            tables.append((row, []))
        elif tables:
            tables[-1][1].append((number, row))
    return [part for whole in tables for part in _abreast(*whole) if part[1]]


def _starts(titles: list[str]) -> list[int]:
    """Another table begins where the first title comes again, followed by the second or by an attribute."""
    return [
        at
        for at, pair in enumerate(pairwise(titles))
        if at and pair[0] == titles[0] and (pair[1] == titles[1] or (pair[0] and column_key(pair[1]) in _NO_NAMES))
    ]


def _abreast(titles: list[str], rows: list[Line]) -> Iterator[Table]:
    within("The number of columns", len(titles), 1, MAX_COLUMNS)
    margin = next(at for at, title in enumerate(titles) if title.strip())
    named = column_key(titles[margin]) == "name"
    for start, end in pairwise([0, *(margin + at for at in _starts(titles[margin:]) if named), None]):
        yield titles[start:end], [(number, row[start:end]) for number, row in rows if _says_something(row[start:end])]


def _stacked(rows: list[Line], column: int) -> list[list[Line]]:
    within("The number of rows", len(rows), 1, MAX_COLUMNS)
    starts = _starts(["".join(row[column : column + 1]) for _, row in rows])
    return [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]


def _turn(rows: list[Line], header: Header) -> Table:
    width = len(rows[0][1])
    check_count(width - 1)
    for number, row in rows:
        check_width(number, row, width, header.separator)
    columns = [*map(list, zip_longest(*(row[:width] for _, row in rows), fillvalue=""))]
    titles = columns[header.column]
    # What stands to the left of the titles under no name is a margin, with its headings.
    lines = [(at + 1, cells) for at, cells in enumerate(columns) if at > header.column or cells[0].strip()]
    return [header.titles[0], *titles[1:]], [line for line in lines if line[1] != titles and _says_something(line[1])]


def check_width(number: int, cells: list[str], width: int, separator: str) -> None:
    if any(cell.strip() for cell in cells[width:]):
        raise Refusal(
            f"Row {number} ({next(filter(None, cells))[:40]}): It has more cells than there are columns. "
            f"Put quotes round text with {separator!r}."
        )
