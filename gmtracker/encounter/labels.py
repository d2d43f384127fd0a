"""A few words for an action, for "Undo ..." and for the preview of a typed line. They never tell a roll's result."""

from gmtracker.encounter import actions as a
from gmtracker.encounter.edits import SWITCH_WORDS, field_of, field_words, value_words
from gmtracker.encounter.scene import Scene, fighter
from gmtracker.encounter.state import Encounter
from gmtracker.encounter.waiting import label_of
from gmtracker.rules.catalog import rows_of
from gmtracker.rules.conditions import condition_name
from gmtracker.rules.levels import named_roll


def describe(encounter: Encounter, action: a.Action, after: Scene) -> str:
    """What was typed may be an abbreviation, so names and values are read from the fight `after` it."""

    def names(*ids: int) -> str:
        known = [encounter.combatants[who].name for who in ids if who in encounter.combatants]
        return ", ".join(known) if len(known) <= 2 else f"{len(known)} combatants"

    match action:
        case a.Several(actions, label):
            return label or "; ".join(describe(encounter, part, after) for part in actions[:3])
        case a.Add():
            return f"Add {action.name or action.sheet.name}" + f" x{action.copies}" * (action.copies > 1)
        case a.Remove(who):
            return f"Remove {names(*who)}"
        case a.Place(who):
            return f"Move {names(*who)}"
        case a.EditSheet(one):
            return f"Edit {names(one)}"
        case a.Set(who) if who[0] in after.combatants:
            told = value_words(after.combatants[who[0]], field := field_of(action))
            if field in SWITCH_WORDS:
                return f"{names(*who)}: {told}"
            return f"Set {field_words(field)} of {names(*who)} to {told}"
        case a.Next():
            return "Start the fight" if not encounter.round else "Next turn"
        case a.SetRules(rules):
            return f"Rules: {rules.name}"
        case a.Mark(who, condition) | a.Clear(who, condition):
            return f"{type(action).__name__} {names(*who)} {condition_name(condition)}"
        case a.Hurt(who, amount, pool) | a.Heal(who, amount, pool):
            return f"{type(action).__name__} {names(*who)} {amount} {field_words(pool)}"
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
            defense = {"best": "Best defense", "none": "No defense"}.get(guard.defense, guard.defense.title())
            return (
                f"{names(one)}: {', '.join((defense, *(row.name for row in rows_of(after.rules, guard.techniques))))}"
            )
        case a.Hit(who, damage, location):
            return f"{names(*who)} hit for {damage} {location.replace('-', ' ')}".strip()
        case a.Check(who, name) if who[0] in after.combatants:
            return f"Roll {named_roll(fighter(after, who[0]), name)[0]} for {names(*who)}"
        case a.Answer() | a.Skip():
            roll = next((roll for roll in encounter.waiting if action.roll in (None, roll.id)), None)
            verb = "Skip" if isinstance(action, a.Skip) else "Roll"
            return f"{verb} for {names(roll.who)}: {label_of(encounter, roll)}" if roll else verb
        case a.RollDice(dice):
            return f"Roll {dice}"
    plain = {a.Sort: "Sort by Speed", a.Finish: "End the fight", a.Amend: "Change the attack"}
    return plain.get(type(action), type(action).__name__)
