"""Sounds laid out on a timeline, read back in order."""

import threading

import numpy as np

from referee.samples import Samples
from referee.sound.shaping import fade_out

_FADE = 160


class Track:
    """Positions count samples. One thread may read while another adds."""

    def __init__(self) -> None:
        self.position = 0
        self._sounds: list[tuple[int, Samples]] = []
        self._lock = threading.RLock()

    @property
    def busy(self) -> bool:
        return bool(self._sounds)

    def add(self, samples: Samples, start: int) -> None:
        with self._lock:
            self._sounds.append((start, samples))

    def append(self, samples: Samples) -> int:
        """Adds a sound after all the others, and returns where it starts."""
        with self._lock:
            start = max([self.position, *(at + len(sound) for at, sound in self._sounds)])
            self.add(samples, start)
            return start

    def cut(self, end: int) -> None:
        """Fades everything out from `end`."""
        with self._lock:
            self._sounds = [
                (at, fade_out(sound[: end - at + _FADE], _FADE)) for at, sound in self._sounds if at < end
            ]

    def read(self, count: int) -> Samples:
        mix = np.zeros(count, dtype=np.float32)
        with self._lock:
            start, end = self.position, self.position + count
            for at, sound in self._sounds:
                first, last = max(start, at), min(end, at + len(sound))
                if first < last:
                    mix[first - start : last - start] += sound[first - at : last - at]
            self._sounds = [(at, sound) for at, sound in self._sounds if at + len(sound) > end]
            self.position = end
        return mix
