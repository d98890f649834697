from pathlib import Path

import pytest

from referee.errors import RefereeError
from referee.storage.wordlists import forget_word, read_word_list, remember_word, remembered_words

SAMPLE = Path(__file__).parents[1] / "samples" / "words-v1.json"


@pytest.mark.parametrize(
    "text",
    [
        "Żółwinka\nśmieszkować\n",
        "Żółwinka, śmieszkować, Żółwinka",
        "Żółwinka, śmieszkować\nśmieszkować, Żółwinka",
        "1. Żółwinka\n2) śmieszkować",
        "1.Żółwinka, 2.śmieszkować",
        "1,Żółwinka\n2,śmieszkować",
        "- Żółwinka\n• śmieszkować",
        "Nasze słowa, grudzień\nŻółwinka\nśmieszkować",
        "Od babci:\nŻółwinka\nśmieszkować",
        "Urodziny Zosi\n\nŻółwinka\nśmieszkować",
        "1;Żółwinka\n2;śmieszkować",
        "Nasze rodzinne słowa\r\n\r\nŻółwinka;\r\n;\r\nśmieszkować;",
        "Kto;Słowo\nbabcia Ela;Żółwinka\nJaś;śmieszkować\n",
    ],
)
def test_a_word_list(tmp_path, text):
    path = tmp_path / "słowa.csv"
    path.write_bytes(text.encode("cp1250"))
    assert read_word_list(path, pytest.fail) == ("Żółwinka", "śmieszkować")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Nowy Jork\n", "żadnego słowa"),
        ("Lp.;Hasło\n1;Shrek", "wiersz 1: to tabela"),
        ("słowo\n", "żadnego słowa"),
        ("słowo,kto\n", "żadnego słowa"),
        ("kto,rok\nEla,2020\nJaś,2021\n", "wiersz 1: to tabela bez kolumny „słowo”"),
        ("Nasza lista\nhasło;autor\nŻółwinka;Ela\n", "wiersz 2: to tabela"),
        ("kot\n" * 10_001, "wiersz 10001: lista mieści najwyżej"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_faulty_word_list(tmp_path, text, message):
    path = tmp_path / "lista.txt"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(RefereeError, match=message):
        read_word_list(path, print)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Shrek\n\nNowy Jork\nBMW", "wiersz 3: „Nowy Jork”"),
        ("Shrek, Harry Potter\nBMW", "wiersz 1: „Harry Potter”"),
        ("Harry Potter\nShrek\nBMW", "wiersz 1: „Harry Potter”"),
        ("1. Harry Potter\n\n2. Shrek\n3. BMW", "wiersz 1: „Harry Potter”"),
        (f"Shrek\n{'a' * 61}\nBMW", "wiersz 2: słowo ma ponad 60 liter"),
        ('Shrek\n"kot\nBMW', "wiersz 2: cudzysłów"),
        ("Shrek\n\x1b[31mkot\nBMW", "wiersz 2: jest tu niewidoczny znak"),
        ("Shrek\nż\ufffdłw\nBMW", "wiersz 2: polskie litery"),
        ("słowo,kto\nŻółwinka,babcia Ela\0\nShrek,Jaś\nBMW,Ola\n", "wiersz 2: jest tu niewidoczny znak"),
        ("Shrek\n#ADR!\nBMW", "wiersz 2: „#ADR!”"),
        ("słowo;kto\nShrek;Ela\nkot;Jaś;Ola\nBMW", "wiersz 3: „Ola” stoi poza"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unusable_line_is_named_and_the_rest_count(tmp_path, text, message):
    (path := tmp_path / "lista.txt").write_text(text, encoding="utf-8")
    warnings = []
    assert read_word_list(path, warnings.append) == ("Shrek", "BMW")
    assert [message in warning for warning in warnings] == [True]


@pytest.mark.parametrize("between", ["\n", "\n\n", ";\n", "\n;", ",", ", ", ";"])
@pytest.mark.parametrize("words", [("BMW", "słowo", "Żuk"), ("BMW", "Żuk", "Wyraz")])
def test_a_heading_among_the_words_is_one_of_them(tmp_path, words, between):
    (path := tmp_path / "lista.txt").write_text(between.join(words), encoding="cp1250")
    assert read_word_list(path, pytest.fail) == words


def test_words_are_remembered_once_and_can_be_forgotten(state_folder):
    assert remembered_words(pytest.fail) == ()
    for word in ("Netflix", "żółwinator", "netflix"):
        remember_word(word, pytest.fail)
    assert (state_folder / "words.json").read_text(encoding="utf-8") == SAMPLE.read_text(encoding="utf-8")
    forget_word("NETFLIX", pytest.fail)
    forget_word("kot", pytest.fail)
    assert remembered_words(pytest.fail) == ("żółwinator",)


def test_the_first_version_still_reads(state_folder):
    state_folder.mkdir()
    (state_folder / "words.json").write_bytes(SAMPLE.read_bytes())
    assert remembered_words(pytest.fail) == ("Netflix", "żółwinator")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "uszkodzony"),
        ('{"version": 1, "words": [7]}', "uszkodzony"),
        ('{"version": 2}', "nowsza wersja"),
    ],
)
def test_a_file_that_cannot_be_read_is_not_overwritten(state_folder, text, message):
    state_folder.mkdir()
    (state_folder / "words.json").write_text(text)
    warnings = []
    remember_word("kot", warnings.append)
    forget_word("kot", warnings.append)
    assert remembered_words(warnings.append) == ()
    assert [message in warning for warning in warnings] == [True] * 3
    assert (state_folder / "words.json").read_text() == text
