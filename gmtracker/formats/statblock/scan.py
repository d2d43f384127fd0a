"""Walk through one stat block from its scores on, noting what each stretch of it says."""

import re

from gmtracker.formats.notation import split_list
from gmtracker.formats.reading import Span
from gmtracker.formats.statblock.attacks import Listed, attack_at, leftovers, read_attack_line
from gmtracker.formats.statblock.labels import HEADING, SCORE, heading_key, score_key
from gmtracker.formats.trait_names import book_traits
from gmtracker.rules.traits import recognise

_FILLER = re.compile(r"[\s;,.•#)\]/]*")
_BREAK = re.compile(r"\n[\s•#]*|(?<=[.!])[ ]+")
_COST = r"(?:\s?\[[+-]?\d{1,4}\*?\])"
_PLACES = r"torso|body|head|skull|face|neck|eyes?|limbs?|arms?|legs?|hands?|feet|wings?|tail|vitals|groin|elsewhere"
_REMARK = re.compile(
    rf"(?:[FU]\b|\*+|[†‡]|/\d{{1,4}}\b|\s?\+\s?(?:DB\b|\d\b)|{_COST}|\s?\((?:[^()]|\([^()]*\)){{1,150}}\)"
    r"|\s(?:lbs?\b\.?|tons?\b|kg\b|hex(?:es)?\b|flexible\b|unarmed\b|flying\b|ground\b)){0,8}"
)
_MORE_DR = re.compile(
    rf"(?i)(?:\s(?:on\s(?:the\s)?)?(?:{_PLACES})\b(?:\sonly)?)?"
    rf"(?:,\d{{1,3}}\b(?!d)|[,;]\s(?:DR\s)?\d{{1,3}}(?:/\d{{1,3}})?\*?\s(?:\([^()]{{1,40}}\)|(?:on\s(?:the\s)?)?(?:{_PLACES})\b|vs\.?\s[\w+-]+)){{0,20}}"
)
_DICE_PAIR = re.compile(r"(?i)d(?:[+-]\d{1,3})?\s?/\s?\d{1,3}d(?:[+-]\d{1,3})?")
_LOOSE_ITEM = re.compile(r"(?:[^;,\n().]|\.(?=\S)|\([^()\n]{0,150}\)|\(){1,300}")
_LEVELLED = re.compile(r"(?s)(.*?\S)(?:\s?[-:.\ufffd]\s?|\s\(?)(\d{1,3})\)?[*†‡]*")
_DIFFICULTY = re.compile(r"\s?\((?:\w\w/)?(?:E|A|H|VH)\)(?:\s?[A-Za-z]{2,7}(?:\s?[+-]\s?\d{1,2})?)?")
_SPAN_LABELS = {"parry_block": "Parry/Block", "basic_damage": "Damage", "aside": "notes"}


