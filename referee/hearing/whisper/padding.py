"""What stands in for the silence that pads speech to Whisper's 30 seconds.

Whisper mishears a window that is merely cut short. Attending to the keys and values of one padded clip
cures that, and a few pooled keys for each head do nearly as well as all of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.hearing.whisper.checkpoint import Floats, Sizes

_SLOTS = 64
"""Pooled keys for each head, set by trial."""
_ROUNDS = 8
"""Of k-means."""


@dataclass(frozen=True)
class Padding:
    keys: Floats
    """[layer, head, channel, slot]"""
    values: Floats
    """[layer, head, slot, channel]"""
    bias: Floats
    """[layer, head, 1, slot]: added to a slot's attention score, for the many frames that it stands for."""

    @staticmethod
    def none(sizes: Sizes, layers: int) -> "Padding":
        shapes = (sizes.head_width, 0), (0, sizes.head_width), (1, 0)
        return Padding(*(np.zeros((layers, sizes.heads, *shape), np.float32) for shape in shapes))

    @staticmethod
    def load(path: Path) -> "Padding":
        with np.load(path) as stored:
            return Padding(stored["keys"], stored["values"], stored["bias"])

    def save(self, path: Path) -> None:
        np.savez(path, keys=self.keys, values=self.values, bias=self.bias)

    def as_past(self) -> dict[str, Floats]:
        keys = {f"past_keys{layer}": array for layer, array in enumerate(self.keys)}
        return keys | {f"past_values{layer}": array for layer, array in enumerate(self.values)}

    def bias_with(self, frames: int) -> Floats:
        """The bias of the slots followed by that many live frames."""
        return np.pad(self.bias, ((0, 0), (0, 0), (0, 0), (0, frames)))


def pool(queries: Sequence[Floats], keys: Sequence[Floats], values: Sequence[Floats], live: int) -> Padding:
    """The padding of one clip, whose first `live` frames hold its speech. Each layer has its array."""
    pooled = [
        [_pool_head(*head, live) for head in zip(*layer, strict=True)]
        for layer in zip(queries, keys, values, strict=True)
    ]
    return Padding(
        *(np.array([[h[part] for h in layer] for layer in pooled], np.float32) for part in range(3))
    )


def _pool_head(queries: Floats, keys: Floats, values: Floats, live: int) -> tuple[Floats, Floats, Floats]:
    """Groups keys that the queries treat alike, and gives each group the attention that it had."""
    scores = (queries @ keys).astype(np.float64)
    totals = np.logaddexp.reduce(scores, axis=1, keepdims=True)
    weight = np.exp(scores - totals)[:, live:].mean(axis=0) + 1e-30
    keys, values = keys[:, live:], values[live:]

    # In these coordinates, distance is how differently two keys score over the queries.
    _, spread, axes = np.linalg.svd(queries - queries.mean(axis=0), full_matrices=False)
    points = ((spread + 0.1 * spread.mean())[:, None] * axes @ keys).T
    members = _cluster(points, weight, _SLOTS) * weight
    mass = members.sum(axis=1)
    shares = members / np.maximum(mass, 1e-300)[:, None]
    pooled_keys = keys @ shares.T
    drawn = np.logaddexp.reduce(queries @ pooled_keys - totals, axis=0) - np.log(len(queries))
    bias = np.log(np.maximum(mass, 1e-300)) - drawn
    return pooled_keys, shares @ values, bias[None]


def _cluster(points: Floats, weight: Floats, count: int) -> Floats:
    """Weighted k-means from the farthest points, with no chance in it; [cluster, point] of ones and zeros."""
    chosen = [int(weight.argmax())]
    nearest = np.full(len(points), np.inf)
    while len(chosen) < count:
        nearest = np.minimum(nearest, ((points - points[chosen[-1]]) ** 2).sum(axis=1))
        chosen.append(int((nearest * weight).argmax()))
    centres = points[chosen]
    for _ in range(_ROUNDS):
        closest = ((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1)
        members = np.eye(count, dtype=np.float32)[closest].T
        centres = members * weight @ points / np.maximum(members @ weight, 1e-300)[:, None]
    return np.asarray(members)
