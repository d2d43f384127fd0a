"""Every verb that needs only the encounter, and reading a whole line with them."""

from collections.abc import Iterable

from gmtracker.encounter import actions as a
from gmtracker.encounter.language import exchange_verbs, questions, state_verbs
from gmtracker.encounter.language.verb import Reply, Verb
from gmtracker.encounter.language.words import Words, is_number
from gmtracker.rules.value import Refusal

# fmt: off
VERBS = (
    Verb("next", "next", "Start the fight, or pass the turn", lambda words: a.Next()),
    Verb("attack", "attack NAME NAME [OPTIONS]", "Begin an exchange, a feint or a hold", exchange_verbs.attack),
    Verb("odds", "odds NAME NAME [OPTIONS]", "Look at an attack without making it", questions.odds_question),
    Verb("amend", "amend OPTIONS", "Change the waiting attack; its dice stand", exchange_verbs.amend),
    Verb("defend", "defend NAME dodge|parry|block|none [with WEAPON] [DEFENSE-OPTIONS] [force]",
         "Choose the waiting defense, or roll one by itself", exchange_verbs.defend),
    Verb("roll", "roll [TOTAL|DICE] [all]",
         "Answer the waiting roll with the table's total or our dice; or roll plain dice", state_verbs.roll),
    Verb("pass", "pass", "The waiting roll succeeded", lambda words: a.Answer(None, True, words.shown.roll)),
    Verb("fail", "fail", "The waiting roll failed", lambda words: a.Answer(None, False, words.shown.roll)),
    Verb("skip", "skip", "Drop the waiting roll", lambda words: a.Skip(words.shown.roll)),
    Verb("hit", "hit NAME DAMAGE [TYPE] [LOCATION] [by NAME] [with WORD] [area|blast YARDS] [force]",
         "A blow that landed; with area or blast, on several at once", exchange_verbs.hit),
    Verb("hurt", "hurt NAME N [hp|fp|POOL]", "Lose points, past armor", lambda w: a.Hurt(*state_verbs.points(w))),
    Verb("heal", "heal NAME N [hp|fp|POOL]", "Regain points", lambda w: a.Heal(*state_verbs.points(w))),
    Verb("set", "set NAME FIELD VALUE", "Write a value, and raise no roll", state_verbs.set_field),
    Verb("mark", "mark NAME CONDITION [for N] [+N STAT]", "Put on a condition, the book's or your own",
         state_verbs.mark),
    Verb("clear", "clear NAME CONDITION", "End a condition or shock, or mend a crippled part", state_verbs.clear),
    Verb("check", "check NAME SKILL [+N] [cost N] [from POOL]", "Roll an attribute, skill or spell", state_verbs.check),
    Verb("aim", "aim NAME NAME [with WEAPON]", "A turn of Aim", lambda words: state_verbs.study(words, "aim")),
    Verb("evaluate", "evaluate NAME NAME", "A turn of Evaluate", lambda words: state_verbs.study(words, "evaluate")),
    Verb("ready", "ready NAME [WEAPON]", "Draw a weapon, or take up all that was dropped",
         lambda words: state_verbs.weapon_state(words, "ready")),
    Verb("drop", "drop NAME [WEAPON]", "Drop a weapon", lambda words: state_verbs.weapon_state(words, "dropped")),
    Verb("break", "break NAME [WEAPON]", "Break a weapon", lambda words: state_verbs.weapon_state(words, "broken")),
    Verb("reload", "reload NAME [WEAPON] [now]", "A turn of reloading, or all of it now", state_verbs.reload),
    Verb("release", "release NAME [NAME]", "End a hold or blade contact",
         lambda words: a.Release(words.one(), words.one() if words else 0)),
    Verb("surprise", "surprise [NAME] [total]", "Surprise those named, or have the two sides roll for it",
         state_verbs.surprise),
    Verb("remove", "remove NAME", "Take someone out of the fight", lambda words: a.Remove(words.who())),
    Verb("place", "place NAME before|after|first|last [NAME]", "Move someone in the turn order", state_verbs.place),
    Verb("sort", "sort [reroll]", "Put the turn order back to Speed", lambda words: a.Sort(words.flag("reroll"))),
    Verb("finish", "finish [fatigue] [aid N] [tl N] [rest N]",
         "End the fight, with its fatigue, First Aid at that skill and TL, and minutes of rest", state_verbs.finish),
    Verb("rules", "rules house|basic", "Switch to a preset",
         lambda words: a.SetRules(words.encounter.rules.with_preset(words.word("house or basic").lower()))),
    Verb("rule", "rule SWITCH VALUE", "Change one rule", state_verbs.rule),
    Verb("style", "style NAME STYLE [familiar]", "Teach a fencing style, or make it familiar", state_verbs.style),
    Verb("tune", "tune TECHNIQUE like|reset|PART [VALUE]",
         "Change a part of a fencing technique or a number of the module, copy a technique, or reset one",
         state_verbs.tune),
    Verb("note", "note TEXT", "A note in the log, for the GM alone", lambda words: a.Note(words.rest())),
    Verb("show", "show NAME", "Someone's row of the initiative list", questions.show),
    Verb("status", "status", "The round, the turn, the order and the waiting rolls", questions.status),
)
# fmt: on


def find_verb(name: str, verbs: Iterable[Verb]) -> Verb:
    """By its name, or by a beginning that only one has."""
    starting = [verb for verb in verbs if verb.name.startswith(name.casefold())]
    found = [verb for verb in starting if verb.name == name.casefold()] or starting
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{name!r} could be {', '.join(verb.name for verb in found)}.")
    raise Refusal(f"There is no command {name[:40]!r}.")


def parse(words: Words, verbs: Iterable[Verb] = VERBS) -> a.Action | Reply:
    """A line that starts with a digit is the total of the waiting roll, or else damage to the selected one."""
    meant: a.Action | Reply
    if is_number(words.peek()) and len(words) == 1 and words.encounter.waiting:
        meant = a.Answer(words.number("the total"), roll=words.shown.roll)
    elif words.peek()[:1].isdigit():
        meant = exchange_verbs.struck(words)
    else:
        meant = find_verb(words.word("a command"), verbs).parse(words)
    words.done()
    return meant
