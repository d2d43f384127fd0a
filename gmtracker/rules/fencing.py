"""The swashbuckling module's rules for styles and weapons. With the switch off, each function here adds nothing."""

from msgspec.structs import replace

from gmtracker.rules.catalog import swashbuckling, techniques
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.score import Score, Term
from gmtracker.rules.sheet import Sheet, Skill
from gmtracker.rules.technique import Style
from gmtracker.rules.value import Refusal, slug
from gmtracker.rules.weapon import Attack

SOURCE = "Swashbucklers"
CLASSES = ("ultralight", "light", "normal", "heavy")
_LENGTHS = (
    (0, ("blackjack", "dagger", "fist", "knife", "main-gauche")),
    (1, ("baton", "hatchet", "small mace", "shortsword", "smallsword")),
    (3, ("bastard sword", "claymore", "rapier")),
    (4, ("polearm", "staff", "spear", "pike", "halberd", "glaive", "bayonet")),
)


def number(rules: Ruleset, key: str) -> float:
    return dict(rules.fencing_numbers).get(key, swashbuckling().numbers[key].value)


def _term(rules: Ruleset, key: str, label: str, times: int = 1) -> Term:
    return Term(label, round(number(rules, key)) * times, SOURCE)


def styles(rules: Ruleset) -> tuple[Style, ...]:
    return tuple({slug(style.name): style for style in (*swashbuckling().styles, *rules.styles)}.values())


def find_style(rules: Ruleset, name: str) -> Style:
    found = [style for style in styles(rules) if slug(style.name).startswith(slug(name))]
    found = [style for style in found if slug(style.name) == slug(name)] or found
    if len(found) != 1:
        raise Refusal(f"{name!r} is not one style. There are: {', '.join(style.name for style in styles(rules))}.")
    return found[0]


def apply_style(sheet: Sheet, style: Style, rules: Ruleset) -> Sheet:
    """The sheet knowing the style, with what it lacked of it: skills at DX and techniques at their default."""
    skills = list(sheet.skills)
    for name in style.skills:
        if sheet.skill(name.casefold()) is None:
            listed = [attack.skill for attack in sheet.attacks if attack.skill and attack.uses(name.casefold())]
            skills.append(Skill(name, max(listed, default=sheet.dx)))
    weapon = style.skills[0] if style.skills else ""
    level = replace(sheet, skills=tuple(skills)).skill(weapon.casefold())
    for row in (techniques(rules).get(key) for key in style.techniques):
        if row and level and sheet.skill((row.known_as or row.name).casefold()) is None:
            offsets = [default.offset for default in row.defaults if default.base == "skill"]
            skills += [Skill(f"{row.known_as or row.name} ({weapon})", level + max(offsets))] if offsets else []
    return replace(sheet, skills=tuple(skills), styles=tuple(dict.fromkeys((*sheet.styles, style.name))))


def period_weapons() -> tuple[Attack, ...]:
    """Attacks to add to a sheet. They have no skill until the sheet gives one."""
    return swashbuckling().weapons


def style_terms(attacker: Fighter, target: Fighter, rules: Ruleset, times: int) -> list[Term]:
    if rules.swashbuckling == "off":
        return []
    familiar = {slug(style) for style in (*target.sheet.styles, *target.sheet.familiar)}
    strange = [style for style in attacker.sheet.styles if slug(style) not in familiar]
    return [_term(rules, "unfamiliar-style", f"unfamiliar style ({strange[0]})", times)] if strange else []


def weight(weapon: Attack, rules: Ruleset) -> float | None:
    if weapon.weight is None or not weapon.hilt or rules.swashbuckling == "off":
        return weapon.weight
    return weapon.weight + number(rules, "hilt-weight")


def _built_class(fighter: Fighter, weapon: Attack, rules: Ruleset) -> int:
    if weapon.unbalanced:
        # B270: half again the minimum ST readies it every turn.
        strong = weapon.strength and 2 * fighter.st >= 3 * (weapon.strength - weapon.lightened)
        return 2 if strong else 3
    pounds = None if weapon.natural else weight(weapon, rules)
    if pounds is None:
        return 1 if weapon.fencing else 2
    return 0 if pounds <= number(rules, "ultralight-up-to") else 1 if pounds < number(rules, "light-under") else 2


