"""A few words for an action, for "Undo ..." and for the preview of a typed line. They never tell a roll's result."""

from gmtracker.encounter import actions as a
from gmtracker.encounter.state import Encounter
from gmtracker.encounter.waiting import label_of


def describe(encounter: Encounter, action: a.Action) -> str:
    def names(*ids: int) -> str:
        known = [encounter.combatants[who].name for who in ids if who in encounter.combatants]
        return ", ".join(known) if len(known) <= 2 else f"{len(known)} combatants"

    match action:
        case a.Several(actions, label):
            return label or "; ".join(describe(encounter, part) for part in actions[:3])
        case a.Add():
            return f"Add {action.name or action.sheet.name}" + f" x{action.copies}" * (action.copies > 1)
        case a.Remove(who):
            return f"Remove {names(*who)}"
        case a.Place(who):
            return f"Move {names(*who)}"
        case a.EditSheet(one):
            return f"Edit {names(one)}"
        case a.Set(who, field, value):
            return f"Set {names(*who)} {field} {str(value).lower() if isinstance(value, bool) else value}"
        case a.Next():
            return "Start the fight" if not encounter.round else "Next turn"
        case a.SetRules(rules):
            return f"Rules: {rules.name}"
        case a.Mark(who, condition) | a.Clear(who, condition):
            return f"{type(action).__name__} {names(*who)} {condition}"
        case a.Hurt(who, amount, pool) | a.Heal(who, amount, pool):
            return f"{type(action).__name__} {names(*who)} {amount} {pool.upper() if len(pool) == 2 else pool}"
        case a.SetWeapon(who, state, weapon):
            return f"{names(*who)}: {weapon or 'weapon'} {state}"
        case a.Reload(who):
            return f"{names(*who)} reloads"
        case a.Study(one, target, kind):
            return f"{names(one)} {'aims at' if kind == 'aim' else 'evaluates'} {names(target)}"
        case a.Release(one):
            return f"Release {names(one)}"
        case a.MakeAttack(one, targets):
            return f"{names(one)} attacks {names(*targets)}"
        case a.Defend(one, guard):
            return f"{names(one)}: {' '.join((guard.defense, *guard.techniques))}"
        case a.Hit(who, damage, location):
            return f"{names(*who)} hit for {damage} {location}".strip()
        case a.Check(who, name):
            return f"Roll {name} for {names(*who)}"
        case a.Answer() | a.Skip():
            roll = next((roll for roll in encounter.waiting if action.roll in (None, roll.id)), None)
            verb = "Skip" if isinstance(action, a.Skip) else "Roll"
            return f"{verb} for {names(roll.who)}: {label_of(encounter, roll)}" if roll else verb
        case a.RollDice(dice):
            return f"Roll {dice}"
    plain = {a.Sort: "Sort by Speed", a.Finish: "End the fight", a.Amend: "Change the attack"}
    return plain.get(type(action), type(action).__name__)
