"""A game as its set-up and its moves, which is what makes undo and resume exact."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self

from referee.events.common import Event
from referee.games.game import Game, IllegalMoveError, Move, State


@dataclass(frozen=True)
class Step(Generic[Move]):
    """One undo: it keeps so many moves, and brings back those that the step replaced."""

    kept: int
    replaced: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Record(Generic[State, Move]):
    game: Game[State, Move]
    setup: Any
    states: tuple[State, ...]
    """`states[n]` is the game before `moves[n]`."""
    moves: tuple[Move, ...] = ()
    steps: tuple[Step[Move], ...] = ()

    @classmethod
    def start(cls, game: Game[State, Move], setup: object) -> Self:
        return cls(game, setup, (game.start(setup),))

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(self, *moves: Move) -> tuple[Self, list[Event]]:
        return self.rewrite(len(self.moves), moves)

    def rewrite(self, kept: int, moves: Sequence[Move]) -> tuple[Self, list[Event]]:
        """Replaces all but the first `kept` moves. A move that changes nothing is not kept."""
        made, states, events = list(self.moves[:kept]), list(self.states[: kept + 1]), []
        for move in moves:
            after, caused = self.game.play(states[-1], move)
            events += caused
            if after != states[-1]:
                made.append(move)
                states.append(after)
        return replace(self, moves=tuple(made), states=tuple(states)), events

    def as_step_after(self, before: Self) -> Self:
        """Makes all that has changed since `before` one step. An attempt is one step, however it grows."""
        if self.steps is not before.steps or self.moves == before.moves:
            return self  # It was an undo, or nothing.
        steps, settled = before.steps, before.moves[: before.last_settled(len(before.moves))]
        kept = shared_length(settled, self.moves)
        if not before.state.settled:
            begun = steps[-1]
            if kept == len(settled):
                struck_out = self.moves[begun.kept :] == begun.replaced
                return replace(self, steps=steps[:-1]) if struck_out else self
            if begun == Step(len(settled)):
                steps = steps[:-1]
        return replace(self, steps=(*steps, Step(kept, settled[kept:])))

    def undo(self, count: int = 1) -> Self:
        """Takes back that many steps, or as many as there are."""
        if not self.steps:
            raise IllegalMoveError("Nie ma czego cofnąć.")
        record = self
        for step in reversed(self.steps[-count:]):
            record, _ = record.rewrite(step.kept, step.replaced)
        return replace(record, steps=self.steps[:-count])

    def last_settled(self, end: int) -> int:
        """How many of the first `end` moves leave nothing half done."""
        return next(at for at in range(end, -1, -1) if self.states[at].settled)


def shared_length(one: Sequence[object], other: Sequence[object]) -> int:
    """Of the beginning that both have."""
    shorter = min(len(one), len(other))
    if one[:shorter] == other[:shorter]:
        return shorter
    return next(at for at in range(shorter) if one[at] != other[at])
