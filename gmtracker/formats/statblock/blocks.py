"""Find each creature in a paste: where its attributes stand together, and the title above them."""

import re
from itertools import pairwise
from typing import NamedTuple

from gmtracker.formats.statblock.attacks import attack_at
from gmtracker.formats.statblock.labels import HEADING, SCORE, heading_key, is_attribute, score_key
from gmtracker.formats.statblock.tidy import PAGE_MARK

_NEAR = 120  # characters from one attribute to the next, with a grid's other columns between them
# How likely a line is to be a title, from the least.
_NUMBERED, _SHORT, _BESIDE_A_PAGE_NUMBER, _CAPITALISED, _MARKED, _LABELLED = range(1, 7)
_POINTS = re.compile(r"[ ,-]{0,3}[(\[]?-?\d{1,4}[ -](?:points?|pts?|cp)\.?[)\]]?$| ?\[-?\d{1,4}\]$", re.IGNORECASE)
# As in "I'd use a Cave Newt". A name such as "Keeper of the Gate" has small words too, but no verb.
_CHATTER = re.compile(r"\S+(?: [a-z'’]+)*? (?:used?|try|ran|run|made|is|was) (?:an?|the|my|this) (?=[A-Z])")
_NOT_A_TITLE = re.compile(r"(?i)[:;@]|^(?:by|posted|page|chapter)\b|\b(?:19|20)\d\d$|^\d+ comments?|[.,!?…]['\"’”]?$")
# Not "Inc.", which ends a publisher's line, nor one initial, which ends a wrapped attack: "Reach C."
_ENDS_ABBREVIATED = re.compile(r"\b(?:(?i:jr|sr|jnr|snr|esq|ph\.?d)|(?:[A-Z]\.)+[A-Z])\.$")
_RANK = re.compile(r"\b(?:Mrs|Sgt|Cpl|Pvt|Capt|Cpt|Maj|Col|Gen|Adm|Cdr|Cmdr|Prof|Rev|Insp|Det)\. $")


class Block(NamedTuple):
    """Offsets into the whole paste."""

    start: int
    title: tuple[int, int] | None
    scores: int
    one_line: bool  # the name is on the same line as the scores


def find_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    floor = 0
    for first, last in _anchors(text):
        scores = _widened(text, floor, first)
        line = text.rfind("\n", 0, scores) + 1
        # Several one-liners can share a line.
        title = _title_in_line(text, max(floor, text.rfind(")", floor, scores) + 1) if floor > line else line, scores)
        one_line = title is not None or text[scores - 1 : scores] == "("
        title = title or _title_above(text, floor, line)
        start = min(title[0] if title else line, scores) if blocks else 0
        start = max(start if one_line and floor > line else text.rfind("\n", 0, start) + 1, floor)
        blocks.append(Block(start, title, scores, one_line))
        floor = last
    return blocks


def _anchors(text: str) -> list[tuple[int, int]]:
    """Prose has numbers with the same labels, so the best evidence is taken first: all four attributes, from ST on."""
    scores = list(SCORE.finditer(text))
    attributes = [found for found in scores if is_attribute(found)]
    keys = [score_key(found) for found in attributes]
    taken: set[int] = set()
    anchors, in_prose = [], []
    for size, from_st in ((4, True), (4, False), (3, False)):
        for at in range(len(keys) - size + 1):
            run = attributes[at : at + size]
            if (from_st and keys[at] != "st") or len(set(keys[at : at + size])) < size:
                continue
            close = all(after.start() - before.end() < _NEAR for before, after in pairwise(run))
            rolls = sum(found["value"][0] == "-" and found["value"][-1].isdigit() for found in run) not in (0, size)
            if close and not rolls and taken.isdisjoint(range(at, at + size)):
                prose = re.search(r"\b[a-z]+,?\s\(?$", text[max(run[0].start() - 20, 0) : run[0].start()])
                if not prose or not _continues_sentence(text, run[0].start()):
                    taken.update(range(at, at + size))
                    anchors.append((run[0].start(), run[-1].end()))
                elif size == 4:
                    taken.update(range(at, at + size))
                    in_prose.append((run[0].start(), run[-1].end()))
    return sorted(anchors or in_prose) or _jottings(text, scores)


def _continues_sentence(text: str, at: int) -> bool:
    """A name such as "Giant rat" also ends in a small word, but is short."""
    line = text[max(at - 200, 0) : at].rstrip("\n").rpartition("\n")[2]
    verb = re.search(
        r"\b(?:has|have|had|with|is|are|to|use|uses|gets?|of|at|and)\s\(?$", line + " " * (line[-1:] != " ")
    )
    return bool(verb) or (len(line.split()) > 6 and text[at - 1] != "\n")


