"""The log as Markdown and as plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gmtracker.encounter.state import SIDE_NAMES
from gmtracker.reports.story import Account
from gmtracker.reports.summary import tallies
from gmtracker.reports.wording import EMPTY_LOG, NOTICE, by_round, numbers_text, sentence, state_text, subtitle

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f]")
# Not every dialect of Markdown lets a backslash escape the last six, but all read entities.
_MARKDOWN = str.maketrans(
    {mark: f"\\{mark}" for mark in "\\`*_[]#{}"}
    | {"<": "&lt;", ">": "&gt;", "&": "&amp;", "|": "&#124;", "~": "&#126;", "$": "&#36;"}
)
_STARTS_A_LIST = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+](?:[-\s]|$)))")


def write_markdown(accounts: Sequence[Account]) -> bytes:
    return _file(line for account in accounts for line in _markdown(account))


def write_text(accounts: Sequence[Account]) -> bytes:
    return _file(line for account in accounts for line in _text(account))


def _file(lines: Iterable[str]) -> bytes:
    """Control characters go, so that showing the file cannot drive a terminal."""
    return _CONTROLS.sub("\ufffd", "\n".join([*lines, NOTICE, ""])).encode()


def _literal(text: str) -> str:
    return _STARTS_A_LIST.sub(r"\1\\", "<br>".join(text.strip().translate(_MARKDOWN).splitlines()))


def _markdown(account: Account) -> Iterator[str]:
    yield f"# {_literal(account.title)}\n\n{_literal(subtitle(account))}\n"
    if account.cast:
        yield "| Name | Side | State | Dealt | Taken |\n|---|---|---|--:|--:|"
        for figure, dealt, taken in tallies(account):
            cells = (_literal(figure.name), SIDE_NAMES[figure.side], _literal(state_text(figure)), dealt, taken)
            yield f"| {' | '.join(map(str, cells))} |"
        yield ""
    for title, entries in by_round(account.entries):
        yield f"## {title}\n"
        for entry in entries:
            text, numbers = _literal(sentence(entry)), numbers_text(entry)
            yield f"- **{text}**" if entry.kind == "turn" else f"- {text} *{numbers}*" if numbers else f"- {text}"
            if entry.working:
                yield f"    - {_literal(entry.working)}"
        yield ""
    if not account.entries:
        yield f"{EMPTY_LOG}\n"


def _indented(text: str, depth: int) -> str:
    """Later lines hang further in, so that none can pass for an entry or a heading."""
    return " " * depth + f"\n{' ' * (depth + 4)}".join(text.splitlines())


def _text(account: Account) -> Iterator[str]:
    title = " ".join(account.title.split())
    yield f"{title}\n{'=' * len(title)}\n{_indented(subtitle(account), 0)}\n"
    for figure, dealt, taken in tallies(account):
        side = SIDE_NAMES[figure.side]
        yield _indented(f"{figure.name} ({side}): {state_text(figure)}; dealt {dealt}, took {taken}", 2)
    for title, entries in by_round(account.entries):
        yield f"\n{title}\n{'-' * len(title)}"
        for entry in entries:
            numbers = numbers_text(entry)
            text = f"{sentence(entry)} [{numbers}]" if numbers else sentence(entry)
            yield _indented(text, 0 if entry.kind == "turn" else 2)
            if entry.working:
                yield _indented(entry.working, 6)
    yield "" if account.entries else f"\n{EMPTY_LOG}\n"
