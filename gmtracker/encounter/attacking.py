"""Declaring an attack, and its roll (B369-373)."""

from msgspec.structs import replace

from gmtracker.encounter.actions import Amend, MakeAttack
from gmtracker.encounter.blows import MAX_YARDS
from gmtracker.encounter.checks import owe_check
from gmtracker.encounter.defending import check_guard, owe_defense
from gmtracker.encounter.effects import effect_of, enact
from gmtracker.encounter.fumbles import owe_fumble
from gmtracker.encounter.landing import TABLE_OWED, land, use_of
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.roster import set_maneuver
from gmtracker.encounter.scene import Scene, attempt_of, links
from gmtracker.encounter.state import Exchange, Roll
from gmtracker.encounter.step import Step, Throw
from gmtracker.encounter.ties import spend_bonds
from gmtracker.encounter.weapons import fire, put_weapon, shots_left
from gmtracker.rules.attack import attack_damage, attack_skill, grazes, hits, judge_attack
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import find_technique, techniques
from gmtracker.rules.contest import contest_scores
from gmtracker.rules.dice import MAX_POINTS
from gmtracker.rules.fencing import lost_on
from gmtracker.rules.legality import attacker_objection, plan_objection
from gmtracker.rules.plan import RANDOM, Plan
from gmtracker.rules.rolls import Result
from gmtracker.rules.score import Score
from gmtracker.rules.value import Forbidden, Refusal, within

MAX_SHOTS = 1000


def check_plan(scene: Scene, target: int, plan: Plan) -> None:
    """Refuse what no forcing could make sense of."""
    if plan.location not in ("", RANDOM):
        scene.combatants[target].sheet.body.find(plan.location)
    for key in plan.techniques:
        if key not in techniques(scene.rules):
            find_technique(scene.rules, key)
    if plan.deceptive or plan.yards or plan.speed or plan.shots != 1 or plan.hands != 2 or plan.modifiers:
        within("The level of a Deceptive Attack", plan.deceptive, 0, 100)
        within("The range", plan.yards, 0, MAX_YARDS)
        within("The speed", plan.speed, 0, MAX_YARDS)
        within("The number of shots", plan.shots, 1, MAX_SHOTS)
        within("The number of hands", plan.hands, 1, 100)
        for label, amount in plan.modifiers:
            within(f"The modifier {label}", amount, -1000, 1000)


def unable(scene: Scene, exchange: Exchange, attack: Attempt) -> str:
    """Why the attacker cannot attack just now, or ""."""
    attacker = scene.combatants[exchange.attacker]
    reason = attacker_objection(attack)
    if not reason and attack.weapon.shots and (left := shots_left(attacker, attack.weapon) or 0) < exchange.plan.shots:
        reason = f"has {left or 'no'} shot{'s' * (left != 1)} left in {attack.weapon.name}"
    return reason and f"{attacker.name} {reason}"


def prepare(step: Step, action: MakeAttack) -> list[Exchange]:
    """Take up the maneuver, and lay out one exchange for each blow that the declaration makes."""
    who, targets, plan = step[action.attacker].id, step.each(action.targets), action.plan
    if who in targets:
        raise Refusal(f"{step[who].name} cannot be both the attacker and the target.")
    for target in targets:
        check_plan(step, target, plan)
    first = Exchange(who, targets[0], plan, action.guard, 0, action.by_us, action.forced)
    rows = attempt_of(step, first).rows if plan.techniques else ()
    maneuver = next((row.maneuver for row in rows if row.maneuver), action.maneuver)
    if maneuver and maneuver != step[who].stance.maneuver:
        set_maneuver(step, who, "maneuver", maneuver)
    attack = attempt_of(step, first)
    if not attack.bare:
        # Fixed now, so that dropping it before the roll does not turn this into another attack.
        plan = replace(plan, weapon=attack.weapon)
    strikes = sum(row.strikes - row.attacks_spent for row in rows if row.strikes) + (
        1 if attack.contest else attack.matchup.attacker.maneuver.strikes
    )
    two_weapons = any(row.two_weapons for row in rows)
    exchanges, group = [], step.new_id()
    for stroke in range(max(strikes, len(targets))):
        target, own = targets[min(stroke, len(targets) - 1)], plan
        if stroke or two_weapons:
            weapon = plan.second_weapon if two_weapons and stroke == 1 and plan.second_weapon else plan.weapon
            own = replace(plan, weapon=weapon, stroke=stroke, paired=two_weapons and len(targets) == 1)
        between = links(step, who, target) if step.bonds and not stroke else ()
        edges = tuple(link for link in between if link.mine and BONDS[link.kind].lasts == "next")
        exchanges.append(replace(first, target=target, plan=own, group=group, edges=edges))
    return exchanges


