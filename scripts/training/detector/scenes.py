"""Labelled scenes at a table, made only from clips marked `train` and from synthesis."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.hearing.detector import FRAME, SLAP_LAG, VOICE_LAG
from referee.samples import RATE, Samples
from referee.sound.room import carry, mix
from referee.sound.shaping import fade_out, resample
from referee.voice.synthesis import PLAYER_VOICES, Synthesiser, Voice
from scripts.training import sounds
from scripts.training.recordings import read_clip, read_table
from scripts.training.sounds import Surroundings, at_level, floats, gain, pick

FRAMES = 250
UNKNOWN = -1.0
_LENGTH = FRAMES * FRAME
_VARIANTS = ("", "m1", "m2", "m4", "m7", "f1", "f2", "f3", "f5", "klatt", "klatt2", "Annie", "max", "linda")
_SHARES = {"word": 0.3, "sentence": 0.2, "foreign": 0.15, "commands": 0.25, "synthetic": 0.1}


@dataclass
class Scene:
    samples: Samples
    labels: Samples
    """For each frame, voice and slap as the detector should report them: 0, 1 or `UNKNOWN`."""


def voiced_frames(samples: Samples) -> np.ndarray:
    """From a dry recording's level. A stop inside a word counts as voice, and a lone click does not."""
    level = 10 * np.log10(
        np.square(samples[: len(samples) // FRAME * FRAME]).reshape(-1, FRAME).mean(1) + 1e-12
    )
    threshold = np.clip(np.percentile(level, 10) + 10, level.max() - 32, level.max() - 18)
    loud = np.flatnonzero(level > threshold)
    voiced = np.zeros(len(level), dtype=bool)
    for run in np.split(loud, np.flatnonzero(np.diff(loud) > 8) + 1):
        if len(run) >= 4 and level[run].max() > level.max() - 16:
            voiced[run[0] : run[-1] + 1] = True
    return voiced


class Stage:
    def __init__(self, table: Path, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.speech: dict[str, list[Samples]] = defaultdict(list)
        self.texts: list[str] = []
        rows = [row for row in read_table(table) if row["use"] == "train"]
        for row in (row for row in rows if row["kind"] in ("word", "number", "sentence", "foreign")):
            clip = read_clip(row)
            kind = "commands" if row["set"] in ("arabic-commands", "gsc-sample") else row["kind"]
            if voiced_frames(clip).any():
                self.speech["word" if kind == "number" else kind].append(clip)
            if row["kind"] != "foreign":
                self.texts.append(row["text"])
        with Synthesiser(system_voice=False) as synthesiser:
            for text in self.texts:
                voice = Voice(
                    self.random.choice(_VARIANTS),
                    int(self.random.integers(20, 90)),
                    self.random.uniform(0.7, 1.3),
                )
                if self.random.random() < 0.4:
                    voice = PLAYER_VOICES[self.random.integers(len(PLAYER_VOICES))]
                clip = np.pad(resample(*synthesiser.render(text, voice), RATE), 1600)
                if voiced_frames(clip).any():
                    self.speech["synthetic"].append(clip)
        self._around = Surroundings(rows)
        del self._around.noises[0]  # It has knocks in it, which no label marks.

    def _utterance(self) -> tuple[Samples, np.ndarray]:
        random = self.random
        clip = pick(random, self.speech[random.choice(list(_SHARES), p=list(_SHARES.values()))])
        clip = resample(clip[: 4 * RATE], RATE, RATE / random.choice([0.65, 0.8, 0.9, 1, 1, 1.1, 1.25, 1.4]))
        if random.random() < 0.5:
            clip = sounds.hurry(random, clip)
        voiced = voiced_frames(clip)
        first = max(0, int(voiced.argmax()) - int(random.choice([0, 2, 6, 12])))
        last = len(voiced) - int(voiced[::-1].argmax()) + 8
        clip = fade_out(clip[first * FRAME : last * FRAME], 80)
        if random.random() < 0.35:
            # Shouting: brighter, with loud sounds louder still, and hard onsets.
            envelope = np.sqrt(np.convolve(np.square(clip), np.full(160, 1 / 160), "same"))
            clip = sounds.colour(random, clip * envelope ** random.uniform(0, 0.8), 2, random.uniform(-1, 4))
        return sounds.colour(random, clip, 3), voiced[first:last]

    def scene(self) -> Scene:
        """Five seconds in which a voice has a loudness of about 1."""
        random = self.random
        (response,) = self._around.seats(random, 1) if random.random() < 0.64 else [floats([1])]
        parts, labels = [], np.zeros((FRAMES + 400, 2), dtype=np.float32)

        def place(sound: Samples, frame: float, decibels: float) -> None:
            parts.append((frame * FRAME / RATE, at_level(carry(sound, response), decibels)))

        frame, onsets = int(random.choice([0, 5, int(random.integers(120))], p=[0.05, 0.1, 0.85])), []
        while frame < FRAMES - 10 and random.random() < 0.9:
            loud = random.uniform(-7, 5)
            for other in range(random.choice([1, 2, 3], p=[0.72, 0.22, 0.06])):
                clip, voiced = self._utterance()
                start = frame + (int(random.integers(15)) if other else 0)
                place(clip, start, loud + random.uniform(-3, 3))
                labels[start + VOICE_LAG : start + VOICE_LAG + len(voiced), 0] += voiced
            onsets.append(start + int(voiced.argmax()))
            frame += len(voiced) + int(random.choice([-8, 0, int(random.integers(100))], p=[0.15, 0.15, 0.7]))
        labels[:, 0] = labels[:, 0] > 0
        times = [onset + random.uniform(-12, 12) for onset in onsets if random.random() < 0.35]
        times += list(random.uniform(0, FRAMES, random.choice([0, 0, 1, 2])))
        last = -np.inf
        for time in sorted(time for time in times if 1 < time < FRAMES):
            if time - last > 12:
                slap, last = self._around.slap(random), time
                place(slap, time, random.uniform(-8, 10))
                due = round(time + np.argmax(np.abs(slap) > np.abs(slap).max() / 3) / FRAME) + SLAP_LAG - 1
                labels[due - 2 : due + 4, 1] = UNKNOWN
                labels[due : due + 2, 1] = 1
        for onset in onsets:
            if random.random() < 0.15:
                # A smack of the lips, or a puff of air on the microphone.
                place(sounds.knock(random)[:480], onset + random.uniform(1, 30), random.uniform(-35, -20))
        for _ in range(random.choice([0, 0, 1, 2])):
            place(sounds.disturbance(random), random.uniform(0, FRAMES), random.uniform(-25, 0))
        return Scene(mix(_LENGTH / RATE, *parts), labels[:FRAMES])

    def record(self, scene: Samples) -> Samples:
        """Through a microphone of any gain and quality, over any noise."""
        random = self.random
        noise = self._around.noise(random, _LENGTH) * gain(random.uniform(-55, -14))
        if random.random() < 0.12:
            noise[: random.integers(_LENGTH)] = 0
        heard = (scene + noise * (random.random() < 0.8)) * gain(random.uniform(-46, -10))
        if random.random() < 0.4:
            heard = sounds.colour(random, floats(heard), 3)
        return floats(np.round(heard.clip(-1, 1) * 32767) / 32767)
