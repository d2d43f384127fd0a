"""The defense roll of an exchange (B374-377)."""

from msgspec.structs import replace

from gmtracker.encounter.actions import Defend
from gmtracker.encounter.breakage import gives_way
from gmtracker.encounter.checks import owe_check
from gmtracker.encounter.effects import Use, effect_of, enact
from gmtracker.encounter.fumbles import owe_fumble
from gmtracker.encounter.landing import land
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.marks import afflict, fall
from gmtracker.encounter.points import exert, owe_focus
from gmtracker.encounter.scene import UNNAMED_MISSILE, Scene, attempt_of, defense_of
from gmtracker.encounter.state import Encounter, Exchange, Roll
from gmtracker.encounter.step import Step, Throw, outcome_words
from gmtracker.encounter.ties import present_point, spend_bonds
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.defense import Option
from gmtracker.rules.fighter import after_defending
from gmtracker.rules.guard import choose, completed, guard_objection, options_against, taken
from gmtracker.rules.odds import judge_defense, stopped
from gmtracker.rules.plan import BEST, Guard, Plan
from gmtracker.rules.rolls import Result
from gmtracker.rules.score import Score
from gmtracker.rules.value import Forbidden, Refusal

_VERBS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


def check_guard(name: str, attack: Attempt, guard: Guard) -> None:
    if guard.defense == "none" or attack.contest or guard == BEST:
        return
    if not guard.forced and (reason := guard_objection(attack, guard)):
        raise Forbidden(f"{name}: {reason}.")
    if choose(attack, guard) is None:
        wanted = [
            option
            for option in options_against(attack, guard)
            if guard.defense in ("best", option.defense)
            and (not option.weapon or guard.weapon in ("", option.weapon.name))
        ]
        nearest = max(wanted, key=lambda option: option.rank, default=None)
        message = (
            f"{name} cannot {guard.defense.replace('best', 'defend')}: {nearest.why if nearest else 'not with that'}."
        )
        raise Forbidden(message) if nearest and nearest.score and guard.defense != "best" else Refusal(message)


def open_defense(scene: Encounter | Step, who: int, roll_id: int | None = None) -> Roll | None:
    """The oldest waiting roll of an exchange in which he has yet to defend."""
    rolls = [
        roll
        for roll in scene.waiting
        if roll.exchange and roll.exchange.target == who and roll.kind in ("defense", "attack", "contest")
        if roll_id in (None, roll.id)
    ]
    return min(rolls, key=lambda roll: roll.kind != "defense", default=None)


def defend(step: Step, action: Defend) -> None:
    who, guard = step[action.who].id, action.guard
    roll = open_defense(step, who, action.roll)
    if roll and roll.exchange:
        # A technique whose first roll is made cannot be taken back.
        rows = rows_of(step.rules, roll.exchange.guard.techniques)
        begun = tuple(row.key for row in rows if row.first in roll.exchange.checked)
        guard = replace(guard, techniques=tuple(dict.fromkeys((*begun, *guard.techniques))))
        exchange = replace(roll.exchange, guard=guard)
    elif guard.defense == "none":
        raise Refusal(f"No attack on {step[who].name} is waiting.")
    else:
        ranged = any("ranged" in row.needs for row in rows_of(step.rules, guard.techniques))
        exchange = Exchange(0, who, Plan(UNNAMED_MISSILE if ranged else None), guard)
    attack = attempt_of(step, exchange)
    exchange = replace(exchange, guard=(guard := completed(attack, guard)))
    check_guard(step[who].name, attack, guard)
    if roll and (roll.kind != "defense" or not (guard.defense == "none" or _first_roll(attack, exchange))):
        step.waiting = tuple(replace(old, exchange=exchange) if old is roll else old for old in step.waiting)
        return
    if not roll and defense_of(attack, exchange)[1] is None:
        raise Refusal(f"{step[who].name} has no defense.")
    step.drop_rolls([roll] if roll else [])
    owe_defense(step, exchange, attack)


def _first_roll(attack: Attempt, exchange: Exchange) -> str:
    """The check that a technique of the guard still needs before the defense."""
    for key in taken(attack, defense_of(attack, exchange)[0]).first:
        if key not in exchange.checked:
            return key
    return ""


def owe_defense(step: Step, exchange: Exchange, attack: Attempt) -> None:
    guard, option = defense_of(attack, exchange)
    if option is None:
        land(step, exchange, attack)
    elif guard.techniques and (first := _first_roll(attack, exchange)):
        owe_check(step, exchange.target, first, replace(exchange, checked=(*exchange.checked, first)))
    else:
        given = None if exchange.defense_total is None else Throw(exchange.defense_total)
        step.owe(exchange.target, "defense", exchange, given=given)


def _swept(scene: Encounter | Step, roll: Roll, attack: Attempt, guard: Guard) -> tuple[list[Roll], int]:
    """The other waiting defenses that one sweeping roll stands for as well, and what they cost it."""
    if not scene.waiting or not roll.exchange or not (each := taken(attack, guard).per_extra_foe):
        return [], 0
    mine = (r for r in scene.waiting if r.kind == "defense" and r.who == roll.who and r.id != roll.id)
    others = [r for r in mine if r.exchange and attempt_of(scene, r.exchange).melee]
    foes = {r.exchange.attacker for r in others if r.exchange} - {roll.exchange.attacker}
    return others, each * len(foes)


