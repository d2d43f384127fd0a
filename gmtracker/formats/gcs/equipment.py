"""What a GCS character carries: which items are in use, what they weigh, and the DB that they give."""

from collections.abc import Iterator
from typing import NamedTuple

from gmtracker.formats.gcs.rows import Feature, Row, attribute_bonus, check_depth, live_features
from gmtracker.formats.notation import pounds

_DEFENSES = ("dodge", "parry", "block")
_LARGE_SHIELD = 3


class Item(NamedTuple):
    row: Row
    quantity: float
    equipped: bool
    features: list[Feature]  # live ones, so none unless it is equipped

    @property
    def weight(self) -> float | None:
        """Of one, without its contents."""
        calc = self.row.part("calc")
        total = None if "children" in self.row.fields else pounds(calc.text("extended_weight"))
        weight = pounds(calc.text("weight")) or (total and total / self.quantity) or _listed_weight(self.row)
        return round(weight, 4) or None


class DefenseBonus(NamedTuple):
    total: int
    inside: int  # the part that is already in every saved defense


def carried(document: Row) -> list[Item]:
    version = document.whole("version")

    def under(parent: Row, key: str, usable: bool, depth: int) -> Iterator[Item]:
        check_depth(depth)
        for row in parent.rows(key):
            quantity = _quantity(row, version)
            equipped = usable and row.flag("equipped") and quantity > 0
            if quantity > 0:
                yield Item(row, quantity, equipped, live_features(row) if equipped else [])
            # Only from version 5 on does a container that is put away take its contents with it.
            yield from under(row, "children", equipped or version < 5, depth + 1)

    return list(under(document, "equipment", True, 0))


def load(document: Row) -> float:
    version = document.whole("version")

    def weight(row: Row) -> float:
        saved = pounds(row.part("calc").text("extended_weight"))
        if saved is not None:
            return saved
        return _quantity(row, version) * (_listed_weight(row) + sum(map(weight, row.rows("children"))))

    return round(sum(map(weight, document.rows("equipment"))), 4)


def _listed_weight(row: Row) -> float:
    return pounds(row.text("base_weight", "weight")) or 0


def _quantity(row: Row, version: int) -> float:
    """Older containers have no quantity, while newer files leave out a quantity of 0."""
    stated = row.number("quantity")
    if stated is not None:
        return stated
    return int(row.container and (version < 5 or bool(pounds(row.part("calc").text("extended_weight")))))


def defense_bonus(items: list[Item], assumptions: list[str]) -> DefenseBonus:
    """A shield either adds to all three saved defenses, or only remarks on its DB in a conditional modifier."""
    inside = 0
    shields: list[tuple[str, int]] = []
    for item in items:
        if not item.features:
            continue
        added = max(min(attribute_bonus(item.features, defense) for defense in _DEFENSES), 0)
        remarked = sum(
            feature.amount
            for feature in item.features
            if feature.type == "conditional_modifier"
            and all(defense in feature.row.text("situation").lower() for defense in _DEFENSES)
        )
        inside += added
        if (db := added + int(remarked)) > 0 and (added or (item.row.name, db) not in shields):
            shields.append((item.row.name, db))
        elif db > 0:
            assumptions.append(f"{item.row.name} is listed twice, and its DB is counted once.")
    total = sum(db for _, db in shields)
    if len(shields) > 1:
        listed = ", ".join(f"{name} (DB {db})" for name, db in shields)
        # Nobody carries two shields; they are there for the player to choose from.
        rivals = [db for name, db in shields if "shield" in name.lower()]
        if total > _LARGE_SHIELD and rivals:
            total += max(rivals) - sum(rivals)
        assumptions.append(f"Several equipped items give DB: {listed}. DB {total} is used; change it if that is wrong.")
    return DefenseBonus(total, inside)
