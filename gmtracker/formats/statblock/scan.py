"""Walk through one stat block from its scores on, noting what each stretch of it says."""

import re

from gmtracker.formats.notation import split_list
from gmtracker.formats.reading import Span
from gmtracker.formats.statblock.attacks import NUMBERED, Listed, attack_at, leftovers, read_attack_line
from gmtracker.formats.statblock.labels import HEADING, LABEL, SCORE, heading_key, score_key, score_value
from gmtracker.formats.statblock.lists import COST, is_prose, levels_in, list_items, list_length
from gmtracker.formats.stated import ATTRIBUTES
from gmtracker.formats.trait_names import book_traits
from gmtracker.rules.traits import recognise

_FILLER = re.compile(rf"(?:(?!{NUMBERED})[\s;,.•#)\]/])*")
_BREAK = re.compile(r"\n[\s•#]*|(?<=[.!])[ ]+")
_PLACES = r"torso|body|head|skull|face|neck|eyes?|limbs?|arms?|legs?|hands?|feet|wings?|tail|vitals|groin|elsewhere"
_REMARK = re.compile(
    rf"(?:[FU]\b|\*+|[†‡]|/\d{{1,4}}\b|\s?\+\s?(?:DB(?: ?\d)?\b|\d\b)|{COST}|\s?\((?:[^()]|\([^()]*\)){{1,150}}\)"
    r"|(?<=\)),\s\d{1,2}[FU]?(?=\s\([A-Z])|\s(?:lbs?\b\.?|tons?\b|kg\b|hex(?:es)?\b|flexible\b|unarmed\b|flying\b|ground\b)){0,8}"
)
_ON_A_PLACE = rf"(?:on\s(?:the\s)?)?(?:{_PLACES})\b(?!-| \(\d)"
_MORE_DR = re.compile(
    rf"(?:\s{_ON_A_PLACE}(?:\sonly)?|\s(?:vs\.?|against)\s[a-z]+(?:(?:\sand\s|/)[a-z]+){{0,3}})?(?:,\d{{1,3}}\b|[,;]\s(?:DR\s)?\d{{1,3}}(?:/\d{{1,3}})?\*?\s"
    rf"(?:\([^()]{{1,40}}\)|{_ON_A_PLACE}|vs\.?\s[\w+-]+)){{0,20}}"
)
_PLACE_AND_DR = rf"(?:{_PLACES}):? \d{{1,3}}(?:/\d{{1,3}})?\*?"
_PLACES_FIRST = re.compile(rf"(?i)(?:DR|Damage Resistance):? ({_PLACE_AND_DR}(?:[,;]?\s{_PLACE_AND_DR}){{0,20}})")
_DICE_PAIR = re.compile(r"(?i)d(?:[+-]\d{1,3})?\s?/\s?\d{1,3}d(?:[+-]\d{1,3})?")
_LOOSE_ITEM = re.compile(r"(?:[^;,\n().]|\.(?=\S)|\([^()\n]{0,150}\)|\(){1,300}")
_LOOSE_SKILL = re.compile(r"[A-Z][^\d]{2,40}(?:/TL\d+[^\d]{0,25})?-\d{1,2}(?: \(.*\))?")
_SOMEONE_ELSES = re.compile(rf"\b(?:has|have|had|gets?|are|is) (?:only )?(?:{LABEL}):? [+-]?\d")
_INLINE_BREAK = re.compile(rf"{_BREAK.pattern}|(?<=[;,]) | (?=[A-Z][a-z][^.,;:()\n]{{0,40}}\(\d\d?\):)")
_SPAN_LABELS = {"parry_block": "Parry/Block", "basic_damage": "Damage", "other_move": "notes", "aside": "notes"}


