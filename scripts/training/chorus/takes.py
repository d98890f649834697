"""Recordings of single words, as the chorus scripts pass them on."""

import csv
import pickle
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from referee.samples import RATE, Samples

HOP = RATE // 50
"""Samples in one frame of the encoder."""

Row = dict[str, str]


@dataclass
class Take:
    text: str
    speaker: str
    source: str
    """`polish` or `foreign` for a real voice, or `synthetic`."""
    samples: Samples
    states: NDArray[np.uint8] = field(default_factory=lambda: np.zeros(0, np.uint8))
    """One for each frame, once aligned."""


def loud_span(samples: Samples, below_peak: float = 0.03) -> tuple[int, int]:
    step = RATE // 100
    level = samples[: len(samples) // step * step].reshape(-1, step).std(axis=1)
    loud = np.flatnonzero(level >= max(level.max() * below_peak, min(3 * level.min(), level.max() / 5)))
    return int(loud[0]) * step, int(loud[-1] + 1) * step


def trimmed(samples: Samples) -> Samples:
    start, end = loud_span(samples)
    cut = samples[max(0, start - 3 * HOP) : end + 4 * HOP]
    return np.asarray(cut / np.abs(cut).max() * 0.5, np.float32)


def read_table(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as table:
        return [
            row | {"path": str(path.parent / row["path"])} for row in csv.DictReader(table, delimiter="\t")
        ]


def read_clip(row: Row) -> Samples:
    samples, rate = soundfile.read(row["path"], dtype="float32", always_2d=True)
    if rate != RATE:
        raise SystemExit(f"{row['path']} is not at {RATE} Hz")
    return np.asarray(samples.mean(axis=1), np.float32)


def reserved_words(rows: list[Row]) -> set[str]:
    """What the measuring voices say. Training meets none of these words, in any voice."""
    return {row["text"] for row in rows if row["use"] == "measure" and row["kind"] in ("word", "number")}


def save(takes: list[Take], path: Path) -> None:
    path.write_bytes(pickle.dumps(takes))


def load(path: Path) -> list[Take]:
    takes: list[Take] = pickle.loads(path.read_bytes())
    return takes
