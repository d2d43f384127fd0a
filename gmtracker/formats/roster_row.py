"""The creature in one row of a roster."""

import re

from msgspec.structs import replace

from gmtracker.encounter.state import MAX_COPIES, Side
from gmtracker.formats.armor_text import dr_traits, read_armor
from gmtracker.formats.defenses import with_defenses
from gmtracker.formats.implied import implied_body
from gmtracker.formats.notation import ASCII_SIGNS
from gmtracker.formats.reading import Reading
from gmtracker.formats.roster_attacks import parry_is_a_weapons, row_attacks
from gmtracker.formats.roster_cells import Cells
from gmtracker.formats.sheet_json import from_json
from gmtracker.formats.shield import Written
from gmtracker.formats.stated import ATTRIBUTES, stated_sheet, with_striking_st
from gmtracker.formats.trait_names import book_traits
from gmtracker.rules.body_plans import plan_named
from gmtracker.rules.sheet import Sheet, Skill, Spell
from gmtracker.rules.value import Refusal, within

_WHOLE = (*ATTRIBUTES, "sm", "hp", "fp", "will", "per", "move", "encumbrance", "dodge", "block", "db")
_SIDES: dict[str, Side] = {"pc": "pc", "player": "pc", "party": "pc", "ally": "ally", "friend": "ally"}
_SIDES |= {"foe": "foe", "enemy": "foe", "hostile": "foe", "monster": "foe"}


def read_row(cells: Cells, spare_name: str) -> Reading:
    assumptions = [] if "name" in cells else [f"It has no name, so it is called {spare_name}."]
    sheet = from_json({**cells.json("details"), "name": cells["name"] or spare_name, "sm": 0}).sheet
    traits = cells.items("traits")
    sheet = replace(
        sheet,
        traits=tuple(traits if cells.exported else (line for trait in traits for line in book_traits(trait))),
        skills=tuple(Skill(name, level) for name, level, _ in cells.levels("skills")),
        spells=tuple(Spell(*spell) for spell in cells.levels("spells")),
    )
    for pool in ("hp", "fp"):
        if both := re.fullmatch(r"(-?\d{1,6}) ?/ ?(\d{1,6})", cells[pool]):
            cells.text |= {f"current {pool}": both[1], pool: both[2]}
    sheet = stated_sheet(sheet, _scores(cells), assumptions)
    sheet = _with_row_attacks(_with_armor(sheet, cells, assumptions), cells, assumptions)

    side = _SIDES.get(cells["side"].lower().rstrip("."))
    if "side" in cells and not side:
        cells.notes.append(f"Side: {cells['side']}")
        assumptions.append(f"Its side, {cells['side'][:40]!r}, is none of PC, ally and foe, and is only noted.")
    hp, fp, copies = (cells.whole(key) for key in ("current hp", "current fp", "copies"))
    within("The count", copies or 0, 0, MAX_COPIES)
    if copies == 0:
        assumptions.append("Its count is 0, and is taken as 1.")
    sheet = replace(sheet, notes="\n".join(filter(None, [cells["notes"], *dict.fromkeys(cells.notes)]))).checked()
    return Reading(sheet, tuple(assumptions), hp, fp, side, cells["group"], copies or 1, tuple(cells.items("tags")))


def _scores(cells: Cells) -> dict[str, float | None]:
    """N/A, and for most people 0, means that it has no FP or Block. For another score it means the default."""
    stated: dict[str, float | None] = {key: cells.whole(key) for key in _WHOLE if key in cells}
    scores = {key: value for key, value in (stated | {"speed": cells.number("speed")}).items() if value is not None}
    lacking = [key for key in ("fp", "block") if key in stated and not stated[key]]
    return {**scores, **{key: None for key in lacking if stated[key] is None or not cells.exported}}


def _with_armor(sheet: Sheet, cells: Cells, assumptions: list[str]) -> Sheet:
    dr = re.sub(r"^(\d+)[.,]0+$", r"\1", cells["dr"].translate(ASCII_SIGNS))
    if re.match(r"(?i)\d+[-.]\w|\d+/\d+/|\d+,\d+$|[a-z]{3}-\d+$|#", dr):
        raise Refusal(f"DR is {dr[:20]!r}. Write it like 4 or 4/2*; a spreadsheet may have made a date of it.")
    if own := cells.json("details").get("body"):
        return replace(sheet, body=from_json({"name": sheet.name, "body": own, "dr": dr or 0}).sheet.body)
    if re.search(r"[a-z]{3}", dr.lower()) and " vs " not in dr and not cells.says_nothing("dr"):
        cells.notes.append(f"DR: {dr}")
        if not re.search(r"\d", dr):
            assumptions.append(f"Its armor is given as {dr[:40]!r}, with no number, so DR is 0.")
    layers = [dr] if dr or cells.exported else dr_traits(sheet.traits)
    body = plan_named(cells["body"]) if "body" in cells else implied_body(sheet.traits)
    body, hardened = read_armor(body, layers, cells.items("armor"), assumptions)
    return replace(sheet, body=body, traits=(*sheet.traits, *hardened))


def _with_row_attacks(sheet: Sheet, cells: Cells, assumptions: list[str]) -> Sheet:
    sheet, listed = row_attacks(sheet, cells)
    if cells.exported:
        sheet = replace(sheet, attacks=tuple(attack for attack, _ in listed))
        if cells.whole("parry") != sheet.parry:
            assumptions.append("The Parry column differs from the best of Parry 1, Parry 2 and so on; those are used.")
        return sheet
    keys = ["dodge", "block", "db", *["parry"] * (not parry_is_a_weapons(cells))]
    scores = {
        key: (str(cells.whole(key) or "none"), re.sub(r"^[^FU(]*", "", cells[key])) for key in keys if key in cells
    }
    return with_defenses(with_striking_st(sheet), Written(scores, listed, "", bare=False), assumptions)
