"""A GCS character, versions 2 to 5. What GCS worked out when saving is read, not worked out again."""

from typing import Any

from gmtracker.formats.arsenal import armed
from gmtracker.formats.gcs.body import doubts_about_dr, read_body
from gmtracker.formats.gcs.equipment import Item, carried, defense_bonus, load
from gmtracker.formats.gcs.rows import Feature, Row, attribute_bonus, live_features
from gmtracker.formats.gcs.traits import trait_lines
from gmtracker.formats.gcs.weapons import Mode, best_block, read_modes, with_parry
from gmtracker.formats.notation import pounds
from gmtracker.formats.portrait import read_portrait
from gmtracker.formats.reading import NotACreature, Reading
from gmtracker.formats.stated import stated_sheet, with_basic_damage
from gmtracker.rules.sheet import MAX_ROWS, Pool, Sheet, Skill, Spell
from gmtracker.rules.strength import basic_lift
from gmtracker.rules.value import Refusal, within

_NEWEST = 5
_SCORES = {name: name for name in ("st", "dx", "iq", "ht", "hp", "will", "per")} | {"speed": "basic_speed"}
_LOAD_LIMITS = (1, 2, 3, 6)  # times Basic Lift (B17)


def read_gcs(fields: dict[str, Any], file_stem: str) -> Reading:
    document, assumptions = Row(fields), list[str]()
    _check_kind(document, assumptions)
    profile, settings, calc = document.part("profile"), document.part("settings"), document.part("calc")
    attributes = {row.text("attr_id").lower(): row.part("calc") for row in document.rows("attributes")}
    values = {key: value for key, row in attributes.items() if (value := _value(key, row)) is not None}
    traits = [*document.tree("traits"), *document.tree("advantages")]
    skills, spells, items = list(document.tree("skills")), list(document.tree("spells")), carried(document)
    features = [feature for row in traits for feature in live_features(row, own=not row.container)]
    features += [feature for row in skills + spells for feature in live_features(row)]
    features += [feature for item in items for feature in item.features]

    lifting_st = values.get("lifting_st", values.get("st", 10)) + _bonus(calc, features, "lifting_st")
    db = defense_bonus(items, assumptions)
    dodge, move, halved = _unhalved(values, calc, _bonus(calc, features, "dodge"), assumptions)
    saved_load, encumbrance = _encumbrance(document, int(lifting_st), halved, assumptions)
    sheet = Sheet(
        name=profile.name or file_stem or "Unnamed",
        sm=profile.whole("SM") + attribute_bonus(features, "sm"),
        encumbrance=encumbrance,
        db=db.total,
        male=not profile.text("gender").strip().lower().startswith(("f", "w", "none")),
        traits=trait_lines(traits, int(lifting_st - values.get("st", 10)), assumptions),
        skills=tuple(dict.fromkeys(Skill(_skill_title(row), level) for row in skills if (level := _level(row)))),
        spells=tuple(Spell(row.name, level, row.text("casting_cost")) for row in spells if (level := _level(row))),
        pools=_pools(settings, values),
        portrait=read_portrait(profile.text("portrait"), assumptions),
    )
    scores: dict[str, float | None] = {name: max(values[key], 0) for name, key in _SCORES.items() if key in values}
    scores |= {name: values[name] for name in ("will", "per") if name in values}  # these two can be sold below 0
    scores |= {"fp": max(values.get("fp", 0), 0) or None, "move": move, "dodge": max(dodge - db.inside, 1)}
    sheet = stated_sheet(sheet, scores, assumptions)
    sheet = with_basic_damage(sheet, calc.text("thrust"), calc.text("swing"))

    known = {row.name.lower(): _level(row) for row in sorted(skills, key=_level)}
    modes = [mode for row in traits + skills + spells if "weapons" in row.fields for mode in read_modes(row, known)]
    modes += [mode for item in items for mode in read_modes(item.row, known, item)]
    within("The number of attacks", len(modes), 0, MAX_ROWS)
    sheet = sheet.stating(
        block=best_block(sheet, modes, db.inside, assumptions),
        body=read_body(settings, features, sheet.has("no brain"), assumptions),
        notes=_notes(document, traits, modes, items),
    )
    assumptions += doubts_about_dr(traits, sheet.body)
    sheet = armed(sheet, (with_parry(sheet, mode, db.inside, saved_load) for mode in modes)).checked()
    hp, fp = (_current(attributes.get(pool), getattr(sheet, pool)) for pool in ("hp", "fp"))
    return Reading(sheet, tuple(dict.fromkeys(assumptions)), hp, fp)


