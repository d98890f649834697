"""Tells a chorus on one word from one in which a voice says another form of it: "koty" beside "kot"."""

import math
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from referee.hearing.chorus.evidence import Spellings
from referee.hearing.chorus.network import Estimates
from referee.hearing.chorus.phones import SILENCE, chain_of
from referee.hearing.chorus.search import Floats
from referee.hearing.chorus.weights import Signals
from referee.polish.morphology import nominatives, readings
from referee.polish.sounds import pronounce

_STAYS = 0.6
"""The chance that half a phone lasts another frame, by which a phone takes 0.1 s on average."""
_KINDS = ("shorter", "as_long", "longer")
"""A shorter form can hide wholly under the word and a longer one seldom does, so each has its weights."""
_VOWELS = "aeiy"
"""The loud "a" is heard through anything, and "i" hides most easily."""


def likelihood(seats: Floats, words: Sequence[str]) -> float:
    """The log probability of the phones, summed over all the ways in which the voices can keep time.

    The search fits one voice after another. That is good enough to find words, but errs by more than an
    ending is worth.
    """
    chains = [*map(chain_of, words), *[[SILENCE]] * (3 - len(words))]
    first, second, third = (seats[:, :, chain] for chain in chains)
    heard = sum(
        first[:, a, :, None, None] * second[:, b, None, :, None] * third[:, c, None, None, :]
        for a, b, c in permutations(range(3))
    )
    stays = [np.where(np.equal(chain, SILENCE), 1, _STAYS) for chain in chains]
    moves = [np.diag(stay) + np.diag(np.where(stay < 1, 1 - stay, 1)[:-1], 1) for stay in stays]
    shape = tuple(map(len, chains))
    paths, total = np.eye(1, math.prod(shape)), 0.0
    for frame in np.reshape(heard, (len(seats), -1)) + 1e-12:
        for move in moves:  # Each takes the first axis and makes it the last.
            paths = paths.reshape(len(move), -1).T @ move
        paths = paths.ravel() * frame
        total += np.log(scale := paths.sum())
        paths /= scale
    return float(total + np.log(paths.reshape(shape)[-2:, -2:, -2:].sum() + 1e-300))


def other_forms(word: str) -> list[str]:
    """Those that sound different."""
    return Spellings()([word, *nominatives(word)])[1:]


def forms_against(estimates: Estimates, word: str, voices: int) -> dict[str, Signals]:
    """For each other form, the signs that one voice said it."""
    if not (forms := other_forms(word)):
        return {}
    seats, found = estimates.seats, {}
    own = likelihood(seats, [word] * voices)
    derived = not any(one.lemma.lower() == word.lower() for one in readings(word))
    for form in forms:
        mixed, sounds = likelihood(seats, [word] * (voices - 1) + [form]), pronounce(form)
        kind = _KINDS[1 + np.sign(len(sounds) - len(pronounce(word)))]
        signs = {
            **{each: each == kind for each in _KINDS},
            **{f"margin_of_{each}": (each == kind) * np.clip(own - mixed, -10, 30) / 3 for each in _KINDS},
            **{f"ends_in_{vowel}": sounds[-1] == vowel for vowel in _VOWELS},
            # If that form fits every voice better still, they agree, and only the word is in doubt.
            "in_all": np.clip(likelihood(seats, [form] * voices) - mixed, -20, 10) / 3,
            "derived": derived,
            "same": np.clip(estimates.same, -8, 8),
        }
        found[form] = {name: float(sign) for name, sign in signs.items()}
    return found
