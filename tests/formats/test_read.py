import contextlib
import copy
import json
import random
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from gmtracker.formats.read import read_file, read_text
from gmtracker.formats.reading import NotACreature
from gmtracker.formats.roster import write_roster
from gmtracker.formats.sheet_json import from_json, to_json
from gmtracker.formats.shipped import bestiary
from gmtracker.rules.value import Refusal

ODD_TEXT = [
    "",
    "\n",
    "(",
    ")",
    '"',
    "<",
    "-",
    "/",
    ";",
    ",",
    "0",
    "9" * 30,
    "²",
    "٣",
    "d",
    " or ",
    "\f",
    "\ud800",
    "ST 9 ",
]
ODD_VALUES = [None, True, -1, 0, 1e300, 10**30, "", "x", "nan", "9" * 5000, [], [[]], [None], {}, {"name": {}}]


@pytest.fixture
def texts(gcs, gca, igroup, roster):
    sword = gcs.item("Épée", 3, weapons=[gcs.weapon(calc={"parry": "10", "block": "9"}), gcs.weapon("W", range="5")])
    trait = {"name": "Big", "levels": 1, "features": [{"type": "attribute_bonus", "attribute": "sm", "amount": 1}]}
    return {
        "gcs": json.dumps(gcs.character(equipment=[sword], traits=[trait]), ensure_ascii=False, indent=1),
        "sheet": json.dumps(to_json(bestiary()[0].sheet) | {"name": "Zoë"}, ensure_ascii=False, indent=1),
        "gca": gca,
        "igroup": igroup,
        "roster": roster,
        "export": write_roster([bestiary()[0].sheet]),
        "block": "Zoë’s Rat\nST 3; DX 12; IQ 4; HT 11; SM –3.\nBite (13): 1d–3 cutting.\n",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_content_tells_the_format_in_any_usual_encoding(tmp_path, texts, encoding):
    for text in texts.values():
        (tmp_path / "creature").write_bytes(text.replace("\r\n", "\n").replace("\n", "\r\n").encode(encoding))
        read, meant = read_file(tmp_path / "creature"), read_text(text, "creature")
        if encoding == "cp1252":
            read[0] = replace(read[0], assumptions=tuple(a for a in read[0].assumptions if "code page" not in a))
        assert read == meant


@pytest.mark.parametrize(("page", "name"), [("cp1251", "Орк вожак"), ("cp1250", "Żółw"), ("cp932", "ゴブリン")])
def test_a_roster_in_the_computers_own_code_page_reads_right(tmp_path, monkeypatch, page, name):
    monkeypatch.setattr("locale.getencoding", lambda: page)
    (tmp_path / "foes.csv").write_bytes(f"Name,ST\n{name},12\n".encode(page))
    assert read_file(tmp_path / "foes.csv")[0].sheet.name == name


def test_letters_that_another_code_page_may_have_garbled_are_pointed_out(tmp_path, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    (tmp_path / "foes.csv").write_bytes("Name,ST\nОрк,12\n".encode("cp1251"))
    assert "code page 1252. If 'Îðê' is garbled" in read_file(tmp_path / "foes.csv")[0].assumptions[0]
    (tmp_path / "foes.csv").write_bytes("Name,SM\nOrc,–1\n".encode("cp1252"))
    assert "code page" not in str(read_file(tmp_path / "foes.csv")[0].assumptions)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("deep.json", b"[" * 100_000, "nested"),
        ("deep.gcs", b'{"version": 5, "a":' + b'{"a":' * 100_000, "nested"),
        ("cut.json", b'{\n"name": "Orc",\n"st": }', "damaged: .* on line 3"),
        ("book.pdf", b"%PDF\0\x81", "not text"),
        ("old.gca4", b"anything", "GCA 5 can open it"),
        ("odd.gcs", b"ST 9; DX 9; IQ 9; HT 9", "not a .gcs file"),
        ("long.txt", b"word " * 100_000, "limit for stat blocks"),
        ("many.csv", b"Name,ST\n" + b"Orc,9\n" * 10_001, "more than 10,000 creatures"),
        ("many.jsonl", b'{"name": "Orc"}\n' * 10_001, "more than 10,000 creatures"),
        ("face.json", b'{"name": "Orc", "portrait": "%s"}' % (b"A" * 14_000_000), "portrait"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Refusal, match=f"^{name}: .*{cause}"):
        read_file(tmp_path / name)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.gcs").open("wb") as file:
        file.truncate(10**9)
    with pytest.raises(Refusal, match=r"huge\.gcs: It is 1,000\.0 MB"):
        read_file(tmp_path / "huge.gcs")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(Refusal, match=r"lost\.gcs: It cannot be opened"):
        read_file(tmp_path / "lost.gcs")
    with pytest.raises(Refusal, match="a folder"):
        read_file(tmp_path)


@pytest.mark.parametrize("text", ["", "You will move 5 boxes per 2 days.", "[1, 2]", '{"private": true}'])
def test_other_text_is_not_a_creature(text):
    with pytest.raises(NotACreature):
        read_text(text)


def reads_or_refuses(text):
    """Whatever is read must also be fit to save."""
    readings = []
    with contextlib.suppress(Refusal):
        readings = read_text(text)
    for reading in readings:
        assert from_json(json.loads(json.dumps(to_json(reading.sheet), ensure_ascii=False).encode())).sheet.name
    return bool(readings)


def damaged(text, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(text) + 1)
        patch = chance.choice([*ODD_TEXT, text[chance.randrange(len(text) + 1) :][:30]])
        text = text[:start] + patch + text[start + chance.choice([0, 0, 1, 8]) :]
    return text


def test_damaged_text_gives_a_result_or_a_refusal(texts):
    chance = random.Random(1)
    cases = Path(__file__).with_name("stat_blocks.txt").read_text(encoding="utf-8")
    sources = [*texts.values()] * 40 + re.findall(r"(?ms)^===.*?\n(.*?)\n=>", cases) * 8
    assert {reads_or_refuses(damaged(text, chance)) for text in sources} == {True, False}


def with_odd_value(value, chance):
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        return copy.deepcopy(chance.choice(ODD_VALUES))
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_odd_value(value[key], chance)
    return value


@pytest.mark.parametrize("kind", ["gcs", "sheet"])
def test_a_value_of_the_wrong_type_gives_a_result_or_a_refusal(texts, kind):
    chance = random.Random(2)
    outcomes = {reads_or_refuses(json.dumps(with_odd_value(json.loads(texts[kind]), chance))) for _ in range(300)}
    assert outcomes == {True, False}
