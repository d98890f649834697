"""Scores what the voices may have said, summing over all the ways in which they can keep time.

The search fits one voice after another. That is good enough to find words, but errs by more than an ending
is worth, and the network was trained on this sum.
"""

from collections.abc import Sequence

import numpy as np

from referee.hearing.chorus.phones import SILENCE, chain_of
from referee.hearing.chorus.search import Floats, elsewhere, fit, unexplained

FRAME_WEIGHT = 0.35
"""Neighbouring frames repeat one another's evidence. The network was trained with this value."""
_PER_PLACE = -0.25
"""A longer word has more ways to keep time, which flatters it by about this much for each half of a phone."""


def fits_of(seats: Floats, casts: Sequence[Sequence[str]]) -> list[float]:
    """In nats, against each frame's likeliest states. A cast has two or three words; "" is a silent voice.

    One voice of a trio keeps to its likeliest path, since a sum over three would need a cube for each grid.
    """
    frames, ordered = np.arange(len(seats)), [_commonest_first(cast) for cast in casts]
    fixed = {"": np.full(len(seats), SILENCE)}
    if words := list({cast[0] for cast in ordered} - {""}):
        fixed |= zip(words, fit(words, unexplained(seats, None, None))[1], strict=True)
    likeliest, second, third = seats.argmax(axis=2).T
    ceiling = unexplained(seats, second[None], third[None])[0, frames, likeliest]
    seats = seats / np.exp(ceiling / 3)[:, None, None]
    grids = [_heard(seats, seats[frames, :, fixed[kept]], *summed) for kept, *summed in ordered]
    # The grids lie end to end, so that one step moves them all.
    heights, widths = np.array([grid.shape[1:] for grid in grids]).T
    sizes, places = heights * widths, heights + widths
    ends = np.cumsum(sizes)
    above = np.maximum(np.arange(ends[-1]) - np.repeat(widths, sizes), 0)
    paths = np.zeros(ends[-1])
    paths[ends - sizes + widths + 1] = 1
    for heard in np.hstack([grid.reshape(len(seats), -1) for grid in grids]) ** FRAME_WEIGHT:
        paths += paths[above]
        paths[1:] += paths[:-1].copy()
        paths *= heard
    # A word may run to the very end of the sound.
    finished = sum(paths[ends - 1 - row * widths - column] for row in (0, 1) for column in (0, 1))
    return [float(fitted) for fitted in np.log(finished + 1e-300) + _PER_PLACE * places]


def _commonest_first(cast: Sequence[str]) -> list[str]:
    """As three voices, in one order however they were given. A pair is led by a silent voice."""
    voices = sorted(cast, key=lambda word: (-cast.count(word), word))
    return voices if len(cast) == 3 else ["", *voices]


def _heard(seats: Floats, third: Floats, first: str, second: str) -> Floats:
    """[frame, the first's place, the second's]. A row and a column of zeros keep paths within the grid."""
    one, other = (seats[:, :, [SILENCE, *chain_of(word)]].swapaxes(1, 2) for word in (first, second))
    grid: Floats = one @ elsewhere(other, third[:, None]).swapaxes(1, 2) + 1e-14
    grid[:, 0] = grid[:, :, 0] = 0
    return grid
