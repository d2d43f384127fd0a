"""GCS has no list of weapons: each way of attacking hangs on the trait, item, skill or spell that gives it."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from gmtracker.formats.gcs.equipment import Item
from gmtracker.formats.gcs.rows import Row
from gmtracker.formats.notation import (
    basis_of,
    quality_named,
    ranged_fields,
    skill_fields,
    strength_fields,
    tidy_damage,
)
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.weapon import Attack

_IRRESISTIBLE = re.compile(r"(?i)irresistible attack|ignores (?:all )?DR")


class Mode(NamedTuple):
    """An attack, and the defenses that GCS saved for it."""

    attack: Attack
    parry: int | None
    block: int | None
    notes: str


def read_modes(owner: Row, skills: Mapping[str, int], item: Item | None = None) -> list[Mode]:
    """`skills` holds levels by lower-case name. `item` is given when the owner is a piece of equipment."""
    modes = []
    for weapon in owner.rows("weapons", owner):
        if weapon.flag("hide"):
            continue
        calc = weapon.part("calc")
        skill_name = _skill_name(skills, weapon, natural=item is None)
        fields = _ranged(weapon) if _is_ranged(weapon) else _melee(weapon, skill_name)
        fields |= strength_fields(_shown(weapon, "strength"))
        if item:
            words = "; ".join([owner.name, *(modifier.name for modifier in owner.modifiers)])
            fields |= {"weight": item.weight, "quality": quality_named(words), "ready": item.equipped}
        attack = Attack(
            name=owner.name or weapon.text("usage") or "Attack",
            skill=calc.whole("level") if calc.whole("level") > 0 else None,
            damage=tidy_damage(calc.text("damage")),
            usage=weapon.text("usage").strip(),
            skill_name=skill_name,
            unarmed=item is None,
            ignores_dr=any(_IRRESISTIBLE.search(f"{row.name} {row.notes}") for row in owner.modifiers),
            based_on=basis_of(weapon.part("damage").text("st"), f"{owner.name} {skill_name}"),
            **fields,
        )
        modes.append(Mode(attack, _score(calc, "parry"), _score(calc, "block"), weapon.text("usage_notes").strip()))
    return modes


def with_parry(sheet: Sheet, mode: Mode, db_inside: int, saved_load: int) -> Attack:
    """Take out of the saved Parry what the rules put in again: a shield's DB, and a fencer's encumbrance."""
    attack = mode.attack
    if attack.range:
        return attack
    if attack.uses("judo", "karate") and attack.skill_name:
        attack = replace(attack, load_included=saved_load)
    return sheet.parrying(attack, mode.parry and mode.parry - db_inside + saved_load * attack.fencing)


def best_block(sheet: Sheet, modes: list[Mode], db_inside: int, assumptions: list[str]) -> int | None:
    blocking = [mode for mode in modes if mode.block and mode.attack.ready]
    if not blocking:
        return None
    attack, _, saved, _ = max(blocking, key=lambda mode: (mode.attack.shield, mode.attack.uses("cloak"), mode.block))
    block = (saved or 0) - db_inside
    if not attack.shield and not attack.uses("cloak"):
        assumptions.append(f"Block {block} is saved for {attack.name}, which is not a shield.")
    elif attack.skill and block > attack.skill // 2 + 5 + sheet.level("enhanced block"):
        assumptions.append(f"Block {block} is saved for {attack.name}, which is high for skill {attack.skill}.")
    return block


def _score(calc: Row, key: str) -> int | None:
    """Never from the weapon's own key of that name, which is only a modifier."""
    found = re.match(r"\s*(\d{1,6})", calc.text(key))
    return int(found[1]) or None if found else None


def _shown(weapon: Row, key: str) -> str:
    return (weapon.part("calc").text(key) or weapon.text(key)).strip()


def _is_ranged(weapon: Row) -> bool:
    kind = weapon.text("type") or weapon.text("id")[:1]
    return kind in ("ranged_weapon", "W") or (kind not in ("melee_weapon", "w") and bool(_shown(weapon, "range")))


def _melee(weapon: Row, skill_name: str) -> dict[str, Any]:
    marks = re.findall(r"(?<=\d) ?([FU]{1,2})\b", f"{weapon.part('calc').text('parry')};{weapon.text('parry')}".upper())
    return skill_fields(skill_name) | {
        "reach": _shown(weapon, "reach"),
        "fencing": "F" in "".join(marks),
        "unbalanced": "U" in "".join(marks),
    }


def _ranged(weapon: Row) -> dict[str, Any]:
    acc, rof, *others = (_shown(weapon, key) for key in ("accuracy", "rate_of_fire", "shots", "bulk", "recoil"))
    fields = ranged_fields(acc, rof, *others)
    if "throw" in weapon.text("usage").lower():
        fields |= {"missile": "thrown"}
    return fields | {"range": _shown(weapon, "range") or ("Jet" if "jet" in (acc + rof).lower() else "unstated")}


def _skill_name(skills: Mapping[str, int], weapon: Row, natural: bool) -> str:
    """The weapon's own skill is the one with the least penalty; among equals, the one that he knows best."""
    choices = []
    for default in weapon.rows("defaults", weapon):
        # Newer files hold a name as a condition on it.
        name, specialty = (
            default.text(key) or default.part(key).text("qualifier") for key in ("name", "specialization")
        )
        if name and "skill" in default.text("type").lower():
            level = skills.get(name.lower())
            if level or not natural:
                rank = (default.whole("modifier"), level or 0, not name.endswith("!"))
                choices.append((rank, f"{name} ({specialty})" if specialty and specialty != name else name))
    return max(choices, key=lambda choice: choice[0])[1] if choices else ""
