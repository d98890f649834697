"""What came of each letter. It is read from the game's moves, so it follows undo, corrections and resume."""

from collections.abc import Iterator

from referee.events.word import ClueLapsed, LetterDiscarded, PointsAdjusted, Result, Ruling
from referee.games.word.moves import Answer, Move, Said
from referee.games.word.rules import play
from referee.games.word.state import State
from referee.host.word.notes import WordRecord
from referee.page.controls import View
from referee.voice.narration import narrate


class Entry(View):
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


def history(record: WordRecord) -> list[list[Entry]]:
    """For each move that has any entries."""
    by_move = (
        list(_entries(before, move)) for before, move in zip(record.states, record.moves, strict=False)
    )
    return list(filter(None, by_move))


def _entries(before: State, move: Move) -> Iterator[Entry]:
    turn, letter = before.turns_played + 1, before.letter
    clue = shown(before.clue) if before.clue else ""
    for event in play(before, move)[1]:
        if isinstance(event, Ruling):
            words = tuple(map(shown, move.words)) if isinstance(move, Answer) else ()
            kind = "foul" if event.fouls and event.result is Result.FAILED else event.result.value
            yield Entry(turn, letter, kind, narrate(event).removeprefix("Faul. "), clue, words)
        elif isinstance(event, ClueLapsed):
            yield Entry(turn, letter, "lapsed", narrate(event), clue)
        elif isinstance(event, LetterDiscarded):
            yield Entry(turn, letter, "discarded", narrate(event))
        elif isinstance(event, PointsAdjusted):
            yield Entry(turn, "", "points", narrate(event))
