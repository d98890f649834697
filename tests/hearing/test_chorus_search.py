"""The chorus's own search, on phone probabilities whose truth is known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.hearing.chorus.chances import Chances
from referee.hearing.chorus.evidence import Guess, gather
from referee.hearing.chorus.network import Estimates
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


def casts_of(seats, letter="k", likely=WORDS, guesses=(), voices=2):
    estimates = Estimates(seats, np.zeros((FRAMES, 2)), np.zeros(4), 0.0)
    chances = Chances(letter, dict.fromkeys(likely, 1.0))
    return gather(estimates, guesses, chances, voices, lambda words: [-9.0] * len(words)).casts


def said(cast):
    return sorted(word.text for word in cast.words)


@given(st.integers(0, 1000))
def test_the_lexicon_scores_each_word_as_fitting_it_alone_does(seed):
    evidence = np.random.default_rng(seed).normal(size=(1, 30, STATES)).astype(np.float32)
    scores, paths = fit(WORDS, evidence)
    assert LEXICON.scores(evidence[0]) == pytest.approx(scores, abs=1e-3)
    assert evidence[0, np.arange(30), paths].sum(axis=1) == pytest.approx(scores, abs=1e-3)


@settings(max_examples=25)
@given(st.sampled_from(WORDS), st.sampled_from(WORDS), st.integers(1, 12), st.integers(0, 99))
def test_two_voices_are_named_whichever_seats_they_take(first, second, start, seed):
    assert said(casts_of(seats_of((first, 5), (second, start), seed=seed))[0]) == sorted([first, second])


def test_the_odd_one_of_three_is_named():
    best = casts_of(seats_of(("kanapa", 4), ("kanapa", 7), ("kurtka", 5)), voices=3)[0]
    assert said(best) == ["kanapa", "kanapa", "kurtka"]


def test_two_spellings_of_one_sound_never_differ():
    casts = casts_of(seats_of(("morze", 3), ("może", 6)), "m", ["morze"], [Guess("może", 0, 3)])
    assert said(casts[0]) == ["może", "może"]
    assert not any("morze" in said(cast) for cast in casts)


def test_the_engine_brings_words_on_other_letters_and_scores_the_rest():
    best, *others = casts_of(seats_of(("tramwaj", 3), ("tramwaj", 6)), guesses=[Guess("tramwaj", -1.0, 0)])
    assert (said(best), best.words[0].sound) == (["tramwaj"] * 2, -1.0)
    assert -9.0 in {cast.words[0].sound for cast in others if cast.agrees}


def test_likely_answers_are_a_prior_and_never_a_wall():
    assert said(casts_of(seats_of(("kapusta", 3), ("kapusta", 6)))[0]) == ["kapusta"] * 2
    plain, themed = Chances("k", {}), Chances("k", dict.fromkeys(WORDS, 1.0))
    assert themed.of("kotlet") > plain.of("kotlet") + 3
    assert plain.of("kapusta") > themed.of("kapusta") > plain.of("kapusta") - 1.5


def test_a_likely_answer_is_found_though_no_dictionary_has_it():
    assert said(casts_of(seats_of(("kfiltuś", 3), ("kfiltuś", 6)), likely=["Kfiltuś"])[0]) == ["Kfiltuś"] * 2


@given(st.dictionaries(st.sampled_from([*WORDS, "Kraków", "tramwaj", "7"]), st.floats(1e-3, 5)))
@settings(max_examples=5)
def test_the_chances_on_a_letter_add_up_to_one(likely):
    chances, words = Chances("k", likely), {word.lower(): word for word in [*likely, *lexicon_for("k").words]}
    assert sum(np.exp(chances.of(word)) for word in words.values()) == pytest.approx(1, abs=0.02)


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
    assert casts_of(seats_of(("kot", 3)), "ą") == []
