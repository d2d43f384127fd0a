from itertools import accumulate, product

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from gmtracker.campaign import places
from gmtracker.ui import theme
from gmtracker.ui.about import application_icon
from gmtracker.ui.caption import Caption
from gmtracker.ui.settings import Settings
from gmtracker.ui.stamps import Stamps

TONES = ("text", "muted", "accent", "good", "warning", "danger", "info", "pc", "ally", "foe")


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("scheme", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_every_tone_can_be_read_on_every_ground(scheme):
    for tone in TONES:
        for ground in (scheme.window, scheme.base, scheme.stripe, scheme.selection, scheme.wash(tone)):
            assert contrast(scheme.tone(tone), ground) >= 4.5, (tone, ground.name())


def test_the_scheme_follows_the_system_until_the_gm_chooses(gm, monkeypatch, qapp):
    hints = qapp.styleHints()
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    gm.settle()
    assert gm.list.viewport().grab().toImage().pixelColor(5, gm.list.viewport().height() - 2) == theme.DARK.base
    gm.window.perform("scheme")
    gm.pick("Light")
    assert gm.list.cells.colours is theme.LIGHT


def test_zoom_and_layout_are_remembered(gm, open_window):
    height = gm.list.cells.row_height
    gm.press("Ctrl+=", "Ctrl+=", "Ctrl+2")
    assert gm.list.rowHeight(0) > height
    larger = gm.list.rowHeight(0)
    gm.window.close()
    again = open_window(gm.window.desk)
    assert again.initiative.rowHeight(0) == larger
    assert list(again.tabs.built) == ["encounters"]


@pytest.mark.parametrize("text", [b"", b"\xff\x00", b'{"zoom": "big"}', b"[" * 100_000, b'{"scheme": "sepia"}'])
def test_damaged_settings_give_the_usual_ones(text):
    places.home().mkdir(parents=True)
    (places.home() / "settings.json").write_bytes(text)
    assert Settings.load() == Settings()


def test_settings_of_another_version_do_no_harm(sample_desk, open_window):
    keys = {"gone": ("Q",), "next": ("no such key",)}
    Settings(zoom=-5, columns=("gone",), keys=keys, layout={"window": b"x", "down": b"y"}, tab="gone").save()
    window = open_window(sample_desk)
    assert list(window.initiative.table.places) == ["name"]


def test_the_application_has_an_icon(dressed_app):
    assert application_icon().pixmap(64).toImage().pixelColor(32, 52).alpha() == 255


def test_a_narrow_window_keeps_every_live_number_in_view(gm):
    gm.window.resize(960, 510)
    gm.window.usual_layout()
    gm.settle()
    assert (gm.window.width(), gm.window.height()) == (960, 510)
    assert gm.list.cell_box(0, "conditions").right() < gm.list.viewport().width()


def test_long_names_and_messages_never_widen_the_window(gm):
    least = gm.window.minimumSizeHint().width()
    assert gm.window.desk.run(f"add orc as {'W' * 200}")
    gm.click_cell("W" * 200, "hp")
    assert gm.popup.width() < 600
    gm.press("Esc")
    gm.window.desk.say("W" * 5000, "danger")
    gm.settle()
    assert gm.window.minimumSizeHint().width() <= least + 100


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 1.75])
def test_stamps_side_by_side_leave_no_seam_at_any_scale(qapp, ratio):
    white, widths = QColor("white"), (29, 41, 18, 33, 57, 22)
    screen = QPixmap(QSize(sum(widths), 84) * ratio)
    screen.setDevicePixelRatio(ratio)
    screen.fill(QColor("black"))
    with QPainter(screen) as painter:
        for top, (left, width) in product(range(0, 84, 21), zip(accumulate(widths, initial=0), widths, strict=False)):
            painter.drawPixmap(left, top, Stamps(1).make(0, QSize(width, 21), ratio, white, lambda _: None))
    picture = screen.toImage()
    assert {picture.pixel(x, y) for x in range(picture.width()) for y in range(picture.height())} == {white.rgb()}


