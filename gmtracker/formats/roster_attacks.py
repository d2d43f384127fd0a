"""The attacks in one row of a roster, whose columns may be copied from a weapon table (B270)."""

import re
from typing import Any

from gmtracker.formats.implied import shoots
from gmtracker.formats.notation import ASCII_SIGNS, divisor_first, ranged_fields, tidy_damage
from gmtracker.formats.roster_cells import OF_A_MISSILE, OF_AN_ATTACK, Cells
from gmtracker.formats.sheet_json import read_attack
from gmtracker.formats.statblock.attacks import Listed, read_attack_list
from gmtracker.formats.statblock.lists import name_and_level
from gmtracker.formats.stated import with_basic_damage
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal

_NAME_AND_SKILL = re.compile(r"(.{0,100}[a-z)]) ?[-(]([12]?\d)\)?")  # "Axe-13", but not "AK-47"
_AND = r"[/,;\n]"
_ALTERNATIVE = re.compile(r"(?: or |(?<=[a-z+-]) ?[/,;] ?)(?=\d+d|thr|sw)", re.IGNORECASE)
_LESSER = ("type", *OF_A_MISSILE[1:])  # columns that make no attack by themselves
_PARRY_MODIFIER = re.compile(r"(?i)[+-][0-4][FU]*|0[FU]+")
_REACH = re.compile(r"(?i)(?:C|[1-3])(?: ?[-,] ?[1-3]){0,3}\*?")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"(?i)\d+[-. ]{_MONTH}|{_MONTH}[- ]\d|\d+/\d+/\d")


def row_attacks(sheet: Sheet, cells: Cells) -> tuple[Sheet, list[Listed]]:
    """An attack has columns that share a number, or none; or all are written out in one cell.

    A Damage column may give the sheet its thrust and swing instead.
    """
    columns: dict[int, dict[str, str]] = {}
    for key in cells.text:
        field, _, number = key.partition(" ")
        if field in OF_AN_ATTACK and (number or field not in ("parry", "details")):
            columns.setdefault(int(number or 0), {})[field] = key
    if parry_is_a_weapons(cells):
        columns[0]["parry"] = "parry"
    listed: list[Listed] = []
    for _, keys in sorted(columns.items()):
        main = [key for field, key in keys.items() if field not in _LESSER]
        only = cells[main[0]].translate(ASCII_SIGNS) if len(main) == 1 else ""
        written, rest = read_attack_list(only) if "attack" in keys and len(only) < 5_000 else ([], [])
        if written or not main:
            listed += written
            cells.notes += rest
            cells.note(key for key in keys.values() if key not in main)
        elif "damage" in keys and re.fullmatch(r"\d+d[-+\d]*/\d+d[-+\d]*", only):
            sheet = with_basic_damage(sheet, *only.split("/"))
        elif cells.exported or not all(map(cells.says_nothing, keys.values())):
            listed += _column_attacks(sheet, cells, keys)
    return sheet, listed


def parry_is_a_weapons(cells: Cells) -> bool:
    """The Parry column is the creature's best, unless it is a modifier or another weapon has a Parry of its own."""
    if cells.exported or not ("parry" in cells and "attack" in cells and ("skill" in cells or "damage" in cells)):
        return False
    others = any(key.startswith("parry ") for key in cells.text)
    return _modifies(cells, "parry") or (others and not shoots(cells["attack"]))


def _modifies(cells: Cells, key: str) -> bool:
    """A plain 0 is a weapon table's, except among a creature's defenses, where it is no Parry."""
    written = cells[key].translate(ASCII_SIGNS)
    return bool(_PARRY_MODIFIER.fullmatch(written)) or (written == "0" and "dodge" not in cells)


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
            fields[field] = cells.number(key) if field == "weight" else re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", cells[key])
    damage = f"{text.get('damage', '')} {text.get('type', '')}"
    if cells.exported:
        return [Listed(read_attack(sheet, fields | {"damage": tidy_damage(damage)}))]
    written = text.get("parry", "").translate(ASCII_SIGNS).upper()
    parry = f"{fields.pop('parry'):+d}" if _modifies(cells, keys.get("parry", "")) else str(fields.get("parry", ""))
    marks = re.sub(r"^[-+\d]+([FU]*).*|.*", r"\1", written)
    fields |= {mark: True for letter, mark in (("F", "fencing"), ("U", "unbalanced")) if letter in marks}
    choices = [divisor_first(tidy_damage(choice)) for choice in _ALTERNATIVE.split(damage, maxsplit=20)]
    modes = _modes(fields, text, ranged=cells.titles.get(keys.get("attack", "none"), "").lower().startswith("ranged"))
    if "range" not in modes[-1]:
        cells.note(keys[field] for field in OF_A_MISSILE[1:] if field in keys)
    return [Listed(read_attack(sheet, mode | {"damage": choice}), parry) for mode in modes for choice in choices]


def _modes(fields: dict[str, Any], text: dict[str, str], *, ranged: bool) -> list[dict[str, Any]]:
    """A weapon with both a reach and a range can also be thrown. One column may serve for either."""
    yards = fields.pop("range", "unstated" * ranged)
    if _DATE.match(yards):
        raise Refusal(f"Range is {yards[:20]!r}. Write it like 10/15; a spreadsheet may have made a date of it.")
    if _REACH.fullmatch(yards) and not re.search(r"(?i)\b(burn|cor|fat|tox)", text.get("damage", "")):
        return [{"reach": yards} | fields]
    if yards.lower() in ("", "0", "melee", "close"):
        return [fields]
    missile = fields | ranged_fields(*(text.get(field, "") for field in OF_A_MISSILE)) | {"range": yards}
    if not _REACH.fullmatch(fields.get("reach", "")) or shoots(fields["name"]):
        return [missile]
    return [fields | {"acc": 0}, missile | {"reach": "", "usage": "Thrown", "missile": "thrown"}]
