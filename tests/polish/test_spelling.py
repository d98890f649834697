from collections import Counter

import pytest

from referee.errors import RefereeError
from referee.polish.spelling import complaint, letters_with_answers, syllables
from referee.polish.vocabulary import groups


# Saved games and players' decks hold these rules, so none of them may ever stop parsing.
@pytest.mark.parametrize(
    ("rule", "fits", "breaks", "why"),
    [
        ("koniec ka", "Łódka", "łódź", "nie kończy się na „ka”"),
        ("koniec arz/acz", "gracz", "gra", "nie kończy się na „arz” ani „acz”"),
        ("zawiera ó", "król", "kula", "nie zawiera Ó"),
        ("bez a/e", "kot", "kasa", "zawiera A lub E"),
        ("liter 5", "chleb", "ser", "nie ma dokładnie 5 liter"),
        ("liter 4-6", "woda", "ser", "nie ma od 4 do 6 liter"),
        ("liter 4+", "lokomotywa", "ser", "ma mniej niż 4 litery"),
        ("sylab 1", "pies", "kura", "nie ma dokładnie 1 sylaby"),
        ("podwójna", "wanna", "mama", "nie ma dwóch takich samych liter z rzędu"),
        ("klamra", "kajak", "kot", "nie kończy się tą samą literą, którą się zaczyna"),
        ("jedna samogłoska", "banan", "burak", "ma różne samogłoski"),
        ("Sylab 2,  koniec o", "okno", "okna", "nie kończy się na O"),
    ],
)
def test_rules(rule, fits, breaks, why):
    assert complaint(fits, rule) is None
    assert complaint(breaks, rule) == why


@pytest.mark.parametrize(
    ("word", "count"),
    [("ciocia", 2), ("auto", 2), ("nauka", 3), ("muzeum", 3), ("Europa", 3), ("kakao", 3), ("nauczyciel", 4)],
)
def test_syllables(word, count):
    assert syllables(word) == count


def test_letters_with_answers():
    assert "k" in letters_with_answers("bez a")
    assert "a" not in letters_with_answers("bez a")
    with pytest.raises(RefereeError, match="za mało słów"):
        letters_with_answers("koniec qqq")


@pytest.mark.parametrize(
    "rule",
    [
        "koniec arz/ość, liter 6-9",
        "zawiera rz/ó, sylab 5+, bez a/ie",
        "klamra, liter 5",
        "podwójna, koniec a",
        "liter 7+, jedna samogłoska",
    ],
)
def test_the_letters_are_those_of_the_words_that_pass_one_by_one(rule):
    words = (word for zipf, group in groups() if zipf >= 2.6 for word in group.lower().split())
    counts = Counter(word[0] for word in words if not complaint(word, rule))
    assert set(letters_with_answers(rule)) == {c for c in "abcdefghijklłmnoprsśtuwzż" if counts[c] >= 5}
