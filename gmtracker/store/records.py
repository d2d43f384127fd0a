"""What a campaign keeps besides its fights. A record's class name is its kind in the file."""

from msgspec import Struct

from gmtracker.encounter.state import Side, Status
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.stance import Crippled


class Record(Struct, frozen=True, omit_defaults=True):
    id: int


class Settings(Record, frozen=True):
    """There is one, with the id 1."""

    current: int = 0  # the open encounter
    rules: Ruleset = Ruleset()


class OwnRules(Record, frozen=True):
    """Marks the encounter of this id as one whose rules neither follow the campaign's nor change them."""


class Creature(Record, frozen=True):
    """A line of the library: enough to list and search it without reading its sheet."""

    name: str
    digest: str
    sm: int = 0
    hp: int = 10
    traits: tuple[str, ...] = ()
    folder: str = ""
    tags: tuple[str, ...] = ()
    source: str = ""  # the file that it was read from
    imported: str = ""  # the digest that it had then


class Member(Record, frozen=True):
    """A player's character between encounters. Where `sheet` differs from `imported`, the GM has overridden it."""

    name: str
    sheet: Sheet
    imported: Sheet
    hp: int
    fp: int | None
    crippled: tuple[Crippled, ...] = ()
    spent: tuple[tuple[str, int], ...] = ()
    dead: bool = False
    source: str = ""
    mortally_wounded: bool = False

    @property
    def fate(self) -> str:
        """The condition that he takes into every encounter, if any."""
        return "dead" if self.dead else "mortally wounded" * self.mortally_wounded


class Slot(Struct, frozen=True, omit_defaults=True):
    name: str
    digest: str
    copies: int = 1
    side: Side = "foe"
    alias: str = ""
    hidden: bool = False


class Group(Record, frozen=True):
    name: str
    slots: tuple[Slot, ...]


class Summary(Struct, frozen=True):
    """A line of the list of encounters, read from the encounter's own facts."""

    id: int
    name: str
    status: Status
    round: int
    size: int
