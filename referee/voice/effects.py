"""Sounds that are not speech, at `referee.samples.RATE`."""

from enum import Enum
from functools import cache

import numpy as np

from referee.samples import RATE, Samples


def beep(pitch: float = 880.0, seconds: float = 0.15) -> Samples:
    time = np.arange(int(seconds * RATE)) / RATE
    return (0.4 * np.sin(2 * np.pi * pitch * time) * np.hanning(len(time))).astype(np.float32)


class Cue(Enum):
    """A sound in the place of a sentence, as its notes in hertz. Rising is good, and falling is bad."""

    POINT = (784, 1175)
    FAILURE = (311, 233)
    LOST = (392, 330, 262)
    PUZZLED = (440, 523)


@cache
def sound_of(cue: Cue) -> Samples:
    """Its notes swell softly, so that no ear takes their echo for a slap."""
    notes = np.concatenate([beep(pitch, 0.11) + beep(2 * pitch, 0.11) / 3 for pitch in cue.value])
    return np.asarray(notes * (0.4 if cue is Cue.PUZZLED else 0.8), dtype=np.float32)


def slap(seed: int = 0) -> Samples:
    """A hand on a card on a table: a crack of noise, and the wood ringing briefly."""
    random = np.random.default_rng(seed)
    time = np.arange(int(0.2 * RATE)) / RATE
    sound = random.standard_normal(len(time)) * np.exp(-time / random.uniform(0.005, 0.01))
    for pitch in random.uniform(120, 900, 5):
        sound += 0.5 * np.sin(2 * np.pi * pitch * time) * np.exp(-time / random.uniform(0.01, 0.025))
    return np.asarray(0.7 * sound / np.abs(sound).max(), dtype=np.float32)
