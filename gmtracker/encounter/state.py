"""The facts of one fight. Nothing here is derived, and nothing is changed in place."""

from typing import Literal

from msgspec import Struct

from gmtracker.rules.conditions import Condition
from gmtracker.rules.plan import Guard, Link, Plan
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.score import Score
from gmtracker.rules.sheet import Pool, Sheet
from gmtracker.rules.stance import Stance, changed

Side = Literal["pc", "ally", "foe"]
SIDES: tuple[Side, ...] = ("pc", "ally", "foe")
SIDE_NAMES = {"pc": "PC", "ally": "Ally", "foe": "Foe"}
Status = Literal["prepared", "running", "paused", "finished"]
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "white", "black")
MAX_COMBATANTS = 2_000
MAX_COPIES = 500


class Wound(Struct, frozen=True, omit_defaults=True, gc=False):
    """Injury that still causes shock. One taken on his own turn is `fresh`, and outlasts that turn (B419)."""

    injury: int
    doubled: bool = False
    fresh: bool = False


class Bond(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that one combatant has on another: a hold, blade contact, an aim, a feint. See `rules.bonds`."""

    kind: str
    by: int
    on: int
    amount: int = 0
    part: str = ""
    hands: int = 2
    weapon: str = ""
    fresh: bool = True  # made since `by`'s last turn ended


class Combatant(Struct, frozen=True, omit_defaults=True, gc=False):
    id: int
    name: str
    sheet: Sheet
    side: Side
    hp: int
    fp: int | None
    stance: Stance = Stance()
    wounds: tuple[Wound, ...] = ()
    spent: tuple[tuple[str, int], ...] = ()  # from each of the sheet's other pools
    fired: tuple[tuple[str, int], ...] = ()  # shots gone from each weapon
    reloading: int = 0  # Ready maneuvers spent so far
    at_table: bool = False  # his rolls wait for real dice
    stem: str = ""  # "Orc 2" has the stem "Orc" and the number 2
    number: int = 0
    tiebreak: float = 0
    placed: bool = False  # the GM put him where he is in the order
    reserve: bool = False  # listed, but takes no turns until he is brought in
    colour: str = ""
    hidden: bool = False  # from the players
    alias: str = ""  # what the players know him as
    revealed: bool = False  # the players see his numbers
    member: int = 0  # the member of the campaign's party that he is, or 0
    covers: tuple[Bond, ...] = ()  # his retreats. They ask nothing of the foe, so they are his own and not the fight's.
    sightings: tuple[tuple[str, int], ...] = ()  # see `seen_since`. Empty until what he is seen as changes.

    @property
    def seen_as(self) -> str:
        """What the players call him, less any number, or "" while he is out of their sight."""
        return "" if self.hidden or self.reserve else self.alias or self.stem or self.name

    def seen_since(self) -> dict[str, int]:
        """Each name that the players have known him by, with the encounter's `serial` when they first did."""
        return dict(self.sightings) if self.sightings or not self.seen_as else {self.seen_as: self.id}

    def opposes(self, other: Combatant) -> bool:
        return (self.side == "foe") != (other.side == "foe")

    def left_in(self, pool: Pool) -> int:
        return pool.maximum - dict(self.spent).get(pool.name, 0)


class Turn(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a defender did and used up in one turn of his: all that starts afresh with the next (B363)."""

    ended: int  # the round in which the next began
    maneuver: str = ""
    parries: tuple[str, ...] = ()
    blocks: int = 0
    attacked_with: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    covers: tuple[Bond, ...] = ()
    lapsed: tuple[Condition, ...] = ()  # those that lasted until the next began

    def on(self, stance: Stance) -> Stance:
        spent = {"parries": self.parries, "blocks": self.blocks, "used": self.used}
        return changed(stance, maneuver=self.maneuver, attacked_with=self.attacked_with, **spent)


class Bearing(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attacker as he stood in the turn of his attack, once that has ended with the roll still waiting."""

    stance: Stance
    shock: int = 0
    outlived: bool = False  # his next turn has begun


class Exchange(Struct, frozen=True, omit_defaults=True, gc=False):
    """One attack or contest on its way through its rolls. `attacker` is 0 for a blow or defense on its own."""

    attacker: int
    target: int
    plan: Plan = Plan()
    guard: Guard = Guard()
    group: int = 0  # shared by the attacks of one declaration
    by_us: bool = False  # every roll in it is ours, whoever makes it
    forced: bool = False
    attack_total: int | None = None
    defense_total: int | None = None  # totals that the GM gave ahead
    damage_total: int | None = None
    margin: int = 0  # of the attack roll, or of victory in a contest
    critical: int = 0  # the roll on the critical hit table; 1 while that is owed
    hits: int = 1
    location: str = ""  # where it lands
    tried: tuple[str, ...] = ()  # defenses that have failed
    checked: tuple[str, ...] = ()  # techniques whose first roll is made
    earned: Guard = Guard()  # what those rolls gave the defender
    edges: tuple[Link, ...] = ()  # the Aim, Evaluate or Feint that it began with
    damage: str = ""  # these two as they stood when the attack was rolled
    skill: int = 0
    late: Turn | None = None  # the target's turn that it belongs to, once that has ended
    bearing: Bearing | None = None

    @property
    def outlived(self) -> bool:
        return bool(self.bearing and self.bearing.outlived)


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """A roll that is owed. With no `score`, its target follows the fight as it changes."""

    id: int
    who: int
    kind: str
    label: str = ""
    score: Score | None = None
    exchange: Exchange | None = None
    key: str = ""  # which technique, table, condition or pool it concerns
    amount: int = 0

    @property
    def parties(self) -> set[int]:
        """With 0 for the attacker, if it is a defense against nobody in particular."""
        return {self.who, self.exchange.attacker, self.exchange.target} if self.exchange else {self.who}

    @property
    def foe(self) -> int:
        """The other party, or 0."""
        return next(iter(self.parties - {self.who, 0}), 0)


class Encounter(Struct, frozen=True, omit_defaults=True):
    """An unchanged combatant is the same object from step to step, so `is` finds what a step changed."""

    id: int = 1
    name: str = "Encounter 1"
    status: Status = "prepared"
    rules: Ruleset = Ruleset()
    round: int = 0
    turn: int | None = None
    order: tuple[int, ...] = ()
    combatants: dict[int, Combatant] = {}
    departed: dict[int, Combatant] = {}  # as they last were, for the reports
    bonds: tuple[Bond, ...] = ()
    waiting: tuple[Roll, ...] = ()
    numbers: dict[str, int] = {}  # the highest number given to each stem, in lower case
    serial: int = 0  # the last id given to a combatant, a roll or a sighting
    # Empty while this round follows `order`. Else the one who acted when that changed, then those yet to have a turn.
    rest_of_round: tuple[int, ...] = ()
    latecomers: tuple[int, ...] = ()  # joined in this round after their place in it had passed
    withdrawn: tuple[int, ...] = ()  # left or went into reserve in this round after their turn in it

    def in_order(self) -> list[Combatant]:
        return [self.combatants[who] for who in self.order]
