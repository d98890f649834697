import numpy as np

from referee.hearing.ear import Ear, Speech
from referee.hearing.utterance import Utterance
from referee.hearing.whisper.encoder import Encoder
from referee.samples import RATE


def test_an_utterance_is_encoded_once_whoever_listens_and_its_twin_anew(whisper, say, monkeypatch):
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda *given: encoded.append(1) or encode(*given))
    said = Utterance(say("lokomotywa"))
    assert whisper.recogniser.hear_phrase(said, ["tak", "lokomotywa"]).text == "lokomotywa"
    assert whisper.recogniser.hear_word(said).text == "lokomotywa"
    assert whisper.chorus_judge.judge(said, "l", 2).heard.text == "lokomotywa"
    voice = whisper.speaker_identifier.voiceprint(said)
    assert len(encoded) == 1
    assert np.array_equal(whisper.speaker_identifier.voiceprint(Utterance(said.samples)), voice)
    assert len(encoded) == 2


def test_speech_carries_its_ears_source(say):
    (speech,) = (one for one in Ear("telefon Ali").feed(np.pad(say("mama"), RATE)) if isinstance(one, Speech))
    assert speech.utterance.source == "telefon Ali"
    assert speech.utterance.followed_by(speech.utterance).source == "telefon Ali"
