"""From basic damage to injury (B377-381, B398-400, B420-421)."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmtracker.rules.body import EXTREMITIES, HEAD, LEGS, LIMBS, SKULL_DR, Armor, Location
from gmtracker.rules.criticals import BODY_BLOWS, HEAD_BLOWS, ORDINARY, CriticalHit
from gmtracker.rules.dice import DAMAGE_TYPES, IGNORES_DR, PIERCING, Damage
from gmtracker.rules.health import shock_unit
from gmtracker.rules.memory import remembered
from gmtracker.rules.score import Score
from gmtracker.rules.sheet import Sheet

UNLIMITED = 2**62
_HALF, _THIRD, _HALF_AGAIN = Fraction(1, 2), Fraction(1, 3), Fraction(3, 2)
type Multipliers = dict[str, Fraction | int]
_TORSO: Multipliers = {"cut": _HALF_AGAIN, "imp": 2, "pi-": _HALF, "pi+": _HALF_AGAIN, "pi++": 2}
_LIMB: Multipliers = {"cut": _HALF_AGAIN, "pi-": _HALF}
_BRAIN: Multipliers = dict.fromkeys(DAMAGE_TYPES, 4)
_WOUNDING: dict[str, Multipliers] = {
    "skull": _BRAIN,
    "eye": _BRAIN,
    "face": _TORSO | {"cor": _HALF_AGAIN},
    "neck": _TORSO | {"cr": _HALF_AGAIN, "cut": 2, "cor": _HALF_AGAIN},
    "vitals": {**dict.fromkeys(("imp", *PIERCING), 3), "tbb": 2},
    **dict.fromkeys(LIMBS | EXTREMITIES, _LIMB),
}
_UNLIVING: Multipliers = {"imp": 1, "pi-": Fraction(1, 5), "pi": _THIRD, "pi+": _HALF, "pi++": 1}
_HOMOGENOUS: Multipliers = {"imp": _HALF, "pi-": Fraction(1, 10), "pi": Fraction(1, 5), "pi+": _THIRD, "pi++": _HALF}
_BRUISING = frozenset({"cr", "cut", "imp", *PIERCING})
_KNOCKDOWN = {"skull": -10, "eye": -10, "face": -5, "vitals": -5, "groin": -5}
_DIVISORS = (IGNORES_DR, 100, 10, 5, 3, 2, 1)
# Words for a Vulnerability's source that a damage type is enough to show.
_SOURCES = {"burn": ("fire", "heat", "burn"), "tbb": ("fire", "heat", "burn", "laser"), "cor": ("acid", "corros")}
_FILLERS = frozenset({"all", "and", "any", "from", "the"})


class Blow(NamedTuple):
    """All that matters about a hit apart from the number rolled."""

    damage: Damage
    location: Location
    source: str = ""  # lower-case words about the weapon, for Vulnerability and special DR
    dr_bonus: int = 0
    critical: CriticalHit = ORDINARY
    half_dr: bool = False
    rigid_only: bool = False
    half_damage: bool = False
    blast: float | None = None  # yards from an explosion; 0 for an area blow taken whole
    cripples: bool = True
    dr_times: int = 1
    st_bonus: int = 0  # the victim's, against knockback
    fragments: Score | None = None  # at which they attack him, if any reach him


class Scale(Struct, frozen=True, gc=False):
    """What stands between the number rolled and basic damage."""

    maximum: bool
    times: int
    halved: bool
    blast: float | None

    def basic(self, damage: Damage, rolled: int) -> int:
        basic = (damage.total(6 * damage.dice) if self.maximum else rolled) * self.times
        if self.halved:
            basic = max(basic // 2, min(basic, damage.least))
        if not self.blast:
            return basic
        out_of_reach = damage.dice and self.blast > 2 * damage.dice * damage.multiplier
        return 0 if out_of_reach else int(basic / (3 * max(self.blast, 1)))


class Wounding(Struct, frozen=True, gc=False):
    """What stands between basic damage and injury at one place. It is in whole numbers, so that odds count fast."""

    dr: int
    times: int  # the wounding multiplier and Vulnerability, as a fraction
    per: int
    reduction: int
    blunt: int  # damage for each point of blunt trauma, or 0
    most: int  # injury from one blow

    def whole(self, basic: int) -> int:
        """The injury before `most` limits it."""
        if basic > self.dr and self.times:
            return -(-((basic - self.dr) * self.times // self.per or 1) // self.reduction)
        return basic // self.blunt if self.blunt else 0


class Exposure(Struct, frozen=True, gc=False):
    """The same, and what an injury there leads to."""

    wounding: Wounding
    cripples_at: int = UNLIMITED
    fells: bool = False  # crippling it puts him on the ground
    major_at: int = UNLIMITED
    always_major: bool = False  # if any of it gets through
    dazes_at: int = UNLIMITED  # the injury that calls for a knockdown roll without being major
    modifier: int = 0  # to the knockdown roll for a major wound

    def major(self, basic: int, injury: int) -> bool:
        return injury >= self.major_at or (self.always_major and injury > 0 and basic > self.wounding.dr)

    def knockdown(self, basic: int, injury: int) -> int | None:
        return self.modifier if self.major(basic, injury) else 0 if injury >= self.dazes_at else None


class Injury(NamedTuple):
    basic: int
    injury: int
    sheet: Sheet
    blow: Blow
    rolled: int
    penetrated: bool = False
    fatigue: bool = False
    major: bool = False
    crippled: bool = False
    destroyed: bool = False
    double_shock: bool = False
    knockdown: int | None = None  # the location's modifier to the HT roll, or None for no roll
    knockback: int = 0
    blinds: bool = False  # corrosion to the face has taken an eye

    @property
    def working(self) -> str:
        """Such as "9 cut, DR 2 leaves 7, x2 cut to the neck = 14"."""
        return _working(self)


def with_critical(sheet: Sheet, blow: Blow, total: int, from_behind: bool = False) -> Blow:
    """The blow as the critical table changes it."""
    critical = (HEAD_BLOWS if blow.location.kind in HEAD else BODY_BLOWS)[total]
    if not critical.eye:
        return blow._replace(critical=critical)
    eye = next((place for place in sheet.body.locations if place.kind == "eye"), None)
    if eye is None or from_behind or sheet.has("no eyes"):
        return blow._replace(critical=HEAD_BLOWS[4])
    return blow._replace(critical=critical, location=eye)


def _acts_as(sheet: Sheet, place: Location, damage_type: str) -> str:
    """The kind of location whose rules apply, once the creature's build and the damage type are counted."""
    kind: str = place.kind
    if kind in LIMBS or kind in EXTREMITIES:
        return kind
    if sheet.has("homogenous") or sheet.has("diffuse") or damage_type == "fat":
        return "torso"
    if kind in ("skull", "eye"):
        return "torso" if damage_type == "tox" else "face" if sheet.has("no brain") else kind
    if kind in ("vitals", "groin") and sheet.has("no vitals"):
        return "torso"
    harmless = (kind == "vitals" and damage_type not in _WOUNDING["vitals"]) or (kind == "groin" and not sheet.male)
    return "torso" if harmless else kind


