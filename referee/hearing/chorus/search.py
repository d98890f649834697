"""Fits words to the phones that the network heard.

The network says which states sound in a frame, not whose they are. So one voice is fitted at a time,
to whatever the others leave unexplained.
"""

import gzip
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from referee.bundled import MODELS
from referee.hearing.chorus.phones import SILENCE, STATES, chain_of, states_of
from referee.polish.sounds import PHONES, pronounce_all

Floats = NDArray[np.float32]
Paths = NDArray[np.intp]
"""[hypothesis, frame]: one voice's state."""

WORDS = MODELS / "chorus_words.txt.gz"
"""Lines of a letter, a log prior, the words that have both, and after a tab their phones."""

SEARCHED = 0.25
"""What each frame counts for against a word's prior, in a search for one voice's word. Set by trial."""

_NEVER = np.float32(-1e9)
"""The log of an impossible path. It is finite, so that such scores can still be subtracted."""
_FLOOR = np.float32(1e-12)
"""Keeps the log of a probability finite."""
_NEXT, _PREVIOUS = [1, 2, 0], [2, 0, 1]
_CODES: dict[int, str] = defaultdict(
    str,
    {ord(phone): "".join(map(chr, states_of(phone))) for phone in PHONES}
    | {ord("<"): chr(STATES) + chr(SILENCE), ord(">"): chr(SILENCE)},
)
"""Spells phones as their states, a character for each, and drops foreign letters."""
_COMMON = 2.0
"""The prior that the 35,000 commonest words have."""


def unexplained(seats: Floats, second: Paths | None, third: Paths | None) -> Floats:
    """[hypothesis, frame, state]: the log probability of one voice's state, given the other two's paths.

    `seats` is [frame, seat, state]. Nobody knows which voice has which seat, so this sums over all six ways
    to seat three voices. Each way is a product of three probabilities: of this voice's state in its seat, of
    the second voice's in another, and of the third's in the last. A voice without a path may be in any state,
    so its factor is 1. A voice that is absent has a path of silence.
    """
    frames = np.arange(len(seats))
    anything = np.ones((1, *seats.shape[:2]), np.float32)
    # [hypothesis, frame, seat]: the probability that the seat holds that voice's state.
    two, three = (anything if path is None else seats[frames, :, path] for path in (second, third))
    return np.asarray(np.log(np.einsum("hfk,fks->hfs", elsewhere(two, three), seats) + _FLOOR), np.float32)


def elsewhere(two: Floats, three: Floats) -> Floats:
    """For each seat, which is the last axis, the two ways for these voices to take the other two."""
    return two[..., _NEXT] * three[..., _PREVIOUS] + two[..., _PREVIOUS] * three[..., _NEXT]


def fit(words: Sequence[str], evidence: Floats) -> tuple[Floats, Paths]:
    """Each word's best score and path through its own evidence."""
    spelled = list(map(chain_of, words))
    rows, frames = np.arange(len(words)), evidence.shape[1]
    chains = np.zeros((len(words), max(map(len, spelled))), np.intp)
    for chain, states in zip(chains, spelled, strict=True):
        chain[: len(states)] = states
    scores = np.take_along_axis(evidence, chains[:, None], axis=2).swapaxes(0, 1)
    totals = np.full((frames + 1, len(words), chains.shape[1] + 1), _NEVER)
    totals[0, :, 1] = 0
    for frame in range(frames):
        totals[frame + 1, :, 1:] = np.maximum(totals[frame, :, 1:], totals[frame, :, :-1]) + scores[frame]
    place = np.array([len(states) - 1 for states in spelled])
    best = totals[frames, rows, place + 1]
    advanced = totals[:, :, :-1] > totals[:, :, 1:]
    places = np.empty((len(words), frames), np.intp)
    for frame in reversed(range(frames)):
        places[:, frame] = place
        place = place - advanced[frame, rows, place]
    return best, np.take_along_axis(chains, places, axis=1)


class Lexicon:
    """Words laid end to end as one chain of states, so that thousands are scored in one pass."""

    def __init__(self, priors: Mapping[str, float], phones: Sequence[str] | None = None) -> None:
        self.words, self.priors = list(priors), np.array(list(priors.values()), np.float32)
        self._by_word = priors
        sounds = phones or pronounce_all(self.words)
        # A state past the last is a wall, which keeps a path from running on into the next word.
        chain = "".join(f"<{word}>" for word in sounds).translate(_CODES) + chr(STATES)
        self._states = np.frombuffer(chain.encode("ascii"), np.uint8).astype(np.intp)
        self._walls = np.flatnonzero(self._states == STATES)

    def prior(self, word: str) -> float:
        """Words beyond the list get 0, a little less than any on it."""
        return self._by_word.get(word, 0.0)

    def scores(self, evidence: Floats) -> Floats:
        """Every word's best score through [frame, state]."""
        totals, before = np.full(len(self._states), _NEVER), np.full(len(self._states), _NEVER)
        before[self._walls[:-1] + 1] = 0
        for frame in np.pad(evidence, ((0, 0), (0, 1)), constant_values=_NEVER):
            np.maximum(before[1:], before[:-1], out=totals[1:])
            totals += frame.take(self._states, mode="wrap")
            totals, before = before, totals
        return before[self._walls[1:] - 1]


@cache
def _word_lines() -> list[str]:
    return gzip.decompress(WORDS.read_bytes()).decode().splitlines()


def _lexicon(wanted: Callable[[str, float], bool]) -> Lexicon:
    priors: dict[str, float] = {}
    phones: list[str] = []
    for line in _word_lines()[1:]:
        letter, prior, rest = line.split(" ", 2)
        if wanted(letter, float(prior)):
            words, sounds = rest.split("\t")
            priors |= dict.fromkeys(words.split(), float(prior))
            phones += sounds.split(" ")
    return Lexicon(priors, phones)


@lru_cache(maxsize=4)
def lexicon_for(letter: str) -> Lexicon:
    return _lexicon(lambda first, _: first == letter.lower())


@cache
def common_lexicon() -> Lexicon:
    return _lexicon(lambda _, prior: prior >= _COMMON)
