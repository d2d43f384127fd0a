"""The traits that the rules act on, recognised by the book's names."""

import re
from functools import lru_cache
from typing import NamedTuple

# What the tracker does with each. Any other trait is left to the GM.
EFFECTS = {
    "360° vision": "defends to the side and rear (B34)",
    "ambidexterity": "no off-hand penalty (B39)",
    "combat reflexes": "+1 to defenses, +6 against mental stun, never frozen by surprise (B43)",
    "constriction attack": "can constrict (B43)",
    "damage reduction": "divides injury (P53)",
    "diffuse": "caps injury at 1 or 2 a blow; no locations (B60)",
    "easy to kill": "penalty to death rolls (B134)",
    "enhanced block": "bonus to Block (B51)",
    "enhanced dodge": "bonus to Dodge (B51)",
    "enhanced parry": "bonus to Parry (B51)",
    "enhanced time sense": "acts first; counts as Combat Reflexes (B52)",
    "extra arms": "more hands in a hold (B53)",
    "extra attack": "more attacks a turn in the forecast (B53)",
    "fit": "+1 to HT rolls; regains FP twice as fast (B55)",
    "fragile (unnatural)": "fails every death roll (B136)",
    "hard to kill": "bonus to death rolls (B58)",
    "hard to subdue": "bonus to stay conscious (B59)",
    "hardened": "reduces armor divisors (B47)",
    "high pain threshold": "no shock, +3 against knockdown, half pain (B59)",
    "homogenous": "resists impaling and piercing; no locations (B60)",
    "lifting st": "adds to ST in holds (B65)",
    "low pain threshold": "double shock and pain, -4 against knockdown (B142)",
    "no brain": "skull and eye count as face (B61)",
    "no eyes": "no eyes to hit (B61)",
    "no head": "no skull or face to hit (B61)",
    "no neck": "no neck to hit or choke (B61)",
    "no vitals": "vitals and groin count as torso (B61)",
    "perfect balance": "+4 to stay up after knockback (B74)",
    "peripheral vision": "defends to the side and rear (B74)",
    "supernatural durability": "no shock, stun or knockout; dies only at the GM's word (B89)",
    "trained by a master": "halves repeated-parry and Rapid Strike penalties (B93)",
    "unfit": "-1 to HT rolls; double the FP for a battle (B160)",
    "unkillable": "no death rolls; falls at -10 x HP (B95)",
    "unliving": "resists impaling and piercing (B61)",
    "very fit": "+2 to HT rolls; half the FP for a battle, regained twice as fast (B55)",
    "very unfit": "-2 to HT rolls; double the FP for a battle, regained half as fast (B160)",
    "vulnerability": "multiplies injury from its source (B161)",
    "weapon master": "halves repeated-parry and Rapid Strike penalties (B99)",
}
_SPELLINGS = {
    "homogeneous": "homogenous",
    "fit, very": "very fit",
    "unfit, very": "very unfit",
    "360 vision": "360° vision",
    "360-degree vision": "360° vision",
    "extra arm": "extra arms",
    "extra attacks": "extra attack",
}
_INCLUDES = {
    "enhanced time sense": ("combat reflexes",),
    "homogenous": ("no brain", "no vitals"),
    "diffuse": ("no brain", "no vitals"),
    "supernatural durability": ("high pain threshold",),
}
_LEVEL = re.compile(r"(?:(?<![\w.])\+?|(?<![a-z])[x×])(\d{1,4})(?![\d°-])")


class Trait(NamedTuple):
    """`detail` is what stood in parentheses, such as the source of a Vulnerability."""

    name: str
    level: int
    detail: str = ""


@lru_cache(maxsize=4096)
def recognise(text: str) -> tuple[Trait, ...]:
    """The known traits in one line of a sheet: "Injury Tolerance (Unliving, No Neck)" holds two."""
    head, _, tail = " ".join(text.casefold().split()).partition("(")
    detail, _, after = tail.rpartition(")") if ")" in tail else (tail, "", "")
    name = head.strip() if head.strip() in _SPELLINGS else _LEVEL.sub("", head).strip()
    name = _SPELLINGS.get(name, name)
    stated = _LEVEL.findall(f"{head} {after}".removeprefix("360"))
    if name == "injury tolerance":
        level = stated[-1] if stated else ""
        kinds = (kind if _LEVEL.search(kind) else f"{kind} {level}" for kind in re.split("[,;]", detail))
        return tuple(trait for kind in kinds for trait in recognise(kind))
    if name == "fragile" and "unnatural" in detail:
        name = "fragile (unnatural)"
    if name == "vulnerability":
        stated = stated or _LEVEL.findall(detail)
        detail = re.sub(r"wounding|damage", "", _LEVEL.sub("", detail))
    if name not in EFFECTS:
        return ()
    usual = 2 if name in ("vulnerability", "damage reduction") else 1
    found = Trait(name, int(stated[-1]) if stated else usual, detail.strip(" ,;"))
    return (found, *(Trait(included, 1) for included in _INCLUDES.get(name, ())))


def trait_effect(text: str) -> str:
    """What the rules do with this line of a sheet, or "" if it is left to the GM."""
    found = recognise(text)
    included = {name for trait in found for name in _INCLUDES.get(trait.name, ())}
    return "; ".join(EFFECTS[trait.name] for trait in found if trait.name not in included)
