import json
from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt

from gmtracker.controller import Controller
from gmtracker.encounter import actions as a
from gmtracker.reports.board import board_of
from gmtracker.reports.players import in_sight
from gmtracker.ui.story import stage
from gmtracker.ui.story.players import PlayersScreen
from tests.reports.evenings import FIRST_STEPS, Evening, leaks
from tests.reports.fights import creature, picture, skirmish


@pytest.fixture
def open_screen(desk, qtbot):
    def opened():
        screen = PlayersScreen(desk)
        qtbot.addWidget(screen)
        screen.resize(640, 360)
        with qtbot.waitExposed(screen):
            screen.show()
        screen.catch_up()
        return screen

    return opened


def pixels(screen):
    screen.catch_up()
    return screen.grab().toImage()


def test_the_screen_follows_the_fight_by_itself(desk, open_screen, qtbot):
    screen = open_screen()
    assert "Nobody in sight" in stage.headlines(screen.board)
    for action in (a.Add(creature("Knight", 6, portrait=picture()), "pc"), a.Add(creature("Orc")), a.Next()):
        desk.do(action)
    desk.do(a.Check((1,), "HT"))
    qtbot.waitUntil(lambda: bool(screen.board.owed))
    assert screen.accessibleDescription() == "Round 1. Knight. Next: Orc"
    desk.controller.undo()
    qtbot.waitUntil(lambda: not screen.board.owed)


def test_opened_after_many_unseen_turns_it_shows_the_last_that_was_seen(desk, open_screen):
    desk.do(a.Add(creature("Knight", 6), "pc"))
    desk.do(a.Add(creature("Lurker"), copies=30, hidden=True))
    desk.do(a.Several((a.Next(),) * 60))
    assert stage.headlines(open_screen().board) == ("Round 2", "Knight", "Next: Knight")


@pytest.fixture
def ambush(desk):
    """It is the knight's turn, at whose end his blessing runs out. Two lurkers act before the orc."""
    desk.do(a.Add(creature("Knight", 7), "pc"))
    desk.do(a.Add(creature("Lurker", 6), copies=2, hidden=True))
    for action in (a.Add(creature("Orc")), a.Mark((1,), "blessed", turns=1), a.Next()):
        desk.do(action)
    return desk


@pytest.mark.parametrize(
    "lines",
    [
        "next, undo, redo",
        "next, next, next, undo",
        "next, next, undo, undo, redo, redo",
        "next, hurt lurker1 1, undo, redo",
        "next, encounter new, encounter open Encounter 1",
        "next, encounter new, undo",
        "next, remove lurker1, note psst",
    ],
)
@pytest.mark.parametrize("watched", ["all along", "from another program", "only afterwards"])
def test_no_way_of_reaching_an_unseen_turn_shows_a_timer_running_out(ambush, open_screen, lines, watched):
    screen = open_screen()
    before = screen.board
    assert "blessed" in repr(before.acting)
    screen.setVisible(watched != "only afterwards")
    with Controller.open(ambush.controller.path) as other:
        for line in lines.split(", "):
            (other if watched == "from another program" else ambush.controller).run(line)
            screen.catch_up()
    ambush.controller.refresh()
    screen.show()
    screen.catch_up()
    assert ambush.encounter.combatants[ambush.encounter.turn].hidden
    assert screen.board == before == open_screen().board


def test_the_players_edition_of_an_export_stops_where_their_screen_does(ambush, tmp_path):
    def exported():
        ambush.controller.export(tmp_path / "log.json", players=True)
        return (tmp_path / "log.json").read_text()

    before = exported()
    ambush.do(a.Next())
    assert exported() == before
    ambush.do(a.Hurt((1,), 2))
    assert exported() != before


def test_an_encounter_left_on_an_unseen_turn_is_held_back_in_the_whole_campaigns_export(ambush, tmp_path):
    def exported():
        ambush.controller.export(tmp_path / "log.json", players=True, whole=True)
        return json.loads((tmp_path / "log.json").read_text())["encounters"][0]

    before = exported()
    ambush.do(a.Next())
    for line in ("encounter new Elsewhere", "add orc", "next", "next"):
        ambush.controller.run(line)
        assert exported() == before


