"""What a terse source leaves to the reader: the attacks that follow from its traits and skills, and who parries."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gmtracker.formats.notation import leading_int, quality_named, skill_fields
from gmtracker.formats.statblock.attacks import Listed
from gmtracker.rules.body import Body
from gmtracker.rules.body_plans import PLANS
from gmtracker.rules.sheet import MAX_ROWS, Sheet
from gmtracker.rules.value import within
from gmtracker.rules.weapon import Attack

MAX_LISTED = MAX_ROWS // 4
# The usual weapon of each skill (B271-276): its name, reach or range, and damage. Weights are not guessed.
_WEAPONS = {
    "axe/mace": ("Axe", "1", "sw+2 cut"),
    "broadsword": ("Broadsword", "1", "sw+1 cut", "thr+1 cr"),
    "flail": ("Morningstar", "1", "sw+3 cr"),
    "knife": ("Large Knife", "C,1", "sw-2 cut", "thr imp"),
    "main-gauche": ("Main-Gauche", "C,1", "thr imp"),
    "polearm": ("Glaive", "1-3", "sw+3 cut", "thr+3 imp"),
    "rapier": ("Rapier", "1,2", "thr+1 imp"),
    "saber": ("Saber", "1", "sw-1 cut", "thr+1 imp"),
    "shortsword": ("Shortsword", "1", "sw cut", "thr imp"),
    "smallsword": ("Smallsword", "1", "thr+1 imp"),
    "spear": ("Spear", "1", "thr+2 imp"),
    "staff": ("Quarterstaff", "1,2", "sw+2 cr", "thr+2 cr"),
    "two-handed axe/mace": ("Great Axe", "1,2", "sw+3 cut"),
    "two-handed flail": ("Flail", "1,2", "sw+4 cr"),
    "two-handed sword": ("Greatsword", "1,2", "sw+3 cut", "thr+2 cr"),
}
_BOWS = {
    "bow": Attack("Bow", None, "thr+1 imp", range="x15/x20", acc=2, shots=1, reload=2, bulk=-7),
    "crossbow": Attack("Crossbow", None, "thr+4 imp", range="x20/x25", acc=4, shots=1, reload=4, bulk=-6),
    "sling": Attack("Sling", None, "sw pi", range="x6/x10", shots=1, reload=2, bulk=-4),
}
# A trait, the attack that it gives, its type, its adds to thrust and its adds for each die (B42, B88, B91).
_NATURAL = (
    (r"fangs", "Bite", "imp", -1, 0),
    (r"sharp beak|beak\W+sharp", "Beak", "pi+", -1, 0),
    (r"sharp teeth|teeth\W+sharp", "Bite", "cut", -1, 0),
    (r"long talons|talons\W+long", "Talons", "cut", -1, 1),
    (r"talons", "Talons", "cut", -1, 0),
    (r"sharp claws|claws\W+sharp", "Claws", "cut", -1, 0),
    (r"blunt claws|claws\W+blunt", "Claws", "cr", -1, 1),
    (r"hooves", "Hooves", "cr", 0, 1),
)
_STRIKERS = {"crushing": "cr", "cutting": "cut", "impaling": "imp", "large piercing": "pi+", "piercing": "pi"}
_HANDLESS = re.compile(r"quadruped|vermiform|ichthyoid|no (?:fine )?manipulators|(?:wild|domestic) animal")
_SHOOTS = re.compile(
    r"(?i)\b(?:(?:cross|long|short)?bow|sling|blowpipe|(?:shot|hand)?guns?|pistol|revolver|rifle|musket|blunderbuss|arquebus|carbine|SMG)\b"
    r"(?!.*(?:bayonet|blade|sword))"
)
_THROWN = re.compile(r"(?i)\b(?:thrown|throwing (?:knife|star)|shuriken|grenade)\b")
_ANOTHER_PARRY = re.compile(r", (\d{1,2})[FUfu]? \(([^()]+)\)")  # after the first of "9 (Knife), 12 (Staff)"
_NEVER_PARRIES = re.compile(r"(?i)\b(?:bite|kick|beak|fang|breath|gaze|spit|stomp|trample|slam|sting|aura|hoo[fv])")


def implied_body(traits: Sequence[str]) -> Body:
    words = "; ".join(traits).lower()
    winged = bool(re.search(r"flight[^;]{0,40}winged", words))
    if "quadruped" in words:
        return PLANS["winged quadruped" if winged else "quadruped"]
    if winged:
        return PLANS["avian" if _HANDLESS.search(words) else "winged humanoid"]
    return next((PLANS[name] for name in ("vermiform", "ichthyoid") if name in words), PLANS["humanoid"])


def filled_in(sheet: Sheet, listed: Sequence[Listed], assumptions: list[str]) -> list[Listed]:
    """With the level, usage and quality that people leave to be understood."""
    within("The number of attacks", len(listed), 0, MAX_LISTED)
    filled = []
    for bare, own in listed:
        attack = _with_usage(bare if own == "No" else _with_level(sheet, bare, assumptions), listed)
        filled.append(Listed(replace(attack, quality=quality_named(attack.name)), own))
    return filled


def with_attacks(
    sheet: Sheet, listed: Sequence[Listed], parry: tuple[str, str] | None, assumptions: list[str]
) -> Sheet:
    """`parry` is the source's one Parry score and the remark beside it, such as ("10", "(Broadsword)")."""
    within("The number of attacks", len(listed), 0, MAX_LISTED)
    within("The number of skills", len(sheet.skills), 0, MAX_ROWS)
    if not listed:
        listed = [Listed(attack) for attack in _weapons(sheet) + _natural_attacks(sheet)]
        names = ", ".join(dict.fromkeys(attack.name for attack, _ in listed))
        assumptions.append(f"No attacks are listed, so these are assumed from its ST, skills and traits: {names}.")
    best = leading_int(parry[0]) if parry else None
    hands = not _HANDLESS.search("; ".join(sheet.traits).lower())
    attacks = []
    others = dict(reversed(pair) for pair in _ANOTHER_PARRY.findall(parry[1].lower())) if parry else {}
    for bare, own in listed:
        attack = _with_skill(sheet, replace(bare, range="unstated") if not own and _is_a_missile(bare) else bare)
        own = own or next((score for name, score in others.items() if attack.wielded_by(name)), "")
        fit = not attack.shield and not all(map(_NEVER_PARRIES.search, attack.name.split(" or ")))
        allowed = bool(best) if parry else hands or not attack.natural
        score = sheet.parry_score(attack) if fit and allowed else None
        derived = min(score.value, best or score.value) if score else None
        if own[:1] in ("+", "-"):
            attacks.append(replace(attack, parry_adjust=leading_int(own) if fit else None))
        else:
            attacks.append(attack if attack.range else sheet.parrying(attack, leading_int(own) if own else derived))
    sheet = replace(sheet, attacks=tuple(attacks))
    if not (parry and best):
        return sheet
    return _with_best_parry(sheet, best, _ANOTHER_PARRY.split(parry[0] + parry[1])[0], assumptions)


