"""Weighs "all said this word" against "they said those words"."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from referee.hearing.chorus.network import Estimates
from referee.hearing.chorus.phones import SILENCE, is_sayable
from referee.hearing.chorus.search import Floats, Lexicon, fit, fit_together, lexicon_for, unexplained
from referee.polish.morphology import nominatives
from referee.polish.sounds import pronounce

Rescore = Callable[[Sequence[str]], Sequence[float]]
"""The speech engine's scores for words that it did not offer, on the scale of its guesses."""

# All of these were set by trial on simulated scenes.
_PHONES = 0.3
"""Neighbouring frames repeat one another's evidence, so their sum counts for only this much."""
_PRIOR = 0.8
"""What the words' log prior counts for beside it."""
_FEWER = 0.75
"""The probability of a missing voice from which fewer words are fitted."""
_FROM_LEXICON, _FROM_ENGINE, _PARTNERS = 5, 6, 4
"""Words tried: the phones' best, the engine's best, and the best second words for one of those."""


@dataclass(frozen=True)
class Guess:
    """The speech engine's reading of the chorus as one word."""

    text: str
    score: float
    """A log probability with its priors, up to a constant."""
    known: bool = True
    """Whether it is made of words that the dictionary or a hint has."""


@dataclass(frozen=True)
class Hypothesis:
    """What the voices may have said."""

    words: tuple[str, ...]
    """One for each voice."""
    fit: float
    """The log probability of the phones, up to a constant of the answer."""
    prior: float
    """The mean of the words' log priors."""

    @property
    def agrees(self) -> bool:
        return len(set(self.words)) == 1

    @property
    def score(self) -> float:
        return _PHONES * self.fit + _PRIOR * self.prior


@dataclass(frozen=True)
class Evidence:
    estimates: Estimates
    hypotheses: list[Hypothesis]
    """Best first. They have fewer words than expected if voices seem to be missing."""
    opinions: list[tuple[Hypothesis, Guess]]
    """Each agreeing hypothesis with the engine's opinion of its word."""


def gather(
    estimates: Estimates, guesses: Sequence[Guess], letter: str, expected: int, rescore: Rescore | None
) -> Evidence:
    fewer = estimates.count[1:expected]
    speaking = 1 + int(fewer.argmax()) if fewer.sum() > _FEWER else expected
    hypotheses = likely_hypotheses(estimates.seats, lexicon_for(letter), guesses, speaking)
    return Evidence(estimates, hypotheses, with_engine_scores(hypotheses, guesses, rescore))


def _best(lexicon: Lexicon, evidence: Floats, count: int) -> list[str]:
    scores = _PHONES * lexicon.scores(evidence) + _PRIOR * lexicon.priors
    return [lexicon.words[place] for place in np.argsort(-scores)[:count]]


class _Spellings:
    """Gives words that sound alike the first spelling met, so that they never count as different."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __call__(self, words: Sequence[str]) -> list[str]:
        spelled = (self._first.setdefault(pronounce(word), word) for word in words if is_sayable(word))
        return list(dict.fromkeys(spelled))


def likely_hypotheses(
    seats: Floats, lexicon: Lexicon, guesses: Sequence[Guess], voices: int
) -> list[Hypothesis]:
    """Those that agree and those in which one voice differs, best first."""
    quiet = np.full((1, len(seats)), SILENCE, np.intp)
    third = quiet if voices < 3 else None
    anyone, distinct = unexplained(seats, quiet if voices < 2 else None, third), _Spellings()
    heard = distinct([guess.text for guess in guesses[:_FROM_ENGINE]])
    found = distinct(_best(lexicon, anyone[0], _FROM_LEXICON))
    tried = [(word,) * voices for word in heard + found]
    if not tried:
        return []
    words = distinct(
        [guess.text for guess in guesses[:_FROM_ENGINE] if guess.known and " " not in guess.text]
    )
    for word in distinct(found[:1] + words[:1]) if voices > 1 else ():
        # Search for what the first word leaves unexplained, then for what that second word does.
        for _ in range(2):
            path = fit([word], anyone)[1]
            partners = distinct(_best(lexicon, unexplained(seats, path, third)[0], _PARTNERS))
            for other in partners + words[:3]:
                tried += [(word,) * (voices - 1) + (other,), (other,) * (voices - 1) + (word,)]
            word = next((partner for partner in partners if partner != word), word)
    tried = list({tuple(sorted(said)): said for said in tried}.values())
    fits = fit_together(seats, tried)[0] - np.log(seats.max(axis=2)).sum()
    weighed = (
        Hypothesis(said, float(fitted), sum(map(lexicon.prior, said)) / voices)
        for said, fitted in zip(tried, fits, strict=True)
    )
    return sorted(weighed, key=lambda hypothesis: -hypothesis.score)


def ending_margin(seats: Floats, word: str, voices: int) -> float:
    """By how much "kot" in every voice fits better than "koty" in one, which the network hardly notices."""
    forms = _Spellings()([word, *nominatives(word)])
    if len(forms) < 2:
        return math.inf
    fits = fit_together(seats, [(word,) * (voices - 1) + (form,) for form in forms])[0]
    return float(fits[0] - fits[1:].max())


def with_engine_scores(
    hypotheses: Sequence[Hypothesis], guesses: Sequence[Guess], rescore: Rescore | None
) -> list[tuple[Hypothesis, Guess]]:
    offered = {guess.text: guess for guess in guesses}
    agreeing = [one for one in hypotheses if one.agrees]
    if new := [one.words[0] for one in agreeing if one.words[0] not in offered][:3]:
        # A word that the engine never weighed is not known well enough to be sure of.
        worst = min((guess.score for guess in guesses), default=0.0)
        scores = rescore(new) if rescore else [worst] * len(new)
        offered |= {
            word: Guess(word, score, rescore is not None) for word, score in zip(new, scores, strict=True)
        }
    return [(one, offered[one.words[0]]) for one in agreeing if one.words[0] in offered]
