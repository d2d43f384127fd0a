"""Values as the JSON that the file holds."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import msgspec

from gmtracker.rules.value import Refusal

_WRITER = msgspec.json.Encoder()


@cache
def _reader(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, strict=False)


def decoder(kind: Any) -> Callable[[str], Any]:
    return _reader(kind).decode


def encode_all(values: Sequence[Any], kind: Any) -> list[str]:
    """Each is read back. Structs check nothing when they are made, and one unreadable value would shut the campaign."""
    try:
        lines = _WRITER.encode_lines(values)
        _reader(kind).decode_lines(lines)
    except (msgspec.MsgspecError, UnicodeError, TypeError) as error:
        raise Refusal(f"That cannot be saved: {error}.") from error
    return lines.decode().split("\n")[:-1]


def encode(value: Any, kind: Any) -> str:
    return encode_all([value], kind)[0]
