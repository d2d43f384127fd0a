"""The lines that ask and change nothing: show, status and odds."""

from typing import Any

from gmtracker.encounter.language.exchange_verbs import attack
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.language.words import Words
from gmtracker.encounter.preview import Odds, odds
from gmtracker.encounter.state import Encounter, Roll
from gmtracker.encounter.views import prompt, row
from gmtracker.rules.rolls import percent
from gmtracker.rules.value import Forbidden


def _row(encounter: Encounter, who: int) -> Reply:
    seen = row(encounter, who)
    combatant = seen.combatant
    scores = {name: getattr(seen, name).score for name in ("sm", "move", "dodge", "parry", "block")}
    data: dict[str, Any] = {
        "name": combatant.name,
        "side": combatant.side,
        "hp": combatant.hp,
        "fp": combatant.fp,
        **{name: score and score.value for name, score in scores.items()},
        "shock": seen.shock,
        "posture": combatant.stance.posture,
        "maneuver": combatant.stance.maneuver or None,
        "conditions": list(seen.conditions),
        "labels": [chip.label for chip in seen.chips],
        "working": {name: score.working for name, score in scores.items() if score},
    }
    points = [f"HP {combatant.hp}/{combatant.sheet.hp}"] + [f"FP {combatant.fp}"] * (combatant.fp is not None)
    numbers = [f"{name.title()} {score.value}" for name, score in scores.items() if score and name != "sm"]
    return Reply(f"{combatant.name}: {', '.join(points + numbers + data['labels'])}", data)


def show(words: Words) -> Reply:
    replies = [_row(words.encounter, who) for who in words.who()]
    if len(replies) == 1:
        return replies[0]
    return Reply("\n".join(reply.text for reply in replies), {"rows": [reply.data for reply in replies]})


def _waiting(encounter: Encounter, roll: Roll) -> dict[str, Any]:
    seen = prompt(encounter, roll)
    name, target = encounter.combatants[roll.who].name, seen.score and seen.score.value
    return {"who": name, "kind": roll.kind, "target": target, "label": seen.label, "dice": seen.dice}


def status(words: Words) -> Reply:
    encounter = words.encounter
    turn = None if encounter.turn is None else encounter.combatants[encounter.turn].name
    order = [combatant.name for combatant in encounter.in_order() if not combatant.reserve]
    waiting = [_waiting(encounter, roll) for roll in encounter.waiting]
    lines = [f"Round {encounter.round}, {turn}'s turn" if turn else f"{encounter.name}: {encounter.status}"]
    lines += [f"Order: {', '.join(order)}"] * bool(order)
    for roll in waiting:
        needs = roll["dice"] if roll["target"] is None else f"against {roll['target']}"
        lines.append(f"Waiting: {roll['who']}, {roll['label']}, {needs}")
    data = {"round": encounter.round, "turn": turn, "order": order, "waiting": waiting, "rules": encounter.rules.name}
    return Reply("\n".join(lines), data)


def _odds_reply(seen: Odds, named: bool) -> Reply:
    """Unless a defense is named, the answer is for his highest, whatever it risks."""
    allowed = [way for way in seen.defenses if way.option.score and not way.option.why]
    if named:
        allowed = [way for way in seen.defenses if way.option == seen.chosen]
    best = max(allowed, key=lambda way: (way.option.rank, -way.lands), default=None)
    parries = [way for way in seen.defenses if way.option.weapon and way.option.score]
    parry = max(parries, key=lambda way: way.option.rank, default=None)
    defense = seen.resistance or (best and best.option.score)
    lands = best.lands if best else seen.lands
    data = {
        "skill": seen.skill.value,
        "defense": defense.value if defense else None,
        "lands": lands,
        "weight": seen.weight and float(seen.weight.pounds),
        "breaks": parry.risk.breaks if parry and seen.attack.weapon.flies_as in ("", "thrown") else 0,
        "injury": seen.injury,
        "working": {"skill": seen.skill.working, "defense": defense.working if defense else None},
    }
    against = f"against {defense.working}" if defense else "no defense"
    parts = [seen.skill.working, against, f"{'wins' if seen.resistance else 'lands'} {percent(lands)}", seen.inability]
    return Reply("; ".join(filter(None, parts)), data)


def odds_question(words: Words) -> Reply:
    action = attack(words)
    seen = odds(words.encounter, action)
    if seen.objection and not action.forced:
        raise Forbidden(f"{seen.objection}.")
    return _odds_reply(seen, named=action.guard.defense != "best")
