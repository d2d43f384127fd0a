"""What opens and closes a fight: surprise (B393), and fatigue, first aid and rest (B424, B426)."""

from msgspec.structs import replace

from gmtracker.encounter.actions import Finish, Surprise
from gmtracker.encounter.blows import throw_damage
from gmtracker.encounter.log import WHO
from gmtracker.encounter.marks import afflict
from gmtracker.encounter.points import pay, restore
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.step import Step, outcome_words
from gmtracker.encounter.turns import takes_turns
from gmtracker.encounter.waiting import make_our_rolls, make_queued_rolls
from gmtracker.rules import health
from gmtracker.rules.body import LEGS
from gmtracker.rules.conditions import LASTING, TOTAL_SURPRISE, Condition, rule_of
from gmtracker.rules.rolls import judge
from gmtracker.rules.score import Score
from gmtracker.rules.stance import Stance
from gmtracker.rules.value import Refusal, within


def _losing_side(step: Step) -> list[int]:
    present = [combatant for combatant in step.combatants.values() if takes_turns(combatant)]
    party, foes = ([c for c in present if (c.side == "foe") == is_foe] for is_foe in (False, True))
    if not party or not foes:
        raise Refusal("Surprise needs two sides, or the names of those surprised.")
    totals = []
    for name, side, other in (("The party", party, foes), ("The foes", foes, party)):
        bonus = health.initiative_bonus([c.sheet for c in side], [c.sheet for c in other])
        throw = step.throw(1)
        totals.append((throw.total or 0) + bonus.value)
        step.log("roll", f"{name}: initiative", dice=throw.dice, total=totals[-1], working=bonus.working, secret=True)
    if totals[0] == totals[1]:
        step.log("change", "Neither side is surprised", secret=True)  # one side may be all unseen
        return []
    return [combatant.id for combatant in (party if totals[0] < totals[1] else foes)]


def surprise(step: Step, action: Surprise) -> None:
    seconds = step.dice.roll(1)[0] if action.total else 0
    for who in step.each(action.who) if action.who else _losing_side(step):
        frozen = seconds and not step[who].sheet.has("combat reflexes")
        afflict(step, who, Condition(TOTAL_SURPRISE, turns=seconds) if frozen else "surprised")
        step.log("change", f"{WHO} is {'frozen with surprise' if frozen else 'surprised'}", who)


def _first_aid(step: Step, who: int, skill: int, tech_level: int) -> None:
    throw, dice = step.throw(), health.first_aid_dice(tech_level)
    result = judge(skill, throw.total or 0)
    template = f"First aid for {WHO}: {outcome_words(result)}"
    step.log_roll("roll", template, who, 0, throw, Score.of(skill, "First Aid"), private=True)
    if result.critical and not result.success:
        pay(step, who, 2, "hp", " from bad first aid")
        return
    healed = dice.total(6) if result.critical else throw_damage(step, dice).total or 0
    amount = max(1, healed if result.success else 1) * health.shock_unit(step[who].sheet)
    restore(step, who, amount, "hp", " from first aid" if result.success else " from bandaging")


def _judge_crippling(step: Step, who: int) -> None:
    """B422."""
    for part in step[who].stance.crippled:
        if part.turns is None and not part.destroyed and not part.old:
            throw, score = step.throw(), health.health_roll(fighter(step, who))
            result = throw.against(score.value)
            lasts = "until healed" if result.success else "for good" if result.critical else "for 1d months"
            step.log_roll(
                "roll", f"{WHO}'s {part.name.lower()} is crippled {lasts}", who, 0, throw, score, private=True
            )


def finish(step: Step, action: Finish) -> None:
    within("The minutes of rest", action.rest_minutes, 0, 100_000)
    within("The First Aid skill", action.first_aid or 0, 0, 100)
    # Ending the fight spares nobody a death check that is owed.
    step.drop_rolls([roll for roll in step.waiting if roll.kind != "death"])
    step.bonds, step.turn, step.by_us = (), None, True
    for roll in step.waiting:
        if step.owed.pop(roll.id, None):
            step.ours.append((roll, None))
            make_queued_rolls(step)
    for combatant in list(step.combatants.values()):
        who, stance = combatant.id, combatant.stance
        step.update(who, covers=())
        if combatant.side == "foe" or combatant.reserve or stance.has("dead"):
            continue
        conditions = tuple(held for held in stance.conditions if held.name in LASTING and held.turns is None)
        crippled = tuple(part for part in stance.crippled if part.turns is None)
        broken = tuple(weapon for weapon in stance.weapons if weapon[1] == "broken")
        down = any(rule_of(held.name).out for held in conditions) or any(part.kind in LEGS for part in crippled)
        step.update(who, stance=Stance("lying" if down else "standing", "", conditions, crippled, broken))
        if action.fatigue and (cost := health.battle_fatigue(combatant.sheet)):
            pay(step, who, cost, "fp", " from the fight")
        if action.first_aid is not None and step[who].hp < combatant.sheet.hp:
            _first_aid(step, who, action.first_aid, action.tech_level)
        if (regained := health.rested(combatant.sheet, action.rest_minutes)) and step[who].fp != combatant.sheet.fp:
            restore(step, who, regained, "fp", " from rest")
        _judge_crippling(step, who)
        step.restance(who, crippled=tuple(replace(part, old=True) for part in crippled))
        step.update(who, wounds=())
    make_our_rolls(step)
    step.status = "finished"
    step.log("change", "The fight is over")
