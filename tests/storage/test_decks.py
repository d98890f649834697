import csv
import os
import unicodedata
from pathlib import Path

import pytest

from referee.bundled import DICTIONARIES
from referee.errors import RefereeError
from referee.games.word.deck import PLAYABLE, Theme
from referee.polish.alphabet import EXAMPLES, LETTER_NAMES
from referee.polish.spelling import letters_with_answers
from referee.polish.validator import Validator, Verdict
from referee.storage.decks import load_deck

PLAIN = "Rzeczy, które pływają\nŻółte i śliskie\nŹródło śmiechu\n"
THEMES = tuple(map(Theme, PLAIN.splitlines()))


def load(tmp_path, content):
    path = tmp_path / "talia.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_deck(path, letters_with_answers).themes


def test_the_built_in_deck():
    deck = load_deck()
    assert len(deck.cards) >= 23
    assert {len(card) for card in deck.cards} == {8}
    assert len({theme.text for theme in deck.themes}) == len(deck.themes)
    for theme in deck.themes:
        assert len(theme.letters) >= 9
        assert not theme.spelling or set(theme.letters) <= set(letters_with_answers(theme.spelling))


def test_the_letters_that_can_be_dealt_are_those_that_can_be_announced():
    assert PLAYABLE == LETTER_NAMES.keys() == EXAMPLES.keys()


def test_every_built_in_example_is_a_legal_word():
    rows = csv.reader((DICTIONARIES / "themes.csv").read_text(encoding="utf-8").splitlines(), delimiter=";")
    examples = {word for row in rows if len(row) == 4 for word in row[3].split()}
    assert len(examples) > 1000
    assert [word for word in examples if Validator().check_word(word, word[0]) != Verdict()] == []


