import csv
import io
import json
import os
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from gmtracker.encounter import actions as a
from gmtracker.reports.export import FORMATS, export
from gmtracker.rules.value import Refusal
from tests.reports.fights import Fight, Page, creature, exported, picture, read_back, skirmish

AWKWARD = [
    *("<b>", "=1+1", "a|b", "*x*", "_x_", "`x`", "[x](y)", "# x", "1. x", "- x", "---", "+x", "@x", "&amp;", "~~x~~"),
    *("x\\", '"x",y', "{{ 7*7 }}", "</style><script>x</script>", "![x](y)", "Ærøskøbing"),
]


@pytest.fixture
def duel():
    fight = Fight()
    knight, orc = fight.add(creature("Knight", 6, 15), "pc"), fight.add(creature("Orc", 5, 20))
    fight.do(a.Next(), a.MakeAttack(knight, (orc,), attack_total=9, defense_total=14, damage_total=4))
    fight.do(a.Note("He has the key"), a.Next(), a.Next(), a.Hurt((knight,), 2))
    return fight


def named(name):
    fight = Fight(name)
    who = fight.add(creature(name, weapon=name), "pc")
    fight.do(a.Next(), a.MakeAttack(who, (fight.add(creature("Orc")),), by_us=True), a.Note(name))
    return fight.story._replace(campaign_name=name)


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_retells_the_fight(tmp_path, duel, suffix):
    text = exported(tmp_path, duel.story, suffix)
    for told in ("At the ford", "Orc takes 6 injury to the torso from Knight", "He has the key", "Sword 13"):
        assert told in text


@pytest.mark.parametrize("suffix", [".md", ".txt", ".html", ".pdf"])
def test_the_story_goes_by_round_with_dice_and_hp(tmp_path, duel, suffix):
    text = exported(tmp_path, duel.story, suffix)
    story = text[text.index("Before the fight") :]
    places = [story.index(part) for part in ("Round 1", "rolled 9 vs 13", "HP 14", "Round 2", "HP 13")]
    assert places == sorted(places)


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_working_can_be_left_out(tmp_path, duel, suffix):
    text = exported(tmp_path, duel.story, suffix, working=False)
    assert "Sword 13" not in text
    assert "takes 6 injury" in text


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_campaign_has_its_encounters_in_order(tmp_path, duel, suffix):
    later = Fight("In the crypt")
    later.add(creature("Ghoul"))
    text = exported(tmp_path, [duel.story, later.story], suffix)
    assert text.index("He has the key") < text.index("Ghoul joins")
    assert "In the crypt" in text


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_empty_encounter_is_exported(tmp_path, suffix):
    assert ("encounter" if suffix == ".csv" else "At the ford") in exported(tmp_path, Fight().story, suffix)


def test_csv_and_json_keep_numbers_as_numbers(tmp_path, duel):
    duel.set(1, "hp", -3)
    rows = list(csv.DictReader(io.StringIO(exported(tmp_path, duel.story, ".csv"))))
    (encounter,) = json.loads(exported(tmp_path, duel.story, ".json"))["encounters"]
    assert len(rows) == len(encounter["entries"]) == len(duel.entries)
    assert (rows[-1]["hp"], encounter["entries"][-1]["hp"]) == ("-3", -3)
    assert [(one["name"], one["dealt"], one["taken"]) for one in encounter["cast"]] == [("Knight", 6, 2), ("Orc", 0, 6)]


def shape(html):
    return [tag for tag, _ in Page(html).tags]


def rendered(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_text(tmp_path, name):
    story, plain = named(name), named("Plain")
    for suffix, html_of in ((".html", str), (".md", rendered)):
        html = html_of(exported(tmp_path, story, suffix))
        assert shape(html) == shape(html_of(exported(tmp_path, plain, suffix)))
        assert f"{name} attacks Orc with {name}" in Page(html).text
    assert f"{name} joins" in exported(tmp_path, story, ".txt")
    assert json.loads(exported(tmp_path, story, ".json"))["encounters"][0]["entries"][0]["who"] == name
    rows = list(csv.reader(io.StringIO(exported(tmp_path, story, ".csv")), quoting=csv.QUOTE_NONNUMERIC))
    assert not [cell for row in rows for cell in row if isinstance(cell, str) and cell.startswith(tuple("=+-@"))]
    assert rows[1][3].removeprefix("'") == name


def test_markup_stays_text_in_a_pdf(tmp_path):
    assert "<b>=1+1 joins the fight" in exported(tmp_path, named("<b>=1+1"), ".pdf")


def test_lines_of_a_note_cannot_pass_for_headings_or_rows(tmp_path):
    fight, note = Fight(), "one\n\n# Round 9\r\n- two\n=3\x1b[2J"
    fight.do(a.Note(note))
    assert shape(rendered(exported(tmp_path, fight.story, ".md"))).count("li") == 1
    text = exported(tmp_path, fight.story, ".txt")
    assert "\n      # Round 9\n" in text
    assert "\x1b" not in text
    (row,) = csv.DictReader(io.StringIO(exported(tmp_path, fight.story, ".csv"), newline=""))
    assert row["text"] == note


def test_a_note_longer_than_a_page_is_printed_whole(tmp_path):
    fight = Fight()
    fight.do(a.Note("\n".join(f"line{number}" for number in range(200))))
    text = exported(tmp_path, fight.story, ".pdf")
    assert all(f"line{number}\n" in text for number in range(200))


@pytest.mark.parametrize("suffix", [".html", ".pdf"])
def test_the_report_has_all_its_parts(tmp_path, suffix):
    text = exported(tmp_path, skirmish().story, suffix)
    parts = ("The cast", "The rules: House", "Dell", "HP by round", "Damage dealt", "Turning points", "The story")
    places = [text.index(part) for part in parts]
    assert places == sorted(places)


def test_the_page_carries_each_portrait_once_and_needs_no_other_file(tmp_path):
    fight = Fight()
    fight.add(creature("Orc", portrait=picture(size=(2000, 3000))), copies=6)
    fight.add(creature("Smudge", portrait=b"not a picture"))
    html = exported(tmp_path, fight.story, ".html")
    assert html.count("url(") == html.count("url(data:image/jpeg;base64,") == 1
    assert html.count("Portrait of Orc") == 6
    assert len(html) < 20_000
    assert not [tag for tag, attributes in Page(html).tags if tag == "script" or {"src", "href"} & attributes.keys()]


def test_a_pdf_is_made_with_no_display(tmp_path):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and not key.startswith("QT_")}
    program = [sys.executable, "-m", "gmtracker"]
    subprocess.run([*program, "play", "c.gmt"], input=b"note no screen here\n", cwd=tmp_path, env=bare, check=True)
    done = subprocess.run([*program, "export", "c.gmt", "-o", "c.pdf"], cwd=tmp_path, env=bare, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "no screen here" in read_back(tmp_path / "c.pdf")


def test_an_unknown_suffix_is_refused_with_the_known_ones(tmp_path, duel):
    with pytest.raises(Refusal, match=r"log\.docx.*\.html \.pdf \.md"):
        export(tmp_path / "log.docx", [duel.story])
    assert not list(tmp_path.iterdir())
