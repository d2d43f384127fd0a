"""The kinds of roll, and answering them."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gmtracker.encounter import attacking, breakage, checks, contests, defending, fumbles, landing, late, survival
from gmtracker.encounter.actions import Answer, Skip
from gmtracker.encounter.blows import throw_damage
from gmtracker.encounter.log import WHO
from gmtracker.encounter.marks import awaits_defender
from gmtracker.encounter.points import is_aiming
from gmtracker.encounter.scene import attempt_of
from gmtracker.encounter.state import Encounter, Roll
from gmtracker.encounter.step import Step, Throw
from gmtracker.rules.dice import MAX_POINTS
from gmtracker.rules.score import Score
from gmtracker.rules.value import Refusal, within

# A GM's own techniques can call for each other without end.
MAX_ROLLS_A_STEP = 20_000


class RollKind(NamedTuple):
    settle: Callable[[Step, Roll, Throw], None]
    dice: Literal["3d", "1d", "table", "damage"] = "3d"
    score: Callable[[Encounter, Roll], Score | None] = lambda encounter, roll: roll.score


KINDS = {
    "attack": RollKind(attacking.settle_attack, score=attacking.attack_score),
    "defense": RollKind(defending.settle_defense, score=defending.defense_score),
    "contest": RollKind(contests.settle_contest, score=contests.contest_score),
    "damage": RollKind(landing.settle_damage, "damage"),
    "location": RollKind(landing.settle_location, "table"),
    "critical": RollKind(landing.settle_critical, "table"),
    "fumble": RollKind(fumbles.settle_fumble, "table"),
    "breakage": RollKind(breakage.settle_breakage, "1d"),
    "knockdown": RollKind(survival.settle_knockdown),
    "death": RollKind(survival.settle_death),
    "consciousness": RollKind(survival.settle_consciousness),
    "collapse": RollKind(survival.settle_collapse),
    "stun": RollKind(survival.settle_stun),
    "focus": RollKind(survival.settle_focus),
    "check": RollKind(contests.settle_check),
    "skill": RollKind(checks.settle_skill),
}


def label_of(scene: Encounter | Step, roll: Roll) -> str:
    """What the roll is for. It names nobody."""
    if roll.label or not roll.exchange:
        return roll.label
    if roll.kind == "defense":
        return defending.defense_label(scene, roll)
    if roll.kind == "damage":
        return f"Damage to the {roll.exchange.location.lower()}"
    attack = attempt_of(scene, roll.exchange)
    if attack.contest:
        return f"Resist {attack.contest.name}" if roll.key else attack.contest.name
    return f"Attack {attacking.attack_words(attack)}"


def needs_total(scene: Encounter | Step, roll: Roll, passed: bool) -> bool:
    """Whether that verdict is not enough to go on."""
    if KINDS[roll.kind].dice in ("damage", "table") or roll.kind == "contest":
        return True
    if not (passed and roll.exchange):
        return False
    if roll.kind == "attack":
        return attempt_of(scene, roll.exchange).projectiles > 1
    return roll.kind == "defense" and defending.defense_goes_by_margin(scene, roll.exchange)


def _newest_first(step: Step, mark: int) -> None:
    at = len(step.ours)
    while at and step.ours[at - 1][0].id > mark:
        at -= 1
    if at < len(step.ours):
        step.ours = step.ours[at:] + step.ours[:at]


def _take_defenseless(step: Step) -> bool:
    """The blow lands, so that the table's next total is not spent on a roll that nobody can make."""
    rolls = [
        roll
        for roll in step.waiting
        if awaits_defender(roll) and (step[roll.who].stance.out or defending.is_defenseless(step, roll))
    ]
    step.drop_rolls(rolls)
    step.ours += [(roll, Throw()) for roll in rolls]
    return bool(rolls)


def _is_moot(step: Step, roll: Roll) -> bool:
    """Whether what the roll was for has gone while it waited."""
    if roll.kind == "contest":
        return contests.is_off(step, roll)
    if roll.kind == "stun":
        return not step[roll.who].stance.has(roll.key)
    if roll.kind == "consciousness":
        return step[roll.who].hp > 0
    if roll.kind == "collapse":
        return (step[roll.who].fp or 0) > 0
    if roll.kind == "focus":
        return roll.key == "aim" and not is_aiming(step, roll.who)
    return attacking.is_lost(step, roll)


def make_queued_rolls(step: Step) -> None:
    """What a roll sets off comes before the next one, so that a first blow's stun counts against the second."""
    last = step.serial + MAX_ROLLS_A_STEP + len(step.ours)
    while step.ours:
        roll, throw = step.ours.pop(0)
        exchange = roll.exchange
        if step.serial > last:
            raise Refusal("These rolls call for each other without end. Look at the techniques that you have changed.")
        if exchange and exchange.plan.stroke and attacking.is_lost(step, roll):
            continue
        settle, dice, _ = KINDS[roll.kind]
        if not throw and dice == "damage" and exchange:
            throw = throw_damage(step, landing.damage_of(exchange))
        mark = step.serial
        settle(step, roll, throw or step.throw(1 if dice == "1d" else 3))
        if len(step.ours) > 1:
            _newest_first(step, mark)


def make_our_rolls(step: Step) -> None:
    """Leave only the rolls that the table still has to make."""
    make_queued_rolls(step)
    while step.owed and _take_defenseless(step):
        make_queued_rolls(step)
    if step.owed:
        step.drop_rolls([roll for roll in step.waiting if _is_moot(step, roll)])


def _take(step: Step, roll_id: int | None) -> Roll:
    roll = next((roll for roll in step.waiting if roll_id in (None, roll.id)), None)
    if roll is None:
        raise Refusal("No roll is waiting." if roll_id is None else "That roll is no longer waiting.")
    step.drop_rolls([roll])
    return roll


def _follow_through(step: Step, roll: Roll) -> None:
    if roll.exchange and roll.exchange.late:
        make_our_rolls(step)
        late.catch_up(step, roll.exchange.target)


def answer(step: Step, action: Answer) -> None:
    roll = _take(step, action.roll)
    dice, throw = KINDS[roll.kind].dice, None
    if action.total is not None:
        low, high = (0, MAX_POINTS) if dice == "damage" else (1, 6) if dice == "1d" else (3, 18)
        total = action.total
        if dice == "damage" and roll.exchange and total > -1000:
            total = max(total, landing.damage_of(roll.exchange).least)
        within("Damage" if dice == "damage" else f"A roll of {dice.replace('table', '3d')}", total, low, high)
        throw = Throw(total)
    elif action.passed is not None:
        if needs_total(step, roll, action.passed):
            why = ", not pass or fail" if dice in ("damage", "table") else ", since the margin counts"
            raise Refusal(f"{label_of(step, roll)} needs a total{why}.")
        throw = Throw(passed=action.passed)
    step.by_us = action.rest_by_us
    step.ours.append((roll, throw))
    _follow_through(step, roll)


def skip(step: Step, action: Skip) -> None:
    roll = _take(step, action.roll)
    step.log("roll", f"{WHO} skips a roll: {label_of(step, roll)}", roll.who, secret=True)
    _follow_through(step, roll)
