"""What a table adds to voices: the room, noise, knocks, laughter and an overdriven microphone."""

import numpy as np
import pyroomacoustics
import soxr
from scipy import fft, signal

from referee.samples import RATE, Samples
from scripts.training.chorus.takes import Row, Take, read_clip

Chance = np.random.Generator
_ECHO = RATE // 2


def decibels(gain: float) -> float:
    return float(10 ** (gain / 20))


def loudness(samples: Samples) -> float:
    """The level of the louder half, so that pauses don't count."""
    power = (samples[: len(samples) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1)
    return float(np.sqrt(power[power >= np.median(power)].mean())) + 1e-9


def coloured(samples: Samples, gains: list[float], echo: Samples | None = None) -> Samples:
    """Filtered by gains in decibels at octaves from 62 Hz to 8 kHz, and by a room's response."""
    size = fft.next_fast_len(len(samples) + (0 if echo is None else len(echo)), real=True)
    curve = np.interp(fft.rfftfreq(size, 1 / RATE), 62.5 * 2 ** np.arange(8), 10 ** (np.array(gains) / 20))
    spectrum = fft.rfft(samples, size) * curve.astype(np.float32)
    if echo is not None:
        spectrum *= fft.rfft(echo, size)
    return np.asarray(fft.irfft(spectrum, size), np.float32)


def _from_the_direct_sound(response: Samples) -> Samples:
    first = int(np.argmax(np.abs(response) > np.abs(response).max() / 2))
    return np.asarray(response[max(0, first - 20) :][:_ECHO], np.float32)


def _box(chance: Chance) -> list[Samples]:
    size = chance.uniform([3, 3, 2.4], [8, 6, 3.2])
    absorption, _ = pyroomacoustics.inverse_sabine(chance.uniform(0.22, 0.7), size)
    walls = pyroomacoustics.Material(absorption)
    room = pyroomacoustics.ShoeBox(size, fs=RATE, materials=walls, max_order=22, use_rand_ism=True)
    laptop = np.array([*chance.uniform(1.4, size[:2] - 1.4), 0.85])
    room.add_microphone(laptop)
    for _ in range(4):
        seat = chance.uniform(0.4, 1.3) * np.exp(2j * np.pi * chance.random())
        room.add_source(laptop + np.array([seat.real, seat.imag, chance.uniform(0.1, 0.5)]))
    room.compute_rir()
    return [_from_the_direct_sound(response) for response in room.rir[0]]


class Surroundings:
    def __init__(self, rows: list[Row], chance: Chance, boxes: int = 60) -> None:
        self._chance = chance
        self._recorded = {k: [read_clip(r) for r in rows if r["kind"] == k] for k in ("slap", "noise", "rir")}
        pyroomacoustics.random.seed(int(chance.integers(2**31)))
        self._boxes = [_box(chance) for _ in range(boxes)]

    def _any(self, kind: str) -> Samples:
        return self._recorded[kind][self._chance.integers(len(self._recorded[kind]))]

    def seats(self) -> list[Samples]:
        """Four responses of one room."""
        chance, kind = self._chance, self._chance.random()
        if kind < 0.55:
            box = self._boxes[chance.integers(len(self._boxes))]
            return [box[seat] for seat in chance.permutation(4)]
        if kind < 0.6:
            return [_from_the_direct_sound(self._any("rir"))] * 4
        time, decay, direct = np.arange(_ECHO) / RATE, chance.uniform(0.15, 0.8), chance.uniform(-3, 16)
        seats = []
        for _ in range(4):
            tail = chance.standard_normal(_ECHO) * (chance.random(_ECHO) < time * 20) * 1e-3 ** (time / decay)
            tail = signal.lfilter([1], [1, -chance.uniform(0, 0.5)], tail)
            tail *= decibels(-direct - chance.uniform(-2, 2)) / np.linalg.norm(tail)
            tail[0] = 1
            seats.append(tail.astype(np.float32))
        return seats

    def noise(self, length: int) -> Samples:
        chance = self._chance
        if chance.random() < 0.3:
            clip = self._any("noise")
            noise = np.resize(np.roll(clip, -chance.integers(len(clip))), length)
        else:
            noise = chance.standard_normal(length, np.float32)
        slope = np.arange(8) * chance.uniform(-6.5, 0) + chance.normal(0, 2, 8)
        noise = coloured(noise, list(slope))[:length]
        return noise / loudness(noise)

    def knock(self) -> Samples:
        chance = self._chance
        if chance.random() < 0.5:
            clip = self._any("slap")
            clip = clip[max(0, int(np.abs(clip).argmax()) - 400) :][: RATE // 2]
            return np.asarray(soxr.resample(clip, RATE * chance.uniform(0.5, 1.5), RATE), np.float32)
        time = np.arange(RATE // 3) / RATE
        sound = chance.standard_normal(len(time)) * np.exp(-time / chance.uniform(0.002, 0.03))
        for hertz in np.exp(chance.uniform(np.log(90), np.log(2500), 5)):
            sound += (
                chance.random()
                * np.sin(2 * np.pi * hertz * time)
                * np.exp(-time / chance.uniform(0.005, 0.06))
            )
        return np.asarray(sound, np.float32)

    def laughter(self, take: Take) -> Samples:
        """An imitation: breathy bursts of the take's loudest vowel, about five a second, falling in pitch."""
        chance, bursts = self._chance, []
        middle = int(np.abs(take.samples).argmax())
        vowel = np.pad(take.samples, 1100)[middle : middle + 2200]
        pitch, pause = chance.uniform(1.1, 1.6), int(chance.uniform(0.07, 0.13) * RATE)
        for burst in range(chance.integers(3, 7)):
            voiced = soxr.resample(vowel, RATE * pitch * 0.96**burst, RATE)
            phases = np.exp(2j * np.pi * chance.random((len(voiced) + pause) // 2 + 1))
            breath = fft.irfft(np.abs(fft.rfft(voiced, len(voiced) + pause)) * phases, len(voiced) + pause)
            sound = np.pad(voiced * np.hanning(len(voiced)), (pause, 0)) + 0.3 * breath * np.hanning(
                len(breath)
            )
            bursts.append(sound * 0.87**burst)
        return np.asarray(np.concatenate(bursts), np.float32)
