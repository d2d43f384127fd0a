"""Making and ending bonds: holds, blade contact, and the edges that one has over another."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from gmtracker.encounter.actions import Release
from gmtracker.encounter.log import WHO, WHOM
from gmtracker.encounter.state import Bond, Roll
from gmtracker.encounter.step import Step
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import rows_of, techniques
from gmtracker.rules.conditions import GONE
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack


def find_bond(step: Step, kind: str, by: int, on: int) -> Bond | None:
    return next((bond for bond in step.bonds if (bond.kind, bond.by, bond.on) == (kind, by, on)), None)


def can_tie(step: Step, by: int, on: int) -> bool:
    return not step.combatants[by].stance.out and step.combatants[on].stance.names.isdisjoint(GONE)


def tie(step: Step, bond: Bond) -> None:
    """Make a bond, in place of one of its kind between the same two. Of two feints at once, the better stands."""
    bond = replace(bond, fresh=step.turn == bond.by)
    if old := find_bond(step, bond.kind, bond.by, bond.on):
        step.unbond([old])
        if BONDS[bond.kind].takes_margin and old.fresh == bond.fresh:
            bond = replace(bond, amount=max(bond.amount, old.amount))
        if bond.kind == "grapple":  # a choke, lock or pin went by the grip that he gives up
            theirs = (other for other in step.bonds if (other.by, other.on) == (bond.by, bond.on))
            step.unbond([other for other in theirs if other.part not in ("", bond.part)])
    step.bonds += (bond,)


def cover(step: Step, kind: str, who: int, foe: int) -> None:
    combatant = step.combatants[who]
    step.combatants[who] = replace(combatant, covers=(*combatant.covers, Bond(kind, who, foe)))
    step.covering.add(who)


def _contested_through(step: Step, roll: Roll, holder: int, held: int, blade: bool) -> bool:
    """Whether it is a roll of a contest that works through such a contact, or that tries to escape it."""
    if roll.kind != "contest" or not (exchange := roll.exchange):
        return False
    parties, rows = (exchange.attacker, exchange.target), rows_of(step.rules, exchange.plan.techniques)
    if any(row.hold for row in rows):
        return parties == (holder, held) and not blade
    return parties == (held, holder) and any(row.success.frees == "me" and row.bare != blade for row in rows)


def sever(step: Step, ended: list[Bond]) -> None:
    """End these bonds, and with them any contest that needs one."""
    step.unbond(ended)
    for bond in ended if step.owed else ():
        if (kind := BONDS[bond.kind]).contact:
            pairs = [(bond.by, bond.on), *[(bond.on, bond.by)] * kind.hinders_both]
            rolls = step.waiting_for((bond.by,))
            step.drop_rolls([r for r in rolls for two in pairs if _contested_through(step, r, *two, kind.blade)])


def part(step: Step, by: int, on: int, *, blades: bool | None = None) -> None:
    """End the contact that one has on the other, and any lock that they share: of blades, of holds, or both."""
    sever(
        step,
        [
            bond
            for bond in step.bonds
            if (kind := BONDS[bond.kind]).contact
            and blades in (None, kind.blade)
            and ((bond.by, bond.on) == (by, on) or (kind.hinders_both and (bond.on, bond.by) == (by, on)))
        ],
    )


def present_point(step: Step, who: int, foe: int, weapon: Attack) -> None:
    """Under the swashbuckling rules, the last foe whom a weapon met is kept at bay by it."""
    if step.rules.swashbuckling == "on" and not (weapon.natural or weapon.range or weapon.shield):
        step.unbond([bond for bond in step.bonds if bond.by == who and bond.kind == "point"])
        tie(step, Bond("point", who, foe, weapon=weapon.name))


def end_fencing(step: Step) -> None:
    """Nothing that the swashbuckling rules began outlasts them."""
    step.unbond([bond for bond in step.bonds if BONDS[bond.kind].blade])
    _uncover(step, lambda bond: bond.kind not in techniques(step.rules))


def _uncover(step: Step, ends: Callable[[Bond], bool]) -> None:
    for other in map(step.combatants.get, step.covering):
        if other and any(map(ends, other.covers)):
            step.update(other.id, covers=tuple([bond for bond in other.covers if not ends(bond)]))


def let_go(step: Step, ids: Collection[int], *, gone: bool) -> None:
    """They can keep nothing up. One who is only unconscious can still be held."""
    ended = [
        bond
        for bond in step.bonds
        if bond.by in ids or (bond.on in ids and (gone or not (BONDS[bond.kind].confers or bond.kind == "arm-lock")))
    ]
    sever(step, ended)
    # A contest that begins without its hold would make one.
    for roll in step.waiting_for(ids):
        if exchange := roll.exchange:
            parted = exchange.attacker in ids or (gone and exchange.target in ids)
            if parted and _contested_through(step, roll, exchange.attacker, exchange.target, blade=False):
                step.drop_rolls([roll])
    _uncover(step, lambda bond: bond.by in ids or bond.on in ids)
    _tell_freed(step, ended, ids)


def lose_grips(step: Step, ids: Collection[int]) -> None:
    """Their holds end, and whatever depended on those."""
    ended = [bond for bond in step.bonds if bond.by in ids and BONDS[bond.kind].contact and not BONDS[bond.kind].blade]
    sever(step, ended)
    _tell_freed(step, ended, ids)


def _tell_freed(step: Step, ended: list[Bond], holders: Collection[int]) -> None:
    for bond in ended:
        if bond.kind == "grapple" and bond.by in holders and bond.on not in holders:
            step.log("change", f"{WHO} is free of {WHOM}", bond.on, bond.by)


def spend_bonds(step: Step, who: int, roll: str) -> None:
    """End those of his bonds that this kind of roll uses up."""
    step.unbond([bond for bond in step.bonds if bond.by == who and roll in BONDS[bond.kind].spent_by])


def release(step: Step, action: Release) -> None:
    who = step[action.who].id
    pairs = {
        (bond.by, bond.on): None
        for bond in step.bonds
        if BONDS[bond.kind].contact and who in (bond.by, bond.on) and action.other in (0, bond.by, bond.on)
    }
    if not pairs:
        raise Refusal(f"{step[who].name} has no such hold or blade contact.")
    for by, on in pairs:
        part(step, by, on)
        step.log("change", f"{WHO} lets go of {WHOM}", by, on)
