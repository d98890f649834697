"""The chorus's own search, on phone probabilities whose truth is known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.hearing.chorus.evidence import Guess, likely_hypotheses, with_engine_scores
from referee.hearing.chorus.phones import STATES, states_of
from referee.hearing.chorus.search import Lexicon, fit, lexicon_for
from referee.polish.sounds import pronounce

WORDS = ["kot", "koty", "kotlet", "kanapa", "krokodyl", "kura", "kurtka", "książka", "klucz", "koń"]
LEXICON = Lexicon(dict.fromkeys(WORDS, 0.0))
FRAMES = 60


def seats_of(*voices, seed=0):
    """Each voice is (word, first frame). They swap seats at random, as in the network's output."""
    states = np.zeros((FRAMES, 3), int)
    for seat, (word, start) in enumerate(voices):
        path = np.repeat(states_of(pronounce(word)), 2)
        states[start : start + len(path), seat] = path
    states = np.random.default_rng(seed).permuted(states, axis=1)
    return (np.eye(STATES)[states] * 0.9 + 0.1 / STATES).astype(np.float32)


@given(st.integers(0, 1000))
def test_the_lexicon_scores_each_word_as_fitting_it_alone_does(seed):
    evidence = np.random.default_rng(seed).normal(size=(1, 30, STATES)).astype(np.float32)
    scores, paths = fit(WORDS, evidence)
    assert LEXICON.scores(evidence[0]) == pytest.approx(scores, abs=1e-3)
    assert evidence[0, np.arange(30), paths].sum(axis=1) == pytest.approx(scores, abs=1e-3)


@given(st.sampled_from(WORDS), st.sampled_from(WORDS), st.integers(1, 12), st.integers(0, 99))
def test_two_voices_are_named_whichever_seats_they_take(first, second, start, seed):
    best = likely_hypotheses(seats_of((first, 5), (second, start), seed=seed), LEXICON, [], 2)[0]
    assert sorted(best.words) == sorted([first, second])


def test_the_odd_one_of_three_is_named():
    best = likely_hypotheses(seats_of(("kanapa", 4), ("kanapa", 7), ("kurtka", 5)), LEXICON, [], 3)[0]
    assert sorted(best.words) == ["kanapa", "kanapa", "kurtka"]


def test_two_spellings_of_one_sound_never_differ():
    lexicon = Lexicon({"morze": 1.0, "może": 1.0, "mucha": 1.0})
    hypotheses = likely_hypotheses(seats_of(("morze", 3), ("może", 6)), lexicon, [Guess("może", 0)], 2)
    assert hypotheses[0].words == ("może", "może")
    assert not any("morze" in one.words for one in hypotheses)


def test_the_engine_brings_words_on_other_letters_and_scores_the_rest():
    guesses = [Guess("tramwaj", -1.0)]
    hypotheses = likely_hypotheses(seats_of(("tramwaj", 3), ("tramwaj", 6)), LEXICON, guesses, 2)
    opinions = with_engine_scores(hypotheses, guesses, lambda words: [-9.0] * len(words))
    assert opinions[0][1] == guesses[0]
    assert {guess.score for _, guess in opinions[1:]} == {-9.0}


def test_the_shipped_phones_are_those_of_todays_rules():
    shipped = lexicon_for("ś")
    evidence = np.random.default_rng(0).normal(size=(50, STATES)).astype(np.float32)
    assert np.array_equal(
        shipped.scores(evidence), Lexicon(dict.fromkeys(shipped.words, 0.0)).scores(evidence)
    )


def test_the_shipped_words_are_listed_by_letter():
    lexicon = lexicon_for("Ł")
    assert {word[0].lower() for word in lexicon.words} == {"ł"}
    assert lexicon.prior("łódka") > lexicon.prior("łódkami")
    assert likely_hypotheses(seats_of(("kot", 3)), lexicon_for("ą"), [], 2) == []
