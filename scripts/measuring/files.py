"""Saves recordings again in other forms, and counts how often `hear` and `judge` keep their result.

The table has the columns `file` (beside it), `kind` and `letter`. Lone voices go to `hear`, and choruses
to `judge`.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
import soundfile

from referee.samples import RATE, Samples
from referee.sound.files import read_audio
from referee.sound.shaping import resample
from scripts.training.recordings import read_table

KINDS = {"hear": ("clean", "solo", "clue"), "judge": ("same", "different", "late")}


@dataclass(frozen=True)
class Form:
    suffix: str = "wav"
    rate: int = RATE
    coding: str = "PCM_16"
    gains: tuple[float, ...] = (1,)
    """One for each channel."""
    silence: float = 0.0
    """Seconds before the recording."""

    def write(self, samples: Samples, path: Path) -> None:
        padded = np.pad(samples, (round(self.silence * RATE), 0))
        channels = np.outer(resample(padded, RATE, self.rate), self.gains).astype(np.float32)
        if self.suffix != "m4a":
            soundfile.write(path, channels, self.rate, self.coding)
            return
        with av.open(str(path), "w") as container:
            stream = container.add_stream("aac", rate=self.rate, layout="stereo")
            frame = av.AudioFrame.from_ndarray(channels.T.copy(), format="fltp", layout="stereo")
            frame.sample_rate = self.rate
            container.mux([*stream.encode(frame), *stream.encode(None)])


FORMS = {
    "as recorded": Form(),
    "WAV, 44.1 kHz, stereo": Form(rate=44_100, gains=(1, 1)),
    "WAV, 48 kHz, floats, one channel silent": Form(rate=48_000, coding="FLOAT", gains=(0, 1)),
    "FLAC, 96 kHz, 24 bits, six channels": Form("flac", 96_000, "PCM_24", (0, 0, 1, 0, 0, 0)),
    "30 dB quieter": Form(gains=(0.03,)),
    "after 0.51 s of silence": Form(silence=0.51),
    "after 8 s of silence": Form(silence=8),
    "MP3": Form("mp3", 44_100, "MPEG_LAYER_III"),
    "OGG Vorbis": Form("ogg", 44_100, "VORBIS"),
    "OGG Opus": Form("ogg", 48_000, "OPUS"),
    "M4A": Form("m4a", 44_100, gains=(1, 1)),
    "WAV, 8 bits": Form(rate=22_050, coding="PCM_U8"),
    "WAV, 8 kHz": Form(rate=8_000),
}


def results(command: str, recording: Path, letter: str) -> list[tuple[object, ...]]:
    """For each form: the word, or the outcome and the word that it awards."""
    samples = read_audio(recording)
    with tempfile.TemporaryDirectory(prefix="zażółć ") as folder:
        paths = [Path(folder, f"gęślą {at}.{form.suffix}") for at, form in enumerate(FORMS.values())]
        for form, path in zip(FORMS.values(), paths, strict=True):
            form.write(samples, path)
        arguments = [sys.executable, "-m", "referee", command, "--json", "--letter", letter, *map(str, paths)]
        lines = subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    found = [json.loads(line) for line in lines]
    if command == "hear":
        return [(line["word"],) for line in found]
    return [(line["outcome"], line["word"] if line["outcome"] == "same" else None) for line in found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--count", type=int, default=20, help="recordings for each command")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rows = read_table(args.table)
    kept: Counter[tuple[str, str]] = Counter()
    for command, kinds in KINDS.items():
        for row in random.Random(args.seed).sample([row for row in rows if row["kind"] in kinds], args.count):
            found = results(command, Path(row["file"]), row["letter"])
            for name, result in zip(FORMS, found, strict=True):
                kept[name, command] += result == found[0]
                if result != found[0]:
                    print(f"{row['file']}, {row['kind']}, {name}: {found[0]} became {result}", flush=True)
    for name in list(FORMS)[1:]:
        print(
            f"{name}: " + ", ".join(f"{command} {kept[name, command]} of {args.count}" for command in KINDS)
        )


if __name__ == "__main__":
    main()
