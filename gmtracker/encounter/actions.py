"""Every way to change a fight. A click, a key, a typed line and a simulated fighter all make these values."""

from typing import Literal

from msgspec import Struct

from gmtracker.encounter.state import Side
from gmtracker.rules.plan import Guard, Plan
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.stance import Crippled

type Ids = tuple[int, ...]


class Action(Struct, frozen=True):
    pass


class Several(Action, frozen=True):
    """Actions that make one undo step: all of them, or none."""

    actions: tuple[Action, ...]
    label: str = ""


# The roster


class Add(Action, frozen=True):
    sheet: Sheet
    side: Side = "foe"
    copies: int = 1
    name: str = ""
    colours: bool = False  # give each copy the next colour tag
    reserve: bool = False
    hidden: bool = False
    member: int = 0  # of the party. If he has left this fight, he comes back as himself.
    hp: int | None = None  # what he brings from an earlier fight or a saved sheet
    fp: int | None = None
    crippled: tuple[Crippled, ...] = ()
    alias: str = ""
    original: bool = False  # he is no copy, and gets a number only if someone in the fight has his name


class Remove(Action, frozen=True):
    who: Ids


class Place(Action, frozen=True):
    """Put them ahead of `before` in the order, or last."""

    who: Ids
    before: int | None = None


class Sort(Action, frozen=True):
    """Forget the GM's placing. With `reroll`, ties are broken afresh."""

    reroll: bool = False


class EditSheet(Action, frozen=True):
    """Injury and fatigue are kept when the maxima change, and a new name on the sheet renames him."""

    who: int
    sheet: Sheet


class Set(Action, frozen=True):
    """Write a value and raise no roll. `edits.FIELDS` lists the fields and what each takes."""

    who: Ids
    field: str
    value: int | float | str | bool


# Turns and rules


class Next(Action, frozen=True):
    pass


class SetRules(Action, frozen=True):
    rules: Ruleset


class Note(Action, frozen=True):
    text: str


class Surprise(Action, frozen=True):
    """B393. With nobody named, the two sides roll for partial surprise."""

    who: Ids = ()
    total: bool = False


class Finish(Action, frozen=True):
    """End the fight, after its fatigue (B426), first aid (B424) and rest."""

    fatigue: bool = False
    first_aid: int | None = None  # the medic's skill
    tech_level: int = 3
    rest_minutes: int = 0


# One combatant's state


class Mark(Action, frozen=True):
    who: Ids
    condition: str
    turns: int | None = None
    modifiers: tuple[tuple[str, int], ...] = ()


class Clear(Action, frozen=True):
    """End a condition, or mend a crippled part of that name."""

    who: Ids
    condition: str


class Hurt(Action, frozen=True):
    who: Ids
    amount: int
    pool: str = "hp"  # or "fp", or one of the sheet's own


class Heal(Action, frozen=True):
    who: Ids
    amount: int
    pool: str = "hp"


class SetWeapon(Action, frozen=True):
    """With no weapon named, "ready" takes up all that he dropped, and any other state is for the one in hand."""

    who: Ids
    state: Literal["ready", "unready", "dropped", "broken"]
    weapon: str = ""


class Reload(Action, frozen=True):
    """One Ready maneuver toward reloading, or all of them."""

    who: Ids
    weapon: str = ""
    at_once: bool = False
    forced: bool = False


class Study(Action, frozen=True):
    """A turn of Aim or Evaluate."""

    who: int
    target: int
    kind: Literal["aim", "evaluate"]
    forced: bool = False
    weapon: str = ""  # an Aim that names none helps whichever he shoots


class Release(Action, frozen=True):
    """End the holds and blade contact that he has a part in: with one other, or with anyone."""

    who: int
    other: int = 0


# Exchanges and rolls


class MakeAttack(Action, frozen=True):
    """Begin an exchange or contest, with whatever the table has already rolled for its first attack."""

    attacker: int
    targets: Ids
    plan: Plan = Plan()
    guard: Guard = Guard()
    maneuver: str = ""  # "" keeps the one declared
    hit: bool = False  # the attack roll is known to have succeeded
    attack_total: int | None = None
    defense_total: int | None = None
    damage_total: int | None = None
    by_us: bool = False
    forced: bool = False


class Amend(Action, frozen=True):
    """Change the plan of a waiting exchange. Dice that are already rolled stand, and are judged again."""

    roll: int
    plan: Plan
    forced: bool = False


class Defend(Action, frozen=True):
    """Choose the defense of his oldest waiting exchange, or raise a defense roll by itself."""

    who: int
    guard: Guard
    roll: int | None = None


class Hit(Action, frozen=True):
    """A blow that landed. With `blast`, an explosion or area blow at each target's distance in yards."""

    who: Ids
    damage: str
    location: str = ""
    attacker: int = 0
    blast: tuple[float, ...] = ()
    forced: bool = False

    def distance(self, index: int) -> float | None:
        """Of that target from the blast. The last one given serves for the rest."""
        return self.blast[min(index, len(self.blast) - 1)] if self.blast else None


class Check(Action, frozen=True):
    """Roll an attribute, skill or spell by name. A spell's cost comes from the sheet unless it is given."""

    who: Ids
    name: str
    modifier: int = 0
    cost: int | None = None
    pool: str = "fp"
    forced: bool = False


class Answer(Action, frozen=True):
    """Settle a waiting roll, the oldest by default: with the table's total, with pass or fail, or with our dice."""

    total: int | None = None
    passed: bool | None = None
    roll: int | None = None
    rest_by_us: bool = False  # and roll whatever follows from it too


class Skip(Action, frozen=True):
    roll: int | None = None


class RollDice(Action, frozen=True):
    """Plain dice, for the log."""

    dice: str