def test_the_side_panel_shrinks_with_the_window_and_grows_back(gm):
    side = gm.window.tabs.width()
    gm.window.resize(960, 700)
    gm.settle()
    assert gm.list.horizontalScrollBar().maximum() == 0
    gm.window.resize(1366, 700)
    gm.settle()
    assert gm.window.tabs.width() == side


def test_the_arrows_pass_over_a_column_that_has_given_way(gm):
    gm.window.resize(920, 510)
    gm.settle()
    gm.click_cell("Orc 1")
    places = gm.list.table.places
    assert gm.list.columnWidth(places["side"]) == 0
    gm.press("Right")
    assert gm.list.currentIndex().column() == places["sm"]
    gm.press("Left")
    assert gm.list.currentIndex().column() == places["name"]


def test_in_a_narrow_list_the_hp_bar_gives_way_before_the_name(gm):
    gm.window.across.setSizes([theme.em(49), gm.window.width() - theme.em(49)])
    gm.settle()
    places = gm.list.table.places
    assert gm.list.columnWidth(places["hp"]) < theme.em(8)
    assert gm.list.columnWidth(places["name"]) == theme.em(10)


def test_in_a_narrow_panel_the_short_defenses_keep_their_words(gm):
    gm.click_cell("Orc 1")
    gm.window.across.setSizes([1, gm.window.width()])
    gm.settle()
    row = gm.window.exchange.defenses
    for pill in (row.none, row.retreat):
        assert pill.width() > theme.letters(1, True).width(pill.face.words) + 4


def test_a_menu_is_little_wider_than_its_two_columns(gm):
    gm.click_cell("Orc 1")
    gm.click(gm.window.exchange.choices.maneuver)
    columns = zip(*(item.text().split("\t") for item in gm.popup.actions()), strict=True)
    words = sum(max(map(gm.popup.fontMetrics().horizontalAdvance, column)) for column in columns)
    assert words < gm.popup.width() < words + theme.em(7)


def test_the_smallest_log_shows_its_newest_line_and_whichever_box_is_wanted(gm):
    gm.window.down.setSizes([gm.window.height(), 1, 1])
    gm.press("Space")
    log, lines = gm.window.log, gm.window.log.lines
    assert lines.viewport().visibleRegion().contains(lines.line_rect(len(lines.rows) - 1).center())
    for reach, box in ((log.start_note, log.note), (log.focus_search, log.search)):
        reach()
        assert box.visibleRegion().contains(box.rect().center())


def test_at_a_high_zoom_the_tabs_keep_their_names(gm):
    gm.press(*["Ctrl+="] * 4)
    bar = gm.window.tabs.tabBar()
    for at in range(bar.count()):
        assert bar.tabRect(at).width() >= bar.fontMetrics().horizontalAdvance(bar.tabText(at)) + 2
    gm.press("Ctrl+0")
    assert bar.font().pointSizeF() == theme.font().pointSizeF()


def test_the_acting_row_stays_in_view_as_the_text_grows(gm):
    gm.press(*["Space"] * 8, *["Ctrl+="] * 5)
    assert gm.row_of(gm.acting) in gm.list.rows_in_view()


def test_the_look_is_saved_as_it_is_chosen(gm):
    gm.press("Ctrl+=")
    assert Settings.load().zoom == 110
    gm.window.look.set_scheme("dark")
    assert Settings.load().scheme == "dark"


@pytest.mark.parametrize("shown", [True, False])
def test_the_side_panel_gives_way_in_half_a_screen_and_is_then_as_it_was(gm, shown):
    gm.window.tabs.set_shown(shown)
    for width, expected in ((683, False), (1366, shown)):
        gm.window.resize(width, 700)
        gm.settle()
        assert gm.window.tabs.isVisible() == expected


def test_a_caption_cuts_a_name_before_the_number_after_it(dressed_app):
    pictures = []
    for needs in (" vs 12", " vs 13"):
        caption = Caption()
        caption.resize(100, 20)
        caption.kept = needs
        caption.show_words(f"The Dowager Countess of Somewhere{needs}")
        pictures.append(caption.grab().toImage())
    assert pictures[0] != pictures[1]
