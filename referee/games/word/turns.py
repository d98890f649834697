"""How one turn gives way to the next."""

from dataclasses import replace

from referee.events.common import Event, Score
from referee.events.word import (
    Discard,
    LetterDiscarded,
    RoundStarted,
    SecondChance,
    SidesFormed,
    TurnStarted,
    WordGameOver,
)
from referee.games.game import leaders
from referee.games.word.state import SECOND_CHANCE_SECONDS, Phase, State

Played = tuple[State, list[Event]]


def situation(state: State, with_theme: bool = True) -> list[Event]:
    """What the table must know to play on. A card that has not been read out yet is left unsaid."""
    if state.over:
        return [WordGameOver(state.standings, leaders(state.standings), state.turns_played)]
    events: list[Event] = []
    if with_theme and state.theme.text:
        events.append(RoundStarted(state.place[0] + 1, state.theme.text, len(state.rounds)))
    if state.phase is not Phase.READING_CARDS:
        events.append(TurnStarted(state.turns_played + 1, state.theme.text, state.letter, len(state.letters)))
    return events


def without_clue(state: State) -> State:
    return replace(state, clue=None, giver=None, volunteered=False, guesser=None)


def seat(state: State, players: tuple[str, ...]) -> Played:
    points = dict.fromkeys(players, 0) | dict(state.points)
    former = state.former_sides.union(state.sides if players != state.players else ())
    state = replace(state, players=players, points=points, next_players=None, former_sides=former)
    return state, [SidesFormed(state.standings, state.sides)]


def end_turn(state: State, *ending: Event) -> Played:
    events = list(ending)
    state = replace(
        without_clue(state), turns_played=state.turns_played + 1, out=frozenset(), second_chance=False
    )
    if state.over:
        return state, events + situation(state)
    new_round = state.place[1] == 0
    if new_round:
        events.append(Score(state.standings))
    if state.next_players:
        state, seated = seat(state, state.next_players)
        events += seated
    return state, events + situation(state, with_theme=new_round)


def offer_second_chance(state: State, cause: Event) -> Played:
    if not state.sides_in:
        return end_turn(state, cause, LetterDiscarded(state.letter, Discard.NOBODY_LEFT))
    return replace(without_clue(state), second_chance=True), [cause, SecondChance(SECOND_CHANCE_SECONDS)]
