"""The cells of one row of a roster, under the column names that people write."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import msgspec

from gmtracker.formats.notation import ASCII_SIGNS, IN_QUARTERS, SHORT_TYPES, from_quarters, plain_text, split_list
from gmtracker.formats.statblock.labels import NOTHING
from gmtracker.formats.statblock.lists import name_and_level
from gmtracker.rules.value import Refusal

# Titles are compared in lower case, without spaces, punctuation or anything in brackets.
_TITLES = {
    "name": "name creature monster npc character combatant actor who creaturename monstername charactername npcname",
    "st": "st str strength",
    "dx": "dx dex dexterity",
    "iq": "iq int intelligence",
    "ht": "ht health",
    "hp": "hp hps hitpoints hits",
    "fp": "fp fps fatigue fatiguepoints",
    "max hp": "maxhp hpmax",
    "max fp": "maxfp fpmax",
    "current hp": "currenthp hpcurrent curhp hpnow hpleft",
    "current fp": "currentfp fpcurrent curfp fpnow fpleft",
    "will": "will willpower",
    "per": "per perception",
    "speed": "speed basicspeed spd bs",
    "move": "move basicmove mv bm",
    "sm": "sm size sizemodifier sizemod",
    "encumbrance": "encumbrance enc encumbrancelevel",
    "dodge": "dodge",
    "parry": "parry",
    "block": "block",
    "db": "db shielddb defensebonus defencebonus",
    "dr": "dr damageresistance armor armour torsodr drtorso bodydr drbody armordr",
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
    "rof": "rof rateoffire",
    "shots": "shots",
    "bulk": "bulk",
    "recoil": "rcl recoil",
    "weight": "weaponweight",
}
_KEYS = {title: key for key, titles in _TITLES.items() for title in titles.split()}
OF_A_MISSILE = ("acc", "rof", "shots", "bulk", "recoil")
OF_AN_ATTACK = ("attack", "skill", "damage", "type", "reach", "range", *OF_A_MISSILE, "weight", "parry", "details")
_ONLY_OF_AN_ATTACK = frozenset(OF_AN_ATTACK) - {"parry", "details"}
_PLACES = "head|skull|face|eyes|neck|limbs|arms?|legs?|hands?|feet|foot|groin|vitals|wings|tail"
_PLACED_DR = re.compile(f"dr({_PLACES})|({_PLACES})dr")
_UNNUMBERED = 1_000  # attacks that have no number of their own are counted from here
_LARGE = ("st", "hp", "fp", "current hp", "current fp")
_PAIRED = frozenset({"st", "dx", "iq", "ht", "hp", "fp", "will", "per", "speed", "move", "dodge", "parry", "block"})
_LOADS = {"none": 0, "light": 1, "medium": 2, "heavy": 3, "extra-heavy": 4, "extra heavy": 4, "x-heavy": 4}
_NUMBER = re.compile(r"([+-]?\d{1,9}(?:[.,]\d{1,9})?(?:e[+-]?\d{1,2})?)([fu*]|/\d{1,6}| ?\(.*\)| ?(?:lbs?|yds?)\.?)?")


@lru_cache(maxsize=1024)
def column_key(title: str) -> str:
    """Such as "hp", "damage 2" for the second attack's, or "" for a column that we do not know."""
    if len(title) > 60:
        return ""
    if placed := _PLACED_DR.fullmatch(re.sub(r"[\W_]", "", title.lower())):
        return f"dr on {placed[1] or placed[2]}"
    bracketed = re.search(r"\((current|now|max)\)", title.lower())
    word = re.sub(r"^\s*(?:melee|ranged)\b|\(.*\)|\[.*\]|[\W_]", "", title.lower()) + (
        bracketed[1] if bracketed else ""
    )
    key, number = _KEYS.get(re.sub(r"\d", "", word), ""), re.sub(r"\D", "", word)
    return (f"{key} {int(number)}" if key in OF_AN_ATTACK else "") if number else key


def column_keys(titles: Sequence[str]) -> list[str]:
    """Each column's key, with what its neighbours tell: a second Weapon column begins a second attack."""
    keys: list[str] = []
    attack, seen = 0, set[str]()
    exact = {title.lower() for title in titles}
    for title in titles:
        key = column_key(title)
        if key in exact and title.lower() in ("armor", "armour", "size"):
            key = ""  # beside DR or SM, it holds a word such as Mail or Large
        elif title.lower() == "type" and keys and keys[-1].startswith("damage"):
            key = keys[-1].replace("damage", "type")
        elif key in _ONLY_OF_AN_ATTACK:
            attack, seen = (attack + 1, {key}) if key in seen else (attack, seen | {key})
            key = f"{key} {_UNNUMBERED + attack}" if attack else key
        keys.append(key)
    for pool in ("hp", "fp"):
        if f"max {pool}" in keys:
            keys = [{pool: f"current {pool}", f"max {pool}": pool}.get(key, key) for key in keys]
    return keys


def split_cell(text: str) -> list[str]:
    """A list's items stand on lines of their own, or between semicolons, or failing that between commas."""
    if text.endswith("\n;"):
        return text.split("\n")[:-1]
    return [text[start:end].strip() for start, end in split_list(text, ";\n" if ";" in text else ",\n")]


def _label(key: str) -> str:
    key = re.sub(r" \d{4,}$", "", key)
    return key.upper() if len(key) == 2 else key.capitalize()


