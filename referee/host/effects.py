"""What the host has the world do. Besides these, every event is an effect: it is told."""

from dataclasses import dataclass

from referee.events.common import Event


@dataclass(frozen=True)
class Hush:
    """Stops the referee's speech, but not its countdown."""


@dataclass(frozen=True)
class StartCounting: ...


@dataclass(frozen=True)
class StopCounting: ...


@dataclass(frozen=True)
class SayAgain:
    events: tuple[Event, ...]


@dataclass(frozen=True)
class RememberWord:
    word: str


@dataclass(frozen=True)
class ForgetWord:
    word: str


Effect = Event | Hush | StartCounting | StopCounting | SayAgain | RememberWord | ForgetWord
