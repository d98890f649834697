"""Where the referee appears: its voice, and whoever watches its events."""

from collections.abc import Callable, Sequence
from typing import Protocol

from referee.events.common import Event

Watcher = Callable[[Event, str], None]
"""Given each event with its Polish caption."""


class Voice(Protocol):
    @property
    def busy_until(self) -> float: ...

    def say(self, text: str) -> None: ...

    def countdown(self) -> float:
        """Counts from five, and returns the time of the silent zero."""

    def hush(self) -> None: ...


class Stage:
    def __init__(
        self, narrate: Callable[[Event], str], watchers: Sequence[Watcher], voice: Voice | None = None
    ) -> None:
        self.now = 0.0
        """Seconds on the microphone's clock."""
        self.voice = voice
        """None in a typed game."""
        self.narrate = narrate
        self.last_event: Event | None = None
        self.watchers = list(watchers)

    @property
    def speaking(self) -> bool:
        return self.voice is not None and self.now < self.voice.busy_until

    def tell(self, *events: Event) -> None:
        for event in events:
            self.last_event = event
            caption = self.narrate(event)
            if self.voice and event.aloud:
                self.voice.say(caption)
            for watcher in self.watchers:
                watcher(event, caption)

    def hush(self) -> None:
        if self.voice and self.speaking:
            self.voice.hush()
