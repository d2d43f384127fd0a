"""One row of a roster, under the column names that people write."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from gmtracker.encounter.state import MAX_COPIES, Side
from gmtracker.formats.armor_text import read_armor
from gmtracker.formats.implied import implied_body, with_attacks
from gmtracker.formats.notation import ASCII_SIGNS, split_list, tidy_damage
from gmtracker.formats.reading import Reading
from gmtracker.formats.sheet_json import from_json, read_attack
from gmtracker.formats.statblock.attacks import Listed, read_attack_list
from gmtracker.formats.statblock.labels import NOTHING
from gmtracker.formats.statblock.lists import name_and_level
from gmtracker.formats.stated import stated_sheet, with_basic_damage
from gmtracker.formats.trait_names import book_traits
from gmtracker.rules.body_plans import plan_named
from gmtracker.rules.sheet import Sheet, Skill, Spell
from gmtracker.rules.value import Refusal, within

# Titles are compared in lower case, without spaces, punctuation or anything in brackets.
_TITLES = {
    "name": "name creature monster npc character combatant actor who creaturename monstername charactername npcname",
    "st": "st str strength",
    "dx": "dx dex dexterity",
    "iq": "iq int intelligence",
    "ht": "ht health",
    "hp": "hp hps hitpoints hits maxhp hpmax",
    "fp": "fp fps fatigue fatiguepoints maxfp fpmax",
    "current hp": "currenthp hpcurrent curhp hpnow hpleft",
    "current fp": "currentfp fpcurrent curfp fpnow fpleft",
    "will": "will willpower",
    "per": "per perception",
    "speed": "speed basicspeed spd bs init initiative",
    "move": "move basicmove mv bm",
    "sm": "sm size sizemodifier sizemod",
    "encumbrance": "encumbrance enc encumbrancelevel",
    "dodge": "dodge",
    "parry": "parry",
    "block": "block",
    "db": "db shielddb defensebonus defencebonus",
    "dr": "dr damageresistance armor armour torsodr armordr",
    "armor": "drbylocation",
    "body": "body bodyplan bodytype",
    "traits": "traits advantages disadvantages advantagesdisadvantages ads disads perks quirks abilities",
    "skills": "skills techniques",
    "spells": "spells",
    "notes": "notes note comments comment description remarks",
    "side": "side team faction",
    "group": "group encounter",
    "tags": "tags tag category",
    "copies": "count copies qty quantity howmany",
    "details": "details",
    "attack": "attack attacks weapon weapons attackname weaponname mainattack",
    "skill": "skill attackskill weaponskill tohit skilllevel",
    "damage": "damage dmg dam weapondamage attackdamage",
    "type": "damagetype dmgtype",
    "reach": "reach",
    "range": "range",
    "acc": "acc accuracy",
    "weight": "weaponweight",
}
_KEYS = {title: key for key, titles in _TITLES.items() for title in titles.split()}
_OF_AN_ATTACK = ("attack", "skill", "damage", "type", "reach", "range", "acc", "weight", "parry", "details")
_NUMBERS = (
    "sm",
    "st",
    "dx",
    "iq",
    "ht",
    "hp",
    "fp",
    "will",
    "per",
    "speed",
    "move",
    "encumbrance",
    "dodge",
    "block",
    "db",
)
_LOADS = {"none": 0, "light": 1, "medium": 2, "heavy": 3, "extra-heavy": 4, "extra heavy": 4, "x-heavy": 4}
_SIDES: dict[str, Side] = {"pc": "pc", "player": "pc", "party": "pc", "ally": "ally", "friend": "ally"}
_SIDES |= {"foe": "foe", "enemy": "foe", "hostile": "foe", "monster": "foe"}
_NUMBER = re.compile(r"([+-]?\d{1,9}(?:[.,]\d{1,9})?(?:e[+-]?\d{1,2})?)([fu*]|/\d{1,6}| ?\(.*\)| ?(?:lbs?|yds?)\.?)?")


@lru_cache(maxsize=1024)
def column_key(title: str) -> str:
    """Such as "hp", "damage 2" for the second attack's, or "" for a column that we do not know."""
    if len(title) > 60:
        return ""
    bracketed = "current" if re.search(r"(?i)\((?:current|now)\)", title) else ""
    word = re.sub(r"\(.*\)|\[.*\]|[\W_]", "", title.lower()) + bracketed
    key, number = _KEYS.get(re.sub(r"\d", "", word), ""), re.sub(r"\D", "", word)
    return (f"{key} {int(number)}" if key in _OF_AN_ATTACK else "") if number else key


