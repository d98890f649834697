"""What a table adds to voices: rooms, knocks, noises and the colour of a microphone."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from referee.samples import RATE, Samples
from referee.sound.room import Acoustics, carry
from referee.sound.shaping import resample
from scripts.training.recordings import Row, clips_of, from_peak


def floats(samples: object) -> Samples:
    return np.asarray(samples, dtype=np.float32)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def loudness(samples: Samples) -> float:
    """The RMS of the loudest 0.3 s, by which a knock and a word can be compared."""
    window = int(0.3 * RATE)
    energy = np.cumsum(np.square(np.pad(samples, (window, 0)), dtype=np.float64))
    return float(np.sqrt((energy[window:] - energy[:-window]).max() / window) + 1e-9)


def at_level(samples: Samples, decibels: float) -> Samples:
    return samples * (gain(decibels) / loudness(samples))


def pick(random: Generator, clips: Sequence[Samples]) -> Samples:
    return clips[int(random.integers(len(clips)))]


def between(random: Generator, low: float, high: float) -> float:
    """Evenly on a logarithmic scale."""
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def equalise(samples: Samples, gains: NDArray[np.float64]) -> Samples:
    """The gains, in dB, are spread evenly over the seven octaves up to 8 kHz."""
    octaves = np.log2(np.fft.rfftfreq(512, 1 / RATE) / 60 + 1)
    curve = np.interp(octaves, np.linspace(0, 7, len(gains)), gains) * np.log(10) / 20
    # Minimum phase, so that nothing rings before an attack.
    cepstrum = np.fft.irfft(curve) * np.r_[1, np.full(255, 2), 1, np.zeros(255)]
    return carry(samples, floats(np.fft.irfft(np.exp(np.fft.rfft(cepstrum)))[:256]))[: len(samples)]


def colour(random: Generator, samples: Samples, depth: float, tilt: float = 0.0) -> Samples:
    """Through a random equaliser with bumps of about `depth` dB and a slope of `tilt` dB an octave."""
    return equalise(samples, random.normal(0, depth, 10) + tilt * np.linspace(-3, 4, 10))


def hurry(random: Generator, samples: Samples) -> Samples:
    """Faster at the same pitch, by leaving pieces out. The recordings are dictated, and table talk is not."""
    piece, overlap = int(random.integers(500, 1000)), 200
    starts = range(0, len(samples) - piece - overlap, int(piece * random.uniform(1.2, 1.9)))
    if len(starts) < 4:
        return samples
    shape = np.minimum(1, np.minimum(np.arange(piece + overlap), np.arange(piece + overlap, 0, -1)) / overlap)
    result = np.zeros(len(starts) * piece + overlap, dtype=np.float32)
    for index, start in enumerate(starts):
        result[index * piece :][: piece + overlap] += samples[start : start + piece + overlap] * shape
    return result


def knock(random: Generator) -> Samples:
    """Anything from a clap to a fist on wood: one or more bursts that may set a board ringing."""
    time = np.arange(int(0.3 * RATE)) / RATE
    burst = np.exp(-time / between(random, 0.001, 0.02)) * -np.expm1(-time / between(random, 1e-4, 2e-3))
    strike = burst.copy()
    for _ in range(random.choice([0, 0, 0, 1, 2, 3])):
        delay = random.integers(30, 640)
        strike[delay:] += random.uniform(0.2, 1.2) * burst[:-delay]
    crack = colour(random, floats(strike * random.standard_normal(len(time))), 5, random.uniform(-7, 2))
    if random.random() < 0.3:
        return crack
    board = np.zeros(len(time))
    lowest, damping = between(random, 70, 600), between(random, 0.005, 0.05)
    for _ in range(random.integers(2, 25)):
        pitch = lowest * between(random, 1, 10)
        ringing = np.exp(-time / (damping * between(random, 0.5, 1.5)) * (pitch / lowest) ** 0.3)
        board += random.normal() * np.sin(2 * np.pi * pitch * time) * ringing
    return floats(board / board.std() + crack / crack.std() * gain(random.uniform(-18, 8)))


def disturbance(random: Generator) -> Samples:
    """Neither voice nor slap: a breath, a rustle, a scrape, a beep."""
    time = np.arange(int(between(random, 0.2, 1.8) * RATE)) / RATE
    swell = np.sin(np.pi * time / time[-1]).clip(0) ** random.uniform(0.7, 2)
    if random.random() < 0.2:
        pitch = between(random, 300, 3000)
        tone = sum(random.random() ** k * np.sin(2 * np.pi * k * pitch * time) for k in (1, 2))
        return floats(tone * np.minimum(1, swell * random.uniform(1, 10)))
    if random.random() < 0.4:
        knots = random.uniform(0.3, 1, int(time[-1] * between(random, 8, 60)) + 2)
        swell *= np.interp(time, np.linspace(0, time[-1], len(knots)), knots)
    return colour(random, floats(swell * random.standard_normal(len(time))), 6, random.uniform(-6, 2))


def background(random: Generator, length: int) -> Samples:
    """Steady noise of any colour with a deviation of 1, sometimes with the hum of the mains or a fridge."""
    noise = colour(random, random.standard_normal(length, dtype=np.float32), 3, random.uniform(-7, 0))
    if random.random() < 0.25:
        period = np.arange(random.choice([320, 267, 160, 133, int(random.integers(70, 300))]))
        cycle = sum(random.normal() / k * np.sin(2 * np.pi * k * period / len(period)) for k in range(1, 12))
        hum = np.resize(cycle, length)
        noise = floats(noise + hum / hum.std() * noise.std() * gain(random.uniform(-10, 20)))
    return floats(noise / noise.std())


class Surroundings:
    """Mostly made up, and at times taken from the clips of the kinds `rir`, `slap` and `noise`."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.responses = [from_peak(clip, 16) for clip in clips_of(rows, "rir")]
        self.slaps = [from_peak(clip, 240)[: RATE // 4] for clip in clips_of(rows, "slap")]
        self.noises = clips_of(rows, "noise")

    def seats(self, random: Generator, count: int) -> list[Samples]:
        """Responses of one room, anything from a study full of books to a bare kitchen."""
        if random.random() < 0.1:
            return [pick(random, self.responses)] * count
        room = Acoustics(random, decay=random.uniform(0.15, 0.8), reach=between(random, 0.3, 4))
        return [room.seat(random.uniform(0.4, 1.3)) for _ in range(count)]

    def slap(self, random: Generator) -> Samples:
        if random.random() < 0.25:
            tap = resample(pick(random, self.slaps), RATE, RATE / random.choice([0.8, 1, 1, 1, 1.5, 2.5]))
            return colour(random, tap, 2, random.choice([0, 0, 2, 5]))
        # A table is a small room of its own.
        return carry(knock(random), *self.seats(random, 1)) if random.random() < 0.3 else knock(random)

    def noise(self, random: Generator, length: int) -> Samples:
        """With a deviation of 1."""
        if random.random() < 0.75:
            return background(random, length)
        clip = pick(random, self.noises)
        noise = np.resize(np.roll(clip, -random.integers(len(clip))), length)
        return floats(noise / (noise.std() + 1e-9))
