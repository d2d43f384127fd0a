"""Values as the JSON that the file holds."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from gmtracker.rules.value import Refusal


@cache
def decoder(kind: Any) -> Callable[[str], Any]:
    return msgspec.json.Decoder(kind, strict=False).decode


def encode(value: Any, read_back: Callable[[str], Any]) -> str:
    """Structs check nothing when they are made, and one value that cannot be read would shut the whole campaign."""
    try:
        text = msgspec.json.encode(value).decode()
        read_back(text)
    except (msgspec.MsgspecError, UnicodeError, TypeError) as error:
        raise Refusal(f"That cannot be saved: {error}.") from error
    return text
