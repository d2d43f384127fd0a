"""The defense roll of an exchange (B374-377)."""

from msgspec.structs import replace

from gmtracker.encounter.actions import Defend
from gmtracker.encounter.breakage import gives_way
from gmtracker.encounter.checks import owe_check
from gmtracker.encounter.effects import Use, effect_of, enact
from gmtracker.encounter.fumbles import owe_fumble
from gmtracker.encounter.landing import land
from gmtracker.encounter.late import come_back, go_back
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.marks import afflict, fall
from gmtracker.encounter.points import exert, owe_focus
from gmtracker.encounter.scene import UNNAMED_MISSILE, Scene, Stand, attempt_of, defense_of
from gmtracker.encounter.state import Encounter, Exchange, Roll
from gmtracker.encounter.step import Step, Throw, outcome_words
from gmtracker.encounter.ties import present_point, spend_bonds
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.defense import Option
from gmtracker.rules.guard import Taken, choose, completed, guard_objection, options_against, taken
from gmtracker.rules.odds import judge_defense, stopped
from gmtracker.rules.plan import BEST, Guard, Link, Plan
from gmtracker.rules.rolls import Result
from gmtracker.rules.score import Score
from gmtracker.rules.stance import after_defending
from gmtracker.rules.value import Forbidden, Refusal
from gmtracker.rules.weapon import Attack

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
        covers = tuple(Link(bond.kind, False) for bond in step[who].covers if bond.on == step.turn)
        exchange = Exchange(0, who, Plan(UNNAMED_MISSILE if ranged else None), guard, edges=covers)
    attack = attempt_of(step, exchange)
    exchange = replace(exchange, guard=(guard := completed(attack, guard)))
    check_guard(step[who].name, attack, guard)
    if exchange.tried and guard.defense not in ("best", "none") and not choose(attack, guard, exchange.tried):
        raise Refusal(f"{step[who].name} has tried that defense, and the second must be another (B366).")
    stand = defense_of(attack, exchange)
    if roll and (roll.kind != "defense" or not (guard.defense == "none" or _first_roll(stand, exchange))):
        step.revise_rolls([replace(roll, exchange=exchange)])
        return
    if not roll and stand.option is None:
        raise Refusal(f"{step[who].name} has no defense.")
    step.drop_rolls([roll] if roll else [])
    owe_defense(step, exchange, attack)


def _first_roll(stand: Stand, exchange: Exchange) -> str:
    """The check that a technique of the guard still needs before the defense."""
    return next((key for key in stand.taken.first if key not in exchange.checked), "")


def owe_defense(step: Step, exchange: Exchange, attack: Attempt) -> None:
    stand, who = defense_of(attack, exchange), exchange.target
    given = None if exchange.defense_total is None else Throw(exchange.defense_total)
    if stand.option is None:
        land(step, exchange, attack)
    elif stand.taken.first and (first := _first_roll(stand, exchange)):
        owe_check(step, who, first, replace(exchange, checked=(*exchange.checked, first)))
    elif step.rolls_now(who, exchange) and not stand.taken.per_extra_foe:
        _resolve(step, exchange, attack, stand.option, stand.taken, given or step.throw())
    else:
        step.owe(who, "defense", exchange, given=given)


def _swept(scene: Encounter | Step, roll: Roll, stand: Stand) -> tuple[list[Roll], Option | None]:
    """The other waiting defenses that one sweeping roll stands for as well, and the defense at what they cost it."""
    option, each = stand.option, stand.taken.per_extra_foe
    if not (each and roll.exchange and option and option.score):
        return [], option
    mine = (r for r in scene.waiting if r.kind == "defense" and r.who == roll.who and r.id != roll.id)
    others = [r for r in mine if r.exchange and attempt_of(scene, r.exchange).melee]
    foes = {r.exchange.attacker for r in others if r.exchange} - {roll.exchange.attacker}
    return others, option._replace(score=option.score.plus(each * len(foes), "more foes"))


def defense_score(scene: Encounter | Step, roll: Roll) -> Score | None:
    assert roll.exchange
    _, option = _swept(scene, roll, defense_of(attempt_of(scene, roll.exchange), roll.exchange))
    return option and option.score


def defense_goes_by_margin(scene: Scene, exchange: Exchange) -> bool:
    """Whether it matters by how much it succeeds: a dodge of a burst, a contest, or a parry that is to be answered."""
    stand = defense_of(attempt_of(scene, exchange), exchange)
    if not (option := stand.option):
        return False
    answered = any(row.success.i_answer for row in stand.taken.rows)
    return answered or option.lead is not None or (option.defense == "dodge" and exchange.hits > 1)


def is_defenseless(step: Step, roll: Roll) -> bool:
    """Whether this is a defense that has become impossible while it waited."""
    return roll.kind == "defense" and defense_score(step, roll) is None


