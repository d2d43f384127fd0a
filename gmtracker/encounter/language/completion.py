"""Completing a line from the verbs' usage strings."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from gmtracker.encounter.edits import FIELDS
from gmtracker.encounter.language.exchange_verbs import ARCS, ATTACK_WORDS
from gmtracker.encounter.language.table import find_verb
from gmtracker.encounter.language.verb import Verb
from gmtracker.encounter.language.words import Words
from gmtracker.encounter.state import COLOURS, SIDES, Encounter
from gmtracker.rules import fencing
from gmtracker.rules.catalog import techniques
from gmtracker.rules.conditions import CONDITIONS, STATS
from gmtracker.rules.dice import DAMAGE_TYPES
from gmtracker.rules.house import SWITCHES
from gmtracker.rules.levels import ATTRIBUTES
from gmtracker.rules.maneuvers import MANEUVERS, POSTURES
from gmtracker.rules.plan import RANDOM
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal, compact, slug

MAX_COMPLETIONS = 30
type Vocabulary = Mapping[str, Callable[[], Iterable[str]]]
_VALUES: dict[str, Iterable[str]] = {
    "posture": POSTURES,
    "maneuver": MANEUVERS,
    "side": SIDES,
    "colour": COLOURS,
    "rolls": ("table", "auto"),
}
_AFTER = {"with": "WEAPON", "second": "WEAPON", "at": "LOCATION", "technique": "TECHNIQUE", "vs": "DEFENSE-OPTIONS"}
_AFTER |= {"maneuver": "VALUE", "from": "ARC", "by": "NAME"}


def _sheets(typed: list[str], encounter: Encounter) -> list[Sheet]:
    """Of those whom the line has named so far."""
    found = []
    for word in typed[1:3]:
        try:
            found.append(encounter.combatants[Words(word, encounter).who()[0]].sheet)
        except Refusal:
            break
    return found


def _vocabulary(typed: list[str], encounter: Encounter) -> Vocabulary:
    sheets, rules, last = partial(_sheets, typed, encounter), encounter.rules, typed[-1].lower()

    def keys(*uses: str) -> list[str]:
        return [row.key for row in techniques(rules).values() if row.use in uses and "granted" not in row.needs]

    return {
        "NAME": lambda: (combatant.name for combatant in encounter.in_order()),
        "CONDITION": lambda: (slug(name) for name, rule in CONDITIONS.items() if not rule.by_rules),
        "FIELD": lambda: FIELDS,
        "STAT": lambda: STATS,
        "SWITCH": lambda: (*SWITCHES, "constriction"),
        "VALUE": lambda: [c.value for c in SWITCHES[last].choices] if last in SWITCHES else _VALUES.get(last, ()),
        "TYPE": lambda: DAMAGE_TYPES,
        "ARC": lambda: ARCS,
        "LOCATION": lambda: [*(slug(place.name) for sheet in sheets()[-1:] for place in sheet.body.locations), RANDOM],
        "WEAPON": lambda: (attack.name for sheet in sheets()[:1] for attack in sheet.attacks),
        "SKILL": lambda: [*ATTRIBUTES, *(name for sheet in sheets()[:1] for name, _ in sheet.levels)],
        "OPTIONS": lambda: [*ATTACK_WORDS, *keys("attack", "contest")],
        "TECHNIQUE": lambda: keys("attack", "contest", "defense"),
        "DEFENSE-OPTIONS": lambda: keys("defense"),
        "STYLE": lambda: (style.name for style in fencing.styles(rules)),
    }


def _expected(verb: Verb, typed: list[str]) -> list[str]:
    """The placeholders and keywords that could come next."""
    required, _, optional = verb.usage.partition("[")
    slots = required.split()
    if len(typed) < len(slots):
        return slots[len(typed)].split("|")
    if (after := typed[-1].lower()) in _AFTER:
        return [_AFTER[after]]
    return [choice for first in re.findall(r"\[([^] ]+)", "[" + optional) for choice in first.split("|")]


def complete(line: str, verbs: Iterable[Verb], encounter: Encounter, extra: Vocabulary | None = None) -> list[str]:
    """Whole lines that finish the last word. `extra` gives the words for placeholders that the campaign adds."""
    *typed, begun = re.findall(r'(?:"[^"]*"?|\S)+', line) + [""] * (not line or line[-1].isspace())
    head = line[: len(line) - len(begun)]
    if not typed:
        return [head + verb.name for verb in verbs if verb.name.startswith(begun.lower())]
    try:
        expected = _expected(find_verb(typed[0], verbs), typed)
    except Refusal:
        return []
    vocabulary = {**_vocabulary(typed, encounter), **(extra or {})}
    if "NAME" in expected and "," in begun and '"' not in begun:
        head, begun = head + begun[: begun.rindex(",") + 1], begun.rpartition(",")[2]
    wanted = compact(begun)
    found: dict[str, None] = {}
    for slot in expected:
        for word in vocabulary[slot]() if slot in vocabulary else [slot] * slot.islower():
            if compact(word).startswith(wanted):
                plain = word.replace('"', "")
                found[head + (f'"{plain}"' if re.search("[ ,]", plain) else plain)] = None
            if len(found) == MAX_COMPLETIONS:
                return list(found)
    return list(found)
