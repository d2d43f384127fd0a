"""The tracker's own exchange format: a sheet as a JSON object, with scores as the GM sees them."""

import base64
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from gmtracker.encounter.state import Side
from gmtracker.formats.anatomy import armored
from gmtracker.formats.notation import tidy_damage
from gmtracker.formats.reading import NotACreature, Reading
from gmtracker.rules.body import HUMANOID, Armor, Body, Kind, Location, parse_armor
from gmtracker.rules.body_plans import PLANS, plan_named
from gmtracker.rules.sheet import DERIVED, MAX_ROWS, Pool, Sheet, Skill, Spell
from gmtracker.rules.value import Refusal, within
from gmtracker.rules.weapon import OF_THE_WEAPON, Attack

_PLAIN = ("name", "sm", "st", "dx", "iq", "ht", "encumbrance", "db", "male", "thrust", "swing", "notes")
_LISTS = ("traits", "styles", "familiar")
_SCORES = ("name", "sm", "st", "dx", "iq", "ht", "hp", "fp", "will", "per", "speed", "move", "encumbrance", "dodge")


class _Place(Struct, forbid_unknown_fields=True):
    name: str
    kind: Kind
    penalty: int = 0
    rolls: tuple[Annotated[int, Meta(ge=3, le=18)], ...] = ()
    dr: int | str | None = None


class _OwnBody(Struct, forbid_unknown_fields=True):
    name: str
    locations: tuple[_Place, ...]


class _Stated(Struct):
    name: str
    sm: int = 0
    st: int = 10
    dx: int = 10
    iq: int = 10
    ht: int = 10
    hp: int | UnsetType = UNSET
    fp: int | UnsetType | None = UNSET
    will: int | UnsetType = UNSET
    per: int | UnsetType = UNSET
    speed: float | UnsetType = UNSET
    move: int | UnsetType = UNSET
    encumbrance: int = 0
    dodge: int | UnsetType = UNSET
    parry: int | UnsetType | None = UNSET
    block: int | None = None
    db: int = 0
    dr: int | str = 0
    armor: dict[str, int | str] = {}
    body: str | _OwnBody = HUMANOID.name
    male: bool = True
    thrust: str = ""
    swing: str = ""
    traits: tuple[str, ...] = ()
    skills: dict[str, int] | tuple[Skill, ...] = ()
    spells: tuple[Spell, ...] = ()
    pools: tuple[Pool, ...] = ()
    attacks: tuple[dict[str, Any], ...] = ()
    styles: tuple[str, ...] = ()
    familiar: tuple[str, ...] = ()
    notes: str = ""
    portrait: bytes = b""
    side: Side | None = None
    tags: tuple[str, ...] = ()


def to_json(sheet: Sheet) -> dict[str, Any]:
    """Every field, filled in. `from_json` reads it back to the same sheet."""
    dr = sheet.body.torso.dr
    skills = {skill.name: skill.level for skill in sheet.skills}
    return {
        **{key: getattr(sheet, key) for key in (*_SCORES, "parry", "block", "db")},
        "dr": _written(dr),
        **_written_body(sheet.body, dr),
        **{key: list(getattr(sheet, key)) for key in _LISTS},
        "skills": skills if len(skills) == len(sheet.skills) else [asdict(skill) for skill in sheet.skills],
        "spells": [asdict(spell) for spell in sheet.spells],
        "pools": [asdict(pool) for pool in sheet.pools],
        "attacks": [written_attack(sheet, attack) for attack in sheet.attacks],
        **{key: getattr(sheet, key) for key in _PLAIN},
        "portrait": base64.b64encode(sheet.portrait).decode(),
    }


def written_attack(sheet: Sheet, attack: Attack) -> dict[str, Any]:
    fields = asdict(attack)
    score = sheet.parry_score(attack)
    # A ranged attack has no Parry to carry its adjustment.
    if not (attack.range and attack.parry_adjust != 0):
        del fields["parry_adjust"]
    return fields | {"parry": score.value if score else None}


def _written(dr: Armor) -> int | str:
    return str(dr) if dr.versus or dr.flexible else dr.general


def _written_body(body: Body, usual: Armor) -> dict[str, Any]:
    if PLANS.get(body.name.lower()) == body.wearing(Armor()):
        return {"body": body.name, "armor": {p.name: _written(p.dr) for p in body.locations if p.dr != usual}}
    locations = [
        {"name": place.name, "kind": place.kind, "penalty": place.penalty, "rolls": list(place.rolls)}
        | ({} if place.dr == usual else {"dr": _written(place.dr)})
        for place in body.locations
    ]
    return {"body": {"name": body.name, "locations": locations}, "armor": {}}


