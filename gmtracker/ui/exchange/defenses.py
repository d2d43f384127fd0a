"""The target's defenses against the attack in the panel: each with its score and odds, or why it is not allowed."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmtracker.encounter.preview import DefenseOdds, Odds
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.plan import DEFENSES, Defense, Guard
from gmtracker.rules.rolls import percent
from gmtracker.ui.exchange import menus
from gmtracker.ui.exchange.draft import Draft
from gmtracker.ui.exchange.menus import odds_words
from gmtracker.ui.exchange.pill import Face, Pill, WordPill, line_of

LINES = 1.8


def _risk(way: DefenseOdds) -> str:
    risk = way.risk
    if risk.overwhelmed:
        return f"too heavy {percent(risk.overwhelmed)}"
    return f"breaks {percent(risk.breaks)}" if risk.breaks else ""


def _face(way: DefenseOdds, seen: Odds, hit: bool) -> Face:
    option = way.option
    if not option.score:
        return Face(option.defense.title(), option.why, tone="muted")
    risk, chosen = _risk(way), option == seen.chosen
    unknown = "A weight is unknown, so breakage is not judged." if way.risk.breaks is None else ""
    tip = "\n".join(filter(None, (f"{option.label}: {option.score.working}", option.why, risk, unknown)))
    if option.why and not chosen:
        return Face(option.defense.title(), option.why, tone="muted", tip=tip)
    note = ", ".join(filter(None, (risk, odds_words(option.score, way.lands, hit))))
    several = option.weapon and sum(bool(other.option.weapon) for other in seen.defenses) > 1
    weapon = f" {option.weapon.name}" if several and option.weapon else ""
    return Face(
        f"{option.defense.title()} {option.score.value}{weapon}", note, chosen, "warning" if risk else "text", tip
    )


class DefenseRow(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.pills = {
            defense: Pill(defense.title(), partial(self._choose, defense), lines=LINES) for defense in DEFENSES
        }
        self.none = WordPill("No defense", partial(self._choose, "none"), "None", lines=LINES)
        self.retreat = WordPill("Retreat", self._retreat, "Retreat", lines=LINES)
        self.options = Pill("Defense options", menu=lambda menu: menus.defense_options(menu, draft), lines=LINES)
        dodge, parry, block = self.pills.values()
        self.setLayout(
            line_of((dodge, 9), (parry, 14), (block, 10), (self.none, 5), (self.retreat, 7), (self.options, 9))
        )
        self._give_ground = "retreat"

    def show_odds(self, seen: Odds | None, guard: Guard, hit: bool = False) -> None:
        ways = seen.defenses if seen else ()
        for defense, pill in self.pills.items():
            own = [way for way in ways if way.option.defense == defense]
            way = max(own, key=lambda way: (seen and way.option == seen.chosen, way.option.rank), default=None)
            pill.wear(_face(way, seen, hit) if way and seen else Face(defense.title()))
        self.none.wear(Face("None", on=bool(seen and ways and not seen.chosen), tip="No defense is made"))
        self._give_ground = "retreat" if not seen or seen.attack.melee else "dodge-and-drop"
        self.retreat.wear(
            Face("Retreat" if self._give_ground == "retreat" else "Drop", on=self._give_ground in guard.techniques)
        )
        rows = rows_of(seen.attack.matchup.rules, guard.techniques) if seen else ()
        names = ", ".join(row.name for row in rows if row.key != self._give_ground)
        self.options.wear(Face(names or "Options", on=bool(names), tip=names))

    def _choose(self, defense: Defense | str) -> None:
        self.draft.change_guard(defense=defense, weapon="")

    def _retreat(self) -> None:
        self.draft.toggle_defense_option(self._give_ground)
