"""A tiny recurrent network that tells, every 20 ms, whether a voice is sounding and a slap has fallen."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.bundled import MODELS
from referee.samples import RATE, Samples

FRAME = RATE // 50
STEP = FRAME / RATE
VOICE_LAG = 3
SLAP_LAG = 5
"""Frames that the network hears beyond the moment that it reports on."""
WEIGHTS = MODELS / "detector.npz"

# The network was trained on the features as they are, so a change to any number needs a new training.
_WINDOW, _SHORT_WINDOW = 512, 128
_MEMORY = 150
_QUIETEST = -85.0


def _mel_bands(window: int, count: int, lowest: float) -> Samples:
    mels = np.log1p(np.fft.rfftfreq(window, 1 / RATE) / 700)
    centres = np.linspace(np.log1p(lowest / 700), np.log1p(7000 / 700), count + 2)
    bands = np.maximum(0, 1 - np.abs(mels[:, None] - centres[1:-1]) / (centres[1] - centres[0]))
    return np.asarray(bands * 2 / (window * np.square(np.hanning(window)).sum()), dtype=np.float32)


_BANDS = {_WINDOW: _mel_bands(_WINDOW, 48, 60), _SHORT_WINDOW: _mel_bands(_SHORT_WINDOW, 8, 60)}
_TAPERS = {window: np.hanning(window).astype(np.float32) for window in _BANDS}
_HARMONICS = np.interp(np.fft.rfftfreq(_WINDOW, 1 / RATE), [50, 150, 1000, 3000], [0, 1, 1, 0])


def _magnitudes(windows: Samples) -> Samples:
    return np.asarray(np.abs(np.fft.rfft(windows * _TAPERS[windows.shape[-1]])), dtype=np.float32)


def _texture(windows: Samples, magnitudes: Samples) -> Samples:
    """How periodic the low harmonics are, and how peaky the wave and its slope."""
    repeats = np.fft.irfft(magnitudes * _HARMONICS)
    columns = [5 * repeats[:, 32:240].max(axis=1) / (repeats[:, 0] + 1e-9) - 1]
    for wave in (windows[:, -FRAME:], np.diff(windows[:, -FRAME:])):
        columns.append(2 * np.log((np.abs(wave).max(axis=1) + 1e-5) / (np.abs(wave).mean(axis=1) + 1e-5)) - 3)
    return np.stack(columns, axis=1)


def _decibels(power: Samples) -> Samples:
    return np.asarray(10 * np.log10(power + 1e-11), dtype=np.float32)


class Features:
    """Describes frames relative to their own level and the room's, so the microphone's gain is no matter."""

    COUNT = 48 + 4 * 8 + 7

    def __init__(self) -> None:
        self._past: Samples = np.zeros(_WINDOW - FRAME, dtype=np.float32)
        self._levels: Samples | None = None

    def describe(self, samples: Samples, own_voice: Samples) -> tuple[Samples, Samples, Samples]:
        """For the next whole frames: their features, their levels and the noise floor, in dB."""
        joined = np.concatenate([self._past, samples])
        self._past = joined[FRAME - _WINDOW :]
        windows = sliding_window_view(joined, _WINDOW)[::FRAME]
        magnitudes = _magnitudes(windows)
        spectrum = np.square(magnitudes) @ _BANDS[_WINDOW]
        # Four short windows a frame show how sharp an attack is.
        hop = FRAME // 4
        short = sliding_window_view(joined[_WINDOW - FRAME + hop - _SHORT_WINDOW :], _SHORT_WINDOW)[::hop]
        attack = (np.square(_magnitudes(short)) @ _BANDS[_SHORT_WINDOW]).reshape(len(spectrum), -1)
        level = np.maximum(_decibels(attack.sum(axis=1) / 4), _QUIETEST)
        before = np.full(_MEMORY, level[0]) if self._levels is None else self._levels
        levels = np.concatenate([before, level])
        self._levels = levels[-_MEMORY:]
        recent = sliding_window_view(levels, _MEMORY + 1)
        floor, peak = recent.min(axis=1), recent.max(axis=1)
        shape = np.maximum(_decibels(np.hstack([spectrum, attack])) - level[:, None], -60) + 25
        context = np.stack([level - floor - 20, level - peak + 20, 2 * (level - recent[:, -2])], axis=1)
        parts = [shape / 15, context / 20, _texture(windows, magnitudes), own_voice[:, None]]
        return np.hstack(parts).astype(np.float32), level, floor


@dataclass(frozen=True)
class Frame:
    voice: float
    """The probability of a voice `VOICE_LAG` frames ago."""
    slap: float
    """The probability of a slap `SLAP_LAG` frames ago."""
    level: float
    floor: float
    """This frame's level and the quietest of the last three seconds, in dB below full scale."""


@functools.cache
def _weights() -> dict[str, Samples]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def _sigmoid(values: Samples) -> Samples:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values))


class Detector:
    def __init__(self) -> None:
        self._features = Features()
        self._state: Samples = np.zeros(_weights()["gru.weight_hh_l0"].shape[1], dtype=np.float32)

    def detect(self, samples: Samples, own_voice: bool = False) -> list[Frame]:
        """Takes one or more whole frames, which follow the ones before."""
        weights = _weights()

        def layer(name: str, inputs: Samples, suffix: str = "") -> Samples:
            return inputs @ weights[f"{name}.weight{suffix}"].T + weights[f"{name}.bias{suffix}"]

        flags = np.full(len(samples) // FRAME, own_voice, dtype=np.float32)
        features, levels, floors = self._features.describe(samples, flags)
        size = len(self._state)
        states = []
        for new in layer("gru", np.maximum(0, layer("front", features)), "_ih_l0"):
            old = layer("gru", self._state, "_hh_l0")
            gates = _sigmoid(new[: 2 * size] + old[: 2 * size])
            candidate = np.tanh(new[2 * size :] + gates[:size] * old[2 * size :])
            self._state = candidate + gates[size:] * (self._state - candidate)
            states.append(self._state)
        odds = _sigmoid(layer("back", np.maximum(0, layer("middle", np.stack(states)))))
        return [Frame(*row) for row in np.column_stack([odds, levels, floors]).tolist()]


def detect_all(samples: Samples) -> list[Frame]:
    """For a whole recording, with enough frames past its end to report on all of it."""
    padding = -len(samples) % FRAME + (SLAP_LAG + 1) * FRAME
    return Detector().detect(np.pad(np.nan_to_num(samples).astype(np.float32), (0, padding)))
