"""What came of each letter. It is read from the game's moves, so it follows undo, corrections and resume."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from referee.events.common import Event
from referee.events.word import ClueLapsed, LetterDiscarded, PointsAdjusted, Result, Ruling
from referee.games.word.moves import Answer, Move, Said
from referee.games.word.state import State
from referee.host.word.attempt import WordRecord


@dataclass(frozen=True)
class Entry:
    turn: int
    """From 1."""
    letter: str
    kind: str
    """A ruling's result, or `foul`, `lapsed`, `discarded` or `points`."""
    text: str
    clue: str = ""
    words: tuple[str, ...] = ()


def shown(said: Said) -> str:
    return said.text if said.sure else f"{said.text}?"


class History:
    def __init__(self, record: WordRecord, narrate: Callable[[Event], str]) -> None:
        self._record = record
        self._narrate = narrate
        self._told: list[tuple[State, list[Entry]]] = []
        """For each move, the state that it led to and its entries."""

    def by_move(self) -> list[list[Entry]]:
        """Only for the moves that have any. Only moves that have changed are played again."""
        record = self._record
        for at, move in enumerate(record.moves):
            if at >= len(self._told) or self._told[at][0] is not record.states[at + 1]:
                self._told[at:] = [(record.states[at + 1], list(self._entries(record.states[at], move)))]
        del self._told[len(record.moves) :]
        return [entries for _, entries in self._told if entries]

    def _entries(self, before: State, move: Move) -> Iterator[Entry]:
        turn, letter = before.turns_played + 1, before.letter
        clue = shown(before.clue) if before.clue else ""
        for event in self._record.game.play(before, move)[1]:
            if isinstance(event, Ruling):
                words = tuple(map(shown, move.words)) if isinstance(move, Answer) else ()
                kind = "foul" if event.fouls and event.result is Result.FAILED else event.result.value
                yield Entry(turn, letter, kind, self._narrate(event).removeprefix("Faul. "), clue, words)
            elif isinstance(event, ClueLapsed):
                yield Entry(turn, letter, "lapsed", self._narrate(event), clue)
            elif isinstance(event, LetterDiscarded):
                yield Entry(turn, letter, "discarded", self._narrate(event))
            elif isinstance(event, PointsAdjusted):
                yield Entry(turn, "", "points", self._narrate(event))
