"""An attempt as far as the referee knows it, and its place among the game's moves."""

from dataclasses import dataclass

from referee.events.common import Event, Score
from referee.events.word import Match, SecondChance
from referee.games.game import IllegalMoveError
from referee.games.record import Record
from referee.games.word import moves
from referee.games.word.moves import Foul, Move, Said, Vote
from referee.games.word.rules import play
from referee.games.word.state import SECOND_CHANCE_SECONDS, State
from referee.games.word.turns import situation

WordRecord = Record[State, Move]

_NOT_OF_ONE_TURN = (moves.AdjustPoints, moves.SeatPlayers, moves.SetHouseRules, moves.EndGame)


@dataclass(frozen=True)
class Attempt:
    span: range
    """Its moves in the record."""
    clue: Said
    players: tuple[str, ...] = ()
    """The clue giver and, without teams, the guesser, as far as they are known."""
    answered: bool = False
    match: Match | None = None
    """None after an answer means that the referee is unsure."""
    words: tuple[Said, ...] = ()
    used_clue: Foul | None = None
    """Set once it is settled that the clue was used before."""
    clue_cleared: bool = False
    """The table has denied what the referee suspected of the clue."""
    objected: bool = False
    vote: Vote | None = None


def last_attempt(record: WordRecord, ruled: bool = False) -> Attempt | None:
    """The attempt under way, or else the last one. `ruled` passes over that and any clue that lapsed."""

    def ends_one(at: int) -> bool:
        lapsed = isinstance(record.moves[at], moves.TimeUp) and not record.states[at].settled
        return isinstance(record.moves[at], moves.Answer | moves.CallUsedClue) or (lapsed and not ruled)

    end = len(record.moves)
    if ruled or record.state.settled:
        while end and not ends_one(end - 1):
            end -= 1
    if not end:
        return None
    start = record.last_settled(end - 1)
    last = record.moves[end - 1]
    state = record.states[end - 1 if record.states[end].settled else end]
    assert state.clue is not None
    span, players = range(start, end), state.answering[: 1 if state.in_teams else 2]
    if isinstance(last, moves.Answer):
        used = next((foul for foul in last.fouls if foul.code == moves.CLUE_USED), None)
        return Attempt(span, state.clue, players, True, last.match, last.words, used, True, vote=last.vote)
    used = Foul(moves.CLUE_USED, last.reason) if isinstance(last, moves.CallUsedClue) else None
    return Attempt(span, state.clue, players, used_clue=used)


def moves_of(attempt: Attempt, before: State, fouls: tuple[Foul, ...]) -> list[Move]:
    giver, guesser = (*attempt.players, None, None)[:2]
    made: list[Move] = [moves.GiveClue(attempt.clue, giver)]
    if not attempt.answered:
        assert attempt.used_clue is not None
        return [*made, moves.CallUsedClue(attempt.used_clue.reason)]
    if not before.in_teams:
        made.append(moves.Volunteer(guesser))
    return [*made, moves.Answer(attempt.match or Match.DIFFERENT, attempt.words, fouls, attempt.vote)]


def replace_moves(record: WordRecord, span: range, made: list[Move]) -> list[Event]:
    """Puts `made` in the place of an attempt's moves, and returns what there is to announce.

    Later moves stay if the turn goes on as it did. Otherwise only those that belong to no turn stay.
    """
    state = record.states[span.start]
    for move in made:
        state, _ = play(state, move)
    was = record.states[span.stop]
    same_course = (state.turns_played, state.second_chance) == (was.turns_played, was.second_chance)
    end = record.last_settled(len(record.moves))
    later = []
    for move, then in zip(record.moves[span.stop : end], record.states[span.stop : end], strict=True):
        same_card = isinstance(move, moves.SetRound) and then.place[0] == state.place[0]
        if same_course or same_card or isinstance(move, _NOT_OF_ONE_TURN):
            try:
                state, _ = play(state, move)
            except IllegalMoveError:
                continue
            later.append(move)
    turn = record.state.turns_played
    events = record.correct(span.start, [*made, *later])[len(made) - 1]
    if later:
        waits = [SecondChance(SECOND_CHANCE_SECONDS)] if state.second_chance and not state.over else []
        return [events[0], Score(state.standings), *situation(state), *waits]
    if state.turns_played < turn and state.second_chance:
        # The table has already heard the next letter.
        return [events[0], *situation(state), *events[1:]]
    return events
