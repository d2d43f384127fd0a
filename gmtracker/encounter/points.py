"""Losing and regaining HP, FP and other pools, and the rolls that a loss calls for (B419, B426)."""

from collections.abc import Container, Iterator
from typing import Any

from gmtracker.encounter.actions import Heal, Hurt
from gmtracker.encounter.log import WHO
from gmtracker.encounter.marks import relieve, take_out
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.state import Combatant, Wound
from gmtracker.encounter.step import Step
from gmtracker.rules import health
from gmtracker.rules.dice import MAX_POINTS
from gmtracker.rules.sheet import Pool, Sheet
from gmtracker.rules.value import Refusal, slug, within

_PUT_OFF = {"consciousness": "lying low", "collapse": "resting"}  # each roll's mark in `Stance.used`


def lose_hp(step: Step, who: int, injury: int, template: str, by: int = 0, doubled: bool = False, **entry: Any) -> None:
    before = step[who]
    wounds = (*before.wounds, Wound(injury, doubled, fresh=step.turn == who)) if injury else before.wounds
    step.update(who, hp=before.hp - injury, wounds=wounds)
    step.log_points("injury", template, who, by, injury=injury, **entry)
    if not injury or before.stance.has("dead"):
        return
    if before.hp - injury <= 0:
        _face_death(step, before, injury)
    if before.stance.has("daze"):
        relieve(step, who, "daze")
    if (before.stance.maneuver == "concentrate" or (step.bonds and is_aiming(step, who))) and not step[who].stance.out:
        owe_focus(step, who)


def _face_death(step: Step, before: Combatant, injury: int) -> None:
    who, sheet, hp = before.id, before.sheet, before.hp - injury
    full = max(sheet.hp, 1)
    reached = health.death_thresholds(sheet, before.hp, hp)
    if sheet.has("supernatural durability"):
        if injury >= 10 * full:
            take_out(step, who, "dead", f"{WHO} is destroyed")
        elif 1 in reached:
            step.log(
                "note", f"{WHO} is at -HP, and dies if the wound was from the one weakness (B89)", who, secret=True
            )
        return
    if level := sheet.level("unkillable"):
        if hp <= -10 * full:
            take_out(step, who, "dead" if level == 1 else "unconscious", f"{WHO} is hacked to pieces")
    elif hp <= -5 * full or (hp <= -full and sheet.has("fragile (unnatural)")):
        take_out(step, who, "dead", f"{WHO} is {'destroyed' if hp <= -10 * full else 'killed outright'}")
    else:
        for multiple in reached:
            score = health.death_roll(fighter(step, who))
            step.owe(who, "death", score=score, label=f"Death check at -{multiple} x HP")
    if before.hp > 0 and step.rules.consciousness == "at-once":
        owe_consciousness(step, who)


def owe_consciousness(step: Step, who: int) -> None:
    combatant = step[who]
    if not combatant.stance.out and not combatant.sheet.has("supernatural durability"):
        score = health.consciousness_roll(fighter(step, who), combatant.hp)
        step.owe(who, "consciousness", score=score, label="Stay conscious")


def owe_collapse(step: Step, who: int) -> None:
    step.owe(who, "collapse", score=health.will_roll(fighter(step, who)), label="Will to go on at 0 FP")


def lie_low(step: Step, ids: Container[int]) -> None:
    """A turn of Do Nothing needs no roll to stay conscious (B419) or to go on (B426)."""
    spared = [roll for roll in step.waiting if roll.who in ids and roll.kind in _PUT_OFF]
    step.drop_rolls(spared)
    for roll in spared:
        put_off(step, roll.who, roll.kind)


def put_off(step: Step, who: int, kind: str) -> None:
    """That roll, until he exerts himself in this turn, if he does."""
    step.restance(who, used=(*step[who].stance.used, _PUT_OFF[kind]))


def exert(step: Step, who: int, *, defending: bool = False) -> None:
    """One who was doing nothing acts after all, or defends, which at 0 FP needs no roll."""
    one = step.combatants[who]
    if not (used := one.stance.used):
        return
    due = [kind for kind, key in _PUT_OFF.items() if key in used and not (defending and kind == "collapse")]
    if due:
        step.restance(who, used=tuple(key for key in used if key not in map(_PUT_OFF.get, due)))
    if "consciousness" in due and one.hp <= 0:
        owe_consciousness(step, who)
    if "collapse" in due and one.fp is not None and one.fp <= 0:
        owe_collapse(step, who)


def is_aiming(step: Step, who: int) -> bool:
    return any(bond.by == who and bond.kind == "aim" for bond in step.bonds)


def owe_focus(step: Step, who: int) -> None:
    """A wound threatens an Aim (B364); a wound or a defense, concentration (B366)."""
    aiming = step[who].stance.maneuver != "concentrate"
    score = health.will_roll(fighter(step, who)).plus(0 if aiming else -3, "concentrating", "B366")
    step.owe(who, "focus", score=score, label="Keep the aim" if aiming else "Keep concentrating", key="aim" * aiming)


