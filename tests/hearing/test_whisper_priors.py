"""The parts of the search that need no model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.hearing.whisper.expectation import SEVERAL_WORDS, Expectation, word_prior
from referee.hearing.whisper.lexicon import Lexicon
from referee.hearing.whisper.phrasebook import PhraseBook
from referee.polish.vocabulary import zipf

WORDS = {"kot": 4.0, "kotem": 4.0, "kotara": 2.0, "Tamiza": 2.5, "bawić": 4.0, "prostokąt": 3.0, "kąt": 4.0}
LEXICON = Lexicon(WORDS.items())
BOOK = PhraseBook(["tak", "Sędzio, punkt dla Żanety", "Sędzio, cofnij", "Sędzio, to było *", "Sędzio, …"])


@given(
    st.dictionaries(st.text("abłż", min_size=1, max_size=4), st.integers(0, 7), min_size=1), st.text("abłż")
)
def test_the_lexicon_agrees_with_a_scan(words, beginning):
    lexicon = Lexicon(words.items())
    assert lexicon.commonest(beginning) == max(
        (zipf for word, zipf in words.items() if word.startswith(beginning)), default=None
    )
    assert lexicon.find(beginning) == ((beginning, words[beginning]) if beginning in words else None)


@given(st.sampled_from([*WORDS, "szrek"]), st.sampled_from([None, "k", "T"]), st.integers(0, 9))
def test_a_beginning_promises_at_least_what_its_word_gives(word, letter, length):
    expectation = Expectation(LEXICON, letter, ["szrek"])
    assert expectation.promise(word.lower()[:length]) >= expectation.prior(word.lower())


@pytest.mark.parametrize(
    ("text", "spelling", "known"),
    [
        ("tamiza", "Tamiza", True),
        ("bawić się", "bawić", True),
        ("kot kot", "kot", True),
        ("prosto kąt", "prostokąt", True),
        ("kot tamiza", "kot Tamiza", True),
        ("kotarami", "kotarami", True),
        ("kotrambel", "kotrambel", False),
        ("szrek", "Szrek", True),
    ],
)
def test_a_text_is_read_as_the_player_meant_it(text, spelling, known):
    assert Expectation(LEXICON, hints=["Szrek"]).weigh(text)[::2] == (spelling, known)


def test_common_nouns_on_the_letter_are_expected_most():
    prior = Expectation(LEXICON, "k").prior
    assert prior("kot") > prior("kotara") > prior("tamiza") > prior("tamizak")
    assert prior("kot") > prior("kotem")


def test_a_non_word_costs_as_much_beside_a_word_as_alone():
    prior = Expectation(LEXICON).prior
    assert prior("kot kotrambel") == prior("kotrambel") + SEVERAL_WORDS


def test_phrases_are_matched_by_sound():
    assert list(BOOK.nearest("sendzio pónkt dlarzanety", 1).values()) == [["Sędzio, punkt dla Żanety"]]
    assert [(o.head, o.rest) for o in BOOK.openings("sędzia to było kot")] == [
        ("Sędzio, to było", ("kot",)),
        ("Sędzio,", ("to", "było", "kot")),
    ]


def test_other_talk_is_ruled_out_by_its_beginning():
    assert BOOK.rules_out("wczoraj kupiłam")
    assert not BOOK.rules_out("sędzio wczoraj kupiłam")


@pytest.mark.parametrize(("number", "rarer"), [("dwa", "dwaj"), ("trzy", "trzej"), ("pięć", "pięciu")])
def test_a_number_is_likelier_than_its_other_forms(number, rarer):
    assert word_prior(number, zipf(number)) > word_prior(rarer, zipf(rarer)) + 1
