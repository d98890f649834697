"""What the host and the journal need from the rules of any game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from referee.errors import RefereeError
from referee.events.common import Event, Standing


class IllegalMoveError(RefereeError):
    """The rules forbid the move. The message says why."""


class GameState(Protocol):
    @property
    def players(self) -> tuple[str, ...]: ...

    @property
    def standings(self) -> tuple[Standing, ...]: ...

    @property
    def over(self) -> bool: ...

    @property
    def settled(self) -> bool:
        """Whether undo may stop here, or must take back more of something half done."""


State = TypeVar("State", bound=GameState)
Move = TypeVar("Move")


@dataclass(frozen=True)
class Game(Generic[State, Move]):
    """The keys of `moves`, and the fields of the set-up and of each move, are part of the journal format."""

    name: str
    setup: type[Any]
    moves: Mapping[str, type[Move]]
    table_sizes: range
    table_rule: str
    """The sizes, in words."""
    start: Callable[[Any], State]
    play: Callable[[State, Move], tuple[State, list[Event]]]
    """Raises `IllegalMoveError`."""

    def check_players(self, players: tuple[str, ...]) -> None:
        if len(players) not in self.table_sizes:
            raise IllegalMoveError(f"{self.table_rule} Liczba graczy: {len(players)}.")
        if len(set(players)) < len(players):
            raise IllegalMoveError("Każdy gracz musi mieć inne imię.")


def leaders(standings: tuple[Standing, ...]) -> tuple[tuple[str, ...], ...]:
    best = max(standing.points for standing in standings)
    return tuple(standing.players for standing in standings if standing.points == best)
