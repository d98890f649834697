import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.polish.endings import guessed_bases
from referee.polish.morphology import forms
from referee.polish.suggestions import usual_mistakes
from referee.polish.tables import table_words
from referee.polish.validator import Validator, Verdict
from referee.polish.vocabulary import bare, todays_words, vocabulary

validator = Validator()
strict = Validator(strict_dictionary=True)


def ruling(word, judge=validator):
    verdict = judge.check_word(word, bare(word)[0])
    assert {finding.code for finding in verdict.fouls + verdict.doubts} <= {"not_in_dictionary"}
    return "foul" if verdict.fouls else "doubt" if verdict.doubts else "passes"


def misruled(words, expected, judge=validator):
    return [word for word in words.split() if ruling(word, judge) != expected]


IN_USE = """foch czipsy emotka Reksio Minecraft Fidżi Netflix McDonald's Pikachu Kiribati Beyoncé
    beyonce pingwinek Spider-Man Spiderman Wi-Fi wifi K-pop X-Men sci-fi Scooby-Doo R2-D2"""
INFLECTED = """fochem czipsów emotce emotek Reksiem Minecrafcie netflixie Netfliksa Shreka Fortnite'a
    Spider-Mana copywritingu szakszuce loftowych krindżowaliśmy scrollujesz Mbappégo
    Fortnicie Gandalfowi NPC-ów"""


@pytest.mark.parametrize("words", [IN_USE, INFLECTED])
def test_words_in_use_pass_unless_the_dictionary_is_strict(words):
    assert misruled(words, "passes") == []
    assert misruled(words, "doubt", strict) == []


def test_the_strict_dictionary_changes_nothing_else():
    assert misruled("kot Tamiza Mickiewicza", "passes", strict) == []
    assert misruled("ksiazka qwerty", "foul", strict) == []


def test_every_listed_word_passes_and_is_listed_once():
    listed = table_words("today.txt")
    assert misruled(" ".join(listed), "passes") == []
    assert len(listed) == len(todays_words())


def test_a_well_formed_word_that_no_table_has_is_a_doubt():
    words = "śmieszkolot Nudnogród kanapkożerca tramwajing chrupkowy Quenneville Zorblax glampingowiec ZXR"
    assert misruled(words, "doubt") == []


def test_a_foreign_word_that_poles_only_quote_does_not_pass():
    assert "passes" not in map(
        ruling, ("because", "kitchen", "very", "dogs", "yesterday", "Schmetterling", "fenêtre")
    )


@pytest.mark.parametrize(
    "words",
    [
        "ksiazka zolw Krakow pieniadze Fidzi ksiazkami",
        "rzaba gura ktury hleb Rzyrafa pajomk huśtafka ogurkami",
        "wogóle napewno poszłem wziąść włanczać orginalny",
        "truskwka samohcód telewizro czekolaad komputre Warszwa",
        "qwerty asdfgh xzqwp bbbbb trzgłąpf jkhgkjh 12345",
    ],
)
def test_misspellings_and_gibberish_are_fouls(words):
    assert misruled(words, "foul") == []


def test_no_usual_mistake_passes():
    assert misruled(" ".join(usual_mistakes()), "foul") == []
    assert validator.check_word("poszłem", "p").suggestions[0] == "poszedłem"


def test_a_rare_surname_spelt_like_a_mistake_is_a_doubt():
    assert ruling("Gura") == "doubt"


MODELS = "sklep kot bank kotek mapa matka lina koc domowy polski malować kochać"


@given(st.sampled_from(MODELS.split()), st.data())
def test_the_rules_inflect_as_the_dictionary_does(base, data):
    plain = [r.form for r in forms(base) if r.part in ("subst", "adj", "fin", "inf") and not r.labels]
    form = data.draw(st.sampled_from(plain))
    assert base in (form, *guessed_bases(form))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("emotka", "emotek"),
        ("Minecraft", "Minecrafcie"),
        ("lajkować", "lajkuję"),
        ("foch", "fochem"),
        ("Majewski", "Majewskiego"),
        ("czipsy", "czipsów"),
    ],
)
def test_their_forms_are_one_word(a, b):
    assert validator.same_lexeme(a, b)


@pytest.mark.parametrize(
    ("word", "clue"), [("żenada", "cringe"), ("poziom", "level"), ("kawał", "prank"), ("fryzjer", "barber")]
)
def test_a_loanword_is_no_translation(word, clue):
    assert validator.check_pair(word, clue) == Verdict()


@pytest.mark.parametrize(
    ("word", "clue"), [("las", "Legolas"), ("lipiec", "Lipton"), ("lato", "latte"), ("pranie", "prank")]
)
def test_a_new_word_is_not_taken_apart_by_chance(word, clue):
    assert validator.check_pair(word, clue) == Verdict()


@pytest.mark.parametrize(("word", "clue"), [("pingwin", "pingwinek"), ("muchomor", "Muchomorek")])
def test_a_new_word_still_has_its_stem(word, clue):
    verdict = validator.check_pair(word, clue)
    assert [finding.code for finding in verdict.fouls + verdict.doubts] == ["clue_same_stem"]


def test_the_ear_expects_them_but_less_than_everyday_words():
    zipf = dict(vocabulary())
    assert zipf["pies"] > zipf["szakszuka"] > zipf["kumite"] > 0
    assert {"Reksio", "Fidżi", "czipsy", "Spiderman"} <= zipf.keys()
    assert zipf.keys().isdisjoint({"orginalny", "poszłem", "wogóle", "ksiazki"})
