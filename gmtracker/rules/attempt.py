"""One attack or contest with its choices looked up: the weapon, the techniques and the part aimed at."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from gmtracker.rules.body import LIMBS, Location
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.fighter import Fighter, wielding
from gmtracker.rules.memory import remembered
from gmtracker.rules.plan import RANDOM, Link, Matchup, Plan
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.technique import Technique
from gmtracker.rules.weapon import Attack
from gmtracker.rules.weight import may_strain

_ANYONE = Fighter(Sheet("", st=0))


class Attempt(Struct, frozen=True, eq=False, dict=True):
    """Made by `attempt`, which gives one object for equal choices."""

    matchup: Matchup
    plan: Plan
    rows: tuple[Technique, ...]
    contest: Technique | None
    bare: Technique | None  # the technique that makes it an attack with the body
    weapon: Attack
    melee: bool
    deals: str
    aiming: str  # how the techniques change the choice of location, if any does

    @cached_property
    def striking(self) -> Attempt:
        """The attacker's half, which many situations share. A technique may look at anything, and keeps it all."""
        return self if self.plan.techniques else plain_striking(self.matchup, self.plan)

    @cached_property
    def incoming(self) -> Attempt:
        """The defender's half, likewise."""
        return self if self.plan.techniques or not self.plan.weapon else plain_incoming(self.matchup, self.plan)

    @cached_property
    def foe_weapon(self) -> Attack:
        """The one that this meets: a point that keeps him at bay, whatever a held arm holds, or the foe's blade."""
        target = self.matchup.target
        if self.contest and "foe-on-guard" in self.contest.needs and (point := self.matchup.link("point", mine=False)):
            presented = (attack for attack in target.sheet.attacks if attack.name == point.weapon and not attack.range)
            return next(presented, target.default_attack)
        return (target.engaged_weapon if self.hold else target.blade) or target.default_attack

    @cached_property
    def bunched(self) -> bool:
        """Within a tenth of 1/2D, the pellets of a shot strike as one (B409)."""
        if self.weapon.pellets == 1:
            return False
        return 10 * self.plan.yards < (self.weapon.ranges(self.matchup.attacker.st)[0] or 1)

    @property
    def projectiles(self) -> int:
        return self.plan.shots * (1 if self.melee or self.bunched else self.weapon.pellets)

    @property
    def bunching(self) -> int:
        """What that multiplies both damage and DR by."""
        return self.weapon.pellets // 2 if self.bunched else 1

    @cached_property
    def hold(self) -> Link | None:
        """The hold that a contest works through: the one that he has, or else the one that it needs."""
        if not self.contest or not self.contest.hold:
            return None
        if (held := self.matchup.link("grapple")) and not self.plan.location and self._serves(held.part):
            return replace(held, hands=self.matchup.attacker.grip(held.hands))
        needed = {"any": "", "limb": "arm"}.get(self.contest.hold, self.contest.hold)
        part = self.matchup.target.sheet.body.find_or_torso(self.plan.location or needed)
        return Link("grapple", True, part=part.name, hands=self.plan.hands)

    def _serves(self, part: str) -> bool:
        """Only the larger can choke by the torso (B370), so anyone else who has it is taken to go for the neck."""
        me, foe = self.matchup.attacker, self.matchup.target
        squeezing = self.contest and self.contest.torso and foe.sheet.body.find_or_torso(part) is foe.sheet.body.torso
        return me.sm > foe.sm if squeezing else self.holds_enough(part)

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

    @cached_property
    def location(self) -> Location | None:
        """None is a random location."""
        body = self.matchup.target.sheet.body
        if self.hold:
            return body.find_or_torso(self.hold.part)
        return None if RANDOM in (self.plan.location, self.aiming) else body.find_or_torso(self.plan.location)


@remembered
def attempt(matchup: Matchup, plan: Plan) -> Attempt:
    me = matchup.attacker
    weapon = plan.weapon or me.default_attack
    if not plan.techniques:
        return Attempt(matchup, plan, (), None, None, weapon, not weapon.range, weapon.damage, "")
    plan, rows = replace(plan, hands=me.grip(plan.hands)), rows_of(matchup.rules, plan.techniques)
    if plan.stroke == 1 and any(row.two_weapons for row in rows):
        rows = rows_of(matchup.rules, (*plan.techniques, "off-hand"))
    contest = next((row for row in rows if row.use == "contest"), None)
    if bare := next((row for row in rows if row.bare), None):
        weapon = Attack(bare.name, me.sheet.dx, reach="C", unarmed=True, parry_adjust=None)
    elif contest and "bound" in contest.needs:
        weapon = me.bound_weapon or weapon
    deals = next((row.deals for row in rows if row.deals is not None), weapon.damage)
    aiming = next((row.location for row in rows if row.location), "")
    return Attempt(matchup, plan, rows, contest, bare, weapon, not weapon.range, deals, aiming)


def attacker_side(matchup: Matchup) -> Matchup:
    """Cut down to what the roll, the damage and the legality of any attack with no technique go by."""
    edges = matchup.links and tuple([link for link in matchup.links if link.mine and BONDS[link.kind].edge])
    return Matchup(matchup.attacker, matchup.target if edges else matchup.target.posed_figure, matchup.rules, edges)


def plain_striking(matchup: Matchup, plan: Plan) -> Attempt:
    """The same for one such attack."""
    matchup = attacker_side(matchup)
    if weapon := plan.weapon:
        target = matchup.target if weapon.sends_missiles or matchup.links else matchup.target.figure
        matchup = Matchup(wielding(matchup.attacker.striking, weapon), target, matchup.rules, matchup.links)
    return attempt(matchup, plan)


def plain_incoming(matchup: Matchup, plan: Plan) -> Attempt:
    """An attack with no technique, cut down to what the defenses against it go by. The plan must name its weapon."""
    attacker, plan = _threat(matchup.attacker.figure, plan, matchup.target.figure, matchup.rules)
    return attempt(Matchup(attacker, matchup.target.defending, matchup.rules, matchup.links), plan)


@remembered
def _threat(attacker: Fighter, plan: Plan, target: Fighter, rules: Ruleset) -> tuple[Fighter, Plan]:
    """Whose blow it is matters only if its weight can trouble a parry, or under the swashbuckling rules."""
    weapon, plan = plan.weapon, replace(plan, location="")
    assert weapon
    if rules.swashbuckling == "on" or weapon.flies_as == "thrown" or may_strain(attacker, weapon, target, rules):
        return attacker, plan
    usage = "thrust" if weapon.thrust else "swing"
    like = Attack("", usage=usage, unarmed=weapon.natural, flail=weapon.flail, missile=weapon.flies_as)
    return _ANYONE, replace(plan, weapon=replace(like, range="any") if weapon.range else like)
