"""A room: what the referee needs from one, and how a simulated one carries sound to its microphones.

Times are seconds counted from the microphone's samples.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from referee.samples import RATE, Samples

BLOCK = RATE // 50

Place = tuple[float, float]
"""Metres from the laptop, as seen from above."""

LAPTOP: Place = (0.0, 0.0)
_SPEED_OF_SOUND = 343.0
# The table top reflects first, 2 ms behind the direct sound. The walls follow within 30 ms.
_FIRST_REFLECTIONS = (RATE // 500, RATE * 30 // 1000)


@dataclass(frozen=True)
class Block:
    samples: Samples
    own_voice: bool
    """The referee may be audible, so its echo was cancelled. Otherwise the samples are untouched."""


class Room(Protocol):
    @property
    def now(self) -> float:
        """The end of the last block that `listen` gave."""

    def listen(self) -> Block:
        """The next 20 ms, waiting if need be. A caller that falls behind loses nothing."""

    def play(self, samples: Samples, rate: int) -> float:
        """Queues a sound behind whatever is playing, and returns when the microphone will hear it start."""

    def hush(self) -> None:
        """Stops what is playing and forgets what is queued."""

    def reopen(self) -> bool:
        """After `MicrophoneLostError`: tries for about a second, and tells whether listening can go on."""

    def close(self) -> None: ...


class Acoustics:
    """The direct sound falls off with distance. The walls add a random tail that is as loud everywhere.

    `decay` is the seconds in which the tail falls by 60 dB, and `reach` the distance at which it is as strong
    as the direct sound. The defaults are a furnished living room. Given a list of `microphones` rather than
    one place, every sound has a row for each.
    """

    def __init__(
        self,
        chance: np.random.Generator,
        decay: float = 0.4,
        reach: float = 1.0,
        microphones: Place | Sequence[Place] = LAPTOP,
    ) -> None:
        self._chance, self._decay, self._reach = chance, decay, reach
        self._microphones = np.array(microphones)

    def response(self, source: Place) -> Samples:
        """What a click becomes. The nearest microphone gets it at once and at full strength."""
        distances = np.linalg.norm(self._microphones - source, axis=-1)
        nearest, responses = distances.min(), []
        for distance in distances.flat:
            response = self._tail() * (nearest / self._reach)
            response[0] = nearest / distance
            delay = round((distance - nearest) / _SPEED_OF_SOUND * RATE)
            responses.append(np.pad(response, (delay, 0))[: len(response)])
        return np.reshape(responses, (*distances.shape, -1)).astype(np.float32)

    def seat(self, distance: float = 0.7) -> Samples:
        """The response from any side of the laptop, by default an arm's length away."""
        angle = self._chance.uniform(0, 2 * np.pi)
        return self.response((distance * np.cos(angle), distance * np.sin(angle)))

    def _tail(self) -> Samples:
        """A few distinct reflections in noise whose treble dies first, with an energy of 1."""
        fading = np.logspace(0, -3, int(self._decay * RATE))
        bass, treble = self._chance.standard_normal((2, len(fading)))
        tail = np.convolve(bass, np.hanning(8) / 2.5, "same") * fading + treble * fading**1.3
        tail[self._chance.integers(*_FIRST_REFLECTIONS, 8)] += self._chance.normal(0, 8, 8)
        tail[: _FIRST_REFLECTIONS[0]] = 0
        return np.asarray(tail / np.linalg.norm(tail), np.float32)


def carry(samples: Samples, response: Samples) -> Samples:
    """A sound as it arrives, with all its ringing."""
    length = samples.shape[-1] + response.shape[-1] - 1
    size = 1 << (length - 1).bit_length()
    heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size), size)
    return np.asarray(heard[..., :length], np.float32)


def mix(seconds: float, *parts: tuple[float, Samples]) -> Samples:
    """Each sound comes after its time. Whatever falls before the start or after the end is cut off."""
    rows = np.broadcast_shapes(*(sound.shape[:-1] for _, sound in parts))
    length = round(seconds * RATE)
    mixed = np.zeros((*rows, length), np.float32)
    for at, sound in parts:
        start = round(at * RATE)
        first, last = max(0, start), min(length, start + sound.shape[-1])
        if first < last:
            mixed[..., first:last] += sound[..., first - start : last - start]
    return mixed
