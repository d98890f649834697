import json
import subprocess
import sys

import pytest

from referee.cli.main import main
from referee.storage.wordlists import remember_word


def check(capsys, *arguments):
    assert main(["check", "--json", *map(str, arguments)]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_one_case_from_the_real_process():
    case = ["--letter", "Ś", "--word", "śnieżka", "--clue", "śniegi", "--used", "kot, śnieg"]
    done = subprocess.run([sys.executable, "-m", "referee", "check", "--json", *case], capture_output=True)
    (line,) = done.stdout.splitlines()
    result = json.loads(line)
    assert (result["fouls"], result["doubts"]) == (["clue_used", "clue_same_stem"], [])
    assert "„śnieg”" in result["reasons"]["clue_same_stem"]


def test_for_people(capsys):
    assert main(["check", "--letter", "k", "--word", "ksiazka"]) == 0
    assert "Faul: Słowa „ksiazka” nie ma w słowniku. Czy chodziło o: książka" in capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [
        "letter\tword\tclue\tused\nt\tTamiza\tLondyn\t\nż\tżółw\tgęsi\tkot,gęś\n",
        'letter,word,clue,used\nt,Tamiza,Londyn,\nż,żółw,gęsi,"kot,gęś"\n',
        "letter,word,clue,used\nt,Tamiza,Londyn\nż,żółw,gęsi,kot,gęś\n",
        "Próby;;;\r\n;;;\r\nWord;Letter;Used;Clue\r\nTamiza;T;;Londyn\r\n;;;\r\nżółw;Ż;kot, gęś;gęsi\r\n",
        "Litera;Słowo;Podpowiedź;Użyte słowa\nt;Tamiza;Londyn;\nż;żółw;gęsi;gęś",
        "litera;słowo;podpowiedź;użyte\nt;Tamiza;Londyn;\nż;żółw;gęsi;gęś",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1250"])
def test_a_batch(capsys, tmp_path, text, encoding):
    path = tmp_path / "cases.csv"
    path.write_bytes(text.encode(encoding))
    results = check(capsys, "--batch", path)
    assert [(r["word"], r["fouls"]) for r in results] == [("Tamiza", []), ("żółw", ["clue_used"])]


@pytest.mark.parametrize(("more", "warned"), [(";Było", True), (";Było;użyte", False), (";;", False)])
def test_an_unknown_column_is_named_when_it_may_hold_the_used_words(capsys, tmp_path, more, warned):
    path = tmp_path / "cases.csv"
    path.write_text(f"litera;słowo;podpowiedź{more}\nt;Tamiza;Londyn\n", encoding="utf-8")
    assert main(["check", "--json", "--batch", str(path)]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["fouls"] == []
    assert "wiersz 1: pomijam kolumny, których nie znam: „Było”" in err if warned else err == ""


def test_remembered_and_listed_words_count(capsys, tmp_path):
    case = ["--letter", "n", "--word", "Nudnogród", "--clue", "serial"]
    assert check(capsys, *case)[0]["doubts"] == ["not_in_dictionary"]
    (tmp_path / "words.txt").write_text("nudnogród")
    assert check(capsys, *case, "--words", tmp_path / "words.txt")[0]["doubts"] == []
    remember_word("Nudnogród", pytest.fail)
    assert check(capsys, *case)[0]["doubts"] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t;Tamiza;Londyn\n", "wiersz 1: brakuje nagłówka"),
        ("letter;word;clue\nt;Tamiza;Londyn\nch;chleb;masło\n", "wiersz 3: „ch” nie jest jedną literą"),
        ("letter;word;clue\n\nt;;Londyn\n", "wiersz 3: Brakuje słowa"),
    ],
)
def test_a_faulty_batch_gives_no_results(capsys, tmp_path, text, message):
    path = tmp_path / "cases.csv"
    path.write_text(text, encoding="utf-8")
    assert main(["check", "--json", "--batch", str(path)]) != 0
    captured = capsys.readouterr()
    assert captured.out == ""
    assert f"cases.csv, {message}" in captured.err


def test_no_case_is_an_error(capsys):
    assert main(["check", "--letter", "k"]) != 0
    assert "--word" in capsys.readouterr().err
