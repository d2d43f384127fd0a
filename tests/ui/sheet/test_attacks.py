import pytest
from msgspec.structs import replace

from gmtracker.rules import fencing
from gmtracker.rules.weapon import Attack
from gmtracker.ui import theme


@pytest.mark.parametrize(
    ("typed", "attack"),
    [
        ("Spear 13 thr+2 imp", Attack("Spear", 13, "thr+2 imp")),
        ("Bite-12, 1d-1 cutting", Attack("Bite", 12, "1d-1 cut", parry_adjust=None)),
        ("Shield 1d cr", Attack("Shield", 14, "1d cr", parry_adjust=None)),
        ("Throwing Axe", Attack("Throwing Axe", 12)),
        ("Gaze 15 Blinds", Attack("Gaze", 15, "Blinds", parry_adjust=None)),
        ('Net 12 "1d ctrl"', Attack("Net", 12, "1d ctrl")),
        ("Spit 11 2 tox", Attack("Spit", 11, "2 tox", parry_adjust=None)),
        ("Short Sword 12 sw cut", Attack("Short Sword", 12, "sw cut")),
    ],
)
def test_an_attack_is_added_in_one_line(pen, typed, attack):
    pen.add("Add an attack", typed)
    assert pen.sheet.attacks[-1] == attack


def test_every_field_of_an_attack_can_be_edited(pen, desk):
    desk.run("rule swashbuckling on")
    before = pen.sheet.attacks[0]
    for what, text in {"name": "Pike", "skill": "14", "damage": "2d imp", "Parry": "9"}.items():
        pen.write(f"Attack 1 {what}", text)
    pen.click("Attack 1 details")
    melee = {"Usage": "Jab", "Skill": "Spear", "Reach": "4", "Weight": "13", "Minimum ST": "12", "Load counted": "1"}
    ranged = {"Range": "10", "Acc": "1", "RoF": "2", "Recoil": "2", "Shots": "3", "Reload": "2", "Bulk": "-6"}
    ranged |= {"Pellets": "9"}
    pen.choose("Attack 1 detail: Basket hilt", "Gauntlet")
    for what, text in (melee | {"Too long by": "6", "Lightened": "1"} | ranged).items():
        pen.write(f"Attack 1 detail: {what}", text)
    pen.choose("Attack 1 detail: Dice follow", "Thrust")
    pen.choose("Attack 1 detail: Quality", "Fine")
    pen.choose("Attack 1 detail: Missile", "Thrown")
    for flag in (
        "Unarmed",
        "Fencing",
        "Unbalanced",
        "Two-handed",
        "Flail",
        "Starts in hand",
        "Loads singly",
        "Ignores DR",
    ):
        pen.click(f"Attack 1 {flag}")
    after = pen.sheet.attacks[0]
    assert [name for name in Attack.__struct_fields__ if getattr(before, name) == getattr(after, name)] == []


def test_weight_belongs_to_the_weapon_and_damage_to_the_usage(pen):
    pen.click("Attack 1 details")
    pen.write("Attack 1 detail: Weight", "2.5")
    pen.write("Attack 1 damage", "sw+2 cut")
    swing, thrust, crossbow = pen.sheet.attacks
    assert (swing.weight, thrust.weight, crossbow.weight, thrust.damage) == (2.5, 2.5, None, "thr+1 cr")


def test_a_stated_parry_still_follows_skill(pen):
    pen.write("Attack 1 Parry", "14")
    pen.write("Skill 1 level", "18")
    assert pen.read("Attack 1 skill", "Attack 1 Parry", "Attack 2 Parry") == ["18", "15", "13"]
    pen.write("Attack 1 Parry", "no")
    assert pen.sheet.attacks[0].parry_adjust is None


def test_attacks_are_reordered_duplicated_and_removed(pen):
    swing, thrust, crossbow = pen.sheet.attacks
    pen.ask("Attack 3 name", "Make it the default")
    pen.ask("Attack 2 name", "Remove the attack")
    pen.ask("Attack 2 name", "Duplicate")
    assert pen.sheet.attacks == (crossbow, thrust, thrust)
    pen.write("Attack 3 skill", "9")
    assert pen.sheet.attacks == (crossbow, thrust, replace(thrust, skill=9))
    assert swing not in pen.sheet.attacks


