"""The selected combatant's sheet, editable in place."""