def defense_score(scene: Encounter | Step, roll: Roll) -> Score | None:
    assert roll.exchange
    attack = attempt_of(scene, roll.exchange)
    guard, option = defense_of(attack, roll.exchange)
    return option and option.score and option.score.plus(_swept(scene, roll, attack, guard)[1], "more foes")


def defense_label(scene: Scene, roll: Roll) -> str:
    assert roll.exchange
    guard, option = defense_of(attempt_of(scene, roll.exchange), roll.exchange)
    return ", ".join(
        [option.label if option else "No defense", *(row.name for row in rows_of(scene.rules, guard.techniques))]
    )


def settle_defense(step: Step, roll: Roll, throw: Throw) -> None:
    assert roll.exchange
    exchange, attack = roll.exchange, attempt_of(step, roll.exchange)
    guard, option = defense_of(attack, exchange)
    if option is None or option.score is None:
        land(step, exchange, attack)
        return
    others, cost = _swept(step, roll, attack, guard)
    if others:
        option = option._replace(score=option.score.plus(cost, "more foes"))
        step.drop_rolls(others)
    _resolve(step, exchange, attack, guard, option, throw)
    for other in others:
        if other.exchange:
            _resolve(step, other.exchange, attempt_of(step, other.exchange), guard, option, throw)


def _resolve(step: Step, exchange: Exchange, attack: Attempt, guard: Guard, option: Option, throw: Throw) -> None:
    assert option.score
    who, attacker, score = exchange.target, exchange.attacker, option.score
    total = throw.total
    result = (
        throw.against(score.value) if total is None else judge_defense(score.value, option.lead, total, exchange.margin)
    )
    rows, _, once, _ = taken(attack, guard)
    contested = option.lead is not None
    tied = contested and throw.total is not None and not result.margin and not result.critical
    _spend(step, who, option, once)
    if option.weapon and attacker:
        present_point(step, who, attacker, option.weapon)
    if step.logged:
        verb = _VERBS[option.defense] if result.success else f"fails to {option.defense}"
        means = f" with {option.weapon.name}" if option.weapon else ""
        means += f" ({', '.join(row.name for row in rows)})" if rows else ""
        means += f": {outcome_words(result)}" if result.critical else ""
        template = f"{WHO} {verb}{f' {WHOM}' if attacker else ''}{means}"
        step.log_roll("defense", template, who, attacker, throw, score, moment="critical" if result.critical else "")
    if result.critical and not contested:
        _critical(step, exchange, attack, option, result)
    held = result.success and not (option.weapon and gives_way(step, exchange, attack, option, result))
    ending = result if held == result.success else result._replace(success=held)
    # A defense rolled by itself is taken to be against whoever is acting.
    foe = attacker or (step.turn if step.turn and step.turn != who else 0)
    for row in rows:
        weapon = option.weapon if option.weapon and row.second_weapon_parry is None else attack.foe_weapon
        use = Use(row, who, foe, weapon, attack.weapon, margin=result.margin, by_us=exchange.by_us)
        enact(step, row.declared, use)
        enact(step, row.tie if tied and row.contested else effect_of(row, ending), use)
    if through := exchange.hits - (stopped(option.defense, result, exchange.hits) if held else 0):
        exchange = replace(exchange, hits=through, tried=(*exchange.tried, option.label), defense_total=None)
        if attack.matchup.target.maneuver.second_defense and len(exchange.tried) == 1:
            exchange = replace(exchange, guard=Guard(), earned=Guard())
            owe_defense(step, exchange, attempt_of(step, exchange))
        else:
            land(step, exchange, attack)
    elif option.weapon and attacker and attack.weapon.natural and not option.weapon.natural and attack.melee:
        trained = (("against Judo or Karate", -4 * attack.weapon.uses("judo", "karate")),)
        context = Exchange(who, attacker, Plan(option.weapon, second_weapon=attack.weapon), by_us=exchange.by_us)
        owe_check(step, who, "parried-limb", context, option.weapon, trained)


def _spend(step: Step, who: int, option: Option, once: tuple[str, ...]) -> None:
    stance = step.combatants[who].stance
    if once or option.defense != "dodge":
        step.take_stance(who, after_defending(stance, option.defense, option.weapon, once))
    spend_bonds(step, who, option.defense)
    exert(step, who)
    if stance.maneuver == "concentrate":
        owe_focus(step, who)


def _critical(step: Step, exchange: Exchange, attack: Attempt, option: Option, result: Result) -> None:
    """B381-382."""
    who = exchange.target
    if result.success:
        if exchange.attacker and attack.melee:
            owe_fumble(step, exchange.attacker, attack.weapon, exchange.by_us)
    elif option.weapon:
        owe_fumble(step, who, option.weapon, exchange.by_us, parrying=True)
    elif option.defense == "block":
        afflict(step, who, "shield unready")
        step.log("change", f"{WHO} loses the grip on the shield", who)
    elif step[who].stance.posture != "lying":
        fall(step, who)
        step.log("change", f"{WHO} falls", who)
