"""DR as people write it: "2 (Tough Skin)", "5 (torso), 2 (limbs)", "3 (skull only)"."""

import re
from collections.abc import Sequence
from contextlib import suppress

from gmtracker.formats.anatomy import armored, locations_named, split_armor
from gmtracker.formats.notation import SHORT_TYPES
from gmtracker.rules.body import Armor, Body, parse_armor
from gmtracker.rules.value import Refusal

_LAYER = re.compile(r"(?<!hardened )(?<![\d.x×])(?<!, -)(?P<dr>\d{1,6})(?:/(?P<cr>\d{1,6}))?(?P<star>\*)?(?![\d%])")
_ENTRY = re.compile(r"(.{1,60}?):? (-?\d+(?:/-?\d+)?\*?(?:, -?\d+ vs [^,]+)*)")
_UNDERSTOOD = frozenset({"tough", "skin", "flexible", "hardened", "thick", "hide", "fur", "scales", "leather", "mail"})


def read_armor(body: Body, written: str, by_location: Sequence[str], assumptions: list[str]) -> tuple[Body, list[str]]:
    """The body in this DR, with exceptions such as "Skull 6", and the Hardened trait if it is mentioned."""
    written = written[:500].lower().strip()
    body = _wearing(body, written, assumptions)
    for entry in by_location[:200]:
        found = _ENTRY.fullmatch(entry[:300])
        if found and locations_named(body, found[1]):
            body = armored(body, found[1], parse_armor(found[2]))
        else:
            assumptions.append(f"The DR {entry[:60]!r} fits no location of its body, and was left out.")
    hardened = re.search(r"hardened,? ?(\d(?![\d%]))?", written)
    return body, [f"Hardened {hardened[1] or 1}"] if hardened else []


def _wearing(body: Body, written: str, assumptions: list[str]) -> Body:
    # Our own notation is taken as it is. The books write "vs.", and their fire is the rules' burning.
    if "vs." not in written:
        with suppress(Refusal):
            return body.wearing(parse_armor(written))
    layers = list(_LAYER.finditer(written))
    flexible = bool(re.search(r"tough skin|flexible", written))
    # Either each number has its location after it, or each has it before.
    leading = bool(layers) and bool(locations_named(body, written[: layers[0].start()].strip(" :(")))
    texts = _LAYER.sub("|", written).split("|")
    placed: list[tuple[str, Armor]] = []
    usual, doubtful = None, False
    for layer, text in zip(layers, texts if leading else texts[1:], strict=False):
        versus = (("cr", int(layer["cr"])),) if layer["cr"] else ()
        dr = Armor(int(layer["dr"]), versus, flexible or bool(layer["star"]))
        words = re.findall(r"[a-z][a-z+-]*", text)
        only = not {"only", "partial", "limited"}.isdisjoint(words)
        excepted = not {"not", "except", "no"}.isdisjoint(words)
        parts = [] if excepted else [word for word in words if locations_named(body, word)]
        placed += [("body" if part == "torso" else part, dr) for part in parts]
        if usual and words[:1] == ["vs"] and words[1:]:
            usual = split_armor(usual.general, {**dict(usual.versus), words[1]: dr.general}, usual.flexible)
        elif not usual and not excepted and only and (types := SHORT_TYPES.keys() & words):
            usual = split_armor(0, dict.fromkeys(sorted(types), dr.general))
        elif "elsewhere" in words or ("torso" in parts and usual and usual in [dr for _, dr in placed[:-1]]):
            usual = dr
        elif usual is None and not (parts and only):
            usual = dr
            doubtful |= bool(set(words) - _UNDERSTOOD) and (not parts or len(layers) == 1)
        elif not parts:
            doubtful = True
    body = body.wearing(usual or Armor())
    for part, dr in placed:
        body = armored(body, part, dr)
    if doubtful:
        assumptions.append(f"DR is written {written!r}, and is taken as {usual} wherever no other is named.")
    return body
