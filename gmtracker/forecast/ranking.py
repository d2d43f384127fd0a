"""Every legal choice of weapon, location and Deceptive level against one target, with its exact odds.

The rules work out each weapon once, at the torso. A location and a Deceptive level only shift that skill and
that defense, so the hundreds of combinations are counted on plain numbers.
"""

from collections import defaultdict
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from gmtracker.rules.attack import (
    DECEPTIVE_COST,
    NEAR_MISSES,
    AttackRoll,
    attack_damage,
    attack_roll,
    attack_skill,
    location_term,
)
from gmtracker.rules.attempt import Attempt, attacker_side, plain_incoming, plain_striking
from gmtracker.rules.body import Body, Location
from gmtracker.rules.fighter import Fighter, shared_fighter
from gmtracker.rules.guard import breaking_risk, choose, guard_objection, options_against, second_defense, worth
from gmtracker.rules.harm import Way, mean_of_fragments, mean_over, undiced, ways_to_wound
from gmtracker.rules.injury import Blow
from gmtracker.rules.legality import (
    LEAST_DECEPTIVE,
    LEAST_SKILL,
    attacker_objection,
    location_objection,
    plan_objection,
)
from gmtracker.rules.memory import remembered
from gmtracker.rules.odds import DefenseRoll, Hits, Opposition, Unsettled, blow_of, defense_roll, mean_hits
from gmtracker.rules.plan import BEST, MAX_DECEPTIVE, MAX_SHOTS, Guard, Matchup, Plan
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.stance import changed
from gmtracker.rules.value import Value

# A roll of 3 or 4 always succeeds, so nothing is gained by lowering a defense further.
_LEAST_DEFENSE = 4


class Offense(Value, frozen=True):
    """One weapon against one target, in numbers, so that situations which differ in nothing else rank once."""

    sheet: Sheet
    blow: Blow  # at the torso
    behind: bool
    shielded: bool
    roll: AttackRoll
    skill: int  # before any location, and before a maneuver's cap
    levels: int  # of Deceptive Attack that the skill allows


class Opening(Struct, frozen=True):
    """A weapon that he may use, under one maneuver."""

    offense: Offense
    plan: Plan
    maneuver: str


type Ladder = tuple[Opposition, ...]  # the target's best defense at each Deceptive level
type Drops = tuple[tuple[float, int], ...]  # each amount by which a feint may yet lower his defenses, after its chance


class Aim(Struct, frozen=True, gc=False):
    """A location and a Deceptive level."""

    injury: float
    place: Location
    deceptive: int
    roll: AttackRoll
    his: Opposition
    hits: Hits


class Pick(Struct, frozen=True):
    injury: float
    plan: Plan
    maneuver: str


@remembered
def plans(me: Fighter, fired: tuple[tuple[str, int], ...], situation: Plan) -> tuple[Plan, ...]:
    """One for each attack that he has to hand, with as many shots as it can fire."""
    found = []
    listed = [weapon for weapon in me.sheet.attacks if weapon.skill is not None]
    for weapon in dict.fromkeys(listed or [me.default_attack]):
        left = weapon.shots_left(fired)
        if left == 0 or me.unusable(weapon):
            continue
        plan = Plan(weapon, arc=situation.arc, close=situation.close, modifiers=situation.modifiers)
        if weapon.range:
            shots = max(1, min(weapon.rof, left or MAX_SHOTS, MAX_SHOTS))
            plan = replace(plan, yards=situation.yards, speed=situation.speed, shots=shots)
        found.append(plan)
    return tuple(found)


@remembered
def _defenses(incoming: Attempt, guard: Guard) -> tuple[tuple[DefenseRoll, int], ...]:
    """Each that is allowed, with its risk of breaking."""
    guard = BEST if guard_objection(incoming, guard) else guard
    allowed = [option for option in options_against(incoming, guard) if not option.why]
    if guard.defense != "best":
        allowed = [] if guard.defense == "none" else list(filter(None, [choose(incoming, guard)])) or allowed
    return tuple([(roll, breaking_risk(way, incoming)) for way in allowed if (roll := defense_roll(incoming, way))])


def best_defense_roll(attack: Attempt) -> DefenseRoll | None:
    """Against that very attack, with the second of an All-Out Defense (Double) behind it."""
    option = choose(attack, BEST)
    return defense_roll(attack, option, second_defense(attack, BEST, option))


def ladder(matchup: Matchup, opening: Opening, guard: Guard = BEST, drops: Drops = ()) -> Ladder:
    """The target takes that guard wherever it is allowed."""
    rolls = _defenses(plain_incoming(matchup, opening.plan), guard)
    if not rolls:
        return (None,)
    levels, double = opening.offense.levels, matchup.target.maneuver.second_defense
    return _feinted(rolls, levels, double, drops) if drops else _ladder(rolls, levels, double)


@remembered
def _feinted(rolls: tuple[tuple[DefenseRoll, int], ...], levels: int, double: bool, drops: Drops) -> Ladder:
    """A feint lowers every defense alike (B365), so it only moves him down the ladder."""
    rungs = _ladder(rolls, levels + max(drop for _, drop in drops), double)
    found, last = [], len(rungs) - 1
    for level in range(min(levels, last) + 1):
        shares: dict[int, float] = defaultdict(float)
        for share, drop in drops:
            shares[min(level + drop, last)] += share
        found.append(Unsettled(tuple([(share, rungs[at]) for at, share in shares.items()])))
    return tuple(found)


