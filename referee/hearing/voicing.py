"""Where there is speech. Knocks, claps, hum and breath are not speech."""

from dataclasses import dataclass

from referee.hearing.detector import STEP, VOICE_LAG, Frame, detect_all
from referee.samples import Samples

_BEGINS, _GOES_ON = 0.7, 0.4
_FRAMES_TO_BEGIN = 4


@dataclass
class Run:
    """An unbroken stretch of voice, in seconds. Its end moves while the voice goes on."""

    start: float
    end: float


class VoiceTracker:
    def __init__(self) -> None:
        self._run: Run | None = None
        self._likely = 0

    @property
    def stirring(self) -> bool:
        """Something sounds like a voice, though perhaps not yet for long enough."""
        return self._run is not None

    def track(self, frame: Frame, now: float) -> Run | None:
        """The run that the frame ending at `now` belongs to, once it is surely a voice."""
        if frame.voice < _GOES_ON:
            self._run, self._likely = None, 0
            return None
        end = max(0.0, now - VOICE_LAG * STEP)
        self._run = self._run or Run(max(0.0, end - STEP), end)
        self._run.end = end
        self._likely += frame.voice >= _BEGINS
        return self._run if self._likely >= _FRAMES_TO_BEGIN else None


def speech_spans(samples: Samples) -> list[tuple[float, float]]:
    """The start and end of each stretch of voice, in seconds."""
    tracker = VoiceTracker()
    runs = (tracker.track(frame, end * STEP) for end, frame in enumerate(detect_all(samples), 1))
    return list({run.start: run.end for run in runs if run}.items())


def has_speech(samples: Samples) -> bool:
    return bool(speech_spans(samples))
