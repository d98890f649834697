"""The word game's way in: `start`, `play`, and the moves that the table makes between attempts."""

from dataclasses import replace
from typing import assert_never

from referee.events.common import Event
from referee.events.word import (
    DeciderStarted,
    Discard,
    HouseRulesChanged,
    LetterDiscarded,
    PointsAdjusted,
    SidesWillChange,
    ThemeChanged,
)
from referee.games.game import Game, IllegalMoveError
from referee.games.word import attempts, moves
from referee.games.word.deck import PLAYABLE, ROUNDS, TURNS_IN_ROUND, Round
from referee.games.word.moves import HouseRules, Move, Setup
from referee.games.word.state import PLAYERS, Phase, State
from referee.games.word.turns import Played, end_turn, seat, situation, without_clue

_TABLE = "Do gry w słowa potrzeba od 4 do 9 osób."
_IN_PLAY = [phase for phase in Phase if phase is not Phase.OVER]


def start(setup: Setup) -> State:
    WORD_GAME.check_players(setup.players)
    check_house_rules(setup.house_rules)
    if {len(dealt.letters) for dealt in setup.rounds} != {TURNS_IN_ROUND} or len(setup.rounds) > ROUNDS:
        raise IllegalMoveError("Gra ma od jednej do sześciu rund po trzy litery.")
    for dealt in setup.rounds:
        _check_letters(dealt)
    return State(setup.players, setup.rounds, setup.house_rules, dict.fromkeys(setup.players, 0))


def _check_letters(dealt: Round) -> None:
    if odd := next((letter for letter in dealt.letters if letter and letter not in PLAYABLE), None):
        raise IllegalMoveError(f"Na „{odd}” nie da się grać.")


def check_house_rules(rules: HouseRules) -> None:
    if rules.thinking_time is not None and not 5 <= rules.thinking_time <= 600:
        raise IllegalMoveError("Czas do namysłu może wynosić od 5 do 600 sekund. Można go też wyłączyć.")
    if not 0.1 <= rules.together <= 1:
        raise IllegalMoveError("Odstęp między głosami może wynosić od 0,1 do 1 sekundy.")


def play(state: State, move: Move) -> Played:
    match move:
        case moves.SlapAlone():
            return attempts.slap_alone(state, move.player)
        case moves.GiveClue():
            return attempts.give_clue(state, move)
        case moves.Volunteer():
            return attempts.volunteer(state, move.guesser)
        case moves.CallUsedClue():
            return attempts.call_used_clue(state, move.reason)
        case moves.Answer():
            return attempts.answer(state, move)
        case moves.Replay():
            return attempts.replay(state, move.reason)
        case moves.TimeUp():
            return attempts.time_up(state)
        case moves.SkipLetter():
            attempts.require_phase(state, Phase.THINKING)
            return end_turn(state, LetterDiscarded(state.letter, Discard.SKIPPED))
        case moves.SetRound(ahead=True):
            return _set_next_round(state, move.round)
        case moves.SetRound():
            return _set_round(state, move.round)
        case moves.AdjustPoints():
            return _adjust_points(state, move.players, move.points)
        case moves.SeatPlayers():
            return _seat_players(state, move.players)
        case moves.SetHouseRules():
            return _set_house_rules(state, move.house_rules)
        case moves.DecidingLetter():
            return _decide(state, move.letter)
        case moves.EndGame():
            attempts.require_phase(state, *_IN_PLAY)
            state = replace(without_clue(state), ended_early=True)
            return state, situation(state)
        case _:
            assert_never(move)


def _set_round(state: State, dealt: Round) -> Played:
    attempts.require_phase(state, Phase.READING_CARDS, Phase.THINKING)
    index, played = state.place
    letters = state.round.letters
    if len(dealt.letters) != len(letters) or dealt.letters[:played] != letters[:played]:
        raise IllegalMoveError("Rozegranych liter nie można już zmienić.")
    _check_letters(dealt)
    rounds = (*state.rounds[:index], dealt, *state.rounds[index + 1 :])
    after = replace(state, rounds=rounds)
    if after.letter != state.letter:
        after = replace(after, out=_onlookers(state) if state.deciding else frozenset(), second_chance=False)
    swapped = state.theme.text and dealt.theme.text and dealt.theme != state.theme
    events: list[Event] = [ThemeChanged(dealt.theme.text)] if swapped else []
    return after, events + situation(after, with_theme=not state.theme.text)


def _set_next_round(state: State, dealt: Round) -> Played:
    index = state.place[0] + 1
    if index == len(state.rounds) or len(dealt.letters) != TURNS_IN_ROUND:
        raise IllegalMoveError("Nie ma takiej rundy.")
    _check_letters(dealt)
    return replace(state, rounds=(*state.rounds[:index], dealt, *state.rounds[index + 1 :])), []


def _decide(state: State, letter: str) -> Played:
    if not state.over:
        raise IllegalMoveError("Dogrywka jest dopiero po grze, jeśli skończy się remisem.")
    if not state.tied:
        raise IllegalMoveError("Nie ma remisu, który mogłaby rozstrzygnąć dogrywka.")
    index, played = state.place
    # A game that was ended early loses the letters that it never played.
    kept = state.round.letters[:played] if state.ended_early else state.round.letters
    last = replace(state.round, letters=(*kept, letter))
    _check_letters(last)
    after = replace(state, rounds=(*state.rounds[:index], last), ended_early=False, deciding=True)
    after = replace(after, out=_onlookers(state), second_chance=False)
    return after, [DeciderStarted(state.tied), *situation(after, with_theme=False)]


def _onlookers(state: State) -> frozenset[str]:
    """Those who may give no clue on a deciding letter."""
    return frozenset(state.players).difference(*(state.tied or state.sides))


def _adjust_points(state: State, players: tuple[str, ...], points: int) -> Played:
    attempts.require_phase(state, Phase.READING_CARDS, Phase.THINKING, Phase.OVER)
    for player in players:
        if player not in state.known:
            attempts.require_seated(state, player)
    totals = {player: state.points.get(player, 0) + points for player in players}
    if any(total < 0 for total in totals.values()):
        raise IllegalMoveError("Nie można mieć mniej niż zero punktów.")
    state = replace(state, points={**state.points, **totals})
    return state, [
        PointsAdjusted(state.standings, players, points),
        *(situation(state) if state.over else []),
    ]


def _seat_players(state: State, players: tuple[str, ...]) -> Played:
    attempts.require_phase(state, Phase.READING_CARDS, Phase.THINKING)
    WORD_GAME.check_players(players)
    if state.second_chance:
        return replace(state, next_players=players), [SidesWillChange(players)]
    return seat(state, players)


def _set_house_rules(state: State, rules: HouseRules) -> Played:
    attempts.require_phase(state, Phase.READING_CARDS, Phase.THINKING)
    check_house_rules(rules)
    return replace(state, house_rules=rules), [HouseRulesChanged(rules.changes_from(state.house_rules))]


WORD_GAME: Game[State, Move] = Game("word", Setup, moves.MOVES, PLAYERS, _TABLE, start, play)
