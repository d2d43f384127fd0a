"""What has happened to a member of the party outside a fight, carried into it."""

from msgspec.structs import replace

from gmtracker.encounter.log import WHO
from gmtracker.encounter.marks import afflict, relieve
from gmtracker.encounter.roster import announce_name, give_name
from gmtracker.encounter.state import Combatant
from gmtracker.encounter.step import Step
from gmtracker.rules.health import death_thresholds
from gmtracker.rules.stance import Crippled
from gmtracker.rules.value import compact


def carry_over(
    step: Step, who: int, healed: int, fate: str, crippled: tuple[Crippled, ...], spent: tuple[tuple[str, int], ...]
) -> None:
    """What has befallen him outside this fight. The HP that he `healed` there are already counted in his."""
    if healed > 0 or step[who].hp >= step[who].sheet.hp:
        _outlast_wounds(step, step[who], healed)
    for name in ("dead", "mortally wounded"):
        if (holds := name == fate) != step[who].stance.has(name):
            afflict(step, who, name) if holds else relieve(step, who, name)
            step.log("change", f"{WHO}: {'' if holds else 'no longer '}{name}", who)  # no turning point of this fight
    one = step[who]
    numbed = tuple(part for part in one.stance.crippled if part.turns is not None)
    if {*one.stance.crippled} != {*crippled, *numbed} or one.spent != spent:
        step.update(who, stance=replace(one.stance, crippled=crippled + numbed), spent=spent)


def _outlast_wounds(step: Step, one: Combatant, healed: int) -> None:
    """A death check goes with the multiple of -HP that it was for (B419), and the rest with the last of the injury."""
    his = [roll for roll in step.waiting_for((one.id,)) if roll.who == one.id]
    deepest_first = [roll for roll in reversed(his) if roll.kind == "death"]
    regained = len(death_thresholds(one.sheet, one.hp, one.hp - healed))
    step.drop_rolls(deepest_first[:regained] if one.hp <= -one.sheet.hp else deepest_first)
    if one.hp >= one.sheet.hp:
        step.drop_rolls([roll for roll in his if roll.kind == "knockdown"])
        if healed > 0:  # one who was never hurt can owe a roll to keep concentrating too, after a defense
            step.drop_rolls([roll for roll in his if roll.kind == "focus"])
            step.update(one.id, wounds=())


def carry_names_over(step: Step, names: dict[int, str]) -> None:
    """All at once, since names may have changed hands. One that somebody else keeps is not taken."""
    kept = {compact(one.name) for one in step.combatants.values() if one.id not in names}
    wanted = [compact(name) for name in names.values()]
    free = {who: name for who, name in names.items() if compact(name) not in kept and wanted.count(compact(name)) == 1}
    if free != names:
        carry_names_over(step, free)
        return
    for who, name in names.items():
        old = step[who].name
        give_name(step, who, name)
        announce_name(step, who, old)
