"""A room with no devices, which runs as fast as it is listened to."""

from collections.abc import Callable

import numpy as np

from referee.samples import RATE, Samples
from referee.sound.echo import EchoCanceller
from referee.sound.room import BLOCK, Acoustics, Block, carry
from referee.sound.shaping import resample
from referee.sound.track import Track

_LATENCY = 0.12
_LOUDSPEAKER = (0.22, 0.0)
"""A laptop's is close to its microphone, so the walls add a sound 13 dB weaker."""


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
        self._response = Acoustics(self._random, decay=0.3).response(_LOUDSPEAKER) * echo
        self._silent_at = 0.0

    @property
    def now(self) -> float:
        return self._players.position / RATE

    @property
    def referee_speaks(self) -> bool:
        return self.now < self._silent_at

    def add(self, samples: Samples, at: float | None = None, rate: int = RATE) -> float:
        """Makes a sound at the table, by default at once, and returns when it ends."""
        start = round(max(self.now, at or 0.0) * RATE)
        sound = resample(samples, rate, RATE)
        self._players.add(sound, start)
        return (start + len(sound)) / RATE

    def listen(self) -> Block:
        players, spoken = self._players.read(BLOCK), self._loudspeaker.read(BLOCK)
        if spoken.any():
            arrival = self._reflections.position + int(_LATENCY * RATE)
            self._reflections.add(carry(spoken, self._response), arrival)
        if self._aloud:
            self._aloud(np.clip(players + spoken, -1, 1))
        noise = self._random.standard_normal(BLOCK, dtype=np.float32) * self._noise
        return self._canceller.clean(np.clip(players + self._reflections.read(BLOCK) + noise, -1, 1))

    def play(self, samples: Samples, rate: int) -> float:
        sound = resample(samples, rate, RATE)
        start = self._loudspeaker.append(sound) / RATE
        self._silent_at = start + _LATENCY + len(sound) / RATE
        return self._canceller.expect(sound, start)

    def hush(self) -> None:
        self._loudspeaker.cut(self._loudspeaker.position)
        self._canceller.cut(self.now)
        self._silent_at = 0.0

    def reopen(self) -> bool:
        return True

    def close(self) -> None:
        self.hush()
