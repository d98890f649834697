"""Slaps on the table, picked from the detector's frames."""

from collections import deque

from referee.hearing.detector import SLAP_LAG, STEP, Frame, detect_all
from referee.samples import Samples

_LIKELY = 0.5
# A hand bounces, and its fingers land after the palm.
_SHORTEST_GAP = 0.2
# Decibels above the noise floor, and below full scale. Anything fainter is a click or a creak.
_LEAST_RISE = 12.0
_FAINTEST = -58.0


class SlapPicker:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=SLAP_LAG + 2)
        self._last = -_SHORTEST_GAP

    def pick(self, frame: Frame, now: float) -> float | None:
        """When the slap fell, if the frame that ends at `now` reveals one."""
        self._levels.append(frame.level)
        at = max(0.0, now - SLAP_LAG * STEP)
        loud = max(self._levels) > max(frame.floor + _LEAST_RISE, _FAINTEST)
        if frame.slap < _LIKELY or not loud or at - self._last < _SHORTEST_GAP:
            return None
        self._last = at
        return at


def find_slaps(samples: Samples) -> list[float]:
    picker = SlapPicker()
    picks = (picker.pick(frame, end * STEP) for end, frame in enumerate(detect_all(samples), 1))
    return [at for at in picks if at is not None]
