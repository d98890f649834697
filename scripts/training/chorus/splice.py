"""Step 3: have real Polish speakers say words that they never recorded, from pieces of those that they did.

Hardly any word was recorded by two of them, and none beside its plural.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from referee.hearing.chorus.phones import states_of
from referee.samples import Samples
from scripts.training.chorus.takes import HOP, Take, load, save, set_aside
from scripts.training.sounds import loudness

EDGE = "#"
_FEWEST_TAKES = 300
"""A speaker with fewer lacks too many pairs of phones."""
_MOST_PIECES = 5
_ALTERED = 0.65
"""The share that is given another voice, as three speakers are soon learnt by heart."""
_FADE = HOP // 2

Piece = tuple[Take, int, int]
"""A take, and the frames from the middle of one phone to the middle of another."""


class Speaker:
    def __init__(self, takes: Iterable[Take]) -> None:
        self._pieces: dict[str, list[tuple[int, Piece]]] = defaultdict(list)
        for take in takes:
            phones, states = EDGE + take.phones + EDGE, take.states.astype(int)
            middles = np.flatnonzero((np.diff(states, prepend=0) == 1) & (states % 2 == 0)).tolist()
            if len(middles) != len(take.phones) or len(states_of(take.phones)) != 2 * len(middles):
                continue
            cuts = [0, *middles, len(states)]
            for first in range(len(phones)):
                for last in range(first + 1, len(phones)):
                    piece = take, cuts[first], cuts[last]
                    self._pieces[phones[first : last + 1]].append((_vowels(phones[last:]), piece))

    def pieces_for(self, word: str, pick: random.Random) -> list[Piece]:
        """The longest that fit, from the end backwards. None at all if a pair of phones is missing."""
        phones, pieces = EDGE + word + EDGE, list[Piece]()
        last = len(phones) - 1
        while last:
            choices = (self._pieces.get(phones[first : last + 1]) for first in range(last))
            first, found = next(((at, one) for at, one in enumerate(choices) if one), (0, []))
            if not found:
                return []
            # Stress and melody depend on how many syllables are still to come.
            to_come = _vowels(phones[last:])
            pieces.insert(0, min(found, key=lambda one: abs(one[0] - to_come) + pick.random())[1])
            last = first
        return pieces


def _vowels(phones: str) -> int:
    return sum(phone in "aeiouy" for phone in phones)


def joined(pieces: list[Piece]) -> tuple[Samples, NDArray[np.uint8]]:
    """Each piece is shifted by up to a pitch period, so that its waves go on from the last one's."""
    states = np.concatenate([take.states[start:end] for take, start, end in pieces])
    samples, at = np.zeros((len(states) + 1) * HOP, np.float32), 0
    rise = np.linspace(0, 1, _FADE, dtype=np.float32)
    for take, start, end in pieces:
        source = np.pad(take.samples / loudness(take.samples), (HOP // 2, 2 * HOP))[start * HOP :]
        fading = samples[at : at + _FADE].copy()
        shift = int(np.correlate(source[: HOP + _FADE], fading).argmax()) if at else HOP // 2
        length = (end - start) * HOP
        samples[at : at + length + _FADE] = source[shift : shift + length + _FADE]
        samples[at : at + _FADE] = fading * (1 - rise) + samples[at : at + _FADE] * rise
        at += length
    return samples[:at] / np.abs(samples).max(), states


def main() -> None:
    from scripts.training.chorus.align import in_another_voice  # Only this needs Praat.

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work, pick = parser.parse_args().work, random.Random(1)
    takes = load(work / "takes.pickle")
    recorded, said = defaultdict(list), set()
    for take in (take for take in set_aside(takes)[0] if take.source == "polish" and not take.altered):
        recorded[take.speaker].append(take)
        said.add((take.speaker, take.phones))
    speakers = {name: Speaker(own) for name, own in recorded.items() if len(own) >= _FEWEST_TAKES}
    spliced = []
    for word in {take.phones: take for take in takes if take.source != "foreign"}.values():
        for name, speaker in speakers.items():
            pieces = [] if (name, word.phones) in said else speaker.pieces_for(word.phones, pick)
            if 0 < len(pieces) <= _MOST_PIECES:
                samples, states = joined(pieces)
                take = replace(word, speaker=name, source="spliced", samples=samples, states=states)
                spliced.append(in_another_voice(take, pick) if pick.random() < _ALTERED else take)
    print({name: sum(take.speaker == name for take in spliced) for name in speakers})
    save(spliced, work / "spliced.pickle")


if __name__ == "__main__":
    main()