def _vet(step: Step, exchange: Exchange, *, able: bool = False) -> Attempt:
    attack = attempt_of(step, exchange)
    if attack.contest:
        contest_scores(attack, exchange.guard)
    if not exchange.forced and (reason := plan_objection(attack) or (not able and unable(step, exchange, attack))):
        raise Forbidden(f"{reason}.")
    check_guard(step[exchange.target].name, attack, exchange.guard)
    return attack


def make_attack(step: Step, action: MakeAttack) -> None:
    for total in (action.attack_total, action.defense_total):
        within("A roll of 3d", 10 if total is None else total, 3, 18)
    within("Damage", action.damage_total or 0, 0, MAX_POINTS)
    for exchange in prepare(step, action):
        given = None
        if not exchange.plan.stroke:
            exchange = replace(exchange, defense_total=action.defense_total, damage_total=action.damage_total)
            if action.hit or action.attack_total is not None:
                given = Throw(action.attack_total, passed=True)
        owe_attack(step, exchange, _vet(step, exchange), given)


def owe_attack(step: Step, exchange: Exchange, attack: Attempt, given: Throw | None = None) -> None:
    first = next((row.first for row in attack.rows if row.first and row.first not in exchange.checked), "")
    if first and not given:
        owe_check(step, exchange.attacker, first, replace(exchange, checked=(*exchange.checked, first)), attack.weapon)
    else:
        step.owe(exchange.attacker, "contest" if attack.contest else "attack", exchange, given=given)


def amend(step: Step, action: Amend) -> None:
    roll = next((roll for roll in step.waiting if roll.id == action.roll), None)
    if not roll or not roll.exchange or not amendable(roll):
        raise Refusal("That exchange can no longer be changed.")
    old = roll.exchange
    check_plan(step, old.target, action.plan)
    plan = replace(action.plan, stroke=old.plan.stroke, paired=old.plan.paired, answer=old.plan.answer)
    exchange = replace(old, plan=plan, forced=old.forced or action.forced)
    unrolled = roll.kind in ("attack", "contest")
    if not unrolled and (plan.techniques, plan.shots) != (old.plan.techniques, old.plan.shots):
        raise Refusal("The attack is rolled: undo it to change its techniques or shots.")
    attack = _vet(step, exchange, able=True)
    if unrolled and not any(row.first and row.first not in old.checked for row in attack.rows):
        changed = replace(roll, kind="contest" if attack.contest else "attack", exchange=exchange, score=None)
        step.waiting = tuple(changed if waiting is roll else waiting for waiting in step.waiting)
        return
    step.drop_rolls([roll])
    if unrolled:
        owe_attack(step, exchange, attack)
    else:
        _judge(
            step, exchange, attack, attack_skill(attack), Throw(old.attack_total, passed=True), roll.kind == "damage"
        )


def amendable(roll: Roll) -> bool:
    exchange = roll.exchange
    if not exchange or not exchange.attacker or roll.key or not (exchange.group or exchange.plan.answer is not None):
        return False
    return roll.kind in ("attack", "contest", "defense") or (
        roll.kind == "damage" and not exchange.critical and exchange.hits == 1
    )


def attack_score(scene: Scene, roll: Roll) -> Score:
    assert roll.exchange
    return roll.score or attack_skill(attempt_of(scene, roll.exchange))