def test_a_dropped_weapon_shows_so_and_can_be_picked_up(pen):
    pen.ask("Attack 1 name", "Dropped")
    assert "Broadsword: dropped" in pen.names
    assert pen.read("Parry") == "–"
    pen.click("Broadsword: Pick it up")
    assert pen.read("Parry") == "14"


def test_shots_run_out_and_are_reloaded(pen, desk):
    desk.run("attack knight orc with crossbow")
    desk.run("roll 16")
    assert "Crossbow: 0 of 1 left" in pen.names
    pen.click("Crossbow: Reload at once")
    assert "Crossbow: 1 of 1 left" in pen.names


def test_nothing_of_swashbuckling_shows_with_the_switch_off(pen, desk):
    pen.click("Attack 1 details")
    off = set(pen.names)
    desk.run("rule swashbuckling on")
    assert set(pen.names) - off == {
        *("Apply a style", "Add a period weapon", "Knows: add a style", "Familiar with: add a style"),
        *(f"Attack 1 detail: {label}" for label in ("Too long by", "Lightened", "Basket hilt")),
    }


def test_a_style_is_applied_and_another_made_familiar(pen, desk):
    desk.run("rule swashbuckling on")
    rules, before = desk.encounter.rules, pen.sheet
    known, familiar, *_ = fencing.styles(rules)
    pen.choose("Apply a style", known.name)
    assert pen.sheet == fencing.apply_style(before, known, rules)
    pen.choose("Familiar with: add a style", familiar.name)
    pen.click(f"Knows {known.name}")
    assert (pen.sheet.styles, pen.sheet.familiar) == ((), (familiar.name,))


def test_a_period_weapon_is_wielded_with_the_sheets_skill(pen, desk):
    desk.run("rule swashbuckling on")
    weapon = fencing.period_weapons()[0]
    pen.add("Add a skill", f"{weapon.skill_name} 17")
    pen.choose("Add a period weapon", weapon.name)
    assert pen.sheet.attacks[3] == replace(weapon, skill=17)


@pytest.mark.parametrize("typed", ["Gaze 18 Blinds", "Bite 18 1d cut", "Longbow 18 1d+2 imp"])
def test_what_plainly_cannot_parry_does_not_become_the_best_parry(gm, pen, typed):
    before = gm.read("Knight", "parry")
    pen.click("Add an attack")
    gm.type(typed)
    gm.press("Return")
    assert (gm.read("Knight", "parry"), pen.read("Attack 4 Parry")) == (before, "–")


def test_a_long_table_of_attacks_is_whole_and_each_row_is_its_own(pen, desk):
    pen.view.subject.state(attacks=tuple(Attack(f"Knife {n}", n, "1d cut") for n in range(1, 31)))
    desk.run("drop knight knife 26")
    assert pen.read(*(f"Attack {n} skill" for n in range(1, 31))) == [str(n) for n in range(1, 31)]
    assert [name for name in pen.names if name.endswith(": dropped")] == ["Knife 26: dropped"]
    assert pen.names.count("Add an attack") == 1
    pen.write("Attack 13 skill", "9")
    assert pen.sheet.attacks[12].skill == 9


def test_at_a_high_zoom_adding_an_attack_keeps_clear_of_the_heading(gm, pen):
    gm.press(*["Ctrl+="] * 4)
    assert pen.cell("Add an attack").box[0] > theme.MARGIN + theme.metrics(0.85, True).horizontalAdvance("ATTACKS")


@pytest.mark.parametrize(("move", "state"), [("bind", "bound"), ("arm-lock", "locked")])
def test_a_trapped_weapon_says_so_and_cannot_be_readied(pen, desk, move, state):
    for line in ("rule swashbuckling on", "set orc rolls table", f"attack orc knight {move} hit force"):
        desk.run(line)
    pen.view.refresh()
    assert f"Broadsword: {state}" in pen.names
    assert "Broadsword: Ready it" not in pen.names


def test_damage_under_a_spell_of_strength_is_shown_beside_the_sheets_own(pen, desk):
    pen.write("Attack 1 damage", "sw+1 cut")
    assert "Attack 1 damage now" not in pen.names
    desk.run("mark knight might +6 st")
    assert pen.view.page.find_cell("Attack 1 damage now").value == "3d+3 cut"
