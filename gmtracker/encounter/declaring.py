"""Declaring an attack: the blows that it makes, whether it is allowed, and changing it while it waits."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmtracker.encounter.actions import Amend, MakeAttack
from gmtracker.encounter.attacking import amendable, commit_to, judge_throw, lay_open, owe_attack, unable
from gmtracker.encounter.blows import MAX_YARDS
from gmtracker.encounter.defending import check_guard
from gmtracker.encounter.edits import set_maneuver
from gmtracker.encounter.marks import relieve
from gmtracker.encounter.scene import Scene, attempt_of, links
from gmtracker.encounter.state import Exchange
from gmtracker.encounter.step import Step, Throw
from gmtracker.rules.attack import attack_skill
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.body import Body
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import find_technique, rows_of, techniques
from gmtracker.rules.contest import contest_scores
from gmtracker.rules.dice import MAX_POINTS
from gmtracker.rules.guard import choose, completed, guard_objection
from gmtracker.rules.legality import Setting, attacker_objection, plan_objection, unmet
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import BEST, MAX_DECEPTIVE, MAX_SHOTS, RANDOM, Guard, Plan
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.technique import Technique
from gmtracker.rules.value import Forbidden, Refusal, within
from gmtracker.rules.weapon import Attack


def _check_plan(body: Body, rules: Ruleset, plan: Plan) -> None:
    """Refuse what no forcing could make sense of."""
    if plan.location not in ("", RANDOM):
        body.find(plan.location)
    for key in plan.techniques:
        if key not in techniques(rules):
            find_technique(rules, key)
    within("The level of a Deceptive Attack", plan.deceptive, 0, MAX_DECEPTIVE)
    within("The range", plan.yards, 0, MAX_YARDS)
    within("The speed", plan.speed, 0, MAX_YARDS)
    within("The number of shots", plan.shots, 1, MAX_SHOTS)
    within("The number of hands", plan.hands, 1, 100)
    for label, amount in plan.modifiers:
        within(f"The modifier {label}", amount, -1000, 1000)


def prepare(step: Step, action: MakeAttack) -> Iterator[Exchange]:
    """Take up the maneuver, and lay out one exchange for each blow that the declaration makes."""
    who, targets, plan = step[action.attacker].id, step.each(action.targets), action.plan
    if who in targets:
        raise Refusal(f"{step[who].name} cannot be both the attacker and the target.")
    for body in dict.fromkeys([step.combatants[target].sheet.body for target in targets]):
        _check_plan(body, step.rules, plan)
    first = Exchange(who, targets[0], plan, action.guard, step.new_id(), action.by_us, action.forced)
    rows = attempt_of(step, first).rows if plan.techniques else ()
    maneuver = next((row.maneuver for row in rows if row.maneuver), action.maneuver) if rows else action.maneuver
    if maneuver and maneuver != step[who].stance.maneuver:
        set_maneuver(step, who, "maneuver", maneuver)
    for stroke, blow in enumerate(_blows(step, action, first, targets)):
        exchange = _with_edges(step, blow, stroke)
        if action.guard.defense != "best":
            exchange = replace(exchange, guard=completed(attempt_of(step, exchange), action.guard))
        yield exchange


def _with_edges(step: Step, exchange: Exchange, stroke: int) -> Exchange:
    between = links(step, exchange.attacker, exchange.target)
    return replace(exchange, edges=tuple(link for link in between if link.mine and carries(link.kind, stroke)))


def _blows(step: Step, action: MakeAttack, first: Exchange, targets: list[int]) -> Iterator[Exchange]:
    attack = attempt_of(step, first)
    # The weapon is fixed now, so that dropping it before the roll does not turn this into another attack.
    plan, rows = first.plan if attack.bare else replace(first.plan, weapon=attack.weapon), attack.rows
    if any(row.otherwise for row in rows):
        setting = Setting(attack.matchup, attack.weapon, attack)
        keys = tuple(row.otherwise if row.otherwise and unmet(row.needs, setting) else row.key for row in rows)
        plan, rows = replace(plan, techniques=keys), rows_of(step.rules, keys)
    # A blow that the GM reports as landed is one blow, whatever the maneuver allows.
    allowed = 1 if attack.contest or action.hit else attack.matchup.attacker.maneuver.strikes
    strikes = allowed + sum(row.strikes - row.attacks_spent for row in rows if row.strikes)
    for stroke in range(max(strikes, len(targets))):
        own = _stroke(plan, attack, rows, stroke, len(targets) == 1) if stroke or strikes > 1 else plan
        yield replace(first, target=targets[min(stroke, len(targets) - 1)], plan=own)


def carries(kind: str, stroke: int) -> bool:
    """A Feint helps every blow of the turn, and an Aim or Evaluate only the first."""
    return BONDS[kind].edge and not (stroke and "attack" in BONDS[kind].spent_by)


def _stroke(plan: Plan, attack: Attempt, rows: tuple[Technique, ...], stroke: int, one_foe: bool) -> Plan:
    """A technique of two blows is no part of a third that the maneuver gives."""
    rows = tuple(row for row in rows if not 1 < row.strikes <= stroke or row.first_at_skill)
    two_weapons = any(row.two_weapons for row in rows)
    weapon = plan.second_weapon or _other_hand(attack) if two_weapons and stroke == 1 else plan.weapon
    keys = tuple(row.key for row in rows)
    return replace(plan, weapon=weapon, techniques=keys, stroke=stroke, paired=two_weapons and one_foe)


def _other_hand(attack: Attempt) -> Attack:
    """His next one-handed weapon of the same sort, or else a twin of the first."""
    me, first = attack.matchup.attacker, attack.weapon
    others = (a for a in me.sheet.attacks if a.skill and a.name != first.name and not a.two_handed and not a.shield)
    alike = (a for a in others if (a.natural, not a.range) == (first.natural, attack.melee) and not me.unusable(a))
    return next(alike, first)


def opening_of(scene: Scene, exchange: Exchange) -> Exchange | None:
    """The feint of an All-Out Attack (Feint), unless it has been made."""
    stance = scene.combatants[exchange.attacker].stance
    if not stance.declared.opens or stance.attacked_with or attempt_of(scene, exchange).contest:
        return None
    if any(roll.kind == "contest" and roll.who == exchange.attacker for roll in scene.waiting):
        return None
    return replace(exchange, plan=Plan(exchange.plan.weapon, techniques=(stance.declared.opens,)), guard=Guard())


def _vet(step: Step, exchange: Exchange, amended: Attempt | None = None) -> Attempt:
    """A change to a waiting attack is held only to what the change itself gets wrong."""
    attack = attempt_of(step, exchange)
    if attack.contest:
        contest_scores(attack, exchange.guard)
    if not exchange.forced:
        reason = plan_objection(attack) or ("" if amended else unable(step, exchange, attack))
        if reason and not (amended and reason == plan_objection(amended)):
            raise Forbidden(f"{reason}.")
    if not amended:
        check_guard(step[exchange.target].name, attack, exchange.guard)
    return attack


@remembered
def _beyond_question(attack: Attempt, guard: Guard) -> bool:
    """Whether it is one blow in which `prepare` would find nothing to change, and `_vet` nothing to refuse."""
    plan, matchup = attack.plan, attack.matchup
    maneuver = matchup.attacker.maneuver
    if not plan.weapon or plan.weapon.shots or plan.techniques or maneuver.strikes > 1 or maneuver.opens:
        return False
    _check_plan(matchup.target.sheet.body, matchup.rules, plan)
    if matchup.target.stance.has("fled") or any(link.mine for link in matchup.links):
        return False
    if plan_objection(attack) or attacker_objection(attack):
        return False
    return guard == BEST or (
        guard.defense == "best" and not guard_objection(attack, guard) and bool(choose(attack, guard))
    )


def _strike_at_once(step: Step, action: MakeAttack) -> bool:
    """The short way, for the plain blow that is all ours to roll: most of a forecast. Whether it was one."""
    who, target, present = action.attacker, action.targets[0], step.combatants
    if who == target or who not in present or target not in present:
        return False
    exchange = Exchange(who, target, action.plan, action.guard, step.new_id(), action.by_us, action.forced)
    if not (step.rolls_now(who, exchange) and _beyond_question(attack := attempt_of(step, exchange), action.guard)):
        return False
    commit_to(step, exchange, attack)
    judge_throw(step, exchange, attack, attack_skill(attack), step.throw())
    return True


def _check_shots(step: Step, exchanges: list[Exchange]) -> None:
    """For several attacks. One by itself is vetted with all else."""
    me, weapon = step[exchanges[0].attacker], exchanges[0].plan.weapon
    if any(row.two_weapons for row in rows_of(step.rules, exchanges[0].plan.techniques)):
        return  # the other hand may hold its twin
    fired = [exchange.plan.shots for exchange in exchanges if exchange.plan.weapon == weapon]
    if weapon and (left := weapon.shots_left(me.fired)) and len(fired) > 1 and sum(fired) > left:
        raise Forbidden(
            f"{me.name} has too few shots in {weapon.name} for {len(fired)} attacks. "
            "For a cone or an area, use Other blow, or `hit ... area`."
        )


def make_attack(step: Step, action: MakeAttack) -> None:
    totals = (action.attack_total, action.defense_total, action.damage_total)
    told = action.hit or totals != (None, None, None)
    if not (told or action.maneuver) and len(action.targets) == 1 and _strike_at_once(step, action):
        return
    for total in totals[:2]:
        within("A roll of 3d", 10 if total is None else total, 3, 18)
    within("Damage", action.damage_total or 0, 0, MAX_POINTS)
    exchanges = list(prepare(step, action))
    if not action.forced:
        _check_shots(step, exchanges)
    if not action.hit and (opening := opening_of(step, exchanges[0])):
        owe_attack(step, opening, _vet(step, opening))
    for exchange in exchanges:
        given = None
        if told and not exchange.plan.stroke:
            exchange = replace(exchange, defense_total=action.defense_total, damage_total=action.damage_total)
            if action.hit or action.attack_total is not None:
                given = Throw(action.attack_total, passed=True)
        owe_attack(step, exchange, _vet(step, exchange), given)


def _check_after_roll(old: Plan, new: Plan) -> None:
    if (new.techniques, new.shots) != (old.techniques, old.shots):
        raise Refusal("The attack is rolled: undo it to change its techniques or shots.")
    arms = {weapon.name: weapon for weapon in (new.weapon, old.weapon) if weapon}
    if len(arms) > 1 and any(weapon.range for weapon in arms.values()):
        raise Refusal("The attack is rolled: undo it to change to or from a missile.")


def amend(step: Step, action: Amend) -> None:
    roll = step.owed.get(action.roll)
    if not roll or not roll.exchange or not amendable(roll):
        raise Refusal("That exchange can no longer be changed.")
    old = roll.exchange
    _check_plan(step[old.target].sheet.body, step.rules, action.plan)
    plan = replace(action.plan, stroke=old.plan.stroke, paired=old.plan.paired, answer=old.plan.answer)
    exchange = replace(old, plan=plan, forced=old.forced or action.forced)
    unrolled = roll.kind in ("attack", "contest")
    if not unrolled:
        _check_after_roll(old.plan, plan)
    before = attempt_of(step, old)
    attack = _vet(step, exchange, before)
    if {row.key for row in before.rows if row.strikes != 1} != {row.key for row in attack.rows if row.strikes != 1}:
        raise Refusal("That changes the number of blows: undo the attack, and declare it again.")
    if roll.kind == "damage" and max(before.projectiles, attack.projectiles) > 1:
        raise Refusal("The burst has been defended against: undo that to change it.")  # or dodged hits would come back
    if unrolled and not old.outlived:
        relieve(step, old.attacker, *(row.name.lower() for row in before.rows if row.declared.my_defense))
        lay_open(step, exchange, attack)
    if unrolled and not any(row.first and row.first not in old.checked for row in attack.rows):
        changed = replace(roll, kind="contest" if attack.contest else "attack", exchange=exchange)
        step.revise_rolls([changed])
        return
    step.drop_rolls([roll])
    if unrolled:
        owe_attack(step, exchange, attack)
    else:
        # What the attack itself has since done to him, such as leaving him kneeling, does not count against it.
        score = attack_skill(attack).plus(old.skill - attack_skill(before).value, "as things stood")
        judge_throw(step, exchange, attack, score, Throw(old.attack_total, passed=True), roll.kind == "damage")
