"""The exact odds of what a blow that has landed will do, by counting every roll of its dice and tables."""

from functools import cache, lru_cache

from gmtracker.rules.body import HEAD
from gmtracker.rules.criticals import BODY_BLOWS, HEAD_BLOWS
from gmtracker.rules.dice import Damage
from gmtracker.rules.injury import (
    Blow,
    Exposure,
    Scale,
    exposure,
    heeds_source,
    random_locations,
    scale_of,
    with_critical,
)
from gmtracker.rules.rolls import chance, ways
from gmtracker.rules.sheet import Sheet

Chances = tuple[tuple[int, float], ...]
Variant = tuple[Exposure, Scale, float]


@lru_cache(maxsize=512)
def _basic_damage(damage: Damage, scale: Scale) -> Chances:
    found: dict[int, float] = {}
    for pips, count in ways(damage.dice):
        basic = scale.basic(damage, damage.total(pips))
        found[basic] = found.get(basic, 0) + count / 6**damage.dice
    return tuple(found.items())


@cache
def _critical_rolls(head: bool) -> Chances:
    """One total for each thing that the critical table can do to injury, with the chance of that thing."""
    totals: dict[object, int] = {}
    found: dict[int, float] = {}
    for total, count in ways(3):
        row = (HEAD_BLOWS if head else BODY_BLOWS)[total]
        like = totals.setdefault((row.times, row.maximum, row.dr, row.major, row.eye), total)
        found[like] = found.get(like, 0) + count / 216
    return tuple(found.items())


@lru_cache(maxsize=1024)
def _variants(sheet: Sheet, blow: Blow, random: bool, critical: bool, behind: bool) -> tuple[Variant, ...]:
    placed = [(blow, 1.0)]
    if random:
        rolled = [(random_locations(sheet, total, behind), count / 216) for total, count in ways(3)]
        placed = [(blow._replace(location=place), share / len(places)) for places, share in rolled for place in places]
    found: dict[tuple[Exposure, Scale], float] = {}
    for there, share in placed:
        twists = _critical_rolls(there.location.kind in HEAD) if critical else ((0, 1),)
        for total, often in twists:
            twisted = with_critical(sheet, there, total, behind) if critical else there
            way = exposure(sheet, twisted), scale_of(twisted)
            found[way] = found.get(way, 0) + share * often
    return tuple((*way, share) for way, share in found.items())


def variants(sheet: Sheet, blow: Blow, random: bool, critical: bool, behind: bool) -> tuple[Variant, ...]:
    """What the tables of locations and of critical hits can make of a blow, with the chance of each."""
    # The dice are left out, so that all the weapons of one damage type share the answer.
    kind = blow.damage._replace(dice=0, adds=0, multiplier=1)
    return _variants(
        sheet, blow._replace(damage=kind, source=blow.source * heeds_source(sheet)), random, critical, behind
    )


@lru_cache(maxsize=4096)
def _mean(exposed: Exposure, damage: Damage, scale: Scale) -> float:
    whole, most, mean = exposed.whole, exposed.most, 0.0
    for basic, often in _basic_damage(damage, scale):
        injury = whole(basic)
        mean += often * (injury if injury < most else most)
    return mean


@lru_cache(maxsize=2048)
def mean_injury(sheet: Sheet, blow: Blow, random: bool = False, critical: bool = False, behind: bool = False) -> float:
    found = variants(sheet, blow, random, critical, behind)
    return sum([share * _mean(exposed, blow.damage, scale) for exposed, scale, share in found])


@lru_cache(maxsize=1024)
def withstood(sheet: Sheet, blow: Blow, critical: bool, behind: bool, steadiness: int | None) -> Chances:
    """Each injury, with the chance that he takes just that and is neither knocked down nor lamed.

    `steadiness` is his knockdown roll before the location's modifier, or None if he never has to make one.
    """
    found: dict[int, float] = {}
    for exposed, scale, share in variants(sheet, blow, False, critical, behind):
        for basic, often in _basic_damage(blow.damage, scale):
            whole = exposed.whole(basic)
            if exposed.fells and whole >= exposed.cripples_at:
                continue
            injury = min(whole, exposed.most)
            if steadiness is not None and (modifier := exposed.knockdown(basic, injury)) is not None:
                often *= chance(steadiness + modifier)
            found[injury] = found.get(injury, 0) + share * often
    return tuple(found.items())
