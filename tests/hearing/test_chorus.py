"""Rulings on mixed voices, through the real encoder and networks."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.hearing.chorus.chances import Chances
from referee.hearing.chorus.endings import other_forms
from referee.hearing.chorus.evidence import Guess, gather, try_words
from referee.hearing.chorus.findings import examine
from referee.hearing.chorus.judge import rule_on, rule_on_spectrum
from referee.hearing.chorus.network import Estimates, Network
from referee.hearing.chorus.phones import STATES, states_of
from referee.hearing.chorus.ruling import decide
from referee.hearing.chorus.timing import fits_of
from referee.hearing.chorus.weights import Event, read_weights
from referee.hearing.engine import Heard, Outcome
from referee.hearing.utterance import Utterance
from referee.polish.sounds import pronounce
from referee.samples import RATE
from scripts.training.chorus.answers import at_table, casts, dictated, split
from scripts.training.chorus.scoring import RIGHT, WRONG
from scripts.training.chorus.takes import PAIRS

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


@pytest.fixture(scope="module")
def rulings(whisper, clips):
    """On voices and words that training never met.

    Rounding in int8 differs between processors and can turn any one ruling, so the tests bound rates.
    """
    takes, _ = split(dictated(row for row in clips if row["use"] == "measure"))
    ruled, chance = [], np.random.default_rng(0)
    for kind, cast in casts(takes, {"same": 16, "different": 24}, chance):
        truth, samples = at_table(kind, cast, chance)
        said = Utterance(samples)
        for asked in (truth, replace(truth, kind="pair_for_trio")) if truth.kind == "same" else (truth,):
            ruled.append((asked, whisper.chorus_judge.judge(said, asked.letter, asked.expected)))
    return ruled


@pytest.mark.parametrize(("name", "least"), [("true pair awarded", 0.5), ("different pair refused", 1 / 3)])
def test_real_answers_are_often_decided_at_once(rulings, name, least):
    count, of = RIGHT[name].count(rulings)
    assert count >= least * of > 0


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("award for different words", 0.03),
        ("award for a misheard word", 0.02),
        ("true chorus refused", 0.03),
        ("pair awarded as a trio", 1 / 6),  # Two voices against three is the weakest count.
    ],
)
def test_real_answers_are_seldom_decided_wrongly(rulings, name, most):
    count, of = WRONG[name].count(rulings)
    assert count <= math.ceil(most * of) > 0


def test_a_singular_against_its_plural_is_seldom_awarded(whisper, say):
    pairs = [pair.split() for pair in PAIRS[:16]]
    answers = [
        Utterance(mixed(say(one, at % 5), say(many, (at + 1) % 5))) for at, (one, many) in enumerate(pairs)
    ]
    ruled = [
        whisper.chorus_judge.judge(said, one[0], 2) for said, (one, _) in zip(answers, pairs, strict=True)
    ]
    assert sum(chorus.outcome is Outcome.SAME for chorus in ruled) <= 1


def test_an_award_names_its_word_for_each_voice(rulings):
    awards = [(truth, chorus) for truth, chorus in rulings if chorus.outcome is Outcome.SAME]
    assert awards
    assert all(chorus.words == (chorus.heard.text,) * truth.expected for truth, chorus in awards)


def test_a_theme_lifts_its_answers_and_is_no_wall(whisper, say):
    answer = Utterance(mixed(say("lokomotywa", 0), say("lokomotywa", 1)))
    lists = ({"lokomotywa": 1, "lawina": 1}, {}, dict.fromkeys(("lawina", "lampa", "lodówka", "lew"), 1))
    listed, plain, unlisted = (whisper.chorus_judge.evidence(answer, "l", 2, (), likely) for likely in lists)
    words = [
        next(cast.words[0] for cast in found.casts if cast.agrees) for found in (listed, plain, unlisted)
    ]
    assert {word.text for word in words} == {"lokomotywa"}
    assert words[0].chance > words[1].chance > words[2].chance


def test_a_lone_voice_is_too_few_and_its_word_is_named(whisper, say):
    rulings = [
        whisper.chorus_judge.judge(Utterance(mixed(say("lokomotywa", voice))), "l", 2) for voice in range(5)
    ]
    assert {chorus.outcome for chorus in rulings} <= {Outcome.SOLO, Outcome.UNSURE}
    assert (Outcome.SOLO, ("lokomotywa",)) in [(chorus.outcome, chorus.words) for chorus in rulings]


def test_the_table_sets_how_late_is_late(whisper, say):
    answer = mixed(say("lokomotywa", 0), say("lokomotywa", 1), gap=0.7)
    assert whisper.chorus_judge.judge(Utterance(answer), "l", 2, together=0.4).outcome is Outcome.LATE
    assert whisper.chorus_judge.judge(Utterance(answer), "l", 2, together=1.2).outcome not in REFUSALS


def test_without_the_encoder_only_plain_faults_are_called(say):
    first, second = say("marchewka", 0), say("marchewka", 1)
    assert rule_on_spectrum(mixed(first, second, gap=1.0), Heard(), 2, 0.4).outcome is Outcome.LATE
    assert rule_on_spectrum(mixed(first, second), Heard(), 2, 0.4).outcome is Outcome.UNSURE
    assert rule_on_spectrum(mixed(first), Heard(), 3, 0.4).outcome is Outcome.SOLO


@settings(max_examples=25)
@given(st.integers(0, 3 * RATE), st.sampled_from([0, 1e-30, 1e-4, 1]), st.integers(2, 3))
def test_hiss_of_any_length_and_level_is_never_a_voice(length, level, voices):
    hiss = (np.random.default_rng(length).uniform(-1, 1, length) * level).astype(np.float32)
    assert rule_on_spectrum(hiss, Heard(), voices, 0.4).outcome in (Outcome.SILENCE, Outcome.UNSURE)


def seats_of(*words):
    states = np.zeros((60, 3), int)
    for seat, word in enumerate(words):
        path = np.repeat(states_of(pronounce(word)), 3)
        states[5 : 5 + len(path), seat] = path
    return np.eye(STATES, dtype=np.float32)[states] + 1e-4


def clear_chorus(count=(0, 0, 1, 0), same=8.0, gap=2, known=True, rival=-20.0, said=("kot", "kot")):
    """Evidence as the search makes it, from phones that leave no doubt."""
    onsets = np.zeros((60, 2), np.float32)
    onsets[5, 0] = onsets[5 + gap, 1] = 1
    guesses = [Guess("kot", 2, 6, known), Guess("kod", -30, 0), Guess("koc", rival, 6)]
    estimates = Estimates(seats_of(*said), onsets, np.array(count), same)
    return gather(estimates, guesses, Chances("k", {}), 2, lambda words: [-20.0] * len(words))


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ({}, Outcome.SAME),
        ({"gap": 20}, Outcome.SAME),
        ({"gap": 21}, Outcome.LATE),
        ({"same": -8, "said": ("kot", "kura")}, Outcome.DIFFERENT),
        ({"known": False}, Outcome.UNSURE),
        ({"count": (0, 1, 0, 0), "said": ("kot",)}, Outcome.SOLO),
        ({"count": (1, 0, 0, 0)}, Outcome.SILENCE),
    ],
)
def test_plain_evidence_gets_its_ruling(change, outcome):
    assert rule_on(clear_chorus(**change), 2, 0.4).outcome is outcome


def weights_giving(chances):
    events = {event: {"base": math.log(chances.get(event, 1e-9))} for event in read_weights().events}
    return replace(read_weights(), events=events)


@pytest.mark.parametrize(
    ("chorus", "different", "too_few", "outcome"),
    [(0.05, 0.5, 0.45, Outcome.DIFFERENT), (0.05, 0.45, 0.5, Outcome.SOLO), (0.3, 0.4, 0.3, Outcome.UNSURE)],
)
def test_faults_that_are_only_sure_together_lose_the_point(chorus, different, too_few, outcome):
    chances = {Event.CHORUS: chorus, Event.DIFFERENT: different, Event.TOO_FEW: too_few}
    evidence, weights = clear_chorus(), replace(weights_giving(chances), refuse={2: 0.9})
    assert decide(evidence.estimates, examine(evidence, 0.4, weights), 2, weights).outcome is outcome


@pytest.mark.parametrize(
    ("voices", "too_few", "outcome"),
    [(2, 0.97, Outcome.SOLO), (3, 0.97, Outcome.UNSURE), (3, 0.995, Outcome.SOLO)],
)
def test_a_trio_is_refused_only_when_its_fault_is_all_but_certain(voices, too_few, outcome):
    evidence, weights = clear_chorus(), weights_giving({Event.CHORUS: 1 - too_few, Event.TOO_FEW: too_few})
    assert decide(evidence.estimates, examine(evidence, 0.4, weights), voices, weights).outcome is outcome


@pytest.mark.parametrize(
    "doubt", [{"said": ("kot", "koty")}, {"said": ("kot", "kura")}, {"same": -8}, {"count": (0, 1, 0, 0)}]
)
def test_any_one_grave_doubt_withholds_the_award(doubt):
    assert rule_on(clear_chorus(**doubt), 2, 0.4).outcome is not Outcome.SAME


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
    seats = seats_of(word, other)
    own, *mixed = fits_of(seats, [[word, form] for form in (word, *other_forms(word))])
    assert (max(mixed) > own) is fits


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["kot", "koty", "ul", ""]), min_size=2, max_size=3), st.integers(0, 99))
def test_a_fit_depends_on_neither_the_seats_nor_the_order_of_voices_nor_other_casts(words, seed):
    chance = np.random.default_rng(seed)
    seats = chance.dirichlet(np.full(STATES, 0.3), (20, 3)).astype(np.float32)
    shuffled = np.array([frame[chance.permutation(3)] for frame in seats])
    [fitted], swapped = fits_of(seats, [words]), chance.permutation(words).tolist()
    assert fits_of(shuffled, [["kura"] * len(words), swapped])[1] == pytest.approx(fitted, abs=1e-3)


def test_a_second_model_can_change_the_word_but_not_the_voices():
    evidence = clear_chorus(rival=2, said=("koc", "koc"))
    assert rule_on(evidence, 2, 0.4).heard.text == "koc"
    assert rule_on(evidence.reweighed({"koc": -200}), 2, 0.4).heard.text != "koc"
    differing = clear_chorus(same=-8, said=("kot", "kura")).reweighed({"kura": -15, "koc": -15})
    assert rule_on(differing, 2, 0.4).outcome is Outcome.DIFFERENT


def test_a_chorus_that_the_detector_misses_is_still_heard(whisper, say, monkeypatch):
    monkeypatch.setattr("referee.hearing.window.speech_spans", lambda samples: [])
    answer = Utterance(mixed(say("lokomotywa", 0), say("lokomotywa", 1)))
    assert whisper.chorus_judge.judge(answer, "l", 2).heard.text == "lokomotywa"


def test_a_short_word_does_not_pass_for_part_of_a_long_one():
    faint = seats_of("lornetka")
    speaking = faint[:, 0, 0] < 0.5
    faint[speaking, 0, 1:] = 0.2 * faint[speaking, 0, 1:] + 0.8 / STATES
    assert next(iter(try_words(faint, Chances("l", {}), [], 2))) == ("lornetka",) * 2


@pytest.mark.parametrize("read", [Network, read_weights])
@pytest.mark.parametrize("content", [None, b"", b'{"format": 2}'])
def test_a_damaged_file_names_the_remedy(tmp_path, read, content):
    path = tmp_path / "model"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(RefereeError, match="Zainstaluj program ponownie"):
        read(path)