def weight_class(fighter: Fighter, weapon: Attack, rules: Ruleset) -> str:
    return CLASSES[max(0, _built_class(fighter, weapon, rules) - min(weapon.lightened, 2))]


def speed_edge(me: Fighter, mine: Attack, foe: Fighter, his: Attack, rules: Ruleset) -> int:
    """My weapon's weight modifier less his."""
    if rules.swashbuckling == "off":
        return 0
    modifiers = [number(rules, f"wm-{weight_class(*side, rules)}") for side in ((me, mine), (foe, his))]
    return round(modifiers[0] - modifiers[1])


def length(weapon: Attack) -> tuple[int, int]:
    """The longer of two weapons strikes first from a Wait: by reach, then by kind."""
    name = f"{weapon.name} {weapon.skill_name}".lower()
    kind = next((rank for rank, names in _LENGTHS if any(word in name for word in names)), 2)
    return weapon.longest_reach, 0 if weapon.natural else kind


def parries_cheaply(fighter: Fighter, weapon: Attack, rules: Ruleset) -> bool:
    """Whether repeated parries cost a fencer's -2 (B376)."""
    return weapon.fencing if rules.swashbuckling == "off" else weight_class(fighter, weapon, rules) in CLASSES[:2]


def flail_term(fighter: Fighter, weapon: Attack, rules: Ruleset) -> Term | None:
    """What a light weapon takes to parry a flail, in place of the book's rule."""
    if rules.swashbuckling == "off" or (kind := weight_class(fighter, weapon, rules)) not in CLASSES[:2]:
        return None
    key = "shortsword" if kind == "light" and weapon.uses("shortsword") else kind
    return _term(rules, f"flail-{key}", f"{kind} weapon against a flail")


def handled(score: Score, fighter: Fighter, weapon: Attack, rules: Ruleset, *, parry: bool = False) -> Score:
    """A weapon's skill or Parry, with the saddle, an over-long blade and its hilt counted."""
    if rules.swashbuckling == "off":
        return score
    if fighter.stance.has("mounted") and weapon.skill:
        riding = min(weapon.skill, fighter.sheet.skill("riding") or fighter.sheet.dx - 5)
        loss = riding // 2 - weapon.skill // 2 if parry else riding - weapon.skill
        score = score.plus(loss, f"mounted (Riding-{riding})", SOURCE)
    terms = [_term(rules, "over-long", "over-long blade", -(-weapon.excess_inches // 6))]
    if "bayonet" in weapon.name.lower() and not weapon.range:
        terms.append(_term(rules, "bayonet", "bayonet"))
    if "boarding axe" in weapon.name.lower() and weapon.range:
        terms.append(_term(rules, "boarding-axe-thrown", "boarding axe"))
    if weapon.hilt in ("gauntlet", "unpractised"):
        terms.append(_term(rules, f"hilt-{weapon.hilt}", f"basket hilt ({weapon.hilt})"))
    return score.plus_all(terms)


def lost_on(weapon: Attack, rules: Ruleset) -> int:
    """The least roll of 1d at which a turn's use loses the weapon, or 0 for no such roll."""
    risky = rules.swashbuckling == "on" and "bayonet" in weapon.name.lower() and not weapon.range
    return max(0, round(number(rules, "bayonet-lost"))) if risky else 0


def hilt_terms(fighter: Fighter, rules: Ruleset) -> list[Term]:
    if rules.swashbuckling == "off":
        return []
    parried = any(attack.hilt and attack.name in fighter.stance.parries for attack in fighter.sheet.attacks)
    return [_term(rules, "hilt-db", "basket hilt")] if parried else []


def damage_change(fighter: Fighter, weapon: Attack, rules: Ruleset) -> int:
    if rules.swashbuckling == "off" or not weapon.lightened:
        return 0
    classes = min(weapon.lightened, 2, _built_class(fighter, weapon, rules))
    swing = 0 if weapon.thrust else number(rules, "lightened-swing") * classes
    return round(swing + number(rules, "lightened-heavy") * weapon.unbalanced)
