"""What the GM writes over by hand: a combatant's sheet, or one of his fields."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from gmtracker.encounter.actions import EditSheet, Set
from gmtracker.encounter.log import WHO
from gmtracker.encounter.order import reorder
from gmtracker.encounter.points import exert, lie_low, revived
from gmtracker.encounter.refitting import refit
from gmtracker.encounter.roster import announce_name, follow_sight, give_name, reseat, withdraw
from gmtracker.encounter.state import COLOURS, SIDE_NAMES, SIDES, Combatant
from gmtracker.encounter.step import Step
from gmtracker.rules.dice import MAX_POINTS
from gmtracker.rules.following import following
from gmtracker.rules.maneuvers import MANEUVER_ALIASES, MANEUVERS, POSTURE_ALIASES, POSTURES
from gmtracker.rules.memory import remembered
from gmtracker.rules.sheet import MAX_NAME, Sheet, check_name
from gmtracker.rules.value import Refusal, compact, one_of, within


def _rename(step: Step, who: int, name: str) -> None:
    name = " ".join(name.split())
    check_name(name)
    if any(compact(other.name) == compact(name) and other.id != who for other in step.combatants.values()):
        raise Refusal(f"There is already a {name} in this fight.")
    give_name(step, who, name)


def edit_sheet(step: Step, action: EditSheet) -> None:
    before = step[action.who]
    _take_sheet(step, before, following(before.sheet, action.sheet).checked())
    reseat(step, [before])


def _take_sheet(step: Step, before: Combatant, new: Sheet, what: str = "") -> None:
    old = before.sheet
    spent = 0 if old.fp is None or before.fp is None else old.fp - before.fp
    step.update(before.id, sheet=new, hp=before.hp + new.hp - old.hp, fp=None if new.fp is None else new.fp - spent)
    refit(step, before)
    if new.name != old.name:
        _rename(step, before.id, new.name)
        what = what or f"renamed from {before.name}"
    step.log_points("change", f"{WHO}: {what}" if what else f"{WHO}'s sheet is changed", before.id, secret=True)
    if new.fp != old.fp:
        revived(step, before.id)


def field_words(field: str) -> str:
    """The name of a field or a pool as the window writes it: ST, HP, encumbrance."""
    return field.upper() if len(field) == 2 else field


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


@remembered
def _with_score(sheet: Sheet, field: str, number: int) -> Sheet:
    return following(sheet, replace(sheet, **{field: number})).checked()


def _set_on_sheet(step: Step, who: int, field: str, value: Any) -> None:
    label = field_words(field)
    number = _whole(label, value)
    _take_sheet(step, step[who], _with_score(step[who].sheet, field, number), f"{label} is now {number}")


def _set_posture(step: Step, who: int, field: str, value: Any) -> None:
    posture = one_of("posture", str(value), POSTURES, POSTURE_ALIASES)
    step.restance(who, posture=posture)
    step.log("change", f"{WHO} is {posture}", who)


def set_maneuver(step: Step, who: int, field: str, value: Any) -> None:
    maneuver = one_of("maneuver", str(value) or "none", MANEUVERS, MANEUVER_ALIASES)
    step.restance(who, maneuver=maneuver)
    if maneuver not in ("", "do-nothing"):
        exert(step, who)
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
        if who == step.turn:  # the players did not see it begin
            step.log("turn", f"{WHO}'s turn, in sight", who, cover=f"{WHO}'s turn")
        template = f"{WHO} {'is revealed' if field == 'hidden' else 'joins the fight'}"
        step.log_points("join", template, who, cover=f"{WHO} joins the fight")
    else:
        step.log("change", f"{WHO}: {value_words(step[who], field)}", who, secret=True)


def _set_name(step: Step, who: int, field: str, value: Any) -> None:
    old = step[who].name
    _rename(step, who, str(value))
    announce_name(step, who, old)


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
    before = [step[who] for who in step.each(action.who)]
    for old in before:
        FIELDS[field](step, old.id, field, action.value)
    if field in ("hidden", "reserve", "alias"):
        follow_sight(step, before)
    if FIELDS[field] is _set_on_sheet:
        reseat(step, before)
    elif field == "maneuver":
        lie_low(step, {old.id for old in before if step[old.id].stance.maneuver == "do-nothing"})
    elif field == "reserve" and step[before[0].id].reserve:
        withdraw(step, before)
    elif field == "reserve":
        reorder(step, step.order, [old.id for old in before if old.reserve])
