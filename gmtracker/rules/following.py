"""What else changes when ST or a skill on a sheet does."""

from msgspec.structs import replace

from gmtracker.rules.sheet import Sheet


def following(old: Sheet, new: Sheet) -> Sheet:
    return _following_skills(old, new) if old.st == new.st else _following_strength(old, _following_skills(old, new))


def _following_strength(old: Sheet, new: Sheet) -> Sheet:
    """Dice that the same edit states are taken as they are."""
    attacks = tuple(replace(a, damage=a.damage_at(old.st, new.st)) if a in old.attacks else a for a in new.attacks)
    stated = (new.thrust, new.swing)
    thrust, swing = old.stated_damage_at(new.st) if stated == (old.thrust, old.swing) else stated
    return replace(new, attacks=attacks, thrust=thrust, swing=swing)


def _following_skills(old: Sheet, new: Sheet) -> Sheet:
    """The edited sheet, with attacks and techniques raised or lowered along with the skills that they rest on."""
    # Only the rows that differ are compared, since a sheet may list one name twice.
    old_skills, new_skills = set(old.skills), set(new.skills)
    before = {skill.name.casefold(): skill.level for skill in old.skills if skill not in new_skills}
    shifts = {
        name: skill.level - before[name]
        for skill in new.skills
        if skill not in old_skills and before.get(name := skill.name.casefold(), skill.level) != skill.level
    }
    attacks = tuple(
        replace(attack, skill=attack.skill + shifts.get((attack.skill_name or attack.name).casefold(), 0))
        if attack.skill is not None and attack in old.attacks
        else attack
        for attack in new.attacks
    )
    was = {a.label: a.skill for a in old.attacks if a.skill is not None and a not in new.attacks}
    for attack in (attack for attack in new.attacks if attack not in old.attacks):
        if attack.skill is not None and (shift := attack.skill - was.get(attack.label, attack.skill)):
            shifts.setdefault((attack.skill_name or attack.name).casefold(), shift)
    if not shifts:
        return new
    skills = tuple(
        replace(skill, level=skill.level + shifts.get(skill.name.casefold().partition("(")[2].rstrip(")"), 0))
        if skill in old_skills
        else skill
        for skill in new.skills
    )
    return replace(new, attacks=attacks, skills=skills)
