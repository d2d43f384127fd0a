import json

import pytest

from tests.ui.hands import Hands

SWORD = {"name": "Sword", "skill": 16, "weight": 3}
CAST = {
    "Ann": {
        "speed": 7,
        "hp": 12,
        "attacks": [
            SWORD | {"usage": "Swing", "damage": "2d cut"},
            SWORD | {"usage": "Thrust", "damage": "1d+1 imp"},
            {"name": "Bow", "skill": 14, "damage": "1d+1 imp", "range": "150/200", "acc": 2, "shots": 1},
        ],
    },
    "Bob": {"st": 14, "ht": 12, "speed": 6, "dr": 2, "attacks": [SWORD | {"damage": "2d+1 cut", "weight": 7}]},
    "Giant": {"st": 55, "speed": 5, "attacks": [{"name": "Punch", "skill": 14, "damage": "6d cr", "unarmed": True}]},
    "Snake": {"st": 2, "speed": 4, "traits": ["Constriction Attack"]},
    "Pixie": {"st": 1, "hp": 8, "speed": 3},
}


@pytest.fixture
def table(desk, open_window, tmp_path):
    """Ann's turn. Everyone's rolls wait, so that a test gives each total."""
    for name, sheet in CAST.items():
        (tmp_path / f"{name}.json").write_text(json.dumps({"name": name} | sheet))
        desk.controller.run(f'add "{tmp_path / name}.json" pc')
    desk.controller.run("next")
    return Hands(open_window(desk))


@pytest.fixture
def panel(table):
    return table.window.exchange
