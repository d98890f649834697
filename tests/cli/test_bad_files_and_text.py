"""A damaged file blocks nothing else, and no text gives orders to the terminal."""

import json
import os
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.cli.main import main
from referee.cli.output import printable
from tests.command import referee

SAMPLES = Path(__file__).parents[1] / "samples"
ORDERS = "\x1b[2J\x9b31m\u202e\x07"
DAMAGED = {
    "words.json": b'{"version": 1, "words": ["Net',
    "games/torn.jsonl": b"\0" * 300,
    "games/newer.jsonl": b'{"format": "referee-journal", "version": 99}\n',
    "games/._word.jsonl": b"\0\x05\x16\x07\0\x02\0\0Mac OS X        ",
}


def is_order(char):
    turns = unicodedata.bidirectional(char) in ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    return turns or (unicodedata.category(char) == "Cc" and char not in "\t\n")


@pytest.fixture
def games(state_folder):
    """An old game of each kind."""
    (folder := state_folder / "games").mkdir(parents=True)
    for age, game in enumerate(("tysiac", "word")):
        (path := folder / f"{game}.jsonl").write_bytes((SAMPLES / f"{game}-journal-v1.jsonl").read_bytes())
        os.utime(path, (10**9 + age, 10**9 + age))
    return folder


@pytest.fixture
def damaged(games, state_folder):
    for name, content in DAMAGED.items():
        (state_folder / name).write_bytes(content)
    yield
    assert {name: (state_folder / name).read_bytes() for name in DAMAGED} == DAMAGED


def test_damaged_files_stop_no_listing_sheet_or_check(damaged, capsys, tmp_path):
    assert main(["history", "--json"]) == 1  # Two games are missing from the list.
    out, err = capsys.readouterr()
    assert [json.loads(line)["game"] for line in out.splitlines()] == ["word", "tysiac"]
    assert [err.count(cause) for cause in ("uszkodzony", "nowszej wersji", "macOS")] == [1, 1, 1]
    assert main(["sheet", str(tmp_path / "zapis.csv")]) == 0
    assert main(["check", "--letter", "k", "--word", "kot"]) == 0
    out, err = capsys.readouterr()
    assert "W porządku" in out
    assert "words.json" in err


def test_a_file_left_by_macos_is_no_missing_game(games, capsys):
    (games / "._word.jsonl").write_bytes(DAMAGED["games/._word.jsonl"])
    assert main(["history"]) == 0
    assert "._word.jsonl" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "typed", "event"),
    [
        (["resume"], "", "game_resumed"),
        ([], "tak\n", "game_resumed"),
        (["play", "--players", "Ala,Bartek,Celina,Darek"], "", "game_started"),
    ],
)
def test_damaged_files_stop_no_game(damaged, command, typed, event):
    done = referee(*command, "--text", "--json", typed=typed)
    assert done.returncode == 0
    assert event in [told["event"] for told in done.events]
    assert done.stderr.count("words.json") == 1


@given(st.text(st.characters(max_codepoint=0x2100) | st.sampled_from(ORDERS + '\\"\u2067')))
def test_printable_text_gives_no_orders_and_json_keeps_its_value(text):
    assert not any(map(is_order, printable(text)))
    assert json.loads(printable(json.dumps(text, ensure_ascii=False))) == text


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "--letter", "k", "--word", f"kot{ORDERS}", "--clue", ORDERS],
        ["check", "--json", "--letter", "k", "--word", f"kot{ORDERS}"],
        ["check", "--batch", ORDERS],
        ["hear", ORDERS],
        ["play", "--players", f"Ala,Bartek,Celina,Darek{ORDERS}"],
        ["history", ORDERS],
        [ORDERS],
    ],
    ids=ascii,
)
def test_escapes_in_arguments_are_spelled_out(capsys, arguments):
    with suppress(SystemExit):
        main(arguments)
    printed = "".join(capsys.readouterr())
    assert printed
    assert not any(map(is_order, printed))


def test_escapes_in_a_saved_game_are_spelled_out(games):
    path = games / "word.jsonl"
    path.write_text(path.read_text("utf-8").replace("Zielone", json.dumps(ORDERS)[1:-1]), "utf-8")
    done = referee("resume", "--text")
    assert "\\u009b31m" in done.stdout
    assert not any(map(is_order, done.stdout + done.stderr))
