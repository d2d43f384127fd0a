"""The objects of a GCS file. Keys come and go between releases, so a missing or odd value reads as empty."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gmtracker.rules.value import Refusal

MAX_DEPTH = 50
MAX_LIST = 20_000

_NUMBER = re.compile(r"[+-]?\d{1,12}(\.\d+)?")
_PLACEHOLDER = re.compile(r"@([^@]{1,200})@")


class Row:
    __slots__ = ("_modifiers", "_replacements", "fields")

    def __init__(self, fields: object, owner: Row | None = None) -> None:
        """A modifier or weapon fills its placeholders from its `owner`."""
        self.fields: dict[str, Any] = fields if isinstance(fields, dict) else {}
        self._replacements: object = owner._replacements if owner else self.fields.get("replacements")
        self._modifiers: list[Row] | None = None

    def text(self, *keys: str) -> str:
        """The first of these keys that holds something."""
        for key in keys:
            if (value := self.fields.get(key)) is None:
                continue
            if isinstance(value, str) and value.strip():
                return _PLACEHOLDER.sub(self._filled, value) if "@" in value else value
            if type(value) in (int, float):
                return str(value)
        return ""

    def _filled(self, found: re.Match[str]) -> str:
        value = self._replacements.get(found[1]) if isinstance(self._replacements, dict) else None
        return value[:200] if isinstance(value, str) else found[0]

    def number(self, key: str) -> float | None:
        if (value := self.fields.get(key)) is None:
            return None
        if isinstance(value, str):
            return float(value) if _NUMBER.fullmatch(value.strip()) else None
        return value if isinstance(value, (int, float)) and abs(value) < 1e12 else None

    def whole(self, key: str) -> int:
        return int(self.number(key) or 0)

    def flag(self, key: str) -> bool:
        return self.fields.get(key) in (True, "true")

    def part(self, key: str) -> Row:
        return Row(self.fields.get(key), self)

    def rows(self, key: str, owner: Row | None = None) -> list[Row]:
        value = self.fields.get(key)
        if not value:
            return []
        if not isinstance(value, list):
            raise Refusal(f"It is damaged: its {key!r} is not a list.")
        if len(value) > MAX_LIST:
            raise Refusal(f"It has more than {MAX_LIST:,} rows of {key}.")
        return [Row(fields, owner) for fields in value]

    def tree(self, key: str, owner: Row | None = None, depth: int = 0) -> Iterator[Row]:
        """The enabled rows under this key at any depth, with their containers."""
        check_depth(depth)
        for row in self.rows(key, owner):
            if not row.flag("disabled"):
                yield row
                if "children" in row.fields:
                    yield from row.tree("children", owner, depth + 1)

    @property
    def name(self) -> str:
        return self.text("name", "description")

    @property
    def notes(self) -> str:
        return (self.part("calc").text("resolved_notes") or self.text("local_notes", "notes")).strip()

    @property
    def level(self) -> float | None:
        level = self.part("calc").number("current_level") if "calc" in self.fields else None
        return self.number("levels" if "levels" in self.fields else "level") if level is None else level

    @property
    def container(self) -> bool:
        kind = self.fields.get("type")
        return "children" in self.fields or (
            str(kind).endswith("_container") if kind else self.text("id")[:1].isupper()
        )

    @property
    def modifiers(self) -> list[Row]:
        """A row comes with its whole menu of modifiers; these are the chosen ones."""
        if "modifiers" not in self.fields:
            return []
        if self._modifiers is None:
            self._modifiers = [row for row in self.tree("modifiers", self) if "children" not in row.fields]
        return self._modifiers


class Feature(NamedTuple):
    """A live bonus, with its amount multiplied by its level where that applies."""

    type: str
    amount: float
    row: Row
    owner: Row


def live_features(owner: Row, *, own: bool = True) -> list[Feature]:
    """Those of an enabled row and its chosen modifiers. A container of traits has none of its `own`."""
    features = []
    for holder in [owner, *owner.modifiers] if own else owner.modifiers:
        for row in holder.rows("features", owner):
            if row.flag("switchable") and not (holder.flag("switched_on") or owner.flag("switched_on")):
                continue
            amount = row.number("amount") or 0
            if row.flag("per_level"):
                borrowed = "description" in owner.fields or holder.flag("use_level_from_trait")
                amount *= max((owner if borrowed else holder).level or 0, 0)
            features.append(Feature(row.text("type"), amount, row, owner))
    return features


def attribute_bonus(features: list[Feature], attribute: str, limitation: str = "none") -> int:
    return int(
        sum(
            feature.amount
            for feature in features
            if feature.type == "attribute_bonus"
            and feature.row.text("attribute").lower() == attribute
            and (feature.row.text("limitation") or "none") == limitation
        )
    )


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Refusal(f"Its containers are nested more than {MAX_DEPTH} deep.")
