import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from gmtracker.rules.body import HUMANOID, Body, Kind, Location
from gmtracker.rules.body_plans import PLANS
from gmtracker.ui.sheet.figure import HEIGHT, WIDTH, figure
from gmtracker.ui.sheet.outline import BodyOutline


@pytest.fixture
def outline(dressed_app, qtbot):
    widget = BodyOutline()
    qtbot.addWidget(widget)
    widget.setFixedSize(90, 150)
    widget.picks = []
    widget.picked.connect(widget.picks.append)
    widget.show()
    return widget


def test_every_location_of_every_plan_can_be_clicked_at_the_small_size(outline, qtbot):
    for body in PLANS.values():
        outline.set_body(body)
        for place in body.locations:
            qtbot.mouseClick(outline, Qt.MouseButton.LeftButton, pos=outline.position_of(place.name).toPoint())
            assert outline.picks[-1] == place.name, body.name


def test_the_creatures_right_is_on_our_left(outline):
    assert outline.position_of("Right Arm").x() < outline.position_of("Torso").x() < outline.position_of("Left Arm").x()


def test_arrows_reach_every_location_and_pick_nothing_until_enter(outline, qtbot):
    for _ in HUMANOID.locations:
        picked = len(outline.picks)
        qtbot.keyClick(outline, Qt.Key.Key_Down)
        assert len(outline.picks) == picked
        qtbot.keyClick(outline, Qt.Key.Key_Return)
    assert sorted(outline.picks) == sorted(place.name for place in HUMANOID.locations)


def test_a_letter_goes_to_the_location(outline, qtbot):
    qtbot.keyClicks(outline, "n ")
    assert outline.picks == ["Neck"]


def test_the_current_location_is_found_as_typed_and_dropped_by_a_body_without_it(outline):
    outline.set_current("left-arm")
    assert (outline.current, outline.picks) == ("Left Arm", [])
    outline.set_body(PLANS["vermiform"])
    assert outline.current == ""


def test_a_crippled_part_is_drawn_and_described(outline):
    sound = outline.grab().toImage()
    outline.set_body(HUMANOID, {"Left Leg": "3"}, ["Left Leg"])
    assert outline.grab().toImage() != sound
    outline.set_current("Left Leg")
    assert outline.accessibleDescription() == "Left Leg, 3, crippled"


NAMES = st.sampled_from(["Arm", "Left Arm", "Wing", "Tail", "Fin", "Leg 1", "Leg 2", "Core"]) | st.text(max_size=6)


@given(st.lists(st.builds(Location, NAMES.filter(bool), st.sampled_from(Kind.__args__)), min_size=1, max_size=40))
def test_any_plan_has_a_shape_for_each_location_within_the_frame(places):
    body = Body("Odd", tuple(places))
    parts = figure(tuple((place.name, place.kind) for place in body.locations))
    assert {part.name for part in parts} == {place.name for place in places}
    assert all(0 <= part.anchor.x() <= WIDTH and 0 <= part.anchor.y() <= HEIGHT for part in parts)
