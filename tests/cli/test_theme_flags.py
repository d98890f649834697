import json

import numpy as np
import pytest
import soundfile

from referee.cli.main import main
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser

DECK = "temat;pisownia;przykłady\nZwierzę;;młotek\nNa końcu „ek”;koniec ek;\nU wujka;;traktor\n"


def check(capsys, *arguments):
    assert main(["check", "--json", *map(str, arguments)]) == 0
    results = map(json.loads, capsys.readouterr().out.splitlines())
    return [(result["fouls"], result["doubts"]) for result in results]


PASSES, FOUL, DOUBT = ([], []), (["off_theme"], []), ([], ["off_theme"])


@pytest.mark.parametrize(
    ("word", "theme", "built_in", "own"),
    [
        ("młotek", "zwierzęta", DOUBT, PASSES),
        ("miotła", "Zwierzę", DOUBT, DOUBT),
        ("mysz", "Zwierzę", PASSES, PASSES),
        ("mysz", 'na końcu "ek"', PASSES, FOUL),
        ("mysz", "kończy się na ka", FOUL, FOUL),
        ("mysz", "Kończy się na „ki”", PASSES, PASSES),
        ("mysz", "U wujka", PASSES, PASSES),
    ],
)
def test_the_theme_comes_from_the_deck_or_is_built_in(capsys, tmp_path, word, theme, built_in, own):
    (tmp_path / "talia.csv").write_text(DECK, encoding="utf-8")
    case = ["--letter", "m", "--word", word, "--clue", "dom", "--theme", theme]
    assert check(capsys, *case) == [built_in]
    assert check(capsys, *case, "--deck", tmp_path / "talia.csv") == [own]


@pytest.mark.parametrize("heading", ["theme", "Temat"])
def test_a_batch_has_a_theme_for_each_case_and_the_flag_fills_the_blanks(capsys, tmp_path, heading):
    path = tmp_path / "cases.csv"
    rows = "k;krowa;;Zwierzę\nk;krowa;;Ma dokładnie trzy litery\nk;krowa;mleko;\n"
    path.write_text(f"letter;word;clue;{heading}\n{rows}", encoding="utf-8")
    assert check(capsys, "--batch", path) == [PASSES, FOUL, PASSES]
    assert check(capsys, "--batch", path, "--theme", "Narzędzie") == [PASSES, FOUL, DOUBT]


@pytest.mark.parametrize("command", [["check", "--word", "kot"], ["hear", "a.wav"], ["judge", "a.wav"]])
def test_a_bad_deck_or_theme_is_named_before_anything_is_heard(capsys, tmp_path, command):
    assert main([*command, "--letter", "k", "--deck", str(tmp_path / "brak.csv")]) == 1
    assert "brak.csv" in capsys.readouterr().err
    assert main([*command, "--letter", "k", "--theme", "kot " * 40]) == 1
    assert "najwyżej 120 znaków" in capsys.readouterr().err


def test_a_decks_example_is_heard_although_the_dictionary_lacks_it(capsys, tmp_path):
    with Synthesiser(system_voice=False) as synthesiser:
        word, rate = synthesiser.render("Kameralda", PLAYER_VOICES[0])
    soundfile.write(tmp_path / "słowo.wav", np.pad(word, rate // 4), rate)
    (tmp_path / "talia.csv").write_text("temat;przykłady\nU wujka;Kameralda\n", encoding="utf-8")
    theme = ["--theme", "U wujka", "--deck", str(tmp_path / "talia.csv")]
    assert main(["hear", "--json", "--letter", "k", *theme, str(tmp_path / "słowo.wav")]) == 0
    assert json.loads(capsys.readouterr().out)["word"] == "Kameralda"


@pytest.mark.parametrize("command", [["check", "--word", "kot"], ["hear", "a.wav"], ["judge", "a.wav"]])
def test_a_decks_warning_is_passed_on(capsys, tmp_path, command):
    (tmp_path / "talia.txt").write_text("U wujka\n\nZwierzę\nPojazd\nOwoc\n", encoding="utf-8")
    main([*command, "--letter", "k", "--deck", str(tmp_path / "talia.txt")])
    assert "biorę „U wujka” za tytuł" in capsys.readouterr().err
