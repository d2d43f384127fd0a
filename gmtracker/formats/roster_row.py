"""The creature in one row of a roster."""

import re
from typing import Any

from msgspec.structs import replace

from gmtracker.encounter.state import MAX_COPIES, Side
from gmtracker.formats.armor_text import read_armor
from gmtracker.formats.implied import implied_body, with_attacks
from gmtracker.formats.notation import ASCII_SIGNS, tidy_damage
from gmtracker.formats.reading import Reading
from gmtracker.formats.roster_cells import OF_AN_ATTACK, Cells
from gmtracker.formats.sheet_json import from_json, read_attack
from gmtracker.formats.statblock.attacks import Listed, read_attack_list
from gmtracker.formats.statblock.lists import name_and_level
from gmtracker.formats.stated import ATTRIBUTES, stated_sheet, unloaded, with_basic_damage
from gmtracker.formats.trait_names import book_traits
from gmtracker.rules.body_plans import plan_named
from gmtracker.rules.sheet import Sheet, Skill, Spell
from gmtracker.rules.value import Refusal, within

_WHOLE = (*ATTRIBUTES, "sm", "hp", "fp", "will", "per", "move", "encumbrance", "dodge", "block", "db")
_SIDES: dict[str, Side] = {"pc": "pc", "player": "pc", "party": "pc", "ally": "ally", "friend": "ally"}
_SIDES |= {"foe": "foe", "enemy": "foe", "hostile": "foe", "monster": "foe"}
_NAME_AND_SKILL = re.compile(r"(.{0,100}[a-z)]) ?[-(]([12]?\d)\)?")  # "Axe-13", but not "AK-47"
_AND = r"[/,;\n]"
_ALTERNATIVE = re.compile(r"(?: or |(?<=[a-z+-]) ?[/,;] ?)(?=\d+d|thr|sw)", re.IGNORECASE)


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
    sheet = sheet if cells.exported else unloaded(sheet, assumptions)
    sheet = _with_row_attacks(_with_armor(sheet, cells, assumptions), cells, assumptions)

    side = _SIDES.get(cells["side"].lower().rstrip("."))
    if "side" in cells and not side:
        cells.notes.append(f"Side: {cells['side']}")
        assumptions.append(f"Its side, {cells['side'][:40]!r}, is none of PC, ally and foe, and is only noted.")
    hp, fp, copies = (cells.whole(key) for key in ("current hp", "current fp", "copies"))
    within("The count", copies or 0, 0, MAX_COPIES)
    if copies == 0:
        assumptions.append("Its count is 0, and is taken as 1.")
    sheet = replace(sheet, notes="\n".join(filter(None, [cells["notes"], *cells.notes]))).checked()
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
    body = plan_named(cells["body"]) if "body" in cells else implied_body(sheet.traits)
    body, hardened = read_armor(body, dr, cells.items("armor"), assumptions)
    return replace(sheet, body=body, traits=(*sheet.traits, *hardened))


def _with_row_attacks(sheet: Sheet, cells: Cells, assumptions: list[str]) -> Sheet:
    """An attack has columns that share a number, or none; or all are written out in one cell."""
    columns: dict[int, dict[str, str]] = {}
    for key in cells.text:
        field, _, number = key.partition(" ")
        if field in OF_AN_ATTACK and (number or field not in ("parry", "details")):
            columns.setdefault(int(number or 0), {})[field] = key
    listed: list[Listed] = []
    for _, keys in sorted(columns.items()):
        only = cells[next(iter(keys.values()))].translate(ASCII_SIGNS) if len(keys) == 1 else ""
        written, rest = read_attack_list(only) if "attack" in keys and len(only) < 5_000 else ([], [])
        if written:
            listed += written
            cells.notes += rest
        elif "damage" in keys and re.fullmatch(r"\d+d[-+\d]*/\d+d[-+\d]*", only):
            sheet = with_basic_damage(sheet, *only.split("/"))
        elif cells.exported or not all(map(cells.says_nothing, keys.values())):
            listed += _column_attacks(sheet, cells, keys)
    parry = cells.whole("parry")
    if not cells.exported:
        remark = re.sub(r"^[^FU(]*", "", cells["parry"])
        return with_attacks(sheet, listed, (str(parry), remark) if "parry" in cells else None, assumptions)
    sheet = replace(sheet, attacks=tuple(attack for attack, _ in listed))
    if parry != sheet.parry:
        assumptions.append("The Parry column differs from the best of Parry 1, Parry 2 and so on; those are used.")
    return sheet


def _column_attacks(sheet: Sheet, cells: Cells, keys: dict[str, str]) -> list[Listed]:
    """`keys` gives the column of each field."""
    text = {field: cells[key] for field, key in keys.items()}
    if re.search(_AND, text.get("attack", "")) and re.match(rf"\d+ ?{_AND}\s*[1-9]", text.get("skill", "")):
        raise Refusal(f"{text['attack'][:40]!r} seems to be several weapons. Give each a row or columns of its own.")
    fields: dict[str, Any] = cells.json(keys.get("details", "")) | {"name": text.get("attack", "Attack")}
    if text.get("skill", "")[:1].isalpha() and (named := name_and_level(text["skill"])):
        fields |= {"name": text.get("attack", named[0]), "skill_name": named[0], "skill": named[1]}
    elif "skill" not in text and (levelled := _NAME_AND_SKILL.fullmatch(fields["name"])):
        fields |= {"name": levelled[1], "skill": int(levelled[2])}
    for field, key in keys.items():
        if field in ("skill", "acc", "parry") and field not in fields:
            fields[field] = cells.whole(key)
        elif field in ("reach", "range", "weight") and not cells.says_nothing(key):
            fields[field] = cells.number(key) if field == "weight" else cells[key]
    damage = f"{text.get('damage', '')} {text.get('type', '')}"
    parry = str(fields["parry"]) if "parry" in fields else ""
    choices = [damage] if cells.exported else _ALTERNATIVE.split(damage, maxsplit=20)
    return [Listed(read_attack(sheet, fields | {"damage": tidy_damage(choice)}), parry) for choice in choices]
