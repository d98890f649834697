"""The Whisper engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.hearing.engine import Chorus, Heard, Outcome
from referee.hearing.voicing import speech_spans
from referee.hearing.whisper.decoder import Decoder, Tree
from referee.hearing.whisper.encoder import Encoder, Encoding
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.lexicon import Lexicon
from referee.hearing.whisper.phrases import PhraseFinder
from referee.hearing.whisper.search import Search
from referee.hearing.whisper.words import WordFinder, as_heard
from referee.polish.vocabulary import vocabulary
from referee.samples import RATE, Samples

LONGEST = 6.0
"""Seconds heard, from where speech begins."""

_MARGIN = 0.3


@dataclass(frozen=True)
class _Utterance:
    window: Samples
    encoding: Encoding
    tree: Tree


def speech_window(samples: Samples) -> Samples | None:
    """The speech with a margin, if there is any."""
    spans = speech_spans(samples)
    if not spans:
        return None
    start = spans[0][0]
    end = min(max(stop for begin, stop in spans if begin < start + LONGEST), start + LONGEST)
    return samples[max(0, round((start - _MARGIN) * RATE)) : round((end + _MARGIN) * RATE)]


class WhisperEngine:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._encoder, self._decoder = Encoder(folder, threads), Decoder(folder, threads)
        self._lexicon = Lexicon(vocabulary())
        search = Search(self._decoder)
        self._words = WordFinder(search, self._lexicon)
        self._phrases = PhraseFinder(search, self._words)
        self._last: tuple[Samples, _Utterance | None] | None = None

    def _listen(self, samples: Samples) -> _Utterance | None:
        """The same samples are often tried as a command and then as a word, so the last are remembered."""
        last = self._last
        if last is not None and np.array_equal(last[0], samples):
            return last[1]
        utterance = None
        if (window := speech_window(np.nan_to_num(samples))) is not None:
            encoding = self._encoder.encode(window)
            utterance = _Utterance(window, encoding, self._decoder.listen(encoding.state))
        self._last = samples.copy(), utterance
        return utterance

    def hear_word(self, samples: Samples, letter: str | None = None, hints: Sequence[str] = ()) -> Heard:
        utterance = self._listen(samples)
        if utterance is None:
            return Heard()
        return as_heard(self._words.guesses(utterance.tree, Expectation(self._lexicon, letter, hints)))

    def hear_phrase(self, samples: Samples, phrases: Sequence[str], letter: str | None = None) -> Heard:
        utterance = self._listen(samples) if phrases else None
        return Heard() if utterance is None else self._phrases.hear(utterance.tree, phrases, letter)

    def judge(
        self, samples: Samples, letter: str, voices: int, together: float = 0.4, hints: Sequence[str] = ()
    ) -> Chorus:
        heard = self.hear_word(samples, letter, hints)
        return Chorus(Outcome.UNSURE, heard, (heard.text,)) if heard.text else Chorus(Outcome.SILENCE)
