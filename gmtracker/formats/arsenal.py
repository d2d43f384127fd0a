"""The order of an imported creature's attacks. The first is the default, so it must be the one he would use."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmtracker.rules.sheet import MAX_ROWS, Sheet
from gmtracker.rules.value import within
from gmtracker.rules.weapon import Attack

# What everyone has, and character builders therefore list for everyone.
_LAST_RESORTS = frozenset({"natural attacks", "punch", "kick", "bite", "brawling", "karate", "boxing"})


def armed(sheet: Sheet, attacks: Iterable[Attack]) -> Sheet:
    """The sheet with these attacks, less repeats. A spare of a weapon that is in hand is the same weapon."""
    distinct = list(dict.fromkeys(attacks))
    within("The number of attacks", len(distinct), 0, MAX_ROWS)
    in_hand = {attack.name for attack in distinct if attack.ready}
    learned = {name.partition(" (")[0] for name, _ in sheet.levels} - {"Innate Attack"}

    def rank(attack: Attack) -> tuple[bool, int, int, bool]:
        spell_or_technique = attack.unarmed and attack.name.partition(" (")[0] in learned
        if attack.skill is None or sheet.damage(attack.damage) is None:
            tier = 5
        elif attack.shield or spell_or_technique or attack.uses("cloak"):
            tier = 4
        elif attack.name.lower() in _LAST_RESORTS:
            tier = 3
        else:
            tier = 2 if attack.range else int(attack.unarmed)
        return not attack.ready, tier, -(attack.skill or 0), attack.parry_adjust is None

    weapons: dict[str, list[Attack]] = {}
    for attack in sorted(distinct, key=rank):
        if attack.ready or attack.name not in in_hand:
            weapons.setdefault(attack.name, []).append(attack)
    return replace(sheet, attacks=tuple(attack for modes in weapons.values() for attack in modes))
