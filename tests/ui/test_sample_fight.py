"""The sample fight, played by keys and clicks and read from the list."""

DEFENSES = ("dodge", "parry", "block")


def test_the_house_rules_are_plain_to_see_and_follow_the_play(gm):
    bar = gm.window.bar
    assert (bar.round.words, bar.buttons["presets"].words, gm.acting) == ("Round 1", "Rules: House", "Pip Tallow")
    assert gm.read("Dame Oriel", *DEFENSES) == ["8", "10", "9"]
    assert gm.read("Orc 2", "move", "dodge", "conditions") == ["3", "5", "reeling"]
    assert gm.read("Goblin Cutpurse", "to_hit").startswith("17 (")  # the halfling is smaller still

    gm.click(bar.buttons["presets"])
    gm.pick("Basic Set")
    assert bar.buttons["presets"].words == "Rules: Basic Set"
    assert gm.read("Dame Oriel", *DEFENSES) == ["9", "13", "11"]
    assert gm.read("Goblin Cutpurse", "to_hit").startswith("15 (")
    gm.click(bar.buttons["undo"])
    assert gm.read("Dame Oriel", *DEFENSES) == ["8", "10", "9"]

    gm.press("Space")
    assert gm.hear("Dame Oriel", "name") == "Dame Oriel, acting now, owes a roll"
    gm.press("P")
    assert gm.read("Dame Oriel", "conditions", "parry") == ["recovering", "10"]

    gm.click_cell("Orc 1")
    gm.press("S")
    assert gm.read("Orc 1", *DEFENSES) == ["5", "6", "6"]
    assert "Orc 1" in bar.buttons["undo"].words
    gm.click_cell("Hrolf", "hp")
    gm.click_button("-14")
    assert gm.read("Hrolf", "hp", "move", "dodge") == ["6/20", "3", "5"]

    for _ in gm.names:
        gm.click(bar.buttons["next"])
    assert (bar.round.words, gm.acting) == ("Round 2", "Dame Oriel")
    assert gm.read("Dame Oriel", *DEFENSES) == ["13", "17", "15"]
