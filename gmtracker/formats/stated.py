"""From the scores that a source states to a sheet, saying what had to be assumed for the rest."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gmtracker.formats.notation import tidy_damage
from gmtracker.rules.dice import parse_damage
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.strength import strength_damage

ATTRIBUTES = ("st", "dx", "iq", "ht")
_REMARKED = ("ST", "DX", "IQ", "HT", "HP", "FP", "Speed", "Dodge")


def stated_sheet(sheet: Sheet, scores: Mapping[str, float | None], assumptions: list[str]) -> Sheet:
    """`scores` are keyed as `Sheet.stating` takes them."""
    sheet = sheet.stating(**scores)
    if missing := [f"{label} {getattr(sheet, label.lower()):g}" for label in _REMARKED if label.lower() not in scores]:
        assumptions.append(f"Not given, so taken as the rules' defaults: {', '.join(missing)}.")
    return sheet


def with_basic_damage(sheet: Sheet, thrust: str, swing: str) -> Sheet:
    """Stated only where it differs from the table, so that it otherwise follows ST."""

    def own(text: str, swung: bool) -> str:
        damage = parse_damage(tidy_damage(text))
        return damage.roll_text if damage and damage != strength_damage(sheet.st, swung) else ""

    return replace(sheet, thrust=own(thrust, False), swing=own(swing, True))


def with_striking_st(sheet: Sheet) -> Sheet:
    """Thrust and swing as that trait makes them (B88), unless they are stated."""
    levels = (re.fullmatch(r"(?i)striking st \+?(\d{1,3})", trait) for trait in sheet.traits)
    if sheet.thrust or sheet.swing or not (found := next(filter(None, levels), None)):
        return sheet
    thrust, swing = (strength_damage(sheet.st + int(found[1]), swung).roll_text for swung in (False, True))
    return with_basic_damage(sheet, thrust, swing)
