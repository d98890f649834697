"""Takes the referee's own voice out of the microphone's signal."""

import numpy as np

from referee.samples import RATE, Samples
from referee.sound.room import BLOCK, Block
from referee.sound.track import Track

_TAIL = int(0.3 * RATE)


class EchoCanceller:
    def __init__(self) -> None:
        self._played = Track()
        self._quiet = _TAIL

    def expect(self, samples: Samples, at: float) -> float:
        """Notes a sound that should reach the microphone at `at`; returns when it really will."""
        self._played.add(samples, round(at * RATE))
        return at

    def cut(self, at: float) -> None:
        self._played.cut(round(at * RATE))

    def clean(self, heard: Samples) -> Block:
        self._quiet = 0 if self._played.read(BLOCK).any() else self._quiet + BLOCK
        return Block(np.zeros_like(heard), True) if self._quiet < _TAIL else Block(heard, False)
