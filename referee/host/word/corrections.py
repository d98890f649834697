"""The commands that put a ruling right. Each changes what is known of an attempt, which is ruled again."""

from dataclasses import replace

from referee.errors import RefereeError
from referee.events.common import About
from referee.events.word import Match, Result, Ruling
from referee.games.word.moves import GiveClue, Move, Replay, Said, Volunteer
from referee.games.word.turns import situation
from referee.host.any_game import play_on
from referee.host.grammar import Grammar, Patterns
from referee.host.inputs import CANCEL, YES, Intent, Reply
from referee.host.questions import Prompt, Topic
from referee.host.word import intents
from referee.host.word.amending import amending, later_letters
from referee.host.word.attempt import Attempt, is_under_way, last_attempt
from referee.host.word.flow import begin_attempt
from referee.host.word.notes import WordHost, validator_of
from referee.host.word.ruling import consider, pending, strike_out
from referee.polish.text import words_in

_FRESH_SECONDS = 20.0
"""A ruling takes a few of these to announce."""

_NEVER_MIND: Patterns[Intent] = {lambda: CANCEL: ("(tak|nie|nikt|nic)",)}
_RIGHT_WORD: Grammar[Intent] = Grammar(
    {
        intents.CorrectWord: ("(to było|hasło|) *",),
        intents.CorrectClue: ("podpowiedź (to|) *",),
        intents.CallMiss: ("pudło",),
    },
    _NEVER_MIND,
)
_RIGHT_CLUE: Grammar[Intent] = Grammar(
    {intents.CorrectClue: ("(to było|podpowiedź|podpowiedź to|) *",)}, _NEVER_MIND
)


class WhatWasSaid(Topic, frozen=True):
    def ask(self, host: WordHost) -> WordHost:
        if _latest(host).answered:
            message = "Przepraszam. Jakie padło hasło?"
            prompt = Prompt(About.MISHEARD, message, {"pudło": intents.CallMiss()}, _RIGHT_WORD)
        else:
            prompt = Prompt(About.MISHEARD, "Przepraszam. Jaka była podpowiedź?", replies=_RIGHT_CLUE)
        return host.asking(self, replace(prompt, reminders=1, gives_up=True))

    def take(self, host: WordHost, reply: Reply) -> WordHost:
        return play_on(host)


class ConfirmStrike(Topic, frozen=True):
    reason: str

    def ask(self, host: WordHost) -> WordHost:
        letter = host.record.states[_latest(host).start].letter.upper()
        message = f"Czy skreślić ostatnią próbę, na literę {letter}?"
        return host.asking(self, Prompt.yes_or_no(About.STRIKE, message))

    def take(self, host: WordHost, reply: Reply) -> WordHost:
        return strike_out(host, self.reason, _latest(host)) if reply == YES else play_on(host)


class ConfirmRewind(Topic, frozen=True):
    clue: str

    def ask(self, host: WordHost) -> WordHost:
        attempt = _latest(host)
        letter = host.record.states[attempt.start].letter.upper()
        lost = ", ".join(later_letters(host.record, attempt)).upper()
        message = (
            f"Ta podpowiedź padła przy literze {letter}. Jeśli do niej wrócimy, przepadnie to, co było "
            f"później, i od nowa zagramy: {lost}. Wracamy?"
        )
        return host.asking(self, Prompt.yes_or_no(About.REWIND, message))

    def take(self, host: WordHost, reply: Reply) -> WordHost:
        return _give_clue_again(host, _latest(host), self.clue) if reply == YES else play_on(host)


def correct(host: WordHost, intent: Intent) -> WordHost | None:
    """None for an intent that is no correction."""
    match intent:
        case intents.StrikeOut():
            reason = "Dobrze, to nie była podpowiedź." if intent.no_clue else "Powtarzamy próbę."
            return _strike_out(host, reason)
        case intents.CallUsed():
            return consider(host, _latest(host).with_used_clue())
        case intents.Misheard():
            return WhatWasSaid().ask(host)
        case intents.CorrectWord():
            return _correct_word(host, _a_word(intent.word))
        case intents.CorrectClue():
            return _correct_clue(host, _a_word(intent.clue))
        case intents.CorrectPlayers() if intent.players:
            return _correct_players(host, intent)
        case intents.CallMiss():
            attempt = _answered(host)
            return consider(host, attempt.as_miss() if attempt.match in (None, Match.SAME) else attempt)
        case intents.CallHit():
            return _reopen(host)
        case intents.Appeal():
            return _appeal(host)
        case intents.Object():
            return _object(host)
        case _:
            return None


def _a_word(text: str) -> str:
    if not words_in(text):
        raise RefereeError("Nie widzę tu żadnego słowa. Podajcie je jeszcze raz.")
    return text