def can_be_knocked_down(one: Combatant) -> bool:
    return not (one.stance.out or one.sheet.has("supernatural durability"))


def owe_knockdown(step: Step, who: int, modifier: int, location: str) -> None:
    if not can_be_knocked_down(step[who]):
        return
    score = health.knockdown_roll(fighter(step, who), modifier, location)
    if step.rules.knockdown == "together":
        step.owe(who, "knockdown", score=score, label="Knockdown and stun")
    else:
        step.owe(who, "knockdown", score=score, label="Knockdown", key="fall")
        step.owe(who, "knockdown", score=score, label="Resist stun", key="stun")


def lose_fp(step: Step, who: int, amount: int, template: str, by: int = 0, **entry: Any) -> None:
    """Each FP lost below 0 costs 1 HP as well, and FP stops at -FP (B426)."""
    before, full = step[who].fp, step[who].sheet.fp
    if before is None or full is None:
        return
    step.update(who, fp=min(before, max(before - amount, -full)))
    step.log_points("injury", template, who, by, private=not by, **entry)
    if (injury := min(amount, amount - before)) > 0:
        lose_hp(step, who, injury, f"{WHO} takes {injury} injury from exhaustion", by, private=not by)
    if amount and before - amount <= -full:
        take_out(step, who, "unconscious", f"{WHO} passes out, exhausted", exhausted=True)


def find_pool(sheet: Sheet, name: str) -> Pool:
    for pool in sorted(sheet.pools, key=lambda pool: slug(pool.name) != slug(name)):
        initials = "".join(word[:1] for word in slug(pool.name).split("-"))
        if slug(pool.name).startswith(slug(name)) or initials == slug(name):
            return pool
    raise Refusal(
        f"{sheet.name} has no pool {name!r}. Pools: {', '.join(['HP', 'FP', *(p.name for p in sheet.pools)])}."
    )


def pool_that_pays(combatant: Combatant, name: str, cost: int) -> Pool:
    pool = find_pool(combatant.sheet, name)
    if cost > max(0, left := combatant.left_in(pool)):
        raise Refusal(f"{combatant.name} has only {left} left in {pool.name}.")
    return pool


def _change_pool(step: Step, who: int, name: str, spend: int, why: str) -> None:
    pool, spent = pool_that_pays(step[who], name, spend), dict(step[who].spent)
    before = spent.get(pool.name, 0)
    spent[pool.name] = max(0, before + spend)
    step.update(who, spent=tuple((name, points) for name, points in spent.items() if points))
    template = f"{WHO} {'spends' if spend >= 0 else 'regains'} {abs(spent[pool.name] - before)} {pool.name}{why}"
    step.log("change", template, who, working=f"{pool.maximum - spent[pool.name]} left", private=True)


def pay(step: Step, who: int, amount: int, pool: str, why: str = "") -> None:
    if pool.lower() == "hp":
        lose_hp(step, who, amount, f"{WHO} takes {amount} injury{why}", private=bool(why))
    elif pool.lower() == "fp":
        lose_fp(step, who, amount, f"{WHO} loses {amount} FP{why}")
    else:
        _change_pool(step, who, pool, amount, why)


def hurt(step: Step, action: Hurt) -> Iterator[None]:
    """It pauses after each victim."""
    within("The amount", action.amount, 0, MAX_POINTS)
    for who in step.each(action.who):
        if action.pool.lower() == "fp" and step[who].fp is None:
            raise Refusal(f"{step[who].name} has no FP.")
        pay(step, who, action.amount, action.pool)
        if action.pool.lower() == "hp" and action.amount and 2 * action.amount > step[who].sheet.hp:
            owe_knockdown(step, who, 0, "")
        yield


def restore(step: Step, who: int, amount: int, pool: str, why: str = "", **entry: Any) -> None:
    """Bring HP or FP up, no further than the maximum."""
    now, full = getattr(step[who], pool), getattr(step[who].sheet, pool)
    gain = max(0, min(amount, full - now))
    step.update(who, **{pool: now + gain})
    step.log_points("change", f"{WHO} regains {gain} {pool.upper()}{why}", who, private=True, **entry)
    revived(step, who)


def revived(step: Step, who: int) -> None:
    """End the conditions that only low FP was keeping up."""
    if (step[who].fp or 0) > 0:
        for held in step[who].stance.conditions:
            if held.exhausted or held.name == "collapsed":
                relieve(step, who, held.name)
                step.log("change", f"{WHO}: no longer {held.name}", who)


def heal(step: Step, action: Heal) -> None:
    within("The amount", action.amount, 0, MAX_POINTS)
    pool = action.pool.lower()
    for who in step.each(action.who):
        if pool == "fp" and step[who].fp is None:
            raise Refusal(f"{step[who].name} has no FP.")
        if pool in ("hp", "fp"):
            restore(step, who, action.amount, pool)
        else:
            _change_pool(step, who, pool, -action.amount, "")
