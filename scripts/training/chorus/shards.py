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

from referee.polish.sounds import PHONES


class Example(NamedTuple):
    features: NDArray[np.int8]
    states: NDArray[np.uint8]
    """[frame, voice]"""
    strays: NDArray[np.bool_]
    same: bool


def _beginnings(voice: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The frames in which a phone begins. A quick voice's labels may skip either half of one."""
    states = voice.astype(int)
    changes = (np.diff((states + 1) // 2, prepend=0) != 0) | (np.diff(states, prepend=0) < 0)
    return np.asarray(changes & (voice > 0))


def phones_in(voice: NDArray[np.uint8]) -> str:
    return "".join(PHONES[(state - 1) // 2] for state in voice[_beginnings(voice)])


def strays_in(states: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The frames in which a voice says a phone that another's word lacks at that place.

    One label for a whole answer teaches slowly. This one shows where to listen.
    """
    voices = (voice for voice in states.T if voice.any())
    said = [(phones_in(one), np.where(one > 0, np.cumsum(_beginnings(one)) - 1, -1)) for one in voices]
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
