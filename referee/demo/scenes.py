"""What the players mean to do in an attempt, and what the referee made of it."""

from dataclasses import dataclass
from enum import Enum, auto


class Slip(Enum):
    """What makes an attempt fail."""

    DIFFERENT = auto()
    SOLO = auto()
    LATE = auto()
    ILLEGAL_WORD = auto()
    ILLEGAL_CLUE = auto()
    USED_CLUE = auto()


@dataclass(frozen=True)
class Scene:
    players: tuple[str, ...]
    """The clue giver first."""
    clue: str
    words: tuple[str, ...]
    """One for each player who speaks."""
    slip: Slip | None = None
    talk: str = ""
    """Said at the table before the slap."""

    @property
    def in_unison(self) -> bool:
        return self.slip not in (Slip.DIFFERENT, Slip.SOLO, Slip.LATE)

    @property
    def result(self) -> str:
        return "failed" if self.slip else "won"


@dataclass
class Take:
    scene: Scene
    result: str | None = None
    """Of the referee's first ruling, before any correction. None if it never ruled."""
    players: tuple[str, ...] = ()
    right: bool = False
    heard: str | None = None
    """The outcome that the referee made of the answer."""
    asked: tuple[str, ...] = ()
    """What each of its questions was about."""
    corrections: int = 0
    stalls: int = 0
    repeats: int = 0
