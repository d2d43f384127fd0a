"""Putting conditions on combatants and taking them off."""

from collections.abc import Collection

from msgspec.structs import replace

from gmtracker.encounter.actions import Clear, Mark
from gmtracker.encounter.log import WHO, Moment
from gmtracker.encounter.state import Roll
from gmtracker.encounter.step import Step
from gmtracker.encounter.ties import let_go, lose_grips
from gmtracker.rules.conditions import CONDITIONS, GONE, STATS, STUNS, SYNONYMS, Condition, condition_name, rule_of
from gmtracker.rules.memory import remembered
from gmtracker.rules.stance import Stance, changed
from gmtracker.rules.value import Refusal, slug, within

MAX_CONDITIONS = 100
_MOMENTS: dict[str, Moment] = {
    "dead": "death",
    "mortally wounded": "mortal",
    "unconscious": "unconscious",
    "collapsed": "collapse",
}
_FOOTING = ("knockback", "keep-feet")  # rolls that one who is already down need not make
_DERIVED = {"reeling": "HP", "tired": "FP"}


@remembered
def _afflicted(stance: Stance, condition: Condition) -> Stance:
    name = condition.name
    superseded = {name, "recovering"} if name in STUNS else {name}
    if rule_of(name).out:
        superseded |= {"recovering", *STUNS}
    if name == "dead":
        superseded |= {"unconscious", "mortally wounded", "collapsed"}
    return changed(stance, conditions=(*(held for held in stance.conditions if held.name not in superseded), condition))


def afflict(step: Step, who: int, condition: Condition | str) -> None:
    afflict_all(step, (who,), condition)


def afflict_all(step: Step, ids: Collection[int], condition: Condition | str) -> None:
    """Put a condition on each, in place of any of the same name, and end whatever it makes pointless."""
    if isinstance(condition, str):
        lasts = rule_of(condition).lasts
        condition = Condition(condition, turns=1 if lasts == "next" else None, until_turn=lasts == "turn")
    for who in ids:
        step.take_stance(who, _afflicted(step[who].stance, condition))
    if rule_of(name := condition.name).out:
        let_go(step, ids, gone=name in GONE)
        step.drop_rolls([roll for roll in step.rolls(ids) if _ends(roll, ids, name)])
    elif rule_of(name).helpless:
        lose_grips(step, ids)


def awaits_defender(roll: Roll) -> bool:
    """Whether it is the target's roll against an attack: his defense, a check ahead of that, or his resistance."""
    if not (exchange := roll.exchange) or roll.who != exchange.target:
        return False
    return roll.kind in ("defense", "contest") or (roll.kind == "check" and roll.key in exchange.checked)


def _ends(roll: Roll, ids: Collection[int], condition: str) -> bool:
    """A blow that has been struck still lands, unless he gets away before defending. The unconscious can still die."""
    if roll.kind in ("damage", "location", "critical"):
        return False
    if condition == "fled" and roll.exchange and roll.exchange.target in ids:
        return True
    return roll.who in ids and not awaits_defender(roll) and (roll.kind != "death" or condition == "dead")


def relieve(step: Step, who: int, *names: str) -> None:
    step.restance(who, conditions=tuple(held for held in step[who].stance.conditions if held.name not in names))


def fall(step: Step, who: int) -> None:
    step.restance(who, posture="lying")
    if step.owed or step.ours:
        step.drop_rolls([roll for roll in step.rolls((who,)) if roll.who == who and roll.key in _FOOTING])


def take_out(step: Step, who: int, condition: str, template: str, *, exhausted: bool = False) -> None:
    """Put him on the ground and out of the fight, unless he already is so for at least as long."""
    stance = step[who].stance
    lasting = (held.name for held in stance.conditions if held.turns is None and held.exhausted <= exhausted)
    if not stance.out or {condition, "dead"}.isdisjoint(lasting):
        afflict(step, who, Condition(condition, exhausted=exhausted))
        fall(step, who)
        step.log("change", template, who, moment=_MOMENTS[condition])


def _refuse_derived(name: str) -> None:
    if name in _DERIVED:
        raise Refusal(f"Being {name} follows from {_DERIVED[name]}: set that instead.")


def mark(step: Step, action: Mark) -> None:
    name = condition_name(action.condition)
    within("The length of a condition's name", len(name), 1, 60)
    within("The number of turns", 1 if action.turns is None else action.turns, 1, 100_000)
    _refuse_derived(name)
    for stat, amount in action.modifiers:
        if stat not in STATS:
            raise Refusal(f"A condition cannot change {stat!r}. It can change {', '.join(STATS)}.")
        within(f"The change to {stat}", amount, -1000, 1000)
    called = slug(action.condition) if slug(action.condition) in SYNONYMS else ""
    plain = action.turns is None and not action.modifiers and not called
    changes = ", ".join(f"{amount:+d} {stat}" for stat, amount in action.modifiers)
    ids = dict.fromkeys(step.each(action.who))
    within("The number of conditions", max(len(step[who].stance.conditions) for who in ids), 0, MAX_CONDITIONS)
    afflict_all(step, ids, name if plain else Condition(name, action.turns, action.modifiers, called=called))
    for who in ids:
        if rule_of(name).falls and not rule_of(name).out:
            fall(step, who)
        if name == "heart attack" and (fp := step[who].sheet.fp) is not None:
            step.update(who, fp=-fp)
        turns = f" for {action.turns} turn{'s' * (action.turns != 1)}" if action.turns else ""
        moment, own = _MOMENTS.get(name, ""), name not in CONDITIONS
        told = f"{WHO}: {called or name}"
        cover = told if turns and not own else ""
        private = own or bool(turns)
        step.log_points("change", told + turns, who, working=changes, cover=cover, moment=moment, private=private)


def clear(step: Step, action: Clear) -> None:
    name = condition_name(action.condition)
    _refuse_derived(name)
    names = (name, "recovering") if name in STUNS else (name,)
    for who in step.each(action.who):
        before = step[who]
        crippled = tuple(part for part in before.stance.crippled if slug(name) not in (slug(part.name), "crippled"))
        conditions = tuple(held for held in before.stance.conditions if slug(held.name) not in map(slug, names))
        stance = replace(before.stance, crippled=crippled, conditions=conditions)
        wounds = () if name == "shock" else before.wounds
        if stance != before.stance or wounds != before.wounds:
            step.update(who, stance=stance, wounds=wounds)
            mended = ", ".join(part.name.lower() for part in before.stance.crippled if part not in crippled)
            template = f"{WHO}: {mended} mended" if mended else f"{WHO}: no longer {name}"
            step.log("change", template, who, private=not mended and name not in CONDITIONS)
