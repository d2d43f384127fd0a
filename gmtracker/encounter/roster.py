"""Who is in the fight, in what order, and with what sheet."""

from collections.abc import Callable, Container
from typing import Any

from msgspec.structs import replace

from gmtracker.encounter.actions import Add, EditSheet, Place, Remove, Set, Sort
from gmtracker.encounter.log import WHO
from gmtracker.encounter.points import lie_low, revived
from gmtracker.encounter.state import COLOURS, MAX_COMBATANTS, MAX_COPIES, SIDE_NAMES, SIDES, Combatant, Roll
from gmtracker.encounter.step import Step
from gmtracker.encounter.ties import let_go
from gmtracker.encounter.turns import pass_turn
from gmtracker.rules.dice import MAX_POINTS
from gmtracker.rules.fighter import Stance
from gmtracker.rules.following import following
from gmtracker.rules.maneuvers import MANEUVER_ALIASES, MANEUVERS, POSTURE_ALIASES, POSTURES
from gmtracker.rules.sheet import MAX_NAME, Sheet, check_name
from gmtracker.rules.value import Refusal, compact, one_of, within


def _initiative(combatant: Combatant) -> tuple[bool, float, int, float, int]:
    """B363."""
    sheet = combatant.sheet
    return not sheet.has("enhanced time sense"), -sheet.speed, -sheet.dx, combatant.tiebreak, combatant.id


def _seat(step: Step, ids: list[int]) -> None:
    """Put these, who tie with each other, ahead of the first slower one that the GM has not placed."""
    others = [step.combatants[who] for who in step.order if who not in ids]
    rank = _initiative(step[ids[0]])
    at = next((at for at, other in enumerate(others) if not other.placed and _initiative(other) > rank), len(others))
    step.order = (*(other.id for other in others[:at]), *ids, *(other.id for other in others[at:]))


def _out_of_order(step: Step) -> bool:
    ranks = [_initiative(step[who]) for who in step.order if not step[who].placed]
    return ranks != sorted(ranks)


def _names(step: Step, stem: str, copies: int) -> list[tuple[str, int]]:
    taken = {compact(combatant.name) for combatant in step.combatants.values()}
    number = step.numbers.get(stem.casefold(), int(compact(stem) in taken))
    if copies == 1 and not number:
        return [(stem, 0)]
    names: list[tuple[str, int]] = []
    while len(names) < copies:
        number += 1
        if compact(name := f"{stem} {number}") not in taken:
            names.append((name, number))
    step.numbers = step.numbers | {stem.casefold(): number}
    return names


def add(step: Step, action: Add) -> None:
    within("The number of copies", action.copies, 1, MAX_COPIES)
    within("The number of combatants", len(step.combatants) + action.copies, 0, MAX_COMBATANTS)
    sheet = action.sheet.checked()
    stem = " ".join((action.name or sheet.name).split())
    check_name(stem)
    kin = [combatant for combatant in step.combatants.values() if combatant.stem == stem]
    # Copies share one roll, and so act in the order of their numbers.
    tiebreak = kin[0].tiebreak if kin else step.dice.fraction()
    ids = []
    for index, (name, number) in enumerate(_names(step, stem, action.copies), start=len(kin)):
        ids.append(who := step.new_id())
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
            colour=COLOURS[index % len(COLOURS)] if action.colours else "",
            hidden=action.hidden,
            alias=action.alias,
            member=action.member,
        )
        announce(step, who)
    _seat(step, ids)
    step.answer["added"] = [step[who].name for who in ids]


def announce(step: Step, who: int) -> None:
    step.log_points("join", f"{WHO} is held in reserve" if step[who].reserve else f"{WHO} joins the fight", who)


def _concerns(roll: Roll, ids: Container[int]) -> bool:
    return roll.who in ids or bool(roll.exchange and (roll.exchange.attacker in ids or roll.exchange.target in ids))


def _withdraw(step: Step, ids: Container[int]) -> None:
    """All at once, or the turn could pass to one who is about to follow."""
    let_go(step, ids, gone=True)
    if step.turn in ids:
        pass_turn(step, leaving=ids)


