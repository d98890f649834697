"""What follows every input of the word game, so that no way of changing the game can leave it out."""

from dataclasses import replace

from referee.events.common import Event, GameOver
from referee.events.word import LetterDiscarded, Result, RoundStarted, Ruling, ThemeChanged, TurnStarted
from referee.games.word.moves import Answer
from referee.games.word.state import Phase
from referee.host.effects import Effect, ForgetWord, RememberWord, StartCounting, StopCounting
from referee.host.highlights import feat
from referee.host.word.cards import NextCard
from referee.host.word.flow import expects
from referee.host.word.notes import WordHost, validator_of
from referee.polish.themes import likely_answers


def proceed(before: WordHost, host: WordHost) -> WordHost:
    if host.record is not before.record:
        host = _with_words_learnt(before, _with_colour(_with_letter_told(before, host)))
    if host.record is not before.record or not expects(host, Phase.THINKING):
        host = host.noting(buzz=None, clue_coming=False)
    if host.state.phase is Phase.READING_CARDS and not host.question:
        host = NextCard().ask(host)
    if host.seconds_left is None:
        host = replace(host, seconds_left=host.state.time_limit)
    return _with_countdown(before, host)


def _with_letter_told(before: WordHost, host: WordHost) -> WordHost:
    was, now = before.state, host.state
    told = host.effects[len(before.effects) :]
    moved = (was.turns_played, was.letter, was.over) != (now.turns_played, now.letter, now.over)
    new_theme = was.theme.text != now.theme.text

    def is_news(event: Event) -> bool:
        if isinstance(event, RoundStarted):
            return new_theme and event not in told and ThemeChanged(event.theme) not in told
        if isinstance(event, GameOver):
            return (moved or was.standings != now.standings) and event not in told
        return (moved or new_theme) and [one for one in told if isinstance(one, TurnStarted)][-1:] != [event]

    host = host.telling(*filter(is_news, host.situation))
    return host.noting(letter_since=host.now) if moved else host


def _with_colour(host: WordHost) -> WordHost:
    """What the rules cannot know: a word for a lost letter, and whether a won one was a feat."""

    def coloured(effect: Effect) -> Effect:
        if isinstance(effect, Ruling) and effect.result is Result.WON:
            is_latest = isinstance(host.record.moves[-1], Answer)
            return replace(effect, feat=feat(host.record)) if is_latest else effect
        if isinstance(effect, LetterDiscarded) and not effect.example:
            return replace(effect, example=_example(host, effect.letter))
        return effect

    return replace(host, effects=tuple(map(coloured, host.effects)))


def _example(host: WordHost, letter: str) -> str:
    """A word that would have done on a lost letter, and that nobody has said."""
    state, same = host.state, validator_of(host).same_lexeme
    lost = (then for then in reversed(host.record.states) if then.turns_played < state.turns_played)
    theme = next(then.theme for then in lost if then.letter == letter)
    likely = likely_answers(theme.text, letter, theme.examples, theme.spelling)
    return next((word for word in likely if not any(same(word, said.text) for said in state.used)), "")


def _with_words_learnt(before: WordHost, host: WordHost) -> WordHost:
    """A word that a vote taught is remembered for as long as that vote stands."""
    was, now = (
        {
            move.words[0].text
            for move in one.record.moves
            if isinstance(move, Answer) and move.new_word and move.words
        }
        for one in (before, host)
    )
    for word in sorted(was - now):
        host = forgetting(host, word)
    for word in sorted(now - was):
        host = host.noting(own_words=(*host.notes.own_words, word)).telling(RememberWord(word))
    return host


def forgetting(host: WordHost, word: str) -> WordHost:
    kept = tuple(other for other in host.notes.own_words if other.lower() != word.lower())
    return host.noting(own_words=kept).telling(ForgetWord(word))


def _with_countdown(before: WordHost, host: WordHost) -> WordHost:
    due = expects(host, Phase.COUNTDOWN) or host.notes.clue_coming
    if before.notes.counting and not (due and host.notes.counting):
        # First of all, or it would cut short what there is to say.
        at = len(before.effects)
        host = replace(host, effects=(*host.effects[:at], StopCounting(), *host.effects[at:]))
    if due and not host.notes.counting:
        host = replace(host.telling(StartCounting()), seconds_left=host.state.time_limit)
    return host.noting(counting=due)