class Scan:
    """What the text says from `start` on. `one_line` is the forum's way, with few labels and separators."""

    def __init__(self, text: str, start: int, one_line: bool) -> None:
        self.text = text
        self.start = start
        self.scores: dict[str, tuple[str, str]] = {}  # the value, and what is written after it
        self.attacks: list[Listed] = []
        self.lists: dict[str, list[str]] = {key: [] for key in ("traits", "styles", "familiar", "armor", "body")}
        self.levels: dict[str, list[tuple[str, int]]] = {"skills": [], "spells": [], "pools": []}
        self.spans: list[Span] = []
        self.notes: list[tuple[int, str]] = []  # by where each begins
        self.assumptions: list[str] = []
        self._first_line_end = _line_end(text, start)
        self._one_liner_end = _one_liner_end(text, start) if one_line else 0
        if text[self._one_liner_end : self._one_liner_end + 1] == ")":
            text = self.text = text[: self._one_liner_end].replace("\n", " ") + text[self._one_liner_end :]
        at = start
        while (at := _skip(text, at)) < len(text):
            at = self._score(at) or self._places_first(at) or self._attack(at) or self._section(at) or self._loose(at)
        self._unpack()

    @property
    def is_own_export(self) -> bool:
        """Only the tracker names a body plan, and its scores are bare whatever the notes say."""
        return bool(self.lists["body"])

    def _unpack(self) -> None:
        """Scores that have no label of their own: "ST 9 (HP 10)", "Parry/Block: 9", a fish's "Water Move 8"."""
        for _, remark in [self.scores[key] for key in (*ATTRIBUTES, "speed") if key in self.scores]:
            if not SCORE.sub("", remark).strip("(),; "):
                for found in SCORE.finditer(remark):
                    self.scores.setdefault(score_key(found), (score_value(found), ""))
        if "other_move" in self.scores:
            self.scores.setdefault("move", self.scores["other_move"])
        if both := self.scores.get("parry_block"):
            second = re.match(r"/(\d+)", both[1])
            self.scores = {"parry": both, "block": (second[1], "") if second else both} | self.scores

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
        prose = (
            re.match(r" ?[a-z]", self.text[end : end + 2])
            and not found["sign"]
            and at > max(self._first_line_end, self._one_liner_end)
        )
        if prose and not SCORE.match(self.text, following):
            return 0
        remark = " ".join(re.sub(COST, "", self.text[found.end() : end]).split())
        label = _SPAN_LABELS.get(key, key.upper() if len(key) == 2 else key.title())
        self.spans.append(Span(at, end, label))
        if key != "aside":
            self.scores[key] = score_value(found), remark
        plain = key == "basic_damage" or re.fullmatch(r"(/\d+)?\*?" if key == "dr" else r"[FU]?\*?", remark)
        if label == "notes" or not plain:
            self._note(at, end)
        return end

    def _places_first(self, at: int) -> int:
        """As in "DR: Torso 4, Head 2"."""
        found = _PLACES_FIRST.match(self.text, at)
        if not found or "dr" in self.scores:
            return 0
        self.scores["dr"] = " ".join(found[1].split()), ""
        self.spans.append(Span(at, found.end(), "DR"))
        return found.end()

    def _attack(self, at: int) -> int:
        terse = at < self._one_liner_end
        start = attack_at(self.text, at, wrapped=True)
        if not start:
            return 0
        terse = terse and not start[0].endswith(":")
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
        start = _skip(self.text, start)
        empty = (following := _heading_at(self.text, start)) and following[0].endswith(":")
        end = start if empty else self._next_part(start, in_notes=kind == "notes")
        if kind == "notes":
            self.spans.append(Span(at, end, "notes"))
            self._note(start if heading[0].lower().startswith("note") else at, end)
            return end
        self.spans.append(Span(at, heading.end(), kind))
        listing = self.text[start : start + list_length(self.text[start:end])]
        for first, last in list_items(listing):
            self._item(kind, start + first, start + last)
        return start + len(listing)

    def _item(self, kind: str, start: int, end: int) -> None:
        raw = self.text[start:end]
        item = " ".join(raw.split()).rstrip(". ")
        if not item or len(item) > 300:
            return
        if kind in self.lists:
            item = re.sub(COST, "", item)
            self.lists[kind] += book_traits(item.rstrip("*†‡")) if kind == "traits" else [item]
        else:
            levels, complete = levels_in(item)
            self.levels[kind] += levels
            if not levels:
                return
            if not complete:
                self._note(start, end)
        self.spans.append(Span(start + len(raw) - len(raw.lstrip()), start + len(raw.rstrip()), kind))

    def _loose(self, at: int) -> int:
        """Text with no label. A one-liner lists its traits and skills this way; elsewhere it is usually prose."""
        end = self._loose_end(at)
        item = self.text[at:end].strip()
        if is_prose(item) or _SOMEONE_ELSES.search(item):
            return _line_end(self.text, at)
        if SCORE.match(item):
            return end
        if _LOOSE_SKILL.fullmatch(item):
            self._item("skills", at, end)
        elif (at < self._one_liner_end and item[:1].isupper()) or recognise(book_traits(item)[0]):
            self._item("traits", at, end)
        return end

    def _loose_end(self, at: int) -> int:
        """Where there is no separator, a one-liner's item ends when it is whole, and any item at the next score."""
        text, terse = self.text, at < self._one_liner_end
        among_scores = bool(SCORE.match(text, text.rfind("\n", max(at - 200, 0), at) + 1 or at))
        end = max(_end_of(_LOOSE_ITEM, text, at), at + 1)
        for first, _ in split_list(text[at:end], " ")[1:]:
            before, score = text[at : at + first - 1], SCORE.match(text, at + first)
            new = score and score_key(score) not in self.scores and score["value"][0] != "-" and score[0][0].isupper()
            if terse and text[at + first].isupper() and _is_whole(before):
                return at + first - 1
            if score and new and (score["sign"] or terse) and not before.islower():
                return at + first - 1
            if new and among_scores and not before[-1:].isalpha():
                return at + first - 1
        return end

    def _next_part(self, at: int, *, inline: bool = False, in_notes: bool = False) -> int:
        """Where the part that is being read stops. With `inline`, the next can follow a mere comma."""
        gaps = (_INLINE_BREAK if inline else _BREAK).finditer(self.text, at + inline)
        return next((gap.start() for gap in gaps if self._begins_part(gap, in_notes)), len(self.text))

    def _begins_part(self, gap: re.Match[str], in_notes: bool) -> bool:
        text, at, new_line = self.text, gap.end(), "\n" in gap[0]
        last = text[max(gap.start() - 80, 0) : gap.start()].rstrip()[-1:]
        fresh_line = new_line and last not in (",", ";", "(")
        if (heading := _heading_at(text, at)) and (heading[0].endswith(":") or fresh_line):
            return True
        if attack := attack_at(text, at, wrapped=last == "."):
            rolled = attack.groupdict().get("skill") or attack.groupdict().get("how")
            named = not attack["name"][0].islower() or (new_line and len(attack["name"].split()) < 3)
            if named and ((new_line or not in_notes) if rolled else (fresh_line and not in_notes)):
                return True
        if fresh_line and "\n\n" in gap[0] and not in_notes and not text[at : at + 1].islower():
            return True
        score = SCORE.match(text, at) if fresh_line else None
        return bool(score and score_key(score) not in self.scores and (score["sign"] or (last == "." and not in_notes)))


def unwrapped(text: str) -> str:
    """Lines that a page's width broke are joined; lines that end a sentence stay apart."""
    text = re.sub(r" *\n *", "\n", re.sub(r" {2,}", " ", text.strip()))
    return re.sub(r"(?<=[^\n.!?:])\n(?=[^\n•#A-Z])|(?<=[,;])\n", " ", text)


def _is_whole(item: str) -> bool:
    """It ends in a level or a bracket, or is a trait that we know and that needs no more words."""
    if item[-1:].isdigit() or item.endswith(")"):
        return True
    return bool(recognise(book_traits(item)[0])) and not item.startswith("Vuln")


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


def _one_liner_end(text: str, start: int) -> int:
    """At the bracket that closes it, or else at the end of its paragraph."""
    depth = 0
    for found in re.finditer(r"[()]|\n\n", text[start:]):
        depth += 1 if found[0] == "(" else -1
        if depth < 0 or found[0] == "\n\n":
            return start + found.start()
    return len(text)


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _merged(stretches: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in stretches:
        if merged and start <= merged[-1][1] + 2:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
