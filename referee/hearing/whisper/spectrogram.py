"""Whisper's log-mel features."""

from functools import cache

import numpy as np

from referee.hearing.whisper.checkpoint import Floats
from referee.samples import RATE, Samples

HOP = 160
_WINDOW = 400
_DECADES = 8.0
_LOUDEST = 1.0


@cache
def mel_filters(mels: int, window: int = _WINDOW) -> Floats:
    """Slaney's triangles: evenly spaced up to 1 kHz, logarithmically above."""
    step = np.log(6.4) / 27
    scale = np.linspace(0, 15 + np.log(RATE / 2000) / step, mels + 2)
    edges = np.where(scale < 15, scale * 200 / 3, 1000 * np.exp((scale - 15) * step))[:, None]
    bins = np.fft.rfftfreq(window, 1 / RATE)
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((bins - low) / (centre - low), (high - bins) / (high - centre)).clip(0)
    return np.asarray(triangles * 2 / (high - low), dtype=np.float32)


def mel_power(samples: Samples, mels: int) -> Floats:
    """Power as [band, step], a step for every `HOP` samples."""
    padded = np.pad(samples, _WINDOW // 2, mode="reflect")
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::HOP][: len(samples) // HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1])) ** 2
    return mel_filters(mels) @ power.T.astype(np.float32)


def log_mel(samples: Samples, mels: int) -> Floats:
    """Features at a fixed level, so that silence always equals the padding stored at set-up."""
    power = mel_power(samples, mels)
    decades = np.log10(np.maximum(power / max(float(power.max()), 1e-20), 10**-_DECADES))
    return np.asarray((decades + _LOUDEST + 4) / 4, dtype=np.float32)