def _jottings(text: str, scores: list[re.Match[str]]) -> list[tuple[int, int]]:
    """With no attributes anywhere, three other scores side by side will do: "Goblin: HP 8, Dodge 8, DR 1"."""
    runs: list[list[re.Match[str]]] = []
    for found in scores:
        run = runs[-1] if runs else []
        adjoins = run and not text[run[-1].end() : found.start()].strip(" ,;.\n•*")
        if adjoins and score_key(found) not in map(score_key, run):
            run.append(found)
        else:
            runs.append([found])
    return [(run[0].start(), run[-1].end()) for run in runs if len(run) > 2]


def _widened(text: str, floor: int, first: int) -> int:
    """Take in other scores that stand just before the attributes on their line."""
    line = max(text.rfind("\n", 0, first) + 1, floor, first - 300)
    for found in reversed(list(SCORE.finditer(text, line, first))):
        if is_attribute(found) or text[found.end() : first].strip(" ,;"):
            break
        first = found.start()
    return first


def _title_in_line(text: str, start: int, end: int) -> tuple[int, int] | None:
    start = max(start, end - 200)
    prefix = text[start:end]
    heading = HEADING.search(prefix + "S")
    if heading and heading_key(heading) == "plain" and not prefix[heading.end() :].strip():
        prefix = prefix[: heading.start()]
    # Chatter can come first: "Here is one I ran last week: Bog Hag (ST 14".
    breaks = re.finditer(r"(?<!\b[A-Z][a-z])[:.!?] (?=\w)", prefix)
    lead = max((found.end() for found in breaks if not _RANK.search(prefix, 0, found.end())), default=0)
    lead = chatter.end() if (chatter := _CHATTER.match(prefix, lead)) else lead
    title = _trimmed(text, start + lead, start + len(prefix.rstrip(" ([{:;,.-–—")))
    return title if title and len(text[title[0] : title[1]].split()) <= 8 else None


def _title_above(text: str, floor: int, end: int) -> tuple[int, int] | None:
    """The likeliest title between the creature before and this one's scores."""
    start = max(floor, end - 5_000)
    lines = [(start + found.start(), found[0]) for found in re.finditer(r"(?m)^.*$", text[start:end])]
    best: tuple[int, tuple[int, int] | None] = (0, None)
    rating = 0
    for number, (at, line) in enumerate(lines):
        before = lines[number - 1][1] if number else ""
        after = lines[number + 1][1] if number + 1 < len(lines) else ""
        heading = HEADING.match(line.lstrip("#• "))
        if floor and (number == 0 or (line and _is_statistics(text, at, line))):
            best, rating = (0, None), 0
        elif not heading or heading.end() < len(line.lstrip("#• ")):
            title = _trimmed(text, at, at + len(line))
            # A line straight under a title is its subtitle.
            subtitle = rating if not (line.isupper() and before.isupper()) and PAGE_MARK not in before else 0
            rating = _rating(line, text[title[0] : title[1]], before, after) if title else 0
            if rating and rating >= best[0] and rating > subtitle:
                best = rating, title
    return best[1]


def _is_statistics(text: str, at: int, line: str) -> bool:
    at += len(line) - len(line.lstrip("#• "))
    heading, score = HEADING.match(text, at), SCORE.match(text, at)
    listed = heading and heading_key(heading) not in ("plain", "notes") and heading[0].endswith(":")
    return bool(listed or attack_at(text, at) or (score and not text[score.end() : score.end() + 2].strip().islower()))


def _rating(line: str, name: str, before: str, after: str) -> int:
    words = name.split()
    if len(words) > 8 or len(name) > 80 or not any(map(str.isalpha, name)) or line.startswith("•"):
        return 0
    if line.startswith("#"):
        return _MARKED
    if line.startswith(PAGE_MARK):
        return _NUMBERED if re.search(r"\d|\b\w \w \w\b", line) else _BESIDE_A_PAGE_NUMBER
    if line.lower().startswith("name:"):
        return _LABELLED
    capitals = all(not word[0].islower() for word in words if len(word) > 3) and not name[0].islower()
    undotted = name[:-1] if capitals and _ENDS_ABBREVIATED.search(name) else name
    if _NOT_A_TITLE.search(undotted) or before.endswith((";", ",")) or SCORE.match(name):
        return 0
    wraps = after[:1].islower() or bool(re.search(r"[a-z]$", before) and len(before) > 40)
    return (_SHORT if wraps else _CAPITALISED) if capitals else 0 if wraps or len(words) > 4 else _SHORT


def _trimmed(text: str, start: int, end: int) -> tuple[int, int] | None:
    line = text[start:end]
    lead = re.match(rf"(?i)[#•{PAGE_MARK} .,;]*(?:name: ?|\d{{1,2}}[.)] )?", line)
    name = _POINTS.sub("", line[lead.end() if lead else 0 :][:300].rstrip(" #:"))
    start += lead.end() if lead else 0
    return (start, start + len(name)) if name else None
