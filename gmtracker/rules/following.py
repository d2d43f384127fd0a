"""What else changes when a skill on a sheet does."""

from msgspec.structs import replace

from gmtracker.rules.sheet import Sheet


def following(old: Sheet, new: Sheet) -> Sheet:
    """The edited sheet, with attacks and techniques raised or lowered along with the skills that they rest on."""
    before = {skill.name.casefold(): skill.level for skill in old.skills}
    shifts = {
        name: s.level - before[name] for s in new.skills if before.get(name := s.name.casefold(), s.level) != s.level
    }
    attacks = tuple(
        replace(attack, skill=attack.skill + shifts.get((attack.skill_name or attack.name).casefold(), 0))
        if attack.skill is not None and attack in old.attacks
        else attack
        for attack in new.attacks
    )
    was = {attack.label: attack.skill for attack in old.attacks if attack.skill is not None}
    for attack in new.attacks:
        if attack.skill is not None and (shift := attack.skill - was.get(attack.label, attack.skill)):
            shifts.setdefault((attack.skill_name or attack.name).casefold(), shift)
    if not shifts:
        return new
    skills = tuple(
        replace(skill, level=skill.level + shifts.get(skill.name.casefold().partition("(")[2].rstrip(")"), 0))
        if skill in old.skills
        else skill
        for skill in new.skills
    )
    return replace(new, attacks=attacks, skills=skills)
