"""A fight knows weapons and pools by name. When a sheet is edited, what it knows goes with them to their new names."""

from contextlib import suppress

from msgspec.structs import replace

from gmtracker.encounter.points import find_pool
from gmtracker.encounter.state import Bond, Combatant, Exchange, Roll, Turn
from gmtracker.encounter.step import Step
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.following import edited_attacks, successors
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.stance import Stance
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack


def _kept[T](states: tuple[tuple[str, T], ...], heirs: dict[str, str], names: set[str]) -> tuple[tuple[str, T], ...]:
    """For the `names` that are left. `heirs` gives the old name of each that is new."""
    old = dict(states)
    inherited = ((name, old[was]) for name, was in heirs.items() if was in old)
    return tuple((name, state) for name, state in (old | dict(inherited)).items() if name in names)


def _pool_heirs(old: Sheet, new: Sheet) -> dict[str, str]:
    edited = successors(old.pools, new.pools, lambda pool: pool.name, lambda pool: pool.maximum)
    return {now.name: was.name for was, now in edited.items()}


def still_spent(spent: tuple[tuple[str, int], ...], old: Sheet, new: Sheet) -> tuple[tuple[str, int], ...]:
    return _kept(spent, _pool_heirs(old, new), {pool.name for pool in new.pools})


def refit(step: Step, before: Combatant) -> None:
    """After he has been given a new sheet."""
    who, old, new = before.id, before.sheet, step[before.id].sheet
    if old.pools != new.pools:
        step.update(who, spent=still_spent(before.spent, old, new))
        step.revise_rolls(_repaid(roll, old, new) for roll in step.waiting_for((who,)) if roll.who == who)
    if old.attacks != new.attacks:
        _refit_weapons(step, before, new)


def _repaid(roll: Roll, old: Sheet, new: Sheet) -> Roll:
    if roll.kind == "skill" and roll.key.lower() not in ("hp", "fp"):
        with suppress(Refusal):
            paying = find_pool(old, roll.key).name
            return replace(roll, key=next((now for now, was in _pool_heirs(old, new).items() if was == paying), paying))
    return roll


def _refit_weapons(step: Step, before: Combatant, new: Sheet) -> None:
    who, edited = before.id, edited_attacks(before.sheet, new)
    had, has = ({attack.name for attack in sheet.attacks} for sheet in (before.sheet, new))
    # A weapon is renamed a line at a time. Its state goes with the first line, and all else with the last.
    heirs = {now.name: was.name for was, now in edited.items() if now.name not in had}
    names = {was.name: now.name for was, now in edited.items() if was.name not in has}
    stance = _renamed(before.stance, names)
    in_hand = names.get(stance.in_hand, stance.in_hand)
    fired = _kept(before.fired, heirs, has)
    stance = replace(stance, weapons=_kept(stance.weapons, heirs, has), in_hand=in_hand)
    step.update(who, stance=stance, fired=fired, reloading=before.reloading if fired else 0)
    if names:
        step.bonds = tuple(_rebound(bond, who, names) for bond in step.bonds)
    lines = {was: now for was, now in edited.items() if was not in new.attacks}
    step.revise_rolls(
        replace(roll, exchange=_rearmed(roll, roll.exchange, who, lines, names))
        for roll in step.waiting_for((who,))
        if roll.exchange
    )


def _renamed[Spending: (Stance, Turn)](turn: Spending, names: dict[str, str]) -> Spending:
    parries, attacked = (tuple(names.get(name, name) for name in used) for used in (turn.parries, turn.attacked_with))
    return replace(turn, parries=parries, attacked_with=attacked)


def _rebound(bond: Bond, who: int, names: dict[str, str]) -> Bond:
    owner = bond.on if BONDS[bond.kind].traps_weapon else bond.by
    return replace(bond, weapon=names.get(bond.weapon, bond.weapon)) if owner == who else bond


def _rearmed(roll: Roll, exchange: Exchange, who: int, lines: dict[Attack, Attack], names: dict[str, str]) -> Exchange:
    """An attack that is yet to be rolled has its weapon as the sheet now has it. Any other takes only the name."""
    if exchange.attacker == who and (weapon := exchange.plan.weapon):
        now = lines.get(weapon, weapon)
        unrolled = roll.who == who and roll.kind in ("attack", "contest", "check")
        if not unrolled or bool(now.range) != bool(weapon.range):
            now = replace(weapon, name=names.get(weapon.name, weapon.name))
        exchange = replace(exchange, plan=replace(exchange.plan, weapon=now))
    if exchange.target == who:
        guard = replace(exchange.guard, weapon=names.get(exchange.guard.weapon, exchange.guard.weapon))
        exchange = replace(exchange, guard=guard, late=exchange.late and _renamed(exchange.late, names))
    return exchange
