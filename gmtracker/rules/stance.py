"""What a fight has done to someone, apart from his HP and FP."""

from functools import cached_property
from typing import Any

from msgspec.structs import replace

from gmtracker.rules.body import Kind
from gmtracker.rules.conditions import STUNS, Condition, ConditionRule, rule_of
from gmtracker.rules.maneuvers import MANEUVERS, UNDECLARED, Maneuver
from gmtracker.rules.memory import remembered
from gmtracker.rules.value import Value
from gmtracker.rules.weapon import Attack


class Crippled(Value, frozen=True):
    name: str
    kind: Kind
    destroyed: bool = False
    turns: int | None = None  # only numbed, for this many of his turns
    old: bool = False  # from an earlier fight, so that how long it lasts is already rolled

    @property
    def told(self) -> tuple[str, str]:
        """The part and its state, in words. GCS calls the place of one eye "Eyes"."""
        name = self.name.lower().removesuffix("s" * (self.kind == "eye"))
        return name, "numb" if self.turns else "destroyed" if self.destroyed else "crippled"


class Stance(Value, frozen=True):
    """All that the fight has done to his numbers, apart from HP, FP and shock."""

    posture: str = "standing"
    maneuver: str = ""
    conditions: tuple[Condition, ...] = ()
    crippled: tuple[Crippled, ...] = ()
    weapons: tuple[tuple[str, str], ...] = ()  # each weapon whose state is not the sheet's
    in_hand: str = ""  # the weapon that he last attacked or parried with
    # These begin again with each of his turns (B363).
    parries: tuple[str, ...] = ()
    blocks: int = 0
    attacked_with: tuple[str, ...] = ()
    used: tuple[str, ...] = ()  # once-a-turn techniques

    def has(self, condition: str) -> bool:
        return condition in self.names

    @cached_property
    def declared(self) -> Maneuver:
        return MANEUVERS.get(self.maneuver, UNDECLARED)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(held.name for held in self.conditions)

    @cached_property
    def rules(self) -> tuple[ConditionRule, ...]:
        return tuple(rule_of(condition.name) for condition in self.conditions)

    @cached_property
    def out(self) -> bool:
        return any(rule.out for rule in self.rules)

    @property
    def committed(self) -> bool:
        return self.maneuver.startswith("committed")

    @cached_property
    def stunned(self) -> bool:
        """In a way that only a roll on his own turn can end."""
        return not self.names.isdisjoint(STUNS)

    @cached_property
    def timed(self) -> bool:
        """Whether anything on him runs out with his turns."""
        numb = any(part.turns for part in self.crippled)
        return numb or any(held.until_turn or held.turns is not None for held in self.conditions)

    @cached_property
    def draining(self) -> bool:
        return any(rule.fp_a_turn for rule in self.rules)

    @cached_property
    def settled(self) -> bool:
        """Whether a turn in which he does nothing leaves him as he is."""
        return not self.timed and not self.draining and self == self.renewed

    @cached_property
    def renewed(self) -> Stance:
        """As his next turn starts, with its timers run."""
        lasting = (held for held in self.conditions if not held.until_turn)
        conditions = tuple([replace(held, turns=held.turns - 1) if held.turns else held for held in lasting])
        return shared(Stance(self.posture, "", conditions, self.crippled, self.weapons, self.in_hand))


@remembered
def shared(stance: Stance) -> Stance:
    """One object for all equal stances, so that what is derived from it is worked out once."""
    return stance


@remembered
def changed(stance: Stance, **fields: Any) -> Stance:
    return shared(replace(stance, **fields))


@remembered
def after_attacking(stance: Stance, weapon: Attack) -> Stance:
    in_hand = stance.in_hand if weapon.natural or weapon.shield else weapon.name
    # A kick may be one usage of the natural attacks whose name his hands parry under.
    used = weapon.label if weapon.natural and not weapon.hands else weapon.name
    return shared(replace(stance, attacked_with=(*stance.attacked_with, used), in_hand=in_hand))


@remembered
def after_defending(stance: Stance, defense: str, weapon: Attack | None, used: tuple[str, ...]) -> Stance:
    stance = replace(stance, blocks=stance.blocks + (defense == "block"), used=(*stance.used, *used))
    if weapon:
        in_hand = stance.in_hand or ("" if weapon.natural else weapon.name)
        stance = replace(stance, parries=(*stance.parries, weapon.name), in_hand=in_hand)
    return shared(stance)
