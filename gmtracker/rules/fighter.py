"""A creature in the middle of a fight, as the rules see it."""

from functools import cached_property

from msgspec.structs import replace

from gmtracker.rules.body import on_shield_side
from gmtracker.rules.conditions import Condition
from gmtracker.rules.dice import Damage
from gmtracker.rules.house import REELING
from gmtracker.rules.maneuvers import POSTURES, Maneuver, Posture
from gmtracker.rules.memory import remembered
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.score import Score, Term
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.stance import Crippled, Stance, shared
from gmtracker.rules.value import Value
from gmtracker.rules.weapon import Attack

LOST = ("dropped", "broken")  # the states of a weapon that he no longer has


class Fighter(Value, frozen=True):
    """HP and FP appear only as what they do, so that equal situations share their cached numbers."""

    sheet: Sheet
    stance: Stance = Stance()
    reeling: bool = False
    tired: bool = False
    shock: int = 0

    @cached_property
    def maneuver(self) -> Maneuver:
        return self.stance.declared

    @cached_property
    def posture(self) -> Posture:
        return POSTURES[self.stance.posture]

    @cached_property
    def attacking(self) -> Fighter:
        """Without what only his defenses go by."""
        stance = shared(replace(self.stance, parries=(), blocks=0, attacked_with=()))
        return shared_fighter(self.sheet, stance, self.reeling, self.tired, self.shock)

    @cached_property
    def striking(self) -> Fighter:
        """Only what an attack with a named weapon and no technique goes by."""
        stance, legs = self.stance, ("leg",) if self.legless else ()
        crippled = tuple(Crippled(part.name, part.kind) for part in self.lost("arm", "hand", "eye", *legs))
        stance = shared(Stance(stance.posture, stance.maneuver, stance.conditions, crippled, stance.weapons))
        return shared_fighter(self.sheet, stance, False, False, self.shock)

    @cached_property
    def defending(self) -> Fighter:
        """Only what his defenses against an attack with no technique go by."""
        stance = self.stance
        unbalanced = any(attack.unbalanced and attack.name in stance.attacked_with for attack in self.sheet.attacks)
        usual_hand = replace(self, stance=replace(stance, in_hand="")).main_weapon == self.main_weapon
        stance = replace(
            stance,
            conditions=tuple([replace(held, turns=None, tries=0) for held in stance.conditions]),
            crippled=tuple([Crippled(part.name, part.kind) for part in self.lost("arm", "hand")]),
            in_hand="" if usual_hand else stance.in_hand,
            attacked_with=stance.attacked_with if unbalanced or stance.committed else (),
        )
        return shared_fighter(self.sheet, shared(stance), self.reeling, self.tired, self.shock)

    @cached_property
    def figure(self) -> Fighter:
        """All of him that his foe's roll goes by: his sheet, what changes his size or strength, and a lost shield."""
        changed = tuple(held for held in self.stance.conditions if held.modifiers)
        stance = Stance(conditions=changed, weapons=self.stance.weapons if self.shield_lost else ())
        return shared_fighter(self.sheet, shared(stance), False, False, 0)

    @cached_property
    def posed_figure(self) -> Fighter:
        """The same for a missile, which his posture hinders too."""
        stance = shared(replace(self.figure.stance, posture=self.stance.posture))
        return shared_fighter(self.sheet, stance, False, False, 0)

    def suffering(self, flag: str, value: int = True) -> str:
        """The first of his conditions whose `ConditionRule` has this value for this flag, or ""."""
        if self.stance.conditions:
            for condition, rule in zip(self.stance.conditions, self.stance.rules, strict=True):
                if getattr(rule, flag) == value:
                    return condition.name
        return ""

    @cached_property
    def idle(self) -> str:
        """The condition that keeps him from acting, or ""."""
        pairs = zip(self.stance.conditions, self.stance.rules, strict=True)
        return next((held.name for held, rule in pairs if not rule.acts and not self._bears(held)), "")

    def _bears(self, held: Condition) -> bool:
        """High Pain Threshold acts through agony, at -3 (B428)."""
        return held.name == "agony" and self.sheet.has("high pain threshold")

    @cached_property
    def master(self) -> bool:
        return self.sheet.has("trained by a master") or self.sheet.has("weapon master")

    def master_of(self, weapon: Attack) -> bool:
        """Weapon Master is for weapons, and for one alone if it names one that he has (B99)."""
        if not self.master or self.sheet.has("trained by a master"):
            return self.master
        kinds = [trait.detail for trait in self.sheet.known_traits if trait.name == "weapon master"]
        named = all(kind not in ("", "all") and any(a.wielded_by(kind) for a in self.sheet.attacks) for kind in kinds)
        return not weapon.natural and (not named or any(map(weapon.wielded_by, kinds)))

    def terms(self, *stats: str) -> list[Term]:
        """What his conditions add to any of these stats."""
        if not self.stance.conditions:
            return []
        found = []
        for condition, rule in zip(self.stance.conditions, self.stance.rules, strict=True):
            amount = sum(amount for stat, amount in (*rule.modifiers, *condition.modifiers) if stat in stats)
            if rule.pain and self.sheet.has("high pain threshold"):
                amount //= 2
            elif rule.pain and self.sheet.has("low pain threshold"):
                amount *= 2
            elif self._bears(condition) and ("dx" in stats or "iq" in stats):
                amount -= 3
            if amount:
                found.append(Term(condition.name, amount))
        return found

    def total(self, stat: str) -> int:
        return sum(term.amount for term in self.terms(stat))

    @cached_property
    def sm(self) -> int:
        return self.sheet.sm + self.total("sm")

    @cached_property
    def st(self) -> int:
        """ST before fatigue halves it, which leaves Basic Lift and damage alone (B426)."""
        return max(0, self.sheet.st + self.total("st"))

    def damage(self, text: str, weapon: Attack | None, *, melee: bool = True) -> Damage | None:
        """At his ST as it now is. The text is the weapon's own, or that of a technique with it."""
        least_st = weapon.strength if weapon and melee else 0
        if not weapon or text != weapon.damage:
            return self.sheet.damage(text, self.st, least_st)
        damage = self.sheet.damage(weapon.damage_at(self.sheet.st, self.st), self.st, least_st)
        return damage and weapon.dealing(damage)

    def changed_damage(self, weapon: Attack) -> str:
        """What it deals now, if a change in his ST has made that other than the sheet says."""
        if self.st == self.sheet.st:
            return ""
        now, usual = (one.damage(weapon.damage, weapon, melee=not weapon.range) for one in (self, Fighter(self.sheet)))
        return "" if now == usual else str(now)

    def hindered(self, score: Score, attribute: str) -> Score:
        """A roll based on this attribute, with shock (B419) and his conditions counted."""
        if attribute in ("dx", "iq"):
            score = score.plus(self.shock, "shock", "B419")
        return score.plus_all(self.terms(attribute, "rolls"))

    def lost(self, *kinds: str) -> list[Crippled]:
        return [part for part in self.stance.crippled if part.kind in kinds]

    @cached_property
    def shield_arm_lost(self) -> bool:
        return any(on_shield_side(part.name) for part in self.lost("arm", "hand"))

    @cached_property
    def shield_lost(self) -> bool:
        return self._shields_are(*LOST)

    @property
    def shielded(self) -> bool:
        return self.sheet.db > 0 and not self.shield_lost

    def _shields_are(self, *states: str) -> bool:
        """Only one that is listed among his attacks has a state. The sheet does not say how they share its DB."""
        if not (now := dict(self.stance.weapons)):
            return False
        return {now.get(a.name) in states for a in self.sheet.attacks if a.shield or a.uses("cloak")} == {True}

    @cached_property
    def shield_useless(self) -> str:
        """Why he can neither block nor bash, or ""."""
        causes = (
            (self.shield_lost, "the shield is lost"),
            (self.shield_arm_lost, "the shield arm is crippled"),
            (self.stance.has("shield arm locked"), "the shield arm is locked"),
            (self.stance.has("shield unready") or self._shields_are("unready"), "the shield is unready"),
        )
        return next((why for applies, why in causes if applies), "")

    @cached_property
    def hands(self) -> int:
        sides = {part.name.lower().partition(" ")[0] for part in self.lost("arm", "hand")}
        return max(0, 2 + self.sheet.level("extra arms") - len(sides))

    @property
    def free_hands(self) -> int:
        """Those that are sound, and in no lock."""
        return self.hands - self.stance.has("weapon arm locked") - self.stance.has("shield arm locked")

    @property
    def holds_shield(self) -> bool:
        """On an arm that could otherwise hold something else."""
        lost = self.shield_lost or self.shield_arm_lost or self.stance.has("shield arm locked")
        return self.sheet.db > 0 and self.sheet.block_score is not None and not lost

    @cached_property
    def off_handed(self) -> bool:
        """Whether the only hand left for a weapon is the shield's (B421)."""
        return self.hands == 1 and not self.shield_arm_lost

    @cached_property
    def legless(self) -> bool:
        """A body with more than two legs names them otherwise, and is taken always to have one left."""
        both = {"right leg", "left leg"} <= {part.name.lower() for part in self.lost("leg")}
        return both and not self.sheet.has("extra legs")

    def grip(self, hands: int) -> int:
        """Of so many hands in a hold, those that are sound."""
        return min(hands, self.hands) if self.lost("arm", "hand") else hands

    def weapon_state(self, attack: Attack) -> str:
        return dict(self.stance.weapons).get(attack.name, "ready" if attack.ready else "unready")

    def has_lost(self, attack: Attack) -> bool:
        return self.weapon_state(attack) in LOST

    def unusable(self, attack: Attack) -> str:
        """Why he can neither attack nor parry with it, or ""."""
        if (state := self.weapon_state(attack)) != "ready":
            return f"{attack.name} is {state}"
        if self.stance.crippled and self.hands < attack.hands:
            return f"too few sound hands for {attack.name}"
        if attack.natural:
            return "no sound leg is left" if self.stance.crippled and attack.kick and self.legless else ""
        if attack.shield:
            return self.shield_useless
        if self.stance.conditions and self.free_hands < self.hands:
            return "" if self.free_hands - self.holds_shield >= attack.hands else f"no hand is free for {attack.name}"
        return ""

    @property
    def _usable_weapons(self) -> list[Attack]:
        return [a for a in self.sheet.attacks if not (a.natural or a.shield or self.unusable(a))]

    @cached_property
    def main_weapon(self) -> Attack | None:
        """What he has in hand, or else the first weapon that he could have."""
        held = self._usable_weapons
        return next((attack for attack in held if attack.name == self.stance.in_hand), held[0] if held else None)

    @cached_property
    def bound_weapon(self) -> Attack | None:
        return next((a for a in self.sheet.attacks if self.weapon_state(a) in ("bound", "locked")), None)

    @cached_property
    def engaged_weapon(self) -> Attack | None:
        """What he has in hand, even if a Bind or an arm lock keeps him from using it."""
        return self.bound_weapon or self.main_weapon

    @cached_property
    def blade(self) -> Attack | None:
        """What he fences with: the engaged weapon, unless that is for shooting and he has another ready."""
        if not (engaged := self.engaged_weapon) or not engaged.range:
            return engaged
        ready = [attack for attack in self._usable_weapons if not attack.range]
        return min(ready, key=lambda attack: attack.name != engaged.name, default=engaged)

    @property
    def paired_weapons(self) -> tuple[Attack, Attack] | None:
        """Those in his right hand and his left, if he has both hands for a main-gauche and another weapon."""
        if not (engaged := self.engaged_weapon) or engaged.two_handed or self.hands < 2 or self.holds_shield:
            return None
        held = (engaged, *(attack for attack in self._usable_weapons if not attack.two_handed))
        left = next((a for a in held if a.uses("main-gauche")), None)
        right = next((a for a in held if left and a.name != left.name), None)
        return (right, left) if right and left else None

    @cached_property
    def usual_attack(self) -> Attack:
        """What he last used, while he still can; otherwise his default."""
        used = (a for a in self.sheet.attacks if a.name == self.stance.in_hand and a.skill and not self.unusable(a))
        return next(used, self.default_attack)

    @cached_property
    def default_attack(self) -> Attack:
        """The first attack that he can make; bare hands if the sheet lists none (B370)."""
        rolled = [attack for attack in self.sheet.attacks if attack.skill is not None]
        usable = [attack for attack in rolled if not self.unusable(attack)] or rolled
        if usable:
            return usable[0]
        skill = max(self.sheet.dx, self.sheet.skill("brawling", "boxing", "karate") or 0)
        return Attack("Punch", skill, "thr-1 cr", parry_adjust=None, reach="C", unarmed=True)


shared_fighter = remembered(Fighter)


@remembered
def wielding(fighter: Fighter, weapon: Attack) -> Fighter:
    """As he strikes with this weapon. If he can use it, his other weapons and his wounded limbs seldom matter."""
    if fighter.unusable(weapon) or fighter.off_handed or fighter.free_hands < fighter.hands:
        return fighter
    stance = replace(
        fighter.stance, crippled=tuple(fighter.lost("eye")), weapons=() if weapon.ready else ((weapon.name, "ready"),)
    )
    return shared_fighter(fighter.sheet, shared(stance), False, False, fighter.shock)


@remembered
def is_reeling(sheet: Sheet, hp: int, rules: Ruleset) -> bool:
    """B419. Supernatural Durability keeps full Move and Dodge until HP is gone (B89)."""
    if sheet.hp <= 0 or not REELING.rule(rules.reeling)(hp, sheet.hp):
        return False
    return hp <= 0 or not sheet.has("supernatural durability")


def is_tired(sheet: Sheet, fp: int | None) -> bool:
    """B426."""
    return fp is not None and sheet.fp is not None and 3 * fp < sheet.fp
