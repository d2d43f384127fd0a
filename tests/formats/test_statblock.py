"""The blocks in stat_blocks.txt are invented, and their expected values are model-labelled."""

import json
import re
import textwrap
from pathlib import Path

import pytest

from gmtracker.formats.read import read_text
from gmtracker.formats.sheet_json import to_json
from gmtracker.rules.sheet import Sheet

CASES = {
    title: (text, json.loads(expected))
    for title, text, expected in re.findall(
        r"(?ms)^=== (.*?)\n(.*?)\n=> (.*?)$", Path(__file__).with_name("stat_blocks.txt").read_text(encoding="utf-8")
    )
}


def summary(sheet, keys):
    written = to_json(sheet)
    written["attacks"] = [[attack.name, attack.skill, attack.damage] for attack in sheet.attacks]
    return {key: written[key] for key in keys}


@pytest.mark.parametrize("title", CASES)
def test_a_block_reads_as_written(title):
    text, expected = CASES[title]
    readings = read_text(text)
    assert len(readings) == len(expected)
    assert [summary(reading.sheet, keys) for reading, keys in zip(readings, expected, strict=True)] == expected


@pytest.mark.parametrize("title", CASES)
def test_every_word_is_in_a_span_and_what_was_not_understood_is_in_the_notes(title):
    for reading in read_text(CASES[title][0]):
        covered = {at for span in reading.spans for at in range(span.start, span.end)}
        assert all(at in covered for at, letter in enumerate(reading.text) if letter.isdigit())
        for span in reading.spans:
            words = re.findall(r"\w+", reading.text[span.start : span.end])
            assert span.understood or all(word in reading.sheet.notes for word in words)


@pytest.mark.parametrize("title", [title for title in CASES if title.startswith(("monster", "adventure", "full"))])
def test_narrow_columns_and_page_breaks_change_nothing(title):
    name, *lines = CASES[title][0].split("\n")
    keys = [key for key in to_json(Sheet("Any")) if key != "notes"]
    whole = summary(read_text(CASES[title][0])[0].sheet, keys)
    for width in (26, 35, 47):
        wrapped = [piece for line in lines for piece in textwrap.wrap(line, width, break_long_words=False)]
        wrapped.insert(len(wrapped) - 2, "THE DEEP ROADS 23")
        assert summary(read_text("\r\n".join([name, *wrapped]))[0].sheet, keys) == whole


def test_attacks_that_follow_from_skills_are_a_stated_assumption():
    (reading,) = read_text(CASES["adventure NPC with armor as a trait"][0])
    spear = reading.sheet.attacks[0]
    assert (spear.name, spear.skill, spear.damage, spear.weight) == ("Spear", 15, "thr+2 imp", None)
    assert "assumed from its ST, skills and traits: Spear, Large Knife, Crossbow, Punch" in reading.assumptions[0]


def test_dr_by_location_goes_where_it_says():
    body = read_text(CASES["blog with bulleted scores and DR by location"][0])[0].sheet.body
    assert [body.find(part).dr.general for part in ("vitals", "left leg", "skull")] == [5, 2, 4]


@pytest.mark.parametrize(("remark", "db"), [("(DB 2, not included)", 2), ("(DB 2, included above)", 0), ("(DB 2)", 2)])
def test_a_shield_is_never_counted_twice(remark, db):
    sheet = read_text(f"Guard\nST 10; DX 10; IQ 10; HT 10; Dodge 8.\nNotes: Has a shield {remark}.")[0].sheet
    assert (sheet.dodge, sheet.db) == (8, db)


@pytest.mark.parametrize(
    ("written", "torso_arm_skull", "assumed"),
    [
        ("2 (Tough Skin, -40%)", ["2*", "2*", "2*"], False),
        ("3 (skull only)", ["0", "0", "3"], False),
        ("6 on torso, 1 elsewhere", ["6", "1", "1"], False),
        ("3, 10 vs. fire", ["3, 10 vs burn"] * 3, False),
        ("4,0,2", ["4", "4", "4"], True),
        ("9 (not on the head)", ["9", "9", "9"], True),
        ("2 Tail-12 1d cr", ["2", "2", "2"], False),
    ],
)
def test_dr_is_read_as_far_as_it_is_plain(written, torso_arm_skull, assumed):
    (reading,) = read_text(f"Beast (ST 10 DX 10 IQ 10 HT 10 DR {written})")
    assert [str(reading.sheet.body.find(part).dr) for part in ("torso", "arm", "skull")] == torso_arm_skull
    assert any("DR is written" in sentence for sentence in reading.assumptions) == assumed
