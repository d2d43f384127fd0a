"""The page on the rules names everything that can be typed, and its examples work."""

import re
from pathlib import Path

from gmtracker.encounter.language.exchange_verbs import ATTACK_WORDS
from gmtracker.rules.catalog import techniques
from gmtracker.rules.house import SWITCHES
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.traits import EFFECTS
from tests.encounter.table import BOW, SWORD, armed, play, weapon

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")


def test_it_names_every_switch_option_and_trait():
    rows = techniques(Ruleset(swashbuckling="on")).values()
    typed = [row.key for row in rows if row.use != "check" and "granted" not in row.needs]
    typed += [*ATTACK_WORDS, *SWITCHES, *(choice.value for switch in SWITCHES.values() for choice in switch.choices)]
    assert [word for word in typed if not re.search(f"`{word}[` ]", PAGE)] == []
    assert [trait for trait in EFFECTS if trait not in PAGE.lower()] == []


def test_its_examples_are_accepted():
    knight = armed(weapon("Sword", 18, "1d+2 imp", usage="Thrust"), block=11)
    table = play("rule swashbuckling on", Knight=knight, Orc2={}, Archer=armed(BOW), Troll={}, Ogre=armed(SWORD))
    table.play("\n".join(re.findall(r"^    (.+)", PAGE, re.MULTILINE)))
    table.play("odds knight troll hamstring => skill 13")
    assert len(table.encounter.waiting) == 3