def _check_kind(document: Row, assumptions: list[str]) -> None:
    kind, version = document.text("type"), document.whole("version")
    scored = isinstance(listed := document.fields.get("attributes"), list) and "attr_id" in str(listed[:1])
    if kind != "character" and (kind or not (scored or "profile" in document.fields)):
        raise NotACreature("It is not a character, but a template, a list or a settings file.")
    if not scored and (version < 2 or "ST" in document.fields):
        raise Refusal("It is a GCS version 1 file, which holds no finished scores. Save it again with GCS 4.37.")
    if not any(row.part("calc").fields for row in document.rows("attributes")):
        raise Refusal("It holds no finished scores. Open it in GCS and save it again.")
    if version > _NEWEST:
        assumptions.append(f"It is a version {version} file, newer than this reader knows: compare it with GCS.")


def _value(key: str, calc: Row) -> float | None:
    value = calc.number("value")
    if value is None and "value" in calc.fields and key in (*_SCORES.values(), "fp", "basic_move"):
        raise Refusal(f"It is damaged: the value of {key!r} is {str(calc.fields['value'])[:20]!r}, not a number.")
    if value is None:
        return 0 if calc.fields else None
    return value if key == "basic_speed" else int(value)


def _bonus(calc: Row, features: list[Feature], name: str) -> int:
    if calc.fields:
        return calc.whole(f"{name}_bonus")
    return attribute_bonus(features, "st", "lifting_only") if name == "lifting_st" else attribute_bonus(features, name)


def _unhalved(values: dict[str, float], calc: Row, bonus: int, assumptions: list[str]) -> tuple[int, int, bool]:
    """Dodge and Move are saved halved at low HP or FP. They are rebuilt, since doubling is wrong half of the time."""
    saved_dodge, saved_move = (_unencumbered(calc, key) for key in ("dodge", "move"))
    speed = values.get("basic_speed", (values.get("dx", 10) + values.get("ht", 10)) / 4)
    move = int(values.get("move", values.get("basic_move", speed if saved_move is None else saved_move)))
    dodge = max(int(values.get("dodge", max(speed, 0) + 3)) + bonus, 1)
    if saved_dodge is None or saved_dodge == dodge:
        return dodge, max(move, 0), False
    if saved_dodge > dodge or "basic_speed" not in values:
        return saved_dodge, max(move, 0), False
    assumptions.append("GCS saved Dodge and Move halved, for low or zero HP or FP; the full scores are rebuilt.")
    return dodge, max(move, 0), True


def _unencumbered(calc: Row, key: str) -> int | None:
    levels = calc.fields.get(key)
    return levels[0] if isinstance(levels, list) and levels and type(levels[0]) is int else None


def _encumbrance(document: Row, lifting_st: int, halved: bool, assumptions: list[str]) -> tuple[int, int]:
    """The level that is inside the saved scores, and the true one: GCS lowers Basic Lift at low FP."""
    weight, saved = load(document), pounds(document.part("calc").text("basic_lift"))
    rebuilt = float(basic_lift(max(lifting_st, 0)))
    if document.part("settings").text("damage_progression") == "knowing_your_own_strength":
        rebuilt = round(2 * 10 ** (min(lifting_st, 100) / 10), 1)
    if saved is None:
        saved = rebuilt
        if weight:
            assumptions.append(f"This early file has no weight totals; its load is added up as {weight:g} lb.")
    lifts = saved, max(saved, rebuilt) if halved else saved
    inside, true = (sum(weight > round(limit * lift, 4) for limit in _LOAD_LIMITS) for lift in lifts)
    return inside, true


def _level(row: Row) -> int:
    return max(row.part("calc").whole("level"), 0) if row.name else 0


def _skill_title(row: Row) -> str:
    """A technique's specialty is the skill that it belongs to."""
    default = row.part("default")
    specialty = row.text("specialization") or default.text("name") or default.part("name").text("qualifier")
    name = row.name.strip()
    return f"{name} ({specialty})" if specialty and specialty != name and "(" not in name else name


def _pools(settings: Row, values: dict[str, float]) -> tuple[Pool, ...]:
    return tuple(
        Pool(row.text("full_name", "name", "id"), int(values[key]))
        for row in settings.rows("attributes")
        if row.text("type") == "pool" and (key := row.text("id").lower()) not in ("hp", "fp") and values.get(key, 0) > 0
    )


def _current(pool: Row | None, maximum: int | None) -> int | None:
    if pool is None or not maximum or pool.number("current") in (None, maximum):
        return None
    return min(pool.whole("current"), maximum)


def _notes(document: Row, traits: list[Row], modes: list[Mode], items: list[Item]) -> str:
    own = [row.part("calc").text("resolved_text") or row.text("markdown", "text") for row in document.tree("notes")]
    remarks = [f"{mode.attack.label}: {mode.notes}" for mode in modes if mode.notes]
    remarks += [f"{row.name}: {notes}" for row in traits if (notes := row.notes)]
    gear = "; ".join(item.row.name + (f" x{item.quantity:g}" if item.quantity != 1 else "") for item in items)
    parts = [*own, "\n".join(dict.fromkeys(remarks)), gear and f"Equipment: {gear}"]
    return "\n\n".join("\n".join(part.strip().splitlines()) for part in parts if part.strip())
