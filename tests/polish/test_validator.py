import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.polish.validator import Code, Validator

validator = Validator()


def codes(verdict):
    return [finding.code for finding in verdict.fouls], [finding.code for finding in verdict.doubts]


def test_the_rulebook_example():
    assert codes(validator.check(letter="t", word="tankowiec", clue="ciężki")) == ([], [])
    used = ["ciężki", "tankowiec", "Titanic"]
    assert codes(validator.check(letter="t", word="Tamiza", clue="Londyn", used=used)) == ([], [])
    assert codes(validator.check(letter="s", word="statek", clue="Titanic", used=used)) == (["clue_used"], [])


@pytest.mark.parametrize(
    "word",
    [
        "koty", "jan", "KOTAMI", "tamiza", "biegać", "bać się", "yyy kot", "„kot”!", "szybko", "siedem",
        "Mickiewicz", "zrobiłbym", "biało-czerwony", "Bielsko-Biała", "e-mail", "smartfon",
        unicodedata.normalize("NFD", "żółw"),
    ],
)  # fmt: skip
def test_legal_words(word):
    letter = unicodedata.normalize("NFC", word).removeprefix("yyy ").lstrip("„")[0]
    assert codes(validator.check_word(word, letter)) == ([], [])


@pytest.mark.parametrize(
    ("word", "letter", "fouls"),
    [
        ("łódka", "l", ["wrong_letter"]),
        ("chleb", "c", []),
        ("chleb", "h", ["wrong_letter"]),
        ("rzeka", "ż", ["wrong_letter"]),
        ("hart", "c", []),
        ("Nowy Jork", "n", ["not_single_word"]),
        ("Nowy Jork", "j", ["not_single_word", "wrong_letter"]),
        ("yyy", "y", ["not_single_word"]),
        ("kfiatek", "k", ["not_in_dictionary"]),
        ("kot-pies", "k", ["not_in_dictionary"]),
        ("kfiatek", "p", ["wrong_letter", "not_in_dictionary"]),
    ],
)
def test_illegal_words(word, letter, fouls):
    assert codes(validator.check_word(word, letter)) == (fouls, [])


def test_the_house_rule_merges_diacritics():
    merging = Validator(merge_diacritics=True)
    assert not merging.check_word("łódka", "l").fouls
    assert not merging.check_word("lody", "ł").fouls
    assert merging.check_word("łódka", "k").fouls


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ksiazka", "książka"),
        ("tankowjec", "tankowiec"),
        ("rzułw", "żółw"),
        ("samohcód", "samochód"),
        ("yelefon", "telefon"),
    ],
)
def test_a_slip_gets_suggestions(typed, meant):
    verdict = validator.check_word(typed, typed[0])
    assert codes(verdict) == (["not_in_dictionary"], [])
    assert verdict.suggestions[0] == meant


def test_an_accepted_word_counts_and_its_forms_are_doubts():
    table = Validator(["Żółwinatorka", "kfiatulec"])
    assert codes(table.check_word("żółwinatorka", "ż")) == ([], [])
    assert codes(table.check_word("Kfiatulec", "k")) == ([], [])
    assert codes(table.check_word("żółwinatorki", "ż")) == ([], ["not_in_dictionary"])


@pytest.mark.parametrize(
    ("clue", "used", "expected"),
    [
        ("kotami", "kot", (["clue_used"], [])),
        ("ludzie", "człowiek", (["clue_used"], [])),
        ("szedł", "iść", (["clue_used"], [])),
        ("góry", "góra", (["clue_used"], [])),
        ("Tomka", "Tomek", (["clue_used"], [])),
        ("mamy", "mama", (["clue_used"], [])),
        ("powiedzenia", "powiedzenie", (["clue_used"], [])),
        ("bać się", "boi się", (["clue_used"], [])),
        ("mam", "mieć", (["clue_used"], [])),
        ("pole", "pola", (["clue_used"], [])),
        ("kot", "Koty", (["clue_used"], [])),
        ("mama", "mam", ([], ["clue_used"])),
        ("Maja", "mają", ([], ["clue_used"])),
        ("pole", "Pola", ([], ["clue_used"])),
        ("Pola", "pole", ([], ["clue_used"])),
        ("wina", "wino", ([], ["clue_used"])),
        ("pisanie", "pisać", ([], ["clue_used"])),
        ("mama", "mieć", ([], [])),
        ("bez", "beza", ([], [])),
        ("kotek", "kot", ([], [])),
        ("może", "morze", ([], [])),
        ("nowy", "Nowy Jork", ([], [])),
        ("duży kot", "pies", (["clue_not_single_word"], [])),
        ("eee, kot", "pies", ([], [])),
    ],
)
def test_clues(clue, used, expected):
    assert codes(validator.check_clue(clue, [used])) == expected