class Scan:
    """`text` has the page's own lines blanked out, so that it can be read straight through them."""

    def __init__(self, text: str, one_line: bool) -> None:
        self.text = text
        self.one_line = one_line
        self.scores: dict[str, tuple[str, str]] = {}  # the value, and what is written after it
        self.attacks: list[Listed] = []
        self.lists: dict[str, list[str]] = {key: [] for key in ("traits", "styles", "familiar", "armor", "body")}
        self.levels: dict[str, list[tuple[str, int]]] = {"skills": [], "spells": [], "pools": []}
        self.spans: list[Span] = []
        self.notes: list[tuple[int, str]] = []  # by where each begins
        self.assumptions: list[str] = []
        self._first_line_end = 0

    def run(self, at: int) -> None:
        text = self.text
        self._first_line_end = (text + "\n").index("\n", at)
        while (at := _skip(text, at)) < len(text):
            at = self._score(at) or self._attack(at) or self._section(at) or self._loose(at)

    def _note(self, start: int, end: int) -> None:
        self.notes.append((start, unwrapped(self.text[start:end])))

    def _score(self, at: int) -> int:
        found = SCORE.match(self.text, at)
        if not found or (key := score_key(found)) in self.scores:
            return 0
        end = found.end()
        if key == "basic_damage":
            if not (pair := _DICE_PAIR.match(self.text, end)):
                return 0
            end = pair.end()
        end = _end_of(_REMARK, self.text, end)
        if key == "dr":
            end = _end_of(_MORE_DR, self.text, end)
        following = _skip(self.text, end)
        prose = re.match(r" ?[a-z]", self.text[end : end + 2]) and not found["sign"] and at > self._first_line_end
        if prose and not SCORE.match(self.text, following):
            return 0
        remark = " ".join(re.sub(_COST, "", self.text[found.end() : end]).split())
        label = _SPAN_LABELS.get(key, key.upper() if len(key) == 2 else key.title())
        self.spans.append(Span(at, end, label))
        if key != "aside":
            self.scores[key] = found["value"].replace(" ", ""), remark
        if key == "aside" or (
            key != "basic_damage" and not re.fullmatch(r"[FU]?\*?" if key != "dr" else r"(/\d+)?\*?", remark)
        ):
            self._note(at, end)
        return end

    def _attack(self, at: int) -> int:
        terse = at < self._first_line_end and self.one_line
        start = attack_at(self.text, at, wrapped=not terse)
        if not start:
            return 0
        terse = terse or (self.one_line and not start[0].endswith(":"))
        line = read_attack_line(self.text, start, self._next_part(start.end(), inline=True), terse=terse)
        self.attacks += line.listed
        self.assumptions += filter(None, [line.assumption])
        self.spans += (Span(*stretch, "attack") for stretch in _merged(line.understood))
        if rest := leftovers(self.text, at, line.end, line.understood):
            self.spans += (Span(*stretch) for stretch in rest)
            self._note(at, line.end)
        return line.end

    def _section(self, at: int) -> int:
        heading = _heading_at(self.text, at)
        if not heading:
            return 0
        kind, start = heading_key(heading), heading.end()
        if kind == "plain":
            self.spans.append(Span(at, start, "heading"))
            return start
        start = min(
            _skip(self.text, start),
            self._next_part(start + 1)
            if heading[0].endswith(":") and _heading_at(self.text, _skip(self.text, start))
            else len(self.text),
        )
        end = self._next_part(start, in_notes=kind == "notes")
        if kind == "notes":
            self.spans.append(Span(at, end, "notes"))
            self._note(start if heading[0].lower().startswith("note") else at, end)
            return end
        self.spans.append(Span(at, heading.end(), kind))
        listing = self.text[start : _list_end(self.text, start, end)]
        separators = next((signs for signs in (";•", ",•") if len(split_list(listing, signs)) > 1), "\n")
        if separators == "\n" and listing.rstrip().endswith((".", ";")):
            separators = ";"
        for first, last in split_list(listing, separators):
            self._item(kind, start + first, start + last)
        return max(start + len(listing), heading.end())

    def _item(self, kind: str, start: int, end: int) -> bool:
        raw = self.text[start:end]
        start, end = start + len(raw) - len(raw.lstrip()), start + len(raw.rstrip())
        item = " ".join(re.sub(_COST, "", raw).split()).rstrip(". ")
        if not item or len(item) > 300:
            return False
        if kind in self.lists:
            self.lists[kind] += book_traits(item.rstrip("*†‡")) if kind == "traits" else [item]
        elif found := _LEVELLED.fullmatch(_DIFFICULTY.sub("", item)):
            self.levels[kind].append((found[1], int(found[2])))
        else:
            return False
        self.spans.append(Span(start, end, kind))
        return True

    def _loose(self, at: int) -> int:
        """Text with no label. A one-liner lists its traits and skills this way; elsewhere it is usually prose."""
        text = self.text
        end = max(_end_of(_LOOSE_ITEM, text, at), at + 1)
        # With no separators, the next score or attack ends the item.
        for word in re.finditer(r" (?=[A-Z])", text[at:end]):
            score = SCORE.match(text, at + word.end())
            inside = text.count("(", at, at + word.end()) > text.count(")", at, at + word.end())
            if score and not inside and (score["sign"] or self.one_line) and not text[at : at + word.end()].islower():
                if score_key(score) not in self.scores and score["value"][0] != "-":
                    end = at + word.start()
                    break
        item = text[at:end].strip()
        if _is_prose(item):
            return (text + "\n").index("\n", at)
        listed = self.one_line and ")" not in re.sub(
            r"\([^()]*\)", "", text[self.spans[0].start if self.spans else 0 : at][-2_000:]
        )
        listed = listed and "\n\n" not in text[self._first_line_end : at + 1] and item[:1].isupper()
        if re.fullmatch(r"[A-Z][^\d]{2,40}(?:/TL\d+[^\d]{0,25})?-\d{1,2}", item) and not SCORE.match(item):
            self._item("skills", at, end)
        elif (listed or recognise(book_traits(item)[0])) and not SCORE.match(item):
            self._item("traits", at, end)
        return end

    def _next_part(self, at: int, *, inline: bool = False, in_notes: bool = False) -> int:
        """Where the part of the block that is being read stops: before the next label, attack or paragraph."""
        text = self.text
        for gap in (re.compile(rf"{_BREAK.pattern}|(?<=[;,]) ") if inline else _BREAK).finditer(text, at):
            if gap.start() == at and inline:
                continue
            following, new_line = gap.end(), "\n" in gap[0]
            last = text[max(gap.start() - 80, 0) : gap.start()].rstrip()[-1:]
            heading, attack = _heading_at(text, following), attack_at(text, following, wrapped=last == ".")
            if heading and (heading[0].endswith(":") or (new_line and last not in ",;")):
                return gap.start()
            skilled = attack and (attack.groupdict().get("skill") or attack.groupdict().get("how"))
            if attack and (new_line or (skilled and not in_notes)) and (skilled or not (in_notes or last in ",;")):
                if not attack["name"][0].islower() or (new_line and len(attack["name"].split()) < 3):
                    return gap.start()
            if "\n\n" in gap[0] and last not in ",;" and not in_notes and not text[following : following + 1].islower():
                return gap.start()
            score = SCORE.match(text, following) if new_line and last not in ",;(" else None
            if score and score_key(score) not in self.scores and (score["sign"] or (last == "." and not in_notes)):
                return gap.start()
        return len(text)


