"""Defenses as people write them. A sheet's are bare, so the DB and the load that are counted in them come out again."""

import re

from msgspec.structs import replace

from gmtracker.formats.implied import filled_in, with_attacks
from gmtracker.formats.shield import Written, read_shield
from gmtracker.formats.statblock.attacks import Listed
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.weapon import Attack


def with_defenses(sheet: Sheet, source: Written, assumptions: list[str]) -> Sheet:
    """And with the attacks, which carry the Parry. `sheet` has Dodge and Block as they are written."""
    shield = read_shield(sheet, source, assumptions)
    sheet = sheet.stating(db=shield.db, dodge=shield.bare("dodge", sheet.dodge))
    if sheet.block:
        sheet = sheet.stating(block=shield.bare("block", sheet.block))
    elif shield.db and "block" not in source.scores and sheet.skill("shield", "buckler"):
        sheet = replace(sheet, block_adjust=0)

    def bare(parry: str) -> str:
        return re.sub(r"(?:^|(?<=, ))\d+", lambda score: str(shield.bare("parry", int(score[0]))), parry)

    parry = source.scores.get("parry")
    listed = [Listed(attack, bare(own)) for attack, own in source.attacks]
    listed = listed if source.bare else filled_in(sheet, listed, assumptions)
    sheet = with_attacks(sheet, listed, parry and (bare(parry[0]), bare(parry[1])), assumptions)
    return sheet if source.bare else _unloaded(sheet, assumptions)


def _unloaded(sheet: Sheet, assumptions: list[str]) -> Sheet:
    """Dodge, Move and a fencer's Parry are written as they are under the load, and the rules would lower them again."""
    level, basic_move = sheet.encumbrance, int(sheet.speed)

    def lightened(attack: Attack) -> Attack:
        adjust = attack.parry_adjust or 0
        return replace(attack, parry_adjust=adjust + level) if attack.fencing and 0 < level <= -adjust else attack

    scores = {}
    if 0 < level <= -sheet.dodge_adjust:
        scores["dodge"] = sheet.dodge + level
    if level and sheet.move == basic_move * (5 - level) // 5:  # B17
        scores["move"] = basic_move
    eased = sheet.stating(attacks=tuple(map(lightened, sheet.attacks)), **scores)
    told = [f"{key.title()} {score}" for key, score in scores.items()]
    if told := told + [f"Parry {eased.parry}"] * (eased.parry != sheet.parry):
        assumptions.append(f"Encumbrance {level} is taken as already counted; without it, it has {', '.join(told)}.")
    return eased
