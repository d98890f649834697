"""A game as its set-up and its moves, which is what makes undo and resume exact."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Self

from referee.events.common import Event
from referee.games.game import Game, IllegalMoveError, Move, State


@dataclass(frozen=True)
class _Correction(Generic[Move]):
    before: list[Move]
    after: list[Move]


class Record(Generic[State, Move]):
    def __init__(self, game: Game[State, Move], setup: object) -> None:
        self.game, self.setup = game, setup
        self.moves: list[Move] = []
        self.states: list[State] = [game.start(setup)]
        """`states[n]` is the game before `moves[n]`."""
        self.save: Callable[[int, Sequence[Move]], None] | None = None
        """Given each change before it takes effect: how many moves are taken back, and those that follow."""
        self._corrections: list[_Correction[Move]] = []

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(self, move: Move) -> list[Event]:
        return self.rewrite(len(self.moves), [move])[0]

    def rewrite(self, kept: int, moves: Sequence[Move]) -> list[list[Event]]:
        """Replaces all but the first `kept` moves, wholly or not at all. Returns each new move's events."""
        state = self.states[kept]
        made, states, events = [], [], []
        for move in moves:
            after, caused = self.game.play(state, move)
            events.append(caused)
            if after != state:
                made.append(move)
                states.append(after)
            state = after
        undone = len(self.moves) - kept
        if self.save and (undone or made):
            self.save(undone, made)
        self.moves[kept:] = made
        self.states[kept + 1 :] = states
        return events

    def correct(self, kept: int, moves: Sequence[Move]) -> list[list[Event]]:
        """A rewrite that is one step of undo, if it replaces whole steps."""
        before = self.moves[: self.last_settled(len(self.moves))]
        events = self.rewrite(kept, moves)
        if kept < len(before) and self.moves != before:
            self._corrections.append(_Correction(before, list(self.moves)))
        return events

    @property
    def can_undo(self) -> bool:
        return bool(self.moves or self._corrections)

    def undo(self, steps: int = 1) -> int:
        """Takes back up to `steps` whole steps, such as attempts, and returns how many there were."""
        past = self._copy()
        undone = sum(past._step_back() for _ in range(steps))
        if not undone:
            raise IllegalMoveError("Nie ma czego cofnąć.")
        pairs = enumerate(zip(self.moves, past.moves, strict=False))
        kept = next(
            (at for at, (now, then) in pairs if now is not then), min(len(self.moves), len(past.moves))
        )
        self.rewrite(kept, past.moves[kept:])
        self._corrections = past._corrections
        return undone

    def _copy(self) -> Self:
        """One that is not saved, so that several steps of undo reach the disk as one change."""
        other = copy.copy(self)
        other.moves, other.states, other.save = list(self.moves), list(self.states), None
        other._corrections = list(self._corrections)
        return other

    def _step_back(self) -> bool:
        if self._corrections and self._corrections[-1].after == self.moves:
            self.rewrite(0, self._corrections.pop().before)
        elif self.moves:
            self.rewrite(self.last_settled(len(self.moves) - 1), [])
        else:
            return False
        return True

    def last_settled(self, end: int) -> int:
        """How many of the first `end` moves make whole steps."""
        return next(at for at in range(end, -1, -1) if self.states[at].settled)
