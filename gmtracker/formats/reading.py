"""What a reader makes of one creature."""

from msgspec import Struct

from gmtracker.encounter.state import Side
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal

MAX_CREATURES = 10_000


class NotACreature(Refusal):
    """A sound file that holds something else, such as a template or a list of spells. A folder import skips it."""


class Span(Struct, frozen=True):
    """A stretch of a stat block's text. `label` says what it was read as; with none, it only went to the notes."""

    start: int
    end: int
    label: str = ""

    @property
    def understood(self) -> bool:
        return bool(self.label)


class Reading(Struct, frozen=True):
    sheet: Sheet
    assumptions: tuple[str, ...] = ()  # sentences to show the GM once
    hp: int | None = None  # current, where the file gives a wounded or tired creature
    fp: int | None = None
    side: Side | None = None
    group: str = ""
    copies: int = 1
    tags: tuple[str, ...] = ()
    text: str = ""  # a stat block's own text, which the spans index
    spans: tuple[Span, ...] = ()


def check_count(creatures: int) -> None:
    if creatures > MAX_CREATURES:
        raise Refusal(f"It holds more than {MAX_CREATURES:,} creatures, which is the limit for one file.")
