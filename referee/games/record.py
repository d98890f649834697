"""A game as its set-up and its moves, which is what makes undo and resume exact."""

from collections.abc import Callable, Sequence
from typing import Generic

from referee.events.common import Event
from referee.games.game import Game, IllegalMoveError, Move, State


class Record(Generic[State, Move]):
    def __init__(self, game: Game[State, Move], setup: object) -> None:
        self.game = game
        self.moves: list[Move] = []
        self.states: list[State] = [game.start(setup)]
        """`states[n]` is the game before `moves[n]`."""
        self.save: Callable[[int, Sequence[Move]], None] | None = None
        """Given each change before it takes effect: how many moves are taken back, and those that follow."""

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

    def undo(self, steps: int = 1) -> int:
        """Takes back up to `steps` whole steps, such as attempts, and returns how many there were."""
        if not self.moves:
            raise IllegalMoveError("Nie ma czego cofnąć.")
        kept, undone = len(self.moves), 0
        while kept and undone < steps:
            kept -= 1
            while not self.states[kept].settled:
                kept -= 1
            undone += 1
        self.rewrite(kept, [])
        return undone