def _with_best_parry(sheet: Sheet, parry: int, written: str, assumptions: list[str]) -> Sheet:
    """The stated Parry goes to the weapon that it names, or else to the one that parries best."""
    words = set(re.findall(r"[a-z]{3,}", written.lower()))

    def fitness(attack: Attack) -> tuple[bool, bool, int]:
        named = not words.isdisjoint(f"{attack.name} {attack.skill_name}".lower().split())
        score = sheet.parry_score(attack)
        meant = named or ("unarmed" in words and attack.natural and bool(score))
        return meant, bool(score), score.value if score else 0

    chosen = max((attack for attack in sheet.attacks if not attack.range), key=fitness, default=None)
    if chosen is None or not any(fitness(chosen)[:2]):
        chosen = Attack("Parry", unarmed="unarmed" in words)
        sheet = replace(sheet, attacks=(*sheet.attacks, chosen))
        assumptions.append(f"Parry {parry} belongs to none of its attacks, so it is listed by itself.")
    marks = {
        mark: True for letter, mark in (("F", "fencing"), ("U", "unbalanced")) if re.search(rf"\d{letter}", written)
    }
    attacks = (
        sheet.parrying(replace(attack, **marks), parry) if attack.name == chosen.name and not attack.range else attack
        for attack in sheet.attacks
    )
    return replace(sheet, attacks=tuple(attacks))


def shoots(name: str) -> bool:
    return bool(_SHOOTS.search(name))


def _is_a_missile(attack: Attack) -> bool:
    """A bow or a gun that is listed with no range must not become the weapon that parries."""
    if attack.range or attack.reach or attack.natural:
        return False
    model = re.search(r"\d", attack.name) and re.search(r"\bpi\b", attack.damage)
    return bool(model or _THROWN.search(attack.name) or (shoots(attack.name) and " cr" not in attack.damage))