def _latest(host: WordHost, ruled: bool = False) -> Attempt:
    attempt = pending(host) or last_attempt(host.record, ruled)
    if attempt is None:
        raise RefereeError("Nie było jeszcze żadnej próby, więc nie ma czego poprawiać.")
    return attempt


def _answered(host: WordHost) -> Attempt:
    attempt = _latest(host, ruled=True)
    if not attempt.answered:
        raise RefereeError("W ostatniej próbie nie padło hasło. Możecie powiedzieć: „Sędzio, powtórka”.")
    return attempt


def _strike_out(host: WordHost, reason: str) -> WordHost:
    """The table may mean a muddle that was never an attempt, so an old ruling needs a "tak"."""
    if (host.notes.booed or host.notes.clue_coming) and not pending(host):
        return strike_out(host.noting(booed=False, clue_coming=False), reason)
    attempt = _latest(host)
    if pending(host) or not host.state.settled or host.now - host.notes.ruled_at <= _FRESH_SECONDS:
        return strike_out(host, reason, attempt)
    return ConfirmStrike(reason).ask(host)


def _reopen(host: WordHost) -> WordHost:
    """A miss was a hit. The word of a miss is only a guess, so it is asked about."""
    attempt = _answered(host)
    if attempt.match is Match.SAME:
        raise RefereeError(
            "Też słyszałem jedno hasło. Jeśli było inne, powiedzcie: „Sędzio, źle usłyszałeś”."
        )
    return consider(host, replace(attempt, match=None))


def _appeal(host: WordHost) -> WordHost:
    """A foul goes to the vote, and a miss is asked about again."""
    if last_ruling(host).result is Result.WON:
        raise RefereeError("Ostatnie hasło jest już uznane.")
    return _object(host) if _answered(host).match is Match.SAME else _reopen(host)


def last_ruling(host: WordHost) -> Ruling:
    attempt = last_attempt(host.record, ruled=True)
    if attempt is None:
        raise RefereeError("Jeszcze niczego nie rozstrzygałem.")
    _, events = host.record.rewrite(attempt.start, host.record.moves[attempt.start : attempt.stop])
    return next(event for event in events if isinstance(event, Ruling))


def _correct_word(host: WordHost, word: str) -> WordHost:
    attempt, same = _answered(host), validator_of(host).same_answer
    one_of_them = attempt.match is Match.DIFFERENT and any(same(word, said.text) for said in attempt.words)
    corrected = attempt.with_word(word)
    if attempt.match not in (None, Match.SAME) and not one_of_them:
        # The right word does not yet say that everyone said it, and in time.
        corrected = replace(corrected, match=None)
    return consider(host, corrected)


def _correct_clue(host: WordHost, clue: str) -> WordHost:
    attempt = _latest(host)
    if attempt.answered:
        return consider(
            host, replace(attempt, clue=Said(clue), used_clue=None, clue_cleared=False, vote=None)
        )
    if later_letters(host.record, attempt):
        return ConfirmRewind(clue).ask(host)
    return _give_clue_again(host, attempt, clue)


def _give_clue_again(host: WordHost, attempt: Attempt, clue: str) -> WordHost:
    """The table is told first if that takes the game back to another letter."""
    was, struck = host.state, amending(host, attempt, [Replay("")], rewind=True).record
    host = replace(host, record=struck, questions=(), paused=False).noting(counting=False)
    if was.turns_played != host.state.turns_played:
        host = host.telling(*situation(host.state, with_theme=was.theme != host.state.theme))
    giver = next(iter(attempt.players), None)
    return begin_attempt(host, Said(clue), giver)


def _correct_players(host: WordHost, said: intents.CorrectPlayers) -> WordHost:
    attempt, named = _latest(host), said.players
    before = host.record.states[attempt.start]
    if said.guesser_only and not before.in_teams:
        if not attempt.players:
            raise RefereeError("Powiedzcie najpierw, kto podpowiadał.")
        named = (attempt.players[0], *named)
    if attempt.answered or attempt.used_clue:
        return consider(host, replace(attempt, players=()).with_players(before, named))
    if not is_under_way(attempt, host.record):
        raise RefereeError("Ta podpowiedź przepadła, więc nie ma znaczenia, kto ją dał.")
    guesser = next(iter(named[1:]), host.state.guesser)
    made: list[Move] = [GiveClue(attempt.clue, named[0])]
    return host.rewriting(attempt.start, [*made, Volunteer(guesser)] if host.state.volunteered else made)


def _object(host: WordHost) -> WordHost:
    attempt = _answered(host)
    if attempt.match is not Match.SAME:
        raise RefereeError(
            "Głosuje się nad wspólnym hasłem. Jeśli padło, powiedzcie: „Sędzio, źle usłyszałeś”."
        )
    return consider(host, replace(attempt, objected=True, clue_cleared=True, vote=None))
