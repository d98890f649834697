"""How likely each word is as the answer, before anything is heard."""

import math
from collections.abc import Mapping

import numpy as np

from referee.hearing.chorus.phones import is_sayable
from referee.hearing.chorus.search import SEARCHED, Floats, Lexicon, lexicon_for

_MOST_LISTED = 0.75
"""That a long list holds the answer. Lists held 88% of model-written answers; players will stray more."""
_HALF_AT = 4
"""A list of this many words has half of that chance."""


class Chances:
    """Log probabilities. `likely` weighs the theme's likely answers, which are a prior and never a wall."""

    def __init__(self, letter: str, likely: Mapping[str, float]) -> None:
        self._common = lexicon_for(letter)
        own = {
            w.lower(): weight
            for w, weight in likely.items()
            if is_sayable(w) and w[0].lower() == letter.lower()
        }
        share = _MOST_LISTED * len(own) / (len(own) + _HALF_AT)
        self._listed = {word: math.log(share * weight / sum(own.values())) for word, weight in own.items()}
        self._rest = math.log(1 - share) - float(np.logaddexp.reduce(self._common.priors, initial=0))
        self._offered = Lexicon({w: self.of(w, self._common.prior(w)) for w in likely if w.lower() in own})

    def is_listed(self, word: str) -> bool:
        return word.lower() in self._listed

    def of(self, word: str, prior: float | None = None) -> float:
        """`prior` is on the scale of the chorus's own list of words, for a word that it may lack."""
        usual = self._rest + (self._common.prior(word) if prior is None else prior)
        return float(np.logaddexp(usual, self._listed.get(word.lower(), -math.inf)))

    def best(self, evidence: Floats, count: int) -> list[str]:
        """The likeliest words, given the log probabilities of [frame, state]."""
        words = self._common.words + self._offered.words
        scores = np.r_[
            SEARCHED * self._common.scores(evidence) + self._common.priors + self._rest,
            SEARCHED * self._offered.scores(evidence) + self._offered.priors,
        ]
        # A listed word may stand there twice.
        return list(dict.fromkeys(words[place] for place in np.argsort(-scores)[: 2 * count]))[:count]
