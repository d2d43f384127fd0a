import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from gmtracker.encounter.actions import EditSheet
from gmtracker.rules.weapon import Attack

CTRL = Qt.KeyboardModifier.ControlModifier


def choose(table, pill, *titles):
    table.click(pill)
    table.pick(*titles)


def give(table, total):
    table.click(table.window.exchange.rolls.total)
    table.type(str(total))
    table.press("Return")


def aim_at(table, location):
    outline = table.window.exchange.outline
    table.click(outline, outline.position_of(location).toPoint())


def test_with_no_target_it_says_what_to_do(table, panel):
    assert panel.headline.words == "Select whom Ann attacks."
    table.click(panel.go)
    assert not table.window.desk.encounter.waiting


def test_the_odds_follow_each_option(table, panel):
    table.click_cell("Bob")
    assert panel.headline.words.startswith("Skill 16   ·   lands 43%   ·   2d cut")
    assert panel.defenses.pills["parry"].face.on
    choose(table, panel.choices.deceptive, "2: defenses at -2")
    assert panel.headline.words.startswith("Skill 12")
    assert panel.defenses.pills["parry"].face.words == "Parry 9"
    choose(table, panel.choices.arc, "Behind")
    assert panel.defenses.pills["dodge"].face.note == "attacked from behind"
    assert "lands 74%" in panel.headline.words


def test_a_whole_exchange_by_mouse_with_the_injury_seen_first(table, panel):
    table.click_cell("Bob")
    aim_at(table, "Neck")
    table.click(panel.go)
    assert panel.rolls.who.words.startswith("Ann  vs 11")
    give(table, 10)
    assert "has hit" in panel.headline.words
    assert panel.defenses.pills["parry"].face.note == "works 62%"
    table.click(panel.defenses.retreat)
    assert panel.rolls.who.words.startswith("Bob  vs 12")
    table.click(panel.rolls.failed)
    table.click(panel.rolls.total)
    table.type("6")
    assert panel.rolls.working.words.endswith("= 8 injury; major wound; knockdown roll")
    assert table.who("Bob").hp == 14
    table.press("Return")
    assert table.who("Bob").hp == 6
    assert panel.rolls.what.words == "Knockdown and stun  (74%)"


def test_rolled_dice_stand_when_the_location_changes(table, panel):
    table.click_cell("Bob")
    table.press("A")
    give(table, 9)
    table.click(panel.defenses.none)
    table.click(panel.rolls.roll)
    rolled = int(panel.rolls.total.text())
    aim_at(table, "Neck")
    assert panel.rolls.total.text() == str(rolled)
    table.click(panel.rolls.roll)
    assert table.who("Bob").hp == 14 - 2 * max(0, rolled - 2)


def test_entering_at_the_damage_still_asks_for_the_defense(table, panel):
    table.click_cell("Bob")
    table.click(panel.damage)
    table.type("6")
    assert panel.second_line.words.endswith("= 6 injury")
    table.press("Return", "F")
    assert table.who("Bob").hp == 8


def test_a_forbidden_retreat_gives_its_reason_and_can_be_overruled(table, panel):
    table.click_cell("Bob")
    table.press("S", "A", "P")
    table.click(panel.defenses.retreat)
    assert "stunned" in table.notice
    assert panel.rolls.who.words.startswith("Bob  vs 6")
    table.click_button("Do it anyway")
    assert panel.rolls.who.words.startswith("Bob  vs 8")


def test_range_and_a_labelled_modifier(table, panel):
    table.click_cell("Bob")
    choose(table, panel.weapon, "Bow  1d+1 imp")
    table.click(panel.choices.situation)
    table.type("12")
    assert panel.headline.words.startswith("Skill 9")
    table.click(table.popup.reason)
    table.type("fog")
    table.press("Return")
    assert panel.working.words.endswith("-1 fog = 8")
    assert panel.defenses.pills["parry"].face.note == "missiles cannot be parried"


