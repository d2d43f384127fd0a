"""The rolls of contests, and of the checks that techniques call for."""

from typing import Any

from msgspec.structs import replace

from gmtracker.encounter.attacking import commit_to, owe_attack
from gmtracker.encounter.defending import owe_defense
from gmtracker.encounter.effects import Use, effect_of, enact
from gmtracker.encounter.landing import use_of
from gmtracker.encounter.late import come_back, go_back
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.marks import afflict, awaits_defender
from gmtracker.encounter.scene import Scene, attempt_of, fighter
from gmtracker.encounter.state import Bond, Exchange, Roll
from gmtracker.encounter.step import Step, Throw
from gmtracker.encounter.ties import can_tie, tie
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import rows_of, techniques
from gmtracker.rules.conditions import Condition
from gmtracker.rules.contest import contest_scores
from gmtracker.rules.legality import foe_armed
from gmtracker.rules.plan import Guard
from gmtracker.rules.rolls import contest_margin, judge
from gmtracker.rules.score import Score
from gmtracker.rules.technique import Effect, Technique
from gmtracker.rules.value import Refusal

RESISTS = "resists"


def contest_score(scene: Scene, roll: Roll) -> Score | None:
    """None if the contest can no longer be held, as when one side's ST has gone."""
    assert roll.exchange
    attack = attempt_of(scene, roll.exchange)
    try:
        return contest_scores(attack, roll.exchange.guard)[roll.key == RESISTS] if attack.contest else None
    except Refusal:
        return None


def is_off(scene: Scene, roll: Roll) -> bool:
    """Whether a waiting contest can no longer be held. One of weapon against weapon needs them both."""
    assert roll.exchange
    attack = attempt_of(scene, roll.exchange)
    if not attack.contest or contest_score(scene, roll) is None:
        return True
    if roll.exchange.forced or "foe-armed" not in attack.contest.needs:
        return False
    return not foe_armed(attack) or attack.matchup.attacker.has_lost(attack.weapon)


def settle_contest(step: Step, roll: Roll, throw: Throw) -> None:
    """The attacker rolls, then the foe, whose roll carries the attacker's score as its amount."""
    assert roll.exchange
    exchange, attack = roll.exchange, attempt_of(step, roll.exchange)
    row, score = attack.contest, contest_score(step, roll)
    if not row or not score:
        return
    mine = roll.key != RESISTS
    if not mine and step[exchange.target].stance.out:
        _unresisted(step, exchange, attack, row, roll.amount - (exchange.attack_total or 0))
        return
    parties = (exchange.attacker, exchange.target) if mine else (exchange.target, exchange.attacker)
    template = f"{WHO} tries {row.name} on {WHOM}" if mine else f"{WHO} resists"
    disguise = _disguise(step, exchange, attack, row, mine) if row.cover else {}
    step.log_roll("attack" if mine else "defense", template, *parties, throw, score, **disguise)
    if mine and not exchange.tried:
        commit_to(step, exchange, attack)
    if throw.total is None:  # declared with `hit`
        _decide(step, exchange, attack, row, 1)
    elif not mine:
        _compare(step, exchange, attack, row, roll.amount, score.value, throw.total)
    elif step[exchange.target].stance.out:
        _unresisted(step, exchange, attack, row, score.value - throw.total)
    else:
        given = None if exchange.defense_total is None else Throw(exchange.defense_total)
        exchange = replace(exchange, attack_total=throw.total, defense_total=None)
        step.owe(exchange.target, "contest", exchange, key=RESISTS, amount=score.value, given=given)


def _disguise(step: Step, exchange: Exchange, attack: Attempt, row: Technique, mine: bool) -> dict[str, Any]:
    """Worded as a miss is, or its shortness would give it away. A player knows that his own was none."""
    if not mine:
        return {"secret": True}
    seen = f"{WHO} {row.cover} {WHOM}"
    return {"cover": seen if step[exchange.attacker].side == "pc" else f"{seen} with {attack.weapon.label}: miss"}


def _unresisted(step: Step, exchange: Exchange, attack: Attempt, row: Technique, margin: int) -> None:
    """The unconscious do not resist, as if they had only just made their roll."""
    _decide(step, exchange, attack, row, max(1, margin))


