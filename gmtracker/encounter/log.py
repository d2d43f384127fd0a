"""Log entries: what happened, in enough structure to retell the fight, chart it, or tell it to the players."""

import re
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple

# An entry's template names nobody, so that the players' edition can use other names.
# The two marks are noncharacters, which Unicode keeps out of real text for just such use.
WHO = "\ufdd0"
WHOM = "\ufdd1"
_NOT_TEXT = re.compile(f"[{WHO}{WHOM}\ud800-\udfff]")

Kind = Literal["turn", "join", "leave", "attack", "defense", "damage", "injury", "roll", "change", "rules", "note"]
Moment = Literal["", "critical", "knockdown", "crippled", "collapse", "unconscious", "mortal", "death"]


class Entry(Struct, frozen=True, omit_defaults=True):
    """Scores, HP and FP stay out of the template, in fields that the players' edition can drop."""

    round: int
    kind: Kind
    template: str
    who: int = 0  # combatants' ids, and their names at the time
    whom: int = 0
    who_name: str = ""
    whom_name: str = ""
    dice: tuple[int, ...] = ()  # empty if the table rolled
    total: int | None = None
    target: int | None = None
    working: str = ""
    injury: int = 0  # that `who` took, from `whom` if anyone
    hp: int | None = None  # `who`'s, after this entry; given when he joins and whenever it changes
    fp: int | None = None
    moment: Moment = ""  # a turning point that concerns `who`
    secret: bool = False  # for the GM alone: a note, or a matter of preparation
    unseen: tuple[int, ...] = ()  # those of `who` and `whom` who were hidden or in reserve at the time
    cover: str = ""  # the template that the players get instead, with no dice
    private: bool = False  # where the players may not see `who`'s numbers, and only there, they get `cover` or nothing

    @property
    def text(self) -> str:
        return tell(self.template, self.who_name, self.whom_name)


def tell(template: str, who: str, whom: str) -> str:
    return template.replace(WHO, who).replace(WHOM, whom)


def unmarked(value: Any) -> Any:
    """The value with U+FFFD for any mark in its text, so that nothing typed or imported can pass for a name."""
    if isinstance(value, str):
        return value if value.isascii() else _NOT_TEXT.sub("\ufffd", value)
    if not isinstance(value, tuple | Struct):
        return value
    old = value if isinstance(value, tuple) else astuple(value)
    new = tuple(map(unmarked, old))
    return value if new == old else new if isinstance(value, tuple) else type(value)(*new)