def test_a_critical_miss_against_someone_unseen_is_not_called_for(ambush, open_screen):
    ambush.do(a.SetRules(replace(ambush.encounter.rules, tables="asked")))
    for target, called_for in ((2, False), (4, True)):
        ambush.do(a.MakeAttack(1, (target,), forced=True))
        ambush.do(a.Answer(total=18))
        assert ambush.encounter.waiting
        assert bool(open_screen().board.owed) == called_for
        ambush.do(a.Skip())


def test_a_screen_that_is_opened_again_never_shows_its_old_board(ambush, open_screen):
    screen = open_screen()
    screen.hide()
    ambush.do(a.Set((4,), "hidden", True))
    screen.show()
    assert "Orc" not in repr(screen.board)


@pytest.mark.parametrize("seed", range(3))
def test_undo_and_redo_bring_back_the_boards_that_the_players_had(desk, open_screen, seed):
    desk.do(a.Several(FIRST_STEPS))
    screen, evening = open_screen(), Evening(seed)
    store = desk.controller.session.store
    boards = {store.position.step: screen.board}
    for _ in range(40):
        desk.do(evening.action(desk.encounter)[0])
        screen.catch_up()
        boards[store.position.step] = screen.board
    for travel in (desk.controller.undo, desk.controller.redo):
        for _ in range(len(boards) - 1):
            travel()
            screen.catch_up()
            assert screen.board == boards[store.position.step]


@pytest.mark.parametrize("seed", range(4))
def test_not_a_pixel_changes_for_what_happens_out_of_sight(desk, open_screen, seed):
    desk.do(a.Several(FIRST_STEPS))
    screen, evening = open_screen(), Evening(seed)
    seen = pixels(screen)
    for _ in range(60):
        action, secret = evening.action(desk.encounter)
        desk.do(action)
        acting = desk.encounter.combatants.get(desk.encounter.turn)
        before, seen = seen, pixels(screen)
        if secret or (action == a.Next() and acting and not in_sight(acting)):
            assert seen == before
        assert not leaks(f"{screen.board!r} {screen.windowTitle()} {screen.accessibleDescription()}")


def test_what_is_drawn_piece_by_piece_is_what_would_be_drawn_whole(desk, open_screen, qapp):
    desk.do(a.Several(FIRST_STEPS))
    screen, evening = open_screen(), Evening(9)
    for _ in range(40):
        desk.do(evening.action(desk.encounter)[0])
        screen.catch_up()
        qapp.processEvents()
        glass = screen.screen().grabWindow(screen.winId()).toImage()
        assert glass == screen.grab().toImage().convertedTo(glass.format())


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (1080, 1920)])
@pytest.mark.parametrize(("party", "foes"), [(1, 2), (4, 11), (4, 12), (8, 52)])
def test_everyone_has_a_place_of_his_own_on_the_screen(dressed_app, size, party, foes):
    fight = skirmish(party, foes, turns=1)
    pieces = stage.arrange(board_of(fight.encounter, fight.entries), *size, hint=False)
    boxes = [QRectF(*piece.box) for piece in pieces]
    cards = [piece for piece in pieces if hasattr(piece.content, "figure")]
    assert len({card.content.figure.name for card in cards}) == party + foes
    assert min(card.box[3] for card in cards) > min(size) / 26
    assert all(QRectF(0, 0, *size).contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_full_screen_comes_by_key_or_double_click_and_goes_by_escape(open_screen, qtbot):
    screen = open_screen()
    for enter in (lambda: qtbot.keyClick(screen, Qt.Key.Key_F11), lambda: qtbot.mouseDClick(screen, Qt.LeftButton)):
        enter()
        assert screen.isFullScreen()
        qtbot.keyClick(screen, Qt.Key.Key_Escape)
        assert not screen.isFullScreen()


def test_the_gm_keeps_the_keyboard_while_the_screen_follows_him(gm, qtbot):
    gm.press("Ctrl+P")
    screen = gm.window.players
    qtbot.waitUntil(lambda: screen.board is not None)
    first = screen.board.acting.name
    gm.press("Space")
    fight = gm.window.desk.encounter
    qtbot.waitUntil(lambda: screen.board.acting.name == fight.combatants[fight.turn].name)
    assert screen.board.acting.name != first
    assert "Dame Oriel" in [card.figure.name for card in screen.board.party]
