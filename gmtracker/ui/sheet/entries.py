"""What is typed on the page, read into values. Text that cannot be read is refused with an example."""

import re
from typing import Any

from msgspec.structs import replace

from gmtracker.rules.dice import MINUS_SIGNS
from gmtracker.rules.sheet import MAX_NAME, Sheet
from gmtracker.rules.value import Refusal, within
from gmtracker.ui.sheet.subject import Subject
lazy from gmtracker.formats.notation import tidy_damage

_LEVELLED = re.compile(r"(.*?[^\s:-])[\s:-]+(\d{1,9})")


def whole(text: str, label: str) -> int:
    text = text.translate(MINUS_SIGNS).strip()
    if not re.fullmatch(r"[+-]?\d{1,9}", text):
        raise Refusal(f"{label} needs a whole number" + (f", not {text[:40]!r}." if text else "."))
    return int(text)


def decimal(text: str, label: str) -> float:
    """A comma is a decimal comma, unless it sets off thousands."""
    plain = re.sub(r"(?<=\d)(?<!^0),(?=\d{3}(?!\d))", "", text.strip()).replace(",", ".")
    if not re.fullmatch(r"\d{1,9}\.?\d{0,9}|\.\d{1,9}", plain):
        raise Refusal(f"{label} needs a number such as 5.25, not {text[:40]!r}.")
    return float(plain)


def means_none(text: str) -> bool:
    return text.strip().casefold() in ("no", "none", "n/a", "-", "–", "—")


def words(text: str, label: str) -> str:
    within(f"The length of {label}", len(text), 0, MAX_NAME)
    return " ".join(text.split())


def levelled(text: str, example: str) -> tuple[str, int]:
    """ "Broadsword 14" or "Broadsword-14"."""
    if not (found := _LEVELLED.fullmatch(words(text, "a name").translate(MINUS_SIGNS))):
        raise Refusal(f"Write a name and then a number, such as {example}.")
    return found[1], int(found[2])


def several(text: str) -> list[str]:
    """The items of a list, which commas or semicolons set apart outside parentheses."""
    return [item.strip() for item in re.findall(r"(?:[^,;(]|\([^)]*\)?)+", text) if item.strip()]


def damage_text(text: str, sheet: Sheet) -> str:
    """Words alone ("Blinds") are damage too, but dice with a slip in them must not pass for words."""
    if quoted := re.fullmatch(r'["“](.*)["”]', words(text, "the damage")):
        return quoted[1]
    tidy = tidy_damage(text)
    if re.match(r"\d+\s*d|(thr|thrust|sw|swing)\b", tidy, re.IGNORECASE) and "/" not in tidy and not sheet.damage(tidy):
        examples = "Write it like 2d+1 cut, sw+2 cr or 3d(2) pi, or in quotes to keep it as words."
        raise Refusal(f"{text[:40]!r} cannot be rolled. {examples}")
    return tidy


def skill_for(sheet: Sheet, name: str) -> int:
    """What a new attack starts at: the sheet's skill of that name, or else DX."""
    return sheet.skill(name.casefold()) or sheet.dx


def position[Row](rows: tuple[Row, ...], at: int, row: Row) -> int:
    """Where a row is now, which need not be where it was when its editor opened."""
    if rows[at : at + 1] == (row,):
        return at
    if row not in rows:
        raise Refusal("This line was changed or removed meanwhile. Press Esc and edit it afresh.")
    return rows.index(row)


def swap_row(subject: Subject, field: str, at: int, row: Any, *new: Any) -> None:
    """Put `new` in the place of one row of the sheet's list of that name; nothing, to remove it."""
    rows = getattr(subject.sheet, field)
    at = position(rows, at, row)
    subject.state(**{field: (*rows[:at], *new, *rows[at + 1 :])})


def learn(subject: Subject, field: str, *new: Any) -> None:
    """Add skills or spells. One that he has already takes its new level."""
    rows = list(getattr(subject.sheet, field))
    for row in new:
        at = next((at for at, old in enumerate(rows) if old.name.casefold() == row.name.casefold()), len(rows))
        known = at < len(rows) and not getattr(row, "cost", "")
        rows[at : at + 1] = [replace(rows[at], level=row.level) if known else row]
    subject.unfolded = True
    subject.state(**{field: tuple(rows)})


def add_rows(subject: Subject, field: str, *new: Any) -> None:
    subject.unfolded = True
    subject.state(**{field: (*getattr(subject.sheet, field), *new)})
