"""Tables of recordings, as training and measuring read them."""

import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from referee.samples import RATE, Samples
from referee.sound.files import read_audio

Row = dict[str, str]


def read_table(table: Path) -> list[Row]:
    """Tab-separated, with a heading. A `path` or `file` is taken to lie beside the table."""
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", restval=""))
    return [
        row | {key: str(table.parent / row[key]) for key in row.keys() & {"path", "file"}} for row in rows
    ]


def read_clip(row: Row) -> Samples:
    return read_audio(Path(row.get("path") or row["file"]))


def clips_of(rows: Iterable[Row], *kinds: str) -> list[Samples]:
    return [read_clip(row) for row in rows if row["kind"] in kinds]


def loud_span(samples: Samples, below_peak: float = 0.03) -> tuple[int, int]:
    step = RATE // 100
    level = samples[: len(samples) // step * step].reshape(-1, step).std(axis=1)
    loud = np.flatnonzero(level >= max(level.max() * below_peak, min(3 * level.min(), level.max() / 5)))
    return int(loud[0]) * step, int(loud[-1] + 1) * step


def trimmed(samples: Samples) -> Samples:
    """At half of full scale, with 60 ms before it and 80 ms after for soft consonants."""
    start, end = loud_span(samples)
    cut = samples[max(0, start - RATE * 60 // 1000) : end + RATE * 80 // 1000]
    return np.asarray(cut / np.abs(cut).max() * 0.5, np.float32)


def from_peak(samples: Samples, lead: int) -> Samples:
    """Starting `lead` samples before the loudest."""
    return samples[max(0, int(np.abs(samples).argmax()) - lead) :]
