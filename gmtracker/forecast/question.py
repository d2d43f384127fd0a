"""What a forecast is asked: one fight, the same fight under other rules, or with more and fewer of one foe."""

from collections.abc import Sequence
from functools import cache
from random import randrange
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmtracker.encounter.actions import Add, Remove
from gmtracker.encounter.engine import apply
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.forecast.tactics import Tactics
from gmtracker.rules.dice import Dice
from gmtracker.rules.house import SWITCHES
from gmtracker.rules.ruleset import PRESETS, Ruleset
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal, slug, within
from gmtracker.rules.weapon import Attack

FIGHTS = 2_000
MAX_FIGHTS = 1_000_000
MAX_FIGHTERS = 200
MAX_COUNT = 30
MAX_RULESETS = 30


class Scenario(NamedTuple):
    label: str
    encounter: Encounter


class Question(NamedTuple):
    """`scenarios[actual]` is the fight as it stands. Each of them is played `fights` times, on the same dice."""

    kind: Literal["fight", "rules", "count"]
    scenarios: tuple[Scenario, ...]
    actual: int
    tactics: Tactics
    fights: int
    seed: int

    @property
    def encounter(self) -> Encounter:
        return self.scenarios[self.actual].encounter

    @property
    def watched(self) -> tuple[int, ...]:
        """Those whose fate is reported: the PCs who take part, or the allies if there is no PC."""
        party = [c for c in fighters(self.encounter, self.tactics) if c.side != "foe" and not c.stance.has("dead")]
        present = [c for c in party if not c.stance.has("fled")]
        return tuple(c.id for c in [c for c in present if c.side == "pc"] or present)


def fighters(encounter: Encounter, tactics: Tactics) -> list[Combatant]:
    return [c for c in encounter.in_order() if tactics.reserves or not c.reserve]


def is_spell(sheet: Sheet, attack: Attack) -> bool:
    return any(slug(spell.name) == slug(attack.name) for spell in sheet.spells)


def _lean(sheet: Sheet) -> Sheet:
    """Without what no rule reads, and without missile spells, which would cost neither energy nor time."""
    attacks = tuple(attack for attack in sheet.attacks if not is_spell(sheet, attack))
    return replace(sheet, attacks=attacks, portrait=b"", notes="")


def playable(encounter: Encounter) -> Encounter:
    """A copy in which every roll is ours. Copies of a creature share one sheet, and so their cached numbers."""
    lean = cache(_lean)
    combatants = {who: replace(c, sheet=lean(c.sheet), at_table=False) for who, c in encounter.combatants.items()}
    return replace(encounter, combatants=combatants, departed={})


def changed_rules(rules: Ruleset, change: str) -> Ruleset:
    """`change` is a preset, or switches such as "stun=flat,reeling=below-third"."""
    for part in change.split(","):
        key, equals, value = part.partition("=")
        if not equals and slug(key) not in PRESETS:
            raise Refusal(f"Compare with {', '.join(PRESETS)} or a rule such as stun=flat; not {part[:40]!r}.")
        rules = rules.with_switch(key, value) if equals else rules.with_preset(slug(key))
    return rules


def rule_changes(rules: Ruleset) -> list[str]:
    """Every change of one switch that could alter a fight."""
    switches = (switch for switch in SWITCHES.values() if switch.key != "tables")
    return [f"{s.key}={choice.value}" for s in switches for choice in s.choices if choice.value != rules.value(s.key)]


def other_rules(rules: Ruleset) -> dict[str, str]:
    """What there is to compare with, each with its title: the other preset, then each change of one switch."""
    presets = {preset: changed.name for preset in PRESETS if (changed := rules.with_preset(preset)) != rules}
    changes = (change.partition("=") for change in rule_changes(rules))
    return presets | {f"{key}={value}": f"{SWITCHES[key].title}: {value}" for key, _, value in changes}


def kinds_of_foe(encounter: Encounter) -> dict[str, list[Combatant]]:
    """The foes who are still fighting, by the name that copies share."""
    kinds: dict[str, list[Combatant]] = {}
    for combatant in encounter.in_order():
        if combatant.side == "foe" and not combatant.reserve and not combatant.stance.out:
            kinds.setdefault(combatant.stem or combatant.name, []).append(combatant)
    return kinds


def _kind_named(encounter: Encounter, name: str) -> tuple[str, list[Combatant]]:
    kinds = kinds_of_foe(encounter)
    exact = [stem for stem, kin in kinds.items() if slug(name) in (slug(stem), *(slug(c.name) for c in kin))]
    found = [stem for stem in kinds if stem == name] or exact or [s for s in kinds if slug(name) in slug(s)]
    if len(found) != 1:
        raise Refusal(f"{name[:40]!r} is not one kind of foe. There are: {', '.join(found or kinds)}.")
    return found[0], kinds[found[0]]


def _with_count(encounter: Encounter, stem: str, kin: list[Combatant], count: int) -> Encounter:
    """Newcomers are unhurt. The last copies leave first, but never the one whose turn it is."""
    if count > len(kin):
        return apply(encounter, Add(kin[0].sheet, "foe", count - len(kin), stem), Dice(0), logged=False).encounter
    leaving = tuple(c.id for c in sorted(kin, key=lambda c: (c.id != encounter.turn, c.number))[count:])
    return apply(encounter, Remove(leaving), Dice(0), logged=False).encounter if leaving else encounter


def _check(encounter: Encounter, tactics: Tactics) -> None:
    if encounter.status == "finished":
        raise Refusal("This fight is over. Duplicate the encounter to forecast it afresh.")
    able = [c for c in fighters(encounter, tactics) if not c.stance.out]
    if not any(c.side != "foe" for c in able):
        raise Refusal("A forecast needs a PC or an ally who can fight.")
    if not any(c.side == "foe" for c in able):
        raise Refusal("A forecast needs a foe who can fight.")
    within("The number of combatants in a forecast", len(able), 2, MAX_FIGHTERS)


def ask(
    encounter: Encounter,
    tactics: Tactics = Tactics(),
    *,
    fights: int = FIGHTS,
    seed: int | None = None,
    compare: Sequence[str] = (),
    count: str = "",
    up_to: int | None = None,
) -> Question:
    """`compare` holds changes of the rules; `count` names a foe, to try from one of him `up_to` so many."""
    within("The number of fights", fights, 1, MAX_FIGHTS)
    within("The number of rulesets to compare", len(compare), 0, MAX_RULESETS)
    _check(encounter, tactics.checked())
    seed = randrange(1, 100_000) if seed is None else seed
    if compare and count:
        raise Refusal("Compare rules or count foes, but not both at once.")
    if count:
        stem, kin = _kind_named(encounter, count)
        most = min(MAX_COUNT, max(2 * len(kin), len(kin) + 4)) if up_to is None else up_to
        within(f"The most of {stem} to try", most, 1, MAX_COUNT)
        counts = sorted({*range(1, most + 1), len(kin)})
        scenarios = tuple(Scenario(f"{n} × {stem}", _with_count(encounter, stem, kin, n)) for n in counts)
        return Question("count", scenarios, counts.index(len(kin)), tactics, fights, seed)
    others = [(change, changed_rules(encounter.rules, change)) for change in compare]
    labels = [change.replace("=", " ").replace(",", ", ") if "=" in change else rules.name for change, rules in others]
    variants = (Scenario(label, replace(encounter, rules=r)) for label, (_, r) in zip(labels, others, strict=True))
    scenarios = (Scenario(encounter.rules.name, encounter), *variants)
    return Question("rules" if compare else "fight", scenarios, 0, tactics, fights, seed)
