"""A room with no devices, which runs as fast as it is listened to."""

from collections.abc import Callable

import numpy as np

from referee.samples import RATE, Samples
from referee.sound.echo import EchoCanceller
from referee.sound.room import BLOCK, Block
from referee.sound.shaping import resample
from referee.sound.track import Track

_LATENCY = 0.12
_RING = int(0.3 * RATE)


class SimulatedRoom:
    """The microphone hears the players, a little noise, and the referee's voice coming back off the walls.

    `echo` is the gain from loudspeaker to microphone. `aloud` is given each block of the room's sound.
    """

    def __init__(
        self,
        seed: int = 0,
        echo: float = 0.3,
        noise: float = 0.0005,
        aloud: Callable[[Samples], None] | None = None,
    ) -> None:
        self._random = np.random.default_rng(seed)
        self._noise = noise
        self._aloud = aloud
        self._players, self._loudspeaker, self._reflections = Track(), Track(), Track()
        self._canceller = EchoCanceller(_LATENCY)
        # A laptop's loudspeaker is close to its microphone: the walls add a sound 13 dB weaker.
        walls = self._random.standard_normal(_RING) * np.logspace(0, -3, _RING)
        walls *= 0.22 / np.linalg.norm(walls)
        walls[0] = 1
        self._size = 1 << (_RING + BLOCK).bit_length()
        self._response = np.fft.rfft(walls * echo, self._size)

    @property
    def now(self) -> float:
        return self._players.position / RATE

    def add(self, samples: Samples, at: float | None = None, rate: int = RATE) -> float:
        """Makes a sound at the table, by default at once, and returns when it ends."""
        start = round(max(self.now, at or 0.0) * RATE)
        sound = resample(samples, rate, RATE)
        self._players.add(sound, start)
        return (start + len(sound)) / RATE

    def listen(self) -> Block:
        players, spoken = self._players.read(BLOCK), self._loudspeaker.read(BLOCK)
        if spoken.any():
            ringing = np.fft.irfft(np.fft.rfft(spoken, self._size) * self._response)[: _RING + BLOCK]
            self._reflections.add(
                ringing.astype(np.float32), self._reflections.position + int(_LATENCY * RATE)
            )
        if self._aloud:
            self._aloud(np.clip(players + spoken, -1, 1))
        noise = self._random.standard_normal(BLOCK, dtype=np.float32) * self._noise
        return self._canceller.clean(np.clip(players + self._reflections.read(BLOCK) + noise, -1, 1))

    def play(self, samples: Samples, rate: int) -> float:
        sound = resample(samples, rate, RATE)
        return self._canceller.expect(sound, self._loudspeaker.append(sound) / RATE)

    def hush(self) -> None:
        self._loudspeaker.cut(self._loudspeaker.position)
        self._canceller.cut(self.now)

    def reopen(self) -> bool:
        return True

    def close(self) -> None:
        self.hush()
