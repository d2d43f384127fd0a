"""A creature as it is before any fight touches it."""

import re
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from gmtracker.rules.body import HUMANOID, Body
from gmtracker.rules.dice import Damage, parse_damage
from gmtracker.rules.memory import remembered
from gmtracker.rules.score import Score
from gmtracker.rules.strength import at_strength, strength_damage
from gmtracker.rules.traits import Trait, recognise
from gmtracker.rules.value import Refusal, Value, within
from gmtracker.rules.weapon import MAX_PELLETS, Attack

MAX_NAME = 200
MAX_SCORE = 100_000
MAX_ROWS = 2_000
MAX_NOTES = 500_000
MAX_PORTRAIT = 10_000_000

# In the order in which they depend on each other.
DERIVED = ("hp", "fp", "will", "per", "speed", "move", "dodge", "block")

_STRENGTH_BASED = re.compile(r"(thr(?:ust)?|sw(?:ing)?)\b\s*([+-]\s*\d{1,6})?", re.IGNORECASE)


class Skill(Value, frozen=True):
    """A skill or a technique, at its final level."""

    name: str
    level: int


class Spell(Value, frozen=True):
    name: str
    level: int
    cost: str = ""


class Pool(Value, frozen=True):
    """Points besides HP and FP, such as an Energy Reserve."""

    name: str
    maximum: int


