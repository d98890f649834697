"""Putting other moves in the place of an attempt's, and keeping what the table has played since."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from referee.events.common import Event, Score
from referee.events.word import ClueGiven, Replayed, SecondChance, Volunteered
from referee.games.game import IllegalMoveError
from referee.games.word import moves
from referee.games.word.moves import Move
from referee.games.word.state import SECOND_CHANCE_SECONDS, Phase, State
from referee.games.word.turns import situation
from referee.host.word.attempt import Attempt, is_under_way
from referee.host.word.notes import WordHost, WordRecord

_OF_NO_TURN = (moves.AdjustPoints, moves.SeatPlayers, moves.SetHouseRules, moves.EndGame)


def amending(host: WordHost, attempt: Attempt, made: Sequence[Move], rewind: bool = False) -> WordHost:
    """Once later letters have been played, the attempt's own is not opened again, unless to `rewind`."""
    record, was = host.record, host.state
    revised, caused = record.rewrite(attempt.start, made)
    verdict, *sequel = (event for event in caused if not isinstance(event, ClueGiven | Volunteered))
    if is_under_way(attempt, record):
        return replace(host, record=revised).announcing(verdict, *sequel)
    whole = _with_later_moves(revised, record, attempt, rewind)
    state, events = whole.state, [verdict]
    if was.clue:
        events.append(Replayed(f"Późniejsza podpowiedź „{was.clue.text}” się nie liczy."))
    if whole is not revised or isinstance(verdict, Replayed) or state.turns_played < was.turns_played:
        # The table has heard what came after, so it is told where the game stands now.
        sequel = _where_it_stands(state, was)
    return replace(host, record=whole).announcing(*events, *sequel)


def later_letters(record: WordRecord, attempt: Attempt) -> list[str]:
    """Those that have been played since the attempt's own, wholly or in part."""
    turn = record.states[attempt.start].turns_played
    played = (
        then for move, then in _later(record, attempt) if not isinstance(move, (*_OF_NO_TURN, moves.SetRound))
    )
    return list({then.turns_played: then.letter for then in played if then.turns_played > turn}.values())


def _where_it_stands(state: State, was: State) -> list[Event]:
    score = [Score(state.standings)] if state.standings != was.standings and not state.over else []
    waits = [SecondChance(SECOND_CHANCE_SECONDS)] if state.second_chance and not state.over else []
    return [*score, *situation(state, with_theme=state.theme != was.theme), *waits]


def _later(record: WordRecord, attempt: Attempt) -> list[tuple[Move, State]]:
    """Each with the state that it was made in."""
    end = record.last_settled(len(record.moves))
    return list(zip(record.moves[attempt.stop : end], record.states[attempt.stop : end], strict=True))


def _with_later_moves(revised: WordRecord, record: WordRecord, attempt: Attempt, rewind: bool) -> WordRecord:
    turn = record.states[attempt.start].turns_played
    moved_on = not rewind and bool(later_letters(record, attempt))
    # The rest of the attempt's own turn stands only if it follows from the new moves as it did from the old.
    same_course = _course(revised.state) == _course(record.states[attempt.stop])
    for move, then in _later(record, attempt):
        if moved_on and then.turns_played > revised.state.turns_played and not revised.state.over:
            revised, _ = revised.play(moves.SkipLetter())
        state = revised.state
        in_step = (then.turns_played, then.phase) == (state.turns_played, state.phase)
        stands = in_step and not rewind and (same_course or then.turns_played > turn)
        with suppress(IllegalMoveError):  # Such as a point taken away that was never won.
            if isinstance(move, moves.SetRound):
                revised, _ = revised.play(*_same_round(move, then, state))
            elif stands or isinstance(move, _OF_NO_TURN):
                revised, _ = revised.play(move)
    return revised


def _course(state: State) -> tuple[int, bool]:
    return state.turns_played, state.second_chance


def _same_round(move: moves.SetRound, then: State, state: State) -> list[Move]:
    """The move that sets the round which `move` set, from where the game now stands."""
    (now, played), meant = state.place, then.place[0] + move.ahead
    if meant != now or state.phase is Phase.OVER:
        return [replace(move, ahead=True)] if meant == now + 1 else []
    letters = (*state.round.letters[:played], *move.round.letters[played:])
    return [moves.SetRound(replace(move.round, letters=letters))]
