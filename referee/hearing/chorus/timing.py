"""Scores what the voices may have said, summing over all the ways in which they can keep time.

The search fits one voice after another. That is good enough to find words, but errs by more than an ending
is worth, and the network was trained on this sum.
"""

from collections.abc import Sequence

import numpy as np

from referee.hearing.chorus.phones import SILENCE, chain_of
from referee.hearing.chorus.search import Floats, fit, unexplained

FRAME_WEIGHT = 0.35
"""Neighbouring frames repeat one another's evidence. The network was trained with this value."""
_PER_PLACE = -0.25
"""A longer word has more ways to keep time, which flatters it by about this much for each half of a phone."""
_NEXT, _PREVIOUS = [1, 2, 0], [2, 0, 1]


def fits_of(seats: Floats, casts: Sequence[Sequence[str]]) -> list[float]:
    """In nats, against each frame's likeliest states. A cast has two or three words; "" is a silent voice.

    The first voice of a trio keeps to its likeliest path, since a sum over three takes ten times as long.
    """
    frames, firsts = np.arange(len(seats)), [cast[0] if len(cast) == 3 else "" for cast in casts]
    words = list(dict.fromkeys(firsts))
    thirds = dict(zip(words, fit(words, unexplained(seats, None, None))[1], strict=True))
    likeliest, second, third = seats.argmax(axis=2).T
    ceiling = unexplained(seats, second[None], third[None])[0, frames, likeliest]
    seats = seats / np.exp(ceiling / 3)[:, None, None]
    grids = [
        _heard(seats, seats[frames, :, thirds[first]], *cast[-2:])
        for cast, first in zip(casts, firsts, strict=True)
    ]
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


def _heard(seats: Floats, third: Floats, first: str, second: str) -> Floats:
    """[frame, the first's place, the second's]. A row and a column of zeros keep paths within the grid."""
    one, other = (seats[:, :, [SILENCE, *chain_of(word)]] for word in (first, second))
    others = other[:, _NEXT] * third[:, _PREVIOUS, None] + other[:, _PREVIOUS] * third[:, _NEXT, None]
    grid: Floats = one.swapaxes(1, 2) @ others + 1e-14
    grid[:, 0] = grid[:, :, 0] = 0
    return grid
