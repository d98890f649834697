import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from referee.cli.keyboard import decoded_lines
from tests.command import referee

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp852", "cp1250", "iso8859-2"]
LETTERS = "aknząćęłńóśźż"
GAME = "Ala: ! ciężki\nAla: śnieg + Bartek: śnieg\n"
PLAY = ("play", "--players", "Ala,Bartek,Celina,Darek", "--text", "--json", "--letters", "ś")


def read(data):
    warnings = []
    return list(decoded_lines(io.BufferedReader(io.BytesIO(data)), warnings.append)), warnings


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_polish_is_read_however_it_was_saved(encoding, end):
    lines = ["Ala: ! PÓŁKA", "Ala: wąs + Bartek: Ćma", "Źrebak", "Śnieg", "Pokémon", "", "Sędzio, kto gra?"]
    assert read(end.join(lines).encode(encoding)) == (lines, [])


@given(st.text(LETTERS + LETTERS.upper() + " ", min_size=1), st.sampled_from(ENCODINGS))
@example("Ćma", "cp852")
@example("Źle", "cp1250")
def test_a_line_is_read_right_or_refused(line, encoding):
    lines, warnings = read(line.encode(encoding))
    assert [text.lower() for text in lines] == ([] if warnings else [line.lower()])


@pytest.mark.parametrize("line", ["Ala: kier ♥", "Zoë", "Żyrafa 🦒 — tak", "кот"])
def test_utf8_need_not_be_polish(line):
    assert read(line.encode()) == ([line], [])


@pytest.mark.parametrize(
    "data",
    ["śnieg".encode("ascii", "replace"), "śnieg".encode("iso8859-13"), b"\xc5nieg", b"s\0n\0"],
    ids=["piped by PowerShell", "an unknown code page", "half a letter erased", "UTF-16 with no mark"],
)
def test_a_line_with_lost_letters_is_named_and_the_next_is_read(data):
    lines, (warning,) = read(b"tak\n" + data + b"\nnie\n")
    assert lines == ["tak", "nie"]
    assert "wiersz 2" in warning
    assert "UTF-8" in warning


def test_a_game_piped_from_a_polish_windows_console_has_no_false_foul():
    done = referee(*PLAY, "--themes", "Zima", typed=GAME.encode("cp852"))
    (ruling,) = (event for event in done.events if event["event"] == "ruling")
    assert (ruling["clue"], ruling["result"], ruling["fouls"]) == ("ciężki", "won", [])
