"""The labels under a combatant's name: everything about him that is not a number in the list."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gmtracker.encounter.log import WHOM
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.encounter.weapons import shots_left
from gmtracker.rules.bonds import BONDS
from gmtracker.rules.conditions import CONDITIONS, Condition, rule_of
from gmtracker.rules.fighter import Fighter

Tone = Literal["danger", "warning", "info"]


class Chip(NamedTuple):
    """`condition` is what `Clear` takes to remove it, or "" if it follows from something else."""

    label: str
    tone: Tone
    summary: str = ""
    condition: str = ""
    other: int = 0  # the combatant whom the label names, if any
    public: str = ""  # what onlookers could see of it, with WHOM for `other`; "" for nothing


def _condition(held: Condition) -> Chip:
    rule = rule_of(held.name)
    changes = ", ".join(f"{amount:+d} {stat}" for stat, amount in held.modifiers)
    timer = "" if held.turns is None else f" ({held.turns})" if held.turns else " (ends now)"
    summary = "; ".join(filter(None, (rule.summary, changes, "until the next turn" * held.until_turn)))
    harmful = any(amount < 0 for _, amount in (*rule.modifiers, *held.modifiers))
    tone: Tone = "danger" if rule.stunned or rule.helpless else "warning" if harmful else "info"
    # Only the GM knows whether a condition of his own can be seen.
    return Chip(held.label + timer, tone, summary, held.name, public=held.label if held.name in CONDITIONS else "")


def _bonds(encounter: Encounter, combatant: Combatant) -> Iterator[Chip]:
    who = combatant.id
    for bond in (*encounter.bonds, *combatant.covers):
        kind = BONDS[bond.kind]
        label, other = (kind.holder, bond.on) if bond.by == who else (kind.held if bond.on == who else "", bond.by)
        if label:
            words = {"part": bond.part.lower(), "amount": bond.amount}
            summary = "; ".join(rule_of(name).summary for name in kind.confers if bond.on == who)
            public = label.format(other=WHOM, **words) if kind.contact else ""
            label = label.format(other=encounter.combatants[other].name, **words)
            yield Chip(label, "warning" if kind.contact else "info", summary, other=other, public=public)


def _parts(me: Fighter) -> Iterator[Chip]:
    for part in me.stance.crippled:
        label = " ".join(part.told)
        yield Chip(label, "danger", "B421", part.name, public=label)


def _gear(combatant: Combatant, me: Fighter) -> Iterator[Chip]:
    dropped = any(state == "dropped" for _, state in combatant.stance.weapons)
    for name, state in combatant.stance.weapons:
        if state != "ready" and not (dropped and state == "unready"):
            summary = "" if state == "broken" else "A Ready maneuver takes it up again"
            yield Chip(f"{name} {state}", "warning", summary, public=f"weapon {state}")
    for name, _ in combatant.fired:
        if weapon := next((attack for attack in me.sheet.attacks if attack.name == name and attack.shots), None):
            left = shots_left(combatant, weapon)
            yield Chip(f"{name} {left}/{weapon.shots}", "info" if left else "warning", "Shots left")


def chips(encounter: Encounter, combatant: Combatant, me: Fighter) -> tuple[Chip, ...]:
    """The gravest first."""
    stance = combatant.stance
    found = [_condition(held) for held in stance.conditions]
    if stance.has("dead"):
        return tuple(chip for chip in found if chip.condition == "dead")
    if stance.out:
        return (*sorted(found, key=_gravity), *_bonds(encounter, combatant), *_parts(me))
    if me.reeling:
        found.append(Chip("reeling", "warning", "Low HP halves Move and Dodge (B419)", public="reeling"))
    if me.tired:
        found.append(Chip("tired", "warning", "Low FP halves Move, Dodge and ST (B426)", public="tired"))
    if me.stance.has("blind") and not stance.has("blind"):
        found.append(Chip("blind", "warning", rule_of("blind").summary, public="blind"))
    if stance.posture != "standing":
        summary = f"{me.posture.attack:+d} to melee attacks, {me.posture.defense:+d} to defenses (B551)"
        found.append(Chip(stance.posture, "warning", summary, public=stance.posture))
    if me.shock:
        found.append(
            Chip(f"shock {me.shock}", "warning", "To DX, IQ and skills, through the next turn (B419)", "shock")
        )
    if stance.maneuver not in ("", "aim", "evaluate"):
        found.append(Chip(me.maneuver.name, "info", f"{me.maneuver.summary} ({me.maneuver.source})"))
    found += _bonds(encounter, combatant)
    found += _parts(me)
    found += _gear(combatant, me)
    return tuple(sorted(found, key=_gravity))


def _gravity(chip: Chip) -> int:
    return ("danger", "warning", "info").index(chip.tone)