def test_aiming_and_reloading_are_maneuvers(table, panel):
    table.click_cell("Bob")
    choose(table, panel.weapon, "Bow  1d+1 imp")
    choose(table, panel.choices.maneuver, "Aim")
    table.press(*["N"] * 5)
    table.click_cell("Bob")
    assert panel.headline.words.startswith("Skill 16")
    table.press("A", "F")
    assert "no shots left" in panel.second_line.words
    choose(table, panel.choices.maneuver, "Ready")
    assert panel.weapon.face.words == "Bow, 1/1"


def test_the_risk_of_parrying_a_giants_fist_stands_beside_parry(table, panel):
    choose(table, panel.attacker, "Giant")
    table.click_cell("Bob")
    assert panel.headline.words.endswith("30.25 lb")
    assert panel.defenses.pills["parry"].face.note.startswith("breaks 50%")
    table.click_cell("Ann")
    assert "too heavy" in panel.defenses.pills["parry"].face.note
    assert panel.defenses.pills["dodge"].face.on


def test_a_hold_offers_its_moves(table, panel):
    choose(table, panel.attacker, "Snake")
    table.click_cell("Pixie")
    choose(table, panel.choices.options, "Grapple")
    table.press("A", "P", "F")
    assert "held by Snake" in table.read("Pixie", "conditions")
    moves = {pill.face.words.split()[0]: pill for pill in panel.choices.moves.pills if pill.isVisible()}
    assert set(moves) == {"Takedown", "Constrict"}
    table.click(moves["Constrict"])
    assert panel.headline.words.startswith("20 against 10")
    table.click(panel.go)
    give(table, 14)
    give(table, 7)
    assert table.who("Pixie").hp == 5
    table.click(panel.choices.moves.release)
    assert "held" not in table.read("Pixie", "conditions")


def test_an_explosion_on_several_at_their_own_distances(table, panel):
    table.click_cell("Bob")
    table.click_cell("Giant", modifiers=CTRL)
    table.click(panel.blow)
    form = table.popup
    table.type("12 cr ex")
    form.where.setCurrentText("Explosion")
    form.distances[1].setValue(2)
    assert form.results[1].words.endswith("= 2 injury")
    table.click(form.apply)
    assert (table.who("Bob").hp, table.who("Giant").hp) == (4, 53)


def test_the_foreseen_injury_of_an_explosion_counts_fragments_within_their_reach(table, panel):
    form = blow_on_four(table, panel, "6d cr ex [2d]")
    form.distances[1].setValue(11)
    assert [result.words.endswith("with fragments") for result in form.results[:2]] == [True, False]


def test_a_waiting_roll_blocks_nothing_and_any_can_be_answered(table, panel):
    table.click_cell("Bob")
    table.press("A")
    table.click_cell("Giant")
    assert panel.target.face.words == "Giant"
    table.press("A")
    table.click(panel.rolls.others)
    table.press("Down", "Down", "Return")
    table.click(panel.rolls.skip)
    (left,) = table.window.desk.encounter.waiting
    assert left.exchange.target == table.who("Bob").id


def test_one_key_takes_the_advice_that_heads_the_list(table, panel):
    table.click_cell("Bob")
    table.click(panel.advice)
    skill = next(item for item in table.popup.actions() if "\t" in item.text()).text().split("\t")[1].split(",")[0]
    table.press("Escape", "B")
    assert panel.rolls.who.words.startswith(f"Ann  vs {skill}")


def test_menus_worked_out_in_a_pause_follow_the_target_the_plan_and_the_fight(table, panel):
    def menus():
        found = []
        for pill in (panel.weapon, panel.choices.location, panel.choices.options, panel.advice):
            table.click(pill)
            found.append([item.text() for item in table.popup.actions()])
            table.press("Escape")
        return found

    table.enter("rule swashbuckling on")
    seen = []
    for change in (
        lambda: table.click_cell("Bob"),
        lambda: table.click_cell("Giant"),
        lambda: panel.draft.change_plan(modifiers=(("darkness", -4),)),
        lambda: table.enter("mark giant stunned"),
    ):
        change()
        panel.ahead.finish()
        prepared = menus()
        panel.figures.forget()
        assert prepared == menus()
        assert prepared not in seen
        seen.append(prepared)


def test_the_options_can_be_reached_by_keyboard(table, panel):
    table.click_cell("Bob")
    table.press("T", "Return", "Down", "Down", "Return", "Escape", "A")
    assert panel.rolls.what.words == "Attack with Sword (Thrust)  (98%)"


