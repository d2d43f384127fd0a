"""Which rows an edit of a sheet has changed, and what else changes when ST or a skill does."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from msgspec.structs import replace

from gmtracker.rules.sheet import Sheet, Skill
from gmtracker.rules.weapon import Attack

# Skills in their own right, though their specialty names a weapon as a technique's does.
_NO_TECHNIQUES = ("thrown weapon", "fast-draw", "guns", "gunner", "beam weapons", "liquid projector", "innate attack")


def successors[Row: Hashable](
    old: tuple[Row, ...], new: tuple[Row, ...], *keys: Callable[[Row], Hashable]
) -> dict[Row, Row]:
    """What each edited row became, by the first of the `keys` that it shares with a new one.

    Only the rows that differ are compared, since a sheet may list one name, or one whole row, twice.
    """
    if old == new:
        return {}
    gone, come, found = Counter(old) - Counter(new), Counter(new) - Counter(old), {}
    for key in keys:
        free = defaultdict(list)
        for row in come.elements():
            free[key(row)].append(row)
        for row in gone:
            if row not in found and (alike := free[key(row)]):
                found[row] = alike.pop(0)
                come[found[row]] -= 1
    return found


def edited_attacks(old: Sheet, new: Sheet) -> dict[Attack, Attack]:
    return successors(
        old.attacks,
        new.attacks,
        lambda attack: (attack.label, not attack.range),
        lambda attack: attack.name,
        lambda attack: replace(attack, name="", skill=None),
    )


def _skill_of(attack: Attack) -> str:
    return (attack.skill_name or attack.name).casefold()


def _best(sheet: Sheet, skill: str) -> int | None:
    return max((a.skill for a in sheet.attacks if a.skill is not None and _skill_of(a) == skill), default=None)


def _base_of(technique: Skill) -> str:
    name, _, specialty = technique.name.casefold().partition("(")
    return "" if name.startswith(_NO_TECHNIQUES) else specialty.rstrip(")")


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
    edited = successors(old.skills, new.skills, lambda skill: skill.name.casefold())
    shifts = {now.name.casefold(): now.level - was.level for was, now in edited.items() if now.level != was.level}
    # An attack stands for its skill too. Of several, the best does, so that raising each in turn counts once.
    bases = dict(shifts)
    for skill in {_skill_of(now) for was, now in edited_attacks(old, new).items() if now.skill != was.skill}:
        if (before := _best(old, skill)) is not None and (after := _best(new, skill)) is not None:
            bases.setdefault(skill, after - before)
    if not any(bases.values()):
        return new
    old_skills, old_attacks = set(old.skills), set(old.attacks)
    moved = {skill: by for skill in new.skills if skill in old_skills and (by := bases.get(_base_of(skill)))}
    shifts |= {technique.name.casefold(): by for technique, by in moved.items()}
    attacks = tuple(
        replace(attack, skill=attack.skill + shifts.get(_skill_of(attack), 0))
        if attack.skill is not None and attack in old_attacks
        else attack
        for attack in new.attacks
    )
    skills = tuple(replace(skill, level=skill.level + moved.get(skill, 0)) for skill in new.skills)
    return replace(new, attacks=attacks, skills=skills)
