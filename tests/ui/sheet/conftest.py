import pytest

from gmtracker.encounter.actions import Add
from gmtracker.rules.sheet import Pool, Sheet, Skill, Spell
from gmtracker.rules.weapon import Attack
from tests.ui.hands import Hands
from tests.ui.sheet.pen import Pen

KNIGHT = Sheet(
    "Knight",
    st=14,
    dx=12,
    ht=12,
    db=2,
    block_adjust=0,
    traits=("Code of Honor", "Combat Reflexes"),
    skills=(Skill("Broadsword", 16), Skill("Shield", 14)),
    spells=(Spell("Haste", 13, "2"),),
    pools=(Pool("Energy Reserve", 8),),
    attacks=(
        Attack("Broadsword", 16, "sw+1 cut", "Swing", weight=3),
        Attack("Broadsword", 16, "thr+1 cr", "Thrust", weight=3),
        Attack("Crossbow", 12, "1d+4 imp", range="200/250", shots=1, reload=4),
    ),
)


@pytest.fixture
def gm(desk, open_window):
    """A knight, who is selected and whose rolls wait for the table, and an orc."""
    desk.do(Add(KNIGHT, "pc"))
    desk.do(Add(Sheet("Orc", st=12)))
    hands = Hands(open_window(desk))
    hands.window.tabs.sheet()
    hands.click_cell("Knight")
    return hands


@pytest.fixture
def pen(gm):
    return Pen(gm, gm.window.tabs.sheet().view)
