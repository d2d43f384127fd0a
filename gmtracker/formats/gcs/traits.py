"""GCS traits in the book's names, with the choices that GCS keeps in modifiers and notes written into the name."""

import re

from gmtracker.formats.gcs.rows import Row
from gmtracker.formats.trait_names import book_traits, with_lifting_st

_NAMED_CONTAINERS = ("meta_trait", "race", "ancestry")
_RARITY = re.compile(r"(very |extremely )?(common|occasional|rare)", re.IGNORECASE)


def trait_lines(rows: list[Row], lifting_st: int, assumptions: list[str]) -> tuple[str, ...]:
    lines = []
    for row in rows:
        name = " ".join(row.name.split())
        if (
            not name
            or name == "Natural Attacks"
            or (row.container and row.text("container_type") not in _NAMED_CONTAINERS)
        ):
            continue
        level = row.level
        if level is None and row.flag("can_level") and not name.startswith("Unkillable"):
            level = 0
        details = [_modifier_text(modifier) for modifier in row.modifiers]
        if row.whole("cr"):
            details.insert(0, str(row.whole("cr")))
        if name.lower().startswith("injury tolerance") and not details and "(" not in name:
            details = [row.notes[:200]]
        if name.lower().startswith("vulnerability"):
            details = _vulnerability_details(row, name)
        if "damage reduction" in name.lower():
            assumptions.append(f"GCS does not save Damage Reduction's divisor; it is taken as {max(level or 0, 2):g}.")
        lines += book_traits(name, details, level)
    return with_lifting_st(lines, lifting_st)


def _modifier_text(modifier: Row) -> str:
    name = " ".join(modifier.name.split())
    if name == "Limited" or name.startswith("Achilles"):
        return f"{name}: {modifier.notes[:60]}".removesuffix(": ")
    return f"{name} {modifier.level:g}" if modifier.level else name


def _vulnerability_details(row: Row, name: str) -> list[str]:
    """A modifier that only says how rare the source is has the source in its notes, or in the trait's."""
    details = [modifier.notes if _RARITY.fullmatch(modifier.name) else modifier.name for modifier in row.modifiers]
    if "(" not in name and all(not detail or re.search(r"[x×] ?\d", detail) for detail in details):
        details.append(row.notes[:60] or "unnamed source")
    return details
