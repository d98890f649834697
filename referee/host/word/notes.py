"""What the word game's host keeps in mind beside the record."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from referee.games.record import Record
from referee.games.word.deck import Round
from referee.games.word.moves import Move
from referee.games.word.state import State
from referee.host.host import Host
from referee.host.inputs import Verdict
from referee.polish.validator import Validator

WordRecord = Record[State, Move]


@dataclass(frozen=True)
class Buzz:
    player: str | None
    at: float


@dataclass(frozen=True)
class Notes:
    redeal: Callable[[WordRecord], Round]
    """Another theme for the present round."""
    another_letter: Callable[[WordRecord], str] = lambda record: ""
    own_words: tuple[str, ...] = ()
    """Words that the dictionary lacks and this table accepts."""
    tells_voices: bool = False
    buzz: Buzz | None = None
    """A key that stands in for the slap of a clue still to be heard."""
    buzzed: bool = False
    """Whether the last clue came with one, and so was no stray knock."""
    clue_coming: bool = False
    counting: bool = False
    booed: bool = False
    """Whether a slap was booed since the last clue."""
    letter_since: float = 0.0
    ruled_at: float = -math.inf
    """When the last ruling was made, unless a clue has come since."""
    readings: tuple[str, ...] = ()
    """Of the last answer. The record keeps none for a word that was heard for sure."""
    said_by: tuple[tuple[str, str], ...] = ()
    """The same, for who said what."""
    ballots: tuple[tuple[int, str, Verdict], ...] = ()
    """Each with the number of its question, and its player."""


WordHost = Host[State, Move, Notes]

_validator = lru_cache(maxsize=1)(Validator)


def validator_of(host: WordHost) -> Validator:
    rules = host.state.house_rules
    return _validator(host.notes.own_words, rules.merge_diacritics, rules.strict_dictionary)


def has_real_cards(record: WordRecord) -> bool:
    return not record.states[0].theme.text
