"""The GM's changes to the fencing module: its numbers, its techniques and its styles."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.structs import fields, replace

from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import find_technique, swashbuckling, techniques
from gmtracker.rules.dice import parse_damage
from gmtracker.rules.legality import NEEDS
from gmtracker.rules.maneuvers import MANEUVERS, POSTURES
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.technique import Default, Effect, Style, Technique
from gmtracker.rules.value import Refusal, one_of, slug, within

MAX_MODIFIER = 30
MAX_OWN_ROWS = 200
EFFECTS = ("declared", "success", "failure", "tie", "triumph", "fumble")


class Part(NamedTuple):
    """One field of a technique, as text. A path such as `declared.my_defense` reaches into an effect."""

    path: str
    text: str
    assumed: bool
    unset: bool


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(f"{v.base}{f'{v.offset:+d}' * bool(v.offset)}" if isinstance(v, Default) else v for v in value)
    return {None: "none"}.get(value, "yes" if value is True else "no" if value is False else str(value))


def parts(row: Technique) -> Iterator[Part]:
    for field in fields(Technique):
        value = getattr(row, field.name)
        if field.name in EFFECTS:
            for inner in fields(Effect):
                path, held = f"{field.name}.{inner.name}", getattr(value, inner.name)
                yield Part(path, _text(held), path in row.assumed, held == inner.default)
        elif field.name not in ("key", "assumed"):
            yield Part(field.name, _text(value), field.name in row.assumed, value == field.default)


def _default(text: str) -> Default:
    base, sign, offset = text.rpartition("-" if text.rfind("-") > text.rfind("+") else "+")
    if sign and offset.strip().isdecimal() and len(offset) < 9:
        return Default(base.strip().lower(), int(sign + offset.strip()))
    return Default(text.lower())


def _read(owner: type[Technique] | type[Effect], name: str, text: str) -> Any:
    kind = next(field.type for field in fields(owner) if field.name == name)
    listed = tuple(item.strip() for item in text.split(",") if item.strip())
    if kind in (tuple[Default, ...], tuple[str, ...]):
        return tuple(map(_default, listed)) if kind == tuple[Default, ...] else listed
    if text.lower() == "none" and type(None) in get_args(kind):
        return None
    try:
        value = {"yes": "true", "no": "false"}.get(text.lower(), text) if kind is bool else text
        return msgspec.convert(value.removeprefix("+"), kind, strict=False)
    except msgspec.ValidationError:
        choices = [repr(choice) for choice in get_args(kind) if isinstance(choice, str)]
        wanted = " or ".join(choices) or ("yes or no" if kind is bool else "a whole number")
        raise Refusal(f"{name} must be {wanted}, not {text[:40]!r}.") from None


def _check_effect(effect: Effect, checks: list[str], options: list[str]) -> None:
    choices = {"my_posture": list(POSTURES), "his_posture": list(POSTURES), "bond": list(BONDS), "unbinds": list(BONDS)}
    for name, allowed in (choices | {"i_roll": checks, "he_rolls": checks, "grants": options}).items():
        if (value := getattr(effect, name)) and value not in allowed:
            raise Refusal(f"{name} can be {', '.join(allowed)}; not {value!r}.")
    within("fp", effect.fp, 0, MAX_MODIFIER)
    for name in ("my_injury", "his_injury"):
        if (text := getattr(effect, name)) not in ("", "margin", "weapon"):
            _check_damage(name, text)


def _check_damage(name: str, text: str) -> None:
    if not text.startswith(("thr", "sw")) and parse_damage(text) is None:
        raise Refusal(f"{name} must be damage such as 1d-3 cr, not {text!r}.")


def check_technique(row: Technique, known: dict[str, Technique]) -> None:
    within("The length of a technique's name", len(row.name.strip()), 1, 60)
    checks, defenses = ([key for key, other in known.items() if other.use == use] for use in ("check", "defense"))
    for holder in (row, *(getattr(row, name) for name in EFFECTS), *row.defaults, *row.resisted_by):
        for field in fields(holder):
            if isinstance(value := getattr(holder, field.name), int):
                within(field.name, value, -MAX_MODIFIER, MAX_MODIFIER)
    within("strikes", row.strikes, 0, MAX_MODIFIER)
    for name, values, allowed in (
        ("needs", row.needs, list(NEEDS)),
        ("excludes", row.excludes, ["*", *known]),
        ("bars", row.bars, defenses),
        ("otherwise", [row.otherwise] * bool(row.otherwise), [k for k in known if known[k].use == row.use]),
        ("first", [row.first] * bool(row.first), checks),
        ("maneuver", [row.maneuver] * bool(row.maneuver), list(MANEUVERS)),
    ):
        if unknown := [value for value in values if value not in allowed]:
            raise Refusal(f"{name} can be {', '.join(allowed)}; not {unknown[0]!r}.")
    if row.cap is not None and any(default.offset > row.cap for default in row.defaults):
        raise Refusal(f"The default of {row.name} cannot be above its cap.")
    if row.deals not in (None, "", "slam"):
        _check_damage("deals", row.deals or "")
    for name in EFFECTS:
        _check_effect(getattr(row, name), checks, [key for key in known if known[key].use in ("attack", "defense")])


def _with_row(rules: Ruleset, row: Technique) -> Ruleset:
    if rules.swashbuckling == "off":
        raise Refusal("Techniques can be changed under the swashbuckling rules: rule swashbuckling on.")
    check_technique(row, techniques(rules) | {row.key: row})
    own = {other.key: other for other in (*rules.techniques, row)}
    within("The number of your own techniques", len(own), 0, MAX_OWN_ROWS)
    return replace(rules, techniques=tuple(own.values()))


def with_field(rules: Ruleset, name: str, path: str, text: str) -> Ruleset:
    """A number that the GM has set is no longer our assumption."""
    row = find_technique(rules, name)
    paths = {slug(part.path): part.path for part in parts(row)}
    if slug(path) not in paths:
        raise Refusal(f"A technique has no part {path!r}. It has, among others: to_hit, damage, defaults, cap.")
    path = paths[slug(path)]
    outer, _, inner = path.partition(".")
    value = _read(Effect if inner else Technique, inner or outer, text.strip())
    value = replace(getattr(row, outer), **{inner: value}) if inner else value
    return _with_row(rules, replace(row, **{outer: value}, assumed=tuple(a for a in row.assumed if a != path)))


def with_copy(rules: Ruleset, original: str, name: str) -> Ruleset:
    if slug(name) in techniques(rules):
        raise Refusal(f"There is already a technique called {name}.")
    row = find_technique(rules, original)
    row = replace(row, excludes=(*row.excludes, row.key))  # it is another way to do that, not one more
    return _with_row(
        rules, replace(row, key=slug(name), name=name.strip(), known_as="", aliases=(), source="", assumed=())
    )


def without_changes(rules: Ruleset, name: str) -> Ruleset:
    """The shipped row or number again. A technique of the GM's own is removed."""
    key = slug(name) if slug(name) in swashbuckling().numbers else find_technique(rules, name).key
    numbers = tuple(number for number in rules.fencing_numbers if number[0] != key)
    return replace(rules, techniques=tuple(row for row in rules.techniques if row.key != key), fencing_numbers=numbers)


def with_number(rules: Ruleset, key: str, value: float) -> Ruleset:
    key = one_of("number", key, swashbuckling().numbers)
    weight = key in ("hilt-weight", "ultralight-up-to", "light-under")
    within(swashbuckling().numbers[key].label, value, 0 if weight else -MAX_MODIFIER, MAX_MODIFIER)
    if not weight and value != round(value):
        raise Refusal(f"{swashbuckling().numbers[key].label} must be a whole number, not {value:g}.")
    return replace(rules, fencing_numbers=tuple((dict(rules.fencing_numbers) | {key: value}).items()))


def with_style(rules: Ruleset, name: str, skills: str, moves: str) -> Ruleset:
    """Add or change a style. Skills and techniques are separated by commas."""
    within("The length of a style's name", len(name.strip()), 1, 60)
    keys = tuple(find_technique(rules, move).key for move in moves.split(",") if move.strip())
    style = Style(name.strip(), tuple(skill.strip() for skill in skills.split(",") if skill.strip()), keys)
    return replace(rules, styles=(*without_style(rules, name).styles, style))


def without_style(rules: Ruleset, name: str) -> Ruleset:
    return replace(rules, styles=tuple(style for style in rules.styles if slug(style.name) != slug(name)))
