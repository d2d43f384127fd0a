"""The lines that change combatants, the rules and the course of the fight directly."""

from typing import Any, Literal

from msgspec.structs import replace

from gmtracker.encounter import actions as a
from gmtracker.encounter.language.words import Words, as_title, is_number, unquoted
from gmtracker.encounter.weapons import find_attack
from gmtracker.rules import fencing, tuning
from gmtracker.rules.conditions import STATS
from gmtracker.rules.value import Refusal


def set_field(words: Words) -> a.Set:
    who, field = words.who(), words.word("what to set").lower()
    if field in ("hidden", "revealed", "reserve") and not words:
        return a.Set(who, field, True)
    if not words:
        raise Refusal(f"Say what {field} is to be.")
    return a.Set(
        who, field, words.number(field) if is_number(words.peek()) and len(words) == 1 else as_title(words.rest())
    )


def mark(words: Words) -> a.Mark:
    who, name = words.who(), [words.word("which condition")]
    turns, modifiers = None, []
    while words:
        if words.take("for"):
            turns = words.number("for how many turns")
            words.take("turn", "turns")
        elif words.peek()[:1] in ("+", "-") and is_number(words.peek()):
            amount = words.number("")
            modifiers.append((words.word(f"what {amount:+d} changes: {', '.join(STATS)}").lower(), amount))
        elif turns is None and not modifiers and not is_number(words.peek()):
            name.append(words.word(""))
        else:
            words.done()
    return a.Mark(who, " ".join(name), turns, tuple(modifiers))


def clear(words: Words) -> a.Clear:
    return a.Clear(words.who(), " ".join([words.word("which condition"), *unquoted(words.rest()).split()]))


def points(words: Words) -> tuple[tuple[int, ...], int, str]:
    return words.who(then_amount=True), words.number("how many points"), unquoted(words.rest()) or "hp"


def place(words: Words) -> a.Place:
    who, order = words.who(), words.encounter.order
    where = words.take("before", "after", "first", "last")
    if not where:
        raise Refusal("Say before whom, after whom, first or last.")
    at = {"first": 0, "last": len(order)}.get(where)
    at = order.index(words.one(f"{where} whom")) + (where == "after") if at is None else at
    return a.Place(who, order[at] if at < len(order) else None)


def weapon_state(words: Words, state: Any) -> a.SetWeapon:
    return a.SetWeapon(words.who(), state, unquoted(words.rest()))


def reload(words: Words) -> a.Reload:
    at_once, forced = words.flag("now"), words.flag("force")
    return a.Reload(words.who(), unquoted(words.rest()), at_once, forced)


def study(words: Words, kind: Literal["aim", "evaluate"]) -> a.Study:
    forced = words.flag("force")
    action = a.Study(words.one(), words.one("at whom" if kind == "aim" else "whom"), kind, forced)
    if kind == "aim" and words.take("with"):
        weapon = find_attack(words.encounter.combatants[action.who].sheet, unquoted(words.rest()))
        return replace(action, weapon=weapon.name)
    return action


def check(words: Words) -> a.Check:
    forced = words.flag("force")
    action, name = a.Check(words.who(), "", forced=forced), []
    while words:
        if is_number(words.peek()):
            action = replace(action, modifier=words.number(""))
        elif words.take("cost"):
            action = replace(action, cost=words.number("the cost"))
        elif words.take("from"):
            action = replace(action, pool=words.word("from which pool"))
        else:
            name.append(words.word(""))
    if not name:
        raise Refusal("Say which attribute, skill or spell.")
    return replace(action, name=" ".join(name))


def roll(words: Words) -> a.Action:
    if words and not is_number(words.peek()) and words.peek() not in ("all", "pass", "fail"):
        return a.RollDice(words.rest())
    verdict = words.take("pass", "fail")
    passed = verdict == "pass" if verdict else None
    return a.Answer(words.optional_number(), passed, words.shown.roll, rest_by_us=bool(words.take("all")))


def surprise(words: Words) -> a.Surprise:
    total = words.flag("total")
    return a.Surprise(words.who() if words else (), total)


def finish(words: Words) -> a.Finish:
    action = a.Finish(fatigue=words.flag("fatigue"))
    fields = {"aid": "first_aid", "tl": "tech_level", "rest": "rest_minutes"}
    while keyword := words.take(*fields):
        action = replace(action, **{fields[keyword]: words.number(f"a number after {keyword}")})
    return action


def rule(words: Words) -> a.SetRules:
    return a.SetRules(words.encounter.rules.with_switch(words.word("which rule"), words.word("its value")))


def style(words: Words) -> a.Action:
    rules, who, familiar = words.encounter.rules, words.who(), words.flag("familiar")
    if rules.swashbuckling == "off":
        raise Refusal("Styles need the swashbuckling rules: rule swashbuckling on.")
    chosen = words.longest("which style", lambda name: fencing.find_style(rules, name))
    sheets = [words.encounter.combatants[one].sheet for one in who]
    if familiar:
        sheets = [replace(sheet, familiar=tuple(dict.fromkeys((*sheet.familiar, chosen.name)))) for sheet in sheets]
    else:
        sheets = [fencing.apply_style(sheet, chosen, rules) for sheet in sheets]
    return a.Several(tuple(map(a.EditSheet, who, sheets, strict=True)), f"Style: {chosen.name}")


def tune(words: Words) -> a.SetRules:
    rules, name = words.encounter.rules, words.word("which technique or number")
    if words.take("like"):
        return a.SetRules(tuning.with_copy(rules, words.word("like which technique"), name))
    if words.take("reset"):
        return a.SetRules(tuning.without_changes(rules, name))
    if len(words) == 1:
        return a.SetRules(tuning.with_number(rules, name, words.decimal("its value")))
    return a.SetRules(tuning.with_field(rules, name, words.word("which of its fields"), unquoted(words.rest())))
