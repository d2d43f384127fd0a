"""DR as people write it: "2 (Tough Skin)", "5 (torso), 2 (limbs)", "3 (skull only)"."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from msgspec.structs import replace

from gmtracker.formats.anatomy import armored, locations_named, split_armor
from gmtracker.formats.notation import SHORT_TYPES
from gmtracker.rules.body import Armor, Body, parse_armor
from gmtracker.rules.value import Refusal

_LAYER = re.compile(r"(?<!hardened )(?<![\d.x×])(?<!, -)(?P<dr>\d{1,6})(?:/(?P<cr>\d{1,6}))?(?P<star>\*)?(?![\d%])")
_ENTRY = re.compile(r"(.{1,60}?):? (-?\d+(?:/-?\d+)?\*?(?:, -?\d+ vs [^,]+)*)")
_DR_TRAIT = re.compile(r"(?i)(?:DR|Damage Resistance):? ?(?P<kind>\(.*\) )?(?P<dr>\d.*)")
_HIDE = re.compile(r"(?i)(?P<kind>tough skin|(?:\w+ )?(?:hide|fur(?= \()|scales|shell)) (?:\(DR )?(?P<dr>\d{1,3})\)?")
_LIMITED = re.compile(r"\b(?:only|limited|against|vs)\b")
_UNDERSTOOD = frozenset({"tough", "skin", "flexible", "hardened", "thick", "hide", "fur", "scales", "leather", "mail"})


def dr_traits(traits: Sequence[str]) -> list[str]:
    """The DR that each trait gives, as `read_armor` takes it."""
    found = filter(None, (_DR_TRAIT.fullmatch(trait) or _HIDE.fullmatch(trait) for trait in traits))
    return [f"{trait['dr']} {trait['kind'] or ''}" for trait in found]


def read_armor(
    body: Body, layers: Sequence[str], by_location: Sequence[str], assumptions: list[str]
) -> tuple[Body, list[str]]:
    """The body in all these layers, with exceptions such as "Skull 6", and the Hardened trait if it is mentioned."""
    layers = sorted(
        (layer[:500].lower().strip() for layer in layers[:20]), key=lambda text: bool(_LIMITED.search(text))
    )
    worn = [_wearing(body, layers[0] if layers else "", assumptions).locations]
    for layer in layers[1:]:
        doubts: list[str] = []
        further = _wearing(body, layer, doubts).locations
        if doubts:
            assumptions.append(f"Its further DR {layer[:60]!r} is left out, since it is not plain where that applies.")
        else:
            worn.append(further)
    stacks = zip(body.locations, *worn, strict=True)
    places = (replace(place, dr=reduce(_over, (layer.dr for layer in stack))) for place, *stack in stacks)
    body, written = replace(body, locations=tuple(places)), " ".join(layers)
    for entry in by_location[:200]:
        found = _ENTRY.fullmatch(entry[:300])
        if found and locations_named(body, found[1]):
            body = armored(body, found[1], parse_armor(found[2]))
        else:
            assumptions.append(f"The DR {entry[:60]!r} fits no location of its body, and was left out.")
    hardened = re.search(r"hardened,? ?(\d(?![\d%]))?", written)
    return body, [f"Hardened {hardened[1] or 1}"] if hardened else []


def _over(inner: Armor, outer: Armor) -> Armor:
    """Two layers add up, and are flexible only if each that gives any DR is."""
    versus = {kind: inner.against(kind) + outer.against(kind) for kind, _ in (*inner.versus, *outer.versus)}
    flexible = [layer.flexible for layer in (inner, outer) if layer.general]
    return split_armor(inner.general + outer.general, versus, bool(flexible) and all(flexible))


def _wearing(body: Body, written: str, assumptions: list[str]) -> Body:
    # Our own notation is taken as it is. The books write "vs.", and their fire is the rules' burning.
    if "vs." not in written:
        with suppress(Refusal):
            return body.wearing(parse_armor(written))
    layers = list(_LAYER.finditer(written))
    flexible = bool(re.search(r"tough skin|flexible", written))
    texts = _LAYER.sub("|", written).split("|")
    # Either each number has its location after it, or each has it before, as in "4 (head 6, limbs 2)".
    ahead = (texts[0], *(text for text in texts[1:2] if "(" in text and ")" not in text))
    leading = bool(layers) and any(locations_named(body, text.strip(" :(")) for text in ahead)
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
        against, types = words[:1] in (["vs"], ["against"]), SHORT_TYPES.keys() & words
        if usual and against and not {"other", "others", "else", "rest"}.isdisjoint(words):
            usual = split_armor(dr.general, dict(usual.versus), usual.flexible)
        elif usual and against and words[1:]:
            whole = dr.general + usual.general * written[: layer.start()].endswith("+")
            split = dict(usual.versus) | dict.fromkeys(sorted(types) or words[1:2], whole)
            usual = split_armor(usual.general, split, usual.flexible)
        elif not usual and not excepted and (only or (against and "but" not in words)) and types:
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
