"""A spectrogram fine enough to show each voice's harmonics."""

import numpy as np
from numpy.typing import NDArray

from referee.samples import RATE, Samples

FRAME = RATE // 50
"""Samples in a frame, as in Whisper's encoder."""

# The networks were trained on this shape. 64 ms resolve the harmonics of a low voice, and 24 ms a plosive.
_LONG, _SHORT = 1024, 384
_HARMONIC_BINS, _BANDS = 192, 64
WIDTH = _HARMONIC_BINS + _BANDS


def _power(samples: Samples, frames: int, window: int) -> NDArray[np.float32]:
    padded = np.pad(samples[: frames * FRAME], ((window - FRAME) // 2, window + frames * FRAME))
    windows = np.lib.stride_tricks.sliding_window_view(padded, window)[::FRAME][:frames]
    return np.asarray(np.abs(np.fft.rfft(windows * np.hanning(window))) ** 2, np.float32)


def spectrum(samples: Samples, frames: int) -> NDArray[np.float32]:
    """[frame, bin]: narrow bins up to 3 kHz, then wide bands up to 8 kHz. The level makes no difference."""
    narrow = _power(samples, frames, _LONG)[:, 4 : 4 + _HARMONIC_BINS]
    wide = _power(samples, frames, _SHORT)[:, 1:].reshape(frames, _BANDS, -1).sum(axis=2)
    parts = [np.log10(part / max(float(part.max()), 1e-20) + 1e-7) for part in (narrow, wide)]
    return np.asarray(np.hstack(parts) / 2 + 2, np.float32)
