"""The exact odds of what a blow that has landed will do, by counting every roll of its dice and tables."""

from functools import cache, lru_cache

from gmtracker.rules.body import HEAD
from gmtracker.rules.criticals import BODY_BLOWS, HEAD_BLOWS, CriticalHit
from gmtracker.rules.dice import Damage
from gmtracker.rules.fragments import fragment_chances, fragment_of
from gmtracker.rules.injury import (
    Blow,
    Exposure,
    Scale,
    Wounding,
    exposure,
    heeds_source,
    random_locations,
    scale_of,
    with_critical,
)
from gmtracker.rules.memory import remembered
from gmtracker.rules.rolls import chance, ways
from gmtracker.rules.sheet import Sheet

type Chances = tuple[tuple[int, float], ...]
type Variant = tuple[Exposure, Scale, float]
type Way = tuple[Wounding, Scale, float]
_AS_ROLLED = Scale(False, 1, False, None)


@lru_cache(maxsize=256)
def _basic_damage(damage: Damage, scale: Scale) -> Chances:
    if scale.maximum:
        return ((scale.basic(damage, 0), 1),)
    if scale != _AS_ROLLED:
        return tuple([(scale.basic(damage, rolled), often) for rolled, often in _basic_damage(damage, _AS_ROLLED)])
    return tuple([(damage.total(pips), count / 6**damage.dice) for pips, count in ways(damage.dice)])


def damage_rolls(damage: Damage) -> Chances:
    return _basic_damage(damage, _AS_ROLLED)


def critical_blows(sheet: Sheet, blow: Blow, behind: bool) -> list[tuple[Blow, float]]:
    """Each thing that the table of critical hits can make of a blow, with its chance."""
    found: dict[Blow, float] = {}
    for total, count in ways(3):
        struck = with_critical(sheet, blow, total, behind)
        found[struck] = found.get(struck, 0) + count / 216
    return list(found.items())


@cache
def _critical_rows(head: bool) -> tuple[tuple[int, tuple[tuple[CriticalHit, float], ...]], ...]:
    """The rows of the table with their chances, under one total for all those that meet the same armor."""
    totals: dict[object, int] = {}
    groups: dict[int, dict[CriticalHit, float]] = {}
    for total, count in ways(3):
        row = (HEAD_BLOWS if head else BODY_BLOWS)[total]
        group = groups.setdefault(totals.setdefault((row.dr, row.major, row.eye), total), {})
        like = CriticalHit("", row.times, row.maximum)
        group[like] = group.get(like, 0) + count / 216
    return tuple((total, tuple(group.items())) for total, group in groups.items())


def undiced(sheet: Sheet, blow: Blow) -> Blow:
    """Without what sets one weapon apart from another of its damage type, so that they share their variants."""
    kind = blow.damage._replace(dice=0, adds=0, multiplier=1)
    return blow._replace(damage=kind, source=blow.source * heeds_source(sheet), fragments=None)


@remembered
def _variants(sheet: Sheet, blow: Blow, random: bool, critical: bool, behind: bool) -> tuple[Variant, ...]:
    """What the tables of locations and of critical hits can make of a blow, with the chance of each."""
    placed = {blow.location: 1.0}
    if random:
        placed = {}
        for total, count in ways(3):
            for place in (places := random_locations(sheet, total, behind)):
                placed[place] = placed.get(place, 0) + count / 216 / len(places)
    found = []
    for place, share in placed.items():
        there = blow._replace(location=place) if random else blow
        if not critical:
            found.append((exposure(sheet, there), scale_of(there), share))
            continue
        for total, rows in _critical_rows(place.kind in HEAD):
            exposed = exposure(sheet, with_critical(sheet, there, total, behind))
            for row, often in rows:
                found.append((exposed, Scale(row.maximum, row.times, blow.half_damage, blow.blast), share * often))
    return tuple(found)


def ways_to_wound(sheet: Sheet, blow: Blow, random: bool, critical: bool, behind: bool) -> tuple[Way, ...]:
    """For a blow that is `undiced`: the variants that differ in the injury that they do."""
    found: dict[tuple[Wounding, Scale], float] = {}
    for exposed, scale, share in _variants(sheet, blow, random, critical, behind):
        found[exposed.wounding, scale] = found.get((exposed.wounding, scale), 0) + share
    return tuple([(wounding, scale, share) for (wounding, scale), share in found.items()])


@lru_cache(maxsize=256)
def _injuries(wounding: Wounding) -> dict[int, int]:
    """By basic damage. It fills as it is used, since every weapon of a type meets the same few woundings."""
    return {}


@lru_cache(maxsize=1024)
def _mean(wounding: Wounding, damage: Damage, scale: Scale) -> float:
    injuries, mean = _injuries(wounding), 0.0
    for basic, often in _basic_damage(damage, scale):
        if basic not in injuries:
            injuries[basic] = min(wounding.whole(basic), wounding.most)
        mean += often * injuries[basic]
    return mean


def mean_over(found: tuple[Way, ...], damage: Damage) -> float:
    return sum([share * _mean(wounding, damage, scale) for wounding, scale, share in found])


@remembered
def mean_injury(sheet: Sheet, blow: Blow, random: bool = False, critical: bool = False, behind: bool = False) -> float:
    found = ways_to_wound(sheet, undiced(sheet, blow), random, critical, behind)
    return mean_over(found, blow.damage) + mean_of_fragments(sheet, blow)


def mean_of_fragments(sheet: Sheet, blow: Blow) -> float:
    if not blow.fragments:
        return 0
    hits = sum(number * often for number, often in enumerate(fragment_chances(blow.fragments.value)))
    return hits * mean_injury(sheet, fragment_of(blow, sheet.body.torso), random=True)


@remembered
def withstood(sheet: Sheet, blow: Blow, random: bool, critical: bool, behind: bool, steadiness: int | None) -> Chances:
    """Each injury short of fragments, with the chance that he takes just that and is neither knocked down nor lamed.

    `steadiness` is his knockdown roll before the location's modifier, or None if he never has to make one.
    """
    found: dict[int, float] = {}
    for exposed, scale, share in _variants(sheet, undiced(sheet, blow), random, critical, behind):
        wounding = exposed.wounding
        for basic, often in _basic_damage(blow.damage, scale):
            whole = wounding.whole(basic)
            if exposed.fells and whole >= exposed.cripples_at:
                continue
            injury = whole if whole < wounding.most else wounding.most
            if steadiness is not None and (modifier := exposed.knockdown(basic, injury)) is not None:
                often *= chance(steadiness + modifier)
            found[injury] = found.get(injury, 0) + share * often
    return tuple(found.items())
