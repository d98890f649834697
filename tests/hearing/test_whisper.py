"""The Whisper engine on synthesised and on real voices."""

import numpy as np
import pytest

from referee.hearing.engine import Heard, Outcome
from referee.hearing.utterance import Utterance
from referee.hearing.window import LONGEST, speech_window
from referee.polish.numerals import in_words
from referee.samples import RATE
from referee.sound.shaping import trim
from referee.voice.effects import slap

PLAYERS = ("Adam", "Bożena", "Krzysztof", "Dżesika")
REPLIES = ("tak", "nie", "pudło", *PLAYERS, *(f"pudło, {name}" for name in PLAYERS))
COMMANDS = (
    "Sędzio, cofnij",
    "Sędzio, powtórz",
    "Sędzio, jaki wynik",
    *(f"Sędzio, punkt dla {name}" for name in ("Adama", "Bożeny", "Krzysztofa", "Dżesiki")),
    *(f"Sędzio, zabierz punkt {name}" for name in ("Adamowi", "Bożenie")),
    "Sędzio, to było *",
    "Sędzio, …",
)


def test_a_word_is_found_in_a_long_and_quiet_recording(whisper, say):
    hush = np.random.default_rng(1).standard_normal(12 * RATE, np.float32) * 3e-4
    heard = whisper.recogniser.hear_word(
        Utterance(np.concatenate([hush, say("lokomotywa"), hush]) * np.float32(0.05))
    )
    assert heard.text == "lokomotywa"
    probabilities = [reading.probability for reading in heard.readings]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) <= 1


def test_the_letter_is_no_wall(whisper, say):
    assert whisper.recogniser.hear_word(Utterance(say("lokomotywa")), "k").text == "lokomotywa"


def test_endless_speech_is_cut(say):
    window = speech_window(Utterance(np.tile(say("samolot i lokomotywa"), 8)))
    assert LONGEST / 2 < window.voiced < len(window.samples) / RATE < LONGEST + 1


