"""The base of the rules' values, and the two ways in which the rules say no."""

from collections.abc import Collection, Mapping

from msgspec import Struct

NO_QUOTES = str.maketrans("", "", '"“”')


class Value(Struct, frozen=True, dict=True, cache_hash=True, omit_defaults=True):
    """Frozen and hashed once, so that what is derived from it can be cached on it or by it."""


class Refusal(Exception):
    """A request that cannot be carried out. Its text is a whole message for the GM."""


class Forbidden(Refusal):
    """Against the rules but not impossible: the same request goes through when the GM forces it."""


def within(label: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise Refusal(f"{label} must be from {low:,} to {high:,}, not {value:,}.")


def compact(name: str) -> str:
    """Names are told apart without regard to case, spaces or quotation marks."""
    return "".join(name.casefold().split()).translate(NO_QUOTES)


def slug(text: str) -> str:
    """The form in which names are typed and compared: "Right Arm" is right-arm."""
    return "-".join(text.casefold().replace("_", " ").replace("-", " ").split())


def one_of(label: str, text: str, choices: Collection[str], aliases: Mapping[str, str] | None = None) -> str:
    """The choice that is typed, whole or by a beginning that only one has."""
    if text in choices and not (aliases and text in aliases):
        return text
    wanted = slug(text)
    if aliases and wanted in aliases:
        return aliases[wanted]
    found = [choice for choice in choices if choice == wanted] or [
        c for c in choices if wanted and c.startswith(wanted)
    ]
    if len(found) != 1:
        raise Refusal(f"The {label} can be {', '.join(found or choices)}; not {text[:40]!r}.")
    return found[0]
