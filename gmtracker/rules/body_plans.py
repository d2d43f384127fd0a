"""The body plans that a sheet can choose from (B552-553)."""

from gmtracker.rules.body import HUMANOID, Body, Kind, Location
from gmtracker.rules.value import Refusal, slug

# The usual penalty to hit each kind of location.
PENALTIES: dict[Kind, int] = {
    "eye": -9,
    "skull": -7,
    "face": -5,
    "neck": -5,
    "torso": 0,
    "vitals": -3,
    "groin": -3,
    "arm": -2,
    "hand": -4,
    "leg": -2,
    "foot": -4,
    "limb": -2,
    "extremity": -4,
}


def _part(name: str, kind: Kind, *rolls: int, penalty: int | None = None) -> Location:
    return Location(name, kind, PENALTIES[kind] if penalty is None else penalty, rolls)


def _pair(name: str, kind: Kind, *rolls: int) -> tuple[Location, Location]:
    return _part(f"Right {name}", kind, *rolls), _part(f"Left {name}", kind, *rolls)


def _head(*, face: int = 5, neck: tuple[int, ...] = (6,), skull: str = "Skull", eye: int = -9) -> tuple[Location, ...]:
    head = _part("Eye", "eye", penalty=eye), _part(skull, "skull", 3, 4), _part("Face", "face", face)
    return (*head, _part("Neck", "neck", *neck)) if neck else head


def _trunk(first: int, last: int) -> tuple[Location, Location]:
    return _part("Torso", "torso", *range(first, last + 1)), _part("Vitals", "vitals")


_GROIN = _part("Groin", "groin", 12)
_TAIL = _part("Tail", "extremity", 17, 18, penalty=-3)
_FOUR_LEGS = (*_pair("Foreleg", "leg", 7, 8), *_pair("Hind Leg", "leg", 13, 14))
_FEET = _pair("Foot", "foot", 15, 16)
_LOW_HEAD = _head(face=6, neck=(5,))
_EIGHT_ROLLS = tuple(enumerate([(7, 8), (7, 8), (13, 14), (13, 14), (15, 16), (15, 16), (17, 18), (17, 18)], 1))

_BODIES = (
    HUMANOID,
    # Ours: the wings share one of the torso's two rolls.
    Body("Winged Humanoid", (*HUMANOID.locations, *_pair("Wing", "limb", 10))),
    Body("Quadruped", (*_head(), *_trunk(9, 11), _GROIN, *_FOUR_LEGS, *_FEET, _TAIL)),
    Body("Winged Quadruped", (*_head(), *_trunk(9, 11), *_pair("Wing", "limb", 12), *_FOUR_LEGS, *_FEET, _TAIL)),
    Body("Hexapod", (*_LOW_HEAD, *_trunk(9, 10), _GROIN, *_FOUR_LEGS, *_pair("Midleg", "leg", 11, 17, 18), *_FEET)),
    Body(
        "Centaur",
        (
            *_LOW_HEAD,
            *_trunk(9, 11),
            _GROIN,
            *_pair("Arm", "arm", 15, 16),
            *_pair("Hand", "hand", 17, 18),
            *_FOUR_LEGS,
            *_pair("Foot", "foot", 17, 18),
        ),
    ),
    Body(
        "Avian",
        (*_head(), *_trunk(9, 11), _GROIN, *_pair("Wing", "limb", 7, 8), *_pair("Leg", "leg", 13, 14), *_FEET, _TAIL),
    ),
    Body("Vermiform", (*_head(neck=(6, 7, 8)), *_trunk(9, 18))),
    Body(
        "Octopod",
        (*_head(skull="Brain", eye=-8), *_trunk(9, 12), *(_part(f"Arm {n}", "arm", *at) for n, at in _EIGHT_ROLLS)),
    ),
    Body(
        "Arachnoid",
        (
            *_head(face=6, neck=(5,), skull="Brain"),
            *_trunk(9, 11),
            _GROIN,
            *(_part(f"Leg {n}", "leg", *at) for n, at in _EIGHT_ROLLS),
        ),
    ),
    Body(
        "Cancroid",
        (
            *_head(),
            *_trunk(9, 12),
            *_pair("Arm", "arm", 7, 8),
            *_pair("Leg", "leg", 13, 14, 15, 16),
            *_pair("Foot", "foot", 17, 18),
        ),
    ),
    Body("Ichthyoid", (*_head(neck=(), eye=-8), *_trunk(7, 12), *_pair("Fin", "extremity", 6, 13, 14, 15, 16), _TAIL)),
    Body("Formless", (_part("Torso", "torso", *range(3, 19)),)),
)
PLANS = {body.name.lower(): body for body in _BODIES}


def plan_named(name: str) -> Body:
    """The words may come in any order: "Quadruped, Winged" is the winged quadruped."""
    wanted = sorted(slug(name.replace(",", " ")).split("-"))
    for key, body in PLANS.items():
        if sorted(key.split()) == wanted:
            return body
    raise Refusal(f"There is no body plan called {name[:40]!r}. The plans are: {', '.join(PLANS)}.")
