import pytest

from gmtracker.controller import Controller
from gmtracker.formats.read import read_text
from gmtracker.formats.sheet_json import to_json
from gmtracker.formats.sheet_text import describe
from gmtracker.formats.shipped import SAMPLES, bestiary, read_shipped

EVERYONE = bestiary() + [reading for path in sorted(SAMPLES.glob("*.json")) for reading in read_shipped(path)]


def test_the_bestiary_spans_the_sizes_and_is_tagged():
    sizes = [reading.sheet.sm for reading in bestiary() if reading.tags]
    assert (len(sizes), min(sizes), max(sizes)) == (len(bestiary()), -6, 4)
    assert [reading.sheet.name for reading in bestiary()].count("Orc") == 1


def test_everyone_reads_with_nothing_assumed_and_can_fight():
    for reading in EVERYONE:
        sheet = reading.sheet
        assert not reading.assumptions
        assert sheet.damage(sheet.attacks[0].damage)
        assert all(attack.unarmed or attack.weight for attack in sheet.attacks)


@pytest.mark.parametrize("sheet", [reading.sheet for reading in EVERYONE], ids=lambda sheet: sheet.name)
def test_a_described_sheet_can_be_pasted_back(sheet):
    def essentials(sheet):
        written = to_json(sheet)
        attacks = [
            [a[key] for key in ("name", "skill", "damage", "parry", "range", "weight")] for a in written["attacks"]
        ]
        return {key: value for key, value in written.items() if key not in ("male", "spells")} | {"attacks": attacks}

    (reading,) = read_text(describe(sheet))
    assert essentials(reading.sheet) | {"notes": sheet.notes} == essentials(sheet)


def test_the_sample_fight_shows_the_house_rules_at_a_glance(tmp_path):
    with Controller.open(tmp_path / "sample.gmt", sample=True) as controller:
        encounter = controller.encounter
        knight, orc = (controller.run(f"show {name}").data for name in ("dame", "orc2"))
    sides = [combatant.side for combatant in encounter.in_order()]
    assert (sides.count("pc"), sides.count("foe"), encounter.round, encounter.waiting) == (4, 6, 1, ())
    assert {-2, 3} <= {combatant.sheet.sm for combatant in encounter.in_order()}
    assert (knight["parry"], knight["conditions"], orc["move"]) == (10, ["stunned"], 3)