@remembered
def _ladder(rolls: tuple[tuple[DefenseRoll, int], ...], levels: int, double: bool) -> tuple[DefenseRoll, ...]:
    rungs = []
    for level in range(levels + 1):
        lowered = [(roll._replace(score=roll.score - level), risk) for roll, risk in rolls]
        best, *others = (roll for roll, _ in sorted(lowered, key=lambda pair: -worth(pair[0].score, pair[1])))
        rungs.append(best._replace(then=others[0]) if double and others else best)
        if all(roll.score <= _LEAST_DEFENSE for roll, _ in lowered):
            break
    return tuple(rungs)


@remembered
def _offense(attack: Attempt) -> Offense | None:
    if (damage := attack_damage(attack)) is None or attacker_objection(attack) or plan_objection(attack):
        return None
    sheet, behind, score = attack.matchup.target.sheet, attack.plan.from_behind, attack_skill(attack)
    levels = min(MAX_DECEPTIVE, max(0, score.value - LEAST_DECEPTIVE) // DECEPTIVE_COST) if attack.melee else 0
    shielded = attack.matchup.target.shielded
    skill = score.unlimited - location_term(sheet, sheet.body.torso, behind, shielded).amount
    blow, roll = blow_of(attack, damage, sheet.body.torso), attack_roll(attack, score.value)
    return Offense(sheet, blow, behind, shielded, roll, skill, levels)


def openings(matchup: Matchup, choices: tuple[Plan, ...], maneuvers: tuple[str, ...]) -> tuple[Opening, ...]:
    """Those that are allowed and have damage to roll. The empty maneuver leaves his own as it is."""
    return _openings(attacker_side(matchup), choices, maneuvers)


@remembered
def _openings(matchup: Matchup, choices: tuple[Plan, ...], maneuvers: tuple[str, ...]) -> tuple[Opening, ...]:
    me, found = matchup.attacker, []
    for maneuver in maneuvers:
        stance = changed(me.stance, maneuver=maneuver) if maneuver else me.stance
        declared = replace(matchup, attacker=shared_fighter(me.sheet, stance, me.reeling, me.tired, me.shock))
        for plan in choices:
            if offense := _offense(plain_striking(declared, plan)):
                found.append(Opening(offense, plan, maneuver))
    return tuple(found)


@remembered
def _places(
    sheet: Sheet, blow: Blow, behind: bool, shielded: bool
) -> list[tuple[Location, int, tuple[Way, ...], tuple[Way, ...]]]:
    """The torso and each other place to aim at, with its penalty and the ways of an ordinary and a critical hit."""
    body = sheet.body
    found = {}
    for place in (body.torso, *body.locations):
        penalty = location_term(sheet, place, behind, shielded).amount
        # Of a matching pair, the first will do. A name that two places share can reach only the first.
        key, named = (place.kind, place.dr, penalty), place is body.torso or place == body.find(place.name)
        if key not in found and named and not location_objection(sheet, place, blow.damage, behind):
            there = blow._replace(location=place)
            ordinary, critical = (ways_to_wound(sheet, there, False, critical, behind) for critical in (False, True))
            found[key] = (place, penalty, ordinary, critical)
    return list(found.values())


@remembered
def _means(sheet: Sheet, blow: Blow, behind: bool, shielded: bool) -> list[tuple[Location, int, float, float]]:
    besides = mean_of_fragments(sheet, blow)
    return [
        (place, penalty, mean_over(ordinary, blow.damage) + besides, mean_over(critical, blow.damage) + besides)
        for place, penalty, ordinary, critical in _places(sheet, undiced(sheet, blow), behind, shielded)
    ]


def aims(offense: Offense, defenses: Ladder) -> list[Aim]:
    """The plainest come first, so that they win ties."""
    found = []
    means, first = _means(offense.sheet, offense.blow, offense.behind, offense.shielded), offense.roll
    grazed = means[0][2]
    for place, penalty, ordinary, critical in means:
        near_miss, skill, least = place.kind in NEAR_MISSES, offense.skill + penalty, LEAST_SKILL
        for level, his in enumerate(defenses):
            if (capped := skill if skill < first.skill else first.skill) < least:
                break
            roll = AttackRoll(capped, first.melee, near_miss, 0, first.shots, first.recoil)
            hits = mean_hits(roll, his)
            injury = hits.ordinary * ordinary + hits.critical * critical + hits.grazing * grazed
            found.append(Aim(injury, place, level, roll, his, hits))
            skill, least = skill - DECEPTIVE_COST, LEAST_DECEPTIVE
    return found


@remembered
def _strongest_aim(offense: Offense, defenses: Ladder) -> Aim:
    return max(aims(offense, defenses), key=attrgetter("injury"))


@remembered
def aimed(plan: Plan, place: Location, deceptive: int, body: Body) -> Plan:
    return replace(plan, location="" if place == body.torso else place.name, deceptive=deceptive)


def strongest(matchup: Matchup, choices: tuple[Plan, ...], maneuvers: tuple[str, ...], guard: Guard) -> Pick | None:
    """The attack with the most expected injury."""
    best: tuple[Aim, Opening] | None = None
    for opening in openings(matchup, choices, maneuvers):
        aim = _strongest_aim(opening.offense, ladder(matchup, opening, guard))
        if best is None or aim.injury > best[0].injury:
            best = aim, opening
    if best is None:
        return None
    aim, opening = best
    return Pick(aim.injury, aimed(opening.plan, aim.place, aim.deceptive, opening.offense.sheet.body), opening.maneuver)
