"""Events of every game. A class's name, in snake case, is the event's name in JSON."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import ClassVar

Scores = Mapping[str, int]
"""From each player, or team such as `Ala+Bartek`, to the total."""


@dataclass(frozen=True)
class Event:
    aloud: ClassVar[bool] = True
    """False for what is only shown, because the referee would talk over the players."""

    def as_record(self) -> dict[str, object]:
        return {"event": re.sub(r"(?<!^)(?=[A-Z])", "_", type(self).__name__).lower(), **asdict(self)}


@dataclass(frozen=True)
class Standing:
    players: tuple[str, ...]
    points: int


def scores_of(standings: tuple[Standing, ...]) -> Scores:
    return {"+".join(standing.players): standing.points for standing in standings}


@dataclass(frozen=True)
class Scored(Event):
    """An event that carries the score."""

    standings: tuple[Standing, ...]

    def as_record(self) -> dict[str, object]:
        record = super().as_record()
        del record["standings"]
        return record | {"scores": scores_of(self.standings)}


@dataclass(frozen=True)
class GameStarted(Scored):
    game: str


@dataclass(frozen=True)
class GameResumed(Scored):
    game: str


@dataclass(frozen=True)
class Score(Scored):
    pass


@dataclass(frozen=True)
class Undone(Scored):
    steps: int


@dataclass(frozen=True)
class Highlight:
    title: str
    detail: str


@dataclass(frozen=True)
class Rank:
    """A player's standing over all the saved games."""

    player: str
    wins: int
    games: int


@dataclass(frozen=True)
class GameOver(Scored):
    winners: tuple[tuple[str, ...], ...]
    # The host adds these.
    highlights: tuple[Highlight, ...] = field(default=(), kw_only=True, compare=False)
    ranking: tuple[Rank, ...] = field(default=(), kw_only=True, compare=False)
    afterword: str = field(default="", kw_only=True, compare=False)


@dataclass(frozen=True)
class Refused(Event):
    reason: str


@dataclass(frozen=True)
class NotUnderstood(Event):
    """A command was heard, but not what it asks for."""


@dataclass(frozen=True)
class Paused(Event):
    reason: str = ""


@dataclass(frozen=True)
class Continued(Event):
    pass


@dataclass(frozen=True)
class Notice(Event):
    """Something said that changes nothing: help, a reminder, an answer to a player."""

    message: str


class About(StrEnum):
    """What a question is about."""

    AGAIN = "again"
    COMMAND = "command"
    CONFIRM = "confirm"
    """A legal word, or a call, that the referee has in mind but is unsure of."""
    END = "end"
    # The lobby.
    RESUME = "resume"
    PLAYERS = "players"
    EDITION = "edition"
    EXPLAIN = "explain"
    # The word game.
    WHO = "who"
    WORD = "word"
    CLUE = "clue"
    USED = "used"
    VOTE = "vote"
    MISHEARD = "misheard"
    STRIKE = "strike"
    REWIND = "rewind"
    THEME = "theme"
    LETTER = "letter"
    LESSON = "lesson"
    # Tysiąc.
    MELD = "meld"
    WHOSE_MELD = "whose_meld"
    WHOSE_POINTS = "whose_points"
    POINTS = "points"
    REMAINDER = "remainder"
    TRICK = "trick"
    CORRECTION = "correction"


@dataclass(frozen=True)
class Question(Event):
    about: About
    message: str
    options: tuple[str, ...] = ()
    """Replies that a screen can offer. Others may be accepted too."""
    subject: str = ""
    """The word that is asked about, if there is one."""


@dataclass(frozen=True)
class Understood(Event):
    """A spoken command or reply, as the referee took it."""

    aloud = False
    words: str
