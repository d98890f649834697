"""The Whisper engine."""

import hashlib
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from referee.hearing import chorus
from referee.hearing.engine import Chorus, Heard, Outcome
from referee.hearing.voices import Voiceprint, timbre, voiceprint
from referee.hearing.voicing import speech_spans
from referee.hearing.whisper.checkpoint import Floats
from referee.hearing.whisper.decoder import Decoder, Tree
from referee.hearing.whisper.encoder import Encoder, Encoding
from referee.hearing.whisper.expectation import Expectation
from referee.hearing.whisper.guesses import as_heard
from referee.hearing.whisper.lexicon import Lexicon
from referee.hearing.whisper.phones import Phones
from referee.hearing.whisper.phrases import PhraseFinder
from referee.hearing.whisper.search import Search
from referee.hearing.whisper.words import WordFinder
from referee.polish.vocabulary import vocabulary
from referee.samples import RATE, Samples

LONGEST = 6.0
"""Seconds heard, from where speech begins."""

_MARGIN = 0.3
_REMEMBERED = 4
"""Utterances. One may be tried as a command and then as a word, and a clue is heard again later."""
_NOISE = -0.4
"""Whisper's log odds of speech, below which the detector was fooled by a knock."""
# The chorus network reads whisper-small's states, and not even those of a model tuned from it.
_SMALL_FINGERPRINT = "c10bc44f2bd94bdf"


@dataclass(frozen=True)
class _Utterance:
    window: Samples
    voiced: float
    """Seconds in which a voice sounds."""
    encoding: Encoding
    tree: Tree

    @property
    def layers(self) -> dict[int, Floats]:
        return {layer: self.encoding.layers[layer] for layer in chorus.LAYERS}


def speech_window(samples: Samples) -> tuple[Samples, float] | None:
    """The speech with a margin, and how many seconds of it are voice."""
    spans = speech_spans(samples)
    if not spans:
        return None
    start = spans[0][0]
    spans = [(begin, min(end, start + LONGEST)) for begin, end in spans if begin < start + LONGEST]
    window = samples[max(0, round((start - _MARGIN) * RATE)) : round((spans[-1][1] + _MARGIN) * RATE)]
    return window, sum(end - begin for begin, end in spans)


class WhisperEngine:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._encoder, self._decoder = Encoder(folder, threads), Decoder(folder, threads)
        self._lexicon = Lexicon(vocabulary())
        search = Search(self._decoder)
        self._words = WordFinder(search, self._lexicon)
        self._phrases = PhraseFinder(search, self._words)
        self.is_small = (
            hashlib.sha256(self._decoder.positions.tobytes()).hexdigest().startswith(_SMALL_FINGERPRINT)
        )
        self._recent: deque[tuple[Samples, _Utterance | None]] = deque(maxlen=_REMEMBERED)

    def _listen(self, samples: Samples) -> _Utterance | None:
        for earlier, utterance in self._recent:
            if np.array_equal(earlier, samples):
                return utterance
        utterance = None
        if speech := speech_window(np.nan_to_num(samples)):
            encoding = self._encoder.encode(speech[0])
            utterance = _Utterance(*speech, encoding, self._decoder.listen(encoding.state))
        self._recent.append((samples.copy(), utterance))
        return utterance

    def hear_word(self, samples: Samples, letter: str | None = None, hints: Sequence[str] = ()) -> Heard:
        utterance = self._listen(samples)
        if utterance is None or utterance.tree.speech_odds() < _NOISE:
            return Heard()
        phones = Phones(utterance.window, utterance.layers) if self.is_small else None
        expectation = Expectation(self._lexicon, letter, hints)
        guesses = self._words.guesses(utterance.tree, expectation, phones=phones, voiced=utterance.voiced)
        return as_heard(guesses)

    def hear_phrase(self, samples: Samples, phrases: Sequence[str], letter: str | None = None) -> Heard:
        utterance = self._listen(samples) if phrases else None
        if utterance is None or utterance.tree.speech_odds() < _NOISE:
            return Heard()
        return self._phrases.hear(utterance.tree, utterance.voiced, phrases, letter)

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        utterance = self._listen(samples) if self.is_small else None
        return voiceprint(timbre(utterance.encoding.layers)) if utterance else None

    def judge(
        self, samples: Samples, letter: str, voices: int, together: float = 0.4, hints: Sequence[str] = ()
    ) -> Chorus:
        utterance = self._listen(samples)
        if utterance is None:
            if not self.is_small:
                return Chorus(Outcome.SILENCE)
            # The detector can miss a word that is nearly all hiss, such as "trzy", and silence loses a turn.
            window = np.nan_to_num(samples[: round(LONGEST * RATE)])
            states = self._encoder.encode(window).layers
            layers = {layer: states[layer] for layer in chorus.LAYERS}
            return chorus.rule_with_encoder(window, layers, [], letter, voices, together)
        window, tree, expectation = (
            utterance.window,
            utterance.tree,
            Expectation(self._lexicon, letter, hints),
        )
        if not self.is_small:
            heard = as_heard(self._words.guesses(tree, expectation))
            return chorus.rule_without_encoder(window, heard, voices, together)
        # The chorus has its own, cheaper way to find the words that the beam dropped.
        guesses = self._words.guesses(tree, expectation, widen=False)
        return chorus.rule_with_encoder(
            window,
            utterance.layers,
            [chorus.Guess(guess.text, guess.score, guess.known) for guess in guesses],
            letter,
            voices,
            together,
            partial(self._words.rescore, tree, expectation),
        )
