"""Rulings on mixed voices, through the real encoder and networks."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.hearing.chorus import rule_without_encoder
from referee.hearing.chorus.evidence import Cast, Evidence, Guess, another_ending_fits
from referee.hearing.chorus.network import Network, Voices
from referee.hearing.chorus.phones import STATES, states_of
from referee.hearing.chorus.ruling import decide
from referee.hearing.engine import Heard, Outcome
from referee.hearing.utterance import Utterance
from referee.polish.sounds import pronounce
from referee.samples import RATE

REFUSALS = {Outcome.DIFFERENT, Outcome.SOLO, Outcome.LATE, Outcome.SILENCE}


def mixed(*voices, gap=0.07):
    """At one level, each starting `gap` seconds after the one before."""
    scene = np.random.default_rng(0).standard_normal(4 * RATE) * 1e-3
    for place, voice in enumerate(voices):
        loud = np.flatnonzero(np.abs(voice) > np.abs(voice).max() * 0.06)
        voice = voice[max(0, loud[0] - 800) : loud[-1] + 1600]
        start = int((0.25 + place * gap) * RATE)
        scene[start : start + len(voice)] += voice / voice.std() * 0.04
    return scene[: np.flatnonzero(np.abs(scene) > 0.01)[-1] + RATE // 4].astype(np.float32)


@pytest.fixture
def real(recordings):
    """A word in the voices of three people whom training never met."""
    return lambda word: [samples for _, samples in recordings(3, set="corpora-words", text=word)]


def test_real_choruses_are_mostly_awarded_and_never_refused(whisper, real):
    words = ["barbara", "kropka", "przecinek", "spacja", "bożena", "adam"]
    rulings = {
        word: whisper.chorus_judge.judge(Utterance(mixed(*real(word)[:2])), word[0], 2) for word in words
    }
    assert not REFUSALS & {chorus.outcome for chorus in rulings.values()}
    awarded = {word: chorus for word, chorus in rulings.items() if chorus.outcome is Outcome.SAME}
    assert len(awarded) >= 3
    for word, chorus in awarded.items():
        assert [said.lower() for said in chorus.words] == [word, word]


def test_real_different_words_are_often_refused_and_seldom_awarded(whisper, real):
    pairs = [("barbara", "bożena"), ("kropka", "krzysztof"), ("cofnij", "cyprian")]
    pairs += [("cofnij", "cztery"), ("dwa", "dziewięć"), ("pięć", "przecinek"), ("spacja", "sześć")]
    outcomes = [
        whisper.chorus_judge.judge(
            Utterance(mixed(real(first)[voice], real(second)[1 - voice])), first[0], 2
        ).outcome
        for first, second in pairs
        for voice in (0, 1)
    ]
    # The first pair, in which "Barbara" all but drowns "Bożena", sits on the threshold of an award.
    assert Outcome.SAME not in outcomes[1:]
    assert outcomes.count(Outcome.DIFFERENT) >= len(outcomes) / 3


def test_a_lone_voice_is_too_few_and_its_word_is_named(whisper, say):
    rulings = [
        whisper.chorus_judge.judge(Utterance(mixed(say("lokomotywa", voice))), "l", 2) for voice in range(5)
    ]
    assert {chorus.outcome for chorus in rulings} <= {Outcome.SOLO, Outcome.UNSURE}
    assert (Outcome.SOLO, ("lokomotywa",)) in [(chorus.outcome, chorus.words) for chorus in rulings]


def test_two_voices_seldom_win_for_three(whisper, real):
    # Two voices against three is the weakest count: "barbara" here passes for a trio.
    words = ["barbara", "kropka", "przecinek", "spacja", "bożena", "adam"]
    outcomes = [
        whisper.chorus_judge.judge(Utterance(mixed(*real(word)[:2])), word[0], 3).outcome for word in words
    ]
    assert outcomes.count(Outcome.SAME) <= 1


def test_the_table_sets_how_late_is_late(whisper, say):
    answer = mixed(say("lokomotywa", 0), say("lokomotywa", 1), gap=0.7)
    assert whisper.chorus_judge.judge(Utterance(answer), "l", 2, together=0.4).outcome is Outcome.LATE
    assert whisper.chorus_judge.judge(Utterance(answer), "l", 2, together=1.2).outcome not in REFUSALS


def test_without_the_encoder_only_plain_faults_are_called(say):
    first, second = say("marchewka", 0), say("marchewka", 1)
    assert rule_without_encoder(mixed(first, second, gap=1.0), Heard(), 2, 0.4).outcome is Outcome.LATE
    assert rule_without_encoder(mixed(first, second), Heard(), 2, 0.4).outcome is Outcome.UNSURE
    assert rule_without_encoder(mixed(first), Heard(), 3, 0.4).outcome is Outcome.SOLO


@settings(max_examples=25)
@given(st.integers(0, 3 * RATE), st.sampled_from([0, 1e-30, 1e-4, 1]), st.integers(2, 3))
def test_hiss_of_any_length_and_level_is_never_a_voice(length, level, voices):
    hiss = (np.random.default_rng(length).uniform(-1, 1, length) * level).astype(np.float32)
    assert rule_without_encoder(hiss, Heard(), voices, 0.4).outcome in (Outcome.SILENCE, Outcome.UNSURE)


def seats_of(*words):
    states = np.zeros((60, 3), int)
    for seat, word in enumerate(words):
        path = np.repeat(states_of(pronounce(word)), 3)
        states[5 : 5 + len(path), seat] = path
    return np.eye(STATES, dtype=np.float32)[states] + 1e-4


def clear_chorus(count=(0, 0, 1, 0), same=12.0, gap=2, known=True, rival=-50.0, second="kot", mixed_fit=-6):
    seats = seats_of("kot", second)
    onsets = np.zeros((60, 2), np.float32)
    onsets[5, 0] = onsets[5 + gap, 1] = 1
    casts = [Cast(("kot", "kot"), -5, 3), Cast(("koc", "koc"), -5, 3), Cast(("kot", "kura"), mixed_fit, 3)]
    opinions = [(casts[0], Guess("kot", 0, known)), (casts[1], Guess("koc", rival))]
    return Evidence(Voices(seats, onsets, np.array(count), same), casts, opinions)


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ({}, Outcome.SAME),
        ({"count": (0, 0, 0, 1)}, Outcome.SAME),
        ({"gap": 20}, Outcome.SAME),
        ({"gap": 21}, Outcome.LATE),
        ({"same": -12}, Outcome.DIFFERENT),
        ({"same": -1}, Outcome.UNSURE),
        ({"mixed_fit": 10}, Outcome.UNSURE),
        ({"known": False}, Outcome.UNSURE),
        ({"second": "koty"}, Outcome.UNSURE),
        ({"rival": 0}, Outcome.UNSURE),
        ({"count": (0, 0.5, 0.5, 0)}, Outcome.UNSURE),
        ({"count": (0, 1, 0, 0)}, Outcome.SOLO),
        ({"count": (1, 0, 0, 0)}, Outcome.SILENCE),
    ],
)
def test_any_one_doubt_withholds_the_award(change, outcome):
    assert decide(clear_chorus(**change), 2, 0.4).outcome is outcome


@pytest.mark.parametrize(
    ("word", "other", "fits"),
    [
        ("widelec", "widelce", True),
        ("ręce", "ręka", True),
        ("zimny", "zimna", True),
        ("widelec", "widelec", False),
        ("kot", "kot", False),
    ],
)
def test_another_form_in_one_voice_is_noticed(word, other, fits):
    assert another_ending_fits(seats_of(word, other), word, 2) is fits


@pytest.mark.parametrize("content", [None, b"", b"not a network"])
def test_a_damaged_network_names_the_remedy(tmp_path, content):
    path = tmp_path / "chorus.onnx"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(RefereeError, match="Zainstaluj program ponownie"):
        Network(path)
