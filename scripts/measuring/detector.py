"""Measures the ear on recordings that the detector was not trained on.

python -m scripts.measuring.detector CLIPS.tsv SCENES_FOLDER
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from referee.hearing.ear import Answer, Ear, Slap, Speech
from referee.hearing.slaps import find_slaps
from referee.hearing.voicing import has_speech
from referee.samples import RATE, Samples
from referee.sound.room import carry, mix
from referee.sound.shaping import resample
from referee.voice.synthesis import Synthesiser
from scripts.training.detector.echoes import Laptop, announcements, cancel, echo_of
from scripts.training.detector.scenes import voiced_frames
from scripts.training.recordings import clips_of, read_clip, read_table
from scripts.training.sounds import Surroundings, at_level, background, floats, gain, pick

_ANNOUNCEMENTS = (
    "Runda pierwsza. Temat: pływa albo płynie.",
    "Litera te jak Tomek.",
    "Jeśli się pomylę, powiedzcie: Sędzio, cofnij.",
    "Pudło. Kto próbował?",
    "Punkt dla Ali i Bartka, macie pięć punktów.",
)


class Table:
    """Clips marked `measure`, in recorded rooms that training never used."""

    def __init__(self, clips: Path) -> None:
        self.random = np.random.default_rng(1)
        rows = [row for row in read_table(clips) if row["use"] == "measure"]
        self.words = [spoken(clip) for clip in clips_of(rows, "word", "number")]
        self.ones = [spoken(read_clip(row)) for row in rows if row["text"] == "jeden"]
        self.sentences = clips_of(rows, "sentence")
        around = Surroundings(rows)
        self.slaps, self.rooms = around.slaps, around.responses

    def pick(self, clips: list[Samples]) -> Samples:
        return pick(self.random, clips)

    def mix(self, seconds: float, *parts: tuple[Samples, float, float]) -> Samples:
        """Each part is a sound, its time and its level in dB. The gain varies over 30 dB."""
        room = self.pick(self.rooms)
        heard = mix(seconds, *((at, at_level(carry(sound, room), level)) for sound, at, level in parts))
        heard += background(self.random, len(heard)) * gain(self.random.uniform(-40, -22))
        return floats(np.clip(heard * gain(self.random.uniform(-42, -12)), -1, 1))


def spoken(clip: Samples) -> Samples:
    voiced = np.flatnonzero(voiced_frames(clip))
    return clip[voiced[0] * 320 : (voiced[-1] + 1) * 320] if len(voiced) else clip


def hear(samples: Samples, zero: float | None = None) -> list[tuple[float, Slap | Speech | Answer]]:
    """What the ear reports, and when."""
    ear = Ear()
    if zero:
        ear.await_answer(zero)
    blocks = np.split(samples, range(320, len(samples), 320))
    return [(ear.now, event) for block in blocks for event in ear.feed(block)]


def measure_scenes(folder: Path) -> None:
    results = defaultdict(list)
    for row in read_table(folder / "truth.tsv"):
        scene = read_clip(row)
        events = [event for _, event in hear(np.pad(scene, RATE))]
        speech = [event for event in events if isinstance(event, Speech)]
        slap = any(isinstance(event, Slap) for event in events)
        slapped = any(event.slapped for event in speech)
        results[row["kind"]].append([slap, len(speech) > 0, len(speech) > 1, slapped, has_speech(scene)])
    print("scenes            n    slap  speech   split slapped  has_speech")
    for kind, rows in sorted(results.items()):
        print(f"{kind:15}{len(rows):4}" + "".join(f"{share:8.1%}" for share in np.mean(rows, axis=0)))


def measure_slaps(table: Table) -> None:
    for name, decibels in [("alone", None), ("6 dB over a word", 6), ("as loud", 0), ("6 dB under", -6)]:
        hits = []
        for slap in table.slaps * 2:
            word = (table.pick(table.words), 1 + table.random.uniform(-0.25, 0.25), 0)
            parts = [(slap, 1.0, 0)] if decibels is None else [(slap, 1.0, decibels), word]
            hits.append(any(abs(at - 1) < 0.12 for at in find_slaps(table.mix(2, *parts))))
        print(f"slaps caught, {name}: {np.mean(hits):.1%} of {len(hits)}")
    for name, clips in [("sentences", table.sentences), ("words", table.words)]:
        minutes = sum(map(len, clips)) / RATE / 60
        dry = np.concatenate([np.pad(clip, RATE // 4) for clip in clips])
        wet = sum(len(find_slaps(table.mix(len(clip) / RATE + 0.5, (clip, 0.3, 0)))) for clip in clips[::3])
        print(f"false slaps in {len(clips)} {name} ({minutes:.0f} min), in a row: {len(find_slaps(dry))}")
        print(f"false slaps in a third of them, each in a new room: {wet}")


def measure_answers(table: Table, trials: int = 50) -> None:
    """Three players count along, up to 0.2 s off the beat."""
    zero, random = 2.5, table.random
    for name, low, high in [
        ("early", -0.4, -0.15),
        ("on time", -0.15, 0.2),
        ("slow", 0.2, 1.0),
        ("none", 0, 0),
    ]:
        right, waits = [], []
        for _ in range(trials):
            ones = [(table.pick(table.ones), zero - 1 + random.uniform(-0.2, 0.2), 0.0) for _ in range(3)]
            start = zero + random.uniform(low, high)
            words = [(table.pick(table.words), start + lag, 0.0) for lag in (0, random.uniform(0, 0.15))]
            events = hear(table.mix(7, *ones, *(words if name != "none" else [])), zero)
            told, answer = next((at, event) for at, event in events if isinstance(event, Answer))
            right.append(
                not answer.voiced if name == "none" else answer.voiced and abs(answer.start - start) < 0.2
            )
            waits.append(told - max(at + len(word) / RATE for word, at, _ in words))
        wait = "" if name == "none" else ", told {:.2f} s (95%: {:.2f} s) after the voices end"
        print(
            f"answer {name}: {np.mean(right):.1%} of {trials}" + wait.format(*np.percentile(waits, [50, 95]))
        )


def measure_echoes(table: Table, seconds: int = 60) -> None:
    """The referee talks for a minute alone, then for a minute with a slap and a clue every five seconds."""
    laptops = {
        "virtual device": Laptop(level=-16, walls=None),
        "laptop": Laptop(),
        "distorting loudspeaker": Laptop(level=-14, distorts=True),
        "far, slow and drifting": Laptop(walls=3, lag=0.4, drift=60),
        "stutters and volume changes": Laptop(stutters=5, turns=5),
    }
    with Synthesiser(system_voice=False) as synthesiser:
        sentences = [resample(*synthesiser.render(text), RATE) for text in _ANNOUNCEMENTS]
    random, length = table.random, 2 * seconds * RATE
    for name, laptop in laptops.items():
        played = announcements(random, sentences, length)
        heard = echo_of(random, played, laptop) + random.normal(0, 3e-4 * (laptop.walls is not None), length)
        times = range(seconds + 1, 2 * seconds - 3, 5)
        parts = [
            (at + delay, at_level(carry(table.pick(clips), table.pick(table.rooms)), laptop.level - 4))
            for at in times
            for clips, delay in ((table.slaps, 0), (table.words, 0.1))
        ]
        heard += mix(2 * seconds, *parts)
        ear = Ear()
        events = [
            e for block in cancel(floats(heard), played) for e in ear.feed(block.samples, block.own_voice)
        ]
        slaps = sum(isinstance(event, Slap) and event.at < seconds for event in events)
        speech = [event for event in events if isinstance(event, Speech)]
        clues = sum(any(event.slapped and abs(event.start - at) < 0.5 for event in speech) for at in times)
        false = f"{slaps} slaps and {sum(event.start < seconds for event in speech)} utterances"
        print(f"echo, {name}: {false} in {seconds} s alone; {clues} of {len(times)} clues heard over it")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("scenes", type=Path)
    args = parser.parse_args()
    table = Table(args.clips)
    measure_scenes(args.scenes)
    for measure in (measure_slaps, measure_answers, measure_echoes):
        table.random = np.random.default_rng(1)
        measure(table)
    quiet, started = table.mix(60), time.process_time()
    hear(quiet)
    print(f"a quiet room takes {(time.process_time() - started) / 60:.1%} of a core")


if __name__ == "__main__":
    main()