def _dr_at(place: Location, blow: Blow) -> int:
    if blow.rigid_only and place.dr.flexible:
        return 0
    special = [dr for source, dr in place.dr.versus if source not in DAMAGE_TYPES and source in blow.source]
    return special[0] if special else place.dr.against(blow.damage.type)


def _own_dr(sheet: Sheet, place: Location, blow: Blow) -> int:
    return _dr_at(place, blow) + SKULL_DR * (_acts_as(sheet, place, blow.damage.type) == "skull")


def _protection(sheet: Sheet, blow: Blow) -> tuple[int, int]:
    """Effective DR, and what it is before divisors and criticals."""
    if blow.damage.type == "fat":
        blow = blow._replace(location=sheet.body.torso)
    dr = _own_dr(sheet, blow.location, blow)
    if blow.blast is not None:
        exposed = (place for place in sheet.body.locations if place.kind != "eye" or place is blow.location)
        dr = -(-(dr + min(_own_dr(sheet, place, blow) for place in exposed)) // 2)
    whole = max(0, dr + blow.dr_bonus)
    divisor = 1 if blow.blast else blow.damage.divisor
    if divisor > 1 and (hardened := sheet.level("hardened")):
        lower = [step for step in _DIVISORS if step < divisor]
        divisor = lower[min(hardened, len(lower)) - 1]
    dr = max(int(whole * blow.dr_times // divisor), int(divisor < 1))
    if blow.half_dr:
        dr //= 2
    dr = {"": dr, "half": dr // 2, "half-up": -(-dr // 2), "none": 0}[blow.critical.dr]
    return dr, whole


def _multiplier(sheet: Sheet, kind: str, damage_type: str) -> Fraction | int:
    usual = _WOUNDING.get(kind, _TORSO).get(damage_type, 1)
    if sheet.has("homogenous"):
        return _HOMOGENOUS.get(damage_type, usual)
    if sheet.has("unliving") and kind not in ("skull", "eye", "vitals"):
        return _UNLIVING.get(damage_type, usual)
    return usual


def _vulnerability(sheet: Sheet, blow: Blow) -> int:
    if not sheet.has("vulnerability"):
        return 1
    kind = blow.damage.type
    words = " ".join((blow.source, DAMAGE_TYPES.get(kind, ""), *_SOURCES.get(kind, ()))).split()

    def applies(source: str) -> bool:
        named = [word for word in source.replace("/", " ").replace(",", " ").split() if len(word) > 2]
        named = [word for word in named if not word.startswith(("attack", "weapon", "damage")) and word not in _FILLERS]
        return not source or any(word.startswith(name) or name == word + "ing" for name in named for word in words)

    traits = (trait for trait in sheet.known_traits if trait.name == "vulnerability" and applies(trait.detail))
    return max((trait.level for trait in traits), default=1)


def crippling_injury(sheet: Sheet, kind: str) -> int | None:
    share = 2 if kind in LIMBS else 3 if kind in EXTREMITIES else 10 if kind == "eye" else None
    return None if share is None or sheet.has("diffuse") else sheet.hp // share + 1


def scale_of(blow: Blow) -> Scale:
    return Scale(blow.critical.maximum, blow.critical.times, blow.half_damage, blow.blast)


@lru_cache(maxsize=64)
def heeds_source(sheet: Sheet) -> bool:
    """Whether it matters to this creature what a blow is struck with."""
    special = (source for place in sheet.body.locations for source, _ in place.dr.versus)
    return sheet.has("vulnerability") or any(source not in DAMAGE_TYPES for source in special)


@remembered
def exposure(sheet: Sheet, blow: Blow) -> Exposure:
    damage, place = blow.damage, blow.location
    kind = _acts_as(sheet, place, damage.type)
    times, per = _multiplier(sheet, kind, damage.type).as_integer_ratio()
    times *= _vulnerability(sheet, blow) * damage.wounding
    bruises = place.dr.flexible and damage.wounding and damage.type in _BRUISING
    blunt = (5 if damage.type == "cr" else 10) * bruises
    wounding = (_protection(sheet, blow)[0], times, per, max(1, sheet.level("damage reduction")), blunt)
    most = UNLIMITED
    if sheet.has("diffuse") and blow.blast is None and not damage.explosive:
        most = 1 if damage.type == "imp" or damage.type in PIERCING else 2
    if damage.type == "fat":
        return Exposure(Wounding(*wounding, 0 if sheet.fp is None else most))
    needed = crippling_injury(sheet, place.kind) or UNLIMITED
    cripples_at = needed if blow.cripples else UNLIMITED
    tender = kind == "vitals" or (kind in HEAD and not sheet.has("no brain"))
    return Exposure(
        Wounding(*wounding, most if place.kind == "eye" else min(most, needed)),
        cripples_at=cripples_at,
        fells=place.kind in LEGS,
        major_at=min(sheet.hp // 2 + 1, cripples_at),
        always_major=blow.critical.major,
        dazes_at=shock_unit(sheet) if tender else UNLIMITED,
        modifier=_KNOCKDOWN[kind] if tender or kind == "groin" else 0,
    )


def _basic_steps(blow: Blow, rolled: int) -> list[str]:
    damage, scale = blow.damage, scale_of(blow)
    steps = [f"{rolled} {damage.type}".strip()]
    if (critical := replace(scale, halved=False, blast=None).basic(damage, rolled)) != rolled:
        steps.append(f"{blow.critical.text} {critical}")
    if blow.half_damage:
        steps.append(f"halved {replace(scale, blast=None).basic(damage, rolled)}")
    if blow.blast:
        steps.append(f"at {blow.blast:g} yd {scale.basic(damage, rolled)}")
    return steps


@remembered
def _working(injury: Injury) -> str:
    sheet, blow, rolled = injury.sheet, injury.blow, injury.rolled
    damage, exposed = blow.damage, exposure(sheet, blow).wounding
    kind = _acts_as(sheet, blow.location, damage.type)
    dr, whole = _protection(sheet, blow)
    protection = f"DR {dr}" if dr == whole else f"DR {whole} counts as {dr}"
    steps = [*_basic_steps(blow, rolled), f"{protection} leaves {max(0, injury.basic - dr)}"]
    if injury.penetrated and damage.wounding:
        if (vulnerability := _vulnerability(sheet, blow)) > 1:
            steps.append(f"x{vulnerability} Vulnerability")
        if (times := _multiplier(sheet, kind, damage.type)) != 1:
            steps.append(f"x{times if times < _HALF else f'{float(times):g}'} {damage.type} to the {kind}")
        if exposed.reduction > 1:
            steps.append(f"/{exposed.reduction} Damage Reduction")
    elif injury.injury:
        steps.append("blunt trauma")
    if exposed.whole(injury.basic) > exposed.most > 0:
        part = f"at most {exposed.most} to the {blow.location.name.lower()}"
        steps.append(f"Diffuse, at most {exposed.most}" if sheet.has("diffuse") else part)
    return f"{', '.join(steps)} = {injury.injury}{' FP' * injury.fatigue}"


@remembered
def wound(sheet: Sheet, blow: Blow, rolled: int) -> Injury:
    damage, exposed = blow.damage, exposure(sheet, blow)
    basic = scale_of(blow).basic(damage, rolled)
    whole, penetrated = exposed.wounding.whole(basic), basic > exposed.wounding.dr
    injury = min(whole, exposed.wounding.most)
    if damage.type == "fat":
        return Injury(basic, injury, sheet, blow, rolled, penetrated, fatigue=True)
    kind, major = _acts_as(sheet, blow.location, damage.type), exposed.major(basic, injury)
    pushes = damage.type == "cr" or (damage.type == "cut" and not penetrated)
    return Injury(
        basic,
        injury,
        sheet,
        blow,
        rolled,
        penetrated,
        major=major,
        crippled=whole >= exposed.cripples_at,
        destroyed=whole >= 2 * exposed.cripples_at,
        double_shock=(kind == "groin" and damage.type == "cr") or (blow.critical.shock and penetrated),
        knockdown=exposed.knockdown(basic, injury),
        knockback=basic * damage.knockback // max(1, (sheet.st or sheet.hp) + blow.st_bonus - 2) if pushes else 0,
        blinds=major and (kind, damage.type) == ("face", "cor") and not sheet.has("no eyes"),
    )


def random_locations(sheet: Sheet, total: int, from_behind: bool = False) -> list[Location]:
    """The equally likely places that a roll of 3d hits. What the table or the creature lacks goes to the torso."""
    body = sheet.body
    found = []
    for place in (place for place in body.locations if total in place.rolls):
        if place.kind == "face" and from_behind:
            place = next((other for other in body.locations if other.kind == "skull"), place)
        found.append(body.torso if lacks(sheet, place) else place)
    return found or [body.torso]


def lacks(sheet: Sheet, place: Location) -> str:
    """The trait by which the creature has no such part, or ""."""
    trait = {"skull": "no head", "face": "no head", "neck": "no neck", "eye": "no eyes"}.get(place.kind, "")
    return trait if sheet.has(trait) and place is not sheet.body.torso else ""


def corroded(sheet: Sheet, place: Location, basic: int) -> Sheet:
    """The sheet once corrosion has taken 1 DR from the location for each full 5 points (B379)."""
    loss, old = basic // 5, place.dr
    if not loss or old.general <= 0:
        return sheet
    dr = Armor(max(0, old.general - loss), tuple((kind, max(0, n - loss)) for kind, n in old.versus), old.flexible)
    locations = tuple(replace(other, dr=dr) if other == place else other for other in sheet.body.locations)
    return replace(sheet, body=replace(sheet.body, locations=locations))
