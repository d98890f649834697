"""PortAudio's streams, at the devices' own rates. Callbacks only move samples, so that they cannot fail."""

import contextlib
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
import soxr

from referee.errors import RefereeError
from referee.samples import RATE, Samples
from referee.sound.track import Track

Device = int | str | None
"""A device's number, a part of its name, or None for the system's choice."""

_PERIOD = 0.02
OUTPUT_LATENCY = 0.12
# Room for the callback to be late while the recogniser holds the interpreter. It adds no delay.
_INPUT_LATENCY = 0.3
_LONGEST_BACKLOG = 120.0


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError:
        remedy = (
            "sudo apt install libportaudio2 (Fedora: sudo dnf install portaudio)"
            if sys.platform == "linux"
            else "pip install --force-reinstall sounddevice"
        )
        raise RefereeError(f"Brakuje biblioteki dźwięku PortAudio. Zainstaluj ją: {remedy}") from None
    except Exception as error:  # The import starts PortAudio, whose error class comes with the import.
        raise RefereeError(f"System dźwięku nie działa ({error}). Uruchom komputer ponownie.") from None
    return sounddevice


def device_names(kind: Literal["input", "output"]) -> dict[int, str]:
    return {d["index"]: d["name"] for d in portaudio().query_devices() if d[f"max_{kind}_channels"]}


def finishes(action: Callable[[], object], seconds: float) -> bool:
    """Runs what may hang for ever on a device that has gone, and tells whether it ended in time."""

    def attempt() -> None:
        with contextlib.suppress(Exception):
            action()

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(seconds)
    return not thread.is_alive()


def _find(device: Device, kind: Literal["input", "output"]) -> Any:
    if isinstance(device, str):
        # Windows lists each device once for each of its sound systems, so take the first match.
        matches = [i for i, name in device_names(kind).items() if device.casefold() in name.casefold()]
        if not matches:
            raise ValueError(device)
        device = matches[0]
    return portaudio().query_devices(device, kind)


class _Stream:
    def __init__(self, description: Any) -> None:
        self.name: str = description["name"]
        self.rate = int(description["default_samplerate"])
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

    def close(self) -> bool:
        return finishes(self._stream.close, 2)


class Microphone(_Stream):
    """Raises `ValueError` or PortAudio's error if it cannot be opened."""

    def __init__(self, device: Device) -> None:
        found = _find(device, "input")
        super().__init__(found)
        self._frames = 0
        self._chunks: queue.Queue[Samples] = queue.Queue(int(_LONGEST_BACKLOG / _PERIOD))
        self._resampler = soxr.ResampleStream(self.rate, RATE, 1, dtype="float32")
        self._last_call = time.time()
        self.interrupted = False
        """The laptop slept, or nobody listened for minutes, so the samples have a gap."""
        self._start(
            portaudio().InputStream(
                device=found["index"],
                samplerate=self.rate,
                channels=min(2, found["max_input_channels"]),
                dtype="float32",
                blocksize=int(self.rate * _PERIOD),
                latency=_INPUT_LATENCY,
                callback=self._take,
            )
        )

    def _take(self, chunk: Samples, frames: int, *_: object) -> None:
        # The calendar clock, as the others stand still during sleep on some systems.
        previous, self._last_call = self._last_call, time.time()
        if self._last_call - previous > 10 or self._chunks.full():
            self.interrupted = True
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
    """Plays its track without a break. Raises as `Microphone` does."""

    def __init__(self, device: Device) -> None:
        found = _find(device, "output")
        super().__init__(found)
        self.track = Track()
        self._last_call = time.perf_counter()
        self._start(
            portaudio().OutputStream(
                device=found["index"],
                samplerate=self.rate,
                channels=min(2, found["max_output_channels"]),
                dtype="float32",
                blocksize=int(self.rate * _PERIOD),
                latency=OUTPUT_LATENCY,
                callback=self._give,
            )
        )

    @property
    def alive(self) -> bool:
        return time.perf_counter() - self._last_call < 3

    def _give(self, chunk: Samples, frames: int, *_: object) -> None:
        self._last_call = time.perf_counter()
        self._epochs.append(self._last_call - self.track.position / self.rate)
        chunk[:] = np.clip(self.track.read(frames), -1, 1)[:, None]


def open_loudspeaker(device: Device = None) -> Loudspeaker | None:
    try:
        return Loudspeaker(device)
    except (ValueError, portaudio().PortAudioError):
        return None


class Aloud:
    """Plays a simulated room's blocks, holding the simulation back to real time."""

    _AHEAD = 1.0

    def __init__(self, loudspeaker: Loudspeaker) -> None:
        self._loudspeaker = loudspeaker
        self._resampler = soxr.ResampleStream(RATE, loudspeaker.rate, 1, dtype="float32")

    @classmethod
    def open(cls) -> "Aloud | None":
        """None where there is no loudspeaker, or no PortAudio."""
        try:
            loudspeaker = open_loudspeaker()
        except RefereeError:
            return None
        return cls(loudspeaker) if loudspeaker else None

    def __call__(self, samples: Samples) -> None:
        if self._loudspeaker.alive:
            self._wait(self._loudspeaker.track.append(self._resampler.resample_chunk(samples)), self._AHEAD)

    def _wait(self, position: int, ahead: float) -> None:
        time.sleep(max(0.0, (position - self._loudspeaker.track.position) / self._loudspeaker.rate - ahead))

    def close(self) -> None:
        """Lets the last sounds finish."""
        if self._loudspeaker.alive:
            self._wait(self._loudspeaker.track.append(np.zeros(0, dtype=np.float32)), -OUTPUT_LATENCY)
        self._loudspeaker.close()
