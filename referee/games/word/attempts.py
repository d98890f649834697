"""The rules of one attempt, from the slap to the ruling."""

from dataclasses import replace

from referee.events.word import (
    Booed,
    ClueGiven,
    ClueLapsed,
    Discard,
    LetterDiscarded,
    Match,
    Replayed,
    Result,
    Ruling,
    Volunteered,
)
from referee.games.game import IllegalMoveError
from referee.games.word.moves import CLUE_USED, Answer, Foul, GiveClue, Said, Vote
from referee.games.word.state import Phase, State
from referee.games.word.turns import Played, end_turn, offer_second_chance

_NOT_NOW = {
    Phase.READING_CARDS: "Najpierw podajcie temat i literę z kart.",
    Phase.THINKING: "Nie padła jeszcze podpowiedź. Trzeba klepnąć kartę i ją powiedzieć.",
    Phase.VOLUNTEERING: "Podpowiedź już padła. Kto chce zgadywać, niech klepnie kartę bez słowa.",
    Phase.COUNTDOWN: "Trwa odliczanie. Teraz pora na odpowiedź.",
    Phase.OVER: "Gra już się skończyła.",
}


def require_phase(state: State, *phases: Phase) -> None:
    if state.phase not in phases:
        raise IllegalMoveError(_NOT_NOW[state.phase])


def require_seated(state: State, player: str | None) -> None:
    if player is not None and player not in state.players:
        raise IllegalMoveError(f"{player} nie bierze udziału w tej grze.")


def require_in(state: State, player: str | None) -> None:
    require_seated(state, player)
    if player in state.out:
        raise IllegalMoveError(f"{player} nie może już podpowiadać przy tej literze.")


def slap_alone(state: State, player: str | None) -> Played:
    require_phase(state, Phase.THINKING)
    require_seated(state, player)
    return state, [Booed(player)]


def give_clue(state: State, move: GiveClue) -> Played:
    require_phase(state, Phase.THINKING)
    require_in(state, move.giver)
    giver = move.giver
    if giver is None and len(state.sides_in) == 1:
        giver = state.sides_in[0][0]
    return replace(state, clue=move.clue, giver=giver), [ClueGiven(giver, move.clue.text, move.clue.sure)]


def volunteer(state: State, guesser: str | None) -> Played:
    require_phase(state, Phase.VOLUNTEERING)
    require_seated(state, guesser)
    if guesser is not None and guesser == state.giver:
        raise IllegalMoveError("Nie można zgadywać własnej podpowiedzi.")
    return replace(state, volunteered=True, guesser=guesser), [Volunteered(guesser)]


def replay(state: State, reason: str) -> Played:
    require_phase(state, Phase.THINKING)
    return state, [Replayed(reason)]


def time_up(state: State) -> Played:
    require_phase(state, Phase.THINKING, Phase.VOLUNTEERING)
    if state.clue is None:
        return end_turn(state, LetterDiscarded(state.letter, Discard.TIME))
    return offer_second_chance(replace(state, used=(*state.used, state.clue)), ClueLapsed(state.clue.text))


def call_used_clue(state: State, reason: str) -> Played:
    require_phase(state, Phase.VOLUNTEERING, Phase.COUNTDOWN)
    return _rule(state, Result.FAILED, None, (), (Foul(CLUE_USED, reason),))


def answer(state: State, move: Answer) -> Played:
    require_phase(state, Phase.COUNTDOWN)
    if move.vote is Vote.TIED:
        result = Result.VOID
    elif move.match is Match.SAME and not move.fouls and move.vote is not Vote.REJECTED:
        result = Result.WON
    else:
        result = Result.FAILED
    unnamed = not move.words or (result is Result.WON and not move.words[0].sure)
    if move.match is Match.SAME and unnamed:
        raise IllegalMoveError("Najpierw powiedzcie, jakie padło hasło.")
    return _rule(state, result, move.match, move.words, move.fouls)


def _rule(
    state: State, result: Result, match: Match | None, words: tuple[Said, ...], fouls: tuple[Foul, ...]
) -> Played:
    assert state.clue is not None
    players = state.answering
    giver_alone = not state.in_teams and any(foul.code == CLUE_USED for foul in fouls)
    if len(players) < (1 if giver_alone else state.voices):
        raise IllegalMoveError("Najpierw powiedzcie, kto próbował.")
    out = () if result is not Result.FAILED else players[:1] if giver_alone else players
    won = () if result is not Result.WON else (1,) * len(players) if state.in_teams else (2, 1)
    points = dict(state.points)
    for player, gain in zip(players, won, strict=False):
        points[player] += gain
    after = replace(state, points=points, out=state.out | set(out), used=(*state.used, state.clue, *words))
    ruling = Ruling(
        standings=after.standings,
        result=result,
        players=players,
        clue=state.clue.text,
        words=tuple(word.text for word in words if word.sure),
        match=match,
        fouls=tuple(foul.code for foul in fouls),
        reasons=tuple(foul.reason for foul in fouls),
        points=won,
        out=out,
        may_guess=not state.in_teams,
    )
    return end_turn(after, ruling) if result is Result.WON else offer_second_chance(after, ruling)
