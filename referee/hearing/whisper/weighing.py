"""From Whisper's scores of some guesses, the phones' and perhaps Parakeet's, to probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee.bundled import MODELS
from referee.hearing.chorus.weights import read_fit
from referee.hearing.engine import Heard
from referee.hearing.whisper.expectation import ON_THE_LETTER, Expectation
from referee.hearing.whisper.guesses import Guess, heard_as
from referee.hearing.whisper.phones import MOST_MISFIT
from referee.polish.sounds import pronounce

WEIGHTS = MODELS / "word_weights.json"

FAINTEST = -15.0
"""Against Parakeet's best, so that it has no veto on a borrowed word."""

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Weights:
    ranking: Sequence[float]
    """One for each column of `Opinions.marks`."""
    odds: Sequence[float]
    """One for each of `Opinions.signs`."""
    sure: float


@dataclass(frozen=True)
class Fits:
    """By `scripts/training/words.py`."""

    alone: Weights
    with_parakeet: Weights


@cache
def shipped_fits() -> Fits:
    return read_fit(WEIGHTS, Fits)


@dataclass(frozen=True)
class Opinions:
    guesses: Sequence[Guess]
    """Whisper's, with the phones' fit."""
    priors: Sequence[float]
    letter: str | None
    seconds: Sequence[float] = ()
    """Parakeet's log probability of each, if it was asked."""

    @staticmethod
    def of(guesses: Sequence[Guess], expectation: Expectation, seconds: Sequence[float] = ()) -> "Opinions":
        priors = [expectation.prior(guess.text.lower()) for guess in guesses]
        return Opinions(guesses, priors, expectation.letter, seconds)

    def marks(self) -> Numbers:
        """[guess, mark]. The letter goes with the models' scores, so that no fit lets it hide a foul."""
        on_letter = ON_THE_LETTER * np.array([one.text[0].lower() == self.letter for one in self.guesses])
        sounds, fits, lengths, several = np.array(
            [(one.sound, one.misfit, len(pronounce(one.spoken)), " " in one.text) for one in self.guesses]
        ).T
        fits = np.maximum(fits - fits.max(), MOST_MISFIT)
        marks = [sounds + on_letter, self.priors - on_letter, fits, lengths, several]
        if self.seconds:
            marks.append(np.maximum(self.seconds, max(self.seconds) + FAINTEST) + on_letter)
        return np.array(marks).T

    def signs(self, scores: Numbers) -> Numbers:
        """Of the best guess being right. A lead is not enough: the best of bad guesses can have one."""
        place = int(scores.argmax())
        lead = -np.logaddexp.reduce(np.append(np.delete(scores, place) - scores[place], -8))
        best, second = self.guesses[place], np.maximum(self.seconds[place : place + 1], FAINTEST)
        return np.array([1, lead, min(best.sound, 4), max(best.misfit, -9), *second])

    def heard(self, weights: Weights | None = None) -> Heard:
        if not self.guesses:
            return Heard()
        weights = weights or (shipped_fits().with_parakeet if self.seconds else shipped_fits().alone)
        scores = self.marks() @ weights.ranking
        ranked = [replace(self.guesses[at], score=float(scores[at])) for at in np.argsort(-scores)]
        return heard_as(ranked, float(self.signs(scores) @ weights.odds), weights.sure)