def test_fencing_shows_only_with_its_switch_and_a_riposte_chains(table, panel):
    def offered():
        table.click(panel.choices.options)
        titles = [item.text().replace("&", "").split("\t")[0] for item in table.popup.actions()]
        table.press("Escape")
        return titles

    table.click_cell("Bob")
    assert "Lunge" not in offered()
    table.enter("rule swashbuckling on")
    assert "Lunge" in offered()
    assert "Glide" not in offered()
    table.press("A")
    give(table, 10)
    table.click(panel.defenses.options)
    figures = dict(item.text().replace("&", "").partition("\t")[::2] for item in table.popup.actions())
    assert figures["Riposte"] == "10, works 50%; then attacks at 12"
    assert figures["Esquive"].endswith("first 12 (74%)")
    table.pick("Riposte")
    give(table, 8)
    assert (panel.attacker.face.words, panel.target.face.words) == ("Bob", "Ann")
    assert panel.rolls.who.words.startswith("Bob  vs 12")


def test_a_friend_left_selected_from_the_last_turn_is_pointed_out(table, panel):
    table.enter("set bob side foe")
    table.click_cell("Giant")
    assert panel.second_line.words == "Giant is on the same side"
    table.press("N")
    assert panel.second_line.words.startswith("Giant: ")


def test_a_crowd_of_targets_is_parted_into_submenus(table, panel):
    table.window.desk.run("add orc x40")
    names = [one.name for one in table.window.desk.encounter.in_order() if one.name != "Ann"]
    choose(table, panel.target, f"{names[24]} to {names[-1]}", names[-1])
    assert panel.target.face.words == names[-1]


def test_once_the_defense_has_failed_no_other_is_shown_in_its_place(table, panel):
    table.click_cell("Bob")
    table.press("A", "P", "F")
    assert panel.draft.waiting.kind == "damage"
    assert [pill.face.words for pill in panel.defenses.pills.values()] == ["Dodge", "Parry", "Block"]
    assert panel.second_line.words == ""


def test_enter_on_a_modifiers_number_adds_it(table, panel):
    table.click_cell("Bob")
    table.click(panel.choices.situation)
    table.type("-3")
    table.press("Return")
    assert (table.popup, panel.headline.words[:8]) == (None, "Skill 13")


def test_enter_on_a_popups_button_presses_it(table, panel):
    table.click_cell("Bob")
    table.click(panel.choices.situation)
    table.press("Tab", "Tab", "Tab", "Return")
    assert panel.draft.action().guard.modifiers == (("modifier", -1),)


def blow_on_four(table, panel, damage):
    table.click_cell("Bob")
    table.click_cell("Pixie", modifiers=Qt.KeyboardModifier.ShiftModifier)
    table.click(panel.blow)
    table.type(damage)
    return table.popup


def test_enter_on_a_distance_applies_the_explosion(table, panel):
    blow_on_four(table, panel, "12 cr")
    table.press("Tab", "E", "Tab", "1", "Return")
    assert (table.popup, table.who("Bob").hp) == (None, 12)


def test_typed_explosive_damage_asks_for_distances_until_a_place_is_chosen(table, panel):
    form = blow_on_four(table, panel, "6d cr ex")
    table.click(form.roll)
    assert form.distances[0].isVisible()
    table.press("Tab", "A", "Shift+Tab", "End", "Space")
    assert form.where.currentText() == "Area or cone"


def test_a_popup_that_grows_stays_on_the_screen(table, panel):
    form = blow_on_four(table, panel, "12 cr")
    room = form.screen().availableGeometry()
    form.open_at(room.bottomLeft())
    table.press("Tab", "E")
    table.settle()
    assert form.geometry().bottom() <= room.bottom()


def test_beside_an_earlier_turns_attack_the_button_says_who_would_attack(table, panel):
    table.click_cell("Giant")
    table.press("A")
    assert panel.go.face.words == "Attack again"
    table.press("Space")
    assert (panel.attacker.face.words, panel.go.face.words) == ("Ann", "By Bob")


