"""Raw material for scenes: recorded clips, and made-up knocks, noises and rooms."""

import csv
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy import signal

from referee.samples import RATE, Samples
from referee.sound.files import read_audio


def read_clips(table: Path, use: str, *kinds: str) -> list[tuple[dict[str, str], Samples]]:
    with table.open(encoding="utf-8") as file:
        rows = [r for r in csv.DictReader(file, delimiter="\t") if r["use"] == use and r["kind"] in kinds]
    return [(row, read_audio(table.parent / row["path"])) for row in rows]


def floats(samples: object) -> Samples:
    return np.asarray(samples, dtype=np.float32)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def loudness(samples: Samples) -> float:
    """The RMS of the loudest 0.3 s, by which a knock and a word can be compared."""
    window = int(0.3 * RATE)
    energy = np.cumsum(np.square(np.pad(samples, (window, 0)), dtype=np.float64))
    return float(np.sqrt((energy[window:] - energy[:-window]).max() / window) + 1e-9)


def between(random: Generator, low: float, high: float) -> float:
    """Evenly on a logarithmic scale."""
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def convolve(samples: Samples, response: Samples) -> Samples:
    return floats(signal.fftconvolve(samples, response))


def colour(random: Generator, samples: Samples, depth: float, tilt: float = 0.0) -> Samples:
    """Through a random equaliser with bumps of about `depth` dB and a slope of `tilt` dB an octave."""
    octaves = np.log2(np.fft.rfftfreq(512, 1 / RATE) / 60 + 1)
    bumps = np.interp(octaves, np.linspace(0, 7, 10), random.normal(0, depth, 10))
    curve = (bumps + tilt * (octaves - 3)) * np.log(10) / 20
    # Minimum phase, so that nothing rings before an attack.
    cepstrum = np.fft.irfft(curve) * np.r_[1, np.full(255, 2), 1, np.zeros(255)]
    return convolve(samples, floats(np.fft.irfft(np.exp(np.fft.rfft(cepstrum)))[:256]))[: len(samples)]


def hurry(random: Generator, samples: Samples) -> Samples:
    """Faster at the same pitch, by leaving pieces out. The recordings are dictated, and table talk is not."""
    piece, overlap = int(random.integers(500, 1000)), 200
    starts = range(0, len(samples) - piece - overlap, int(piece * random.uniform(1.2, 1.9)))
    if len(starts) < 4:
        return samples
    shape = np.minimum(
        1,
        np.minimum(np.arange(piece + overlap), np.arange(piece + overlap, 0, -1)) / overlap,
    )
    result = np.zeros(len(starts) * piece + overlap, dtype=np.float32)
    for index, start in enumerate(starts):
        result[index * piece :][: piece + overlap] += samples[start : start + piece + overlap] * shape
    return result


def room_response(random: Generator) -> Samples:
    """The direct sound, a few reflections, and a tail whose treble dies first."""
    decay = random.uniform(0.15, 0.8)
    time = np.arange(int(0.7 * decay * RATE)) / RATE
    bass = signal.lfilter([0.5], [1, -0.8], random.standard_normal(len(time))) * np.exp(-6.9 * time / decay)
    tail = bass + random.standard_normal(len(time)) * np.exp(-9 * time / decay)
    tail[random.integers(30, 500, 8)] += random.normal(0, 8, 8)
    tail[:30] = 0
    tail *= gain(random.uniform(-14, 14)) / np.linalg.norm(tail)
    tail[0] = 1
    return floats(tail)


def knock(random: Generator) -> Samples:
    """Anything from a clap to a fist on wood: one or more bursts that may set a board ringing."""
    time = np.arange(int(0.3 * RATE)) / RATE
    burst = np.exp(-time / between(random, 0.001, 0.02)) * -np.expm1(-time / between(random, 1e-4, 2e-3))
    strike = burst.copy()
    for _ in range(random.choice([0, 0, 0, 1, 2, 3])):
        delay = random.integers(30, 640)
        strike[delay:] += random.uniform(0.2, 1.2) * burst[:-delay]
    crack = colour(
        random,
        floats(strike * random.standard_normal(len(time))),
        5,
        random.uniform(-7, 2),
    )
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
    return colour(
        random,
        floats(swell * random.standard_normal(len(time))),
        6,
        random.uniform(-6, 2),
    )


def background(random: Generator, length: int) -> Samples:
    """Steady noise of any colour, sometimes with the hum of the mains or a fridge."""
    noise = colour(
        random,
        random.standard_normal(length, dtype=np.float32),
        3,
        random.uniform(-7, 0),
    )
    if random.random() < 0.25:
        period = np.arange(random.choice([320, 267, 160, 133, int(random.integers(70, 300))]))
        cycle = sum(random.normal() / k * np.sin(2 * np.pi * k * period / len(period)) for k in range(1, 12))
        hum = np.resize(cycle, length)
        noise = floats(noise + hum / hum.std() * noise.std() * gain(random.uniform(-10, 20)))
    return noise
