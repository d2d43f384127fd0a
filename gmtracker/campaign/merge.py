"""A player's new sheet, with what the GM had changed on the old one kept, and the difference in words."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gmtracker.rules.sheet import DERIVED, Sheet
from gmtracker.rules.weapon import Attack

_CAPITALS = ("sm", "st", "dx", "iq", "ht", "hp", "fp", "db", "dr")
_LONG = ("notes", "portrait")


def merged(imported: Any, edited: Any, new: Any) -> Any:
    """Three ways, down to single rows and fields. Where both the GM and the player changed one, the GM's stands."""
    if edited == imported:
        return new
    if new == imported or not (type(imported) is type(edited) is type(new)):
        return edited
    if isinstance(edited, Struct):
        values = {name: [getattr(each, name) for each in (imported, edited, new)] for name in edited.__struct_fields__}
        return replace(edited, **{name: merged(*three) for name, three in values.items()})
    if isinstance(edited, tuple):
        old, mine, theirs = _keyed(imported), _keyed(edited), _keyed(new)
        rows = (merged(old.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine)
        return tuple(row for row in rows if row is not None)
    return edited


def _label(row: Any) -> str:
    if isinstance(row, tuple):
        return str(row[0])
    return row.label if isinstance(row, Attack) else str(getattr(row, "name", row))


def _keyed(rows: tuple[Any, ...]) -> dict[tuple[str, int], Any]:
    """By name, and by rank among rows of the same name."""
    keyed = {}
    seen: dict[str, int] = {}
    for row in rows:
        label = _label(row)
        seen[label] = seen.get(label, 0) + 1
        keyed[label, seen[label]] = row
    return keyed


def differences(old: Sheet, new: Sheet) -> list[str]:
    """Such as "ST 13 → 14", "Broadsword level 15 → 16" or "gains Fit"."""
    found: list[str] = []
    for field in Sheet.__struct_fields__:
        name = field.removesuffix("_adjust") if field.removesuffix("_adjust") in DERIVED else field
        before, after = getattr(old, name), getattr(new, name)
        if name in _LONG:
            found += [f"new {name}"] * (before != after)
        elif name == "body":
            found += _between("", before.locations, after.locations)
        else:
            found += _between("" if isinstance(before, tuple) else _title(name, str.capitalize), before, after)
    return found


def _title(field: str, case: Any = str.lower) -> str:
    return field.upper() if field in _CAPITALS else str(case(field.replace("_", " ")))


def _between(label: str, before: Any, after: Any) -> Iterator[str]:
    if before == after:
        return
    if isinstance(before, tuple) and not label:
        old, new = _keyed(before), _keyed(after)
        for key in old | new:
            if key in old and key in new:
                for field in getattr(old[key], "__struct_fields__", ()):
                    yield from _between(f"{key[0]} {_title(field)}", getattr(old[key], field), getattr(new[key], field))
            else:
                yield f"{'gains' if key in new else 'loses'} {key[0]}"
    else:
        yield f"{label} {_shown(before)} → {_shown(after)}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "", ()) else f"{value:g}" if isinstance(value, float) else str(value)