def test_choosing_another_attacker_turns_from_the_attack_that_waits(table, panel):
    table.click_cell("Giant")
    table.press("A", "Space")
    choose(table, panel.attacker, "Bob")
    assert (panel.attacker.face.words, panel.go.face.words) == ("Bob", "Attack")
    table.press("Esc")
    assert panel.attacker.face.words == "Ann"


def test_a_waiting_roll_names_its_foe_whoever_is_selected(table, panel):
    table.click_cell("Giant")
    table.press("A")
    table.click_cell("Bob")
    assert panel.rolls.heading.words == "A ROLL WAITS  ·  against Giant"


def test_a_click_on_the_outline_leaves_the_keyboard_with_the_list(table):
    table.click_cell("Bob")
    aim_at(table, "Face")
    assert table.list.hasFocus()


def test_the_attack_button_forgets_an_attack_that_has_gone(table, panel):
    table.click_cell("Bob")
    table.press("A")
    assert panel.go.face.words == "Attack again"
    table.enter("encounter new")
    assert panel.go.face.words == "Attack"


def test_an_armory_is_parted_into_submenus_too(table, panel):
    ann = table.who("Ann")
    knives = tuple(Attack(f"K{number}", 10 + number, "1d cut") for number in range(30))
    table.window.desk.do(EditSheet(ann.id, replace(ann.sheet, attacks=knives)))
    table.click_cell("Bob")
    choose(table, panel.weapon, "K24  1d cut to K29  1d cut", "K27  1d cut")
    assert panel.headline.words.startswith("Skill 37")


def test_arabic_names_are_joined_in_a_menu(table, panel):
    table.window.desk.run("set bob name سسسسسس")
    table.click(panel.target)
    measure = table.popup.fontMetrics().horizontalAdvance
    assert measure("سسسسسس") < 0.9 * 6 * measure("س")


def test_a_move_in_a_hold_is_not_carried_to_another_target(table, panel):
    table.click_cell("Bob")
    table.window.desk.run("attack ann bob grapple at neck hit vs none")
    panel.draft.toggle_technique("choke")
    table.click_cell("Pixie")
    assert panel.draft.action().plan.techniques == ()


def test_the_gm_can_let_a_stunned_archer_reload(table, panel, desk):
    table.click_cell("Bob")
    choose(table, panel.weapon, "Bow  1d+1 imp")
    table.press("A", "F")
    desk.run("mark Ann stunned")
    notices = []
    desk.noticed.connect(notices.append)
    choose(table, panel.choices.maneuver, "Ready")
    assert (notices[-1].text, panel.weapon.face.words) == ("Ann cannot act (stunned).", "Bow, 0/1")
    notices[-1].offers[0].take()
    assert panel.weapon.face.words == "Bow, 1/1"


@pytest.mark.parametrize("keys", [("F",), ("X",), ("R",), ("1", "6", "Return")])
def test_the_keys_answer_the_roll_that_is_shown(table, panel, keys):
    table.enter("check bob,giant dx")
    first, second = table.window.desk.encounter.waiting
    panel.draft.pick_roll(second)
    table.window.desk.show("list")
    table.press(*keys)
    assert table.window.desk.encounter.waiting == (first,)


def test_a_typed_hit_is_of_the_attack_that_is_shown_and_uses_its_options_up(table, panel):
    table.enter("attack ann giant with bow roll 16")
    table.click_cell("Bob")
    choose(table, panel.weapon, "Sword (Thrust)  1d+1 imp")
    choose(table, panel.choices.deceptive, "2: defenses at -2")
    table.enter("6 vitals")
    assert panel.rolls.who.words == "Bob  vs 9"
    table.press("F")
    assert table.who("Bob").hp == 2
    assert panel.draft.action().plan.deceptive == 0


def test_the_feint_maneuver_makes_the_next_attack_a_feint(table, panel):
    table.click_cell("Ann")
    table.press("M", "F")
    table.click_cell("Bob")
    assert not panel.damage.isEnabled()
    table.press("A")
    assert panel.rolls.what.words == "Feint"


def test_the_panels_maneuvers_have_the_same_letters(table, panel):
    table.click_cell("Bob")
    table.click(panel.choices.maneuver)
    table.press("F")
    assert table.who("Ann").stance.maneuver == "feint"


