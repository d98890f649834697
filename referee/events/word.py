"""Events of the word game."""

from dataclasses import dataclass, field
from enum import StrEnum

from referee.events.common import Event, GameOver, Scored


class Result(StrEnum):
    WON = "won"
    FAILED = "failed"
    VOID = "void"


class Match(StrEnum):
    """How the answers compare with one another."""

    SAME = "same"
    DIFFERENT = "different"
    SOLO = "solo"
    LATE = "late"
    SILENCE = "silence"


@dataclass(frozen=True)
class RoundStarted(Event):
    round: int
    theme: str
    rounds: int = 6
    """In this game."""


@dataclass(frozen=True)
class ThemeChanged(Event):
    theme: str


@dataclass(frozen=True)
class TurnStarted(Event):
    turn: int
    theme: str
    letter: str
    turns: int = 18
    """In this game, deciding letters included."""


@dataclass(frozen=True)
class DeciderStarted(Event):
    sides: tuple[tuple[str, ...], ...]
    """Those who are tied, and alone may give clues."""


@dataclass(frozen=True)
class Booed(Event):
    player: str | None


@dataclass(frozen=True)
class Buzzed(Event):
    aloud = False
    player: str | None


@dataclass(frozen=True)
class VotesCounted(Event):
    aloud = False
    ayes: int
    noes: int
    voters: int


@dataclass(frozen=True)
class ClueGiven(Event):
    aloud = False
    player: str | None
    clue: str
    sure: bool


@dataclass(frozen=True)
class Volunteered(Event):
    aloud = False
    player: str | None


@dataclass(frozen=True)
class Countdown(Event):
    aloud = False
    zero_in: float
    """Seconds until the answer is due."""


@dataclass(frozen=True)
class AnswerHeard(Event):
    aloud = False
    outcome: str
    words: tuple[str, ...]
    readings: tuple[str, ...]
    said_by: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Ruling(Scored):
    result: Result
    players: tuple[str, ...]
    """Who tried, the clue giver first."""
    clue: str
    words: tuple[str, ...]
    """Only those that are known for sure."""
    match: Match | None
    """None when the clue was called before anyone answered."""
    fouls: tuple[str, ...]
    reasons: tuple[str, ...]
    points: tuple[int, ...]
    """What each of `players` has just won."""
    out: tuple[str, ...]
    may_guess: bool = False
    """Whether those who are out may still answer another player's clue."""
    feat: str = field(default="", compare=False)
    """The host adds it for a run or a comeback."""


@dataclass(frozen=True)
class SecondChance(Event):
    seconds: float


@dataclass(frozen=True)
class ClueLapsed(Event):
    clue: str


@dataclass(frozen=True)
class Replayed(Event):
    reason: str


class Discard(StrEnum):
    TIME = "time"
    NOBODY_LEFT = "nobody_left"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class LetterDiscarded(Event):
    letter: str
    cause: Discard
    example: str = ""
    """A word that would have done, if the referee knows one."""


@dataclass(frozen=True)
class PointsAdjusted(Scored):
    players: tuple[str, ...]
    points: int


@dataclass(frozen=True)
class SidesFormed(Scored):
    sides: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class SidesWillChange(Event):
    players: tuple[str, ...]


@dataclass(frozen=True)
class HouseRulesChanged(Event):
    changes: dict[str, float | bool | None]


@dataclass(frozen=True)
class WordGameOver(GameOver):
    turns: int

    def as_record(self) -> dict[str, object]:
        return super().as_record() | {"event": "game_over"}