@pytest.mark.parametrize(
    "content",
    [
        *(
            PLAIN.encode(name)
            for name in ("utf-8-sig", "cp1250", "utf-16", "utf-16-le", "cp852", "iso8859_2")
        ),
        PLAIN[:22].encode("cp1250") + PLAIN[22:].encode(),
        unicodedata.normalize("NFD", PLAIN),
        PLAIN.replace("\n", "\r\n\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", ";;\n;;\n"),
        pytest.param(PLAIN + ";;\r\n" * 200_000, id="a sheet's empty rows"),
        PLAIN.replace(" ", "\xa0"),
        *(PLAIN.strip().replace("\n", mark) for mark in (";", ",", ", ")),
        '"Rzeczy, które pływają",Żółte i śliskie,Źródło śmiechu',
        "Nasza talia\n" + PLAIN.strip().replace("\n", ", "),
        "temat,,\n" + "".join(f'"{line}",,\n' for line in PLAIN.splitlines()),
        ";temat\n" + "".join(f"{at};{line}\n" for at, line in enumerate(PLAIN.splitlines())),
        f"```\n{PLAIN}```",
        "- " + PLAIN.replace("\n", "\n\n", 1),
        PLAIN.replace("\n", "\n# od Ali\n", 1),
        PLAIN.encode("cp852") + b"\x1a",
        '"Autor, rok",temat\nAla,"Rzeczy, które pływają"\n,Żółte i śliskie\n,Źródło śmiechu',
        f"Nasza talia\n{PLAIN}",
        f"Urodziny Zosi\n\n{PLAIN}",
        f"# uwagi\nKarta 1\n{PLAIN}",
        f"Urodziny Zosi;\nTemat;Litery\n{PLAIN}",
        '"Rzeczy, które pływają"\n2. Żółte i śliskie\n3;Źródło śmiechu',
        "Lp.;Kategoria;Autor\n1;Rzeczy, które pływają;Ala\n2;Żółte i śliskie;Ola\n3;Źródło śmiechu;Ala",
        "Kategoria;Temat\nA;Rzeczy, które pływają\nA;Żółte i śliskie\nB;Źródło śmiechu",
        f"Kategoria\n{PLAIN}",
        "Karta 1;Karta 2\nRzeczy, które pływają;Żółte i śliskie\nŹródło śmiechu;",
        '1,"Rzeczy, które pływają"\n2,Żółte i śliskie\n3,Źródło śmiechu\n4,',
        "1, Rzeczy, które pływają\n2, Żółte i śliskie\n3, Źródło śmiechu",
        "1.Rzeczy, które pływają\n2.Żółte i śliskie\n3)Źródło śmiechu",
        '"Rzeczy, które pływają",\nŻółte i śliskie,\nŹródło śmiechu,',
        'Nr, temat\n1, "Rzeczy, które pływają"\n2, Żółte i śliskie\n3, Źródło śmiechu',
        'sep=,\nnr,temat\n1,"Rzeczy, które pływają"\n2,Żółte i śliskie\n3,Źródło śmiechu',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    assert load(tmp_path, content) == THEMES


@pytest.mark.parametrize(
    "line",
    ["Miejsce, w którym się śpi", '"Małe, białe"', "Z magią", "Rzeka, jezioro albo morze", "Żółta Škoda"],
)
def test_a_deck_of_one_theme(tmp_path, line):
    assert load(tmp_path, line.encode("cp1250")) == (Theme(line.strip('"')),)


@pytest.mark.parametrize("theme", ["Szkoła, temat, lekcja", "Temat, lekcja, szkoła", "1,5 metra wzrostu"])
@pytest.mark.parametrize("place", range(4))
def test_a_theme_is_taken_for_neither_a_header_nor_columns(tmp_path, theme, place):
    texts = PLAIN.splitlines()
    texts.insert(place, theme)
    assert load(tmp_path, "\n".join(texts)) == tuple(map(Theme, texts))


@pytest.mark.parametrize(
    ("cell", "letters"),
    [
        ("wszystkie", ""),
        ("Dowolna litera", ""),
        ("kbm", "kbm"),
        ("abcde", "abcde"),
        ("b, k i m", "bkm"),
        ("h i j", "hij"),
        ("ch sz k", "csk"),
    ],
)
def test_letters(tmp_path, cell, letters):
    assert load(tmp_path, f"temat;litery\nOwoc;{cell}") == (Theme("Owoc", "", letters),)


def test_the_last_row_keeps_its_empty_columns(tmp_path):
    assert load(tmp_path, "Owoc,,\r\nPtak,,\r\n,,\r\n") == (Theme("Owoc"), Theme("Ptak"))


def test_an_example_of_several_words_is_no_answer(tmp_path):
    (theme,) = load(tmp_path, "temat;przykłady\nCel;Nowy Jork, Rzym, bawić się, Rzym")
    assert theme.examples == ("Rzym", "bawić")


def test_abbreviations_among_the_examples_give_no_letters(tmp_path):
    assert load(tmp_path, "temat;litera;przykłady\nOwoc;b;np. gruszka itd.") == (
        Theme("Owoc", "", "bg", ("gruszka",)),
    )


def test_a_first_line_that_only_stands_apart_is_named_as_the_title(tmp_path):
    (path := tmp_path / "talia.txt").write_text(f"Owoc\n\n{PLAIN}", encoding="utf-8")
    warnings = []
    assert load_deck(path, warn=warnings.append).themes == THEMES
    assert "wiersz 1: biorę „Owoc” za tytuł" in warnings[0]


def test_columns(tmp_path):
    themes = load(tmp_path, "temat;pisownia;litery;przykłady\nOwoc;;B, k;arbuz yuzu śliwka\nBez A;bez a;;\n")
    assert themes == (
        Theme("Owoc", "", "bkaś", ("arbuz", "yuzu", "śliwka")),
        Theme("Bez A", "bez a", letters_with_answers("bez a")),
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("temat;pisownia\nOwoc;\n\nRym;rymuje się\n", "talia.csv, wiersz 4: Nie znam reguły"),
        ("temat;litery\nOwoc;a 7\n", "wiersz 2: „7” nie jest literą"),
        ("temat;litery\nOwoc;ą y\n", "wiersz 2: na „ą” nie da się grać"),
        ("temat;litery\n;abc\n", "wiersz 2: brakuje tematu"),
        ("temat,litery\nRzeczy, które pływają,abc\n", "wiersz 2: „abc” stoi poza kolumnami"),
        ("temat,litery\nRzeczy, które pływają\n", "wiersz 2: przecinek ucina temat po „Rzeczy”"),
        ("temat,autor\nRzeczy, które pływają\n", "wiersz 2: przecinek ucina temat"),
        ("temat, litery\nRzeczy, które pływają\n", "wiersz 2: „które” wygląda na słowo"),
        ("temat;litery\nOwoc;bez k\n", "wiersz 2: „bez” wygląda na słowo"),
        ("Lp.,Pytanie\n1,Owoc\n", "wiersz 1: to tabela bez kolumny „temat”"),
        ("Owoc;Ala\nPtak;Ola\n", "wiersz 1: to tabela bez kolumny „temat”"),
        ("Owoc\nPtak\nTemat\nRyba\n", "wiersz 3: nie wiem, czy to nagłówek"),
        ("nr;temat\n#ADR!;Owoc\n2;Ptak\n", "wiersz 2: „#ADR!” to błąd arkusza"),
        ("temat;temat\nOwoc;Ptak\n", "wiersz 1: kolumna „temat” powtarza się"),
        ("Owoc;a b k\n", "wiersz 1: „a b k” to litery"),
        ('Owoc\n"Ptak\nRyba\n', "wiersz 2: cudzysłów"),
        ("Owoc\nPt\x1bak\nRyba słodkowodna\n", "wiersz 2: jest tu niewidoczny znak"),
        ("Owoce, ptaki, rzeki", "wiersz 1: nie wiem, czy przecinki"),
        ("Owoc,Ala\nPtak,Ola\n", "wiersz 1: to tabela bez kolumny „temat”"),
        ("Żółte rzeczy".encode().decode("cp1252"), "wiersz 1: polskie litery są uszkodzone"),
        ("Owoc\n" + "długi " * 30, "wiersz 2: temat ma ponad 120 znaków"),
        ("Owoc\n" * 2001, "wiersz 2001: talia mieści najwyżej"),
        ("a\n" * 100_001, "ponad 100 tysięcy pozycji"),
        (b"a" * 5_000_001, "ponad 5 MB"),
        (b"PK\x03\x04xl/workbook", "Zapisz go jako CSV"),
        ("\n\n", "nie ma żadnego tematu"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_error_names_the_place_and_the_cause(tmp_path, content, message):
    with pytest.raises(RefereeError, match=message):
        load(tmp_path, content)


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(RefereeError, match="Nie ma pliku"):
        load_deck(tmp_path / "brak.txt")
    with pytest.raises(RefereeError, match="to folder"):
        load_deck(tmp_path)


def test_a_deck_in_a_folder_that_may_not_be_entered(tmp_path, monkeypatch):
    def denied(*arguments, **options):
        raise PermissionError(13, "Permission denied")

    # Real permissions would not stop root, nor anyone on Windows.
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", denied)
        patch.setattr(os, "stat", denied)
        with pytest.raises(RefereeError, match="sprawdź uprawnienia"):
            load_deck(tmp_path / "talia.txt")
