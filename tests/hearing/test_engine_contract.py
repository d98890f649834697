"""What the host may rely on, whichever engine it is given."""

import numpy as np
import pytest

from referee.hearing.engine import ANY_REST, ANY_WORD, Chorus, Heard, Outcome
from referee.hearing.utterance import Utterance
from referee.provision.vosk import open_vosk
from referee.samples import RATE
from referee.voice.effects import slap
from tests.hearing.vosk_model import model_folder, spoken


@pytest.fixture(scope="module", params=["whisper", "vosk"])
def engine(request):
    return open_vosk(str(model_folder())) if request.param == "vosk" else request.getfixturevalue("whisper")


def assert_well_formed(heard):
    chances = [reading.probability for reading in heard.readings]
    assert chances == sorted(chances, reverse=True)
    assert 0 <= min(chances, default=0) <= sum(chances) <= 1.001
    assert len({reading.text for reading in heard.readings}) == len(chances)
    assert chances or not heard.sure


@pytest.mark.parametrize(
    "samples",
    [np.zeros(0), np.zeros(RATE), np.full(RATE, np.nan), np.pad(slap(), 4000)],
    ids=["empty", "silence", "not numbers", "a slap"],
)
def test_no_speech_gives_no_word(engine, samples):
    samples = samples.astype(np.float32)
    assert engine.recogniser.hear_word(Utterance(samples), "k") == Heard()
    assert engine.recogniser.hear_phrase(Utterance(samples), ["kamera", "mama"]) == Heard()
    assert engine.chorus_judge.judge(Utterance(samples), "k", 2) == Chorus(Outcome.SILENCE)


@pytest.mark.parametrize("letter", [None, "k", "t"])
def test_a_word_is_heard_as_said_whatever_the_letter(engine, letter):
    heard = engine.recogniser.hear_word(Utterance(spoken("kamera")), letter)
    assert_well_formed(heard)
    assert heard.text == "kamera"


def test_a_hint_is_not_forced(engine):
    assert (
        engine.recogniser.hear_word(Utterance(spoken("kamera")), "k", hints=["mama", "Ziuziuś", ""]).text
        == "kamera"
    )


def test_a_phrase_comes_back_as_it_was_given(engine):
    heard = engine.recogniser.hear_phrase(
        Utterance(spoken("kamera")), ["Mama", "Kamera!", "Łajka", "Sędzio, cofnij"]
    )
    assert_well_formed(heard)
    assert heard.text == "Kamera!"


@pytest.mark.parametrize("phrases", [["mama"], ["mama", "Azja"], ["Ziuziuś"], [""], []])
def test_other_words_are_not_forced_into_a_phrase(engine, phrases):
    heard = engine.recogniser.hear_phrase(Utterance(spoken("kamera")), phrases)
    assert not heard.sure
    assert sum(reading.probability for reading in heard.readings) < 0.5


def test_an_open_word_is_filled_in(engine):
    assert (
        engine.recogniser.hear_phrase(Utterance(spoken("kamera")), ["mama", ANY_WORD], "k").text == "kamera"
    )


def test_an_open_ending_loses_to_a_whole_phrase(engine):
    assert (
        engine.recogniser.hear_phrase(Utterance(spoken("kamera")), [f"Kamera, {ANY_REST}", "kamera"]).text
        == "kamera"
    )
    assert engine.recogniser.hear_phrase(
        Utterance(spoken("kamera")), [f"Kamera, {ANY_REST}", "mama"]
    ).text.startswith("Kamera,")


def test_one_voice_is_never_a_winning_chorus(engine):
    chorus = engine.chorus_judge.judge(Utterance(spoken("kamera")), "k", voices=2)
    assert chorus.outcome in (Outcome.SOLO, Outcome.UNSURE)
    assert chorus.heard.text == "kamera"


def test_two_different_words_are_never_a_winning_chorus(engine):
    one, other = spoken("kamera"), spoken("kalafior")
    chorus = engine.chorus_judge.judge(
        Utterance(other + np.pad(one, (0, len(other) - len(one)))), "k", voices=2
    )
    assert chorus.outcome is not Outcome.SAME
    assert_well_formed(chorus.heard)