def _with_skill(sheet: Sheet, attack: Attack) -> Attack:
    """A weapon named after a skill is used with that skill, which tells a rapier for a fencing weapon."""
    name = next((skill for skill in _WEAPONS if skill in attack.name.lower().split()), "")
    if attack.range or attack.skill_name or not name:
        return attack
    implied = {field: True for field, holds in skill_fields(name).items() if holds}
    return replace(attack, skill_name=name.title() if sheet.skill(name) else "", **implied)


def _with_level(sheet: Sheet, attack: Attack, assumptions: list[str]) -> Attack:
    """An attack that gives no level of its own has that of the skill that it is named for, or of brawling."""
    if attack.skill is not None or not sheet.damage(attack.damage):
        return attack
    name = attack.name.lower()
    usual = (skill for skill, (weapon, *_) in _WEAPONS.items() if weapon.lower() == name)
    level = sheet.skill(name, *usual) or sheet.skill(*name.split())
    if not level and attack.natural and not attack.range:
        level = max(sheet.dx, sheet.skill("brawling", "karate", "boxing") or 0)
    if level:
        assumptions.append(f"{attack.name} is given no skill, and is taken to be at {level}.")
    return replace(attack, skill=level)


def _with_usage(attack: Attack, listed: Sequence[Listed]) -> Attack:
    """A weapon that either impales or does something else is thrust or swung."""
    if attack.usage or attack.range or attack.natural:
        return attack
    impaling = {"imp" in way.damage.split() for way, _ in listed if way.name == attack.name and not way.range}
    return (
        replace(attack, usage="Thrust" if "imp" in attack.damage.split() else "Swing") if len(impaling) > 1 else attack
    )


def _weapons(sheet: Sheet) -> list[Attack]:
    attacks = []
    for skill, (name, reach, *damages) in _WEAPONS.items():
        level = sheet.skill(skill)
        for damage in damages if level else ():
            usage = "" if len(damages) == 1 else "Swing" if damage.startswith("sw") else "Thrust"
            parry = {"staff": 2, "knife": -1}.get(skill, 0)
            weapon = Attack(name, level, damage, usage, skill.title(), parry, reach, **skill_fields(skill))
            attacks.append(replace(weapon, unbalanced=bool(re.search("axe|flail|polearm", skill))))
    attacks.sort(key=lambda attack: -(attack.skill or 0))
    return attacks + [replace(bow, skill=level) for skill, bow in _BOWS.items() if (level := sheet.skill(skill))]


def _natural_attacks(sheet: Sheet) -> list[Attack]:
    words = "; ".join(sheet.traits).lower()
    parts: dict[str, tuple[str, int, int]] = {}
    for trait in sheet.traits:
        if "striker" in trait.lower():
            inside = re.findall(r"[A-Za-z][A-Za-z ]*", trait.partition("(")[2])
            name = next((part.strip() for part in inside if part.strip().lower() not in _STRIKERS), "Striker")
            parts[name] = next((short for long, short in _STRIKERS.items() if long in trait.lower()), "cr"), 0, 1
    for pattern, name, kind, adds, per_die in _NATURAL:
        if re.search(pattern, words):
            parts.setdefault(name, (kind, adds, per_die))
    if _HANDLESS.search(words) or sheet.iq < 6:
        parts.setdefault("Beak" if "Beak" in parts else "Bite", ("cr", -1, 0))
    elif not parts.keys() & {"Claws", "Talons"}:
        parts["Punch"] = "cr", -1, 0

    skill, level = max(
        ((name, sheet.skill(name) or 0) for name in ("brawling", "karate", "boxing")), key=lambda s: s[1]
    )
    over_dx = level - sheet.dx
    trained = {"brawling": int(over_dx >= 2), "boxing": min(over_dx, 2), "karate": min(over_dx + 1, 2)}[skill]  # B182
    attacks = []
    for name, (kind, adds, per_die) in parts.items():
        per_die += max(trained, 0) - 2 * (name == "Bite" and "weak bite" in words)
        adds += per_die * sheet.basic_damage(swing=False).dice
        damage = f"thr{f'{adds:+d}' if adds else ''} {kind}"
        skill_name = skill.title() if over_dx >= 0 else ""
        attacks.append(Attack(name, max(level, sheet.dx), damage, skill_name=skill_name, reach="C", unarmed=True))
    return attacks
