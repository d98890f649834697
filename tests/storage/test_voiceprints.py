from pathlib import Path

import numpy as np
import pytest

from referee.app.stage import Stage
from referee.app.voices import keeping_voices
from referee.cli.main import main
from referee.errors import RefereeError
from referee.hearing.engine import Hearing
from referee.hearing.voicebook import Prints
from referee.hearing.voiceprints import shipped_weights
from referee.listening.ears import Ears
from referee.storage.voiceprints import read_voices

SAMPLE = Path(__file__).parents[1] / "samples" / "voiceprints-v1.json"
SPREAD = np.sqrt(shipped_weights().spread)
VOICES = {
    name: (np.random.default_rng(at).standard_normal(len(SPREAD)) * SPREAD).astype(np.float32)
    for at, name in enumerate(("Ala", "Bartek", "Celina"))
}


def evening(heard=()):
    ears = Ears(Hearing(None, None, speaker_identifier=object()))
    with keeping_voices(ears, Stage()):
        ears.voices.words |= {name: [VOICES[name]] * 3 for name in heard}
    ears.close()
    return ears.voices


def test_voices_are_kept_only_between_asking_for_that_and_having_them_forgotten(state_folder):
    evening(VOICES)
    assert not state_folder.exists()
    assert main(["settings", "--keep-voices"]) == 0
    evening(VOICES)
    sides = [(name,) for name in VOICES]
    kept = evening().voices(sides)
    assert kept.knows(sides)
    assert [kept.guesses(sides, Prints(clue=voice))[0].named for voice in VOICES.values()] == sides
    assert main(["settings", "--forget-voices"]) == 0
    assert (evening().words, list(state_folder.glob("voice*"))) == ({}, [])


def test_version_1_opens_and_prints_by_another_method_are_not_used(state_folder):
    state_folder.mkdir()
    (state_folder / "voiceprints.json").write_bytes(SAMPLE.read_bytes())
    assert read_voices().voices == {"Łucja": [0.125, -1.5]}
    assert evening().words == {}


@pytest.mark.parametrize(("content", "cause"), [(b"[", "uszkodzony"), (b'{"version": 2}', "nowsza wersja")])
def test_a_file_that_cannot_be_used_stops_no_evening_and_is_left_alone(state_folder, content, cause):
    state_folder.mkdir()
    (path := state_folder / "voiceprints.json").write_bytes(content)
    with pytest.raises(RefereeError, match=cause):
        read_voices()
    evening(VOICES)
    assert path.read_bytes() == content
