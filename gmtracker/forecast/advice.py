"""The attacks that one combatant could make on another, ranked by their exact odds."""

from typing import NamedTuple

from gmtracker.encounter.actions import MakeAttack
from gmtracker.encounter.attacking import unable
from gmtracker.encounter.preview import staged
from gmtracker.encounter.scene import attempt_of, fighter
from gmtracker.encounter.state import Encounter
from gmtracker.encounter.turns import takes_turns
from gmtracker.encounter.weapons import shots_left
from gmtracker.rules.attack import attack_damage, attack_skill
from gmtracker.rules.conditions import STUNS
from gmtracker.rules.defense import defenses
from gmtracker.rules.guard import choose
from gmtracker.rules.health import knockdown_roll
from gmtracker.rules.injury import wound
from gmtracker.rules.legality import plan_objection
from gmtracker.rules.odds import blow_of, blow_variants, chance_to_land, expected_injury, landings, rolled_damage
from gmtracker.rules.plan import Guard, Plan
from gmtracker.rules.rolls import chance

ALL_OUT = {"all-out-attack": "All-Out (Determined)", "all-out-attack-strong": "All-Out (Strong)"}
POOR_DEFENSE = 6


class Advice(NamedTuple):
    action: MakeAttack
    label: str
    skill: int
    lands: float
    injury: float  # the mean, misses included
    down: float

    @property
    def all_out(self) -> bool:
        return self.action.maneuver in ALL_OUT


def _weigh(encounter: Encounter, action: MakeAttack) -> Advice | None:
    scene, exchange = staged(encounter, action)
    attack, plan = attempt_of(scene, exchange), action.plan
    if plan_objection(attack) or unable(scene, exchange, attack) or not (damage := attack_damage(attack)):
        return None
    option, target = choose(attack, Guard()), attack.matchup.target
    sheet, hp, down = target.sheet, encounter.combatants[exchange.target].hp, 0.0
    margin = hp if hp > 0 else hp % max(sheet.hp, 1) or max(sheet.hp, 1)
    for landing, odds in landings(attack, option):
        blow = blow_of(attack, damage, sheet.body.torso if landing.graze else attack.location or sheet.body.torso)
        for variant, share in blow_variants(sheet, blow, False, landing.critical, plan.from_behind):
            for rolled, often in rolled_damage(damage):
                hurt = wound(sheet, variant, rolled)
                if hurt.injury >= margin or (hurt.crippled and variant.location.kind in ("leg", "foot")):
                    down += odds * share * often
                elif hurt.knockdown is not None:
                    down += odds * share * often * (1 - chance(knockdown_roll(target, hurt.knockdown, "").value))
    words = [attack.weapon.label + (f" at the {plan.location.lower()}" if plan.location else "")]
    words += [f"Deceptive {plan.deceptive}"] * bool(plan.deceptive) + [f"{plan.shots} shots"] * (plan.shots > 1)
    label = ", ".join(filter(None, (*words, ALL_OUT.get(action.maneuver))))
    injury = expected_injury(attack, option) or 0
    return Advice(action, label, attack_skill(attack).value, chance_to_land(attack, option), injury, down)


def advise(encounter: Encounter, attacker: int, target: int, plan: Plan = Plan()) -> tuple[Advice, ...]:
    """Best first by expected injury: for each maneuver, the three best by that and the two best by `down`."""
    if attacker == target:
        return ()
    me, body = encounter.combatants[attacker], encounter.combatants[target].sheet.body
    places = {(p.kind, p.penalty, p.dr): "" if p is body.torso else p.name for p in reversed(body.locations)}
    weapons = [a for a in me.sheet.attacks if a.skill is not None] or [fighter(encounter, attacker).default_attack]
    shortlist: list[Advice] = []
    for maneuver in ("", *ALL_OUT) if me.stance.maneuver in ("", "attack") else ("",):
        found = []
        for weapon in (w for w in weapons if w.range or plan.yards <= max(w.longest_reach, 1)):
            yards, speed = (plan.yards, plan.speed) if weapon.range else (0, 0)
            shots = min(weapon.rof, shots_left(me, weapon) or weapon.rof) if weapon.range else 1
            for place in places.values():
                for level in range(100):
                    trial = Plan(
                        weapon, place, (), level, plan.arc, yards, speed, shots, plan.close, modifiers=plan.modifiers
                    )
                    if not (advice := _weigh(encounter, MakeAttack(attacker, (target,), trial, maneuver=maneuver))):
                        break
                    found.append(advice)
        most = sorted(found, key=lambda advice: -advice.injury)[:3]
        shortlist += most + [a for a in sorted(found, key=lambda advice: -advice.down)[:2] if a not in most]
    return tuple(sorted(shortlist, key=lambda advice: -advice.injury))


def best(encounter: Encounter, attacker: int, target: int, plan: Plan = Plan()) -> Advice | None:
    """The most injury that keeps his defenses, unless they are poor or no enemy can act before his next turn."""
    foe = encounter.combatants[attacker].side == "foe"
    enemies = [c for c in encounter.combatants.values() if (c.side == "foe") != foe and takes_turns(c)]
    options = defenses(fighter(encounter, attacker), encounter.rules)
    reckless = all(any(map(enemy.stance.has, STUNS)) for enemy in enemies) or all(
        option.why or not option.score or option.score.value <= POOR_DEFENSE for option in options
    )
    return next((a for a in advise(encounter, attacker, target, plan) if reckless or not a.all_out), None)
