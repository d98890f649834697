"""PortAudio's streams, at the devices' own rates. Callbacks only move samples, so that they cannot fail."""

import contextlib
import queue
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import soxr

from referee.errors import RefereeError
from referee.samples import RATE, Samples
from referee.sound.driver import Kind, attempt, find_device, portaudio, raw_mode
from referee.sound.track import Track

_PERIOD = 0.02
OUTPUT_LATENCY = 0.12
# Room for the callback to be late while the recogniser holds the interpreter. It adds no delay.
_INPUT_LATENCY = 0.3
# On macOS it does: PortAudio makes it the hardware's buffer, which is handed over only when it is full.
_MAC_INPUT_LATENCY = 3 * _PERIOD
_LONGEST_BACKLOG = 120.0
_LONGEST_GAP = 10.0


class _Stream:
    """Raises `LookupError` or PortAudio's error if the device cannot be opened."""

    def __init__(self, name: str | None, kind: Kind, device: Any) -> None:
        self.name: str = device["name"]
        self.chosen = name is not None
        """Opened by its name, and not as the system's choice."""
        self.rate = int(device["default_samplerate"])
        self._shape = {
            "device": device["index"],
            "samplerate": self.rate,
            "channels": min(2, device[f"max_{kind}_channels"]),
            "dtype": "float32",
            "blocksize": int(self.rate * _PERIOD),
        }
        self._stream: Any = None
        self._epochs: deque[float] = deque(maxlen=50)

    @property
    def epoch(self) -> float:
        """The first frame's moment on `time.perf_counter`, judged by the promptest recent callback."""
        return min(self._epochs.copy(), default=time.perf_counter())

    def _start(self, stream: Any) -> None:
        self._stream = stream
        try:
            stream.start()
        except Exception:
            self.close()
            raise

    def close(self) -> None:
        attempt(self._stream.close, 2)


class Microphone(_Stream):
    def __init__(self, name: str | None, raw: bool = False) -> None:
        device = find_device(name, "input")
        twin, settings = raw_mode(device if name else None) if raw else (device, None)
        super().__init__(name, "input", twin)
        self.name = device["name"]  # As the settings list it.
        self._frames = 0
        self._chunks: queue.Queue[Samples] = queue.Queue(int(_LONGEST_BACKLOG / _PERIOD))
        self._resampler = soxr.ResampleStream(self.rate, RATE, 1, dtype="float32")
        self._last_call = time.time()
        self._gap = False
        latency = _MAC_INPUT_LATENCY if sys.platform == "darwin" else _INPUT_LATENCY
        self._start(
            portaudio().InputStream(
                **self._shape, latency=latency, extra_settings=settings, callback=self._take
            )
        )

    @property
    def interrupted(self) -> bool:
        """The laptop slept, or nobody listened for minutes, so the samples have a gap."""
        # The calendar clock, as the others stand still during sleep on some systems.
        return self._gap or time.time() - self._last_call > _LONGEST_GAP

    def _take(self, chunk: Samples, frames: int, *_: object) -> None:
        self._gap = self.interrupted or self._chunks.full()
        self._last_call = time.time()
        if self._gap:
            return
        self._frames += frames
        self._epochs.append(time.perf_counter() - self._frames / self.rate)
        self._chunks.put_nowait(chunk.copy())

    def read(self, patience: float) -> Samples | None:
        """Some more samples at the referee's rate, perhaps none; None if the device has gone quiet."""
        try:
            chunk = self._chunks.get(timeout=patience)
        except queue.Empty:
            return None
        return np.asarray(self._resampler.resample_chunk(np.nan_to_num(chunk).mean(axis=1)), dtype=np.float32)


class Loudspeaker(_Stream):
    """Plays its track without a break."""

    def __init__(self, name: str | None) -> None:
        super().__init__(name, "output", find_device(name, "output"))
        self.track = Track()
        self._last_call = time.perf_counter()
        self._start(portaudio().OutputStream(**self._shape, latency=OUTPUT_LATENCY, callback=self._give))

    @property
    def alive(self) -> bool:
        return time.perf_counter() - self._last_call < 3

    def _give(self, chunk: Samples, frames: int, *_: object) -> None:
        self._last_call = time.perf_counter()
        self._epochs.append(self._last_call - self.track.position / self.rate)
        chunk[:] = np.clip(self.track.read(frames), -1, 1)[:, None]


_Opened = TypeVar("_Opened", bound=_Stream)


def open_first(stream: Callable[[str | None], _Opened], *names: str | None) -> _Opened | None:
    """On the first of the devices that works. None stands for the system's choice."""
    for name in dict.fromkeys(names):
        with contextlib.suppress(LookupError, portaudio().PortAudioError):
            return stream(name)
    return None


def open_microphone(name: str | None) -> Microphone:
    """In raw mode where there is one, since noise suppression takes a slap for noise."""
    with contextlib.suppress(LookupError, portaudio().PortAudioError):
        return Microphone(name, raw=True)
    return Microphone(name)


class Aloud:
    """Plays sound at one rate with no microphone, holding the caller back to real time."""

    _AHEAD = 1.0

    def __init__(self, loudspeaker: Loudspeaker, rate: int) -> None:
        self._loudspeaker = loudspeaker
        self._resampler = soxr.ResampleStream(rate, loudspeaker.rate, 1, dtype="float32")

    @classmethod
    def open(cls, name: str | None = None, rate: int = RATE) -> "Aloud | None":
        """None where there is no loudspeaker, or no PortAudio."""
        try:
            loudspeaker = open_first(Loudspeaker, name, None)
        except RefereeError:
            return None
        return cls(loudspeaker, rate) if loudspeaker else None

    def __call__(self, samples: Samples) -> None:
        if self._loudspeaker.alive:
            self._wait(self._loudspeaker.track.append(self._resampler.resample_chunk(samples)), self._AHEAD)

    def _wait(self, position: int, ahead: float) -> None:
        time.sleep(max(0.0, (position - self._loudspeaker.track.position) / self._loudspeaker.rate - ahead))

    def close(self) -> None:
        """Lets the last sounds finish."""
        if self._loudspeaker.alive:
            rest = self._resampler.resample_chunk(np.zeros(0, dtype=np.float32), last=True)
            self._wait(self._loudspeaker.track.append(rest) + len(rest), -OUTPUT_LATENCY)
        self._loudspeaker.close()
