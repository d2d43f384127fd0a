from gmtracker.formats.read import read_file


def test_a_line_is_previewed_and_changes_nothing_until_enter(gm):
    gm.press("/")
    gm.type("hurt orc1 5")
    assert "Orc 1" in gm.window.entry.preview.words
    assert gm.who("Orc 1").hp == 13
    gm.press("Return")
    assert (gm.who("Orc 1").hp, gm.window.entry.text()) == (8, "")


def test_letters_typed_in_the_bar_are_not_commands(gm):
    gm.click_cell("Orc 1")
    before = gm.window.desk.encounter
    gm.press("/")
    gm.type("san x-+")
    assert gm.window.entry.text() == "san x-+"
    assert gm.window.desk.encounter is before


def test_a_refused_line_stays_to_be_corrected_with_its_cause_beside_it(gm):
    gm.press("/")
    gm.type("hurt orc 5")
    gm.press("Return")
    assert "Orc 1" in gm.notice
    assert gm.window.entry.text() == "hurt orc 5"
    gm.press("Esc")
    assert (gm.notice, gm.window.entry.text(), gm.list.hasFocus()) == ("", "", True)


def test_what_the_rules_forbid_is_forced_with_one_key(gm):
    gm.enter("defend dame dodge retreat")
    assert "retreat" in gm.notice.lower()
    waiting = len(gm.window.desk.encounter.waiting)
    gm.press("Ctrl+Return")
    assert len(gm.window.desk.encounter.waiting) == waiting + 1
    assert (gm.notice, gm.window.entry.text()) == ("", "")


def test_an_offer_lapses_once_the_fight_moves_on(gm):
    gm.enter("defend dame dodge retreat")
    gm.press("N")
    after = gm.window.desk.encounter
    gm.press("Ctrl+Return")
    assert gm.window.desk.encounter is after


def test_tab_completes_and_goes_round_the_choices(gm):
    entry = gm.window.entry
    gm.press("/")
    gm.type("hur")
    gm.press("Tab")
    assert entry.text() == "hurt "
    gm.type("orc")
    gm.press("Tab", "Tab")
    gm.type(" 1")
    gm.press("Return")
    assert gm.who("Orc 2").hp == 3


def test_history_outlasts_the_window_and_keeps_what_was_being_typed(gm, open_window):
    gm.enter("hurt orc1 1")
    gm.enter("hurt orc3 2")
    gm.press("/")
    gm.type("no")
    gm.press("Up", "Up", "Up")
    assert gm.window.entry.text() == "hurt orc1 1"
    gm.press("Down", "Down")
    assert gm.window.entry.text() == "no"
    gm.window.close()
    assert open_window(gm.window.desk).entry.history == ["hurt orc1 1", "hurt orc3 2"]


def test_undo_in_an_empty_bar_is_the_fights(gm):
    gm.press("/")
    gm.type("hurt orc1 5")
    gm.press("Return", "Ctrl+Z")
    assert (gm.who("Orc 1").hp, gm.window.entry.text()) == (13, "")


def test_an_answer_is_shown(gm):
    gm.enter("show dame")
    assert "Dame Oriel" in gm.notice


def test_calling_the_bar_up_again_replaces_a_refused_line(gm):
    gm.press("/")
    gm.type("hurt nobody 5")
    gm.press("Return")
    gm.enter("hurt orc1 5")
    assert gm.who("Orc 1").hp == 8


def test_what_a_reader_assumed_is_shown_for_a_typed_add(gm, tmp_path):
    (path := tmp_path / "troll.txt").write_text("Troll\nST 20; DX 12; IQ 8; HT 12.\nDodge 9")
    assumed = read_file(path)[0].assumptions
    assert gm.window.desk.run(f'add "{path}"')
    assert assumed[0] in gm.notice


def test_tab_with_nothing_to_complete_keeps_the_rest_of_the_line_in_the_bar(gm):
    gm.click_cell("Orc 1")
    before = gm.window.desk.encounter
    gm.press("/")
    gm.type("hit orc1 9 cut")
    gm.press("Tab")
    gm.type(" skull")
    assert (gm.window.entry.text(), gm.window.desk.encounter) == ("hit orc1 9 cut skull", before)


def test_in_the_bar_the_hint_offers_no_key_of_the_list_and_its_own_key_is_not_typed(gm):
    entry = gm.window.entry
    of_the_list = entry.preview.words
    gm.press("/", "/")
    assert (entry.text(), "next turn" in of_the_list, "next turn" in entry.preview.words) == ("", True, False)
    gm.press("Esc")
    assert entry.preview.words == of_the_list