@pytest.mark.parametrize(
    "samples",
    [
        np.zeros(0),
        np.zeros(7),
        np.zeros(RATE),
        np.full(RATE, np.nan),
        np.ones(RATE),
        np.pad(slap(), RATE // 2),
    ],
    ids=["empty", "tiny", "silence", "nan", "flat", "slap"],
)
def test_no_speech_gives_no_reading(whisper, samples):
    assert whisper.recogniser.hear_word(Utterance(samples.astype(np.float32))) == Heard()
    assert whisper.recogniser.hear_phrase(Utterance(samples.astype(np.float32)), (*REPLIES, "*")) == Heard()
    assert (
        whisper.chorus_judge.judge(Utterance(samples.astype(np.float32)), "k", 2).outcome is Outcome.SILENCE
    )


def test_real_knocks_give_no_reading(whisper, recordings):
    for _, samples in recordings(25, set="knock-wood") + recordings(25, set="taps"):
        assert whisper.recogniser.hear_word(Utterance(samples)) == Heard()


@pytest.fixture
def from_five_voices(whisper, say):
    """Rounding differs between processors and can turn any one of eSpeak's sentences, so tests count."""
    return lambda text: [
        whisper.recogniser.hear_phrase(Utterance(say(text, voice)), COMMANDS) for voice in range(5)
    ]


def test_a_command_is_heard_as_given(from_five_voices):
    command = "Sędzio, zabierz punkt Adamowi"
    sure = [heard.text for heard in from_five_voices(command) if heard.sure]
    assert set(sure) == {command}
    assert len(sure) >= 3


@pytest.mark.parametrize("pause", ["", ":"])
def test_an_open_word_is_filled_in(from_five_voices, pause):
    texts = [heard.text for heard in from_five_voices(f"Sędzio, to było{pause} lokomotywa")]
    assert texts.count("Sędzio, to było lokomotywa") >= 3


def test_an_unknown_command_is_still_addressed_to_the_referee(from_five_voices):
    texts = [heard.text or "" for heard in from_five_voices("Sędzio, jaka jest pogoda")]
    assert sum(text.startswith("Sędzio,") and text not in COMMANDS for text in texts) >= 3


@pytest.mark.parametrize("talk", ["Serio, jaki wynik?", "Serio, to było trudne.", "Będzie punkt dla Adama."])
def test_talk_that_begins_much_like_the_call_is_no_sure_command(from_five_voices, talk):
    assert not any(heard.sure for heard in from_five_voices(talk))


def test_a_phrase_that_explains_part_of_the_speech_is_not_sure(whisper, say):
    assert not whisper.recogniser.hear_phrase(Utterance(say("Adam. Lokomotywa.")), REPLIES).sure


def test_real_words_are_heard_with_the_whole_dictionary_open(whisper, recordings):
    words = recordings(10, set="antura-pl", kind="word")
    assert (
        sum(
            (whisper.recogniser.hear_word(Utterance(samples)).text or "").lower() == text
            for text, samples in words
        )
        >= 9
    )


def test_real_words_are_heard_under_a_slap(whisper, recordings):
    right = 0
    for seed, (text, samples) in enumerate(recordings(8, set="antura-pl", kind="word")):
        onset = np.flatnonzero(np.abs(samples) > 0.1 * np.abs(samples).max())[0]
        knock = slap(seed)[: len(samples) - onset] * np.abs(samples).max()
        samples[onset : onset + len(knock)] += knock
        right += whisper.recogniser.hear_word(Utterance(samples)).text == text
    assert right >= 5


def test_forms_that_sound_alike_are_one_reading(whisper, recordings):
    [(_, samples)] = recordings(text="morze")
    heard = whisper.recogniser.hear_word(Utterance(samples), "m")
    assert (heard.text, heard.sure) == ("morze", True)
    assert "może" not in [reading.text for reading in heard.readings]


def test_the_phones_fit_a_long_word_with_silence_after_it(whisper, recordings):
    [(text, samples)] = recordings(set="antura-pl", text="dziewiętnaście")
    recogniser = whisper.recogniser
    best, *_ = recogniser.guesses(Utterance(samples), recogniser.expect("d", ()))
    assert best.text == text
    assert best.misfit > -9  # The worst that the fit for sure words tells apart.


def test_several_words_are_one_reading(whisper, recordings):
    [(text, samples)] = recordings(text="klatka piersiowa")
    heard = whisper.recogniser.hear_word(Utterance(samples))
    assert (heard.text, heard.sure) == (text, True)


@pytest.mark.parametrize("pair", [("zamek", "listopad"), ("prysznic", "sypialnia"), ("mózg", "lampa")])
def test_a_word_after_a_pause_is_not_overlooked(whisper, recordings, pair):
    first, second = (trim(recordings(set="antura-pl", text=word)[0][1], RATE) for word in pair)
    heard = whisper.recogniser.hear_word(
        Utterance(np.pad(np.concatenate([np.pad(first, (0, RATE // 4)), second]), RATE // 4))
    )
    assert heard.text == " ".join(pair) or not heard.sure


def test_a_foreign_word_is_sure_only_as_a_hint(whisper, recordings):
    [(_, samples)] = recordings(text="es:triángulo")
    assert not whisper.recogniser.hear_word(Utterance(samples)).sure
    assert (
        whisper.recogniser.hear_word(
            Utterance(samples), hints=["triangle", "triangulo", "треугольник", "", "?"]
        ).text
        == "triangulo"
    )


def test_a_clue_that_is_heard_again_weighs_the_new_hints(whisper, say):
    clue = Utterance(say("szmurgle"))
    assert whisper.recogniser.hear_word(clue).text != "Szmurgle"
    assert whisper.recogniser.hear_word(clue, hints=["Szmurgle", "lokomotywa"]).text == "Szmurgle"


def test_real_replies_are_heard(whisper, recordings):
    for reply in ("nie", "Adam", "Bożena", "Krzysztof"):
        [(_, samples)] = recordings(set="corpora-words", text=reply.lower())
        heard = whisper.recogniser.hear_phrase(Utterance(samples), (*REPLIES, *COMMANDS, "*"))
        assert (heard.text, heard.sure) == (reply, True)


@pytest.mark.parametrize("bid", [120, 130, 140, 160])
def test_a_bid_that_whisper_would_write_in_digits_is_heard(whisper, recordings, bid):
    words = [trim(recordings(set="sr0wx", text=word)[0][1], RATE) for word in in_words(bid).split()]
    samples = np.concatenate([word / np.abs(word).max() for word in words])[RATE // 10 :] * 0.4
    samples += np.random.default_rng(0).standard_normal(len(samples), np.float32) * 3e-4
    heard = whisper.recogniser.hear_phrase(Utterance(samples), [in_words(number) for number in range(200)])
    assert (heard.text, heard.sure) == (in_words(bid), True)


def test_table_talk_is_no_phrase(whisper, recordings):
    for _, samples in recordings(6, set="nemo"):
        assert whisper.recogniser.hear_phrase(Utterance(samples), (*REPLIES, *COMMANDS)) == Heard()
