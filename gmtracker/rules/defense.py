"""Dodge, Parry and Block as they stand, before any one attack is considered (B374)."""

from typing import NamedTuple

from gmtracker.rules import fencing
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.house import STUN, Burden
from gmtracker.rules.levels import in_off_hand, off_hand_loss
from gmtracker.rules.memory import remembered
from gmtracker.rules.movement import ENCUMBRANCE, weakened
from gmtracker.rules.plan import Defense
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.score import Score
from gmtracker.rules.weapon import Attack


class Option(NamedTuple):
    """One defense. `why` is the reason that it is not allowed; it keeps its score for a GM who overrules that."""

    defense: Defense
    score: Score | None
    why: str = ""
    weapon: Attack | None = None
    lead: int | None = None  # for a defense by contest: by how much it must beat the attack's margin

    @property
    def label(self) -> str:
        return f"Parry ({self.weapon.name})" if self.weapon else self.defense.title()

    @property
    def rank(self) -> tuple[bool, bool, int]:
        return not self.why, self.score is not None, self.score.value if self.score else 0


def stunned(score: Score, fighter: Fighter, rules: Ruleset, burdened: Burden = lambda score: score) -> Score:
    """With any stun counted. `burdened` adds the other halvings and encumbrance."""
    stun = fighter.suffering("stunned")
    return STUN.rule(rules.stun)(score, stun, burdened) if stun else burdened(score)


def _finished(defense: Defense, score: Score, fighter: Fighter, rules: Ruleset, shielded: bool) -> Score:
    """All that comes after the halvings, at full value."""
    if shielded and not fighter.shield_lost:
        score = score.plus(max(0, fighter.sheet.db - fighter.shield_arm_lost), "shield", "B374")
    score = score.plus_all(fighter.terms("db", "defense", defense))
    score = score.plus(fighter.posture.defense, fighter.stance.posture, "B551")
    return score.plus(getattr(fighter.maneuver, defense) or 0, fighter.maneuver.name, fighter.maneuver.source)


def barred(defense: Defense, fighter: Fighter) -> str:
    return fighter.suffering("helpless") or (
        fighter.maneuver.name if getattr(fighter.maneuver, defense) is None else ""
    )


def _committed(fighter: Fighter, used: bool) -> str:
    return "used in a Committed Attack" if used and fighter.stance.committed else ""


def dodge(fighter: Fighter, rules: Ruleset, shielded: bool) -> Option:
    def burdened(score: Score) -> Score:
        score = weakened(score, fighter)
        if level := fighter.sheet.encumbrance:
            score = score.plus(-level, f"{ENCUMBRANCE[level]} encumbrance", "B17").at_least(1, "no less than")
        return score

    score = stunned(fighter.sheet.dodge_score, fighter, rules, burdened)
    kicked = any("kick" in name.lower() for name in fighter.stance.attacked_with)
    why = barred("dodge", fighter) or _committed(fighter, kicked)
    return Option("dodge", _finished("dodge", score, fighter, rules, shielded), why)


def _hands_full(fighter: Fighter, weapon: Attack) -> str:
    """A sheet may list a whole armory, but fresh parries come only from what he can hold at once."""
    sheet, used = fighter.sheet, fighter.stance.parries
    if weapon.shield or not weapon.hands or weapon.name in used or not (used or weapon.natural):
        return ""
    grips: dict[str, int] = {}
    for attack in sheet.attacks:
        if attack.name in (weapon.name, *used) and attack.hands and not attack.shield:
            grips[attack.name] = min(grips.get(attack.name, 2), attack.hands)
    if weapon.natural and (held := fighter.engaged_weapon):
        grips.setdefault(held.name, 1)  # he can take one hand off a two-handed weapon that has not parried
    full = len(grips) > 1 and sum(grips.values()) + fighter.holds_shield > fighter.hands
    return f"no hand is free for {weapon.name}" if full else ""


def parry(fighter: Fighter, weapon: Attack, score: Score, rules: Ruleset, shielded: bool) -> Option:
    """`score` is the sheet's."""
    sheet, stance = fighter.sheet, fighter.stance
    score = stunned(fencing.handled(score, fighter, weapon, rules, parry=True), fighter, rules)
    if weapon.fencing or weapon.uses("judo", "karate"):
        score = score.plus(weapon.load_included - sheet.encumbrance, "encumbrance", "B376")
    score = _finished("parry", score, fighter, rules, shielded)
    if in_off_hand(fighter, weapon):
        score = score.plus(off_hand_loss(fighter, weapon, rules, parry=True) // 2, "off hand", "B376")
    if earlier := stance.parries.count(weapon.name):
        each = 4 >> (fencing.parries_cheaply(fighter, weapon, rules) + fighter.master_of(weapon))
        score = score.plus(-each * earlier, f"parry {earlier + 1} this turn", "B376")
    attacked = weapon.name in stance.attacked_with
    why = barred("parry", fighter) or fighter.unusable(weapon) or _committed(fighter, attacked)
    why = why or _hands_full(fighter, weapon)
    if attacked and weapon.unbalanced:
        if stance.maneuver == "defensive-attack":
            score = score.plus(-1, "spent on parrying with an unbalanced weapon", "MA100")
        else:
            why = why or f"{weapon.name} is unbalanced and has attacked"
    return Option("parry", score, why, weapon)


def block(fighter: Fighter, rules: Ruleset, shielded: bool) -> Option:
    if fighter.sheet.block_score is None:
        return Option("block", None, "no shield")
    bashed = any(attack.shield and attack.name in fighter.stance.attacked_with for attack in fighter.sheet.attacks)
    why = (
        barred("block", fighter)
        or ("already blocked this turn" if fighter.stance.blocks else "")
        or fighter.shield_useless
        or ("the one sound hand holds a weapon" if fighter.off_handed and fighter.main_weapon else "")
        or _committed(fighter, bashed)
    )
    score = stunned(fighter.sheet.block_score, fighter, rules)
    return Option("block", _finished("block", score, fighter, rules, shielded), why)


@remembered
def defenses(fighter: Fighter, rules: Ruleset, shielded: bool = True, melee: bool = True) -> tuple[Option, ...]:
    """His Dodge, the best Parry of each weapon, and his Block."""
    parries: dict[str, Option] = {}
    for weapon, score in fighter.sheet.parry_scores:
        option = parry(fighter, weapon, score, rules, shielded)
        if weapon.name not in parries or option.rank > parries[weapon.name].rank:
            parries[weapon.name] = option
    options = (
        dodge(fighter, rules, shielded),
        *(parries.values() or [Option("parry", None, "nothing to parry with")]),
        block(fighter, rules, shielded),
    )
    if melee and (hilt := fencing.hilt_terms(fighter, rules)):
        return tuple(option._replace(score=option.score and option.score.plus_all(hilt)) for option in options)
    return options


def best_of(options: tuple[Option, ...], defense: Defense) -> Option:
    return max((option for option in options if option.defense == defense), key=lambda option: option.rank)
