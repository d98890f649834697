"""The scripts that fit the chorus's ruling."""

import random

import numpy as np
import pytest

from referee.hearing.chorus.phones import states_of
from referee.hearing.chorus.weights import Event, shares
from scripts.training.choices import choice_weights
from scripts.training.chorus.answers import dictated, split
from scripts.training.chorus.fit_ruling import event_weights
from scripts.training.chorus.shards import strays_in
from scripts.training.chorus.splice import Speaker, joined
from scripts.training.chorus.takes import HOP, Take


def test_the_report_shares_no_speaker_and_no_word_with_the_thresholds(clips):
    first, second = split(dictated(row for row in clips if row["use"] == "measure"))
    speakers = [{speaker for by in takes.values() for speaker in by} for takes in (first, second)]
    assert min(len(first), len(second), *map(len, speakers)) >= 10
    assert not first.keys() & second.keys()
    assert not speakers[0] & speakers[1]


@pytest.mark.parametrize(
    ("words", "stray"),
    [(("kot", "kot"), ""), (("kot", "koty"), "y"), (("ryba", "ryby"), "ay"), (("kot", "kot", "kit"), "io")],
)
def test_only_the_phones_in_which_words_differ_are_stray(words, stray):
    states = np.zeros((90, 3), np.uint8)
    for voice, word in enumerate(words):
        path = np.repeat(states_of(word), 2 + voice)
        states[30 * voice :][: len(path), voice] = path
    assert set(states[strays_in(states)].max(axis=1)) == set(states_of(stray))


def test_a_new_word_is_spliced_from_those_that_a_speaker_said():
    def take(word):
        states = np.pad(np.repeat(states_of(word), 2), 3).astype(np.uint8)
        return Take(word, "Ala", "polish", np.repeat(states, HOP).astype(np.float32), states, word)

    speaker, pick = Speaker(map(take, ["kot", "buty", "lampa"])), random.Random(0)
    pieces = speaker.pieces_for("koty", pick)
    samples, states = joined(pieces)
    assert [take.text for take, _, _ in pieces] == ["kot", "buty"]
    assert np.array_equal(states, take("koty").states)
    assert len(samples) == len(states) * HOP
    assert speaker.pieces_for("kura", pick) == []


def test_known_weights_are_recovered():
    chance = np.random.default_rng(0)
    choices = [chance.normal(size=(chance.integers(2, 6), 3)) for _ in range(3000)]
    examples = [(own, int(np.argmax(own @ [2, -1, 0] + chance.gumbel(size=len(own))))) for own in choices]
    assert choice_weights(examples) == pytest.approx([2, -1, 0], abs=0.15)


def test_each_event_gets_its_own_weights():
    signals = [{event.value: float(event is own) for event in Event} for own in Event]
    fitted = event_weights(list(zip(signals, Event, strict=True)) * 100, tuple(Event))
    for place, own in enumerate(signals):
        assert shares([(fitted[event], own) for event in Event])[place] > 0.8
