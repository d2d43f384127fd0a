"""The odds that the panel's menus show. A long list of them can be worked out in a pause, before it is asked for."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.preview import Offer, attack_offers, odds_in
from gmtracker.encounter.scene import Scene, attempt_of, fighter
from gmtracker.encounter.state import Exchange
from gmtracker.rules.plan import RANDOM, Plan
from gmtracker.rules.rolls import percent
from gmtracker.rules.value import Refusal
from gmtracker.ui.exchange.draft import Draft
lazy from gmtracker.forecast.advice import Advice, advising

_FEW_ATTACKS = 4
type Changes = dict[str, object]  # to the fields of a `Plan`


class Tried(NamedTuple):
    """What a choice would make of the roll and the odds, and why it is not allowed if it is not."""

    figures: str
    why: str
    chosen: bool


def takes_long(scene: Scene, attacker: int) -> bool:
    """Whether one of his menus could take over a frame to work out."""
    him = fighter(scene, attacker)
    return bool(him.maneuver.opens) or len(him.sheet.attacks) > _FEW_ATTACKS or scene.rules.swashbuckling == "on"


class Figures:
    """They hold for the draft as it stands, so the panel has them forgotten whenever it or the fight changes."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.forget()

    def forget(self) -> None:
        self._subject: tuple[Scene, Exchange] | None = None
        self._tried: dict[Plan, Tried] = {}
        self._offers: list[Offer] | None = None
        self._advice: tuple[Advice, ...] | None = None

    def subject(self) -> tuple[Scene, Exchange]:
        self._subject = self._subject or self.draft.subject()
        return self._subject

    def weapons(self) -> Iterator[tuple[str, Changes]]:
        scene, exchange = self.subject()
        me, attack = fighter(scene, exchange.attacker), attempt_of(scene, exchange)
        kept = () if attack.bare else exchange.plan.techniques
        for weapon in me.sheet.attacks or (me.default_attack,):
            fits = {"deceptive": 0} if weapon.range else {"shots": 1}
            if attack.melee == bool(weapon.range):
                fits["yards"] = 0  # a range is no distance closed, nor the other way round
            yield f"{weapon.label}  {weapon.damage}", {"weapon": weapon, "techniques": kept, **fits}

    def locations(self) -> Iterator[tuple[str, Changes]]:
        scene, exchange = self.subject()
        body = scene.combatants[exchange.target].sheet.body
        yield body.torso.name, {"location": ""}
        for name in dict.fromkeys(place.name for place in body.locations if place is not body.torso):
            yield name, {"location": name}
        yield "At random", {"location": RANDOM}

    def tried(self, changes: Changes) -> Tried:
        scene, exchange = self.subject()
        plan = replace(exchange.plan, **changes)
        if plan not in self._tried:
            try:
                seen = odds_in(scene, replace(exchange, plan=plan), each_defense=False)
                injury = "" if seen.injury is None else f", {seen.injury:.0f} injury"
                figures = f"{seen.skill.value}, lands {percent(seen.lands)}{injury}"
                why = seen.objection or seen.inability
            except Refusal as refusal:
                figures, why = "", str(refusal)
            self._tried[plan] = Tried(figures, why, plan == exchange.plan)
        return self._tried[plan]

    def offers(self) -> list[Offer]:
        deque(self._offering(), 0)
        return self._offers or []

    def advice(self) -> tuple[Advice, ...]:
        deque(self._advising(self.draft.action()), 0)
        return self._advice or ()

    def preparing(self, *, menus: bool) -> Iterator[None]:
        """The advice, which is one key away, and perhaps the menus. Nobody is told of a refusal."""
        with suppress(Refusal):
            if menus:
                for _, changes in (*self.weapons(), *self.locations()):
                    self.tried(changes)
                    yield
                yield from self._offering()
            yield from self._advising(self.draft.action())

    def _offering(self) -> Iterator[None]:
        if self._offers is None:
            found = []
            for offer in attack_offers(*self.subject()):
                found.append(offer)
                yield
            self._offers = found

    def _advising(self, action: MakeAttack) -> Iterator[None]:
        if self._advice is None:
            self._advice = yield from advising(
                self.draft.desk.encounter, action.attacker, action.targets[0], action.plan, action.guard
            )
