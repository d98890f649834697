"""The referee talking in a room, as the echo canceller passes it on."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from referee.samples import RATE, Samples
from referee.sound.echo import EchoCanceller
from referee.sound.room import BLOCK, Acoustics, Block, carry
from referee.sound.shaping import resample
from scripts.training.sounds import at_level, colour, floats, gain, pick


@dataclass(frozen=True)
class Laptop:
    """How the loudspeaker reaches the microphone."""

    level: float = -20.0
    """Of the echo, in dB below full scale."""
    lag: float = 0.14
    walls: float | None = -12.0
    """The reverberation against the direct sound, in dB. None for a virtual device."""
    distorts: bool = False
    drift: float = 0.0
    """Parts per million between the two clocks."""
    stutters: int = 0
    """How many times the lag jumps."""
    turns: int = 0
    """How many times the volume changes."""


def announcements(random: Generator, sentences: list[Samples], length: int) -> Samples:
    parts: list[Samples] = []
    while sum(map(len, parts)) < length:
        sentence = pick(random, sentences)
        parts.append(np.pad(sentence, (int(random.choice([0.2, 0.2, 0.6, 2.0]) * RATE), 0)))
    return np.concatenate(parts)[:length]


def echo_of(random: Generator, played: Samples, laptop: Laptop) -> Samples:
    sound = floats(np.tanh(2.5 * played) + 0.1 * played**2) if laptop.distorts else played
    sound = np.pad(resample(sound, RATE, RATE * (1 + laptop.drift / 1e6)), (int(laptop.lag * RATE), RATE))
    for at in random.integers(len(played), size=laptop.stutters):
        jump = int(random.uniform(0.005, 0.06) * RATE)
        gap = np.zeros(jump, dtype=np.float32)
        sound = np.concatenate(
            [sound[:at], gap, sound[at:]] if random.random() < 0.6 else [sound[:at], sound[at + jump :]]
        )
    if laptop.walls is not None:
        response = Acoustics(random, decay=random.uniform(0.15, 0.8)).seat(gain(laptop.walls))
        sound = colour(random, carry(sound, response), 4, 1)
    sound = at_level(sound, laptop.level)
    volume = np.ones(len(sound), dtype=np.float32)
    for at in np.sort(random.integers(len(played), size=laptop.turns)):
        volume[at:] = gain(random.uniform(-6, 4))
    return floats(sound * volume)[: len(played)]


def cancel(heard: Samples, played: Samples) -> list[Block]:
    canceller = EchoCanceller(0.12)
    canceller.expect(played, 0)
    return [canceller.clean(block) for block in floats(heard).clip(-1, 1).reshape(-1, BLOCK)]
