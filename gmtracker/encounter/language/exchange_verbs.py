"""The lines that attack, defend and land blows."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from gmtracker.encounter.actions import Action, Amend, Defend, Hit, MakeAttack
from gmtracker.encounter.attacking import amendable
from gmtracker.encounter.blows import read_damage
from gmtracker.encounter.language.words import Words, is_number
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.weapons import find_attack
from gmtracker.rules.catalog import find_technique, rows_of
from gmtracker.rules.dice import DAMAGE_TYPES
from gmtracker.rules.maneuvers import MANEUVER_ALIASES, MANEUVERS
from gmtracker.rules.plan import DEFENSES, RANDOM, Arc, Guard, Plan
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal, one_of

ARCS: tuple[str, ...] = get_args(Arc)
PLAN_WORDS = ("with", "at", "range", "speed", "deceptive", "from", "shots", "hands", "close", "second", "technique")
ATTACK_WORDS = (*PLAN_WORDS, "maneuver", "hit", "roll", "defense", "damage", "vs", "auto", "force")
_TYPE_WORDS = (*DAMAGE_TYPES, *(word for name in DAMAGE_TYPES.values() for word in name.split()))


def _location(words: Words, sheet: Sheet) -> str:
    if words.take(RANDOM):
        return RANDOM

    def known(name: str) -> str:
        sheet.body.find(name)
        return name

    return words.longest("where", known)


def _modifier(words: Words, keywords: tuple[str, ...]) -> tuple[str, int]:
    amount = words.number("a modifier")
    labelled = words and words.peek() not in keywords and not is_number(words.peek())
    return words.word("") if labelled else "modifier", amount


def _plan_option(words: Words, plan: Plan, attacker: Sheet, target: Sheet) -> Plan:
    def weapon() -> Any:
        return words.longest("with what", lambda name: find_attack(attacker, name))

    readers: dict[str, tuple[str, Callable[[], Any]]] = {
        "with": ("weapon", weapon),
        "second": ("second_weapon", weapon),
        "at": ("location", lambda: _location(words, target)),
        "range": ("yards", lambda: words.decimal("the range in yards")),
        "speed": ("speed", lambda: words.decimal("the target's speed")),
        "deceptive": ("deceptive", lambda: words.number("the penalty to defend")),
        "shots": ("shots", lambda: words.number("how many shots")),
        "hands": ("hands", lambda: words.number("how many hands")),
        "close": ("close", lambda: True),
        "from": ("arc", lambda: one_of("side", words.word("from where"), ARCS, {"rear": "behind", "back": "behind"})),
    }
    if keyword := words.take(*readers):
        field, read = readers[keyword]
        return replace(plan, **{field: read()})
    if words.peek()[:1] in ("+", "-"):
        return replace(plan, modifiers=(*plan.modifiers, _modifier(words, ATTACK_WORDS)))
    words.take("technique")
    row = words.longest(
        "which technique", lambda name: find_technique(words.encounter.rules, name, "attack", "contest")
    )
    return replace(plan, techniques=(*plan.techniques, row.key))


def _guard(words: Words, defender: Sheet, forced: bool) -> Guard:
    guard = Guard(forced=forced)
    while words:
        if words.peek() in (*DEFENSES, "best", "none"):
            guard = replace(guard, defense=words.word("").lower())
        elif words.take("with"):
            weapon = words.longest("with what", lambda name: find_attack(defender, name))
            guard = replace(guard, weapon=weapon.name, defense="parry")
        elif words.peek()[:1] in ("+", "-"):
            guard = replace(guard, modifiers=(*guard.modifiers, _modifier(words, (*DEFENSES, "with"))))
        else:
            row = words.longest("", lambda name: find_technique(words.encounter.rules, name, "defense"))
            guard = replace(guard, techniques=(*guard.techniques, row.key))
    return guard


def attack(words: Words) -> MakeAttack:
    forced, by_us = words.flag("force"), words.flag("auto")
    action = MakeAttack(words.one("who attacks"), words.who("whom"), by_us=by_us, forced=forced)
    attacker, target = (words.encounter.combatants[who].sheet for who in (action.attacker, action.targets[0]))
    totals = {"roll": "attack_total", "defense": "defense_total", "damage": "damage_total"}
    while words:
        if keyword := words.take(*totals):
            action = replace(action, **{totals[keyword]: words.number(f"the {keyword}'s total")})
        elif words.take("hit"):
            action = replace(action, hit=True)
        elif words.take("vs"):
            action = replace(action, guard=_guard(words, target, forced))
        elif words.take("maneuver") or words.peek().startswith(("all-out", "committed", "defensive", "move-and")):
            aliases = MANEUVER_ALIASES | {"all-out": "all-out-attack"}
            chosen = words.longest("which maneuver", lambda name: one_of("maneuver", name, MANEUVERS, aliases))  # noqa: B023
            action = replace(action, maneuver=chosen)
        else:
            action = replace(action, plan=_plan_option(words, action.plan, attacker, target))
    return action


def amend(words: Words) -> Amend:
    forced = words.flag("force")
    roll = min(filter(amendable, words.encounter.waiting), key=lambda roll: roll.id != words.shown.roll, default=None)
    if not roll or not roll.exchange:
        raise Refusal("No exchange is waiting.")
    plan, combatants = roll.exchange.plan, words.encounter.combatants
    while words:
        plan = _plan_option(
            words, plan, combatants[roll.exchange.attacker].sheet, combatants[roll.exchange.target].sheet
        )
    return Amend(roll.id, plan, forced)


def defend(words: Words) -> Defend:
    forced, who = words.flag("force"), words.one("who defends")
    return Defend(who, _guard(words, words.encounter.combatants[who].sheet, forced))


def _damage(words: Words) -> str:
    text = words.word("the damage")
    while (word := words.peek()) and (word in (*_TYPE_WORDS, "ex", "dkb", "nkb", "nw") or word[0] in "(["):
        text += " " + words.word("")
    read_damage(text)
    return text


def hit(words: Words) -> Hit:
    forced, who = words.flag("force"), words.who("who is hit", then_amount=True)
    action = Hit(who, _damage(words), forced=forced)
    while words:
        if words.take("by"):
            action = replace(action, attacker=words.one("by whom"))
        elif words.take("with"):
            action = replace(
                action, damage=f"{action.damage} {'cr ' * (' ' not in action.damage)}{words.word('with what')}"
            )
        elif words.take("area"):
            action = replace(action, blast=(0,))
        elif words.take("blast"):
            distances = words.word("each one's distance in yards").split(",")
            action = replace(action, blast=tuple(Words(d, words.encounter).decimal("a distance") for d in distances))
        elif action.location:
            words.done()
        else:
            words.take("at", "to")
            action = replace(action, location=_location(words, words.encounter.combatants[who[0]].sheet))
    return action


def struck(words: Words) -> Action:
    """ "9 neck 12": the acting combatant has hit the selected one for 9, and the defense roll, if given, was 12."""
    encounter, targets = words.encounter, words.selected
    if len(targets) != 1:
        raise Refusal("Select the one who was hit, then type the damage.")
    meant = words.shown.attack or MakeAttack(encounter.turn or 0, targets)
    if meant.attacker in (0, targets[0]):
        return hit(Words(f". {words.rest()}", encounter, targets))
    text, me, plan = _damage(words), fighter(encounter, meant.attacker), meant.plan
    damage, weapon = read_damage(text), plan.weapon or me.usual_attack
    own = me.sheet.damage(weapon.damage)
    if damage.dice:
        weapon = replace(weapon, damage=text if damage.type or not own else f"{text} {own.type}")
    elif not own or (damage.type and damage.type != own.type) or damage.divisor != 1:
        # Another mode of the same weapon if there is one, or else the weapon with the damage as typed.
        modes = (a for a in me.sheet.attacks if (d := me.sheet.damage(a.damage)) and d.type == damage.type)
        typed = replace(weapon, damage=str(damage._replace(type=damage.type or (own.type if own else "cr"))))
        weapon = next((a for a in modes if a.name == weapon.name and damage.divisor == 1), typed)
    location = _location(words, encounter.combatants[targets[0]].sheet) if words and not is_number(words.peek()) else ""
    total = None if damage.dice else damage.total(0)
    rows = rows_of(encounter.rules, plan.techniques)  # of which only what goes with one damaging blow is kept
    blows = tuple(row.key for row in rows if row.use == "attack" and row.strikes == 1 and row.deals != "")
    plan = replace(plan, weapon=weapon, location=location or plan.location, techniques=blows)
    return replace(meant, plan=plan, hit=True, damage_total=total, defense_total=words.optional_number(), forced=True)
