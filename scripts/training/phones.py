"""A simulated table with a phone for each player."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from referee.samples import RATE, Samples
from referee.sound.room import Acoustics, Place, carry, mix
from scripts.training.sounds import at_level, background, gain


def seats(chance: Generator, count: int, held: bool = True) -> tuple[list[Place], list[Place]]:
    """Neighbours' mouths round the laptop, and their phones: held up, or lying on the table."""
    angles = np.cumsum(chance.uniform(0.8, 1.3, count) * min(1, 5 / count))
    outward, far = np.c_[np.cos(angles), np.sin(angles)], chance.uniform(0.75, 0.9, (count, 1))
    gaps = chance.uniform(*((0.13, 0.27) if held else (0.5, 0.65)), (count, 1))
    return [(x, y) for x, y in outward * far], [(x, y) for x, y in outward * (far - gaps)]


def on_phones(
    sounds: Sequence[Samples], phones: int, late: bool, held: bool, chance: Generator
) -> list[Samples]:
    """A channel for each phone, with its own gain, noise and lag. The last players may be silent."""
    mouths, places = seats(chance, phones, held)
    room = Acoustics(chance, chance.uniform(0.3, 0.55), chance.uniform(0.6, 1.2), places)
    starts = chance.uniform(0.2, 0.35, len(sounds))
    starts[-1] += late * chance.uniform(0.7, 1.1)
    parts = [
        (start, carry(at_level(sound, chance.uniform(-28, -22)), room.response(mouth)))
        for start, sound, mouth in zip(starts, sounds, mouths, strict=False)
    ]
    scene = mix(max(starts + [len(sound) / RATE for sound in sounds]) + 0.35, *parts)
    noisy = (one + background(chance, len(one)) * gain(chance.uniform(-62, -46)) for one in scene)
    return [
        np.roll(one * gain(chance.uniform(-6, 6)), round(chance.uniform(-0.1, 0.1) * RATE)).astype(np.float32)
        for one in noisy
    ]