def split_cell(text: str) -> list[str]:
    """A list's items stand on lines of their own, or between semicolons, or failing that between commas."""
    if text.endswith("\n;"):
        return text.split("\n")[:-1]
    items = max((split_list(text, ";\n"), split_list(text, ";\n" if ";" in text else ",\n")), key=len)
    return [text[start:end].strip() for start, end in items]


def read_row(row: list[tuple[str, str, str]], spare_name: str) -> Reading:
    """`row` holds each cell with the key and title of its column."""
    cells: dict[str, str] = {}
    notes: list[str] = []
    assumptions: list[str] = []
    for key, title, cell in row:
        if cell and key in cells and key in ("traits", "skills"):
            cells[key] = "\n".join([*split_cell(cells[key]), *split_cell(cell), ";"])
        elif cell and (not key or key in cells or (key.startswith("details") and not cell.startswith("{"))):
            notes.append(f"{title}: {cell}" if title else cell)
        elif cell:
            cells[key] = cell
    if "name" not in cells:
        assumptions.append(f"It has no name, so it is called {spare_name}.")
    details = _json(cells.get("details", "{}"))
    sheet = from_json({**details, "name": cells.get("name", spare_name), "sm": 0}).sheet
    # Our own export states everything, in the rules' own words.
    exported = any(key == "details" for key, _, _ in row) and any(key == "armor" for key, _, _ in row)
    traits = split_cell(cells.get("traits", ""))
    sheet = replace(
        sheet,
        traits=tuple(traits if exported else (line for trait in traits for line in book_traits(trait))),
        skills=tuple(Skill(name, level) for name, level, _ in _levels(cells.get("skills", ""), "Skills", notes)),
        spells=tuple(Spell(*spell) for spell in _levels(cells.get("spells", ""), "Spells", notes)),
    )
    numbers = {key: _number(key, cells[key], notes) for key in (*_NUMBERS, "current hp", "current fp") if key in cells}
    for pool in ("hp", "fp"):
        if both := re.fullmatch(r"(-?\d{1,6})/(\d{1,6})", cells.get(pool, "")):
            numbers |= {f"current {pool}": int(both[1]), pool: int(both[2])}
    scores = {
        key: numbers[key] for key in _NUMBERS if key in numbers and (numbers[key] is not None or key in ("fp", "block"))
    }
    sheet = stated_sheet(
        sheet, scores | {key: None for key in ("fp", "block") if scores.get(key) == 0 and not exported}, assumptions
    )

    sheet = _with_row_armor(sheet, cells, details, notes, assumptions)
    sheet = _with_row_attacks(sheet, cells, exported, notes, assumptions)

    side = _SIDES.get(cells.get("side", "").lower())
    if "side" in cells and not side:
        notes.append(f"Side: {cells['side']}")
    copies = _whole("copies", cells.get("copies", "1"), notes)
    within("The count", 1 if copies is None else copies, 1, MAX_COPIES)
    sheet = replace(sheet, notes="\n".join(filter(None, [cells.get("notes"), *notes]))).checked()
    hp, fp = (None if (now := numbers.get(f"current {pool}")) is None else int(now) for pool in ("hp", "fp"))
    tags = tuple(split_cell(cells.get("tags", "")))
    return Reading(sheet, tuple(assumptions), hp, fp, side, cells.get("group", ""), copies or 1, tags)


def _with_row_armor(
    sheet: Sheet, cells: dict[str, str], details: dict[str, Any], notes: list[str], assumptions: list[str]
) -> Sheet:
    dr = re.sub(r"^(\d+)[.,]0+$", r"\1", cells.get("dr", "").translate(ASCII_SIGNS))
    if re.match(r"(?i)\d+[-.]\w|\d+/\d+/|\d+,\d+$|[a-z]{3}-\d+$", dr):
        raise Refusal(f"DR is {dr[:20]!r}. Write it like 4 or 4/2*; a spreadsheet may have made a date of it.")
    if "body" in details:
        return replace(sheet, body=from_json({"name": sheet.name, "body": details["body"], "dr": dr or 0}).sheet.body)
    if re.search(r"[a-z]{3}", dr.lower()) and " vs " not in dr:
        notes.append(f"DR: {dr}")
        if not re.search(r"(?i)\d|none", dr):
            assumptions.append(f"Its armor is given as {dr[:40]!r}, with no number, so DR is 0.")
    body = plan_named(cells["body"]) if "body" in cells else implied_body(sheet.traits)
    body, hardened = read_armor(body, dr, split_cell(cells.get("armor", "")), assumptions)
    return replace(sheet, body=body, traits=(*sheet.traits, *hardened))


