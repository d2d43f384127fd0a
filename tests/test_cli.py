import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gmtracker.cli import main
from gmtracker.controller import Controller
from tests.campaign.helpers import names, sheet_file


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        status = main(arguments)
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.splitlines()

    return run


def test_play_answers_each_line_and_goes_on_after_a_refusal(run):
    typed = b"\xef\xbb\xbf# Ambush\r\n\r\nadd orc\r\nhurt troll 1\r\nnote \xff\nnote " + b"x" * 3_000_000 + b"\nstatus"
    status, out, err = run("play", "a.gmt", "--json", typed=typed)
    answers = list(map(json.loads, out))
    assert (status, err) == (1, [])
    assert ["error" in answer for answer in answers] == [False, True, True, True, False]
    assert answers[-1]["order"] == ["Orc"]


def test_play_in_words_says_which_roll_waits(run, tmp_path):
    sheet_file(tmp_path, "Ann", "ann.json")
    _, out, _ = run("play", "a.gmt", typed=b"add ann.json pc\nset ann hp -9\nhurt ann 7\nshow ann\nroll 3\nroll 3\n")
    assert [line for line in out if line.startswith("Waiting")] == [
        "Waiting: Ann, Death check at -1 x HP, against 10 (and 1 more)",
        "Waiting: Ann, Knockdown and stun, against 10",
    ]


def test_an_answer_is_one_line_whatever_is_in_it(run):
    _, (line,), _ = run("play", "a.gmt", "--json", typed="note a\u2028b\x85c\n".encode())
    assert "a\u2028b\x85c" in json.loads(line)["text"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_finds_files_beside_it_and_names_the_line_at_fault(run, tmp_path, encoding):
    sheet_file(tmp_path / "night", "Þórð", "hero.json")
    (tmp_path / "night" / "go.txt").write_bytes("add hero.json\r\nhurt Þórð 2\r\nfly\r\n".encode(encoding))
    status, out, err = run("play", "a.gmt", os.path.join("night", "go.txt"))  # noqa: PTH118
    assert (status, len(out)) == (1, 2)
    assert err[0].endswith("go.txt, line 3: There is no command 'fly'.")


def test_a_seed_repeats_the_dice(run):
    first, second = (run("play", name, "--seed", "7", typed=b"roll 20d\n") for name in ("a.gmt", "b.gmt"))
    assert first == second != run("play", "c.gmt", "--seed", "8", typed=b"roll 20d\n")


def test_sheet_goes_on_after_a_bad_file(run, tmp_path):
    sheet_file(tmp_path, "Ann", st=13)
    status, out, err = run("sheet", "missing.gcs", "Ann.json", "--json")
    assert (status, json.loads(*out)["hp"]) == (1, 13)
    assert "missing.gcs" in err[0]


def test_exports_options(run, tmp_path):
    run("play", "a.gmt", typed=b"add orc\nnext\nnote A secret.\nhit orc 6 cut\nencounter new\nadd ogre\nnext\n")

    def exported(*options, name="out.txt"):
        assert run("export", "a.gmt", "-o", name, *options) == (0, [], [])
        return (tmp_path / name).read_text(encoding="utf-8")

    assert "A secret" in exported("--all")
    assert "A secret" not in exported() + exported("--all", "--players")
    assert len(exported("--all", "--no-working")) < len(exported("--all"))
    assert "Bridge Ogre" in exported("--roster", name="out.csv")


@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [
        ("export missing.gmt -o log.md", "missing.gmt"),
        ("export a.gmt -o log.doc", "log.doc"),
        ("export a.gmt -o nowhere/log.md", "log.md"),
        ("export a.gmt -o log.html --roster --players", "log.html"),
        ("play a.gmt missing.txt", "missing.txt"),
        ("play nowhere/b.gmt", "b.gmt"),
        ("play Ann.json", "Ann.json"),
        ("backups a.gmt", "a.gmt"),
        ("forecast a.gmt", "a.gmt"),
    ],
)
def test_failure_is_one_line_that_names_the_file(run, tmp_path, arguments, culprit):
    run("play", "a.gmt")
    sheet_file(tmp_path, "Ann")
    status, out, (line,) = run(*arguments.split())
    assert (status, out, culprit in line) == (1, [], True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Ann.json", "a.gmt"]


def test_options_may_stand_between_the_files(run, tmp_path):
    sheet_file(tmp_path, "Ann")
    sheet_file(tmp_path, "Bob", "-Bob.json")
    (tmp_path / "script.txt").write_text("add Ann.json\nshow Ann\n")
    status, out, _ = run("play", "a.gmt", "--json", "--seed", "3", "script.txt")
    assert (status, json.loads(out[-1])["name"]) == (0, "Ann")
    for files in (("Ann.json", "--json", "./-Bob.json"), ("--json", "--", "Ann.json", "-Bob.json")):
        assert [json.loads(line)["name"] for line in run("sheet", *files)[1]] == ["Ann", "Bob"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("command", "culprit"),
    [
        ("sheet Ann.json >/dev/full", "standard output: No space"),
        ("play a.gmt --json >/dev/full", "standard output: No space"),
        ("play a.gmt <&-", "standard input: It is closed"),
        ("play a.gmt 0>log.txt", "standard input: Bad file"),
    ],
)
def test_a_standard_stream_that_fails_is_one_line_too(tmp_path, command, culprit):
    sheet_file(tmp_path, "Ann")
    shell = ["sh", "-c", f'"$0" -m gmtracker {command}', sys.executable]
    done = subprocess.run(shell, input="status\n", cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, [culprit in line for line in done.stderr.splitlines()]) == (1, [True])


def test_a_forecast_leaves_the_campaign_as_it_was(run, tmp_path):
    run("play", "a.gmt", typed=b"add crag pc\nadd cellar\n")
    content = (tmp_path / "a.gmt").read_bytes()
    status, (line,), _ = run("forecast", "a.gmt", "--fights", "20", "--seed", "1", "--workers", "1", "--json")
    assert (status, json.loads(line)["fights"], json.loads(line)["party_wins"] > 0.5) == (0, 20, True)
    assert (tmp_path / "a.gmt").read_bytes() == content


def test_play_backs_up_a_campaign_and_the_backup_can_be_restored(run):
    run("play", "a.gmt", typed=b"add orc\n")
    run("play", "a.gmt", typed=b"status\n")
    assert len(run("backups", "a.gmt")[1]) == 1
    _, (path,), _ = run("backups", "a.gmt", "--restore", "1")
    with Controller.open(path, create=False) as restored:
        assert names(restored) == ["Orc"]


@pytest.mark.parametrize(("arguments", "unwanted"), [("sheet Ann.json", "sqlalchemy"), ("play a.gmt", "PySide6")])
def test_commands_import_only_what_they_need_and_write_utf_8(tmp_path, arguments, unwanted):
    sheet_file(tmp_path, "Þórð 鬼", "Ann.json")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gmtracker", *arguments.split()],
        input=b"add Ann.json\nexport log.html\n",
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (done.returncode, "Þórð 鬼" in done.stdout.decode()) == (0, True)
    assert unwanted not in done.stderr.decode()


def test_a_missing_folder_is_named(run, tmp_path):
    status, _, (message,) = run("play", "lost/a.gmt")
    assert (status, f"no folder {tmp_path / 'lost'}" in message) == (1, True)
