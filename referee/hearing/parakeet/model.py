"""Which word Parakeet hears, and how well any other fits."""

import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from referee.hearing.parakeet.decoder import Branch, Decoder, Lattice
from referee.hearing.parakeet.encoder import FRAME, Encoder
from referee.hearing.whisper.build import padding_speech
from referee.hearing.whisper.search import Found, Guide, words_of
from referee.polish.text import capital
from referee.samples import Samples

LEAD_IN = "Żółta łódź, ciężki tankowiec."
"""What the padding's clip says."""

_LEVEL = 0.1
_WIDTH, _DEPTH, _TOKENS = 8, 12.0, 10
"""Of the beam: its hypotheses, how many nats below the best they may fall, and their length."""
_TOKENS_TRIED = 12 * _WIDTH


def _levelled(samples: Samples) -> Samples:
    """In whole frames, with the louder ones at one level."""
    frames = np.pad(samples, (0, -len(samples) % FRAME), mode="reflect").reshape(-1, FRAME)
    loud = float(np.quantile(frames.std(axis=1), 0.8))
    return np.asarray(frames.ravel() * (_LEVEL / max(loud, 1e-9)), np.float32)


class Parakeet:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._encoder, self._decoder = Encoder(folder, threads), Decoder(folder, threads)
        self._lead_in = _levelled(padding_speech())
        self._opening = self._decoder.having_read(self._decoder.spell(LEAD_IN) or ())
        spellings = self._decoder.spellings
        self._stops = [*(n for n, text in enumerate(spellings) if text in ".!?"), self._decoder.blank]

    def listen(self, samples: Samples) -> Lattice:
        """The model has no setting for the language, so it hears a Polish sentence first."""
        frames = self._encoder.encode(np.concatenate([self._lead_in, _levelled(samples)]))
        return Lattice(self._decoder, frames[len(self._lead_in) // FRAME :], self._opening)

    def search(self, lattice: Lattice, guide: Guide) -> Found:
        """The likeliest texts, in lower case, with their log probabilities."""
        found: Found = {}
        best = -math.inf
        alive: list[Branch] = [()]
        for _ in range(_TOKENS):
            lattice.grow(alive)
            scores = np.array([lattice.next_scores(branch) for branch in alive])
            for branch, row in zip(alive, scores, strict=True):
                if text := self._text(branch):
                    ended = found.setdefault(text, {})[branch] = float(np.logaddexp.reduce(row[self._stops]))
                    best = max(best, ended + guide.prior(text))
            scores[:, self._stops] = -np.inf
            ranks, places = {}, np.flatnonzero(np.isfinite(scores))
            for place in places[np.argsort(-scores.ravel()[places])[:_TOKENS_TRIED]].tolist():
                parent, token = divmod(place, scores.shape[1])
                longer = (*alive[parent], token)
                ranks[longer] = scores[parent, token] + guide.promise(self._text(longer))
            ranked = sorted(ranks, key=lambda branch: -ranks[branch])[:_WIDTH]
            if not (alive := [branch for branch in ranked if ranks[branch] > best - _DEPTH]):
                break
        return found

    def force(self, lattice: Lattice, texts: Iterable[str]) -> Found:
        """What `search` would give for these spellings, each with a capital and without."""
        spelt = [(text, self._decoder.spell(way)) for text in texts for way in (text, capital(text))]
        lattice.grow(branch for _, branch in spelt if branch)
        found: Found = {}
        for text, branch in spelt:
            if branch:
                ended = np.logaddexp.reduce(lattice.next_scores(branch)[self._stops])
                found.setdefault(text, {})[branch] = float(ended)
        return found

    def _text(self, branch: Branch) -> str:
        return " ".join(words_of("".join(self._decoder.spellings[token] for token in branch)))
