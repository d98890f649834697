import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.hearing.ear import Answer, Ear, Slap, Speech
from referee.hearing.slaps import find_slaps
from referee.hearing.voicing import has_speech
from referee.samples import RATE
from referee.sound.room import Acoustics, carry, mix
from referee.sound.shaping import trim
from referee.voice.effects import beep, slap

ZERO = 4.0


@pytest.fixture
def word(say):
    return lambda text, voice=0: trim(say(text, voice), RATE)


def table(seconds, *sounds, gain=1.0):
    """Each sound comes with its time. The room rings for a third of a second."""
    random = np.random.default_rng(0)
    dry = mix(seconds, *sounds)
    wet = carry(dry, Acoustics(random, decay=1 / 3).seat(0.5))[: len(dry)]
    return np.clip(gain * (wet + 0.001 * random.standard_normal(len(dry))), -1, 1).astype(np.float32)


def hear(samples, zero=None, piece=320):
    """Events, each with the time at which it was reported."""
    ear = Ear()
    if zero:
        ear.await_answer(zero)
    pieces = np.split(samples, range(piece, len(samples), piece))
    return [(event, ear.now) for part in pieces for event in ear.feed(part)]


def only(kind, events):
    return [event for event, _ in events if isinstance(event, kind)]


def seconds(samples):
    return len(samples) / RATE


@pytest.mark.parametrize("gain", [0.03, 0.3, 3.0])
@pytest.mark.parametrize("delay", [-0.25, 0.0, 0.6])
def test_a_clue_with_a_slap_at_any_level(word, gain, delay):
    clue = word("ciężarówka")
    (knock, told), (speech, closed) = hear(table(4, (1, slap(1)), (1 + delay, clue), gain=gain))
    assert knock.at == pytest.approx(1, abs=0.05)
    assert told < 1.16
    assert speech.slapped
    assert speech.start == pytest.approx(1 + delay, abs=0.2)
    assert closed < 1 + delay + seconds(clue) + 0.5
    assert len(find_slaps(speech.utterance.samples)) == 1


def test_talk_long_after_a_slap_is_not_slapped(word):
    events = hear(table(4, (1, slap()), (2.2, word("herbata"))))
    assert [speech.slapped for speech in only(Speech, events)] == [False]


@pytest.mark.parametrize("voice", range(4))
def test_plosives_make_no_clue_and_no_slap_once_the_voices_are_known(word, voice):
    first, more = word("Kto tak puka, tato", voice), word("Ptak! Kto? Pudło, Bartek kupi kakao.", voice)
    events = hear(table(9, (0.5, first), (3.5, more)))
    assert not any(speech.slapped for speech in only(Speech, events))
    assert [knock for knock in only(Slap, events) if knock.at > 1] == []


@pytest.mark.parametrize("pause", [0.1, 0.4])
def test_the_pause_after_the_wake_word_does_not_split_a_command(word, pause):
    wake = word("Sędzio")
    assert len(hear(table(5, (1, wake), (1 + seconds(wake) + pause, word("cofnij"))))) == 1


def test_endless_talk_comes_in_pieces_and_a_slap_starts_a_new_one(word):
    talk = word("no i wtedy ona mówi do mnie że mamy jeszcze mnóstwo wolnego miejsca na nowe meble " * 3)
    speeches = only(Speech, hear(table(13, (0.5, talk), (6, slap()))))
    assert all(speech.end - speech.start < 4.1 for speech in speeches)
    (slapped,) = (speech for speech in speeches if speech.slapped)
    assert slapped.start == pytest.approx(6, abs=0.25)
    assert slapped.amid_talk


def test_a_volunteers_slap_does_not_cut_the_clue(word):
    clue = word("lokomotywa spalinowa")
    events = hear(table(4, (1, slap(1)), (1, clue), (1.9, slap(2))))
    (speech,) = only(Speech, events)
    assert len(only(Slap, events)) == 2
    assert speech.end > 0.8 + seconds(clue)


def test_noises_are_not_speech():
    random, time = np.random.default_rng(1), np.arange(2 * RATE) / RATE
    hum = sum(0.05 / k * np.sin(2 * np.pi * 50 * k * time) for k in range(1, 8))
    breath = 0.02 * np.convolve(random.standard_normal(RATE), np.ones(4), "same") * np.hanning(RATE)
    knocks = np.concatenate([slap(seed) for seed in range(8)])
    assert [has_speech(table(3, (0.5, noise))) for noise in (hum, breath, knocks, beep())] == [False] * 4
    assert not any(has_speech(np.zeros(length, dtype=np.float32)) for length in (0, 1, RATE))


