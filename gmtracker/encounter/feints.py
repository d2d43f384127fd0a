"""What the feint of an All-Out Attack (Feint) may yet do for the attack that follows it (B365)."""

import sys
from copy import copy

from gmtracker.encounter.contests import RESISTS, contest_score
from gmtracker.encounter.declaring import opening_of
from gmtracker.encounter.scene import Scene, attempt_of
from gmtracker.encounter.state import Bond, Encounter, Exchange, Roll
from gmtracker.encounter.step import Step, trial_of
from gmtracker.encounter.ties import tie
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.contest import contest_scores
from gmtracker.rules.rolls import winning_margins


def _owed(scene: Scene, exchange: Exchange) -> Roll | None:
    """The contest that waits with the attack; or, if that is only looked at, the one that declaring it would raise."""
    if declared := [roll for roll in scene.waiting if roll.exchange and roll.exchange.group == exchange.group]:
        return next((roll for roll in declared if roll.kind == "contest"), None)
    opening = opening_of(scene, exchange)
    return Roll(0, exchange.attacker, "contest", exchange=opening) if opening else None


def _with_bond(scene: Scene, bond: Bond) -> Scene:
    step = trial_of(scene) if isinstance(scene, Encounter) else copy(scene)
    assert isinstance(step, Step)
    tie(step, bond)
    return step


def after_feint(scene: Scene, exchange: Exchange, enough: int = sys.maxsize) -> list[tuple[float, Scene]]:
    """The fight after each outcome, with its chance. Any margin above `enough` counts as that."""
    roll = _owed(scene, exchange) if exchange.group else None
    if not (roll and (feint := roll.exchange) and contest_score(scene, roll)):
        return [(1, scene)]
    attack = attempt_of(scene, feint)
    row, (mine, his) = attack.contest, contest_scores(attack, feint.guard)
    if not (row and (kind := row.success.bond) and BONDS[kind].takes_margin):
        return [(1, scene)]
    level, rolled = (roll.amount, feint.attack_total) if roll.key == RESISTS else (mine.value, None)
    wins: dict[int, float] = {}
    for margin, share in winning_margins(level, his.value, row.must_succeed, rolled):
        wins[min(margin, enough)] = wins.get(min(margin, enough), 0) + share
    won = [(share, _with_bond(scene, Bond(kind, feint.attacker, feint.target, by))) for by, share in wins.items()]
    return [(1 - sum(wins.values()), scene), *won]
