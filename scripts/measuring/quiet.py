"""Saves recorded words ever more quietly in 16 bits, and counts what `hear` makes of them.

The table has the columns `path`, `kind`, `text` and `use`. Only words that no training row has are taken.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import soundfile

from referee.polish.sounds import sound_key
from referee.samples import RATE
from referee.sound.files import read_audio
from scripts.training.recordings import read_table


def hear(recordings: list[str], decibels: int) -> list[tuple[str, bool]]:
    """Each word, and whether it is sure."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{at}.wav" for at in range(len(recordings))]
        for path, samples in zip(paths, map(read_audio, recordings), strict=True):
            steps = samples / np.abs(samples).max() * 2**14 / 10 ** (decibels / 20)
            soundfile.write(path, steps.round().astype(np.int16), RATE)
        command = [sys.executable, "-m", "referee", "hear", "--json", *paths]
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    return [(line["word"] or "", line["sure"]) for line in map(json.loads, lines)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--count", type=int, default=80)
    parser.add_argument(
        "--down", type=int, nargs="+", default=[0, 30, 38, 45, 55], help="dB under half scale"
    )
    args = parser.parse_args()
    words = [row for row in read_table(args.table) if row["kind"] == "word" and " " not in row["text"]]
    trained = {row["text"].lower() for row in words if row["use"] == "train"}
    unseen = [row for row in words if row["text"].lower() not in trained]
    rows = random.Random(1).sample(unseen, min(args.count, len(unseen)))
    print(f"{len(rows)} recordings of {len({row['text'] for row in rows})} words")
    for decibels in args.down:
        heard = zip(rows, hear([row["path"] for row in rows], decibels), strict=True)
        marks = [
            (sound_key(word.lower()) == sound_key(row["text"].lower()), sure) for row, (word, sure) in heard
        ]
        print(
            f"{decibels} dB down: {sum(right for right, _ in marks)} of {len(rows)} right, "
            f"{marks.count((True, True))} sure and right, {marks.count((False, True))} sure but wrong",
            flush=True,
        )


if __name__ == "__main__":
    main()
