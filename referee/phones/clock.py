"""When a button was pressed, by the phone's clock as the laptop has measured it."""

from collections import deque
from dataclasses import dataclass, field

LONGEST_DELAY = 0.35
"""Seconds. No phone is believed further back, and no press waits longer for a rival."""
_SAMPLES = 10


@dataclass
class PhoneClock:
    """A phone ticks again as soon as a tick is answered, so the laptop times each round trip itself."""

    _answered: float | None = None
    _trips: deque[tuple[float, float]] = field(default_factory=lambda: deque(maxlen=_SAMPLES))
    """Each with the offset that it shows."""

    def tick(self, its_time: float, first: bool, now: float) -> None:
        if not first and self._answered is not None:
            self._trips.append((now - self._answered, (now + self._answered) / 2 - its_time))
        self._answered = now

    @property
    def delay(self) -> float:
        return min(LONGEST_DELAY, max((trip for trip, _ in self._trips), default=0.0))

    def when(self, its_time: float, now: float) -> float:
        """The quickest trip shows the offset best."""
        claimed = its_time + min(self._trips)[1] if self._trips else now
        return min(now, max(claimed, now - self.delay))


@dataclass
class Presses:
    """Holds a press back until no slower phone's could still prove earlier."""

    _waiting: dict[str, float] = field(default_factory=dict)

    def add(self, player: str, at: float) -> None:
        self._waiting.setdefault(player, at)

    def due(self, now: float, slowest: float) -> list[str]:
        """In the order of pressing."""
        if not self._waiting or now < min(self._waiting.values()) + slowest:
            return []
        waiting, self._waiting = self._waiting, {}
        return sorted(waiting, key=waiting.__getitem__)
