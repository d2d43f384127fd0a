"""From the scores that a source states to a sheet, saying what had to be assumed for the rest."""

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


def unloaded(sheet: Sheet, assumptions: list[str]) -> Sheet:
    """People write Dodge and Move as they are under the load that they name, and the rules would lower them again."""
    level, basic_move = sheet.encumbrance, int(sheet.speed)
    scores = {}
    if 0 < level <= -sheet.dodge_adjust:
        scores["dodge"] = sheet.dodge + level
    if level and sheet.move == basic_move * (5 - level) // 5:  # B17
        scores["move"] = basic_move
    if scores:
        bare = ", ".join(f"{key.title()} {score}" for key, score in scores.items())
        assumptions.append(f"Encumbrance {level} is taken as already counted; without it, it has {bare}.")
    return sheet.stating(**scores)


def with_basic_damage(sheet: Sheet, thrust: str, swing: str) -> Sheet:
    """Stated only where it differs from the table, so that it otherwise follows ST."""

    def own(text: str, swung: bool) -> str:
        damage = parse_damage(tidy_damage(text))
        return damage.roll_text if damage and damage != strength_damage(sheet.st, swung) else ""

    return replace(sheet, thrust=own(thrust, False), swing=own(swing, True))
