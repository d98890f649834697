"""What the referee needs from a room. Times are seconds counted from the microphone's samples."""

from dataclasses import dataclass
from typing import Protocol

from referee.samples import RATE, Samples

BLOCK = RATE // 50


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
