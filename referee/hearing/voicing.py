"""Where there is speech. Knocks, claps, hum and breath are not speech."""

import math
from collections import deque
from dataclasses import dataclass

from referee.hearing.detector import STEP, VOICE_LAG, Frame, detect_all
from referee.samples import Samples

# Set by trial, so that the ringing of a knock does not pass for a short word.
_BEGINS, _GOES_ON = 0.95, 0.4
"""The detector's probability of a voice."""
_FRAMES_TO_BEGIN = 5
# A motor that starts up has a pitch too, but no voice keeps its level so even.
_EVEN_DECIBELS, _EVEN_TO_BEGIN, _EVEN_TO_END = 1.0, 7, 20


@dataclass
class Run:
    """An unbroken stretch of voice, in seconds. Its end moves while the voice goes on."""

    start: float
    end: float


class VoiceTracker:
    def __init__(self) -> None:
        self._run: Run | None = None
        self._likely = 0
        self._drone = -math.inf
        self._levels: deque[float] = deque(maxlen=_EVEN_TO_END)

    @property
    def may_be_voice(self) -> bool:
        """Something sounds like a voice, though perhaps not yet for long enough."""
        return self._run is not None

    def track(self, frame: Frame, now: float) -> Run | None:
        """The run that the frame ending at `now` belongs to, once it is surely a voice."""
        self._levels.append(frame.level)
        droning = self._is_even(_EVEN_TO_END)
        if frame.voice < _GOES_ON or droning:
            self._drone = frame.level if frame.voice >= _GOES_ON else -math.inf
            self._run, self._likely = None, 0
            return None
        end = max(0.0, now - VOICE_LAG * STEP)
        self._run = self._run or Run(max(0.0, end - STEP), end)
        self._run.end = end
        lively = frame.level > self._drone + _EVEN_DECIBELS and not self._is_even(_EVEN_TO_BEGIN)
        self._likely += frame.voice >= _BEGINS and lively
        return self._run if self._likely >= _FRAMES_TO_BEGIN else None

    def _is_even(self, frames: int) -> bool:
        levels = list(self._levels)[-frames:]
        return len(levels) == frames and max(levels) - min(levels) < _EVEN_DECIBELS


def speech_spans(samples: Samples) -> list[tuple[float, float]]:
    """The start and end of each stretch of voice, in seconds."""
    tracker = VoiceTracker()
    runs = (tracker.track(frame, end * STEP) for end, frame in enumerate(detect_all(samples), 1))
    return list({run.start: run.end for run in runs if run}.items())


def has_speech(samples: Samples) -> bool:
    return bool(speech_spans(samples))
