"""What the validator makes of an attempt. A word that was not heard for sure is never a foul."""

from dataclasses import dataclass

from referee.events.word import Match
from referee.games.word.moves import CLUE_USED, Foul, Said, Vote
from referee.games.word.state import State
from referee.host.word.attempt import Attempt
from referee.polish.validator import Code, Finding, Validator, Verdict

WORD_USED = "word_used"


@dataclass(frozen=True)
class Findings:
    fouls: tuple[Foul, ...] = ()
    doubts: tuple[Foul, ...] = ()
    """For the table to vote on."""
    suspect_clue: str | None = None
    """A likely reading of an unsure clue that would not be allowed."""
    perhaps_used: str | None = None
    """The clue, when an earlier word that was not heard for sure may have been the same."""
    guess_is_legal: bool = False
    """Of an answer that the referee is unsure of."""


def used_clue(clue: Said, state: State, validator: Validator) -> Foul | None:
    """The foul that cuts a countdown short."""
    fouls = validator.check_clue(clue.text, _surely_used(state)).fouls if clue.sure else ()
    return next((foul for foul in _fouls(fouls) if foul.code == CLUE_USED), None)


def examine(attempt: Attempt, before: State, validator: Validator) -> Findings:
    called = (attempt.used_clue,) if attempt.used_clue else ()
    if attempt.match not in (Match.SAME, None) or not attempt.words:
        return Findings(called)
    if attempt.match and attempt.vote in (Vote.ACCEPTED, Vote.TIED):
        return Findings()
    word, clue = attempt.words[0].text, attempt.clue
    verdict = _check(word, clue.text if clue.sure else None, before, validator)
    if attempt.match is None:
        return Findings(called, guess_is_legal=not verdict.fouls)
    found = (foul for foul in _fouls(verdict.fouls) if not called or foul.code != CLUE_USED)
    fouls = (*called, *found, *_repeated_answer(word, before, validator))
    if attempt.vote is Vote.REJECTED:
        code = verdict.doubts[0].code if verdict.doubts else Code.OFF_THEME
        return Findings(fouls or (Foul(code.value, f"Stół nie uznał hasła „{word}”."),))
    if fouls or attempt.clue_cleared:
        return Findings(fouls, _fouls(verdict.doubts))
    return Findings(
        doubts=_fouls(verdict.doubts),
        suspect_clue=_suspect_clue(word, clue, verdict, before, validator),
        perhaps_used=_perhaps_used(clue, before, validator),
    )


def _check(word: str, clue: str | None, state: State, validator: Validator) -> Verdict:
    letter, spelling = state.letter, state.theme.spelling
    if clue is None:
        verdict = validator.check_word(word, letter, spelling)
    else:
        used = _surely_used(state)
        verdict = validator.check(letter=letter, word=word, clue=clue, used=used, spelling=spelling)
    if spelling or not state.house_rules.check_theme:
        return verdict
    return verdict + validator.check_fit(word, state.theme.text, state.theme.examples)


def _suspect_clue(word: str, clue: Said, alone: Verdict, state: State, validator: Validator) -> str | None:
    for reading in () if clue.sure else clue.readings:
        verdict = _check(word, reading, state, validator)
        if verdict.fouls or set(verdict.doubts) - set(alone.doubts):
            return reading
    return None


def _perhaps_used(clue: Said, state: State, validator: Validator) -> str | None:
    unsure = [reading for said in state.used if not said.sure for reading in said.readings]
    again = (
        reading for reading in clue.readings if any(validator.same_lexeme(reading, old) for old in unsure)
    )
    return next(again, None)


def _repeated_answer(word: str, state: State, validator: Validator) -> tuple[Foul, ...]:
    banned = state.house_rules.ban_repeated_answers
    if banned and any(validator.same_lexeme(word, old) for old in _surely_used(state)):
        return (Foul(WORD_USED, f"Hasło „{word}” już padło w tej grze."),)
    return ()


def _surely_used(state: State) -> list[str]:
    return [said.text for said in state.used if said.sure]


def _fouls(findings: tuple[Finding, ...]) -> tuple[Foul, ...]:
    return tuple(Foul(finding.code.value, finding.reason) for finding in findings)
