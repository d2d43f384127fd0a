"""Encounters and records as rows of facts, and back. It goes by the structs' own fields, whatever they are."""

from collections.abc import Iterable
from functools import cache
from itertools import compress
from operator import is_not
from typing import Any

from msgspec import Struct, defstruct
from msgspec.structs import astuple, fields, replace

from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.rules.sheet import Sheet
from gmtracker.store.encoding import decoder, encode, encode_all
from gmtracker.store.records import Record
from gmtracker.store.sheets import Sheets

type Key = tuple[str, int, str]  # kind, owner, part
type Facts = dict[Key, str | None]

ENCOUNTER = "Encounter"
# Each combatant is a fact, whose kind is the field that holds him. Every other field is one fact.
_ROSTERS = tuple(field.name for field in fields(Encounter) if field.type == dict[int, Combatant])
_PARTS = {field.name: field.type for field in fields(Encounter) if field.name not in ("id", *_ROSTERS)}
ENCOUNTER_KINDS = (ENCOUNTER, *_ROSTERS)


@cache
def _sheet_fields(kind: type[Struct]) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if field.type is Sheet)


@cache
def _as_stored(kind: type[Struct]) -> type[Struct]:
    """A twin of the struct, with a digest in the place of each sheet."""
    return defstruct(kind.__name__, [(name, str) for name in _sheet_fields(kind)], bases=(kind,), frozen=True)


def decode_all[S: Struct](kind: type[S], texts: Iterable[str], sheets: Sheets) -> list[S]:
    names = _sheet_fields(kind)
    if not names:
        return list(map(decoder(kind), texts))
    stored = list(map(decoder(_as_stored(kind)), texts))
    sheets.load(getattr(one, name) for one in stored for name in names)
    return [kind(*astuple(replace(one, **{name: sheets[getattr(one, name)] for name in names}))) for one in stored]


def _encode_structs[S: Struct](kind: type[S], values: list[S], sheets: Sheets) -> list[str]:
    for name in _sheet_fields(kind):
        values = [replace(value, **{name: sheets.digest(getattr(value, name))}) for value in values]
    return encode_all(values, _as_stored(kind))


def record_facts(records: dict[tuple[type[Record], int], Record | None], sheets: Sheets) -> Facts:
    return {
        (kind.__name__, owner, ""): _encode_structs(kind, [new], sheets)[0] if new else None
        for (kind, owner), new in records.items()
    }


def changed_combatants(before: dict[int, Combatant], after: dict[int, Combatant]) -> list[Combatant]:
    if before is after:
        return []
    replaced = compress(after.values(), map(is_not, map(before.get, after), after.values(), strict=True))
    return [now for now in replaced if before.get(now.id) != now]


def encounter_facts(owner: int, before: Encounter | None, after: Encounter | None, sheets: Sheets) -> Facts:
    """Only what differs. An encounter that is None does not exist."""
    facts: Facts = {}
    for part, kind in _PARTS.items():
        value = getattr(after, part, None)
        if after is None:
            facts[ENCOUNTER, owner, part] = None
        elif before is None or (value is not getattr(before, part) and value != getattr(before, part)):
            facts[ENCOUNTER, owner, part] = encode(value, kind)
    for roster in _ROSTERS:
        earlier, later = getattr(before, roster, {}), getattr(after, roster, {})
        if changed := changed_combatants(earlier, later):
            texts = _encode_structs(Combatant, changed, sheets)
            facts |= {(roster, owner, str(one.id)): text for one, text in zip(changed, texts, strict=True)}
        if len(earlier) + sum(combatant.id not in earlier for combatant in changed) != len(later):
            facts |= {(roster, owner, str(who)): None for who in earlier.keys() - later.keys()}
    return facts


def patched(encounter: Encounter, facts: Facts, sheets: Sheets) -> Encounter:
    """The encounter with those of these facts that are its own. Combatants whom they leave alone stay the same."""
    values: dict[str, Any] = {}
    rosters: dict[str, dict[int, str | None]] = {}
    for (kind, owner, part), text in facts.items():
        if owner == encounter.id and kind in _ROSTERS:
            rosters.setdefault(kind, {})[int(part)] = text
        elif owner == encounter.id and kind == ENCOUNTER and text and part in _PARTS:
            values[part] = decoder(_PARTS[part])(text)
    for roster, texts in rosters.items():
        values[roster] = updated(getattr(encounter, roster), Combatant, texts, sheets)
    return replace(encounter, **values)


def updated[S: Struct](
    known: dict[int, S], kind: type[S], texts: dict[int, str | None], sheets: Sheets
) -> dict[int, S]:
    """A new dict in the order of the ids, with these values read in and those that are None left out."""
    present = {key: text for key, text in texts.items() if text}
    merged = known | dict(zip(present, decode_all(kind, present.values(), sheets), strict=True))
    return {key: merged[key] for key in sorted(merged) if key in present or key not in texts}
