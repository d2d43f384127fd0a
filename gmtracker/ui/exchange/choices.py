"""The attacker's choices, and the moves that a hold or blade contact offers."""

from functools import partial

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gmtracker.encounter.actions import Release
from gmtracker.encounter.preview import Odds, attack_offers
from gmtracker.encounter.scene import Scene
from gmtracker.encounter.state import Exchange
from gmtracker.encounter.weapons import shots_left
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.rolls import percent
from gmtracker.rules.technique import Technique
from gmtracker.ui.exchange import menus
from gmtracker.ui.exchange.draft import Draft
from gmtracker.ui.exchange.figures import Figures
from gmtracker.ui.exchange.pill import Face, Pill, line_of
lazy from gmtracker.ui.exchange.situation import Situation

MAX_MOVES = 5


class AttackChoices(QWidget):
    def __init__(self, figures: Figures) -> None:
        super().__init__()
        self.draft = draft = figures.draft
        self.maneuver = Pill("Maneuver", menu=lambda menu: menus.maneuvers(menu, draft))
        self.location = Pill("Location", menu=lambda menu: menus.locations(menu, figures))
        self.deceptive = Pill("Deceptive", menu=lambda menu: menus.deceptive(menu, figures))
        self.arc = Pill("Side attacked", menu=lambda menu: menus.arcs(menu, figures))
        self.options = Pill("Attack options", menu=lambda menu: menus.attack_options(menu, figures))
        self.situation = Pill("Situation", self._open_situation)
        pills = (self.maneuver, self.location, self.deceptive, self.arc, self.options, self.situation)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(3)
        self.column.addLayout(line_of(*zip(pills, (11, 9, 11, 8, 11, 10), strict=True)))
        self.moves: MoveRow | None = None
        self.show_nothing()

    def show_nothing(self) -> None:
        for pill, words in (
            (self.maneuver, "Attack"),
            (self.location, "Torso"),
            (self.arc, "Front"),
            (self.options, "Options"),
        ):
            pill.wear(Face(words))
        self.deceptive.wear(Face("Deceptive"))
        self.situation.wear(Face("Modifiers…"))
        if self.moves:
            self.moves.hide()

    def show_odds(self, scene: Scene, exchange: Exchange, seen: Odds) -> None:
        attack, plan = seen.attack, exchange.plan
        maneuver, place = attack.matchup.attacker.maneuver, attack.location
        short = maneuver.name.replace("All-Out Attack", "AoA").replace("All-Out Defense", "AoD")  # or all look alike
        tip = maneuver.name and f"{maneuver.name}: {maneuver.summary}"
        self.maneuver.wear(Face(short or "Attack", on=bool(short), tip=tip))
        aimed = place is not attack.matchup.target.sheet.body.torso
        self.location.wear(Face(place.name if place else "Random", on=aimed))
        self.deceptive.setEnabled(attack.melee and not attack.contest)
        self.deceptive.wear(Face(f"Deceptive {plan.deceptive or ''}".strip(), on=bool(plan.deceptive)))
        self.arc.wear(Face(menus.ARCS[plan.arc], on=plan.arc != "front"))
        names = ", ".join(row.name for row in attack.rows)
        self.options.wear(Face(names or "Options", on=bool(names), tip="\n".join(row.summary for row in attack.rows)))
        told = [f"{amount:+d} {label}" for label, amount in (*plan.modifiers, *exchange.guard.modifiers)]
        told = [f"{plan.yards:g} yd"] * bool(plan.yards) + [f"{plan.shots} shots"] * (plan.shots > 1) + told
        told += ["close combat"] * plan.close
        usual = "Modifiers…" if attack.melee else "Range…"
        self.situation.wear(Face(", ".join(told) or usual, on=bool(told), tip="\n".join(told)))
        if any(BONDS[link.kind].contact for link in attack.matchup.links):
            if not self.moves:
                self.moves = MoveRow(self.draft)
                self.column.addWidget(self.moves)
            self.moves.offer(scene, exchange)
        elif self.moves:
            self.moves.hide()

    def _open_situation(self) -> None:
        Situation(self, self.draft).open_at(self.situation.mapToGlobal(self.situation.rect().bottomLeft()))


def weapon_face(scene: Scene, exchange: Exchange, seen: Odds) -> Face:
    weapon = seen.attack.weapon
    left = shots_left(scene.combatants[exchange.attacker], weapon) if exchange.attacker else None
    shots = "" if left is None else f", {left}/{weapon.shots}"
    return Face(weapon.label + shots, tip=f"{weapon.label}: {weapon.damage}, {weapon.range or f'reach {weapon.reach}'}")


def _is_of_contact(row: Technique) -> bool:
    return row.use == "contest" and bool(row.hold or row.success.frees)


class MoveRow(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.keys: list[str] = []
        self.pills = [Pill(f"Move {at + 1} in the hold", partial(self._choose, at)) for at in range(MAX_MOVES)]
        self.release = Pill("Let go", self._release)
        self.setLayout(line_of(*((pill, 3) for pill in self.pills), (self.release, 2)))

    def offer(self, scene: Scene, exchange: Exchange) -> None:
        offers = [offer for offer in attack_offers(scene, exchange) if _is_of_contact(offer.row) and not offer.why]
        self.keys = [offer.row.key for offer in offers]
        for at, pill in enumerate(self.pills):
            pill.setVisible(at < len(offers))
            if at < len(offers):
                row = offers[at].row
                chosen = row.key in exchange.plan.techniques
                pill.wear(Face(f"{row.name} {percent(offers[at].lands)}", on=chosen, tone="info", tip=row.summary))
        self.show()

    def _choose(self, at: int) -> None:
        self.draft.toggle_technique(self.keys[at])

    def _release(self) -> None:
        _, exchange = self.draft.subject()
        self.draft.desk.do(Release(exchange.attacker, exchange.target))
