"""The last stage of echo cancelling: silence, unless what is left cannot be the referee's own voice."""

import numpy as np

from referee.samples import Samples
from referee.sound.echo_path import best_match
from referee.sound.room import BLOCK

FADE = np.linspace(0, 1, BLOCK, dtype=np.float32)

# In blocks.
_OPEN_FOR, _SHUT_FOR, _LEARNING = 25, 5, 90
_LEAK_WINDOW = 4 * BLOCK
_LIKENESS_TO_OPEN, _LIKENESS_TO_STAY = 0.3, 0.45
_MISPREDICTED = 0.6
# The share of the echo's power that may be left over: -26 dB, or up to -12 dB where subtracting works badly.
_RESIDUE = (0.0025, 0.06)


class EchoGate:
    def __init__(self) -> None:
        self._echo = 0.0
        self._missed = 0.05
        """The usual share of the echo that subtracting misses."""
        self._learnt = self._open_for = self._shut_for = 0
        self._was_open = False

    def rest(self) -> None:
        """The referee has fallen silent."""
        self._echo, self._open_for, self._shut_for, self._was_open = 0.0, 0, 0, False

    def apply(self, heard: Samples, predicted: Samples, left: Samples, played: Samples) -> Samples:
        """Takes the recent past of each signal, and gives the last block of `left`, or silence."""
        self._open_for -= 1
        self._shut_for -= 1
        power = float(left[-BLOCK:].var())
        self._echo = max(0.8 * self._echo, float(heard[-BLOCK:].var()) - power)
        self._learn(heard[-BLOCK:], predicted[-BLOCK:], played[-BLOCK:])
        residue = float(np.clip(5 * self._missed, *_RESIDUE)) * self._echo
        if self._learnt >= _LEARNING and power > max(residue, 1e-9):
            if self._leaks(heard, predicted, left, played):
                self._open_for, self._shut_for = 0, _SHUT_FOR
            elif self._shut_for <= 0:
                self._open_for = _OPEN_FOR
        was_open, self._was_open = self._was_open, self._open_for > 0
        # It opens within 2 ms, to keep a slap's attack.
        gain = np.minimum(1, was_open + 10 * FADE) if self._was_open else was_open * (1 - FADE)
        return np.asarray(left[-BLOCK:] * gain, dtype=np.float32)

    def _learn(self, heard: Samples, predicted: Samples, played: Samples) -> None:
        expected = float(predicted.var())
        self._learnt += bool(played.var() > 1e-4)
        if self._open_for <= 0 and expected > max(self._echo / 10, 1e-7):
            step = 1.03 if (heard - predicted).var() > self._missed * expected else 1 / 1.03
            self._missed = min(0.1, max(1e-4, self._missed * step))

    def _leaks(self, heard: Samples, predicted: Samples, left: Samples, played: Samples) -> bool:
        """After a device stutters or the volume is turned, what is left resembles what was played."""
        guess = np.diff(predicted[-2 * BLOCK :])
        error = np.diff(heard[-2 * BLOCK :]) - guess
        if abs(error @ guess) > _MISPREDICTED * np.linalg.norm(error) * np.linalg.norm(guess):
            return True
        # A gap in playback shows at once: taking the echo away leaves more than was heard.
        before, after = (
            np.square(wave[-BLOCK:]).reshape(4, -1).mean(axis=1) for wave in (heard, heard - predicted)
        )
        if (after > 4 * before + _RESIDUE[0] * self._echo).any():
            return True
        _, likeness = best_match(left[-_LEAK_WINDOW:], played)
        return likeness > (_LIKENESS_TO_STAY if self._open_for > 0 else _LIKENESS_TO_OPEN)
