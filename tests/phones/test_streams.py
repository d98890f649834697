"""Phones' sound on its way to a ruling, through the real recogniser."""

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.demo.voices import SyntheticVoices
from referee.hearing.ear import Answer
from referee.hearing.engine import Outcome
from referee.hearing.near.channels import find
from referee.hearing.utterance import Utterance
from referee.listening.streams import Streams
from referee.samples import RATE
from scripts.training.chorus.answers import casts, dictated, split
from scripts.training.phones import on_phones
from tests.command import referee
from tests.hearing.conftest import clips, whisper  # noqa: F401

NOISE = np.random.default_rng(0).standard_normal(6 * RATE).astype(np.float32) / 10
ANSWER = Answer(0, 1, Utterance(NOISE[2 * RATE : 3 * RATE]))


@settings(max_examples=15)
@given(st.integers(0, 4 * RATE), st.floats(0.01, 3))
def test_a_sound_is_found_at_any_lag_and_gain_and_only_where_it_is(start, gain):
    sound = NOISE[start : start + RATE]
    assert find(sound * gain, NOISE, -RATE, len(NOISE)) == start
    assert find(sound, NOISE[::-1], -RATE, len(NOISE)) is None


@pytest.mark.parametrize(
    ("pieces", "whole"),
    [([(0, 2.5), (2.5, 3.2)], True), ([(0, 2.6)], False), ([(0, 2.4), (2.5, 3.2)], False), ([], False)],
)
def test_a_stream_that_stalls_or_has_a_hole_gives_no_channel(pieces, whole):
    streams = Streams()
    streams.want(frozenset({"Ala", "Ola"}))
    streams.add("Ala", NOISE[: 4 * RATE], RATE, 0)
    for start, end in pieces:
        streams.add("Ola", NOISE[round(start * RATE) : round(end * RATE)], RATE, round(start * RATE))
    channels = streams.channels(("Ala", "Ola"), ANSWER)
    assert (channels is not None and np.array_equal(channels[1], ANSWER.utterance.samples)) is whole


def test_sound_is_dropped_once_it_is_not_wanted():
    streams = Streams()
    for players in (frozenset({"Ala"}), frozenset()):
        streams.want(players)
        streams.add("Ala", NOISE[: 4 * RATE], RATE, 0)
    assert streams.channels(("Ala",), ANSWER) is None


def test_real_voices_are_told_apart_and_no_silent_player_or_laid_phone_wins(whisper, clips):  # noqa: F811
    takes, chance = (
        split(dictated(row for row in clips if row["use"] == "measure"))[0],
        np.random.default_rng(0),
    )
    right = 0
    for kind, said in casts(takes, {"same": 5, "different": 5, "solo": 3, "late": 2}, chance):
        sounds, letter = [take.samples for take in said], said[0].text[0]
        chorus = whisper.near_judge.judge(on_phones(sounds, 2, kind == "late", True, chance), letter)
        assert kind == "same" or chorus is None or chorus.outcome is not Outcome.SAME
        right += chorus is not None and chorus.outcome == kind
        if kind == "different":
            laid = whisper.near_judge.judge(on_phones(sounds, 2, False, False, chance), letter)
            assert laid is None or laid.outcome is Outcome.SOLO
    assert right >= 11


def test_the_command_names_the_words_in_the_order_of_the_channels(synthesiser, tmp_path):
    voices, chance = SyntheticVoices(synthesiser, ("on", "ona")), np.random.default_rng(1)
    said = [voices.say("on", "lokomotywa"), voices.say("ona", "lekarstwo")]
    channels = np.array(on_phones(said, 2, False, True, chance)).T / 2
    files = {
        "straight": channels,
        "swapped": channels[:, ::-1],
        "alone": np.array(on_phones(said[:1], 2, False, True, chance)).T / 2,
        "dead": np.array(on_phones([said[0], voices.say("ona", "lokomotywa")], 2, False, True, chance)).T
        * [0.5, 0],
        "mono": channels[:, 0],
    }
    for name, samples in files.items():
        soundfile.write(tmp_path / f"{name}.wav", samples, RATE)
    done = referee(
        "judge", "--near", "--json", "--letter", "l", *(tmp_path / f"{name}.wav" for name in files)
    )
    straight, swapped, alone, dead = done.events
    assert straight["words"] == swapped["words"][::-1] == ["lokomotywa", "lekarstwo"]
    assert [event["outcome"] for event in done.events[:3]] == ["different", "different", "solo"]
    assert dead["outcome"] != "same"
    assert (done.returncode, "Liczba kanałów" in done.stderr, alone["word"]) == (1, True, "lokomotywa")
