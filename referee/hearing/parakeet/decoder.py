"""Scores many texts against one sound, each summed over all the ways to align it with the frames.

At each frame the transducer gives a token or a blank, and how many frames to move on by.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from referee.hearing.parakeet.checkpoint import Sizes
from referee.hearing.parakeet.tokens import Tokens
from referee.hearing.whisper.checkpoint import Floats
from referee.hearing.whisper.runtime import Session

Branch = tuple[int, ...]
"""Tokens, as columns of the decoder's output."""
Memory = list[Floats]
Chances = NDArray[np.float64]

_NEVER = 1e-300


class Decoder:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self.sizes, self._tokens = Sizes.read(folder), Tokens(folder)
        *offered, _ = np.load(folder / "head_tokens.npy").tolist()
        self._column = {token: column for column, token in enumerate(offered)}
        self.spellings = [self._tokens.spelling(token) for token in offered]
        self.blank = len(offered)
        self._embeddings: Floats = np.load(folder / "token_embeddings.npy")
        self._session = Session(folder / "decoder.onnx", threads)
        self._names = [f"{part}{n}" for part in ("hidden", "cell") for n in range(self.sizes.decoder_layers)]

    def spell(self, text: str) -> Branch | None:
        """Letter by letter where a token is not offered, and None where even a letter is not."""
        tokens, letters = self._tokens.encode(text), f" {text}"
        if all(token in self._column for token in tokens):
            return tuple(self._column[token] for token in tokens)
        return tuple(map(self.spellings.index, letters)) if set(letters) <= set(self.spellings) else None

    def step(self, tokens: list[int], memories: list[Memory], frames: Floats) -> list[Floats]:
        """For each text, after one more token: the chances of tokens and of durations, then its memory."""
        past = {f"past_{name}": np.array(rows) for name, *rows in zip(self._names, *memories, strict=True)}
        inputs = {"embedded": self._embeddings[tokens], "frames": frames} | past
        return self._session.run(["tokens", "durations", *self._names], inputs)

    def having_read(self, branch: Branch) -> tuple[int, Memory]:
        """The last token of a text, and the memory of all before it."""
        nothing = np.zeros(self.sizes.decoder_width, np.float32)
        memory = [nothing] * len(self._names)
        *before, last = self.blank, *branch
        for token in before:
            memory = [rows[0] for rows in self.step([token], [memory], nothing[None])[2:]]
        return last, memory


@dataclass(frozen=True)
class _Node:
    memory: Memory
    tokens: Floats
    """[frame, token]"""
    durations: Floats
    """[frame, duration]"""
    visits: Chances
    """The chance of standing at each frame with just this branch written; the last is past the end."""


class Lattice:
    def __init__(self, decoder: Decoder, frames: Floats, opening: tuple[int, Memory]) -> None:
        self._decoder, self._frames, self._opening = decoder, frames, opening
        self._nodes: dict[Branch, _Node] = {}

    def grow(self, branches: Iterable[Branch]) -> None:
        """Works out what may follow each branch and its beginnings, in one pass for each length."""
        new = sorted({b[:length] for b in branches for length in range(len(b) + 1)} - self._nodes.keys())
        for length in sorted({len(branch) for branch in new}):
            self._add([branch for branch in new if len(branch) == length])

    def _add(self, branches: list[Branch]) -> None:
        count, reach = len(self._frames), self._decoder.sizes.durations
        visits = np.zeros((len(branches), count + reach))
        if branches == [()]:
            last, memories = [self._opening[0]], [self._opening[1]]
            visits[0, 0] = 1
        else:
            parents = [self._nodes[branch[:-1]] for branch in branches]
            last, memories = [branch[-1] for branch in branches], [parent.memory for parent in parents]
            written = [
                (parent.visits[:-1] * parent.tokens[:, token])[:, None] * parent.durations
                for parent, token in zip(parents, last, strict=True)
            ]
            for duration, chances in enumerate(np.moveaxis(np.array(written), 2, 0)):
                visits[:, duration : duration + count] += chances
        tokens, durations, *memory = self._decoder.step(last, memories, self._frames)
        waits = tokens[:, :, -1:] * durations[:, :, 1:]  # A blank must move on.
        for frame in range(count):
            visits[:, frame + 1 : frame + reach] += visits[:, frame, None] * waits[:, frame]
        visits[:, count] = visits[:, count:].sum(axis=1)
        for row, branch in enumerate(branches):
            self._nodes[branch] = _Node(
                [part[row] for part in memory], tokens[row], durations[row], visits[row, : count + 1]
            )

    def next_scores(self, branch: Branch) -> Chances:
        """For each token, the log probability that the text begins with a grown branch and then that token.

        In the blank's place is that of the text being just the branch.
        """
        node = self._nodes[branch]
        chances = np.einsum("f,ft->t", node.visits[:-1], node.tokens)
        chances[-1] = node.visits[-1]
        return np.asarray(np.log(chances + _NEVER))
