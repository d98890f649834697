"""From two models' scores of the same guesses to probabilities."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee.bundled import MODELS
from referee.hearing.engine import Heard, Reading
from referee.hearing.whisper.expectation import ON_THE_LETTER
from referee.hearing.whisper.guesses import Guess

WEIGHTS = MODELS / "second_opinion.json"

_FAINTEST, _MOST_MISFIT = -15.0, -6.0
"""Against Parakeet's best and the phones' best. Neither has a veto on a borrowed word."""
_READINGS = 6

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Weights:
    """Fitted by `scripts/training/second_opinion.py`."""

    ranking: Sequence[float]
    """One for each column of `Opinions.marks`."""
    odds: Sequence[float]
    """One for each of `Opinions.signs`."""
    sure: float


@cache
def shipped_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS.read_bytes()))


@dataclass(frozen=True)
class Opinions:
    guesses: Sequence[Guess]
    """Whisper's."""
    seconds: Sequence[float]
    """Parakeet's log probability of each."""
    priors: Sequence[float]
    letter: str | None

    def marks(self) -> Numbers:
        """[guess, mark]: Whisper's score, Parakeet's, the prior and the phones' fit.

        The letter goes with the two scores, so that no fit can make it outweigh a foul that both hear.
        """
        on_letter = ON_THE_LETTER * np.array([one.text[0].lower() == self.letter for one in self.guesses])
        sounds, fits = np.array([(one.sound, one.misfit) for one in self.guesses]).T
        seconds = np.maximum(self.seconds, max(self.seconds) + _FAINTEST)
        fits = np.maximum(fits - fits.max(), _MOST_MISFIT)
        return np.array([sounds + on_letter, seconds + on_letter, self.priors - on_letter, fits]).T

    def signs(self, scores: Numbers) -> Numbers:
        """Of the best guess being right. A lead is not enough: the best of bad guesses can have one."""
        best = int(scores.argmax())
        lead = -np.logaddexp.reduce(np.append(np.delete(scores, best) - scores[best], -8))
        return np.array([1, lead, min(self.guesses[best].sound, 4), max(self.seconds[best], _FAINTEST)])

    def heard(self, weights: Weights) -> Heard:
        scores = self.marks() @ weights.ranking
        signs = self.signs(scores)
        chance = 1 / (1 + math.exp(min(-float(signs @ weights.odds), 50)))
        best, *others = np.argsort(-scores)[:_READINGS].tolist()
        readings = [Reading(self.guesses[best].text, chance)]
        for other in others:
            behind = math.exp(scores[other] - scores[best])
            share = min(chance * behind, (1 - chance) * behind * math.exp(signs[1]))
            readings.append(Reading(self.guesses[other].text, share))
        return Heard(tuple(readings), self.guesses[best].known and chance >= weights.sure)
