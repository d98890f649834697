"""Recordings of single words, as the chorus scripts pass them on."""

import pickle
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from referee.samples import RATE, Samples
from scripts.training.recordings import Row

HOP = RATE // 50
"""Samples in one frame of the encoder."""

PAIRS = [
    "kot koty", "dom domy", "nos nosy", "ser sery", "balon balony", "pomidor pomidory", "samolot samoloty",
    "rower rowery", "ptak ptaki", "lampa lampy", "ryba ryby", "kaczka kaczki", "okno okna", "drzewo drzewa",
    "zegar zegary", "koza kozy", "cegła cegły", "widelec widelce", "guzik guziki", "foka foki",
    "banan banany", "statek statki", "pies psy", "koń konie", "lew lwy", "słoń słonie", "krzesło krzesła",
    "jabłko jabłka", "książka książki", "łyżka łyżki", "but buty", "grzyb grzyby", "kwiat kwiaty",
    "motyl motyle", "pociąg pociągi", "samochód samochody", "ząb zęby", "ręka ręce", "noga nogi",
    "chmura chmury",
]  # fmt: skip
"""Singulars with their plurals, kept for measuring."""

ASIDE, _COLLEAGUE = "artikulate-m", "artikulate-f"


@dataclass
class Take:
    text: str
    speaker: str
    source: str
    """`polish` or `foreign` for a real voice, `spliced` for pieces of one, or `synthetic`."""
    samples: Samples
    states: NDArray[np.uint8] = field(default_factory=lambda: np.zeros(0, np.uint8))
    """One for each frame, once aligned."""
    phones: str = ""
    """Of an aligned take. Two takes with the same phones count as one word."""
    altered: bool = False
    """Given another voice."""


def reserved_words(rows: list[Row]) -> set[str]:
    """What the measuring voices say. Training meets none of these words, in any voice."""
    said = [
        row["text"]
        for row in rows
        if row["use"] == "measure" and row["kind"] in ("word", "number", "sentence")
    ]
    return set(" ".join(said + PAIRS).split())


def set_aside(takes: list[Take]) -> tuple[list[Take], list[Take]]:
    """What the networks train on, and what the ruling is fitted on: a network is too sure of what it has met.

    The second has one whole speaker, and every take of the words that only he said and of some that his
    colleague did.
    """
    speakers = defaultdict(set)
    for take in takes:
        if take.source == "polish":
            speakers[take.text].add(take.speaker)
    own = {name: sorted(w for w, by in speakers.items() if by == {name}) for name in (ASIDE, _COLLEAGUE)}
    words = {*own[ASIDE], *own[_COLLEAGUE][::5]}
    kept = [take for take in takes if take.text not in words and take.speaker != ASIDE]
    return kept, [take for take in takes if take.text in words and take.source != "foreign"]


def save(takes: list[Take], path: Path) -> None:
    path.write_bytes(pickle.dumps(takes))


def load(path: Path) -> list[Take]:
    takes: list[Take] = pickle.loads(path.read_bytes())
    return takes


def all_takes(work: Path) -> list[Take]:
    return load(work / "takes.pickle") + load(work / "spliced.pickle")
