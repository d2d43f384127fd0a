"""The shape of a verb that needs the campaign, and ways to read its words."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gmtracker.campaign.campaign import Campaign
from gmtracker.campaign.errand import Errand
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.language.words import Words, as_title, unquoted

type Parse = Callable[[Campaign, Words], Errand | Reply]
MOST_LISTED = 20


class Order(NamedTuple):
    usage: str
    help: str
    parse: Parse

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def until(words: Words, keyword: str) -> str:
    """Take the words up to a keyword that is not in quotes, and that too."""
    before = []
    while words and not words.take(keyword):
        before.append(words.word("", str))
    return as_title(" ".join(before))


def trailing(words: Words, *keywords: str, read: Callable[[str], str] = unquoted) -> tuple[str, set[str]]:
    """The rest of the line as it was typed, apart from any of these words at its end."""
    text, found = words.rest(), set()
    while (parts := text.rsplit(maxsplit=1)) and parts[-1].casefold() in keywords:
        found.add(parts.pop().casefold())
        text = "".join(parts)
    return read(text), found


def listing(key: str, rows: Sequence[object], lines: Iterable[str], empty: str) -> Reply:
    return Reply("\n".join(lines) or empty, {key: rows})
