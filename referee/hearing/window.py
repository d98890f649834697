"""The part of an utterance that the models listen to."""

from dataclasses import dataclass

import numpy as np

from referee.hearing.utterance import Utterance
from referee.hearing.voicing import speech_spans
from referee.samples import RATE, Samples

LONGEST = 6.0
"""Seconds heard, from where speech begins."""

_MARGIN = 0.3
"""Seconds kept on each side, set by trial. The detector misses soft consonants."""


@dataclass(frozen=True)
class Window:
    samples: Samples
    """The speech with a margin."""
    voiced: float
    """Seconds in which a voice sounds."""


def speech_window(utterance: Utterance) -> Window | None:
    """None without speech."""
    return utterance.encoded(_find)


def _find(utterance: Utterance) -> Window | None:
    samples = np.nan_to_num(utterance.samples)
    spans = speech_spans(samples)
    if not spans:
        return None
    start = spans[0][0]
    spans = [(begin, min(end, start + LONGEST)) for begin, end in spans if begin < start + LONGEST]
    first, last = max(0, round((start - _MARGIN) * RATE)), round((spans[-1][1] + _MARGIN) * RATE)
    return Window(samples[first:last], sum(end - begin for begin, end in spans))
