import pytest

from referee.polish.sounds import homophones, sound_key
from referee.polish.vocabulary import vocabulary


def pairs(text):
    return [tuple(pair.split("/")) for pair in text.split()]


@pytest.mark.parametrize(
    ("a", "b"), pairs("morze/może Bóg/buk kod/kot lód/lut hart/chart wieść/wieźć jeż/jesz")
)
def test_forms_that_sound_alike(a, b):
    assert sound_key(a) == sound_key(b)
    assert b.lower() in map(str.lower, homophones(a))


@pytest.mark.parametrize(
    ("a", "b"), pairs("kot/koty kosa/koza lody/loty wiesz/wieś czy/trzy łaska/laska mąka/męka")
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
