"""Vosk's library, with its traps fenced off."""

import contextlib
import functools
import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from referee.samples import RATE, Samples

Transcripts = dict[str, float]
"""Texts, best first, with probabilities that add up to 1. The empty text stands for no words."""

_ALTERNATIVES = 10
_QUIET = -3


class VoskModel:
    """Raises a bare `Exception`, as Vosk does, if the folder holds no model."""

    def __init__(self, folder: Path) -> None:
        import vosk

        vosk.SetLogLevel(_QUIET)
        self._vosk = vosk
        if str(folder).isascii():
            self._model = vosk.Model(str(folder))
        else:
            # On Windows, Vosk cannot open a path with a letter such as ł in it.
            with contextlib.chdir(folder):
                self._model = vosk.Model(".")
        # Changing a decoder's grammar can abort the process, so each grammar has a decoder of its own.
        self._decoder = functools.lru_cache(maxsize=8)(self._new_decoder)
        self._free = self._new_decoder(())

    def knows(self, text: str) -> bool:
        """Whether the model has every word. It would silently drop the others from a grammar."""
        return bool(text.split()) and all(
            self._model.vosk_model_find_word(word) >= 0 for word in text.split()
        )

    def transcribe(self, samples: Samples) -> Transcripts:
        return self._decode(self._free, samples)

    def choose(self, samples: Samples, texts: Iterable[str]) -> Transcripts:
        """Among the texts that the model knows. It may also recombine their words, and it always chooses."""
        grammar = tuple(sorted(text for text in set(texts) if self.knows(text)))
        return self._decode(self._decoder(grammar), samples) if grammar else {}

    def _new_decoder(self, grammar: tuple[str, ...]) -> Any:
        # Vosk's parser does not decode escapes, so Polish letters must stay as they are.
        closed = [json.dumps(grammar, ensure_ascii=False)] if grammar else []
        decoder = self._vosk.KaldiRecognizer(self._model, RATE, *closed)
        decoder.SetMaxAlternatives(_ALTERNATIVES)
        return decoder

    @staticmethod
    def _decode(decoder: Any, samples: Samples) -> Transcripts:
        scaled = samples * (16_000 / max(1e-4, float(np.abs(samples).max(initial=0))))
        decoder.AcceptWaveform(scaled.astype(np.int16).tobytes())
        # With alternatives, a "confidence" is a log score in the hundreds, which means something only
        # beside the others.
        alternatives = json.loads(decoder.FinalResult()).get("alternatives", [])
        best = max((alternative["confidence"] for alternative in alternatives), default=0.0)
        weights: Transcripts = {}
        for alternative in alternatives:
            text = " ".join(word for word in alternative["text"].split() if word[0] not in "[<")
            weights[text] = weights.get(text, 0.0) + math.exp(alternative["confidence"] - best)
        return normalised(weights)


def normalised(weights: Transcripts) -> Transcripts:
    total = sum(weights.values())
    return {text: weights[text] / total for text in sorted(weights, key=lambda text: -weights[text])}
