"""The referee's mouth: sentences and the countdown, queued on the room's clock."""

import re
import time
from collections import deque

import numpy as np

from referee.samples import RATE, Samples
from referee.sound.room import Room
from referee.sound.shaping import fade_out, resample
from referee.voice.effects import Cue, beep, sound_of
from referee.voice.pronunciation import pronounce
from referee.voice.synthesis import Synthesiser, SynthesisError

_BEATS = ("pięć", "cztery", "trzy", "dwa", "jeden")
# "Jeden" and its echo must be over before the earliest answer.
_LONGEST_BEAT = 0.4
_PAUSE = 0.16
_COUNTDOWN_RATE = 24_000
_LEAD = 3.0
_SPEED_STEP, _SPEEDS = 1.15, range(-3, 4)
_VOLUME_STEP, _VOLUMES = 1.6, range(-4, 3)


class Speaker:
    def __init__(self, room: Room, synthesiser: Synthesiser) -> None:
        self._room = room
        self._synthesiser = synthesiser
        self._speed = self._volume = 0
        """Steps from the usual."""
        self.busy_until = 0.0
        """When the last queued sound ends."""
        # Rendered now, which also starts the synthesiser before anyone waits for it.
        self._countdown = self._join_beats()

    def say(self, text: str) -> None:
        """Returns as soon as it is queued. The first sentence plays while the rest are rendered."""
        for sentence in _sentences(text):
            if not self._speak(sentence):
                return

    def cue(self, cue: Cue) -> None:
        self._play(sound_of(cue), RATE)

    def adjust(self, speed: int, volume: int) -> None:
        self._speed += speed if self._speed + speed in _SPEEDS else 0
        self._volume += volume if self._volume + volume in _VOLUMES else 0

    def _speak(self, sentence: str) -> bool:
        """Beeps where it cannot speak, so that the table looks at the caption."""
        try:
            samples, rate = self._synthesiser.render(
                sentence, speed=self._synthesiser.speed * _SPEED_STEP**self._speed
            )
        except SynthesisError:
            self._play(beep(), RATE)
            return False
        if len(samples):
            self._play(samples, rate)
        return True

    def countdown(self) -> float:
        """Counts from five to one, a second apart, and returns the time of the silent zero."""
        return self._play(self._countdown, _COUNTDOWN_RATE) + len(_BEATS)

    def hush(self) -> None:
        self._room.hush()
        self.busy_until = min(self.busy_until, self._room.now)

    def _play(self, samples: Samples, rate: int) -> float:
        if self.busy_until > self._room.now:
            self._room.play(np.zeros(int(_PAUSE * rate), dtype=np.float32), rate)
        if self._volume:
            # Speech already peaks near the limit, so a louder voice has its peaks rounded off.
            scaled = samples * np.float32(_VOLUME_STEP**self._volume)
            samples = np.tanh(scaled) if self._volume > 0 else scaled
        start = self._room.play(samples, rate)
        self.busy_until = start + len(samples) / rate
        return start

    def _join_beats(self) -> Samples:
        *beats, last = map(self._beat, _BEATS)
        return np.concatenate([*(np.pad(beat, (0, _COUNTDOWN_RATE - len(beat))) for beat in beats), last])

    def _beat(self, word: str) -> Samples:
        try:
            for speed in (1.0, 1.25, 1.5, 2.0):
                samples, rate = self._synthesiser.render(word, speed=speed)
                if len(samples) <= _LONGEST_BEAT * rate:
                    break
        except SynthesisError:
            samples, rate = beep(1320.0 if word == _BEATS[-1] else 880.0), RATE
        return fade_out(resample(samples[: int(_LONGEST_BEAT * rate)], rate, _COUNTDOWN_RATE), 240)


class PacedSpeaker(Speaker):
    """Renders only a few seconds ahead, so that a slow voice never holds the game up for a whole speech.

    `keep_up` must be called often. It goes by the wall clock, as the room's stops with a lost microphone.
    """

    def __init__(self, room: Room, synthesiser: Synthesiser) -> None:
        super().__init__(room, synthesiser)
        self._waiting: deque[str | Cue] = deque()
        self._runs_dry = 0.0

    def say(self, text: str) -> None:
        # The shorter its first piece, the sooner a verdict starts.
        self._waiting.extend(piece for whole in _sentences(text) for piece in re.split(r"(?<=:) ", whole))
        # Only until something plays, since the caption waits for this to return.
        self.keep_up(lead=0.0)

    def cue(self, cue: Cue) -> None:
        self._waiting.append(cue)
        self.keep_up(lead=0.0)

    def keep_up(self, lead: float = _LEAD) -> None:
        while self._waiting and self._runs_dry < time.monotonic() + lead:
            if isinstance(piece := self._waiting.popleft(), Cue):
                super().cue(piece)
            elif not self._speak(piece):
                self._waiting.clear()

    def hush(self) -> None:
        self._waiting.clear()
        self._runs_dry = 0.0
        super().hush()

    def _play(self, samples: Samples, rate: int) -> float:
        self._runs_dry = max(self._runs_dry + _PAUSE, time.monotonic()) + len(samples) / rate
        return super()._play(samples, rate)


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[^\d][.!?])\s+", pronounce(text).strip())