def commit_to(step: Step, exchange: Exchange, attack: Attempt) -> None:
    """What an attack or contest costs whether it works or not."""
    who, weapon, stance = exchange.attacker, attack.weapon, step[exchange.attacker].stance
    if not attack.bare and not (attack.contest and attack.contest.free):
        in_hand = stance.in_hand if weapon.natural or weapon.shield else weapon.name
        step.restance(who, attacked_with=(*stance.attacked_with, weapon.name), in_hand=in_hand)
    if weapon.shots:
        fire(step, who, weapon, exchange.plan.shots)
    spend_bonds(step, who, "attack")
    for row in attack.rows:
        if row.use != "defense":
            enact(step, row.declared, use_of(row, attack, exchange))
    if once := [row.key for row in attack.rows if row.once_a_turn and row.use != "defense"]:
        step.restance(who, used=(*stance.used, *once))
    if (
        weapon.name not in stance.attacked_with
        and (risk := lost_on(weapon, step.rules)) > 0
        and step.dice.roll(1)[0] >= risk
    ):
        put_weapon(step, who, weapon, "dropped")


def settle_attack(step: Step, roll: Roll, throw: Throw) -> None:
    assert roll.exchange
    exchange, attack = roll.exchange, attempt_of(step, roll.exchange)
    commit_to(step, exchange, attack)
    _judge(step, exchange, attack, roll.score or attack_skill(attack), throw)


def _judge(
    step: Step, exchange: Exchange, attack: Attempt, score: Score, throw: Throw, undefended: bool = False
) -> None:
    total = throw.total
    result = throw.against(score.value) if total is None else judge_attack(attack, score.value, total)
    graze = total is not None and grazes(attack.location, score.value, total)
    if step.logged:
        verdict = "misses by 1 and hits the torso" if graze else "hit" if result.success else "miss"
        template = f"{WHO} attacks {WHOM} {attack_words(attack)}: {'critical ' * result.critical}{verdict}"
        moment = "critical" if result.critical else ""
        step.log_roll("attack", template, exchange.attacker, exchange.target, throw, score, moment=moment)
    if not result.success and not graze:
        _miss(step, exchange, attack, result)
        return
    place = attack.matchup.target.sheet.body.torso if graze else attack.location
    damage, critical = attack_damage(attack), result.critical and result.success
    exchange = replace(
        exchange,
        attack_total=total,
        margin=max(result.margin, 0),
        hits=hits(attack, result.margin),
        critical=TABLE_OWED if critical else 0,
        location=place.name if place else "",
        damage=str(damage) if damage else "",
    )
    if critical or undefended:
        land(step, exchange, attack)
    else:
        owe_defense(step, exchange, attempt_of(step, exchange) if attack.rows else attack)


def attack_words(attack: Attempt) -> str:
    """Such as "with Sword at the neck (Deceptive 1, Lunge)"."""
    place, plan = attack.location, attack.plan
    words = [f"by {attack.weapon.name}" if attack.bare else f"with {attack.weapon.label}"]
    if place and place is not attack.matchup.target.sheet.body.torso:
        words.append(f"at the {place.name.lower()}")
    options = [row.name for row in attack.rows if row is not attack.bare]
    options += [f"Deceptive {plan.deceptive}"] * bool(plan.deceptive) + [f"{plan.shots} shots"] * (plan.shots > 1)
    return " ".join(words + [f"({', '.join(options)})"] * bool(options))


def _miss(step: Step, exchange: Exchange, attack: Attempt, result: Result) -> None:
    for row in attack.rows:
        if row.use == "attack":
            enact(step, effect_of(row, result), use_of(row, attack, exchange))
    if not result.critical:
        return
    rest = []
    if any(row.strikes == 0 for row in attack.rows):
        # One critical miss spoils the rest of a whirlwind.
        rest = [r for r in step.rolls() if r.kind == "attack" and r.exchange and r.exchange.group == exchange.group]
        step.drop_rolls(rest)
    for _ in range(1 + len(rest)):
        owe_fumble(step, exchange.attacker, attack.weapon, exchange.by_us)
