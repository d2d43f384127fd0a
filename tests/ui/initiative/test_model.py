from contextlib import suppress
from random import Random

import pytest

from gmtracker.rules.value import Refusal
from gmtracker.ui.initiative.columns import COLUMNS
from gmtracker.ui.initiative.model import InitiativeModel

LINES = (
    *("next", "next", "roll", "roll", "undo", "redo", "rules basic", "rules house", "hurt {} 4", "heal {} 3"),
    *("attack {} {}", "attack {} {} grapple", "attack {} {} feint", "evaluate {} {}", "release {}", "drop {}"),
    *("mark {} stunned", "set {} posture lying", "set {} sm 2", "set {} maneuver all-out-attack", "place {} first"),
)
EVERY_COLUMN = tuple(column.key for column in COLUMNS)


@pytest.mark.parametrize("seed", range(3))
def test_rows_kept_from_step_to_step_equal_rows_worked_out_afresh(sample_desk, seed):
    random, controller = Random(seed), sample_desk.controller
    kept, rows = InitiativeModel(controller.encounter, EVERY_COLUMN, sample_desk), range(10)
    for _ in range(120):
        names = (f'"{one.name}"' for one in random.sample(controller.encounter.in_order(), 2))
        line = random.choice(LINES).format(*names)
        with suppress(Refusal):
            controller.run(line)
        kept.show(controller.encounter, rows)
        fresh = InitiativeModel(controller.encounter, EVERY_COLUMN, sample_desk)
        assert [kept.line(row) for row in rows] == [fresh.line(row) for row in rows], line
