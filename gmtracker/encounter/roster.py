"""Who is in the fight, and in what order."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from msgspec.structs import replace

from gmtracker.encounter.actions import Add, Place, Remove, Sort
from gmtracker.encounter.log import WHO
from gmtracker.encounter.order import reorder, step_out
from gmtracker.encounter.state import COLOURS, MAX_COMBATANTS, MAX_COPIES, Combatant, Roll
from gmtracker.encounter.step import Step
from gmtracker.encounter.ties import let_go
from gmtracker.encounter.turns import pass_turn
from gmtracker.rules.sheet import check_name
from gmtracker.rules.stance import Stance
from gmtracker.rules.value import compact, within


def _initiative(combatant: Combatant) -> tuple[bool, float, int, float, int]:
    """B363."""
    sheet = combatant.sheet
    return not sheet.has("enhanced time sense"), -sheet.speed, -sheet.dx, combatant.tiebreak, combatant.id


def _seat(step: Step, ids: list[int], *, new: bool = False) -> None:
    """Put each of these ahead of the first slower one that the GM has not placed."""
    unseated = sorted(((_initiative(step[who]), who) for who in ids), reverse=True)
    moved, order = set(ids), []
    for other in (step.combatants[who] for who in step.order if who not in moved):
        while unseated and not other.placed and unseated[-1][0] < _initiative(other):
            order.append(unseated.pop()[1])
        order.append(other.id)
    reorder(step, (*order, *(who for _, who in reversed(unseated))), ids if new else ())


def reseat(step: Step, before: Iterable[Combatant]) -> None:
    """After a change to their sheets. If they pass nobody, those whom the GM has placed around them stay so."""
    if ids := [old.id for old in before if not old.placed and _initiative(step[old.id]) != _initiative(old)]:
        ranks = [_initiative(step[who]) for who in step.order if not step[who].placed]
        if ranks != sorted(ranks):
            _seat(step, ids)


def _names(step: Step, stem: str, copies: int, original: bool) -> list[tuple[str, int]]:
    taken = {compact(combatant.name) for combatant in step.combatants.values()}
    number = step.numbers.get(stem.casefold(), int(compact(stem) in taken))
    if copies == 1 and (not number or (original and compact(stem) not in taken)):
        return [(stem, 0)]
    names: list[tuple[str, int]] = []
    while len(names) < copies:
        number += 1
        if compact(name := f"{stem} {number}") not in taken:
            names.append((name, number))
    step.numbers = step.numbers | {stem.casefold(): number}
    return names


def _roll_for_ties(step: Step, kin: list[Combatant]) -> float:
    """Copies share one, and so act in the order of their numbers."""
    if kin:
        return max(kin, key=lambda one: one.number).tiebreak
    # Seeded dice give the same rolls each time that a campaign is opened.
    taken = {one.tiebreak for one in (*step.combatants.values(), *step.departed.values())}
    return next(roll for roll in iter(step.dice.fraction, None) if roll not in taken)


def _colours(kin: list[Combatant]) -> Iterator[str]:
    """Each in turn, but first those that the fewest of the copies have."""
    worn, at = Counter(one.colour for one in kin), len(kin) % len(COLOURS)
    while True:
        yield (colour := min(COLOURS[at:] + COLOURS[:at], key=worn.__getitem__))
        worn[colour] += 1


def _take_back(step: Step, member: int) -> Combatant | None:
    earlier = next((one for one in reversed(step.departed.values()) if one.member == member), None)
    if earlier:
        step.departed = {who: one for who, one in step.departed.items() if one is not earlier}
    return earlier


def add(step: Step, action: Add) -> None:
    within("The number of copies", action.copies, 1, MAX_COPIES)
    within("The number of combatants", len(step.combatants) + action.copies, 0, MAX_COMBATANTS)
    sheet = action.sheet.checked()
    stem = " ".join((action.name or sheet.name).split())
    check_name(stem)
    kin = [combatant for combatant in step.combatants.values() if combatant.stem == stem]
    tiebreak = _roll_for_ties(step, [*kin, *(gone for gone in step.departed.values() if gone.stem == stem)])
    left = {gone.name for gone in step.departed.values()}
    ids, colours = [], _colours(kin)
    for name, number in _names(step, stem, action.copies, action.original):
        earlier = _take_back(step, action.member) if action.member else None
        ids.append(who := earlier.id if earlier else step.new_id())
        step.combatants[who] = Combatant(
            who,
            name,
            sheet,
            action.side,
            sheet.hp if action.hp is None else action.hp,
            sheet.fp if action.fp is None or sheet.fp is None else action.fp,
            Stance(crippled=action.crippled),
            at_table=action.side == "pc",
            stem=stem,
            number=number,
            tiebreak=tiebreak,
            reserve=action.reserve,
            colour=next(colours) if action.colours else "",
            hidden=action.hidden,
            alias=action.alias or (earlier.alias if earlier else ""),
            member=action.member,
        )
        if earlier or name in left:
            _sight(step, who, earlier.seen_since() if earlier else {})
        announce(step, who)
    _seat(step, ids, new=True)
    step.answer["added"] = [step[who].name for who in ids]


def announce(step: Step, who: int) -> None:
    step.log_points("join", f"{WHO} is held in reserve" if step[who].reserve else f"{WHO} joins the fight", who)


def give_name(step: Step, who: int, name: str) -> None:
    """With a name of his own he is no longer numbered among the copies. With one like theirs, he is again."""
    old, (stem, _, number) = step[who], name.rpartition(" ")
    kin = (one for one in step.combatants.values() if one.number and one.stem == stem and one.side == old.side)
    if number.isdecimal() and any(kin):
        step.update(who, name=name, stem=stem, number=int(number))
    else:
        step.update(who, name=name, stem=name, number=0)
    if step[who].seen_as != old.seen_as:
        _sight(step, who, old.seen_since())


def _sight(step: Step, who: int, since: dict[str, int]) -> None:
    """Under a new name he comes after all who have had it. One who left and is added again is not his own namesake."""
    one = step[who]
    if one.seen_as and one.seen_as not in since:
        earlier = (gone.seen_since().get(one.seen_as) for gone in step.departed.values() if gone.name == one.name)
        since = since | {one.seen_as: next(filter(None, earlier), None) or step.new_id()}
    step.update(who, sightings=tuple(since.items()))


def follow_sight(step: Step, before: list[Combatant]) -> None:
    """After these are hidden, shown or given an alias. Each keeps the number that he had, so that no other's changes.

    Before the fight he gives it up, since the gap would betray him.
    """
    for old in sorted(before, key=lambda one: one.id):
        if step[old.id].seen_as != old.seen_as:
            _sight(step, old.id, old.seen_since() if step.round else {})


def announce_name(step: Step, who: int, old: str) -> None:
    step.log("change", f"{WHO}: renamed from {old}", who, secret=True)


def _concerns(roll: Roll, ids: Container[int]) -> bool:
    return roll.who in ids or bool(roll.exchange and (roll.exchange.attacker in ids or roll.exchange.target in ids))


def withdraw(step: Step, before: list[Combatant]) -> None:
    """All at once, or the turn could pass to one who is about to follow."""
    ids = {old.id for old in before}
    step_out(step, [old.id for old in before if not old.reserve])
    let_go(step, ids, gone=True)
    if step.turn in ids:
        pass_turn(step, leaving=ids)


def remove(step: Step, action: Remove) -> None:
    ids = dict.fromkeys(step.each(action.who))
    for who in ids:
        step.log("leave", f"{WHO} leaves the fight", who)
    withdraw(step, [step[who] for who in ids])
    step.drop_rolls([roll for roll in step.rolls() if _concerns(roll, ids)])
    step.departed = step.departed | {who: step.combatants.pop(who) for who in ids}
    reorder(step, tuple(who for who in step.order if who in step.combatants))


def place(step: Step, action: Place) -> None:
    chosen = set(step.each(action.who))
    at = len(step.order) if action.before is None else step.order.index(step[action.before].id)
    moved = [who for who in step.order if who in chosen]
    ahead, behind = ([who for who in part if who not in chosen] for part in (step.order[:at], step.order[at:]))
    reorder(step, (*ahead, *moved, *behind))
    for who in moved:
        step.update(who, placed=True)
        step.log("change", f"{WHO} is moved in the turn order", who, secret=True)


def sort(step: Step, action: Sort) -> None:
    rolls: dict[float, float] = {}
    for combatant in list(step.combatants.values()):
        tiebreak = rolls.setdefault(combatant.tiebreak, step.dice.fraction()) if action.reroll else combatant.tiebreak
        if combatant.placed or tiebreak != combatant.tiebreak:
            step.update(combatant.id, placed=False, tiebreak=tiebreak)
    for gone in [one for one in step.departed.values() if one.tiebreak in rolls]:
        step.departed = step.departed | {gone.id: replace(gone, tiebreak=rolls[gone.tiebreak])}
    reorder(step, tuple(combatant.id for combatant in sorted(step.combatants.values(), key=_initiative)))
    step.log("change", "The turn order follows Speed again", secret=True)
