"""Lines the phones' channels up by their sound, and leaves each with its own player's voice.

Every phone hears the partners too, so agreement between channels proves nothing until they are told apart.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.samples import RATE, Samples

Powers = NDArray[np.float64]

_WINDOW, _HOP = 768, 192
_TAPER = np.sqrt(np.hanning(_WINDOW + 1)[:-1] / 2)
"""Applied twice, four overlapping windows add up to one."""
_SPEECH = (150, 5000)
"""Hertz."""
_MOST_LAG = 0.6
"""Seconds. Phones have been reported to lag by 0.5."""
_MATCH = 9.0
"""Standard deviations. Unrelated sounds of these lengths reach about 6."""
# These were set by trial on simulated tables.
_ONSET, _DOMINANT = 0.08, 4.0
"""A voice has begun at that share of its peak, in the bins where its phone is so many times the loudest."""
_SOFT = 0.3
"""Onsets weigh power by this exponent, so that a word begins with its quiet "s" or "p"."""
_UNDER_WAY, _PACE = 0.15, 0.2
"""Voices that began together have said that share of a word within so many seconds of one another."""
_STEADY, _EVEN = 11, 0.4
"""The contrast adds up so many frames, since an echo makes each fade at random, and weighs by this power."""
_TINY = 1e-12


@dataclass(frozen=True)
class Voices:
    channels: list[Samples]
    """Each with the others' voices cancelled."""
    contrast: float
    """Decibels by which the least distinct two phones prefer their own sounds, whatever their gains."""
    gap: float
    """Seconds between the first onset and the last."""


def find(sound: Samples, within: Samples, earliest: int, latest: int) -> int | None:
    """Where in `within` the sound begins, by GCC-PHAT. None if the two did not hear the same thing."""
    size = 1 << (len(sound) + len(within)).bit_length()
    cross = np.fft.rfft(within, size) * np.fft.rfft(sound, size).conj()
    cross *= _in_band(size) / (np.abs(cross) + _TINY)
    places = np.arange(max(earliest, 1 - len(sound)), min(latest + 1, len(within)))
    match = np.abs(np.fft.irfft(cross, size)[places])
    if not len(match) or match.max() <= _MATCH * np.sqrt(np.mean(match**2)):
        return None
    return int(places[match.argmax()])


def excerpt(samples: Samples, start: int, length: int) -> Samples:
    """With silence for whatever lies outside."""
    part = samples[max(0, start) : max(0, start + length)]
    return np.pad(part, (min(length, max(0, -start)), length))[:length]


def aligned(channels: Sequence[Samples]) -> list[Samples] | None:
    """With the first. None if one of them has nothing in common with it."""
    first, most = channels[0], round(_MOST_LAG * RATE)
    lags = [0, *(find(first, other, -most, most) for other in channels[1:])]
    found = [lag for lag in lags if lag is not None]
    if len(found) < len(channels):
        return None
    length = len(first) + max(found) - min(found)
    return [excerpt(one, lag - max(found), length) for one, lag in zip(channels, found, strict=True)]


def separate(channels: Sequence[Samples]) -> Voices:
    """The channels are aligned. Once they are levelled, each gets its share of every spectral bin's power."""
    padded = np.pad(np.array(channels, np.float64), ((0, 0), (_WINDOW, _WINDOW)))
    spectra = np.fft.rfft(sliding_window_view(padded, _WINDOW, axis=1)[:, ::_HOP] * _TAPER)
    power = np.abs(spectra) ** 2
    power /= (power * _in_band(_WINDOW)).sum(axis=(1, 2), keepdims=True) + _TINY
    shares = power / (power.sum(axis=0) + _TINY)
    voices = [_sound_of(one, len(channels[0])) for one in spectra * shares]
    return Voices(voices, _contrast(power), _gap(power))


def _in_band(size: int) -> NDArray[np.bool_]:
    pitch = np.fft.rfftfreq(size, 1 / RATE)
    return (pitch > _SPEECH[0]) & (pitch < _SPEECH[1])


def _above_noise(power: Powers) -> Powers:
    floor = 10 * np.quantile(power, 0.2, axis=1, keepdims=True)
    return np.asarray(np.maximum(power - floor, 0) * _in_band(_WINDOW))


def _summed(power: Powers, frames: int, bins: int) -> Powers:
    padded = np.pad(power, ((0, 0), (frames // 2,) * 2, (bins // 2,) * 2))
    return np.asarray(sliding_window_view(padded, (frames, bins), (1, 2)).sum(axis=(3, 4)))


def _gap(power: Powers) -> float:
    smooth = _summed(power, 3, 3)
    dominant = smooth > _DOMINANT * np.sort(smooth, axis=0)[-2]
    own = (_above_noise(power) ** _SOFT * dominant).sum(axis=2)
    onsets = (own > _ONSET * own.max(axis=1, keepdims=True)).argmax(axis=1)
    # The first voice's echo can pass for a late one's onset, but not for the bulk of its word.
    under_way = (own.cumsum(axis=1) > _UNDER_WAY * own.sum(axis=1, keepdims=True)).argmax(axis=1)
    return max(float(np.ptp(onsets)) * _HOP / RATE, float(np.ptp(under_way)) * _HOP / RATE - _PACE)


def _contrast(power: Powers) -> float:
    """One voice keeps much the same ratio between two phones in every bin. Two voices pull it apart."""
    smooth = _summed(power, _STEADY, 1)
    weights = _above_noise(smooth) ** _EVEN
    weights /= weights.sum(axis=(1, 2), keepdims=True) + _TINY
    levels = 10 * np.log10(smooth + _TINY)
    pairs = combinations(range(len(power)), 2)
    return min(float(((weights[a] - weights[b]) * (levels[a] - levels[b])).sum()) for a, b in pairs)


def _sound_of(spectrum: NDArray[np.complex128], length: int) -> Samples:
    frames = np.fft.irfft(spectrum) * _TAPER
    sound = np.zeros(len(frames) * _HOP + _WINDOW)
    for at, frame in enumerate(frames):
        sound[at * _HOP : at * _HOP + _WINDOW] += frame
    sound = sound[_WINDOW : _WINDOW + length]
    return np.asarray(sound / (2 * np.abs(sound).max(initial=0) + _TINY), np.float32)
