from pathlib import Path

import numpy as np
import pytest

from referee.provision.whisper import open_whisper
from referee.samples import RATE
from referee.sound.shaping import resample
from referee.voice.synthesis import PLAYER_VOICES
from scripts.training.recordings import read_clip, read_table

SPEECH = Path(__file__).resolve().parents[3] / "shared" / "speech"


@pytest.fixture(scope="session")
def whisper():
    return open_whisper()


@pytest.fixture
def say(synthesiser):
    """Synthesises a text in a quiet room."""

    def speak(text, voice=0):
        samples, rate = synthesiser.render(text, PLAYER_VOICES[voice])
        samples = np.pad(resample(samples, rate, RATE), RATE // 4) * 0.5
        return samples + np.random.default_rng(0).standard_normal(len(samples), np.float32) * 3e-4

    return speak


@pytest.fixture(scope="session")
def clips():
    table = SPEECH / "clips" / "clips.tsv"
    if not table.exists():
        pytest.skip("needs the real recordings in ../shared/speech")
    return read_table(table)


@pytest.fixture(scope="session")
def recordings(clips):
    """Real voices: the first few clips with the given columns, as (text, samples)."""

    def find(count=1, **columns):
        chosen = [row for row in clips if all(row[name] == value for name, value in columns.items())][:count]
        assert chosen
        return [(row["text"], np.pad(read_clip(row), RATE // 4)) for row in chosen]

    return find
