"""What a forecast leaves out, and whom that affects."""

from collections.abc import Callable
from typing import NamedTuple

from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.forecast.question import fighters, is_spell
from gmtracker.forecast.tactics import Tactics
from gmtracker.rules.conditions import CONDITIONS
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.weapon import Attack

# Among the traits that the rules leave to the GM, those that plainly decide fights.
_WEIGHTY = (
    *("affliction", "altered time rate", "berserk", "binding", "flight", "healing", "insubstantial", "invisib"),
    *("extraordinary luck", "luck", "mind control", "regeneration", "terror", "warp"),
)
_MOST_DETAILS = 4


class Caveat(NamedTuple):
    text: str
    who: tuple[str, ...] = ()  # names, each with what of his is concerned

    def __str__(self) -> str:
        return f"{self.text}: {'; '.join(self.who)}." if self.who else f"{self.text}."


def _attacks(test: Callable[[Sheet, Attack], object]) -> Callable[[Combatant], list[str]]:
    return lambda c: [
        attack.name for attack in c.sheet.attacks if not is_spell(c.sheet, attack) and test(c.sheet, attack)
    ]


def _has_dice(sheet: Sheet, attack: Attack) -> bool:
    return attack.skill is not None and sheet.damage(attack.damage) is not None


def _spreads(sheet: Sheet, attack: Attack) -> bool:
    damage = sheet.damage(attack.damage)
    return bool(damage and attack.skill is not None and (damage.explosive or damage.fragments))


def _traits(combatant: Combatant) -> list[str]:
    weighty = (text for text in combatant.sheet.traits if text.casefold().startswith(_WEIGHTY))
    return [text.partition("(")[0].strip() for text in weighty]


def _own_conditions(combatant: Combatant) -> list[str]:
    return [held.name for held in combatant.stance.conditions if held.name not in CONDITIONS and not held.modifiers]


def _naming(combatants: list[Combatant], details: Callable[[Combatant], list[str]]) -> tuple[str, ...]:
    """Copies go together: "3 × Orc (Net)"."""
    groups: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for combatant in combatants:
        if found := tuple(dict.fromkeys(details(combatant))):
            groups.setdefault((combatant.stem, found), []).append(combatant.name)
    named = []
    for (stem, found), names in groups.items():
        rest = len(found) - _MOST_DETAILS
        listed = ", ".join(found[:_MOST_DETAILS]) + (f" and {rest} more" if rest > 0 else "")
        named.append((f"{len(names)} × {stem}" if len(names) > 1 else names[0]) + (f" ({listed})" if listed else ""))
    return tuple(named)


def caveats(encounter: Encounter, tactics: Tactics) -> list[Caveat]:
    active = [c for c in fighters(encounter, tactics) if not c.stance.out]
    left_out = [] if tactics.reserves else [c for c in encounter.in_order() if c.reserve]
    fencers = active if encounter.rules.swashbuckling == "on" else []
    topics: list[tuple[str, list[Combatant], Callable[[Combatant], list[str]]]] = [
        ("No spells are cast", active, lambda c: [spell.name for spell in c.sheet.spells]),
        ("Attacks without dice or skill are not used", active, _attacks(lambda s, a: not _has_dice(s, a))),
        (
            f"Missiles are shot unaimed from {tactics.yards} yd, and ammunition never runs out",
            active,
            _attacks(lambda s, a: a.range and _has_dice(s, a)),
        ),
        ("Explosions hurt only their target", active, _attacks(_spreads)),
        ("These traits do nothing", active, _traits),
        ("These conditions do nothing", active, _own_conditions),
        ("Fencing styles count, but their techniques are not used", fencers, lambda c: list(c.sheet.styles)),
        ("Reserves stay out", left_out, lambda c: [""]),
    ]
    always = [
        Caveat("There is no position: all can reach all, from the front, with room to retreat"),
        Caveat(
            "Nobody feints, doubles an All-Out Attack, aims, waits, heals or spends extra effort, "
            "and the fallen are not finished off"
        ),
    ]
    return always + [Caveat(text, who) for text, among, details in topics if (who := _naming(among, details))]
