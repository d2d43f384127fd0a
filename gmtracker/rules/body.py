"""Body plans: hit locations and the DR on each (B398, B552)."""

import re
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from gmtracker.rules.dice import DAMAGE_TYPES, PIERCING
from gmtracker.rules.memory import remembered
from gmtracker.rules.value import Refusal, Value, slug

# How a location takes a wound. A wing or tentacle is a limb, and a tail or fin an extremity.
Kind = Literal[
    "eye", "skull", "face", "neck", "torso", "vitals", "groin", "arm", "hand", "leg", "foot", "limb", "extremity"
]
LIMBS = frozenset({"arm", "leg", "limb"})
EXTREMITIES = frozenset({"hand", "foot", "extremity"})
LEGS = frozenset({"leg", "foot"})
HEAD = frozenset({"skull", "face", "eye"})
SKULL_DR = 2


def on_shield_side(part: str) -> bool:
    """A shield is taken to be on the left arm, and a weapon in the right hand."""
    return "left" in part.lower()


class Armor(Value, frozen=True):
    """The DR of one location, without the skull's own 2. `versus` holds whole DRs for some damage types ("cr")."""

    general: int = 0
    versus: tuple[tuple[str, int], ...] = ()
    flexible: bool = False

    def against(self, damage_type: str) -> int:
        family = "pi" if damage_type in PIERCING else "burn" if damage_type == "tbb" else damage_type
        split = dict(self.versus)
        return split.get(damage_type, split.get(family, self.general))

    def __str__(self) -> str:
        """Such as "4/2*" (2 against crushing, flexible) or "3, 23 vs burn"."""
        split = dict(self.versus)
        crushing = f"/{split.pop('cr')}" if "cr" in split else ""
        others = "".join(f", {dr} vs {source}" for source, dr in split.items())
        return f"{self.general}{crushing}{'*' if self.flexible else ''}{others}"


def parse_armor(text: str) -> Armor:
    """Read what `str(Armor)` writes."""
    head, *rest = text.lower().split(",")
    found = re.fullmatch(r"\s*(-?\d{1,6})\s*(?:/\s*(-?\d{1,6}))?\s*(\*)?\s*", head)
    others = [other for part in rest if (other := re.fullmatch(r"\s*(-?\d{1,6}) +vs\.? +(\S.*)", part.rstrip()))]
    if not found or len(others) != len(rest):
        raise Refusal(f"{text[:40]!r} is not a DR. Write it like 4, 4/2* or 3, 23 vs burn.")
    short = {long: short for short, long in DAMAGE_TYPES.items()}
    versus = [("cr", int(found[2]))] if found[2] else []
    versus += [(short.get(other[2], other[2]), int(other[1])) for other in others]
    return Armor(int(found[1]), tuple(versus), bool(found[3]))


class Location(Value, frozen=True):
    """`rolls` are the 3d totals that hit it at random; locations that share a total are equally likely."""

    name: str
    kind: Kind
    penalty: int = 0
    rolls: tuple[int, ...] = ()
    dr: Armor = Armor()


class Body(Value, frozen=True):
    name: str
    locations: tuple[Location, ...]

    @cached_property
    def torso(self) -> Location:
        """The default target. A body with no torso offers whatever is easiest to hit."""
        return max(
            self.locations, key=lambda place: (place.kind == "torso", place.penalty, slug(place.name) == "torso")
        )

    @cached_property
    def _named(self) -> dict[str, Location]:
        first = {slug(place.name): place for place in reversed(self.locations)}
        return {place.name: first[slug(place.name)] for place in self.locations} | {"": self.torso}

    def find(self, name: str) -> Location:
        """By name, kind or beginning. "left-hand" finds the Hand of a body that lists only one."""
        if known := self._named.get(name):
            return known
        wanted = slug(name)
        if not wanted:
            return self.torso
        side, _, part = wanted.partition("-")
        for matches in (
            lambda place: slug(place.name) == wanted,
            lambda place: wanted in (place.kind, place.kind + "s"),
            lambda place: slug(place.name).startswith(wanted),
            lambda place: wanted in slug(place.name).split("-") or (wanted, place.kind) == ("head", "skull"),
        ):
            if found := next(filter(matches, self.locations), None):
                return found
        if side in ("left", "right") and (found := next((p for p in self.locations if p.kind == part), None)):
            return replace(found, name=f"{side} {part}".title())
        if wanted in ("torso", "body"):
            return self.torso
        names = ", ".join(dict.fromkeys(slug(place.name) for place in self.locations))
        raise Refusal(f"There is no {name!r} on this body. It has: {names}.")

    def find_or_torso(self, name: str) -> Location:
        """For a name that was good when it was chosen, though the body may have changed since."""
        return self._named.get(name) or _nearest(self, name)

    def wearing(self, dr: Armor) -> Body:
        """The same body with this DR everywhere."""
        return replace(self, locations=tuple(replace(place, dr=dr) for place in self.locations))

    def reshaped(self, plan: Body) -> Body:
        """Each location of the plan has the DR of the one of its name here, or else of its kind, or of the torso."""
        by_name = {place.name: place.dr for place in self.locations}
        by_kind = {place.kind: place.dr for place in reversed(self.locations)}
        worn = (replace(p, dr=by_name.get(p.name) or by_kind.get(p.kind) or self.torso.dr) for p in plan.locations)
        return replace(plan, locations=tuple(worn))


@remembered
def _nearest(body: Body, name: str) -> Location:
    try:
        return body.find(name)
    except Refusal:
        return body.torso


HUMANOID = Body(
    "Humanoid",
    (
        Location("Eye", "eye", -9),
        Location("Skull", "skull", -7, (3, 4)),
        Location("Face", "face", -5, (5,)),
        Location("Neck", "neck", -5, (17, 18)),
        Location("Torso", "torso", 0, (9, 10)),
        Location("Vitals", "vitals", -3),
        Location("Groin", "groin", -3, (11,)),
        Location("Right Arm", "arm", -2, (8,)),
        Location("Left Arm", "arm", -2, (12,)),
        Location("Right Hand", "hand", -4, (15,)),
        Location("Left Hand", "hand", -4, (15,)),
        Location("Right Leg", "leg", -2, (6, 7)),
        Location("Left Leg", "leg", -2, (13, 14)),
        Location("Right Foot", "foot", -4, (16,)),
        Location("Left Foot", "foot", -4, (16,)),
    ),
)
