"""One way of attacking. Attacks of one name are one weapon."""

import re
from functools import cached_property
from typing import Literal

from gmtracker.rules.dice import IGNORES_DR, PIERCING, Damage
from gmtracker.rules.strength import at_strength
from gmtracker.rules.value import Value

Missile = Literal["", "thrown", "arrow", "bullet"]
Quality = Literal["cheap", "good", "fine", "very fine"]
Basis = Literal["", "thrust", "swing"]
Hilt = Literal["", "basket", "gauntlet", "unpractised"]

MAX_PELLETS = 1000
# The fields that cannot differ between the attacks of one weapon.
OF_THE_WEAPON = frozenset({"weight", "quality", "ready", "excess_inches", "lightened", "hilt"})

_NATURAL = re.compile(
    r"\b(bite|punch|kick|claw|fist|talon|beak|fang|tusk|horn|tail|hoo(f|ve)|tentacle|sting(er)?|slam|stomp|trample"
    r"|butt|gore|touch|breath|gaze|spit|pincer|mandible|pseudopod|brawling|karate|judo|boxing|natural)(e?s)?\b",
    re.IGNORECASE,
)
_NOT_BY_HAND = re.compile(r"\b(kick|knee|stomp|bite|butt)", re.IGNORECASE)
_BY_HAND = re.compile(r"\b(punch|fist|claw|brawling|karate|judo|boxing|unarmed|bare hands)", re.IGNORECASE)
_BY_HEAD = re.compile(r"\b(bite|fang|beak|tusk|horn|butt|gore|mandible)", re.IGNORECASE)


