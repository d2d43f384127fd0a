"""The attack roll (B369-373)."""

from msgspec.structs import replace

from gmtracker.encounter.checks import owe_check
from gmtracker.encounter.defending import owe_defense
from gmtracker.encounter.effects import effect_of, enact
from gmtracker.encounter.fumbles import owe_fumble
from gmtracker.encounter.landing import TABLE_OWED, land, use_of
from gmtracker.encounter.late import spare_new_turn
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.points import exert
from gmtracker.encounter.scene import Scene, attempt_of, fighter
from gmtracker.encounter.state import Exchange, Roll
from gmtracker.encounter.step import Step, Throw
from gmtracker.encounter.ties import present_point, spend_bonds
from gmtracker.encounter.weapons import loose, put_weapon, shots_left
from gmtracker.rules.attack import Strike, attack_roll, attack_skill, damage_text, judge_attack
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.fencing import lost_on
from gmtracker.rules.legality import attacker_objection
from gmtracker.rules.maneuvers import Maneuver
from gmtracker.rules.rolls import Result
from gmtracker.rules.score import Score
from gmtracker.rules.stance import after_attacking
from gmtracker.rules.technique import Effect


def unable(scene: Scene, exchange: Exchange, attack: Attempt) -> str:
    """Why the attacker cannot attack just now, or ""."""
    if (target := scene.combatants[exchange.target]).stance.has("fled"):
        return f"{target.name} has fled"
    attacker = scene.combatants[exchange.attacker]
    reason = attacker_objection(attack)
    if not reason and attack.weapon.shots and (left := shots_left(attacker, attack.weapon) or 0) < exchange.plan.shots:
        reason = f"has {left or 'no'} shot{'s' * (left != 1)} left in {attack.weapon.name}"
    return reason and f"{attacker.name} {reason}"


def amendable(roll: Roll) -> bool:
    exchange = roll.exchange
    if not exchange or not exchange.attacker or roll.key or not (exchange.group or exchange.plan.answer is not None):
        return False
    return roll.kind in ("attack", "contest", "defense") or (
        roll.kind == "damage" and not exchange.critical and exchange.hits == 1
    )


def takes_maneuver(roll: Roll, old: Maneuver, new: Maneuver) -> bool:
    """Whether this waiting roll would follow its attacker from one to the other. His number of blows is settled."""
    unrolled = roll.kind in ("attack", "contest") and not (roll.exchange and roll.exchange.bearing)
    return unrolled and new.attacks and (old.strikes, old.opens) == (new.strikes, new.opens)


def lay_open(step: Step, exchange: Exchange, attack: Attempt) -> None:
    """What an attack such as a Lunge costs his defenses holds from its declaration, however long the roll waits."""
    for row in attack.rows:
        if row.use != "defense" and row.declared.my_defense:
            enact(step, Effect(my_defense=row.declared.my_defense), use_of(row, attack, exchange))


def owe_attack(step: Step, exchange: Exchange, attack: Attempt, given: Throw | None = None) -> None:
    for row in () if given else attack.rows:
        if row.first and row.first not in exchange.checked:
            checked = replace(exchange, checked=(*exchange.checked, row.first))
            owe_check(step, exchange.attacker, row.first, checked, attack.weapon)
            return
    lay_open(step, exchange, attack)
    step.owe(exchange.attacker, "contest" if attack.contest else "attack", exchange, given=given)


def is_lost(scene: Scene, roll: Roll) -> bool:
    """Whether its weapon is empty, or it is a later blow of the turn that a fumble or a wound has made impossible.

    A first blow was struck when it was declared, whatever has befallen him while its roll waits.
    """
    exchange = roll.exchange
    if roll.kind != "attack" or not exchange or exchange.forced:
        return False
    if (weapon := exchange.plan.weapon) and shots_left(scene.combatants[exchange.attacker], weapon) == 0:
        return True
    if not exchange.plan.stroke:
        return False
    me = fighter(scene, exchange.attacker)
    return bool(me.idle or me.unusable(attempt_of(scene, exchange).weapon))