def _take_hold(step: Step, exchange: Exchange, attack: Attempt) -> None:
    """A GM who starts at the choke has said that the hold is there."""
    hold = attack.hold
    if hold and hold != attack.matchup.link("grapple") and can_tie(step, exchange.attacker, exchange.target):
        tie(step, Bond("grapple", exchange.attacker, exchange.target, part=hold.part, hands=hold.hands))
        step.log("change", f"{WHO} holds {WHOM} ({hold.part.lower()})", exchange.attacker, exchange.target)


def _compare(step: Step, exchange: Exchange, attack: Attempt, row: Technique, mine: int, his: int, total: int) -> None:
    my_total = exchange.attack_total or 0
    if not row.regular:
        _decide(step, exchange, attack, row, contest_margin(mine, my_total, his, total, must_succeed=row.must_succeed))
    elif lead := judge(mine, my_total).success - judge(his, total).success:
        _decide(step, exchange, attack, row, lead)
    else:
        step.owe(exchange.attacker, "contest", replace(exchange, tried=(row.key,)))


def _decide(step: Step, exchange: Exchange, attack: Attempt, row: Technique, margin: int) -> None:
    _take_hold(step, exchange, attack)
    verdict = "wins" if margin > 0 else "loses" if margin else "ties"
    parties = (exchange.attacker, exchange.target)
    step.log("roll", f"{WHO} {verdict}: {row.name}", *parties, working=f"by {abs(margin)}", secret=bool(row.cover))
    step.answer["margin"] = margin
    use = use_of(row, attack, replace(exchange, margin=margin))
    enact(step, row.success if margin > 0 else row.failure if margin else row.tie, use)
    wait = max((BONDS[link.kind].retry for link in attack.matchup.links if not link.mine), default=0)
    if row.escapes and margin <= 0 and wait:
        afflict(step, exchange.attacker, Condition("straining", turns=wait - 1))


def settle_check(step: Step, roll: Roll, throw: Throw) -> None:
    exchange, who = roll.exchange, roll.who
    if exchange and step[who].stance.out and awaits_defender(roll):
        owe_defense(step, exchange, attempt_of(step, exchange))
        return
    result = step.rolled(roll, throw)
    row = techniques(step.rules).get(roll.key)
    effect = effect_of(row, result) if row else Effect()
    if row:
        me = fighter(step, who)
        use = Use(row, who, 0, me.main_weapon, margin=result.margin)
        if exchange and who == exchange.attacker:
            use = replace(use, foe=exchange.target, weapon=exchange.plan.weapon, his_weapon=exchange.plan.second_weapon)
        elif exchange:
            use = replace(use, foe=exchange.attacker, his_weapon=exchange.plan.weapon)
        enact(step, effect, replace(use, by_us=exchange.by_us, yards=exchange.plan.yards) if exchange else use)
    if not exchange or roll.key not in exchange.checked:
        return
    if effect.ends:
        chosen = exchange.plan.techniques if who == exchange.attacker else exchange.guard.techniques
        once = (row.key for row in rows_of(step.rules, chosen) if row.once_a_turn and row.first == roll.key)
        present = go_back(step, who, exchange.late) if exchange.late and who == exchange.target else None
        step.restance(who, used=(*step[who].stance.used, *once))
        if present:
            come_back(step, exchange, present)
        return
    exchange = rewarded(exchange, who, roll.label, effect)
    (owe_attack if who == exchange.attacker else owe_defense)(step, exchange, attempt_of(step, exchange))


def rewarded(exchange: Exchange, who: int, label: str, effect: Effect) -> Exchange:
    """With what his check ahead of the attack or the defense has earned him."""
    bonus = ((label, effect.bonus),) if effect.bonus else ()
    if who == exchange.attacker:
        return replace(exchange, plan=replace(exchange.plan, modifiers=exchange.plan.modifiers + bonus))
    granted = exchange.earned.techniques + ((effect.grants,) if effect.grants else ())
    return replace(exchange, earned=Guard(techniques=granted, modifiers=exchange.earned.modifiers + bonus))
