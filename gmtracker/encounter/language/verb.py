"""The shape of a verb: declared once, for parsing, completion and the reference page."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gmtracker.encounter.actions import Action
from gmtracker.encounter.language.words import Words


class Reply(NamedTuple):
    """An answer, in words for a person and as data for `play --json`."""

    text: str
    data: dict[str, Any]


class Verb(NamedTuple):
    """In `usage`, capitals stand for a kind of word, `a|b` is a choice, and brackets are optional."""

    name: str
    usage: str
    help: str
    parse: Callable[[Words], Action | Reply]