def from_json(written: dict[str, Any]) -> Reading:
    """Only `name` is needed; the rest defaults as the rules say."""
    written = _lower_keys(written)
    known = written.keys() & set(_Stated.__struct_fields__)
    if not known or (known == {"name"} and (len(written) > 2 or "version" in written)):
        raise NotACreature('This JSON is not a sheet, which needs a "name" and scores such as "st".')
    given = {key: value for key, value in written.items() if value is not None or key in ("name", "fp", "parry")}
    stated = _convert(given, _Stated, "The sheet")
    within("The number of attacks", len(stated.attacks), 0, MAX_ROWS)
    skills = stated.skills
    sheet = Sheet(
        **{key: getattr(stated, key) for key in (*_PLAIN, *_LISTS, "spells", "pools", "portrait")},
        skills=tuple(Skill(*pair) for pair in skills.items()) if isinstance(skills, dict) else skills,
        body=_body(stated),
    ).checked()
    scores = {key: value for key in DERIVED if (value := getattr(stated, key)) is not UNSET}
    within("Speed", scores.get("speed", 0), 0, 100_000)
    sheet = sheet.stating(**scores)

    unknown = [key for key in written if key not in known]
    attacks = []
    for fields in _by_weapon([*map(_lower_keys, stated.attacks)]):
        unknown += [key for key in fields if key != "parry" and key not in Attack.__struct_fields__]
        attacks.append(read_attack(sheet, fields, stated.parry))
    sheet = replace(sheet, attacks=tuple(attacks)).checked()

    assumptions = []
    if unknown:
        keys = ", ".join(repr(key[:40]) for key in list(dict.fromkeys(unknown))[:20])
        assumptions.append(f"A sheet has no such keys as {keys}, so they were left out.")
    if isinstance(stated.parry, int) and all(attack.range for attack in attacks):
        assumptions.append(f"Parry {stated.parry} was left out, since there is no melee attack to parry with.")
    return Reading(sheet, tuple(assumptions), side=stated.side, tags=stated.tags)


def _by_weapon(attacks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Attacks of one name are one weapon, so what one says of the weapon serves the others that say nothing."""
    weapons: dict[str, dict[str, Any]] = {}
    for fields in reversed(attacks):
        shared = {key: fields[key] for key in (*OF_THE_WEAPON, "unbalanced", "fencing") if key in fields}
        weapons.setdefault(str(fields.get("name")), {}).update(shared)
    return [weapons[str(fields.get("name"))] | fields for fields in attacks]


def read_attack(sheet: Sheet, fields: dict[str, Any], usual_parry: int | UnsetType | None = UNSET) -> Attack:
    """`usual_parry` serves a melee attack that states none."""
    label = f"The attack {str(fields.get('name', ''))[:40]!r}"
    # People write a flat damage, a range or a reach as a bare number.
    texts = {key: str(fields[key]) for key in ("damage", "range", "reach") if type(fields.get(key)) in (int, float)}
    given = {key: value for key, value in fields.items() if value is not None or key == "parry_adjust"}
    attack = _convert(given | texts, Attack, label)
    attack = replace(attack, damage=tidy_damage(attack.damage))
    parry = fields.get("parry", usual_parry)
    if attack.range or parry is UNSET:
        return attack
    return sheet.parrying(attack, None if parry is None else _convert(parry, int, f"{label} has a `parry` that"))


def _body(stated: _Stated) -> Body:
    usual = parse_armor(str(stated.dr))
    if isinstance(stated.body, str):
        body = plan_named(stated.body).wearing(usual)
    else:
        within("The number of hit locations", len(stated.body.locations), 1, MAX_ROWS)
        places = [
            Location(p.name, p.kind, p.penalty, p.rolls, usual if p.dr is None else parse_armor(str(p.dr)))
            for p in stated.body.locations
        ]
        body = Body(stated.body.name, tuple(places))
    within("The number of locations with armor", len(stated.armor), 0, 200)
    for part, dr in stated.armor.items():
        body = armored(body, part, parse_armor(str(dr)))
    return body


def _lower_keys(written: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in written.items()}


def _convert[T](value: object, kind: type[T], label: str) -> T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`").replace(" - at ", " in ")
        raise Refusal(f"{label} cannot be read: {cause[:200]}.") from None