def _with_row_attacks(
    sheet: Sheet, cells: dict[str, str], exported: bool, notes: list[str], assumptions: list[str]
) -> Sheet:
    columns: dict[int, dict[str, str]] = {}
    for key, cell in cells.items():
        field, _, number = key.partition(" ")
        if field in _OF_AN_ATTACK and (number or field not in ("parry", "details")):
            columns.setdefault(int(number or 0), {})[field] = cell
    listed: list[Listed] = []
    for _, stated in sorted(columns.items()):
        damage = stated.get("damage", "").translate(ASCII_SIGNS)
        if stated.keys() == {"damage"} and re.fullmatch(r"\d+d[-+\d]*/\d+d[-+\d]*", damage):
            sheet = with_basic_damage(sheet, *damage.split("/"))
            continue
        written, rest = read_attack_list(stated["attack"][:5_000]) if stated.keys() == {"attack"} else ([], [])
        if written:
            listed += written
            notes += rest
        else:
            listed += _column_attacks(sheet, stated, exported, notes)
    if exported:
        return replace(sheet, attacks=tuple(attack for attack, _ in listed))
    parry = _whole("parry", cells["parry"], notes) if "parry" in cells else None
    remark = re.sub(r"^[^FU(]*", "", cells.get("parry", ""))
    return with_attacks(sheet, listed, (str(parry), remark) if "parry" in cells else None, assumptions)


def _column_attacks(sheet: Sheet, stated: dict[str, str], exported: bool, notes: list[str]) -> list[Listed]:
    fields = _json(stated.get("details", "{}")) | {"name": stated.get("attack", "Attack")}
    skill = stated.get("skill", "")
    if named := name_and_level(skill) if skill[:1].isalpha() else None:
        fields |= {"skill_name": named[0], "name": stated.get("attack", named[0])}
        stated = stated | {"skill": str(named[1])}
    fields |= {key: _whole(key, stated[key], notes) for key in ("skill", "acc", "parry") if key in stated}
    fields |= {
        key: stated[key]
        for key in ("reach", "range")
        if key in stated and not re.fullmatch(f"(?i){NOTHING}", stated[key])
    }
    if "weight" in stated:
        fields["weight"] = _number("weight", stated["weight"], notes)
    damage = f"{stated.get('damage', '')} {stated.get('type', '')}"
    choices = (
        [damage] if exported else re.split(r"(?i) or (?=\d+d|thr|sw)|(?<=[a-z+-]) ?[/,;] ?(?=\d+d|thr|sw)", damage)
    )
    parry = str(fields["parry"]) if "parry" in fields else ""
    return [Listed(read_attack(sheet, fields | {"damage": tidy_damage(choice)}), parry) for choice in choices[:20]]


def _number(key: str, cell: str, notes: list[str]) -> float | None:
    """None for N/A or a dash. Anything else that is not plainly a number is refused, never guessed."""
    label = key.upper() if len(key) == 2 else key.capitalize()
    text = " ".join(unicodedata.normalize("NFKC", cell).translate(ASCII_SIGNS).lower().split())
    if key == "encumbrance" and text in _LOADS:
        return _LOADS[text]
    if re.fullmatch(rf"(?i){NOTHING}|#n/a|null", text):
        return None
    found = _NUMBER.fullmatch(re.sub(r"^\((\d+)\)$|^(\d+)-$", r"-\1\2", text))
    if not found:
        raise Refusal(f"{label} is {cell[:20]!r}, which is not a number.")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", found[1]) and key in ("hp", "st", "fp", "weight", "current hp"):
        raise Refusal(
            f"{label} is {cell[:20]!r}, which may be thousands or a fraction. Write it without the separator."
        )
    value = float(found[1].replace(",", "."))
    if key not in ("speed", "weight") and not value.is_integer():
        raise Refusal(f"{label} is {cell[:20]!r}, and must be a whole number.")
    if found[2] and (found[2].strip()[0] == "(" or (found[2][0] == "/" and key not in ("hp", "fp"))):
        notes.append(f"{label}: {cell}")
    return value if key in ("speed", "weight") else int(value)


def _whole(key: str, cell: str, notes: list[str]) -> int | None:
    value = _number(key, cell, notes)
    return None if value is None else int(value)


def _levels(cell: str, title: str, notes: list[str]) -> list[tuple[str, int, str]]:
    levels = []
    for item in split_cell(cell):
        rest, _, cost = (
            item.removesuffix("]").partition(" [") if title == "Spells" and item[-1:] == "]" else (item, "", "")
        )
        if found := name_and_level(rest):
            levels.append((*found, cost))
        else:
            notes.append(f"{title}: {item}")
    return levels


def _json(cell: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(cell, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(f"Its Details are damaged: {cell[:40]!r}.") from None
