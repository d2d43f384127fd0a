"""The words in which the window and every export put an entry's numbers."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from gmtracker.encounter.log import Entry
from gmtracker.reports.story import Account, Figure

SIDE_TITLES = {"pc": "The party", "ally": "Allies", "foe": "Foes"}
MOMENTS = {
    "death": "Death",
    "mortal": "Mortal wound",
    "unconscious": "Out cold",
    "collapse": "Collapse",
    "crippled": "Crippled",
    "critical": "Critical",
    "knockdown": "Knockdown",
}
NOTICE = "Made with GM Tracker, an unofficial game aid. GURPS is a trademark of Steve Jackson Games."
EMPTY_LOG = "Nothing has happened yet."


def round_title(number: int) -> str:
    return f"Round {number}" if number else "Before the fight"


def by_round(entries: Iterable[Entry]) -> Iterator[tuple[str, Iterator[Entry]]]:
    for number, group in groupby(entries, attrgetter("round")):
        yield round_title(number), group


def sentence(entry: Entry) -> str:
    return f"GM's note: {entry.text}" if entry.kind == "note" else entry.text


def roll_text(entry: Entry) -> str:
    """Such as "rolled 12 (3, 4, 5) vs 14". A roll that the table only called has just its target."""
    parts = []
    if entry.total is not None:
        parts.append(f"rolled {entry.total}")
    if len(entry.dice) > 1:
        parts.append(f"({', '.join(map(str, entry.dice))})")
    if entry.target is not None:
        parts.append(f"vs {entry.target}")
    return " ".join(parts)


def result_text(entry: Entry) -> str:
    """Such as "HP 3, FP 9"."""
    if entry.fp is None:
        return "" if entry.hp is None else f"HP {entry.hp}"
    return f"FP {entry.fp}" if entry.hp is None else f"HP {entry.hp}, FP {entry.fp}"


def numbers_text(entry: Entry) -> str:
    return "; ".join(filter(None, (roll_text(entry), result_text(entry))))


def health_text(figure: Figure) -> str:
    return figure.health if figure.hp is None else f"{figure.hp}/{figure.max_hp} HP, {figure.health}"


def conditions_text(figure: Figure, fits: Callable[[str], bool] = lambda text: True) -> str:
    """As many as fit, each whole, and then the number of the others."""
    words = (figure.absence, *(label for label, _ in figure.conditions))
    told = [word for word in words if word and word != figure.health]
    for count in range(len(told), 0, -1):
        text = ", ".join(told[:count]) + f", {len(told) - count} more" * (count < len(told))
        if count == 1 or fits(text):
            return text
    return ""


def state_text(figure: Figure) -> str:
    """Such as "3/12 HP, badly wounded, stunned"."""
    return ", ".join(filter(None, (health_text(figure), conditions_text(figure))))


def progress_text(account: Account) -> str:
    if not account.rounds:
        return "Ended without a fight" if account.finished else "Not yet begun"
    if not account.finished:
        return f"Still going in round {account.rounds}"
    return f"Over in {account.rounds} round{'s' * (account.rounds > 1)}"


def subtitle(account: Account) -> str:
    edition = "Players' edition" if account.for_players else ""
    return " · ".join(filter(None, (account.campaign, progress_text(account), f"Rules: {account.rules.name}", edition)))


def initials(name: str) -> str:
    """What stands in for a portrait: "Orc 12" is O12, and "Sir Aldric" SA."""
    words: list[str] = re.findall(r"\w+", name) or ["?"]
    last = "" if len(words) == 1 else words[-1][:3] if words[-1].isdigit() else words[-1][0]
    return (words[0][0] + last).upper()


def document_title(accounts: Sequence[Account]) -> str:
    return accounts[0].title if len(accounts) == 1 else accounts[0].campaign


def whole_text(entry: Entry) -> str:
    return "\n".join(filter(None, (sentence(entry), numbers_text(entry), entry.working)))
