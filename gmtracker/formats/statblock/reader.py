"""Stat blocks in any house style. Values are found by their labels; what is not understood goes to the notes."""

import re
import unicodedata

from msgspec.structs import replace

from gmtracker.formats.armor_text import read_armor
from gmtracker.formats.implied import implied_body, with_attacks
from gmtracker.formats.notation import leading_int
from gmtracker.formats.reading import Reading, Span, check_count
from gmtracker.formats.statblock.attacks import leftovers
from gmtracker.formats.statblock.blocks import Block, find_blocks
from gmtracker.formats.statblock.scan import Scan, unwrapped
from gmtracker.formats.statblock.tidy import PAGE_MARK, tidy
from gmtracker.formats.stated import ATTRIBUTES, stated_sheet, with_basic_damage
from gmtracker.rules.body_plans import PLANS
from gmtracker.rules.sheet import Pool, Sheet, Skill, Spell
from gmtracker.rules.value import Refusal

MAX_TEXT = 300_000
MAX_LINES = 15_000
MAX_BLOCK = 30_000  # what is read of one creature's text; the rest can only be notes

_NUMBERS = (*ATTRIBUTES, "hp", "fp", "will", "per", "speed", "move", "sm", "dodge", "block", "encumbrance")
_PAGE_LINE = re.compile(rf"\n{{1,2}}{PAGE_MARK}(.*)(?:\n(?=\n))?")
_DR_TRAIT = re.compile(r"(?i)(?:DR|Damage Resistance):? ?(\(.*\) )?(\d.*)")
_SHIELD = re.compile(r"\bDB:?\s?\+?(\d)\b|\+\s?(\d)\sDB\b")


def read_blocks(text: str, file_stem: str) -> list[Reading]:
    """No readings if the text holds no stat block."""
    # Undoing ligatures lengthens the text, so that comes before measuring it.
    text = unicodedata.normalize("NFKC", text) if len(text) <= MAX_TEXT else text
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
    if both := scan.scores.get("parry_block"):
        second = re.match(r"/(\d+)", both[1])
        scan.scores = {"parry": both, "block": (second[1], "") if second else both} | scan.scores
    scores = {key: _number(key, scan.scores[key][0]) for key in _NUMBERS if key in scan.scores}
    absent = {key: 0 for key in (*ATTRIBUTES, "move") if scores.get(key, 0) is None}
    scores = {key: value for key, value in scores.items() if value is not None or key in ("fp", "block")} | absent
    sheet = stated_sheet(sheet, scores | ({"fp": None} if scores.get("fp") == 0 else {}), assumptions)
    if damage := scan.scores.get("basic_damage"):
        thrust, _, swing = "".join(damage).partition("/")
        sheet = with_basic_damage(sheet, thrust, swing)
    sheet = _with_shield(_with_armor(sheet, scan), scan)
    sheet = with_attacks(sheet, scan.attacks, scan.scores.get("parry"), assumptions)
    return Reading(sheet.checked(), tuple(dict.fromkeys(assumptions)), text=text, spans=spans)


def _account(text: str, scan: Scan) -> tuple[tuple[Span, ...], str]:
    """Every word ends up in a span, and every word that was not understood in the notes."""
    spans = sorted((span for span in scan.spans if span.end > span.start), key=lambda span: span.start)
    notes = list(scan.notes)
    for start, end in leftovers(text, 0, len(text), [(span.start, span.end) for span in spans]):
        spans.append(Span(start, end))
        notes.append((start, unwrapped(text[start:end]).strip("#• \n")))
    return tuple(sorted(spans, key=lambda span: span.start)), "\n".join(note for _, note in sorted(notes) if note)


def _number(key: str, written: str) -> float | None:
    """None for N/A or a dash. Only SM can be negative: in "ST-12" the dash is a separator."""
    found = re.search(r"\d[\d.,]*", written)
    if not found:
        return None
    digits = re.sub(r",(?=\d{3})", "", found[0]).replace(",", ".")
    value = float(digits) if key == "speed" else int(float(digits))
    return -value if key == "sm" and written[0] in "-.\ufffd" else value


def _with_armor(sheet: Sheet, scan: Scan) -> Sheet:
    named = [PLANS[name.lower()] for name in scan.lists["body"] if name.lower() in PLANS]
    if len(named) < len(scan.lists["body"]):
        scan.assumptions.append(
            f"The body plan {', '.join(scan.lists['body'])} is not one of ours; choose the nearest."
        )
    as_traits = [f"{found[2]} {found[1] or ''}" for trait in sheet.traits if (found := _DR_TRAIT.fullmatch(trait))]
    written = (
        re.sub(r" (?=[/*,])", "", " ".join(scan.scores["dr"]))
        if "dr" in scan.scores
        else as_traits[0]
        if as_traits
        else ""
    )
    body = named[0] if named else implied_body(sheet.traits)
    body, hardened = read_armor(body, written, scan.lists["armor"], scan.assumptions)
    return replace(sheet, body=body, traits=tuple(dict.fromkeys((*sheet.traits, *hardened))))


def _with_shield(sheet: Sheet, scan: Scan) -> Sheet:
    """The defenses stay as they are written, so DB is set only where they leave it out."""
    if "db" in scan.scores and not scan.scores["db"][1]:
        return replace(sheet, db=leading_int(scan.scores["db"][0]) or 0)
    found = _SHIELD.search(scan.text)
    if not found or not (db := int(found[1] or found[2])):
        return sheet
    around = scan.text[max(found.start() - 60, 0) : found.end() + 60].lower()
    excluded = re.search(r"(?:not|n't|n’t)\s(?:\w+\s)?(?:includ|count|add|figur)|exclud|without|\+\s?db\b", around)
    included = not excluded and re.search(r"includ|already|counted|figured", around)
    if included or (not excluded and sheet.dodge_adjust >= db):
        reason = "as the text says" if included else "going by its Dodge"
        scan.assumptions.append(
            f"DB {db} is already in its defenses, {reason}, so DB is left at 0. For attacks from the side and "
            f"for scaled stunning, set DB to {db} and lower each defense by {db}."
        )
        return sheet
    if not excluded:
        scan.assumptions.append(f"DB {db} is taken as not yet counted in its defenses, and is added to them.")
    return replace(sheet, db=db)