def counting(word):
    lags = (-0.15, 0, 0.15)
    beats = {-3: "trzy", -2: "dwa", -1: "jeden"}
    return [(ZERO + at + lag, word(beat, v)) for at, beat in beats.items() for v, lag in enumerate(lags)]


@pytest.mark.parametrize("onset", [-0.25, 0.0, 0.4, 1.0])
def test_the_answer_is_what_follows_jeden(word, onset):
    start, answer = ZERO + onset, word("lokomotywa")
    events = hear(table(8, *counting(word), (start, answer), (start + 0.1, word("lokomotywa", 1))), ZERO)
    heard, told = events[-1]
    assert only(Answer, events) == [heard]
    assert heard.start == pytest.approx(start, abs=0.15)
    assert heard.early is (onset < 0)
    assert seconds(heard.utterance.samples) < seconds(answer) + 0.7
    assert told < start + 0.1 + seconds(answer) + 0.65
    assert all(speech.start < ZERO - 1.5 for speech in only(Speech, events))


def test_a_late_voice_is_inside_the_answer(word):
    late = word("rower", 1)
    (answer,) = only(Answer, hear(table(8, (ZERO, word("samolot")), (ZERO + 1.05, late)), ZERO))
    assert answer.end == pytest.approx(ZERO + 1.05 + seconds(late), abs=0.15)


def test_an_answer_with_every_voice_in_it_waits_for_no_late_one(word):
    scene, told = table(8, (ZERO, word("kot"))), []
    for whole in (False, True):
        ear = Ear()
        ear.await_answer(ZERO)
        for part in np.split(scene, len(scene) // 320):
            ear.whole = ear.foreseen if whole else None
            told += [ear.now - event.end for event in ear.feed(part) if isinstance(event, Answer)]
    assert told[1] < 0.4 < 0.54 <= told[0]


def test_counting_and_then_nothing_is_silence(word):
    answer, told = hear(table(8, *counting(word)), ZERO)[-1]
    assert not answer.voiced
    assert not has_speech(answer.utterance.samples)
    assert told < ZERO + 1.8


def test_after_cancelling_speech_is_speech_again(word):
    ear = Ear()
    ear.await_answer(1.0)
    ear.cancel_answer()
    assert [type(event) for event in ear.feed(table(3, (1, word("rower"))))] == [Speech]


def test_the_meter_and_the_voice_under_way(word):
    ear, scene = Ear(), table(4, (1, word("lokomotywa")))
    states = [(ear.feed(part), ear.level, ear.voice_since)[1:] for part in np.split(scene, [RATE, 24_000])]
    assert [since for _, since in states] == [None, pytest.approx(1, abs=0.1), None]
    assert 0 <= states[2][0] < 0.3 < states[1][0] <= 1


@settings(max_examples=8)
@given(st.integers(50, 20_000))
def test_the_size_of_the_pieces_makes_no_difference(word, piece):
    scene = table(2.5, (0.5, slap()), (0.6, word("rower")))
    usual, other = (only(Speech, hear(scene, piece=size)) for size in (320, piece))
    assert (
        [speech.utterance.samples.tobytes() for speech in usual]
        == [speech.utterance.samples.tobytes() for speech in other]
        != []
    )


@settings(max_examples=15)
@given(st.lists(st.sampled_from([0.0, 1e-9, 0.5, -1.0, 1e9, np.nan, np.inf]), min_size=1), st.floats(-3, 1))
def test_any_samples_give_exactly_one_answer(values, zero):
    ear = Ear()
    ear.await_answer(zero)
    events = ear.feed(np.resize(np.repeat(np.float32(values), 97), 6 * RATE))
    (answer,) = (event for event in events if isinstance(event, Answer))
    assert len(answer.utterance.samples)
    assert np.isfinite(answer.utterance.samples).all()


def test_real_slaps_are_caught_and_real_talk_has_next_to_none(recordings):
    knocks = [bool(find_slaps(samples)) for _, samples in recordings(20, set="knock-wood")]
    talk = [samples for _, samples in recordings(40, set="nemo")]
    assert sum(knocks) >= 18
    assert len(find_slaps(np.concatenate(talk))) <= 3
    assert all(map(has_speech, talk))
