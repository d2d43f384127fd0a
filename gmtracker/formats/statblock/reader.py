"""Stat blocks in any house style. Values are found by their labels; what is not understood goes to the notes."""

import re

from msgspec.structs import replace

from gmtracker.formats.armor_text import dr_traits, read_armor
from gmtracker.formats.defenses import with_defenses
from gmtracker.formats.implied import implied_body
from gmtracker.formats.notation import leading_int, plain_text, split_list
from gmtracker.formats.reading import Reading, Span, check_count
from gmtracker.formats.shield import Written
from gmtracker.formats.statblock.attacks import leftovers
from gmtracker.formats.statblock.blocks import Block, find_blocks
from gmtracker.formats.statblock.scan import Scan, unwrapped
from gmtracker.formats.statblock.tidy import PAGE_MARK, tidy
from gmtracker.formats.stated import ATTRIBUTES, stated_sheet, with_basic_damage, with_striking_st
from gmtracker.rules.body_plans import PLANS
from gmtracker.rules.sheet import Pool, Sheet, Skill, Spell
from gmtracker.rules.value import Refusal

MAX_TEXT = 300_000
MAX_LINES = 15_000
MAX_BLOCK = 30_000  # what is read of one creature's text; the rest can only be notes

_NUMBERS = (*ATTRIBUTES, "hp", "fp", "will", "per", "speed", "move", "sm", "dodge", "block", "encumbrance")
_PAGE_LINE = re.compile(rf"\n{{1,2}}{PAGE_MARK}(.*)(?:\n(?=\n))?")
_GEAR = re.compile(r"(?s)\b(?:Armou?r|Equipment|Gear):(.{1,600}?)(?=\n[A-Z][\w /]{1,30}:|\n\n|\Z)")
_GEAR_DR = re.compile(r"\bDR:? (\d{1,3}(?:/\d{1,3})?\*?)")
_NOT_BODY_ARMOR = re.compile(
    r"(?i)shield|buckler|cloak|helm|\b(?:cap|hat|coif)\b|boot|shoe|glove|gauntlet|sleeve|legging"
)


def read_blocks(text: str, file_stem: str) -> list[Reading]:
    """No readings if the text holds no stat block."""
    # Undoing ligatures lengthens the text, so that comes before measuring it.
    text = plain_text(text) if len(text) <= MAX_TEXT else text
    if len(text) > MAX_TEXT or len(text.splitlines()) > MAX_LINES:
        raise Refusal(
            f"It is over the limit for stat blocks: {MAX_TEXT:,} characters or {MAX_LINES:,} lines at a time."
        )
    text = tidy(text)
    blocks = find_blocks(text)
    check_count(len(blocks))
    readings: list[Reading] = []
    for block, end in zip(blocks, [*(block.start for block in blocks[1:]), len(text)], strict=False):
        name = text[block.title[0] : block.title[1]] if block.title else ""
        spare = f"{file_stem or 'Unnamed'} {len(readings) + 1}" if len(blocks) > 1 else file_stem or "Unnamed"
        try:
            readings.append(_read_block(text[block.start : end].rstrip(), block, name, spare))
        except Refusal as refusal:
            raise Refusal(f"{name or spare}: {refusal}") from None
    return readings


def _read_block(marked: str, block: Block, name: str, spare_name: str) -> Reading:
    start = block.scores - block.start
    # The page's own lines go last, so that a sentence can run on across the foot of a page.
    body = marked[:start].replace(PAGE_MARK, " ") + _PAGE_LINE.sub("", marked[start:])
    text = "\n".join([body, *_PAGE_LINE.findall(marked, start)])
    scan = Scan(body[: start + MAX_BLOCK], start, block.one_line)
    assumptions = scan.assumptions
    if block.title:
        scan.spans.append(Span(block.title[0] - block.start, block.title[1] - block.start, "name"))
    else:
        assumptions.append(f"It has no title, so it is called {spare_name}.")
    spans, notes = _account(text, scan)

    sheet = Sheet(
        name=name or spare_name,
        traits=tuple(dict.fromkeys(scan.lists["traits"])),
        skills=tuple(Skill(*row) for row in scan.levels["skills"]),
        spells=tuple(Spell(*row) for row in scan.levels["spells"]),
        pools=tuple(Pool(*row) for row in scan.levels["pools"]),
        styles=tuple(scan.lists["styles"]),
        familiar=tuple(scan.lists["familiar"]),
        notes=notes,
    )
    scores, current = _scores(scan)
    sheet = _with_armor(stated_sheet(sheet, scores, assumptions), scan)
    if damage := scan.scores.get("basic_damage"):
        thrust, _, swing = "".join(damage).partition("/")
        sheet = with_basic_damage(sheet, thrust, swing)
    elif not scan.is_own_export:
        sheet = with_striking_st(sheet)
    written = Written(scan.scores, scan.attacks, " ".join(scan.text[scan.start :].split()), scan.is_own_export)
    sheet = with_defenses(sheet, written, assumptions).checked()
    return Reading(
        sheet, tuple(dict.fromkeys(assumptions)), current.get("hp"), current.get("fp"), text=text, spans=spans
    )


