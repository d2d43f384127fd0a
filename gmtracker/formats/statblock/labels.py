"""The labels that stat blocks use, and the patterns that find them with their values."""

import re

from gmtracker.formats.stated import ATTRIBUTES

# Each score's spellings. Longer ones come first, and a space in one may be a line break.
_SCORES = {
    "st": "ST|Strength|Str",
    "dx": "DX|Dexterity|Dex",
    "iq": "IQ|Intelligence",
    "ht": "HT|Health",
    "hp": "Hit Points|HPs?",
    "fp": "Fatigue Points|FPs?|Fatigue",
    "will": "Willpower|Will",
    "per": "Perception|Per",
    "speed": "Basic Speed|Speed|Spd|BS",
    "move": "Basic Move|Ground Move|Move|Mv|BM",
    "sm": "Size Modifier|SM|Size",
    "dodge": "Dodge",
    "parry_block": "Parry ?/ ?Block|Block ?/ ?Parry",
    "parry": "Parry",
    "block": "Block",
    "dr": "Damage Resistance|DR",
    "db": "Shield DB|DB",
    "encumbrance": "Encumbrance",
    "basic_damage": "Damage|Dmg",
    "other_move": "Air Move|Water Move",
    "aside": "Basic Lift|BL|Weight|Fright Check",
}
_HEADINGS = {
    "traits": "(?:Advantages|Ads) ?(?:/|and|&) ?Disad(?:vantage)?s|Traits|Advantages|Disadvantages|Ads|Advs?|Disadv?s?"
    "|Perks|Quirks|Features",
    "skills": "Skills ?(?:/|and|&) ?Techniques|(?:(?:Primary|Secondary|Background|Combat) )?Skills?|Techniques",
    "spells": "(?:(?:Wizardly|Clerical|Druidic) )?Spells",
    "pools": "Pools",
    "styles": "Styles?",
    "familiar": "Familiar with",
    "armor": "DR by location",
    "body": "Body plan",
    "notes": "Notes?|Class|Equipment|Gear|Armou?r|Tactics|Description|Languages|Treasure|Combat Effectiveness Rating",
    "plain": "Attributes|Secondary Characteristics|Secondary|Stat Block|Statistics|Stats|(?:Active )?Defenses"
    "|(?:Melee |Ranged )?(?:Attacks?|Weapons|Weapon(?=:))|(?:Melee|Ranged)(?=:(?! (?:Acc|Range|Reach|Max|1/2D)))",
}


def _named(spellings: dict[str, str]) -> str:
    spaced = {key: words.replace(" ?", r"\s?").replace(" ", r"\s") for key, words in spellings.items()}
    return "|".join(f"(?P<{key}>{words})" for key, words in spaced.items())


LABEL = "|".join(_SCORES.values())
NOTHING = r"(?:N/?A\b|none\b|no\b|nil\b|[-—]{1,2}(?![-—\w]))"
_THOUSANDS_OR_FRACTION = r"(?:,\d{3}|\.\d{1,3}|,\d{1,2}(?!,\d))(?!\d)"  # "4,0,2" is a list
# A full stop for a minus is what a wrong encoding leaves.
SCORE = re.compile(
    rf"(?<![A-Za-z/])(?:{_named(_SCORES)})(?![A-Za-z])(?P<sign>\s{{0,3}}[:=])?\s{{0,4}}"
    rf"(?P<value>(?:[+-] ?|(?<=\s)[.\ufffd])?\d{{1,9}}(?:{_THOUSANDS_OR_FRACTION})?|{NOTHING})",
    re.IGNORECASE,
)
HEADING = re.compile(rf"(?:{_named(_HEADINGS)})(?: ?\[-?\d+\])?(?:\s?:|(?= ?(?:\n|\Z| (?-i:[A-Z]))))", re.IGNORECASE)


def score_key(found: re.Match[str]) -> str:
    return next(key for key in _SCORES if found[key])


def score_value(found: re.Match[str]) -> str:
    """In "Parry-10" the dash is a separator. It is a minus for SM, and in "Will -2" for the few that can have one.

    So it is in "HP -3/13".
    """
    value = found["value"].replace(" ", "")
    negative = found["sm"] or (score_key(found) in ("will", "per", "dr") and re.search(r"\s-\d", found[0]))
    wounded = score_key(found) in ("hp", "fp") and re.match(r"[\s:]-\d+/\d", found.string[found.start("value") - 1 :])
    return re.sub(r"^[-.\ufffd](?=\d)", "-" if negative or wounded else "", value)


def heading_key(found: re.Match[str]) -> str:
    return next(key for key in _HEADINGS if found[key])


def is_attribute(found: re.Match[str]) -> bool:
    """A signed one is a roll, as in "HT-2 to resist", unless all four are written that way."""
    return score_key(found) in ATTRIBUTES and found["value"][0] not in "+.\ufffd"
