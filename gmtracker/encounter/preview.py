"""An attack that is only looked at: its numbers, its odds, and the options that it could take."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.attacking import unable
from gmtracker.encounter.blows import injury_from
from gmtracker.encounter.checks import own_roll
from gmtracker.encounter.contests import rewarded
from gmtracker.encounter.declaring import prepare
from gmtracker.encounter.effects import effect_of
from gmtracker.encounter.feints import after_feint
from gmtracker.encounter.landing import blow_in, damage_of
from gmtracker.encounter.scene import Scene, attempt_of, defense_of
from gmtracker.encounter.state import Encounter, Exchange, Roll
from gmtracker.encounter.step import trial_of
from gmtracker.rules import fencing
from gmtracker.rules.attack import attack_damage, attack_skill
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.catalog import techniques
from gmtracker.rules.contest import contest_scores
from gmtracker.rules.defense import Option
from gmtracker.rules.dice import Damage
from gmtracker.rules.guard import guard_objection, options_against, second_defense
from gmtracker.rules.harm import mean_injury
from gmtracker.rules.house import Weight
from gmtracker.rules.injury import Injury
from gmtracker.rules.legality import plan_objection
from gmtracker.rules.odds import Breakage, Hits, breakage, critical_hits, expected_injury, hits_of, mixed
from gmtracker.rules.rolls import chance, contest_chance, judge, percent, ways
from gmtracker.rules.score import Score
from gmtracker.rules.technique import Effect, Technique
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack
from gmtracker.rules.weight import blow_weight


class DefenseOdds(NamedTuple):
    option: Option
    lands: float
    risk: Breakage


class Odds(NamedTuple):
    """For a contest, `resistance` is the other side and `lands` the chance to win."""

    attack: Attempt
    skill: Score
    lands: float
    objection: str  # to the choices
    inability: str  # of the attacker
    resistance: Score | None = None
    defenses: tuple[DefenseOdds, ...] = ()
    chosen: Option | None = None
    damage: Damage | None = None
    injury: float | None = None  # the mean if it lands
    weight: Weight | None = None
    note: str = ""


class Offer(NamedTuple):
    """A technique, with the roll and the chance to land if it were added. `why` rules it out."""

    row: Technique
    why: str
    score: Score | None
    lands: float
    besides: str = ""  # the other roll that it brings


def options_in(attack: Attempt, exchange: Exchange) -> tuple[Option, ...]:
    """Every defense, at the score that choosing it would give."""
    return options_against(attack, defense_of(attack, exchange).guard)


def _besides(scene: Scene, exchange: Exchange, who: int, row: Technique) -> str:
    if who and (first := techniques(scene.rules).get(row.first)):
        level = own_roll(scene, who, first, exchange).value
        return f"first {level} ({percent(chance(level))})"
    if row.success.i_answer or row.declared.i_answer:
        return f"then attacks at {own_roll(scene, who, row, None).value}"
    return ""


def _first_strike(attack: Attempt) -> str:
    matchup = attack.matchup
    if not attack.melee or matchup.target.stance.maneuver != "wait" or matchup.rules.swashbuckling == "off":
        return ""
    mine, his = fencing.length(attack.weapon), fencing.length(attack.foe_weapon)
    if mine == his:
        return "The target waits with an equal weapon: Strike first decides"
    return f"The target waits: {(attack.weapon if mine > his else attack.foe_weapon).name} is longer, and strikes first"


def _after_check(
    scene: Scene, exchange: Exchange, who: int, row: Technique, weapon: Attack | None
) -> list[tuple[float, Exchange | None]]:
    """What the check can make of the exchange, with the chance of each. None is its end."""
    level, effects = own_roll(scene, who, row, exchange, weapon).value, Counter[Effect]()
    for total, count in ways(3):
        effects[effect_of(row, judge(level, total))] += count
    exchange = replace(exchange, checked=(*exchange.checked, row.key))
    return [
        (count / 216, None if effect.ends else rewarded(exchange, who, row.name, effect))
        for effect, count in effects.items()
    ]


def _averaged(cases: list[tuple[float, list[Hits]]]) -> list[Hits]:
    shares, found = zip(*cases, strict=True)
    return [mixed(zip(shares, against_one, strict=True)) for against_one in zip(*found, strict=True)]


def _hits(scene: Scene, exchange: Exchange, each_defense: bool) -> list[Hits]:
    """Against the chosen defense, then each of `options_in` if asked, counting the rolls that are to come first."""
    attack = attempt_of(scene, exchange)
    if not attack.matchup.attacker.maneuver.opens:
        return _checked_hits(scene, exchange, each_defense)
    best = max((option.score.value for option in options_in(attack, exchange) if option.score), default=0)
    # A roll of 3 or 4 always defends. A check or an earlier feint can yet move the score, though.
    plain = not (defense_of(attack, exchange).taken.first or attack.matchup.edge("feint"))
    cases = after_feint(scene, exchange, max(1, best - 3)) if plain else after_feint(scene, exchange)
    return _averaged([(share, _checked_hits(after, exchange, each_defense)) for share, after in cases])


def _checked_hits(scene: Scene, exchange: Exchange, each_defense: bool) -> list[Hits]:
    attack = attempt_of(scene, exchange)
    stand, skill, rows = defense_of(attack, exchange), attack_skill(attack).value, techniques(scene.rules)
    options = (stand.option, *(options_in(attack, exchange) if each_defense else ()))

    def over(cases: list[tuple[float, Exchange | None]], ended: Hits) -> list[Hits]:
        unrolled = [ended] * len(options)
        return _averaged(
            [(share, _checked_hits(scene, after, each_defense) if after else unrolled) for share, after in cases]
        )

    for row in attack.rows if exchange.attacker and not exchange.skill else ():
        if row.first in rows and row.first not in exchange.checked:
            cases = _after_check(scene, exchange, exchange.attacker, rows[row.first], attack.weapon)
            return over(cases, Hits(0, 0, 0, 0))
    for key in stand.taken.first if stand.option else ():
        if key in rows and key not in exchange.checked:
            return over(_after_check(scene, exchange, exchange.target, rows[key], None), critical_hits(attack, skill))
    return [
        hits_of(attack, skill, option, None if exchange.tried else second_defense(attack, stand.guard, option))
        for option in options
    ]


def odds_in(scene: Scene, exchange: Exchange, *, each_defense: bool = True) -> Odds:
    attack = attempt_of(scene, exchange)
    objection, inability = plan_objection(attack), unable(scene, exchange, attack) if exchange.attacker else ""
    if row := attack.contest:
        try:
            mine, his = contest_scores(attack, exchange.guard)
        except Refusal as refusal:
            return Odds(attack, Score.of(0, "ST"), 0, str(refusal).rstrip("."), inability)
        wins = contest_chance(mine.value, his.value, regular=row.regular, must_succeed=row.must_succeed)
        unresisted = attack.matchup.target.stance.out
        return Odds(attack, mine, 1.0 if unresisted else wins, objection, inability, resistance=his)
    chosen = defense_of(attack, exchange).option
    # A menu shows the objection in place of the odds, which are then not worth counting over a feint.
    hits, *against_each = (_checked_hits if objection and not each_defense else _hits)(scene, exchange, each_defense)
    defenses = tuple(
        DefenseOdds(option, against.lands, breakage(attack, option))
        for option, against in zip(options_in(attack, exchange) if each_defense else (), against_each, strict=True)
    )
    lands, mean = hits.lands, expected_injury(attack, hits)
    injury = mean / lands if lands and mean is not None else None
    if exchange.damage and exchange.location and exchange.hits == 1:  # the attack roll is known
        injury = mean_injury(attack.matchup.target.sheet, blow_in(scene, exchange))
    elif exchange.hits > 1:
        injury = None  # the mean over all bursts says nothing of this one
    damage = damage_of(exchange) if exchange.damage else attack_damage(attack)
    weight, note = blow_weight(attack.matchup, attack.weapon), _first_strike(attack)
    skill = attack_skill(attack)
    skill = skill.plus(exchange.skill - skill.value, "as things stood") if exchange.skill else skill
    return Odds(attack, skill, lands, objection, inability, None, defenses, chosen, damage, injury, weight, note)


def staged(encounter: Encounter, action: MakeAttack) -> tuple[Scene, Exchange]:
    """The fight as the declaration would leave it, and the first of its exchanges."""
    step = trial_of(encounter)
    return step, next(prepare(step, action))


def odds(encounter: Encounter, action: MakeAttack) -> Odds:
    """A contest that cannot be held at all is refused."""
    scene, exchange = staged(encounter, action)
    if (attack := attempt_of(scene, exchange)).contest:
        contest_scores(attack, exchange.guard)
    return odds_in(scene, exchange)


def attack_offers(scene: Scene, exchange: Exchange) -> Iterator[Offer]:
    """Every attack option and contest. A move that needs a hold makes sense only once there is one."""
    plan = exchange.plan
    held = attempt_of(scene, exchange).matchup.link("grapple")
    for row in techniques(scene.rules).values():
        if row.use not in ("attack", "contest") or "granted" in row.needs:
            continue
        trial = replace(plan, techniques=tuple(dict.fromkeys((*plan.techniques, row.key))))
        if row.bare and row.key not in plan.techniques:
            trial = replace(plan, techniques=(row.key,), location="" if row.hold else plan.location)
        seen = odds_in(scene, replace(exchange, plan=trial), each_defense=False)
        unheld = row.hold and not (held and seen.attack.hold and seen.attack.hold.part == held.part)
        why = seen.objection or (f"{row.name} needs a hold first" if unheld else "")
        yield Offer(row, why, seen.skill, seen.lands, _besides(scene, exchange, exchange.attacker, row))


def defense_offers(scene: Scene, exchange: Exchange) -> list[Offer]:
    offers, attack = [], attempt_of(scene, exchange)
    for row in techniques(scene.rules).values():
        if row.use != "defense" or "granted" in row.needs:
            continue
        guard = replace(exchange.guard, techniques=tuple(dict.fromkeys((*exchange.guard.techniques, row.key))))
        why = guard_objection(attack, guard)
        stand = defense_of(attack, replace(exchange, guard=guard))
        used, option = stand.guard, stand.option
        why = why or ("" if option and row.key in used.techniques else f"{row.name} does not go with that defense")
        lands = (_checked_hits if why else _hits)(scene, replace(exchange, guard=guard), False)[0].lands
        offers.append(Offer(row, why, option and option.score, lands, _besides(scene, exchange, exchange.target, row)))
    return offers


def injury_if(encounter: Encounter, roll: Roll, total: int) -> Injury | None:
    """What a waiting damage roll would do if it came to this total."""
    if roll.kind != "damage" or not roll.exchange:
        return None
    total = max(total, damage_of(roll.exchange).least)
    return injury_from(encounter, roll.exchange.target, blow_in(encounter, roll.exchange), total)


def injury_words(injury: Injury) -> str:
    """The working, and what would follow."""
    follows = ["destroyed" if injury.destroyed else "crippled"] * injury.crippled + ["major wound"] * injury.major
    follows += ["knockdown roll"] * (injury.knockdown is not None)
    follows += [f"knockback {injury.knockback} yd"] * bool(injury.knockback)
    return "; ".join([injury.working + ("" if injury.fatigue else " injury"), *follows])
