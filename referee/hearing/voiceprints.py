"""What a voice sounds like, in a few numbers. models/voices.md gives the method."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee.bundled import MODELS

Voiceprint = NDArray[np.float32]

WEIGHTS = MODELS / "voices.npz"
LAYERS = 4


@dataclass(frozen=True)
class Weights:
    """Fitted by scripts/training/voices. A variance is in units of that between one speaker's words."""

    centre: Voiceprint
    projection: NDArray[np.float32]
    spread: Voiceprint
    """The variance between the speakers at one table, in each direction."""
    room: float
    """The variance of what all at one table share, as a multiple of `spread`."""
    kind: float
    """The same for what all its talk, all its clues or all its choruses share."""
    noise: Sequence[float]
    """The variance of one print of talk, of a clue and of a chorus."""
    drift: float
    """What each print adds to that, as a multiple of `spread`."""
    sure: NDArray[np.float32]
    """The log odds at which players are named: [basis, whether someone has never been heard]."""


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS) as stored:
        fields = {name: stored[name].astype(np.float32) for name in stored}
    return Weights(**fields)


@cache
def method() -> str:
    """Prints can be compared only if this is the same."""
    weights = shipped_weights()
    return hashlib.sha256(weights.centre.tobytes() + weights.projection.tobytes()).hexdigest()[:16]


def timbre(layers: Sequence[NDArray[np.float32]]) -> Voiceprint:
    """The mean and spread of whisper-small's early layers, which keep more of the voice than of the word."""
    frames = np.concatenate(layers[:LAYERS], axis=1)
    return np.concatenate([frames.mean(axis=0), frames.std(axis=0)])


def voiceprint(described: Voiceprint, weights: Weights | None = None) -> Voiceprint:
    weights = weights or shipped_weights()
    return (described - weights.centre) @ weights.projection