class Sheet(Value, frozen=True):
    """A score that a sheet states is kept as an adjustment to the derived one, so that it follows later edits."""

    name: str
    sm: int = 0
    st: int = 10
    dx: int = 10
    iq: int = 10
    ht: int = 10
    hp_adjust: int = 0
    fp_adjust: int | None = 0  # None never tires
    will_adjust: int = 0
    per_adjust: int = 0
    speed_adjust: float = 0
    move_adjust: int = 0
    dodge_adjust: int = 0
    block_adjust: int | None = None  # None cannot block
    encumbrance: int = 0
    db: int = 0
    body: Body = HUMANOID
    male: bool = True  # whether the groin's rules for males apply (B399)
    thrust: str = ""  # "" follows ST
    swing: str = ""
    traits: tuple[str, ...] = ()
    skills: tuple[Skill, ...] = ()
    spells: tuple[Spell, ...] = ()
    pools: tuple[Pool, ...] = ()
    attacks: tuple[Attack, ...] = ()
    styles: tuple[str, ...] = ()
    familiar: tuple[str, ...] = ()
    notes: str = ""
    portrait: bytes = b""  # the picture file's own bytes

    @cached_property
    def hp(self) -> int:
        return self.st + self.hp_adjust

    @cached_property
    def fp(self) -> int | None:
        return None if self.fp_adjust is None else self.ht + self.fp_adjust

    @property
    def will(self) -> int:
        return self.iq + self.will_adjust

    @property
    def per(self) -> int:
        return self.iq + self.per_adjust

    @cached_property
    def speed(self) -> float:
        return round((self.dx + self.ht) / 4 + self.speed_adjust, 4)

    @property
    def move(self) -> int:
        return int(self.speed) + self.move_adjust

    @property
    def dodge(self) -> int:
        """Like `move`, `parry` and `block`: unhurt, unencumbered and without DB."""
        return self.dodge_score.value

    @property
    def parry(self) -> int | None:
        return max((score.value for attack in self.attacks if (score := self.parry_score(attack))), default=None)

    @property
    def block(self) -> int | None:
        return self.block_score.value if self.block_score else None

    @cached_property
    def dodge_score(self) -> Score:
        base = Score.of(int(self.speed) + 3, f"Speed {self.speed:g} gives Dodge", "B17")
        return self._trained(base, self.level("enhanced dodge"), "Enhanced Dodge", self.dodge_adjust)

    @cached_property
    def block_score(self) -> Score | None:
        if self.block_adjust is None:
            return None
        skill = self.skill("shield", "cloak", "buckler") or self.dx - 4
        base = Score.of(skill // 2 + 3, f"skill {skill} gives Block", "B375")
        return self._trained(base, self.level("enhanced block"), "Enhanced Block", self.block_adjust)

    @cached_property
    def parry_scores(self) -> tuple[tuple[Attack, Score], ...]:
        """Each attack that can parry."""
        return tuple((attack, score) for attack in self.attacks if (score := self.parry_score(attack)))

    def parry_score(self, attack: Attack) -> Score | None:
        if attack.parry_adjust is None or attack.range:
            return None
        skill = self.dx if attack.skill is None else attack.skill
        base = Score.of(skill // 2 + 3, f"{attack.name}-{skill} gives Parry", "B376")
        enhanced = sum(
            trait.level
            for trait in self.known_traits
            if trait.name == "enhanced parry" and attack.answers_to(trait.detail)
        )
        return self._trained(base, enhanced, "Enhanced Parry", attack.parry_adjust)

    def _trained(self, base: Score, enhanced: int, name: str, adjust: int) -> Score:
        reflexes = int(self.has("combat reflexes"))
        return base.plus(reflexes, "Combat Reflexes", "B43").plus(enhanced, name, "B51").plus(adjust, "on the sheet")

    @cached_property
    def known_traits(self) -> tuple[Trait, ...]:
        return tuple(trait for text in self.traits for trait in recognise(text))

    @cached_property
    def _trait_levels(self) -> dict[str, int]:
        levels = {trait.name: trait.level for trait in sorted(self.known_traits)}
        if "extra arms" in levels:  # arms of different kinds are listed apart
            levels["extra arms"] = sum(trait.level for trait in self.known_traits if trait.name == "extra arms")
        return levels

    def has(self, trait: str) -> bool:
        """`trait` is a key of `traits.EFFECTS`."""
        return trait in self._trait_levels

    def level(self, trait: str) -> int:
        return self._trait_levels.get(trait, 0)

    def skill(self, *names: str) -> int | None:
        """The best level among the skills or techniques with these lower-case names, whatever their specialty."""
        return max([self._best_levels[name] for name in names if name in self._best_levels], default=None)

    @cached_property
    def _best_levels(self) -> dict[str, int]:
        rising = sorted(self.skills, key=lambda skill: skill.level)
        return {re.split(r" *\(|/tl", skill.name.casefold())[0]: skill.level for skill in rising}

    @property
    def levels(self) -> list[tuple[str, int]]:
        """Every skill and spell."""
        return [(row.name, row.level) for row in self.skills] + [(row.name, row.level) for row in self.spells]

    def basic_damage(self, swing: bool) -> Damage:
        return _basic_damage(self.st, self.swing if swing else self.thrust, swing)

    def damage(self, text: str, st: int | None = None, least_st: int = 0) -> Damage | None:
        """Read damage as this creature deals it, so that "sw+1 cut" follows its ST, or the `st` given.

        That counts for no more than three times a weapon's minimum (B270).
        """
        st = self.st if st is None else st
        if 0 < 3 * least_st < st:
            return _damage_dealt(text, 3 * least_st, "", "")
        return _damage_dealt(text, st, *self.stated_damage_at(st))

    def stated_damage_at(self, st: int) -> tuple[str, str]:
        """Its own thrust and swing, if it states them."""
        return at_strength(self.thrust, False, self.st, st), at_strength(self.swing, True, self.st, st)

    def stating(self, **values: Any) -> Sheet:
        """The sheet with these fields or `DERIVED` scores. An `fp` or `block` of None means that it has none."""
        sheet = replace(self, **{field: value for field, value in values.items() if field not in DERIVED})
        for name in DERIVED:
            if name in values:
                value, field = values[name], f"{name}_adjust"
                derived = getattr(replace(sheet, **{field: 0}), name)
                sheet = replace(sheet, **{field: None if value is None else round(value - derived, 4)})
        return sheet

    def parrying(self, attack: Attack, parry: int | None) -> Attack:
        """The attack, adjusted so that this creature parries with it at this score, or not at all."""
        derived = self.parry_score(replace(attack, parry_adjust=0))
        return replace(attack, parry_adjust=None if parry is None or derived is None else parry - derived.value)

    def checked(self) -> Sheet:
        """The sheet itself, once it is known to be within what the rules can work with."""
        check_name(self.name)
        for label in ("ST", "DX", "IQ", "HT", "HP", "FP", "Speed", "Move"):
            within(label, getattr(self, label.lower()) or 0, 0, MAX_SCORE)
        for label in ("Will", "Per", "Dodge", "Parry", "Block"):
            within(label, getattr(self, label.lower()) or 0, -MAX_SCORE, MAX_SCORE)
        within("SM", self.sm, -50, 50)
        within("Encumbrance", self.encumbrance, 0, 4)
        within("DB", self.db, 0, 100)
        within("The number of hit locations", len(self.body.locations), 1, MAX_ROWS)
        for rows in ("traits", "skills", "spells", "pools", "attacks"):
            within(f"The number of {rows}", len(getattr(self, rows)), 0, MAX_ROWS)
        within("The length of the notes", len(self.notes), 0, MAX_NOTES)
        within("The portrait's size in bytes", len(self.portrait), 0, MAX_PORTRAIT)
        for name, level in self.levels:
            within(f"The level of {name}", level, -MAX_SCORE, MAX_SCORE)
        for attack in self.attacks:
            within(f"The skill of {attack.name}", attack.skill or 0, -MAX_SCORE, MAX_SCORE)
            within(f"The weight of {attack.name}", attack.weight or 0, 0, MAX_SCORE)
            for label in ("acc", "rof", "shots", "reload", "recoil", "strength", "excess_inches", "lightened"):
                within(f"The {label.replace('_', ' ')} of {attack.name}", getattr(attack, label), 0, MAX_SCORE)
            for label in ("bulk", "parry_adjust", "load_included"):
                within(
                    f"The {label.split('_')[0]} of {attack.name}", getattr(attack, label) or 0, -MAX_SCORE, MAX_SCORE
                )
            within(f"The pellets of {attack.name}", attack.pellets, 1, MAX_PELLETS)
            self.damage(attack.damage)
        for pool in self.pools:
            within(pool.name, pool.maximum, -MAX_SCORE, MAX_SCORE)
        for place in self.body.locations:
            within(f"The penalty to hit the {place.name}", place.penalty, -100, 100)
        self.basic_damage(swing=True)
        self.basic_damage(swing=False)
        return self


def _basic_damage(st: int, stated: str, swing: bool) -> Damage:
    return parse_damage(stated) or strength_damage(st, swing)


@remembered
def _damage_dealt(text: str, st: int, thrust: str, swing: str) -> Damage | None:
    if found := _STRENGTH_BASED.match(text):
        swung = found[1].lower().startswith("sw")
        base = _basic_damage(st, swing if swung else thrust, swung)
        base = base._replace(adds=base.adds + int("".join((found[2] or "0").split())))
        text = f"{base.roll_text} {text[found.end() :]}"
    return parse_damage(text)


def check_name(name: str) -> None:
    if not name.strip():
        raise Refusal("A creature needs a name.")
    within("The length of a name", len(name), 1, MAX_NAME)