def remove(step: Step, action: Remove) -> None:
    ids = dict.fromkeys(step.each(action.who))
    for who in ids:
        step.log("leave", f"{WHO} leaves the fight", who)
    _withdraw(step, ids)
    step.drop_rolls([roll for roll in step.rolls() if _concerns(roll, ids)])
    step.departed = step.departed | {who: step.combatants.pop(who) for who in ids}
    step.order = tuple(who for who in step.order if who in step.combatants)


def place(step: Step, action: Place) -> None:
    chosen = set(step.each(action.who))
    at = len(step.order) if action.before is None else step.order.index(step[action.before].id)
    moved = [who for who in step.order if who in chosen]
    ahead, behind = ([who for who in part if who not in chosen] for part in (step.order[:at], step.order[at:]))
    step.order = (*ahead, *moved, *behind)
    for who in moved:
        step.update(who, placed=True)
        step.log("change", f"{WHO} is moved in the turn order", who, secret=True)


def sort(step: Step, action: Sort) -> None:
    rolls: dict[str, float] = {}
    for combatant in list(step.combatants.values()):
        tiebreak = rolls.setdefault(combatant.stem, step.dice.fraction()) if action.reroll else combatant.tiebreak
        if combatant.placed or tiebreak != combatant.tiebreak:
            step.update(combatant.id, placed=False, tiebreak=tiebreak)
    step.order = tuple(combatant.id for combatant in sorted(step.combatants.values(), key=_initiative))
    step.log("change", "The turn order follows Speed again", secret=True)


def _rename(step: Step, who: int, name: str) -> None:
    name = " ".join(name.split())
    check_name(name)
    if any(compact(other.name) == compact(name) and other.id != who for other in step.combatants.values()):
        raise Refusal(f"There is already a {name} in this fight.")
    step.update(who, name=name, stem=name, number=0)


def _rearmed(roll: Roll, sheet: Sheet) -> Roll:
    """An attack that is yet to be rolled, with its weapon as the sheet now has it."""
    exchange = roll.exchange
    if not exchange or roll.who != exchange.attacker or roll.kind not in ("attack", "contest", "check"):
        return roll
    old = exchange.plan.weapon
    weapon = next((a for a in sheet.attacks if old and (a.label, not a.range) == (old.label, not old.range)), old)
    if old in sheet.attacks or weapon is old:
        return roll
    return replace(roll, exchange=replace(exchange, plan=replace(exchange.plan, weapon=weapon)))


def edit_sheet(step: Step, action: EditSheet, what: str = "") -> None:
    before = step[action.who]
    old, new = before.sheet, following(before.sheet, action.sheet).checked()
    spent = 0 if old.fp is None or before.fp is None else old.fp - before.fp
    step.update(before.id, sheet=new, hp=before.hp + new.hp - old.hp, fp=None if new.fp is None else new.fp - spent)
    if new.name != old.name:
        _rename(step, before.id, new.name)
        what = what or f"renamed from {before.name}"
    if not before.placed and _initiative(step[before.id]) != _initiative(before) and _out_of_order(step):
        _seat(step, [before.id])
    step.log_points("change", f"{WHO}: {what}" if what else f"{WHO}'s sheet is changed", before.id, secret=True)
    step.waiting = tuple(_rearmed(roll, new) if roll.who == before.id else roll for roll in step.waiting)
    if (new.hp, new.fp) != (old.hp, old.fp):
        revived(step, before.id)


def _whole(field: str, value: Any) -> int:
    try:
        number = int(str(value))
    except ValueError:
        raise Refusal(f"{field} must be a whole number, not {str(value)[:40]!r}.") from None
    within(field, number, -MAX_POINTS, MAX_POINTS)
    return number


def _set_points(step: Step, who: int, field: str, value: Any) -> None:
    if getattr(step[who], field) is None:
        raise Refusal(f"{step[who].name} has no FP.")
    step.update(who, **{field: _whole(field.upper(), value)})
    step.log_points("change", f"{WHO}'s {field.upper()} is set", who, private=True)
    revived(step, who)


def _set_on_sheet(step: Step, who: int, field: str, value: Any) -> None:
    label = field.upper() if len(field) == 2 else field
    number = _whole(label, value)
    edit_sheet(step, EditSheet(who, replace(step[who].sheet, **{field: number})), f"{label} is now {number}")