def test_a_range_does_not_become_a_distance_closed(table, panel):
    table.click_cell("Bob")
    choose(table, panel.weapon, "Bow  1d+1 imp")
    panel.draft.change_plan(yards=40)
    choose(table, panel.weapon, "Sword (Thrust)  1d+1 imp")
    assert panel.draft.action().plan.yards == 0
    panel.draft.change_plan(yards=4)
    table.press(*["Space"] * 5)
    assert panel.draft.action().plan.yards == 0


def test_an_attack_that_has_hit_keeps_the_skill_that_it_was_rolled_at(table, panel):
    table.enter("attack ann bob roll 10")
    table.enter("hurt ann 2")
    assert panel.headline.words.startswith("Skill 16   ·   has hit")


def test_an_older_roll_leaves_the_next_attacks_options_alone(table, panel):
    table.click_cell("Bob")
    table.press("A")
    table.click_cell("Giant")
    choose(table, panel.choices.deceptive, "2: defenses at -2")
    table.enter("17")
    assert panel.draft.action().plan.deceptive == 2


@pytest.mark.parametrize("technique", ["rapid-strike", "grapple", "feint"])
def test_a_typed_hit_is_one_damaging_blow_whatever_is_chosen(table, panel, technique):
    table.click_cell("Bob")
    panel.draft.toggle_technique(technique)
    table.enter("6")
    table.enter("fail")
    assert (table.who("Bob").hp, table.window.desk.encounter.waiting) == (8, ())


def test_the_feint_goes_with_its_maneuver(table, panel):
    table.click_cell("Bob")
    choose(table, panel.choices.maneuver, "Feint")
    choose(table, panel.weapon, "Sword (Thrust)  1d+1 imp")
    choose(table, panel.choices.maneuver, "Attack")
    assert panel.draft.action().plan.techniques == ()


def test_what_would_make_a_second_attack_unawares_is_off_while_one_waits(table, panel):
    table.click_cell("Bob")
    assert (panel.damage.isEnabled(), panel.go_by_us.isEnabled()) == (True, True)
    table.press("A")
    assert (panel.damage.isEnabled(), panel.go_by_us.isEnabled()) == (False, False)


def test_choices_reach_the_selected_ones_exchange_behind_an_older_roll(table, panel):
    table.enter("check ann ht")
    table.click_cell("Bob")
    table.press("A")
    aim_at(table, "Neck")
    table.enter("pass")
    assert panel.rolls.who.words == "Ann  vs 11"


def test_each_of_several_targets_gets_his_own_defense(table, panel):
    table.enter("set ann side foe")
    table.enter("set ann rolls table")
    table.click_cell("Bob")
    table.click_cell("Pixie", modifiers=CTRL)
    table.click(panel.defenses.retreat)
    assert "all 2 targets" in panel.second_line.words
    table.click(panel.defenses.retreat)
    table.press("A", "P", "P")
    table.click(panel.defenses.retreat)
    assert [roll.exchange.guard.techniques for roll in table.window.desk.encounter.waiting] == [("retreat",), ()]


def test_a_bows_range_is_no_run_up_for_a_slam(table, panel):
    table.click_cell("Bob")
    choose(table, panel.weapon, "Bow  1d+1 imp")
    panel.draft.change_plan(yards=30)
    panel.draft.toggle_technique("slam")
    assert panel.draft.action().plan.yards == 0


def test_a_maneuver_that_comes_too_late_for_the_attack_says_so(table, panel):
    table.enter("attack ann bob roll 10 vs none")
    choose(table, panel.choices.maneuver, "All-Out Attack (Strong)")
    assert ("as it was declared" in table.notice, table.who("Ann").stance.maneuver) == (True, "all-out-attack-strong")
    assert "   2d cut" in panel.headline.words


def test_choices_do_not_reach_last_rounds_attack_behind_an_older_roll(table, panel):
    table.enter("check pixie ht")
    table.click_cell("Bob")
    table.press("A", *["Space"] * 5)
    aim_at(table, "Neck")
    table.window.desk.show("list")
    table.press("A")
    assert [roll.exchange.plan.location for roll in table.window.desk.encounter.waiting[1:]] == ["", "Neck"]
