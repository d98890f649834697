"""The course of an attempt: the slap, the clue, the volunteer and the answer."""

import math
from dataclasses import replace

from referee.errors import RefereeError
from referee.events.word import AnswerHeard, Buzzed, Match
from referee.games.word import moves
from referee.games.word.attempts import require_in, require_phase, require_seated
from referee.games.word.moves import Said
from referee.games.word.state import Phase
from referee.host.effects import Hush
from referee.host.inputs import Source
from referee.host.word import intents
from referee.host.word.attempt import Attempt, attempt_until
from referee.host.word.findings import used_clue
from referee.host.word.notes import Buzz, WordHost, validator_of
from referee.host.word.ruling import consider, strike_out
from referee.polish.text import words_in


def expects(host: WordHost, phase: Phase) -> bool:
    return host.state.phase is phase and not host.paused and not host.question


def require_ready(host: WordHost) -> None:
    host.require_unpaused()
    if host.question:
        raise RefereeError(f"Najpierw odpowiedzcie na pytanie. {host.question.prompt.message}")


def slap(host: WordHost, player: str | None) -> WordHost:
    source = host.given.source
    buzzer = source is Source.PHONE or (host.aloud and source is not Source.MICROPHONE)
    if buzzer and (host.state.phase is Phase.COUNTDOWN or host.notes.buzz or host.notes.clue_coming):
        return host  # The slower team's key.
    require_ready(host)
    if host.state.phase is Phase.VOLUNTEERING:
        return host.playing(moves.Volunteer(player))
    if buzzer and host.state.phase is Phase.THINKING:
        require_in(host.state, player)
        return host.noting(buzz=Buzz(player, host.now)).telling(Hush(), Buzzed(player))
    _, events = host.record.play(moves.SlapAlone(player))
    return host.noting(booed=True, buzz=None).telling(*events)


def no_clue(host: WordHost) -> WordHost:
    began = host.notes.clue_coming
    host = host.noting(buzz=None, clue_coming=False)
    return strike_out(host, "To nie była podpowiedź.") if began else host


def give_clue(host: WordHost, clue: intents.Clue) -> WordHost:
    if host.given.source is Source.MICROPHONE and (
        host.given.at < host.notes.letter_since or not expects(host, Phase.THINKING)
    ):
        return no_clue(host)  # The game moved on while the clue was being recognised.
    if clue.sure and not words_in(clue.text):
        return slap(host, clue.giver)
    require_ready(host)
    giver = clue.giver or (host.notes.buzz.player if host.notes.buzz else None)
    host = begin_attempt(host, Said(clue.text, clue.sure, clue.others), giver)
    if clue.volunteer and expects(host, Phase.VOLUNTEERING):
        return host.playing(moves.Volunteer(clue.volunteer.player))
    return host


def begin_attempt(host: WordHost, clue: Said, giver: str | None) -> WordHost:
    host = host.playing(moves.GiveClue(clue, giver))
    return call_used_clue(
        host.noting(
            buzzed=host.notes.buzz is not None, booed=False, ruled_at=-math.inf, readings=(), said_by=()
        )
    )


def two_clues(host: WordHost, givers: tuple[str | None, ...]) -> WordHost:
    require_ready(host)
    require_phase(host.state, Phase.THINKING)
    for giver in givers:
        require_in(host.state, giver)
    return strike_out(host, "Dwie podpowiedzi naraz. Powtarzamy.")


def call_used_clue(host: WordHost) -> WordHost:
    attempt = attempt_until(host.record, len(host.record.moves))
    foul = used_clue(attempt.clue, host.record.states[attempt.start], validator_of(host))
    return consider(host, replace(attempt, used_clue=foul)) if foul else host


def time_up(host: WordHost) -> WordHost:
    if host.state.phase is Phase.COUNTDOWN:
        return consider(host, _answered(host, Match.SILENCE, ()))
    return host.playing(moves.TimeUp())


def take_chorus(host: WordHost, chorus: intents.Chorus) -> WordHost:
    if not expects(host, Phase.COUNTDOWN):
        return host  # The table stopped the attempt while its answer was being judged.
    match = Match(chorus.outcome) if chorus.outcome in set(Match) else None
    attempt = _answered(host, match, chorus.words)
    attempt = replace(attempt, clue=chorus.clue or attempt.clue)
    if chorus.players is not None:
        attempt = replace(attempt, players=chorus.players)
    if not host.notes.buzzed and (match is Match.SILENCE or (match is Match.SOLO and not attempt.clue.sure)):
        # This is also how a stray knock in table talk sounds, so a name must confirm it.
        attempt = replace(attempt, players=())
    heard = AnswerHeard(
        chorus.outcome, tuple(word.text for word in chorus.words), chorus.readings, chorus.said_by
    )
    return consider(host.noting(readings=chorus.readings, said_by=chorus.said_by).telling(heard), attempt)


def take_answers(host: WordHost, answers: intents.Answers) -> WordHost:
    state, validator = host.state, validator_of(host)
    require_ready(host)
    require_phase(state, Phase.COUNTDOWN)
    speakers = [player for player, _ in answers.words]
    for speaker in speakers:
        require_seated(state, speaker)
    if len(set(speakers)) < len(speakers) or not speakers:
        raise RefereeError("Każdy podaje tylko jedno hasło.")
    # After an unnamed slap, the answers show who it was.
    known = state.answering or (state.side_of(speakers[0]) if state.in_teams else ())
    answering = tuple(dict.fromkeys((*known, *speakers)))
    if len(answering) > state.voices:
        raise RefereeError(f"{answering[state.voices]} nie odpowiada w tej próbie.")
    words = [word for _, word in answers.words if words_in(word)]
    if len(words) < state.voices:
        match = Match.SOLO if words else Match.SILENCE
    elif all(validator.same_answer(words[0], word) for word in words[1:]):
        # Of spellings that sound alike, the one that serves the players best is taken.
        best = min(
            words, key=lambda word: len(validator.check_word(word, state.letter, state.theme.spelling).fouls)
        )
        match, words = Match.SAME, [best]
    else:
        match = Match.DIFFERENT
    attempt = _answered(host, match, tuple(Said(word) for word in words))
    if state.in_teams or state.giver:
        attempt = replace(attempt, players=answering[: 1 if state.in_teams else 2])
    return consider(host, attempt)


def _answered(host: WordHost, match: Match | None, words: tuple[Said, ...]) -> Attempt:
    attempt = attempt_until(host.record, len(host.record.moves))
    return replace(attempt, answered=True, match=match, words=words)