def attack_score(scene: Scene, roll: Roll) -> Score:
    assert roll.exchange
    return attack_skill(attempt_of(scene, roll.exchange))


def commit_to(step: Step, exchange: Exchange, attack: Attempt) -> None:
    """What an attack or contest costs whether it works or not."""
    before = step.combatants[exchange.attacker]
    who, weapon, stance = before.id, attack.weapon, before.stance
    if not attack.rows or not (attack.bare or (attack.contest and attack.contest.free)):
        step.take_stance(who, after_attacking(stance, weapon))
        present_point(step, who, exchange.target, weapon)
    if weapon.range or weapon.shots:
        loose(step, who, weapon, exchange.plan.shots)
    if step.bonds and not exchange.bearing:
        spend_bonds(step, who, "attack")
    if attack.rows:
        _declare_options(step, exchange, attack)
    if exchange.outlived:
        spare_new_turn(step, before)
    elif stance.used:
        exert(step, who)
    if (
        (risk := lost_on(weapon, step.rules))
        and weapon.name not in stance.attacked_with
        and step.dice.roll(1)[0] >= risk
    ):
        put_weapon(step, who, weapon, "dropped")


def _declare_options(step: Step, exchange: Exchange, attack: Attempt) -> None:
    rows = [row for row in attack.rows if row.use != "defense"]
    for row in rows:
        enact(step, row.declared, use_of(row, attack, exchange))
    if once := [row.key for row in rows if row.once_a_turn]:
        step.restance(exchange.attacker, used=(*step[exchange.attacker].stance.used, *once))


def settle_attack(step: Step, roll: Roll, throw: Throw) -> None:
    assert roll.exchange
    exchange, attack = roll.exchange, attempt_of(step, roll.exchange)
    commit_to(step, exchange, attack)
    judge_throw(step, exchange, attack, attack_skill(attack), throw)


def judge_throw(
    step: Step, exchange: Exchange, attack: Attempt, score: Score, throw: Throw, undefended: bool = False
) -> None:
    total, striking = throw.total, attack.striking
    strike = Strike(throw.against(0)) if total is None else judge_attack(attack_roll(striking, score.value), total)
    result, graze, hits = strike
    if step.logged:
        verdict = "misses by 1 and hits the torso" if graze else "hit" if result.success else "miss"
        if result.success and attack.projectiles > 1:
            verdict += f" with {hits} of {attack.projectiles}"
        template = f"{WHO} attacks {WHOM} {attack_words(attack)}: {'critical ' * result.critical}{verdict}"
        moment = "critical" if result.critical else ""
        step.log_roll("attack", template, exchange.attacker, exchange.target, throw, score, moment=moment)
    if not result.success and not graze:
        if attack.rows or result.critical:
            _miss(step, exchange, attack, result)
        return
    place = attack.matchup.target.sheet.body.torso if graze else striking.location
    critical = result.critical and result.success
    exchange = replace(
        exchange,
        attack_total=total,
        skill=score.value,
        margin=0 if graze else result.margin,
        hits=hits,
        critical=TABLE_OWED if critical else 0,
        location=place.name if place else "",
        damage=damage_text(striking),
    )
    if critical or undefended:
        land(step, exchange, attack)
    else:
        owe_defense(step, exchange, attempt_of(step, exchange) if attack.rows else attack)


def attack_words(attack: Attempt) -> str:
    """Such as "with Sword at the neck (Deceptive 1, Lunge)"."""
    place, plan = attack.location, attack.plan
    words = [] if attack.bare else [f"with {attack.weapon.label}"]
    if place and place is not attack.matchup.target.sheet.body.torso:
        words.append(f"at the {place.name.lower()}")
    options = [row.name for row in attack.rows]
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
