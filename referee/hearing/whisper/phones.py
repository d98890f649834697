"""A second opinion on one voice's word, from the phones that the chorus network hears.

That network has met rooms and slaps and knows no words, so it errs differently from Whisper's decoder.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from referee.hearing.chorus.chances import Chances
from referee.hearing.chorus.phones import SILENCE
from referee.hearing.chorus.search import SEARCHED, common_lexicon, lexicon_for, unexplained
from referee.hearing.chorus.timing import fits_of
from referee.hearing.whisper.checkpoint import Floats

_WEIGHT = 0.4
"""Beside Whisper's score, until the fit weighs both. Chosen on voices that the network never met."""
_NO_MISFIT = 6.0
"""The fit that scores 0, as a guess does for which no phones were heard. `as_heard` was fitted with it."""
_WORST = -50.0
"""Stands for a text with more phones than the sound has room for."""
MOST_MISFIT = -6.0
"""Against the best fit. A borrowed word is not said as it is spelt, so the phones have no veto."""


class Phones:
    def __init__(self, seats: Floats) -> None:
        self._seats = seats
        quiet = np.full((1, len(seats)), SILENCE, np.intp)
        self._evidence = unexplained(seats, quiet, quiet)[0]

    def scores(self, texts: Sequence[str]) -> list[float]:
        """In nats. The right word has about -3."""
        fits = fits_of(self._seats, [[text, ""] for text in texts]) if texts else []
        return [_WEIGHT * (fitted - _NO_MISFIT) for fitted in fits]

    def scores_beside(self, texts: Sequence[str], own: str, others: Iterable[str]) -> list[float]:
        """For a voice behind which one of the `others` may be heard. In nats, 0 being the best text.

        `own` is its likeliest word. Any scrap of that would fit, if the whole were put down to a partner.
        """
        fits = np.array(fits_of(self._seats, [[text, ""] for text in texts]))
        scraps = [2 * len(text) < len(own) for text in texts]
        for other in others:
            beside = np.maximum(fits, fits_of(self._seats, [[text, other] for text in texts]))
            fits = np.where(scraps, fits, beside) if other == own else beside
        return [max(float(fitted), _WORST) for fitted in fits - fits.max()]

    def best(self, chances: Chances, count: int) -> list[str]:
        return chances.best(self._evidence, count)

    def likeliest(self, letter: str | None) -> list[str]:
        """Of the common words on any letter, and of the rarer ones too on this one."""
        words = []
        for lexicon, count in [(common_lexicon(), 6), *([(lexicon_for(letter), 3)] if letter else [])]:
            scores = SEARCHED * lexicon.scores(self._evidence) + lexicon.priors
            words += [lexicon.words[place].lower() for place in np.argsort(-scores)[:count]]
        return words
