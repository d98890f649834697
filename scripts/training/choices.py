"""Fits the weights under which a softmax over each example's choices best picks the right one."""

from collections.abc import Sequence

import numpy as np


def choice_weights(
    examples: Sequence[tuple[Sequence[Sequence[float]], int]], pull: float = 3.0
) -> list[float]:
    """Each example is the signals of its choices, and the right one's place.

    By Newton's method. The pull to zero keeps the weights finite where the examples separate.
    """
    signals = np.array([row for choices, _ in examples for row in choices])
    sizes = [len(choices) for choices, _ in examples]
    starts = np.cumsum([0, *sizes[:-1]])
    right, weights = (
        signals[starts + [place for _, place in examples]].sum(axis=0),
        np.zeros(signals.shape[1]),
    )
    for step in range(40):
        scores = signals @ weights
        chances = np.exp(scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes))
        weighed = signals * chances[:, None]
        means = np.add.reduceat(weighed, starts)
        curvature = weighed.T @ signals - means.T @ means + pull * np.eye(len(weights))
        # Whole steps overshoot while the fit is far off.
        size = 0.5 if step < 25 else 1.0
        weights += size * np.linalg.solve(curvature, right - means.sum(axis=0) - pull * weights)
    return [round(float(weight), 3) for weight in weights]
