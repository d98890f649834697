"""The words that a search may find, sorted so that those with one beginning lie together."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

import numpy as np


class Lexicon:
    def __init__(self, words: Iterable[tuple[str, float]]) -> None:
        """Takes each word in its usual spelling, with its Zipf frequency."""
        spellings, zipfs = zip(*words, strict=True)
        lower = [word if word.islower() else word.lower() for word in spellings]
        order = sorted(range(len(lower)), key=lower.__getitem__)
        self._lower = [lower[place] for place in order]
        self._spellings = [spellings[place] for place in order]
        self._zipfs = np.array(zipfs, np.float32)[order]
        self.commonest = lru_cache(maxsize=50_000)(self._commonest)

    def _range(self, beginning: str) -> slice:
        start = bisect_left(self._lower, beginning)
        return slice(start, bisect_left(self._lower, beginning + "\uffff", start))

    def _commonest(self, beginning: str) -> float | None:
        """The highest frequency among the words that begin so, if any does."""
        zipfs = self._zipfs[self._range(beginning)]
        return float(zipfs.max()) if len(zipfs) else None

    def find(self, lower: str) -> tuple[str, float] | None:
        place = bisect_left(self._lower, lower)
        if place == len(self._lower) or self._lower[place] != lower:
            return None
        return self._spellings[place], float(self._zipfs[place])

    def most_common(self, beginning: str, count: int) -> list[tuple[str, float]]:
        span = self._range(beginning)
        places = span.start + np.argsort(-self._zipfs[span], kind="stable")[:count]
        return [(self._spellings[place], float(self._zipfs[place])) for place in places]
