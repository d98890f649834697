import pytest

from referee.polish.cyrillic import in_polish_letters
from referee.polish.translations import as_translation, is_vulgar, translations_of
from referee.polish.validator import Validator


def pairs(text):
    return [tuple(pair.split("/")) for pair in text.split()]


@pytest.mark.parametrize(
    ("word", "clue"),
    pairs("""woda/water woda/Wasser woda/eau woda/agua woda/acqua książka/книга książka/kniga pies/sabaka
    psy/dogs dzieci/children trzy/three kupić/buy ser/Käse ser/kaese szkoła/ecole biegać/running Londyn/London
    jabłko/Apple okna/Windows"""),
)
def test_a_foreign_word_is_a_foul(word, clue):
    assert as_translation(word, clue).sure


@pytest.mark.parametrize(("word", "clue"), pairs("samochód/car ale/but skała/rock kot/chat smok/dragon"))
def test_a_polish_word_that_is_also_a_translation_is_a_doubt(word, clue):
    found = as_translation(word, clue)
    assert found.also_polish
    assert not found.sure


@pytest.mark.parametrize(("word", "clue"), pairs("lekarka/doctor żabka/frog"))
def test_a_translation_of_close_kin_is_raised(word, clue):
    assert as_translation(word, clue)


@pytest.mark.parametrize(
    ("word", "clue"),
    pairs("""komputer/laptop notebook/laptop samochód/auto drużyna/team szef/boss taksówka/taxi przebój/hit
    kanapka/sandwich koszulka/t-shirt pies/cat kot/mleko ojciec/tata"""),
)
def test_loanwords_and_other_words_pass(word, clue):
    assert as_translation(word, clue) is None


def test_the_reason_names_the_language():
    (foul,) = Validator().check_pair("pies", "Hund").fouls
    assert foul.reason == "Podpowiedź „Hund” to słowo „pies” po niemiecku."


@pytest.mark.parametrize("word", ["psy", "samochód", "woda", "Kotek"])
def test_hints_are_a_short_list_and_each_would_be_raised(word):
    hints = translations_of(word)
    assert 3 < len(hints) < 30
    assert all(as_translation(word, hint) for hint in hints)


def test_hints_spell_russian_both_ways():
    assert {"dog", "hund", "chien", "perro", "собака", "sobaka"} <= set(translations_of("pies"))
    assert translations_of("") == translations_of("Nowy Jork") == translations_of("kfiatulec") == ()


@pytest.mark.parametrize(("russian", "polish"), pairs("любовь/lubow жизнь/żyzń ёлка/jołka семья/siemja"))
def test_transliteration(russian, polish):
    assert in_polish_letters(russian) == polish


def test_vulgar_words():
    assert all(map(is_vulgar, ["kurwa", "Gówna", "zajebistościowy", "no kurwa mać", "fuck"]))
    assert not any(
        map(is_vulgar, ["kura", "suka", "pedał", "laska", "słuchając", "podsłuchuje", "chuligan", ""])
    )


@pytest.mark.parametrize(
    ("word", "clue"), pairs("księżyc/luna gardło/gola osoba/person gospodarstwo/farm lew/leon")
)
def test_an_archaic_word_a_name_or_a_chance_form_is_no_everyday_loanword(word, clue):
    assert as_translation(word, clue).also_polish


@pytest.mark.parametrize(("word", "clue"), pairs("przyroda/natura wszechświat/kosmos pomysł/idee"))
def test_everyday_synonyms_of_foreign_origin_pass(word, clue):
    assert as_translation(word, clue) is None


def test_the_reason_says_that_the_clue_is_also_polish():
    (doubt,) = Validator().check_pair("samochód", "car").doubts
    assert doubt.reason == "Podpowiedź „car” to polskie słowo, ale także słowo „samochód” po angielsku."