class Attack(Value, frozen=True):
    name: str
    skill: int | None = None  # None: it is not rolled to hit, or nobody knows the skill
    damage: str = ""  # "2d+1 cut", "sw+1 cut", or only words
    usage: str = ""
    skill_name: str = ""  # "Broadsword", "Karate"
    parry_adjust: int | None = 0  # added to the Parry that the skill gives; None cannot parry
    reach: str = ""
    weight: float | None = None  # pounds; None is unknown
    strength: int = 0  # the weapon's minimum ST; 0 is none or unknown
    quality: Quality = "good"
    unarmed: bool = False  # any part or power of the creature, which cannot be dropped
    fencing: bool = False
    unbalanced: bool = False
    two_handed: bool = False
    flail: bool = False
    ignores_dr: bool = False
    ready: bool = True  # False: carried, but not in hand when a fight begins
    load_included: int = 0  # levels of encumbrance that a Judo or Karate score already has in it

    range: str = ""  # "150/200" (1/2D and Max), "50" or "x10/x15"; any range makes the attack ranged
    missile: Missile = ""  # "" is judged from the damage type
    acc: int = 0
    rof: int = 1
    pellets: int = 1  # in each shot: the 9 of RoF 3x9
    shots: int = 0  # 0 never runs out
    reload: int = 0  # Ready maneuvers to reload
    reload_each: bool = False  # those load only one shot: the i of Shots 5(2i)
    recoil: int = 1
    bulk: int = 0

    excess_inches: int = 0  # the last three count only under the swashbuckling rules
    lightened: int = 0
    hilt: Hilt = ""

    based_on: Basis = ""  # of `damage` in dice, which are those at the sheet's ST and move with it

    @property
    def label(self) -> str:
        return f"{self.name} ({self.usage})" if self.usage and self.usage != self.name else self.name

    @cached_property
    def natural(self) -> bool:
        """Stated, or plain from the name of something that has no weight."""
        return self.unarmed or (self.weight is None and bool(_NATURAL.search(self.name)))

    @cached_property
    def hands(self) -> int:
        """The sound hands that it takes."""
        if not self.natural:
            return 1 + self.two_handed
        return int(bool(_BY_HAND.search(self.label)) and not _NOT_BY_HAND.search(self.label))

    @property
    def by_head(self) -> bool:
        return self.natural and bool(_BY_HEAD.search(self.label))

    @cached_property
    def shield(self) -> bool:
        return "shield" in f"{self.name} {self.skill_name}".lower()

    @cached_property
    def thrust(self) -> bool:
        usage, damage = self.usage.lower(), self.damage.lower()
        if "swing" in usage or "swung" in usage or damage.startswith("sw"):
            return False
        return "thr" in usage or damage.startswith("thr") or "imp" in damage or self.natural

    @cached_property
    def flies_as(self) -> Missile:
        """What a defender faces: bullets and beams pass shields, and only what is thrown can be parried (B375)."""
        if self.missile or not self.range:
            return self.missile if self.range else ""
        words = f"{self.label} {self.skill_name}".lower()
        if "throw" in words.replace("thrower", ""):
            return "thrown"
        if re.search(r"\b(guns|beam|laser|blaster)\b", words):
            return "bullet"
        fast = not self.natural and not re.search(r"bow\b|\bsling|\bblow|prodd", words)
        return "bullet" if fast and {*PIERCING, "tbb"}.intersection(self.damage.split()) else "arrow"

    @cached_property
    def sends_missiles(self) -> bool:
        """Whether the target's posture may count (B551), as it does against fragments, written in brackets."""
        return bool(self.range) or "[" in self.damage

    @cached_property
    def beam(self) -> bool:
        """Its burning is tight-beam (B399), though the tables do not say so."""
        named = re.search(r"(?i)\b(beam weapons|laser|blaster|phaser)", f"{self.label} {self.skill_name}")
        return bool(self.range and named)

    @cached_property
    def longest_reach(self) -> int:
        """In yards, with 0 for close combat."""
        return max(map(int, re.findall(r"\d{1,4}", self.reach)), default=0 if self.reach or self.natural else 1)

    @property
    def ranged_statistics(self) -> list[str]:
        """As a weapon table gives them (B270), less those that say nothing."""
        rof = f"{self.rof}x{self.pellets}" if self.pellets > 1 else str(self.rof)
        reload = f"({self.reload}{'i' * self.reload_each})"
        shots = f"{self.shots}{reload}" if self.shots else "T" * (self.missile == "thrown")
        return [
            *(f"Range {self.range}", f"Acc {self.acc}"),
            *[f"RoF {rof}, Rcl {self.recoil}"] * ((rof, self.recoil) != ("1", 1)),
            *[f"Shots {shots}"] * bool(shots),
            *[f"Bulk {self.bulk}"] * bool(self.bulk),
        ]

    def shots_left(self, fired: tuple[tuple[str, int], ...]) -> int | None:
        """`fired` is the shots gone from each weapon. None never runs out."""
        return max(0, self.shots - dict(fired).get(self.name, 0)) if self.shots else None

    def dealing(self, damage: Damage) -> Damage:
        """With what the notation of its damage leaves unsaid."""
        if self.ignores_dr:
            damage = damage._replace(divisor=IGNORES_DR)
        return damage._replace(type="tbb") if damage.type == "burn" and self.beam and not damage.explosive else damage

    def damage_at(self, was: int, now: int) -> str:
        """`damage` once ST has changed, which counts for no more than three times the weapon's minimum (B270)."""
        if not self.based_on:
            return self.damage
        most = 3 * self.strength or max(was, now)
        return at_strength(self.damage, self.based_on == "swing", min(was, most), min(now, most))

    @property
    def kick(self) -> bool:
        return "kick" in self.label.lower()

    def uses(self, *skills: str) -> bool:
        """Whether it is wielded with one of these skills, going by its name where no skill is stated."""
        mine = (self.skill_name or self.name).lower()
        return any(skill in mine for skill in skills)

    def answers_to(self, specialty: str) -> bool:
        """Whether an Enhanced Parry covers it: one for all parries, for bare hands, or for its skill (B51)."""
        if specialty.startswith(("bare", "unarmed")):
            return self.natural
        return not specialty or specialty.startswith("all") or self.uses(specialty)

    def wielded_by(self, skill: str) -> bool:
        """Whether this lower-case skill name, or specialty of a technique, could mean this weapon."""
        return self.uses(skill) or skill in self.name.lower()

    def ranges(self, st: int) -> tuple[float | None, float | None]:
        """1/2D and Max in yards, where the sheet gives them."""
        found = re.findall(r"([x×]?)(\d{1,9}(?:\.\d+)?)", self.range.replace(",", ""))
        yards = [float(number) * (st if by_strength else 1) for by_strength, number in found]
        return (yards[0] if len(yards) > 1 else None, yards[-1] if yards else None)
