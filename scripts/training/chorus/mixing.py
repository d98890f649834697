"""Casts voices and mixes them into an answer at a simulated table."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from referee.samples import RATE, Samples
from referee.sound.room import carry, mix
from referee.sound.shaping import resample
from scripts.training.chorus.takes import HOP, Take
from scripts.training.laptop import through_laptop
from scripts.training.recordings import loud_span
from scripts.training.sounds import Surroundings, at_level, equalise, floats, gain, loudness

KINDS = {
    "same": 0.28, "different": 0.21, "near": 0.11, "solo": 0.11, "late": 0.05,
    "trio_same": 0.12, "trio_different": 0.105, "noise": 0.015,
}  # fmt: skip
HARDSHIPS = {
    "shouting": 0.2, "clipping": 0.15, "laughter": 0.08, "weak": 0.2, "children": 0.08,
    "countdown": 0.08, "talk": 0.07, "knock": 0.04, "noisy": 0.15, "ragged": 0.2, "laptop": 0.12,
}  # fmt: skip
CLUES = 0.5
"""The share of lone voices that begin under a slap, since the network also helps to hear clues."""
SOURCES = {"polish": 0.33, "spliced": 0.3, "synthetic": 0.1, "foreign": 0.27}


@dataclass
class Mixture:
    samples: Samples
    words: list[str]
    gap: float
    """Seconds from the first onset to the last."""
    states: NDArray[np.uint8]
    """[frame, 3]: each voice's phone state."""


class Casting:
    def __init__(self, takes: Sequence[Take], chance: Generator) -> None:
        self._chance = chance
        self._by: dict[tuple[str, ...], list[Take]] = defaultdict(list)
        for take in takes:
            word, family = take.phones, str(take.source == "foreign")
            for key in [
                ("source", take.source),
                ("word", word),
                ("start", family, word[:3]),
                ("end", family, word[-3:]),
            ]:
                self._by[key].append(take)
            for key2 in [("speaker", take.speaker), ("speaker", take.speaker, word[0]), ("stem", word[:-1])]:
                self._by[key2].append(take)

    def _one(self, takes: Sequence[Take]) -> Take:
        return takes[int(self._chance.integers(len(takes)))]

    def anyone(self) -> Take:
        sources = [source for source in SOURCES if self._by["source", source]]
        shares = np.array([SOURCES[source] for source in sources])
        return self._one(
            self._by["source", sources[self._chance.choice(len(sources), p=shares / shares.sum())]]
        )

    def _joining(self, cast: list[Take], takes: Sequence[Take]) -> Take | None:
        """Another speaker if there is one; at times an altered copy of a real voice, as those are few."""
        unused = [take for take in takes if all(take.samples is not other.samples for other in cast)]
        others = [take for take in unused if all(take.speaker != other.speaker for other in cast)]
        altered = cast[0].source == "polish" and len(cast[0].states) > 0
        pool = unused if altered and (not others or self._chance.random() < 0.15) else others
        return self._one(pool) if pool else None

    def _rival(self, first: Take, joining: Take, near: bool) -> Take | None:
        word, family = first.phones, str(first.source == "foreign")
        if not near:
            # The very speaker who would have agreed, so that the pair of voices gives nothing away.
            key = ("speaker", joining.speaker, word[0])[: 3 if self._chance.random() < 0.8 else 2]
            rivals = [take for take in self._by[key] if take.phones != word]
            return self._one(rivals) if rivals else None
        forms = self._by["stem", word] + self._by["stem", word[:-1]] + self._by["word", word[:-1]]
        pools = [forms, self._by["start", family, word[:3]], self._by["end", family, word[-3:]]]
        pool = pools[self._chance.choice(3, p=[0.7, 0.2, 0.1])]
        return self._joining([first], [take for take in pool if take.phones != word])

    def cast(self, kind: str) -> list[Take]:
        voices = {"noise": 0, "solo": 1, "trio_same": 3, "trio_different": 3}.get(kind, 2)
        voices += kind == "late" and self._chance.random() < 0.2
        differ = kind in ("different", "near", "trio_different") or (
            kind == "late" and self._chance.random() < 0.25
        )
        cast: list[Take] = []
        while len(cast) < voices:
            joining = self._joining(cast, self._by["word", cast[0].phones]) if cast else self.anyone()
            if joining and cast and differ and (len(cast) == voices - 1 or self._chance.random() < 0.2):
                joining = self._rival(cast[0], joining, kind == "near")
            cast = [*cast, joining] if joining else []
        return [cast[index] for index in self._chance.permutation(voices)]