def _scores(scan: Scan) -> tuple[dict[str, float | None], dict[str, int]]:
    """As `Sheet.stating` takes them; and the current HP and FP, where they are written like "7/12"."""
    scores: dict[str, float | None] = {}
    current = {}
    for key in filter(scan.scores.__contains__, _NUMBERS):
        written, remark = scan.scores[key]
        value = _number(key, written)
        maximum = leading_int(remark[1:]) if key in ("hp", "fp") and remark.startswith("/") else None
        if value is not None and maximum and value < maximum:
            current[key], value = int(value), maximum
        if key == "fp":
            scores[key] = value or None
        elif key in (*ATTRIBUTES, "move"):
            scores[key] = value or 0
        elif key == "sm" and remark.startswith("hex"):
            scan.assumptions.append("Its size is given in hexes, not as SM, so set that.")
        elif value is not None or key == "block":
            scores[key] = value
    return scores, current


def _account(text: str, scan: Scan) -> tuple[tuple[Span, ...], str]:
    """Every word ends up in a span, and every word that was not understood in the notes."""
    spans = sorted((span for span in scan.spans if span.end > span.start), key=lambda span: span.start)
    notes = list(scan.notes)
    for start, end in leftovers(text, 0, len(text), [(span.start, span.end) for span in spans]):
        spans.append(Span(start, end))
        notes.append((start, unwrapped(text[start:end]).strip("#• \n")))
    return tuple(sorted(spans, key=lambda span: span.start)), "\n".join(note for _, note in sorted(notes) if note)


def _number(key: str, written: str) -> float | None:
    """None for N/A or a dash."""
    found = re.search(r"-?\d[\d.,]*", written)
    if not found:
        return None
    digits = re.sub(r",(?=\d{3})", "", found[0]).replace(",", ".")
    return float(digits) if key == "speed" else int(float(digits))


def _with_armor(sheet: Sheet, scan: Scan) -> Sheet:
    named = [PLANS[name.lower()] for name in scan.lists["body"] if name.lower() in PLANS]
    if len(named) < len(scan.lists["body"]):
        scan.assumptions.append(
            f"The body plan {', '.join(scan.lists['body'])} is not one of ours; choose the nearest."
        )
    body = named[0] if named else implied_body(sheet.traits)
    body, hardened = read_armor(body, _written_dr(sheet, scan), scan.lists["armor"], scan.assumptions)
    return replace(sheet, body=body, traits=tuple(dict.fromkeys((*sheet.traits, *hardened))))


def _written_dr(sheet: Sheet, scan: Scan) -> list[str]:
    """Under its own label; failing that, as traits; failing that, beside the body armor in its equipment."""
    if "dr" in scan.scores:
        return [re.sub(r" (?=[/*,])", "", " ".join(scan.scores["dr"]))]
    natural = dr_traits(sheet.traits)
    for listing in _GEAR.findall(scan.text, scan.start):
        for start, end in split_list(listing, ",;"):
            item = " ".join(listing[start:end].split())
            if (found := _GEAR_DR.search(item)) and not _NOT_BODY_ARMOR.search(item[: found.start()]):
                if natural:
                    scan.assumptions.append(f"Its DR is that of its traits. Add {item[:80]!r} where it is worn.")
                    return natural
                scan.assumptions.append(f"Its DR is taken from {item[:80]!r}, for every location.")
                return [found[1]]
    return natural
