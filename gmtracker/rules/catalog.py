"""The techniques and fencing data in force under a ruleset: the book's, the shipped module's, then the GM's."""

from functools import cache, lru_cache
lazy from importlib.resources import files

import msgspec

from gmtracker.rules.memory import remembered
from gmtracker.rules.options import BOOK
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.technique import Style, Technique
from gmtracker.rules.value import Refusal, Value, slug
from gmtracker.rules.weapon import Attack


class Number(Value, frozen=True):
    """One of the module's numbers that belongs to no technique."""

    label: str
    value: float
    assumed: bool = False


class Module(Value, frozen=True, forbid_unknown_fields=True):
    numbers: dict[str, Number]
    styles: tuple[Style, ...]
    weapons: tuple[Attack, ...]
    techniques: tuple[Technique, ...]


@cache
def swashbuckling() -> Module:
    return msgspec.toml.decode(
        files("gmtracker.resources").joinpath("rules/swashbuckling.toml").read_bytes(), type=Module
    )


@lru_cache(maxsize=16)
def techniques(rules: Ruleset) -> dict[str, Technique]:
    if rules.swashbuckling == "off":
        return BOOK
    return BOOK | {row.key: row for row in (*swashbuckling().techniques, *rules.techniques)}


def find_technique(rules: Ruleset, name: str, *uses: str) -> Technique:
    """By key, by name, or by a beginning that only one has."""
    wanted = slug(name)
    rows = [row for row in techniques(rules).values() if not uses or row.use in uses]
    found = [row for row in rows if wanted == row.key] or [row for row in rows if wanted in row.names]
    found = found or [row for row in rows if row.key.startswith(wanted) or wanted in row.key.split("-")]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{name!r} could be {' or '.join(row.key for row in found)}.")
    if rules.swashbuckling == "off" and any(wanted in row.names for row in swashbuckling().techniques):
        raise Refusal(f"{name} needs the swashbuckling rules: rule swashbuckling on.")
    raise Refusal(f"There is no option {name!r} here.")


@remembered
def rows_of(rules: Ruleset, keys: tuple[str, ...]) -> tuple[Technique, ...]:
    """A key that has gone, because the module was switched off in mid-exchange, counts for nothing."""
    known = techniques(rules)
    return tuple(known[key] for key in dict.fromkeys(keys) if key in known)
