"""What a heavy blow does to the weapon that parries it (B376)."""

from gmtracker.encounter.blows import push
from gmtracker.encounter.log import WHO
from gmtracker.encounter.state import Exchange, Roll
from gmtracker.encounter.step import Step, Throw
from gmtracker.encounter.weapons import put_weapon
from gmtracker.rules.attempt import Attempt
from gmtracker.rules.defense import Option
from gmtracker.rules.plan import Plan
from gmtracker.rules.rolls import Result
from gmtracker.rules.weapon import Attack
from gmtracker.rules.weight import strain


def gives_way(step: Step, exchange: Exchange, attack: Attempt, option: Option, result: Result) -> bool:
    """Weigh the blow against a parry that the roll made good (B376). Whether the parry fails after all."""
    weapon, who = option.weapon, exchange.target
    load = strain(attack.matchup, attack.weapon, weapon, exchange.margin, result.margin) if weapon else None
    if not weapon or not load or not (load.risk or load.too_heavy):
        return False
    risk, beaten, working = load.risk, load.overwhelms, f"{float(load.pounds):g} lb ({load.weight.working})"
    if beaten:
        step.log("defense", f"The blow is too heavy for {WHO}'s parry", who, exchange.attacker, working=working)
        if weapon.natural:
            push(step, who, 1)
        else:
            put_weapon(step, who, weapon, "broken" if risk >= 6 else "dropped")
    if 0 < risk < 6 or (risk == 6 and not beaten):
        if not beaten:
            # The weight can tell the attacker's ST, so it goes in an entry that names him.
            template = f"The blow strains {WHO}'s {weapon.name}"
            step.log("defense", template, who, exchange.attacker, working=working, private=True)
        context = Exchange(who, who, Plan(weapon), by_us=exchange.by_us)
        step.owe(who, "breakage", context, label=f"{weapon.name} breaks on {risk} or less", amount=risk, on_table=True)
    return beaten


def settle_breakage(step: Step, roll: Roll, throw: Throw) -> None:
    weapon: Attack | None = roll.exchange.plan.weapon if roll.exchange else None
    assert weapon
    broken = not throw.passed if throw.total is None else throw.total <= roll.amount
    template = f"{WHO}'s {weapon.name} {'breaks' if broken else 'holds'}"
    working, cover = f"breaks on {roll.amount} or less", template if broken else ""
    step.log_roll("roll", template, roll.who, 0, throw, None, working=working, cover=cover, private=broken)
    if broken:
        put_weapon(step, roll.who, weapon, "broken", logged=False)
