"""Hit locations and armor as other programs and stat blocks name them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from gmtracker.formats.notation import SHORT_TYPES
from gmtracker.rules.body import Armor, Body, Kind
from gmtracker.rules.value import slug

THREE_DICE = range(3, 19)

# Tried in order, so that "forearm" is an arm and "eye stalk" an eye.
_KINDS: tuple[tuple[Kind, str], ...] = (
    ("eye", "eye"),
    ("skull", "skull|brain"),
    ("face", "(?<!sur)face|head|jaw|nose|cheek|mouth"),
    ("neck", "neck|throat"),
    ("vitals", "vital|heart"),
    ("groin", "groin|pelvis"),
    ("hand", "hand|extremit"),
    ("foot", "foot|feet|(?<!s)paw|hoof"),
    ("arm", "(?<!sw)arm(?!o)|shoulder|elbow"),
    ("leg", r"leg|thigh|knee|shins?\b"),
    ("limb", "wing|tentacle|limb|branch"),
    ("extremity", r"tail|\bfins?\b"),
    ("torso", "torso|chest|body|abdomen|thorax"),
)


@lru_cache(maxsize=256)
def kind_named(name: str) -> Kind | None:
    name = name.lower()
    return next((kind for kind, words in _KINDS if re.search(words, name)), None)


def split_armor(general: int, versus: Mapping[str, int], flexible: bool = False) -> Armor:
    """`versus` holds whole DRs by the file's own words."""
    split = {}
    for sources, dr in versus.items():
        for source in filter(None, (" ".join(part.split()) for part in re.split("[,/]", sources.lower()))):
            split[SHORT_TYPES.get(source, source)] = dr
    differing = [(source, dr) for source, dr in split.items() if dr != general]
    return Armor(general, tuple(sorted(differing, key=lambda pair: pair[0] != "cr")), flexible)


def covering_every_roll(body: Body, assumptions: list[str]) -> Body:
    """Many home-made hit tables have gaps, and a random hit must land somewhere."""
    spare = set(THREE_DICE).difference(*(place.rolls for place in body.locations))
    if not spare:
        return body
    if len(body.locations) > 1:
        assumptions.append(f"Its hit table leaves {len(spare)} of the 16 rolls out; those hit the {body.torso.name}.")
    filled = replace(body.torso, rolls=tuple(sorted({*spare, *body.torso.rolls})))
    return replace(body, locations=tuple(filled if place is body.torso else place for place in body.locations))


def armored(body: Body, part: str, dr: Armor) -> Body:
    """The body with this DR on one location ("Left Arm") or on all of a kind ("arms")."""
    names = locations_named(body, part) or {body.find(part).name}
    return replace(body, locations=tuple(replace(p, dr=dr) if p.name in names else p for p in body.locations))


def locations_named(body: Body, part: str) -> set[str]:
    wanted = {"feet": "foot"}.get(slug(part), slug(part))
    groups = {"head": ("skull", "face"), "limb": ("arm", "leg", "limb"), "body": ("torso", "vitals", "groin")}
    kinds = groups.get(wanted.removesuffix("s"), (wanted.removesuffix("s"),))
    named = {place.name for place in body.locations if slug(place.name) == wanted}
    alike = {place.name for place in body.locations if place.kind in kinds or slug(place.name).split("-")[-1] in kinds}
    return named or alike
