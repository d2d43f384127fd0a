"""Weapons in a fight: dropped, unready, broken, empty."""

from gmtracker.encounter.actions import Reload, SetWeapon
from gmtracker.encounter.checks import owe_check
from gmtracker.encounter.log import WHO
from gmtracker.encounter.marks import relieve
from gmtracker.encounter.scene import fighter
from gmtracker.encounter.state import Combatant, Exchange
from gmtracker.encounter.step import Step
from gmtracker.encounter.study import require_able, spend_turn, take_in_hand
from gmtracker.encounter.ties import sever
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.dice import DAMAGE_TYPES
from gmtracker.rules.fighter import LOST
from gmtracker.rules.memory import remembered
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal, slug
from gmtracker.rules.weapon import Attack

_VERBS = {"ready": "readies", "unready": "must ready", "dropped": "drops", "broken": "breaks"}


def _spelled(text: str) -> str:
    return slug(text.replace("(", " ").replace(")", " "))


@remembered
def find_attack(sheet: Sheet, name: str) -> Attack:
    """By name and damage type ("sword imp"); or by name, usage, both, or the beginning of a word of those."""
    wanted = _spelled(name)

    def spellings(attack: Attack) -> list[str]:
        return [_spelled(text) for text in (attack.name, attack.label, attack.usage)]

    for attack in sheet.attacks:
        kinds = (word for kind in attack.damage.split()[1:2] for word in (kind, DAMAGE_TYPES.get(kind, kind)))
        if wanted in (_spelled(f"{attack.name} {kind}") for kind in kinds):
            return attack
    for matches in (
        lambda text: text == wanted or text.replace("-", "") == wanted,
        lambda text: text.startswith(wanted),
        lambda text: f"-{wanted}" in text,
    ):
        found = [attack for attack in sheet.attacks if wanted and any(map(matches, spellings(attack)))]
        # Others may answer to an attack's own name too, by their usage or in another case.
        found = [attack for attack in found if attack.name == name] or found
        found = [attack for attack in found if _spelled(attack.label) == wanted] or found
        if len(names := dict.fromkeys(attack.name for attack in found)) > 1 and not matches(slug(found[0].usage)):
            raise Refusal(f"{name!r} could be {' or '.join(names)}.")
        if found:
            return found[0]
    listed = ", ".join(dict.fromkeys(attack.label for attack in sheet.attacks)) or "none"
    raise Refusal(f"{sheet.name} has no attack {name!r}. Attacks: {listed}.")


def shots_left(combatant: Combatant, weapon: Attack) -> int | None:
    return weapon.shots_left(combatant.fired)


def loose(step: Step, who: int, weapon: Attack, shots: int) -> None:
    """A melee weapon that is thrown leaves his hand, and any other uses up its shots."""
    if weapon.flies_as == "thrown" and any(a.name == weapon.name and not a.range for a in step[who].sheet.attacks):
        put_weapon(step, who, weapon, "dropped", logged=False)
    elif weapon.shots:
        fired = dict(step[who].fired)
        fired[weapon.name] = min(weapon.shots, fired.get(weapon.name, 0) + shots)
        step.update(who, fired=tuple(fired.items()), reloading=0)


def _lose_contact(step: Step, who: int, weapon: Attack) -> None:
    """Losing the weapon that is engaged gets out of any blade contact, and spoils an Aim."""
    if weapon.natural or weapon.shield:
        return
    me = fighter(step, who)
    # With none that is ready, it is the unready one that he held.
    if held := weapon.name in ((me.engaged_weapon or weapon).name, me.stance.in_hand):
        step.unbond([bond for bond in step.bonds if bond.by == who and bond.kind == "aim"])
    if not (weapon.name == me.blade.name if me.blade and me.blade != me.engaged_weapon else held):
        return
    mine = [bond for bond in step.bonds if bond.by == who and BONDS[bond.kind].blade]
    theirs = [bond for bond in step.bonds if bond.on == who and BONDS[bond.kind].blade and BONDS[bond.kind].contact]
    sever(step, mine + theirs)
    for bond in mine + theirs:
        if check := BONDS[bond.kind].on_drop:
            other = bond.on if bond.by == who else bond.by
            owe_check(step, other, check, Exchange(other, who))


