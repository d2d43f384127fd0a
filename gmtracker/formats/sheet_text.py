"""A sheet as plain text, laid out like a stat block so that it can be pasted back in."""

from gmtracker.rules.sheet import Sheet
from gmtracker.rules.weapon import Attack


def describe(sheet: Sheet) -> str:
    def line(*labels: str) -> str:
        values = ((label, getattr(sheet, label.lower())) for label in labels)
        return "; ".join(f"{label} {'N/A' if value is None else format(value, 'g')}" for label, value in values)

    lists = {
        "DR by location": armor_by_location(sheet),
        "Traits": sheet.traits,
        "Skills": [f"{skill.name}-{skill.level}" for skill in sheet.skills],
        "Spells": [f"{spell.name}-{spell.level}" for spell in sheet.spells],
        "Pools": [f"{pool.name} {pool.maximum}" for pool in sheet.pools],
        "Styles": sheet.styles,
        "Familiar with": sheet.familiar,
    }
    lines = [
        sheet.name,
        line("ST", "DX", "IQ", "HT"),
        line("HP", "Will", "Per", "FP", "Speed", "Move", "SM", "Encumbrance"),
        f"{line('Dodge', 'Parry', 'Block', 'DB')}; DR {sheet.body.torso.dr}",
        f"Body plan: {sheet.body.name}",
        *(describe_attack(sheet, attack) for attack in sheet.attacks),
        *(f"{label}: {'; '.join(rows)}" for label, rows in lists.items() if rows),
    ]
    return "\n".join([*lines, f"Notes: {sheet.notes}"] if sheet.notes else lines)


def armor_by_location(sheet: Sheet) -> list[str]:
    """The locations whose DR differs from the torso's, such as "Skull 4"."""
    usual = sheet.body.torso.dr
    return list(dict.fromkeys(f"{place.name} {place.dr}" for place in sheet.body.locations if place.dr != usual))


def describe_attack(sheet: Sheet, attack: Attack) -> str:
    """Such as "Broadsword (14): 2d+1 cut, Swing, Reach 1, Parry 10, 3 lb"."""
    details = [attack.damage or "no damage", "ignores DR" * attack.ignores_dr, attack.usage]
    if attack.range:
        details += attack.ranged_statistics
    else:
        score = sheet.parry_score(attack)
        parry = f"{score.value}{'F' * attack.fencing}{'U' * attack.unbalanced}" if score else "No"
        details += [attack.reach and f"Reach {attack.reach}", f"Parry {parry}"]
    details += ["" if attack.weight is None else f"{attack.weight:g} lb", "" if attack.ready else "not ready"]
    skill = "no roll" if attack.skill is None else attack.skill
    return f"{attack.name} ({skill}): {', '.join(filter(None, details))}"
