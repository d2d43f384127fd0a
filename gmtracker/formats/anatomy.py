"""Hit locations and armor as other programs and stat blocks name them."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gmtracker.formats.notation import SHORT_TYPES
from gmtracker.rules.body import Armor, Body, Kind, parse_armor
from gmtracker.rules.value import slug

THREE_DICE = range(3, 19)

# Tried in order, so that "forearm" is an arm and "eye stalk" an eye.
_KINDS: tuple[tuple[Kind, str], ...] = (
    ("eye", "eye"),
    ("skull", "skull|brain"),
    ("face", "face|head|jaw|nose|cheek|mouth"),
    ("neck", "neck|throat"),
    ("vitals", "vital|heart"),
    ("groin", "groin|pelvis"),
    ("hand", "hand|extremit"),
    ("foot", "foot|feet|paw|hoof"),
    ("arm", "arm(?!o)|shoulder|elbow"),
    ("leg", "leg|thigh|knee|shin"),
    ("limb", "wing|tentacle|limb|branch"),
    ("extremity", r"tail|\bfins?\b"),
    ("torso", "torso|chest|body|abdomen|thorax"),
)
_LAYER = re.compile(r"(?<!hardened )(?<![\d.x×])(?P<dr>\d{1,6})(?:/(?P<cr>\d{1,6}))?(?P<star>\*)?")
_ELEMENTS = {"fire": "burn", "heat": "burn", "acid": "cor"}


def kind_named(name: str) -> Kind | None:
    name = name.lower()
    return next((kind for kind, words in _KINDS if re.search(words, name)), None)


def split_armor(general: int, versus: Mapping[str, int], flexible: bool = False) -> Armor:
    """`versus` holds whole DRs by the file's own words. The rules know fire only as burning, and acid as corrosion."""
    split = {}
    for sources, dr in versus.items():
        for source in filter(None, (" ".join(part.split()) for part in re.split("[,/]", sources.lower()))):
            split[SHORT_TYPES.get(source) or _ELEMENTS.get(source, source)] = dr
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
    names = _named(body, part) or {body.find(part).name}
    return replace(body, locations=tuple(replace(p, dr=dr) if p.name in names else p for p in body.locations))


def read_armor(body: Body, written: str, by_location: Sequence[str], assumptions: list[str]) -> tuple[Body, list[str]]:
    """The body in DR such as "4/2* (torso), 2 (limbs)" and ["Skull 6"], and the Hardened trait if it is mentioned."""
    written = written[:500].lower()
    layers = list(_LAYER.finditer(written))
    flexible = bool(re.search(r"tough skin|flexible", written))
    for number, layer in enumerate(layers):
        dr = Armor(
            int(layer["dr"]), (("cr", int(layer["cr"])),) if layer["cr"] else (), flexible or bool(layer["star"])
        )
        words = re.findall(
            r"[a-z+-]+", written[layer.end() : layers[number + 1].start() if layers[number + 1 :] else None]
        )
        before = re.findall(r"[a-z]+", written[: layer.start()].rpartition(",")[2].rpartition("(")[2])
        parts = [word for word in words or before[-1:] if _named(body, word)]
        if number == 0 and ("only" not in words or not parts):
            body = body.wearing(dr)
            if set(words) - {"tough", "skin", "flexible", "hardened"} and len(layers) == 1:
                assumptions.append(f"DR {dr} is used everywhere and against everything; the text says {written!r}.")
        elif words[:1] == ["vs"] and words[1:]:
            body = body.wearing(
                split_armor(
                    body.torso.dr.general, {**dict(body.torso.dr.versus), words[1]: dr.general}, body.torso.dr.flexible
                )
            )
        elif "elsewhere" in words:
            torso = body.torso.dr
            body = armored(armored(body.wearing(dr), "body", torso), "torso", torso)
        elif not parts:
            assumptions.append(f"DR is given as {written!r}; {body.torso.dr} is used where no location is named.")
        for part in parts:
            body = armored(body, "body" if part == "torso" else part, dr)
    for entry in by_location[:200]:
        found = re.fullmatch(r"(.{1,60}?):? (-?\d+(?:/-?\d+)?\*?(?:, -?\d+ vs [^,]+)*)", entry.strip())
        if found and _named(body, found[1]):
            body = armored(body, found[1], parse_armor(found[2]))
        else:
            assumptions.append(f"The DR {entry[:60]!r} fits no location of its body, and was left out.")
    hardened = re.search(r"hardened ?(\d)?", written)
    return body, [f"Hardened {hardened[1] or 1}"] if hardened else []


def _named(body: Body, part: str) -> set[str]:
    wanted = {"feet": "foot"}.get(slug(part), slug(part))
    groups = {"head": ("skull", "face"), "limb": ("arm", "leg", "limb"), "body": ("torso", "vitals", "groin")}
    kinds = groups.get(wanted.removesuffix("s"), (wanted.removesuffix("s"),))
    named = {place.name for place in body.locations if slug(place.name) == wanted}
    alike = {place.name for place in body.locations if place.kind in kinds or slug(place.name).split("-")[-1] in kinds}
    return named or alike
