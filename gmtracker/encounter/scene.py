"""From the state of a fight to the values that the rules work on."""

from typing import Protocol

from msgspec.structs import replace

from gmtracker.encounter.state import Bond, Combatant, Exchange
from gmtracker.rules.attempt import Attempt, attempt
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.conditions import Condition
from gmtracker.rules.defense import Option
from gmtracker.rules.fighter import Fighter, Stance, is_reeling, is_tired, shared_fighter
from gmtracker.rules.guard import choose, guard_objection
from gmtracker.rules.health import shock
from gmtracker.rules.plan import Guard, Link, Matchup
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.weapon import Attack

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


def _bonded(scene: Scene, combatant: Combatant) -> Stance:
    """His stance, with what holds and blade contact do to him."""
    stance = combatant.stance
    added: dict[str, Condition] = {}
    for bond in scene.bonds:
        kind = BONDS[bond.kind]
        if not kind.contact:
            continue
        if kind.hinders_both and combatant.id in (bond.by, bond.on):
            added[bond.kind] = Condition(bond.kind, modifiers=(("rolls", bond.amount), ("defense", bond.amount)))
        if bond.on != combatant.id:
            continue
        added |= {name: Condition(name) for name in kind.confers}
        if bond.kind == "grapple" and combatant.sheet.st < 2 * scene.combatants[bond.by].sheet.st:
            added["held fast"] = Condition("held fast")
        if kind.traps_weapon:
            stance = replace(stance, weapons=(*stance.weapons, (bond.weapon, "bound")))
    new = [condition for name, condition in added.items() if not stance.has(name)]
    return replace(stance, conditions=(*stance.conditions, *new)) if new else stance


def fighter(scene: Scene, who: int, *, shocked: bool = True) -> Fighter:
    """Shock never touches a defense, and leaving it out lets more defenders share their cached numbers."""
    combatant = scene.combatants[who]
    sheet, wounds = combatant.sheet, combatant.wounds
    return shared_fighter(
        sheet,
        _bonded(scene, combatant) if scene.bonds else combatant.stance,
        is_reeling(sheet, combatant.hp, scene.rules),
        is_tired(sheet, combatant.fp),
        shock(sheet, [(wound.injury, wound.doubled) for wound in wounds]) if wounds and shocked else 0,
    )


def links(scene: Scene, attacker: int, target: int) -> tuple[Link, ...]:
    return tuple(
        Link(bond.kind, bond.by == attacker, bond.amount, bond.part, bond.hands, bond.weapon)
        for bond in scene.bonds
        if (bond.by == attacker and bond.on == target) or (bond.by == target and bond.on == attacker)
    )


def attempt_of(scene: Scene, exchange: Exchange) -> Attempt:
    between = links(scene, exchange.attacker, exchange.target) if scene.bonds else ()
    if exchange.edges:
        between = tuple(dict.fromkeys((*between, *exchange.edges)))
    attacker = fighter(scene, exchange.attacker) if exchange.attacker else _NOBODY
    target = fighter(scene, exchange.target, shocked=bool(exchange.plan.techniques or exchange.guard.techniques))
    return attempt(Matchup(attacker, target, scene.rules, between), exchange.plan)


def defense_of(attack: Attempt, exchange: Exchange) -> tuple[Guard, Option | None]:
    """The guard and the defense that count now. A choice that has since become impossible gives way to the best."""
    guard, earned = exchange.guard, exchange.earned
    if guard.defense == "none":
        return guard, None
    if guard.techniques and not guard.forced and guard_objection(attack, guard):
        guard = replace(guard, techniques=())
    if earned.techniques or earned.modifiers:
        guard = replace(
            guard, techniques=guard.techniques + earned.techniques, modifiers=guard.modifiers + earned.modifiers
        )
    if (option := choose(attack, guard, exchange.tried)) or guard == Guard():
        return guard, option
    guard = Guard(modifiers=guard.modifiers)
    return guard, choose(attack, guard, exchange.tried)
