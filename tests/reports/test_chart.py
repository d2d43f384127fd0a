from itertools import pairwise

import pytest

from gmtracker.encounter import actions as a
from gmtracker.reports import chart
from gmtracker.reports.lanes import lanes
from gmtracker.reports.story import full_account
from tests.reports.fights import Fight, creature, skirmish


def lanes_of(fight):
    return {lane.figure.name: lane for lane in lanes(full_account(fight.story))}


def test_a_lane_runs_from_joining_to_leaving_with_each_rounds_last_hp():
    fight = Fight()
    knight = fight.add(creature("Knight", 6, 15), "pc")
    fight.add(creature("Ogre"), reserve=True)
    fight.do(a.Next(), a.Hurt((knight,), 2), a.Hurt((knight,), 3), a.Next(), a.Next())
    orc = fight.add(creature("Orc"))
    fight.do(a.Hurt((orc,), 1), a.Mark((orc,), "dead"), a.Next(), a.Remove((orc,)), a.Heal((knight,), 1), a.Next())
    found = lanes_of(fight)
    assert list(found) == ["Knight", "Orc"]
    assert [found["Knight"].hp_at(number) for number in range(6)] == [15, 10, 10, 10, 11, 11]
    assert (found["Orc"].hp, found["Orc"].moments, found["Orc"].last_round) == ({2: 12, 3: 11}, {3: "death"}, 4)


@pytest.mark.parametrize("width", [360, 760])
@pytest.mark.parametrize(("party", "foes"), [(1, 2), (10, 50)])
def test_everyone_is_named_on_a_line_of_his_own_and_nothing_runs_off_the_chart(party, foes, width):
    fight = skirmish(party, foes, turns=90)
    fight.add(creature("灰色の狼 of the very long name " * 5), copies=2)
    fight.set(1, "hp", -100_000)
    blocks = chart.lay_out(list(lanes_of(fight).values()), width)
    names = []
    for block in blocks:
        points = [point for shape in (*block.areas, *block.lines, *block.markers) for point in shape.points]
        assert all(0 <= x <= block.width and 0 <= y <= block.height for x, y in points)
        named = [label for label in block.labels if label.anchor == "start" and label.size == chart.TEXT_SIZE]
        assert all(below.y - above.y >= 2 * chart.TEXT_SIZE for above, below in pairwise(named))
        assert all(chart.text_width(label.text) < width * 0.28 for label in named)
        assert block.height < 950
        names += [label.text for label in named]
    assert len(set(names)) == party + foes + 2


def test_a_wound_slopes_down_through_its_own_round():
    fight = Fight()
    knight = fight.add(creature("Knight"), "pc")
    fight.do(a.Next(), a.Next(), a.Next(), a.Hurt((knight,), 6), a.Next())
    (block,) = chart.lay_out(list(lanes_of(fight).values()), 760)
    across = {label.text: label.x for label in block.labels if label.y < 20}
    (line,) = [line for line in block.lines if line.ink == "pc"]
    zero = next(line for line in block.lines if line.dashed).points[0][1]
    assert [x for x, _ in line.points] == [across[title] for title in ("start", "2", "3", "4")]
    heights = [zero - y for _, y in line.points]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 1, 0.5, 0.5], abs=0.01)


def test_a_creature_of_no_hp_is_charted_before_the_fight():
    fight = Fight()
    fight.add(creature("Wisp", hp=0))
    (block,) = chart.lay_out(list(lanes_of(fight).values()), 760)
    assert block.description == "Wisp from 0 to 0 HP"
