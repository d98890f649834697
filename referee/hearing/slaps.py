"""Slaps on the table, picked from the detector's frames."""

from collections import deque

from referee.hearing.detector import SLAP_LAG, STEP, Frame, detect_all
from referee.samples import Samples

# All of these were set by trial on simulated tables.
# The mean of two frames: a plosive seldom looks like a slap for longer than one.
_LIKELY = 0.62
# A hand bounces, and its fingers land after the palm.
_SHORTEST_GAP = 0.2
# Decibels above the noise floor, and below full scale. Anything fainter is a click or a creak.
_LEAST_RISE = 12.0
_FAINTEST = -58.0
# Below the mean level of the table's voices. The k of "kto" is a tiny slap, but far fainter than this.
_UNDER_VOICES = 10.0


class SlapPicker:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=SLAP_LAG + 3)
        self._last = -_SHORTEST_GAP
        self._before = 0.0
        self._voice_level = _FAINTEST

    def pick(self, frame: Frame, now: float) -> float | None:
        """When the slap fell, if the frame that ends at `now` reveals one."""
        self._levels.append(frame.level)
        likely, self._before = (frame.slap + self._before) / 2 >= _LIKELY, frame.slap
        at = max(0.0, now - (SLAP_LAG + 1) * STEP)
        loud = max(self._levels) > max(
            frame.floor + _LEAST_RISE, _FAINTEST, self._voice_level - _UNDER_VOICES
        )
        if frame.voice > 0.9:
            self._voice_level += 0.02 * (frame.level - self._voice_level)
        if not (likely and loud) or at - self._last < _SHORTEST_GAP:
            return None
        self._last = at
        return at


def find_slaps(samples: Samples) -> list[float]:
    picker = SlapPicker()
    picks = (picker.pick(frame, end * STEP) for end, frame in enumerate(detect_all(samples), 1))
    return [at for at in picks if at is not None]