@pytest.mark.parametrize(
    ("word", "clue", "expected"),
    [
        ("kot", "Kot", (["clue_is_word"], [])),
        ("kot", "koty", (["clue_is_word"], [])),
        ("myć", "myć się", (["clue_is_word"], [])),
        ("pisać", "pisanie", (["clue_same_stem"], [])),
        ("wino", "wina", ([], ["clue_is_word"])),
        ("morze", "może", ([], ["clue_is_word"])),
    ],
)
def test_a_clue_that_is_the_word(word, clue, expected):
    assert codes(validator.check_pair(word, clue)) == expected


def test_every_code_that_applies_is_given_once():
    verdict = validator.check(letter="p", word="śnieżka", clue="biały śnieg", spelling="koniec ek")
    assert codes(verdict) == (["wrong_letter", "off_theme", "clue_not_single_word", "clue_same_stem"], [])


def test_a_spelling_theme_is_read_in_the_players_favour():
    assert not validator.check_word("morze", "m", "zawiera ż").fouls
    reason = validator.check_word("mama", "m", "zawiera ż").fouls[0].reason
    assert reason == "Słowo „mama” nie pasuje do tematu, bo nie zawiera Ż."
    with pytest.raises(RefereeError, match="Nie znam reguły"):
        validator.check_word("mama", "m", "rymuje się")


def test_identical_answers():
    assert validator.same_answer("Morze!", "yyy może")
    assert validator.same_answer("bać się", "bać")
    assert not validator.same_answer("kot", "koty")
    assert not validator.same_answer("", "")
    assert validator.same_lexeme("kot", "koty")
    assert not validator.same_lexeme("kot", "kotek")


@pytest.mark.parametrize(("word", "clue"), [("kurwa", "kurwy"), ("gówno", "gówniany"), ("kurwx", "kot")])
def test_a_reason_never_spells_out_a_vulgar_word(word, clue):
    verdict = validator.check(letter="z", word=word, clue=clue, used=[clue])
    spoken = " ".join([*(finding.reason for finding in verdict.fouls + verdict.doubts), *verdict.suggestions])
    assert verdict.fouls
    assert word[:4] not in spoken


texts = st.text(max_size=30) | st.text("aąbcćdeęiklłmnoóprsśtuwyzż -'", max_size=16)


@given(letter=st.sampled_from("kłżx"), word=texts, clue=texts, used=st.lists(texts, max_size=3))
def test_any_text_gets_a_verdict_of_sentences(letter, word, clue, used):
    verdict = validator.check(letter=letter, word=word, clue=clue, used=used)
    findings = verdict.fouls + verdict.doubts
    assert len({finding.code for finding in findings}) == len(findings)
    for finding in findings:
        assert finding.code in Code
        assert finding.reason[0].isupper()
        assert finding.reason.endswith(".")


def test_a_hyphen_makes_no_other_word():
    assert codes(validator.check_word("week-end", "w")) == ([], [])
    assert codes(Validator(["kfiatulec"]).check_word("kfia-tulec", "k")) == ([], [])
    assert codes(validator.check_clue("Wi-Fi", ["wifi"])) == (["clue_used"], [])
    assert codes(validator.check_pair("Spiderman", "Spider-Mana")) == (["clue_is_word"], [])
