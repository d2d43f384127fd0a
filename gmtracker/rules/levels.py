"""The level at which a fighter rolls a weapon, a technique, an attribute or a skill."""

from collections.abc import Iterable
from operator import itemgetter

from gmtracker.rules import fencing
from gmtracker.rules.catalog import techniques
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.health import health_roll
from gmtracker.rules.memory import remembered
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.score import Score
from gmtracker.rules.technique import Default, Technique
from gmtracker.rules.value import Refusal, slug
from gmtracker.rules.weapon import Attack

GRAPPLING = ("judo", "wrestling", "sumo wrestling")
ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per"}


def best(scores: Iterable[Score | None]) -> Score | None:
    return max(filter(None, scores), key=lambda score: score.value, default=None)


def weapon_skill(fighter: Fighter, weapon: Attack, rules: Ruleset) -> Score:
    score = Score.of(fighter.sheet.dx, "DX") if weapon.skill is None else Score.of(weapon.skill, weapon.name)
    return fencing.handled(score, fighter, weapon, rules)


def _base(fighter: Fighter, base: str, weapon: Attack, rules: Ruleset) -> Score | None:
    sheet = fighter.sheet
    if base == "skill":
        return weapon_skill(fighter, weapon, rules)
    if base in ATTRIBUTES:
        return Score.of(getattr(sheet, base), ATTRIBUTES[base])
    if base == "melee":
        shield = None if fighter.shield_lost else _base(fighter, "shield", weapon, rules)
        to_hand = (a for a in sheet.attacks if a.skill and not a.range and not fighter.has_lost(a))
        return best([shield, *(handed(weapon_skill(fighter, a, rules), fighter, a, rules) for a in to_hand)])
    if base == "grappling":
        return best(_base(fighter, name, weapon, rules) for name in GRAPPLING)
    if (level := sheet.skill(base)) is not None:
        return Score.of(level, base.title())
    row = techniques(rules).get(base)
    # One step only, so that rows which name each other cannot go round for ever.
    if row and not any(default.base in techniques(rules) for default in row.defaults):
        return technique_level(fighter, row, weapon, rules)
    return None


def default_level(fighter: Fighter, default: Default, weapon: Attack, rules: Ruleset, label: str) -> Score | None:
    score = _base(fighter, default.base, weapon, rules)
    return score and score.plus(default.offset, label)


def training(fighter: Fighter, row: Technique, weapon: Attack, default: Default, rules: Ruleset) -> int:
    """What the sheet has raised a technique by, above this default and within its cap."""
    if row.cap is None or (row.cinematic and not fighter.master):
        return 0
    levels = []
    for skill in fighter.sheet.skills:
        name, _, specialty = skill.name.casefold().partition("(")
        specialty = specialty.rstrip(") ")
        if slug(name) in row.names and (not specialty or default.base != "skill" or weapon.wielded_by(specialty)):
            levels.append(skill.level)
    base = _base(fighter, default.base, weapon, rules) if levels else None
    # The first term is the sheet's own level, so that the saddle and a clumsy blade lower the technique too.
    return max(0, min(max(levels) - base.terms[0].amount, row.cap) - default.offset) if base else 0


@remembered
def technique_level(fighter: Fighter, row: Technique, weapon: Attack, rules: Ruleset) -> Score:
    """Its best default, with training, before shock and conditions. With no default that he has, it is DX-4."""
    levels = (
        score.plus(training(fighter, row, weapon, default, rules), f"trained in {row.name}")
        for default in row.defaults
        if (score := default_level(fighter, default, weapon, rules, row.name))
    )
    return best(levels) or Score.of(fighter.sheet.dx, "DX").plus(-4, row.name)


def off_hand_loss(fighter: Fighter, weapon: Attack, rules: Ruleset, *, parry: bool = False) -> int:
    """What his skill loses in the off hand, after any training (B14)."""
    if fighter.sheet.has("ambidexterity") or (parry and weapon.uses("main-gauche")):
        return 0
    trained = technique_level(fighter, techniques(rules)["off-hand"], weapon, rules)
    return min(0, trained.value - weapon_skill(fighter, weapon, rules).value)


def in_off_hand(fighter: Fighter, weapon: Attack) -> bool:
    """Of necessity, and so with no option chosen."""
    locked = fighter.stance.has("weapon arm locked") and fighter.free_hands == 1
    return (fighter.off_handed or locked) and not (weapon.natural or weapon.shield)


def handed(score: Score, fighter: Fighter, weapon: Attack, rules: Ruleset) -> Score:
    """A level with this weapon, in the hand that he has left."""
    if in_off_hand(fighter, weapon):
        return score.plus(off_hand_loss(fighter, weapon, rules), "off hand", "B14")
    return score


def strength_roll(fighter: Fighter) -> Score:
    score = fighter.hindered(Score.of(fighter.sheet.st, "ST"), "st")
    return score.halved("tired", "B426") if fighter.tired else score


def named_roll(fighter: Fighter, name: str) -> tuple[str, Score]:
    """An attribute, skill or spell by its name or a unique beginning, with shock and pain counted."""
    wanted, sheet = slug(name), fighter.sheet
    if wanted == "ht":
        return "HT", health_roll(fighter)
    if wanted == "st":
        return "ST", strength_roll(fighter)
    if wanted in ATTRIBUTES:
        score = Score.of(getattr(sheet, wanted), ATTRIBUTES[wanted])
        return ATTRIBUTES[wanted], fighter.hindered(score, "dx" if wanted == "dx" else "iq")
    rows = {slug(label): (label, level) for label, level in sorted(sheet.levels, key=itemgetter(1))}  # the best of each
    found = [rows[wanted]] if wanted in rows else [row for key, row in sorted(rows.items()) if key.startswith(wanted)]
    if len(found) != 1:
        could_be = f"it could be {', '.join(label for label, _ in found)}" if found else "it is not on the sheet"
        raise Refusal(f"Cannot roll {name!r}: {could_be}.")
    label, level = found[0]
    # Sheets do not say what a skill is based on. Spells are IQ, and in a fight nearly all else is DX.
    return label, fighter.hindered(Score.of(level, label), "iq" if any(s.name == label for s in sheet.spells) else "dx")
