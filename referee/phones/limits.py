"""How much a phone, or a stranger, may ask of the laptop. docs/phones.md states these."""

import time
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

LONGEST_MESSAGE = 1024
LONGEST_SOUND = 256_000
"""Bytes: a reply of 2.5 s at 48 kHz, or what a phone has gathered in a stall."""
LONGEST_HEADERS = 4096
PATIENCE = 5.0
"""Seconds for a request to arrive in, and for an idle connection."""
MOST_LINKS = 3
"""Open pages of one phone. A newer one closes the oldest, which may be a connection that has died."""
_CONNECTIONS_OF_ONE, _CONNECTIONS = 40, 160
_MOST_ASKERS = 500


@dataclass
class Allowance:
    """A token bucket for each asker."""

    a_second: float
    burst: float
    _left: dict[Hashable, tuple[float, float]] = field(default_factory=dict)

    def allows(self, asker: Hashable, cost: float = 1.0) -> bool:
        now = time.monotonic()
        left, since = self._left.pop(asker, (self.burst, now))
        left = min(self.burst, left + (now - since) * self.a_second)
        self._left[asker] = left - cost * (left >= cost), now
        if len(self._left) > _MOST_ASKERS:
            del self._left[next(iter(self._left))]
        return left >= cost


@dataclass
class Limits:
    requests: Allowance = field(default_factory=lambda: Allowance(40, 120))
    """Of a seated phone, or of all the strangers at one address."""
    moves: Allowance = field(default_factory=lambda: Allowance(1, 10))
    """Each may have the referee speak, or write to its journal."""
    replies: Allowance = field(default_factory=lambda: Allowance(0.3, 3))
    """Each takes recognition."""
    handshakes: Allowance = field(default_factory=lambda: Allowance(20, 100))
    _open: Counter[str] = field(default_factory=Counter)

    def admit(self, address: str) -> bool:
        room = self._open[address] < _CONNECTIONS_OF_ONE and self._open.total() < _CONNECTIONS
        if admitted := room and self.handshakes.allows(address):
            self._open[address] += 1
        return admitted

    def release(self, address: str) -> None:
        self._open -= Counter([address])
