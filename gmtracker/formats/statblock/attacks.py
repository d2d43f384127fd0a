"""Attack lines: `Name (skill): damage. Details.` and the forum's `Name-skill damage reach`."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from gmtracker.formats.notation import (
    LATE_DIVISOR,
    SHORT_TYPES,
    TYPE_WORDS,
    divisor_first,
    pounds,
    ranged_fields,
    split_list,
    tidy_damage,
)
from gmtracker.formats.statblock.labels import HEADING, LABEL
from gmtracker.rules.weapon import Attack

_TYPE = "(?:" + TYPE_WORDS.replace("\\ ", r"\s") + ")(?![a-z])"
_ROLL = r"(?:\d{1,9}\s?(?:dice|die|d6?)(?![a-wyz])|(?:thr|sw)\b|(?:thrust|swing)(?=\s?[+-]\s?\d))"
_ROLL += r"(?:\s?[+-]\s?\d{1,6}(?![\dd]))?(?:\s?[x×*]\s?\d{1,6})?"
_DIVISOR = r"\s?\((?:\d{0,3}\.?\d{1,3}|∞|inf|ignores\sDR)\)"
_DAMAGE = re.compile(
    rf"(?<![\w.])(?<!\d/)(?P<roll>{_ROLL}(?:[+-]\d{{1,2}}(?![\dd]))?|\d{{1,6}}(?=(?:{_DIVISOR})?(?:\spoints?(?:\sof)?)?\s{_TYPE}))(?P<divisor>{_DIVISOR})?"
    rf"(?P<early>\s?\[\d{{1,2}}d[^]]{{0,12}}\])?"
    rf"(?:(?:\spoints?|,(?=\s[a-z]+ing\b))?(?:\sof)?\s?(?P<type>{_TYPE})(?P<size>\s?\+{{1,2}}(?=[.,;]|$))?(?:\sdamage)?"
    rf"(?P<late>{LATE_DIVISOR})?|(?:\sdamage)?(?=\s?(?:[.,;)\n]|$)|\sor\b))"
    r"(?P<extras>(?:\s(?:ex|explosion|explosive|dkb|nkb|nw)\b|\s\[\d{1,2}d[^]]{0,12}\]){0,4})",
    re.IGNORECASE,
)
# Few names begin with a number: "9mm" and "12-gauge", or ".45" and "2 Claws" at the start of a line.
NUMBERED = r"(?:\d{1,3}(?:\.\d{1,2})?(?:mm|G|-[Gg]auge)\b|(?<=\n)(?:\.\d{2,3} (?=[A-Z])|[2-9] (?=[A-Z][a-z]+s \()))"
_NAME = rf"(?P<name>(?:[^\W\d]|{NUMBERED})"
_NAME += r"(?:[^\n:;().\d]|\d(?! [A-Z][a-z])|\.(?=\d)|\((?!\d{1,2}\))[^\n()]{1,30}\)){0,60}?)"
# Before the level may stand what is rolled, as in "(Brawling-14)", but "(ST 18)" and "(Max 20)" are not skills.
_ROLLED = r"(?i:skill:?\s|(?!ST\b|max|range|vs|see\s|[^()]{0,25}resist)[a-z][a-z /-]{1,25}(?:-|,?\s)(?=\d\d))"
_SKILL = rf"{_ROLLED}?(?P<skill>\d{{1,3}})(?P<other>\s?(?:or|[/,;])[^()]{{1,30}}|[*†‡])?"
_STARTS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_NAME}\s?\((?:{_SKILL}|(?P<how>(?i:[^()]{{0,20}}resist|no\sroll|auto|n/a|special|roll|quick|see\s|vs)[^()]{{0,50}}))\)"
        rf"(?:\s?:|[\s,–—-]{{1,3}}(?=(?i:{_ROLL})))",
        rf"{_NAME}(?:\s?[-@[]\s?|:?\s|[,:]?\s(?i:skill):?\s)(?P<skill>\d{{1,2}})(?:[]\s:;,(–—]|\s-){{1,3}}"
        rf"(?:(?i:damage|dmg):?\s)?(?=(?:(?<=\()[a-z]+\s)?(?i:{_ROLL}))",
        rf"{_NAME}:(?=\s(?:[A-Za-z ]{{1,25}},\s)?(?i:{_ROLL}(?:{_DIVISOR})?\s?{_TYPE}))",
    )
)
_NOT_A_NAME = re.compile(rf"(?i)(?:{LABEL}|Reach|Range|Acc|Max|Follow-?up|Linked)(?:$|:| [-+\dC])")
_WRAPPED_NAME = re.compile(r"(?:[A-Z][a-z'’-]{1,20}|or|of)(?: (?:[A-Z][a-z'’-]{1,20}|or|of)){0,2}\n")

_REACH = r"(?:C|\d{1,2})(?:\s?[-,]\s?\d{1,2}(?![\d.]?\d|d|\s?lb)){0,3}\*?(?![\w/])"
_YARDS = r"[x×]?\d{1,6}(?:,\d{3})?(?:\.\d+)?"
_DETAIL = re.compile(
    rf"\bReach:?\s(?P<reach>{_REACH})|\bRange:?\s(?P<range>{_YARDS}(?:\s?/\s?{_YARDS})?|unstated|Jet)(?:\s(?:yards|yds?))?"
    rf"|1/2\s?D:?\s(?P<half>{_YARDS})|\bMax:?\s(?P<max>{_YARDS})|\bAcc(?:uracy)?:?\s\+?(?P<acc>\d{{1,2}}(?:\+\d)?)"
    r"|\bRoF:?\s(?P<rof>\d{1,4}(?:\s?[x×]\s?\d{1,3})?)|\bShots:?\s(?P<shots>(?:T\b|\d{1,5}(?:\+\d)?)(?:\s?\(\d{1,5}i?\))?)"
    r"|\bBulk:?\s(?P<bulk>-?\d{1,2})|\b(?:Rcl|Recoil):?\s(?P<recoil>\d{1,2})|\bParry:?\s(?P<parry>\d{1,2}[FU]{0,2}\b|No\b)"
    r"|(?<=[,.;]\s)(?P<weight>\d{1,5}(?:\.\d{1,4})?\slbs?)\b|\b(?P<ranged>Ranged(?:,\swith)?|Thrown)\b"
    r"|(?<=[,;]\s)(?P<yards>\d{1,4}/\d{2,5}(?:,\d{3})?)(?![\w/*])|\b(?P<parryless>(?:no|cannot|can['’]t)\sparry)\b"
    r"|\b(?P<unready>not\sready)|\b(?P<usage>Swing|Swung|Thrust)\b",
    re.IGNORECASE,
)
_IGNORES_DR = re.compile(r"(?i)(?:cosmic,\s|that\s|which\s|it\s)?ignores\s(?:all\s)?DR")
_BARE_REACH = re.compile(rf",?\s({_REACH})(?=[\s,;.)]|$)")
_WOUNDS = re.compile(r"(?i)cr|cut|imp|.*pi")  # a weapon's types; poison and the like are more often riders
_WAYS = ("swing", "swung", "thrust")
_RIDER = re.compile(r"(?i)\+|\b(?:plus|and|follow|linked|then|if|per|each|for|takes?|also)\b")


class Listed(NamedTuple):
    """An attack, and the Parry that its own line gives: "" for none, "No", a score, or a modifier such as "+2"."""

    attack: Attack
    parry: str = ""


class AttackLine(NamedTuple):
    listed: list[Listed]
    understood: list[tuple[int, int]]
    end: int
    assumption: str


def attack_at(text: str, at: int, *, wrapped: bool = False) -> re.Match[str] | None:
    """With `wrapped`, a name may have been broken over two lines."""
    for pattern in _STARTS:
        found = pattern.match(text, at, at + 200)
        heading = found and HEADING.match(text, at)
        if found and not _NOT_A_NAME.match(found["name"]) and not (heading and heading[0].endswith(":")):
            return found
    broken = _WRAPPED_NAME.match(text, at) if wrapped else None
    if broken and not _NOT_A_NAME.match(broken[0][:-1]) and not HEADING.match(text, at):
        return attack_at(" " * at + broken[0][:-1] + " " + text[broken.end() : at + 200], at)
    return None


def read_attack_line(text: str, start: re.Match[str], limit: int, *, terse: bool = False) -> AttackLine:
    """`limit` is where the next part of the block begins. A `terse` line ends with the last thing that it states."""
    groups = start.groupdict()
    name, body = " ".join(start["name"].split()), start.end()
    skill = int(groups["skill"]) if groups.get("skill") else None
    damages = _damages(text, body, limit, several=name.lower().startswith("weapon"), terse=terse)
    if terse and damages:
        limit = _terse_end(text, damages[-1].end(), limit)
    understood = [(start.start(), body), *(found.span() for found in damages)]
    shared = _details(text, body, limit, understood)
    listed, usage = [], ""
    for number, found in enumerate(damages):
        following = damages[number + 1].start() if number + 1 < len(damages) else limit
        own = _details(text, found.end(), following, []) if len(damages) > 1 else {}
        if bare := _BARE_REACH.match(text, found.end(), following):
            own["reach"] = bare[1]
            understood.append(bare.span())
        # What the last of several says holds for those before it that say nothing of reach or range.
        placed = own.keys() & {"reach", "range", "yards", "max", "ranged"} and len(damages) > 1
        details = own if placed else shared | own
        if len(damages) > 1:
            after = damages[number - 1].end() if number else body
            # In "broadsword (2d cutting or 1d+2 impaling)" the name is both damages'.
            named = usage if text[after : found.start()].strip() == "or" and usage.lower() not in _WAYS else ""
            usage = details["usage"] = _usage(text, after, found, understood) or named
        ignores_dr = _ignores_dr(text, found.end(), following, understood)
        listed += _modes(Attack(name, skill, _notation(found), ignores_dr=ignores_dr), details)
    if not damages:
        words = re.split(r"[.;,](?:\s|$)", " ".join(text[body:limit].split()))[0].strip()
        effect = words if len(words.split()) <= 3 and not _DETAIL.match(words) and words != "no damage" else ""
        listed = _modes(Attack(name, skill, effect), shared)
    if groups.get("how") and groups["how"] != "no roll":
        listed = [Listed(attack, "No") for attack, _ in listed]
        understood[0] = start.span("name")
    other = (groups.get("other") or "").strip("*†‡").replace("\n", " ")
    assumption = f"{name} has the skill {skill}{other}; {skill} is used." if other else ""
    return AttackLine(listed, sorted(understood), limit, assumption)


def _damages(text: str, start: int, end: int, several: bool, terse: bool) -> list[re.Match[str]]:
    """The first damage and its alternatives. Riders and later remarks have dice too, and are not attacks."""
    kept: list[re.Match[str]] = []
    last, in_rider = start, False
    for found in _DAMAGE.finditer(text, start, min(end, start + 2_000)):
        between, last = text[last : found.start()], found.end()
        sentences = re.split(r"(?<!\bvs)(?<!\blbs)\.\s", between)
        lead = _DETAIL.sub("", sentences[-1])
        if not kept:
            # Dice with no type are damage only where they come first: otherwise they may be "for 1d seconds".
            if not lead.strip() or (found["type"] and (len(sentences) == 1 or several)):
                kept.append(found)
            continue
        choice = re.search(r"(?i)\bor\b[^.]{0,30}$|^[\s,;/()]*$", lead) and len(sentences) == 1
        if terse and re.search(r"\d", lead.rpartition(",")[2]):
            break
        offered = re.split(r"(?i)\bor\b", lead)[-1] if re.search(r"(?i)(?:^|[,;)])\s?or\b", lead) else lead
        of_the_rider = in_rider and lead.strip().lower() == "or" and not _WOUNDS.match(found["type"] or "")
        in_rider = bool(_RIDER.search(offered)) or of_the_rider
        if found["type"] and (choice or several) and not in_rider:
            kept.append(found)
    return kept[:20]


def _ignores_dr(text: str, start: int, end: int, understood: list[tuple[int, int]]) -> bool:
    """Whether that is said of the damage that ends at `start`, and not of a rider or some special case."""
    found = _IGNORES_DR.search(text, start, min(end, start + 200))
    if not found or re.search(r"\w", _DETAIL.sub("", text[start : found.start()])):
        return False
    understood.append(found.span())
    return True


def _terse_end(text: str, end: int, limit: int) -> int:
    if bare := _BARE_REACH.match(text, end, limit):
        end = bare.end()
    while found := _DETAIL.match(text, end + len(re.findall(r"^[ ,]*", text[end : end + 3])[0]), limit):
        end = found.end()
    return end


def _usage(text: str, start: int, damage: re.Match[str], understood: list[tuple[int, int]]) -> str:
    """The few words before one of several damages: "Axe, 2d cutting, or spear, 1d+2 impaling"."""
    words = re.search(
        r"(?:^|[,;.)]|\bor\b)\s?(?:or\s)?([A-Za-z][A-Za-z '-]{2,25}?)[\s,:(]{1,3}$", text[start : damage.start()]
    )
    if words and words[1].strip().lower() != "or" and not words[1].lower().startswith("reach"):
        understood.append((start + words.start(1), start + words.end(1)))
        return words[1].capitalize()
    after = re.match(r"[\s,(]{1,3}((?i:swing|swung|thrust))\b", text[damage.end() : damage.end() + 12])
    return after[1] if after else ""


def _details(text: str, start: int, end: int, understood: list[tuple[int, int]]) -> dict[str, str]:
    details: dict[str, str] = {}
    for found in _DETAIL.finditer(text, start, end):
        key = found.lastgroup or ""
        details.setdefault(key, found[key])
        understood.append(found.span())
    return details


def _notation(found: re.Match[str]) -> str:
    extras = (
        found["extras"].lower().replace("explosion", "ex").replace("explosive", "ex") + " " + (found["early"] or "")
    )
    divisor = re.sub(r"(?i)ignores\sDR", "inf", found["divisor"] or "")
    roll = re.sub(r"([+-]\d+)([+-]\d+)$", lambda adds: f"{int(adds[1]) + int(adds[2]):+d}", found["roll"].lower())
    kind = SHORT_TYPES.get((found["type"] or "").lower(), found["type"] or "")
    kind += (found["size"] or "").strip() * (kind == "pi")
    return divisor_first(tidy_damage(f"{roll.removesuffix('+0')}{divisor} {kind}{found['late'] or ''} {extras}"))


def _modes(bare: Attack, details: dict[str, str]) -> list[Listed]:
    """A line with both a reach and a range is a weapon that can also be thrown."""
    stated = {key: "".join(value.split()).replace("×", "x") for key, value in details.items()}
    weapon = replace(bare, weight=pounds(stated.get("weight", "")), ready="unready" not in stated)
    usage = details.get("usage", "").capitalize()
    yards = (
        stated.get("range") or stated.get("yards") or "/".join(stated[key] for key in ("half", "max") if key in stated)
    )
    ranged = yards or stated.keys() & {"ranged", "acc", "rof"}
    modes = []
    if "reach" in stated or not ranged:
        parry = "NO" if "parryless" in stated else stated.get("parry", "").upper()
        melee = replace(
            weapon, usage=usage, reach=stated.get("reach", ""), fencing="F" in parry, unbalanced="U" in parry
        )
        # A weapon table's "0U" is a modifier, not a score.
        modes.append(Listed(melee, "" if re.fullmatch(r"[0-2][FU]*", parry) else parry))
    if yards or (ranged and not modes):
        fields = ranged_fields(*(stated.get(key, "") for key in ("acc", "rof", "shots", "bulk", "recoil")))
        if modes or stated.get("ranged", "").lower() == "thrown":
            usage, fields["missile"] = "Thrown", "thrown"
        modes.append(Listed(replace(weapon, usage=usage, range=yards or "unstated", **fields)))
    return modes


def read_attack_list(text: str) -> tuple[list[Listed], list[str]]:
    """The attacks in a cell of a roster, and the lines that say more than was understood."""
    starts = [at + len(text[at:end]) - len(text[at:end].lstrip()) for at, end in split_list(text, ";,\n")]
    found = [start for at in starts if (start := attack_at(text, at))]
    listed, rest = [], [text[: found[0].start()] if found else text]
    for start, limit in zip(found, [*(start.start() for start in found[1:]), len(text)], strict=False):
        line = read_attack_line(text, start, max(limit, start.end()))
        listed += line.listed
        if leftovers(text, start.start(), line.end, line.understood):
            rest.append(text[start.start() : line.end])
    return listed, [part.strip(" ;,\n") for part in rest if part.strip(" ;,\n")]


def leftovers(text: str, start: int, end: int, understood: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The stretches between the `understood` ones, which are in order, that hold more than punctuation."""
    gaps = []
    for first, last in [*understood, (end, end)]:
        gap = text[start:first]
        if re.search(r"\w", gap) and gap.strip(" \n,;.()").lower() not in ("or", "with", "and", "no damage"):
            lead = len(gap) - len(gap.lstrip(" \n,;.:)"))
            gaps.append((start + lead, start + len(gap.rstrip(" \n,;("))))
        start = max(start, last)
    return gaps
