"""Recordings of single words, as the chorus scripts pass them on."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from referee.samples import RATE, Samples
from scripts.training.recordings import Row

HOP = RATE // 50
"""Samples in one frame of the encoder."""


@dataclass
class Take:
    text: str
    speaker: str
    source: str
    """`polish` or `foreign` for a real voice, or `synthetic`."""
    samples: Samples
    states: NDArray[np.uint8] = field(default_factory=lambda: np.zeros(0, np.uint8))
    """One for each frame, once aligned."""


def reserved_words(rows: list[Row]) -> set[str]:
    """What the measuring voices say. Training meets none of these words, in any voice."""
    return {row["text"] for row in rows if row["use"] == "measure" and row["kind"] in ("word", "number")}


def save(takes: list[Take], path: Path) -> None:
    path.write_bytes(pickle.dumps(takes))


def load(path: Path) -> list[Take]:
    takes: list[Take] = pickle.loads(path.read_bytes())
    return takes