def _set_posture(step: Step, who: int, field: str, value: Any) -> None:
    posture = one_of("posture", str(value), POSTURES, POSTURE_ALIASES)
    step.restance(who, posture=posture)
    step.log("change", f"{WHO} is {posture}", who)


def set_maneuver(step: Step, who: int, field: str, value: Any) -> None:
    maneuver = one_of("maneuver", str(value) or "none", MANEUVERS, MANEUVER_ALIASES)
    step.restance(who, maneuver=maneuver)
    if maneuver == "do-nothing":
        lie_low(step, who)
    name = MANEUVERS[maneuver].name if maneuver else "no maneuver"
    step.log("change", f"{WHO}: {name}", who, secret=step[who].side == "foe")


# What each switch of a combatant means when it is off, and when it is on.
SWITCH_WORDS = {
    "hidden": ("seen by the players", "hidden from the players"),
    "revealed": ("numbers kept from the players", "numbers shown to the players"),
    "reserve": ("out of reserve", "in reserve"),
    "rolls": ("rolls are made by the tracker", "rolls are made at the table"),
}


def value_words(combatant: Combatant, field: str) -> str:
    """How one of `FIELDS` stands, as the window would put it."""
    if field in SWITCH_WORDS:
        return SWITCH_WORDS[field][getattr(combatant, "at_table" if field == "rolls" else field)]
    if field == "side":
        return SIDE_NAMES[combatant.side]
    if field == "maneuver":
        return combatant.stance.declared.name or "none"
    owner = next(part for part in (combatant, combatant.stance, combatant.sheet) if hasattr(part, field))
    return str(getattr(owner, field)) or "none"


def _set_flag(step: Step, who: int, field: str, value: Any) -> None:
    before = step[who]
    on = one_of(field, str(value), ("on", "off"), {"true": "on", "yes": "on", "false": "off", "no": "off"}) == "on"
    step.update(who, **{field: on})
    if (before.hidden or before.reserve) and not (step[who].hidden or step[who].reserve):
        template = f"{WHO} {'is revealed' if field == 'hidden' else 'joins the fight'}"
        step.log_points("join", template, who, cover=f"{WHO} joins the fight")
    else:
        step.log("change", f"{WHO}: {value_words(step[who], field)}", who, secret=True)


def _set_name(step: Step, who: int, field: str, value: Any) -> None:
    old = step[who].name
    _rename(step, who, str(value))
    step.log("change", f"{WHO}: renamed from {old}", who, secret=True)


def _set_label(step: Step, who: int, field: str, value: Any) -> None:
    text = " ".join(str(value).split())
    if field == "alias":
        within("The length of an alias", len(text), 0, MAX_NAME)
        step.update(who, alias="" if text.lower() == "none" else text)
    elif field == "colour":
        step.update(who, colour=one_of(field, text or "none", COLOURS, {"none": ""}))
    elif field == "rolls":
        step.update(who, at_table=one_of(field, text, ("table", "auto")) == "table")
    elif (side := one_of(field, text, SIDES)) != step[who].side:
        step.update(who, side=side, at_table=side == "pc")
    told = value_words(step[who], field)
    step.log("change", f"{WHO}: {told if field in SWITCH_WORDS else f'{field} is now {told}'}", who, secret=True)


FIELDS: dict[str, Callable[[Step, int, str, Any], None]] = {
    **dict.fromkeys(("hp", "fp"), _set_points),
    **dict.fromkeys(("sm", "db", "encumbrance", "st", "dx", "iq", "ht"), _set_on_sheet),
    "posture": _set_posture,
    "maneuver": set_maneuver,
    "name": _set_name,
    **dict.fromkeys(("side", "alias", "colour", "rolls"), _set_label),
    **dict.fromkeys(("hidden", "revealed", "reserve"), _set_flag),
}


def field_of(action: Set) -> str:
    return one_of("field", action.field, FIELDS, {"color": "colour"})


def set_field(step: Step, action: Set) -> None:
    field = field_of(action)
    ids = step.each(action.who)
    for who in ids:
        FIELDS[field](step, who, field, action.value)
    if field == "reserve":
        _withdraw(step, {who for who in ids if step[who].reserve})
