"""Tells players apart by their voices. docs/rehearsal.md gives the method's figures and its limits."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee.bundled import MODELS

Voiceprint = NDArray[np.float32]

WEIGHTS = MODELS / "voices.npz"
WORDS_TO_LEARN = 5
MARGIN = 0.2
"""By how much one side's voice must be nearer than any other's. Chosen by scripts/training/voices.py."""

_LAYERS = 4


def timbre(layers: Sequence[NDArray[np.float32]]) -> Voiceprint:
    """The mean and spread of whisper-small's early layers, which keep more of the voice than of the word."""
    frames = np.concatenate(layers[:_LAYERS], axis=1)
    return np.concatenate([frames.mean(axis=0), frames.std(axis=0)])


def voiceprint(described: Voiceprint) -> Voiceprint:
    centre, projection = _weights()
    return _unit((described - centre) @ projection)


class VoiceBook:
    def __init__(self) -> None:
        self._prints: dict[str, list[Voiceprint]] = defaultdict(list)

    def knows(self, players: Sequence[str]) -> bool:
        return all(len(self._prints[player]) >= WORDS_TO_LEARN for player in players)

    def learn(self, player: str, heard: Voiceprint) -> None:
        self._prints[player].append(heard)

    def nearest(self, heard: Voiceprint, sides: Sequence[Sequence[str]]) -> tuple[str, float]:
        """The most alike player, and by how much they beat everyone on the other sides."""
        best = sorted(
            (max((self._likeness(heard, player), player) for player in side) for side in sides), reverse=True
        )
        return best[0][1], best[0][0] - best[1][0] if len(best) > 1 else 0.0

    def _likeness(self, heard: Voiceprint, player: str) -> float:
        return float(_unit(np.mean(self._prints[player], axis=0)) @ heard)


def _unit(vector: Voiceprint) -> Voiceprint:
    return np.asarray(vector / np.linalg.norm(vector), np.float32)


@cache
def _weights() -> tuple[Voiceprint, Voiceprint]:
    with np.load(WEIGHTS) as stored:
        return stored["centre"], stored["projection"].astype(np.float32)
