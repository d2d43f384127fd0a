import pytest

from gmtracker.forecast.caveats import caveats
from gmtracker.forecast.question import ask, other_rules, playable
from gmtracker.forecast.tactics import Tactics
from gmtracker.forecast.telling import as_json, as_text, findings
from gmtracker.rules.rolls import percent
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.value import Refusal
from tests.encounter.table import BOW, SWORD, armed, weapon
from tests.forecast.casts import FIGHTER, cast, forecast_of

ORCS = cast({"Ann": FIGHTER | {"hp": 20}, "Bea": FIGHTER}, {"Orc": FIGHTER | {"copies": 2}, "Ogre": {"hp": 1}})


def test_a_rule_that_never_comes_up_changes_nothing_at_all():
    forecast = forecast_of(ORCS, 40, compare=["strength-contest=raw"])
    assert forecast.tallies[0] == forecast.tallies[1]
    assert findings(forecast) == ["“strength-contest raw” changes nothing that 40 fights can tell from chance."]


def test_a_rule_that_matters_is_told_from_one_figure_to_the_other():
    pixie = armed(weapon("Pin", 8, "2d imp"), sm=-6, dodge=9)
    forecast = forecast_of(cast({"Pip": pixie}, {"Imp": FIGHTER}), 200, compare=["sm-melee=relative"])
    house, relative = (tally.chance_of("win").value for tally in forecast.tallies)
    assert relative > house
    assert f"the party's chance of winning from {house:.1%} to {relative:.1%}" in findings(forecast)[0]


def test_more_foes_make_it_worse():
    forecast = forecast_of(ORCS, 60, count="orc", up_to=5)
    wins = [tally.chance_of("win").value for tally in forecast.tallies]
    assert [scenario.label for scenario in forecast.question.scenarios] == [f"{n} × Orc" for n in range(1, 6)]
    assert wins == sorted(wins, reverse=True)
    assert forecast.tally == forecast_of(ORCS, 60).tally
    assert findings(forecast) == [f"The party's chance falls below even at {sum(w >= 0.5 for w in wins) + 1} × Orc."]


def test_counting_down_keeps_the_one_whose_turn_it_is_and_his_wounds():
    encounter = cast({"Ann": FIGHTER}, {"Orc": FIGHTER | {"copies": 3}}, "place orc3 first / next / set orc3 hp 5")
    fewest, *_, most = (scenario.encounter for scenario in ask(encounter, count="Orc 1", up_to=4).scenarios)
    assert (fewest.turn, [(c.name, c.hp) for c in fewest.in_order() if c.side == "foe"]) == (4, [("Orc 3", 5)])
    assert sorted(c.hp for c in most.in_order() if c.side == "foe") == [5, 12, 12, 12]


@pytest.mark.parametrize(
    ("lines", "asked", "reason"),
    [
        ("mark Ann,Bea unconscious", {}, "needs a PC or an ally who can fight"),
        ("set orc1,orc2,ogre reserve", {}, "needs a foe who can fight"),
        ("next / finish", {}, "This fight is over"),
        ("", {"fights": 0}, "The number of fights must be from 1 to 1,000,000"),
        ("", {"compare": ["grim"]}, "Compare with house, basic or a rule such as stun=flat; not 'grim'"),
        ("", {"compare": ["stun=hard"]}, "stun can be scaled, flat"),
        ("", {"count": "o"}, "'o' is not one kind of foe. There are: "),
        ("", {"count": "orc", "up_to": 31}, "The most of Orc to try must be from 1 to 30"),
        ("", {"count": "orc", "compare": ["basic"]}, "not both"),
        ("", {"tactics": Tactics(flee=101)}, "foes flee must be from 0 to 100"),
    ],
)
def test_what_cannot_be_forecast_is_refused_with_its_cause(lines, asked, reason):
    encounter = cast({"Ann": FIGHTER, "Bea": FIGHTER}, {"Orc": FIGHTER | {"copies": 2}, "Ogre": {}}, lines)
    with pytest.raises(Refusal, match=reason):
        ask(encounter, **asked)


def test_a_horde_is_refused():
    with pytest.raises(Refusal, match="from 2 to 200, not 201"):
        ask(cast({"Ann": FIGHTER}, {"Rat": {"copies": 200}}))


def test_every_other_ruleset_on_offer_can_be_asked_for():
    offered = other_rules(Ruleset())
    assert next(iter(offered.items())) == ("basic", "Basic Set")
    rulesets = [scenario.encounter.rules for scenario in ask(ORCS, compare=list(offered)).scenarios]
    assert len(set(rulesets)) == len(offered) + 1


def test_what_is_not_modelled_names_those_affected():
    mage = armed(SWORD, weapon("Fireball", 15, "3d burn", range="25/50"), spells=[{"name": "Fireball", "level": 15}])
    harpy = armed(BOW, weapon("Song", 14, "Charms"), traits=["Flight (Winged)", "Greed", "Fit"], copies=2)
    encounter = cast({"Mia": mage}, {"Harpy": harpy, "Ogre": {}}, "set Ogre reserve / mark Mia hexed")
    assert [str(caveat) for caveat in caveats(encounter, Tactics()) if caveat.who] == [
        "No spells are cast: Mia (Fireball).",
        "Attacks without dice or skill are not used: 2 × Harpy (Song).",
        "Missiles are shot unaimed from 5 yd, and ammunition never runs out: 2 × Harpy (Bow).",
        "These traits do nothing: 2 × Harpy (Flight).",
        "These conditions do nothing: Mia (hexed).",
        "Reserves stay out: Ogre.",
    ]
    assert [attack.name for attack in playable(encounter).combatants[1].sheet.attacks] == ["Sword"]


def test_text_and_json_tell_the_same_figures():
    forecast = forecast_of(ORCS, 50, compare=["basic"])
    answer, text = as_json(forecast), as_text(forecast)
    assert answer["party_wins"] + answer["party_loses"] + answer["draws"] == pytest.approx(1)
    assert sum(answer["fights_by_rounds"].values()) == answer["fights"] == 50
    assert [one["label"] for one in answer["scenarios"]] == ["House", "Basic Set"]
    low, high = answer["party_wins_interval"]
    assert f"{answer['party_wins']:.1%} ({100 * low:.1f} to {100 * high:.1f})" in text
    for one in answer["party"]:
        row = next(line for line in text.splitlines() if line.startswith(one["name"]))
        assert f"{one['falls']:.1%}" in row
        assert f"{one['dies']:.1%}" in row
    assert "a draw after 50 rounds" in text
    assert "There is no position" in text


def test_only_never_and_always_are_told_as_certain():
    assert list(map(percent, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "<1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize(("fights", "verdict"), [(2, "not surely the favourite"), (30, "still the favourite")])
def test_the_party_is_called_the_favourite_only_beyond_chance(fights, verdict):
    forecast = forecast_of(cast({"Ann": FIGHTER}, {"Rat": {"st": 1, "hp": 1}}), fights, count="rat", up_to=2)
    assert findings(forecast) == [f"The party is {verdict} against 2 × Rat."]
