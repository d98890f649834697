"""The word game's host: what it does with each intent."""

import itertools
from dataclasses import replace

from referee.events.common import Notice
from referee.games.word import moves
from referee.games.word.attempts import require_phase
from referee.games.word.rules import WORD_GAME
from referee.games.word.state import Phase
from referee.games.word.turns import situation
from referee.host import any_game, highlights, inputs
from referee.host.host import Begin, Script
from referee.host.inputs import Intent
from referee.host.word import (
    answers,
    ballots,
    cards,
    corrections,
    flow,
    house_rules,
    intents,
    lines,
    seats,
    texts,
)
from referee.host.word.commands import commands
from referee.host.word.lesson import start_lesson
from referee.host.word.notes import WordHost, has_real_cards
from referee.host.word.proceeding import forgetting, proceed
from referee.host.word.ruling import AboutAttempt, pending, strike_out
from referee.host.word.weighing import weigh
from referee.polish.inflection import counted

_MOST_SECONDS = 600.0
"""As for the house rule."""


def _obey(host: WordHost, intent: Intent) -> WordHost:
    match intent:
        case Begin():
            return _begin(host, intent)
        case intents.Slap():
            return flow.slap(host, intent.player)
        case intents.ClueComing():
            return host.noting(clue_coming=flow.expects(host, Phase.THINKING))
        case intents.NoClue():
            return flow.no_clue(host)
        case intents.Clue():
            return flow.give_clue(host, intent)
        case intents.TwoClues():
            return flow.two_clues(host, intent.givers)
        case intents.Answers():
            return flow.take_answers(host, intent)
        case intents.Chorus():
            return flow.take_chorus(host, intent)
        case intents.Ballot():
            return ballots.cast(host, intent)
        case intents.SwapTheme() if has_real_cards(host.record):
            return cards.OtherTheme().ask(_between_attempts(host))
        case intents.Remind():
            return any_game.remind(host.telling(*host.situation) if host.question else host)
        case intents.Tell():
            return host.telling(Notice(answers.tell(host, intent)))
        case inputs.Why():
            return any_game.remind(host) if pending(host) else host.telling(Notice(answers.why(host)))
        case intents.MoreTime():
            return _with_more_time(host, intent.seconds)
        case intents.LearnVoices():
            return start_lesson(host)
        case intents.Forget():
            told = Notice(f"Słowa „{intent.word}” nie ma już wśród słów uznanych przez stół.")
            return forgetting(host, intent.word).telling(told)
        case inputs.Pause() | inputs.MicrophoneLost() if _is_being_heard(host):
            return _as_any_game(strike_out(host, "Ta próba się nie liczy."), intent)
        case inputs.Undo():
            return _as_any_game(host.noting(readings=(), said_by=()), intent)
    if move := _table_move(host, intent):
        return _between_attempts(host).playing(move)
    return corrections.correct(host, intent) or _as_any_game(host, intent)


def _as_any_game(host: WordHost, intent: Intent) -> WordHost:
    return any_game.obey(host, intent, texts.HELP, texts.rules(host.state.in_teams), moves.EndGame())


def _with_more_time(host: WordHost, seconds: float) -> WordHost:
    require_phase(host.state, Phase.THINKING, Phase.VOLUNTEERING)
    if host.seconds_left is None:
        return host.telling(Notice("Gramy bez limitu czasu."))
    left = min(host.seconds_left + max(1.0, seconds), _MOST_SECONDS)
    return replace(host, seconds_left=left).telling(
        Notice(f"Macie {counted(round(left), 'sekunda', 'acc')}.")
    )


def _is_being_heard(host: WordHost) -> bool:
    """Such an attempt cannot be taken up again after a break."""
    return host.aloud and not host.state.settled and not pending(host)


def _begin(host: WordHost, begin: Begin) -> WordHost:
    asked_about = any(isinstance(topic, AboutAttempt) for topic in begin.topics)
    if _is_being_heard(host) and not asked_about:
        host = host.rewriting(host.record.last_settled(len(host.record.moves)), [])
    host = _as_any_game(host, begin)
    if host.state.clue and not host.question:
        host = flow.call_used_clue(host)  # A version 1 journal may end between a clue and its foul.
    if host.state.clue and not pending(host):
        return host.telling(Notice(f"Padła już podpowiedź „{host.state.clue.text}”."))
    return host


def _between_attempts(host: WordHost) -> WordHost:
    if pending(host):
        flow.require_ready(host)
    return host


def _table_move(host: WordHost, intent: Intent) -> moves.Move | None:
    state = host.state
    match intent:
        case intents.GivePoints():
            sides = (state.side_of(name) if name in state.players else (name,) for name in intent.players)
            return moves.AdjustPoints(tuple(dict.fromkeys(itertools.chain(*sides))), intent.points)
        case intents.SwapTheme():
            return moves.SetRound(host.notes.redeal(host.record))
        case intents.SetTheme():
            return cards.with_theme(state, intent.theme)
        case intents.SetLetter():
            return cards.with_letter(state, intent.letter)
        case intents.SkipLetter():
            return moves.SkipLetter()
        case intents.Leave():
            return seats.changed(host.record, leaving=intent.players)
        case intents.Join():
            return seats.changed(host.record, joining=intent.names)
        case intents.Substitute():
            return seats.changed(host.record, (intent.leaver,), (intent.newcomer,))
        case intents.Decide():
            return moves.DecidingLetter(
                "" if has_real_cards(host.record) else host.notes.another_letter(host.record)
            )
        case inputs.SetRule(WORD_GAME.name):
            return moves.SetHouseRules(house_rules.changed(state.house_rules, intent))
        case _:
            return None


WORD_SCRIPT = Script(
    commands,
    lines.read,
    _obey,
    proceed,
    situation,
    weigh,
    flow.time_up,
    saved_topics=(
        AboutAttempt,
        cards.OtherTheme,
        corrections.WhatWasSaid,
        corrections.ConfirmStrike,
        corrections.ConfirmRewind,
        any_game.ConfirmEnd,
    ),
    highlights=highlights.of_word_game,
    can_break_tie=lambda state: bool(state.tied),
)
