"""A second opinion on one voice's word, from the phones that the chorus network hears.

That network has met rooms and slaps and knows no words, so it errs differently from Whisper's decoder.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from referee.hearing.chorus.chances import Chances
from referee.hearing.chorus.network import shipped_network
from referee.hearing.chorus.phones import SILENCE
from referee.hearing.chorus.search import common_lexicon, fit, fit_together, lexicon_for, unexplained
from referee.hearing.whisper.checkpoint import Floats
from referee.samples import Samples

# Chosen on voices that the network never met; those that it has met would bear twice as much.
_WEIGHT = 0.14
_WORST = -50.0
"""Stands for a text with more phones than the sound has room for."""


class Phones:
    def __init__(self, window: Samples, layers: Sequence[Floats], network: str = "chorus") -> None:
        self._seats = seats = shipped_network(network).listen(window, layers).seats
        quiet = np.full((1, len(seats)), SILENCE, np.intp)
        evidence = unexplained(seats, quiet, quiet)
        self._evidence = evidence - evidence.max(axis=2, keepdims=True)

    def scores(self, texts: Sequence[str]) -> list[float]:
        """In nats, 0 being a text that fits every frame."""
        if not texts:
            return []
        fits, _ = fit(texts, np.broadcast_to(self._evidence, (len(texts), *self._evidence.shape[1:])))
        return [max(_WEIGHT * float(fitted), _WORST) for fitted in fits]

    def scores_beside(self, texts: Sequence[str], others: Iterable[str]) -> list[float]:
        """For a voice behind which one of the `others` may be heard. In nats, 0 being the best text."""
        casts = [[[text] for text in texts], *([[text, other] for text in texts] for other in others)]
        fits = np.max([fit_together(self._seats, cast)[0] for cast in casts], axis=0)
        return [max(_WEIGHT * float(fitted), _WORST) for fitted in fits - fits.max()]

    def best(self, chances: Chances, count: int) -> list[str]:
        return chances.best(self._evidence[0], 2 * _WEIGHT, count)

    def likeliest(self, letter: str | None) -> list[str]:
        """Of the common words on any letter, and of the rarer ones too on this one."""
        words = []
        for lexicon, count in [(common_lexicon(), 6), *([(lexicon_for(letter), 3)] if letter else [])]:
            scores = 2 * _WEIGHT * lexicon.scores(self._evidence[0]) + lexicon.priors
            words += [lexicon.words[place].lower() for place in np.argsort(-scores)[:count]]
        return words
