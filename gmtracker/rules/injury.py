"""From basic damage to injury (B377-381, B398-400, B420-421)."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.rules.body import EXTREMITIES, HEAD, LIMBS, SKULL_DR, Armor, Location
from gmtracker.rules.criticals import BODY_BLOWS, HEAD_BLOWS, ORDINARY, CriticalHit
from gmtracker.rules.dice import DAMAGE_TYPES, IGNORES_DR, PIERCING, Damage
from gmtracker.rules.health import shock_unit
from gmtracker.rules.sheet import Sheet

_HALF, _THIRD, _HALF_AGAIN = Fraction(1, 2), Fraction(1, 3), Fraction(3, 2)
Multipliers = dict[str, Fraction | int]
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
_KNOCKDOWN = {"skull": -10, "eye": -10, "face": -5, "vitals": -5, "groin": -5}
_DIVISORS = (IGNORES_DR, 100, 10, 5, 3, 2, 1)
# Words for a Vulnerability's source that a damage type is enough to show.
_SOURCES = {"burn": ("fire", "heat", "burn"), "tbb": ("heat", "burn", "laser"), "cor": ("acid", "corros")}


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


class Injury(NamedTuple):
    basic: int
    injury: int
    working: str
    penetrated: bool = False
    fatigue: bool = False
    major: bool = False
    crippled: bool = False
    destroyed: bool = False
    double_shock: bool = False
    knockdown: int | None = None  # the location's modifier to the HT roll, or None for no roll
    knockback: int = 0
    blinds: bool = False  # corrosion to the face has taken an eye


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


def _protection(sheet: Sheet, blow: Blow, kind: str) -> tuple[int, str]:
    """Effective DR, and how it came about."""
    dr = _dr_at(blow.location, blow) + (SKULL_DR if kind == "skull" else 0)
    if blow.blast is not None:
        exposed = min(
            _dr_at(place, blow) for place in sheet.body.locations if place.kind != "eye" or place is blow.location
        )
        dr = -(-(dr + exposed) // 2)
    whole = dr = max(0, dr + blow.dr_bonus)
    divisor = 1 if blow.blast else blow.damage.divisor
    if divisor > 1 and (hardened := sheet.level("hardened")):
        lower = [step for step in _DIVISORS if step < divisor]
        divisor = lower[min(hardened, len(lower)) - 1]
    dr = max(int(dr // divisor), int(divisor < 1))
    if blow.half_dr:
        dr //= 2
    dr = {"": dr, "half": dr // 2, "half-up": -(-dr // 2), "none": 0}[blow.critical.dr]
    return dr, f"DR {dr}" if dr == whole else f"DR {whole} counts as {dr}"


def _multiplier(sheet: Sheet, kind: str, damage_type: str) -> Fraction | int:
    usual = _WOUNDING.get(kind, _TORSO).get(damage_type, 1)
    if sheet.has("homogenous"):
        return _HOMOGENOUS.get(damage_type, usual)
    if sheet.has("unliving") and kind not in ("skull", "eye", "vitals"):
        return _UNLIVING.get(damage_type, usual)
    return usual


def _vulnerability(sheet: Sheet, blow: Blow) -> int:
    kind = blow.damage.type
    words = " ".join((blow.source, DAMAGE_TYPES.get(kind, ""), *_SOURCES.get(kind, ()))).split()

    def applies(source: str) -> bool:
        named = [word for word in source.replace("/", " ").replace(",", " ").split() if len(word) > 3]
        named = [word for word in named if not word.startswith(("attack", "weapon", "damage"))]
        return not source or any(word.startswith(name) or name == word + "ing" for name in named for word in words)

    traits = (trait for trait in sheet.known_traits if trait.name == "vulnerability" and applies(trait.detail))
    return max((trait.level for trait in traits), default=1)


def crippling_injury(sheet: Sheet, kind: str) -> int | None:
    share = 2 if kind in LIMBS else 3 if kind in EXTREMITIES else 10 if kind == "eye" else None
    return None if share is None or sheet.has("diffuse") else sheet.hp // share + 1


def _basic(blow: Blow, rolled: int, steps: list[str]) -> int:
    damage = blow.damage
    basic = (damage.total(6 * damage.dice) if blow.critical.maximum else rolled) * blow.critical.times
    if basic != rolled:
        steps.append(f"{blow.critical.text} {basic}")
    if blow.half_damage:
        basic //= 2
        steps.append(f"halved {basic}")
    if blow.blast:
        out_of_reach = damage.dice and blow.blast > 2 * damage.dice * damage.multiplier
        basic = 0 if out_of_reach else int(basic / (3 * max(blow.blast, 1)))
        steps.append(f"at {blow.blast:g} yd {basic}")
    return basic


def _wounding(sheet: Sheet, blow: Blow, kind: str, penetrating: int, steps: list[str]) -> int:
    damage_type = blow.damage.type
    vulnerability, multiplier = _vulnerability(sheet, blow), _multiplier(sheet, kind, damage_type)
    if vulnerability > 1:
        steps.append(f"x{vulnerability} Vulnerability")
    if multiplier != 1:
        steps.append(f"x{multiplier if multiplier < _HALF else f'{float(multiplier):g}'} {damage_type} to the {kind}")
    injury = max(1, int(penetrating * vulnerability * multiplier))
    if (reduction := sheet.level("damage reduction")) > 1:
        injury = -(-injury // reduction)
        steps.append(f"/{reduction} Damage Reduction")
    limit = 1 if damage_type == "imp" or damage_type in PIERCING else 2
    if sheet.has("diffuse") and blow.blast is None and not blow.damage.explosive and injury > limit:
        steps.append(f"Diffuse, at most {limit}")
        return limit
    return injury


@lru_cache(maxsize=65536)
def wound(sheet: Sheet, blow: Blow, rolled: int) -> Injury:
    damage, place = blow.damage, blow.location
    kind = _acts_as(sheet, place, damage.type)
    steps = [f"{rolled} {damage.type}".strip()]
    basic = _basic(blow, rolled, steps)
    dr, protection = _protection(
        sheet, blow._replace(location=sheet.body.torso) if damage.type == "fat" else blow, kind
    )
    penetrating = max(0, basic - dr)
    steps.append(f"{protection} leaves {penetrating}")
    injury = 0
    if penetrating and damage.wounding:
        injury = _wounding(sheet, blow, kind, penetrating, steps)
    elif place.dr.flexible and damage.wounding and damage.type in ("cr", "cut", "imp", *PIERCING):
        injury = basic // (5 if damage.type == "cr" else 10)
        steps += ["blunt trauma"] if injury else []
    if damage.type == "fat":
        injury = 0 if sheet.fp is None else injury
        return Injury(basic, injury, f"{', '.join(steps)} = {injury} FP", bool(penetrating), fatigue=True)

    needed = crippling_injury(sheet, place.kind)
    crippled = needed is not None and injury >= needed and blow.cripples
    destroyed = crippled and injury >= 2 * (needed or 0)
    if needed is not None and injury > needed and place.kind != "eye":
        injury = needed
        steps.append(f"at most {needed} to the {place.name.lower()}")
    major = injury > 0 and (crippled or 2 * injury > sheet.hp or (blow.critical.major and penetrating > 0))
    tender = kind == "vitals" or (kind in HEAD and not sheet.has("no brain"))
    knockdown = None
    if major or (tender and injury >= shock_unit(sheet)):
        knockdown = _KNOCKDOWN[kind] if major and (tender or kind == "groin") else 0
    pushes = damage.type == "cr" or (damage.type == "cut" and not penetrating)
    return Injury(
        basic,
        injury,
        f"{', '.join(steps)} = {injury}",
        penetrated=bool(penetrating),
        major=major,
        crippled=crippled,
        destroyed=destroyed,
        double_shock=(kind == "groin" and damage.type == "cr") or (blow.critical.shock and penetrating > 0),
        knockdown=knockdown,
        knockback=basic * damage.knockback // max(1, (sheet.st or sheet.hp) - 2) if pushes else 0,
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
