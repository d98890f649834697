"""Reads the stored mixtures as examples, and deals them into batches."""

import pickle
import random
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein


class Example(NamedTuple):
    features: NDArray[np.int8]
    states: NDArray[np.uint8]
    """[frame, voice]"""
    strays: NDArray[np.bool_]
    same: bool


def strays_in(states: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The frames in which a voice says a phone that another's word lacks at that place.

    One label for a whole answer teaches slowly. This one shows where to listen.
    """
    said = []
    for voice in (voice for voice in states.T.astype(int) if voice.any()):
        begins = (voice % 2 == 1) & (np.diff(voice, prepend=0) != 0)
        begins[np.argmax(voice > 0)] = True
        said.append((((voice[begins] + 1) // 2).tolist(), np.where(voice > 0, np.cumsum(begins) - 1, -1)))
    strays = np.zeros(len(states), np.bool_)
    for (phones, places), (other, _) in permutations(said, 2):
        strays |= np.isin(
            places, [e.src_pos for e in Levenshtein.editops(phones, other) if e.tag != "insert"]
        )
    return strays


@cache
def read_shard(path: Path, inputs: int) -> list[Example]:
    truths, features = pickle.loads(path.read_bytes()), np.load(path.with_suffix(".npy"))
    ends = np.cumsum([len(states) for states, _ in truths])
    pieces = np.split(np.ascontiguousarray(features[:, :inputs]), ends[:-1])
    return [
        Example(piece, states, strays_in(states) & (not same), same)
        for piece, (states, same) in zip(pieces, truths, strict=True)
    ]


def batches(examples: list[Example], size: int) -> list[list[Example]]:
    """Mixtures of nearly one length, so that a little cutting does instead of padding."""
    ordered = sorted(examples, key=lambda example: len(example.states) + 3 * random.random())
    groups = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.shuffle(groups)
    return [group for group in groups if len(group[-1].states) - len(group[0].states) <= 6]