def unwrapped(text: str) -> str:
    """Lines that a page's width broke are joined; lines that end a sentence stay apart."""
    text = re.sub(r" *\n *", "\n", re.sub(r" {2,}", " ", text.strip()))
    return re.sub(r"(?<=[^\n.!?:])\n(?=[^\n•#A-Z])|(?<=[,;])\n", " ", text)


def _skip(text: str, at: int) -> int:
    return _end_of(_FILLER, text, at)


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _heading_at(text: str, at: int) -> re.Match[str] | None:
    """Without its colon, a heading must have its capital and begin a line."""
    found = HEADING.match(text, at)
    begins = text[max(at - 8, 0) : at].rstrip("#• ")[-1:] in ("\n", "")
    return found if found and (found[0].endswith(":") or (begins and found[0][0].isupper())) else None


def _is_prose(text: str) -> bool:
    return len(re.findall(r"(?<![\w'’-])[a-z]{2,}", re.sub(r"\([^()]*\)?", "", text))) > 2


def _list_end(text: str, start: int, end: int) -> int:
    """A list stops at its full stop, or where a line of prose follows one that has none."""
    listing = text[start:end]
    for first, last in split_list(listing, "\n."):
        piece = listing[first:last]
        if first and listing[first - 1] == "\n" and piece[0].isupper() and ";" not in piece and _is_prose(piece):
            if not listing[:first].rstrip().endswith((",", ";")):
                return start + first - 1
        stop = listing[last : last + 1] == "." and not re.search(r"\b(?:vs|lbs?|p|St|Mr|Dr)$", piece[-4:])
        if stop and re.match(r"\.(?:\s[^a-z\d]|\s*$)", listing[last : last + 3]):
            return start + last + 1
    return end


def _merged(stretches: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in stretches:
        if merged and start <= merged[-1][1] + 2:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
