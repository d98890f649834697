"""`referee tysiac`, `referee sheet`, and Tysiąc under `referee` and `referee resume`."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from referee.app.games import RULES
from referee.cli.main import main
from referee.games.tysiac.moves import MOVES, HouseRules
from referee.games.tysiac.sheet import sheet_csv
from referee.host.host import Ending
from referee.storage.journal import read_game
from tests.table import lobby
from tests.tysiac_table import EXAMPLE, TysiacTable

SAMPLE = Path(__file__).parents[1] / "samples" / "tysiac-journal-v1.jsonl"
TOTALS = {"Ala": 21, "Bartek": 24, "Celina": 135}
THREE = ("tysiac", "--players", "Ala,Bartek,Celina")


def play(arguments, *lines):
    command = [sys.executable, "-m", "referee", *arguments, "--text", "--json", "--no-browser"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def scores(events):
    return [event["scores"] for event in events if "scores" in event]


def test_the_example_and_its_sheet(tmp_path):
    assert scores(play(THREE, *EXAMPLE))[-1] == TOTALS
    assert main(["sheet", str(tmp_path / "zapis.csv")]) == 0
    header, row, end = (tmp_path / "zapis.csv").read_bytes().split(b"\r\n")
    assert header.startswith(b"\xef\xbb\xbfRozdanie;Rozdaje;Gra;Stawka;Wynik;Ala: karty;Ala: meldunki;")
    assert (row, end) == (b"1;Ala;Celina;130;ugrane;21;0;21;21;24;0;24;24;75;60;135;135", b"")


def test_resumes_in_the_bidding_and_in_the_count_and_ends_with_game_over():
    play(THREE, *EXAMPLE[:5])
    assert play(["resume"], *EXAMPLE[5:9])[0]["scores"] == dict.fromkeys(TOTALS, 0)
    ending = play(["resume"], "tak", "Sędzio, koniec gry", "tak", "Sędzio, popraw rozdanie 1")[-1]
    assert (ending["event"], ending["scores"]) == ("game_over", TOTALS)


def test_a_rematch_keeps_the_rules_and_moves_the_deal_on():
    lines = ["Sędzio, koniec gry", "tak", "Sędzio, rewanż", "120", "pas", "pas", "bomba"]
    assert scores(play([*THREE, "--rules", "classic"], *lines))[-1] == {"Ala": 60, "Bartek": 60, "Celina": 0}


def test_tysiac_chosen_in_the_lobby():
    events = play([], "gramy w tysiąca", "Ala, Bartek, Celina", "kolorowe", "nie", *EXAMPLE)
    assert scores(events)[-1] == TOTALS


@pytest.mark.parametrize(
    ("lines", "count", "rules"),
    [
        (["Ala, Bartek, Celina, Darek"], 4, None),
        (["tysiąc", "gra w słowa", "Ala Bartek Celina Darek"], 4, None),
        (["tysiąc", "Ala, Bartek, Celina, Darek", "zwykłe"], 4, HouseRules(classic=True)),
        (["Ala, Bartek", "Sędzio, start", "Tysiąc kolorowy", "Sędzio, start"], 2, HouseRules()),
        (
            ["tysiąc klasyczny", "Sędzio, beczka od 900", "Jestem Ala", "babcia Zosia", "Sędzio, start"],
            2,
            HouseRules(classic=True, barrel=900),
        ),
    ],
)
def test_the_lobby_leads_to_the_game_that_was_chosen(lines, count, rules):
    table = lobby()
    table.type(*lines, "nie")
    chosen = table.state.tysiac_rules if table.state.game == "tysiac" else None
    assert (table.host.ending, len(table.state.players), chosen) == (Ending.START, count, rules)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tysiac", "--text", "--players", "Ala"], "W Tysiąca gra od 2 do 4 osób"),
        (["tysiac", "--text", "--players", "A,B,C,D,E"], "od 2 do 4"),
        (["tysiac", "--text", "--players", "Ala,ala"], "się powtarza"),
        ([*THREE, "--text", "--one-bomb"], "--one-bomb dotyczy tylko Tysiąca klasycznego"),
        ([*THREE, "--text", "--barrel", "800"], "--barrel dotyczy tylko Tysiąca klasycznego"),
        ([*THREE, "--text", "--optional-trump"], "--optional-trump dotyczy"),
        ([*THREE, "--text", "--no-four-nines"], "--no-four-nines dotyczy"),
        (["sheet", "zapis.csv"], "Nie ma jeszcze"),
    ],
)
def test_bad_arguments_are_explained(arguments, message, capsys):
    assert main(arguments) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("name", "cause"), [("brak/zapis.csv", "Nie ma folderu"), (".", "To jest folder")])
def test_a_sheet_that_cannot_be_written_is_explained(name, cause, state_folder, tmp_path, capsys):
    (state_folder / "games").mkdir(parents=True)
    shutil.copy(SAMPLE, state_folder / "games")
    assert main(["sheet", str(tmp_path / name)]) == 1
    message = capsys.readouterr().err
    assert cause in message
    assert "Excel" not in message


def test_the_help_keeps_its_capitals(capsys):
    with pytest.raises(SystemExit):
        main(["sheet", "--help"])
    assert "Zapis ostatniej gry w Tysiąca jako plik CSV." in capsys.readouterr().out


def test_a_name_is_never_a_formula():
    names = ("=1+Żaba", '@a;"b', "-x", "＋y")
    table = TysiacTable(names)
    table.play("sto", "pas", "pas", "0", "100", "tak")
    header, row = csv.reader(sheet_csv(table.state).decode("utf-8-sig").splitlines(), delimiter=";")
    assert header[5::4] == [f"'{name}: karty" for name in names]
    assert (row[1], row[2], row[12]) == ("'=1+Żaba", "'@a;\"b", "-100")


def test_the_sample_journal_has_every_move_and_keeps_its_score():
    record = read_game(SAMPLE, RULES).record
    assert {type(move) for move in record.moves} == set(MOVES.values())
    assert record.state.totals == {"Ala": 160, "Bartek": 140, "Celina": 30, "Darek": 70}
