"""What the host has the world do. Besides these, every event is an effect: it is told."""

from dataclasses import dataclass

from referee.events.common import Event
from referee.host.phones import PhoneChoice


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


@dataclass(frozen=True)
class ChangeVoice:
    """Each by a step up or down."""

    speed: int
    volume: int


@dataclass(frozen=True)
class Puzzled:
    """A short sound for words that may have been a reply, where a sentence would talk over the table."""


Effect = (
    Event
    | PhoneChoice
    | ChangeVoice
    | Puzzled
    | Hush
    | StartCounting
    | StopCounting
    | SayAgain
    | RememberWord
    | ForgetWord
)
