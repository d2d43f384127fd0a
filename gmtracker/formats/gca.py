"""A GURPS Character Assistant 5 file. Only finished values are read; the formulas beside them are GCA's own."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from msgspec.structs import replace

from gmtracker.formats.anatomy import THREE_DICE, covering_every_roll, kind_named
from gmtracker.formats.arsenal import armed
from gmtracker.formats.notation import (
    basis_of,
    leading_int,
    pounds,
    quality_named,
    ranged_fields,
    skill_fields,
    strength_fields,
    tidy_damage,
)
from gmtracker.formats.portrait import read_portrait
from gmtracker.formats.reading import NotACreature, Reading, check_count
from gmtracker.formats.rtf import plain_text
from gmtracker.formats.stated import stated_sheet, with_basic_damage
from gmtracker.formats.trait_names import book_traits, with_lifting_st
from gmtracker.rules.body import HUMANOID, SKULL_DR, Armor, Body, Location
from gmtracker.rules.body_plans import PLANS
from gmtracker.rules.sheet import MAX_ROWS, Sheet, Skill, Spell
from gmtracker.rules.value import Refusal, within
from gmtracker.rules.weapon import Attack

MAX_ELEMENTS = 500_000

_SCORES = {"ST": "st", "DX": "dx", "IQ": "iq", "HT": "ht", "Hit Points": "hp", "Fatigue Points": "fp", "Will": "will"}
_SCORES |= {"Perception": "per", "Basic Speed": "speed", "Basic Move": "move", "Dodge": "dodge"}
_SCORES |= {"Size Modifier": "sm", "Encumbrance Penalty": "encumbrance"}
_TRAIT_KINDS = ("templates", "advantages", "perks", "disadvantages", "quirks", "features")
_BODY_PARTS = {"eye": "eyes", "arm": "arms", "hand": "hands", "leg": "legs", "foot": "feet"}


def read_gca(text: str, file_stem: str) -> list[Reading]:
    if text.count("<") - text.count("</") > MAX_ELEMENTS:
        raise Refusal(f"It has more than {MAX_ELEMENTS:,} XML elements, far more than any character.")
    try:
        root = fromstring(text, forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal("It declares XML entities or a document type, which GCA never does.") from None
    except (ParseError, ValueError) as error:
        raise Refusal(f"Its XML is damaged: {error}.") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    characters = root.findall("character")
    if not characters:
        raise NotACreature("This GCA file holds no character.")
    check_count(len(characters))
    return [_character(character, file_stem) for character in characters]


def _text(element: Element, path: str) -> str:
    return " ".join(element.findtext(path, "").split())


def _title(trait: Element) -> str:
    name, extension = _text(trait, "name"), _text(trait, "nameext")
    return f"{name} ({extension})" if extension else name


def _character(character: Element, file_stem: str) -> Reading:
    assumptions: list[str] = []
    within("The number of traits", len(character.findall("traits/*/trait")), 0, 2 * MAX_ROWS)
    attributes = {_text(row, "name"): _text(row, "score") for row in character.findall("traits/attributes/trait")}
    scores = {key: _number(label, attributes[label]) for label, key in _SCORES.items() if attributes.get(label)}
    if not scores:
        raise Refusal("Its character has no attributes.")
    lifting = (leading_int(attributes.get("Lifting ST", "")) or 0) - int(scores.get("st", 10))
    traits = [
        line for kind in _TRAIT_KINDS for row in character.findall(f"traits/{kind}/trait") for line in _trait(row)
    ]
    notes = [_text(character, "vitals/appearance"), *(character.findtext(tag, "") for tag in ("description", "notes"))]
    if gear := "; ".join(map(_title, character.findall("traits/equipment/trait"))):
        notes.append(f"Equipment: {gear}")
    loadouts = {_text(loadout, "name"): loadout for loadout in character.findall("loadouts/loadout")}
    loadout = loadouts.get(_text(character, "currentloadout"))

    sheet = Sheet(
        name=_text(character, "name") or file_stem or "Unnamed",
        traits=with_lifting_st(traits, lifting),
        skills=tuple(Skill(_title(row), level) for row, level in _levelled(character, "skills")),
        spells=tuple(Spell(_title(r), n, _text(r, "ref/castingcost")) for r, n in _levelled(character, "spells")),
        notes="\n\n".join(filter(None, map(plain_text, notes))),
        portrait=read_portrait(_text(character, "vitals/portraitimage"), assumptions),
    )
    sheet = stated_sheet(sheet, {**scores, **({"fp": None} if scores.get("fp") == 0 else {})}, assumptions)
    for row in character.findall("basicdamages/basicdamage"):
        if _text(row, "st") == attributes.get("Striking ST"):
            dice = (f"{_text(row, f'{k}base')}d{leading_int(_text(row, f'{k}add')) or 0:+d}" for k in ("th", "sw"))
            sheet = with_basic_damage(sheet, *dice)
    sheet = replace(sheet, body=_body(character, loadout, assumptions))
    sheet = _with_shield(sheet, character, loadout, assumptions)
    if leading_int(_text(character, "settings/applydbtoactivedefenses")):
        assumptions.append("GCA is set to add DB to the defenses, so Dodge and Parry may count the shield twice.")
    if character.find("traits/*/trait/weaponmodesdata") is not None:
        assumptions.append("Some attacks are in the form of very early GCA 5 builds, and were left out. Save it again.")
    return Reading(armed(sheet, _attacks(sheet, character)).checked(), tuple(dict.fromkeys(assumptions)))


def _number(label: str, text: str) -> float:
    if not re.fullmatch(r"[+-]?\d{1,9}([.,]\d+)?", text):
        raise Refusal(f"It is damaged: {label} is {text[:20]!r}, not a number.")
    value = float(text.replace(",", "."))
    return value if label == "Basic Speed" else int(value)


def _levelled(character: Element, kind: str) -> list[tuple[Element, int]]:
    rows = character.findall(f"traits/{kind}/trait")
    return [(row, level) for row in rows if (level := leading_int(_text(row, "level")) or 0) > 0]


def _trait(row: Element) -> list[str]:
    """GCA keeps Very Fit as level 2 of Fit, and gives every trait without levels a level of 1."""
    name, level = _title(row), leading_int(_text(row, "level")) or 0
    details = [
        _text(modifier, "shortname").removesuffix(" or less") or _title(modifier)
        for modifier in row.findall("modifiers/modifier")
    ]
    names = _text(row, "calcs/levelnames").split(",")
    if len(names) > 1 and not names[0] and 0 < level <= len(names):
        return book_traits(names[level - 1].strip() or name, details)
    return book_traits(name, details, level if level > 1 or "/" in _text(row, "calcs/cost") else None)


def _body(character: Element, loadout: Element | None, assumptions: list[str]) -> Body:
    worn = character if loadout is None or loadout.find("body/bodyitem") is None else loadout
    saved = {_text(part, "name").lower().replace(" ", ""): _text(part, "dr") for part in worn.findall("body/bodyitem")}
    plan = PLANS.get(_text(character, "bodytype").lower())
    lines = character.findall("hitlocationtable/hitlocationline")
    within("The number of hit locations", len(lines), 0, MAX_ROWS)
    if plan is None and lines:
        plan = covering_every_roll(Body(_text(character, "bodytype"), tuple(map(_location, lines))), assumptions)
    elif plan is None:
        plan = HUMANOID
        assumptions.append("Its body plan is not known and the file has no hit table, so it is taken as humanoid.")

    def armor(place: Location) -> Armor:
        own = place.name.lower().replace(" ", "")
        names = own, own.removeprefix("left").removeprefix("right") + "s", _BODY_PARTS.get(place.kind, place.kind)
        text = next((saved[name] for name in (*names, "torso") if name in saved), "0")
        skull = SKULL_DR if place.kind == "skull" else 0
        general, *split = (max(int(dr) - skull, 0) for dr in re.findall(r"(?:^|/)(\d{1,6})", text) or ["0"])
        if split:
            assumptions.append(f"GCA does not say what DR {text} is split by; the second is taken as against crushing.")
        return Armor(general, tuple(("cr", dr) for dr in split[:1]), "*" in text and general > 0)

    body = replace(plan, locations=tuple(replace(place, dr=armor(place)) for place in plan.locations))
    if worn is not character:
        name = _text(worn, "name")
        assumptions.append(f"DR is that of the loadout {name!r} (torso {body.torso.dr}), which GCA can leave stale.")
    return body


def _location(line: Element) -> Location:
    name = _text(line, "location") or "Body"
    ends = [int(total) for total in re.findall(r"\d{1,2}", _text(line, "roll"))]
    rolls = tuple(total for total in THREE_DICE if ends and ends[0] <= total <= ends[-1])
    return Location(name, kind_named(name) or "torso", leading_int(_text(line, "penalty")) or 0, rolls)


def _with_shield(sheet: Sheet, character: Element, loadout: Element | None, assumptions: list[str]) -> Sheet:
    """A shield's own Block has its DB in it. Dodge and Parry do not."""
    packed = set() if loadout is None else {item.get("idkey") for item in loadout.findall("*/*[@idkey]")}
    shields = [
        (item.get("idkey") in packed, leading_int(_text(item, "armordata/chardb")) or 0, block, _title(item))
        for item in character.findall("traits/equipment/trait")
        for mode in item.findall("attackmodes/attackmode")
        if (block := leading_int(_text(mode, "charblockscore")))
    ]
    if not shields:
        return sheet
    in_loadout, db, block, name = max(shields)
    if len({shield[-1] for shield in shields}) > 1 or (loadout is not None and not in_loadout):
        where = "" if in_loadout or loadout is None else ", though it is not in the current loadout"
        assumptions.append(f"{name} is taken as the shield in use (DB {db}, Block {block - db}){where}.")
    return sheet.stating(db=db, block=block - db)


