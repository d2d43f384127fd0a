"""A GCS body plan, with the DR that GCS worked out for each location."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gmtracker.formats.anatomy import THREE_DICE, covering_every_roll, kind_named, split_armor
from gmtracker.formats.gcs.rows import Feature, Row, check_depth, live_features
from gmtracker.rules.body import HUMANOID, SKULL_DR, Armor, Body, Kind, Location
from gmtracker.rules.sheet import MAX_ROWS
from gmtracker.rules.value import within

_FLEXIBLE = re.compile(r"(?<!not )(?<!-)\bflexible\b|tough skin", re.IGNORECASE)
_LIMITING = re.compile(r"(?i)limited|(?:semi-)?ablative|directional")


def read_body(settings: Row, features: list[Feature], brainless: bool, assumptions: list[str]) -> Body:
    table = settings.part("body_type" if "body_type" in settings.fields else "hit_locations")
    rows = list(_flattened(table, None, 0))
    if not rows:
        assumptions.append("The sheet has no hit locations, so it is taken as a humanoid with no DR.")
        return HUMANOID
    within("The number of hit locations", len(rows), 1, MAX_ROWS)
    flexible = _flexible_at(features)
    on_three_dice = table.text("roll").strip() in ("", "3d", "3d6")
    places: dict[tuple[str, int, Armor], Location] = {}
    torso, roll = None, THREE_DICE.start
    for row, kind, depth in rows:
        slots = 0 if depth or not on_three_dice else max(row.whole("slots"), 0)
        rolls = tuple(total for total in THREE_DICE if roll <= total < roll + slots)
        roll += slots
        # The rules add the skull's 2 themselves, except where there is no brain for it to guard.
        own = 0 if kind != "skull" else row.whole("dr_bonus") if brainless else SKULL_DR
        name = " ".join(row.text("table_name", "choice_name", "id").split()) or kind.title()
        sources = flexible.get(row.text("id").lower(), []) + flexible.get("all", [])
        place = Location(name, kind, row.whole("hit_penalty"), rolls, _armor(row, own, bool(sources) and all(sources)))
        key = (name, place.penalty, place.dr)
        places[key] = replace(place, rolls=places[key].rolls + rolls) if key in places else place
        if torso is None and row.text("id").lower() == "torso":
            torso = key
    name = table.name.strip() or "Custom"
    body = Body(name, tuple(places.values()))
    if torso and body.torso is not places[torso]:
        body = Body(name, (places.pop(torso), *places.values()))
    return covering_every_roll(body, assumptions)


def _flattened(table: Row, parent: Kind | None, depth: int) -> Iterator[tuple[Row, Kind, int]]:
    """The parts in a sub-table can be aimed at, and take a wound as their parent does unless their name says more."""
    check_depth(depth)
    for row in table.rows("locations"):
        unknown: Kind = "limb" if row.whole("hit_penalty") in (-2, -3) else "torso"
        kind = kind_named(row.text("id")) or kind_named(row.text("table_name")) or parent or unknown
        yield row, kind, depth
        yield from _flattened(row.part("sub_table"), kind, depth + 1)


def _armor(row: Row, own: int, flexible: bool) -> Armor:
    """Every key but "all" is an adjustment to it. Early files have one plain number."""
    calc = row.part("calc")
    split = calc.part("dr")
    total = split.whole("all") + calc.whole("dr")
    within("DR", total, -100_000, 100_000)
    versus = {source: max(total + split.whole(source), 0) - own for source in split.fields if source != "all"}
    return split_armor(max(total, 0) - own, versus, flexible and total > own)


def _flexible_at(features: list[Feature]) -> dict[str, list[bool]]:
    """For each location's id, whether each layer of armor on it is flexible. GCS says so only in words."""
    layers: dict[str, list[bool]] = {}
    owners: dict[Row, bool] = {}
    for feature in features:
        general = feature.row.text("specialization").lower() in ("", "all")
        if feature.type == "dr_bonus" and feature.amount > 0 and general:
            owner = feature.owner
            if owner not in owners:
                words = [owner.name, owner.notes, *(modifier.name for modifier in owner.modifiers)]
                owners[owner] = bool(_FLEXIBLE.search("; ".join(words)))
            listed = feature.row.fields.get("locations")
            for place in listed if isinstance(listed, list) else [feature.row.text("location")]:
                layers.setdefault(str(place).lower(), []).append(owners[owner])
    return layers


def doubts_about_dr(traits: list[Row], body: Body) -> Iterator[str]:
    """GCS adds up the bonuses that a trait lists, whatever its modifiers say, and some traits list none."""
    natural = [row for row in traits if row.name.startswith("Damage Resistance") and row.level]
    for row in natural:
        limits = [" ".join((part.name, part.notes)).strip() for part in row.modifiers if _LIMITING.match(part.name)]
        title = f"Damage Resistance {row.level:g}" + f" ({'; '.join(limits)[:100]})" * bool(limits)
        bonuses = [feature.row for feature in live_features(row) if feature.type == "dr_bonus"]
        if not bonuses or not (body.torso.dr.general or body.torso.dr.versus or limits):
            yield f"The file's DR leaves out its {title}. Add it on the sheet if it applies."
        elif limits and any(bonus.text("specialization").lower() in ("", "all") for bonus in bonuses):
            yield f"The file counts its {title} as plain DR, against everything. Mend that on the sheet."
