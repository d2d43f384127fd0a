"""A GURPSInitTool library. It only looks like XML: tags hold spaces and nothing is escaped, so it is read by lines."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gmtracker.encounter.state import Side
from gmtracker.formats.notation import leading_int, tidy_damage
from gmtracker.formats.reading import NotACreature, Reading, check_count
from gmtracker.formats.trait_names import book_traits
from gmtracker.rules.body import HUMANOID, Armor
from gmtracker.rules.sheet import MAX_ROWS, Sheet, Skill
from gmtracker.rules.traits import recognise
from gmtracker.rules.value import Refusal, within
from gmtracker.rules.weapon import Attack

MAX_LINES = 400_000

_DEFAULTS = dict.fromkeys(("st", "dx", "iq", "ht", "hp", "fp", "will", "per"), 10)
_DEFAULTS |= {"speed": 5, "move": 5, "sm": 0, "dodge": 8, "parry": 9, "block": 9, "shield_db": 2}
_DEFAULTS |= {"injury": 0, "fatigue": 0, "shield_dr": 4, "shield_hp": 20}
_SIDES: dict[str, Side] = {"pc": "pc", "ally": "ally", "enemy": "foe"}
_LOWEST_SKILL = 8

_KEYS = "name|default_attack|state|type|skill|damage|unbalanced"
_OPENING = re.compile(r"<(GroupFolder|ActorGroup|Actor|Attack) +(\w+=\".*\") */?>", re.IGNORECASE)
_DR = re.compile(r"(\d{1,5})?(\*?)(?:/(\d{1,5}))?(\*?)(?:\+(\d{1,5}))?(?:\((\d)\))?")

type Lines = Iterator[tuple[int, str]]


def read_igroup(text: str) -> list[Reading]:
    schema = re.search(r"schemaVer=[\"'](\d{1,3})", text[:2_000], re.IGNORECASE)
    if not schema or int(schema[1]) < 5:
        raise Refusal("It is from an older GURPSInitTool. Version 1.7 can open it and save it again.")
    within("The number of lines", max(text.count("\n"), text.count("\r")), 0, MAX_LINES)
    check_count(text.lower().count("</actor>"))
    lines = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    readings: list[Reading] = []
    folders: list[str] = []
    for number, line in lines:
        tag, attributes = _opening(line)
        if tag == "actor":
            try:
                reading = _actor(attributes, lines)
            except Refusal as refusal:
                raise Refusal(f"{attributes.get('name', 'The actor')[:40]} (line {number}): {refusal}") from None
            # The outermost folder is the library itself.
            readings.append(replace(reading, group="/".join(folders[1:] or folders)))
        elif tag in ("groupfolder", "actorgroup") and not line.rstrip().endswith("/>"):
            folders.append(attributes.get("name", "")[:200])
            within("The depth of its folders", len(folders), 0, 50)
        elif line.strip().lower() in ("</groupfolder>", "</actorgroup>"):
            del folders[-1:]
        elif line.strip().lower() == "</gurpsactorgrouplist>":
            break
    else:
        raise Refusal("It is cut short: </GURPSActorGroupList> is missing from its end.")
    if not readings:
        raise NotACreature("This GURPSInitTool library holds no actors.")
    return readings


def _opening(line: str) -> tuple[str, dict[str, str]]:
    """A value can hold a bare quote, so it runs up to the next key that we know."""
    found = _OPENING.fullmatch(line.strip()) if len(line) < 5_000 else None
    if not found:
        return "", {}
    pieces = re.split(rf'(?i)(?:^|" +)({_KEYS})="', found[2][:-1])
    return found[1].lower(), {key.lower(): value for key, value in zip(pieces[1::2], pieces[2::2], strict=True)}


def _contents(lines: Lines) -> tuple[dict[str, str], list[dict[str, str]]]:
    values: dict[str, str] = {}
    attacks: list[dict[str, str]] = []
    for number, line in lines:
        tag, attributes = _opening(line)
        if line.strip().lower() == "</actor>":
            return values, attacks
        if tag == "attack":
            attacks.append(attributes)
        elif not tag and (found := re.match(r"\s*<([^<>/][^<>]{0,199})>(.*)", line)):
            closing, value = f"</{found[1].lower()}>", [found[2]]
            while not found[1].endswith("/") and not value[-1].rstrip().lower().endswith(closing):
                if (following := next(lines, None)) is None:
                    raise Refusal(f"<{found[1]}> on line {number} is never closed.")
                value.append(following[1])
            values[found[1].rstrip(" /")] = "\n".join(value).rstrip()[: -len(closing)].strip()
        elif line.strip():
            raise Refusal(f"Line {number} is neither a value nor an attack: {line.strip()[:40]!r}.")
        within("The number of values and attacks", len(values) + len(attacks), 0, MAX_ROWS)
    raise Refusal("The file is cut short before </Actor>.")


def _actor(attributes: dict[str, str], lines: Lines) -> Reading:
    values, attacks = _contents(lines)
    lower = {tag.lower(): value for tag, value in values.items()}
    assumptions: list[str] = []
    scores = {key: _score(key, lower.get(key, ""), assumptions) for key in _DEFAULTS}
    dr, hardened = _armor(lower.get("dr", ""))
    traits, skills = _others({t: v for t, v in values.items() if t.lower() not in (*_DEFAULTS, "name", "notes", "dr")})
    db, parry, injury, fatigue = (int(scores.pop(key)) for key in ("shield_db", "parry", "injury", "fatigue"))
    shield = f"Shield: DR {scores.pop('shield_dr')}, HP {scores.pop('shield_hp')}."
    sheet = Sheet(
        name=lower.get("name") or attributes.get("name") or "Unnamed",
        db=db,
        body=HUMANOID.wearing(dr),
        traits=(*traits, *hardened),
        skills=tuple(skills),
        notes="\n".join(filter(None, (lower.get("notes"), shield if db else ""))),
    ).stating(**scores | {"fp": scores["fp"] or None, "block": scores["block"] or None})

    if 0 < (default := leading_int(attributes.get("default_attack", "")) or 0) < len(attacks):
        attacks.insert(0, attacks.pop(default))
    listed = [*map(_attack, attacks)] or ([Attack("Parry")] if parry else [])
    sheet = replace(sheet, attacks=tuple(sheet.parrying(attack, parry or None) for attack in listed)).checked()
    if db == _DEFAULTS["shield_db"]:
        assumptions.append(
            "DB 2 is what GURPSInitTool gives everyone. If there is no shield, set DB to 0 and clear Block."
        )
    if states := attributes.get("state", "").strip("[] "):
        assumptions.append(f"It was saved as {states}; it joins a fight without those conditions.")
    hp, fp = sheet.hp - injury if injury > 0 else None, sheet.fp - fatigue if sheet.fp and fatigue > 0 else None
    return Reading(sheet, tuple(assumptions), hp, fp, _SIDES.get(attributes.get("type", "").lower()))


def _score(key: str, text: str, assumptions: list[str]) -> float:
    found = re.match(r"[+-]?\d{1,9}([.,]\d+)?", text)
    value = float(found[0].replace(",", ".")) if found else _DEFAULTS[key]
    if text and (not found or found.end() < len(text)):
        assumptions.append(f"{key.upper()} is given as {text[:20]!r}, and taken as {value:g}.")
    return value if key == "speed" else int(value)


def _armor(text: str) -> tuple[Armor, list[str]]:
    found = _DR.fullmatch(text.replace(" ", ""))
    if not found:
        raise Refusal(f"{text[:20]!r} is not a DR such as 4, 4/2* or 4+1(1).")
    base, crushing, added = int(found[1] or 0), found[3], int(found[5] or 0)
    versus = (("cr", int(crushing) + added),) if crushing else ()
    return Armor(base + added, versus, bool(found[2] or found[4])), [f"Hardened {found[6]}"] if found[6] else []


def _others(values: dict[str, str]) -> tuple[list[str], list[Skill]]:
    """The file does not tell traits from skills: a number as high as a skill is one, unless the rules know the name."""
    traits, skills = [], []
    for tag, value in values.items():
        name = tag.upper() if tag.lower() in ("cr", "it", "sd") else tag
        level = int(value) if re.fullmatch(r"[0-9]{1,4}", value) else None
        if value.lower() in ("false", "no"):
            continue
        if level is not None and level >= _LOWEST_SKILL and not recognise(book_traits(name)[0]):
            skills.append(Skill(tag, level))
        elif name.lower().startswith("vuln"):
            traits += [line for source in value.split(";") for line in book_traits("Vulnerability", [source])]
        else:
            traits += book_traits(
                name, [value] if level is None and value.lower() not in ("true", "yes") else [], level
            )
    return traits, skills


def _attack(attributes: dict[str, str]) -> Attack:
    damage = tidy_damage(attributes.get("damage", ""))
    return Attack(
        name=attributes.get("name") or "Attack",
        skill=leading_int(attributes.get("skill", "")),
        damage=f"{damage} cut" if re.fullmatch(r"(?i)(\d+d?|thr|sw)[-+x\d(.)]*", damage[:60]) else damage,
        unbalanced=attributes.get("unbalanced", "").lower() == "true",
    )
