"""The way from loudspeaker to microphone: how long it is, and what it does to a sound."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.samples import RATE, Samples
from referee.sound.room import BLOCK

# Lengths count samples.
LONGEST_LAG = int(0.7 * RATE)
HISTORY = 16_384

_PARTS = 15
_STEADINESS = 0.9995


def best_match(heard: Samples, played: Samples) -> tuple[int, float]:
    """The lag at which `heard` is most like `played`, both ending now, and the likeness from 0 to 1."""
    length = len(heard)
    taper = (np.hanning(length) ** 0.25).astype(np.float32)
    spectra = np.fft.rfft(heard * taper, HISTORY), np.fft.rfft(played, HISTORY)
    # Flattened, or any two vowels would match by their loudest harmonic.
    near, far = (np.fft.irfft(s / (np.abs(s) + 0.1 * np.abs(s).mean() + 1e-9)) for s in spectra)
    near = near[:length]
    products = np.fft.irfft(np.fft.rfft(far) * np.fft.rfft(near, HISTORY).conj())[: HISTORY - length + 1]
    energy = np.cumsum(np.square(np.r_[0, far]))
    energy = energy[length:] - energy[:-length]
    likeness = np.abs(products) / np.sqrt((energy + energy.max() / 20) * (near @ near) + 1e-12)
    by_lag = likeness[::-1][:LONGEST_LAG]
    return int(by_lag.argmax()), float(by_lag.max())


class EchoPath:
    """Predicts the echo with a partitioned Kalman filter in the frequency domain.

    WebRTC alone chops up a voice that is weaker than the echo, and does not give out its own linear stage.
    """

    def __init__(self, gain: float) -> None:
        self._response = np.zeros((_PARTS, BLOCK + 1), dtype=np.complex64)
        self._prior = (gain**2 * np.logspace(0, -3.5, _PARTS)[:, None]).astype(np.float32)
        self._doubt = self._prior * np.ones(BLOCK + 1, dtype=np.float32)
        self._noise = np.zeros(BLOCK + 1, dtype=np.float32)
        self._spectra = self._response.copy()

    def predict(self, played: Samples) -> Samples:
        """The echo in this block, from what was played up to its end."""
        windows = sliding_window_view(played[-(_PARTS + 1) * BLOCK :], 2 * BLOCK)[::-BLOCK]
        self._spectra = np.fft.rfft(windows).astype(np.complex64)
        return np.fft.irfft((self._spectra * self._response).sum(axis=0))[BLOCK:].astype(np.float32)

    def learn(self, error: Samples) -> None:
        """From what the last prediction left over."""
        wrong = np.fft.rfft(np.concatenate([np.zeros_like(error), error]))
        power = np.square(np.abs(self._spectra))
        self._noise = 0.5 * self._noise + 0.5 * np.square(np.abs(wrong))
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._noise + 1e-7)
        change = np.fft.irfft(step * self._spectra.conj() * wrong)[:, :BLOCK]
        self._response += np.fft.rfft(change, 2 * BLOCK)
        drift = (1 - _STEADINESS) * (np.square(np.abs(self._response)) + self._prior / 100)
        self._doubt = _STEADINESS * self._doubt * (1 - 0.5 * step * power) + drift
