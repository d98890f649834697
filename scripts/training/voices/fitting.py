"""The projection, and the variances that say how far a print is to be trusted."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from referee.hearing.voicebook import Basis, KnownVoices, Prints
from referee.hearing.voiceprints import Voiceprint, Weights, voiceprint
from scripts.training.voices.studio import Game, Timbre, Tried

Vectors = NDArray[np.float32]

_COMPONENTS = 600
_DIRECTIONS = 80
_SHRINKAGE = 0.3


def discriminant(speakers: Sequence[Vectors]) -> Weights:
    """The directions in which speakers differ most for how little each one varies."""
    takes = np.concatenate(speakers)
    centre, scale = takes.mean(axis=0), takes.std(axis=0) + 1e-6
    scaled = (takes - centre) / scale
    sizes, axes = (found[..., -_COMPONENTS:] for found in np.linalg.eigh(scaled @ scaled.T))
    basis = scaled.T @ axes / np.sqrt(sizes) / scale[:, None]
    within = np.concatenate([one - one.mean(axis=0) for one in speakers]) @ basis
    sizes, axes = np.linalg.eigh(np.cov(within.T))
    white = basis @ axes / np.sqrt(sizes + _SHRINKAGE * sizes.mean())
    means = np.array([one.mean(axis=0) - centre for one in speakers]) @ white
    _, sizes, axes = np.linalg.svd(means, full_matrices=False)
    projection = (white @ axes[:_DIRECTIONS].T).astype(np.float16).astype(np.float32)
    spread = sizes[:_DIRECTIONS] ** 2 / len(speakers)
    return Weights(
        centre, projection, spread, 1.0, 0.1, (1.0, 1.0, 1.0), 0.1, np.zeros((len(Basis), 2), np.float32)
    )


def printed(game: Game, weights: Weights) -> Game:
    """With a voiceprint for each timbre."""

    def of(timbre: Timbre) -> Voiceprint | None:
        return None if timbre is None else voiceprint(timbre, weights)

    return Game(
        {player: of(said) for player, said in game.introductions.items()},
        {player: of(said) for player, said in game.replies.items()},
        [Tried(one.players, of(one.clue), of(one.chorus)) for one in game.attempts],
    )


def with_variances(weights: Weights, games: Sequence[Game]) -> Weights:
    """Those under which the games are likeliest. The projection's own speakers would flatter them."""

    def scaled(logs: NDArray[np.float64]) -> Weights:
        size, slope, room, kind, drift, *noise = np.exp(logs)
        spread = size * weights.spread**slope
        return replace(weights, spread=spread, room=room, kind=kind, drift=drift, noise=noise)

    best = np.log([0.5, 0.8, 0.5, 0.3, 0.1, 0.8, 0.7, 0.7])
    most = _likelihood(scaled(best), games)
    for stride in (0.4, 0.1):
        for step in (*np.eye(len(best)) * stride, *np.eye(len(best)) * -stride):
            while (fit := _likelihood(scaled(best + step), games)) > most + 1:
                best, most = best + step, fit
    return scaled(best)


def _likelihood(weights: Weights, games: Sequence[Game]) -> float:
    total = 0.0
    for game in games:
        voices = KnownVoices.unheard(game.introductions, weights)
        for player, said in game.introductions.items():
            voices, fit = voices.after_talk(player, said)
            total += fit
        for attempt in game.attempts:
            voices, fit = voices.after_attempt(attempt.players, Prints(attempt.clue, attempt.chorus))
            total += fit
    return total
