import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.polish.sounds import PHONES, homophones, pronounce, pronounce_all, sound_key
from referee.polish.vocabulary import vocabulary


def pairs(text):
    return [tuple(pair.split("/")) for pair in text.split()]


@pytest.mark.parametrize(
    ("word", "phones"),
    [
        ("dziewięć", "Qewjeńć"),
        ("Krzysztof", "kSyStof"),
        ("światło", "śfjatło"),
        ("ząb", "zomp"),
        ("ręka", "reNka"),
        ("liczba", "liJba"),
        ("drzwi", "dZwi"),
        ("auto", "ałto"),
        ("zima", "źima"),
        ("wzięła", "wźeła"),
    ],
)
def test_pronunciation(word, phones):
    assert pronounce(word) == phones


@given(st.lists(st.text() | st.text("aąbcćdeęhikłnorsśwzźż -\n"), max_size=5))
def test_a_word_is_pronounced_alike_whatever_its_neighbours(words):
    assert pronounce_all(words) == [pronounce(word) for word in words]


@given(st.text("aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż -"))
def test_polish_letters_give_known_phones(word):
    assert set(pronounce(word)) <= set(PHONES)


@pytest.mark.parametrize(
    ("a", "b"), pairs("morze/może Bóg/buk kod/kot lód/lut hart/chart wieść/wieźć jeż/jesz wons/wąs")
)
def test_forms_that_sound_alike(a, b):
    assert sound_key(a) == sound_key(b)
    assert b.lower() in map(str.lower, homophones(a))


@pytest.mark.parametrize(
    ("a", "b"), pairs("kot/koty kosa/koza lody/loty wiesz/wieś czy/trzy łaska/laska mąka/męka tą/ton кот/кит")
)
def test_forms_that_do_not(a, b):
    assert sound_key(a) != sound_key(b)


def test_the_vocabulary_has_names_plurals_rare_words_and_todays():
    entries = vocabulary()
    zipf = dict(entries)
    assert {"Tamiza", "Titanic", "tankowce", "durszlaki", "ciężka", "Netflix"} <= zipf.keys()
    assert zipf["kot"] > zipf["tankowiec"] > zipf["durszlaki"]
    assert len({word.lower() for word in zipf}) == len(entries) > 300_000
    assert all(word.isalpha() for word in zipf)