def put_weapon(step: Step, who: int, weapon: Attack, state: str, *, logged: bool = True) -> None:
    if state in LOST and step.bonds:
        _lose_contact(step, who, weapon)
    elif state == "ready" and step[who].stance.has("weapon out of reach"):
        relieve(step, who, "weapon out of reach")
    states = dict(step[who].stance.weapons) | {weapon.name: state}
    if state == ("ready" if weapon.ready else "unready"):
        del states[weapon.name]
    step.restance(who, weapons=tuple(states.items()))
    if logged:
        step.log("change", f"{WHO} {_VERBS[state]} {weapon.name}", who)


def drop_everything(step: Step, who: int, held: Attack | None = None) -> None:
    """What was in hand falls. His other weapons must be drawn, and a strapped shield stays (B420)."""
    me = fighter(step, who)
    fumbled = (a for a in me.sheet.attacks if a.name == me.stance.in_hand and me.weapon_state(a) == "unready")
    if main := held or next(fumbled, me.engaged_weapon):
        put_weapon(step, who, main, "dropped")
        for attack in me.sheet.attacks:
            if not (attack.natural or attack.shield or attack.name == main.name) and me.weapon_state(attack) == "ready":
                put_weapon(step, who, attack, "unready", logged=False)


def set_weapon(step: Step, action: SetWeapon) -> None:
    found = {who: step[who] for who in step.each(action.who)}
    for who in found:
        me, before = fighter(step, who), step[who]
        if action.weapon and not (slug(action.weapon) == "shield" and before.stance.has("shield unready")):
            weapon = find_attack(me.sheet, action.weapon)
            put_weapon(step, who, weapon, action.state)
            if action.state == "ready" and not weapon.natural and not weapon.shield:
                take_in_hand(step, who, weapon.name)
        elif action.state == "ready":
            lost = {a.name: a for a in me.sheet.attacks if a.ready and me.weapon_state(a) in ("dropped", "unready")}
            for weapon in () if action.weapon else lost.values():
                put_weapon(step, who, weapon, "ready")
            if before.stance.has("shield unready"):
                relieve(step, who, "shield unready")
                step.log("change", f"{WHO} readies the shield", who)
        elif me.engaged_weapon:
            put_weapon(step, who, me.engaged_weapon, action.state)
    if action.state in LOST:
        # Of two who drop their blades together, neither has one left to take advantage.
        checks = {kind.on_drop for kind in BONDS.values()}
        step.drop_rolls([r for r in step.rolls() if r.who in found and r.kind == "check" and r.key in checks])
    if not action.weapon and all(step[who] == before for who, before in found.items()):
        raise Refusal("There is nothing to ready." if action.state == "ready" else "There is no weapon in hand.")


def reload(step: Step, action: Reload) -> None:
    for who in step.each(action.who):
        combatant = step[who]
        fired = dict(combatant.fired)
        usual = combatant.stance.in_hand if combatant.stance.in_hand in fired else next(iter(fired), "")
        name = find_attack(combatant.sheet, action.weapon).name if action.weapon else usual
        if name not in fired:
            raise Refusal(f"{combatant.name} has nothing to reload.")
        usages = [attack for attack in combatant.sheet.attacks if attack.name == name]
        if not action.at_once:
            if not action.forced:
                require_able(step, who, usages)
            take_in_hand(step, who, name)
            spend_turn(step, who, "ready")
        needed = max((attack.reload for attack in usages), default=0)
        done = step[who].reloading + 1
        if action.at_once or done >= needed:
            singly = not action.at_once and any(attack.reload_each for attack in usages)
            fired[name] = fired[name] - 1 if singly else 0
            step.update(who, fired=tuple([gone for gone in fired.items() if gone[1]]), reloading=0)
            step.log("change", f"{WHO} has {'put a shot in' if fired[name] else 'reloaded'} {name}", who, private=True)
        else:
            step.update(who, reloading=done)
            step.log("change", f"{WHO} is reloading {name}", who, working=f"{done} of {needed} turns", private=True)
