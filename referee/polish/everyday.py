"""The everyday words as arrays, so that a deck's thousands of spelling rules are tried on them at once."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from referee.polish.vocabulary import groups

Chosen = NDArray[np.bool_]
"""A flag for each everyday word."""

EDGE = " "
"""Stands before and after each word, so a piece that holds it is a beginning or an ending."""
_EVERYDAY_ZIPF = 2.6
_LONGER_THAN_ANY = 60


@cache
def _words() -> list[str]:
    return sorted(
        word for zipf, group in groups() if zipf >= _EVERYDAY_ZIPF for word in group.lower().split()
    )


@cache
def _text() -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """The words' characters in a row, and the word that each belongs to."""
    text = "".join(f"{EDGE}{word}{EDGE}" for word in _words())
    owners = np.repeat(np.arange(len(_words())), measured(len) + 2)
    return np.frombuffer(text.encode("utf-32-le"), "<u4"), owners


@lru_cache(maxsize=4096)
def _ends(piece: str) -> NDArray[np.intp]:
    """Where in the text the piece's last character stands, each time that the piece occurs."""
    characters, _ = _text()
    if len(piece) == 1:
        return np.flatnonzero(characters == ord(piece))
    following = _ends(piece[:-1]) + 1
    return np.compress(characters.take(following, mode="clip") == ord(piece[-1]), following)


@cache
def measured(measure: Callable[[str], int]) -> NDArray[np.int16]:
    """The measure of each word. Give the same function every time, as a pass over the words is slow."""
    return np.fromiter(map(measure, _words()), np.int16)


def holding(pieces: Iterable[str]) -> Chosen:
    """The words with any of the pieces."""
    chosen = np.zeros(len(_words()), bool)
    for piece in pieces:
        chosen |= _holding(piece[:_LONGER_THAN_ANY])
    return chosen


@lru_cache(maxsize=64)
def _holding(piece: str) -> Chosen:
    chosen = np.zeros(len(_words()), bool)
    chosen[_text()[1][_ends(piece)]] = True
    return chosen


@cache
def _starting(letter: str) -> slice:
    return slice(bisect_left(_words(), letter), bisect_left(_words(), chr(ord(letter) + 1)))


def count_starting(letter: str, chosen: Chosen) -> int:
    return int(np.count_nonzero(chosen[_starting(letter)]))