def laughter(chance: Generator, take: Take) -> Samples:
    """An imitation: breathy bursts of the take's loudest vowel, about five a second, falling in pitch."""
    middle, bursts = int(np.abs(take.samples).argmax()), []
    vowel = np.pad(take.samples, 1100)[middle : middle + 2200]
    pitch, pause = chance.uniform(1.1, 1.6), int(chance.uniform(0.07, 0.13) * RATE)
    for burst in range(chance.integers(3, 7)):
        voiced = resample(vowel, RATE * pitch * 0.96**burst, RATE)
        length = len(voiced) + pause
        phases = np.exp(2j * np.pi * chance.random(length // 2 + 1))
        breath = np.fft.irfft(np.abs(np.fft.rfft(voiced, length)) * phases, length) * np.hanning(length)
        bursts.append((np.pad(voiced * np.hanning(len(voiced)), (pause, 0)) + 0.3 * breath) * 0.87**burst)
    return floats(np.concatenate(bursts))


class Table:
    def __init__(
        self,
        surroundings: Surroundings,
        anyone: Callable[[], Take],
        countdown: Sequence[Take],
        chance: Generator,
    ) -> None:
        self._around, self._anyone, self._countdown, self._chance = surroundings, anyone, countdown, chance

    def _voice(self, take: Take, hardships: set[str], variety: float) -> Take:
        chance = self._chance
        speed = np.exp(chance.normal(0, 0.07 * variety))
        gains = chance.normal(0, 3 * variety, 8)
        if chance.random() < 0.15 * variety:
            gains[-1] -= chance.uniform(10, 40)
        if "children" in hardships:
            speed *= chance.uniform(1.12, 1.3)
        if "shouting" in hardships:
            speed *= chance.uniform(1.0, 1.12)
            gains += np.array([-10, -9, -5, 0, 4, 6, 4, -2]) * chance.uniform(0.6, 1.4)
        samples = equalise(resample(take.samples, RATE * speed, RATE), gains)
        if "shouting" in hardships:
            samples = np.tanh(samples / loudness(samples) * chance.uniform(0.2, 0.7))
        places = ((np.arange(len(samples) // HOP) + 0.5) * speed).astype(int)
        return replace(take, samples=samples, states=take.states[places[places < len(take.states)]])

    def mix(self, cast: Sequence[Take], late: bool, hardships: set[str], variety: float = 1) -> Mixture:
        """`variety` scales the random changes of each voice's speed and colour."""
        chance, seats = self._chance, self._around.seats(self._chance, 4)
        voices = [self._voice(take, hardships, variety) for take in cast]
        delays = chance.uniform(0, 0.45 if "ragged" in hardships else 0.18, len(cast))
        gains = chance.uniform(-2.5, 2.5, len(cast))
        if late:
            delays[-1] = delays[:-1].min() + chance.uniform(0.35, 1.35)
        if "weak" in hardships and cast:
            gains[chance.integers(len(cast))] = gains.max() - chance.uniform(6, 11)
        lead = chance.uniform(0.03, 0.3 if chance.random() < 0.93 else 0.9)
        parts, states = [], np.zeros((6 * RATE // HOP, 3), np.uint8)

        def place(sound: Samples, start: int, level: float, seat: int = 3) -> None:
            parts.append((start / RATE, at_level(carry(sound, seats[seat]), level)))

        if "countdown" in hardships:
            tail = chance.uniform(0, 0.3)
            lead = tail + chance.uniform(0.2, 0.6)
            for seat in range(chance.integers(1, 4)):
                sound = self._voice(
                    self._countdown[int(chance.integers(len(self._countdown)))], hardships, 1
                ).samples
                start = int((tail - chance.uniform(0, 0.1)) * RATE) - loud_span(sound)[1]
                place(sound, start, chance.uniform(-10, 0), seat)
        end = int((lead + chance.uniform(0.3, 1.0) * (not cast)) * RATE)
        for seat, (voice, delay, level) in enumerate(zip(voices, delays, gains, strict=True)):
            onset, offset = loud_span(voice.samples)
            if voice.states.any():
                onset, offset = np.flatnonzero(voice.states)[[0, -1]] * HOP
            start = int((lead + delay - delays.min()) * RATE) - onset
            place(voice.samples, start, level, seat)
            frame = round(start / HOP)
            marks = voice.states[max(0, -frame) :]
            states[max(0, frame) :][: len(marks), seat] = marks
            end = max(end, start + offset)
        end += int(chance.uniform(0.08, 0.35 if chance.random() < 0.9 else 0.8) * RATE)

        if "laughter" in hardships:
            start = int(chance.uniform(lead * RATE, end))
            place(laughter(chance, self._anyone()), start, chance.uniform(-14, -3))
            end = max(end, start + int(chance.uniform(0.3, 0.9) * RATE))
        if "talk" in hardships:
            talk = np.concatenate([self._anyone().samples for _ in range(3)])
            place(talk, -int(chance.integers(RATE // 2)), chance.uniform(-28, -18))
        if "slap" in hardships:
            start = int(max(0, lead + chance.uniform(-0.2, 0.2)) * RATE)
            place(self._around.slap(chance), start, chance.uniform(-6, 5))
        if "knock" in hardships or (not cast and chance.random() < 0.8):
            place(self._around.slap(chance), int(chance.uniform(0, 0.7 * end)), chance.uniform(-12, 4))
        below = chance.uniform(8, 18) if "noisy" in hardships else chance.uniform(18, 42)
        scene = mix(end / RATE, *parts) + self._around.noise(chance, end) * gain(-below)
        scene /= np.abs(scene).max()
        if "clipping" in hardships:
            scene = np.clip(scene * chance.uniform(1.5, 6), -1, 1)
        if "laptop" in hardships:
            hush = self._around.noise(chance, RATE) * np.float32(scene[:480].std())
            scene = through_laptop(np.concatenate([hush, scene]) * chance.uniform(0.1, 0.7))[RATE:]
            scene /= np.abs(scene).max()
        gap = float(np.ptp(delays)) if cast else 0.0
        return Mixture(scene * np.float32(0.7), [take.text for take in cast], gap, states)
