"""The shield in a stat block or a roster: what its DB is, and which of the written defenses already have it in them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmtracker.formats.notation import leading_int
from gmtracker.formats.statblock.attacks import Listed
from gmtracker.rules.sheet import Sheet

_DEFENSES = ("dodge", "parry", "block")
_SIZES = {"light": 1, "small": 1, "medium": 2, "large": 3}  # B287

_DB = re.compile(r"\bDB(?::| of)? ?\+?(\d)\b|\+ ?(\d) (?:DB\b|(?:for|from) (?:[\w'’]+ ){0,2}shield)")
_SIZED = re.compile(rf"(?i)\b({'|'.join(_SIZES)}) (?:\w+ )?(?:shield|buckler)")
_INCLUDES = r"(?:includ(?:es?|ing)|incl\b\.?|exclud(?:es?|ing))"
# Armor and encumbrance are said to be "included" too, and gear "includes" a shield, so the wording must be close.
_STATEMENT = re.compile(
    r"(?i)(?:\bDB|shield)(?:(?!DR\b|armou?r|encumb)[^.;]){0,40}?\b(?:included|excluded|counted|figured|added|already)"
    rf"|(?:not |n['’]t )?{_INCLUDES} [^.;()]{{0,50}}?(?:\bDB|\+ ?\d [^.;]{{0,20}}shield|shield bonus)"
    rf"|(?:defenses|dodge|parry|block)\b[^.;]{{0,25}}?{_INCLUDES} [^.;]{{0,25}}?shield|\badd (?:\w+ )?DB"
)
_DENIAL = re.compile(r"(?i)\bnot\b|n['’]t\b|exclud|without|\badd\b|\bbe added")


class Written(NamedTuple):
    """What a source says of a creature's defenses."""

    scores: Mapping[str, tuple[str, str]]  # each value, and what is written after it
    attacks: Sequence[Listed]
    text: str  # that may speak of the shield
    bare: bool  # it is our own export, whose scores count neither DB nor load


class Shield(NamedTuple):
    db: int = 0
    inside: tuple[str, ...] = ()  # the defenses that are written with the DB in them

    def bare(self, defense: str, score: int) -> int:
        return score - self.db * (defense in self.inside)


def read_shield(sheet: Sheet, source: Written, assumptions: list[str]) -> Shield:
    """`sheet` has the scores as they are written. A remark on a score counts most, then a sentence, then the sums."""
    db = _defense_bonus(sheet, source, assumptions)
    if not db or source.bare:
        return Shield(db)
    written = {key: score for key in _DEFENSES if (score := leading_int(source.scores.get(key, "-")[0]))}
    known = {key: said for key in written if (said := _remarked(written[key], source.scores[key][1], db)) is not None}
    doubtful = [key for key in written if key not in known]
    # The notes can also speak of someone else's shield, with another DB.
    if statement := next((words for words in _STATEMENT.findall(source.text) if _stated_db(words) in (0, db)), None):
        known |= dict.fromkeys(doubtful, not _DENIAL.search(statement))
    elif doubtful:
        excess = _excess(sheet, source.attacks, {key: written[key] for key in doubtful})
        known |= dict.fromkeys(doubtful, bool(excess) and min(excess.values()) >= db)
        # Some sheets add DB to Block alone. One point proves nothing: Combat Reflexes can go unlisted.
        if excess.get("block") == db > 1:
            known["block"] = True
        if not any(known.values()):
            assumptions.append(f"DB {db} is taken as not yet counted in its defenses, and is added to them.")
    inside = tuple(key for key in written if known[key])
    if inside:
        scores = ", ".join(f"{key.title()} {written[key]}" for key in inside)
        assumptions.append(
            f"DB {db} is taken as counted in {scores}. The sheet keeps it apart, and the rules add it where it applies."
        )
    return Shield(db, inside)


def _defense_bonus(sheet: Sheet, source: Written, assumptions: list[str]) -> int:
    if "db" in source.scores:
        return abs(leading_int(source.scores["db"][0]) or 0)
    if db := _stated_db(source.text):
        return db
    if (sized := _SIZED.search(source.text)) and (sheet.block or sheet.skill("shield", "buckler")):
        db = _SIZES[sized[1].lower()]
        assumptions.append(f"Its {sized[0].lower()} is taken to give DB {db}.")
        return db
    return 0


def _stated_db(text: str) -> int:
    found = _DB.search(text)
    return int(found[1] or found[2]) if found else 0


def _remarked(score: int, remark: str, db: int) -> bool | None:
    """Whether DB is in a score, going by "9+DB", "9 (11 with shield)" or "11 (with shield)"; None if nothing says."""
    if remark.startswith("+"):
        return False
    other = leading_int(remark.lstrip("*(/"))
    if other and abs(other - score) == db:
        return other < score
    if not other and re.search(r"(?i)(?:with|without|incl\S*|excl\S*) .*(?:shield|DB)", remark):
        return not _DENIAL.search(remark)
    return None


def _excess(sheet: Sheet, listed: Sequence[Listed], written: Mapping[str, int]) -> dict[str, int]:
    """How far each defense is above what its skill or Speed gives, where the block tells that."""
    excess = {}
    if "block" in written and sheet.skill("shield", "buckler", "cloak"):
        excess["block"] = sheet.block_adjust or 0
    weapons = [attack for attack, _ in listed if attack.skill and not attack.shield]
    if "parry" in written and (parries := [score.value for score in map(sheet.parry_score, weapons) if score]):
        excess["parry"] = written["parry"] - max(parries)
    if "dodge" in written:
        # A load lowers Dodge unannounced, and shows only in Move (B17). That is too weak to go by on its own.
        load = next((level for level in range(5) if int(sheet.speed) * (5 - level) // 5 <= sheet.move), 0)
        excess["dodge"] = sheet.dodge_adjust + (sheet.encumbrance or (load if excess else 0))
    return excess