def defense_label(scene: Scene, roll: Roll) -> str:
    assert roll.exchange
    stand = defense_of(attempt_of(scene, roll.exchange), roll.exchange)
    names = (row.name for row in rows_of(scene.rules, stand.guard.techniques))
    burst = f" against {roll.exchange.hits} hits" * (roll.exchange.hits > 1)
    return ", ".join([stand.option.label if stand.option else "No defense", *names]) + burst


def settle_defense(step: Step, roll: Roll, throw: Throw) -> None:
    assert roll.exchange
    exchange, attack = roll.exchange, attempt_of(step, roll.exchange)
    stand = defense_of(attack, exchange)
    others, option = _swept(step, roll, stand)
    if option is None:
        land(step, exchange, attack)
        return
    step.drop_rolls(others)
    _resolve(step, exchange, attack, option, stand.taken, throw)
    for other in filter(None, (other.exchange for other in others)):
        attack = attempt_of(step, other)
        _resolve(step, other, attack, option, taken(attack, stand.guard), throw)


def _resolve(step: Step, exchange: Exchange, attack: Attempt, option: Option, options: Taken, throw: Throw) -> None:
    defense, score, _, weapon, lead = option
    assert score
    if throw.total is None:
        result = throw.against(score.value)
    else:
        result = judge_defense(score.value, lead, throw.total, exchange.margin)
    present = exchange.late and go_back(step, exchange.target, exchange.late)
    _spend(step, exchange, option, options.once)
    if step.logged:
        _log(step, exchange, option, options, throw, result)
    if result.critical and lead is None:
        _critical(step, exchange, attack, option, result)
    held = result.success and not (weapon and gives_way(step, exchange, attack, option, result))
    if options.rows:
        tied = lead is not None and throw.total is not None and not result.margin and not result.critical
        _enact_options(step, exchange, attack, weapon, options, result if held else _failed(result), tied)
    if present:
        exchange = come_back(step, exchange, present)
    if through := exchange.hits - stopped(defense, result, exchange.hits) if held else exchange.hits:
        exchange = replace(exchange, hits=through, tried=(*exchange.tried, option.label), defense_total=None)
        if attack.matchup.target.maneuver.second_defense and len(exchange.tried) == 1:
            exchange = replace(exchange, guard=Guard(), earned=Guard())
            owe_defense(step, exchange, attempt_of(step, exchange))
        else:
            land(step, exchange, attack)
    elif weapon and attack.weapon.natural and exchange.attacker and not weapon.natural and attack.melee:
        _wound_parried_limb(step, exchange, weapon, attack.weapon)


def _failed(result: Result) -> Result:
    """A parry that gives way has failed, however well it was rolled."""
    return result._replace(success=False) if result.success else result


def _spend(step: Step, exchange: Exchange, option: Option, once: tuple[str, ...]) -> None:
    who = exchange.target
    stance = step.combatants[who].stance
    if once or option.defense != "dodge":
        step.take_stance(who, after_defending(stance, option.defense, option.weapon, once))
    if step.bonds:
        spend_bonds(step, who, option.defense)
    if stance.used:
        exert(step, who, defending=True)
    if stance.maneuver == "concentrate":
        owe_focus(step, who)
    if option.weapon and exchange.attacker:
        present_point(step, who, exchange.attacker, option.weapon)


def _log(step: Step, exchange: Exchange, option: Option, options: Taken, throw: Throw, result: Result) -> None:
    verb = _VERBS[option.defense] if result.success else f"fails to {option.defense}"
    means = f" with {option.weapon.name}" if option.weapon else ""
    means += f" ({', '.join(row.name for row in options.rows)})" if options.rows else ""
    if result.success and exchange.hits > 1:
        means += f", stopping {stopped(option.defense, result, exchange.hits)} of {exchange.hits} hits"
    means += f": {outcome_words(result)}" if result.critical else ""
    template = f"{WHO} {verb}{f' {WHOM}' if exchange.attacker else ''}{means}"
    moment = "critical" if result.critical else ""
    step.log_roll("defense", template, exchange.target, exchange.attacker, throw, option.score, moment=moment)


def _enact_options(
    step: Step, exchange: Exchange, attack: Attempt, parrying: Attack | None, options: Taken, result: Result, tied: bool
) -> None:
    who = exchange.target
    # A defense rolled by itself is taken to be against whoever is acting.
    foe = exchange.attacker or (step.turn if step.turn and step.turn != who else 0)
    for row in options.rows:
        weapon = parrying if parrying and row.second_weapon_parry is None else attack.foe_weapon
        use = Use(row, who, foe, weapon, attack.weapon, margin=result.margin, by_us=exchange.by_us)
        enact(step, row.declared, use)
        enact(step, row.tie if tied and row.contested else effect_of(row, result), use)


def _wound_parried_limb(step: Step, exchange: Exchange, weapon: Attack, limb: Attack) -> None:
    """B376."""
    trained = (("against Judo or Karate", -4 * limb.uses("judo", "karate")),)
    context = Exchange(exchange.target, exchange.attacker, Plan(weapon, second_weapon=limb), by_us=exchange.by_us)
    owe_check(step, exchange.target, "parried-limb", context, weapon, trained)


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
