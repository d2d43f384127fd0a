"""What a line asks of the campaign rather than of the fight."""

import os
from collections.abc import Callable
from pathlib import Path

from gmtracker.encounter.actions import Action
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.language.words import unquoted
from gmtracker.rules.value import Refusal


class Errand(Action, frozen=True):
    """Understood but not yet done, so that a preview can show its label and touch nothing."""

    label: str
    run: Callable[[], Reply]


def path_of(text: str, what: str = "which file") -> Path:
    if not (text := unquoted(text)) or "\0" in text:
        raise Refusal(f"Say {what}.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
