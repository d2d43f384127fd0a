"""A forecast in words, as a table, and as JSON."""

from typing import Any

import msgspec

from gmtracker.forecast.caveats import caveats
from gmtracker.forecast.question import Question
from gmtracker.forecast.run import Forecast
from gmtracker.forecast.tactics import Tactics
from gmtracker.forecast.tally import Estimate, Tally

MOST_FIGHTS = 0.9


def interval(estimate: Estimate) -> str:
    return f"{100 * estimate.low:.1f} to {100 * estimate.high:.1f}"


def _chance(estimate: Estimate) -> str:
    return f"{estimate.value:6.1%} ({interval(estimate)})"


def length_words(tally: Tally, limit: int) -> str:
    mean, most = tally.rounds, tally.rounds_within(MOST_FIGHTS)
    unfinished = most >= limit and tally.verdicts["draw"]
    ending = f"fights are stopped after round {limit}" if unfinished else f"90% end by round {most}"
    return f"{mean.value:.1f} rounds on average ({mean.low:.1f} to {mean.high:.1f}); {ending}"


def start_words(question: Question) -> str:
    encounter = question.encounter
    if not encounter.round:
        return "from the start"
    acting = encounter.combatants.get(encounter.turn or 0)
    return f"from round {encounter.round}" + (f", {acting.name}'s turn" if acting else "")


def tactics_words(tactics: Tactics) -> str:
    words = [
        f"the party's attacks are {'focused' if tactics.party == 'focus' else 'spread'}",
        f"the foes' {'focused' if tactics.foes == 'focus' else 'spread'}",
        "defenders retreat" if tactics.retreat else "nobody retreats",
        f"foes flee when {tactics.flee}% are down" if tactics.flee else "foes never flee",
        *([f"reserves join in round {tactics.reserves}"] if tactics.reserves else []),
        f"a draw after {tactics.rounds} rounds",
    ]
    return "; ".join(words)


def findings(forecast: Forecast) -> list[str]:
    """What a comparison shows beyond chance, a sentence each."""
    question, base = forecast.question, forecast.tally
    if question.kind == "count":
        pairs = zip(question.scenarios, forecast.tallies, strict=True)
        tipping = next((scenario for scenario, tally in pairs if tally.chance_of("win").value < 0.5), None)
        if tipping:
            return [f"The party's chance falls below even at {tipping.label}."]
        sure = forecast.tallies[-1].chance_of("win").low > 0.5
        most = question.scenarios[-1].label
        return [f"The party is {'still' if sure else 'not surely'} the favourite against {most}."]
    sentences = []
    for scenario, other in list(zip(question.scenarios, forecast.tallies, strict=True))[1:]:
        measures = [("the party's chance of winning", base.chance_of("win"), other.chance_of("win"))]
        for who in question.watched:
            name = question.encounter.combatants[who].name
            measures.append((f"{name}'s chance of falling", base.falls(who), other.falls(who)))
            measures.append((f"{name}'s chance of dying", base.dies(who), other.dies(who)))
        changes = [f"{what} from {a.value:.1%} to {b.value:.1%}" for what, a, b in measures if a.differs_from(b)]
        shown = "; ".join(changes) or f"nothing that {base.fights:,} fights can tell from chance"
        sentences.append(f"“{scenario.label}” changes {shown}.")
    return sentences


def _table(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows]


def _fates(question: Question, tally: Tally) -> list[str]:
    combatants = question.encounter.combatants
    rows = [[combatants[who].name, _chance(tally.falls(who)), _chance(tally.dies(who))] for who in question.watched]
    return _table([["", " Falls", " Dies"], *rows, ["Any of them", "", _chance(tally.any_death)]])


def as_text(forecast: Forecast) -> str:
    question, tally = forecast.question, forecast.tally
    outcomes = (("The party wins", "win"), ("The party loses", "loss"), ("A draw", "draw"))
    blocks = [
        [
            f"{question.encounter.name}, {start_words(question)}. Rules: {question.encounter.rules.name}.",
            f"{tally.fights:,} fights, seed {question.seed}. In brackets, 95% intervals.",
        ],
        [
            *_table([[name, _chance(tally.chance_of(verdict))] for name, verdict in outcomes]),
            f"{length_words(tally, forecast.question.tactics.rounds)}.",
        ],
        _fates(question, tally),
    ]
    if question.kind != "fight":
        rows = [
            [scenario.label, _chance(each.chance_of("win")), _chance(each.any_death), f"{each.rounds.value:.1f}"]
            for scenario, each in zip(question.scenarios, forecast.tallies, strict=True)
        ]
        blocks += [_table([["", " The party wins", " A PC dies", "Rounds"], *rows]), findings(forecast)]
    blocks.append([f"Tactics: {tactics_words(question.tactics)}."])
    blocks.append(["Not modelled:", *(f"- {caveat}" for caveat in caveats(question.encounter, question.tactics))])
    return "\n\n".join("\n".join(block) for block in blocks)


def _measures(**estimates: Estimate) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, estimate in estimates.items():
        found |= {key: estimate.value, f"{key}_interval": [round(estimate.low, 6), round(estimate.high, 6)]}
    return found


def _results(question: Question, tally: Tally) -> dict[str, Any]:
    names = {who: question.encounter.combatants[who].name for who in question.watched}
    wins, losses, draws = map(tally.chance_of, ("win", "loss", "draw"))
    return {
        "fights": tally.fights,
        **_measures(party_wins=wins, party_loses=losses, draws=draws, any_death=tally.any_death, rounds=tally.rounds),
        "fights_by_rounds": {str(length): count for length, count in sorted(tally.lengths.items())},
        "party": [{"name": n, **_measures(falls=tally.falls(who), dies=tally.dies(who))} for who, n in names.items()],
    }


def as_json(forecast: Forecast) -> dict[str, Any]:
    question = forecast.question
    answer = _results(question, forecast.tally) | {
        "seed": question.seed,
        "rules": question.encounter.rules.name,
        "tactics": msgspec.structs.asdict(question.tactics),
        "not_modelled": [caveat._asdict() for caveat in caveats(question.encounter, question.tactics)],
    }
    if question.kind != "fight":
        pairs = zip(question.scenarios, forecast.tallies, strict=True)
        answer["scenarios"] = [{"label": scenario.label, **_results(question, tally)} for scenario, tally in pairs]
    return answer
