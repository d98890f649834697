import pytest

from referee.polish.numerals import LARGEST, as_noun, in_words, ordinal, read_number
from referee.polish.text import without_accents


def test_every_number_reads_back_with_and_without_diacritics():
    for number in range(LARGEST + 1):
        words = in_words(number).split()
        assert read_number(words) == read_number([without_accents(w) for w in words]) == (number, len(words))


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (0, "zero"),
        (21, "dwadzieścia jeden"),
        (115, "sto piętnaście"),
        (210, "dwieście dziesięć"),
        (1000, "tysiąc"),
        (2045, "dwa tysiące czterdzieści pięć"),
        (5000, "pięć tysięcy"),
        (-130, "minus sto trzydzieści"),
    ],
)
def test_in_words(number, words):
    assert in_words(number) == words


@pytest.mark.parametrize(
    ("text", "number", "taken"),
    [
        ("stówa", 100, 1),
        ("stówkę", 100, 1),
        ("stówa dziesięć", 110, 2),
        ("dwie stówy", 200, 2),
        ("stu dwudziestu", 120, 2),
        ("stu pięćdziesięciu pięciu", 155, 3),
        ("sześćdziesiątkę", 60, 1),
        ("jedenastka", 11, 1),
        ("dycha", 10, 1),
        ("Sto Dziesiec punktów", 110, 2),
        ("120 punktów", 120, 1),
        # Two numbers in a row are not added up.
        ("cztery dziewiątki", 4, 1),
        ("dziesięć pięć", 10, 1),
        ("sto sto", 100, 1),
        ("dwa sto", 2, 1),
        ("dwadzieścia trzydzieści", 20, 1),
        ("dwadzieścia zero", 20, 1),
    ],
)
def test_numbers_as_people_say_them(text, number, taken):
    assert read_number(text.split()) == (number, taken)


@pytest.mark.parametrize("text", ["", "stół", "pas sto", "-5", "²", "9" * 5000])
def test_other_words_are_no_number(text):
    assert read_number(text.split()) is None


def test_nouns_and_ordinals():
    assert " ".join(map(as_noun, (0, 2, 3, 4, 10, 11))) == "zero dwójka trójka czwórka dziesiątka jedenastka"
    assert ordinal(23, locative=True) == "dwudziestym trzecim"
    assert [ordinal(n) for n in (2, 3, 12, 20, 37)] == [
        "drugie",
        "trzecie",
        "dwunaste",
        "dwudzieste",
        "trzydzieste siódme",
    ]
