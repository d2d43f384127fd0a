"""Where the stretches that a reader understood lie in the text as the GM has it.

A reader's spans index its own tidied copy, in which dashes, ligatures, spaces and broken words have been mended.
Letters and digits come through that unchanged, so the two are matched by those alone.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmtracker.formats.reading import Reading

_OPENING = 20  # letters, by which a block is found


class Mark(NamedTuple):
    """`start` and `end` count UTF-16 units, as Qt does. With no `label`, the text only went to the notes."""

    start: int
    end: int
    label: str
    reading: int


def _letters(text: str) -> Iterator[tuple[str, int, int]]:
    at = 0
    for character, following in pairwise(f"{text} "):
        size = 1 + (ord(character) > 0xFFFF)
        for letter in _bare(character):
            yield letter, at, at + size + (following == ")")
        at += size


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


def marks(text: str, readings: Sequence[Reading]) -> list[Mark]:
    places, whole = list(_letters(text)), _bare(text)
    reached, found = 0, []
    for number, reading in enumerate(readings):
        first = max(whole.find(_bare(reading.text)[:_OPENING], reached), reached)
        last = first + len(_bare(reading.text)) + _OPENING
        for span in sorted(reading.spans, key=lambda span: span.start):
            wanted = _bare(reading.text[span.start : span.end])
            # A page's footer is moved to the end of the block, so it is to be found further back.
            starts = (whole.find(wanted, since, last) for since in (max(reached, first), first))
            if wanted and (at := next((at for at in starts if at >= 0), None)) is not None:
                reached = max(reached, at + len(wanted))
                found.append(Mark(places[at][1], places[at + len(wanted) - 1][2], span.label, number))
    return found
