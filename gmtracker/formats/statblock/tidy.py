"""Undo what copying from a PDF or a web page does to text."""

import re

from gmtracker.formats.notation import IN_QUARTERS, from_quarters
from gmtracker.formats.statblock.labels import HEADING, LABEL, NOTHING, SCORE

# Lines that belong to the page are marked with this while the rest is read, and then given back.
PAGE_MARK = "\f"

_SIGNS = str.maketrans("‐‑‒−⁄\t\v\f\x85\u2028\u2029", "----/ \n\n\n\n\n")
_REPAIRS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"\r\n?", "\n"),
        (r"\xad\n?|\x1b\[[\d;]{0,9}m|[\x00-\x08\x0e-\x1f\u200b\u2060\ufeff]", ""),
        (r"(?i:\[/?(?:b|i|u|code|quote)\])|`+|\*\*+|__+", ""),
        (r" {2,}", " "),
        (r"^[-=_|:+ ]{3,}$\n?", ""),
        (r"(?<![\w*])([*_])(?=[A-Za-z])([^*_\n]{1,80}[A-Za-z:)])\1(?![\w*])", r"\2"),
        (r"^ ?(?:> ?)+", ""),
        (r"^ ?[-*+•▪◦●] (?!Includes)", "• "),
        (r"[ |]+", " "),
        (r"^ | $", ""),
        (r"\n{3,}", "\n\n"),
        (r"(?<=\d)–|–(?= ?\d)|(?<=\w)–|(?<=: )–|–$|—(?=\d)", "-"),
        (r"¥(?= ?\d)|(?<=\d)\ufffd(?=\d)(?<=d\d\ufffd)", "×"),
        (r"(?<=\dd)[.\ufffd](?=\d)", "-"),
        (r"\b(\dd(?:[+-]\d)?)/(\dd(?:[+-]\d)?) (?!thr|sw)([a-z]{2,8})/([a-z]{2,8})\b", r"\1 \3 or \2 \4"),
        (r"(?<![a-z] )\bParry ?(\([A-Za-z /-]{1,30}\)):? (\d{1,2}[FU]?\*?)(?!\w)", r"Parry: \2 \1"),
    )
]
_WANTS_NUMBER = re.compile(rf"(?:\b(?:{LABEL}|Reach|Acc|Max|Range|RoF|Shots|Rcl|Bulk|1/2D|or):?|[-+(]|C,)$", re.I)
_SPEED_IN_QUARTERS = re.compile(rf"(?i)((?<!/)(?<!/ )\bSpeed:? ){IN_QUARTERS}")
_PAGE_NUMBER = re.compile(r"\d{1,3}")
_BARE_VALUE = re.compile(r"[+-]?\d[\d.]{0,5}(?![\d.'’]|,\d| ?(?:lb|points))")
_CAPITALS = re.compile(r"(?:\d{1,3} )?[A-Z][A-Z'’&:,. -]{3,60}(?: \d{1,3})?")
_LETTER_SPACED = re.compile(r"(?:\S{1,2} ){5,40}\S{1,3}")
_VALUE = rf"(?:[+-]?\d[\d./*]{{0,8}}|{NOTHING})"
_LABEL = re.compile(rf"(?i)(?:{LABEL})(?![a-z])")
_PART = r"(?:[+-]?\d{1,4}(?:\.\d{1,2})?[FU]?|-)"
_LABELS_THEN_VALUES = re.compile(rf"^((?:(?:{LABEL}):?\s){{2,20}})({_VALUE}(?:\s{_VALUE}){{1,19}})$", re.M | re.I)
# "DR/HP" is a shield's or a door's.
_SLASHED = re.compile(
    rf"(?<![\w/])(?!DR/)((?:{LABEL})(?: ?/ ?(?:{LABEL})){{1,7}}):? ({_PART}(?: ?/ ?{_PART}){{1,7}})(?![\w/])", re.I
)


def tidy(text: str) -> str:
    """`text` is already in NFKC form."""
    text = re.sub(r"(?im)^name\t", "Name: ", text).translate(_SIGNS)  # a table's row, copied
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    text = _SPEED_IN_QUARTERS.sub(lambda found: f"{found[1]}{from_quarters(found)}", text)
    text = _SLASHED.sub(lambda found: _paired(found, found[1].split("/"), found[2].split("/")), text)
    text = _LABELS_THEN_VALUES.sub(lambda found: _paired(found, _LABEL.findall(found[1]), found[2].split()), text)
    return "\n".join(_rejoined(_page_marked(text.split("\n")))).strip("\n")


def _paired(found: re.Match[str], labels: list[str], values: list[str]) -> str:
    """Labels that all come before their values: in the row above them in a table, or as in "HP/FP: 14/12"."""
    if len(labels) != len(values):
        return found[0]
    return " ".join(f"{label.strip()}: {value.strip()}" for label, value in zip(labels, values, strict=True))


def _page_marked(lines: list[str]) -> list[str]:
    marked, last, after_page_number = [], "", False
    for at, line in enumerate(lines):
        ahead = [*filter(None, lines[at + 1 : at + 5]), "", ""]
        if _PAGE_NUMBER.fullmatch(line):
            paged = after_page_number = _is_page_number(line, last, ahead[_is_capitals(ahead[0])])
        else:
            paged = _is_running_head(line, last, ahead[0]) or (after_page_number and _is_capitals(line))
            after_page_number = after_page_number and not line
        marked.append(PAGE_MARK + line if paged else line)
        last = last if paged or not line else line
    return marked


def _is_page_number(line: str, last: str, following: str) -> bool:
    """Not if a label is waiting for it, unless another number comes that is likelier to be the score."""
    if _WANTS_NUMBER.search(last[-30:]):
        return int(line) > int(following) if _PAGE_NUMBER.fullmatch(following) else bool(_BARE_VALUE.match(following))
    return not following.startswith((";", ",", ".", ")"))


def _is_capitals(line: str) -> bool:
    if not _CAPITALS.fullmatch(line):
        return False
    return not (SCORE.search(line) or HEADING.match(line) or re.fullmatch(f"(?:{LABEL}):?", line))


def _is_running_head(line: str, last: str, following: str) -> bool:
    if _LETTER_SPACED.fullmatch(line):
        return len(re.findall(r"\b[A-Za-z]\b", line)) > 4
    interrupts = last.endswith((";", ",", "-")) or following[:1].islower() or following.isdigit()
    numbered = line[:1].isdigit() or line[-1:].isdigit()
    return (numbered or (interrupts and not line.endswith((",", ".", ":")))) and _is_capitals(line)


def _rejoined(lines: list[str]) -> list[str]:
    """Join what a hyphen or sign at the end of a line split, even across the foot of a page."""
    joined: list[str] = []
    last = -1
    for line in lines:
        ending = joined[last][-4:] if last >= 0 else ""
        if not line or line.startswith(PAGE_MARK):
            joined.append(line)
        elif re.search(r"[^\W\d]-$", ending) and not re.search(r"\bpi-$", ending) and line[0].isalpha():
            joined[last] = (joined[last][:-1] if line[0].islower() else joined[last]) + line
        elif ending.endswith(("-", "+")) and line[0].isdigit() and not re.search(r"\bpi[-+]+$", ending):
            joined[last] += line
        elif 0 <= last < len(joined) - 1 and line[0].isdigit() and _WANTS_NUMBER.search(joined[last][-30:]):
            joined[last] += f" {line}"
        else:
            joined.append(line)
            last = len(joined) - 1
    return joined
