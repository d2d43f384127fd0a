"""One attack or contest with its choices looked up: the weapon, the techniques and the part aimed at."""

from msgspec.structs import replace

from gmtracker.rules.body import LIMBS, Location
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.memory import derived, remembered
from gmtracker.rules.plan import RANDOM, Link, Matchup, Plan
from gmtracker.rules.technique import Technique
from gmtracker.rules.value import Value
from gmtracker.rules.weapon import Attack


class Attempt(Value, frozen=True):
    matchup: Matchup
    plan: Plan

    @derived
    def striking(self) -> "Attempt":
        """The attacker's half, which many situations share. A technique may look at anything, and keeps it all."""
        return self if self.plan.techniques else plain_striking(self.matchup, self.plan)

    @derived
    def incoming(self) -> "Attempt":
        """The defender's half, likewise."""
        return self if self.plan.techniques or not self.plan.weapon else plain_incoming(self.matchup, self.plan)

    @derived
    def rows(self) -> tuple[Technique, ...]:
        """The second of two weapons is in the off hand."""
        if not self.plan.techniques:
            return ()
        rows = rows_of(self.matchup.rules, self.plan.techniques)
        if self.plan.stroke == 1 and any(row.two_weapons for row in rows):
            return rows_of(self.matchup.rules, (*self.plan.techniques, "off-hand"))
        return rows

    @derived
    def contest(self) -> Technique | None:
        return next((row for row in self.rows if row.use == "contest"), None) if self.rows else None

    @derived
    def bare(self) -> Technique | None:
        return next((row for row in self.rows if row.bare), None) if self.rows else None

    @derived
    def weapon(self) -> Attack:
        if self.bare:
            return Attack(self.bare.name, self.matchup.attacker.sheet.dx, reach="C", unarmed=True, parry_adjust=None)
        me = self.matchup.attacker
        freeing = self.contest and "bound" in self.contest.needs and me.bound_weapon
        return freeing or self.plan.weapon or me.default_attack

    @derived
    def foe_weapon(self) -> Attack:
        target = self.matchup.target
        return target.bound_weapon or target.main_weapon or target.default_attack

    @derived
    def melee(self) -> bool:
        return not self.weapon.range

    @derived
    def deals(self) -> str:
        return next((row.deals for row in self.rows if row.deals is not None), self.weapon.damage)

    @derived
    def aiming(self) -> str:
        """How the techniques change the choice of location, if any does."""
        return next((row.location for row in self.rows if row.location), "")

    @derived
    def hold(self) -> Link | None:
        """The hold that a contest works through: the one that he has, or else the one that it needs."""
        if not self.contest or not self.contest.hold:
            return None
        if (held := self.matchup.link("grapple")) and not self.plan.location and self.holds_enough(held.part):
            return held
        needed = {"any": "", "limb": "arm"}.get(self.contest.hold, self.contest.hold)
        part = self.matchup.target.sheet.body.find_or_torso(self.plan.location or needed)
        return Link("grapple", True, part=part.name, hands=self.plan.hands)

    def holds_enough(self, part: str) -> bool:
        """Whether a hold on this part serves the contest."""
        if not self.contest:
            return True
        body = self.matchup.target.sheet.body
        place = body.find_or_torso(part)
        kind = "torso" if place is body.torso else place.kind
        needed = self.contest.hold
        return (
            needed in ("any", kind)
            or (needed == "limb" and kind in LIMBS)
            or (kind == "torso" and self.contest.torso != 0)
        )

    @derived
    def location(self) -> Location | None:
        """None is a random location."""
        body = self.matchup.target.sheet.body
        if self.hold:
            return body.find_or_torso(self.hold.part)
        return None if RANDOM in (self.plan.location, self.aiming) else body.find_or_torso(self.plan.location)


attempt = remembered(Attempt)


def plain_striking(matchup: Matchup, plan: Plan) -> Attempt:
    """An attack with no technique, cut down to what its roll, its damage and its legality go by."""
    target = matchup.target
    mine = matchup.links and tuple([link for link in matchup.links if link.mine and BONDS[link.kind].lasts == "next"])
    if not mine:
        target = target.figure if plan.weapon and not plan.weapon.range else target.posed_figure
    me = matchup.attacker.striking if plan.weapon else matchup.attacker
    return attempt(Matchup(me, target, matchup.rules, mine), plan)


def plain_incoming(matchup: Matchup, plan: Plan) -> Attempt:
    """The same, cut down to what the defenses against it go by. The plan must name its weapon."""
    unaimed = replace(plan, location="") if plan.location else plan
    return attempt(Matchup(matchup.attacker.figure, matchup.target, matchup.rules, matchup.links), unaimed)
