"""What comes of the rolls to stay standing, awake and alive (B419-426)."""

from msgspec.structs import replace

from gmtracker.encounter.log import WHO
from gmtracker.encounter.marks import afflict, fall, relieve, take_out
from gmtracker.encounter.state import Roll
from gmtracker.encounter.step import Step, Throw
from gmtracker.encounter.weapons import drop_everything
from gmtracker.rules.rolls import judge


def settle_knockdown(step: Step, roll: Roll, throw: Throw) -> None:
    """Under `separate`, the roll's key says which half of the failure it stands against."""
    who, result = roll.who, step.rolled(roll, throw)
    if result.success:
        return
    if roll.key != "stun":
        fall(step, who)
        step.log("change", f"{WHO} is knocked down{'' if roll.key else ' and stunned'}", who, moment="knockdown")
        drop_everything(step, who)
    if roll.key == "fall":
        return
    if result.critical or result.margin + step[who].sheet.level("hard to subdue") <= -5:
        take_out(step, who, "unconscious", f"{WHO} is knocked out")
    else:
        afflict(step, who, "stunned")
        if roll.key:
            step.log("change", f"{WHO} is stunned", who)


def settle_death(step: Step, roll: Roll, throw: Throw) -> None:
    who, result = roll.who, step.rolled(roll, throw)
    if not result.success:
        if result.margin >= -2 and not step[who].stance.has("mortally wounded"):
            take_out(step, who, "mortally wounded", f"{WHO} is mortally wounded")
        else:
            take_out(step, who, "dead", f"{WHO} dies")
    elif (
        roll.score
        and throw.total
        and not judge(roll.score.value - step[who].sheet.level("hard to kill"), throw.total)[0]
    ):
        take_out(step, who, "unconscious", f"{WHO} collapses, seemingly dead")


def settle_consciousness(step: Step, roll: Roll, throw: Throw) -> None:
    if not step.rolled(roll, throw).success:
        take_out(step, roll.who, "unconscious", f"{WHO} falls unconscious")


def settle_collapse(step: Step, roll: Roll, throw: Throw) -> None:
    if not step.rolled(roll, throw).success:
        take_out(step, roll.who, "collapsed", f"{WHO} collapses, exhausted", exhausted=True)


def settle_stun(step: Step, roll: Roll, throw: Throw) -> None:
    who, result = roll.who, step.rolled(roll, throw)
    held = next((condition for condition in step[who].stance.conditions if condition.name == roll.key), None)
    if held and result.success:
        relieve(step, who, held.name)
        afflict(step, who, "recovering")
    elif held and held.name == "surprised":
        afflict(step, who, replace(held, tries=held.tries + 1))


def settle_focus(step: Step, roll: Roll, throw: Throw) -> None:
    if step.rolled(roll, throw).success:
        return
    who = roll.who
    step.unbond([bond for bond in step.bonds if bond.by == who and bond.kind == "aim"])
    if step[who].stance.maneuver == "concentrate":
        step.restance(who, maneuver="do-nothing")
    step.drop_rolls([other for other in step.rolls((who,)) if other.who == who and other.kind == "focus"])
    step.revise_rolls(_unaimed(other) for other in step.waiting_for((who,)) if other.who == who and other.id > roll.id)


def _unaimed(roll: Roll) -> Roll:
    """A shot that was declared after the wound."""
    if roll.kind != "attack" or not (exchange := roll.exchange):
        return roll
    edges = tuple(link for link in exchange.edges if link.kind != "aim")
    return replace(roll, exchange=replace(exchange, edges=edges))
