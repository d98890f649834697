"""Small changes to whole sounds."""

import numpy as np
import soxr

from referee.samples import Samples


def resample(samples: Samples, rate: float, new_rate: float) -> Samples:
    samples = np.ascontiguousarray(samples, dtype=np.float32)
    if rate == new_rate or not len(samples):
        return samples
    return np.asarray(soxr.resample(samples, rate, new_rate), dtype=np.float32)


def mono(channels: Samples) -> Samples:
    """The mean of the channels that agree with the loudest, so a silent or inverted one does no harm."""
    centred = channels - channels.mean(axis=0)
    loudest = int(np.square(centred).sum(axis=0).argmax())
    agreement = centred[:, loudest] @ centred
    return np.asarray(channels[:, agreement >= agreement[loudest] / 4].mean(axis=1), dtype=np.float32)


def trim(samples: Samples, rate: int) -> Samples:
    """Without the silence at either end."""
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max(initial=0) / 200)
    margin = rate // 200
    return samples[max(0, loud[0] - margin) : loud[-1] + margin] if len(loud) else samples[:0]


def fade_out(samples: Samples, length: int) -> Samples:
    ramp = np.minimum(1, np.arange(len(samples), 0, -1) / length)
    return np.asarray(samples * ramp, dtype=np.float32)
