"""What an attacker and a defender choose, and what already lies between them."""

from typing import Literal

from gmtracker.rules.fighter import Fighter
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.value import Value
from gmtracker.rules.weapon import Attack

Arc = Literal["front", "side", "shield-side", "weapon-side", "runaround", "behind"]
Defense = Literal["dodge", "parry", "block"]
DEFENSES: tuple[Defense, ...] = ("dodge", "parry", "block")
RANDOM = "random"
MAX_DECEPTIVE = 100
MAX_SHOTS = 1000


class Plan(Value, frozen=True):
    """The attacker's choices."""

    weapon: Attack | None = None  # None is his first
    location: str = ""  # "" is the torso, or see RANDOM
    techniques: tuple[str, ...] = ()
    deceptive: int = 0
    arc: Arc = "front"
    yards: float = 0  # range; for a slam or stop thrust, the distance closed
    speed: float = 0  # the target's, in yards a second
    shots: int = 1
    close: bool = False  # already in close combat
    hands: int = 2  # that take a hold
    second_weapon: Attack | None = None
    modifiers: tuple[tuple[str, int], ...] = ()  # the GM's own, labelled
    stroke: int = 0  # which of several attacks this is
    paired: bool = False  # both weapons of a Dual-Weapon Attack fall on this foe
    answer: int | None = None  # the margin of the defense that this attack answers

    @property
    def from_behind(self) -> bool:
        return self.arc in ("behind", "runaround")


class Guard(Value, frozen=True):
    """The defender's choices."""

    defense: Defense | Literal["best", "none"] = "best"
    weapon: str = ""  # to parry with; "" is the best
    techniques: tuple[str, ...] = ()
    modifiers: tuple[tuple[str, int], ...] = ()
    forced: bool = False


BEST = Guard()


class Link(Value, frozen=True):
    """A bond between the two, from the attacker's side: `mine` if he has it on the target."""

    kind: str
    mine: bool
    amount: int = 0
    part: str = ""
    hands: int = 2
    weapon: str = ""


class Matchup(Value, frozen=True):
    attacker: Fighter
    target: Fighter
    rules: Ruleset
    links: tuple[Link, ...] = ()

    def link(self, kind: str, mine: bool = True) -> Link | None:
        for link in self.links:
            if link.kind == kind and link.mine == mine:
                return link
        return None

    def edge(self, kind: str) -> int:
        """What the attacker's Feint or Evaluate is worth against this target."""
        link = self.link(kind)
        return link.amount * (2 if self.target.stance.has("guard down") else 1) if link else 0

    def reversed(self) -> Matchup:
        links = tuple(Link(k.kind, not k.mine, k.amount, k.part, k.hands, k.weapon) for k in self.links)
        return Matchup(self.target, self.attacker, self.rules, links)
