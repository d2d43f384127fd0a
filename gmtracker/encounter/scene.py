"""From the state of a fight to the values that the rules work on."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from gmtracker.encounter.state import Bond, Combatant, Exchange, Roll, Turn, Wound
from gmtracker.rules.attempt import Attempt, attempt
from gmtracker.rules.body import on_shield_side
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.conditions import Condition
from gmtracker.rules.defense import Option
from gmtracker.rules.fighter import LOST, Fighter, is_reeling, is_tired, shared_fighter
from gmtracker.rules.guard import Taken, choose, guard_objection, taken
from gmtracker.rules.health import shock
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import Guard, Link, Matchup, Plan
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.stance import Stance, changed, shared
from gmtracker.rules.weapon import Attack

type Links = tuple[Link, ...]

# Who attacks when a defense is rolled by itself.
_NOBODY = Fighter(Sheet("An attacker", attacks=(Attack("an attack", 10, usage="thrust"),)))
UNNAMED_MISSILE = Attack("a missile", 10, range="any")


class Scene(Protocol):
    """An encounter, or a step on its way to the next one."""

    @property
    def combatants(self) -> dict[int, Combatant]: ...
    @property
    def bonds(self) -> tuple[Bond, ...]: ...
    @property
    def rules(self) -> Ruleset: ...
    @property
    def waiting(self) -> tuple[Roll, ...]: ...


def _bonded(scene: Scene, combatant: Combatant) -> Stance:
    """His stance, with what holds and blade contact do to him."""
    stance, who = combatant.stance, combatant.id
    for bond in scene.bonds:
        if bond.on == who or bond.by == who:
            outmatched = combatant.sheet.st < 2 * scene.combatants[bond.by].sheet.st
            stance = _under(stance, bond, bond.on == who, outmatched)
    return stance


@remembered
def _under(stance: Stance, bond: Bond, held: bool, outmatched: bool) -> Stance:
    kind, added = BONDS[bond.kind], []
    if kind.hinders_both:
        added.append(Condition(bond.kind, modifiers=(("rolls", bond.amount), ("defense", bond.amount))))
    if held:
        added += map(Condition, (*kind.confers, *["held fast"] * (bond.kind == "grapple" and outmatched)))
    if held and bond.kind == "arm-lock":
        added.append(Condition(f"{'shield' if on_shield_side(bond.part) else 'weapon'} arm locked"))
    still_his = held and bond.weapon and dict(stance.weapons).get(bond.weapon) not in LOST
    trapped = ((bond.weapon, kind.traps_weapon),) if still_his and kind.traps_weapon else ()
    new = [condition for condition in added if not stance.has(condition.name)]
    return changed(stance, conditions=(*stance.conditions, *new), weapons=stance.weapons + trapped)


@remembered
def _shock(sheet: Sheet, wounds: tuple[Wound, ...]) -> int:
    return shock(sheet, [(wound.injury, wound.doubled) for wound in wounds])


@remembered
def _fighter(
    sheet: Sheet, stance: Stance, hp: int, fp: int | None, wounds: tuple[Wound, ...], rules: Ruleset
) -> Fighter:
    pain = _shock(sheet, wounds) if wounds else 0
    if sum(part.kind == "eye" for part in stance.crippled) > 1 and not stance.has("blind"):
        stance = replace(stance, conditions=(*stance.conditions, Condition("blind")))
    return shared_fighter(sheet, shared(stance), is_reeling(sheet, hp, rules), is_tired(sheet, fp), pain)


def fighter(scene: Scene, who: int, shocked: bool = True) -> Fighter:
    """Shock never touches a defense, and leaving it out lets more defenders share their cached numbers."""
    combatant = scene.combatants[who]
    stance = _bonded(scene, combatant) if scene.bonds else combatant.stance
    wounds = combatant.wounds if shocked else ()
    return _fighter(combatant.sheet, stance, combatant.hp, combatant.fp, wounds, scene.rules)


def links(scene: Scene, attacker: int, target: int) -> Links:
    found: Links = ()
    for bond in scene.bonds + scene.combatants[target].covers:
        if (bond.on == attacker and bond.by == target) or (bond.on == target and bond.by == attacker):
            found += (Link(bond.kind, bond.by == attacker, bond.amount, bond.part, bond.hands, bond.weapon),)
    return found


def facing(scene: Scene, attacker: int, target: int, shocked: bool = False) -> tuple[Fighter, Fighter, Links]:
    """The two and what lies between them. `shocked` is as for `fighter`, and concerns the target."""
    if scene.bonds or shocked:
        return fighter(scene, attacker), fighter(scene, target, shocked), links(scene, attacker, target)
    a, b, rules = scene.combatants[attacker], scene.combatants[target], scene.rules
    return (
        _fighter(a.sheet, a.stance, a.hp, a.fp, a.wounds, rules),
        _fighter(b.sheet, b.stance, b.hp, b.fp, (), rules),
        links(scene, attacker, target) if b.covers else (),
    )


def attempt_of(scene: Scene, exchange: Exchange) -> Attempt:
    who, target, plan, keys = exchange.attacker, exchange.target, exchange.plan, exchange.guard.techniques
    # Only a contest is rolled on a level that shock lowers.
    shocked = bool(plan.techniques)
    if keys and scene.combatants[target].wounds:
        shocked = shocked or _contested(scene.rules, keys + exchange.earned.techniques)
    me, foe, between = facing(scene, who, target, shocked) if who else (_NOBODY, fighter(scene, target, shocked), ())
    if exchange.late:
        foe, between = _as_then(foe, between, exchange.late, who)
    if exchange.bearing:
        me = shared_fighter(me.sheet, shared(exchange.bearing.stance), me.reeling, me.tired, exchange.bearing.shock)
        # An Aim or Evaluate of its own turn is among its edges, and any other is for a later attack.
        between = tuple(link for link in between if not (link.mine and "attack" in BONDS[link.kind].spent_by))
    if exchange.edges:
        between = tuple(dict.fromkeys(between + exchange.edges))
    return _attempt(me, foe, scene.rules, between, plan)


@remembered
def _as_then(target: Fighter, between: Links, turn: Turn, attacker: int) -> tuple[Fighter, Links]:
    lasting = (link for link in between if not BONDS[link.kind].covers)
    covers = (Link(bond.kind, False) for bond in turn.covers if bond.on == attacker)
    stance = turn.on(target.stance)
    lapsed = (held for held in turn.lapsed if not stance.has(held.name))
    return replace(target, stance=changed(stance, conditions=(*stance.conditions, *lapsed))), (*lasting, *covers)


@remembered
def _attempt(me: Fighter, target: Fighter, rules: Ruleset, between: Links, plan: Plan) -> Attempt:
    return attempt(Matchup(me.attacking, target, rules, between), plan)


class Stand(Struct, frozen=True):
    """The guard and the defense that count now, and the techniques that are taken up with them."""

    guard: Guard
    option: Option | None
    taken: Taken


def defense_of(attack: Attempt, exchange: Exchange) -> Stand:
    """A choice that has since become impossible gives way to the best."""
    return _defense(attack, exchange.guard, exchange.earned, exchange.tried)


@remembered
def _defense(attack: Attempt, guard: Guard, earned: Guard, tried: tuple[str, ...]) -> Stand:
    if guard.defense == "none":
        return Stand(guard, None, Taken())
    if guard.techniques and not guard.forced and guard_objection(attack, guard):
        guard = replace(guard, techniques=())
    if earned.techniques or earned.modifiers:
        guard = replace(
            guard, techniques=guard.techniques + earned.techniques, modifiers=guard.modifiers + earned.modifiers
        )
    if not choose(attack, guard, tried):
        guard = Guard(modifiers=guard.modifiers)
    return Stand(guard, choose(attack, guard, tried), taken(attack, guard))


@remembered
def _contested(rules: Ruleset, keys: tuple[str, ...]) -> bool:
    return any(row.contested for row in rows_of(rules, keys))
