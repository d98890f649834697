"""The set-up and the moves. They carry what was dealt and every verdict, so a replay needs no dictionary."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from referee.events.word import Match
from referee.games.word.deck import Round

CLUE_USED = "clue_used"


@dataclass(frozen=True)
class HouseRules:
    thinking_time: float | None = 30.0
    together: float = 0.4
    """The most seconds between the onsets of words said "at the same time"."""
    merge_diacritics: bool = False
    ban_repeated_answers: bool = False
    strict_dictionary: bool = False
    check_theme: bool = True

    def changes_from(self, before: "HouseRules") -> dict[str, float | bool | None]:
        return {name: value for name, value in asdict(self).items() if value != getattr(before, name)}


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    rounds: tuple[Round, ...]
    """With real cards, a theme or letter is empty until the table reads it out."""
    house_rules: HouseRules = HouseRules()
    listed_words: tuple[str, ...] = ()
    """The players' own list, which must count after a resume too."""
    number: int | None = None
    """Which theme of each card, from 1. None takes any."""


@dataclass(frozen=True)
class Said:
    """A word that was typed or heard. An unsure one keeps its other likely readings."""

    text: str
    sure: bool = True
    others: tuple[str, ...] = ()

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(text for text in (self.text, *self.others) if text)


@dataclass(frozen=True)
class Foul:
    code: str
    reason: str


class Vote(StrEnum):
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    TIED = "tied"


@dataclass(frozen=True)
class SlapAlone:
    player: str | None


@dataclass(frozen=True)
class GiveClue:
    clue: Said
    giver: str | None
    """None until the table says who it was."""


@dataclass(frozen=True)
class Volunteer:
    guesser: str | None


@dataclass(frozen=True)
class CallUsedClue:
    reason: str


@dataclass(frozen=True)
class Answer:
    match: Match
    words: tuple[Said, ...]
    fouls: tuple[Foul, ...] = ()
    vote: Vote | None = None
    new_word: bool = False
    """The vote has taught the referee this word, which is forgotten if the move is taken back."""


@dataclass(frozen=True)
class Replay:
    """Stands in the place of an attempt that is struck out."""

    reason: str


@dataclass(frozen=True)
class TimeUp:
    pass


@dataclass(frozen=True)
class SkipLetter:
    pass


@dataclass(frozen=True)
class SetRound:
    """A swapped theme, or a theme or letter read from a real card."""

    round: Round
    ahead: bool = False
    """It is the next round, which was set before a correction went back to this one."""


@dataclass(frozen=True)
class AdjustPoints:
    players: tuple[str, ...]
    """Every member of a team, so that the move means the same if a correction changes the sides."""
    points: int


@dataclass(frozen=True)
class SeatPlayers:
    players: tuple[str, ...]


@dataclass(frozen=True)
class SetHouseRules:
    house_rules: HouseRules


@dataclass(frozen=True)
class DecidingLetter:
    """One more letter on the last theme, for those who have tied."""

    letter: str
    """Empty until the table reads it from a real card."""


@dataclass(frozen=True)
class EndGame:
    pass


Move = (
    SlapAlone
    | GiveClue
    | Volunteer
    | CallUsedClue
    | Answer
    | Replay
    | TimeUp
    | SkipLetter
    | SetRound
    | AdjustPoints
    | SeatPlayers
    | SetHouseRules
    | DecidingLetter
    | EndGame
)

MOVES: dict[str, type[Move]] = {
    "give_clue": GiveClue,
    "volunteer": Volunteer,
    "call_used_clue": CallUsedClue,
    "answer": Answer,
    "time_up": TimeUp,
    "skip_letter": SkipLetter,
    "set_round": SetRound,
    "adjust_points": AdjustPoints,
    "seat_players": SeatPlayers,
    "set_house_rules": SetHouseRules,
    "deciding_letter": DecidingLetter,
    "end_game": EndGame,
}
"""`SlapAlone` and `Replay` change nothing, so they are never stored."""