def _is_misplaced(key: str, cell: str) -> bool:
    """Details that are not our JSON, or an Attacks column that only counts them."""
    return (key.startswith("details") and not cell.startswith("{")) or (key == "attack" and cell.isdigit())


def _apart(columns: Iterable[tuple[str, str, str]]) -> Iterator[tuple[str, str, str]]:
    """Each key, title and cell. Under a title such as HP/FP, a cell with as many parts gives each its own."""
    for key, title, cell in columns:
        titles, parts = title.split("/"), [part.strip() for part in cell.split("/")]
        if not key and len(titles) == len(parts) and _PAIRED.issuperset(keys := list(map(column_key, titles))):
            yield from zip(keys, titles, parts, strict=True)
        else:
            yield key, title, cell


class Cells:
    """Filled cells by the key of their column. Whatever has no place on a sheet gathers in `notes`."""

    def __init__(self, titles: list[str], keys: list[str], row: list[str]) -> None:
        self.text: dict[str, str] = {}
        self.notes: list[str] = []
        self.titles = dict(zip(reversed(keys), reversed(titles), strict=False))
        # Our own export states everything in the rules' own words, so nothing in it is reworded or implied.
        self.exported = "details" in keys and "armor" in keys
        for key, title, cell in _apart(zip(keys, titles, row, strict=False)):
            if not cell:
                continue
            if key == "skill" and len(split_cell(cell)) > 1 and re.search(r"(?i)[a-z]", cell):
                key = "skills"
            if not key and title.lower() == "type" and cell.lower() in (*SHORT_TYPES, *SHORT_TYPES.values()):
                key = "type"
            if key.startswith("dr on "):
                key, cell = "armor", f"{key.removeprefix('dr on ')} {cell}"
            if key in self.text and key in ("traits", "skills", "armor"):
                self.text[key] = "\n".join([*self.items(key), *split_cell(cell), ";"])
            elif not key or key in self.text or _is_misplaced(key, cell):
                self.notes.append(f"{title}: {cell}" if title else cell)
            else:
                self.text[key] = cell

    @property
    def only_an_attack(self) -> bool:
        return "attack" in self and self.text.keys() <= {"parry", "notes", *_ONLY_OF_AN_ATTACK}

    def add_attack(self, row: Cells) -> None:
        """From a row below, where the table gives each further attack a row of its own."""
        self.notes += filter(None, [row.text.pop("notes", "")])
        number = 2 * _UNNUMBERED + len(self.text)
        self.text |= {f"{key} {number}": cell for key, cell in row.text.items()}
        self.notes += row.notes

    def note(self, keys: Iterable[str]) -> None:
        self.notes += [f"{self.titles.get(key) or _label(key)}: {self[key]}" for key in keys]

    def __contains__(self, key: str) -> bool:
        return key in self.text

    def __getitem__(self, key: str) -> str:
        return self.text.get(key, "")

    def items(self, key: str) -> list[str]:
        return split_cell(self[key])

    def says_nothing(self, key: str) -> bool:
        """Empty, N/A or a dash."""
        return bool(re.fullmatch(rf"(?i){NOTHING}|#n/a|null|", self[key].translate(ASCII_SIGNS)))

    def number(self, key: str) -> float | None:
        """Anything that is not plainly a number is refused, never guessed."""
        if self.says_nothing(key):
            return None
        label = _label(key)
        text = " ".join(plain_text(self[key]).translate(ASCII_SIGNS).lower().split())
        if key == "speed" and (quarters := re.fullmatch(IN_QUARTERS, text)):
            return from_quarters(quarters)
        if key == "encumbrance" and text in _LOADS:
            return _LOADS[text]
        stated = f"{label} is {self[key][:20]!r}"
        # A whole number with three digits after a mark is in thousands, unless they are all zeros.
        if key in _LARGE and re.fullmatch(r"[1-9]\d{0,2}(?:[ '’]\d{3}|[.,](?!000)\d{3})", text):
            text = re.sub(r"\D", "", text)
        # Accountants' formats write a minus as brackets, or after the number.
        found = _NUMBER.fullmatch(re.sub(r"^\((\d+)\)$|^(\d+)-$", r"-\1\2", text))
        if not found:
            raise Refusal(f"{stated}, which is not a number.")
        if re.fullmatch(r"[1-9]\d{0,2}[.,]000", found[1]) and key in _LARGE:
            raise Refusal(f"{stated}, which may be thousands or a fraction. Write it without the separator.")
        if (found[2] or "").strip().startswith(("(", "/")):
            self.notes.append(f"{label}: {self[key]}")
        return float(found[1].replace(",", "."))

    def whole(self, key: str) -> int | None:
        value = self.number(key)
        if value is not None and value != int(value):
            raise Refusal(f"{_label(key)} must be a whole number, not {value:g}.")
        return None if value is None else int(value)

    def levels(self, key: str) -> list[tuple[str, int, str]]:
        """Each skill or spell with its level. A spell's cost follows it in square brackets."""
        levels = []
        for item in self.items(key):
            costed = re.fullmatch(r"(.*?\d) \[(.*)\]", item[:1_000]) if key == "spells" else None
            if found := name_and_level(costed[1] if costed else item):
                levels.append((*found, costed[2] if costed else ""))
            else:
                self.notes.append(f"{key.title()}: {item}")
        return levels

    def json(self, key: str) -> dict[str, Any]:
        try:
            return msgspec.json.decode(self[key] or "{}", type=dict[str, Any])
        except msgspec.DecodeError, RecursionError:
            raise Refusal(f"Its {key.title()} cell is damaged: {self[key][:40]!r}.") from None
