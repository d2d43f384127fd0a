"""What the list and the answers show of a fight. Every number comes from the rules, with its working."""

from typing import NamedTuple

from gmtracker.encounter.chips import Chip as Chip
from gmtracker.encounter.chips import chips
from gmtracker.encounter.landing import damage_of
from gmtracker.encounter.scene import attempt_of, fighter
from gmtracker.encounter.state import Combatant, Encounter, Exchange, Roll
from gmtracker.encounter.waiting import KINDS, label_of
from gmtracker.rules.attack import attack_skill
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.defense import Option, best_of, defenses
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.guard import choose, second_defense
from gmtracker.rules.health import health_word
from gmtracker.rules.memory import remembered
from gmtracker.rules.movement import move
from gmtracker.rules.odds import chance_to_land
from gmtracker.rules.plan import DEFENSES, Guard, Plan
from gmtracker.rules.rolls import chance
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.score import Score
from gmtracker.rules.sheet import Sheet


class Cell(NamedTuple):
    """A live number. `usual` is its value for him unhurt and at ease; `why` explains a missing score."""

    score: Score | None
    usual: int | None
    why: str = ""


class Row(NamedTuple):
    combatant: Combatant
    sm: Cell
    move: Cell
    dodge: Cell
    parry: Cell
    block: Cell
    shock: int
    chips: tuple[Chip, ...]
    conditions: tuple[str, ...]
    out: bool
    health: str  # one word, for those who may not see his HP


class ToHit(NamedTuple):
    score: Score
    weapon: str
    lands: float  # the chance that it hits and is not stopped


class Prompt(NamedTuple):
    """A waiting roll as the table hears it. A roll for damage or on a table has no score."""

    roll: Roll
    label: str
    dice: str
    score: Score | None
    chance: float | None
    cover: str = ""  # the label for the players, where the true one would give a feint away


def _cell(now: Option, usual: Option) -> Cell:
    return Cell(None if now.why else now.score, usual.score.value if usual.score and not usual.why else None, now.why)


@remembered
def _cells(me: Fighter, rules: Ruleset) -> tuple[Cell, Cell, Cell, Cell, Cell]:
    rested = Fighter(me.sheet)
    now, usual = defenses(me, rules), defenses(rested, rules)
    dodge, parry, block = (_cell(best_of(now, defense), best_of(usual, defense)) for defense in DEFENSES)
    size = Cell(Score.of(me.sheet.sm, "SM").plus_all(me.terms("sm")), me.sheet.sm)
    out = me.suffering("out")
    return size, Cell(None if out else move(me), move(rested).value, out), dodge, parry, block


def at_ease(sheet: Sheet) -> tuple[Cell, ...]:
    """Move and the defenses of a sheet that is in no fight."""
    parry = max((score for _, score in sheet.parry_scores), key=lambda score: score.value, default=None)
    scores = (Score.of(sheet.move, "Basic Move"), sheet.dodge_score, parry, sheet.block_score)
    whys = ("", "", "no attack that parries", "no shield")
    return tuple(Cell(score, score.value if score else None, why) for score, why in zip(scores, whys, strict=True))


def row(encounter: Encounter, who: int) -> Row:
    combatant, me = encounter.combatants[who], fighter(encounter, who)
    names = [held.label for held in me.stance.conditions] + ["reeling"] * me.reeling + ["tired"] * me.tired
    names += ["crippled"] * bool(me.stance.crippled)
    health = "dead" if me.stance.has("dead") else "down" if me.stance.out else health_word(me.sheet, combatant.hp)
    cells = _cells(fighter(encounter, who, shocked=False), encounter.rules)
    return Row(combatant, *cells, me.shock, chips(encounter, combatant, me), tuple(names), me.stance.out, health)


def to_hit(encounter: Encounter, attacker: int, target: int) -> ToHit | None:
    """With the weapon in his hand, or else his first, at the torso."""
    if attacker == target or encounter.combatants[target].stance.has("dead"):
        return None
    return _to_hit(attempt_of(encounter, Exchange(attacker, target, Plan(fighter(encounter, attacker).usual_attack))))


@remembered
def _to_hit(attack: Attempt) -> ToHit:
    best = choose(attack, Guard())
    lands = chance_to_land(attack, best, second_defense(attack, Guard(), best))
    return ToHit(attack_skill(attack), attack.weapon.label, lands)


def prompt(encounter: Encounter, roll: Roll) -> Prompt:
    kind = KINDS[roll.kind]
    score = kind.score(encounter, roll)
    dice = (
        str(damage_of(roll.exchange)) if kind.dice == "damage" and roll.exchange else kind.dice.replace("table", "3d")
    )
    odds = chance(score.value) if score and roll.kind != "contest" else None
    contest = attempt_of(encounter, roll.exchange).contest if roll.kind == "contest" and roll.exchange else None
    cover = "Against an attack" if contest and contest.cover and roll.key else ""
    return Prompt(roll, label_of(encounter, roll), dice, score, odds, cover)