def _attacks(sheet: Sheet, character: Element) -> list[Attack]:
    attacks: dict[object, Attack] = {}
    for kind in character.findall("traits/*"):
        for trait in kind.findall("trait"):
            for mode in trait.findall("attackmodes/attackmode"):
                if _text(mode, "chardamage") not in ("", "0d"):
                    attack = _attack(sheet, trait, mode, carried=kind.tag == "equipment")
                    # Brawling repeats Punch, Kick and Bite, and its copy is the one that has the reach.
                    if kind.tag == "skills" and attack.usage in ("Punch", "Kick", "Bite"):
                        attack = replace(attack, name=attack.usage, usage="")
                    attacks[attack.label, attack.skill, attack.damage, attack.range] = attack
    return list(attacks.values())


def _attack(sheet: Sheet, trait: Element, mode: Element, carried: bool) -> Attack:
    def field(name: str) -> str:
        value = _text(mode, f"char{name}")
        return "" if value.lower() in ("n/a", "-") else value

    divisor = f"({field('armordivisor')})" if field("armordivisor") not in ("", "1") else ""
    skill = re.search(r'SK:([^"]+)', field("skillused"))
    name, usage = _title(trait), _text(mode, "name")
    if field("rangemax"):
        fields = ranged_fields(*map(field, ("acc", "rof", "shots", "bulk", "rcl")))
        fields["range"] = "/".join(filter(None, (field("rangehalfdam"), field("rangemax"))))
    else:
        fields = skill_fields(skill[1] if skill else "") | {"reach": field("reach")}
        fields["unbalanced"] = "U" in field("parry") + field("parryscore")
    fields |= strength_fields(field("minst"))
    if carried:
        weight = pounds(_text(trait, "calcs/precountweight"))
        weight = weight or (pounds(_text(trait, "weight")) or 0) / (pounds(_text(trait, "count")) or 1)
        words = "; ".join([name, *map(_title, trait.findall("modifiers/modifier"))])
        fields |= {"weight": weight or None, "quality": quality_named(words)}
    attack = Attack(
        name=name,
        skill=leading_int(field("skillscore")) or None,
        damage=tidy_damage(f"{field('damage')}{divisor} {field('damtype').replace('ex/', 'ex /')}"),
        usage="" if usage in (name, "Primary") or usage.startswith("[") else usage,
        skill_name=skill[1] if skill else "",
        unarmed=not carried,
        based_on=basis_of(_text(mode, "damage"), f"{name} {field('skillused')}"),
        **fields,
    )
    return attack if attack.range else sheet.parrying(attack, leading_int(field("parryscore")) or None)
