import pytest

from gmtracker.rules.body_plans import PLANS, plan_named
from gmtracker.rules.value import Refusal


@pytest.mark.parametrize("body", PLANS.values(), ids=PLANS)
def test_every_roll_hits_something_and_every_location_can_be_named(body):
    assert {roll for place in body.locations for roll in place.rolls} == set(range(3, 19))
    assert [body.find(place.name) for place in body.locations] == list(body.locations)
    assert body.torso.name == "Torso"


def test_a_plan_is_found_whatever_the_order_of_its_words():
    assert plan_named("Quadruped, Winged") is PLANS["winged quadruped"]
    with pytest.raises(Refusal, match="humanoid, winged humanoid"):
        plan_named("teapot")
